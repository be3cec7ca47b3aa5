"""A record as the catalogue holds it: for index.json, and for the office's tools at start-up."""

from __future__ import annotations

from .record import READ, Tool
from .results import Json, present
from .schema import published


def hints(tool: Tool) -> Json:
    reads = tool.effect == READ and not (tool.saves_to or tool.previews_with)
    return present(
        readOnlyHint=reads,
        openWorldHint=tool.runs_any_code,
        destructiveHint=None if reads else tool.destructive,
        idempotentHint=True if tool.idempotent and not reads else None,
    )


def row_of(tool: Tool) -> Json:
    beside = f"toolsets/{tool.toolset}/"
    csharp = dict.fromkeys(name if "/" in name else beside + name for name in tool.csharp)
    return present(
        name=tool.name,
        module=tool.module.partition(".toolsets.")[2],
        effect=tool.effect,
        addins=tool.addins,
        alsoIn=tool.also_in,
        needsRevit=tool.needs_revit,
        description=tool.description,
        jobDescription=tool.job_description,
        jobArguments={key: published(one) for key, one in tool.job_arguments.items()} or None,
        keywords=tool.keywords,
        mainArguments=tool.main_arguments,
        outdoneBy=tool.outdone_by,
        annotations=hints(tool),
        csharp=list(csharp) or None,
        deletes=tool.deletes is True or None,
        batchCommand=tool.step.command if tool.step and tool.step.in_batch else None,
        inputSchema=published(tool.schema),
    )
