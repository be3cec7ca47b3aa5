"""MCP towards the agent: frames, JSON-RPC and the revisions."""
