"""Turns each script in --scripts-dir into a tool record. A bad file stops only itself."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Container

from ...addins.script.csharp import tokens
from ...core import schema
from ...core.call import Call
from ...core.destinations import NOT_UTF8
from ...core.record import READ, Tool
from ...core.results import Result
from ...revit.transactions import REFUSED_NAMES, TRANSACTION_CLASS
from ..scripts.frame import MAX_SCRIPT_BYTES, MAX_SCRIPT_SIZE
from ..scripts.repairs import SWITCHES_VIEW, shape_of, view_switches
from .header import ADDED_TO_A_WRITE, Header, read_header

# Cursor takes 60 characters for the server's name and the tool's together.
_NAME_TAIL = 43
_NAME = re.compile(rf"[a-z][a-z0-9_]{{0,{_NAME_TAIL}}}")
_NEED_NO_TRANSACTION = f"{REFUSED_NAMES}|LoadFamily|PostCommand|SetElementIds"
# The rest are matched against tokens with a space between them.
_TRANSACTION = re.compile(rf"{TRANSACTION_CLASS}(?! =)")  # Any mention but a property being set.
_CALL = re.compile(rf"(\w*)(?: [?!])? \. ({_NEED_NO_TRANSACTION})(?= \()")
_OTHER_DOCUMENT = r"(?:\w+ \. )*(?!UI)[A-Z]\w*Document"  # Such as XmlDocument.
_OTHER_MAKER = rf"new {_OTHER_DOCUMENT}|{_OTHER_DOCUMENT} \. (?:Load|Parse|Open|Create)"


class OfficeScript:
    """The handler of one tool. It keeps the text that the header was read from."""

    def __init__(self, path: str, code: str, header: Header) -> None:
        self.path, self.code, self.header = path, code, header

    def __call__(self, call: Call) -> Result:
        from .running import run  # Listing the tools should not pay for the script runtime.

        return run(call, self.code, self.header)


def read_folder(folder: str, taken: Container[str]) -> tuple[list[Tool], list[str]]:
    """The tools, and a sentence for each file that could not become one."""
    try:
        files = sorted(f for f in os.listdir(folder) if f.lower().endswith((".cs", ".cs.txt")))
    except OSError as error:
        return [], [f"The scripts folder {folder} cannot be read: {error.strerror}."]
    names = {file: re.sub(r"[ -]", "_", file[:-3].lower()) for file in files}
    uses = Counter(names.values())
    tools, faults = [], []
    for file, name in names.items():
        path = os.path.join(folder, file)
        try:
            if file.lower().endswith(".txt"):
                raise ValueError("its name ends in .txt, which Explorer may hide")
            if not _NAME.fullmatch(name):
                raise ValueError(
                    f"name it with a to z, then up to {_NAME_TAIL} of those, digits or _"
                )
            if name in taken or uses[name] > 1:
                raise ValueError(f"another tool is named {name}; rename the file")
            tools.append(_record(name, path))
        except ValueError as error:
            faults.append(f"{path} is not a tool: {error}.")
    return tools, faults


def _text_of(path: str) -> str:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_SCRIPT_BYTES:
            raise ValueError(f"it must be a file of at most {MAX_SCRIPT_SIZE}")
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise ValueError(NOT_UTF8) from None


def _record(name: str, path: str) -> Tool:
    code = _text_of(path)
    header = read_header(code)
    if header.effect == READ and (word := _writing_word(code)):
        # Read-only mode lets a read through, and a read may be sent twice.
        raise ValueError(f"it uses {word}, so it needs `// effect: write`")
    properties = {argument.name: argument.schema for argument in header.arguments}
    if header.effect != READ:
        properties |= ADDED_TO_A_WRITE
    required = [argument.name for argument in header.arguments if argument.is_required]
    return Tool(
        name,
        __name__,
        schema.fields(properties, required, additionalProperties=False),
        {"socket": OfficeScript(path, code, header)},
        header.effect,
        header.description,
        takes_units=False,
        keywords=header.keywords,
    )


def _writing_word(code: str) -> str | None:
    if not re.search(f"Transaction|{_NEED_NO_TRANSACTION}|{SWITCHES_VIEW}", code):
        return None  # Tokens are slow.
    if switches := view_switches(shape_of(code)):
        return switches[0]["old"]
    words = " ".join(token.text for token in tokens(code) if token.kind in ("word", "mark"))
    if _TRANSACTION.search(words):
        return "Transaction"
    calls = dict.fromkeys(_CALL.findall(words))
    return next((method for on, method in calls if _is_revits(on, method, words)), None)


def _is_revits(receiver: str, method: str, words: str) -> bool:
    """Workbooks, XML, settings and assemblies have methods of the same names."""
    if method in ("Reload", "Unload", "LoadFrom"):  # Only a cast to its class gives a link these.
        return "LinkType " in words and receiver not in ("Assembly", "AppDomain", "Default")
    if method not in ("Save", "SaveAs"):
        return True
    if receiver == "Document":
        return "WordprocessingDocument" not in words
    declared = rf"\b(?:{_OTHER_DOCUMENT} {receiver}|{receiver} = (?:{_OTHER_MAKER}))\b"
    return receiver in ("doc", "document", "uidoc") and not re.search(declared, words)
