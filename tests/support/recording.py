"""Writes tests/recordings: what a client receives from the real server, one event a line."""

import asyncio
import contextlib
import json
import tempfile
from dataclasses import replace
from pathlib import Path

from cuecard import Agent, Price, RunContext, Team, ToolError, tool
from cuecard.lab import SCENARIOS
from support.client import Client, run_input, user
from support.crashes import SHORT, mortal
from support.fake_model import FakeModel
from support.live import Office, answer, asked, card, steer, stop_card
from support.pausing import PANEL, above, approve, calls, resolved, returned

RECORDINGS = Path(__file__).parents[1] / "recordings"
GO = {"input": "Go"}


@contextlib.asynccontextmanager
async def served(agent):
    async with mortal(agent, limits=replace(SHORT, lease_seconds=0.5)) as server:
        client = Client(server.url)
        async with client.http:
            yield client


@tool(requires_approval=True, label="Publishing")
def publish() -> str:
    return "Published."


async def note(ctx: RunContext) -> str:
    ctx.progress("Noting")
    ctx.state["notes"] = [*ctx.state.get("notes", []), "été"]
    return "Noted."


def refuse() -> str:
    raise ToolError("Not today.")


async def pauses(fake):
    """An approval, a denial and a question, two levels down; then a message that skips one."""
    asking = calls("publish", ask_user={"questions": [{"question": "Region?"}]})
    model = fake.model(asking, calls("publish"), "Done.", price=Price(input=1, output=2))
    async with served(above(fake, Agent("a", model=model, tools=[publish], ask_user=True), 2)) as c:
        waiting = (await c.send("Go")).interrupts
        answers = [
            resolved(one, answers=["EU"]) if one["reason"] == "input_required" else approve(one)
            for one in waiting
        ]
        [again] = (await c.send(resume=answers)).interrupts
        await c.send(resume=[resolved(again, approved=False, reason="Once is enough")])
        await c.send("Again")
        await c.send("Never mind")
        return (await c.events()).events


async def groups(fake):
    """Siblings of one group, and a parent and child of another."""
    x, y = (Agent(name, model=fake.model("Mine."), group="siblings") for name in "xy")
    child = Agent("child", model=fake.model(calls("note"), "Low."), tools=[note], group="line")
    parent = Team("parent", model=fake.model(calls(child=GO), "Up."), members=[child], group="line")
    model = fake.model(calls(x=GO, y=GO, parent=GO), calls(x=GO), "Done.")
    async with served(Team("top", model=model, members=[x, y, parent])) as client:
        return (await client.send("Go")).events


async def failures(fake):
    """A tool, a sub-agent and then the entry agent fail."""
    broken = {"text": "Half a", "finish": None, "done": False}
    member = Agent("member", model=fake.model(calls("refuse"), broken), tools=[refuse])
    team = Team("top", model=fake.model(calls(member=GO), broken), members=[member])
    async with served(team) as client:
        return (await client.send("Go")).events


async def stop(fake):
    """Stop while a sub-agent writes, and while one waits."""
    step = {"attempts": [{"text": "So far", "stall": "stop"}, calls("publish")]}
    async with served(above(fake, Agent("a", model=fake.model(step), tools=[publish]), 2)) as c:
        async with c.start("Go") as stream:
            await stream.until("TEXT_MESSAGE_CONTENT")
            await c.cancel()
        await c.send("Again")
        await c.cancel()
        return (await c.events()).events


async def recovery(fake):
    """The server dies inside a sub-agent's message, and the next one goes on."""
    step = {"attempts": [{"reasoning": "Hm", "text": "Torn", "stall": "crash"}, "Whole."]}
    team, body = above(fake, Agent("a", model=fake.model(step)), 2), run_input("Go")
    body["forwardedProps"] = {"background": True}
    async with served(team) as client, client.open(body) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
    async with served(team) as client:
        await client.post(body)
        return (await client.events()).events


