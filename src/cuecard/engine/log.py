"""Where a run writes, as the engine sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Protocol

import orjson

from cuecard.core.facts import Fact, Status
from cuecard.core.values import Json, encodable

HeldMessages = Callable[[], Awaitable[list[Json]]]
"""Gives the AG-UI messages that a reader holds once it has every event written so far."""


class Audience(Protocol):
    """Whoever reads a run. A background run counts as read."""

    @property
    def absent(self) -> bool: ...

    async def arrival(self) -> None:
        """Waits until somebody reads it."""

    def guarding(self, deadline: asyncio.Timeout) -> AbstractContextManager[None]:
        """Inside the block, the deadline passes once nobody has read the run for a moment."""


class Log(Protocol):
    """One run's way into the store. Whatever is written between two awaits is one commit."""

    @property
    def control(self) -> Audience: ...

    @property
    def next_seq(self) -> int: ...

    @property
    def stopping(self) -> bool: ...

    def event(self, event: "bytes | Deltas") -> None: ...

    def fact(self, fact: Fact) -> None: ...

    def hurry(self, *, durable: bool) -> None:
        """Commit now, not at the next interval."""

    def sync_next(self) -> None:
        """Make the next commit durable, and let it come when it does."""

    def release(self, status: Status) -> None:
        """The run has ended."""

    async def flush(self) -> None:
        """Commit what has been written, durably, and wait for that."""

    async def commit_start(self) -> None:
        """Commit the start of this task's call, durably. A shutdown then lets that call be made."""

    async def drain(self) -> None:
        """Waits while the store is far behind."""

    async def clearance(self) -> None:
        """Waits until a tool or a model call may start. After a Stop it is cancelled."""


class Deltas:
    """The pieces of one text. Those that gather between two commits become one event."""

    __slots__ = ("_head", "_log", "_queued", "_taken", "pieces")

    def __init__(self, log: Log, event: Json) -> None:
        self._log, self._head = log, orjson.dumps(event)[:-1]
        self._queued, self._taken = False, 0
        self.pieces: list[str] = []

    def write(self, delta: str) -> None:
        self.pieces.append(delta)
        if not self._queued:
            self._queued = True
            self._log.event(self)

    def take(self) -> bytes:
        delta = encodable("".join(self.pieces[self._taken :]))
        self._queued, self._taken = False, len(self.pieces)
        return b'%b,"delta":%b}' % (self._head, orjson.dumps(delta))

    @property
    def text(self) -> str:
        return encodable("".join(self.pieces))
