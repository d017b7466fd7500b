"""The /threads routes, and the database behind them."""

import contextlib
import sqlite3
import stat
from datetime import datetime
from pathlib import Path

import pytest
from fastapi import FastAPI
from support.waiting import until

from cuecard import AGUI, Agent, RunContext, Team
from cuecard.core.errors import StoreError

DB = Path(".cuecard/threads.db")


@pytest.fixture
def agent(fake):
    return Agent("a", model=fake.model("Hello."))


@pytest.fixture
async def client(serve, agent):
    return await serve(agent)


@pytest.fixture
def team(fake):
    async def count(ctx: RunContext) -> int:
        """Count the rows."""
        ctx.state["rows"] = 3
        return 3

    step = {"reasoning": "Count them.", "calls": [{"name": "count"}]}
    member = Agent("member", model=fake.model(step, "Three."), tools=[count])
    delegate = {"calls": [{"name": "member", "args": {"input": "Count"}}]}
    return Team("lead", model=fake.model(delegate, "There are three."), members=[member])


async def listed(client, **params):
    return [thread["id"] for thread in (await client.threads(**params))["threads"]]


async def test_threads_are_listed_newest_first_and_titled_by_their_first_message(client):
    assert await listed(client) == []
    await client.send("Café sales", "old")
    await client.send("Costs", "new")
    new, old = (await client.threads())["threads"]
    assert (old["id"], old["title"], old["status"]) == ("old", "Café sales", "completed")
    assert datetime.fromisoformat(old["createdAt"]) <= datetime.fromisoformat(new["updatedAt"])
    await client.send("More", "old")
    assert await listed(client) == ["old", "new"]
    assert (await client.thread("old"))["title"] == "Café sales"


async def test_paging_gives_each_thread_once(client):
    for thread in "abcde":
        await client.send("Hi", thread)
    pages = [await client.threads(limit=2)]
    await client.send("Hi", "latecomer")
    while cursor := pages[-1]["nextCursor"]:
        pages.append(await client.threads(limit=2, cursor=cursor))
    assert ["".join(t["id"] for t in page["threads"]) for page in pages] == ["ed", "cb", "a"]


@pytest.mark.parametrize("params", [{"limit": 0}, {"limit": "many"}, {"cursor": "nonsense"}])
async def test_bad_paging_is_refused_by_name(client, params):
    response = await client.http.get("/threads", params=params)
    assert response.status_code == 422
    assert next(iter(params)) in response.json()["detail"]


async def test_a_thread_has_its_messages_state_and_usage(serve, team):
    client = await serve(team)
    await client.send("How many?", state={"page": 1})
    thread = await client.thread()
    messages = thread["messages"]
    assert (messages[0]["content"], messages[-1]["content"]) == ("How many?", "There are three.")
    assert (thread["state"], thread["interrupts"]) == ({"page": 1, "rows": 3}, [])
    assert sum(usage["totalTokens"] for usage in thread["usage"]) == 4 * 110
    assert [branch["current"] for branch in thread["branches"]] == [True]


async def test_the_status_follows_the_run(serve, fake):
    attempts = [{"text": "Half", "stall": "s"}, {"status": 400}, "Hello."]
    client = await serve(Agent("a", model=fake.model({"attempts": attempts})))
    async with client.start("One") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        statuses = [(await client.thread())["status"]]
        await client.cancel()
        await stream.finish()
    statuses.append((await client.thread())["status"])
    for text in ("Two", "Three"):
        await client.send(text)
        statuses.append((await client.thread())["status"])
    assert statuses == ["running", "stopped", "failed", "completed"]
    assert len((await client.events()).of("RUN_STARTED")) == 3


async def test_a_new_title_outlives_later_turns(client):
    await client.send("Hi")
    assert (await client.rename("t", "Q3 <b>review</b>")).is_success
    await client.send("Again")
    assert (await client.threads())["threads"][0]["title"] == "Q3 <b>review</b>"


@pytest.mark.parametrize("title", [None, 7, " "])
async def test_a_bad_title_is_refused(client, title):
    await client.send("Hi")
    response = await client.rename("t", title)
    assert response.status_code == 422
    assert "title" in response.json()["detail"]
    assert (await client.thread())["title"] == "Hi"


