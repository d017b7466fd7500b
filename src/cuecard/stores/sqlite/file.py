"""Opens an SQLite file, in the current format."""

import os
import sqlite3
import time
from pathlib import Path

from cuecard.core.errors import StoreError
from cuecard.core.store import FORMAT, StoreAway, StoreFull
from cuecard.stores.sqlite.schema import format_of, migrate

MEMORY = ":memory:"
LOCK_SECONDS, BRIEF_LOCK_SECONDS = 5, 0.1
EMPTYING_MS = 20
NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
"""A user's quota, or a limit on the size of files, gives the later ones."""
PASSING = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "PROTOCOL", "IOERR", "CANTOPEN", "READONLY")
)


def connect(path: str) -> sqlite3.Connection:
    # Closing any descriptor of a file drops this process's locks on it, so never open one that
    # SQLite may have open. It gives its own side files the mode of this one.
    if path != MEMORY and not Path(path).exists():
        Path(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    db = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = format_of(db, path)
        _use_wal(db)
        if version < FORMAT:
            migrate(db, path)
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the disk's cache.
    except BaseException:
        db.close()
        raise
    return db


def empty_log(db: sqlite3.Connection) -> bool:
    """Whether it could. It blocks every writer while it waits for readers, such as a backup."""
    [(usual,)] = db.execute("PRAGMA busy_timeout")
    db.execute(f"PRAGMA busy_timeout = {EMPTYING_MS}")
    try:
        [(busy, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError:  # Say a full disk, which must not fail the call at hand.
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy


def wait_for_locks(db: sqlite3.Connection, *, briefly: bool) -> None:
    seconds = BRIEF_LOCK_SECONDS if briefly else LOCK_SECONDS
    db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")


def is_locked(error: BaseException) -> bool:
    return _name(error).startswith("SQLITE_BUSY")


def lacks_room(error: BaseException) -> bool:
    return _name(error) in NO_ROOM


def kind_of(error: BaseException) -> type[StoreError]:
    """Whether waiting may help. Otherwise the fault is in what was written."""
    if lacks_room(error):
        return StoreFull
    passing = isinstance(error, OSError) or _name(error).startswith(PASSING)
    return StoreAway if passing else StoreError


def _name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


def _use_wal(db: sqlite3.Connection) -> None:
    """SQLite does not wait for a lock here, and workers start together."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not is_locked(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
