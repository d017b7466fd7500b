"""A team whose members work until a test lets them go, and the inputs that a live turn takes."""

import asyncio
import uuid

from cuecard import Agent, RunContext, Team, tool
from cuecard.testing import Call, ScriptedModel


class Office:
    """A lead, a clerk whose refund needs an approval, and a scout that searches until freed."""

    def __init__(self, refunds=1, **options):
        self.ran, self.searching, self.free = [], asyncio.Event(), asyncio.Event()

        @tool(requires_approval=True, editable=True)
        def refund(ctx: RunContext, euros: int) -> str:
            self.ran.append(euros)
            ctx.state["refunded"] = list(self.ran)
            return f"Refunded {euros}."

        async def search() -> str:
            self.searching.set()
            await self.free.wait()
            return "Crates."

        paying = [Call("refund", {"euros": 80 + at}) for at in range(refunds)]
        self.clerk = Agent("clerk", model=script(paying, "Paid."), tools=[refund], **options)
        self.scout = Agent("scout", model=script(Call("search"), "Found."), tools=[search])
        tasks = [Call(name, {"input": "Go"}) for name in ("clerk", "scout")]
        self.team = Team("lead", model=script(tasks, "Done."), members=[self.clerk, self.scout])


def script(first, last):
    return ScriptedModel([first, *[last] * 5], each_turn=True)


def user_texts(model):
    """What the user said, in a scripted model's latest request."""
    return [m.content for m in model.requests[-1].messages if type(m).__name__ == "UserMessage"]


async def asked(stream):
    """Read on to the next interrupt that is announced."""
    return (await stream.until("CUSTOM", name="cuecard.interrupt"))["value"]


async def card(stream, name):
    """The `subagentRunId` of a member, reading on until it has started."""
    while not (found := stream.of("SUBAGENT_STARTED", name=name)):
        assert await stream.read()
    return found[0]["subagentRunId"]


def told(stream, name):
    """The values of one of our CUSTOM events."""
    return [event["value"] for event in stream.of("CUSTOM", name=f"cuecard.{name}")]


async def answer(client, *entries, thread="t", **options):
    body = {"resume": list(entries)}
    return await client.http.post(f"/threads/{thread}/answers", json=body, **options)


async def steer(client, content, thread="t", **fields):
    body = {"id": uuid.uuid4().hex, "content": content, **fields}
    return await client.http.post(f"/threads/{thread}/messages", json=body)


async def stop_card(client, key, thread="t"):
    return await client.http.post(f"/threads/{thread}/cancel", json={"subagentRunId": key})
