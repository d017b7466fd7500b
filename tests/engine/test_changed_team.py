"""A stored thread meets another kind of agent, or another owner, than it was written with."""

import asyncio

import pytest
from support.pausing import above, approve, calls, read

from cuecard import Agent, RemoteAgent, tool
from cuecard.cli.moving import export_threads, import_threads


@pytest.fixture
def clerk(fake):
    def clerk(id, *steps, gated=False):
        @tool(requires_approval=gated)
        def pay() -> str:
            clerk.paid.append(id)
            return "Paid."

        return Agent("clerk", model=fake.model(*steps, id=id), tools=[pay])

    clerk.paid = []
    return clerk


async def test_our_agent_reads_what_its_foreign_forerunner_answered(serve, fake, clerk):
    far = await serve(above(fake, clerk("far", calls("pay"), "Inner words."), 1), db="far.db")
    before = await serve(RemoteAgent(f"{far.url}/agui", name="clerk"))
    assert (await before.send("Pay")).text == "Done."
    await before.agui.close()

    after = await serve(clerk("ours", "Yes."))
    assert (await after.send("Did you?")).text == "Yes."
    assert read(fake, "ours", "assistant") == ["Done."]


@pytest.mark.parametrize("depth", [0, 1], ids=["entry", "member"])
async def test_a_foreign_agents_pause_does_not_pass_to_ours(serve, fake, clerk, depth):
    far = await serve(clerk("far", calls("pay"), "Settled.", gated=True), db="far.db")
    before = await serve(above(fake, RemoteAgent(f"{far.url}/agui", name="clerk"), depth))
    [interrupt] = (await before.send("Pay")).interrupts
    await before.agui.close()

    after = await serve(above(fake, clerk("ours", "Hello."), depth))
    stream = await after.send(resume=[approve(interrupt)])

    assert (clerk.paid, len(fake.asked("ours"))) == ([], 0)
    assert stream.one("SUBAGENT_ERROR" if depth else "RUN_ERROR")["code"] == "agent_changed"
    assert (await after.send("Again")).outcome == "success"


async def test_a_remote_pause_goes_on_after_its_thread_is_given_an_owner(serve, fake, clerk):
    far = await serve(clerk("far", calls("pay"), "Settled.", gated=True), db="far.db")
    before = await serve(remote := RemoteAgent(f"{far.url}/agui"), db="old.db")
    [interrupt] = (await before.send("Pay")).interrupts
    await asyncio.to_thread(export_threads, "moved", db="old.db")
    await asyncio.to_thread(import_threads, "moved", db="new.db", owner="ann")

    after = await serve(remote, db="new.db", auth=lambda: "ann")
    assert (await after.send(resume=[approve(interrupt)])).text == "Settled."
    assert clerk.paid == ["far"]
