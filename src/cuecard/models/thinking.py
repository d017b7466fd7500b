"""Reasoning that a model writes into its text, as `<think>…</think>` before the answer."""

from collections.abc import Callable

from cuecard.core.model import ReplyWriter

OPENINGS = ("<think>", "<thinking>", "<thought>")
LONGEST_START = 100
"""How much white space may come before a tag. It is held back, so no other limit counts it."""


class ThinkTags:
    """Writes a reply's text to `out`, with a tagged block at its start as reasoning.

    A tag may be split anywhere, so text that could be the start of one is held back. `write` is
    the handler for the place that the text has reached. In the answer it is `out.text` itself,
    so an ordinary reply pays only for its first piece.
    """

    def __init__(self, out: ReplyWriter) -> None:
        self.write: Callable[[str], None] = self._start
        self.opening: str | None = None
        """The tag that the text began with, if any."""
        self._out, self._held, self._thought = out, "", False

    def flush(self) -> None:
        """Write what is held back. Call it before a tool call, and at the end."""
        held, self._held = self._held, ""
        if held and self.opening:
            self._out.reasoning(held)
        elif held:
            self._answer(held)

    def _start(self, delta: str) -> None:
        text, self._held = self._held + delta, ""
        start = text.lstrip()
        if opening := next(filter(start.startswith, OPENINGS), None):
            self.opening, self.write = opening, self._inside
            self._inside(start.removeprefix(opening))
        elif len(text) < LONGEST_START and any(tag.startswith(start) for tag in OPENINGS):
            self._held = text
        else:
            self._answer(text)

    def _inside(self, delta: str) -> None:
        assert self.opening
        closing = closing_of(self.opening)
        thought, closed, rest = (self._held + delta).partition(closing)
        self._held = ""
        if not closed and (cut := thought.rfind("<")) >= 0 and closing.startswith(thought[cut:]):
            thought, self._held = thought[:cut], thought[cut:]
        if thought := thought if self._thought else thought.lstrip():
            self._thought = True
            self._out.reasoning(thought)
        if closed:
            self.write = self._after
            self._after(rest)

    def _after(self, delta: str) -> None:
        if text := delta.lstrip():
            self._answer(text)

    def _answer(self, text: str) -> None:
        self.write = self._out.text
        self.write(text)


def closing_of(opening: str) -> str:
    return f"</{opening[1:]}"
