"""Saving, synchronising and closing documents."""

from __future__ import annotations

from ....protocol.errors import ToolError, invalid
from ...core import schema
from ...core.call import Call
from ...core.confirmation import approved_plans, question_about
from ...core.record import WRITE, tool
from ...core.results import Json, counted
from ...revit.arguments import CONFIRM_TOKEN
from .common import DOCUMENT, MODEL_ENDINGS, OFF, chosen_by, pass_through
from .irreversible import STATE, done, look, model_path, perform

_RELINQUISHED = ("borrowed", *(f"{k}_worksets" for k in ("user", "family", "view", "standard")))


@tool(
    effect=WRITE,
    description="Save a document. The first call only returns a confirmToken.",
    arguments={
        "document": DOCUMENT,
        "saveAs": schema.path("Absolute path on the workstation"),
        "overwrite": OFF,
        "compact": OFF,
        "confirmToken": CONFIRM_TOKEN,
    },
    required=["document"],
    keywords="write rvt file copy",
    csharp=[*STATE, "Saving.cs"],
    job=pass_through,
)
def save_document(call: Call) -> Json:
    arguments, approved = call.arguments, approved_plans(call)
    save_as = None
    if "saveAs" in arguments:
        save_as = model_path(call, "saveAs", MODEL_ENDINGS, server=False)
    facts = look(call, "DocumentState", saveAs=save_as)
    sentence = _saving(facts, save_as, arguments["overwrite"])
    if question := question_about(call, approved, facts, sentence):
        return question
    outcome = perform(
        call,
        "SaveDocument",
        stamp=facts["state"]["stamp"],
        saveAs=save_as,
        replace=bool(facts["target"]),
        compact=arguments["compact"],
    )
    saved = outcome.value
    call.document = saved["title"]
    return done(call, f"Saved {saved['title']}.", outcome.warnings, saved=saved["path"])


def _saving(facts: Json, save_as: str | None, overwrite: bool = False) -> str:
    """What saving would do, unless it is refused."""
    state, target = facts["state"], facts["target"]
    in_place = save_as is None or save_as.casefold() == state["path"].casefold()
    if state["isCentral"] or (target and target["isCentral"]):
        raise _refusal("It is, or would replace, a central model, which is never saved directly.")
    if save_as and save_as.lower().endswith(".rfa") != state["isFamily"]:
        raise _refusal("A family is saved as .rfa, and a project as .rvt or .rte.")
    if save_as is None and (state["isDetached"] or not state["path"]):
        raise _refusal("It has no file of its own yet. Use save_document with saveAs.")
    if in_place and state["isReadOnlyFile"]:
        raise _refusal("Its file is open as read-only. Use save_document with another saveAs.")
    if save_as and target and not overwrite:
        raise _refusal(f"{save_as} exists. Choose another name, or give overwrite.")
    said = [f"Save '{state['title']}' to {save_as or state['path']}."]
    if target and not in_place:
        said.append("This replaces the file that is there.")
    if target and in_place and target["format"] != state["revit"]:
        said.append(f"This upgrades the file for good: Revit {target['format']} cannot open it.")
    if state["isWorkshared"] and state["isDetached"]:
        said.append("It becomes a new central model.")
    elif state["isWorkshared"]:
        said.append("This does not synchronise with the central model.")
    return " ".join(said)


def _refusal(reason: str) -> ToolError:
    return invalid(f"Nothing was done. {reason}")


def _relinquish(call: Call) -> str:
    return chosen_by(call, "relinquish", {"custom": "relinquishFlags"}) or "all"


@tool(
    effect=WRITE,
    description="Synchronise with the central model. The first call only returns a confirmToken.",
    arguments={
        "document": DOCUMENT,
        "comment": schema.name(),
        "relinquish": schema.choice(("all", "none", "custom"), "Default: all"),
        "relinquishFlags": schema.fields(dict.fromkeys(_RELINQUISHED, schema.boolean())),
        "compact": OFF,
        "saveLocalBefore": schema.boolean(default=True),
        "saveLocalAfter": schema.boolean(default=True),
        "confirmToken": CONFIRM_TOKEN,
    },
    required=["document", "comment"],
    keywords="synchronize worksharing relinquish publish",
    csharp=[*STATE, "Saving.cs"],
    job=lambda call: pass_through(call, relinquish=_relinquish(call)),
)
def sync_document(call: Call) -> Json:
    arguments, choice, approved = call.arguments, _relinquish(call), approved_plans(call)
    given_up = arguments.get("relinquishFlags", dict.fromkeys(_RELINQUISHED, choice == "all"))
    state = look(call, "DocumentState", edits=True)["state"]
    if not state["centralPath"]:
        raise _refusal(f"'{state['title']}' is detached or has no central model.")
    kinds = ", ".join(kind for kind in _RELINQUISHED if given_up.get(kind)) or "nothing"
    sentence = (
        f"Synchronise '{state['title']}' with {state['centralPath']}. The team gets all its "
        f"changes, the user's too, and they cannot be undone. It relinquishes {kinds}."
    )
    if question := question_about(call, approved, state, sentence):
        return question
    outcome = perform(
        call,
        "SyncDocument",
        stamp=state["stamp"],
        relinquish=given_up,
        relinquishesAll=choice == "all",
        **{k: arguments[k] for k in ("comment", "compact", "saveLocalBefore", "saveLocalAfter")},
    )
    up_to_date, still_owned = outcome.after_commit
    warnings = [
        *outcome.warnings,
        *(f"A check afterwards failed: {e}" for e in outcome.after_errors),
    ]
    if up_to_date is False:
        warnings.append("The central model already has changes that this one lacks.")
    if still_owned:
        warnings.append(f"You still own {counted(still_owned, 'element')}.")
    return done(call, f"Synchronised {state['title']}.", warnings)


@tool(
    effect=WRITE,
    description="Close a background document. To save or to lose changes, the first call only "
    "returns a confirmToken.",
    arguments={"document": DOCUMENT, "save": OFF, "confirmToken": CONFIRM_TOKEN},
    required=["document"],
    csharp=[*STATE, "Saving.cs"],
    job=pass_through,
)
def close_document(call: Call) -> Json:
    save, approved = call.arguments["save"], approved_plans(call)
    facts = look(call, "DocumentState")
    state = facts["state"]
    if state["active"]:
        raise _refusal(f"'{state['title']}' is the active document, which only the user can close.")
    # Revit may count detaching as a change.
    scratch = state["isDetached"] and state["isAsOpened"]
    if save or approved is not None or (state["isModified"] and not scratch):
        losing = f"Close '{state['title']}' and lose its unsaved changes."
        sentence = f"{_saving(facts, None)} Then close it." if save else losing
        if question := question_about(call, approved, facts, sentence):
            return question
    outcome = perform(call, "CloseDocument", stamp=state["stamp"], save=save)
    how = "after saving" if save else "without saving"
    return done(call, f"Closed {state['title']} {how}.", outcome.warnings)
