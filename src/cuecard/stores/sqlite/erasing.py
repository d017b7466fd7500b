"""Deletes a thread and overwrites its text, even where the disk has little room for that.

Each overwritten page passes through the write-ahead log. So on a full disk the thread first goes
from `threads` into `erasing`, and its other rows follow in pieces, with the log emptied after each.
"""

import sqlite3

from cuecard.core.store import IMPORTED
from cuecard.stores.sqlite.file import empty_log, lacks_room
from cuecard.stores.sqlite.schema import THREAD_TABLES

PIECE_ROWS = 1024
PIECE_BYTES = 128 * 1024


def delete(db: sqlite3.Connection, thread: int, before_ms: int | None, *, whole: bool) -> None:
    """One transaction. Unless it is `whole`, `finish` has to follow."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        if not db.execute(
            "DELETE FROM threads WHERE id = :thread AND (:before IS NULL "
            "OR (holder IS NULL OR holder = :imported) AND updated_at < :before)",
            {"thread": thread, "before": before_ms, "imported": IMPORTED},
        ).rowcount:
            return
        if whole:
            for table in THREAD_TABLES:
                db.execute(f"DELETE FROM {table} WHERE thread = ?", (thread,))
        else:
            db.execute("INSERT OR IGNORE INTO erasing VALUES (?)", (thread,))


def finish(db: sqlite3.Connection) -> None:
    """Erase what is left of the threads in `erasing`, whichever process put them there."""
    for (thread,) in db.execute("SELECT thread FROM erasing").fetchall():
        for table, column in THREAD_TABLES.items():
            _erase_rows(db, table, column, thread)
        empty_log(db)
        db.execute("DELETE FROM erasing WHERE thread = ?", (thread,))


def _erase_rows(db: sqlite3.Connection, table: str, column: str, thread: int) -> None:
    last = (  # From the end, so that a reader never meets a gap.
        f"SELECT rowid FROM {table} WHERE thread = (SELECT thread FROM erasing WHERE thread = ?) "
        "ORDER BY rowid DESC LIMIT ?"
    )
    count = PIECE_ROWS
    while True:
        empty_log(db)
        try:
            piece = f"DELETE FROM {table} WHERE rowid IN ({last})"
            if not db.execute(piece, (thread, count)).rowcount:
                return
            count = min(count * 2, PIECE_ROWS)
        except sqlite3.Error as error:
            if not lacks_room(error):
                raise
            if count > 1:
                count //= 2
            else:
                for (row,) in db.execute(last, (thread, 1)).fetchall():
                    _erase_large_row(db, table, column, row)


def _erase_large_row(db: sqlite3.Connection, table: str, column: str, row: int) -> None:
    """Overwrite it piece by piece, and then free its pages without writing them again."""
    [(size,)] = db.execute(f"SELECT length({column}) FROM {table} WHERE rowid = ?", (row,))
    for start in range(0, size, PIECE_BYTES):
        empty_log(db)
        with db:
            db.execute("BEGIN IMMEDIATE")
            with db.blobopen(table, column, row) as blob:
                blob.seek(start)
                blob.write(bytes(min(PIECE_BYTES, size - start)))
    empty_log(db)
    db.execute("PRAGMA secure_delete = FAST")
    try:
        db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    finally:
        db.execute("PRAGMA secure_delete = ON")
