"""The one loop, for every depth: advance an agent, settle its calls, and delegate to members."""

import asyncio

from cuecard.core.errors import AgentError
from cuecard.core.facts import Delegated
from cuecard.core.values import json_text, new_id
from cuecard.engine.agent import AgentSpec, Completed
from cuecard.engine.calls import prepare
from cuecard.engine.closing import asked, close_call, close_out, done_before
from cuecard.engine.run import Run
from cuecard.engine.tool_call import ToolCall, call_tool
from cuecard.thread.fold import CallState, Invocation


async def advance(run: Run, agent: AgentSpec, invocation: Invocation) -> Completed | None:
    """Run one agent until it answers, or has to wait for the user: then the result is `None`."""
    with run.trace.inside(invocation):
        return await agent.driver.advance(run, agent, invocation)


async def settle_calls(run: Run, agent: AgentSpec, invocation: Invocation) -> bool:
    """Work on all its open calls at once. Returns whether each has a result: the others wait."""
    async with asyncio.TaskGroup() as tasks:
        for call in invocation.open_calls:
            tasks.create_task(settle(run, agent, call))
    if run.log.stopping:  # Then an open call is no pause.
        raise asyncio.CancelledError
    return not invocation.open_calls


async def settle(run: Run, agent: AgentSpec, call: CallState) -> None:
    """Take one call as far as it can go: to its result, or to a pause."""
    if not (prepared := await prepare(run, agent, call)):
        return
    tool, values = prepared
    if tool.kind == "member":
        await delegate(run, run.roster.member(agent, tool.name), call, values["input"])
    else:
        await call_tool(ToolCall(run, agent, call, tool, values))


async def delegate(run: Run, member: AgentSpec, call: CallState, task: str) -> None:
    """Open or reopen the member's card, and make its answer the call's result."""
    if not call.child:
        if len(call.owner.path) >= (limit := run.limits.delegation_depth):
            close_call(run, call, f"It did not run: the limit delegation_depth is {limit}.")
            return
        run.record(Delegated(call.id, new_id("sub"), member.name, member.title, task, member.group))
    child = call.child
    assert child
    run.emit.open_card(child)
    try:
        completed = await advance(run, member, child)
    except AgentError as error:
        close_out(run, child)
        run.emit.fail_card(child, run.charges, str(error), error.code)
        run.finish(call, f"The agent failed. {error}", failed=True, note=done_before(child))
        return
    if completed:  # Otherwise its card suspends when the run ends, so a Stop can still close it.
        result = completed.result
        run.emit.complete_card(child, run.charges, result, completed.schema)
        text = result if isinstance(result, str) else json_text(result)
        run.finish(call, text, failed=False, note=asked(child))
