"""Characters that arrive in halves.

A server that slices UTF-16, as JavaScript and Java do, can end one chunk with the first half of an
emoji and start the next with the second. Neither half can be written as UTF-8.
"""

from collections.abc import Hashable
from typing import Any


class Halves:
    """Joins the halves in the strings of a stream."""

    def __init__(self) -> None:
        self.held: dict[Hashable, str] = {}
        """The first halves that wait for their second, by the text that each ends."""

    def join(self, place: Hashable, delta: str) -> str:
        """The whole characters of the next piece of the text that `place` names."""
        text = self.held.pop(place, "") + delta
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self.held[place] = text[:-1], text[-1]
        return whole(text)

    def join_all(self, value: Any, place: tuple[str, ...] = ()) -> Any:
        """`join` each string in a chunk. Its keys and its items' `index` name its place."""
        if isinstance(value, str):
            return self.join(place, value)
        if isinstance(value, list):
            return [self.join_all(item, place) for item in value]
        if isinstance(value, dict):
            place = (*place, str(value.get("index") or 0))
            return {whole(key): self.join_all(item, (*place, key)) for key, item in value.items()}
        return value


def whole(text: str) -> str:
    """Join the halves that stand side by side, and replace any other with U+FFFD."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
