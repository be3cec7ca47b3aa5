"""The source's rules: what it imports, and the Pythons that it runs on."""

import ast
import sys
import unittest

from tests import ROOT
from tests.tooling import toolchain


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


class Imports(unittest.TestCase):
    def test_only_the_standard_library(self):
        files = [ROOT / "server.py", *ROOT.glob("protocol/**/*.py"), *ROOT.glob("tools/**/*.py")]
        packages = {name.partition(".")[0] for path in files for name in imports_of(path)}
        self.assertEqual(packages - sys.stdlib_module_names, set())


class Pythons(unittest.TestCase):
    def run_tests(self, name, requirement, *suites):
        python = toolchain.conda(name, requirement) / "bin/python"
        output = toolchain.run(python, "-S", "-m", "tests", *suites, cwd=ROOT)
        self.assertRegex(output.splitlines()[-1], r"^[1-9]\d* passed, 0 failed$")

    def test_the_oldest(self):
        self.run_tests("python-oldest", "python=3.9", "quick", "hosted")

    def test_the_newest(self):
        self.run_tests("python-newest", "python>=3.15", "quick")
