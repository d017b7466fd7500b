"""The row that lists a request to approvers, worked out from the thread's facts."""

from collections.abc import Callable, Iterable

from cuecard.core.encoding import dumps
from cuecard.core.facts import (
    Answered,
    CallFinished,
    CallPaused,
    DeadlineSet,
    Decision,
    Fact,
    TurnOpened,
)
from cuecard.core.store import NEVER, Approval
from cuecard.core.values import iso, present
from cuecard.thread import pauses
from cuecard.thread.fold import Thread
from cuecard.thread.turns import CallState


def changed_by(thread: Thread, fact: Fact, now: Callable[[], int]) -> list[Approval]:
    """The rows that a fact changes. The thread has just applied it."""
    match fact:
        case CallPaused() | DeadlineSet() | Answered():
            calls = [thread.calls[fact.call]]
        case CallFinished() if not (call := thread.calls[fact.call]).answer:
            calls = [call] if call.owner.turn is thread.head else []
        case TurnOpened() if left := thread.before_head:
            calls = left.root.waiting
        case _:
            return []
    return [_row(thread, call, now()) for call in calls if call.pause and call.pause.approvers]


def approvals_in(facts: Iterable[Fact]) -> list[Approval]:
    """Every row of a thread. One that ended unanswered gets the time of that run's start."""
    thread, rows, facts = Thread(), {}, list(facts)
    if not any(isinstance(fact, CallPaused) and fact.approvers for fact in facts):
        return []
    for fact in facts:
        thread.apply(fact)
        rows.update(
            {row.id: row for row in changed_by(thread, fact, lambda: thread.runs[-1].start.at)}
        )
    return list(rows.values())


def _row(thread: Thread, call: CallState, now: int) -> Approval:
    pause, answer = call.pause, call.answer
    assert pause and pause.interrupt and pause.approvers
    if not answer and (call.result or call.owner.turn is not thread.head):
        decision: Decision = "expired" if pauses.expired(pause, now) else "skipped"
        answer = Answered(call.id, decision, at=max(now, pause.at))
    asked = pause.interrupt["metadata"]
    details = present(
        label=asked["label"],
        toolName=asked["toolName"],
        args=asked["args"],
        editable=asked["editable"],
        argsSchema=pause.interrupt["responseSchema"]["properties"].get("editedArgs"),
        expiresAt=iso(pause.deadline) if pause.deadline else None,
    )
    ends_at = min(answer.at if answer else NEVER, pause.deadline or NEVER)
    details |= pauses.described(answer) if answer else {}
    key = pause.interrupt["id"]
    return Approval(key, pause.approvers, pause.at, ends_at, bool(answer), dumps(details))
