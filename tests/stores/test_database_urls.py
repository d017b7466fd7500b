"""A database's URL works as other tools and hosts write it."""

from pathlib import Path

import pytest
from support.batches import claim, new, write

from cuecard.stores import location, store_at

AT = "u:p@db/app"


@pytest.mark.parametrize(
    ("scheme", "query"),
    [
        ("postgresql+psycopg", ""),
        ("postgresql+asyncpg", "?ssl=prefer&prepared_statement_cache_size=0"),
        ("jdbc:postgresql", "?prepareThreshold=0"),
        ("postgresql", "?schema=public&pgbouncer=true&connection_limit=1&pool_timeout=0"),
        ("postgres", "?sslmode=prefer&supa=base-pooler.x&channel_binding=prefer"),
    ],
)
async def test_a_url_written_for_another_driver_connects(database, cleanup, scheme, query):
    store = store_at(database.replace("postgresql", scheme, 1) + query)
    cleanup.push_async_callback(store.close)
    assert await write(store, claim(new())) == ["written"]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (f"PostgreSQL+psycopg2://{AT}?ssl=require", f"postgresql://{AT}?sslmode=require"),
        (f"postgres://{AT}?ssl=verify-full", f"postgresql://{AT}?sslmode=verify-full"),
        (f"postgres://{AT}?sslmode=no-verify", f"postgresql://{AT}?sslmode=require"),
        (
            f"postgres://{AT}?sslaccept=strict&sslmode=require",
            f"postgresql://{AT}?sslmode=require&sslmode=verify-full",
        ),
        (neon := f"postgresql://{AT}?channel_binding=require&options=endpoint%3Dep-1", neon),
        ("postgresql://u:a?schema=b@db/app?pgbouncer=true", "postgresql://u:a?schema=b@db/app"),
        (socket := "postgresql:///app?host=/run/postgresql", socket),
        ("sqlite:///data/threads.db", "data/threads.db"),
        ("sqlite+aiosqlite:////srv/threads.db", "/srv/threads.db"),
        ("sqlite://", ":memory:"),
        ("sqlite:///:memory:", ":memory:"),
    ],
)
def test_a_url_keeps_its_meaning(given, read):
    assert location(given) == read


async def test_an_sqlite_url_opens_that_file(cleanup):
    cleanup.push_async_callback((store := store_at("sqlite:///threads.db")).close)
    await store.open()
    assert Path("threads.db").is_file()
