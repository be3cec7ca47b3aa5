"""`make demo`: the real server, over stdio, in front of a stand-in for the Revit add-in."""

import json
import sys

from tests.standins.socket import StandIn
from tests.standins.socket.case import door, wall
from tests.support.client import Client

# What the step shows, the call, and whether it should fail.
STEPS = [
    ("Is Revit there?", "revit_status", {}, False),
    ("Read the rooms. The add-in answers in unlabelled feet.", "export_room_data", {}, False),
    (
        "Build a 200 mm wall. Left alone, the add-in would make it a curtain wall.",
        "create_line_based_element",
        {"data": [wall()]},
        False,
    ),
    (
        "Put in a door of a size that the model lacks. Nothing is guessed.",
        "create_point_based_element",
        {"data": [door(2000, 10000, width=1000)]},
        True,
    ),
    (
        "Take one of the candidates.",
        "create_point_based_element",
        {"data": [door(2000, 10000, typeId=120)]},
        False,
    ),
]


def main():
    with StandIn() as addin, Client("--port", addin.port, "--toolsets", "stock") as client:
        print(f"server.py lists {len(client.tools())} tools with --toolsets stock.")
        print(f"Revit is played by a stand-in add-in on port {addin.port}.")
        for purpose, tool, arguments, should_fail in STEPS:
            answer = client.call(tool, arguments)
            print(f"\n# {purpose}\n> {tool} {json.dumps(arguments, separators=(',', ':'))}")
            print(f"< {'(isError) ' * answer.is_error}{answer.text}")
            if answer.is_error != should_fail:
                sys.exit("The demo did not go as it should.")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main()
