"""What a shutdown waits for, and what it says of the work that it cuts off."""

import json
from dataclasses import dataclass

from cuecard.core.logs import log
from cuecard.core.store import ThreadKey
from cuecard.engine.lifecycle import INTERRUPTED
from cuecard.runtime.run_log import RunLog
from cuecard.thread.fold import Thread
from cuecard.thread.foreign import in_flight, is_foreign

ABANDONED = "The shutdown abandoned %s. Its outcome is unknown."


@dataclass(frozen=True, slots=True)
class LiveRun:
    """A run of this process, with the fold that it keeps current."""

    key: ThreadKey
    thread: Thread
    log: RunLog

    def under_way(self) -> list[str]:
        """Names the work whose outcome would be unknown if the process left now.

        That is its started tools, and the foreign agents that have a request. A model call is
        not among them, since the next process can simply ask again.
        """
        if self.log.sealed or not self.log.cleared:  # Then a started call is a dead run's.
            return []
        head, names = self.thread.head, []
        for turn in filter(None, (head.parent, head)):
            if in_flight(turn.root):
                names.append("the entry agent")
            for call in turn.root.open_below():
                if call.child and in_flight(call.child):
                    names.append(f"agent {json.dumps(call.call.name)}")
                elif call.started and not (call.child or is_foreign(call.owner)):
                    names.append(f"tool {json.dumps(call.call.name)}")
        return names

    def warn(self, template: str) -> None:
        """Log a line for each piece of work under way, with its name for the `%s`."""
        for name in self.under_way():
            log.warning(template, f"{name} of thread {json.dumps(self.key.thread_id)}")

    def cut_short(self) -> None:
        """Stop its work, and commit what it has written. The run stays open, for recovery."""
        self.warn(ABANDONED)
        self.log.sealed = True
        self.log.control.stop()
        self.log.hurry(durable=True)

    def close(self) -> None:
        """Give it up, with whatever it has not stored."""
        self.warn(ABANDONED)
        if self.log.delaying:
            log.warning(
                "The shutdown came before the database took the last writes of thread %s. A tool "
                "whose result was among them has an unknown outcome.",
                json.dumps(self.key.thread_id),
            )
        self.log.close(INTERRUPTED)
