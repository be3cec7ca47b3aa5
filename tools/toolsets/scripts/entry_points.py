"""Finds what to call in a script that only declares: a lone method, a macro or a command."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ....protocol.errors import invalid
from ...core.suggestions import first_few
from .outline import Item

_ARGUMENTS = {
    "Document": "document",
    "UIDocument": "uidoc",
    "UIApplication": "uiapp",
    "Application": "app",
    "ExternalCommandData": "commandData",
    "refstring": "ref message",
    "ElementSet": "new Autodesk.Revit.DB.ElementSet()",
    "object[]": "parameters",
    "string[]": "parameters.Cast<string>().ToArray()",
    "ScriptContext": "ctx",
}
_MACRO_BASES = {"ThisApplication": "McpApplicationMacro", "ThisDocument": "McpDocumentMacro"}
_MAIN_NAMES = {"Execute", "Run", "Main"}
_CALLED_BY_OTHERS = {"Module_Startup", "Module_Shutdown", "InternalStartup", "Dispose"}
_RUNNABLE_INTERFACE = re.compile(r": .*\bIExternal(?:Command|EventHandler)\b")
_EMPTY_COLLECTION = re.compile(r"[^(]* = new [^(]*\( \) ;")
_COLLECTOR = re.compile(r"[^(]* = new (?:\w+ \. )*Filtered\w+Collector ")
_LAMBDA = re.compile(r"[^=]* = (?:async )?(?:(?:\w+|\( [^()]*\)) =>|delegate .*)")
# The stock add-in demands a return, so scripts that only declare often end with one.
_TOKEN_RETURN = re.compile(r'return (?:null |true |0 |\$?"" )?;')
EMPTY_RETURNS = ("return ;", "return null ;")
_MAX_NAMED = 8


class EntryPoint(NamedTuple):
    name: str
    statement: str
    replaces_return: bool
    bodies: list[tuple[int, int]]


class _Method(NamedTuple):
    item: Item
    name: str
    before: list[str]  # Its modifiers and its return type.
    arguments: list[str] | None  # None if it needs what only its caller can know.

    @property
    def full_name(self) -> str:
        return f"{self.item.path}.{self.name}".lstrip(".")

    @property
    def is_command(self) -> bool:
        return self.name == "Execute" and "commandData" in (self.arguments or ())


def entry_point(items: list[Item]) -> EntryPoint | None:
    """None for a script whose own statements are what it runs."""
    top = statements_in(items)
    returns = bool(top and _TOKEN_RETURN.fullmatch(top[-1].head))
    variables = top[:-1] if returns else top
    if not all(item.variable for item in variables):
        return None
    methods = _methods(items)
    candidates = _most_evident(methods, items)
    if not methods and any(not _LAMBDA.fullmatch(item.head) for item in top):
        return None
    needed = {text for method in candidates for text in method.item.tokens}
    work = [variable for variable in variables if _is_work(variable, needed)]
    if (work or returns) and not any(method.name in _MAIN_NAMES for method in candidates):
        result = top[-1].head if returns else "return ;"
        only_helpers = all(method.arguments is None for method in candidates)
        if not candidates or "$" in result or (returns and work and only_helpers):
            return None
        only_collects = all(_COLLECTOR.match(variable.head) for variable in work)
        if not only_collects or result not in EMPTY_RETURNS:
            # The statements may be the whole job, and the method a leftover.
            raise invalid(
                f"Nothing ran: {candidates[0].full_name} is never called. Remove it, or call it "
                f"{'before the return' if returns else 'at the end'}: "
                f"{_direct_call(candidates[0])}"
            )
    if len(candidates) != 1 or candidates[0].arguments is None:
        raise invalid(f"Nothing ran: {_why_not(candidates)}")
    name = candidates[0].full_name
    bodies = [
        (method.item.body, method.item.end - 1) for method in methods if method.full_name == name
    ]
    return EntryPoint(name, _statement(candidates[0]), returns, bodies)


def statements_in(items: list[Item]) -> list[Item]:
    return [item for item in items if not (item.owners or item.type or item.method)]


def never_called(items: list[Item]) -> list[str]:
    """A warning, for a script whose statements leave out what looks like its entry point."""
    return [
        f"{method.full_name} was never called. To run it, add: {_direct_call(method)}"
        for method in _most_evident(_methods(items), items)[:1]
    ]


def _is_work(variable: Item, needed: set[str]) -> bool:
    """As `var level = Level.Create(...);` is, unless the entry point needs it."""
    head = variable.head
    if not variable.is_local or _EMPTY_COLLECTION.match(head) or _LAMBDA.fullmatch(head):
        return False
    found = variable.variable
    return bool(found and "(" in variable.tokens and found["name"] not in needed)


def macro_bases(items: list[Item]) -> str:
    """The other half of each macro class, which Revit's macro editor would have written."""
    halves: dict[str, None] = {}
    for item in items:
        if (found := re.search(r"\bpartial class (\w+) \{", item.head)) and found[
            1
        ] in _MACRO_BASES:
            half = f"partial class {found[1]} : global::RevitMcp.{_MACRO_BASES[found[1]]} {{ }}"
            halves[f"namespace {item.path} {{ {half} }}" if item.path else half] = None
    return "\n".join(halves)


