"""The checks that every other test leans on can fail."""

import asyncio
import json

import pytest
from fastapi import FastAPI
from fastapi.responses import StreamingResponse

START = {"type": "RUN_STARTED", "threadId": "t", "runId": "r"}
OPEN = {"type": "TEXT_MESSAGE_START", "messageId": "m", "role": "assistant"}
WORD = {"type": "TEXT_MESSAGE_CONTENT", "messageId": "m", "delta": "é"}
CLOSE = {"type": "TEXT_MESSAGE_END", "messageId": "m"}
END = {"type": "RUN_FINISHED", "threadId": "t", "runId": "r"}
BAD_PATCH = {"type": "STATE_DELTA", "delta": [{"op": "remove", "path": "/absent"}]}


def app_that_sends(events, *, then_hangs=False):
    async def frames():
        for number, event in enumerate(events, 1):
            yield f"id: {number}\ndata: {json.dumps(event)}\n\n"
        if then_hangs:
            await asyncio.Event().wait()

    app = FastAPI()
    app.post("/agui")(lambda: StreamingResponse(frames(), media_type="text/event-stream"))
    return app


async def test_a_valid_stream_gives_its_messages(serve, official):
    client = await serve(app_that_sends([START, OPEN, WORD, CLOSE, END]))
    stream = await client.send("Hi")
    assert (stream.text, stream.last_id) == ("é", "5")
    assert [message["content"] for message in stream.seen.messages] == ["Hi", "é"]


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        ([START, WORD, END], "No active text message"),
        ([START, OPEN, WORD, CLOSE], "no terminal event"),
        ([START, BAD_PATCH, END], "Failed to apply state patch"),
        ([START, {**OPEN, "surprise": 1}, CLOSE, END], "surprise"),
    ],
)
async def test_the_official_client_objects(official, events, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await official.check(events)


async def test_a_stream_is_checked_without_being_asked(serve, official):
    client = await serve(app_that_sends([START, BAD_PATCH, END]))
    with pytest.raises(AssertionError, match="patch"):
        await client.send("Hi")


async def test_a_live_agent_can_be_aborted(serve, official):
    client = await serve(app_that_sends([START, OPEN, WORD], then_hangs=True))
    agent = await official.agent(client.url + "/agui")
    run = asyncio.create_task(agent.send("Hi"))
    await agent.until("TEXT_MESSAGE_CONTENT")
    await agent.abort()
    assert (await run).events[-1]["code"] == "abort"
