"""Names the namespace of a type that a script uses without importing it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ....protocol.errors import ToolError
from ...addins.script.routines import survey
from ...core.call import Call

_MISSING = re.compile(r"CS0(?:103|246) [^']*'([A-Z]\w*)")


@contextmanager
def naming_namespaces(call: Call) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        if error.code == "compile_error" and (names := _MISSING.findall(error.message)):
            with suppress(ToolError):  # The compile error is the answer in any case.
                homes = sorted(set(map(tuple, survey(call, "TypeHomes", names=names))))
                error.message += "".join(
                    f"\nFor {name}, add: using {home};" for name, home in homes
                )
        raise
