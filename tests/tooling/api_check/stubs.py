"""Reads the Revit API's signatures from a `pyrevit-stubs-NN` package, as data.

Several of its .pyi files are not valid Python, so they are read by line.
"""

import re
from dataclasses import dataclass, field

CLASS = re.compile(r"class (\w+)(?:\((\w+)\))?:")
MEMBER = re.compile(r"    def (\w+)\((.*)\)(?: -> (.*))?: \.\.\.")
ENUM_VALUE = re.compile(r"    #?(\w+) = (-?\d+)")


@dataclass
class Member:
    name: str
    decorator: str  # "property", "setter" or ""
    static: bool
    parameters: list  # of (name, type)
    returns: str


@dataclass
class ApiType:
    namespace: str
    name: str
    base: str
    members: list = field(default_factory=list)
    values: dict = field(default_factory=dict)


def split_list(text):
    """Split at the commas that are outside brackets."""
    return [part.strip() for part in re.findall(r"(?:[^,\[]|\[[^\]]*\]+)+", text)]


def read(folder):
    """Every type in the package that is installed in `folder`."""
    types = []
    for path in sorted(folder.glob("Autodesk/**/*.pyi")):
        namespace = ".".join(path.parent.relative_to(folder).parts)
        decorator = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if found := CLASS.match(line):
                types.append(ApiType(namespace, found[1], found[2] or ""))
            elif line.endswith(("@property", ".setter")):
                decorator = re.split("[@.]", line)[-1]
            elif found := MEMBER.match(line):
                words = split_list(found[2])
                parameters = [tuple(word.split(": ")) for word in words if word != "self"]
                member = Member(found[1], decorator, "self" not in words, parameters, found[3])
                types[-1].members.append(member)
                decorator = ""
            elif found := ENUM_VALUE.match(line):
                types[-1].values[found[1]] = int(found[2])
    return types
