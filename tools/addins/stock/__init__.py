"""The socket add-in's own commands."""
