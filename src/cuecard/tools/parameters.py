"""A function's parameters: which ones the model fills, their schema, and how they are passed."""

from collections.abc import Callable
from datetime import date
from enum import Enum
from functools import partial
from inspect import Parameter
from types import UnionType
from typing import Annotated, Any, Union, Unpack, get_args, get_origin, get_type_hints

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PydanticUndefinedAnnotation,
    PydanticUserError,
    ValidationError,
    create_model,
)
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import SchemaError

from cuecard.core.context import RunContext
from cuecard.core.encoding import dumps
from cuecard.core.errors import ConfigError, ToolError
from cuecard.core.unquoting import unquoted
from cuecard.core.values import Json
from cuecard.tools.annotations import local_names, parts_of, portable, resolved
from cuecard.tools.callables import POSITIONAL, layers, signature_of
from cuecard.tools.frameworks import FILLED_BY_NAME, INJECTED, recognized

USE_CONTEXT = (
    'Take "ctx: RunContext" from cuecard instead: ctx.user is what the auth dependency returned, '
    "and ctx.state is the shared state. Bind a fixed value with functools.partial."
)
_UNFILLABLE = (PydanticUserError, PydanticUndefinedAnnotation, SchemaError, TypeError)
_NOT_JSON = ("schema-for-unknown-type", "invalid-for-json-schema")
_DATA = (bool, str, float, list, tuple, dict, Enum, date)
"""The defaults that tell the type of a parameter without one."""
_Field = tuple[Any, Any]
"""A type and a default."""


