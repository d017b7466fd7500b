"""A server in this process that dies as a killed one does, on a real SQLite file.

server = await cleanup.enter_async_context(mortal(agent))
server.crash_at(3, landed=True)
seen = await until_cut(connect(server.url).start("Hi"))
await server.crash()
client = await serve(agent, limits=SHORT)
"""

import asyncio
import contextlib
import inspect

import httpx2
from fastapi import FastAPI

from cuecard import AGUI, Limits
from cuecard.core.errors import StoreError
from cuecard.engine.lifecycle import INTERRUPTED
from support.servers import serving

SHORT = Limits(lease_seconds=0.05, shutdown_seconds=0)
"""For one living server on a file: a second would take its runs from it."""


@contextlib.asynccontextmanager
async def mortal(agent, *, limits=SHORT, **options):
    """Serve on a real socket. Yields a `Mortal`, which crashes when the block ends."""
    server = Mortal(AGUI(agent, limits=limits, **options))
    async with serving(server.app) as server.url:
        try:
            yield server
        finally:
            await server.crash()


async def until_cut(opening):
    """Read `client.start(...)`, `open(...)` or `follow(...)` until it ends or its server dies.

    Returns the stream, whose `ended` says which, or `None` if not even the headers came.
    """
    with contextlib.suppress(httpx2.TransportError):
        async with opening as stream:
            with contextlib.suppress(httpx2.TransportError):
                await stream.finish()
        return stream
    return None


class Mortal:
    """Once it is `dead`, its connections are cut, nothing more reaches the store, its leases are
    left to lapse, and its work is cancelled. Only a sync tool's thread runs on."""

    def __init__(self, agui):
        self.url, self.dead, self.commits = None, False, 0
        self.holders = []
        """Its names on the leases that it left behind."""
        self._interface, self._store = agui._interface, agui._interface.store
        self._interface.store = _Mains(self)
        self._fatal, self._transports, self._tasks = None, set(), []
        self._app = FastAPI()
        self._app.include_router(agui.get_router())

    def crash_at(self, commit, *, landed):
        """Die at this commit, counted from 1 from now: just after it has landed, or just before."""
        self._fatal = (self.commits + commit, landed)

    async def crash(self):
        """Die now, unless it is dead already, and wait until nothing of it is left."""
        self._die()
        if self._tasks:
            await asyncio.wait(self._tasks)

    @property
    def app(self):
        async def app(scope, receive, send):
            if scope["type"] == "http":
                transport = send.__self__.transport
                self._transports.add(transport)
                if self.dead:
                    transport.abort()
                    while (await receive())["type"] != "http.disconnect":
                        pass
                    return
            await self._app(scope, receive, send)

        return app

    def _die(self):
        if self.dead:
            return
        self.dead = True
        for transport in self._transports:
            transport.abort()
        for running in self._interface._running.values():
            worker = running.runtime.worker
            worker.leaving = True
            self.holders.append(worker.holder)
            for log in list(worker.live.values()):
                log.close(INTERRUPTED)
            running.task.cancel()
            self._tasks.append(running.task)

    async def _commit(self, *arguments):
        self.commits += 1
        if self._fatal != (self.commits, False):
            verdicts = await self._store.commit(*arguments)
            if self._fatal != (self.commits, True):
                return verdicts
        self._die()
        await asyncio.wait(self._tasks)  # The journal is cancelled here. A request goes on.
        raise StoreError("The server is dead.")


class _Mains:
    """The store, for as long as the server lives."""

    def __init__(self, server):
        self._server = server

    def __getattr__(self, name):
        server = self._server
        method = server._commit if name == "commit" else getattr(server._store, name)
        if name == "close" or not inspect.iscoroutinefunction(method):
            return method

        async def call(*arguments, **options):
            if server.dead:
                raise StoreError("The server is dead.")
            return await method(*arguments, **options)

        return call
