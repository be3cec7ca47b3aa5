"""HTTP, and the wire of the http add-in, RevitAiTools."""
