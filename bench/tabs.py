"""What idle tabs cost a server."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

import aiohttp

from bench.processes import cpu_seconds, free_port, serving

AGENT = """
from cuecard import Agent
from cuecard.testing import ScriptedModel

agent = Agent("agent", model=ScriptedModel(["Hello."]))
"""
POLL_SECONDS = 3
"""How often a visible tab asks that holds no connection."""


async def tab(http: aiohttp.ClientSession, thread: str, delay: float, *, holds: bool) -> None:
    """The requests of the page's idle tab, for ever."""
    await asyncio.sleep(delay)
    query = {"version": "", "wait": int(holds)}
    while True:
        async with http.get(f"/threads/{thread}/changes", params=query) as response:
            query["version"] = (await response.json())["version"]
        await asyncio.sleep(0 if holds else POLL_SECONDS)


async def measure(port: int, pid: int, count: int, seconds: float) -> None:
    connector, url = aiohttp.TCPConnector(limit=0), f"http://127.0.0.1:{port}"
    async with aiohttp.ClientSession(url, connector=connector, raise_for_status=True) as http:
        for number in range(count):
            message = {"id": "m", "role": "user", "content": "Hi"}
            body = {"threadId": f"t{number}", "runId": "r", "messages": [message]}
            async with http.post("/agui", json=body) as response:
                await response.read()
        for title, tabs, holds in (
            ("no", 0, False),
            ("held", count, True),
            ("polling", count, False),
        ):
            async with asyncio.TaskGroup() as group:
                tasks = [
                    group.create_task(tab(http, f"t{n}", n * POLL_SECONDS / count, holds=holds))
                    for n in range(tabs)
                ]
                await asyncio.sleep(POLL_SECONDS + 1)
                before = cpu_seconds(pid)
                await asyncio.sleep(seconds)
                print(f"{title} tabs: {(cpu_seconds(pid) - before) / seconds:.1%} of a core")
                for task in tasks:
                    task.cancel()


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark tabs", description=__doc__)
    parser.add_argument("--tabs", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=30)
    args, port = parser.parse_args(), free_port()
    command = [sys.executable, "-m", "cuecard", "serve", "app:agent", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(AGENT)
        with serving(command, port, Path(folder), {}) as pid:
            asyncio.run(measure(port, pid, args.tabs, args.seconds))


if __name__ == "__main__":
    main()
