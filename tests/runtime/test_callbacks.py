"""`on_pause` and `on_turn_end`: after the commit, at least once, and in nobody's way."""

import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.pausing import approve, calls, skip
from support.waiting import until

from cuecard import AGUI, Agent, ConfigError, Limits, tool
from cuecard.runtime import courier

SCRIPT = """
import asyncio, os, sys, time
from cuecard import AGUI, Agent, Limits, tool
from cuecard.testing import ScriptedModel

def say(turn):
    print(turn.id, turn.text, flush=True)

def crashing(turn):
    say(turn)
    os._exit(0)

def slow(turn):
    time.sleep(1.5)
    say(turn)

async def slow_async(turn):
    await asyncio.sleep(1.5)
    say(turn)

agent = Agent("a", model=ScriptedModel(["Hello."]))
callback, db = globals()[sys.argv[1]], sys.argv[2]
agui = AGUI(agent, db=db, on_turn_end=callback, limits=Limits(lease_seconds=1))
asyncio.run(agui.run("Hi"))
"""


@tool(requires_approval=True)
def pay(euros: int) -> str:
    return "Paid."


@pytest.fixture
def payer(fake):
    return Agent("a", model=fake.model(calls(pay={"euros": 5}), "Done."), tools=[pay])


async def script(callback, db="threads.db"):
    Path("job.py").write_text(SCRIPT)
    command = [sys.executable, "job.py", callback, db]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().split()


async def owed(agui):
    """What is still stored, once the process has ended."""
    await agui.close()
    interface = agui._interface
    found = await interface.store.take_callbacks(interface.id, ["on_pause", "on_turn_end"], 0, 9)
    await interface.store.close()
    return found


async def test_a_pause_is_reported_while_a_sibling_works_and_a_turn_once_it_ends(serve, fake):
    heard, done = [], asyncio.Event()

    async def slow() -> str:
        await done.wait()
        return "Slow."

    async def on_pause(pause):
        stored = await client.http.get("/threads/t")
        heard.append((pause, "pay" in stored.text))
        done.set()

    model = fake.model(calls("slow", pay={"euros": 5}), "Done.")
    agent = Agent("a", model=model, tools=[slow, pay])
    client = await serve(agent, on_pause=on_pause, on_turn_end=heard.append)

    [asked] = (await client.send("Pay")).interrupts
    await client.send(resume=[approve(asked)])
    await client.agui.close()

    (pause, was_stored), end = heard
    assert (pause.id, pause.thread_id, pause.kind) == (asked["id"], "t", "approval")
    assert (pause.tool_name, pause.args, was_stored) == ("pay", {"euros": 5}, True)
    assert (end.thread_id, end.status, end.text, end.user_id) == ("t", "completed", "Done.", None)
    assert await owed(client.agui) == []


async def test_each_way_for_a_turn_to_end_is_reported_once(serve, fake):
    ends, model = [], fake.model(calls(pay={"euros": 5}), id="a")
    client = await serve(Agent("a", model=model, tools=[pay]), on_turn_end=ends.append)

    await client.send("Pay")
    await client.cancel()
    [asked] = (await client.send("Pay")).interrupts
    fake.script("a", {"status": 400})
    failed = await client.send("Never mind", resume=[skip(asked)])
    await client.agui.close()

    assert sorted(end.status for end in ends) == ["failed", "stopped", "stopped"]
    assert {end.error_code for end in ends} == {None, failed.last["code"]}
    assert len({end.id for end in ends}) == len({end.turn_id for end in ends}) == 3


@pytest.mark.parametrize("fault", ["raises", "exits", "hangs", "hangs async"])
async def test_a_bad_callback_is_tried_a_few_times_and_holds_up_nothing(
    serve, payer, monkeypatch, caplog, cleanup, fault
):
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(courier, "TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(courier, "LOOK_SECONDS", 0.05)
    tried, ends, never = [], [], threading.Event()
    cleanup.callback(never.set)

    def on_pause(pause):
        tried.append(pause.id)
        if fault in ("raises", "exits"):
            raise RuntimeError("No mail.") if fault == "raises" else SystemExit
        return never.wait() if fault == "hangs" else asyncio.Event().wait()

    client = await serve(payer, on_pause=on_pause, on_turn_end=ends.append)

    [asked] = (await client.send("Pay")).interrupts
    assert (await client.send(resume=[approve(asked)])).text == "Done."

    await until(lambda: ends and "on_pause is given up" in caplog.text)
    assert tried == [asked["id"]] * 3
    assert await owed(client.agui) == []


async def test_a_callback_that_failed_is_left_to_the_next_process(serve, payer):
    first = await serve(payer, on_pause=lambda pause: 1 / 0)
    [asked] = (await first.send("Pay")).interrupts
    await first.agui.close()

    await serve(payer, on_pause=(heard := []).append, limits=Limits(lease_seconds=600))

    assert (await until(lambda: heard))[0].id == asked["id"]


@pytest.mark.parametrize("callback", ["say", "slow", "slow_async"])
async def test_a_script_makes_its_callback_before_it_exits(callback):
    assert (await script(callback))[1:] == ["Hello."]


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
async def test_a_callback_that_a_crash_cut_off_is_made_again_with_its_id(
    serve, payer, request, store
):
    db = "threads.db" if store == "sqlite" else request.getfixturevalue("database")
    said = await script("crashing", db)

    await serve(payer, db=db, on_turn_end=(ends := []).append)

    [end] = await until(lambda: ends)
    assert [end.id, end.text] == said


@pytest.mark.parametrize("wrong", ["https://hooks.example", lambda: None])
def test_a_callback_that_cannot_be_called_is_an_error_at_the_start(payer, wrong):
    with pytest.raises(ConfigError, match="on_pause must be a function of one argument"):
        AGUI(payer, on_pause=wrong)
