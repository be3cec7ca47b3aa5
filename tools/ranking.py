"""Ranking tools by everyday words."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping

_FILLER = re.compile(
    "a|all|an|and|any|are|as|at|be|by|can|do|does|for|from|get|i|in|is|it|its|me|my|of|on|or"
    "|please|revit|that|the|their|them|this|to|want|what|which|with"
)
_ENDINGS = re.compile(r"(?<=...)(?:ing|ed|es|e|s)$")
# A word counts most in the name, then in the keywords, then in the description.
_WEIGHTS = (3.0, 2.0, 1.0)


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.casefold().replace("colour", "color"))
    return {_ENDINGS.sub("", word) for word in words if not _FILLER.fullmatch(word)}


def rank(query: str, tools: Mapping[str, tuple[str, str]]) -> list[str]:
    """The names that match `query`, best first. `tools` maps each to (keywords, description)."""
    weights: dict[str, dict[str, float]] = {}
    for name, texts in tools.items():
        weights[name] = {}
        for text, weight in zip((name, *texts), _WEIGHTS):
            for stem in _stems(text):
                weights[name][stem] = weights[name].get(stem, 0) + weight
    tools_with = Counter(stem for stems in weights.values() for stem in stems)
    wanted = _stems(query)

    def score(name: str) -> float:
        if name == query.strip():
            return math.inf
        matched = wanted & weights[name].keys()
        # A rare word says more than a common one, and two words more than one strong one.
        return sum(
            math.sqrt(weights[name][stem]) * math.log(1 + len(tools) / tools_with[stem])
            for stem in sorted(matched)
        )

    scores = {name: score(name) for name in tools}
    return sorted((name for name in tools if scores[name]), key=lambda name: -scores[name])
