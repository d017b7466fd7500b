"""Whatever a tool returns reaches the model."""

import collections
import dataclasses
import datetime
import decimal
import itertools
import json
import sqlite3
import types

import pytest
from pydantic import BaseModel, Field, SecretStr

from cuecard import Agent, ToolError
from cuecard.testing import Call, Chat, ScriptedModel


async def called(make):
    def fetch():
        return make()

    model = ScriptedModel([Call("fetch", {}), "Done."])
    [call] = (await Chat(Agent("a", model=model, tools=[fetch])).send("Go")).tools
    return call


async def read(make):
    call = await called(make)
    assert call.status == "completed", call.result
    return json.loads(call.result)


async def test_pandas_keeps_its_labels_its_gaps_and_every_row():
    import pandas as pd

    sales = pd.DataFrame({"shop": ["n", "s", "n"], "sold": [1, 2, 2**60 + 1]})
    gaps = pd.DataFrame(
        {"at": pd.to_datetime(["2026-01-02", None]), "n": pd.array([1, None]), "x": [0.5, None]}
    )
    found = await read(
        lambda: [sales[:1], sales.groupby("shop").sum(), sales.shop.value_counts(), sales.sold]
    )
    assert found == [
        [{"shop": "n", "sold": 1}],
        [{"shop": "n", "sold": 2**60 + 2}, {"shop": "s", "sold": 2}],
        {"n": 2, "s": 1},
        [1, 2, 2**60 + 1],
    ]
    assert await read(lambda: gaps) == [
        {"at": "2026-01-02T00:00:00", "n": 1, "x": 0.5},
        {"at": None, "n": None, "x": None},
    ]
    assert len(await read(lambda: pd.DataFrame({"n": range(500)}))) == 500


async def test_numpy_and_polars_give_their_values():
    import numpy as np
    import polars as pl

    frame = pl.DataFrame({"a": [1, 2]})
    day = np.datetime64("2026-01-02T00:00:00", "ns")
    found = await read(lambda: [np.eye(2), {np.int64(1): np.bool_(True)}, day, frame, frame["a"]])
    assert found == [
        [[1, 0], [0, 1]],
        {"1": True},
        "2026-01-02T00:00:00.000000000",
        [{"a": 1}, {"a": 2}],
        [1, 2],
    ]


async def test_sqlalchemy_rows_and_objects_have_their_column_names():
    from sqlalchemy import create_engine, select, text
    from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

    class Base(DeclarativeBase):
        pass

    class Shop(Base):
        __tablename__ = "shops"
        id: Mapped[int] = mapped_column(primary_key=True)
        name: Mapped[str]

    engine = create_engine("sqlite:///shops.db")
    Base.metadata.create_all(engine)
    row = {"id": 1, "name": "north"}
    with Session(engine) as db:
        db.add(shop := Shop(name="north"))
        db.commit()
        assert await read(lambda: shop) == row
        query = text("SELECT * FROM shops")
        assert await read(lambda: db.execute(query).all()) == [row]
        assert await read(lambda: db.execute(query)) == [row]
        assert await read(lambda: db.execute(query).mappings().all()) == [row]
        assert await read(lambda: db.scalars(select(Shop))) == [row]
        db.commit()
    assert await read(lambda: shop) == {"id": 1}
    engine.dispose()


@pytest.mark.parametrize("factory", [None, sqlite3.Row])
async def test_a_cursor_is_read_in_its_own_thread_and_a_repeated_column_is_kept(factory):
    def query(sql):
        db = sqlite3.connect(":memory:")
        db.row_factory = factory
        return db.execute(sql)

    assert await read(lambda: query("SELECT 1 AS id")) == [{"id": 1}]
    assert await read(lambda: query("SELECT 1 AS id, 2 AS id")) == [[["id", 1], ["id", 2]]]


class Client:
    def __init__(self):
        self.key = "hunter2"


class Order:
    def __init__(self):
        self.total, self.client, self._token = decimal.Decimal("1.50"), Client(), "hunter2"


class Money:
    def __str__(self):
        return "3 EUR"


class Account(BaseModel, arbitrary_types_allowed=True):
    balance: Money
    password: SecretStr = SecretStr("hunter2")
    token: str = Field("hunter2", exclude=True)


@dataclasses.dataclass
class Node:
    links: list


class Record:
    def keys(self):
        return ["id"]

    def __getitem__(self, key):
        return 1


def cycle():
    value = {"n": 1}
    value["self"] = value
    return value


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (Order, {"total": "1.50", "client": "<Client>"}),
        (lambda: Account(balance=Money()), {"balance": "3 EUR", "password": "**********"}),
        (lambda: types.SimpleNamespace(a={Money()}), {"a": ["3 EUR"]}),
        (lambda: {frozenset([1]): 1, None: 2}, {"[1]": 1, "null": 2}),
        (lambda: {1: "a", "1": "b"}, [[1, "a"], ["1", "b"]]),
        (lambda: [range(2), {"a": 1}.keys(), collections.deque([1])], [[0, 1], ["a"], [1]]),
        (lambda: (item for item in (1, Money())), [1, "3 EUR"]),
        (lambda: ["a\udc80", 2**70 + 1, b"\xff"], ["a?", 2**70 + 1, "_w=="]),
        (lambda: [Node([datetime.date(2026, 1, 2)])] * 2, [{"links": ["2026-01-02"]}] * 2),
        (lambda: collections.namedtuple("Row", "id")(1), {"id": 1}),
        (Record, {"id": 1}),
        (lambda: [type("Sub", (kind,), {})(1) for kind in (str, int, float)], ["1", 1, 1.0]),
        (cycle, {"n": 1, "self": "<dict, shown above>"}),
    ],
)
async def test_any_value_is_read(make, expected):
    assert await read(make) == expected


async def test_an_attrs_object_leaves_out_what_its_repr_does():
    import attrs

    user = attrs.make_class("User", {"name": attrs.field(), "key": attrs.field(repr=False)})
    assert await read(lambda: user("Ann", "hunter2")) == {"name": "Ann"}


async def test_what_has_no_end_is_cut_and_says_so():
    nodes = [Node([]) for _ in range(30)]
    for node in nodes:
        node.links += nodes
    assert "shown above" in (await called(lambda: nodes[0])).result
    assert (await read(itertools.count))[-2:] == [
        99_999,
        "<only the first 100,000 items are shown>",
    ]
    deep = []
    for _ in range(5000):
        deep = [deep]
    assert "nested too deeply" in (await called(lambda: deep)).result


async def test_a_part_that_cannot_be_read_spares_the_rest_and_leaks_nothing():
    class Broken:
        def __str__(self):
            raise KeyError("hunter2")

    found = await read(lambda: ["booked", Broken(), OSError("hunter2")])
    assert found[0] == "booked" and "KeyError" in found[1] and "OSError" in found[2]
    assert "hunter2" not in str(found)


async def test_a_generator_that_fails_keeps_what_it_gave():
    def pages():
        yield "one"
        raise ToolError("Page two is gone.")

    call = await called(pages)
    assert (call.status, call.result) == (
        "failed",
        'Page two is gone.\nBefore that, it gave: ["one"]',
    )
