"""The event loop that one workflow function runs on.

It runs only when it is told to, until all of its tasks are blocked, and its clock moves only when
it is set. So the same things, told in the same order, make the function do the same again.
"""

# The stubs want asyncio's own handles, whose callbacks only its own loops can run.
# mypy: disable-error-code="override"

import asyncio
import contextlib
import contextvars
import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from cuecard.core.errors import AgentError, StepError

CANCELLATIONS = 20
"""How many a function may swallow when it is closed, before it is left to the collector."""
CLOSING_CALLBACKS = 100_000


@dataclass(eq=False, slots=True)
class _Handle:
    """A callback that is ready, or one that waits for the time `due`."""

    callback: Callable[..., object] | None
    arguments: tuple[object, ...]
    context: contextvars.Context
    due: float = 0

    def cancel(self) -> None:
        self.callback = None

    def cancelled(self) -> bool:
        return self.callback is None

    def when(self) -> float:
        return self.due


class _Task(asyncio.Task[Any]):
    """A task with a number for its hash. `wait` and `TaskGroup` keep tasks in sets, whose order
    would otherwise depend on addresses in memory."""

    def __init__(self, number: int, coroutine: Any, **options: Any) -> None:
        self._number = number
        super().__init__(coroutine, **options)

    def __hash__(self) -> int:
        return self._number


def _no_io(*arguments: object, **options: object) -> NoReturn:
    raise AgentError(
        "A workflow function cannot wait for a socket, a process or a thread, since it runs again "
        "after each pause. Do that in a tool, and use flow.call.",
        "workflow_io",
    )


class WorkflowLoop(asyncio.AbstractEventLoop):
    """Tasks, futures and timers, and no I/O. `on_ready` hears of a callback from outside."""

    run_in_executor = getaddrinfo = create_connection = create_unix_connection = _no_io
    sock_connect = add_reader = add_writer = subprocess_exec = subprocess_shell = _no_io

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._host, self._on_ready = asyncio.get_running_loop(), on_ready
        self._ready: deque[_Handle] = deque()
        self._timers: list[tuple[float, int, _Handle]] = []
        self._tasks: dict[asyncio.Task[Any], None] = {}
        self._numbers = itertools.count()
        self._running = self._closed = False
        self.now = 0.0

    @property
    def has_work(self) -> bool:
        return bool(self._ready)

    @property
    def next_timer(self) -> float | None:
        """When the earliest timer is due."""
        while self._timers and self._timers[0][2].cancelled():
            heapq.heappop(self._timers)
        return self._timers[0][0] if self._timers else None

    def fire_timer(self) -> None:
        """Make the timer ready that `next_timer` has just named."""
        self._ready.append(heapq.heappop(self._timers)[2])

    def run_until_blocked(self, most: int) -> bool:
        """Run at most this many callbacks, and return whether none is left."""
        with self._entered():
            while self._ready and (most := most - 1) >= 0:
                handle = self._ready.popleft()
                try:
                    if handle.callback:
                        handle.context.run(handle.callback, *handle.arguments)
                except SystemExit:
                    pass  # Its task has it too.
                except (Exception, asyncio.CancelledError) as error:
                    self.call_exception_handler({"message": "In a callback", "exception": error})
        return not self._ready

    def close(self) -> None:
        """Cancel every task, and let each unwind."""
        for _ in range(CANCELLATIONS):
            for task in list(self._tasks):
                task.cancel()
            self.run_until_blocked(CLOSING_CALLBACKS // CANCELLATIONS + 4 * len(self._tasks))
            if not self._tasks:
                break
        self._closed = True
        self._ready.clear()
        self._timers.clear()
        self._tasks.clear()

    @contextlib.contextmanager
    def _entered(self) -> Iterator[None]:
        """Take the thread over from the server's loop, by asyncio's hooks for other loops."""
        outer = asyncio.current_task()
        assert outer
        asyncio._leave_task(self._host, outer)
        asyncio._set_running_loop(self)
        self._running = True
        try:
            yield
        finally:
            self._running = False
            asyncio._set_running_loop(self._host)
            asyncio._enter_task(self._host, outer)

    def time(self) -> float:
        return self.now

    def call_soon(self, callback: Any, *arguments: Any, context: Any = None) -> Any:
        handle = _Handle(callback, arguments, _or_current(context))
        if not self._closed:
            self._ready.append(handle)
            if not self._running:
                self._on_ready()
        return handle

    def call_soon_threadsafe(self, callback: Any, *arguments: Any, context: Any = None) -> Any:
        return self._host.call_soon_threadsafe(
            lambda: self.call_soon(callback, *arguments, context=context)
        )

    def call_later(self, delay: float, callback: Any, *arguments: Any, context: Any = None) -> Any:
        return self.call_at(self.now + delay, callback, *arguments, context=context)

    def call_at(self, when: float, callback: Any, *arguments: Any, context: Any = None) -> Any:
        handle = _Handle(callback, arguments, _or_current(context), when)
        heapq.heappush(self._timers, (when, next(self._numbers), handle))
        return handle

    def create_future(self) -> asyncio.Future[Any]:
        return asyncio.Future(loop=self)

    def create_task(self, coro: Any, **options: Any) -> asyncio.Task[Any]:
        options.pop("eager_start", None)
        task = _Task(next(self._numbers), coro, loop=self, **options)
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop)
        return task

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        """A failed step that nobody awaited is on its card already."""
        if not self._closed and not isinstance(context.get("exception"), StepError):
            self._host.call_exception_handler(context)

    def get_debug(self) -> bool:
        return False

    def is_running(self) -> bool:
        return not self._closed

    def is_closed(self) -> bool:
        return self._closed


def _or_current(context: contextvars.Context | None) -> contextvars.Context:
    return contextvars.copy_context() if context is None else context
