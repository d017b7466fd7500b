"""A driver that the engine has never heard of gets cards, gates, Stop and recovery."""

import asyncio
from dataclasses import dataclass

from support.pausing import approve
from support.waiting import until

from cuecard import Agent, Team, tool
from cuecard.core.facts import NewCall
from cuecard.core.values import new_id
from cuecard.engine.agent import Completed, Driver
from cuecard.engine.calls import open_call
from cuecard.engine.loop import settle_calls
from cuecard.testing import Call, ScriptedModel


@dataclass(frozen=True)
class Checklist(Driver):
    """Calls each of its agent's tools and members in turn, with no model."""

    closed: list

    async def advance(self, run, agent, invocation):
        for done, step in enumerate(agent.tools.values()):
            if done == len(invocation.calls):
                arguments = '{"input": "Go"}' if step.kind == "member" else "{}"
                call = NewCall(new_id("call"), step.name, arguments, step.label)
                open_call(run, invocation, call)
            if not await settle_calls(run, agent, invocation):
                return None
        return Completed([call.result.content for call in invocation.calls])

    def close(self, run, invocation):
        self.closed.append(invocation.id)


def team(closed, *tools):
    scout = Agent("scout", model=ScriptedModel(["Found."]))
    steps = Team("steps", model=ScriptedModel([]), tools=tools, members=[scout])
    lead = ScriptedModel([Call("steps", {"input": "Go"}), "Done."])
    return Team("lead", model=lead, members=[steps.changed(driver=Checklist(closed))])


async def test_it_waits_for_an_approval_across_a_restart_and_delegates(serve):
    ran = []

    def look() -> str:
        ran.append("look")
        return "Looked."

    @tool(requires_approval=True)
    def pay() -> str:
        ran.append("pay")
        return "Paid."

    first = await serve(team([], look, pay))
    [asked] = (await first.send("Hi")).interrupts
    await first.agui.close()
    stream = await (await serve(team([], look, pay))).send(resume=[approve(asked)])

    results = [card["result"] for card in stream.of("SUBAGENT_FINISHED")]
    assert results == ["Found.", ["Looked.", "Paid.", "Found."]]
    assert (stream.text, ran) == ("Done.", ["look", "pay"])


async def test_a_stop_closes_it(serve):
    started, closed = [], []

    async def wait() -> str:
        started.append(True)
        await asyncio.Future()

    client = await serve(team(closed, wait))
    async with client.start("Hi") as stream:
        await until(lambda: started)
        await client.cancel()
        await stream.finish()
    assert closed == [stream.one("SUBAGENT_ERROR", code="stopped")["subagentRunId"]]
