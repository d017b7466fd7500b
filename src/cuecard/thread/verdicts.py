"""What input guards have decided, and so what a model may read of each message."""

import hashlib
from dataclasses import dataclass, field

from cuecard.core.facts import Guarded
from cuecard.core.values import Content, text_of

WITHHELD = "[A message was withheld here.]"


@dataclass(slots=True)
class Verdict:
    """All that the guards have said about one message so far."""

    guards: set[str] = field(default_factory=set)
    replacement: str | None = None
    blocked: str | None = None


class Verdicts(dict[tuple[str, str], Verdict]):
    """A thread's verdicts, by a message's id and the digest of its text.

    So one holds in every turn and branch that has the message, and not for an edit of it.
    """

    def apply(self, fact: Guarded) -> None:
        verdict = self.setdefault((fact.message, fact.digest), Verdict())
        verdict.guards.add(fact.guard)
        if fact.replacement is not None:
            verdict.replacement = fact.replacement
        if fact.blocked is not None:
            verdict.blocked = fact.blocked

    def on(self, message: str, content: Content) -> Verdict:
        return self.get((message, digest_of(content))) or Verdict()

    def readable(self, message: str, content: Content) -> Content:
        """What stands in the message's place for every model. A replacement keeps attachments."""
        if not self:
            return content
        verdict = self.on(message, content)
        if verdict.blocked is not None:
            return WITHHELD
        if verdict.replacement is None:
            return content
        text = verdict.replacement if verdict.replacement.strip() else WITHHELD
        media = [] if isinstance(content, str) else [p for p in content if p["type"] != "text"]
        return [{"type": "text", "text": text}, *media] if media else text


def digest_of(content: Content) -> str:
    return hashlib.sha256(text_of(content).encode(errors="replace")).hexdigest()[:32]
