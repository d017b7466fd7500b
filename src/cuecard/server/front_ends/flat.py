"""The flat mode: a thread as clients from before AG-UI's sub-agent events can take it.

They would show a sub-agent's text as the reply, so only its calls stay, which an approval or a
front-end tool needs. Its answer still arrives, as the result of the call that delegated to it.
"""

from cuecard.core.values import Json, text_of

TAG = "subagentRunId"
KEPT_OF_A_SUBAGENT = ("TOOL_CALL_", "STATE_", "CUSTOM")


def flat_event(event: Json) -> Json | None:
    if TAG in event and not event["type"].startswith(KEPT_OF_A_SUBAGENT):
        return None
    event = _untagged(event)
    match event["type"]:
        case "TOOL_CALL_RESULT":
            event["content"] = _as_text(event["content"])
        case "TEXT_MESSAGE_START":
            event = _unaddressed(event)
        case "CUSTOM" if event["name"] in ("cuecard.interrupt", "cuecard.read"):
            event["value"] = _untagged(event["value"])
        case "MESSAGES_SNAPSHOT":
            event["messages"] = flat_messages(event["messages"])
        case "RUN_STARTED" if given := event.get("input"):
            event["input"] = given | {"messages": flat_messages(given["messages"])}
        case "RUN_FINISHED":
            event["outcome"] = _outcome(event["outcome"])
    return event


def flat_thread(thread: Json) -> Json:
    """For the answer of `GET /threads/{id}`."""
    tagged = thread.keys() & {"interrupts", "queuedMessages"}
    lists = {key: list(map(_untagged, thread[key])) for key in tagged}
    return thread | lists | {"messages": flat_messages(thread["messages"])}


def flat_messages(messages: list[Json]) -> list[Json]:
    return list(filter(None, map(_message, messages)))


def _message(message: Json) -> Json | None:
    if message["role"] == "tool":
        return _untagged(message) | {"content": _as_text(message["content"])}
    if TAG not in message:
        return _unaddressed(message)
    if calls := message.get("toolCalls"):
        return {"id": message["id"], "role": "assistant", "toolCalls": calls}
    return None


def _outcome(outcome: Json) -> Json:
    """They reject `cancelled`, and any further field, such as `pendingToolCallIds`."""
    if outcome["type"] == "interrupt":
        return {"type": "interrupt", "interrupts": list(map(_untagged, outcome["interrupts"]))}
    return {"type": "success"}


def _as_text(content: str | list[Json]) -> str:
    """They take only a string as a result, so media is named and left out."""
    if isinstance(content, str):
        return content
    return "\n".join(text_of([part]) or f"[{part['type']}]" for part in content)


def _unaddressed(message: Json) -> Json:
    """A mid-turn message names the card that it is for."""
    if message.get("role") != "user" or "to" not in (details := message.get("metadata") or {}):
        return message
    return message | {"metadata": {key: field for key, field in details.items() if key != "to"}}


def _untagged(value: Json) -> Json:
    return {key: field for key, field in value.items() if key != TAG}
