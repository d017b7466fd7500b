"""A message that a waiting turn has not read when the next turn begins."""

import asyncio

from support.client import user
from support.live import Office, asked, steer, user_texts
from support.pausing import approve, skip

from cuecard import Agent, tool
from cuecard.testing import Call, ScriptedModel, fold


async def receipts(client):
    """What a front end draws of the messages, after a reload."""
    turns = fold((await client.events()).events)
    return [(each.text, each.status) for turn in turns for each in turn.posted]


async def test_it_is_marked_unread_if_that_turn_is_stopped_first(serve):
    started = asyncio.Event()

    @tool(requires_approval=True)
    async def pay() -> str:
        started.set()
        await asyncio.Future()

    client = await serve(Agent("a", model=ScriptedModel([Call("pay")]), tools=[pay]))
    [interrupt] = (await client.send("Go")).interrupts
    await steer(client, "Be quick")

    async with client.start("Other", resume=[approve(interrupt)]) as stream:
        await started.wait()
        await client.cancel()
        await stream.finish()

    assert await receipts(client) == [("Be quick", "unread")]


async def test_it_shows_as_read_also_when_that_turn_is_edited(serve):
    office = Office()
    client = await serve(office.team)
    async with client.start("Go") as stream:
        interrupt = await asked(stream)
        await steer(client, "Be quick", subagentRunId=interrupt["subagentRunId"])
        office.free.set()
        await stream.finish()
    before = (await client.thread())["messages"]
    await client.send(messages=[*before, user("Other", "m2")], resume=[skip(interrupt)])

    await client.send(messages=[*before, user("Another", "m2")])

    assert await receipts(client) == [("Be quick", "read")]


async def queued_and_shown_in_the_next_turn(serve):
    """Returns the client, the lead's model, and the transcript up to that message."""
    (office := Office()).free.set()
    client = await serve(office.team)
    [interrupt] = (await client.send("Go")).interrupts
    await steer(client, "Be quick", id="m1")
    await client.send(messages=[user("Other", "m2")], resume=[skip(interrupt)])
    messages = (await client.thread())["messages"]
    return client, office.team.model, messages[: [m["id"] for m in messages].index("m1") + 1]


async def test_a_queued_one_that_the_model_reads_stays_in_sight_when_that_turn_is_edited(serve):
    client, model, messages = await queued_and_shown_in_the_next_turn(serve)
    before = messages[: [m["id"] for m in messages].index("m2")]

    await client.send(messages=[*before, user("Another", "m2")])

    shown = [m["content"] for m in (await client.thread())["messages"] if m["role"] == "user"]
    assert shown == user_texts(model) == ["Go", "Be quick", "Another"]


async def test_a_transcript_that_ends_in_a_queued_one_regenerates_the_turn_that_showed_it(serve):
    client, model, messages = await queued_and_shown_in_the_next_turn(serve)

    stream = await client.send(messages=messages)

    assert user_texts(model) == ["Go", "Be quick", "Other"]
    held = stream.seen.messages if stream.seen else messages
    assert [m["content"] for m in held if m["id"] == "m1"] == ["Be quick"]
