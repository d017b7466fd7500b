"""A database that fails or stalls, and hosts that give the server no lasting event loop."""

import asyncio
import contextlib
import itertools
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient
from support.client import Client, run_input
from support.servers import serving
from support.waiting import until

from cuecard import AGUI, Agent, Limits, tool
from cuecard.core.errors import StoreError
from cuecard.stores.sqlite import file as sqlite_file
from cuecard.stores.sqlite import store as sqlite_store
from cuecard.testing import Call, Reply, ScriptedModel


def mailer(ran, before=None, **options):
    @tool(**options)
    async def mail(text: str) -> str:
        """Mail."""
        ran.append(text)
        return "sent"

    async def step(request):
        text = request.messages[-1].content
        if before and text == "Break":
            await before()
        return Call("mail", {"text": text + " " * 20_000})

    return Agent("a", model=ScriptedModel([step, "Done."], each_turn=True), tools=[mail])


@contextlib.asynccontextmanager
async def locked(client):
    with contextlib.closing(sqlite3.connect("threads.db")) as db:
        await client.agui._interface.store.open()  # Lets a commit that is under way end.
        db.execute("BEGIN IMMEDIATE")
        yield


@contextlib.asynccontextmanager
async def full(client):
    """SQLite's own quota, which fails a write as a full disk does."""
    execute = client.agui._interface.store._execute
    await execute("PRAGMA max_page_count = 1")
    yield
    await execute("PRAGMA max_page_count = 1000000")


@pytest.mark.parametrize(("fault", "name"), [(locked, "is locked"), (full, "disk is full")])
async def test_a_failing_database_ends_the_run_by_name_before_a_tool_starts(
    serve, monkeypatch, fault, name
):
    monkeypatch.setattr(sqlite_file, "LOCK_SECONDS", 0.2)
    async with contextlib.AsyncExitStack() as broken:
        agent = mailer(ran := [], lambda: broken.enter_async_context(fault(client)))
        client = await serve(agent, db="threads.db")
        failed = await client.send("Break")
        refused = await client.http.post("/agui", json=run_input("Hi " * 9000, "other"))

    assert failed.last["code"] == "store_failed" and name in failed.last["message"]
    assert refused.status_code == 503 and name in refused.json()["detail"]
    assert (await client.send("Again")).text == "Done."
    assert [text.strip() for text in ran] == ["Again"]
    assert (await client.events()).frames[: len(failed.frames) - 1] == failed.frames[:-1]
    assert len((await client.threads())["threads"]) == 1


async def test_a_run_that_lost_its_lease_just_after_a_commit_starts_no_tool(serve, monkeypatch):
    client = await serve(mailer(ran := []), db="threads.db", limits=Limits(lease_seconds=1))
    store = client.agui._interface.store
    commit = store.commit

    async def freeze_after_the_start(batches, durable):
        verdicts = await commit(batches, durable)
        if any(b"call_started" in (batch.facts or b"") for batch in batches):
            time.sleep(1)  # The whole process stands still for one lease.
            with contextlib.closing(sqlite3.connect("threads.db")) as db, db:
                db.execute("UPDATE threads SET holder = 'other', epoch = 2, lease_until = 0")
        return verdicts

    monkeypatch.setattr(store, "commit", freeze_after_the_start)
    async with client.start("Go") as stream:
        await stream.until("TEXT_MESSAGE_END")

    assert "outcome is unknown" in stream.one("TOOL_CALL_RESULT")["content"]
    assert not ran


async def test_a_database_that_fails_at_any_read_of_a_replay_leaves_a_valid_stream(
    serve, monkeypatch
):
    steps = ["Fine.", Reply("Half", error="Broken."), Reply(error="Broken again.")]
    client = await serve(Agent("a", model=ScriptedModel([lambda _: steps.pop(0)], each_turn=True)))
    for text in ("One", "Two", "Three"):
        await client.send(text)
    whole = await client.events()
    store, reads_left = client.agui._interface.store, 0

    def failing(read):
        async def call(*arguments):
            nonlocal reads_left
            if (reads_left := reads_left - 1) < 0:
                raise StoreError("The database failed.")
            return await read(*arguments)

        return call

    monkeypatch.setattr(sqlite_store, "PAGE_CHUNKS", 1)
    for name in ("page", "row"):
        monkeypatch.setattr(store, name, failing(getattr(store, name)))
    for reads in itertools.count():
        reads_left = reads
        if (cut := await client.events()).frames == whole.frames:
            break
        assert (cut.last["code"], cut.frames[-1].id) == ("store_failed", None)
        reads_left = 1000
        assert cut.frames[:-1] + (await client.events(after=cut.frames)).frames == whole.frames
    assert reads >= 6


def app_of(agent):
    app = FastAPI()
    app.include_router(AGUI(agent).get_router())
    return app


def approve_a_turn(http, thread, path=""):
    assert http.post(f"{path}/agui", json=run_input("Go", thread)).status_code == 200
    [asked] = http.get(f"{path}/threads/{thread}").json()["interrupts"]
    resume = [{"interruptId": asked["id"], "status": "resolved", "payload": {"approved": True}}]
    http.post(f"{path}/agui", json=run_input(thread=thread, resume=resume))
    return http.get(f"{path}/threads/{thread}").json()["messages"][-1]["content"]


@pytest.mark.parametrize("enter", [contextlib.nullcontext, lambda http: http], ids=["bare", "with"])
@pytest.mark.parametrize("path", ["", "/inner"])
def test_starlettes_test_client_drives_pausing_turns_from_several_threads(enter, path):
    app = inner = app_of(mailer(ran := [], requires_approval=True))
    if path:
        app = FastAPI()
        app.mount(path, inner)

    with enter(TestClient(app)) as http, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda thread: approve_a_turn(http, thread, path), "abcd"))

    assert (answers, len(ran)) == (["Done."] * 4, 4)


def test_a_background_turn_outlives_the_event_loop_that_ended_under_it():
    async def never():
        if not waited:
            waited.append(True)
            await asyncio.Future()

    waited = []
    agui = AGUI(mailer(ran := [], never), limits=Limits(lease_seconds=600))
    app = FastAPI()
    app.include_router(agui.get_router())

    async def leave_in_mid_run():
        async with serving(outer) as url, Client(url).http as http:
            body = run_input("Break", forwardedProps={"background": True})
            async with http.stream("POST", "/inner/agui", json=body):
                await until(lambda: waited)

    outer = FastAPI()
    outer.mount("/inner", app)
    asyncio.run(leave_in_mid_run())

    with TestClient(app) as http:
        assert asyncio.run(until(lambda: http.get("/threads/t").json()["status"] == "completed"))
    assert len(ran) == 1
