"""What a foreign agent's stream used, with each token counted once."""

from ag_ui.core import TokenUsage
from pydantic import ValidationError

from cuecard.core.facts import UsageReported
from cuecard.core.values import Json
from cuecard.engine.run import Run
from cuecard.thread.turns import Invocation

_FIELDS = {field.alias or name for name, field in TokenUsage.model_fields.items()}
DEAREST = 1e9


class Meter:
    """A sub-agent's own count goes on its card, and the rest of the total on the agent's."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._counted: list[Json] = []
        self._cost = 0.0

    def part(self, card: Invocation, event: Json) -> None:
        usage, cost = _usage(event.get("metadata", {}).get("usage")), _cost(event)
        if usage:
            self._run.record(UsageReported(card.id, usage, cost))
            self._counted.append(dict(usage))
            self._cost += cost or 0

    def rest(self, top: Invocation, terminal: Json) -> None:
        totals = [usage for sent in terminal.get("usage", ()) if (usage := _usage(sent))]
        for part in self._counted:
            for total in sorted(totals, key=lambda total: total.get("model") != part.get("model")):
                for key in (part.keys() & total.keys()) - {"provider", "model"}:
                    shared = min(part[key], total[key])
                    part[key], total[key] = part[key] - shared, total[key] - shared
        cost = _cost(terminal)
        cost = cost and max(0.0, round(cost - self._cost, 10))
        for total in totals:
            self._run.record(UsageReported(top.id, total, cost))
            cost = cost and 0.0
        if not totals:  # It wrote something at a price that we do not know, so no sum is whole.
            self._run.record(UsageReported(top.id, None, cost))


def _usage(sent: object) -> Json | None:
    try:
        usage = TokenUsage.model_validate(sent).model_dump(by_alias=True, exclude_none=True)
    except ValidationError:
        return None
    # Sums must stay numbers that JSON clients can hold.
    sane = all(not isinstance(value, int) or value < 10**11 for value in usage.values())
    return {key: value for key, value in usage.items() if key in _FIELDS} if sane else None


def _cost(event: Json) -> float | None:
    cost = event.get("metadata", {}).get("cost")
    return float(cost) if type(cost) in (int, float) and 0 <= cost < DEAREST else None
