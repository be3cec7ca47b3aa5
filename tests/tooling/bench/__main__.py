"""Prints the benchmark as Markdown tables."""

import argparse
import os
import platform
import shlex
import sys

from tests import ROOT
from tests.tooling import dist, toolchain
from tests.tooling.bench import (
    every_tool,
    floors,
    headline,
    memory,
    other_addins,
    real_sizes,
    scaling,
    workbooks,
)

SECTIONS = {
    "floors": floors.run,
    "tools": every_tool.run,
    "sizes": real_sizes.run,
    "scaling": scaling.run,
    "addins": other_addins.run,
    "memory": memory.run,
    "workbooks": workbooks.run,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of headline, {', '.join(SECTIONS)}")
parser.add_argument("--peer", help="the command of another server for the socket add-in")
parser.add_argument(
    "--peer-port",
    type=int,
    default=0,
    help="a port that the peer insists on, for the stand-in to bind; "
    "otherwise the peer must honour REVIT_MCP_PORT",
)
options = parser.parse_args()
sections = options.sections or ["headline", *SECTIONS]

archive, wheel = dist.for_tests()
installed = wheel.with_name("installed")
toolchain.run(sys.executable, "-m", "pip", "install", "--target", installed, wheel)
python = [sys.executable, "-I", "-S"]
installs = {
    "checkout": [*python, ROOT / "server.py"],
    "wheel": [*python, installed / "revit_mcp_stdio/server.py"],  # As `setup` starts it.
    "pyz": [*python, archive],
}

print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
if "headline" in sections:
    peers = {"peer": shlex.split(options.peer)} if options.peer else {}
    headline.start_up({**installs, **peers, "revit-model-mcp": other_addins.reference_server()})
    headline.calls({**installs, **peers}, options.peer_port)
for name, run in SECTIONS.items():
    if name in sections:
        run(installs)
