"""Builders for argument schemas. Calls are checked against these; clients see `published` ones.

Extra keywords pass through: `default`, `minimum`, `maximum`, `exclusiveMinimum`, `minItems`,
`maxItems`, `maxLength`. These are ours: `parse` reads a value from text such as "3.2 m",
`aliases` are other words for choices, `narrows` refuses an object's emptied members, and `shownAs`
is published in place of a schema that is spelt out elsewhere.
"""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import Any

Schema = dict[str, Any]

_UNPUBLISHED = ("minLength", "parse", "aliases")  # An agent would pay for them, and learn nothing.


def _schema(base: Schema, description: str, keywords: Mapping[str, Any]) -> Schema:
    return {**base, **({"description": description} if description else {}), **keywords}


def text(description: str = "", **keywords: Any) -> Schema:
    """Free text: `""` and `"null"` are values."""
    return _schema({"type": "string"}, description, keywords)


def name(description: str = "", **keywords: Any) -> Schema:
    """Text that cannot be blank: where it is optional, `""` and `"null"` mean unset."""
    return _schema({"type": "string", "minLength": 1}, description, keywords)


def path(description: str = "") -> Schema:
    """Of a file or folder."""
    return name(description, parse=_meant_path)


def _meant_path(given: str) -> str:
    """Explorer's "Copy as path" adds quotes, which no Windows name holds. `{date}` is today."""
    return given.strip().strip('"').replace("{date}", time.strftime("%Y-%m-%d"))


def id_text(description: str = "") -> Schema:
    """An id that a stock tool takes as a string. A number is taken too."""
    return _schema({"type": "string", "pattern": "^-?[0-9]+$"}, description, {})


def choice(choices: Sequence[str], description: str = "", **keywords: Any) -> Schema:
    """One of `choices`. Another letter case is taken and corrected."""
    return _schema({"type": "string", "enum": list(choices)}, description, keywords)


def number(description: str = "", **keywords: Any) -> Schema:
    return _schema({"type": "number"}, description, keywords)


def integer(description: str = "", **keywords: Any) -> Schema:
    """A whole number that fits 64 bits."""
    return _schema({"type": "integer"}, description, keywords)


def boolean(description: str = "", **keywords: Any) -> Schema:
    return _schema({"type": "boolean"}, description, keywords)


def either(*alternatives: Schema, description: str = "", **keywords: Any) -> Schema:
    """One of several types, such as text or a number."""
    return _schema({"anyOf": list(alternatives)}, description, keywords)


def scalar() -> Schema:
    return either(text(), number(), boolean())


def array(items: Schema, description: str = "", **keywords: Any) -> Schema:
    """Give `minItems=1` to a list that narrows a write: emptied, it is refused, never unset."""
    return _schema({"type": "array", "items": items}, description, keywords)


def fields(
    properties: Mapping[str, Schema],
    required: Sequence[str] = (),
    description: str = "",
    **keywords: Any,
) -> Schema:
    """An object. Other names are refused unless `additionalProperties=True`."""
    base = {"type": "object", "properties": dict(properties)}
    return _schema(
        {**base, "required": list(required)} if required else base, description, keywords
    )


def mapping(values: Schema, description: str = "", **keywords: Any) -> Schema:
    """An object with any names."""
    return _schema({"type": "object", "additionalProperties": values}, description, keywords)


def published(schema: Schema, in_items: bool = False) -> Schema:
    """The plain subset that every client accepts, since some reject the whole list otherwise."""
    shown = {
        key: value
        for key, value in schema.get("shownAs", schema).items()
        if key not in _UNPUBLISHED
    }
    if "exclusiveMinimum" in shown:
        shown["minimum"] = shown.pop("exclusiveMinimum")
    if "anyOf" in shown:
        first, *others = (published(one, in_items) for one in shown.pop("anyOf"))
        plain = not in_items and first["type"] not in ("array", "object")
        # The first alternative must be able to say everything. The others are still taken.
        shown = {"anyOf": [first, *others], **shown} if plain else {**first, **shown}
    if "items" in shown:
        shown["items"] = published(shown["items"], in_items=True)
    if "properties" in shown:
        members = shown["properties"].items()
        shown["properties"] = {key: published(member, in_items) for key, member in members}
    if isinstance(shown.get("additionalProperties"), dict):
        shown["additionalProperties"] = published(shown["additionalProperties"], in_items)
    return shown
