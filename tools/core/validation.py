"""Checking arguments against a published schema, and taking what real clients send.

Clients send arrays, objects, numbers and booleans as JSON inside a string, and `null`, `""`,
`"null"` or `["null"]` for an option that is not set. Those are undone wherever they cannot be
a value. The result is a clean copy with defaults filled in.
"""

from __future__ import annotations

import copy
import math
import operator
import re
from typing import Any

from ...protocol import jsontext
from ...protocol.errors import ToolError, invalid
from .schema import Schema
from .suggestions import did_you_mean

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "string": ((str,), "a string"),
    "number": ((int, float), "a number"),
    "integer": ((int,), "a whole number"),
    "boolean": ((bool,), "true or false"),
    "array": ((list,), "an array"),
    "object": ((dict,), "an object"),
}
_BOUNDS = (
    ("minimum", operator.ge, "at least"),
    ("maximum", operator.le, "at most"),
    ("exclusiveMinimum", operator.gt, "over"),
)
_LARGEST_NUMBER = 2**63 - 1
_LARGEST_EXACT_FLOAT = 2**53
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


def validate(schema: Schema, value: Any, where: str = "", writes: bool = False) -> Any:
    """`value`, cleaned. Raises `invalid_arguments`, naming `where` and the fix."""
    if "anyOf" in schema:
        schema = _alternative_for(schema["anyOf"], value, where)
    kind = schema["type"]
    value = _as_type(kind, schema, value)
    if type(value) not in _TYPES[kind][0]:
        raise _invalid(where, f"must be {_TYPES[kind][1]}, not {_shown(value)}")
    if kind == "object":
        return _check_object(schema, value, where, writes)
    if kind == "array":
        return _check_array(schema, value, where, writes)
    if kind == "string":
        return _check_string(schema, value, where)
    return value if kind == "boolean" else _check_number(schema, value, where)


def _invalid(where: str, problem: str) -> ToolError:
    return invalid(f"{where or 'The arguments'} {problem}.")


def _shown(value: object) -> str:
    shown = repr(value) if isinstance(value, (float, list, dict)) else jsontext.to_text(value)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def _unpacked(value: Any) -> Any:
    try:
        return jsontext.parse(value) if isinstance(value, str) else value
    except ValueError:
        return value


def _as_type(kind: str, schema: Schema, value: Any) -> Any:
    if kind == "string":
        if "parse" in schema and isinstance(value, str):
            return schema["parse"](value)
        return str(value) if type(value) is int and "pattern" in schema else value
    unpacked = _unpacked(value)
    if "parse" in schema and isinstance(value, str) and isinstance(unpacked, str):
        unpacked = schema["parse"](value)
    if kind == "integer" and isinstance(unpacked, float) and unpacked.is_integer():
        return int(unpacked) if abs(unpacked) <= _LARGEST_EXACT_FLOAT else value
    return unpacked if type(unpacked) in _TYPES[kind][0] else value


def _alternative_for(alternatives: list[Schema], value: Any, where: str) -> Schema:
    unpacked = _unpacked(value)
    # A string that spells a number stays text where text is allowed; a packed list does not.
    for candidate in (unpacked, value) if isinstance(unpacked, (list, dict)) else (value, unpacked):
        for alternative in alternatives:
            if type(candidate) in _TYPES[alternative["type"]][0]:
                return alternative
    wanted = " or ".join(_TYPES[alternative["type"]][1] for alternative in alternatives)
    raise _invalid(where, f"must be {wanted}, not {_shown(value)}")


def _is_free_text(schema: Schema) -> bool:
    if "anyOf" in schema:
        return any(map(_is_free_text, schema["anyOf"]))
    return schema["type"] == "string" and not schema.keys() & {"enum", "pattern", "minLength"}


def means_unset(schema: Schema, value: Any) -> bool:
    if value is None:
        return True
    if value in ("", "null"):
        return not _is_free_text(schema)
    if value in (["null"], [None]):
        # Unsetting a list that must hold something would widen the call.
        return "minItems" not in schema and not (
            "items" in schema and _is_free_text(schema["items"])
        )
    return False


