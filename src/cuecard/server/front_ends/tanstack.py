"""TanStack AI lets a user answer an interrupt only if it is bound to the request's run."""

import hashlib
from decimal import Decimal

from cuecard.core.encoding import dumps
from cuecard.core.values import Json, present

RUN_HEADER = "x-run-id"
"""Its adapters send this with every run."""
BINDING = "tanstack:interruptBinding"


def with_bindings(run_id: str, event: Json) -> Json:
    if event["type"] == "RUN_FINISHED":
        for interrupt in event["outcome"].get("interrupts", ()):
            schema = interrupt.get("responseSchema")
            interrupt["metadata"][BINDING] = present(
                v=1,
                kind="generic",
                interruptId=interrupt["id"],
                interruptedRunId=run_id,
                generation=0,
                responseSchemaHash=None if schema is None else _digest(schema),
            )
    return event


def _digest(schema: Json) -> str:
    return f"sha256:{hashlib.sha256(_canonical(schema).encode()).hexdigest()}"


def _canonical(value: object) -> str:
    """The client hashes the schema too, so keys sort and numbers print as in JavaScript."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: key.encode("utf-16-be"))
        return "{" + ",".join(f"{_canonical(key)}:{_canonical(value[key])}" for key in keys) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_canonical, value)) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        digits = Decimal(repr(float(value))).normalize()
        return format(digits, "f" if 1e-6 <= abs(value) < 1e21 else "e") if value else "0"
    return dumps(value).decode()
