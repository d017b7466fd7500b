"""Fills a store with copies of a real turn, since streaming each would take hours."""

import itertools
import re
from dataclasses import replace

from bench.growth.server import Server
from cuecard.core.fact_tags import decode_facts, encode_fact
from cuecard.core.facts import RunStarted, TurnOpened
from cuecard.core.store import Batch, Chunk, Claim

ID_END = re.compile(rb'(?<=[0-9a-f]{10})[0-9a-f]{6}(?=")')
FRAME_ID = re.compile(rb"(?m)(?<=^id: )\d+")
THREADS_A_COMMIT = 1000


async def long_thread(server: Server, original: str, turns: int) -> str:
    """A new thread that has the original's one turn many times, row for row. Gives its id."""
    row, entries, chunks = await server.log(original)
    all_entries, all_chunks, parent = [], [], None
    for n in range(turns):
        ending, shift = b"%06x" % n, n * row.seq
        for entry in entries:
            facts = []
            for fact in decode_facts(ID_END.sub(ending, entry)):
                if isinstance(fact, TurnOpened):
                    fact, parent = replace(fact, parent=parent), fact.turn
                elif isinstance(fact, RunStarted):
                    fact = replace(fact, seq=fact.seq + shift)
                facts.append(encode_fact(fact))
            all_entries.append(b"[%b]" % b",".join(facts))
        all_chunks += (_moved(chunk, ending, shift) for chunk in chunks)
    key = row.key._replace(thread_id=f"turns-{turns}")
    copy = replace(row, id=turns, key=key, seq=turns * row.seq, entries=len(all_entries))
    await server.store.restore(copy, all_entries, all_chunks)
    return key.thread_id


def _moved(chunk: Chunk, ending: bytes, shift: int) -> Chunk:
    ids = itertools.count(chunk.first + shift)
    frames = FRAME_ID.sub(lambda _: b"%d" % next(ids), ID_END.sub(ending, chunk.frames))
    return Chunk(chunk.first + shift, chunk.last + shift, chunk.final, frames)


async def many_threads(server: Server, original: str, numbers: range) -> None:
    """A copy of the original for each number, with that as its id."""
    row, entries, chunks = await server.log(original)
    facts = b"[%b]" % b",".join(entry[1:-1] for entry in entries)
    chunk = Chunk(1, row.seq, True, b"".join(chunk.frames for chunk in chunks))

    def batch(n: int) -> Batch:
        key = row.key._replace(thread_id=str(n))
        unseen = replace(row, id=n + 1, key=key, epoch=0, seq=0, entries=0)
        return Batch(unseen.id, 1, 1, facts, chunk, Claim(unseen, "copier", 1, b"{}"), "completed")

    for at in range(0, len(numbers), THREADS_A_COMMIT):
        await server.store.commit([batch(n) for n in numbers[at : at + THREADS_A_COMMIT]], False)
