"""The session's link to RevitAiTools, renewed when Revit restarts with a new port or token."""

from __future__ import annotations

from typing import Any

from ....protocol.http.addin import HttpAddin, RateLimit, locate
from ...core.session import Session

UNITS = "As RevitAiTools gives them, unconverted: lengths may be feet or mm. See the tool's schema."


class Link:
    def __init__(self, addin: HttpAddin) -> None:
        self.addin = addin
        self.listed: dict[str, dict[str, Any]] | None = None
        self.described: dict[str, dict[str, Any]] = {}


class _Kept:
    def __init__(self) -> None:
        self.limit = RateLimit()
        self.link: Link | None = None


def link_of(session: Session) -> Link:
    kept = session.state(_Kept)
    address = locate(session.options.url, session.options.token_file)
    if kept.link is None or kept.link.addin.address != address:
        kept.link = Link(HttpAddin(address, kept.limit))
    return kept.link
