"""What OpenAI-compatible servers really send, read from a socket."""

import json
from pathlib import Path

import pytest
from support.failures import logged
from support.waiting import until

from cuecard import Agent, Limits, Team, tool

CAPTURES = Path(__file__).parents[1] / "captures"
PARIS = {"name": "get_weather", "args": {"city": "Paris"}}
CUT_OFF = {"finish": None, "usage": None, "done": False}
OVERLOADED = {"chunk": {"error": {"message": "Overloaded"}}}


@pytest.fixture
def ran():
    return []


@pytest.fixture
def tools(ran):
    async def get_weather(city: str) -> str:
        """Look up the weather."""
        ran.append(city)
        return f"Sunny in {city}"

    async def get_time() -> str:
        """Tell the time."""
        ran.append("time")
        return "Noon"

    async def purge(table: str = "all") -> str:
        """Empty a table."""
        ran.append(table)
        return "Purged"

    return [get_weather, get_time, purge]


@pytest.fixture
def ask(serve, fake, tools):
    """One turn of an agent whose model gets these steps."""

    async def ask(*steps, **options):
        client = await serve(Agent("a", model=fake.model(*steps, **options), tools=tools))
        return await client.send("Hi")

    return ask


def piece(name=None, arguments="", **fields):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **fields}]}


def said(request, role):
    return [message for message in request["messages"] if message["role"] == role]


async def test_a_body_with_neither_finish_reason_nor_done_fails(ask, fake):
    stream = await ask({"text": "Half a", **CUT_OFF})
    assert stream.one("RUN_ERROR")["code"] == "model_error"
    assert "broke off" in stream.last["message"]
    assert len(fake.requests) == 1


@pytest.mark.parametrize("ending", [{"finish": None}, {"done": False}])
async def test_either_a_finish_reason_or_done_is_enough(ask, ending):
    stream = await ask({"text": "Whole.", **ending})
    assert (stream.outcome, stream.text) == ("success", "Whole.")


@pytest.mark.parametrize(("finish", "outcome"), [("stop", "success"), (None, "error")])
async def test_a_socket_that_drops_fails_only_before_the_finish(serve, fake, finish, outcome):
    chunk = {"choices": [{"delta": {"content": "Text."}, "finish_reason": finish}]}
    step = {"deltas": [{"chunk": chunk}], **CUT_OFF, "stall": "s", "drop": True}
    client = await serve(Agent("a", model=fake.model(step)))
    async with client.start("Hi") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        fake.release("s")
        await stream.finish()
    assert (stream.outcome, stream.text) == (outcome, "Text.")


async def test_an_error_chunk_before_anything_was_shown_is_retried(ask):
    stream = await ask({"attempts": [{"deltas": [OVERLOADED]}, "Second try."]})
    assert (stream.outcome, stream.text) == ("success", "Second try.")


@pytest.mark.parametrize("shown", [{"text": "Half"}, {"reasoning": "Hm"}, {"calls": [PARIS]}])
async def test_an_error_chunk_after_something_was_shown_fails_and_runs_nothing(
    ask, fake, ran, shown, caplog
):
    stream = await ask({**shown, "deltas": [OVERLOADED]}, "Never.")
    assert "Overloaded" in logged(stream, caplog)
    assert (len(fake.requests), ran) == (1, [])


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"raw": b"data: {nonsense\n\n"}, "not a chat completion"),
        ({"raw": b"data: [1]\n\n"}, "not a chat completion"),
        ({"deltas": [{"content": 7}]}, "not a chat completion"),
        ({"raw": b"<html>Sign in</html>"}, "no stream of events"),
        ({"deltas": [piece(arguments="{}", index=0)]}, "without a name"),
        ({"text": "Well", "finish": "content_filter"}, "content filter"),
        ({"text": "Well", "finish": "length"}, "token limit"),
    ],
)
async def test_a_reply_that_is_no_answer_fails_by_name(ask, step, cause):
    assert cause in (await ask(step, max_retries=0)).one("RUN_ERROR")["message"]


async def test_empty_chunks_are_skipped_and_whitespace_is_kept(ask):
    empty = [{"chunk": {"choices": []}}, {"chunk": {"choices": [{"index": 0}]}}, {"content": ""}]
    words = [{"content": text} for text in ("a", " ", "\n", None, "b")]
    stream = await ask({"deltas": [*empty, *words, *empty]})
    assert stream.text == "a \nb"
    assert all(event["delta"] for event in stream.of("TEXT_MESSAGE_CONTENT"))


@pytest.mark.parametrize("split", [1, 7, [2, 61, 3]])
async def test_chunk_boundaries_change_nothing(ask, ran, split):
    call = {"name": "get_weather", "args": {"city": "Zürich"}}
    text = "Ça va\u2028🌞"
    stream = await ask({"calls": [call], "split": split}, {"text": text, "split": split})
    assert (ran, stream.text) == (["Zürich"], text)


