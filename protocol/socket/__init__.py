"""The wire of the socket add-in, mcp-servers-for-revit."""
