"""Approvers behind hand-offs, in workflows, and in front of members."""

import pytest
from support.pausing import approve
from support.users import AUTH, signed

from cuecard import Agent, Gate, RemoteAgent, RunContext, tool, workflow
from cuecard.testing import Call, ScriptedModel

MANAGERS = {"managers": lambda user: user == "max"}


@pytest.mark.parametrize("shape", ["hand-off", "workflow", "member", "remote member"])
async def test_only_the_approvers_yes_runs_it_and_only_once(serve, connect, shape):
    ran = []

    @tool(approvers="managers" if shape in ("hand-off", "workflow") else None)
    def refund(ctx: RunContext) -> str:
        ran.append(ctx.user)
        return "Refunded."

    @workflow(tools=[refund])
    async def process(flow, input):
        return await flow.call(refund)

    clerk = Agent("clerk", model=ScriptedModel([Call("refund"), "Done."]), tools=[refund])
    if shape == "remote member":
        clerk = RemoteAgent(f"{(await serve(clerk, db='far.db')).url}/agui", name="clerk")
    if shape != "hand-off":
        member = process if shape == "workflow" else clerk
        gates = [] if shape == "workflow" else [Gate("clerk", approvers="managers")]
        model = ScriptedModel([Call(member.name, {"input": "Go"}), "Done."])
        clerk = Agent("billing", model=model, members=[member], gates=gates, max_parallel=1)
    model = ScriptedModel([Call(f"transfer_to_{clerk.name}")])
    team = Agent("triage", model=model, handoffs=[clerk])
    server = await serve(team, auth=AUTH, approvers=MANAGERS)
    ann, manager = (connect(server.url, headers=signed(name)) for name in ("ann", "max"))

    [asked] = (await ann.send("Refund")).interrupts
    [again] = (await ann.send(resume=[approve(asked)])).interrupts
    assert (again["id"], ran) == (asked["id"], [])
    for _ in range(2):
        await manager.http.post(f"/approvals/{asked['id']}", json={"approved": True})

    assert (await ann.events()).outcome == "success"
    assert ran == [None if shape == "remote member" else "ann"]
