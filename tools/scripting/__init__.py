"""The one way to run C# in Revit. runner.py is the entry; docs/scripts.md explains the design."""
