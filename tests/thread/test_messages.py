"""The fold from events to AG-UI messages, and the expansion of chunks, as tables."""

import copy

import pytest

from cuecard.thread.chunks import ChunkError, ChunkExpander
from cuecard.thread.messages import Messages, messages_of


def text(step, **fields):
    return {"type": f"TEXT_MESSAGE_{step}", **fields}


def call(step, **fields):
    return {"type": f"TOOL_CALL_{step}", **fields}


def reply(content=None, **arguments):
    calls = [
        {"id": key, "type": "function", "function": {"name": "find", "arguments": written}}
        for key, written in arguments.items()
    ]
    message = {"id": "m", "role": "assistant", "content": content, "toolCalls": calls}
    return {key: value for key, value in message.items() if value}


def snapshot(*messages):
    return {"type": "MESSAGES_SNAPSHOT", "messages": list(messages)}


FIND = {"toolCallName": "find", "parentMessageId": "m"}
FOLDS = {
    "a delta adds to a snapshot's text": (
        [
            snapshot(reply("He")),
            text("START", messageId="m"),
            text("CONTENT", messageId="m", delta="y"),
        ],
        [reply("Hey")],
    ),
    "a call that starts again gets its arguments again": (
        [
            snapshot(reply(c="{")),
            call("START", toolCallId="c", **FIND),
            call("ARGS", toolCallId="c", delta="{}"),
        ],
        [reply(c="{}")],
    ),
    "chunks of a text and of two calls alternate": (
        [
            text("CHUNK", messageId="m", delta="He"),
            call("CHUNK", toolCallId="c", delta="{", **FIND),
            call("CHUNK", toolCallId="d", delta="[", **FIND),
            text("CHUNK", delta="y"),
            call("CHUNK", delta="]"),
            call("CHUNK", toolCallId="c", delta="}"),
        ],
        [reply("Hey", c="{}", d="[]")],
    ),
    "what belongs to nothing is dropped": (
        [text("CHUNK", delta="lost"), call("ARGS", toolCallId="c", delta="{")],
        [],
    ),
}


@pytest.mark.parametrize(("events", "messages"), FOLDS.values(), ids=FOLDS)
def test_events_fold_into_messages_whenever_the_list_is_read(events, messages):
    untouched, fold = copy.deepcopy(events), Messages()
    for event in events:
        fold.feed(event)
        fold.as_list()
    assert fold.as_list() == messages_of(events) == messages
    assert events == untouched


def test_chunks_end_at_their_agents_next_event_and_cannot_go_on_without_an_id():
    expander = ChunkExpander()
    events = [text("CHUNK", messageId="m", delta="Hi"), call("START", toolCallId="c", **FIND)]
    assert [one for event in events for one in expander.expand(event)] == [
        text("START", messageId="m"),
        text("CONTENT", messageId="m", delta="Hi"),
        text("END", messageId="m"),
        events[1],
    ]
    with pytest.raises(ChunkError, match="lacks its id"):
        list(expander.expand(text("CHUNK", delta="again")))
