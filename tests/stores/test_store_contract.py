"""What every store must do: SQLite, PostgreSQL, and PostgreSQL through PgBouncer."""

import asyncio
import random
from dataclasses import replace

import pytest
from support.batches import claim, following, new, write
from support.postgres import at_port, sql
from support.waiting import until

from cuecard.core.store import PAGE_BYTES, Approval, ApprovalQuery, Batch, Callback, Signal
from cuecard.stores import store_at

NEVER = 2**60


@pytest.fixture(scope="module")
def shared_database(postgres):
    return postgres.database()


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def another(request, cleanup):
    """Makes a store, each on the same empty database."""
    place = "threads.db"
    if request.param != "sqlite":
        place = request.getfixturevalue("shared_database")
        sql(place, "DROP SCHEMA IF EXISTS cuecard CASCADE")
    if request.param == "pgbouncer":
        place = at_port(place, request.getfixturevalue("bouncer").port)

    def another():
        cleanup.push_async_callback((store := store_at(place)).close)
        return store

    return another


@pytest.fixture
def store(another):
    return another()


async def test_what_is_committed_comes_back_byte_for_byte(store):
    row, odd = new("é'\"%s\\ 😀", owner="{a,b}"), bytes(range(256))
    assert await store.load(row.key) is await store.row(row.key) is None
    first = claim(row)
    second = following(first, odd, facts=odd)
    only_facts = Batch(row.id, 1, 3, b"third", None, None, None)
    for batch in (first, second, only_facts):
        assert await write(store, batch) == ["written"]
    await store.close()

    found, entries = await store.load(row.key)

    held = replace(row, epoch=1, holder="a", inputs=b"inputs", seq=3, entries=3)
    assert replace(found, created_at=0, updated_at=0) == held
    assert found == await store.row(row.key)
    assert entries == [b"a", odd, b"third"]
    assert await store.chunks(row.id, 0, None) == [first.chunk, second.chunk]
    assert await store.chunks(row.id, 1, 2) == [first.chunk]


async def test_a_lease_is_taken_only_if_it_is_free_and_the_log_is_as_seen(store):
    row = new()
    await write(store, first := claim(row))
    early = await store.row(row.key)
    assert await write(store, claim(early, "b"), claim(new(), "b")) == ["lost", "lost"]
    await write(store, second := following(first))
    assert await store.renew("a", [row.id], 0) == {row.id}
    assert await until(lambda: store.lapsed("i")) == [row.key]
    assert await store.lapsed("other") == []
    assert await write(store, claim(early, "b")) == ["lost"]

    assert await write(store, claim(await store.row(row.key), "b")) == ["written"]

    assert await write(store, following(second), claim(new("u"))) == ["lost", "written"]
    assert row.id not in await store.renew("a", [row.id], 0)
    assert await store.lapsed("i") == []
    assert [chunk.frames for chunk in await store.chunks(row.id, 0, None)] == [b"a", b"more", b"b"]


async def test_a_stop_holds_for_its_run_and_its_recovery_until_the_release(store):
    row = new()
    await write(store, first := claim(row, seconds=0))
    await store.request_stop(row.id, 7)
    assert await store.signals("a") == []
    await store.watch([row.id], 600)
    assert await store.signals("a") == [Signal(row.id, False, True)]
    await store.request_stop(row.id, 1)
    assert await write(store, following(first)) == ["stop"]
    heir = claim(await store.row(row.key), "b")
    assert await write(store, heir) == ["stop"]
    assert (await store.signals("a"), await store.signals("b")) == (
        [],
        [Signal(row.id, True, True)],
    )

    await write(store, following(heir, release="stopped"))

    ended = await store.row(row.key)
    assert (ended.status, ended.holder, ended.inputs) == ("stopped", None, None)
    assert await write(store, claim(ended)) == ["written"]
    assert await store.signals("a") == []


async def test_the_holder_takes_what_was_posted_to_its_lease_once_and_in_order(store, another):
    row, other = new(), new("u")
    await write(store, claim(row), claim(other, "b"))
    sender = another()
    for item in (b"z", bytes(range(256)), b"z", b"a"):
        await sender.post(row.id, 1, item)
    await sender.post(row.id, 2, b"for a lease that nobody took")
    await sender.post(other.id, 1, b"for b")

    assert await store.signals("a") == [
        Signal(row.id, False, False, (b"z", bytes(range(256)), b"a"))
    ]
    assert await store.signals("a") == []
    assert await store.signals("b") == [Signal(other.id, False, False, (b"for b",))]


