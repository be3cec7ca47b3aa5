"""Finding and calling the tools that `tools/list` leaves out."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from ....protocol.errors import invalid
from ...addins.http.catalogue import describe_remote, remote_tool, search_remote
from ...core import pipeline, schema
from ...core.call import Call
from ...core.catalogue import TOOLSETS, Entry
from ...core.ranking import parts_of, rank_for_each_part, unknown_words, unmet_words
from ...core.record import ANY_ADDIN, READ, WRITE, tool
from ...core.results import table
from ...core.suggestions import did_you_mean, first_few
from ...core.summaries import forwarder_for, summaries

_BEST_MATCHES = 6
_FEWEST_SCHEMAS, _MOST_SCHEMAS = 2, 3  # Some clients hide an answer of over 8 KB in a file.
_SCRIPTS = "send_code_to_revit"


@tool(
    also_in=("core",),
    effect=READ,
    addins=ANY_ADDIN,
    needs_revit=False,
    description="Find any tool. query: the best for a job in everyday words, with schemas. "
    "name: a schema, or a,b for several. toolset: its tools. No arguments: the toolsets.",
    arguments={"query": schema.name(), "toolset": schema.name(), "name": schema.name()},
    keywords="catalogue browse help capabilities",
)
def search_tools(call: Call) -> Any:
    arguments, session = call.arguments, call.session
    if "name" in arguments:
        wanted = dict.fromkeys(re.findall(r"[^\s,]+", arguments["name"]) or [arguments["name"]])
        tools = [_one_tool(call, name) for name in wanted]
        return tools[0] if len(tools) == 1 else {"tools": tools}
    if call.options.addin == "http":
        return search_remote(call)
    entries = session.permitted()
    counts = Counter(entry.toolset for entry in entries)
    if toolset := arguments.get("toolset", "").lower():
        entries = [entry for entry in entries if toolset in entry.groups]
        if not entries:
            raise invalid(
                f"No tools in a toolset {toolset[:60]}.{did_you_mean(toolset, counts)} "
                f"The toolsets are: {', '.join(counts)}.",
            )
    if "query" in arguments:
        return _best_matches(call, arguments["query"], entries)
    if toolset:
        return _summaries(entries)
    rows = [[name, sum(name in e.groups for e in entries), TOOLSETS[name]] for name in counts]
    return table(["toolset", "tools", "description"], rows)


def _best_matches(call: Call, query: str, entries: list[Entry]) -> dict[str, Any]:
    texts = {entry.name: (entry.keywords, entry.definition["description"]) for entry in entries}
    favour = {entry.name: _favour(entry) for entry in entries}
    catalogue = call.session.catalogue
    ranked = _better_first(query, rank_for_each_part(query, texts, favour), entries)
    matches = [catalogue[name] for name in ranked]
    found = _summaries(matches, _BEST_MATCHES)
    listed = call.session.listed()
    best = matches[: min(max(len(parts_of(query)), _FEWEST_SCHEMAS), _MOST_SCHEMAS)]
    if unseen := [entry for entry in best if entry not in listed]:
        shown = (entry.definition_on(call.options.addin) for entry in unseen)
        found["schemas"] = {
            one["name"]: {"description": one["description"], "inputSchema": one["inputSchema"]}
            for one in shown
        }
    if miss := _miss(query, texts, best):
        can_script = any(entry.name == _SCRIPTS for entry in call.session.permitted())
        found["note"] = f"{miss} If no tool fits the job, use {_SCRIPTS}." if can_script else miss
    return found


def _better_first(query: str, ranked: list[str], entries: list[Entry]) -> list[str]:
    """Each outdone tool comes after the one that outdoes it, unless it was asked for by name."""
    available = {entry.name for entry in entries}
    better = {e.name: e.outdone_by for e in entries if e.outdone_by and e.outdone_by in available}
    better.pop(query.strip(), None)
    return list(dict.fromkeys(one for name in ranked for one in (better.get(name, name), name)))


def _miss(query: str, texts: dict[str, tuple[str, str]], best: list[Entry]) -> str | None:
    if unknown := unknown_words(query, texts):
        return f"No tool mentions {first_few(unknown)}."
    if not best:
        return "No tool matches."
    if unmet := unmet_words(query, {entry.name: texts[entry.name] for entry in best}):
        return f"The best match does not mention {first_few(unmet)}."
    return None


def _favour(entry: Entry) -> float:
    if "core" in entry.groups:
        return 1.1
    return 0.8 if entry.toolset == "stock" else 1  # A stock tool has no preview and no rollback.


def _one_tool(call: Call, name: str) -> dict[str, Any]:
    if call.session.is_remote(name):
        return describe_remote(call, name)
    entry = call.session.catalogue.get(name)
    if entry is None:
        raise pipeline.unknown_tool(call.session, name)
    refusal = call.session.refusal(name, entry.effect, entry.addins)
    if refusal and entry not in call.session.listed():
        raise refusal
    definition = entry.definition_on(call.options.addin)
    return {**definition, "toolset": entry.toolset, "callWith": forwarder_for(entry.effect)}


def _summaries(entries: list[Entry], limit: int | None = None) -> dict[str, Any]:
    return summaries(((e.name, e.effect, e.definition["description"]) for e in entries), limit)


@tool(
    also_in=("core",),
    effect=READ,
    addins=ANY_ADDIN,
    description="Run any read tool from search_tools. Never changes anything.",
    arguments=pipeline.FORWARDED,
    required=["name"],
)
def call_read_tool(call: Call) -> Any:
    return _run_remote(call)


@tool(
    also_in=("core",),
    effect=WRITE,
    addins=ANY_ADDIN,
    description="Run any tool from search_tools that changes the model or a file.",
    arguments=pipeline.FORWARDED,
    required=["name"],
)
def call_write_tool(call: Call) -> Any:
    return _run_remote(call)


def _run_remote(call: Call) -> Any:
    """Our own tools are forwarded before they queue; only the http add-in's arrive here."""
    pipeline.forward(call, remote_tool(call.arguments["name"], call.session))
    return call.tool.handlers["http"](call)
