"""Reads a database's place as other tools write it: SQLAlchemy, asyncpg, Prisma, JDBC and hosts."""

import re

POSTGRES = "postgresql://"
_POSTGRES = re.compile(r"(jdbc:)?postgres(ql)?(\+\w+)?://", re.IGNORECASE)
_SQLITE = re.compile(r"sqlite3?(\+\w+)?://(/(?P<path>[^?]*))?", re.IGNORECASE)
OTHER_DRIVERS = {
    *("pgbouncer", "schema", "connection_limit", "pool_timeout", "socket_timeout"),  # Prisma
    *("max_connection_lifetime", "max_idle_connection_lifetime", "statement_cache_size"),
    *("prepared_statement_cache_size", "command_timeout", "async_fallback"),  # asyncpg
    *("prepare_threshold", "prepareThreshold", "currentSchema", "uselibpqcompat"),
    *("supa", "workaround"),  # Supabase's labels
}
"""Parameters for another driver's pool, statements or schema. None of them is about security."""
SSL_MODES = {
    "ssl=true": "require",
    "ssl=1": "require",
    "ssl=false": "disable",
    "ssl=0": "disable",
    "sslmode=no-verify": "require",
    **{
        f"ssl={mode}": mode
        for mode in ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
    },
}


def normalised(place: str) -> str:
    """A URL as libpq reads it, or an SQLite file's path. Anything else comes back as it is."""
    if found := _POSTGRES.match(place):
        rest = place[found.end() :]
        user = re.match(r"[^@/]*@", rest)  # As for libpq, a password may hold a question mark.
        start = user.end() if user else 0
        address, _, query = rest[start:].partition("?")
        query = "&".join(_for_libpq(query.split("&")))
        return f"{POSTGRES}{rest[:start]}{address}{'?' * bool(query)}{query}"
    if found := _SQLITE.fullmatch(place):
        return found["path"] or ":memory:"
    return place


def _for_libpq(parameters: list[str]) -> list[str]:
    kept, last = [], []
    for parameter in filter(None, parameters):
        if mode := SSL_MODES.get(parameter.lower()):
            kept.append(f"sslmode={mode}")
        elif parameter == "sslaccept=strict":
            last = ["sslmode=verify-full"]  # Of two values, libpq takes the later.
        elif parameter.partition("=")[0] not in OTHER_DRIVERS:
            kept += [] if parameter == "sslaccept=accept_invalid_certs" else [parameter]
    return kept + last
