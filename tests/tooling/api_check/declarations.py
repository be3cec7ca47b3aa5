"""Turns the signatures of one Revit version into C# declarations.

The stubs lose the type arguments of most generic types. None is guessed: each becomes
`UncheckedTypeArgument`, so code that uses the member fails to compile until a file in
type_arguments/ gives the argument from Autodesk's reference. Its lines look like these:

    Document.Delete: ElementId                     every lost argument of every overload
    ElementMulticategoryFilter.__init__(categories): BuiltInCategory    one parameter, or (return)
    Element.ChangeTypeId: ElementId, ElementId     both arguments of a dictionary
    CurveLoop.GetEnumerator: Curve                 makes the class an IEnumerable<Curve>
"""

import re
from collections import defaultdict

from tests.tooling.api_check.stubs import split_list

UNCHECKED = "UncheckedTypeArgument"
PLAIN = {"None": "void", "float": "double", "str": "string", "bool": "bool", "int": "int"}
SYSTEM = "Object Guid DateTime Type IntPtr Byte Single Int64 UInt16 UInt32 UInt64 ValueType"
PLAIN.update({name: f"System.{name}" for name in SYSTEM.split()})
ARITY = {"IDictionary": 2, "KeyValuePair": 2}
ARITY.update(dict.fromkeys(["List", "ICollection", "ISet", "IReadOnlyList", "Iterable", "Set"], 1))
RENAMED = {"List": "IList", "Iterable": "IEnumerable", "Set": "ISet"}
OPERATORS = {
    "op_Equality": "==",
    "op_Inequality": "!=",
    "op_LessThan": "<",
    "op_GreaterThan": ">",
    "op_LessThanOrEqual": "<=",
    "op_GreaterThanOrEqual": ">=",
    "op_Addition": "+",
    "op_Subtraction": "-",
    "op_UnaryNegation": "-",
    "op_Multiply": "*",
    "op_Division": "/",
}
PAIRS = {"op_LessThan": "op_GreaterThan", "op_Equality": "op_Inequality"}  # C# wants both or none
# Other indexed properties are not their class's default member, so C# calls get_Name(...).
INDEXERS = {"XYZ", "UV", "AssetProperties"}
ROOT_CLASSES = {"ApplicationException": "System.Exception", "RevitAPIEventArgs": "System.EventArgs"}
FROM_OBJECT = {"ToString", "GetHashCode", "GetObjectData", "op_Implicit"}
DB = "Autodesk.Revit.DB"


def read_type_arguments(text):
    """{"Type.Member" or "Type.Member(parameter)": "Argument, ..."}"""
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return dict(line.split(": ") for line in lines if line)


def outer_class(api_type):
    """The class that this one is nested in, which the stubs do not say."""
    if api_type.namespace != DB or api_type.base or api_type.values:
        return ""
    if api_type.name in ("String", "Int", "Boolean", "Reference"):
        return "SpecTypeId"
    returns = {member.returns for member in api_type.members}
    return (
        "BuiltInFailures"
        if returns == {"FailureDefinitionId"} and (api_type.name.endswith("Failures"))
        else ""
    )