async def test_a_bom_crlf_comments_and_a_missing_last_newline_are_read(ask):
    first, second = (json.dumps({"choices": [{"delta": {"content": c}}]}) for c in "ab")
    raw = f"\ufeffdata: {first}\r\n\r\n: busy\r\n\r\nevent: x\r\ndata:{second}\r\n\r\ndata: [DONE]"
    stream = await ask({"raw": raw.encode(), "split": 2})
    assert (stream.outcome, stream.text) == ("success", "ab")


async def test_of_running_usage_totals_the_last_counts_once(ask):
    chunks = [
        {
            "choices": [{"delta": {"content": "x"}}],
            "usage": {"prompt_tokens": 9, "completion_tokens": count},
        }
        for count in (1, 2, 3)
    ]
    stream = await ask({"deltas": [{"chunk": chunk} for chunk in chunks], "usage": None})
    [usage] = stream.last["usage"]
    assert (usage["inputTokens"], usage["outputTokens"], usage["totalTokens"]) == (9, 3, 12)


@pytest.mark.parametrize(
    "keys", [["reasoning"], ["reasoning_content"], ["reasoning", "reasoning_content"]]
)
async def test_reasoning_is_shown_once_under_either_name(ask, keys):
    stream = await ask({"deltas": [dict.fromkeys(keys, "Hm."), {"content": "Yes."}]})
    assert (stream.joined("REASONING_MESSAGE_CONTENT"), stream.text) == ("Hm.", "Yes.")


def whole(city, **fields):
    return piece("get_weather", json.dumps({"city": city}), **fields)


THREE_CALLS = {
    "one index, no ids": [whole(city, index=0) for city in "ABC"],
    "no index, no ids": [whole(city) for city in "ABC"],
    "one index, one id": [whole(city, index=0, id="same") for city in "ABC"],
    "one id": [whole(city, index=n, id="same") for n, city in enumerate("ABC")],
    "one chunk": [{"tool_calls": [whole(city, index=0)["tool_calls"][0] for city in "ABC"]}],
    "interleaved": [
        *(piece("get_weather", '{"city":', index=n, id=f"c{n}") for n in range(3)),
        *(piece(None, f'"{city}"}}', index=n) for n, city in enumerate("ABC")),
    ],
    "id and name on every piece": [
        piece("get_weather", part, index=0, id=city)
        for city in "ABC"
        for part in ('{"city":', f'"{city}"}}')
    ],
    "arguments as objects": [piece("get_weather", {"city": city}, index=0) for city in "ABC"],
}


@pytest.mark.parametrize("shape", THREE_CALLS)
async def test_three_calls_are_three_calls_however_they_are_marked(ask, fake, ran, shape):
    stream = await ask({"deltas": THREE_CALLS[shape]}, "Done.")
    assert (sorted(ran), stream.text) == (["A", "B", "C"], "Done.")
    assert len({result["tool_call_id"] for result in said(fake.requests[1], "tool")}) == 3


async def test_one_call_id_in_two_steps_and_two_agents_names_separate_calls(
    serve, fake, tools, ran
):
    step = {"calls": [{**PARIS, "id": "call_0"}]}
    member = Agent("member", model=fake.model(step, step, "Sunny."), tools=tools)
    delegate = {"calls": [{"name": "member", "args": {"input": "Go"}, "id": "call_0"}]}
    client = await serve(Team("lead", model=fake.model(delegate, "Done."), members=[member]))
    stream = await client.send("Hi")
    assert (ran, stream.text) == (["Paris", "Paris"], "Done.")
    assert len({event["toolCallId"] for event in stream.of("TOOL_CALL_RESULT")}) == 3


def approve(stream):
    [interrupt] = stream.interrupts
    return [{"interruptId": interrupt["id"], "status": "resolved", "payload": {"approved": True}}]


async def test_an_approval_does_not_cover_a_later_call_with_the_same_id(serve, fake, tools, ran):
    step = {"calls": [{**PARIS, "id": "call_0"}]}
    model = fake.model(step, step, "Done.")
    client = await serve(Agent("a", model=model, tools=tools, gates=["get_weather"]))
    answer = approve(await client.send("Hi"))
    assert (await client.send(resume=answer)).outcome == "interrupt"
    assert (await client.send(resume=answer)).outcome == "interrupt"
    assert ran == ["Paris"]


async def test_a_call_runs_although_the_finish_reason_is_stop(ask, ran):
    stream = await ask({"calls": [PARIS], "finish": "stop"}, "Done.")
    assert (ran, stream.text) == (["Paris"], "Done.")


async def test_empty_arguments_are_an_empty_object(ask, fake, ran):
    await ask({"calls": [{"name": "get_time", "args": ""}]}, "Done.")
    [call] = said(fake.requests[1], "assistant")[0]["tool_calls"]
    assert (ran, call["function"]["arguments"]) == (["time"], "{}")


@pytest.mark.parametrize(
    ("name", "args", "cause"),
    [
        ("purge", '{"table": "dra', "JSON"),
        ("purge", '["drafts"]', "JSON"),
        ("get_wether", {"city": "Paris"}, "get_wether"),
        ("get_weather", {"city": 7}, "city"),
        ("get_weather", {}, "city"),
    ],
)
async def test_a_bad_call_does_not_run_and_the_model_is_told_why(ask, fake, ran, name, args, cause):
    stream = await ask({"calls": [{"name": name, "args": args}]}, "Sorry.")
    assert (ran, stream.text) == ([], "Sorry.")
    assert stream.one("TOOL_CALL_RESULT")["metadata"]["status"] == "error"
    assert cause in said(fake.requests[1], "tool")[0]["content"]


