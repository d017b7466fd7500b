"""What a client knows of its thread, and the requests that follow from that."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cuecard.client.requests import cancelled
from cuecard.core.values import Json, new_id, present
from cuecard.thread.cards import Card, Cards, Turn
from cuecard.thread.messages import Messages


@dataclass(kw_only=True)
class TurnResult(Turn):
    """A turn as it stood when a response ended. Later requests do not change it."""

    thread_id: str = field(default="", compare=False)
    events: list[Json] = field(default_factory=list, compare=False, repr=False)
    """Those of this response. All else covers the whole turn, across its pauses."""


class ThreadView:
    """One client's copy of a thread: the fold of the events that it has read.

    Args:
        resends: Each request carries all messages so far, as a stock client's does. Only a server
            that keeps no history needs that.
    """

    def __init__(self, thread_id: str, *, resends: bool = False) -> None:
        self.thread_id, self.cards = thread_id, Cards()
        self._messages = Messages() if resends else None

    def feed(self, event: Json) -> None:
        self.cards.feed(event)
        if self._messages:
            self._messages.feed(event)

    @property
    def turn(self) -> Turn | None:
        """The turn that the client is at: the latest."""
        return self.cards.turns[-1] if self.cards.turns else None

    @property
    def interrupts(self) -> list[Json]:
        """The open approvals and questions."""
        return self.turn.interrupts if self.turn else []

    def skip_all(self) -> list[Json]:
        """The resume entries that skip all that is open, so that a new message is taken."""
        return [cancelled(interrupt) for interrupt in self.interrupts]

    def request(
        self,
        messages: Sequence[Json] = (),
        resume: Sequence[Json] = (),
        *,
        run_id: str | None = None,
        tools: Sequence[Json] = (),
        context: Sequence[Json] = (),
        forwarded_props: Any = None,
    ) -> Json:
        """The `RunAgentInput` that adds these messages and answers to the thread."""
        held = self._messages.as_list() if self._messages else []
        return present(
            threadId=self.thread_id,
            runId=new_id("run") if run_id is None else run_id,
            messages=[*(message for message in held if message["role"] != "activity"), *messages],
            tools=list(tools),
            context=list(context),
            state=self.cards.state,
            forwardedProps=forwarded_props,
            resume=list(resume) or None,
        )

    def result(self, events: Sequence[Json] = ()) -> TurnResult:
        """A copy of `turn`."""
        turn = copy.deepcopy(self.turn) or Turn(id="")
        return TurnResult(**vars(turn), thread_id=self.thread_id, events=list(events))


def working_cards(body: Turn | Card) -> Iterator[Card]:
    """The cards that work or wait, at any depth, from top to bottom."""
    for card in body.children:
        if card.status in ("running", "suspended"):
            yield card
        yield from working_cards(card)
