"""Finds, in a workflow's source, the steps that its `members` and `tools` lack."""

import ast
import contextlib
import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from cuecard.core.errors import ConfigError
from cuecard.workflows.flow import Targets


def check_steps(name: str, function: Callable[..., Any], members: Targets, tools: Targets) -> None:
    """Raise `ConfigError` for one that is plain to see. Any other is refused when it is reached."""
    for method, wanted in _steps(function):
        among = tools if method == "call" else members
        if not among.find(wanted):
            raise ConfigError(f'Workflow "{name}" {among.refusal(wanted)}')


def _steps(function: Callable[..., Any]) -> Iterator[tuple[str, object]]:
    """Each `flow.method(x, …)` whose `x` is a string, or a name from outside that has a value."""
    if not inspect.isfunction(function) or hasattr(function, "__wrapped__"):
        return
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, SyntaxError):
        return
    code, known = function.__code__, dict(function.__globals__)
    for key, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        known.pop(key, None)
        with contextlib.suppress(ValueError):  # It has no value yet.
            known[key] = cell.cell_contents
    own = {*code.co_varnames, *code.co_cellvars}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)}
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name(flow), "run" | "map" | "call" as method), [x, *_]):
                if (flow,) != code.co_varnames[:1]:
                    continue
                if isinstance(x, ast.Constant):
                    yield method, x.value
                elif isinstance(x, ast.Name) and x.id not in own and known.get(x.id) is not None:
                    yield method, known[x.id]
