"""Python functions as tools."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args, get_type_hints, overload

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, PydanticUserError, create_model
from pydantic.json_schema import GenerateJsonSchema

from cuecard.core.context import RunContext
from cuecard.core.encoding import dumps
from cuecard.core.errors import ConfigError
from cuecard.core.tool import Tool
from cuecard.core.values import Json, sentence_case
from cuecard.tools.results import result_text
from cuecard.tools.threads import in_own_thread

F = TypeVar("F", bound=Callable[..., Any])
OPTIONS = "__cuecard_tool__"
NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
"""The tool names that every provider takes."""
ON_PARAMETERS = re.compile(
    r"^(?:Args|Arguments|Parameters|Params):\n(?:\n*[ \t].*\n)+"  # Google's style.
    r"|^[:@](?:param|type) .*\n(?:[ \t].*\n)*"  # Sphinx's.
    r"|^Parameters\n-+\n(?:\n*(?:[ \t].*|\w+(?: :.*)?)\n(?!---))+",  # NumPy's.
    re.MULTILINE,
)


@overload
def tool(function: F, /) -> F: ...
@overload
def tool(
    *,
    label: str | None = None,
    requires_approval: bool | Callable[[Json], bool] = False,
    editable: bool = False,
    external_execution: bool = False,
    idempotent: bool = False,
) -> Callable[[F], F]: ...
def tool(
    function: F | None = None,
    /,
    *,
    label: str | None = None,
    requires_approval: bool | Callable[[Json], bool] = False,
    editable: bool = False,
    external_execution: bool = False,
    idempotent: bool = False,
) -> F | Callable[[F], F]:
    """Add options to a tool. The function stays callable, and works as a tool without this.

    Args:
        label: What the card says while it runs.
        requires_approval: True, or a function that gets the validated arguments as a dict.
        editable: Whoever approves may change the arguments.
        external_execution: The front end runs it, and the body is never called.
        idempotent: Running it twice is harmless, so it runs again after a crash.
    """
    if external_execution and requires_approval:
        raise ConfigError(
            "A tool cannot have both external_execution and requires_approval: "
            "the front end runs it, so only the front end can hold it back."
        )
    if inspect.iscoroutinefunction(requires_approval):
        raise ConfigError("requires_approval takes a plain function, not an async one.")
    options = {
        "label": label,
        "requires_approval": requires_approval,
        "editable": editable,
        "idempotent": idempotent,
        "kind": "client" if external_execution else "server",
    }

    def mark(function: F) -> F:
        # A wrapper, so that the same function can be a tool elsewhere with other options.
        def call(*args: Any, **kwargs: Any) -> Any:
            return function(*args, **kwargs)

        async def call_async(*args: Any, **kwargs: Any) -> Any:
            return await function(*args, **kwargs)

        if not callable(function):
            raise ConfigError(f"@tool takes its options by name, as in @tool(label={function!r}).")
        marked: Any = call_async if inspect.iscoroutinefunction(function) else call
        functools.update_wrapper(marked, function)
        setattr(marked, OPTIONS, options)
        return marked  # type: ignore[no-any-return]

    return mark if function is None else mark(function)


def function_tool(function: Callable[..., Any]) -> Tool:
    """Read a function's signature and docstring."""
    name = getattr(function, "__name__", "")
    if not inspect.isroutine(function) or not NAME.fullmatch(name):
        raise ConfigError(
            f"{function!r} cannot be a tool. A tool is a function whose name has up to 64 "
            "ASCII letters, digits and underscores."
        )
    body = inspect.unwrap(function)
    if inspect.isgeneratorfunction(body) or inspect.isasyncgenfunction(body):
        raise ConfigError(
            f'Tool "{name}" is a generator. Return its result, and report with ctx.progress().'
        )
    description, explained = _documentation(function)
    try:
        arguments, context_names = _signature(function, name)
        schema = parameters_of(arguments)
    except (NameError, PydanticUserError) as error:
        cause = str(error).split(". ")[0].splitlines()[0]
        raise ConfigError(f'Tool "{name}" has a parameter that JSON cannot fill: {cause}') from None
    for key in explained.keys() & schema["properties"].keys():
        schema["properties"][key].setdefault("description", explained[key])

    async def run(ctx: RunContext, values: Json) -> str:
        call = functools.partial(function, **values, **dict.fromkeys(context_names, ctx))
        if inspect.iscoroutinefunction(function):
            return result_text(await call())
        result = await in_own_thread(
            lambda: r if inspect.isawaitable(r := call()) else result_text(r)
        )
        return result_text(await result if inspect.isawaitable(result) else result)

    options = dict(getattr(function, OPTIONS, {}))
    return Tool(
        name=name,
        description=description,
        parameters=schema,
        label=options.pop("label", None) or sentence_case(name),
        validate=validator_of(arguments),
        run=run,
        **options,
    )


def _documentation(function: Callable[..., Any]) -> tuple[str, dict[str, str]]:
    """The docstring less its parameters, and those by name. The parser would drop what follows."""
    text = (inspect.getdoc(function) or "") + "\n"
    listed = docstring_parser.parse("\n" + "".join(ON_PARAMETERS.findall(text))).params
    rest = re.sub(r"\n{3,}", "\n\n", ON_PARAMETERS.sub("", text)) if listed else text
    return rest.strip(), {one.arg_name: one.description for one in listed if one.description}


def _signature(function: Callable[..., Any], name: str) -> tuple[type[BaseModel], list[str]]:
    """A model of the parameters that the LLM fills, and the names of those that get the context."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {}
    context_names = []
    for key, parameter in inspect.signature(function).parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise ConfigError(f'Tool "{name}" takes "{parameter}". Give each parameter a name.')
        if key not in hints:
            raise ConfigError(
                f'Parameter "{key}" of tool "{name}" has no type. Add one, such as "{key}: str".'
            )
        if RunContext in (hints[key], *get_args(hints[key])):
            context_names.append(key)
            continue
        default = ... if parameter.default is parameter.empty else parameter.default
        # Under an alias, a parameter may be called `json` or `model_config`, like BaseModel's own.
        fields[f"field_{key}"] = (Annotated[hints[key], Field(alias=key)], default)
    return create_model(name, __config__=ConfigDict(extra="forbid"), **fields), context_names


class _WithoutTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def parameters_of(arguments: type[BaseModel]) -> Json:
    schema = arguments.model_json_schema(schema_generator=_WithoutTitles)
    del schema["title"]
    return schema


def validator_of(arguments: type[BaseModel]) -> Callable[[Json], Json]:
    def validate(values: Json) -> Json:
        checked = arguments.model_validate_json(dumps(values))
        return {key.removeprefix("field_"): value for key, value in checked}

    return validate
