"""Reading and writing many parameters at once, on each add-in."""
