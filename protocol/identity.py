"""The name and version that this program gives on every wire."""

NAME = "revit-mcp-stdio"
VERSION = "0.1.0"
