"""The read engine: one C# program collects raw facts, and Python makes the answers."""
