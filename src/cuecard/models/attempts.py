"""When a failed request is sent again: later, or without attachments or a schema."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

from cuecard.core.model import AssistantMessage, ModelRequest, ReplyWriter
from cuecard.models.failures import Failure

LONGEST_WAIT = 60


@dataclass(frozen=True)
class Attempts:
    """Sends one request until the model replies, changing it as each failure suggests."""

    name: str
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
        media, refused, retries = True, False, 0
        while True:
            try:
                await attempt(request, media)
                break
            except Failure as failure:
                if out.shown or failure.correction:
                    raise
                drops_media = media and failure.blames_media and _has_media(request)
                # HTTP 413 counts bytes, so the attachments go before any text does.
                failure.too_long |= failure.status == 413 and not drops_media
                if failure.too_long:
                    raise
                if request.output_schema and failure.blames_schema:
                    request, refused = replace(request, output_schema=None), True
                elif drops_media:
                    media = False
                    out.notice("The model could not take an attachment, so it was left out.")
                else:
                    await out.drain()
                    await asyncio.sleep(self._wait(failure, retries))
                    retries += 1
        if refused and media:  # Otherwise an attachment was to blame.
            self.refused_schemas.add(schema)

    def _wait(self, failure: Failure, retries: int) -> float:
        """The seconds before the next attempt. Raises the failure if there will be none."""
        wait = failure.wait
        if wait is None:
            wait = min(0.5 * 2**retries, 8) * random.uniform(0.75, 1)
        if not failure.passing or wait > LONGEST_WAIT or retries >= self.max_retries:
            raise failure
        return wait


def _has_media(request: ModelRequest) -> bool:
    return any(
        part["type"] != "text"
        for message in request.messages
        if not isinstance(message, AssistantMessage) and isinstance(message.content, list)
        for part in message.content
    )
