"""Keeps a process from taking over runs whose holders could not reach the database either."""

import time
from collections.abc import Awaitable

from cuecard.core.errors import StoreError
from cuecard.core.store import ThreadKey

SLOW_SECONDS = 1
"""An answer that took longer has waited out a lock or an outage."""
GRACE_SECONDS = 6
"""Longer than a holder may be stuck in an attempt to connect."""


class Grace:
    """A short time after trouble with the database, in which a lapsed lease is left alone.

    Every lease lapses in a long outage. Its holder may well be alive, and have a result to store.
    """

    def __init__(self) -> None:
        self._failed = False
        self._until = 0.0
        self._due: dict[ThreadKey, float] = {}
        """By thread, so that a database which stays slow does not put off recovery for ever."""

    async def past(self, asking: Awaitable[list[ThreadKey]]) -> list[ThreadKey]:
        """Of the lapsed threads that `asking` finds, those whose holders have had their chance."""
        asked_at = time.monotonic()
        try:
            keys = await asking
        except StoreError:
            self._failed, self._due = True, {}
            raise
        now = time.monotonic()
        if self._failed or now - asked_at > SLOW_SECONDS:
            self._failed, self._until = False, now + GRACE_SECONDS
        self._due = {key: self._due.get(key, self._until) for key in keys}
        return [key for key, due in self._due.items() if due <= asked_at]
