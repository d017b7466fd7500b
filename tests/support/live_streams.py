"""Events of turns that take input while they run, in the orders that are hard on a fold."""

from support.wire import (
    approval,
    call,
    closed,
    crashed,
    delegate,
    event,
    failed,
    finished,
    opened,
    result,
    started,
    text,
    user,
)


def custom(name, **value):
    return event("CUSTOM", name=f"cuecard.{name}", value=value)


def asked(call_id, by=None, **metadata):
    return custom("interrupt", **approval(call_id, by), metadata=metadata)


def answered(call_id, decision="approved", **fields):
    about = {"interruptId": f"ask-{call_id}", "toolCallId": call_id, "at": "2027-01-01T09:00:00Z"}
    return custom("answered", **about, decision=decision, **fields)


def posted(message_id, content, **metadata):
    start, *rest = text(message_id, content)
    return [start | {"role": "user", "metadata": {"midTurn": True, **metadata}}, *rest]


def held(message_id, content):
    return user(message_id, content) | {"metadata": {"midTurn": True}}


def calling(call_id, name, by=None):
    made = {"id": call_id, "type": "function", "function": {"name": name, "arguments": "{}"}}
    return {"id": f"m-{call_id}", "role": "assistant", "toolCalls": [made], "subagentRunId": by}


def snapshot(*messages):
    return event("MESSAGES_SNAPSHOT", messages=list(messages))


ASKING = [
    started(user("u1")),
    *delegate("desk"),
    *delegate("slow", controls=["stop"]),
    *delegate("till", parent="desk"),
    *call("c", "refund", by="till"),
    asked("c", "till"),
]
"""An approval two cards deep, beside a sibling that works."""
WHOLE = [
    user("u1"),
    calling("to-desk", "analyst"),
    calling("to-slow", "analyst"),
    calling("to-till", "analyst", "desk"),
    calling("c", "refund", "till"),
]
PAUSE = finished("interrupt", interrupts=[approval("c", "till")])
EDIT = answered("c", by="ann", editedArgs={"euros": 5}, remember="thread")
LOOSE = custom("interrupt", id="loose", reason="input_required", subagentRunId="slow")
QUEUED = custom("queued", toolCallId="to-slow", subagentRunId="slow")
LIVE = {
    "queued": [
        *ASKING,
        QUEUED,
        custom("queued", toolCallId="to-late"),
        *delegate("late"),
        failed("late", "stopped"),
        started(),
        QUEUED,
        custom("queued", toolCallId="c"),
        finished("cancelled"),
    ],
    "answered, crashed and rejoined": [
        *ASKING,
        EDIT,
        *posted("p", "Only Europe", to="slow"),
        custom("read", messageId="p", subagentRunId="slow"),
        crashed(),
        started(),
        snapshot(*WHOLE, held("p", "Only Europe")),
        asked("c", "till"),
        EDIT,
        *posted("p", "Only Europe", to="slow"),
        custom("read", messageId="p", subagentRunId="slow"),
        result("c", by="till", approval={"decision": "approved"}),
        *call("d", "refund", by="till"),
        result("d", by="till", approval={"decision": "approved", "remembered": True}),
        finished(),
    ],
    "paused, and left for a new turn": [
        *ASKING,
        *posted("p", "Hurry"),
        PAUSE,
        started(user("p")),
        asked("c", "till", approvers="managers"),
        PAUSE,
        started(user("u2"), turn="t2"),
        answered("c", "skipped"),
        custom("unread", messageId="p"),
        custom("read", messageId="p"),
        finished(),
    ],
    "told before the cards are": [
        started(user("u1")),
        snapshot(*WHOLE, held("p", "Hurry")),
        asked("c", "till"),
        LOOSE,
        opened("desk"),
        opened("till", parent="desk"),
        opened("slow"),
        custom("answered", interruptId="loose", decision="answered", answers=[{"answer": "Yes"}]),
        failed("till", "stopped"),
        closed("desk"),
        custom("interrupt"),
        event("CUSTOM", name="cuecard.answered", value=None),
        custom("read", messageId="nobody"),
        finished(),
    ],
}
