"""One call's way to its result: validate, gate, record, run."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from pydantic import ValidationError

from cuecard.core.agent import AgentSpec
from cuecard.core.encoding import loads
from cuecard.core.errors import AgentError, TokenNeeded, ToolError, conceal, problems
from cuecard.core.facts import CallPaused, CallStarted
from cuecard.core.tool import Parts, Tool
from cuecard.core.values import Content, Json
from cuecard.engine.closing import MAYBE_RAN, NOT_RUN, close_call
from cuecard.engine.run import Run
from cuecard.engine.state import POLL_SECONDS
from cuecard.thread import pauses
from cuecard.thread.fold import CallState

UNKNOWN = (
    "The server stopped while it ran, so its outcome is unknown. It may have taken effect: check "
    "before you try it again."
)
USER_LOST = (
    "It broke off where it asked for the user, whom a restart of the server had lost. What it did "
    "before that has taken effect. A new call will have the user."
)
GRACE_SECONDS = 1
"""How long a Stop waits for a tool's own result."""
_abandoned: set[asyncio.Task[object]] = set()


async def prepare(run: Run, agent: AgentSpec, call: CallState) -> tuple[Tool, Json] | None:
    """The tool and its arguments, if the call may go ahead. Else it has a result, or waits."""
    if call.waits:
        return None
    if call.answer and call.answer.decision != "approved":
        close_call(run, call)
        return None
    try:
        # An MCP server has to answer first only if the tool or its gate depends on that.
        past_gate = call.answer or call.started or call.child or not agent.gates
        is_known = past_gate and call.call.name in agent.tools
        tools = agent.tools if is_known else await run.tools_of(agent, call.owner)
        tool, values = _checked(tools, call)
        pause = _pause(agent, call, tool, values)
    except TokenNeeded:
        raise
    except Exception as error:  # Validators and gates are user code. If they fail, nothing runs.
        fate = "It could not go on" if call.child else "It did not run"
        why = f"{fate}. {_shown(error, call.call.name)}"
        close_call(run, call, UNKNOWN if call.started else why)
        return None
    if pause:
        run.record(pause)
    elif call.started and not tool.idempotent:
        close_call(run, call, UNKNOWN)
    else:
        return tool, values
    return None


def _checked(tools: Mapping[str, Tool], call: CallState) -> tuple[Tool, Json]:
    tool = tools.get(call.call.name)
    if not tool or (call.child and tool.kind != "member"):
        known = ", ".join(tools) or "none"
        raise ToolError(f'There is no tool "{call.call.name}". The tools are: {known}.')
    if call.malformed:
        raise ToolError("Its arguments are not one whole JSON object.")
    if call.answer and not _as_approved(call, tool):
        raise ToolError(f'"{tool.name}" is no longer the tool that was approved.')
    try:
        return tool, tool.validate(loads(call.arguments))
    except ValidationError as error:
        raise ToolError(f"Its arguments are wrong: {problems(error)}") from None


def _as_approved(call: CallState, tool: Tool) -> bool:
    """A name can pass to another server's tool while an approval waits."""
    asked = call.pause.interrupt["metadata"] if call.pause and call.pause.interrupt else {}
    if tool.origin and call.edited is not None and not tool.editable:
        return False
    origin = tool.origin._asdict() if tool.origin else None
    return tool.kind in ("server", "member") and asked.get("origin") == origin


def _pause(agent: AgentSpec, call: CallState, tool: Tool, values: Json) -> CallPaused | None:
    if call.answer or call.started or call.child:
        return None
    if tool.kind == "client":
        return CallPaused(call.id, "client")
    if tool.kind == "question":
        return pauses.question(call, values["questions"])
    gate = tool.requires_approval
    gated = gate(dict(values)) if callable(gate) else gate
    return pauses.approval(call, tool, agent.approval_ttl) if gated else None


async def execute(run: Run, call: CallState, tool: Tool, values: Json) -> None:
    assert tool.run
    await run.log.clearance()
    if not call.started and tool.kind != "reasoning":
        run.record(CallStarted(call.id))
        try:
            await run.log.commit()
            await run.log.clearance()  # That commit may have brought a Stop.
        except asyncio.CancelledError:
            run.finish(call, NOT_RUN, failed=True)
            raise
    function = tool.run
    with run.trace.tool(call), run.context(call.owner, call.id) as ctx:
        # In a task of its own, so that a tool which ignores a Stop cannot hold up the run.
        task = asyncio.create_task(_outcome(tool, lambda: function(ctx, values)))
        try:
            while not (await asyncio.wait([task], timeout=POLL_SECONDS))[0]:
                run.state.poll(call.owner.tag)
        except asyncio.CancelledError:
            task.cancel()
            _abandoned.add(task)
            task.add_done_callback(_abandoned.discard)
            await asyncio.wait([task], timeout=GRACE_SECONDS)
            raise
        finally:
            done = task.done() and not task.cancelled()
            content, failed = task.result() if done else (MAYBE_RAN, True)
            run.save_state(call.owner.tag)
            run.finish(call, content, failed=failed)


async def _outcome(
    tool: Tool, function: Callable[[], Awaitable[str | Parts]]
) -> tuple[Content, bool]:
    try:
        result = await function()
    except asyncio.CancelledError as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        return _shown(error, tool.name), True  # Not a Stop: it awaited something cancelled.
    except TokenNeeded:
        return USER_LOST, True
    except (Exception, SystemExit) as error:
        return _shown(error, tool.name), True
    return result.content if isinstance(result, Parts) else result, False


def _shown(error: BaseException, tool: str) -> str:
    safe = isinstance(error, ToolError | AgentError)
    return str(error) if safe else conceal(error, f'Tool "{tool}"')
