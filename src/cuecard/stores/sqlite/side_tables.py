"""The approvals and callbacks in SQLite: rows that are written in the commit of their facts."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from cuecard.core.store import Approval, ApprovalQuery, Callback, ThreadKey
from cuecard.core.values import now_ms

APPROVALS = """SELECT t.interface, owner, thread_id, a.id, approvers, requested_at, ends_at,
    decided, details FROM approvals a CROSS JOIN threads t ON t.id = a.thread"""
"""A cross join fixes the order in which SQLite reads the two."""


def put_approvals(db: sqlite3.Connection, thread: int, approvals: Sequence[Approval]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO approvals SELECT id, interface, ?, ?, ?, ?, ?, ? FROM threads "
        "WHERE id = ?",
        [(*approval, thread) for approval in approvals],
    )


def approvals(db: sqlite3.Connection, query: ApprovalQuery) -> list[tuple[ThreadKey, Approval]]:
    now, (time, key) = now_ms(), query.before
    if query.decided:  # One upper bound, so that a late page does not scan the earlier ones.
        order, state, values = "ends_at", "", [*min((time, key), (now + 1, ""))]
    else:
        order, state, values = "requested_at", "AND ends_at > ? AND NOT decided", [time, key, now]
    rows = db.execute(
        f"{APPROVALS} WHERE a.interface = ? AND approvers = ? AND owner != ? "
        f"AND ({order}, a.id) < (?, ?) {state} ORDER BY {order} DESC, a.id DESC LIMIT ?",
        (query.interface, query.group, query.reader, *values, query.limit),
    )
    return [_keyed(row) for row in rows.fetchall()]


def approval(db: sqlite3.Connection, interface: str, id: str) -> tuple[ThreadKey, Approval] | None:
    rows = db.execute(f"{APPROVALS} WHERE a.id = ? AND t.interface = ?", (id, interface)).fetchall()
    return _keyed(rows[0]) if rows else None


def _keyed(row: Any) -> tuple[ThreadKey, Approval]:
    return ThreadKey(*row[:3]), Approval(*row[3:])._replace(decided=bool(row[7]))


def put_callbacks(db: sqlite3.Connection, thread: int, callbacks: Sequence[Callback]) -> None:
    db.executemany(
        "INSERT OR IGNORE INTO callbacks SELECT id, interface, ?, ?, ?, ?, ? FROM threads "
        "WHERE id = ?",
        [(*callback, thread) for callback in callbacks],
    )


def take_callbacks(
    db: sqlite3.Connection, interface: str, kinds: Sequence[str], until: int, limit: int
) -> list[Callback]:
    due = (
        "FROM callbacks WHERE interface = ? AND due_at <= ? "
        f"AND kind IN ({','.join('?' * len(kinds))}) AND thread NOT IN (SELECT thread FROM erasing)"
        " ORDER BY due_at LIMIT ?"
    )
    values = (interface, now_ms(), *kinds, limit)
    if not db.execute(f"SELECT 1 {due}", values).fetchall():
        return []
    db.execute("BEGIN IMMEDIATE")
    rows = db.execute(f"SELECT id, kind, payload, attempts {due}", values).fetchall()
    taken = [Callback(id, kind, payload, until, count + 1) for id, kind, payload, count in rows]
    put_off_callbacks(db, taken)
    return taken


def put_off_callbacks(db: sqlite3.Connection, callbacks: Sequence[Callback]) -> None:
    db.executemany(
        "UPDATE callbacks SET due_at = ?, attempts = max(attempts, ?) WHERE id = ?",
        [(each.due_at, each.attempts, each.id) for each in callbacks],
    )
