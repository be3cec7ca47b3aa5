"""The tools as the RevitModelMcp add-in serves them, and those that only it can serve."""
