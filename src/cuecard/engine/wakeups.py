"""Tells the parts of a run that wait for the user that an input has come."""

import contextlib
from collections.abc import Callable, Iterator


class Wakeups:
    """A waiting call holds no task, so its agent listens here while its siblings still work."""

    def __init__(self) -> None:
        self.count = 0
        """How often it has rung. Compare it around an await, to miss no ring."""
        self._listeners: dict[Callable[[], None], None] = {}

    def ring(self) -> None:
        self.count += 1
        for listener in list(self._listeners):
            listener()

    @contextlib.contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        self._listeners[listener] = None
        try:
            yield
        finally:
            del self._listeners[listener]
