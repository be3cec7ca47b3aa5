# The archive's __main__.py. Python compiles this file at every start, so it stays short.
# Python cannot cache bytecode inside a zip; the build put it there for each Python version.
from __future__ import annotations

import marshal
import os
import sys
import zlib
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

archive: Any = __spec__.loader


class Precompiled:
    get_data = archive.get_data

    def __init__(self, modules: dict[str, tuple[str, bytes]]) -> None:
        self.modules = modules

    def find_spec(
        self: Any, name: str, path: object = None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        origin = os.path.join(archive.archive, *self.modules[name][0].split("/"))
        spec = ModuleSpec(name, self, origin=origin)
        spec.has_location = True
        if origin.endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(origin)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(marshal.loads(zlib.decompress(self.modules[module.__name__][1])), module.__dict__)

    def get_source(self, name: str) -> Any:
        return archive.get_data(self.modules[name][0]).decode()


try:
    compiled = archive.get_data("bytecode/" + MAGIC_NUMBER.hex())
except OSError:
    pass  # A Python newer than this build runs the source instead.
else:
    sys.meta_path.insert(0, Precompiled(marshal.loads(compiled)))

sys.exit(import_module("revit_mcp_stdio.server").main())
