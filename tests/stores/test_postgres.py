"""What is particular to PostgreSQL: its schema, its clock, its URL, and a line that fails."""

import asyncio
import time
from pathlib import Path

import psycopg
import pytest
from support.batches import claim, following, new, write
from support.postgres import PASSWORD, Line, at_port, sql
from support.waiting import until

from cuecard import Agent, tool
from cuecard.cli import main
from cuecard.core.errors import StoreError
from cuecard.core.store import FORMAT
from cuecard.stores import store_at
from cuecard.stores.postgres import pool
from cuecard.testing import Call, ScriptedModel


@pytest.fixture
def opened(cleanup):
    async def opened(url):
        cleanup.push_async_callback((store := store_at(url)).close)
        await store.open()
        return store

    return opened


@pytest.fixture
async def line(postgres, database, cleanup, opened):
    """`line.store` is behind it, and `line.direct` is not."""
    line = Line(postgres.port)
    line.store = await opened(await cleanup.enter_async_context(line.to(database)))
    line.direct = await opened(database)
    return line


async def frames(store, row):
    return [chunk.frames for chunk in await store.chunks(row.id, 0, None)]


def refusal(capsys, url):
    with pytest.raises(SystemExit, match="2"):
        main(["export", "threads.jsonl", "--db", url])
    assert not list(Path().iterdir())
    return capsys.readouterr().err


async def test_replicas_that_start_together_create_the_schema_once(database, bouncer, opened):
    name = database.rpartition("/")[2]
    sql(database, f"ALTER DATABASE {name} SET default_transaction_isolation = serializable")

    stores = await asyncio.gather(*map(opened, [database, at_port(database, bouncer.port)] * 4))

    assert sql(database, "SELECT version FROM cuecard.format") == [(FORMAT,)]
    verdicts = await asyncio.gather(*(write(store, claim(new())) for store in stores))
    assert sorted(verdicts) == [["lost"]] * 7 + [["written"]]


async def test_a_role_needs_only_a_schema_of_its_own(database, opened):
    role = database.rpartition("/")[2]
    sql(database, f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    url = database.replace("tester", role)
    with pytest.raises(StoreError, match="permission denied for database"):
        await opened(url)

    sql(database, f"CREATE SCHEMA cuecard AUTHORIZATION {role}")

    assert await write(await opened(url), claim(new())) == ["written"]


async def test_a_newer_format_is_refused_by_name(database, opened):
    await opened(database)
    sql(database, "UPDATE cuecard.format SET version = 7")
    with pytest.raises(StoreError, match=rf"has format 7, from a newer cuecard.* format {FORMAT}"):
        await opened(database)
    assert sql(database, "SELECT version FROM cuecard.format") == [(7,)]


def test_a_database_that_cannot_hold_every_text_is_refused(postgres, capsys):
    url = postgres.database("ENCODING 'LATIN1' TEMPLATE template0")
    assert "encoding is LATIN1" in refusal(capsys, url)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://tester:s3cret@{at}/postgres", "password authentication failed"),
        ("postgres://tester@{at}/postgres?password=s3cret", "password authentication failed"),
        ("postgresql://tester:s3cret@{at}/postgres?sslmode=s3cret", "sslmode"),
        ("postgresql://tester:s3cret%zz@{at}/postgres", "URL is not valid"),
        ("postgresql://tester:a@s3cret@{at}/postgres", "URL is not valid"),
        ("postgresql://tester:s3cret/a@{at}/postgres", "URL is not valid"),
        ("postgresql://tester:s3cret@{at}/postgres?colour=red", 'parameter "colour"'),
        ("postgresql://tester@{at}/postgres?password=a&s3cret=b", "URL is not valid"),
        ("postgresql://tester:a/b?s3cret=c@{at}/postgres", "URL is not valid"),
        ("postgresql://tester:s3cret@{at}/postgres?ssl=true", "does not support SSL"),
        ("postgresql://tester:s3cret@{at}/postgres?sslaccept=strict", "does not support SSL"),
        ("mysql+pymysql://tester:s3cret@{at}/postgres", "no store for mysql://"),
        ("prisma+postgres://{at}/?api_key=s3cret", "direct connection string"),
        ('"postgresql://tester:s3cret@{at}/postgres"', "starts with a space or a quote"),
        ("sqlite:///threads.db?key=s3cret", "without parameters"),
        ("file:./dev.db", "path alone"),
        ("Host=db;Password=s3cret", "starts with postgresql://"),
        ("postgresql+psycopg://tester:s3cret@{at}/postgres", "password authentication failed"),
        ("dbname=postgres password=s3cret", "starts with postgresql://"),
    ],
)
def test_a_bad_url_names_its_cause_and_never_the_password(postgres, capsys, caplog, url, cause):
    said = refusal(capsys, url.format(at=f"127.0.0.1:{postgres.port}"))
    assert cause in said
    assert "s3cret" not in said + caplog.text


