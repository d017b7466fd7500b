"""What each replica serves: three levels of agents, whose tools note in a file that they ran."""

import asyncio
import os
import time
from pathlib import Path

from fastapi import FastAPI

from cuecard import AGUI, Agent, Limits, Team, tool
from cuecard.core.model import UserMessage
from cuecard.testing import Call, Reply, ScriptedModel

LEDGER = Path("ledger")
TOOL_SECONDS = 0.15
LIMITS = Limits(lease_seconds=2, keepalive_seconds=0.5, shutdown_seconds=0.5, recoveries=20)


def note(name, order):
    with LEDGER.open("a") as file:
        file.write(f"{os.getpid()} {name} {order}\n")


@tool
async def look_up(order: str) -> str:
    """Look an order up."""
    note("look_up", order)
    await asyncio.sleep(TOOL_SECONDS)
    return f"look_up {order}"


@tool(requires_approval=True)
def pay(order: str) -> str:
    """Pay for an order."""
    note("pay", order)
    time.sleep(TOOL_SECONDS)
    return f"pay {order}"


@tool
async def mail(order: str) -> str:
    """Tell the customer."""
    note("mail", order)
    await asyncio.sleep(TOOL_SECONDS)
    return f"mail {order}"


def order_of(request):
    return [m.content for m in request.messages if isinstance(m, UserMessage) and m.opens_turn][-1]


def model(argument, *steps):
    """Each step calls these names once with the order, so a second line in the ledger is ours."""

    def calling(names):
        return lambda request: Reply(
            "One moment, please.", [Call(name, {argument: order_of(request)}) for name in names]
        )

    last = [lambda request: f"That is all for {order_of(request)}"] * 10  # A message asks again.
    script = [*map(calling, steps), *last]
    return ScriptedModel(script, each_turn=True, pace=0.01)


def app():
    analyst = Agent("analyst", model=model("order", ["look_up"]), tools=[look_up])
    clerk = Agent("clerk", model=model("order", ["pay"], ["mail"]), tools=[pay, mail])
    office = Team("office", model=model("input", ["analyst", "clerk"]), members=[analyst, clerk])
    lead = Team("lead", model=model("input", ["office"]), members=[office])
    served = FastAPI()
    served.include_router(AGUI(lead, limits=LIMITS).get_router())
    return served