async def test_what_was_posted_to_a_lease_ends_with_it(store):
    row = new()
    await write(store, first := claim(row))
    await store.post(row.id, 1, b"unread")
    await write(store, following(first, release="suspended"))
    await store.post(row.id, 1, b"late")
    await write(store, claim(await store.row(row.key)))
    assert await store.signals("a") == []

    await store.post(row.id, 2, b"new")
    await store.post(row.id, 1, b"later still")
    assert await store.signals("a") == [Signal(row.id, False, False, (b"new",))]

    await store.post(row.id, 2, b"deleted")
    await store.delete(row.id)
    await store.post(row.id, 2, b"to nobody")
    assert await store.signals("a") == []


async def test_approvals_are_written_with_their_batch_and_listed_by_state(store):
    def request(id, at, ends_at=NEVER, group="g"):
        return Approval(id, group, at, ends_at, False, b"\0" + id.encode())

    async def listed(decided, reader="max", before=(2**62, ""), limit=9):
        found = await store.approvals(ApprovalQuery("i", "g", reader, decided, before, limit))
        return "".join(approval.id for _, approval in found)

    row = new(owner="ann")
    asked = [request("a", 1), request("b", 2), request("c", 2), request("x", 3, ends_at=5)]
    await write(store, first := claim(row)._replace(approvals=[*asked, request("o", 1, group="h")]))
    assert await write(store, claim(row, "b")._replace(approvals=[request("l", 9)])) == ["lost"]
    assert (await listed(False), await listed(True)) == ("cba", "x")
    assert await listed(False, before=(2, "c"), limit=1) == "b"

    decided = request("b", 2, ends_at=7)._replace(decided=True, details=b"yes")
    await write(store, following(first)._replace(approvals=[decided]))

    assert (await listed(False), await listed(True)) == ("ca", "bx")
    assert await listed(True, before=(7, "b")) == "x"
    assert await listed(False, "ann") == await listed(True, "ann") == ""
    assert await store.approval("i", "b") == (row.key, decided)
    assert await store.approval("other", "b") is None
    saved = (*await store.load(row.key), await store.chunks(row.id, 0, None))
    await store.delete(row.id)
    await store.restore(*saved, [asked[0]])
    assert (await listed(False), await listed(True)) == ("a", "")
    assert await store.approval("i", "a") == (row.key, asked[0])


async def test_a_callback_is_taken_by_one_process_at_a_time_until_it_is_dropped(store, another):
    row, owed = new(), Callback("c", "pause", b"\0", 1)
    others = [owed._replace(id="later", due_at=NEVER), owed._replace(id="k", kind="end")]
    await write(store, claim(row)._replace(callbacks=[owed, *others]))
    assert await store.take_callbacks("other", ["pause"], NEVER, 9) == []

    takers = [each.take_callbacks("i", ["pause"], NEVER, 9) for each in (store, another())]
    assert sorted(await asyncio.gather(*takers)) == [[], [owed._replace(due_at=NEVER, attempts=2)]]

    await store.put_off_callbacks([owed._replace(attempts=4)])
    assert await store.take_callbacks("i", ["pause"], 1, 9) == [owed._replace(attempts=5)]
    await store.drop_callbacks(["c"])
    assert await store.take_callbacks("i", ["pause"], 1, 9) == []
    await store.delete(row.id)
    assert await store.take_callbacks("i", ["end"], 1, 9) == []


async def test_threads_are_found_across_owners_and_by_their_marks(store):
    rows = [new(), new(owner="ann"), new(owner="bob"), new("u", owner="ann")]
    await write(store, *(batches := [claim(row) for row in rows]))
    await write(store, following(batches[1], release="completed"))
    await store.rename(rows[0].id, "é")

    everybody = await store.threads("i", None, None, 9)

    places = [(row.updated_at, row.id) for row in everybody]
    assert places == sorted(places, reverse=True)
    assert {row.id for row in everybody} == {row.id for row in rows}
    assert await store.threads("i", None, places[0], 2) == everybody[1:3]
    assert await store.owners("i", rows[0].key.thread_id) == {rows[1].id: "ann", rows[2].id: "bob"}
    assert await store.marks([rows[0].id, 7]) == {rows[0].id: ("é", 2, 1)}
    assert await store.marks([]) == {}


