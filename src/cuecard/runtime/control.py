"""Whether a run may start more work: somebody is reading it, and nobody has stopped it."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator

from cuecard.core.facts import Answered, Input

REJOIN_SECONDS = 1.5
"""How long a model's socket stays open after a hang-up, in case the reader comes right back."""


class RunControl:
    """What the outside wants of one live run: who reads it, what they send, and whether to stop."""

    def __init__(self, *, background: bool) -> None:
        self._background = background
        self._here = self._elsewhere = self._held = False
        self._clear, self._attended = asyncio.Event(), asyncio.Event()
        self._guarded: set[asyncio.Timeout] = set()
        self.absent = False
        self._alone_since: float | None = None
        self.stopping = False
        self.on_stop: Callable[[], object] = lambda: None
        self.on_inputs: Callable[[list[Input]], None] = lambda inputs: None
        self._update()

    @property
    def alone_for(self) -> float:
        return 0 if self._alone_since is None else time.monotonic() - self._alone_since

    async def clearance(self) -> None:
        while not self._clear.is_set():
            if self.stopping:  # A model or an SDK may have swallowed the first cancellation.
                raise asyncio.CancelledError
            await self._clear.wait()

    async def arrival(self) -> None:
        await self._attended.wait()

    @contextlib.contextmanager
    def guarding(self, deadline: asyncio.Timeout) -> Iterator[None]:
        self._guarded.add(deadline)
        if self.absent:
            self._schedule(deadline)
        try:
            yield
        finally:
            self._guarded.discard(deadline)

    def _schedule(self, deadline: asyncio.Timeout) -> None:
        if not deadline.expired():
            soon = asyncio.get_running_loop().time() + REJOIN_SECONDS
            deadline.reschedule(soon if self.absent else None)

    def read_here(self, watched: bool) -> None:
        self._here = watched
        self._update()

    def read_elsewhere(self, watched: bool) -> None:
        self._elsewhere = watched
        self._update()

    def deliver(self, inputs: list[Input]) -> None:
        """Whoever answers wants the run to go on, though they may not be able to read it."""
        if not self.stopping:
            self._background |= self.absent and any(isinstance(i, Answered) for i in inputs)
            self._update()
            self.on_inputs(inputs)

    def hold(self) -> None:
        """Start nothing more. What is under way goes on."""
        self._held = True
        self._update()

    def stop(self) -> None:
        if not self.stopping:
            self.stopping = True
            self.hold()
            self.on_stop()

    def _update(self) -> None:
        attended = self._background or self._here or self._elsewhere
        self._alone_since = None if attended else self._alone_since or time.monotonic()
        (self._attended.set if attended else self._attended.clear)()
        if self.absent == attended:
            self.absent = not attended
            for deadline in self._guarded:
                self._schedule(deadline)
        if attended and not self._held:
            self._clear.set()
        else:
            self._clear.clear()
