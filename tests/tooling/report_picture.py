"""`make picture`: renders the top of a report on the sample model as docs/report.png."""

import tempfile
from pathlib import Path

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.tooling import toolchain

CLASHES = [
    {"name": "Ducts", "a": {"categories": ["Ducts"]}, "b": {"categories": ["Walls"]}},
]


def save_report(folder):
    """The second of two weekly reports, so that it has changes to show."""
    standard = str(ROOT / "docs/example-standard.csv")
    weekly = {"rules": standard, "clashes": CLASHES, "snapshot": str(folder)}
    with ScriptHost(extras=["DuctsAtAWall"]) as host, Client("--port", host.port) as client:
        for tool, arguments in [
            ("save_report", {"path": str(folder / "first.html"), **weekly}),
            ("move_elements", {"elementIds": [2201], "dxMm": 250}),
            ("set_parameter", {"elementId": 1001, "parameter": "Mark", "value": "W-10"}),
            ("save_report", {"path": str(folder / "second.html"), **weekly}),
        ]:
            saved = client.call(tool, arguments).data
    return Path(saved["path"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        toolchain.run(
            toolchain.debian("chromium", "chromium"),
            *("--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=900,620"),
            "--disable-background-networking",
            f"--user-data-dir={scratch}/browser",
            f"--screenshot={ROOT / 'docs/report.png'}",
            save_report(Path(scratch)).as_uri(),
        )
