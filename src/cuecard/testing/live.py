"""One response as a client reads it, while it streams and once it has ended."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable

from cuecard.client import ThreadView, TurnHandle, TurnResult
from cuecard.client.in_process import Exchange
from cuecard.core.encoding import loads
from cuecard.core.values import Json
from cuecard.testing.order import OrderChecker, OrderError
from cuecard.thread.cards import Turn


class CheckedView(ThreadView):
    """A view that raises `OrderError` for an event that breaks the protocol."""

    def __init__(self, thread_id: str, *, whole_thread: bool) -> None:
        super().__init__(thread_id)
        self.checker = OrderChecker(whole_thread=whole_thread)

    def feed(self, event: Json) -> None:
        self.checker.feed(event)
        super().feed(event)


class LiveTurn(TurnHandle):
    """A response that is still streaming, with ways to wait and to act. `Chat.start` makes one."""

    def __init__(
        self,
        exchange: Exchange,
        view: CheckedView,
        before: "LiveTurn | None",
        cancel: Callable[[], Awaitable[None]],
        release: Callable[["LiveTurn"], Awaitable[None]],
    ) -> None:
        self.hung_up = False
        self._exchange, self._cancel, self._release = exchange, cancel, release
        super().__init__(view, self._stream(view, before))

    async def _stream(self, view: CheckedView, before: "LiveTurn | None") -> AsyncGenerator[Json]:
        try:
            if before:
                # A new message ends the run before it, whose last events must be folded first.
                await asyncio.wait([before._reading])
            async for event in events_of(self._exchange):
                yield event
        finally:
            try:
                await self._exchange.close()
            finally:
                await self._release(self)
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

    async def _watch(self, test: Callable[[], object], what: str, timeout: float) -> None:
        passed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def watch() -> None:
            try:
                if not passed.done() and test():
                    passed.set_result(None)
            except Exception as error:
                passed.set_exception(error)

        self._watchers.append(watch)
        either: list[asyncio.Future[None] | asyncio.Task[TurnResult]] = [passed, self._reading]
        try:
            await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._watchers.remove(watch)
        if passed.done():
            return passed.result()
        last = [event["type"] for event in self.events[-5:]]
        if not self._reading.done():
            raise TimeoutError(f"Waited {timeout:g} s for {what}. The last events were {last}.")
        self._reading.result()
        raise AssertionError(f"The stream ended before {what}. Its last events were {last}.")

    async def stop(self) -> TurnResult:
        """Press Stop, and read to the end."""
        if not self._reading.done():
            await self._cancel()
        return await self.finish()

    async def hang_up(self) -> TurnResult:
        """Close the connection, as a closed tab does, and return what had arrived."""
        self.hung_up = self.hung_up or not self._reading.done()
        self._exchange.hang_up()
        return await self.finish()


async def events_of(exchange: Exchange) -> AsyncIterator[Json]:
    """Stricter than server-sent events are, since some clients split on LF alone."""
    rest = b""
    async for chunk in exchange.chunks():
        if b"\r" in chunk:
            raise OrderError("The stream has a carriage return. Frames must end in LF.")
        *frames, rest = (rest + chunk).split(b"\n\n")
        for frame in frames:
            if data := [line[5:] for line in frame.split(b"\n") if line.startswith(b"data:")]:
                yield loads(b"\n".join(data))
    if rest and not exchange.hung_up:
        raise OrderError("The stream ended inside a frame.")
