"""What a thread remembers. These fields are the stored format: change them only by migration."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from cuecard.core.encoding import dumps, loads
from cuecard.core.values import Content, Json

Status = Literal["running", "suspended", "completed", "failed", "stopped"]
PauseKind = Literal["approval", "question", "client"]
Decision = Literal["approved", "denied", "skipped", "expired", "answered"]


@dataclass(frozen=True)
class TurnOpened:
    turn: str
    parent: str | None
    messages: list[Json]
    """AG-UI messages: the user's, or the history that an unknown thread arrived with."""
    resent: bool = False
    """It followed the latest turn, and the request carried the history too."""


@dataclass(frozen=True)
class RunStarted:
    run: str
    """The client's `runId`."""
    turn: str
    seq: int
    """The id of its first event."""
    at: int
    recovery: int = 0
    """How many runs in a row died before this one."""
    span: str | None = None
    """The W3C `traceparent` of its span, if that was recorded."""


@dataclass(frozen=True)
class Replied:
    invocation: str
    """The turn's id for the entry agent, else the `subagentRunId`."""
    ending: Literal["complete", "stopped", "failed"]
    messages: list[str]
    """The ids that readers know it by."""
    text: str = ""
    reasoning: str = ""
    calls: list[Json] = field(default_factory=list)
    """`id`, `name`, `arguments`, `label`, and maybe `providerId`, `malformed` and `hidden`."""
    native: Json | None = None
    usage: Json | None = None
    cost: float | None = None


@dataclass(frozen=True)
class Corrected:
    """The model was told that its answer does not fit the output schema."""

    invocation: str
    text: str


@dataclass(frozen=True)
class Delegated:
    call: str
    invocation: str
    name: str
    title: str
    task: str
    group: str | None = None
    foreign_id: str | None = None
    """Its `subagentRunId` inside a foreign agent."""


@dataclass(frozen=True)
class CallPaused:
    call: str
    kind: PauseKind
    interrupt: Json | None = None
    deadline: int | None = None
    foreign_id: str | None = None
    """The id that a foreign agent gave the interrupt."""


@dataclass(frozen=True)
class Answered:
    call: str
    decision: Decision
    reason: str | None = None
    arguments: Json | None = None
    """Set where the user edited them."""
    answers: list[Json] | None = None
    entry: Json | None = None
    """The `status` and `payload` that a foreign agent gets."""


@dataclass(frozen=True)
class CallStarted:
    call: str


@dataclass(frozen=True)
class CallFinished:
    call: str
    message: str
    content: Content
    failed: bool = False
    note: str = ""
    """Read by the model after the content, and not shown."""


@dataclass(frozen=True)
class Requested:
    """A request goes to a foreign agent. Until `Relayed` follows, its outcome is unknown."""

    invocation: str


@dataclass(frozen=True)
class Heard:
    """A foreign agent wrote messages or began a call. A known call gets its `arguments`."""

    invocation: str
    messages: list[str]
    call: Json | None = None


@dataclass(frozen=True)
class Concluded:
    """The card of a foreign agent's sub-agent has ended. Its call may still lack a result."""

    invocation: str


@dataclass(frozen=True)
class Relayed:
    """A foreign agent's stream has ended."""

    invocation: str
    ending: Literal["complete", "suspended", "stopped", "failed"]
    messages: list[Json] = field(default_factory=list)
    """What it wrote, as AG-UI messages with its own ids."""
    unanswered: list[str] = field(default_factory=list)
    """The calls that have no result among those."""
    waits: list[str] = field(default_factory=list)
    """The calls that its next request must answer."""
    memory: Json = field(default_factory=dict)
    result: Any = None


@dataclass(frozen=True)
class StateChanged:
    patch: list[Json]
    """JSON Patch, from the state as the branch's earlier facts leave it."""


@dataclass(frozen=True)
class RunEnded:
    status: Status


Fact = (
    TurnOpened
    | RunStarted
    | Replied
    | Corrected
    | Delegated
    | CallPaused
    | Answered
    | CallStarted
    | CallFinished
    | Requested
    | Heard
    | Concluded
    | Relayed
    | StateChanged
    | RunEnded
)
_KINDS = {kind.__name__: kind for kind in get_args(Fact)}


def encode_fact(fact: Fact) -> bytes:
    return dumps((type(fact).__name__, fact))


def decode_facts(entry: bytes) -> list[Fact]:
    """One commit's facts: a JSON array of `[kind, fields]` pairs."""
    return [_KINDS[kind](**fields) for kind, fields in loads(entry)]
