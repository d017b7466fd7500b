"""Callables and annotations as people write them. Every annotation here is postponed."""

from __future__ import annotations

import dataclasses
import enum
import functools
import json
import threading
from typing import TYPE_CHECKING, Annotated, NotRequired, Optional, TypedDict, Unpack

import agno.run
import pydantic_ai
import pytest
from fastapi import Cookie, Depends, Header, Query, Request, Security
from pydantic import BaseModel, BeforeValidator, Field

from cuecard import Agent, ConfigError, tool
from cuecard.testing import Call, Chat, ScriptedModel

if TYPE_CHECKING:
    from decimal import Decimal

    from no_such_package import Receipt

    from cuecard import RunContext


async def called(function, **arguments):
    """The call, and the tool as the model was offered it."""
    [name] = Agent("a", model="openai:m", tools=[function]).tools
    model = ScriptedModel([Call(name, arguments), "Done."])
    [call] = (await Chat(Agent("a", model=model, tools=[function])).send("Go")).tools
    return call, model.requests[0].tools[0]


async def result(function, **arguments):
    call, _ = await called(function, **arguments)
    assert call.status == "completed", call.result
    return call.result


def stock(shop: str, item: str) -> str:
    """Count an item.

    Args:
        shop: Which shop.
        item: What to count.
    """
    return f"{shop}:{item}"


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


def in_the_north(function):
    @functools.wraps(function)
    def wrapper(item):
        return function("north", item)

    return wrapper


class Stock:
    """Count an item."""

    shop = "north"

    async def __call__(self, item: str) -> str:
        """
        Args:
            item: What to count.
        """
        return stock(self.shop, item)

    @tool(label="Counting")
    def stock(self, item: str) -> str:
        """Count an item.

        Args:
            item: What to count.
        """
        return stock(self.shop, item)


@pytest.mark.parametrize(
    "function",
    [
        functools.partial(stock, "north"),
        functools.partial(stock, shop="north"),
        functools.update_wrapper(functools.partial(stock, "north"), stock),
        tool(functools.partial(stock, shop="north")),
        functools.partial(logged(stock), "north"),
        functools.partial(functools.cache(stock), "north"),
        in_the_north(stock),
        Stock(),
        tool(Stock()),
        Stock().stock,
    ],
)
async def test_what_is_bound_never_reaches_the_model(function):
    call, offered = await called(function, item="tea")
    assert (call.result, offered.name, offered.description) == (
        "north:tea",
        "stock",
        "Count an item.",
    )
    item = {"type": "string", "description": "What to count."}
    assert offered.parameters["properties"] == {"item": item}
    assert (await called(function, item="tea", shop="south"))[0].status == "failed"


async def test_keyword_arguments_cannot_replace_what_is_bound():
    def search(ctx: RunContext, tenant, **filters):
        return [tenant, filters]

    bound = functools.partial(search, tenant="ann", region="eu")
    assert json.loads(await result(bound, size=2)) == ["ann", {"region": "eu", "size": 2}]
    for key in ("tenant", "region", "ctx"):
        assert (await called(bound, **{key: "bob"}))[0].status == "failed"


async def test_an_approval_survives_a_partial_and_a_new_name_unless_it_is_lifted():
    bound = functools.partial(tool(requires_approval=True)(stock), "north")
    for function in (bound, tool(name="north_stock")(bound)):
        assert (await called(function, item="tea"))[0].result is None
    assert await result(tool(requires_approval=False)(bound), item="tea") == "north:tea"


async def test_a_lambda_gets_its_words_from_the_decorator():
    call, offered = await called(tool(name="double", description="Twice.")(lambda n: 2 * n), n=4)
    assert (call.result, offered.name, offered.description) == ("8", "double", "Twice.")


async def test_every_kind_of_parameter_is_filled():
    def every(ctx: RunContext, a: int, b=2, /, c=None, *rest: int, d: str = "d", **more: float):
        return [a, b, c, rest, d, more]

    assert await result(every, a=1) == '[1,2,null,[],"d",{}]'
    assert (
        await result(every, a=1, b=2.5, c=[3], rest=[4], e="5") == '[1,2.5,[3],[4],"d",{"e":5.0}]'
    )
    assert (await called(every, a=1, e="five"))[0].status == "failed"


async def test_a_parameter_that_json_cannot_fill_keeps_its_default():
    def wait(n: int, event: threading.Event | None = None, clock=print):
        return [n, event, clock is print]

    call, offered = await called(wait, n=1)
    assert (call.result, list(offered.parameters["properties"])) == ("[1,null,true]", ["n"])


async def test_generators_give_all_that_they_yield_and_return():
    async def rows():
        yield 1
        yield {"n": 2}

    def steps():
        yield "Looking"
        return "Found"

    assert await result(rows) == await result(logged(rows)) == '[1,{"n":2}]'
    assert await result(steps) == '["Looking","Found"]'


async def test_types_may_be_imported_for_type_checkers_only():
    def pay(ctx: RunContext | None, amount: Decimal) -> Receipt:
        return [bool(ctx.call_id), repr(amount)]

    assert json.loads(await result(pay, amount="1.50")) == [True, "Decimal('1.50')"]


