"""Makes a model's final reply the invocation's result, or tells the model why it is none."""

from collections.abc import Iterator

from pydantic import BaseModel

from cuecard.core.errors import AgentError, BadReply, conceal
from cuecard.core.facts import Corrected, Flaw, Replied
from cuecard.engine.agent import AgentSpec, Completed
from cuecard.engine.model.parsing import Misfit, called_in_text, typed_answer
from cuecard.engine.run import Run
from cuecard.engine.withdrawing import withdraw
from cuecard.thread.turns import Invocation, Step

EMPTY = "Your reply was empty. Answer in words, or call a tool."


async def conclude(
    run: Run, agent: AgentSpec, invocation: Invocation, schema: type[BaseModel] | None
) -> Completed | None:
    """The result that the final reply gives. `None` if the model is to be asked again."""
    reply = invocation.final_reply
    assert reply
    if schema:
        return _typed(run, invocation, reply, schema)
    if not reply.text.strip():
        _check_again(run, invocation, reply, "empty_reply", "The model's reply was empty, twice.")
        run.record(Corrected(invocation.id, EMPTY, "empty_reply"))
        return None
    names = called_in_text(reply.text)
    if names and names <= (await run.toolbox.tools(run, agent, invocation)).keys():
        named = ", ".join(sorted(names))
        why = f"The model wrote a call of {named} as text, twice, so it did not run."
        _check_again(run, invocation, reply, "call_as_text", why)
        await withdraw(run, invocation, reply.messages)
        told = f"That was text, so {named} did not run. Make a real tool call, or answer in words."
        run.record(Corrected(invocation.id, told, "call_as_text"))
        return None
    return Completed(reply.text, streamed=True)


async def correct_rejected(run: Run, invocation: Invocation, error: BadReply) -> None:
    """Tell the model why its provider refused its reply, or give up by raising `error`."""
    if list(_flaws_in_a_row(invocation)).count("rejected") >= run.limits.output_retries:
        raise error
    assert invocation.last_step
    await withdraw(run, invocation, invocation.last_step.reply.messages)
    run.record(Corrected(invocation.id, error.correction, "rejected"))


def _typed(
    run: Run, invocation: Invocation, reply: Replied, schema: type[BaseModel]
) -> Completed | None:
    try:
        return Completed(typed_answer(reply.text, schema), schema.__name__)
    except Misfit as misfit:
        wrong = str(misfit)
    except Exception as error:  # Validators and serializers are user code.
        cause = conceal(error, f"The output schema {schema.__name__}")
        raise AgentError(f"Its answer could not be checked: {cause}", "internal_error") from None
    retries = sum(isinstance(s, Corrected) and s.flaw == "schema" for s in invocation.steps)
    if retries >= (limit := run.limits.output_retries) and _is_new(run, reply):
        raise AgentError(
            f"The answer does not fit {schema.__name__} within the limit output_retries of "
            f"{limit}: {wrong}",
            "output_retries",
        )
    again = f"That does not fit the schema: {wrong}. Answer again, with the JSON only."
    run.record(Corrected(invocation.id, again, "schema"))
    return None


def _check_again(run: Run, invocation: Invocation, reply: Replied, flaw: Flaw, why: str) -> None:
    """Fail unless the model may be asked once more."""
    if flaw in _flaws_in_a_row(invocation) and _is_new(run, reply):
        raise AgentError(why, flaw)


def _is_new(run: Run, reply: Replied) -> bool:
    """A run that tries a failed turn again finds the last reply there, and asks for another."""
    return any(charge is reply for charge in run.charges)


def _flaws_in_a_row(invocation: Invocation) -> Iterator[Flaw]:
    """What the model was corrected for since it last called a tool."""
    for step in reversed(invocation.steps):
        if isinstance(step, Corrected):
            yield step.flaw
        elif isinstance(step, Step) and step.calls:
            return
