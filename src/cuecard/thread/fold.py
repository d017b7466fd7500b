"""A thread as its facts leave it: a tree of turns, each a tree of invocations and calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from cuecard.core.facts import (
    Answered,
    CallFinished,
    CallPaused,
    CallStarted,
    Concluded,
    Corrected,
    Delegated,
    Fact,
    Heard,
    Relayed,
    Replied,
    Requested,
    RunEnded,
    RunStarted,
    StateChanged,
    Status,
    TurnOpened,
)
from cuecard.core.model import Call
from cuecard.core.values import Json, json_text
from cuecard.thread.patches import patched


@dataclass(eq=False, slots=True)
class CallState:
    call: Call
    label: str
    owner: "Invocation"
    malformed: bool
    hidden: bool
    """Shown as reasoning, not as a call."""
    pause: CallPaused | None = None
    answer: Answered | None = None
    started: bool = False
    child: "Invocation | None" = None
    result: CallFinished | None = None
    late: bool = False
    """It got its result in a run of the next turn, which other branches do not hold."""

    @property
    def id(self) -> str:
        return self.call.id

    @property
    def edited(self) -> Json | None:
        """The arguments that the approver put in place of the model's."""
        return self.answer.arguments if self.answer else None

    @property
    def arguments(self) -> str:
        """What it runs with."""
        return self.call.arguments if self.edited is None else json_text(self.edited)

    @property
    def waits(self) -> bool:
        return bool(self.pause and not self.answer and not self.result)


@dataclass(eq=False, slots=True)
class Step:
    reply: Replied
    calls: list[CallState]


@dataclass(eq=False, slots=True)
class Invocation:
    """One agent's work on one task. The entry agent has one a turn."""

    id: str
    turn: "Turn"
    card: Delegated | None = None
    caller: CallState | None = None
    steps: list[Step | Corrected] = field(default_factory=list)
    relayed: bool = False
    """It is a foreign agent's, or lies inside one."""
    requested: bool = False
    exchanges: list[Relayed] = field(default_factory=list)
    concluded: bool = False

    @property
    def suspended(self) -> bool:
        """Whether a foreign agent's latest stream ended in a pause."""
        return bool(self.exchanges) and self.exchanges[-1].ending == "suspended"

    @property
    def tag(self) -> str | None:
        """The `subagentRunId` of its events."""
        return self.id if self.card else None

    @property
    def path(self) -> list[str]:
        """The member names that lead to it from the entry agent."""
        return [*self.caller.owner.path, self.caller.call.name] if self.caller else []

    @property
    def last_calls(self) -> list[CallState]:
        if self.relayed:  # A foreign agent may go on while an earlier call is open.
            return [call for step in self.steps if isinstance(step, Step) for call in step.calls]
        last = self.steps[-1] if self.steps else None
        return last.calls if isinstance(last, Step) else []

    @property
    def open_calls(self) -> list[CallState]:
        return [call for call in self.last_calls if not call.result]

    @property
    def final_reply(self) -> Replied | None:
        last = self.steps[-1] if self.steps else None
        if self.relayed:
            return None
        if isinstance(last, Step) and not last.calls and last.reply.ending == "complete":
            return last.reply
        return None

    def calls_below(self) -> Iterator[CallState]:
        """The calls of all its steps, and theirs, at every depth."""
        for step in self.steps:
            for call in step.calls if isinstance(step, Step) else ():
                yield call
                if call.child:
                    yield from call.child.calls_below()

    def open_below(self) -> Iterator[CallState]:
        """Its open calls, and theirs, at every depth."""
        for call in self.open_calls:
            yield call
            if call.child:
                yield from call.child.open_below()

    @property
    def waiting(self) -> list[CallState]:
        return [call for call in self.open_below() if call.waits]

    @property
    def interrupts(self) -> list[Json]:
        pauses = (call.pause for call in self.waiting)
        return [pause.interrupt for pause in pauses if pause and pause.interrupt]


@dataclass(eq=False, slots=True)
class RunRecord:
    start: RunStarted
    status: Status = "running"
    until: int | None = None
    """The id of its last event, once another run follows."""
    replies: list[Replied] = field(default_factory=list)


