"""Jobs of the RevitModelMcp add-in."""
