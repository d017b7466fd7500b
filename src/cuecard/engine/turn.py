"""A run from its first event to its last."""

import asyncio

from ag_ui.core import PROTOCOL_VERSION

from cuecard.core.errors import AgentError, TokenNeeded, conceal
from cuecard.core.facts import RunEnded, RunStarted, StateChanged, Status
from cuecard.core.values import Json, now_ms, present
from cuecard.engine.closing import close_out, restate
from cuecard.engine.emitter import spent
from cuecard.engine.loop import advance, settle
from cuecard.engine.run import Run
from cuecard.engine.state import SharedState
from cuecard.thread.admission import Launch
from cuecard.thread.fold import Invocation
from cuecard.thread.patches import diff, patched
from cuecard.thread.rounding import unrounded

INTERRUPTED = {"code": "interrupted", "message": "The server stopped before this run ended."}


def begin(run: Run, admission: Launch, state: Json | None, recovery: int = 0) -> None:
    """`state` is the client's. An empty one keeps ours: some clients send nothing else."""
    if admission.turn:
        run.record(admission.turn)
    head = run.thread.head
    span = run.trace.begin()
    run.record(RunStarted(run.id, head.id, run.log.next_seq, now_ms(), recovery, span))
    ids = {"threadId": run.key.thread_id, "runId": run.id}
    run.emit.send(
        "RUN_STARTED",
        **ids,
        protocolVersion=PROTOCOL_VERSION,
        input={**ids, "messages": admission.messages, "tools": [], "context": []},
        metadata={"turn": head.id},
    )
    if admission.turn and head.parent:
        restate(run, head.parent.root)
    for answer in admission.answers:
        run.record(answer)
    for text in admission.notices:
        run.emit.notice(None, text)
    stored = run.thread.state_after(head)
    changes = diff(stored, unrounded(state, stored)) if state else []
    differs = bool(changes if state else stored)
    if changes:
        run.record(StateChanged(changes))
        stored = patched(stored, changes)
    run.state = SharedState(run.emit, stored, based=state is not None)
    if differs or recovery:
        run.state.snapshot()


def begin_again(run: Run, messages: list[Json]) -> None:
    """Close the run that died, and start its successor. `messages` are what readers hold."""
    dead = run.thread.runs[-1]
    run.emit.send("RUN_ERROR", **INTERRUPTED, **spent(dead.replies))
    run.record(RunEnded("failed"))
    begin(run, Launch(), None, dead.start.recovery + 1)
    known = {message["id"] for turn in run.thread.head.branch for message in turn.messages}
    whole = [m for m in messages if m["id"] in known or m["id"] in run.thread.written]
    run.emit.send("MESSAGES_SNAPSHOT", messages=whole)


async def carry_on(run: Run) -> None:
    """Work until the run ends. After a cancellation it is still open, for `stop`."""
    head = run.thread.head
    try:
        if run.thread.runs[-1].start.recovery > (limit := run.limits.recoveries):
            raise AgentError(
                f"The server stopped during this turn more often than the limit recoveries of "
                f"{limit} allows.",
                "recoveries",
            )
        await run.identify()
        if head.parent:
            await _wind_down(run, head.parent.root)
        completed = await advance(run, run.entry, head.root)
    except Exception as error:
        if needed := _token_needed(error):
            error = AgentError(str(needed), "token_needed")
        if not isinstance(error, AgentError):
            error = AgentError(f"The run failed: {conceal(error, 'A run')}", "internal_error")
        run.trace.error_code = error.code
        _end(run, "failed", "RUN_ERROR", message=str(error), code=error.code)
        return
    if not completed:
        _suspend(run, head.root)
        _finish(run, "suspended", outcome_of(head.root))
    else:
        result = completed.result if run.entry.output_schema or head.root.relayed else None
        _finish(run, "completed", {"type": "success"}, result=result)


def _token_needed(error: BaseException) -> TokenNeeded | None:
    if isinstance(error, BaseExceptionGroup):
        return next(filter(None, map(_token_needed, error.exceptions)), None)
    return error if isinstance(error, TokenNeeded) else None


def stop(run: Run) -> None:
    _finish(run, "stopped", {"type": "cancelled"})


def outcome_of(root: Invocation) -> Json:
    """How a run ends that leaves the turn as it is now."""
    if interrupts := root.interrupts:
        return {"type": "interrupt", "interrupts": interrupts}
    return present(type="success", pendingToolCallIds=[call.id for call in root.waiting] or None)


async def _wind_down(run: Run, root: Invocation) -> None:
    """A new message came with the answers: approved tools run, and the rest stops."""
    async with asyncio.TaskGroup() as tasks:
        for call in root.open_below():
            agent = run.entry.at(call.owner.path)
            approved = call.answer and call.answer.decision == "approved"
            ours = not call.owner.relayed  # A foreign agent cannot be told to run just one tool.
            if approved and ours and agent and call.call.name not in agent.members:
                run.emit.open_card(call.owner)
                tasks.create_task(settle(run, agent, call))
    close_out(run, root)


def _suspend(run: Run, invocation: Invocation) -> None:
    for child in filter(None, (call.child for call in invocation.open_calls)):
        if child.concluded:
            continue
        _suspend(run, child)
        ids = [asked["id"] for asked in child.interrupts if asked["subagentRunId"] == child.id]
        outcome = present(type="suspended", interruptIds=ids or None)
        run.emit.close_card(child, "SUBAGENT_FINISHED", run.replies, outcome=outcome)


def _finish(run: Run, status: Status, outcome: Json, **fields: object) -> None:
    ids = {"threadId": run.key.thread_id, "runId": run.id}
    _end(run, status, "RUN_FINISHED", **ids, outcome=outcome, **fields)


def _end(run: Run, status: Status, kind: str, **fields: object) -> None:
    if status != "suspended":
        for turn in filter(None, (run.thread.head.parent, run.thread.head)):
            close_out(run, turn.root)
    run.save_state()
    run.emit.send(kind, None, **fields, **spent(run.replies))
    run.record(RunEnded(status))
    run.log.release(status)
