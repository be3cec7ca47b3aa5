"""The one way to run C# in Revit. running.py is the entry; docs/architecture.md has the design."""
