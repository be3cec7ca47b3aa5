"""The tool catalogue, the path that every call takes, and the commands a person runs."""
