"""Prints {processId, url, token} as one line, then serves until stdin closes."""

import argparse
import json
import sys

from tests.standins.job import JobStandIn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("root", help="the channel folder")
parser.add_argument("--delay", type=float, default=0, help="seconds that each job takes")
parser.add_argument("--title", default="Sample")
parser.add_argument("--transports", nargs="+", default=["file/2", "http/1"])
parser.add_argument("--stall", metavar="COMMAND", help="on it, create ROOT/stalled and hang")

options = vars(parser.parse_args())
stall = options.pop("stall")
with JobStandIn(**options) as addin:
    run = addin.model.run

    def run_or_stall(job):
        if job["command"] == stall:
            (addin.root / "stalled").touch()
            addin.stopping.wait()
        return run(job)

    addin.model.run = run_or_stall
    address = {"processId": addin.process_id, "url": addin.url, "token": addin.token}
    print(json.dumps(address), flush=True)
    sys.stdin.read()
