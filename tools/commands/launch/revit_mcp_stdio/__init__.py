"""Gives a checkout the package's name, after `pip install -e .`."""

import os

__path__.append(os.path.abspath(os.path.join(__path__[0], "../../../..")))
