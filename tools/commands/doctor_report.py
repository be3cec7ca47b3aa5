"""The report of `doctor --self-test`.

It is meant to be sent to us, so it never repeats Revit's text, which can name anything in the
user's model. It holds our own words, error codes, numbers from scratch projects, and what
`_TECHNICAL` picks out.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

OK, FAILED, NOT_TRIED = "ok", "FAILED", "not tried"
HOLDS, DOES_NOT_HOLD, NOT_SETTLED = "holds", "does not hold", "cannot be settled"
RAN, REFUSED = "ran", "refused"

_TECHNICAL = re.compile(
    r"\b\w+\.cs line \d+(?:: CS\d{4}\b)?"  # Our file and line; the compiler's code.
    r"|\b[A-Z][A-Za-z]*Exception(?=:)|(?<=\()[A-Z][A-Za-z]*Error(?=\))"  # From C#; from Python.
)
_TOLERANCE = 0.1


class Report:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.has_fault = False

    def add(self, verdict: str, name: str, detail: str = "") -> None:
        self.verdicts[verdict] += 1
        self.has_fault |= verdict == FAILED
        print(f"{verdict:<9} {name:<32} {detail}".rstrip(), flush=True)

    def settle(self, verdict: str, sentence: str, detail: str = "") -> None:
        self.verdicts[verdict] += 1
        print(f"{verdict:<17} {sentence}{f' ({detail})' if detail else ''}", flush=True)

    def totals(self) -> str:
        return ", ".join(f"{count} {verdict}" for verdict, count in self.verdicts.items())


def technical(text: str) -> str:
    return " ".join(list(dict.fromkeys(_TECHNICAL.findall(text)))[:6])


def difference(wanted: Any, found: Any, place: str) -> str | None:
    """The first way in which `found` lacks what is `wanted`."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        parts = [(wanted[key], found.get(key), f"{place}.{key}") for key in wanted]
    elif isinstance(wanted, list) and isinstance(found, list):
        if len(found) != len(wanted):
            return f"{place} has {len(found)}, not {len(wanted)}"
        parts = [(*pair, f"{place}[{index}]") for index, pair in enumerate(zip(wanted, found))]
    elif callable(wanted):
        return None if wanted(found) else f"{place} is {_shown(found)}"
    else:
        both_numbers = {type(wanted), type(found)} <= {int, float}
        same = abs(wanted - found) <= _TOLERANCE if both_numbers else wanted == found
        return None if same else f"{place} is {_shown(found)}, not {wanted!r}"
    return next(filter(None, (difference(*part) for part in parts)), None)


def _shown(found: Any) -> str:
    if isinstance(found, float):
        return f"{round(found, 1):g}"
    if found is None:
        return "missing"
    return str(found) if isinstance(found, int) else "something else" if found else "empty"
