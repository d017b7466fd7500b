"""When a failed request is sent again: later, shorter, or without attachments or a schema."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

from cuecard.core.model import AssistantMessage, ModelRequest, ReplyWriter, UserMessage
from cuecard.models.failures import Failure
from cuecard.models.shortening import shorten, size_of

LONGEST_WAIT = 60
SHORTENED = (
    "This conversation is longer than the model can read, so it sees a shortened version. "
    "The whole thread is still stored."
)
LEFT_OUT = "Parts of this conversation were left out to fit your context."


@dataclass(frozen=True)
class Attempts:
    """Sends one request until the model replies, changing it as each failure suggests."""

    name: str
    source: str
    """Names the server and the model, in what is kept with a reply."""
    max_retries: int
    secrets: Iterable[str]
    refused_schemas: set[str]
    """The output schemas that this model has refused. It is shared between its calls."""

    async def run(
        self,
        request: ModelRequest,
        out: ReplyWriter,
        attempt: Callable[[ModelRequest, bool], Awaitable[None]],
    ) -> None:
        """Call `attempt(request, with_media)` until it writes a reply, or raise `AgentError`."""
        try:
            await self._run(request, out, attempt)
        except Failure as failure:
            raise failure.report(self.name, self.secrets) from None

    async def _run(
        self,
        request: ModelRequest,
        out: ReplyWriter,
        attempt: Callable[[ModelRequest, bool], Awaitable[None]],
    ) -> None:
        schema = str(request.output_schema)
        if schema in self.refused_schemas:
            request = replace(request, output_schema=None)
        media, refused, retries, room = True, False, 0, self._known_room(request)
        sent = _fitted(request, room)
        told = sent is not request and isinstance(request.messages[-1], UserMessage)
        if told:
            out.notice(SHORTENED)
        while True:
            try:
                await attempt(sent, media)
                break
            except Failure as failure:
                if out.shown or failure.correction:
                    raise
                drops_media = media and failure.blames_media and _has_media(sent)
                # HTTP 413 counts bytes, so the attachments go before any text does.
                if failure.too_long or (failure.status == 413 and not drops_media):
                    sent, room = _shorter(request, sent, failure)
                    if not told:
                        out.notice(SHORTENED)
                    told = True
                elif sent.output_schema and failure.blames_schema:
                    request, sent = (replace(r, output_schema=None) for r in (request, sent))
                    refused = True
                elif drops_media:
                    media = False
                    out.notice("The model could not take an attachment, so it was left out.")
                else:
                    await out.drain()
                    await asyncio.sleep(self._wait(failure, retries))
                    retries += 1
        if refused and media:  # Otherwise an attachment was to blame.
            self.refused_schemas.add(schema)
        if room is not None and out.native is not None:
            # Kept with the reply, so it holds after a restart and binds no other thread.
            out.native["room"] = room

    def _known_room(self, request: ModelRequest) -> int | None:
        """The size, in characters, that this conversation last had to be shortened to."""
        for message in reversed(request.messages):
            native = message.native if isinstance(message, AssistantMessage) else None
            if native and native.get("source") == self.source:
                return native.get("room")
        return None

    def _wait(self, failure: Failure, retries: int) -> float:
        """The seconds before the next attempt. Raises the failure if there will be none."""
        wait = failure.wait
        if wait is None:
            wait = min(0.5 * 2**retries, 8) * random.uniform(0.75, 1)
        if not failure.passing or wait > LONGEST_WAIT or retries >= self.max_retries:
            raise failure
        return wait


def _shorter(
    request: ModelRequest, refused: ModelRequest, failure: Failure
) -> tuple[ModelRequest, int]:
    """The request at two thirds of the size that was refused, and that size in characters."""
    size = size_of(refused.messages)
    room = size * 2 // 3
    shorter = _fitted(request, room)
    if size_of(shorter.messages) >= size:
        kind = "cannot take the latest message, with the instructions and tools: it is too long"
        raise Failure(kind, str(failure), too_long=True)
    return shorter, room


def _fitted(request: ModelRequest, room: int | None) -> ModelRequest:
    if room is None or size_of(request.messages) <= room:
        return request
    messages = shorten(request.messages, room)
    if messages == list(request.messages):
        return request
    instructions = f"{request.instructions}\n\n{LEFT_OUT}".lstrip()
    return replace(request, instructions=instructions, messages=messages)


def _has_media(request: ModelRequest) -> bool:
    return any(
        part["type"] != "text"
        for message in request.messages
        if not isinstance(message, AssistantMessage) and isinstance(message.content, list)
        for part in message.content
    )
