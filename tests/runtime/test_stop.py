"""Stop, a new message on a busy thread, and deleting a live thread."""

import asyncio
import threading

import pytest
from support.client import run_input
from support.waiting import until

from cuecard import Agent, Limits, Team, tool
from cuecard.testing import fold


def calls(*names):
    return {"calls": [{"name": name, "args": {"input": "Go"}} for name in names]}


def told(body):
    return [message["content"] for message in body["messages"] if message["role"] == "tool"]


def nested(fake, *steps, tools=(), members=()):
    """The steps are those of an agent two levels down. The second turn's answer is "Done."."""
    leaf = Agent("leaf", model=fake.model(*steps, id="leaf"), tools=tools)
    middle = Team("middle", model=fake.model(calls("leaf"), "Fine.", id="middle"), members=[leaf])
    first = calls("middle", *(member.name for member in members))
    model = fake.model({"attempts": [first, "Done."]}, "Done.", id="top")
    return Team("top", model=model, members=[middle, *members])


@pytest.fixture
def ran():
    return []


@pytest.fixture
def publish(ran):
    @tool(requires_approval=True)
    async def publish(input: str) -> str:
        """Publish."""
        ran.append("publish")
        return "published"

    return publish


@pytest.fixture(params=["the same server", "a second server"])
def pair(request, serve):
    """Gives the client that starts a run, and the one that interferes with it."""

    async def pair(team):
        client = await serve(team)
        return client, client if request.param == "the same server" else await serve(team)

    return pair


async def test_stop_reaches_every_depth_and_keeps_partial_text(pair, fake):
    client, other = await pair(nested(fake, {"text": "Half an", "stall": "leaf"}))
    async with client.start("Hi") as live:
        await live.until("TEXT_MESSAGE_CONTENT")
        await until(lambda: fake.stalled["leaf"])
        assert (await other.cancel()).json() == {"stopped": True}
        assert (await other.thread())["status"] == "stopped"
        await live.finish()
    await until(lambda: fake.hangups == 1)
    [turn] = fold(live.events)
    [middle] = turn.groups
    [leaf] = middle.children
    assert [turn.status, middle.status, leaf.status] == ["stopped"] * 3
    assert leaf.text and "Half an".startswith(leaf.text) and leaf.result is None
    assert (await other.events()).frames == live.frames
    assert (await other.send("Again")).text == "Done."
    assert len(fake.asked("leaf")) == len(fake.asked("middle")) == 1
    assert "stopped" in told(fake.asked("top")[-1])[0]


async def test_the_next_model_call_reads_the_partial_text(serve, fake):
    model = fake.model({"attempts": [{"text": "Half", "stall": "a"}, "Done."]})
    client = await serve(Agent("a", model=model))
    async with client.start("Hi") as live:
        await live.until("TEXT_MESSAGE_CONTENT")
        await client.cancel()
    await client.send("Go on")
    said = [message["content"] for message in fake.requests[-1]["messages"]]
    assert said[-3] == "Hi" and said[-2].startswith("Half") and said[-1] == "Go on"


async def test_a_half_written_call_gets_a_result_and_never_runs(serve, fake, publish, ran):
    half = {"calls": [{"name": "publish", "args": '{"input": "G'}], "stall": "a"}
    model = fake.model({"attempts": [half, "Done."]})
    client = await serve(Agent("a", model=model, tools=[publish]))
    async with client.start("Hi") as live:
        await live.until("TOOL_CALL_ARGS")
        await client.cancel()
        await live.finish()
    assert "did not run" in live.one("TOOL_CALL_RESULT")["content"]
    assert ((await client.send("Again")).text, ran) == ("Done.", [])


async def test_each_stopped_tool_gets_a_truthful_result(serve, fake, ran, cleanup):
    free, brief = threading.Event(), threading.Event()
    cleanup.callback(free.set)

    async def cancellable(input: str) -> str:
        ran.append("cancellable")
        try:
            return await asyncio.Future()
        finally:
            brief.set()

    def blocking(input: str) -> str:
        ran.append("blocking")
        free.wait()
        return "late"

    def ending(input: str) -> str:
        ran.append("ending")
        brief.wait()
        return "its own result"

    tools = [cancellable, blocking, ending]
    client = await serve(nested(fake, calls(*(each.__name__ for each in tools)), tools=tools))
    async with client.start("Hi") as live:
        await until(lambda: len(ran) == 3)
        await client.cancel()
        await live.finish()
    results = [call.result for call in fold(live.events)[0].groups[0].children[0].tools]
    assert ["may have taken effect" in result for result in results] == [True, True, False]
    assert results[2] == "its own result"
    free.set()
    assert (await client.send("Again")).text == "Done."
    [report] = told(fake.asked("top")[-1])
    assert "blocking(" in report and "did not run" not in report and len(ran) == 3


