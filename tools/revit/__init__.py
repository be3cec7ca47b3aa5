"""Revit's vocabulary: units, names, categories and the selector. Nothing here asks Revit."""
