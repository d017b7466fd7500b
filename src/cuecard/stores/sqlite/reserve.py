"""Room on the disk that is kept for deleting, since in SQLite a deletion is a write too."""

import contextlib
import os
import shutil
import sqlite3
import time
from pathlib import Path

LEAST_BYTES, MOST_BYTES = 512 * 1024, 8 * 1024 * 1024
"""It grows with the database, up to twice what the write-ahead log usually holds."""
AMPLE_BYTES = 4 * 1024**3
NO_CAP = 2**32 - 2
LOOK_SECONDS, LOOK_BYTES = 1, 256 * 1024
"""The disk is looked at after that long, and before that much more is written."""


class Reserve:
    """A file of zeros beside the database, which is given up when the disk is full.

    That guards against other programs. It has to cover what the write-ahead log has yet to add to
    the database, since the log cannot be emptied before. The database itself stops growing while
    as much again is free, so that its log has room to put new threads where deleted ones were.
    """

    def __init__(self, database: str) -> None:
        self._database, self._file = Path(database), Path(f"{database}-reserve")
        self._log = Path(f"{database}-wal")
        self._look_at, self._written = 0.0, 0
        self._capped = False

    def keep(self, db: sqlite3.Connection, coming: int = 0) -> None:
        """Fill the file from half of the room that there is, and cap the database's growth.

        `coming` is the size of the write that follows.
        """
        self._written += coming
        if time.monotonic() < self._look_at and self._written < LOOK_BYTES:
            return
        self._look_at, self._written = time.monotonic() + LOOK_SECONDS, 0
        with contextlib.suppress(OSError):  # A database works without a reserve.
            total, _, free = shutil.disk_usage(self._database.parent)
            if not total:  # Some file systems do not say.
                return
            size, logged, held = map(_size, (self._database, self._log, self._file))
            most = min(MOST_BYTES, total // 8)
            self._cap(db, size, growth=free + held - coming - 2 * most, log=most // 2)
            wanted = min(LEAST_BYTES + size + logged + coming, most, (free + held) // 2)
            if wanted > held:
                with open(self._file, "ab", opener=_private) as file:
                    file.write(bytes(wanted - held))

    def _cap(self, db: sqlite3.Connection, size: int, growth: int, log: int) -> None:
        was_capped, self._capped = self._capped, growth < AMPLE_BYTES
        if self._capped or was_capped:
            [(page,)] = db.execute("PRAGMA page_size")
            pages = max(1, (size + growth) // page) if self._capped else NO_CAP
            db.execute(f"PRAGMA max_page_count = {pages}").fetchall()
            db.execute(f"PRAGMA wal_autocheckpoint = {max(1, log // page)}").fetchall()

    def release(self) -> None:
        """Give up the file, until the next `keep`."""
        self._look_at = 0.0
        with contextlib.suppress(OSError):
            self._file.unlink()


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
