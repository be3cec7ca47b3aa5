"""HTML in which all that is not made by `tag` is text."""

from __future__ import annotations

import html
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...core.results import counted
from ...revit.selector import split_id

_OPEN_ROWS = 15
_MOST_ROWS = 2000
_ROWS_KEPT_ON_ONE_PAGE = 8


class Markup(str):
    pass


def tag(name: str, *children: Any, **attributes: str) -> Markup:
    """`div.tile` is a div of that class. A child may be a list, or None."""
    name, _, classes = name.partition(".")
    attributes = {**attributes, "class": classes.replace(".", " ")} if classes else attributes
    shown = "".join(f' {key}="{html.escape(value)}"' for key, value in attributes.items())
    end = "" if name == "img" else f"</{name}>"
    return Markup(f"<{name}{shown}>{_content(children)}{end}")


def _content(child: Any) -> str:
    if isinstance(child, (list, tuple)):
        return "".join(map(_content, child))
    if isinstance(child, Markup):
        return child
    return "" if child is None else html.escape(str(child))


def number(count: int) -> str:
    return f"{count:,}"


def grid(headers: Sequence[str], rows: Sequence[Sequence[Any]], folds: bool = False) -> list[Any]:
    """A table. A header that begins with # is over counts, and an empty one over bars."""
    kinds = [".count" if header[:1] == "#" else "" if header else ".chart" for header in headers]
    head = tag("tr", [tag(f"th{kind}", text.lstrip("#")) for kind, text in zip(kinds, headers)])

    def cell(kind: str, value: Any) -> Markup:
        is_blank = value in (None, "") or (kind == ".count" and not value)
        return tag(f"td{kind}", "–" if is_blank else number(value) if kind == ".count" else value)

    def table(part: Sequence[Sequence[Any]]) -> Markup:
        body = [tag("tr", list(map(cell, kinds, row))) for row in part]
        is_short = len(part) <= _ROWS_KEPT_ON_ONE_PAGE
        return tag(
            "div.wide" + ".short" * is_short, tag("table", tag("thead", head), tag("tbody", body))
        )

    if not folds or len(rows) <= _OPEN_ROWS:
        return [table(rows)]
    rest = rows[_OPEN_ROWS:_MOST_ROWS]
    cut = f"Only {number(_MOST_ROWS)} of the {number(len(rows))} rows are in this file."
    return [
        table(rows[:_OPEN_ROWS]),
        tag("details", tag("summary", counted(len(rest), "more row")), table(rest)),
        tag("p.aside.printed", f"The first {_OPEN_ROWS} of {number(len(rows))} rows are printed."),
        tag("p.aside", cut) if len(rows) > _MOST_ROWS else None,
    ]


def bar(whole: int, **parts: int) -> Markup:
    """Each part has the colour of the class that it is named after."""
    spans = [
        tag(f"span.{kind}", style=f"width:{100 * count / whole:.1f}%", title=f"{count} {kind}")
        for kind, count in parts.items()
        if count
    ]
    return tag("div.bar", spans)


def ids_to_paste(ids: Iterable[Any], links: Mapping[str, str] | None = None) -> list[Markup]:
    """One list for each model, since Select by ID takes only the open model's own."""
    by_link: dict[str, dict[str, None]] = defaultdict(dict)
    for link, element in map(split_id, ids):
        model = (links or {}).get(str(link), f"the model of link {link}") if link else ""
        by_link[model][str(element)] = None
    lists = []
    for model, own in sorted(by_link.items()):
        label = f"{counted(len(own), 'id')} to paste into Select by ID{model and f', in {model}'}"
        lists.append(tag("details", tag("summary", label), tag("code", ", ".join(own))))
    return lists
