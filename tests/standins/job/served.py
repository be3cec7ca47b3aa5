"""The real server in front of job stand-ins, for tests."""

import contextlib
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tests import ROOT
from tests.standins.job import JobStandIn
from tests.support.client import Client


def server_for(home, *flags, url=None, token=None, **env):
    """A server whose local application data is `home`, so that it finds no real Revit."""
    if url:
        flags += ("--url", url)
        env["REVIT_MCP_TOKEN"] = token
    return Client("--addin", "job", *flags, env={"LOCALAPPDATA": home, **env})


@contextlib.contextmanager
def revit_process(root, *flags):
    """A stand-in in a process of its own, with `.facts` holding its processId, url and token."""
    command = [sys.executable, "-m", "tests.standins.job", str(root), *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            process.facts = json.loads(process.stdout.readline() or process.stderr.read())
            yield process
        finally:
            process.kill()


class JobTest(unittest.TestCase):
    """One stand-in and one server for the class. The last of `transports` is the one in use."""

    transports = ("file/2",)

    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.root = cls.home / "RevitModelMcp"
        cls.addin = stack.enter_context(JobStandIn(cls.root, transports=cls.transports))
        cls.client = stack.enter_context(cls.server())

    @classmethod
    def server(cls, *flags, **env):
        return server_for(cls.home, *flags, url=cls.addin.url, token=cls.addin.token, **env)

    def setUp(self):
        self.addin.reset()
        for transport in filter(None, (self.addin.files, self.addin.http)):
            transport.reset()
        self.addin.beat()
        self.model = self.addin.model
        self.call = self.client.call

    def assert_fails(self, answer, code, *words):
        self.assertTrue(answer.is_error, answer.text)
        for word in (f'"errorCode":"{code}"', *words):
            self.assertIn(word, answer.text)
