"""Damaged streams from a model and from a remote agent. See support/fuzz.py."""

import json
from collections import Counter

import pytest
from support import wire
from support.fuzz import chances, crashes, damaged, event_stream
from support.pausing import PANEL, above, approve, returned, skip
from support.remotes import Endpoint
from support.wire import event

from cuecard import Agent, ReasoningTools, RemoteAgent
from cuecard.testing import fold


def delta(**fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": None}]}


def piece(index, arguments, name=None, **fields):
    function = {"name": name, "arguments": arguments}
    return delta(tool_calls=[{"index": index, "function": function, **fields}])


DETAIL = {"type": "reasoning.text", "text": "Hm", "index": 0, "signature": "s"}
CHUNKS = [
    [delta(role="assistant", content="Hel"), delta(content="lo.")],
    [delta(reasoning_content="Hm."), delta(refusal="No.")],
    [delta(reasoning="Hm", reasoning_details=[DETAIL])] * 2,
    [delta(content=[{"thinking": [{"text": "Hm."}]}, {"text": "So."}])],
    [piece(0, '{"x"', "double", id="a", extra_content={"google": "s"}), piece(0, ": 1}")],
    [piece(1, {"x": 2}, "double", id="b")],
    [piece(2, '{"thought": "H', "think", id="c"), piece(2, 'm\\ud83c"}')],
]
USAGE = {
    "prompt_tokens": 10,
    "completion_tokens": 5,
    "total_tokens": 15,
    "cost": 0.5,
    "prompt_tokens_details": {"cached_tokens": 2, "cache_write_tokens": 1},
    "completion_tokens_details": {"reasoning_tokens": 1},
}
HALVED = "Sun \ud83c"
ENDING = [{"choices": [{"delta": {}, "finish_reason": "stop"}]}, {"choices": [], "usage": USAGE}]


def double(x: int) -> int:
    """Double it."""
    return 2 * x


async def test_no_chunk_breaks_a_run_or_its_thread(serve, fake, caplog):
    model = fake.model("Done.", id="m", max_retries=0)
    client = await serve(Agent("a", model=model, tools=[double, ReasoningTools()]))
    endings = Counter()
    for number, chance in enumerate(chances("model", 60)):
        chunks = [chunk for some in chance.sample(CHUNKS, chance.randint(1, 3)) for chunk in some]
        chunks = damaged(chance, chunks + ENDING)
        sent = event_stream(chance, chunks if isinstance(chunks, list) else [chunks])
        fake.script("m", {"raw": sent}, "Done.")
        stream = await client.send("Go", thread := str(number))
        endings[stream.last.get("code")] += 1
        fake.script("m", "Still here.")
        assert (await client.send("Hello?", thread)).text == "Still here.", sent
        await client.thread(thread)
        assert not crashes(caplog), sent
    assert set(endings) == {None, "model_error", "empty_reply"}


async def test_a_signature_too_deep_to_store_fails_the_reply(serve, fake):
    deep = json.loads("[" * 252 + "]" * 252)
    for chunk in (
        piece(0, "{}", "double", extra_content=deep),
        delta(reasoning_details=[{"type": "x", "data": deep}]),
    ):
        model = fake.model({"deltas": [{"chunk": chunk}]}, max_retries=0)
        client = await serve(Agent("a", model=model, tools=[double]), db=":memory:")
        assert (await client.send("Go")).last["code"] == "model_error"


async def test_half_an_emoji_from_a_model_or_a_remote_does_not_cost_the_reply(serve, fake):
    raw = f"data: {json.dumps(delta(content=HALVED))}\n\ndata: [DONE]\n\n".encode()
    endpoint = Endpoint([wire.started(), *wire.text("m", HALVED), wire.finished()])
    far = RemoteAgent(f"{(await serve(endpoint.app)).url}/run")
    for agent in (Agent("a", model=fake.model({"raw": raw})), far):
        assert (await (await serve(agent)).send("Go")).text == "Sun \ufffd"


PATCH = [
    {"op": "add", "path": "/list/-", "value": 1},
    {"op": "copy", "from": "/list", "path": "/other"},
    {"op": "move", "from": "/other/0", "path": "/first"},
    {"op": "test", "path": "/list/0", "value": 1},
]
CALL = {"id": "k", "type": "function", "function": {"name": "look", "arguments": "{}"}}
PICTURE = {"type": "image", "source": {"type": "data", "value": "aGk=", "mimeType": "image/png"}}
SPENT = {"model": "m", "provider": "p", **wire.tokens(3, 4)}
EVENTS = [
    wire.text("m", "Hi."),
    [
        *wire.text("r", "Hm.", family="REASONING"),
        event("REASONING_ENCRYPTED_VALUE", subtype="message", entityId="r", encryptedValue="x"),
    ],
    [*wire.call("c", metadata={"label": "Look"}), wire.result("c", [PICTURE], status="error")],
    [*wire.call("e"), wire.result("e", approval={"decision": "denied", "reason": "No."})],
    [
        *wire.delegate("a", title="A", task="Go", group="g"),
        *wire.text("n", "Inner.", by="a"),
        event("CUSTOM", "a", name="cuecard.progress", value={"toolCallId": "to-a", "text": "Half"}),
        wire.closed("a", value={"x": 1}, usage=SPENT, cost=0.5, outputSchema="X"),
        wire.result("to-a"),
    ],
    [*wire.delegate("b"), wire.failed("b"), wire.result("to-b")],
    [event("STATE_SNAPSHOT", snapshot={"list": [1]}), event("STATE_DELTA", delta=PATCH)],
    [
        event("ACTIVITY_SNAPSHOT", messageId="p", activityType="plan", content={"list": [1]}),
        event("ACTIVITY_DELTA", messageId="p", activityType="plan", patch=PATCH),
    ],
    [
        event("TEXT_MESSAGE_CHUNK", messageId="t", delta="Bye.", name="bot"),
        event("TOOL_CALL_CHUNK", toolCallId="d", toolCallName="open_panel", delta="{}"),
    ],
    [event("STEP_STARTED", stepName="plan"), event("STEP_FINISHED", stepName="plan")],
    [event("CUSTOM", name="cuecard.notice", value={"text": "Note."})],
    [
        event(
            "MESSAGES_SNAPSHOT",
            messages=[
                wire.user("u"),
                {"id": "s", "role": "assistant", "content": "Hi.", "toolCalls": [CALL]},
                returned("k"),
            ],
        )
    ],
]
ASKED = wire.approval("q") | {
    "message": "May I?",
    "expiresAt": "2999-01-01T00:00:00Z",
    "responseSchema": {"type": "object", "required": ["approved"]},
    "metadata": {"label": "Q", "args": {}, "editable": True, "expiresAt": "2999-01-01T00:00:00Z"},
}
QUESTION = {"id": "w", "reason": "input_required", "metadata": {"questions": [{"question": "?"}]}}
ENDS = [
    [wire.finished(usage=[SPENT], cost=0.5) | {"result": {"x": 1}}],
    [wire.finished(pendingToolCallIds=["d"])],
    [*wire.call("q"), wire.finished("interrupt", interrupts=[ASKED, QUESTION])],
    [event("RUN_ERROR", message="No.", code="quota", usage=[SPENT])],
]


@pytest.mark.parametrize("depth", [0, 1])
async def test_no_event_of_a_remote_breaks_a_run_or_its_thread(serve, fake, caplog, depth):
    replies = []

    def reply():
        return [replies.pop()] if replies else [wire.started(), wire.finished()]

    url = f"{(await serve(Endpoint(reply).app)).url}/run"
    client = await serve(above(fake, RemoteAgent(url, name="far", client_tools=["*"]), depth))
    endings = Counter()
    for number, chance in enumerate(chances(f"remote{depth}", 25)):
        replies.clear()
        for _ in range(2):
            groups = [*chance.sample(EVENTS, chance.randint(1, 3)), chance.choice(ENDS)]
            events = damaged(chance, [each for group in groups for each in group])
            events = events if isinstance(events, list) else [events]
            replies.append(event_stream(chance, [wire.started(), *events]))
        sent, thread = list(replies), str(number)
        stream = await client.send("Go", thread, tools=[PANEL])
        outcome = stream.last.get("outcome", {})
        endings.update([outcome.get("type"), *(each.get("code") for each in stream.events)])
        resume = [chance.choice([approve, skip])(i) for i in outcome.get("interrupts", ())]
        results = list(map(returned, outcome.get("pendingToolCallIds", ())))
        new = [] if resume or results else [wire.user("again")]
        await client.send(None, thread, resume=resume, messages=results + new, tools=[PANEL])
        assert fold((await client.events(thread)).events)[-1].status != "running", sent
        await client.thread(thread)
        assert not crashes(caplog), sent
    assert {"success", "interrupt", "remote_invalid"} <= set(endings)
