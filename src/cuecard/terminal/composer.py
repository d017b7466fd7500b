"""The line that the user types while a run is live, and whom it is for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len
from rich.text import Text as Row

from cuecard.client.view import working_cards
from cuecard.terminal import words
from cuecard.terminal.keyboard import PROMPT
from cuecard.terminal.printing import printable
from cuecard.terminal.requests import requests_of
from cuecard.terminal.tree import mark
from cuecard.thread.cards import Card, Turn

_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
ESCAPE, CTRL_U, CTRL_W, CTRL_X = "\x1b", "\x15", "\x17", "\x18"
Action = Literal["send", "answer", "stop"]


@dataclass
class Composer:
    """A one-line editor under the live tree. Tab picks a card, to write to or to stop."""

    text: str = ""
    card: Card | None = None

    def press(self, keys: str, turn: Turn) -> Iterator[Action]:
        """Edit the line, and yield what the other keys ask for."""
        for key in _KEY.findall(keys):
            if key in ("\r", "\n"):
                yield "send" if self.text.strip() else "answer"
            elif key == "\t":
                self.card = self._next(turn)
            elif key == ESCAPE:
                self.card = None
            elif key == CTRL_X and self.card:
                yield "stop"
            elif key in ("\x7f", "\b"):
                self.text = self.text[:-1]
            elif key in (CTRL_U, CTRL_W):
                self.text = "" if key == CTRL_U else re.sub(r"\S+$", "", self.text.rstrip())
            elif key >= " ":
                self.text += key

    def take(self) -> str:
        text, self.text, self.card = self.text, "", None
        return text

    def _next(self, turn: Turn) -> Card | None:
        """The card below the picked one. After the last comes the whole team again."""
        cards = [card for card in working_cards(turn) if card.controls]
        at = next((at for at, card in enumerate(cards) if card is self.card), -1)
        return cards[at + 1] if at + 1 < len(cards) else None

    def rows(self, turn: Turn, width: int) -> list[Row]:
        """What waits for the user, whom the line is for, and the line. Each fits the width."""
        rows = []
        if requests := requests_of(turn):
            more = f" (and {len(requests) - 1} more)" if requests[1:] else ""
            how = "Needs you" if self.text else "Press Enter to answer"
            said = f"{how}: {words.line(requests[0].message)}{more}"
            rows.append(mark("suspended").append(said, "yellow"))
        if card := self.card:
            state = "Ctrl-X stops it" if card.controls else words.status(card)
            task = words.gist(str(card.task or ""))
            about = (f" · {state} · {task}".removesuffix(" · "), "dim")
            rows.append(Row.assemble((f"To {words.line(card.title, 30)}", "bold cyan"), about))
        shown = printable(self.text[-width:])
        while shown and cell_len(shown) > width - 3:
            shown = shown[1:]
        hint = "Type to write to it · Esc leaves it" if self.card else "Type to write to the team"
        if not self.card and any(one.controls for one in working_cards(turn)):
            hint += " · Tab picks an agent"
        rows.append(Row.assemble(PROMPT, shown, (" ", "reverse") if shown else (hint, "dim")))
        for row in rows:
            row.truncate(width, overflow="ellipsis")
        return rows
