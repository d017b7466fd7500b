"""Follows the runs of other processes: one query a round, however many threads and readers."""

import asyncio
from collections import Counter

from cuecard.core.store import Chunk, Store

POLL_SECONDS = 0.05
Cursor = tuple[int, int]


class Poller:
    """Asks the store for new events on behalf of all readers whose run is in another process."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._wanted: Counter[Cursor] = Counter()
        self._next: asyncio.Task[dict[Cursor, list[Chunk]]] | None = None

    async def after(self, thread: int, cursor: int) -> list[Chunk] | None:
        """What the next round finds past `cursor`, or `None` if the thread has been deleted."""
        if not self._next:
            self._wanted = Counter()
            self._next = asyncio.create_task(self._round())
            # Its readers may all have left by the time that it fails.
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())
        wanted = self._wanted
        wanted[thread, cursor] += 1
        try:
            return (await asyncio.shield(self._next)).get((thread, cursor))
        finally:
            wanted[thread, cursor] -= 1

    async def _round(self) -> dict[Cursor, list[Chunk]]:
        await asyncio.sleep(POLL_SECONDS)
        self._next, cursors = None, list(+self._wanted)
        return await self._store.tails(cursors) if cursors else {}
