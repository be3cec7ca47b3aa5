"""Tests, stand-ins and development tools."""

from pathlib import Path

import server  # noqa: F401  Makes the checkout importable as revit_mcp_stdio.

ROOT = Path(__file__).resolve().parent.parent
