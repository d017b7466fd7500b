"""Adapts a `requires_approval` function to the one shape that the engine calls."""

import re
from collections.abc import Awaitable, Callable
from inspect import Parameter

from cuecard.core.context import RunContext
from cuecard.core.errors import ConfigError
from cuecard.core.tool import ApprovalRule
from cuecard.core.values import Json
from cuecard.tools.callables import POSITIONAL, VARIADIC, signature_of

GateFunction = Callable[..., bool | Awaitable[bool]]
"""Takes the validated arguments as a dict, a `RunContext`, or both. It may be async."""


def approval_rule(function: GateFunction, tool: str) -> ApprovalRule:
    """The context goes to a `RunContext`, to an untyped `ctx`, or else to the first of two."""
    try:
        parameters = signature_of(function).open
    except ValueError:  # A builtin, such as `bool`.
        return lambda ctx, values: function(values)
    named = [one for one in parameters if one.kind not in VARIADIC]
    needed = [one for one in named if one.default is one.empty]
    context = next(filter(_is_context, named), needed[0] if len(needed) == 2 else None)
    if context is None and len(needed) < 2 and parameters:
        return lambda ctx, values: function(values)
    others = [one for one in needed if one is not context]
    if context is None or len(others) > 1:
        raise ConfigError(
            f'The requires_approval function of tool "{tool}" must take the arguments as one '
            'dict, "ctx: RunContext", or both.'
        )

    def rule(ctx: RunContext, values: Json) -> bool | Awaitable[bool]:
        given: Json = {context.name: ctx} | {one.name: values for one in others}
        first = [given.pop(one.name) for one in needed if one.kind in POSITIONAL]
        return function(*first, **given)

    return rule


def _is_context(parameter: Parameter) -> bool:
    """By the annotation's text, which need not resolve where the function is defined."""
    if parameter.annotation is parameter.empty:
        return parameter.name == "ctx"
    return bool(re.search(r"\bRunContext\b", str(parameter.annotation)))
