"""How the operator of a server without auth names the threads that Python code ran for users.

Several users may each have a thread of one id. The id alone then means the one without a user, or
else the oldest. Each of the others has a longer name, which ends in the id of its row.
"""

import re
from dataclasses import replace

from cuecard.core.store import Store, ThreadKey, ThreadRow

_LONGER = re.compile(r"(.+)~([0-9a-f]{1,16})")


async def reached(store: Store, key: ThreadKey) -> ThreadKey:
    """The thread that the operator means by `key`, which has no owner."""
    if owners := await store.owners(key.interface, key.thread_id):
        meant = key._replace(owner=owners[min(owners)])
    elif longer := _LONGER.fullmatch(key.thread_id):
        owner = (await store.owners(key.interface, longer[1])).get(int(longer[2], 16))
        meant = ThreadKey(key.interface, owner, longer[1]) if owner else key
    else:
        return key
    return key if await store.row(key) else meant


async def as_reached(store: Store, row: ThreadRow) -> ThreadRow:
    """The row for a list, under the id by which the operator reaches it."""
    key = row.key
    if not key.owner or await reached(store, key._replace(owner="")) == key:
        return row
    return replace(row, key=key._replace(thread_id=f"{key.thread_id}~{row.id:x}"))
