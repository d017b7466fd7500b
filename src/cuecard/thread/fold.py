"""A thread as its facts leave it: a tree of turns, each a tree of invocations and calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from cuecard.core.facts import (
    Answered,
    ArgumentsWritten,
    CallFinished,
    CallOpened,
    CallPaused,
    CallStarted,
    CardEnded,
    Charge,
    Corrected,
    DeadlineSet,
    Delegated,
    DriverNote,
    Fact,
    Guarded,
    HandedOff,
    MessagePosted,
    MessagesRead,
    MessagesWithdrawn,
    MessagesWritten,
    NewCall,
    Reads,
    Replied,
    RunEnded,
    RunStarted,
    StateChanged,
    Status,
    StopRequested,
    TurnOpened,
    UsageReported,
    WorkflowReplied,
)
from cuecard.core.model import Call
from cuecard.core.values import Json, iso, json_text, text_of
from cuecard.thread.patches import patched
from cuecard.thread.verdicts import Verdicts


@dataclass(eq=False, slots=True)
class CallState:
    """A call of a tool or a member, and how far it has got. It is open until it has a result."""

    call: Call
    label: str
    owner: "Invocation"
    malformed: bool
    hidden: bool
    speaker: str | None
    """Its owner's when it was made."""
    memories: int
    """How many of the thread's `Memories` there were then. Calls made together have the same."""
    pause: CallPaused | None = None
    answer: Answered | None = None
    started: bool = False
    child: "Invocation | None" = None
    """The member's work, if this call is a delegation."""
    result: CallFinished | None = None
    late: bool = False
    """It got its result in a run of the next turn, which other branches do not hold."""
    answered_late: bool = False
    """The same, of its answer."""

    @property
    def id(self) -> str:
        return self.call.id

    @property
    def address(self) -> tuple[object, ...]:
        """Who called what, from the entry agent down. Equal ones mean one agent's same tool."""
        above = self.owner.caller.address if self.owner.caller else ()
        return (*above, self.speaker, self.call.name)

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
    """One model call of an invocation: the reply, and the calls that it made."""

    reply: Replied
    calls: list[CallState]
    withdrawn: bool = False


@dataclass(eq=False, slots=True)
class Posted:
    """A message that the user sent in mid-turn."""

    fact: MessagePosted
    turn: "Turn"
    read: bool = False
    """Whether any agent has read it."""
    shown_late: bool = False
    """Its events are in a run of the next turn, which other branches do not hold."""
    read_late: bool = False
    """The same, of the event which says that it was read."""

    @property
    def text(self) -> str:
        """As the input guards have left it, which is how models read it."""
        return text_of(self.turn.verdicts.readable(self.fact.message, self.fact.content))


@dataclass(eq=False, slots=True)
class Invocation:
    """One agent's work on one task. The entry agent has one a turn, and a member one a card."""

    id: str
    turn: "Turn"
    card: Delegated | None = None
    caller: CallState | None = None
    steps: list[Step | Corrected | Posted | HandedOff] = field(default_factory=list)
    calls: list[CallState] = field(default_factory=list)
    """All that it has made, in a step or outside one."""
    notes: list[DriverNote] = field(default_factory=list)
    ended: bool = False
    """Its card has ended, though its caller may still lack a result."""
    first_speaker: str | None = None
    speaker: str | None = None
    """The agent that a hand-off has put in the place of its own."""
    unread: list[Posted] = field(default_factory=list)
    stop_requested: StopRequested | None = None
    _open: dict[CallState, None] = field(default_factory=dict)

    @property
    def reads(self) -> Reads:
        return self.card.reads if self.card else "conversation"

    @property
    def history(self) -> list["Invocation"]:
        """The invocations whose work it reads, oldest first. The last is itself."""
        if self.reads == "conversation":
            return [turn.root for turn in self.turn.branch]
        if self.card and self.caller and self.reads == "own_history":
            branch, own = set(self.turn.branch), self.card.memory
            ended = self.turn.memories[: self.caller.memories]
            return [*(each for key, each in ended if key == own and each.turn in branch), self]
        return [self]

    @property
    def prompt(self) -> list[Json]:
        """Its task or its turn's messages, in AG-UI's shape and as the input guards left them."""
        readable = self.turn.verdicts.readable
        if self.card:
            task = readable(self.id, self.card.task)
            return [{"id": f"task_{self.id}", "role": "user", "content": task}]
        if not self.turn.verdicts:
            return self.turn.messages
        return [m | {"content": readable(m["id"], m["content"])} for m in self.turn.messages]

    @property
    def tag(self) -> str | None:
        """The `subagentRunId` of its events."""
        return self.id if self.card else None

    @property
    def path(self) -> list[str]:
        """The member names that lead to it from the entry agent."""
        return [*self.caller.owner.path, self.caller.call.name] if self.caller else []

    @property
    def is_open(self) -> bool:
        """Whether its card works or waits. The entry agent's always counts as open."""
        return not (self.ended or (self.caller and self.caller.result))

    @property
    def stopping(self) -> bool:
        """Whether the user has asked to stop it, or a card above it."""
        return bool(self.stop_requested or (self.caller and self.caller.owner.stopping))

    @property
    def open_calls(self) -> list[CallState]:
        return list(self._open)

    @property
    def last_step(self) -> Step | None:
        return next((step for step in reversed(self.steps) if isinstance(step, Step)), None)

    @property
    def final_reply(self) -> Replied | None:
        """The reply that it ends on, if the model has nothing more to do."""
        last = self.steps[-1] if self.steps else None
        if isinstance(last, Step) and not last.calls and last.reply.ending == "complete":
            return last.reply
        return None

    @property
    def workflow_reply(self) -> str | None:
        """What it told the user, if it is a workflow's turn that has ended with a reply."""
        last = self.notes[-1] if self.notes else None
        return last.text if isinstance(last, WorkflowReplied) else None

    def calls_below(self) -> Iterator[CallState]:
        """Its calls, and those of its members, at every depth."""
        for call in self.calls:
            yield call
            if call.child:
                yield from call.child.calls_below()

    def open_below(self) -> Iterator[CallState]:
        """Its open calls, and those of its members, at every depth."""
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
    """What is stored of one run: one stretch of work on a turn, and one stream of events."""

    start: RunStarted
    status: Status = "running"
    until: int | None = None
    """The id of its last event, once another run follows."""
    charges: list[Charge] = field(default_factory=list)
    finished: list[CallState] = field(default_factory=list)
    """The calls that got their result in it."""


