"""A stand-in for the socket add-in: real Roslyn over an in-memory double of the Revit API."""