async def test_a_call_cut_by_the_token_limit_gets_an_error_result(ask, ran):
    stream = await ask({"calls": [{"name": "purge", "args": '{"ta'}], "finish": "length"}, "Sorry.")
    assert (ran, stream.text) == ([], "Sorry.")


async def test_the_step_limit_ends_a_model_that_calls_tools_forever(serve, fake, tools):
    agent = Agent("a", model=fake.model({"calls": [PARIS]}), tools=tools)
    client = await serve(agent, limits=Limits(model_calls_per_invocation=3))
    assert "model_calls_per_invocation" in (await client.send("Hi")).one("RUN_ERROR")["message"]
    assert len(fake.requests) == 3


SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}
BLOCK = {"type": "reasoning.text", "index": 0}
NATIVE = [
    {"reasoning_content": "Hm."},
    {"reasoning_details": [{**BLOCK, "text": "H"}]},
    {"reasoning_details": [{**BLOCK, "text": "m.", "signature": "c2ln"}]},
    piece("publish", "{}", index=0, id="D681PevKs", extra_content=SIGNATURE),
]


@tool(requires_approval=True)
def publish() -> str:
    """Publish it."""
    return "Published"


async def resumed_on(second, first, serve, fake):
    """The assistant message that `second` gets, when `first` wrote it before a restart."""
    client = await serve(Agent("a", model=first, tools=[publish]))
    answer = approve(await client.send("Hi"))
    await client.agui.close()
    client = await serve(Agent("a", model=second, tools=[publish]))
    assert (await client.send(resume=answer)).text == "Done."
    return said(fake.requests[-1], "assistant")[0]


async def test_signatures_reasoning_and_ids_go_back_after_a_pause_and_a_restart(serve, fake):
    model = fake.model({"deltas": NATIVE}, "Done.")
    message = await resumed_on(model, model, serve, fake)
    [call] = message["tool_calls"]
    assert (call["id"], call["extra_content"]) == ("D681PevKs", SIGNATURE)
    assert message["reasoning_content"] == "Hm."
    assert message["reasoning_details"] == [{**BLOCK, "text": "Hm.", "signature": "c2ln"}]


async def test_nothing_of_one_provider_goes_to_another(serve, fake):
    message = await resumed_on(fake.model("Done."), fake.model({"deltas": NATIVE}), serve, fake)
    [call] = message["tool_calls"]
    assert set(message) == {"role", "content", "tool_calls"}
    assert set(call) == {"id", "type", "function"}
    assert call["id"] != "D681PevKs"
    assert call["id"].isalnum() and len(call["id"]) == 9


async def test_reasoning_that_came_as_reasoning_does_not_go_back(ask, fake):
    await ask({"deltas": [{"reasoning": "Hm."}, whole("Paris")]}, "Done.")
    assert set(said(fake.requests[1], "assistant")[0]) == {"role", "content", "tool_calls"}


async def test_an_empty_reply_does_not_spoil_the_next_request(serve, fake):
    client = await serve(Agent("a", model=fake.model({"attempts": ["", "Hello."]})))
    await client.send("Hi")
    assert (await client.send("Anyone?")).text == "Hello."
    assert all(message["content"] is not None for message in fake.requests[-1]["messages"])


@pytest.mark.parametrize(
    ("name", "cities", "reasoning", "text", "tokens"),
    [
        ("text", [], "", "The capital of France is Paris.", 38),
        (
            "reasoning",
            [],
            "I start at 17 and count 25 more, which gives 42.",
            "The answer is 42.",
            131,
        ),
        ("tool_call", ["Paris"], "", "Done.", 448),
        ("parallel", ["Paris", "Tokyo"], "", "Done.", 470),
    ],
)
async def test_streams_recorded_from_llama_cpp(ask, ran, name, cities, reasoning, text, tokens):
    nothing = {"prompt_tokens": 0, "completion_tokens": 0}
    recorded = {"raw": (CAPTURES / f"{name}.sse").read_bytes(), "split": 97}
    stream = await ask(recorded, {"text": "Done.", "usage": nothing})
    assert (sorted(ran), stream.text) == (cities, text)
    assert stream.joined("REASONING_MESSAGE_CONTENT") == reasoning
    assert [usage["totalTokens"] for usage in stream.last["usage"]] == [tokens]


@pytest.mark.parametrize(
    "step", [{"text": "Half", "stall": "s"}, {"stall": "s", "stall_at": "start"}]
)
async def test_a_silent_model_fails_by_name_and_its_socket_closes(serve, fake, step):
    client = await serve(Agent("a", model=fake.model(step)), limits=Limits(model_silence_seconds=1))
    assert "model_silence_seconds" in (await client.send("Hi")).one("RUN_ERROR")["message"]
    await until(lambda: fake.hangups == 1)
