"""Tests that need data from outside the repository.

REVIT_MCP_FIELD_DATA names the folder that holds `models/` and `mcp-schema/`.
"""

import os
from pathlib import Path

DATA = Path(os.environ["REVIT_MCP_FIELD_DATA"])
