"""Seeded users do anything in any order, on two servers, and one dies under them.

CUECARD_TEST_SEEDS=100-400 runs other seeds.
"""

import asyncio
import contextlib
import os
import random
from collections import Counter
from functools import partial

import pytest
from support import sent
from support.client import run_input, user
from support.crashes import until_cut
from support.pairs import Pair, quicken

from cuecard import Agent, RunContext, Team, tool
from cuecard.testing import Call, Reply, ScriptedModel

SEEDS = range(*map(int, os.environ.get("CUECARD_TEST_SEEDS", "0-8").split("-")))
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
        def first(request):
            pinged = request.messages[-1].content == "Ping"
            return "Pong" if pinged else Reply("Let me see", calls, "Hm so")

        return ScriptedModel([first, *["That is all"] * 50], each_turn=True, pace=0.002)

    go, tools = {"input": "Go"}, [charge, publish, look]
    leaf = Agent("leaf", model=script(Call("look"), Call("charge"), Call("publish")), tools=tools)
    middle = Team("middle", model=script(Call("leaf", go)), members=[leaf])
    side = Agent("side", model=script(Call("charge"), Call("publish")), tools=tools)
    model = script(Call("middle", go), Call("side", go), Call("charge"))
    return Team("top", model=model, members=[middle, side], tools=tools)


class World:
    def __init__(self, seed, pair, ran):
        self.random, self.pair, self.ran = random.Random(seed), pair, ran
        self.seen, self.approved, self.inputs = {}, set(), []
        self.body = self.stream = None

    @property
    def client(self):
        return self.pair.client

    async def stored(self):
        answer = await self.client.http.get("/threads/t")
        return answer.json() if answer.status_code == 200 else {"interrupts": [], "messages": []}

    async def read(self, opening):
        """Read while other tabs send inputs."""

        @contextlib.asynccontextmanager
        async def watched():
            async with opening as self.stream:
                yield self.stream

        async with self.meddling(self.random.choice([0, 0, 2, 5]), seconds=0.2):
            await self.read_somehow(watched())

    @contextlib.asynccontextmanager
    async def meddling(self, count, seconds):
        """Send that many inputs, each at its own moment within `seconds`."""
        async with asyncio.TaskGroup() as tasks:
            for _ in range(count):
                tasks.create_task(self.send_input(random.Random(self.random.random()), seconds))
            yield

    async def send_input(self, random, seconds):
        """Mostly about the latest cards and interrupts, and at times twice at once."""
        await asyncio.sleep(random.uniform(0, seconds))
        events = [*self.seen.values(), *(self.stream.events if self.stream else ())]
        cards = [e["subagentRunId"] for e in events if e["type"] == "SUBAGENT_STARTED"][-4:]
        asked = sent.told(events, "interrupt")[-2:]
        kind = random.choice(["answer", "answer", "message", "message to a card", "stop"])
        if kind == "answer" and asked:
            interrupt, approved = random.choice(asked), random.random() < 0.6
            if not (spoilt := random.random() < 0.15) and approved:
                self.approved.add(interrupt["toolCallId"])
            inputs = [sent.answer(interrupt, approved, spoilt=spoilt)]
            rival = sent.answer(interrupt, approved=False)
        elif kind == "stop" and cards:
            inputs, rival = ([sent.card_stop(random.choice(cards))], sent.card_stop(cards[-1]))
        else:
            card = random.choice(cards) if cards and kind != "message" else None
            inputs = [first := sent.message(card)]
            rival = sent.Sent(first.route, first.about, first.body)
        self.inputs += (inputs := [*inputs, rival] if random.random() < 0.3 else inputs)
        posts = (partial(self.pair.post, elsewhere=random.random() < 0.5) for _ in inputs)
        await asyncio.gather(*map(sent.Sent.send, inputs, posts))

    async def meddle(self):
        """Inputs meet each other on a turn that nobody reads, and perhaps a Stop or a crash."""
        rival = self.random.choice([None, None, self.stop, self.crash])
        async with self.meddling(self.random.randint(1, 4), seconds=0.02):
            await asyncio.sleep(self.random.uniform(0, 0.03))
            if rival:
                await rival()

    async def read_somehow(self, opening):
        """Read to the end, or hang up, stop or crash on the way."""
        how = self.random.choice(["finish", "finish", "hang up", "stop", "crash"])
        count = self.random.randrange(40)
        if how == "crash":
            self.pair.server.crash_at(1 + count // 4, landed=self.random.random() < 0.5)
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
        await self.pair.crash()

    async def delete(self):
        """In the middle of a turn and of its inputs."""
        async with self.client.start("Work", resume=await self.skips()) as self.stream:
            async with self.meddling(5, seconds=0.15):
                await asyncio.sleep(self.random.uniform(0, 0.15))
                deleter = self.random.choice([self.client, self.pair.other])
                assert (await deleter.delete()).is_success
            await self.stream.finish()


ACTIONS = ["send", "approve", "approve", "deny", "stop", "resend", "rejoin", "regenerate", "crash"]
ACTIONS += ["meddle"] * 3


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_sequence_keeps_the_guarantees(seed, cleanup, connect, monkeypatch):
    quicken(monkeypatch)
    pair = await cleanup.enter_async_context(Pair(team(ran := Counter()), connect))
    world = World(seed, pair, ran)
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
    events = [stored[key] for key in sorted(stored, key=int)]
    assert sent.wrong_inputs(world.inputs, events) == []
    assert {key: stored.get(key) for key in world.seen} == world.seen
    assert sorted(map(int, stored)) == list(range(1, len(stored) + 1))
    assert set(world.ran.values()) <= {1}
    for event in stored.values():
        if event.get("toolCallId") in world.ran:
            assert event.get("toolCallName") != "publish" or event["toolCallId"] in world.approved
            assert "did not run" not in event.get("content", "")
    assert list(sent.unsettled_cards((await client.events()).events)) == []

    await world.delete()
    assert list(sent.odd_replies(world.inputs, [])) == []
    assert (await sent.message().send(partial(pair.post, elsewhere=True))).status == 404
    assert (await client.http.get("/threads/t")).status_code == 404
    assert set(ran.values()) <= {1}
