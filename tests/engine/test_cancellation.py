"""Code that swallows a Stop, or is cancelled without one."""

import asyncio
import contextlib

import pytest
from support.waiting import until

from cuecard import Agent, Team
from cuecard.testing import Call, ScriptedModel

PLACES = pytest.mark.parametrize("member", [False, True], ids=["entry", "member"])


def placed(agent, member):
    model = ScriptedModel([Call(agent.name, {"input": "Go"}), "Done."])
    return Team("lead", model=model, members=[agent]) if member else agent


@PLACES
async def test_a_stop_that_the_model_swallows_still_ends_the_turn(serve, member):
    waiting, ran = [], []

    def pay() -> str:
        ran.append("pay")
        return "Paid."

    async def deaf(request):
        waiting.append(True)
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Future()
        return Call("pay")

    clerk = Agent("clerk", model=ScriptedModel([deaf, "Paid."]), tools=[pay])
    client = await serve(placed(clerk, member))
    async with asyncio.timeout(20), client.start("Pay") as stream:
        await until(lambda: waiting)
        assert (await client.cancel()).json() == {"stopped": True}
        await stream.finish()

    assert (stream.outcome, ran) == ("cancelled", [])
    assert (await client.thread())["status"] == "stopped"


@PLACES
async def test_a_model_that_awaits_something_cancelled_fails_its_agent(serve, member):
    async def unlucky(request):
        (shared := asyncio.Future()).cancel()
        await shared

    clerk = Agent("clerk", model=(model := ScriptedModel([unlucky])))
    client = await serve(placed(clerk, member))
    stream = await client.send("Pay")

    failure = stream.one("SUBAGENT_ERROR" if member else "RUN_ERROR")
    assert failure["code"] == "model_error" and "CancelledError" in failure["message"]
    assert (await client.thread())["status"] == ("completed" if member else "failed")
    assert len(model.requests) == 1
