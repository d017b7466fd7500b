"""A server dies, and the next one on its file goes on."""

import asyncio
import itertools
from collections import Counter
from dataclasses import replace

import pytest
from support.client import run_input
from support.crashes import SHORT, mortal, until_cut
from support.waiting import until

from cuecard import Agent, RunContext, Team, tool
from cuecard.testing import Call, Reply, ScriptedModel

BACKGROUND = {"background": True}


def office(ran):
    """Two members at once, one of them a team whose member needs an approval."""

    def recording(name, **options):
        async def work(ctx: RunContext) -> str:
            """Do it."""
            ran.append((name, ctx.call_id))
            return "done"

        work.__name__ = name
        return tool(**options)(work)

    def script(*names):
        calls = [Call(name, {"input": "Go"} if name.istitle() else {}) for name in names]
        return ScriptedModel([Reply("On it.", calls), "All done.", "Still here."])

    tools = [recording("pay", requires_approval=True), recording("note")]
    clerk = Agent("Clerk", model=script("pay", "note"), tools=tools)
    tools = [recording("look", idempotent=True), recording("mail")]
    scout = Agent("Scout", model=script("look", "mail"), tools=tools)
    desk = Team("Desk", model=script("Clerk"), members=[clerk])
    return Team("Lead", model=script("Desk", "Scout"), members=[desk, scout])


async def converse(client, first):
    """Send, and approve, for as long as the server lives. Returns the streams."""
    streams = [await until_cut(client.open(first))]
    if streams[0] and streams[0].ended and streams[0].outcome == "interrupt":
        yes = {"status": "resolved", "payload": {"approved": True}}
        resume = [{"interruptId": each["id"], **yes} for each in streams[0].interrupts]
        body = run_input(thread=first["threadId"], resume=resume)
        streams.append(await until_cut(client.open(body)))
    return [stream for stream in streams if stream]


@pytest.mark.parametrize("landed", [False, True], ids=["before", "after"])
async def test_a_nested_parallel_pausing_turn_survives_a_crash_at_every_commit(connect, landed):
    ran, unknown = [], 0
    team = office(ran)
    for commit in itertools.count(1):
        ran.clear()
        first, db = run_input("Go"), f"{commit}.db"
        async with mortal(team, db=db) as server:
            server.crash_at(commit, landed=landed)
            seen = await converse(connect(server.url), first)
            if not server.dead:
                break
        async with mortal(team, db=db) as server:
            client = connect(server.url)
            await converse(client, first)
            replay = await client.events()
            assert (await client.send("And now?")).text == "Still here."

        where = f"commit {commit}"
        assert replay.outcome == "success", where
        assert replay.seen is None or replay.seen.messages[-1]["content"] == "All done.", where
        stored = dict(replay.frames)
        assert all(stored[id] == event for stream in seen for id, event in stream.frames), where
        counts = Counter(name for name, _ in ran)
        assert all(counts[name] <= 1 for name in ("pay", "note", "mail")), where
        assert len({call for name, call in ran if name == "look"}) == 1, where
        results = replay.of("TOOL_CALL_RESULT")
        assert len({result["toolCallId"] for result in results}) == len(results) == 7, where
        done = {result["toolCallId"] for result in results if result["content"] == "done"}
        lost = [result for result in results if "outcome is unknown" in result["content"]]
        assert done <= {call for _, call in ran} and len(done) + len(lost) == 4, where
        assert len({card["subagentRunId"] for card in replay.of("SUBAGENT_STARTED")}) == 3, where
        unknown += len(lost)
    assert commit > 6 and unknown


def stuck(calls, times, **options):
    """An agent whose tool hangs, the first few times."""

    @tool(**options)
    async def work(ctx: RunContext) -> str:
        """Work."""
        calls.append(ctx.call_id)
        if len(calls) <= times:
            await asyncio.Future()
        return "worked"

    return Agent("a", model=ScriptedModel([Call("work"), "Done."], each_turn=True), tools=[work])


async def crash_in_the_tool(connect, agent, calls, **fields):
    async with mortal(agent) as server, connect(server.url).start("Go", **fields):
        await until(lambda: calls)
        await server.crash()


async def has_status(client, status):
    return (await client.thread())["status"] == status


async def test_an_idempotent_tool_runs_again_with_the_same_call_id(serve, connect):
    agent = stuck(calls := [], 1, idempotent=True)
    await crash_in_the_tool(connect, agent, calls, forwardedProps=BACKGROUND)

    client = await serve(agent)
    await until(lambda: has_status(client, "completed"))

    result = (await client.events()).one("TOOL_CALL_RESULT")
    assert (result["content"], calls) == ("worked", [result["toolCallId"]] * 2)


async def test_a_turn_that_keeps_killing_its_server_fails_by_name(serve, connect):
    agent, limits = stuck(calls := [], 2, idempotent=True), replace(SHORT, recoveries=1)
    await crash_in_the_tool(connect, agent, calls, forwardedProps=BACKGROUND)
    async with mortal(agent, limits=limits):
        await until(lambda: len(calls) == 2)

    client = await serve(agent, limits=limits)
    replay = await client.events()

    assert [e["code"] for e in replay.of("RUN_ERROR")] == [*["interrupted"] * 2, "recoveries"]
    assert len(calls) == 2
    assert "may have taken effect" in replay.one("TOOL_CALL_RESULT")["content"]
    assert (await client.send("Again")).text == "Done."


async def test_a_recovered_turn_goes_on_for_a_reader(serve, connect):
    agent = stuck(calls := [], 1)
    await crash_in_the_tool(connect, agent, calls)

    replay = await (await serve(agent)).events()

    assert "outcome is unknown" in replay.one("TOOL_CALL_RESULT")["content"]
    assert (replay.text, len(calls)) == ("Done.", 1)


async def test_a_recovered_turn_that_nobody_reads_starts_nothing_and_stops(serve, connect):
    agent = stuck(calls := [], 1, idempotent=True)
    await crash_in_the_tool(connect, agent, calls)

    client = await serve(agent, limits=replace(SHORT, hangup_seconds=0.1))
    await until(lambda: has_status(client, "stopped"))

    assert (len(calls), len(agent.model.requests)) == (1, 1)
    assert "may have taken effect" in (await client.events()).one("TOOL_CALL_RESULT")["content"]
    assert (await client.send("Again")).text == "Done."


@pytest.mark.parametrize(("progress", "outcome"), [(True, "success"), (False, "error")])
async def test_only_deaths_with_no_progress_between_them_count(serve, connect, progress, outcome):
    """Without progress, the model only calls the tool that its server died in once more."""
    started = []

    def note() -> str:
        return "noted"

    async def work() -> str:
        started.append(1)
        await asyncio.Future()

    steps = [Call("note"), Call("work")] if progress else [Call("work")]
    agent = Agent("a", model=ScriptedModel([*steps * 5, "Done."]), tools=[note, work])
    await crash_in_the_tool(connect, agent, started, forwardedProps=BACKGROUND)
    for deaths in range(2, 6 if progress else 5):
        async with mortal(agent):
            await until(lambda deaths=deaths: len(started) == deaths)

    replay = await (await serve(agent, limits=SHORT)).events()

    assert (replay.outcome, replay.last.get("code", "recoveries")) == (outcome, "recoveries")
