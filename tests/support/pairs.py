"""Two servers on one SQLite file, of which the first may die and be replaced."""

import asyncio
import contextlib
import sqlite3

import httpx2

from cuecard import Limits
from cuecard.runtime import poller, runtime
from support.crashes import mortal

LIMITS = Limits(shutdown_seconds=0, recoveries=100)
"""Leases are long, so that neither takes a living one's runs. `Pair.crash` ends the dead one's."""


def quicken(monkeypatch):
    """Have processes look for each other's inputs, events and deaths more often."""
    monkeypatch.setattr(runtime, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(runtime, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(poller, "POLL_SECONDS", 0.005)


class Pair:
    """`server` is the first `Mortal`, and `client` talks to it. `other` talks to the second."""

    def __init__(self, agent, connect, db="threads.db"):
        self._agent, self._connect, self._db = agent, connect, db
        self._servers = contextlib.AsyncExitStack()

    async def __aenter__(self):
        _, self.other = await self._boot()
        self.server, self.client = await self._boot()
        return self

    async def __aexit__(self, *error):
        await self._servers.aclose()

    async def _boot(self):
        booting = mortal(self._agent, limits=LIMITS, db=self._db)
        server = await self._servers.enter_async_context(booting)
        return server, self._connect(server.url)

    async def crash(self):
        """Kill the first unless it is dead, let its leases lapse, and start its successor."""
        await self.server.crash()
        await asyncio.to_thread(self._lapse, self.server.holders)
        self.server, self.client = await self._boot()

    def _lapse(self, holders):
        with contextlib.closing(sqlite3.connect(self._db, isolation_level=None)) as db:
            for holder in holders:
                db.execute("UPDATE threads SET lease_until = 0 WHERE holder = ?", (holder,))

    async def post(self, path, body, *, elsewhere):
        """The response of either server, or `None` if it died."""
        with contextlib.suppress(httpx2.TransportError):
            return await (self.other if elsewhere else self.client).http.post(path, json=body)
        await asyncio.sleep(0.005)
        return None
