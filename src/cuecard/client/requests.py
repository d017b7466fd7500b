"""The messages and resume entries that a request carries."""

from cuecard.core.values import Content, Json, json_text, new_id, present
from cuecard.thread.cards import Card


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


def posted_message(content: str, card: Card | str | None = None, id: str | None = None) -> Json:
    """The body that sends a message to a live turn, or to one of its cards."""
    to = None if card is None else card_id(card)
    return present(id=new_id("msg") if id is None else id, content=content, subagentRunId=to)


def card_id(card: Card | str) -> str:
    """The `subagentRunId` that a card is addressed by. In a group, that is whoever works now."""
    return card.current.id if isinstance(card, Card) else card


def approvers_of(interrupt: Json) -> str | None:
    """The group that an interrupt waits for, if it is not the user's own to answer."""
    details = interrupt.get("metadata")
    return details.get("approvers") if isinstance(details, dict) else None
