"""Hand-offs: another agent goes on with an invocation, and answers in its own voice."""

from cuecard.core.errors import AgentError
from cuecard.core.facts import HandedOff
from cuecard.engine.agent import AgentSpec
from cuecard.engine.closing import close_call
from cuecard.engine.run import Run
from cuecard.thread.turns import CallState, Invocation, Posted, Step


def transfer(run: Run, agent: AgentSpec, call: CallState) -> None:
    """Settle a call of a transfer tool. It takes effect once the calls beside it have ended."""
    if _at_limit(run, call.owner):
        limit = run.limits.handoffs_per_turn
        close_call(run, call, f"It did not run: the limit handoffs_per_turn is {limit}.")
    elif taken := _accepted(run, agent, call.owner):
        close_call(run, call, f"It did not run: the conversation goes to {taken.title} already.")
    else:
        target = run.roster.handoffs(agent)[call.call.name]
        run.finish(call, f"{target.title} takes over.", failed=False)


def next_speaker(run: Run, agent: AgentSpec, invocation: Invocation) -> AgentSpec | None:
    """Carry out the hand-off that its last step asked for, if any, and return who goes on."""
    if target := _accepted(run, agent, invocation):
        is_owner = target is run.roster.owner_of(invocation)
        run.record(HandedOff(invocation.id, None if is_owner else target.name))
    elif _transfers(run, agent, invocation) and _at_limit(run, invocation):
        raise AgentError(
            f'Agent "{agent.name}" reached the limit handoffs_per_turn of '
            f"{run.limits.handoffs_per_turn}.",
            "handoffs_per_turn",
        )
    return target


def current_speaker(run: Run, owner: AgentSpec, invocation: Invocation) -> AgentSpec:
    """Who has the invocation now. If the team no longer has that agent, it returns to its owner."""
    speaker = run.roster.agent_of(invocation) or owner
    if speaker is owner:
        run.record(HandedOff(invocation.id, None))
    return speaker


def _transfers(
    run: Run, agent: AgentSpec, invocation: Invocation
) -> list[tuple[CallState, AgentSpec]]:
    """Those of its last step. The turn before may have ended between that and the hand-off."""
    steps, targets = invocation.steps, run.roster.handoffs(agent)
    if not (steps or invocation.card) and (before := invocation.turn.parent):
        steps = before.root.steps
    last = next((step for step in reversed(steps) if not isinstance(step, Posted)), None)
    calls = last.calls if isinstance(last, Step) else []
    return [(call, targets[call.call.name]) for call in calls if call.call.name in targets]


def _accepted(run: Run, agent: AgentSpec, invocation: Invocation) -> AgentSpec | None:
    transfers = _transfers(run, agent, invocation)
    return next((to for call, to in transfers if call.result and not call.result.failed), None)


def _at_limit(run: Run, invocation: Invocation) -> bool:
    made = sum(isinstance(step, HandedOff) for step in invocation.steps)
    return made >= run.limits.handoffs_per_turn
