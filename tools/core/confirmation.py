"""Asking first: a plan and a token now, and the change when the call is repeated with the token.

A token keeps only fingerprints: of the arguments, checked here, and of each plan, which the tool
checks against the model when it writes.
"""

from __future__ import annotations

import hashlib
import json
from typing import NamedTuple

from ...protocol.errors import ToolError
from .call import Call
from .results import Json
from .tokens import TokenStore

_ASK_AGAIN = "Call again without confirmToken for a new plan."


class _Approval(NamedTuple):
    arguments: str
    plans: dict[int, str]  # By step index.


def _approvals() -> TokenStore[_Approval]:
    return TokenStore(_ASK_AGAIN)


def approved_plans(call: Call) -> dict[int, str] | None:
    """Spend the call's token, if it has one. A dry run leaves it unspent."""
    if "confirmToken" not in call.arguments or call.arguments.get("dryRun"):
        return None
    approval = call.session.state(_approvals).take(call.arguments["confirmToken"])
    if approval.arguments != _fingerprint(call):
        raise ToolError(
            "invalid_token",
            f"The token was issued for other arguments, and is now spent. "
            f"This call changed nothing. {_ASK_AGAIN}",
        )
    return approval.plans


def confirmation_request(call: Call, fingerprints: dict[int, str], sentences: list[str]) -> Json:
    """Issue the token for these plans, and say how to use it."""
    tokens = call.session.state(_approvals)
    # The instruction comes first, so that it survives if a long text is cut.
    instruction = (
        "Nothing has changed yet. If the user agrees to this plan, repeat the call with "
        f"confirmToken within {tokens.minutes} minutes."
    )
    return {
        "needsConfirmation": True,
        "confirmToken": tokens.issue(_Approval(_fingerprint(call), fingerprints)),
        "confirmationText": " ".join([instruction, *sentences]),
    }


def _fingerprint(call: Call) -> str:
    arguments = {**call.arguments, "confirmToken": None}
    text = json.dumps([call.tool.name, arguments], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