class Turn:
    def __init__(self, opened: TurnOpened, parent: "Turn | None") -> None:
        self.id, self.messages, self.resent = opened.turn, opened.messages, opened.resent
        self.parent = parent
        self.root = Invocation(self.id, self)
        self.runs: list[RunRecord] = []

    @property
    def status(self) -> Status:
        return self.runs[-1].status

    @property
    def branch(self) -> list["Turn"]:
        """From the first turn to this one."""
        turns = [self]
        while parent := turns[-1].parent:
            turns.append(parent)
        return turns[::-1]

    @property
    def branch_runs(self) -> list[RunRecord]:
        return [run for turn in self.branch for run in turn.runs]


class Thread:
    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.turns: dict[str, Turn] = {}
        self.runs: list[RunRecord] = []
        self.calls: dict[str, CallState] = {}
        self.written: dict[str, Turn] = {}
        """The turn of each message that an agent or a tool finished."""
        self.interrupts: dict[str, CallState] = {}
        """The call of each interrupt that the thread ever had, by the interrupt's id."""
        self._invocations: dict[str, Invocation] = {}
        self._patches: dict[Turn, list[Json]] = {}
        """Not on the turns, which are in cycles and so stay until the collector finds them."""
        for fact in facts:
            self.apply(fact)

    @property
    def head(self) -> Turn:
        """The latest turn, and the only one that can be live or paused."""
        return next(reversed(self.turns.values()))

    def state_after(self, leaf: Turn) -> Json:
        return patched({}, (op for turn in leaf.branch for op in self._patches.get(turn, ())))

    def with_recoveries(self, run: RunRecord) -> list[RunRecord]:
        """A run, and those that took over from it after it died."""
        later = self.runs[self.runs.index(run) + 1 :]
        return [run, *takewhile(lambda each: each.start.recovery, later)]

    def apply(self, fact: Fact) -> None:
        match fact:
            case TurnOpened():
                turn = Turn(fact, self.turns[fact.parent] if fact.parent else None)
                self.turns[turn.id], self._invocations[turn.id] = turn, turn.root
            case RunStarted():
                if self.runs:
                    self.runs[-1].until = fact.seq - 1
                self.runs.append(RunRecord(fact))
                self.turns[fact.turn].runs.append(self.runs[-1])
            case Replied():
                self._replied(fact)
                self.runs[-1].replies.append(fact)
            case Requested() | Heard() | Concluded() | Relayed():
                self._relayed(fact)
            case Corrected():
                self._invocations[fact.invocation].steps.append(fact)
            case Delegated():
                call = self.calls[fact.call]
                call.child = Invocation(fact.invocation, call.owner.turn, fact, call)
                call.child.relayed = call.owner.relayed
                self._invocations[fact.invocation] = call.child
            case CallPaused():
                call = self.calls[fact.call]  # A foreign agent may ask about one call again.
                call.pause, call.answer, call.started = fact, None, False
                if fact.interrupt:
                    self.interrupts[fact.interrupt["id"]] = call
            case Answered():
                self.calls[fact.call].answer = fact
            case CallStarted():
                self.calls[fact.call].started = True
            case CallFinished():
                call = self.calls[fact.call]
                call.result, call.late = fact, call.owner.turn is not self.head
                self.written[fact.message] = call.owner.turn
            case StateChanged():
                self._patches.setdefault(self.head, []).extend(fact.patch)
            case RunEnded():
                self.runs[-1].status = fact.status

    def _replied(self, reply: Replied) -> None:
        invocation = self._invocations[reply.invocation]
        calls = [
            CallState(
                Call(call["id"], call["name"], call["arguments"], call.get("providerId")),
                call["label"],
                invocation,
                malformed="malformed" in call,
                hidden="hidden" in call,
            )
            for call in reply.calls
        ]
        invocation.steps.append(Step(reply, calls))
        self.calls.update((call.id, call) for call in calls)
        self.written.update(dict.fromkeys(reply.messages, invocation.turn))

    def _relayed(self, fact: Requested | Heard | Concluded | Relayed) -> None:
        invocation = self._invocations[fact.invocation]
        match fact:
            case Requested():
                invocation.relayed = invocation.requested = True
            case Heard(call=dict() as fields) if call := self.calls.get(fields["id"]):
                call.call = replace(call.call, arguments=fields["arguments"])
            case Heard(call=dict() as fields):
                self._replied(Replied(fact.invocation, "complete", fact.messages, calls=[fields]))
                self.calls[fields["id"]].started = "hidden" not in fields
            case Heard():
                self.written.update(dict.fromkeys(fact.messages, invocation.turn))
            case Concluded():
                invocation.concluded = True
            case Relayed():
                invocation.requested = False
                invocation.exchanges.append(fact)