Memories = list[tuple[str, Invocation]]
"""The ended invocations of members that remember, with their `memory`, over all branches."""


class Turn:
    """What the user said, and all the work that answers it, over one run or several."""

    def __init__(
        self, opened: TurnOpened, parent: "Turn | None", memories: Memories, verdicts: Verdicts
    ) -> None:
        self.id, self.messages, self.resent = opened.turn, opened.messages, opened.resent
        self.parent = parent
        speaker = parent.root.speaker if parent else None
        self.root: Invocation = Invocation(self.id, self, first_speaker=speaker, speaker=speaker)
        self.memories, self.verdicts = memories, verdicts
        self.runs: list[RunRecord] = []
        self.posted: list[Posted] = []
        self.remembered: list[CallState] = []
        """The calls whose approval also covers later ones."""
        self.abandoned: dict[Invocation, list[str]] = {}
        """The messages of each reply that a hang-up cut short, while readers still hold them."""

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

    def invocations(self) -> list[Invocation]:
        """The entry agent's, and that of each card."""
        return [self.root, *filter(None, (call.child for call in self.root.calls_below()))]

    @property
    def branch_runs(self) -> list[RunRecord]:
        return [run for turn in self.branch for run in turn.runs]


class Thread:
    """One conversation with all its branches. `apply` is the only thing that changes it."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.turns: dict[str, Turn] = {}
        self.runs: list[RunRecord] = []
        self.invocations: dict[str, Invocation] = {}
        self.calls: dict[str, CallState] = {}
        self.interrupts: dict[str, CallState] = {}
        """The call of each interrupt that the thread ever had, by the interrupt's id."""
        self.decisions: dict[str, Answered] = {}
        """The answer to each of those that got one."""
        self.posted: dict[str, Posted] = {}
        self.queued: list[Posted] = []
        """The messages that came while no run was live, and so have had no events yet."""
        self.written: dict[str, Turn] = {}
        """The turn of each message that an agent or a tool finished."""
        self.verdicts = Verdicts()
        self._memories: Memories = []
        self._patches: dict[Turn, list[Json]] = {}
        """Not on the turns, which are in cycles and so stay until the collector finds them."""
        for fact in facts:
            self.apply(fact)

    @property
    def head(self) -> Turn:
        """The latest turn, and the only one that can be live or paused."""
        return next(reversed(self.turns.values()))

    @property
    def before_head(self) -> Turn | None:
        """The turn that was the latest until the head opened, on whichever branch."""
        return next(islice(reversed(self.turns.values()), 1, None), None)

    def state_after(self, leaf: Turn) -> Json:
        return patched({}, (op for turn in leaf.branch for op in self._patches.get(turn, ())))

    def with_recoveries(self, run: RunRecord) -> list[RunRecord]:
        """A run, and those that took over from it after it died."""
        later = self.runs[self.runs.index(run) + 1 :]
        return [run, *takewhile(lambda each: each.start.recovery, later)]

    def apply(self, fact: Fact) -> None:
        match fact:
            case TurnOpened():
                turn = Turn(
                    fact,
                    self.turns[fact.parent] if fact.parent else None,
                    self._memories,
                    self.verdicts,
                )
                self.turns[turn.id], self.invocations[turn.id] = turn, turn.root
            case RunStarted():
                if self.runs:
                    self.runs[-1].until = fact.seq - 1
                for posted in self.queued:
                    posted.shown_late = posted.turn.id != fact.turn
                self.queued = []
                self.runs.append(RunRecord(fact))
                self.turns[fact.turn].runs.append(self.runs[-1])
            case RunEnded():
                self.runs[-1].status = fact.status
            case StateChanged():
                self._patches.setdefault(self.head, []).extend(fact.patch)
            case Delegated():
                call = self.calls[fact.call]
                call.child = Invocation(fact.invocation, call.owner.turn, fact, call)
                self.invocations[fact.invocation] = call.child
                # Its task was written without them.
                call.child.unread = [each for each in call.owner.unread if not each.fact.card]
            case MessagePosted():
                self._post(fact)
            case Guarded():
                self._judge(fact)
            case (
                ArgumentsWritten()
                | CallPaused()
                | DeadlineSet()
                | Answered()
                | CallStarted()
                | CallFinished()
            ):
                self._apply_to_call(self.calls[fact.call], fact)
            case _:
                self._apply_to_invocation(self.invocations[fact.invocation], fact)

    def _apply_to_invocation(self, invocation: Invocation, fact: Fact) -> None:
        turn = invocation.turn
        match fact:
            case Replied():
                calls = [self._open_call(invocation, call) for call in fact.calls]
                invocation.steps.append(Step(fact, calls))
                self.written.update(dict.fromkeys(fact.messages, turn))
                self.runs[-1].charges.append(fact)
                if fact.ending == "abandoned" and fact.messages:
                    turn.abandoned[invocation] = fact.messages
            case Corrected():
                invocation.steps.append(fact)
            case MessagesWithdrawn():
                if step := invocation.last_step:
                    step.withdrawn |= step.reply.messages == fact.messages
                turn.abandoned.pop(invocation, None)
            case CallOpened():
                self._open_call(invocation, fact.call).started = fact.started
                self.written.update(dict.fromkeys(fact.messages, turn))
            case MessagesWritten():
                self.written.update(dict.fromkeys(fact.messages, turn))
            case UsageReported():
                self.runs[-1].charges.append(fact)
            case MessagesRead():
                for posted in map(self.posted.__getitem__, fact.messages):
                    posted.read, posted.read_late = True, turn is not self.head
                    invocation.unread.remove(posted)
                    invocation.steps.append(posted)
            case HandedOff():
                invocation.speaker = fact.to
                invocation.steps.append(fact)
            case StopRequested():
                invocation.stop_requested = fact
            case CardEnded():
                invocation.ended = True
            case DriverNote():
                invocation.notes.append(fact)

    def _apply_to_call(self, call: CallState, fact: Fact) -> None:
        match fact:
            case ArgumentsWritten():
                call.call = replace(call.call, arguments=fact.arguments)
            case CallPaused():  # A foreign agent may ask again. Ours never pause a started call.
                call.pause, call.answer, call.started = fact, None, False
                if fact.interrupt:
                    self.interrupts[fact.interrupt["id"]] = call
            case DeadlineSet() if call.pause and (asked := call.pause.interrupt):
                asked = asked | {"metadata": asked["metadata"] | {"expiresAt": iso(fact.deadline)}}
                call.pause = replace(call.pause, interrupt=asked, deadline=fact.deadline)
            case Answered():
                call.answer, call.answered_late = fact, call.owner.turn is not self.head
                if call.pause and call.pause.interrupt:
                    self.decisions[call.pause.interrupt["id"]] = fact
                if fact.remember:
                    call.owner.turn.remembered.append(call)
            case CallStarted():
                call.started = True
            case CallFinished():
                call.result, call.late = fact, call.owner.turn is not self.head
                call.owner._open.pop(call, None)
                self.written[fact.message] = call.owner.turn
                self.runs[-1].finished.append(call)
                if call.child:
                    self._end_member(call.child, call.owner)

    def _end_member(self, member: Invocation, parent: Invocation) -> None:
        """What was meant for it alone, and is unread, goes to its parent."""
        parent.unread += [each for each in member.unread if each.fact.card]
        member.unread = []
        if member.card and member.card.memory:
            self._memories.append((member.card.memory, member))

    def _post(self, fact: MessagePosted) -> None:
        posted = self.posted[fact.message] = Posted(fact, head := self.head)
        head.posted.append(posted)
        if head.status != "running":
            self.queued.append(posted)
        if not fact.card:
            readers = [head.root, *filter(None, (call.child for call in head.root.open_below()))]
        elif (reader := self.invocations[fact.card]).turn is head:
            while reader.caller and not reader.is_open:
                reader = reader.caller.owner
            readers = [reader]
        else:
            readers = [head.root]
        for reader in readers:
            reader.unread.append(posted)

    def _judge(self, fact: Guarded) -> None:
        """A posted message that is blocked is nobody's to read any more."""
        self.verdicts.apply(fact)
        posted = self.posted.get(fact.message)
        if posted and self.verdicts.on(fact.message, posted.fact.content).blocked is not None:
            for reader in posted.turn.invocations():
                reader.unread = [each for each in reader.unread if each is not posted]

    def _open_call(self, owner: Invocation, new: NewCall) -> CallState:
        made = Call(new.id, new.name, new.arguments, new.provider_id)
        call = self.calls[new.id] = CallState(
            made, new.label, owner, new.malformed, new.hidden, owner.speaker, len(self._memories)
        )
        owner.calls.append(call)
        owner._open[call] = None
        return call
