"""What the user might say next: one call of the entry agent's model, of which nothing is kept."""

import asyncio
import contextlib
import contextvars
from dataclasses import dataclass, field, replace

from cuecard.agents import Agent
from cuecard.core.errors import Refusal
from cuecard.core.limits import Limits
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


@dataclass(eq=False)
class Suggester:
    _live: dict[asyncio.Task[bytes], str] = field(default_factory=dict)
    """With their owners."""

    def suggest(self, worker: Worker, key: ThreadKey, request: RunRequest) -> Frames:
        own = sum(owner == key.owner for owner in self._live.values())
        if key.owner and own >= (limit := worker.limits.live_runs_per_user):
            raise Refusal(
                429, f"You are at the limit live_runs_per_user of {limit}. Try again soon."
            )
        if len(self._live) >= (limit := worker.limits.live_runs):
            raise Refusal(429, f"The server is at its limit live_runs of {limit}. Try again soon.")
        scratch = worker.resources.get(
            _Scratch, lambda: _Scratch(key.interface, worker.host.roster.entry, worker.limits)
        )
        task = asyncio.create_task(scratch.run(key, request))
        self._live[task] = key.owner
        task.add_done_callback(self._live.pop)
        return _once_done(task)


async def _once_done(task: asyncio.Task[bytes]) -> Frames:
    try:
        yield await asyncio.shield(task)
    finally:
        task.cancel()  # Only once after a hang-up, so that it can still stop and erase its turn.


class _Scratch:
    """A runtime on a database in memory, where a suggestion is a thread that is then erased."""

    def __init__(self, interface: str, entry: AgentSpec, limits: Limits) -> None:
        alone = _alone(entry)
        self._has_model = alone is not None
        limits = replace(limits, model_calls_per_run=1)
        self._runtime = Runtime(
            interface, Host(Roster(alone or entry), limits), store_at(":memory:")
        )
        self._serving = asyncio.create_task(self._runtime.serve(), context=contextvars.Context())

    async def run(self, asked: ThreadKey, request: RunRequest) -> bytes:
        """The frames of the whole run."""
        runtime, key = self._runtime, asked._replace(thread_id=new_id("suggestion"))
        tools = [tool for tool in request.inputs.tools if tool["name"] == TOOL]
        inputs = RunInputs(tools=tools, context=request.inputs.context, background=True)
        # Without a message, a run starts and finishes at once.
        messages = request.messages if self._has_model else []
        try:
            frames = await runtime.start(
                key, RunRequest(request.run_id, messages, inputs=inputs), None
            )
            async with contextlib.aclosing(frames):
                written = b"".join([piece async for piece in frames])
        except asyncio.CancelledError:
            await runtime.stop(key)
            raise
        finally:
            if row := await runtime.store.row(key):
                await runtime.store.delete(row.id)
        return b"".join(frame(_for_thread(event, asked.thread_id)) for event in events_in(written))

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


def _alone(entry: AgentSpec) -> AgentSpec | None:
    """The entry agent without its tools. A foreign one has no model that we could ask alone."""
    if not isinstance(entry.driver, ModelDriver):
        return None
    instructions = "\n\n".join(filter(None, [entry.description, INSTRUCTIONS]))
    return Agent(entry.name, model=entry.driver.model, title=entry.title, instructions=instructions)
