"""What the user might say next: one call of the entry agent's model, of which nothing is kept."""

import asyncio
import contextlib
import contextvars
from dataclasses import replace

from cuecard.agents import Agent
from cuecard.core.request import RunInputs, RunRequest
from cuecard.core.store import ThreadKey
from cuecard.core.values import Json, new_id
from cuecard.engine.agent import AgentSpec
from cuecard.engine.host import Host
from cuecard.engine.model.driver import ModelDriver
from cuecard.engine.roster import Roster
from cuecard.runtime.runtime import Frames, Runtime
from cuecard.runtime.worker import Worker
from cuecard.stores import store_at
from cuecard.thread.replay import events_in, frame

TOOL = "copilotkitSuggest"
INSTRUCTIONS = f"Answer the last message with one call of {TOOL}, and nothing else."


async def suggest(worker: Worker, key: ThreadKey, request: RunRequest) -> Frames:
    scratch = worker.resources.get(_Scratch, lambda: _Scratch(key.interface, worker.host))
    return _once_done(await scratch.start(key, request))


def without_asides(request: RunRequest, body: Json, roster: Roster) -> RunRequest:
    """Less the messages that `body` marks as mid-turn, where a member may have blocked one."""
    speakers = roster.speakers(roster.entry)
    if not any(agent.input_guards for agent in roster if agent not in speakers):
        return request
    asides = set()
    for message in body.get("messages") or ():
        match message:
            case {"id": str(key), "metadata": {"midTurn": True}}:
                asides.add(key)
    return replace(request, messages=[m for m in request.messages if m["id"] not in asides])


async def _once_done(task: asyncio.Task[bytes]) -> Frames:
    try:
        yield await asyncio.shield(task)
    finally:
        task.cancel()  # Only once after a hang-up, so that it can still stop and erase its turn.


class _Scratch:
    """A runtime on a database in memory, where a suggestion is a thread that is then erased.

    It holds suggestions to the limits on live runs, and counts them apart from real turns.
    """

    def __init__(self, interface: str, host: Host) -> None:
        alone = _alone(host.roster)
        self._has_model = alone is not None
        limits = replace(host.limits, model_calls_per_run=1)
        roster = Roster(alone) if alone else host.roster
        host = replace(host, roster=roster, limits=limits, listeners={})
        self._runtime = Runtime(interface, host, store_at(":memory:"))
        self._serving = asyncio.create_task(self._runtime.serve(), context=contextvars.Context())

    async def start(self, asked: ThreadKey, request: RunRequest) -> asyncio.Task[bytes]:
        """The task gives the frames of the whole run. Cancelling it stops the run."""
        key = asked._replace(thread_id=new_id("suggestion"))
        tools = [tool for tool in request.inputs.tools if tool["name"] == TOOL]
        inputs = RunInputs(
            tools=tools,
            context=request.inputs.context,
            background=True,
            user_type=request.inputs.user_type,
        )
        # Without a message, a run starts and finishes at once.
        messages = request.messages if self._has_model else []
        alone = RunRequest(
            request.run_id, messages, inputs=inputs, token=request.token, user=request.user
        )
        frames = await self._runtime.start(key, alone, None)
        return asyncio.create_task(self._read(key, frames, asked.thread_id))

    async def _read(self, key: ThreadKey, frames: Frames, thread_id: str) -> bytes:
        runtime = self._runtime
        try:
            async with contextlib.aclosing(frames):
                written = b"".join([piece async for piece in frames])
        except asyncio.CancelledError:
            await runtime.stop(key)
            raise
        finally:
            if row := await runtime.store.row(key):
                await runtime.store.delete(row.id)
        return b"".join(frame(_for_thread(event, thread_id)) for event in events_in(written))

    async def close(self) -> None:
        self._serving.cancel()
        await asyncio.wait([self._serving])


def _for_thread(event: Json, thread_id: str) -> Json:
    """An event under the client's thread id, without the messages that the client has sent."""
    if "threadId" in event:
        event["threadId"] = thread_id
    if "input" in event:
        event["input"] |= {"threadId": thread_id, "messages": []}
    return event


def _alone(roster: Roster) -> AgentSpec | None:
    """The entry agent without its tools. A foreign one has no model that we could ask alone.

    A request does not name the thread that its messages are from. So they pass the input guards
    again, of every agent that may have spoken there.
    """
    entry = roster.entry
    if not isinstance(entry.driver, ModelDriver):
        return None
    instructions = "\n\n".join(filter(None, [entry.description, INSTRUCTIONS]))
    return Agent(
        entry.name,
        model=[entry.driver.model, *entry.driver.fallbacks],
        title=entry.title,
        instructions=instructions,
        hooks=entry.hooks,
        input_guards=[guard for agent in roster.speakers(entry) for guard in agent.input_guards],
        output_guards=entry.output_guards,
    )
