"""Two replicas on one PostgreSQL, in this process. Those that die are in test_processes.py."""

import asyncio
import contextlib
import dataclasses

import pytest
from support.client import run_input
from support.postgres import PASSWORD, at_port
from support.waiting import until

from cuecard import Agent, Limits, Team, tool
from cuecard.stores.postgres import PostgresStore, pool
from cuecard.testing import Call, ScriptedModel


@dataclasses.dataclass
class Shop:
    """Its clerk waits for `go`, and then asks to pay."""

    ran: list = dataclasses.field(default_factory=list)
    go: asyncio.Event = dataclasses.field(default_factory=asyncio.Event)

    @property
    def team(self):
        @tool
        async def wait() -> str:
            """Wait for the test."""
            self.ran.append("wait")
            await self.go.wait()
            return "Waited."

        @tool(requires_approval=True)
        def pay() -> str:
            """Pay."""
            self.ran.append("pay")
            return "Paid."

        steps = [Call("wait"), Call("pay"), "Done."]
        clerk = Agent("clerk", model=ScriptedModel(steps), tools=[wait, pay])
        model = ScriptedModel([Call("clerk", {"input": "Pay"}), "All done."])
        return Team("lead", model=model, members=[clerk])


@pytest.fixture
def shop():
    return Shop()


@pytest.fixture(params=["direct", "pgbouncer"])
async def replicas(request, database, serve, shop, monkeypatch):
    if request.param == "pgbouncer":
        database = at_port(database, request.getfixturevalue("bouncer").port)
    monkeypatch.setenv("CUECARD_DB", database)
    return await asyncio.gather(serve(shop.team), serve(shop.team))


async def approve(client, paused):
    [asked] = paused.interrupts
    answer = {"interruptId": asked["id"], "status": "resolved", "payload": {"approved": True}}
    return await client.send(resume=[answer])


async def test_another_replica_follows_and_approves(replicas, shop):
    first, second = replicas
    async with first.start("Pay") as sender:
        await until(lambda: shop.ran)
        async with second.follow() as follower:
            await follower.until("SUBAGENT_STARTED")
            shop.go.set()
            await follower.finish()
        await sender.finish()
    assert follower.frames == sender.frames

    done = await approve(second, follower)

    assert (done.text, shop.ran) == ("All done.", ["wait", "pay"])
    assert (await first.events()).frames == sender.frames + done.frames


async def test_another_replica_stops_a_run(replicas, shop):
    first, second = replicas
    async with first.start("Pay") as sender:
        await until(lambda: shop.ran)
        assert (await second.cancel()).json() == {"stopped": True}
        await sender.finish()

    assert (sender.outcome, shop.ran) == ("cancelled", ["wait"])
    assert (await second.thread())["status"] == "stopped"


async def test_all_readers_of_other_replicas_share_one_poll(database, serve, shop, monkeypatch):
    first, second = [await serve(shop.team, db=database) for _ in range(2)]
    polls, tails = [], PostgresStore.tails

    def counted(store, cursors):
        polls.append(len(cursors))
        return tails(store, cursors)

    monkeypatch.setattr(PostgresStore, "tails", counted)
    async with contextlib.AsyncExitStack() as stack:
        for thread in "abcde":
            sender = await stack.enter_async_context(first.start("Pay", thread))
            await sender.until("SUBAGENT_STARTED")
        await until(lambda: len(shop.ran) == 5)
        readers = [await stack.enter_async_context(second.follow(t)) for t in "abcde" * 4]

        await until(lambda: polls[-10:] == [5] * 10)

        shop.go.set()
        assert {(await reader.finish()).outcome for reader in readers} == {"interrupt"}


async def test_a_run_and_its_readers_outlive_a_crash_of_the_database(replicas, postgres, shop):
    first, second = replicas
    async with first.start("Pay") as sender:
        await until(lambda: shop.ran)
        async with second.follow() as follower:
            await asyncio.to_thread(postgres.stop, crash=True)
            shop.go.set()
            await asyncio.to_thread(postgres.start)
            await follower.finish()
        await sender.finish()

    assert follower.frames == sender.frames
    assert not sender.of("RUN_ERROR")
    assert ((await approve(second, sender)).text, shop.ran) == ("All done.", ["wait", "pay"])


async def test_a_long_outage_ends_the_stream_and_the_turn_goes_on_after_it(
    postgres, database, serve, shop, monkeypatch, caplog
):
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 0.3)
    client = await serve(shop.team, db=database, limits=Limits(lease_seconds=1))
    async with client.start("Pay") as sender:
        await until(lambda: shop.ran)
        await asyncio.to_thread(postgres.stop)
        try:
            shop.go.set()
            await sender.finish()
            refused = await client.http.post("/agui", json=run_input("Hi", "other"))
        finally:
            await asyncio.to_thread(postgres.start)

    assert (sender.last["code"], refused.status_code) == ("store_failed", 503)
    assert str(postgres.port) not in sender.last["message"] + refused.text
    assert "PostgreSQL failed" in caplog.text and PASSWORD not in caplog.text
    replay = await client.events(after=sender.frames)
    assert ((await approve(client, replay)).text, shop.ran) == ("All done.", ["wait", "pay"])
