"""A format 1 database becomes one of the current format, wholly or not at all, and once."""

import asyncio
import contextlib
import itertools
import shutil
import signal
import sqlite3
import subprocess
import sys

import psycopg
import pytest
from support.frozen import FROZEN
from support.postgres import sql
from support.waiting import until

from cuecard.core.errors import StoreError
from cuecard.core.store import FORMAT
from cuecard.stores import store_at

OLD = FROZEN / "format-1"
DIES_AT_A_STATEMENT = """
import itertools, os, signal, sqlite3, sys
from cuecard.stores.sqlite.schema import migrate

db = sqlite3.connect("threads.db", isolation_level=None)
left = itertools.count(int(sys.argv[1]), -1)
db.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
migrate(db, "threads.db")
"""


async def open_and_close(place):
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback((store := store_at(place)).close)
        await store.open()


def contents(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.fixture
def old_database(database):
    sql(database, (OLD / "postgres.sql").read_text("utf-8"))
    return database


async def test_a_process_killed_at_any_statement_of_a_migration_leaves_the_file_as_it_was():
    shutil.copyfile(OLD / "threads.db", "threads.db")
    before = contents("threads.db")
    for statement in itertools.count():
        child = subprocess.run([sys.executable, "-c", DIES_AT_A_STATEMENT, str(statement)])
        if child.returncode != -signal.SIGKILL:
            break
        assert contents("threads.db") == before

    assert statement > 3 and child.returncode == 0
    assert (before[0], contents("threads.db")[0]) == (1, FORMAT)


async def test_processes_that_start_together_migrate_a_file_once():
    for name in ("alone.db", "threads.db"):
        shutil.copyfile(OLD / "threads.db", name)
    await open_and_close("alone.db")

    await asyncio.gather(*map(open_and_close, ["threads.db"] * 8))

    assert contents("threads.db") == contents("alone.db")
    assert contents("threads.db")[0] == FORMAT


@contextlib.contextmanager
def held_at_the_last_statement(database):
    """Yields a function that gives the backends which wait, for this or for each other."""
    waiting = (
        "SELECT pid FROM pg_stat_activity "
        "WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    with psycopg.connect(database) as db:
        db.execute("SELECT FROM cuecard.format FOR UPDATE")
        yield lambda: sql(database, waiting)


async def test_a_migration_killed_halfway_leaves_postgresql_as_it_was(postgres, old_database):
    before = postgres.dump(old_database)
    with held_at_the_last_statement(old_database) as waiting:
        opening = asyncio.create_task(open_and_close(old_database))
        [(backend,)] = await until(waiting, seconds=10)
        sql(old_database, "SELECT pg_terminate_backend(%s)", backend)
        with pytest.raises(StoreError):
            await opening

    assert postgres.dump(old_database) == before
    await open_and_close(old_database)
    assert sql(old_database, "SELECT version FROM cuecard.format") == [(FORMAT,)]


async def test_replicas_that_start_together_migrate_postgresql_once(old_database):
    sql(
        old_database,
        """CREATE TABLE migrations (version int);
        CREATE RULE noted AS ON UPDATE TO cuecard.format
            DO ALSO INSERT INTO public.migrations VALUES (NEW.version)""",
    )
    with held_at_the_last_statement(old_database) as waiting:
        opening = asyncio.gather(*map(open_and_close, [old_database] * 4))
        await until(lambda: len(waiting()) == 4, seconds=10)
    await opening

    assert sql(old_database, "SELECT version FROM migrations") == [(FORMAT,)]
