"""Seeded users do anything in any order, and the server dies under them.

CUECARD_TEST_SEEDS=100-400 runs other seeds.
"""

import asyncio
import os
import random
from collections import Counter

import pytest
from support.client import run_input, user
from support.crashes import mortal, until_cut

from cuecard import Agent, Limits, RunContext, Team, tool
from cuecard.testing import Call, Reply, ScriptedModel, fold

SEEDS = range(*map(int, os.environ.get("CUECARD_TEST_SEEDS", "0-8").split("-")))
LIMITS = Limits(lease_seconds=0.05, shutdown_seconds=0, recoveries=100)
STEPS = 14


def team(ran):
    async def charge(ctx: RunContext) -> str:
        ran[ctx.call_id] += 1
        ctx.state["charges"] = ctx.state.get("charges", 0) + 1
        await asyncio.sleep(0.004)
        return "charged"

    @tool(requires_approval=True)
    async def publish(ctx: RunContext) -> str:
        return await charge(ctx)

    @tool(idempotent=True)
    def look() -> str:
        return "seen"

    def script(*calls):
        steps = [Reply("Let me see", calls, "Hm so"), "That is all"]

        def step(request):
            return "Pong" if request.messages[-1].content == "Ping" else steps[0]

        return ScriptedModel([step, steps[1]], each_turn=True, pace=0.002)

    go, tools = {"input": "Go"}, [charge, publish, look]
    leaf = Agent("leaf", model=script(Call("look"), Call("charge"), Call("publish")), tools=tools)
    middle = Team("middle", model=script(Call("leaf", go)), members=[leaf])
    side = Agent("side", model=script(Call("charge"), Call("publish")), tools=tools)
    model = script(Call("middle", go), Call("side", go), Call("charge"))
    return Team("top", model=model, members=[middle, side], tools=tools)


class World:
    def __init__(self, seed, cleanup, connect):
        self.random, self.cleanup, self.connect = random.Random(seed), cleanup, connect
        self.ran, self.seen, self.approved = Counter(), {}, set()
        self.team, self.body = team(self.ran), None

    async def boot(self):
        self.server = await self.cleanup.enter_async_context(mortal(self.team, limits=LIMITS))
        self.client = self.connect(self.server.url)

    async def stored(self):
        answer = await self.client.http.get("/threads/t")
        return answer.json() if answer.status_code == 200 else {"interrupts": [], "messages": []}

    async def read(self, opening):
        """Read to the end, or hang up, stop or crash on the way."""
        how = self.random.choice(["finish", "finish", "hang up", "stop", "crash"])
        count = self.random.randrange(40)
        if how == "crash":
            self.server.crash_at(1 + count // 4, landed=self.random.random() < 0.5)
            stream = await until_cut(opening)
            await self.crash()
        else:
            async with opening as stream:
                while (how == "finish" or len(stream.frames) < count) and await stream.read():
                    pass
                if how == "stop":
                    await self.stop()
                    await stream.finish()
        self.note(stream)

    def note(self, stream):
        for frame in stream.frames if stream else ():
            if frame.id:
                assert self.seen.setdefault(frame.id, frame.event) == frame.event

    async def post(self, text=None, **fields):
        background = {"background": self.random.random() < 0.3}
        self.body = run_input(text, forwardedProps=background, **fields)
        await self.read(self.client.open(self.body))

    async def skips(self):
        return [{"interruptId": i["id"], "status": "cancelled"} for i in await self.interrupts()]

    async def interrupts(self):
        return (await self.stored())["interrupts"]

    async def send(self):
        await self.post("Work", resume=await self.skips())

    async def approve(self, approved=True):
        if not (interrupts := await self.interrupts()):
            return await self.send()
        chosen = self.random.sample(interrupts, self.random.randint(1, len(interrupts)))
        self.approved.update(each["toolCallId"] for each in chosen if approved)
        entry = {"status": "resolved", "payload": {"approved": approved}}
        text = "Work" if self.random.random() < 0.15 else None
        return await self.post(text, resume=[{"interruptId": i["id"], **entry} for i in chosen])

    async def deny(self):
        await self.approve(approved=False)

    async def resend(self):
        if self.body:
            fresh = {"runId": run_input()["runId"]} if self.body.get("resume") else {}
            await self.read(self.client.open(self.body | self.random.choice([{}, fresh])))

    async def regenerate(self):
        messages = (await self.stored())["messages"]
        if said := [at for at, message in enumerate(messages) if message["role"] == "user"]:
            await self.post(messages=messages[: self.random.choice(said) + 1])

    async def rejoin(self):
        if (await self.stored())["messages"]:
            await self.read(self.client.follow())

    async def stop(self):
        assert (await self.client.cancel()).status_code in (200, 404)

    async def crash(self):
        await self.server.crash()
        await self.boot()


ACTIONS = ["send", "approve", "approve", "deny", "stop", "resend", "rejoin", "regenerate", "crash"]


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_sequence_keeps_the_guarantees(seed, cleanup, connect):
    world = World(seed, cleanup, connect)
    await world.boot()
    await world.send()
    for _ in range(STEPS):
        await getattr(world, world.random.choice(ACTIONS))()

    client = world.client
    if (await world.stored())["messages"]:
        await client.events()  # Or the live run could ask something after we have looked.
    messages = [*(await world.stored())["messages"], user("Ping")]
    last = await client.send(messages=messages, resume=await world.skips())
    assert (last.outcome, last.text) == ("success", "Pong")

    stored = {}
    for branch in (await client.thread())["branches"]:
        stored.update((await client.events(branch=branch["id"])).frames)
    assert {key: stored.get(key) for key in world.seen} == world.seen
    assert sorted(map(int, stored)) == list(range(1, len(stored) + 1))
    assert set(world.ran.values()) <= {1}
    for event in stored.values():
        if event.get("toolCallId") in world.ran:
            assert event.get("toolCallName") != "publish" or event["toolCallId"] in world.approved
            assert "did not run" not in event.get("content", "")
    turns = fold((await client.events()).events)
    assert not [card for card in cards(turns) if card.status in ("running", "suspended")]


def cards(bodies):
    for body in bodies:
        yield body
        yield from cards(body.children)
