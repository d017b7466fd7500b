"""One response as a client reads it, while it streams and once it has ended."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from cuecard.client import ThreadView, TurnHandle, TurnResult
from cuecard.client.in_process import Exchange
from cuecard.core.encoding import loads
from cuecard.core.values import Json
from cuecard.testing.controls import Controls, Input
from cuecard.testing.order import OrderChecker, OrderError
from cuecard.thread.cards import Turn


class CheckedView(ThreadView):
    """A view that raises `OrderError` for an event that breaks the protocol."""

    def __init__(self, thread_id: str, *, whole_thread: bool) -> None:
        super().__init__(thread_id)
        self.checker = OrderChecker(whole_thread=whole_thread)
        self.last_event_id: bytes | None = None
        """Where the last response ended, if it was read whole and a later one can go on there."""

    def feed(self, event: Json) -> None:
        self.checker.feed(event)
        super().feed(event)


class Link(NamedTuple):
    """What a `LiveTurn` needs of its `Chat`."""

    cancel: Callable[[], Awaitable[None]]
    submit: Callable[["LiveTurn", Input], Awaitable[TurnResult]]
    release: Callable[["LiveTurn"], Awaitable[None]]


class LiveTurn(TurnHandle, Controls):
    """A response that is still streaming, with ways to wait and to act. `Chat.start` makes one.

    If its run has paused by the time an input arrives, it reads on into the run that follows.
    """

    _view: CheckedView

    def __init__(
        self, exchange: Exchange, view: CheckedView, before: "LiveTurn | None", link: Link
    ) -> None:
        self.hung_up = False
        self._exchange, self._link = exchange, link
        super().__init__(view, self._stream(view, before))

    async def _submit(self, given: Input) -> TurnResult:
        return await self._link.submit(self, given)

    def _follow(self, exchange: Exchange) -> None:
        """Read a further response, now that the last one has ended."""
        self._exchange = exchange
        self._read_on(self._stream(self._view, None))

    async def _shows(self, given: Input) -> bool:
        """Wait until the input shows, or the response ends without it."""

        def shown() -> bool:
            return bool(self.events and given.shows(self._view.cards.turns[-1]))

        if shown() or await self._passes(shown, None):
            return True
        self._reading.result()
        return False

    async def _stream(self, view: CheckedView, before: "LiveTurn | None") -> AsyncGenerator[Json]:
        try:
            if before:
                # A new message ends the run before it, whose last events must be folded first.
                await asyncio.wait([before._reading])
            async for view.last_event_id, event in events_of(self._exchange):
                yield event
        finally:
            try:
                await self._exchange.close()
            finally:
                if self.hung_up:
                    view.last_event_id = None
                await self._link.release(self)
        if not self.hung_up:
            view.checker.end()

    async def wait_for(self, event: str | Callable[[Json], object], *, timeout: float = 30) -> Json:
        """Return the first event, past or coming, of this type or that passes this test."""
        fits = (lambda seen: seen["type"] == event) if isinstance(event, str) else event
        if not any(map(fits, self.events)):
            await self._watch(lambda: fits(self.events[-1]), repr(event), timeout)
        return next(filter(fits, self.events))

    async def wait_until(
        self, condition: Callable[[Turn], object], *, timeout: float = 30
    ) -> TurnResult:
        """Wait until the turn passes a test. It is tried now, and after each event."""
        turns = self._view.cards.turns
        if not (self.events and condition(turns[-1])):
            await self._watch(lambda: condition(turns[-1]), "the condition", timeout)
        return self.turn

    async def _passes(self, test: Callable[[], object], timeout: float | None) -> bool:
        """Whether the test passes after some event, before the stream ends or the time is up."""
        passed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

        def watch() -> None:
            try:
                if not passed.done() and test():
                    passed.set_result(True)
            except Exception as error:
                passed.set_exception(error)

        self._watchers.append(watch)
        either: list[asyncio.Future[bool] | asyncio.Task[TurnResult]] = [passed, self._reading]
        try:
            await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._watchers.remove(watch)
        return passed.done() and passed.result()

    async def _watch(self, test: Callable[[], object], what: str, timeout: float) -> None:
        if await self._passes(test, timeout):
            return
        last = [event["type"] for event in self.events[-5:]]
        if not self._reading.done():
            raise TimeoutError(f"Waited {timeout:g} s for {what}. The last events were {last}.")
        self._reading.result()
        raise AssertionError(f"The stream ended before {what}. Its last events were {last}.")

    async def stop(self) -> TurnResult:
        """Press Stop, and read to the end."""
        if not self._reading.done():
            await self._link.cancel()
        return await self.finish()

    async def hang_up(self) -> TurnResult:
        """Close the connection, as a closed tab does, and return what had arrived."""
        self.hung_up = self.hung_up or not self._reading.done()
        self._exchange.hang_up()
        return await self.finish()


async def events_of(exchange: Exchange) -> AsyncIterator[tuple[bytes | None, Json]]:
    """Each event after its id. Stricter than SSE is, since some clients split on LF alone."""
    rest = b""
    async for chunk in exchange.chunks():
        if b"\r" in chunk:
            raise OrderError("The stream has a carriage return. Frames must end in LF.")
        *frames, rest = (rest + chunk).split(b"\n\n")
        for frame in frames:
            lines = frame.split(b"\n")
            if data := [line[5:] for line in lines if line.startswith(b"data:")]:
                ids = (line[3:].strip() for line in lines if line.startswith(b"id:"))
                yield next(ids, None), loads(b"\n".join(data))
    if rest and not exchange.hung_up:
        raise OrderError("The stream ended inside a frame.")
