"""The state that tools and the front end share."""

import time

from cuecard.core.encoding import loads
from cuecard.core.errors import conceal
from cuecard.core.values import DEEPEST, Json, deeper_than, json_text
from cuecard.engine.emitter import Emitter
from cuecard.thread.patches import diff

POLL_SECONDS = 0.1


class SharedState:
    """Tools change a plain dict, from any thread, and we compare it with what was last sent."""

    def __init__(self, emit: Emitter, sent: Json, *, based: bool) -> None:
        """`based`: the client holds `sent`, so that a delta has something to apply to."""
        self._emit, self._based = emit, based
        self._text = json_text(sent)
        self._checked = 0.0
        self.sent = sent
        self.unsaved: list[Json] = []
        """What was sent since the last fact about the state."""
        self.live: Json = loads(self._text)

    def snapshot(self) -> None:
        self._emit.send("STATE_SNAPSHOT", snapshot=self.sent)
        self._based = True

    def poll(self, tag: str | None) -> None:
        if time.monotonic() - self._checked >= POLL_SECONDS:
            self.flush(tag)

    def flush(self, tag: str | None) -> None:
        self._checked = time.monotonic()
        try:
            if (text := json_text(self.live)) == self._text:
                return
            current = loads(text)
            if deeper_than(current, DEEPEST):
                raise ValueError(f"the state is nested more than {DEEPEST} levels deep")
        except ValueError as error:
            cause = conceal(error, "Encoding the state")
            self._emit.notice(tag, f"A change to the state was undone, as it is not JSON: {cause}")
            self.live.clear()
            self.live.update(loads(self._text))
            return
        if not self._based:
            self.snapshot()
        if patch := diff(self.sent, current):
            self.unsaved += patch
            self._emit.send("STATE_DELTA", tag, delta=patch)
        self.sent, self._text = current, text
