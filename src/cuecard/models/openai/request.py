"""A transcript as the body of a chat completions request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cuecard.core.encoding import dumps
from cuecard.core.model import AssistantMessage, Message, ModelRequest, ToolMessage, UserMessage
from cuecard.core.values import Content, Json, present, text_of
from cuecard.models.attachments import as_text, left_out
from cuecard.models.params import joined_tools
from cuecard.models.schemas import strict_form
from cuecard.models.thinking import closing_of

AUDIO_FORMATS = {"audio/wav": "wav", "audio/x-wav": "wav", "audio/mpeg": "mp3", "audio/mp3": "mp3"}
MISTRAL = re.compile(r"[sx]tral", re.IGNORECASE)
"""In the ids of its models, whoever hosts them: Mistral, Mixtral, Devstral, Codestral and so on."""


def chat_body(
    model: str, request: ModelRequest, source: str, params: Json, *, media: bool
) -> bytes:
    """The JSON body of one request. Without `media`, attachments are left out.

    `source` names this server and model. A reply's signatures and call ids are sent only if it
    came from the same source, since any other would refuse them.
    """
    system = [{"role": "system", "content": request.instructions}] if request.instructions else []
    tools = joined_tools(request.tools, params.get("tools") or ())
    messages = _messages(request.messages, source, media)
    body = {
        "stream_options": {"include_usage": True},
        "response_format": request.output_schema and _response_format(request.output_schema),
        **params,
        "model": model,
        "messages": [*system, *(_bridged(messages) if MISTRAL.search(model) else messages)],
        "tools": tools or None,
        "stream": True,
    }
    if not tools:
        body |= {"tool_choice": None, "parallel_tool_calls": None}
    return dumps(present(**body))


def _response_format(schema: Json) -> Json:
    strict = strict_form(schema)
    described = {"name": "answer", "schema": strict or schema, "strict": strict is not None}
    return {"type": "json_schema", "json_schema": described}


def _messages(messages: Sequence[Message], source: str, media: bool) -> Iterator[Json]:
    ids: dict[str, str] = {}
    taken: set[str] = set()
    attachments: list[Json] = []  # Tool messages hold only text, so their media follows them.
    for message in messages:
        if attachments and not isinstance(message, ToolMessage):
            yield {"role": "user", "content": _content(attachments, media)}
            attachments = []
        match message:
            case UserMessage():
                yield {"role": "user", "content": _content(message.content, media)}
            case AssistantMessage():
                native = message.native or {}
                ours = native.get("source") == source
                for call in message.calls:
                    own = call.provider_id if ours and call.provider_id not in taken else None
                    # Nine letters and digits is the one form that Mistral takes.
                    ids[call.id] = own or call.id[-9:]
                    taken.add(ids[call.id])
                yield _assistant(message, native if ours else {}, ids)
            case ToolMessage():
                text = text_of(message.content)
                yield {"role": "tool", "tool_call_id": ids[message.call.id], "content": text}
                if isinstance(message.content, list):
                    attachments += (part for part in message.content if part["type"] != "text")
    if attachments:
        yield {"role": "user", "content": _content(attachments, media)}


def _bridged(messages: Iterable[Json]) -> Iterator[Json]:
    """Mistral refuses a user's message right after a result, as after a Stop or in mid-turn."""
    before = None
    for message in messages:
        if before == "tool" and message["role"] == "user":
            yield {"role": "assistant", "content": "Noted."}
        before = message["role"]
        yield message


def _assistant(message: AssistantMessage, native: Json, ids: dict[str, str]) -> Json:
    calls = [
        present(
            id=ids[call.id],
            type="function",
            function={"name": call.name, "arguments": call.arguments},
            extra_content=native.get("calls", {}).get(call.id),
        )
        for call in message.calls
    ]
    text = message.text
    if calls and (tag := native.get("think_tag")):  # The model goes on from its own reasoning.
        text = f"{tag}{message.reasoning}{closing_of(tag)}{text}"
    # DeepSeek wants `reasoning_content` back. Groq, which calls it `reasoning`, rejects both.
    return {"role": "assistant", "content": text or (None if calls else "")} | present(
        tool_calls=calls or None,
        reasoning_content=message.reasoning if native.get("reasoning_content") else None,
        reasoning_details=native.get("reasoning_details"),
    )


def _content(content: Content, media: bool) -> Content:
    if isinstance(content, str):
        return content
    parts = [
        as_text(part) or (media and _media(part)) or left_out(part["type"]) for part in content
    ]
    return parts if any(part["type"] != "text" for part in parts) else text_of(parts)


def _media(part: Json) -> Json | None:
    source = part["source"]
    mime, value = source.get("mimeType"), source["value"]
    match part["type"], source["type"]:
        case "image", "url":
            return {"type": "image_url", "image_url": {"url": value}}
        case "image", "data":
            return {"type": "image_url", "image_url": {"url": f"data:{mime};base64,{value}"}}
        case "audio", "data" if mime in AUDIO_FORMATS:
            audio = {"data": value, "format": AUDIO_FORMATS[mime]}
            return {"type": "input_audio", "input_audio": audio}
        case "document", "data" if mime == "application/pdf":
            file = {"filename": "attachment.pdf", "file_data": f"data:{mime};base64,{value}"}
            return {"type": "file", "file": file}
    return None
