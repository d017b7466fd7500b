"""Calls a function of the user's, which may be sync or async."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")


async def called(function: Callable[..., T | Awaitable[T]], *arguments: object) -> T:
    """By what it returns, since a lambda or a decorator hides an `async def`."""
    result = function(*arguments)
    return await result if inspect.isawaitable(result) else result
