"""Gives calls that will not run a truthful result, from the facts alone."""

import hashlib

from cuecard.core.foreign import Dismissable
from cuecard.core.values import json_text, text_of
from cuecard.engine.run import Run
from cuecard.thread.fold import CallState, Invocation

NOT_RUN = "It did not run: the turn was stopped."
MAYBE_RAN = "It was stopped while it ran. It may have taken effect, in part or in full."
TOLD_CHARS = 300


def close_out(run: Run, invocation: Invocation) -> None:
    if invocation.requested or invocation.suspended:
        _dismiss(run, invocation)
    for call in invocation.open_calls:
        close_call(run, call)


def conversation_of(run: Run, invocation: Invocation) -> str:
    """A foreign agent's thread: one for each delegation, and one for a tree of turns.

    Stored pauses depend on it. Our random id keeps users apart, and outlasts a change of owner.
    """
    origin = invocation.tag or invocation.turn.branch[0].id
    parts = [run.key.interface, run.key.thread_id, origin]
    return f"thread_{hashlib.sha256(json_text(parts).encode()).hexdigest()[:32]}"


def _dismiss(run: Run, invocation: Invocation) -> None:
    """An entry agent whose turn has a successor hears of its end with that turn's request."""
    agent = run.entry.at(invocation.path)
    told_later = not invocation.card and invocation.turn is not run.thread.head
    if agent and isinstance(agent.model, Dismissable) and not told_later:
        agent.model.dismiss(conversation_of(run, invocation), run.resources)


def close_call(run: Run, call: CallState, why: str | None = None) -> None:
    if (child := call.child) and not child.concluded:
        run.emit.open_card(child)
        close_out(run, child)
        _stop_card(run, child)
        run.finish(
            call, why or "It was stopped before it finished.", failed=True, note=done_before(child)
        )
    elif call.answer and call.answer.decision == "answered" and not call.started:
        run.finish(call, json_text(call.answer.answers), failed=False)
    else:
        run.finish(call, why or _why(call), failed=True)


def restate(run: Run, invocation: Invocation) -> None:
    """Show again how a turn was closed, on a branch that lacks the run which closed it."""
    for call in invocation.last_calls:
        if call.late:
            if call.child and not call.child.concluded:
                run.emit.open_card(call.child)
                restate(run, call.child)
                _stop_card(run, call.child)
            run.emit.result(call)


def asked(invocation: Invocation) -> str:
    """For the parent's model, which would otherwise ask the same again."""
    answers = [call.answer.answers for call in invocation.calls_below() if call.answer]
    pairs = [pair for given in answers for pair in given or ()]
    return f"The user was asked, and answered: {json_text(pairs)}" if pairs else ""


def done_before(invocation: Invocation) -> str:
    """What a member did before it ended early, so that its parent does not have it done twice."""
    ran = [
        f"{call.call.name}({call.arguments[:TOLD_CHARS]}): "
        + (text_of(call.result.content) or call.result.note)[:TOLD_CHARS]
        for call in invocation.calls_below()
        if call.result and call.result.content != NOT_RUN and _handed_out(call)
    ]
    told = "Before that, these tools had started:\n" + "\n".join(ran) if ran else ""
    return "\n".join(filter(None, (told, asked(invocation))))


def _handed_out(call: CallState) -> bool:
    return call.started or bool(call.pause and call.pause.kind == "client")


def _stop_card(run: Run, invocation: Invocation) -> None:
    run.emit.close_card(
        invocation, "SUBAGENT_ERROR", run.replies, message="Stopped.", code="stopped"
    )


def _why(call: CallState) -> str:
    if call.started:
        return MAYBE_RAN
    if not call.pause:
        return NOT_RUN
    if call.pause.kind == "client":
        return "The front end returned no result, so it is not known whether it ran."
    reason = f" Their reason: {call.answer.reason}" if call.answer and call.answer.reason else ""
    if call.pause.kind == "question":
        return f"The user did not answer.{reason}"
    match call.answer and call.answer.decision:
        case "denied":
            return f"It did not run: the user denied it.{reason}"
        case "expired":
            return "It did not run: the time for its approval had passed."
        case "skipped":
            return "It did not run: the user skipped the approval."
    return NOT_RUN
