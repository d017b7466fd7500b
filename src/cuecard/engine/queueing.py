"""Bounds how many of an invocation's calls work at once. The others show as queued."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

from cuecard.core.values import present
from cuecard.engine.agent import AgentSpec
from cuecard.engine.run import Run
from cuecard.thread.turns import CallState

_UNBOUNDED = contextlib.nullcontext()


def slot(run: Run, agent: AgentSpec, call: CallState) -> AbstractAsyncContextManager[None]:
    """Holds one of the agent's `max_parallel` places. A call that waits for the user holds none."""
    bounds = [run.slots[call.id]] if call.id in run.slots else []
    if agent.max_parallel:
        key = f"{call.owner.id} {agent.name}"  # After a hand-off, another bound holds.
        bounds.append(run.slots.setdefault(key, asyncio.Semaphore(agent.max_parallel)))
    return queued(run, call, bounds) if bounds and not _only_waits(call) else _UNBOUNDED


@contextlib.asynccontextmanager
async def queued(run: Run, call: CallState, bounds: list[asyncio.Semaphore]) -> AsyncIterator[None]:
    """Take a place in each of `bounds`, and tell readers if the call has to wait for one."""
    about = present(toolCallId=call.id, subagentRunId=call.child and call.child.id)
    waited = False
    async with contextlib.AsyncExitStack() as held:
        for places in bounds:
            if places.locked() and not (waited or call.hidden):
                waited = True
                run.emit.custom(None, "cuecard.queued", about)
            await held.enter_async_context(places)
        if waited:
            run.emit.custom(None, "cuecard.started", about)
        yield


def _only_waits(call: CallState) -> bool:
    """Whether it is a delegation in which nothing can go on, so that a look into it is brief."""
    if not call.child or call.child.stop_requested or not call.child.open_calls:
        return False
    return all(below.waits or _only_waits(below) for below in call.child.open_calls)
