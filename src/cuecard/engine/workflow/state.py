"""A workflow function's own copy of the shared state, so that a replay sees it as it was then."""

import copy
from typing import Any

from cuecard.core.encoding import dumps, loads
from cuecard.core.values import Json, json_text
from cuecard.thread.patches import diff, patched


class StateCopy:
    """`seen` is the function's `ctx.state`. It changes in place, so references into it hold."""

    def __init__(self) -> None:
        self.seen: Json = {}
        self._known: Json = {}
        """What `seen` held when we last looked, as plain JSON."""
        self._text = "{}"

    def missing(self, shared: Json) -> list[Json]:
        """The patch that brings it up to date."""
        return diff(self._known, shared)

    def catch_up(self, patch: list[Json]) -> None:
        if patch:
            before, self._known = self._known, patched(self._known, patch)
            _carry_over(before, self._known, self.seen)
            self._text = json_text(self.seen)

    def take_writes(self, shared: Json | None) -> bool:
        """Whether the function has changed it. The same changes are made to `shared`, if given."""
        if (text := json_text(self.seen)) == self._text:
            return False
        before, self._known, self._text = self._known, loads(text), text
        if shared is not None:
            _carry_over(before, self._known, shared)
        return True


def _carry_over(old: Json, new: Json, target: Json) -> None:
    """Change `target` where `new` differs from `old`, and nowhere else."""
    for key in old.keys() - new.keys():
        target.pop(key, None)
    for key, value in new.items():
        target[key] = (
            _carried(old[key], value, target[key])
            if key in old and key in target
            else (copy.deepcopy(value))
        )


def _carried(old: Any, new: Any, target: Any) -> Any:
    if dumps(old) == dumps(new):
        return target
    if all(isinstance(each, dict) for each in (old, new, target)):
        _carry_over(old, new, target)
    elif all(isinstance(each, list) for each in (old, new, target)):
        kept = [_carried(*three) for three in zip(old, new, target, strict=False)]
        target[:] = kept + copy.deepcopy(new[len(kept) :])
    else:
        return copy.deepcopy(new)
    return target
