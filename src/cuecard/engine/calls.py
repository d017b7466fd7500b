"""What comes before a call runs: find its tool, check its arguments, and pass its gate."""

import inspect
from collections.abc import Mapping

from pydantic import ValidationError

from cuecard.core.encoding import loads
from cuecard.core.errors import TokenNeeded, ToolError, problems
from cuecard.core.facts import CallOpened, CallPaused, NewCall
from cuecard.core.tool import Tool
from cuecard.core.values import Json, new_id
from cuecard.engine.agent import AgentSpec
from cuecard.engine.closing import close_call
from cuecard.engine.context import context
from cuecard.engine.run import Run
from cuecard.engine.user_code import shown
from cuecard.thread import pauses
from cuecard.thread.fold import CallState, Invocation

UNKNOWN = (
    "The server stopped while it ran, so its outcome is unknown. It may have taken effect: check "
    "before you try it again."
)


def open_call(run: Run, invocation: Invocation, call: NewCall) -> CallState:
    """Make a call that no model wrote. Readers get it whole, and `settle` takes it from there."""
    message = new_id("msg")
    run.record(CallOpened(invocation.id, call, [message]))
    run.emit.start_call(invocation.tag, call, message)
    run.emit.send("TOOL_CALL_ARGS", invocation.tag, toolCallId=call.id, delta=call.arguments)
    run.emit.send("TOOL_CALL_END", invocation.tag, toolCallId=call.id)
    return run.thread.calls[call.id]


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
        tools = agent.tools if is_known else await run.toolbox.tools(run, agent, call.owner)
        tool, values = _checked(tools, call)
        pause = await _pause(run, agent, call, tool, values)
    except TokenNeeded:
        raise
    except Exception as error:  # Validators and gates are user code. If they fail, nothing runs.
        where = f'Tool "{call.call.name}"'
        fate = "It could not go on" if call.child else "It did not run"
        why = f"{fate}. {shown(error, where)}"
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


async def _pause(
    run: Run, agent: AgentSpec, call: CallState, tool: Tool, values: Json
) -> CallPaused | None:
    if call.answer or call.started or call.child:
        return None
    if tool.kind == "client":
        return CallPaused(call.id, "client")
    if tool.kind == "question":
        return pauses.question(call, values["questions"])
    gate = tool.requires_approval
    gated: object = gate
    if callable(gate):
        with context(run, call.owner, call.id) as ctx:
            gated = gate(ctx, dict(values))
            gated = await gated if inspect.isawaitable(gated) else gated
    return pauses.approval(call, tool, agent.approval_ttl, run.now()) if gated else None
