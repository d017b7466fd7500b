"""Closes the SDK clients that other libraries' models leave open, such as Agno's.

Left open, such a client closes itself on whichever loop runs when it is collected. That fails on a
later test's loop, and lands in that test's log.
"""

import inspect

import httpx2
import pytest


@pytest.fixture(autouse=True)
def sdk_clients(request):
    if inspect.iscoroutinefunction(getattr(request, "function", None)):
        request.getfixturevalue("closed_on_their_own_loop")


@pytest.fixture
async def closed_on_their_own_loop(monkeypatch):
    clients, build = [], httpx2.AsyncClient.__init__

    def build_and_keep(client, *args, **options):
        build(client, *args, **options)
        if hasattr(client, "__del__"):  # Only the SDKs' own subclass closes itself.
            clients.append(client)

    monkeypatch.setattr(httpx2.AsyncClient, "__init__", build_and_keep)
    yield
    for client in clients:
        await client.aclose()
