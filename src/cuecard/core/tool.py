"""A tool as the engine sees it, wherever it came from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cuecard.core.context import RunContext
from cuecard.core.values import Json

ToolKind = Literal["server", "reasoning", "member", "question", "client"]
"""Only server and reasoning tools have a `run`. The others delegate or pause."""


@dataclass(frozen=True)
class Gate:
    """Calls of the tools whose name matches `pattern`, a glob, wait for approval."""

    pattern: str
    editable: bool = False


class Origin(NamedTuple):
    """Where a listed tool comes from, and what it is called there."""

    server: str
    name: str


@dataclass(frozen=True)
class Parts:
    """A result that holds media, as AG-UI content parts."""

    content: list[Json]


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    description: str
    parameters: Json
    label: str
    kind: ToolKind = "server"
    validate: Callable[[Json], Json] = dict
    """Turns the model's arguments into those of `run`, or raises."""
    run: Callable[[RunContext, Json], Awaitable[str | Parts]] | None = None
    requires_approval: bool | Callable[[Json], bool] = False
    editable: bool = False
    idempotent: bool = False
    origin: Origin | None = None
