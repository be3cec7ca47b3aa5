"""The client of the RevitModelMcp add-in: find a Revit, send it a job, wait for the result."""
