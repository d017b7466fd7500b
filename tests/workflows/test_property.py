"""Random workflows, each crashed at every commit, end as an unbroken run does.

CUECARD_TEST_FUZZ=20 runs twenty times the workflows, with other seeds.
"""

import asyncio
import contextlib
import itertools
import json
import random
import sqlite3
from collections import Counter

import pytest
from support.client import Client, run_input
from support.crashes import mortal, until_cut
from support.fuzz import chances

from cuecard import Agent, StepError, ToolError, Workflow, tool
from cuecard.testing import Reply, ScriptedModel

LEAVES = ["run", "run", "call", "call", "gate", "ask", "map", "bad_run", "bad_call", "timeout"]
BRANCHES = ["sequence", "branch", "loop", "gather", "group", "race", "nested"]


def program(chance, depth):
    if not depth or chance.random() < 0.15:
        return [chance.choice(LEAVES)]
    return [chance.choice(BRANCHES), program(chance, depth - 1), program(chance, depth - 1)]


class World:
    """Plays a program. Each step has a place in it, and takes a time that differs at every try."""

    def __init__(self, whole, chance):
        self.ran, self.asked, self.chance = Counter(), Counter(), chance

        async def work(place: str, ticket: int) -> str:
            self.ran[place] += 1
            await self.dawdle()
            if "bad" in place:
                raise ToolError("No.")
            return place

        @tool(idempotent=True)
        async def hang():
            await asyncio.Future()

        async def answer(request):
            place = request.messages[0].content.split()[0]
            self.asked[place] += 1
            await self.dawdle()
            return Reply(error="Down.") if "bad" in place else place

        async def inner(flow, input):
            return await Player(flow).play(*json.loads(input))

        async def outer(flow, input):
            return json.dumps(await Player(flow).play(whole, "0"))

        tools = [work, hang, tool(name="gated", requires_approval=True)(work)]
        members = [Agent("agent", model=ScriptedModel([answer]))]
        nested = Workflow(inner, members=members, tools=tools)
        self.entry = Workflow(outer, members=[*members, nested], tools=tools)

    async def dawdle(self):
        await asyncio.sleep(self.chance.choice([0, 0, 0.002, 0.01]))


class Player:
    """One execution. Its tickets, which go into the steps, follow the order of the results."""

    def __init__(self, flow):
        self.flow, self.tickets = flow, itertools.count()

    async def play(self, node, place):
        kind, *parts = node
        if parts:
            return await self.branch(kind, parts, place)
        place = f"{place}.{kind}"
        self.flow.ctx.state[place] = self.flow.ctx.state.get(place, 0) + 1
        self.flow.ctx.emit("reached", place)
        try:
            return await self.leaf(kind, place, next(self.tickets))
        except StepError as error:
            return error.code
        except TimeoutError:
            return "late"

    async def leaf(self, kind, place, ticket):
        flow = self.flow
        match kind:
            case "run" | "bad_run":
                return await flow.run("agent", f"{place} {ticket}")
            case "map":
                return await flow.map("agent", [f"{place}{n} {ticket}" for n in "abc"], at_once=2)
            case "ask":
                return await flow.ask(f"{place} {ticket}")
            case "timeout":
                return await asyncio.wait_for(flow.call("hang"), 0.01)
        return await flow.call("gated" if kind == "gate" else "work", place=place, ticket=ticket)

    async def branch(self, kind, parts, place):
        def part(index, mark=""):
            return self.play(parts[index], f"{place}.{index}{mark}")

        match kind:
            case "branch":
                first = await part(0)
                return [first, await part(1, "a") if len(str(first)) % 2 else await part(0, "b")]
            case "loop":
                return [await part(0, mark) for mark in "ab"]
            case "gather":
                return await asyncio.gather(part(0), part(1))
            case "group":
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(part(index)) for index in (0, 1)]
                return [task.result() for task in tasks]
            case "race":
                tasks = [asyncio.create_task(part(index)) for index in (0, 1)]
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                between = await self.leaf("run", f"{place}.won", tasks.index(done.pop()))
                return [between, *await asyncio.gather(*tasks)]
            case "nested" if ".in" not in place:
                return await self.flow.run("inner", [["gather", *parts], f"{place}.in"])
        return [await part(0), await part(1)]


async def converse(client, first):
    """Send, and answer one request at a time, until the turn ends or the server dies."""
    stream = await until_cut(client.open(first))
    if stream and stream.ended:
        stream = await until_cut(client.follow())
    while stream and stream.ended and stream.outcome == "interrupt":
        asked = stream.interrupts[0]
        payload = {"approved": True} if asked["reason"] == "tool_call" else {"answers": ["yes"]}
        resume = [{"interruptId": asked["id"], "status": "resolved", "payload": payload}]
        stream = await until_cut(client.open(run_input(resume=resume)))


@contextlib.asynccontextmanager
async def served(world, db):
    async with mortal(world.entry, db=db) as server:
        client = Client(server.url)
        async with contextlib.aclosing(client.http):
            yield server, client


def stored(db, tag):
    with contextlib.closing(sqlite3.connect(db)) as connection:
        rows = connection.execute("SELECT facts FROM facts ORDER BY entry").fetchall()
    return [fields for (row,) in rows for kind, fields in json.loads(row) if kind == tag]


def effects(replay):
    """The reply, the emits and the writes to the state, in no order."""
    emits = sorted(event["value"] for event in replay.of("CUSTOM", name="reached"))
    changes = [change for event in replay.of("STATE_DELTA") for change in event["delta"]]
    return replay.text, emits, sorted((change["path"], change["value"]) for change in changes)


@pytest.mark.parametrize("seed", [chance.getrandbits(32) for chance in chances("workflows", 3)])
async def test_a_random_workflow_survives_a_crash_at_every_commit(seed):
    chance = random.Random(seed)
    whole, first = program(chance, chance.choice([2, 2, 3])), run_input("Go")
    async with served(World(whole, chance), "unbroken.db") as (_, client):
        await converse(client, first)
        unbroken = await client.events()
    assert unbroken.outcome == "success", whole
    compared = 0
    for commit in itertools.count(1):
        world, db, where = World(whole, chance), f"{commit}.db", f"commit {commit} of {whole}"
        async with served(world, db) as (server, client):
            server.crash_at(commit, landed=True)
            await converse(client, first)
            if not server.dead:
                break
        replied = [each["text"] for each in stored(db, "replied") if each["ending"] == "complete"]
        async with served(world, db) as (_, client):
            await converse(client, first)
            replay = await client.events()
        assert replay.outcome == "success", (where, replay.last)
        assert set(world.ran.values()) <= {1}, where
        assert all(world.asked[place] == 1 for place in replied), where
        if not any(
            "outcome is unknown" in each["content"] for each in replay.of("TOOL_CALL_RESULT")
        ):
            assert effects(replay) == effects(unbroken), where
            compared += 1
    print(f"{commit - 1} crashes, of which {compared} cut off no tool")
    assert compared
