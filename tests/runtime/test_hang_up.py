"""What a run does when nobody reads it."""

import asyncio

import pytest
from support.pausing import calls
from support.waiting import until

from cuecard import Agent, Limits, Member, Team
from cuecard.testing import ScriptedModel

WORK = {"calls": [{"name": "work"}]}


@pytest.fixture
def ran():
    return []


@pytest.fixture
def team(fake, ran):
    """A member's first reply stalls, and then calls a tool."""

    async def work() -> str:
        ran.append("work")
        return "worked"

    member = Agent("member", model=fake.model(WORK | {"stall": "work"}, "Fine."), tools=[work])
    delegation = {"calls": [{"name": "member", "args": {"input": "Go"}}]}
    model = fake.model({"attempts": [delegation, "Done."]}, "Done.")
    return Team("top", model=model, members=[member])


async def unread(client):
    """Wait until the server has noticed the hang-up, which no route shows."""
    live = client.agui._interface.runtime.worker.live
    await until(lambda: all(log.control.alone_for for log in live.values()))


async def leave(client, **fields):
    async with client.start("Hi", **fields) as stream:
        await stream.until("TOOL_CALL_START", toolCallName="work")
    return stream


async def becomes(client, status):
    async def reached():
        return (await client.thread())["status"] == status

    await until(reached)


async def test_an_unread_run_starts_nothing_and_is_cancelled(serve, fake, team, ran):
    client = await serve(team, limits=Limits(hangup_seconds=0.3))
    await leave(client)
    await unread(client)
    fake.release("work")
    await becomes(client, "stopped")
    replay = await client.events()
    assert (replay.outcome, ran, len(fake.requests)) == ("cancelled", [], 2)
    assert "did not run" in replay.of("TOOL_CALL_RESULT")[0]["content"]
    assert (await client.send("Again")).text == "Done."


async def test_a_tool_under_way_ends_but_the_model_is_not_called(serve, fake):
    started, free = asyncio.Event(), asyncio.Event()

    async def work() -> str:
        started.set()
        await free.wait()
        return "worked"

    agent = Agent("a", model=fake.model(WORK, "Done."), tools=[work])
    client = await serve(agent, limits=Limits(hangup_seconds=0.3))
    async with client.start("Hi"):
        await started.wait()
    await unread(client)
    free.set()
    await becomes(client, "stopped")
    assert (await client.events()).one("TOOL_CALL_RESULT")["content"] == "worked"
    assert len(fake.requests) == 1


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_reader_that_attaches_lets_it_go_on(serve, fake, team, ran, elsewhere):
    client = await serve(team)
    first = await leave(client)
    await unread(client)
    fake.release("work")
    rest = await (await serve(team) if elsewhere else client).events(after=first.frames)
    assert (rest.text, ran) == ("Done.", ["work"])


async def test_one_reader_of_two_is_enough(serve, fake, team):
    client = await serve(team, limits=Limits(hangup_seconds=0.2, keepalive_seconds=0.3))
    async with client.start("Hi") as first, client.follow() as second:
        await second.until("TOOL_CALL_START", toolCallName="work")
        await first.response.aclose()
        while second.comments < 2:
            assert await second.read()
        fake.release("work")
        assert (await second.finish()).text == "Done."


@pytest.mark.parametrize(
    ("options", "fields"),
    [({"on_disconnect": "continue"}, {}), ({}, {"forwardedProps": {"background": True}})],
)
async def test_a_background_run_goes_on_unread(serve, fake, team, ran, options, fields):
    client = await serve(team, limits=Limits(hangup_seconds=0.01), **options)
    await leave(client, **fields)
    await until(lambda: not client.agui._interface.runtime.worker._readers)
    fake.release("work")
    await becomes(client, "completed")
    assert ran == ["work"]


def writer(fake):
    """Its first reply stalls after a few words, and its second is whole."""
    attempts = [{"text": "Once upon a", "stall": "words"}, "The whole story."]
    return Agent("writer", model=fake.model({"attempts": attempts}))


def said(messages):
    return [m["content"] for m in messages if m["role"] == "assistant" and m.get("content")]


async def test_a_hang_up_closes_the_models_socket_while_the_run_still_waits(serve, fake):
    client = await serve(writer(fake), limits=Limits(hangup_seconds=600))
    async with client.start("Hi") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
    await until(lambda: fake.hangups)
    assert ((await client.thread())["status"], len(fake.requests)) == ("running", 1)


async def test_the_next_turn_does_not_read_words_that_came_after_a_hang_up(serve):
    gone = asyncio.Event()

    class Slow(ScriptedModel):
        async def reply(self, request, out):
            if len(request.messages) > 1:
                await super().reply(request, out)
                return
            out.text("Seen.")
            await gone.wait()
            for _ in range(20):
                await out.drain()
                out.text(" Unseen.")

    client = await serve(Agent("a", model=(model := Slow(["", "Fine."]))))
    async with client.start("Hi") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
    await unread(client)
    gone.set()
    assert (await client.send("Something else")).text == "Fine."
    assert model.requests[0].messages[1].text == "Seen."


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("members", [False, True])
async def test_a_late_reader_gets_each_reply_whole_and_once(serve, fake, elsewhere, members):
    agent, count = writer(fake), 2 if members else 1
    if members:
        tasks = calls(one={"input": "Go"}, two={"input": "Go"})
        seats = [Member(agent, "one"), Member(writer(fake), "two")]
        agent = Team("top", model=fake.model(tasks, "Done."), members=seats)
    client = await serve(agent)
    async with client.start("Hi") as first:
        while len({e["messageId"] for e in first.of("TEXT_MESSAGE_CONTENT")}) < count:
            assert await first.read()
    await until(lambda: fake.hangups == count)

    rest = await (await serve(agent) if elsewhere else client).events(after=first.frames)

    whole = ["The whole story."] * count + ["Done."] * members
    assert (rest.outcome, said((await client.thread())["messages"])) == ("success", whole)
    assert rest.seen is None or said(rest.seen.messages) == whole
    assert not any("Once upon" in str(request) for request in fake.requests)