async def rejoin(fake):
    """A client loses its stream, and posts the run again with what it holds."""
    member = Agent("a", model=fake.model(calls("note"), "Low."), tools=[note])
    model = fake.model(calls(a=GO), {"text": "So far", "stall": "rejoin"})
    body = run_input("Go")
    async with served(Team("top", model=model, members=[member])) as client:
        async with client.open(body) as first:
            await first.until("SUBAGENT_FINISHED")
            said = await first.until("TEXT_MESSAGE_CONTENT")
            before = first.events
            fake.release("rejoin")
            await first.finish()
        held = {"id": said["messageId"], "role": "assistant", "content": said["delta"]}
        again = await client.post(body | {"messages": [*body["messages"], held]})
        return before + again.events


async def front_end_tools(fake):
    """A sub-agent calls the front end twice: one call succeeds, and one fails."""
    model = fake.model(calls("open_panel", "open_panel", "note"), "Opened.")
    member = Agent("a", model=model, tools=[note], client_tools=["*"])
    async with served(above(fake, member, 1)) as client:
        first = await client.send("Go", tools=[PANEL])
        one, two = first.last["outcome"]["pendingToolCallIds"]
        results = [returned(one), returned(two, "", error="No room")]
        return first.events + (await client.send(messages=results, tools=[PANEL])).events


async def edit(fake):
    """A message is edited, in a thread that began elsewhere."""
    past = [user("Before"), {"id": "old", "role": "assistant", "content": "Elsewhere."}]
    async with served(above(fake, Agent("a", model=fake.model("Low.")), 1)) as client:
        first = await client.send(messages=[*past, user("One", "edited")])
        second = await client.send(messages=[*past, user("Two", "edited")])
        return first.events + second.events


async def lab(fake):
    """Typed results and reasoning, in parallel, beside an approval."""
    scenario = SCENARIOS["parallel-dashboard"]
    async with served(scenario.scripted(pace=0)) as client:
        first = await client.send(scenario.question)
        return first.events + (await client.send(resume=[*map(approve, first.interrupts)])).events


async def live(fake):
    """Beside a working sibling: an edit, a message, a card's stop; then an answer to the pause."""
    office = Office(refunds=2)
    async with served(office.team) as client:
        async with client.start("Go") as stream:
            first, second = await asked(stream), await asked(stream)
            await office.searching.wait()
            await answer(client, resolved(first, approved=True, editedArgs={"euros": 5}))
            await stream.until("TOOL_CALL_RESULT")
            await steer(client, "Only Europe")
            await steer(client, "Be brief", subagentRunId=await card(stream, "clerk"))
            await stop_card(client, await card(stream, "scout"))
            await stream.finish()
        await steer(client, "While you wait")
        await client.send(resume=[resolved(second, approved=False, reason="One is enough")])
        return (await client.events()).events


async def remembered(fake):
    """One answer covers a later call, and the turn is stopped with a message unread."""

    @tool(requires_approval=True, remember=True)
    def search() -> str:
        return "Found."

    model = fake.model(calls("search"), calls("search"), {"text": "So far", "stall": "unread"})
    async with served(Agent("a", model=model, tools=[search])) as client:
        [request] = (await client.send("Go")).interrupts
        async with client.start(
            resume=[resolved(request, approved=True, remember="thread")]
        ) as run:
            await run.until("TEXT_MESSAGE_CONTENT")
            await steer(client, "Too late")
            await client.cancel()
        return (await client.events()).events


async def teams(fake):
    """A hand-off, to an agent whose second member waits for a place."""
    member = Agent("a", model=fake.model("Low."))
    model = fake.model({"calls": calls(a=GO)["calls"] * 2}, "Refunded.")
    billing = Team("billing", model=model, members=[member], max_parallel=1)
    passing = fake.model(calls("transfer_to_billing") | {"text": "One moment."})
    async with served(Agent("triage", model=passing, handoffs=[billing])) as client:
        return (await client.send("Go")).events


CASES = (
    pauses,
    groups,
    failures,
    stop,
    recovery,
    rejoin,
    front_end_tools,
    edit,
    lab,
    live,
    remembered,
    teams,
)


async def record():
    for case in CASES:
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.chdir(folder),
            contextlib.closing(FakeModel()) as fake,
        ):
            lines = "".join(f"{json.dumps(event)}\n" for event in await case(fake))
        (RECORDINGS / f"{case.__name__}.jsonl").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record())
