"""Passes over what a later AG-UI may add: new roles, parts, outcomes and patch operations.

Only a name that we do not know counts as new. A malformed value stays, for validation to refuse.
"""

from collections.abc import Collection
from typing import TypeVar

from cuecard.core.values import Json, present

TEXT_ROLES = ("developer", "system", "assistant", "user")
_ROLES = (*TEXT_ROLES, "tool", "activity", "reasoning")
_MEDIA = ("image", "audio", "video", "document")
_SOURCES = ("data", "url", "file")
_OPERATIONS = ("add", "remove", "replace", "move", "copy", "test")
_OUTCOMES = {
    "RUN_FINISHED": ("success", "interrupt", "cancelled"),
    "SUBAGENT_FINISHED": ("success", "suspended"),
}
_PATCHES = {"STATE_DELTA": "delta", "ACTIVITY_DELTA": "patch"}
_T = TypeVar("_T")


def known_event(event: Json) -> Json:
    """An event that has yet to be validated, without what is new in it."""
    kind = event["type"]
    if kind in _OUTCOMES and _is_new(event.get("outcome"), "type", _OUTCOMES[kind]):
        return event | {"outcome": None}
    if kind in _PATCHES and isinstance(patch := event.get(_PATCHES[kind]), list):
        return event | {_PATCHES[kind]: [op for op in patch if not _is_new(op, "op", _OPERATIONS)]}
    if kind.startswith("TEXT_MESSAGE_") and _is_new(event, "role", TEXT_ROLES):
        return event | {"role": None}
    if kind == "TOOL_CALL_RESULT":
        return _with_known_parts(event)
    return with_known_messages(event) if kind == "MESSAGES_SNAPSHOT" else event


def with_known_messages(holder: Json) -> Json:
    """A request or a snapshot that has yet to be validated, without new roles and parts."""
    if not isinstance(messages := holder.get("messages"), list):
        return holder
    known = [_with_known_parts(each) for each in messages if not _is_new(each, "role", _ROLES)]
    return holder | {"messages": known}


def _with_known_parts(holder: _T) -> _T | Json:
    if not isinstance(holder, dict) or not isinstance(parts := holder.get("content"), list):
        return holder
    known = [part for part in map(_upgraded, parts) if not _is_new_part(part)]
    return holder | {"content": known or ""}


def _is_new_part(part: object) -> bool:
    if isinstance(part, dict) and part.get("type") in _MEDIA:
        return _is_new(part.get("source"), "type", _SOURCES)
    return _is_new(part, "type", ("text",))


def _upgraded(part: object) -> object:
    """A `binary` part is old and not new: it is how clients before 1.0 send a file."""
    if not isinstance(part, dict) or part.get("type") != "binary":
        return part
    field = next((name for name in ("data", "url") if part.get(name)), "id")
    mime_type = part.get("mimeType")
    family = str(mime_type).partition("/")[0]
    return present(
        type=family if family in _MEDIA else "document",
        source=present(
            type="file" if field == "id" else field, value=part.get(field), mimeType=mime_type
        ),
        metadata=present(filename=part.get("filename")) or None,
    )


def _is_new(value: object, key: str, known: Collection[str]) -> bool:
    return isinstance(value, dict) and isinstance(value.get(key), str) and value[key] not in known