def _is_emptied(value: Any) -> bool:
    """Whether a member that was given says nothing: "", [], ["null"] and the like."""
    unpacked = _unpacked(value)
    items = unpacked if isinstance(unpacked, list) else [unpacked]
    blank = (item is None or str(item).strip() in ("", "null") for item in items)
    return value is not None and all(blank)


def _check_object(
    schema: Schema, value: dict[str, Any], where: str, writes: bool
) -> dict[str, Any]:
    properties = schema.get("properties", {})
    required = schema.get("required", ())
    others = schema.get("additionalProperties", "properties" not in schema)
    prefix = f"{where}." if where else ""
    clean = {}
    for key, member in value.items():
        if key in properties:
            if writes and properties[key].get("minItems") == 1 and member in ("", ["null"]):
                # It may be a list of nothing, joined. Unset, it would widen the write.
                raise _invalid(prefix + key, "is empty. Give at least one item, or leave it out")
            if schema.get("narrows") and _is_emptied(member):
                raise _invalid(prefix + key, "is empty, which would widen the call. Leave it out")
            if key in required or not means_unset(properties[key], member):
                clean[key] = validate(properties[key], member, prefix + key, writes)
        elif others:
            _check_string({}, key, f"A name in {where or 'the arguments'}")
            clean[key] = member if others is True else validate(others, member, prefix + key[:60])
        else:
            accepted = f"Accepted: {', '.join(properties)}" if properties else "There are none"
            raise invalid(
                f"Unknown argument {prefix}{key[:60]}.{did_you_mean(key, properties)} {accepted}."
            )
    for key, member_schema in properties.items():
        if key in clean:
            continue
        if key in required:
            raise _invalid(prefix + key, "is required")
        if "default" in member_schema:
            clean[key] = copy.deepcopy(member_schema["default"])
    return clean


def _check_array(schema: Schema, value: list[Any], where: str, writes: bool) -> list[Any]:
    if len(value) < schema.get("minItems", 0):
        raise _invalid(where, f"needs at least {schema['minItems']} item(s), not {len(value)}")
    if len(value) > schema.get("maxItems", math.inf):
        raise _invalid(where, f"takes at most {schema['maxItems']} items, not {len(value)}")
    items = schema["items"]
    return [validate(items, item, f"{where}[{index}]", writes) for index, item in enumerate(value)]


def _check_string(schema: Schema, value: str, where: str) -> str:
    if not value.isascii() and _HALF_A_PAIR.search(value):
        raise _invalid(where, "holds half of a surrogate pair, which is not text")
    if "minLength" in schema and not value.strip():
        raise _invalid(where, "cannot be blank")
    if len(value) > schema.get("maxLength", math.inf):
        raise ToolError("too_large", f"{where} is over {schema['maxLength']} characters.")
    if "pattern" in schema and not re.fullmatch(schema["pattern"], value):
        raise _invalid(where, f"must match {schema['pattern']}, not {_shown(value)}")
    if "enum" not in schema:
        return value
    for spelling, allowed in (
        *zip(schema["enum"], schema["enum"]),
        *schema.get("aliases", {}).items(),
    ):
        if _plain(spelling) == _plain(value):
            return str(allowed)
    raise _invalid(where, f"must be one of {', '.join(schema['enum'])}, not {_shown(value)}")


def _plain(choice: str) -> str:
    return re.sub("[-_ ]", "", choice).casefold()


def _check_number(schema: Schema, value: float, where: str) -> float:
    if not abs(value) <= _LARGEST_NUMBER:
        raise _invalid(where, "is too large a number")
    for keyword, holds, wording in _BOUNDS:
        if keyword in schema and not holds(value, schema[keyword]):
            raise _invalid(where, f"must be {wording} {schema[keyword]}, not {value}")
    return value
