"""Keeps the card fold from counting an event twice."""

from dataclasses import dataclass, field

from cuecard.core.values import Json


@dataclass
class Counted:
    """The events of the open run that were added to a total or a list, such as usage or a notice.

    A rejoin from the run's start sends them again, in the same order.
    """

    run_id: str | None = None
    events: list[Json] = field(default_factory=list)
    due: int = 0
    """The index of the one that a rejoin would send next."""

    def repeats(self, event: Json) -> bool:
        if self.due < len(self.events) and self.events[self.due] == event:
            self.due += 1
            return True
        self.events.append(event)
        self.due = len(self.events)
        return False
