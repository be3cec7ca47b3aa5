"""Sending a list in as few requests as fit, and knowing afterwards which items were done."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Hashable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from ....protocol.errors import ToolError, outcome_unknown
from ....protocol.jsontext import to_bytes
from ....protocol.socket.client import spare_bytes
from ...addins.stock.commands import (
    Declined,
    after_write,
    by_id,
    find,
    refuse_dates,
    run_command,
    warnings_in,
)
from ...addins.stock.ids import cut, is_wide
from ...core.call import Call
from ...core.results import Json, table
from .arguments import Remarks, listing
from .selection import OPERATE, Inconclusive, Selection, operation

# Each item is its own transaction, and the add-in waits only 10 s for all of them.
ITEMS_PER_REQUEST = 20
READING_BACK = "reading the new elements back"
ROLLED_BACK = "It is not in the model afterwards: Revit rolled the change back."
_SILENT_SKIPS = {
    "create_dimensions": "It found fewer than two things to measure between. Give elementIds "
    "that exist, or points within 1524 mm of an element.",
    "create_point_based_element": "The add-in skipped it. Check typeId.",
    "create_surface_based_element": "The add-in skipped it. Check typeId.",
    "create_line_based_element": "The add-in skipped it. Check typeId. A duct also needs a supply "
    "air system type.",
}


def split(
    method: str,
    empty_params: Mapping[str, Any],
    items: Sequence[Any],
    most: int | None = None,
    kinds: Sequence[Hashable] | None = None,
) -> list[range]:
    """Runs of items, in order, that each fit the list in `empty_params` and are of one kind."""
    room = spare_bytes(method, empty_params)
    runs, start, used = [], 0, 0
    for index, item in enumerate(items):
        size = len(to_bytes(item)) + 1
        if size > room:
            raise ToolError(
                "too_large",
                f"Item {index} alone is {size} bytes, and the add-in takes {room} at a time. "
                "Nothing was changed. Make that item smaller.",
            )
        if used + size > room or index - start == most or (kinds and kinds[index] != kinds[start]):
            runs.append(range(start, index))
            start, used = index, 0
        used += size
    return [*runs, range(start, len(items))] if items else []


def read_back(
    call: Call,
    ids_by_category: Mapping[Any, Collection[int]],
    unlisted: Container[int] = (),
    **region: Any,
) -> tuple[dict[int, Json], set[int]]:
    """The new elements that the model lists, by id, and the ids that Revit rolled back.

    The add-in never checks its commits. `unlisted` are ids that it could not list anyway.
    """

    def look() -> dict[int, Json]:
        found: dict[int, Json] = {}
        for category, ids in ids_by_category.items():
            if region and ids:
                found.update(_by_either_id(find(call, filterCategory=category, **region)))
            if not all(element_id in found for element_id in ids):
                found.update(_by_either_id(find(call, filterCategory=category)))
        return found

    if None in ids_by_category:
        call.skip(READING_BACK, "Their category is not known.")
        return {}, set()
    found = after_write(call, READING_BACK, look)
    if found is None:
        return {}, set()
    missing = [one for ids in ids_by_category.values() for one in ids if one not in found]
    suspects = [one for one in missing if one not in unlisted]
    gone = _rolled_back(call, suspects) if suspects else set()
    if unread := [one for one in missing if one not in gone]:
        call.skip(f"reading {listing(unread)} back", "The add-in does not list them.", len(unread))
    return found, gone


def _by_either_id(elements: list[Json]) -> dict[int, Json]:
    """The add-in names a new element by its cut id, which an older one may have as its own."""
    return {
        **by_id(elements),
        **{cut(one["Id"]): one for one in elements if one["Id"] and is_wide(one)},
    }


def _rolled_back(call: Call, ids: list[int]) -> set[int]:
    """A list drops what it cannot describe, and a false "failed" invites a second write."""
    gone = set(ids)
    try:
        selection = Selection(call)
        try:
            for run in split(OPERATE, operation("Select", []), ids):
                gone.difference_update(selection.look_up(ids[run.start : run.stop]))
        finally:
            selection.put_back()
    except Inconclusive as doubt:
        call.skip("checking that Revit kept the change", doubt.message)
        return set()
    except ToolError:
        pass  # With no second opinion, the list's word stands.
    return gone


class Creation:
    """One list of items on its way into the model. It stops at the first request that fails."""

    def __init__(self, call: Call, method: str, items: list[Json], key: str = "data") -> None:
        refuse_dates(items)
        self._call, self._method, self._items, self._key = call, method, items, key
        self._code = "revit_error"
        self._unknown: list[int] = []
        self._cause = ""
        self.done: dict[int, Json] = {}
        """By the item's index: the add-in's entry, with at least `Id`."""
        self.failed: dict[int, str] = {}
        self.remarks = Remarks()

    def send(
        self,
        newcomers: Callable[[], list[Json]] | None = None,
        kinds: Sequence[Hashable] | None = None,
    ) -> None:
        """`newcomers` lists the elements that have appeared since before the first request.

        After an exception the add-in keeps the earlier items and loses their ids, so without
        `newcomers` each item goes alone. Items of one of `kinds` are all skipped or none is.
        """
        most = ITEMS_PER_REQUEST if newcomers else 1
        for run in split(self._method, {self._key: []}, self._items, most, kinds):
            params = {self._key: self._items[run.start : run.stop]}
            try:
                self._record(run, run_command(self._call, self._method, params, write=True))
            except Declined as error:
                self._recover(run, error, newcomers)
            except ToolError as error:
                if error.code == "outcome_unknown":
                    self._unknown += run
                elif not self.done:
                    raise
                self._code, self._cause = error.code, error.message
            if self.failed or self._cause:
                return

    def _record(self, run: range, result: Json) -> None:
        entries = [one if isinstance(one, dict) else {"Id": one} for one in result["Response"]]
        warnings = warnings_in(result)
        self.remarks.warnings += warnings
        if len(entries) == len(run):
            self.done.update(zip(run, entries))
            return
        matched = self._match_by_name(run, entries)
        if len(matched) < len(entries):
            ids = [entry["Id"] for entry in entries]
            self._in_doubt(run, f"The add-in made only {ids} and does not say for which items.")
            return
        self.done.update(matched)
        reason = " ".join(warnings) or _SILENT_SKIPS.get(self._method, "The add-in skipped it.")
        self.failed.update((index, reason) for index in run if index not in matched)

    def _in_doubt(self, run: range, cause: str) -> None:
        self._unknown += run
        self._cause = outcome_unknown(cause).message

    def _match_by_name(self, run: range, entries: list[Json]) -> dict[int, Json]:
        indexes = {self._items[index].get("name", "").casefold(): index for index in run}
        named = {entry["Name"].casefold(): entry for entry in entries if "Name" in entry}
        if len(indexes) < len(run):
            return {}
        return {index: named[name] for name, index in indexes.items() if name in named}

    def _recover(
        self, run: range, error: ToolError, newcomers: Callable[[], list[Json]] | None
    ) -> None:
        made: list[Json] | None = []
        if newcomers and len(run) > 1:
            made = after_write(self._call, "finding what was created", newcomers)
        counted = {cut(entry["Id"]) for entry in self.done.values()}
        # Ids rise, so their order is the order of the items.
        new = sorted(
            (one for one in made or () if cut(one["Id"]) not in counted), key=itemgetter("Id")
        )
        if made is None or len(new) >= len(run):
            self._in_doubt(run, error.message)
            return
        self.done.update(zip(run, new))
        self.failed[run[len(new)]] = error.message

    def confirm(
        self, categories: Sequence[str | None], unlisted: Container[int] = (), **region: Any
    ) -> dict[int, Json]:
        """The new elements by id, given each item's category. One that is missing has failed,
        unless it is among the `unlisted` items, which the add-in could not list anyway.
        """
        if self._cause and self.done:  # Revit has stopped answering, and would only be waited for.
            self._call.skip(READING_BACK, "An earlier request failed.")
            return {}
        new: dict[str | None, list[int]] = {}
        for index, entry in self.done.items():
            new.setdefault(categories[index], []).append(entry["Id"])
        unlisted_ids = {entry["Id"] for index, entry in self.done.items() if index in unlisted}
        found, gone = read_back(self._call, new, unlisted_ids, **region)
        for index in [index for index, entry in self.done.items() if entry["Id"] in gone]:
            self.withdraw(index, ROLLED_BACK)
        for entry in self.done.values():
            entry["Id"] = found.get(entry["Id"], entry)["Id"]
        return found

    def withdraw(self, index: int, reason: str) -> None:
        del self.done[index]
        self.failed[index] = reason

    def result(
        self,
        columns: Sequence[str],
        row: Callable[[int, Json], list[Any]],
        units: Mapping[str, str] | None = None,
    ) -> dict[str, Any]:
        """A table of what was done; if that is not every item, an error that holds it."""
        rows = [[entry["Id"], index, *row(index, entry)] for index, entry in self.done.items()]
        data = self.remarks.added_to(table(["id", "item", *columns], rows, units))
        self._call.count = len(rows)
        if len(rows) == len(self._items):
            return data
        settled = {*self.done, *self.failed, *self._unknown}
        outcome = {
            "failed": [{"item": item, "reason": why} for item, why in sorted(self.failed.items())],
            "unknown": self._unknown,
            "notAttempted": [index for index in range(len(self._items)) if index not in settled],
        }
        data.update((key, items) for key, items in outcome.items() if items)
        first = min(self.failed, default=None)
        cause = self._cause if first is None else f"Item {first} failed: {self.failed[first]}"
        kept = " Those in data.rows are in the model: do not send them again." if rows else ""
        raise ToolError(
            "outcome_unknown" if self._unknown else self._code,
            f"{len(rows)} of {len(self._items)} items were done (counting from item 0). "
            f"{cause}{kept}",
            data,
        )
