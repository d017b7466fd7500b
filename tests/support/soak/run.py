"""One soak, in the current directory."""

import asyncio
import contextlib
import itertools
import time
from dataclasses import dataclass
from random import Random

import httpx2

from support.client import Client
from support.postgres import PASSWORD, Postgres, sql
from support.soak.checks import events_of
from support.soak.fleet import FAULTS, Fleet
from support.soak.team import LEDGER
from support.soak.users import STUCK_SECONDS, Record, User


@dataclass
class Soak:
    records: list
    ledger: list
    """A line for each time that a tool started: its name and the order."""
    figures: dict


def soak(programs, official, *, turns, users, seed):
    """Goes on until `turns` were approved or denied, and every kind of fault has happened."""
    LEDGER.touch()
    # Outside the event loop, whose end waits for a restart that is under way.
    with contextlib.closing(Postgres(programs)) as postgres:
        fleet, began = Fleet(postgres, Random(seed)), time.monotonic()
        with contextlib.closing(fleet):
            records = asyncio.run(_load(fleet, turns, users, seed))
            seconds = round(time.monotonic() - began)
            asyncio.run(_read_back(Client(fleet.serving[0].url, official), records))
        statuses = dict(sql(postgres.url, "SELECT thread_id, status FROM cuecard.threads"))
        deadlocks = postgres.output.count("deadlock detected")
    for record in records:
        record.status = statuses.get(record.thread)
    ledger = [line.partition(" ")[2] for line in LEDGER.read_text().splitlines()]
    logs = "".join(process.output for process in fleet.started)
    figures = {"seconds": seconds, **_counts(records), "tools started": len(ledger)}
    figures |= {fault: fleet.faults[fault] for fault in FAULTS}
    figures |= {"deadlocks": deadlocks, "passwords in logs": logs.count(PASSWORD)}
    return Soak(records, ledger, figures)


async def _load(fleet, turns, users, seed):
    records, numbers = [], itertools.count(1)

    def enough():
        answered = sum(turn.plan != "stop" for record in records for turn in record.turns)
        spoilt = any(record.stuck or record.invalid for record in records)
        return spoilt or (answered >= turns and all(fleet.faults[fault] for fault in FAULTS))

    async def talk(http):
        while not enough():
            records.append(record := Record(f"t{next(numbers)}"))
            await User(http, fleet, Random(f"{seed} {record.thread}"), record).talk()
        fleet.calm.set()

    await fleet.start()
    limits = httpx2.Limits(max_keepalive_connections=0)
    async with (
        httpx2.AsyncClient(limits=limits, trust_env=False) as http,
        asyncio.TaskGroup() as tasks,
    ):
        tasks.create_task(fleet.harm_replicas())
        tasks.create_task(fleet.harm_database())
        for _ in range(users):
            tasks.create_task(talk(http))
    return records


async def _read_back(client, records):
    """The client puts each thread through the order checker and `@ag-ui/client`."""
    async with client.http:
        for record in records:
            seconds = 1 if record.stuck else STUCK_SECONDS  # A stuck one has no end to wait for.
            try:
                async with asyncio.timeout(seconds), client.follow(record.thread) as stream:
                    record.stored = stream.frames
                    await stream.finish()
            except AssertionError as error:
                record.invalid.add(f"its replay was refused: {error}")
            except TimeoutError:
                record.stuck = True


def _counts(records):
    plans = [turn.plan for record in records for turn in record.turns]
    errors = [event for record in records for event in events_of(record, "RUN_ERROR")]
    results = [event for record in records for event in events_of(record, "TOOL_CALL_RESULT")]
    inputs = [each for record in records for each in record.inputs]
    taken = [each.route for each in inputs if each.taken]
    return {
        "threads": len(records),
        "turns": len(plans),
        "approved": plans.count("approve"),
        "denied": plans.count("deny"),
        "stopped": plans.count("stop"),
        "answers taken": taken.count("answers"),
        "messages taken": taken.count("messages"),
        "cards stopped": taken.count("cancel"),
        "inputs too late": len(inputs) - len(taken),
        "inputs sent again": sum(each.in_doubt for each in inputs),
        "events": sum(len(record.stored) for record in records),
        "streams rejoined": sum(record.reattached for record in records),
        "runs taken over": sum(event["code"] == "interrupted" for event in errors),
        "outcomes unknown": sum("outcome is unknown" in event["content"] for event in results),
    }
