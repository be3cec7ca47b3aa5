"""The one way to run C# in Revit. running.py is the entry; docs/scripts.md explains the design."""
