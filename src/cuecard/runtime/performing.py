"""Builds a `Run` on a log whose lease the worker is taking, and drives it to its end."""

import asyncio
import contextlib
from collections.abc import Callable

from cuecard.core.agent import AgentSpec
from cuecard.core.context import LoadUser
from cuecard.core.limits import Limits
from cuecard.core.request import RunInputs
from cuecard.core.resources import Resources
from cuecard.core.store import Store, ThreadKey
from cuecard.engine import turn
from cuecard.engine.run import Run
from cuecard.runtime.run_log import RunLog
from cuecard.thread.fold import Thread


class Performer:
    """Starts the runs of one worker, with what they all share."""

    def __init__(
        self,
        entry: AgentSpec,
        store: Store,
        limits: Limits,
        resources: Resources,
        load_user: LoadUser | None,
    ) -> None:
        self._load_user = load_user
        self._entry, self._store, self._limits, self._resources = entry, store, limits, resources

    def start(
        self,
        log: RunLog,
        key: ThreadKey,
        thread: Thread,
        run_id: str,
        inputs: RunInputs,
        begin: Callable[[Run], None],
        token: str | None = None,
        user: object = None,
    ) -> asyncio.Task[None]:
        """Write the run's opening with `begin`. The task does the rest, once the lease is taken."""
        run = Run(
            id=run_id,
            key=key,
            thread=thread,
            entry=self._entry,
            inputs=inputs,
            limits=self._limits,
            resources=self._resources,
            log=log,
            token=token,
            user=user,
            load_user=self._load_user,
        )
        begin(run)
        return asyncio.create_task(_perform(run, log))


async def _perform(run: Run, log: RunLog) -> None:
    task, attention = asyncio.current_task(), log.attention
    assert task
    try:
        while not (log.claimed or log.closed):
            await log.changed()
        if log.claimed:
            run.trace.start()
        if not (attention.stopping or log.sealed):
            attention.on_stop = task.cancel
            with contextlib.suppress(asyncio.CancelledError):
                await turn.carry_on(run)
        if attention.stopping and not log.sealed:
            turn.stop(run)
        attention.on_stop = lambda: None
        while log.sealed and not log.closed:  # The last commit can still fail the run.
            await log.changed()
    finally:
        attention.on_stop = lambda: None
        if not log.sealed:  # The event loop is ending, and another process goes on.
            log.close(turn.INTERRUPTED)
        run.trace.end(log.failure)
