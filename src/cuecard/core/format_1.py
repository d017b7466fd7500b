"""Reads the facts that format 1 stored into today's types. Stored rows are never rewritten."""

from cuecard.core import facts
from cuecard.core.facts import Fact, NewCall
from cuecard.core.values import Json

_SAME_FIELDS: dict[str, type[Fact]] = {
    "TurnOpened": facts.TurnOpened,
    "RunStarted": facts.RunStarted,
    "RunEnded": facts.RunEnded,
    "Corrected": facts.Corrected,
    "Delegated": facts.Delegated,
    "Concluded": facts.CardEnded,
    "CallPaused": facts.CallPaused,
    "Answered": facts.Answered,
    "CallStarted": facts.CallStarted,
    "StateChanged": facts.StateChanged,
    "Requested": facts.RequestSent,
    "Relayed": facts.ResponseEnded,
}
_NOT_RUN = "It did not run: the turn was stopped."
"""Format 1 said only by these words that a call had been marked as started, and then not run."""


def upgraded(tag: str, fields: Json) -> Fact:
    """What one stored fact means now."""
    match tag:
        case "Replied":
            return _replied(fields)
        case "Heard":
            return _heard(**fields)
        case "CallFinished":
            fate: facts.Fate = "not_run" if fields["content"] == _NOT_RUN else "known"
            return facts.CallFinished(**fields, fate=fate)
    return _SAME_FIELDS[tag](**fields)


def _replied(fields: Json) -> Fact:
    """A foreign agent's usage was stored as a reply with nothing in it."""
    fields["calls"] = [_call(call) for call in fields["calls"]]
    reply = facts.Replied(**fields)
    if reply.ending != "complete" or reply.text or reply.reasoning or reply.calls or reply.native:
        return reply
    return facts.UsageReported(reply.invocation, reply.usage, reply.cost)


def _heard(invocation: str, messages: list[str], call: Json | None) -> Fact:
    if not call:
        return facts.MessagesWritten(invocation, messages)
    if "name" not in call:
        return facts.ArgumentsWritten(call["id"], call["arguments"])
    return facts.CallOpened(invocation, _call(call), messages, started="hidden" not in call)


def _call(call: Json) -> NewCall:
    return NewCall(
        call["id"],
        call["name"],
        call["arguments"],
        call["label"],
        call.get("providerId"),
        malformed="malformed" in call,
        hidden="hidden" in call,
    )
