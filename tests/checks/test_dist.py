"""The archive and the wheel, used away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.tooling import dist, toolchain

# Runs the archive, and logs each file of ours that Python compiles.
WATCH_COMPILES = """
import runpy, sys
def watch(event, details):
    if event == "compile" and "revit_mcp_stdio" in str(details[1]):
        print("compiled", details[1], file=sys.stderr)
sys.addaudithook(watch)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
AS_A_MODULE = ("-m", "revit_mcp_stdio")
# Root can write to a read-only folder, unless it gives up that right.
OBEYING_MODES = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override"]


class Distributions(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.archive, cls.wheel = dist.for_tests()
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name) / "Équipe BIM"
        self.folder.mkdir()

    def started(self, *command):
        """A client of `command`, run in another folder with an empty environment."""
        stripped = ["env", "-i", "-C", self.folder, *command]
        return Client("--port", self.host.port, "--data-dir", self.folder, command=stripped)

    def assert_serves(self, client):
        self.assertIn("query_elements", [tool["name"] for tool in client.tools()])
        walls = client.call("query_elements", categories=["Walls"])  # C# and the category list.
        self.assertIn(1001, [wall["id"] for wall in walls.records])
        self.assertIn("É日", client.call("send_code_to_revit", code='return "É日";').text)

    def copy_of_checkout(self):
        source = self.folder / "source"
        left_out = shutil.ignore_patterns(".git", ".*_cache", "__pycache__", "dist")
        return shutil.copytree(ROOT, source, ignore=left_out, copy_function=shutil.copyfile)

    def test_a_build_in_another_folder_at_another_time_is_identical(self):
        again = dist.build(self.folder, self.copy_of_checkout())
        for first, second in zip((self.archive, self.wheel), again):
            self.assertTrue(first.read_bytes() == second.read_bytes(), first.name)

    def test_the_archive_serves_on_every_python_from_a_read_only_folder(self):
        archive = shutil.copy(self.archive, self.folder)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        refused = subprocess.run([*OBEYING_MODES, "touch", self.folder / "x"], capture_output=True)
        self.assertIn(b"denied", refused.stderr)
        for version in dist.PYTHONS:
            with self.subTest(version):
                command = [*OBEYING_MODES, dist.python(version), "-I", "-S", archive]
                with self.started(*command) as client:
                    self.assert_serves(client)
                self.assertEqual([line for line in client.log if "Warning" in line], [])
        self.assertEqual(os.listdir(self.folder), [self.archive.name])

    def compiled_by(self, python, archive):
        with self.started(python, "-I", "-S", "-c", WATCH_COMPILES, archive) as client:
            self.assert_serves(client)
        return [line for line in client.log if line.startswith("compiled")]

    def test_no_python_compiles_the_archive(self):
        for version in dist.PYTHONS:
            self.assertEqual(self.compiled_by(dist.python(version), self.archive), [], version)

    def test_a_python_that_has_no_bytecode_there_runs_the_source(self):
        bare = self.folder / "bare.pyz"
        with zipfile.ZipFile(self.archive) as whole, zipfile.ZipFile(bare, "w") as part:
            for name in whole.namelist():
                if not name.startswith("bytecode/"):
                    part.writestr(name, whole.read(name))
        self.assertTrue(self.compiled_by(sys.executable, bare))
        diagnosis = [sys.executable, bare, "doctor", "--port", self.host.port]
        self.assertIn("starts more slowly", toolchain.run(*diagnosis, env={"HOME": self.folder}))

    def test_without_micromamba_it_covers_the_python_that_builds_it(self):
        bare = {**os.environ, "PATH": "", "REVIT_MCP_DEV_CACHE": str(self.folder / "cache")}
        builds = []
        for folder in (self.folder / "first", self.folder / "second"):
            printed = toolchain.run(
                sys.executable, "-m", "tests.tooling.dist", folder, cwd=ROOT, env=bare
            )
            builds.append((folder / self.archive.name).read_bytes())
        self.assertIn("Bytecode for Python {}.{}.\n".format(*sys.version_info), printed)
        self.assertTrue(builds[0] == builds[1])
        self.assertEqual(self.compiled_by(sys.executable, folder / self.archive.name), [])

    def test_a_wheel_built_from_the_source_distribution_is_the_same(self):
        build = [toolchain.dev_python(), "-m", "build", "--no-isolation", "-o", self.folder]
        toolchain.run(*build, self.copy_of_checkout())
        self.assertTrue((self.folder / self.wheel.name).read_bytes() == self.wheel.read_bytes())

    def test_the_archive_holds_every_file_and_runs_every_program(self):
        with zipfile.ZipFile(self.archive) as archive:
            held = {name.removeprefix(dist.PACKAGE) for name in archive.namelist()}
        source = [path for top in ("protocol", "tools") for path in (ROOT / top).rglob("*.*")]
        wanted = {path.relative_to(ROOT).as_posix() for path in source if path.suffix != ".pyc"}
        moved_to_the_top = "tools/commands/launch/revit_mcp_stdio/__main__.py"
        self.assertEqual(wanted - held, {moved_to_the_top})
        self_test = [self.archive, "doctor", "--self-test", "--port", self.host.port]
        report = toolchain.run(dist.python("3.9"), "-I", "-S", *self_test, env={}, cwd=self.folder)
        self.assertRegex(report, r"\n\d\d+ ok, .*\nNothing failed.\n$")

    def install(self, *requirement):
        environment = self.folder / "venv"
        toolchain.run(sys.executable, "-m", "venv", "--without-pip", environment)
        pip = [toolchain.dev_python(), "-m", "pip", "--python", environment / "bin/python"]
        toolchain.run(*pip, "install", *requirement, cwd=self.folder)
        return environment

    def assert_installs(self, requirement):
        environment = self.install(requirement)
        added = os.listdir(next(environment.glob("lib/*/site-packages")))
        self.assertEqual([name for name in added if ".dist-info" not in name], ["revit_mcp_stdio"])
        self.assertEqual(len(added), 2)
        command = environment / "bin/revit-mcp-stdio"
        with self.started(command) as client:
            self.assert_serves(client)
        with self.started(environment / "bin/python", *AS_A_MODULE) as client:
            self.assert_serves(client)
        config = self.folder / "config.json"
        toolchain.run(command, "setup", "cursor", "--config", config, cwd=self.folder)
        entry = json.loads(config.read_bytes())["mcpServers"]["revit-mcp-stdio"]
        with self.started(entry["command"], *entry["args"]) as client:
            self.assert_serves(client)

    def test_the_wheel_adds_one_package_that_works(self):
        self.assert_installs(self.wheel)

    def test_an_editable_install_runs_the_checkout_as_it_is_now(self):
        source = self.copy_of_checkout()
        programs = self.install("-e", source) / "bin"
        identity = source / "protocol/identity.py"
        identity.write_text(identity.read_text() + 'VERSION = "edited"\n')
        for command in ([programs / "revit-mcp-stdio"], [programs / "python", *AS_A_MODULE]):
            with self.started(*command) as client:
                self.assertEqual(client.initialized["serverInfo"]["version"], "edited")
                self.assert_serves(client)

    def test_an_install_from_a_git_url_adds_one_package_that_works(self):
        source = self.copy_of_checkout()
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
            subprocess.run([*git, *step], check=True, capture_output=True)
        self.assert_installs(f"git+{source.as_uri()}")
