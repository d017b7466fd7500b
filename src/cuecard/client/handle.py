"""A response that is read in the background."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator
from typing import Any

from cuecard.client.view import ThreadView, TurnResult
from cuecard.core.values import Json


class TurnHandle:
    """A turn in progress. `async for` yields its AG-UI events, and `await` gives its result.

    A task of its own reads the events. So each loop gets all of them from the first, and
    cancelling a loop or a wait ends neither the reading nor the turn.
    """

    def __init__(self, view: ThreadView, events: AsyncGenerator[Json]) -> None:
        self.thread_id = view.thread_id
        self.events: list[Json] = []
        """Those that have arrived so far."""
        self._view = view
        self._watchers: list[Callable[[], None]] = []
        """Each is called after each event has been folded."""
        self._read_on(events)

    def _read_on(self, events: AsyncGenerator[Json]) -> None:
        self._reading = asyncio.create_task(self._read(events))
        _READING.add(self._reading)
        self._reading.add_done_callback(_READING.discard)

    @property
    def turn(self) -> TurnResult:
        """The turn so far."""
        return self._view.result(self.events)

    async def finish(self) -> TurnResult:
        """Read until the turn ends or waits. `await handle` is the same."""
        return await asyncio.shield(self._reading)

    def __await__(self) -> Generator[Any, None, TurnResult]:
        return self.finish().__await__()

    async def __aiter__(self) -> AsyncIterator[Json]:
        changed, given = asyncio.Event(), 0
        self._watchers.append(changed.set)
        self._reading.add_done_callback(lambda _: changed.set())
        try:
            while given < len(self.events) or not self._reading.done():
                if given < len(self.events):
                    yield self.events[given]
                    given += 1
                else:
                    changed.clear()
                    await changed.wait()
        finally:
            self._watchers.remove(changed.set)
        self._reading.result()

    async def _read(self, events: AsyncGenerator[Json]) -> TurnResult:
        async with contextlib.aclosing(events):
            async for event in events:
                self._view.feed(event)
                self.events.append(event)
                for watch in self._watchers:
                    watch()
        return self.turn


_READING: set[asyncio.Task[TurnResult]] = set()
"""An event loop holds its tasks only weakly, and a caller may drop the handle."""
