"""The real `HttpAgent`, which resends its whole transcript, over a socket."""

import asyncio

import pytest
from support.pausing import PANEL, above, approve, calls, read, resolved, skip
from support.waiting import until

from cuecard import Agent, Limits


@pytest.fixture
def ran():
    return []


@pytest.fixture
def drive(serve, fake, official, ran):
    def publish() -> str:
        ran.append("publish")
        return "Published."

    async def drive(*steps):
        model = fake.model(*steps, "Done.", id="writer")
        writer = Agent("writer", model=model, tools=[publish], gates=["*"], client_tools=["*"])
        client = await serve(above(fake, writer, 2), limits=Limits(hangup_seconds=0.1))
        return client, await official.agent(client.url + "/agui")

    return drive


async def agrees(client, seen):
    """The client holds each stored message, once."""
    stored = (await client.thread())["messages"]
    assert sorted(m["id"] for m in seen.messages) == sorted(m["id"] for m in stored)
    await client.events()


async def test_it_approves_then_denies(drive, fake, ran):
    client, agent = await drive(calls("publish"))
    seen = await agent.run(resume=[approve(*(await agent.send("Go")).interrupts)])
    assert (seen.messages[-1]["content"], seen.interrupts, ran) == ("Done.", [], ["publish"])
    [asked] = (await agent.send("Again")).interrupts
    seen = await agent.run(resume=[resolved(asked, approved=False, reason="Enough")])
    assert "Enough" in read(fake, "writer")[0]
    assert (ran, read(fake, "team2")) == (["publish"], ["Done.", "Done."])
    await agrees(client, seen)


async def test_it_runs_a_nested_front_end_tool(drive, fake):
    client, agent = await drive(calls("open_panel"))
    [call] = (await agent.send("Go", tools=[PANEL])).events[-1]["outcome"]["pendingToolCallIds"]
    await agent.add("Opened.", "tool", toolCallId=call)
    seen = await agent.run(tools=[PANEL])
    assert (seen.messages[-1]["content"], read(fake, "writer")) == ("Done.", ["Opened."])
    await agrees(client, seen)


async def test_abort_run_reaches_the_deepest_model_and_the_thread_goes_on(drive, fake, ran):
    client, agent = await drive({"text": "Half", "stall": "never", **calls("publish")})
    running = asyncio.create_task(agent.send("Go"))
    await agent.until("TEXT_MESSAGE_CONTENT")
    await agent.abort()
    await running
    await until(lambda: fake.hangups)
    fake.script("team2", "Fine.")
    assert (await agent.send("Next")).messages[-1]["content"] == "Fine."
    assert (ran, len(fake.asked("writer"))) == ([], 1)
    await client.events()


async def test_it_types_instead_of_answering_and_regenerates_that_turn(drive, fake, ran):
    client, agent = await drive(calls("publish"))
    [asked] = (await agent.send("Go")).interrupts
    fake.script("team2", {"attempts": ["First.", "Second."]})
    seen = await agent.send("Never mind", resume=[skip(asked)])
    await agrees(client, seen)
    await agent.set_messages(seen.messages[:-1])
    seen = await agent.run()
    assert (seen.messages[-1]["content"], ran) == ("Second.", [])
    await agrees(client, seen)


async def test_it_regenerates_a_paused_turn(drive):
    client, agent = await drive(calls("publish"))
    before = await agent.run(resume=[approve(*(await agent.send("Go")).interrupts)])
    paused = await agent.send("Again")
    await agent.set_messages(paused.messages[: len(before.messages) + 1])
    seen = await agent.run(resume=[skip(*paused.interrupts)])
    assert len(seen.interrupts) == 1
    assert seen.interrupts != paused.interrupts
    await agrees(client, seen)
