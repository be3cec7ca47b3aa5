"""Prints the port of a stand-in add-in and serves it until stdin closes."""

import argparse
import sys

from . import StandIn, large_building

parser = argparse.ArgumentParser(prog="python -m tests.standins.socket", description=__doc__)
parser.add_argument("--large", type=int, metavar="N", help="add N walls and N rooms")
options = parser.parse_args()
with StandIn(large_building(options.large) if options.large else None) as addin:
    print(addin.port, flush=True)
    sys.stdin.read()
