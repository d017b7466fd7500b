"""Adapters from the `Store` port to databases."""

import os
import re

from cuecard.core.errors import ConfigError
from cuecard.core.extras import require_extra
from cuecard.core.store import Store
from cuecard.stores.sqlite import SqliteStore
from cuecard.stores.urls import POSTGRES, normalised

__all__ = ["DEFAULT", "NO_PATH", "POSTGRES", "VARIABLE", "location", "store_at"]

VARIABLE = "CUECARD_DB"
DEFAULT = ".cuecard/threads.db"
NO_PATH = re.compile(
    r"://|^\s*(postgres(ql)?|sqlite|file):|(^|\s|;)(host|dbname|password)\s*=", re.IGNORECASE
)
"""It may hold a password, which must not become the name of a file."""


def location(db: str | os.PathLike[str] | None) -> str:
    return normalised(os.environ.get(VARIABLE, DEFAULT) if db is None else os.fspath(db))


def store_at(db: str | os.PathLike[str] | None) -> Store:
    """Nothing is opened yet. Without `db`, it is `CUECARD_DB` or else the default file."""
    place = location(db)
    if place.startswith(POSTGRES):
        require_extra("postgres", "A PostgreSQL database")
        from cuecard.stores.postgres import PostgresStore

        return PostgresStore(place)
    if not place or NO_PATH.search(place):
        raise ConfigError(
            f"{VARIABLE if db is None else 'db'} must be the path of an SQLite file, such as "
            f"{DEFAULT}, or a URL that starts with postgresql://.{_hint(place)}"
        )
    return SqliteStore(place)


def _hint(place: str) -> str:
    """What this is instead. It shows no more of it than its scheme."""
    if place != place.lstrip(" \t\n\"'"):
        return " This one starts with a space or a quote."
    scheme = re.match(r"([a-z][a-z0-9+]{0,30})://|(file):", place.lower())
    match scheme and (scheme[1] or scheme[2]).partition("+")[0]:
        case None:
            return ""
        case "sqlite" | "file":
            return " Give the file's path alone, or after sqlite:/// and without parameters."
        case "prisma" | "http" | "https":
            return " This one is for an HTTP API. Use the database's direct connection string."
        case other:
            return f" There is no store for {other}://."