class Writer:
    def __init__(self, types, type_arguments):
        self.types = types
        self.type_arguments = type_arguments
        self.namespaces = defaultdict(list)
        self.nested = defaultdict(list)
        for api_type in types:
            if outer := outer_class(api_type):
                self.nested[outer].append(api_type)
            else:
                self.namespaces[api_type.name].append(api_type.namespace)

    def source(self):
        parts = ["using System.Collections.Generic;", f"public struct {UNCHECKED} {{}}"]
        parts += [
            f"namespace {api_type.namespace} {{\n{self.declare(api_type)}\n}}"
            for api_type in self.types
            if not outer_class(api_type)
        ]
        return "\n".join(parts)

    def full_name(self, name, owner, factory=False):
        candidates = self.namespaces.get(name)
        if not candidates:
            return PLAIN.get(name, UNCHECKED)
        if len(candidates) > 1:  # Document and Application are also factories in Creation
            candidates = [c for c in candidates if c.endswith(".Creation") == factory]
        namespace = owner.namespace if owner.namespace in candidates else candidates[0]
        return f"global::{namespace}.{name}"

    def checked_arguments(self, owner, member, parameter=""):
        key = f"{owner.name}.{re.sub('^add_', '', member.name)}"
        text = self.type_arguments.get(f"{key}({parameter})") or self.type_arguments.get(key, "")
        return re.sub(
            r"\w+",
            lambda word: self.full_name(word[0], owner) if word[0] in self.namespaces else word[0],
            text,
        )

    def type_of(self, text, owner, member, parameter="return"):
        name, _, inner = text.partition("[")
        if name not in ARITY and name != "Nullable":
            return self.full_name(name, owner, (member.name, parameter) == ("Create", "return"))
        # The stubs also flatten a list of lists, so a line for one parameter always wins.
        if inner and f"{owner.name}.{member.name}({parameter})" not in self.type_arguments:
            arguments = self.type_of(inner[:-1], owner, member, parameter)
        else:
            unchecked = ", ".join([UNCHECKED] * ARITY.get(name, 1))
            arguments = self.checked_arguments(owner, member, parameter)
            if not arguments or len(split_list(re.sub("<.*>", "", arguments))) != ARITY.get(
                name, 1
            ):
                arguments = unchecked
        return f"{arguments}?" if name == "Nullable" else f"{RENAMED.get(name, name)}<{arguments}>"

    def declare(self, owner):
        if owner.values:
            values = ", ".join(f"@{name} = {value}" for name, value in owner.values.items())
            wide = " : long" if max(map(abs, owner.values.values())) >= 2**31 else ""
            return f"public enum {owner.name}{wide} {{ {values} }}"
        members = {}  # by signature: overloads can collide once a type is lost
        for member in owner.members:
            members.update(self.declare_member(owner, member))
        if re.match("I[A-Z][a-z]", owner.name):
            return f"public interface {owner.name} {{\n" + "\n".join(members.values()) + "\n}"
        lines = [f"public extern {text}" for text in members.values()]
        lines += [self.declare(inner) for inner in self.nested[owner.name]]
        by_name = {member.name: member for member in owner.members}
        if "__init__" not in by_name:
            lines.append(f"internal extern {owner.name}();")
        bases = [self.full_name(owner.base, owner)] if owner.base else []
        bases = bases or [ROOT_CLASSES.get(owner.name, "object")]
        if "Dispose" in by_name:
            bases.append("System.IDisposable")
        if "GetEnumerator" in by_name:
            bases.append("System.Collections.IEnumerable")
            untyped = "System.Collections.IEnumerator"
            lines.append(f"extern {untyped} System.Collections.IEnumerable.GetEnumerator();")
            if item := self.checked_arguments(owner, by_name["GetEnumerator"]):
                bases.append(f"IEnumerable<{item}>")
            lines.append(
                f"public extern {f'IEnumerator<{item}>' if item else untyped} GetEnumerator();"
            )
        return f"public class {owner.name} : {', '.join(bases)} {{\n" + "\n".join(lines) + "\n}"

    def declare_member(self, owner, member):
        """{signature: declaration}, empty for a member that needs none."""
        name = member.name
        if name in FROM_OBJECT or name == "GetEnumerator" or name.startswith("remove_"):
            return {}
        if name in PAIRS and not any(other.name == PAIRS[name] for other in owner.members):
            return {}
        static = "static " if member.static else ""
        if name.startswith("add_"):
            arguments = self.checked_arguments(owner, member) or UNCHECKED
            return {name: f"{static}event System.EventHandler<{arguments}> {name[4:]};"}
        types = [self.type_of(text, owner, member, word) for word, text in member.parameters]
        names = [f"@{word}" for word, _ in member.parameters]
        returns = member.returns or "None"
        if returns.startswith("Tuple["):  # the return value if there is one, then out parameters
            results = split_list(returns[6:-1])
            returns = results.pop(0) if len(results) > 1 else "None"
            types += [f"out {self.type_of(text, owner, member)}" for text in results]
            names += [f"out{index}" for index in range(len(results))]
        returns = self.type_of(returns, owner, member)
        parameters = ", ".join(map(" ".join, zip(types, names)))
        if member.decorator == "property" and not types:
            return {name: f"{static}{returns} {name} {{ get; }}"}
        if member.decorator == "setter" and len(types) == 1:
            # A class that overrides only the setter, as ElementType.Name does, inherits the getter.
            return {name: f"{static}{types[0]} {name} {{ get; set; }}"}
        if member.decorator == "property" and name == "Item" and owner.name in INDEXERS:
            return {(name, *types): f"{returns} this[{parameters}] {{ get; }}"}
        if member.decorator:
            name = ("get_" if member.decorator == "property" else "set_") + name
        if name == "__init__":
            head = owner.name
        elif name in OPERATORS:
            head = f"static {returns} operator {OPERATORS[name]}"
        else:
            head = f"{static}{returns} {name}"
        return {(name, *types): f"{head}({parameters});"}
