"""The database's time, as this process can tell it without asking."""

import time

from cuecard.core.values import now_ms


class Clock:
    """The last time that the database reported, plus the monotonic time since.

    Setting this machine's clock does not move it. It lags by part of a round trip, so a deadline
    never passes early.
    """

    def __init__(self) -> None:
        self.set(now_ms())

    def set(self, database_ms: int) -> None:
        self._offset = database_ms - time.monotonic_ns() // 1_000_000

    def now(self) -> int:
        return self._offset + time.monotonic_ns() // 1_000_000
