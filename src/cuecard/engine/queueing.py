"""Bounds how many of an invocation's calls work at once. The others show as queued."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

from cuecard.core.values import present
from cuecard.engine.agent import AgentSpec
from cuecard.engine.run import Run
from cuecard.thread.fold import CallState

_UNBOUNDED = contextlib.nullcontext()


def slot(run: Run, agent: AgentSpec, call: CallState) -> AbstractAsyncContextManager[None]:
    """Holds one of the agent's `max_parallel` places. A call that waits for the user holds none."""
    if not agent.max_parallel or _only_waits(call):
        return _UNBOUNDED
    places = run.slots.setdefault(call.owner.id, asyncio.Semaphore(agent.max_parallel))
    return queued(run, call, places)


@contextlib.asynccontextmanager
async def queued(run: Run, call: CallState, places: asyncio.Semaphore) -> AsyncIterator[None]:
    """Take one of `places`, and tell readers if the call has to wait for it."""
    about = present(toolCallId=call.id, subagentRunId=call.child and call.child.id)
    if must_wait := places.locked() and not call.hidden:
        run.emit.custom(None, "cuecard.queued", about)
    async with places:
        if must_wait:
            run.emit.custom(None, "cuecard.started", about)
        yield


def _only_waits(call: CallState) -> bool:
    """Whether it is a delegation in which nothing can go on, so that a look into it is brief."""
    if not call.child or call.child.stop_requested or not call.child.open_calls:
        return False
    return all(below.waits or _only_waits(below) for below in call.child.open_calls)
