"""Cutting a large value into pages of valid JSON, losing nothing.

The largest list in the value is cut between items, and the rest of the value frames each
page. A page says `hasMore`, the true `total`, and in `page` which items it holds; `handle`
names the next page, and asking for it twice gives the same page. Another member or a single
item that is itself too large is replaced by its own first page, with its own handle.

A script's result may use any key, so `columns`, `offset` and `hasMore` are taken for ours only
where the object has a table's whole form.
"""

from __future__ import annotations

from typing import Any

from .results import LISTS, Stretch, is_table
from .sizes import estimate, size
from .store import Store

_SMALLEST_PAGE = 200  # Bytes. Room for the paging members alone.
_RECORD_MEMBERS = 40  # An object or a row with more members is a collection, cut between them.
_REPEATED_BYTES = 600  # A larger framing member is sent with the first page only.
_ID_BYTES = 8  # All that is kept of a row that has not been read.


class Pages(Store["Pager"]):
    def __init__(self) -> None:
        super().__init__("p")

    def fit(self, value: Any, budget: int) -> Any:
        """`value` if it fits in `budget` bytes, else its first page."""
        if size(value, budget) <= budget or not _can_be_cut(value):
            return value
        return self.first_page(value, budget)

    def first_page(
        self, value: Any, budget: int, page_rows: int | None = None, stretch: Stretch | None = None
    ) -> Any:
        pager = Pager(self, value, page_rows, stretch)
        page = pager.page(0, budget)
        if size(page, budget) > budget and isinstance(value, dict) and budget > _SMALLEST_PAGE:
            # Too many middling members to frame a page: cut between them instead.
            pager = Pager(self, {"entries": _Entries(value.items())}, None)
            page = pager.page(0, budget)
        return page

    def shrink(self, members: list[Any], budget: int) -> list[Any]:
        """Share `budget` among `members`: the small stay whole and the large are cut."""
        sizes = [size(member, budget) for member in members]
        shrunk = list(members)
        for done, index in enumerate(sorted(range(len(members)), key=sizes.__getitem__)):
            share = max(budget // (len(members) - done), _SMALLEST_PAGE)
            if sizes[index] > share:
                shrunk[index] = self.fit(members[index], share)
            budget -= min(sizes[index], share) + 1
        return shrunk


class _Entries(list[Any]):
    """An object's members, while it is cut between them."""


class Pager:
    """One large value, and where it is cut."""

    def __init__(
        self, pages: Pages, value: Any, page_rows: int | None, stretch: Stretch | None = None
    ) -> None:
        self._pages = pages
        self._key = pages.new_key()
        self._page_rows = page_rows
        self._root = _as_record(value)
        self._path = ["rows"] if page_rows else _path_to_largest(self._root)
        items: Any = self._root
        for key in self._path:
            self._is_table = key == "rows" and bool(_head_of(items))
            items = items[key]
        self._items = _Entries(items.items()) if isinstance(items, dict) else items
        self.total = len(self._items)
        self.stretch = stretch or Stretch(0, self.total, None)
        self._weight = estimate(value) + _ID_BYTES * (self.stretch.out_of - self.total)

    def page(self, start: int, budget: int) -> dict[str, Any]:
        root, holder = self._frame(start, budget)
        counted = [part for part in (root, holder) if _counts_itself(part)]
        more_beyond = any(part["hasMore"] for part in counted)  # The tool stopped at a limit.
        if start and self._is_table and type(offset := holder.get("offset", 0)) is int:
            holder["offset"] = offset + start
        holder.setdefault("total", self.total)
        # Measured with the longest values, then corrected.
        for part in counted:
            part["hasMore"] = False
        position = {"of": ".".join(self._path), "from": self.stretch.start + start}
        root.update(
            hasMore=False, page={**position, "count": self.total, "outOf": self.stretch.out_of}
        )
        root["handle"] = f"{self._key}.{self.total}"
        taken = self._take(start, budget - size(root, budget), budget > _SMALLEST_PAGE)
        end = start + len(taken)
        holder[self._path[-1]] = dict(taken) if isinstance(self._items, _Entries) else taken
        root["page"]["count"] = len(taken)
        continues = end < self.total or self.stretch.following is not None
        for part in (root, *counted):
            part["hasMore"] = more_beyond or continues
        if continues:
            root["handle"] = f"{self._key}.{end}"
            self._pages.put(self._key, self, self._weight)
        else:
            del root["handle"]
        return root

    def _frame(self, start: int, budget: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """A copy of the value without the items, and the object in it that will hold them."""
        root = holder = dict(self._root)
        for depth, key in enumerate(self._path, 1):
            head = _head_of(holder) if key == "rows" else []
            others = [other for other in holder if other != key and other not in head]
            share = budget // 2 // len(self._path)
            if start:
                _keep_small(holder, [k for k in others if not _is_counter(holder, k)], share // 2)
                if size([holder[name] for name in head], budget) > budget - 2 * _SMALLEST_PAGE:
                    _keep_small(holder, head, 0)
            else:
                holder.update(zip(others, self._pages.shrink([holder[k] for k in others], share)))
            if depth < len(self._path):
                inner = holder[key] = dict(holder[key])
                holder = inner
        holder[self._path[-1]] = []
        return root, holder

    def _take(self, start: int, room: int, at_least_one: bool) -> Any:
        if isinstance(self._items, str):
            count = max(room, 1)
            while (
                count > 1 and (used := size(self._items[start : start + count], 6 * count)) > room
            ):
                count = max(1, min(count - 1, count * room // used))
            return self._items[start : start + count]
        taken: list[Any] = []
        for index in range(start, min(self.total, start + (self._page_rows or self.total))):
            item = self._items[index]
            used = size(item, room) + 1
            if used > room:
                if not taken and at_least_one:
                    taken.append(self._cut_item(item, max(room - 2, _SMALLEST_PAGE)))
                break
            taken.append(item)
            room -= used
        return taken

    def _cut_item(self, item: Any, room: int) -> Any:
        if isinstance(self._items, _Entries):
            key, member = item
            return key, self._pages.fit(member, max(room - size(key, room), _SMALLEST_PAGE))
        if type(item) in LISTS and len(item) <= _RECORD_MEMBERS:
            row = self._pages.shrink(list(item), room)  # A row stays a row where it can.
            if size(row, room) <= room:
                return row
        return self._pages.fit(item, room)


def _keep_small(holder: dict[str, Any], keys: list[str], room: int) -> None:
    """Drop those of `keys` that are not worth repeating: the first page had them all."""
    sizes = {key: size({key: holder[key]}, _REPEATED_BYTES) for key in keys}
    for key in sorted(keys, key=sizes.__getitem__):
        room -= sizes[key]
        if room < 0 or sizes[key] > _REPEATED_BYTES:
            del holder[key]


def _head_of(value: dict[str, Any]) -> list[str]:
    """The members that explain a table's rows; none when `value` is not a table."""
    return [key for key in ("columns", "units") if key in value and is_table(value)]


def _is_counter(value: dict[str, Any], key: str) -> bool:
    return key in ("total", "hasMore", "offset") and isinstance(value[key], int)


def _counts_itself(value: dict[str, Any]) -> bool:
    return type(value.get("total")) is int and type(value.get("hasMore")) is bool


def _can_be_cut(value: Any) -> bool:
    return (isinstance(value, (str, dict)) or type(value) in LISTS) and len(value) > 0


def _is_record(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and len(value) <= _RECORD_MEMBERS
        and any(_can_be_cut(value[key]) for key in value.keys() - _head_of(value))
    )


def _as_record(value: Any) -> dict[str, Any]:
    """An object that has room for the paging members."""
    if not isinstance(value, dict):
        return {"text" if isinstance(value, str) else "items": value}
    if isinstance(value.get("entries"), _Entries):
        return value
    if not _is_record(value):
        return {"entries": value}
    clashes = (
        "handle" in value or "page" in value or ("hasMore" in value and not _counts_itself(value))
    )
    return {"value": value} if clashes else value


def _path_to_largest(value: dict[str, Any]) -> list[str]:
    candidates = [
        key
        for key, member in value.items()
        if key not in _head_of(value) and (_can_be_cut(member) or isinstance(member, _Entries))
    ]
    key = max(candidates, key=lambda candidate: estimate(value[candidate]))
    return [key, *_path_to_largest(value[key])] if _is_record(value[key]) else [key]
