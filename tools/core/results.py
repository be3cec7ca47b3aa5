"""What a handler returns: any JSON data, or these for tables and pictures."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]


class Stretch(NamedTuple):
    """Where `data["rows"]` stand in a table that is read from Revit as it is paged."""

    start: int
    out_of: int
    following: Callable[[Any], Result] | None  # Takes the call that asks for the next rows.


class Result(NamedTuple):
    data: Any
    png: bytes | None = None
    page_rows: int | None = None  # At most this many of `data["rows"]` on a page.
    beside: Mapping[str, Any] | None = None  # Small members that go beside `data`.
    first_page_bytes: int | None = None  # Where the start of a long answer is usually enough.
    stretch: Stretch | None = None


class Rows(Sequence[Any]):
    """A list whose items are converted only when a page needs them.

    `convert` runs after the call has ended, so it must not fail or ask Revit.
    """

    def __init__(self, source: Sequence[Any], convert: Callable[[Any], Any]) -> None:
        self.source = source
        self._convert = convert

    def __len__(self) -> int:
        return len(self.source)

    def __iter__(self) -> Iterator[Any]:
        return map(self._convert, self.source)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Rows(self.source[index], self._convert)
        return self._convert(self.source[index])


LISTS = (list, tuple, Rows)


def table(
    columns: Sequence[str],
    rows: Sequence[Any],
    units: Mapping[str, str] | None = None,
    limit: int | None = None,
) -> dict[str, Any]:
    """The table form. `rows` is every match, so that `total` is true when `limit` cuts it."""
    shown = rows if limit is None else rows[:limit]
    return {
        "total": len(rows),
        "hasMore": len(shown) < len(rows),
        "columns": list(columns),
        "units": dict(units or {}),
        "rows": shown,
    }


def present(**members: Any) -> dict[str, Any]:
    """An object without the members that are None."""
    return {key: value for key, value in members.items() if value is not None}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def table_of(
    columns: Sequence[str],
    items: Iterable[Mapping[str, Any]],
    units: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    return table(columns, [[item.get(column) for column in columns] for item in items], units)


def records(shown: Mapping[str, Any]) -> list[Json]:
    """The rows of a table, each as an object."""
    return [dict(zip(shown["columns"], row)) for row in shown["rows"]]


def is_table(value: Mapping[str, Any]) -> bool:
    return type(value.get("columns")) in LISTS and type(value.get("rows")) in LISTS
