"""The messages and resume entries that a request carries."""

from cuecard.core.values import Content, Json, json_text, new_id, present


def user_message(content: Content) -> Json:
    return {"id": new_id("msg"), "role": "user", "content": content}


def tool_message(call_id: str, result: object, error: str | None = None) -> Json:
    """A front-end tool's result. Anything but a string goes as JSON."""
    content = result if isinstance(result, str) else json_text(result)
    return present(id=new_id("msg"), role="tool", toolCallId=call_id, content=content, error=error)


def resolved(interrupt: Json, payload: object) -> Json:
    """The resume entry that answers an interrupt."""
    return {"interruptId": interrupt["id"], "status": "resolved", "payload": payload}


def cancelled(interrupt: Json) -> Json:
    """The resume entry that skips an interrupt."""
    return {"interruptId": interrupt["id"], "status": "cancelled"}
