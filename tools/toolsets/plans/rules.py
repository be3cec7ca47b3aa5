"""The items of `set`: each proposes a value for every element that its `where` matches."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.reading.selection import Selection
from ...core import schema
from ...core.results import Json
from ...revit import patterns, values
from ...revit.arguments import PARAMETER_VALUE
from ...revit.selector import WHERE
from ...revit.slots import INTEGER, NUMBER, YES_NO
from ...revit.templates import Template
from .decisions import UNCHANGED, Proposal

_FORMS = "parameter with {value}, {add}, {find, replace, regex?} or {template, countBy?, start?}"
_NUMBERS = (NUMBER, INTEGER)
PROVENANCE = {"confidence": schema.number(minimum=0, maximum=1), "source": schema.name()}
SCHEMA = schema.fields(
    {
        **{key: PARAMETER_VALUE[key] for key in ("parameter", "parameterId", "value", "unit")},
        "add": schema.either(schema.number(), schema.name()),
        "find": schema.text(minLength=1),
        "replace": schema.text(),
        "regex": schema.boolean(),
        "template": schema.text(minLength=1),
        "countBy": schema.name(),
        "start": schema.integer(minimum=0, maximum=10**9),
        "where": WHERE,
        **PROVENANCE,
    },
    ["parameter"],
    shownAs={
        "type": "object",
        "description": f"{_FORMS}. Each may have a where. "
        'Template: "{toRoom.Number}-{##}", "{Name:upper}"; {#A} counts in letters',
    },
)


class Rule:
    """One value for all."""

    fields: Sequence[str] = ()
    counts = False  # Whether the order of the elements decides their values.

    def __init__(self, item: Json) -> None:
        self.item = item

    def fill(self, proposals: Sequence[Proposal], found: Selection, rows: Sequence[int]) -> None:
        """Give each proposal its value. They are those of `rows`, in that order."""
        for proposal in proposals:
            value = proposal.value = self.item["value"]
            slot = proposal.slot
            if slot and slot.kind in _NUMBERS and str(value).lstrip().startswith("+"):
                proposal.refuse(f"To raise it by {value}, give add. To set it, leave out the +.")


class _Add(Rule):
    def fill(self, proposals: Sequence[Proposal], found: Selection, rows: Sequence[int]) -> None:
        for proposal in proposals:
            if not (slot := proposal.slot):
                continue
            old = values.shown(slot, slot.value)
            if slot.kind not in _NUMBERS or not isinstance(old, (int, float)):
                proposal.refuse(f"{slot.name} holds no number to add to.")
                continue
            try:
                step: Any = values.convert(slot, self.item["add"], proposal.unit)
            except ToolError as error:
                proposal.refuse(error.message)
            else:
                proposal.value, proposal.unit = slot.value + step, None


class _Replace(Rule):
    def __init__(self, item: Json) -> None:
        super().__init__(item)
        find, replace = item["find"], item["replace"]
        if not item.get("regex"):
            self._pattern, self._new = re.compile(re.escape(find)), replace.replace("\\", r"\\")
            return
        self._pattern = patterns.compiled(find, flags=0)
        groups = range(1, self._pattern.groups + 1)
        self._new = re.sub(
            r"\$(\d)", lambda one: rf"\g<{one[1]}>" if int(one[1]) in groups else one[0], replace
        )
        try:
            self._pattern.sub(self._new, "")
        except (re.error, IndexError) as error:
            raise invalid(f"replace cannot be used: {error}.") from None

    def fill(self, proposals: Sequence[Proposal], found: Selection, rows: Sequence[int]) -> None:
        for proposal in proposals:
            if not (slot := proposal.slot):
                continue
            old = values.shown(slot, slot.value) or ""
            if slot.kind in (NUMBER, YES_NO) or not isinstance(old, str):
                proposal.refuse(f"{slot.name} is no text, so nothing can be found in it.")
            elif (new := self._replaced(old)) == old:
                proposal.value, proposal.decision = slot.value, UNCHANGED
            else:
                proposal.value = new

    def _replaced(self, text: str) -> str:
        """Like `sub`, which would also replace the nothing that follows a match of `(.*)`."""
        parts: list[str] = []
        end = 0
        for match in self._pattern.finditer(text):
            if match[0] or not parts or match.start() > end:
                parts += text[end : match.start()], match.expand(self._new)
                end = match.end()
        return "".join(parts) + text[end:]


class _Build(Rule):
    def __init__(self, item: Json) -> None:
        super().__init__(item)
        self._template = Template.parse(item["template"])
        self._count_by = item.get("countBy", "").strip()
        self.counts = bool(self._template.counts)
        if not self.counts and (self._count_by or item.get("start", 1) > 1):
            raise invalid("countBy and start need a {#} in the template.")
        self.fields = [*self._template.fields, *filter(None, [self._count_by])]

    def fill(self, proposals: Sequence[Proposal], found: Selection, rows: Sequence[int]) -> None:
        numbers: dict[object, dict[object, int]] = defaultdict(dict)
        for proposal, row in zip(proposals, rows):
            fields = ((name, found.fields[name]) for name in self.fields)
            held = {name: one.shown(row) if one.is_filled(row) else None for name, one in fields}
            if proposal.decision:
                continue
            if blanks := self._template.blanks(held):
                proposal.refuse(f"The element has no {' and no '.join(blanks)} for the template.")
                continue
            series = numbers[held.get(self._count_by) or None]
            # The instances of a type share its parameter, so they count as one.
            place = series.setdefault(proposal.slot and proposal.slot.key, len(series))
            proposal.value = self._template.render(held, self.item.get("start", 1) + place)


# For each kind of item: what it must have, and what else it may.
_KINDS = (
    (Rule, {"value"}, {"unit"}),
    (_Add, {"add"}, {"unit"}),
    (_Replace, {"find", "replace"}, {"regex"}),
    (_Build, {"template"}, {"countBy", "start", "unit"}),
)


def parse(item: Json) -> Rule:
    given = item.keys() - {"parameter", "parameterId", "where", *PROVENANCE}
    for kind, required, optional in _KINDS:
        if required <= given <= required | optional:
            return kind(item)
    has = ", ".join(sorted(given)) or "nothing else"
    problem = f"An item of set is {_FORMS}. That for {item['parameter']} has {has}."
    raise invalid(problem)
