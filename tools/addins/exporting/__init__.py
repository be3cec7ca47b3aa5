"""Having Revit write PDF, DWG, IFC, NWC and PNG files, in a way that cannot lose one."""
