"""Real processes on one database: killed, frozen, told to leave, and racing."""

import asyncio
import contextlib
import signal
import sqlite3
from pathlib import Path

import psycopg
import pytest
from support.client import run_input
from support.crashes import until_cut
from support.postgres import PASSWORD, sql
from support.waiting import until

APP = '''
import asyncio, os
from pathlib import Path
from fastapi import FastAPI
from cuecard import AGUI, Agent, Limits, Team, tool
from cuecard.testing import Call, ScriptedModel

def ran(name):
    with open("ran", "a") as file:
        file.write(name + "\\n")
    return name

@tool
async def slow() -> str:
    """Wait for the test."""
    ran("slow")
    while not Path("go").exists():
        await asyncio.sleep(0.01)
    return "slow"

@tool(requires_approval=True)
def pay() -> str:
    """Pay."""
    return ran("pay")

@tool
def mail() -> str:
    """Mail."""
    return ran("mail")

def first(request):
    return Call(request.messages[0].content)

def delegate(request):
    return Call("clerk", {"input": request.messages[0].content})

steps = [first, Call("mail"), "Done."]
clerk = Agent("clerk", model=ScriptedModel(steps), tools=[slow, pay, mail])
team = Team("lead", model=ScriptedModel([delegate, "All done."]), members=[clerk])
limits = Limits(lease_seconds=float(os.environ.get("LEASE", 600)), shutdown_seconds=0.2)
app = FastAPI()
app.include_router(AGUI(team, limits=limits).get_router())
outer = FastAPI()
outer.mount("/inner", app)
'''
BRIEF = {"LEASE": "1"}
UNKNOWN = "outcome is unknown"
HOLD_COMMIT = """
SELECT pg_advisory_lock(1);
CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
CREATE TRIGGER hold BEFORE INSERT ON cuecard.facts FOR EACH ROW
    WHEN (position('{fact}' IN NEW.facts) > 0) EXECUTE FUNCTION hold()
"""
"""The commit of that fact waits, with its thread's row locked, until this session ends."""


@pytest.fixture(autouse=True)
def app(isolated, monkeypatch):
    monkeypatch.setenv("CUECARD_DB", "threads.db")
    Path("app.py").write_text(APP)
    Path("ran").touch()


@pytest.fixture(params=["sqlite", "postgres"])
def either_store(request, app, monkeypatch):
    if request.param == "postgres":
        monkeypatch.setenv("CUECARD_DB", request.getfixturevalue("database"))


def ran():
    return Path("ran").read_text().split()


def approval(paused):
    [asked] = paused.interrupts
    return [{"interruptId": asked["id"], "status": "resolved", "payload": {"approved": True}}]


async def pair(spawn, target="app:app", env=None):
    return await asyncio.gather(*(spawn("uvicorn", target, env=env) for _ in range(2)))


def assert_recovered(replay):
    assert ran() == ["slow", "mail"]
    assert UNKNOWN in replay.of("TOOL_CALL_RESULT")[0]["content"]
    assert replay.one("RUN_ERROR")["code"] == "interrupted"
    assert (replay.outcome, replay.text) == ("success", "All done.")


@pytest.mark.usefixtures("either_store")
async def test_another_process_finishes_the_turn_of_a_killed_one(spawn, connect):
    doomed, heir = await pair(spawn, env=BRIEF)
    reading = asyncio.create_task(until_cut(connect(doomed.url).start("slow")))
    await until(ran)

    await doomed.kill()

    seen, replay = await reading, await connect(heir.url).events()
    assert_recovered(replay)
    assert seen.frames and seen.frames == replay.frames[: len(seen.frames)]


@pytest.mark.usefixtures("either_store")
async def test_one_approval_sent_fifty_times_over_two_processes_runs_once(spawn, connect):
    clients = [connect(process.url) for process in await pair(spawn)]
    resume = approval(await clients[0].send("pay"))

    streams = await asyncio.gather(*(clients[n % 2].send(resume=resume) for n in range(50)))

    assert ran() == ["pay", "mail"]
    assert {stream.outcome for stream in streams} == {"success"}
    assert len((await clients[1].events()).of("RUN_STARTED")) == 2


