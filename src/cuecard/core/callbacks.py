"""What `on_pause` and `on_turn_end` are given."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from cuecard.core.values import Json

Listeners = Mapping[str, Callable[[bytes], Awaitable[object]]]
"""The application's callbacks by their option's name. Each takes its argument as JSON."""


@dataclass(frozen=True, kw_only=True)
class Pause:
    """A call that has begun to wait for a person: an approval, or a question."""

    id: str
    """The interrupt's id, which an answer names. It is the same each time this is delivered."""
    thread_id: str
    user_id: str | None
    """The thread's owner."""
    kind: Literal["approval", "question"]
    label: str
    tool_name: str
    args: Json
    approvers: str | None
    """The group that decides. `None` means the owner."""
    interrupt: Json
    """What front ends get, as an AG-UI interrupt."""


@dataclass(frozen=True, kw_only=True)
class TurnEnd:
    """A turn that has ended. One that waits has not."""

    id: str
    """The same each time this is delivered."""
    thread_id: str
    user_id: str | None
    """The thread's owner."""
    turn_id: str
    status: Literal["completed", "failed", "stopped"]
    text: str
    """The entry agent's final reply. Empty if the turn did not get that far."""
    error_code: str | None
    """The `code` of a failed turn's `RUN_ERROR`."""
    usage: list[Json]
    cost: float | None
