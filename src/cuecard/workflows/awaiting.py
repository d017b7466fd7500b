"""Fails a workflow that forgets `await`, which would skip a step or pass for the user's answer."""

import functools
from collections.abc import Callable, Coroutine, Generator
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from cuecard.engine.workflow import Execution


class _HasExecution(Protocol):
    _execution: Execution


Owner = TypeVar("Owner", bound=_HasExecution)
P = ParamSpec("P")
Method = Callable[Concatenate[Owner, P], Coroutine[Any, Any, Any]]


def must_be_awaited(method: Method[Owner, P]) -> Method[Owner, P]:
    @functools.wraps(method)
    def begin(flow: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Coroutine[Any, Any, Any]:
        return _Step(method(flow, *args, **kwargs), method.__name__, flow._execution)

    return begin


class _Step(Coroutine[Any, Any, Any]):
    """A coroutine that objects to being used as its result, or dropped as soon as it is made."""

    def __init__(self, inner: Coroutine[Any, Any, Any], name: str, execution: Execution) -> None:
        self._inner, self._name, self._execution = inner, name, execution
        self._made_in, self._taken = execution.rounds, False

    def _take(self) -> Coroutine[Any, Any, Any]:
        self._taken = True
        return self._inner

    def __await__(self) -> Generator[Any, None, Any]:
        return self._take().__await__()

    def send(self, value: Any) -> Any:
        return self._take().send(value)

    def throw(self, *error: Any) -> Any:
        return self._take().throw(*error)

    def close(self) -> None:
        self._take().close()

    def _refuse(self) -> None:
        self._execution.refuse(f"has no await before flow.{self._name}(…).")
        if not self._taken:
            self.close()

    def _used_as_a_result(self, *_: object) -> Any:
        self._refuse()
        raise TypeError(f"flow.{self._name}(…) needs await.")

    __bool__ = __eq__ = __str__ = __contains__ = _used_as_a_result
    __hash__ = object.__hash__

    def __del__(self) -> None:
        # One that is dropped later may have been meant for after a step that then failed.
        if not self._taken and self._made_in == self._execution.rounds:
            self._refuse()
