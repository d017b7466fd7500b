"""What a callable is called and what it takes, under partials, decorators and bound methods."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import partial
from inspect import Parameter
from typing import Any, NamedTuple

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def layers(function: Any) -> Iterator[Any]:
    """The callable, and each one that it stands for, down to the one that has the body."""
    while function is not None:
        yield function
        function = _inner(function)


def _inner(function: Any) -> Any:
    if isinstance(function, partial):
        return function.func
    if inspect.ismethod(function):
        return function.__func__
    if hasattr(function, "__wrapped__"):
        return function.__wrapped__
    call = function.__call__ if callable(function) else None
    return call if inspect.ismethod(call) else None


def name_of(function: Callable[..., Any]) -> str:
    """An object without a name goes by its class: `StockLookup` gives `stock_lookup`."""
    named = next(
        one for one in layers(function) if hasattr(one, "__name__") or not isinstance(one, partial)
    )
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", type(named).__name__)
    return getattr(named, "__name__", words.lower())


def docstring_of(function: Callable[..., Any]) -> str:
    """An object's is that of its class, followed by that of its `__call__`."""
    for one in layers(function):
        if isinstance(one, partial) and "__doc__" not in vars(one):
            continue
        if not inspect.isroutine(one) and not hasattr(one, "__name__"):
            texts = (one.__doc__, getattr(_inner(one), "__doc__", None))
            return "\n\n".join(inspect.cleandoc(text) for text in texts if text)
        if text := inspect.getdoc(one):
            return text
    return ""


class Signature(NamedTuple):
    """The parameters that a caller may fill, and the names of those that are already bound."""

    open: list[Parameter]
    bound: frozenset[str] = frozenset()


def signature_of(function: Any) -> Signature:
    """Unlike `inspect.signature`, it leaves out what a partial binds by keyword, and believes a
    wrapper that names its own parameters."""
    if isinstance(function, partial):
        return _less(signature_of(function.func), len(function.args), set(function.keywords))
    if inspect.ismethod(function):
        return _less(signature_of(function.__func__), 1, set())
    if (inner := _inner(function)) is None or hasattr(function, "__signature__"):
        return Signature(list(inspect.signature(function).parameters.values()))
    if inspect.isfunction(function):
        own = list(inspect.signature(function, follow_wrapped=False).parameters.values())
        if not any(parameter.kind in VARIADIC for parameter in own):
            return Signature(own)
    return signature_of(inner)


def _less(signature: Signature, count: int, keywords: set[str]) -> Signature:
    first = [one.name for one in signature.open if one.kind in POSITIONAL][:count]
    bound = signature.bound.union(first, keywords)
    left = [one for one in signature.open if one.name not in bound or one.kind in VARIADIC]
    if any(one.name in keywords and one.kind in POSITIONAL for one in signature.open):
        left = [one for one in left if one.kind != Parameter.VAR_POSITIONAL]  # Out of reach now.
    return Signature(left, bound)
