"""Prints the CPU time of a workflow's step, and of resuming one, as JSON."""

import asyncio
import json
import sys
import time

from cuecard import AGUI, Flow, workflow
from cuecard.testing import Chat


async def add_one(count: int) -> int:
    return count + 1


async def counted(flow: Flow, steps: str) -> int:
    count = 0
    for _ in range(int(steps)):
        count = await flow.call(add_one, count=count)
    return count


@workflow(tools=[add_one])
async def count_and_ask(flow: Flow, input: str) -> str:
    return f"{await counted(flow, input)} {await flow.ask('Done?')}"


async def step_ms(steps: int, runs: int) -> float:
    agui = AGUI(workflow(tools=[add_one])(counted), db="steps.db")
    await agui.run(str(steps))
    began = time.process_time()
    for _ in range(runs):
        assert (await agui.run(str(steps))).text == str(steps)
    spent = time.process_time() - began
    await agui.close()
    return 1000 * spent / (steps * runs)


async def resume_ms(steps: int) -> float:
    """The least of three. It covers loading the thread, the replay, and the client's copy."""
    times = []
    for _ in range(3):
        async with Chat(count_and_ask) as chat:
            await chat.send(str(steps))
            began = time.process_time()
            assert (await chat.answer("yes")).text == f"{steps} yes"
            times.append(time.process_time() - began)
    return 1000 * min(times)


async def main(steps: int, runs: int) -> None:
    figures = {"step": await step_ms(steps, runs)}
    figures |= {f"resume {count}": await resume_ms(count) for count in (100, 1000)}
    print(json.dumps(figures))


asyncio.run(main(*map(int, sys.argv[1:])))
