"""Keeps a mid-turn message out of assistant-ui's replies.

It ignores the role of a streamed message. It would show the user's words as the agent's, and begin
a new reply, which cuts an open approval off from its call.
"""

import re

from cuecard.core.values import Json
from cuecard.server.front_ends.rewriting import Change, as_original

_RUN_ID = re.compile("[0-9A-Za-z]{7}")
_ALWAYS_SENT = {"runId", "tools", "context", "forwardedProps"}


def sent(body: object) -> bool:
    """Whether a valid request is assistant-ui's. It sends no header, but has its own run ids."""
    if not (isinstance(body, dict) and body.keys() >= _ALWAYS_SENT):
        return False
    return bool(_RUN_ID.fullmatch(body["runId"]))


def without_user_text() -> Change:
    """For one stream. The events of a user's message go out inside `CUSTOM` ones."""
    posted: set[str] = set()

    def change(event: Json) -> Json:
        if not event["type"].startswith("TEXT_MESSAGE_"):
            return event
        if event.get("role") == "user":
            posted.add(event["messageId"])
        return as_original(event) if event.get("messageId") in posted else event

    return change
