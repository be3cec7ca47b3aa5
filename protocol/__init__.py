"""Everything on a wire: MCP towards the agent, one client for each Revit add-in."""
