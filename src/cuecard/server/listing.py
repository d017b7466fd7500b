"""Which threads a caller's list has: all of theirs, or only those whose ids they name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fastapi import Request

from cuecard.core.errors import Refusal
from cuecard.core.store import ThreadRow
from cuecard.server.access.operator_key import HEADER, VARIABLE
from cuecard.server.access.operator_reach import as_reached
from cuecard.server.body import ID
from cuecard.server.interface import Interface

MOST_KNOWN = 100
NEEDS_KEY = (
    "Without auth, only the operator can list every thread. Send the key that cuecard serve "
    f"prints, or that operator_key or {VARIABLE} sets, in the header {HEADER}."
)


class Listing(NamedTuple):
    """One page of a list, newest first."""

    rows: list[ThreadRow]
    next_cursor: str | None
    known_only: bool


async def listing(
    interface: Interface, request: Request, cursor: str, limit: int, known: Sequence[str] | None
) -> Listing:
    """A caller who may not list gets the threads in `known`, if they could open them by id."""
    before = _position(cursor)
    known_only = not interface.may_list(request)
    if not known_only:
        owner = None if interface.reaches_all(request) else interface.key(request, "").owner
        rows = await interface.store.threads(interface.id, owner, before, limit + 1)
        if owner is None:
            rows = [await as_reached(interface.store, row) for row in rows]
    elif known is None:
        raise Refusal(403, NEEDS_KEY)
    else:
        rows = await _named(interface, request, known)
        rows = [row for row in rows if before is None or _place(row) < before]
    more, rows = len(rows) > limit, rows[:limit]
    return Listing(rows, f"{rows[-1].updated_at}-{rows[-1].id:x}" if more else None, known_only)


async def _named(interface: Interface, request: Request, ids: Sequence[str]) -> list[ThreadRow]:
    interface.check_access(request)
    if len(ids) > MOST_KNOWN:
        raise Refusal(422, f"known takes at most {MOST_KNOWN} thread ids.")
    keys = {interface.key(request, one) for one in ids if ID.fullmatch(one)}
    rows = [row for key in keys if (row := await interface.store.row(key))]
    return sorted(rows, key=_place, reverse=True)


def _place(row: ThreadRow) -> tuple[int, int]:
    return row.updated_at, row.id


def _position(cursor: str) -> tuple[int, int] | None:
    position = re.fullmatch(r"([0-9]{1,15})-([0-9a-f]{1,16})", cursor)
    if cursor and not (position and int(position[2], 16) < 2**63):
        raise Refusal(422, "cursor must be the nextCursor of an earlier answer.")
    return (int(position[1]), int(position[2], 16)) if position else None
