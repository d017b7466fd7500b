"""A recovered run agrees with what hooks and guards decided before the crash."""

import asyncio
import itertools
from dataclasses import replace

import pytest
from support.client import run_input, user
from support.crashes import mortal, until_cut
from support.guarding import SECRET, Censor, all_read, hook

from cuecard import Agent, Team
from cuecard.testing import Call, Reply, ScriptedModel


def desk(ran):
    """Its hooks and guards each take one word out, and one guard never says the same twice."""
    numbers = itertools.count()

    async def number(ctx, text):
        await asyncio.sleep(0.03)  # So that verdicts fall into different commits.
        return f"{text} #{next(numbers)}"

    async def around_model(ctx, request, proceed):
        reply = await proceed(request)
        return replace(reply, text=reply.text.replace("draft", "final"))

    async def around_tool(ctx, call, proceed):
        await proceed(call)
        return "Paid."

    async def pay() -> str:
        ran.append("pay")
        return "iban"

    model = ScriptedModel([Reply("A draft.", [Call("pay")]), "Paid with pin."])
    guards = {"input_guards": [number], "output_guards": [Censor("pin", "***")]}
    clerk = Agent("clerk", model=model, tools=[pay], **guards)
    model = ScriptedModel([Call("clerk", {"input": "Go"}), "Done.", "Still here."])
    team = Team("lead", model=model, members=[clerk], input_guards=[Censor(), number])
    return team, clerk, [hook(around_model, around_tool)]


@pytest.mark.parametrize("landed", [False, True], ids=["before", "after"])
async def test_a_guarded_and_hooked_turn_survives_a_crash_at_every_commit(connect, landed):
    for commit in itertools.count(1):
        team, clerk, hooks = desk(ran := [])
        first, db = run_input(messages=[user(SECRET), user("Pay")]), f"{commit}.db"
        async with mortal(team, db=db, hooks=hooks) as server:
            server.crash_at(commit, landed=landed)
            await until_cut(connect(server.url).open(first))
            if not server.dead:
                break
        async with mortal(team, db=db, hooks=hooks) as server:
            client = connect(server.url)
            await until_cut(client.open(first))
            replay = await client.events()
            assert (await client.send("And now?")).text == "Still here."

        where, read = f"commit {commit}", all_read(team, clerk)
        assert replay.outcome == "success" and len(ran) <= 1, where
        assert "A final." in read and "Paid with ***." in read, where
        assert SECRET not in read, where
        assert not any(word in f"{read}{replay.events}" for word in ("draft", "iban", "pin.")), (
            where
        )
        assert len(replay.of("CUSTOM", name="cuecard.blocked")) == 1, where
        pays = {request.messages[1].content for request in team.model.requests}
        tasks = {request.messages[0].content for request in clerk.model.requests}
        assert len(pays) == 1, where
        assert len(tasks) == len(replay.of("SUBAGENT_FINISHED")) == 1, where
    assert commit > 5
