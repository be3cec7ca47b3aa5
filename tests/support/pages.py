"""Shapes an outcome in this process and follows its handles, as an agent would."""

import json

from revit_mcp_stdio.tools.core.options import Options
from revit_mcp_stdio.tools.core.pipeline import new_call
from revit_mcp_stdio.tools.core.session import Session
from revit_mcp_stdio.tools.core.shaping import shape


class Reader:
    def __init__(self):
        self.budget = 8000
        self.session = Session(Options())
        self.largest = 0

    def answer(self, outcome):
        text = shape(self.session, outcome, self.budget)["content"][0]["text"]
        self.largest = max(self.largest, len(text.encode()))
        return json.loads(text)

    def fetch(self, handle):
        call = new_call(self.session, "get_result", {"handle": handle}, "test")
        return self.answer(call.tool.handlers["socket"](call))["data"]

    def pages(self, outcome):
        return self._following(self.answer(outcome)["data"])

    def whole(self, outcome):
        """The original data, put together again from every page."""
        return self._restore(self.answer(outcome)["data"])

    def _following(self, first):
        pages = [first]
        while "handle" in pages[-1]:
            pages.append(self.fetch(pages[-1]["handle"]))
        return pages

    def _restore(self, value):
        if isinstance(value, list):
            return [self._restore(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "page" in value:
            return self._restore(self._join(value))
        return {key: self._restore(member) for key, member in value.items()}

    def _join(self, first):
        *path, last = first["page"]["of"].split(".")

        def holder_of(page):
            for key in path:
                page = page[key]
            return page

        holder = holder_of(first)
        for page in self._following(first)[1:]:
            piece = holder_of(page)[last]
            holder[last] = (
                {**holder[last], **piece} if type(piece) is dict else holder[last] + piece
            )
        assert holder.pop("total") == first["page"]["outOf"] == len(holder[last])
        joined = {k: v for k, v in first.items() if k not in ("page", "handle", "hasMore")}
        if joined.keys() <= {"items", "text", "entries", "value"}:
            (joined,) = joined.values()
        return joined