async def test_chunks_come_in_pages_and_tails_for_many_readers_at_once(store):
    long, quiet = new(), new("u")
    await write(store, batch := claim(long), claim(quiet))
    for _ in range(3):
        await write(store, batch := following(batch, b"x" * (PAGE_BYTES // 2)))

    tails = await store.tails([(long.id, 0), (long.id, 4), (quiet.id, 2), (new().id, 0)])

    ends = {cursor: [chunk.last for chunk in chunks] for cursor, chunks in tails.items()}
    assert ends == {(long.id, 0): [2, 3, 4], (long.id, 4): [5], (quiet.id, 2): []}
    assert await store.chunks(long.id, 0, None) == tails[long.id, 0]


async def test_a_page_is_the_next_chunks_joined_in_order(store):
    await write(store, batch := claim(row := new()))
    half = b"x" * (PAGE_BYTES // 2)
    for frames, release in [(b"\0\xff", None), (half, None), (half, None), (b"z", "completed")]:
        await write(store, batch := following(batch, frames, release=release))

    assert await store.page(row.id, 1, 6) == (1, 5, False, b"a\0\xff" + half + half)
    assert await store.page(row.id, 2, 3) == (3, 3, False, b"\0\xff")
    assert await store.page(row.id, 4, 6) == (5, 6, True, half + b"z")
    assert await store.page(row.id, 6, 9) is await store.page(row.id, 0, 1) is None


async def test_lists_and_counts_keep_to_their_owner_and_interface(store):
    mine = [new(name, "me") for name in "abc"]
    others = [new("a", "you"), new("a", "me", "other")]
    await write(store, *map(claim, [mine[0], *others]))
    await write(store, claim(mine[1], seconds=0), claim(mine[2], release="completed"))
    await store.rename(mine[0].id, "Renamed")

    page = await store.threads("i", "me", None, 2)
    rest = await store.threads("i", "me", (page[-1].updated_at, page[-1].id), 2)

    assert [row.title for row in page + rest] == ["On c", "On b", "Renamed"]
    assert await store.live_count("i", "me") == 1
    assert [row.id for row in await store.scan(mine[1].id, 2)] == [mine[2].id, others[0].id]


async def test_retention_spares_a_thread_that_is_held_or_was_used_in_between(store):
    idle, used, held = rows = [new(name) for name in "abc"]
    await write(store, *(claim(row, release="completed") for row in (idle, used)), claim(held))
    before = (await store.row(idle.key)).updated_at + 1
    assert {row.id for row in await store.expired("i", before, 9)} == {idle.id, used.id}
    assert await store.expired("i", before - 1, 9) == await store.expired("other", NEVER, 9) == []
    while (now := await store.row(used.key)).updated_at < before:
        await write(store, claim(now, release="completed"))

    for row in rows:
        await store.delete(row.id, before)

    assert [row.id for row in await store.scan(0, 9)] == [used.id, held.id]
    assert [bool(await store.chunks(row.id, 0, None)) for row in rows] == [False, True, True]


async def test_a_deleted_thread_takes_no_more_writes(store):
    await write(store, first := claim(row := new()))
    await store.delete(row.id)
    assert await write(store, following(first)) == ["lost"]
    assert (await store.load(row.key), await store.chunks(row.id, 0, None)) == (None, [])


async def test_a_restored_thread_is_whole_lapsed_and_overwrites_nothing(store):
    await write(store, first := claim(new()))
    [row] = await store.scan(0, 9)
    await store.delete(row.id)

    await store.restore(row, [b"a"], [first.chunk])
    await store.restore(row, [b"other"], [first.chunk])
    await store.restore(replace(row, id=new().id), [b"other"], [first.chunk])

    assert await store.load(row.key) == (replace(row, holder="import", lapsed=True), [b"a"])
    assert await store.chunks(row.id, 0, None) == [first.chunk]


async def test_processes_that_start_together_and_race_have_one_winner_a_thread(another, caplog):
    stores, names = [another() for _ in range(4)], [f"t{n}" for n in range(60)]
    await asyncio.gather(*(store.open() for store in stores))

    async def race(number, store):
        order, won = random.Random(number).sample(names, len(names)), []
        for _ in range(4):
            known = {row.key.thread_id: row for row in await store.scan(0, 99)}
            rows = [known.get(name) or new(name) for name in order]
            verdicts, _ = await asyncio.gather(
                write(store, *(claim(row, f"h{number}", seconds=0) for row in rows)),
                store.watch([row.id for row in rows], 1),
            )
            results = zip(rows, verdicts, strict=True)
            won += [(row.key, row.epoch + 1) for row, verdict in results if verdict == "written"]
        return won

    wins = [win for won in await asyncio.gather(*map(race, range(4), stores)) for win in won]

    rows = await stores[0].scan(0, 99)
    assert len(rows) == len(names)
    assert sorted(wins) == sorted((row.key, n + 1) for row in rows for n in range(row.epoch))
    assert not caplog.records  # A deadlock would be retried, and logged.


@pytest.mark.parametrize("ending", ["completed", "failed", "stopped"])
async def test_inputs_outlast_a_pause_and_go_when_the_turn_ends(store, ending):
    await write(store, claim(row := new(owner="ann"), seconds=0, release="suspended"))

    paused = await store.row(row.key)
    assert (paused.inputs, paused.holder, paused.lapsed) == (b"inputs", None, False)
    assert (await store.lapsed("i"), await store.live_count("i", "ann")) == ([], 0)
    await write(store, claim(paused, release=ending))
    assert (await store.row(row.key)).inputs is None
