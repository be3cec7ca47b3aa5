"""Reading the model: one C# program collects raw facts, and Python makes the answers."""