async def test_fifty_blocked_tools_hold_up_neither_stop_nor_other_threads(serve, fake, cleanup):
    free, started = threading.Event(), []
    cleanup.callback(free.set)

    def block(input: str) -> None:
        started.append(input)
        free.wait()

    model = fake.model({"attempts": [calls(*["block"] * 50), "Done."]})
    client = await serve(
        Agent("a", model=model, tools=[block]), limits=Limits(keepalive_seconds=0.01)
    )
    async with client.start("Hi") as live:
        await until(lambda: len(started) == 50)
        assert (await client.send("Hi", "other")).text == "Done."
        while not live.comments:
            await live.read()
        await client.cancel()
        await live.finish()
    assert (live.outcome, len(live.of("TOOL_CALL_RESULT"))) == ("cancelled", 50)


async def test_a_stopped_pause_cannot_be_approved(pair, fake, publish, ran):
    client, other = await pair(nested(fake, calls("publish"), tools=[publish]))
    [interrupt] = (await client.send("Hi")).interrupts
    answers = await asyncio.gather(*(each.cancel() for each in [client, other] * 3))
    assert any(answer.json()["stopped"] for answer in answers)
    replay = await client.events()
    assert (len(replay.of("RUN_STARTED")), replay.outcome) == (2, "cancelled")
    leaf = fold(replay.events)[0].groups[0].children[0]
    assert leaf.status == "stopped" and "did not run" in leaf.tools[0].result
    assert (await client.thread())["interrupts"] == []
    resume = [{"interruptId": interrupt["id"], "status": "resolved", "payload": {"approved": True}}]
    assert (await client.send(resume=resume)).outcome == "cancelled"
    assert ((await client.send("Again", resume=resume)).text, ran) == ("Done.", [])


async def test_stop_closes_a_sibling_that_waits(pair, fake, publish, ran):
    slow = Agent("slow", model=fake.model({"text": "Hm", "stall": "slow"}))
    client, other = await pair(nested(fake, calls("publish"), tools=[publish], members=[slow]))
    async with client.start("Hi") as live:
        call = await live.until("TOOL_CALL_START", toolCallName="publish")
        await live.until("TOOL_CALL_END", toolCallId=call["toolCallId"])
        await other.cancel()
        await live.finish()
    assert [event["code"] for event in live.of("SUBAGENT_ERROR")] == ["stopped"] * 3
    assert len(live.of("TOOL_CALL_RESULT")) == 4
    assert ((await client.send("Again")).text, ran) == ("Done.", [])


async def test_stop_changes_nothing_on_a_thread_at_rest(serve, fake):
    client = await serve(Agent("a", model=fake.model("Hello.")))
    assert (await client.cancel()).status_code == 404
    sent = await client.send("Hi")
    assert (await client.cancel()).json() == {"stopped": False}
    assert (await client.events()).frames == sent.frames
    assert (await client.send("Again")).outcome == "success"


async def test_a_new_message_stops_the_live_run_and_is_answered(pair, fake):
    client, other = await pair(nested(fake, {"text": "Half", "stall": "leaf"}))
    async with client.start("Hi") as live:
        await live.until("TEXT_MESSAGE_CONTENT")
        body = run_input("No, this")
        answers = await asyncio.gather(other.post(body), client.post(body))
        await live.finish()
    assert [live.outcome, *(answer.text for answer in answers)] == ["cancelled", "Done.", "Done."]
    assert [turn.status for turn in fold((await client.events()).events)] == [
        "stopped",
        "completed",
    ]
    assert len(fake.asked("leaf")) == 1


async def test_messages_sent_at_once_are_all_kept(pair, fake):
    clients = await pair(Agent("a", model=fake.model("Done.")))
    await asyncio.gather(*(clients[n % 2].send(f"m{n}") for n in range(8)))
    turns = fold((await clients[0].events()).events)
    assert sorted(turn.messages[0]["content"] for turn in turns) == [f"m{n}" for n in range(8)]
    assert turns[-1].text == "Done."


async def test_deleting_a_live_thread_stops_and_erases_it(pair, fake):
    client, other = await pair(nested(fake, {"text": "Half", "stall": "leaf"}))
    async with client.start("Hi") as live:
        await live.until("TEXT_MESSAGE_CONTENT")
        async with other.follow() as second:
            assert (await other.delete()).status_code == 204
            await asyncio.gather(live.finish(), second.finish())
    for stream in (live, second):
        assert stream.last.get("code") == "deleted" or stream.outcome == "cancelled"
    await until(lambda: fake.hangups == 1)
    assert (await client.http.get("/threads/t")).status_code == 404
    fresh = await client.send("Again")
    assert (await client.events()).frames == fresh.frames
