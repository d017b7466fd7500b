"""How soon an approval shows, and its tool starts, while a sibling works for a minute."""

import argparse
import asyncio
import contextlib
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import aiohttp
from playwright.async_api import Browser, async_playwright
from support.browser import running_chromium
from support.postgres import Postgres
from support.programs import find_chromium, find_postgres

from bench.client import events, run_input, user_message
from bench.model import Json
from bench.processes import ROOT, free_port, serving
from cuecard import Agent, RunContext, Team, tool
from cuecard.testing import Call, ScriptedModel

SIBLING_SECONDS = 60
AIMS_MS = {"shown": 1000, "started": 500}
Delays = dict[str, float]
"""In seconds: from the pause until it is `shown`, and from the answer until the tool `started`."""

OPEN_THREAD = """(id) => {
  history.pushState(null, "", `?thread=${id}`);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
ON_SCREEN = """() => new Promise((resolve) => {
  const within = (root) => [...root.querySelectorAll("*")].some((one) =>
    one.shadowRoot ? within(one.shadowRoot)
      : one.matches("button") && one.textContent.trim() === "Approve" && one.checkVisibility());
  const painted = () => setTimeout(() => resolve(Date.now()));
  const look = () => (within(document) ? painted() : requestAnimationFrame(look));
  look();
  addEventListener("click", () => (window.clickedAt = Date.now()), true);
})"""


def note(name: str) -> bool:
    """Leave the time where the benchmark finds it."""
    Path(name).write_text(str(time.time()))
    return True


@tool(requires_approval=lambda ctx, arguments: note("paused"))
async def refund(ctx: RunContext) -> str:
    """Refund the order."""
    note("started")
    return "Refunded."


async def search() -> str:
    """Search the archive."""
    await asyncio.sleep(SIBLING_SECONDS)
    return "Found."


async def think(request: object) -> Call:
    """Take a while, so that the pause falls anywhere between two of a reader's polls."""
    await asyncio.sleep(random.uniform(0.3, 0.55))
    return Call("refund")


team = Team(
    "lead",
    model=ScriptedModel([[Call(name, {"input": "Go"}) for name in ("clerk", "scout")], "Done."]),
    members=[
        Agent("clerk", model=ScriptedModel([think, "Paid."]), tools=[refund]),
        Agent("scout", model=ScriptedModel([Call("search"), "Found."]), tools=[search]),
    ],
)


@contextlib.contextmanager
def replica(db: str, folder: Path) -> Iterator[int]:
    """Gives its port."""
    port = free_port()
    command = [sys.executable, "-m", "cuecard", "serve", "bench.approvals:team", f"--db={db}"]
    path = os.pathsep.join([str(ROOT), str(ROOT / "tests")])
    with serving([*command, f"--port={port}"], port, folder, {"PYTHONPATH": path}):
        yield port


class Rounds:
    """Each round is a new thread. It runs on the port `runner`, and its user is on `front`."""

    def __init__(self, http: aiohttp.ClientSession, folder: Path, runner: int, front: int) -> None:
        self._http, self._folder, self._runner, self._front = http, folder, runner, front

    async def _noted(self, name: str) -> float:
        file = self._folder / name
        while not (file.exists() and (text := file.read_text())):
            await asyncio.sleep(0.02)
        file.unlink()
        return float(text)

    async def _post(self, path: str, body: Json) -> None:
        async with self._http.post(f"http://127.0.0.1:{self._front}{path}", json=body) as response:
            await response.read()

    @contextlib.asynccontextmanager
    async def _turn(self) -> AsyncIterator[str]:
        """Gives the thread's id, and stops the sibling afterwards."""
        request = run_input([user_message("Go")], forwardedProps={"background": True})
        async with contextlib.aclosing(events(self._runner, "/agui", request)) as stream:
            await anext(stream)
        async with asyncio.timeout(SIBLING_SECONDS / 2):
            yield request["threadId"]
        await self._post(f"/threads/{request['threadId']}/cancel", {})

    async def by_reader(self) -> Delays:
        async with self._turn() as thread:
            path = f"/threads/{thread}"
            async with contextlib.aclosing(events(self._front, f"{path}/events")) as stream:
                asked = await anext(e async for e in stream if e.get("name") == "cuecard.interrupt")
                shown = time.time() - await self._noted("paused")
                await asyncio.sleep(random.uniform(0, 0.25))
                entry = {"interruptId": asked["value"]["id"], "status": "resolved"}
                body, sent = {"resume": [entry | {"payload": {"approved": True}}]}, time.time()
                await self._post(f"{path}/answers", body)
                return {"shown": shown, "started": await self._noted("started") - sent}

    async def by_page(self, browser: Browser) -> Delays:
        async with await browser.new_context() as context:
            page = await context.new_page()
            await page.goto(f"http://127.0.0.1:{self._front}/")
            async with self._turn() as thread:
                await page.evaluate(OPEN_THREAD, thread)
                shown = await page.evaluate(ON_SCREEN) / 1000 - await self._noted("paused")
                await asyncio.sleep(random.uniform(0, 0.25))
                await page.get_by_role("button", name="Approve", exact=True).click()
                started = await self._noted("started") - await page.evaluate("clickedAt") / 1000
                return {"shown": shown, "started": started}


def show(title: str, rounds: list[Delays]) -> bool:
    """Print a line, and return whether every round met the aims."""
    times = {key: [each[key] * 1000 for each in rounds] for key in AIMS_MS}
    figures = (
        f"{k} {statistics.median(v):4.0f} ms, at most {max(v):4.0f}" for k, v in times.items()
    )
    print(f"{title:40}", *figures, f"load {os.getloadavg()[0]:.1f}", sep="   ", flush=True)
    return all(max(times[key]) <= aim for key, aim in AIMS_MS.items())


async def measure(folder: Path, postgres: Postgres, chromium: str | None, rounds: int) -> bool:
    async with contextlib.AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession(raise_for_status=True))
        if chromium:
            address = stack.enter_context(running_chromium(chromium, folder / "profile"))
            playwright = await stack.enter_async_context(async_playwright())
            browser = await playwright.chromium.connect_over_cdp(address)
        shared = postgres.database()
        alone, first, second = (
            stack.enter_context(replica(db, folder)) for db in ("threads.db", shared, shared)
        )
        met = True
        for title, ports in (("One process", (alone, alone)), ("Two replicas", (first, second))):
            each = Rounds(http, folder, *ports)
            await each.by_reader()  # A warm-up.
            met &= show(f"{title}, a reader", [await each.by_reader() for _ in range(rounds)])
            if chromium:
                delays = [await each.by_page(browser) for _ in range(rounds)]
                met &= show(f"{title}, the page", delays)
        return met


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark approvals", description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--no-browser", action="store_true", help="leave out the chat page")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be 1 or more.")
    programs = find_postgres() or sys.exit("It needs PostgreSQL's initdb.")
    chromium = None if args.no_browser else find_chromium() or sys.exit("It needs Chromium.")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Postgres(programs)) as postgres,
    ):
        if not asyncio.run(measure(Path(folder), postgres, chromium, args.rounds)):
            sys.exit("A round missed an aim.")


if __name__ == "__main__":
    main()
