"""Stored events as readers want them: as frames, or without what they hold."""

from collections.abc import Collection, Iterator

from cuecard.core.encoding import dumps, loads
from cuecard.core.store import Chunk
from cuecard.core.values import Json, present
from cuecard.thread.messages import messages_of


def frame(event: Json) -> bytes:
    """A frame that is not in the log, and so has no id."""
    return b"data: %b\n\n" % dumps(event)


def frames_after(chunk: Chunk, cursor: int) -> bytes:
    if cursor < chunk.first:
        return chunk.frames
    return chunk.frames.split(b"\n\n", cursor - chunk.first + 1)[-1]


def split_off_error(frames: bytes) -> tuple[bytes, bytes]:
    """Stored frames without a `RUN_ERROR` at their end, and that frame."""
    before, mark, last = frames.rpartition(b"\n\nid: ")
    if b'\ndata: {"type":"RUN_ERROR"' not in last:
        return frames, b""
    return before + mark[:2], mark[2:] + last


def events_in(frames: bytes) -> Iterator[Json]:
    return (loads(line[6:]) for line in frames.split(b"\n") if line.startswith(b"data: "))


def restated(
    earlier: list[Json], events: list[Json], carried: Collection[str], later: list[Json]
) -> list[Json]:
    """`events` for a client that already holds the `carried` messages, perhaps in part.

    Clients append deltas, so those messages come whole in a snapshot, and not as events.
    It ends with the `later` ones that the client has from after this run, or it would drop them.
    """
    before = {message["id"] for message in messages_of(earlier)}
    now = messages_of([*earlier, *events])
    held = {m["id"] for m in now if m["id"] in carried and m["id"] not in before}
    streamed = {event.get("messageId") for event in events}
    whole = before | held | {m["id"] for m in now if m["role"] == "user"} - streamed
    snapshot = [message for message in now if message["id"] in whole]
    known = {message["id"] for message in now}
    snapshot += {m["id"]: m for m in later if m["id"] not in known}.values()
    calls = {call["id"] for m in snapshot for call in m.get("toolCalls", ())}
    ended = {event["toolCallId"] for event in events if event["type"] == "TOOL_CALL_END"}
    unclosed: dict[tuple[str, str], Json] = {}  # A message may be closed, and opened again.
    for event in events:
        family, _, step = event["type"].rpartition("_")
        if step == "START" and "messageId" in event:
            unclosed[family, event["messageId"]] = event
        elif step == "END":
            unclosed.pop((family, event.get("messageId", "")), None)

    def repeats(event: Json) -> bool:
        if key := event.get("messageId"):
            if key not in known and event["type"].startswith("TEXT_"):  # It was withdrawn.
                return True
            return key in held and not any(event is start for start in unclosed.values())
        key = event.get("toolCallId")
        return key in calls and key in ended  # Starting a call again resets its arguments.

    rest = [e for e in events[1:] if e["type"] != "MESSAGES_SNAPSHOT" and not repeats(e)]
    if rest and "outcome" in rest[-1] and rest[-1]["type"] == "RUN_FINISHED":
        answered = {m["toolCallId"] for m in snapshot if m["role"] == "tool"}
        rest[-1] = rest[-1] | {"outcome": _still_open(rest[-1]["outcome"], answered)}
    return [events[0], {"type": "MESSAGES_SNAPSHOT", "messages": snapshot}, *rest]


def _still_open(outcome: Json, answered: set[str]) -> Json:
    """A client that holds a call's result from a later run is not asked for it again."""
    if outcome["type"] == "cancelled":
        return outcome
    asked = [one for one in outcome.get("interrupts", ()) if one.get("toolCallId") not in answered]
    pending = [call for call in outcome.get("pendingToolCallIds", ()) if call not in answered]
    if asked:
        return outcome | {"interrupts": asked}
    return present(type="success", pendingToolCallIds=pending or None)
