"""What stands in for Revit and its add-ins."""
