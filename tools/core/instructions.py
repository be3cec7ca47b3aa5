"""What a client tells its agent before the first call. Some clients cut it at 2,048 characters."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .catalogue import Entry
    from .session import Session

_PURPOSE = "Tools for the model open in Autodesk Revit."
_NO_RETRY = "After outcome_unknown, check the model before any retry."
# Each sentence, after any tool that must be listed for it to be true.
_ADVICE = (
    (None, _PURPOSE),
    (
        "query_elements",
        "Go straight to the job with the user's own names: an unknown one is answered with the "
        'nearest. Where views share a name, write "FloorPlan: L2".',
    ),
    (None, 'Lengths are mm, areas m2, volumes m3, angles degrees. Queries take units:"imperial".'),
    ("apply_plan", "Edit parameters, names, numbers and types with a plan."),
    (None, _NO_RETRY),
)
_TO_THE_REST = (
    ("call_read_tool", "Run the tools below with call_read_tool."),
    ("call_write_tool", "Those that write need call_write_tool."),
    ("search_tools", "Prefer them to a script. search_tools gives arguments not shown here."),
)
_OFFICE_TOOLS = (
    'office: this office has tools of its own. Look at search_tools {"toolset":"office"} first, '
    "and prefer one that fits."
)
_ON_HTTP = (
    f"{_PURPOSE} Find them with search_tools and run "
    "them with call_read_tool or call_write_tool. They keep the add-in's own units, often feet: "
    f"read each schema. {_NO_RETRY}"
)


def instructions(session: Session) -> str:
    if session.options.addin == "http":
        return _ON_HTTP
    listed = {None, *(entry.name for entry in session.listed())}
    unlisted = [entry for entry in session.permitted() if entry.name not in listed]
    lines = _families(unlisted) if "search_tools" in listed else []
    if session.office_tools and "search_tools" in listed:
        lines.insert(0, _OFFICE_TOOLS)
    advice = [sentence for needed, sentence in _ADVICE if needed in listed]
    advice += [sentence for needed, sentence in _TO_THE_REST if needed in listed and lines]
    return "\n".join([" ".join(advice), *lines])


def _families(entries: list[Entry]) -> list[str]:
    families: dict[str, list[str]] = {}
    for entry in entries:
        if entry.toolset != "office" and not entry.outdone_by:
            main = f"({entry.main_arguments})" if entry.main_arguments else ""
            families.setdefault(entry.toolset, []).append(entry.name + main)
    return [f"{toolset}: {' '.join(names)}" for toolset, names in families.items()]