async def test_types_may_be_local():
    class Size(enum.Enum):
        BIG = "big"

    @dataclasses.dataclass
    class Cup:
        size: Size

    def order(cup: Cup):
        return cup.size.name

    def factory():
        class Note(BaseModel):
            text: str

        @tool
        def write(note: Note):
            return note.text

        return write

    assert await result(order, cup={"size": "big"}) == "BIG"
    assert await result(factory(), note={"text": "hi"}) == "hi"


class Place(TypedDict):
    city: str
    near: NotRequired[list[Place]]


class Filters(TypedDict, total=False):
    most: int
    place: Place


async def test_typed_dicts_are_checked_at_any_depth():
    def visit(places: Annotated[list[Place] | None, "Where"], **filters: Unpack[Filters]):
        return [places, filters]

    places = [{"city": "Oslo", "near": [{"city": "Ski"}]}]
    assert json.loads(await result(visit, places=places, most="2")) == [places, {"most": 2}]
    call, offered = await called(visit, places=[{"near": []}])
    assert "places.0.city: Field required" in call.result
    assert offered.parameters["properties"]["places"]["description"] == "Where"


async def test_fields_and_queries_describe_a_parameter():
    def page(size: int = Field(10, le=50, description="How many."), q: str = Query("all")):
        return [size, q]

    call, offered = await called(page)
    assert call.result == '[10,"all"]'
    assert offered.parameters["properties"]["size"]["description"] == "How many."
    assert (await called(page, size=51))[0].status == "failed"


class Line(BaseModel):
    counts: list[int]
    note: str = ""


Commas = Annotated[list[str], BeforeValidator(lambda text: text.split(","))]


def quoted(
    ids: list[int] | None = None,
    line: Line | None = None,
    text: str = "",
    either: str | list[int] = "",
    words: Commas = (),
):
    return {key: value for key, value in locals().items() if value}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ids": "[1, 2]"}, {"ids": [1, 2]}),
        ({"ids": "null"}, {}),
        ({"line": '{"counts": "[1]", "note": "[2]"}'}, {"line": {"counts": [1], "note": "[2]"}}),
        (
            {"ids": "[1]", "text": "[1]", "either": "[1]"},
            {"ids": [1], "text": "[1]", "either": "[1]"},
        ),
        ({"ids": "[1]", "words": "[1,2]"}, {"ids": [1], "words": ["[1", "2]"]}),
        ({"ids": [2**70 + 1]}, {"ids": [2**70 + 1]}),
    ],
)
async def test_json_in_a_string_is_read_only_where_no_string_fits(given, expected):
    assert json.loads(await result(quoted, **given)) == expected


async def test_json_in_a_string_is_still_checked():
    assert (
        "ids.1: Input should be a valid integer" in (await called(quoted, ids='[1,"x"]'))[0].result
    )


def current_tenant(): ...


Tenant = Annotated[str, Depends(current_tenant)]
InjectedToolArg = type("InjectedToolArg", (), {"__module__": "langchain_core.tools.base"})


class Search(BaseModel):
    tenant: Tenant


def annotated(who: Tenant): ...
def by_default(who: str = Depends(current_tenant)): ...
def untyped(who=Security(current_tenant)): ...  # noqa: B008
def optional(who: Optional[Tenant] = None): ...  # noqa: UP045
def in_a_model(who: Search): ...
def header(who: Annotated[str, Header()]): ...
def cookie(who: str | None = Cookie(None)): ...
def request(who: Request | None = None): ...
def langchain(who: Annotated[str, InjectedToolArg]): ...
def agnos(who: agno.run.RunContext): ...
def pydantics(who: pydantic_ai.RunContext[str]): ...


@pytest.mark.parametrize(
    ("function", "found"),
    [
        (annotated, "fastapi's Depends"),
        (by_default, "fastapi's Depends"),
        (untyped, "fastapi's Security"),
        (optional, "fastapi's Depends"),
        (in_a_model, "fastapi's Depends"),
        (header, "fastapi's Header"),
        (cookie, "fastapi's Cookie"),
        (request, "starlette's Request"),
        (langchain, "langchain_core's InjectedToolArg"),
        (agnos, "agno's RunContext"),
        (pydantics, "pydantic_ai's RunContext"),
    ],
)
def test_the_model_never_fills_what_another_framework_would(function, found):
    with pytest.raises(ConfigError, match=f'"who" of tool .* uses {found},.*ctx.user'):
        Agent("a", model="openai:m", tools=[function])
    bound = Agent("a", model="openai:m", tools=[functools.partial(function, who="ann")])
    assert bound.tools[function.__name__].parameters["properties"] == {}


def unwrapped(function):
    def wrapper(*args, **kwargs): ...

    return wrapper


def unknown(receipt: Receipt): ...
def no_context(run_context): ...


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda: 1, r'"<lambda>" cannot name a tool.*tool\(name='),
        (Stock, "The class Stock cannot be a tool"),
        (Stock.stock, '"self" of tool "stock" is not bound'),
        (unwrapped(stock), "functools.wraps"),
        (unknown, '"receipt" of tool "unknown" .* No module named'),
        (no_context, "ctx: RunContext"),
        (pydantic_ai.Tool(stock), "this is pydantic_ai's Tool. Give the function itself"),
        ("sk-secret", "of type str"),
    ],
)
def test_what_cannot_work_is_refused_by_its_cause(function, cause):
    with pytest.raises(ConfigError, match=cause):
        Agent("a", model="openai:m", tools=[function])
