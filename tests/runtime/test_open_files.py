"""A server takes all the file descriptors that it may, and says so when they run out."""

import asyncio
import contextlib
import os
import resource
from pathlib import Path

import pytest
from support.client import run_input
from support.waiting import until

from cuecard import Agent, Team
from cuecard.testing import Call, ScriptedModel

APP = """
import resource
from cuecard import Agent
from cuecard.testing import ScriptedModel

limits = lambda request: str(resource.getrlimit(resource.RLIMIT_NOFILE))
agent = Agent("a", model=ScriptedModel([limits]))
"""


@pytest.fixture
def limited(spawn):
    Path("app.py").write_text(APP)
    return lambda files: spawn(
        "support.confined", f"files={files}", "cuecard", "serve", "app:agent"
    )


async def test_serve_raises_its_soft_limit_to_the_hard_one(limited, connect):
    server = await limited("128:512")
    assert (await connect(server.url).send("Hi")).text == "(512, 512)"


async def test_near_the_hard_limit_a_new_run_is_refused_by_that_name(limited, connect):
    server = await limited("128:128")
    client = connect(server.url)
    with contextlib.ExitStack() as crowd:
        for _ in range(90):
            _, writer = await asyncio.open_connection("127.0.0.1", server.port)
            crowd.callback(writer.close)
        await until(lambda: "limit of 128 open files" in server.output, seconds=10)
        refused = await client.http.post("/agui", json=run_input("Hi"))

    assert refused.status_code == 503 and "limit of 128 open files" in refused.text


async def test_a_model_that_cannot_be_dialled_for_want_of_a_descriptor_is_not_blamed(serve, fake):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)

    def hoard() -> None:
        os.close(lowest_free := os.open(os.devnull, os.O_RDONLY))
        resource.setrlimit(resource.RLIMIT_NOFILE, (lowest_free, before[1]))

    member = Agent("member", model=fake.model("Hello."))
    await (await serve(member)).send("So that nothing is left to import.")
    steps = [Call("hoard"), Call("member", {"input": "Hi"}), "Done."]
    client = await serve(Team("a", model=ScriptedModel(steps), tools=[hoard], members=[member]))
    async with client.start("Go") as stream:
        try:
            await stream.until("SUBAGENT_ERROR")
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, before)
        await stream.finish()

    failure = stream.one("SUBAGENT_ERROR")
    assert failure["code"] == "open_files" and "open files (ulimit -n)" in failure["message"]