async def test_a_deleted_thread_is_erased_and_its_id_starts_afresh(client, fake):
    await client.send("My secret")
    await client.send("Keep me", "other")
    assert (await client.delete()).is_success
    assert await listed(client) == ["other"]
    assert (await client.http.get("/threads/t")).status_code == 404
    await client.send("Hi")
    assert "secret" not in str(fake.requests[-1])
    await client.agui.close()
    stored = b"".join(file.read_bytes() for file in DB.parent.iterdir())
    assert b"Keep me" in stored and b"My secret" not in stored


async def test_deleting_a_live_thread_stops_it(serve, fake):
    client = await serve(Agent("a", model=fake.model({"text": "Half", "stall": "s"})))
    async with client.start("Hi") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        assert (await client.delete()).is_success
        assert (await stream.finish()).outcome != "success"
    await until(lambda: fake.hangups == 1)
    assert await listed(client) == []


@pytest.mark.parametrize(
    ("method", "tail"),
    [("GET", ""), ("PATCH", ""), ("DELETE", ""), ("GET", "/events"), ("POST", "/cancel")],
)
async def test_an_unknown_thread_is_404(client, method, tail):
    response = await client.http.request(method, f"/threads/absent{tail}", json={"title": "T"})
    assert response.status_code == 404
    assert await listed(client) == []


@pytest.mark.parametrize("thread", ["é 1?#%", "tenant/42", "it's"])
async def test_any_thread_id_that_runs_can_be_opened(client, thread):
    await client.send("Hi", thread)
    assert (await client.thread(thread))["id"] == thread
    assert (await client.events(thread)).text == "Hello."


async def test_a_replay_after_a_restart_gives_the_events_that_were_streamed(serve, team):
    client = await serve(team)
    runs = [await client.send(text, state={}) for text in ("First", "Second")]
    thread = await client.thread()
    await client.agui.close()

    client = await serve(team)
    replay = await client.events()
    assert replay.frames == [frame for run in runs for frame in run.frames if frame.id]
    new = [[m["content"] for m in e["input"]["messages"]] for e in replay.of("RUN_STARTED")]
    assert new == [["First"], ["Second"]]
    assert await client.thread() == thread


async def test_the_official_client_folds_a_replay_into_the_threads_messages(serve, team, official):
    client = await serve(team)
    await client.send("First", state={"page": 1})
    seen, thread = (await client.events()).seen, await client.thread()
    assert (seen.messages, seen.state) == (thread["messages"], thread["state"])


async def test_only_its_owner_can_read_the_database(client):
    await client.send("Hi")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in DB.parent.glob("threads*")}
    assert modes == dict.fromkeys({DB.name, *modes}, 0o600)


async def test_a_database_in_memory_leaves_no_file(serve, agent):
    client = await serve(agent, db=":memory:")
    await client.send("Hi")
    assert (await client.events()).text == "Hello."
    assert list(Path().iterdir()) == []


async def test_interfaces_in_one_app_and_database_see_only_their_own(serve, connect, cleanup, fake):
    app = FastAPI()
    for name in ("sales", "legal"):
        agui = AGUI(agent=Agent("a", model=fake.model(f"From {name}.")), prefix=f"/{name}")
        app.include_router(agui.get_router())
        cleanup.push_async_callback(agui.close)
    url = (await serve(app)).url
    sales, legal = connect(f"{url}/sales"), connect(f"{url}/legal")
    await sales.send("Figures")
    assert await listed(legal) == []
    await legal.send("Contracts")
    assert "Figures" not in str(fake.requests[-1])
    await legal.delete()
    assert (await sales.events()).text == "From sales."


async def test_an_id_keeps_threads_through_a_new_name_and_prefix(serve, fake, agent):
    client = await serve(agent, id="support")
    await client.send("Hi")
    await client.agui.close()
    renamed = Agent("b", model=fake.model("Hello."))
    assert await listed(await serve(renamed, prefix="/v2", id="support")) == ["t"]
    assert await listed(await serve(agent)) == []


async def test_a_database_from_a_newer_version_is_refused_and_left_alone(client, agent):
    await client.send("Hi")
    await client.agui.close()
    with contextlib.closing(sqlite3.connect(DB)) as db:
        db.execute("PRAGMA user_version = 999")
    before = DB.read_bytes()
    with pytest.raises(StoreError, match="newer"):
        await AGUI(agent=agent).open()
    assert DB.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_and_left_alone(agent):
    Path("notes.txt").write_text("My notes\n" * 50)
    with pytest.raises(StoreError, match=r"notes\.txt"):
        await AGUI(agent=agent, db="notes.txt").open()
    assert Path("notes.txt").read_text() == "My notes\n" * 50