def _methods(items: list[Item]) -> list[_Method]:
    methods = []
    for item in items:
        if found := item.method:
            before = found["before"].split()
            callable_ = not (found["generic"] or "async" in before)
            arguments = _arguments(found["parameters"]) if callable_ else None
            methods.append(_Method(item, found["name"], before, arguments))
    return methods


def _arguments(parameters: str) -> list[str] | None:
    arguments: list[str] = []
    for parameter in filter(str.strip, parameters.split(",")):
        words = re.sub(r"\w+ (?:\.|: :) |\b(?:this|params) |\?|=.*", "", parameter).split()
        kind = "".join(words[:-1]).replace("String", "string").replace("Object", "object")
        if kind not in _ARGUMENTS or _ARGUMENTS[kind] in arguments:
            return arguments if "=" in parameter else None
        arguments.append(_ARGUMENTS[kind])
    return arguments


def _most_evident(methods: list[_Method], items: list[Item]) -> list[_Method]:
    mentions = Counter(
        text
        for item in items
        for previous, text in zip(["", "", *item.tokens], item.tokens)
        if previous != "Task"  # Task.Run is no call of the script's Run.
    )
    for method in methods:
        mentions[method.name] -= method.item.tokens.count(method.name)
    found = [m for m in methods if m.is_command or (mentions[m.name] <= 0 and _stands_alone(m))]
    preferences: tuple[Callable[[_Method], bool], ...] = (
        lambda method: method.is_command,
        lambda method: method.name in _MAIN_NAMES,
        lambda method: "public" in method.before,
    )
    for preferred in preferences:
        found = list(filter(preferred, found)) or found
    # Both branches of an #if may declare it.
    return list({(method.full_name, method.item.head): method for method in found}.values())


def _stands_alone(method: _Method) -> bool:
    """Not a constructor, nor what a base class or an interface asks for."""
    if method.name in _CALLED_BY_OTHERS or {"override", "operator"} & {*method.before}:
        return False
    owner = method.item.owners[-1].head if method.item.owners else ""
    if _RUNNABLE_INTERFACE.search(owner):
        return method.name == "Execute"
    return " : " not in owner and method.name != method.item.path.rpartition(".")[2]


def _statement(method: _Method) -> str:
    arguments = method.arguments or []
    if not method.item.owners:
        return _direct_call(method)
    # By reflection, since the method may be private.
    values = ", ".join(argument.removeprefix("ref ") for argument in arguments)
    return (
        f'return RevitMcp.McpHost.Call(typeof(global::{method.item.path}), "{method.name}", '
        f"new object[] {{ {values} }});"
    )


def _direct_call(method: _Method) -> str:
    path = method.item.path
    target = (
        method.full_name if "static" in method.before or not path else f"new {path}().{method.name}"
    )
    arguments = "..." if method.arguments is None else ", ".join(method.arguments)
    return f"{'' if 'void' in method.before else 'return '}{target}({arguments});"


def _why_not(candidates: list[_Method]) -> str:
    if not candidates:
        return "the script has no statement, and no method to start from. Add statements."
    example = _direct_call(candidates[0])
    if len(candidates) == 1:
        return f"{candidates[0].full_name} needs a call of your own. End the script with: {example}"
    names = first_few([method.full_name for method in candidates], _MAX_NAMED)
    return (
        f"the script has {len(candidates)} entry points ({names}). "
        f"End it with a call of one, such as: {example}"
    )
