"""Middleware: functions that wrap a model call or a tool call, as Starlette's wrap a request."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

C = TypeVar("C")
R = TypeVar("R")
Proceed = Callable[[C], Awaitable[R]]
Middleware = Callable[[C, Proceed[C, R]], Awaitable[R]]
"""Takes the call and the rest of the chain. It may change the call, refuse it, or repeat it."""


def chain(middleware: Sequence[Middleware[C, R]], innermost: Proceed[C, R]) -> Proceed[C, R]:
    """`innermost` inside all of `middleware`, of which the first is outermost."""
    proceed = innermost
    for wrapper in reversed(middleware):
        proceed = partial(_through, wrapper, proceed)
    return proceed


def _through(wrapper: Middleware[C, R], proceed: Proceed[C, R], call: C) -> Awaitable[R]:
    return wrapper(call, proceed)
