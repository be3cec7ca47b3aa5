"""Pictures of views, for any toolset."""
