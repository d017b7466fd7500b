"""A transcript as Pydantic AI's messages."""

import base64
from collections.abc import Iterator
from typing import Any

from pydantic_ai import messages as ai

from cuecard.core.model import AssistantMessage, ModelRequest, UserMessage
from cuecard.core.values import Content, Json, text_of
from cuecard.models.attachments import as_text, left_out
from cuecard.models.surrogates import whole


def messages_of(
    request: ModelRequest, source: str, *, media: bool, urls: bool
) -> list[ai.ModelMessage]:
    """The transcript as Pydantic AI's messages.

    `urls` says that the provider fetches an image by its URL. For any other provider the image is
    left out, because Pydantic AI would fetch it from this server.
    """
    messages: list[ai.ModelMessage] = []
    ids: dict[str, str] = {}
    for message in request.messages:
        if isinstance(message, AssistantMessage):
            messages.append(_response(message, source, ids))
            continue
        content = _content(message.content, media, urls)
        part: ai.ModelRequestPart
        if isinstance(message, UserMessage):
            part = ai.UserPromptPart(content)
        else:
            part = ai.ToolReturnPart(message.call.name, content, ids[message.call.id])
            part.outcome = "failed" if message.failed else "success"
        if messages and isinstance(before := messages[-1], ai.ModelRequest):
            before.parts = [*before.parts, part]
        else:
            messages.append(ai.ModelRequest([part]))
    if isinstance(last := messages[-1], ai.ModelRequest):
        last.instructions = request.instructions or None
    return messages


def kept_of(response: ai.ModelResponse, source: str) -> Json:
    """What is stored to send a reply back: all of it, since providers sign different parts."""
    for part in response.parts:  # The SDKs leave the halves of a split character side by side.
        vars(part).update({name: _whole(value) for name, value in vars(part).items()})
    [dumped] = ai.ModelMessagesTypeAdapter.dump_python([response], mode="json")
    return {"source": source, "response": dumped}


def _whole(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return whole(value) if isinstance(value, str) else value


def _response(message: AssistantMessage, source: str, ids: dict[str, str]) -> ai.ModelResponse:
    native = message.native or {}
    if native.get("source") == source:
        [response] = ai.ModelMessagesTypeAdapter.validate_python([native["response"]])
        assert isinstance(response, ai.ModelResponse)
    else:
        text = [ai.TextPart(message.text)] if message.text.strip() else []
        calls = [ai.ToolCallPart(call.name, tool_call_id=call.id) for call in message.calls]
        response = ai.ModelResponse([*text, *calls])
    parts = [part for part in response.parts if isinstance(part, ai.ToolCallPart)]
    for part, call in zip(parts, message.calls, strict=True):
        if part.tool_call_id in ids.values():
            part.tool_call_id = call.id
        part.args, ids[call.id] = call.arguments, part.tool_call_id
    return response


def _content(content: Content, media: bool, urls: bool) -> str | list[ai.UserContent]:
    if isinstance(content, str):
        return content
    parts = [part for part in _parts(content, media, urls) if part != ""]
    texts = [part for part in parts if isinstance(part, str)]
    return "\n".join(texts) if len(texts) == len(parts) else parts


def _parts(content: list[Json], media: bool, urls: bool) -> Iterator[ai.UserContent]:
    for part in content:
        if text := as_text(part):
            yield text_of([text])
        else:
            yield (media and _media(part, urls)) or text_of([left_out(part["type"])])


def _media(part: Json, urls: bool) -> ai.UserContent | None:
    source = part["source"]
    if source["type"] == "url" and part["type"] == "image" and urls:
        return ai.ImageUrl(source["value"], media_type=source.get("mimeType") or "image/jpeg")
    if source["type"] != "data":
        return None
    try:
        file = ai.BinaryContent(base64.b64decode(source["value"]), media_type=source["mimeType"])
        _ = file.format
    except ValueError:  # Not base64, or a type that no provider takes.
        return None
    return file
