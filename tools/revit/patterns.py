"""Regular expressions that users give us."""

from __future__ import annotations

import re

from ...protocol.errors import invalid

_REPEATED_REPETITION = re.compile(r"[*+}|][^(]*\)[*+{]")
_LONGEST = 200
_MOST_REPETITIONS = 6  # Each can multiply the time by the length of the text.


def compiled(expression: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    try:
        # Python cannot interrupt a match, and (a+)+ can take years.
        if _REPEATED_REPETITION.search(expression):
            raise re.error("a repeated group cannot hold a repetition or a choice")
        if (
            len(expression) > _LONGEST
            or len(re.findall(r"(?<!\\)[*+]", expression)) > _MOST_REPETITIONS
        ):
            raise re.error(f"it may have {_LONGEST} characters and {_MOST_REPETITIONS} repetitions")
        return re.compile(expression, flags)
    except (re.error, OverflowError) as error:
        problem = f"'{expression[:_LONGEST]}' cannot be used: {error}."
        raise invalid(problem) from None
