"""The RevitAiTools add-in's own tools, reached through search_tools and the two forwarders."""
