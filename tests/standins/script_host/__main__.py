"""Serve a model on loopback until interrupted: `python -m tests.standins.script_host --port N`."""

import argparse
import json
import os

from tests.standins.script_host import build

parser = argparse.ArgumentParser(prog="python -m tests.standins.script_host", description=__doc__)
parser.add_argument("--port", type=int, default=0, help="0 takes a free one")
parser.add_argument("--version", choices=["current", "v1.0.0"], default="current")
parser.add_argument(
    "--model", choices=["sample", "german", "japanese", "workshared", "large"], default="sample"
)
parser.add_argument("--dump", metavar="FILE", help="a real model (.jsonl.gz), instead of --model")
parser.add_argument("--elements", type=int, default=10_000, help="walls in the large model")
parser.add_argument("--timeout", type=float, default=60, help="the add-in's wait, in seconds")
parser.add_argument("--events", choices=["merge", "drop", "queue"], default="merge")
settings = vars(parser.parse_args())
command = build.command()
os.execv(command[0], [*command, json.dumps(settings)])
