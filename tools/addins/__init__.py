"""How each add-in is reached. No tool is declared here."""
