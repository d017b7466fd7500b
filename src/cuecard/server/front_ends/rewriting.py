"""Changes a stream's events for one reader, and keeps their ids, so that it can still rejoin."""

import contextlib
from collections.abc import Callable

from cuecard.core.encoding import loads
from cuecard.core.values import Json
from cuecard.runtime.reading import KEEPALIVE
from cuecard.runtime.runtime import Frames
from cuecard.thread.replay import frame

Change = Callable[[Json], Json | None]
"""Returns the event to send, or `None` to leave it out. A reader may start at any event."""


def as_original(event: Json) -> Json:
    """An event that a client would get wrong, inside one that it passes on untouched."""
    return {"type": "CUSTOM", "name": "cuecard.original", "value": event}


async def rewritten(frames: Frames, change: Change) -> Frames:
    async with contextlib.aclosing(frames):
        async for piece in frames:
            blocks = (_block(block, change) for block in piece.split(b"\n\n"))
            # The source sends no keep-alive while it has events, though all may be left out.
            yield b"".join(blocks) or KEEPALIVE


def _block(block: bytes, change: Change) -> bytes:
    id_line, is_event, data = block.partition(b"data: ")
    event = change(loads(data)) if is_event else None
    return id_line + frame(event) if event else b""
