"""Middleware that holds a model's reply back until its agent's output guards have passed it."""

from dataclasses import replace

from cuecard.core.errors import BadReply
from cuecard.core.hooks import ModelReply, ToolCall
from cuecard.core.values import json_text
from cuecard.engine.guards.asking import ask
from cuecard.engine.model.seam import ModelCall, Next


async def output_guards(call: ModelCall, proceed: Next) -> None:
    """Of a reply that is blocked, stopped or cut short, only the usage is kept."""
    if not call.agent.output_guards:
        await proceed(call)
        return
    held = call.out.held()
    try:
        await proceed(replace(call, out=held))
    except BadReply as error:
        error.correction = error.correction.partition(BadReply.REASON)[0]
        raise
    finally:
        call.out.usage, call.out.cost = held.usage, held.cost
    reply = held.written()
    reasoning, text = await _passed(call, reply.reasoning), await _passed(call, reply.text)
    thinking = {tool.name for tool in call.request.tools if tool.kind == "reasoning"}
    calls = [await _thought(call, made) if made.name in thinking else made for made in reply.calls]
    call.out.write(ModelReply(text, tuple(calls), reasoning), [held])


async def _thought(call: ModelCall, made: ToolCall) -> ToolCall:
    """A call of a reasoning tool, whose arguments are shown as reasoning."""
    arguments = {
        key: await _passed(call, value if isinstance(value, str) else json_text(value))
        for key, value in made.arguments.items()
    }
    return replace(made, arguments=arguments)


async def _passed(call: ModelCall, text: str) -> str:
    for guard in call.agent.output_guards if text.strip() else ():
        text = await ask(call.run, call.invocation, guard, text)
    return text
