"""Prints the CPU time of a LangGraph node under each SQLite checkpointer, as JSON."""

import asyncio
import json
import sys
import time
import uuid
from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph

STEPS, RUNS = map(int, sys.argv[1:])


class State(TypedDict):
    count: int


def add_one(state: State) -> State:
    return {"count": state["count"] + 1}


def onwards(state: State) -> str:
    return "add" if state["count"] < STEPS else END


async def add_one_async(state: State) -> State:
    return add_one(state)


def chain(node, saver):
    """Plain edges, since a conditional one is a second callable for each step."""
    graph, last = StateGraph(State), START
    for number in range(STEPS):
        graph.add_node(f"add{number}", node)
        graph.add_edge(last, last := f"add{number}")
    return graph.compile(checkpointer=saver)


async def onwards_async(state: State) -> str:
    return onwards(state)


def cycle(node, saver):
    """One node, since each checkpoint has a version for every node of the graph."""
    graph = StateGraph(State).add_node("add", node).add_edge(START, "add")
    graph.add_conditional_edges("add", onwards if node is add_one else onwards_async)
    return graph.compile(checkpointer=saver)


async def node_ms(graph, is_async: bool) -> float:
    async def run() -> None:
        config = {"configurable": {"thread_id": uuid.uuid4().hex}, "recursion_limit": STEPS + 2}
        start = {"count": 0}
        end = await graph.ainvoke(start, config) if is_async else graph.invoke(start, config)
        assert end == {"count": STEPS}

    await run()
    began = time.process_time()
    for _ in range(RUNS):
        await run()
    return 1000 * (time.process_time() - began) / (STEPS * RUNS)


async def main() -> None:
    figures = {}
    for shape in (cycle, chain):
        name = shape.__name__
        async with AsyncSqliteSaver.from_conn_string(f"async-{name}.db") as saver:
            figures[f"async {name}"] = await node_ms(shape(add_one_async, saver), True)
        with SqliteSaver.from_conn_string(f"sync-{name}.db") as saver:
            figures[f"sync {name}"] = await node_ms(shape(add_one, saver), False)
    print(json.dumps(figures))


asyncio.run(main())
