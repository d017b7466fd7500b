"""What one invocation's model reads."""

from collections.abc import Iterator

from cuecard.core.facts import CallFinished, Corrected
from cuecard.core.model import AssistantMessage, Message, ToolMessage, UserMessage
from cuecard.core.values import Content, text_of
from cuecard.thread.fold import Invocation, Posted
from cuecard.thread.foreign import answers, responses


def transcript(invocation: Invocation, result_chars: int) -> list[Message]:
    """The messages for its next model call. A tool's result is cut to `result_chars`."""
    messages: list[Message] = []
    for each in invocation.history:
        if each.card:
            messages.append(UserMessage(each.card.task))
        for message in () if each.card else each.turn.messages:
            kind = UserMessage if message["role"] == "user" else AssistantMessage
            messages.append(kind(message["content"]))
        if responses(each):  # A foreign agent had that turn, and the team has changed since.
            messages += map(AssistantMessage, answers(each))
        else:
            messages += _steps(each, result_chars)
    return messages


def _steps(invocation: Invocation, result_chars: int) -> Iterator[Message]:
    for step in invocation.steps:
        if isinstance(step, Corrected):
            yield UserMessage(step.text, correction=True)
            continue
        if isinstance(step, Posted):
            yield UserMessage(_addressed(step, invocation), steering=True)
            continue
        reply = step.reply
        replaced = step.withdrawn and reply.ending != "complete"
        if reply.ending == "failed" or replaced or not (reply.text.strip() or step.calls):
            continue
        calls = [state.call for state in step.calls]
        yield AssistantMessage(reply.text, calls, reply.reasoning, reply.native)
        for state in step.calls:
            assert state.result, "A model is called only when every call has a result."
            yield ToolMessage(state.call, _read(state.result, result_chars), state.result.failed)


def _addressed(posted: Posted, reader: Invocation) -> str:
    """The message, and whom it was for if that is not its reader."""
    if posted.fact.card in (None, reader.id):
        return posted.fact.content
    return f"{posted.fact.content}\n\n[The user wrote this to a member that has ended since.]"


def _read(result: CallFinished, limit: int) -> Content:
    text = _cut(text_of(result.content), limit)
    if result.note:
        text = f"{text}\n\n[{_cut(result.note, limit)}]"
    if isinstance(result.content, str):
        return text
    media = [part for part in result.content if part["type"] != "text"]
    return [{"type": "text", "text": text}, *media]


def _cut(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return (
        f"{text[:limit]}\n[Cut: this result has {len(text)} characters, and the limit "
        f"tool_result_chars is {limit}.]"
    )
