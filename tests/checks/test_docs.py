"""The manual's links, commands and code work. tests/hosted/test_manual.py replays its calls."""

import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from revit_mcp_stdio.tools.addins.script import document_states
from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.support.client import Client, clean_environment
from tests.tooling import dist, toolchain

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(kind):
    """(page, text) of each fenced block of that kind."""
    fence = re.compile(rf"^ *```{kind}\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
    return [(page.name, text) for page in PAGES for text in fence.findall(page.read_text("utf-8"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_every_link_leads_somewhere_and_the_readme_lists_every_page(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
                name, _, anchor = target.partition("#")
                with self.subTest(page=page.name, link=target):
                    linked = page.parent / name if name else page
                    self.assertTrue(linked.exists())
                    self.assertTrue(not anchor or anchor in anchors(linked))
        listed = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
        self.assertEqual(listed, {page.name for page in PAGES[2:]})

    def test_every_error_code_is_explained(self):
        sources = [p for top in ("protocol", "tools") for p in (ROOT / top).rglob("*.[pc][ys]")]
        raised = re.compile(r'Tool(?:Error|Failure)\(\s*"(\w+)"')
        codes = {code for path in sources for code in raised.findall(path.read_text("utf-8"))}
        explained = set(re.findall(r"`(\w+)`", (ROOT / "docs/results.md").read_text("utf-8")))
        self.assertGreater(len(codes), 15)
        reworded = {"compiler", *document_states._REFUSALS}  # Reported under another code.
        self.assertEqual(codes - explained, reworded)

    def test_every_command_of_ours_runs(self):
        programs = {"revit-mcp-stdio.pyz": dist.for_tests()[0], "server.py": ROOT / "server.py"}
        lines = [line.strip() for _, text in blocks("sh") for line in text.splitlines()]
        commands = {line.partition(" > ")[0] for line in lines if line.startswith("python ")}
        commands.discard("python -m tests")  # That is the suite which `make test` runs.
        self.assertGreater(len(commands), 4)
        with tempfile.TemporaryDirectory() as home, ScriptHost() as host:
            folders = dict.fromkeys(("HOME", "APPDATA", "LOCALAPPDATA"), home)
            environment = clean_environment(REVIT_MCP_PORT=host.port, **folders)
            # `doctor` expects what `setup` wrote.
            for command in sorted(commands, key=lambda command: "setup" not in command):
                words = [programs.get(word, word) for word in shlex.split(command, comments=True)]
                done = subprocess.run(
                    [sys.executable, *words[1:]], cwd=ROOT, env=environment, capture_output=True
                )
                with self.subTest(command):
                    self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_examples_of_a_new_read_and_a_new_action_work_as_described(self):
        examples = [*blocks("python"), *blocks("csharp")]
        sources = [source for page, source in examples if page == "architecture.md"]
        names = ["checks/pinned.py", "actions/unpin.py", "actions/trials.py", "actions/Unpin.cs"]
        with tempfile.TemporaryDirectory() as folder, ScriptHost() as host:
            copy = Path(folder)
            parts = ("server.py", "protocol", "tools", "tests", "docs")
            subprocess.run(["cp", "-r", *parts, copy], cwd=ROOT, check=True)
            for name, source in zip(names, sources):
                with (copy / "tools/toolsets" / name).open("a") as file:
                    file.write(source)
            subprocess.run([sys.executable, "-m", "tests.tooling.generate"], cwd=copy, check=True)
            command = [sys.executable, copy / "server.py"]
            with Client("--port", host.port, command=command) as client:
                self.assertEqual(client.call("loose_grids").data["total"], 4)
                steps = [{"command": "unpin_elements", "elementIds": [203]}]
                done = client.call("run_batch", steps=steps).data
                self.assertEqual(done["steps"][0]["data"]["unpinned"], 1)
                self.assertEqual(client.call("loose_grids").data["total"], 5)
            with (copy / "tools/commands/doctor_trials.py").open("a") as file:
                file.write('TRIALS = {"unpin_elements": TRIALS["unpin_elements"]}\n')
            with (copy / "tools/commands/doctor_assumptions.py").open("a") as file:
                file.write("ASSUMPTIONS = []\n")
            report = toolchain.run(*command, "doctor", "--self-test", "--port", host.port)
            self.assertRegex(report, "ok +unpin_elements")