@pytest.mark.parametrize(("target", "path"), [("app:app", ""), ("app:outer", "/inner")])
async def test_sigterm_ends_open_streams_and_hands_over_at_once(spawn, connect, target, path):
    leaver, heir = await pair(spawn, target)
    client = connect(leaver.url + path)
    async with client.start("slow") as sender:
        await until(ran)
        async with client.follow() as watcher:
            await leaver.stop()
            await watcher.finish()
        await sender.finish()

    assert sender.last["code"] == watcher.last["code"] == "interrupted"
    assert "Traceback" not in leaver.output
    assert_recovered(await connect(heir.url + path).events())


async def test_a_frozen_process_that_wakes_writes_and_starts_nothing(spawn, connect):
    sleeper, heir = await pair(spawn, env=BRIEF)
    async with connect(sleeper.url).start("slow") as stream:
        await until(ran)
        with contextlib.closing(sqlite3.connect("threads.db")) as db:
            db.execute("BEGIN IMMEDIATE")  # So that it does not freeze with the write lock.
            sleeper.popen.send_signal(signal.SIGSTOP)
        replay = await connect(heir.url).events()
        Path("go").touch()
        sleeper.popen.send_signal(signal.SIGCONT)
        await stream.finish()

    assert_recovered(replay)
    assert stream.frames == replay.frames == (await connect(sleeper.url).events()).frames


@pytest.mark.parametrize(
    ("in_commit_of", "results", "tools"),
    [
        (None, [UNKNOWN, "mail"], ["slow", "mail"]),
        ("call_started", ["slow", UNKNOWN], ["slow"]),
    ],
    ids=["in a tool", "in the transaction before a tool"],
)
async def test_a_frozen_replica_blocks_nobody_and_wakes_to_do_nothing(
    spawn, connect, database, in_commit_of, results, tools
):
    sleeper, heir = await pair(spawn, env={"LEASE": "2", "CUECARD_DB": database})
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    async with connect(sleeper.url).start("slow") as stream:
        await until(ran)
        with psycopg.connect(database, autocommit=True) as db:
            if in_commit_of:
                db.execute(HOLD_COMMIT.format(fact=in_commit_of))
                Path("go").touch()
                await until(lambda: sql(database, waiting))
            sleeper.popen.send_signal(signal.SIGSTOP)
        replay = await connect(heir.url).events()
        Path("go").touch()
        sleeper.popen.send_signal(signal.SIGCONT)
        await stream.finish()

    assert stream.frames == replay.frames == (await connect(sleeper.url).events()).frames
    assert (replay.one("RUN_ERROR")["code"], replay.text) == ("interrupted", "All done.")
    for part, result in zip(results, replay.of("TOOL_CALL_RESULT")[:2], strict=True):
        assert part in result["content"]
    assert ran() == tools


async def test_the_command_serves_from_a_url_and_shows_no_password(spawn, connect, database):
    server = await spawn("cuecard", "serve", "app:team", "--db", database)
    assert (await connect(server.url).send("pay")).outcome == "interrupt"
    await server.stop()
    assert sql(database, "SELECT thread_id, status FROM cuecard.threads") == [("t", "suspended")]
    assert PASSWORD not in server.output and "Traceback" not in server.output


async def test_uvicorn_workers_share_one_new_file(spawn, connect):
    server = await spawn("uvicorn", "app:app", "--workers", "2")
    try:
        await until(lambda: server.output.count("startup complete") == 2, seconds=90)
        client = connect(server.url, headers={"connection": "close"})

        async def turn(thread):
            body = run_input("pay", thread)
            paused, _ = await asyncio.gather(client.post(body), client.post(body))
            sends = (client.send(thread=thread, resume=approval(paused)) for _ in range(3))
            return {stream.outcome for stream in await asyncio.gather(*sends)}

        assert await asyncio.gather(*map(turn, "abcdef")) == [{"success"}] * 6
    finally:
        await server.stop()  # SIGKILL would orphan the workers.
    assert sorted(ran()) == ["mail"] * 6 + ["pay"] * 6
    assert "Traceback" not in server.output
