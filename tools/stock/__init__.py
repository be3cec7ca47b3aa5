"""The Node server's tools, built on the socket add-in's own commands and no scripts."""