async def test_leases_run_on_the_clock_of_the_database(database, opened, monkeypatch):
    store, now = await opened(database), time.time()
    await write(store, claim(row := new()))
    monkeypatch.setattr(time, "time", lambda: now + 86_400)
    monkeypatch.setattr(time, "time_ns", lambda: int((now + 86_400) * 1e9))

    held = await store.row(row.key)

    assert not held.lapsed
    assert await write(store, claim(held, "hasty")) == ["lost"]


async def test_a_commit_is_one_statement_however_many_threads_it_writes(line):
    before = line.statements
    verdicts = await write(line.store, *(claim(new(f"t{n}")) for n in range(500)))
    assert (verdicts, line.statements - before) == (["written"] * 500, 1)


async def test_a_commit_whose_answer_is_lost_is_written_once(line):
    first = claim(row := new())
    second = following(first, facts=b"started")
    for batch in (first, second, following(second, b"end", release="completed")):
        line.fault = "answer lost"
        assert await write(line.store, batch) == ["written"]
        assert line.fault is None

    assert await frames(line.direct, row) == [b"a", b"more", b"end"]
    assert (await line.direct.load(row.key))[1] == [b"a", b"started"]


async def test_a_commit_that_hangs_is_sent_again_and_its_late_twin_writes_nothing(
    line, monkeypatch
):
    monkeypatch.setattr(pool, "SILENCE_SECONDS", 1)
    await write(line.store, first := claim(row := new()))
    line.fault = "hangs"
    second = following(first)
    assert await write(line.store, second) == ["written"]
    await write(line.store, third := following(second, b"third"))

    line.late.set()
    await line.answered.wait()

    assert await write(line.store, following(third, b"fourth")) == ["written"]
    assert await frames(line.direct, row) == [b"a", b"more", b"third", b"fourth"]


async def test_a_client_that_stops_in_mid_commit_holds_no_lock(line):
    await write(line.store, first := claim(row := new(), seconds=0))
    line.fault = "unfinished"
    frozen = asyncio.create_task(write(line.store, following(first)))

    async def landed():
        return (now := await line.direct.row(row.key)).seq == 3 and now

    assert await write(line.direct, claim(await until(landed), "heir")) == ["written"]
    assert not frozen.done()
    frozen.cancel()


async def test_a_statement_that_is_refused_shows_users_nothing_of_the_database(database, opened):
    store = await opened(database)
    sql(database, "DROP SCHEMA cuecard CASCADE")
    with pytest.raises(StoreError) as raised:
        await store.row(new().key)
    assert str(raised.value) == f"The database failed: {psycopg.errors.UndefinedTable.__name__}."


async def test_nul_and_half_a_surrogate_pair_are_stored_like_any_text(database, serve):
    @tool
    def read() -> str:
        """Read a file."""
        return "file\0name\udc80"

    agent = Agent("a", model=ScriptedModel([Call("read"), "Said\0."]), tools=[read])
    client = await serve(agent, db=database)
    body = (
        rb'{"threadId": "t", "runId": "r", "forwardedProps": {"\u0000": 1}, '
        rb'"messages": [{"id": "m\u0000", "role": "user", "content": "a\u0000b\ud83d"}]}'
    )

    await client.http.post("/agui", content=body, headers={"content-type": "application/json"})

    thread = await client.thread()
    said = [message["content"] for message in thread["messages"] if message.get("content")]
    assert said == ["a\0b\ufffd", "file\0name?", "Said\0."]
    assert (thread["title"], thread["status"]) == ("a b\ufffd", "completed")
    assert (await client.rename("t", "a\0b")).status_code == 422
    assert (await client.http.get("/threads/t%00")).status_code == 404
