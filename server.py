"""revit-mcp-stdio: options, wiring, then the readline loop."""

import _signal  # type: ignore[import-not-found]  # `signal` would load enum at every start.
import gc
import os
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("revit-mcp-stdio needs Python 3.9 or later. This is " + sys.version.split()[0])

if not __package__:
    # Run from a checkout, this folder is the package, whatever its name and sys.path.
    _package = sys.modules.setdefault("revit_mcp_stdio", type(sys)("revit_mcp_stdio"))
    _package.__path__ = [os.path.dirname(os.path.realpath(__file__))]
    __spec__ = type(sys.__spec__)("revit_mcp_stdio.server", None)
    __package__ = "revit_mcp_stdio"

from .protocol.mcp import frames
from .protocol.mcp.connection import Connection
from .tools.core.options import Options, UsageError, parse_options
from .tools.core.service import Service


def serve(options: Options) -> None:
    # Replies hold many small objects and no cycles: frequent collection only slows parsing.
    gc.set_threshold(200_000)
    connection = Connection(Service(options), frames.claim_stdout())
    stdin = sys.stdin.buffer
    # Told to stop, the server ends as at the end of its input: it takes back a waiting write.
    for stop in (_signal.SIGINT, _signal.SIGTERM):
        _signal.signal(stop, lambda *_: connection.exit())
    while line := stdin.readline(frames.LONGEST_LINE):
        if frames.is_cut(line):
            frames.skip_rest_of_line(stdin)
        connection.receive(line)
    connection.exit()


def main() -> int:
    try:
        options, words = parse_options(sys.argv[1:], os.environ)
        if words:
            from .tools.commands.main import run_words

            return run_words(words, options)
        serve(options)
    except UsageError as error:
        print(f"revit-mcp-stdio: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
