"""Middleware that makes a model call a trace span and a fact, however it ends."""

import asyncio

from cuecard.core.errors import AgentError, TokenNeeded, conceal
from cuecard.engine.model.seam import HungUp, ModelCall, Next


async def recorded(call: ModelCall, proceed: Next) -> None:
    run, out = call.run, call.out
    with run.trace.model_call(call.invocation, call.model):
        try:
            run.trace.asking(call.request)
            await proceed(call)
        except HungUp:
            out.close("abandoned")
            return
        except (Exception, asyncio.CancelledError) as error:
            if run.is_stop(error):
                out.close("stopped")
                raise
            out.close("failed")
            if isinstance(error, AgentError | TokenNeeded):
                raise
            cause = conceal(error, f'Agent "{call.agent.name}"')
            raise AgentError(f"The model call failed: {cause}") from None
        out.close("complete")
