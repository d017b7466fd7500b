"""Turns a parameter's annotation into a type that Pydantic can read."""

import ast
import functools
import inspect
import operator
import sys
import typing
from collections.abc import Iterator
from types import FrameType, GenericAlias, ModuleType, SimpleNamespace, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import typing_extensions


def local_names(function: Any) -> dict[str, Any]:
    """The names around a nested function or a method, which a postponed annotation may use.

    Those of an enclosing function are there only while it runs, or if the body uses them too.
    """
    if not inspect.isfunction(function):
        return {}
    names: dict[str, Any] = {}
    *path, _ = function.__qualname__.split(".")
    if path and inspect.isclass(owner := function.__globals__.get(path[0])):
        names |= {key: value for key, value in vars(owner).items() if inspect.isclass(value)}
    frame: FrameType | None = inspect.currentframe()
    while frame := frame and frame.f_back:
        encloses = function.__qualname__.startswith(f"{frame.f_code.co_qualname}.")
        if encloses and frame.f_globals is function.__globals__:
            names = dict(frame.f_locals) | names
    for key, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            names[key] = cell.cell_contents
        except ValueError:  # It has no value yet.
            continue
    return names | {one.__name__: one for one in getattr(function, "__type_params__", ())}


def resolved(annotation: object, function: Any, names: dict[str, Any]) -> Any:
    """One annotation, evaluated. `names` gains what it imports for type checkers only."""
    holder = SimpleNamespace(__annotations__={"it": annotation})
    scope = getattr(function, "__globals__", {})
    while True:
        try:
            return get_type_hints(holder, scope, names, include_extras=True)["it"]
        except NameError as error:
            statement = _deferred_import(inspect.getmodule(function), error.name)
            if not statement or error.name in names:
                raise
            code = compile(ast.Module([statement], []), "<TYPE_CHECKING>", "exec")
            exec(code, scope, names)


def _deferred_import(module: ModuleType | None, name: str | None) -> ast.stmt | None:
    """The import of just this name, from the module's `if TYPE_CHECKING:` block."""
    try:
        tree = ast.parse(inspect.getsource(module) if module else "")
    except (OSError, TypeError):
        return None
    for block in tree.body:
        if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING"):
            for node in block.body:
                if isinstance(node, ast.Import | ast.ImportFrom):
                    node.names = [
                        one for one in node.names if (one.asname or one.name.split(".")[0]) == name
                    ]
                    if node.names:
                        return node
    return None


def parts_of(hint: Any, seen: dict[int, object] | None = None) -> Iterator[Any]:
    """A type and all that it is made of: arguments, metadata, and the fields of a record."""
    seen = {} if seen is None else seen
    if id(hint) in seen:
        return
    seen[id(hint)] = hint
    yield hint
    inner = [get_origin(hint), *get_args(hint)]
    if type(hint).__name__ == "TypeAliasType":
        inner.append(hint.__value__)
    if inspect.isclass(hint):
        inner += _field_types(hint).values()
        for attribute in ("__pydantic_fields__", "__dataclass_fields__"):
            inner += (field.default for field in getattr(hint, attribute, {}).values())
    for part in inner:
        yield from parts_of(part, seen)


def _field_types(record: type, names: dict[str, Any] | None = None) -> dict[str, Any]:
    try:
        return get_type_hints(record, localns=names, include_extras=True)
    except (NameError, TypeError):  # Pydantic says so, if it needs them.
        return dict(getattr(record, "__annotations__", {}))


def portable(hint: Any, names: dict[str, Any], twins: dict[type, Any] | None = None) -> Any:
    """Before Python 3.12, Pydantic takes only the `TypedDict` of `typing_extensions`."""
    if sys.version_info >= (3, 12):
        return hint
    twins = {} if twins is None else twins
    if typing.is_typeddict(hint):
        if hint not in twins:
            twin = twins[hint] = typing_extensions.TypedDict(hint.__name__, {})  # type: ignore[operator]
            twin.__doc__, twin.__module__ = hint.__doc__, hint.__module__
            twin.__required_keys__ = hint.__required_keys__
            twin.__optional_keys__ = hint.__optional_keys__
            for key, field in _field_types(hint, names).items():
                twin.__annotations__[key] = portable(field, names, twins)
        return twins[hint]
    old = getattr(hint, "__args__", ()) if get_origin(hint) else ()
    new = tuple(portable(one, names, twins) for one in old)
    if all(map(operator.is_, old, new)):
        return hint
    if isinstance(hint, UnionType):
        return functools.reduce(operator.or_, new)
    if isinstance(hint, GenericAlias):
        return GenericAlias(get_origin(hint), new)
    return hint.copy_with(new)
