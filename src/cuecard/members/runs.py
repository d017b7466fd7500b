"""Finds the requested run in a response, which may replay earlier ones and may never close."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator

from cuecard.core.values import Json

PARTING_SECONDS = 2
"""How long we wait for an endpoint to close its response, or to confirm a Stop."""
REPLAY_SECONDS = 0.5
"""A replay comes at once. A run that takes longer is live, whatever its id."""
NEXT_RUN_SECONDS = 10
"""How long we wait for the requested run, after one that may have been a replay."""
TERMINAL = ("RUN_FINISHED", "RUN_ERROR")


async def without_replays(
    events: AsyncIterator[Json], thread_id: str, run_id: str
) -> AsyncGenerator[Json]:
    """The events, up to the response's end or a short while after its last run's.

    A run of our thread with another id is held back. If a run follows it, it was a replay, and
    only its state counts, since that is the base of later patches. Otherwise it is the answer of
    an endpoint that makes its own ids.

    We read on after a run has ended because a late `RUN_ERROR` may follow, and because some
    endpoints store their session then, which a hang-up would cut.
    """
    reader = _Reader(events)
    held: list[Json] = []
    state: list[Json] = []
    deadline: float | None = None
    ended = requested = False
    try:
        while (event := await reader.next(deadline)) is not None or (held and not ended):
            if event is None:
                for each in (held[0], *state, *held[1:]):
                    yield each
                held, state, deadline = [], [], None
                continue
            kind = event.get("type")
            if kind == "RUN_STARTED" and (ended or not held):
                state += [each for each in held if each.get("type") in _STATE]
                requested = requested or event.get("runId") == run_id
                held, ended, deadline = [], False, None
                if not requested and event.get("threadId") == thread_id:
                    held, deadline = [event], time.monotonic() + REPLAY_SECONDS
                    continue
                for each in (event, *state):
                    yield each
                state = []
                continue
            if kind in TERMINAL and not ended:
                ended = True
                deadline = time.monotonic() + (NEXT_RUN_SECONDS if held else PARTING_SECONDS)
            if held:
                held.append(event)
            else:
                yield event
        for each in (*held[:1], *state, *held[1:]):
            yield each
    finally:
        await reader.close()


_STATE = ("STATE_SNAPSHOT", "STATE_DELTA")


class _Reader:
    """Reads with a deadline that, unlike a timeout, leaves the stream fit to be read again."""

    def __init__(self, events: AsyncIterator[Json]) -> None:
        self._events = events
        self._reading: asyncio.Future[Json | None] | None = None

    async def next(self, deadline: float | None) -> Json | None:
        """`None` at the stream's end, and at the deadline."""
        if deadline is None and not self._reading:
            return await anext(self._events, None)
        if deadline is not None and deadline <= time.monotonic():
            return None
        self._reading = self._reading or asyncio.ensure_future(anext(self._events, None))
        await asyncio.wait([self._reading], timeout=deadline and deadline - time.monotonic())
        if not self._reading.done():
            return None
        done, self._reading = self._reading, None
        return done.result()

    async def close(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.gather(self._reading, return_exceptions=True)