class Parameters:
    """Reads a signature, or raises `ConfigError`. `names` are those around its definition."""

    def __init__(self, function: Callable[..., Any], tool: str, names: dict[str, Any]) -> None:
        self._function, self._tool = function, tool
        *_, self._body = layers(function)
        self._names = local_names(self._body) | names
        try:
            self._open, bound = signature_of(function)
        except (ValueError, NameError) as error:
            raise ConfigError(f'The signature of tool "{tool}" cannot be read: {error}') from None
        self._contexts: list[str] = []
        self._fields: dict[str, _Field] = {}
        self._extra: Any = None
        self.explained: dict[str, str] = {}
        """What annotations such as `Annotated[str, "The city."]` say."""
        for parameter in self._open:
            self._add(parameter)
        for key in bound & self._fields.keys():
            del self._fields[key]
        try:
            model, self.schema = self._model(self._fields, self._extra)
        except _UNFILLABLE:
            self._drop_unfillable()
            model, self.schema = self._model(self._fields, self._extra)
        self._validate = validator_of(model)
        self._hidden = bound.union(one.name for one in self._open if one.kind != one.VAR_KEYWORD)
        self._hidden -= self._fields.keys()

    def validate(self, values: Json) -> Json:
        if self._extra and (taken := sorted(self._hidden & values.keys())):
            raise ToolError(f"Its arguments are wrong: {taken[0]}: Extra inputs are not permitted")
        return self._validate(values)

    def call(self, ctx: RunContext, values: Json) -> Callable[[], Any]:
        """The function with all of its arguments, by name wherever Python allows that."""
        named: Json = values | dict.fromkeys(self._contexts, ctx)
        rest = [one.name for one in self._open if one.kind == one.VAR_POSITIONAL]
        more = named.pop(rest[0], ()) if rest else ()
        kinds = POSITIONAL if more else (Parameter.POSITIONAL_ONLY,)
        first = [named.pop(one.name, one.default) for one in self._open if one.kind in kinds]
        return partial(self._function, *first, *more, **named)

    def _add(self, parameter: Parameter) -> None:
        key, default = parameter.name, parameter.default
        self._refuse_injected(key, [default])
        hint = self._type_of(parameter)
        if hint is None:
            return
        if _is_context(hint):
            self._contexts.append(key)
            return
        self._refuse_injected(key, parts_of(hint))
        if words := [one for one in getattr(hint, "__metadata__", ()) if isinstance(one, str)]:
            self.explained[key] = words[0]
        if parameter.kind == parameter.VAR_POSITIONAL:
            self._fields[key] = list[hint], []  # type: ignore[valid-type]
        elif parameter.kind != parameter.VAR_KEYWORD:
            self._fields[key] = hint, ... if default is parameter.empty else default
        elif get_origin(hint) is Unpack:
            [record] = get_args(hint)
            for name, field in get_type_hints(record, localns=self._names).items():
                required = name in record.__required_keys__
                self._fields[name] = field, ... if required else Field(default_factory=_Absent)
        else:
            self._extra = hint

    def _refuse_injected(self, key: str, parts: Any) -> None:
        by_name = "agno's session_state" if key == "session_state" else None
        if found := recognized(parts, INJECTED) or by_name:
            raise self._error(key, f"uses {found}, which cuecard does not fill. {USE_CONTEXT}")

    def _type_of(self, parameter: Parameter) -> Any:
        """`None` for a parameter that keeps its default."""
        key, default = parameter.name, parameter.default
        if parameter.annotation is not parameter.empty:
            try:
                return resolved(parameter.annotation, self._body, self._names)
            except Exception as error:
                raise self._error(
                    key,
                    f"has the type {parameter.annotation}, which cannot be found: {error}. Define "
                    "or import it at the top of its module, or put @tool on the function.",
                ) from None
        if key in ("self", "cls"):
            raise self._error(key, "is not bound. Give the method of an object, as in shop.stock.")
        if key in FILLED_BY_NAME:
            raise self._error(key, f"has no type. For the model to fill it, add one. {USE_CONTEXT}")
        if default is parameter.empty or isinstance(default, FieldInfo | None):
            return Any
        if type(default) is int:
            return int | float
        return type(default) if isinstance(default, _DATA) else None

    def _drop_unfillable(self) -> None:
        """A parameter that JSON cannot fill keeps its default. Without one, nothing can call it."""
        alone = [(key, {key: field}, None) for key, field in self._fields.items()]
        for key, fields, extra in [*alone, (self._open[-1].name, {}, self._extra)]:
            try:
                self._model(fields, extra)
            except _UNFILLABLE as error:
                default = fields[key][1] if fields else ...
                if getattr(error, "code", None) not in _NOT_JSON:
                    cause = " ".join(str(error).split("For further")[0].split())
                    raise self._error(key, f"has a type that Pydantic refuses: {cause}") from None
                if default is ... or isinstance(default, FieldInfo):
                    cause = str(error).split(". ")[0].splitlines()[0]
                    raise self._error(
                        key,
                        f"has a type that JSON cannot fill: {cause}. If it is not for the model, "
                        "bind it with functools.partial.",
                    ) from None
                del self._fields[key]

    def _model(self, fields: dict[str, _Field], extra: Any) -> tuple[type[BaseModel], Json]:
        twins: dict[type, Any] = {}
        # Under an alias, a parameter may be called `json` or `model_config`, like BaseModel's own.
        own: dict[str, Any] = {
            f"field_{key}": (
                Annotated[portable(hint, self._names, twins), Field(alias=key)],
                default,
            )
            for key, (hint, default) in fields.items()
        }
        if extra:
            kind = portable(extra, self._names, twins)
            own["__pydantic_extra__"] = dict[str, kind], Field(init=False)  # type: ignore[valid-type]
        config = ConfigDict(extra="allow" if extra else "forbid")
        model = create_model(self._tool, __config__=config, **own)
        model.model_rebuild(_types_namespace=self._names)
        return model, parameters_of(model)

    def _error(self, key: str, text: str) -> ConfigError:
        return ConfigError(f'Parameter "{key}" of tool "{self._tool}" {text}')


class _Absent:
    """The value of an optional key that the model left out."""


def _is_context(hint: Any) -> bool:
    if get_origin(hint) in (Annotated, Union, UnionType):
        return any(map(_is_context, get_args(hint)))
    return hint is RunContext


class _WithoutTitles(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def parameters_of(arguments: type[BaseModel]) -> Json:
    schema = arguments.model_json_schema(schema_generator=_WithoutTitles)
    del schema["title"]
    return schema


def validated(arguments: type[BaseModel], values: Json) -> BaseModel:
    """An argument that is refused gets a second chance, in case it is JSON inside a string."""
    try:
        return arguments.model_validate_json(dumps(values))
    except ValidationError as error:
        mended = unquoted(parameters_of(arguments), values)
        if mended == values or error.error_count() > 10_000:
            raise
        wrong = {place for problem in error.errors() for place in problem["loc"][:1]}
    return arguments.model_validate_json(
        dumps({key: mended[key] if key in wrong else value for key, value in values.items()})
    )


def validator_of(arguments: type[BaseModel]) -> Callable[[Json], Json]:
    def validate(values: Json) -> Json:
        checked = validated(arguments, values)
        return (checked.model_extra or {}) | {
            key.removeprefix("field_"): value
            for key, value in vars(checked).items()
            if key != "__pydantic_extra__" and not isinstance(value, _Absent)
        }

    return validate
