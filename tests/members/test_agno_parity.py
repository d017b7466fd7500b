"""What worked behind Agno's own interface works behind ours."""

import asyncio
import json

import pytest
from agno.agent import Agent, RemoteAgent
from agno.db.sqlite import SqliteDb
from agno.models.openai import OpenAIChat
from agno.models.response import ModelResponse
from agno.run.base import RunContext
from agno.tools import Toolkit, tool
from fastapi import FastAPI
from pydantic import BaseModel
from support.agno_teams import agent, agent_os, answer, call, delegate, model, team

from cuecard import AGUI


class Shelf(Toolkit):
    def __init__(self):
        self.items = []
        super().__init__(name="shelf", tools=[self.put])

    def put(self, item: str) -> str:
        self.items.append(item)
        return "Put."

    def hook(self, run_input):
        self.items.append("hook")


@pytest.mark.parametrize("as_method", [False, True])
async def test_tools_and_hooks_act_on_the_users_own_objects(serve, fake, as_method):
    shelf = Shelf()
    tools = [shelf.put if as_method else shelf]
    a = agent(fake, "a", call("put", item="tea"), "Done.", tools=tools, pre_hooks=[shelf.hook])
    await (await serve(team(fake, "top", [a], delegate("a"), "Top."))).send("Go")
    assert shelf.items == ["hook", "tea"]


async def test_an_agent_keeps_its_own_dependencies(serve, fake):
    def note(run_context: RunContext) -> str:
        run_context.dependencies["shelf"].put("tea")
        return "Noted."

    shelf = Shelf()
    a = agent(fake, "a", call("note"), "Done.", tools=[note], dependencies={"shelf": shelf})
    await (await serve(a)).send("Go")
    assert shelf.items == ["tea"]


async def test_a_subclass_with_its_own_constructor_runs(serve, fake):
    class Greeter(Agent):
        def __init__(self, greeting):
            super().__init__(model=model(fake, "a", [greeting]), telemetry=False)

    assert (await (await serve(Greeter("Hello."))).send("Hi")).text == "Hello."


@pytest.mark.parametrize("in_agentos", [False, True])
async def test_a_user_set_by_middleware_beats_the_clients_claim(serve, fake, in_agentos):
    db = SqliteDb(db_file="agno.db")
    a = agent(fake, "a", "Hi.", db=db, add_history_to_context=True)
    app = agent_os(agents=[a], interfaces=[AGUI(agent=a)]) if in_agentos else FastAPI()
    if not in_agentos:
        app.include_router(AGUI(agent=a).get_router())

    @app.middleware("http")
    async def sign_in(request, call_next):
        request.state.user_id = request.headers["x-user"]
        return await call_next(request)

    client = await serve(app)
    for name in ("ann", "bob"):
        await client.send(name, headers={"x-user": name}, forwardedProps={"user_id": "ann"})
    assert [m["content"] for m in fake.requests[1]["messages"]] == ["bob"]
    assert sorted(row["user_id"] for row in db.get_sessions(deserialize=False)[0]) == ["ann", "bob"]
    remote = {"x-user": "ann", "x-forwarded-for": "203.0.113.9"}
    assert (await client.http.get("/threads", headers=remote)).status_code == 403


async def test_structured_output_is_a_members_result(serve, fake):
    class City(BaseModel):
        name: str

    class Whole(OpenAIChat):
        """Agno does not stream a structured answer, and the scripted server only streams."""

        async def ainvoke(self, *args, **options):
            return ModelResponse(role="assistant", content='{"name": "Oslo"}')

    llm = Whole(base_url=fake.url, api_key="unused")
    a = Agent(name="a", model=llm, output_schema=City, telemetry=False)
    run = await (await serve(team(fake, "top", [a], delegate("a"), "Top."))).send("Go")
    assert run.one("SUBAGENT_FINISHED")["result"] == {"name": "Oslo"}
    assert json.loads((await (await serve(a)).send("Go")).text) == {"name": "Oslo"}


async def test_a_remote_agent_in_an_agno_team_has_a_card(serve, fake):
    far = await serve(agent_os(agents=[agent(fake, "a", "From afar.")]))
    remote = RemoteAgent(base_url=far.url, agent_id="a")
    # Agno reads a remote member's name with a blocking call, and `far` shares this loop.
    await asyncio.to_thread(lambda: remote.name)
    run = await (await serve(team(fake, "top", [remote], delegate("a"), "Top."))).send("Go")
    assert (run.one("SUBAGENT_FINISHED")["result"], run.text) == ("From afar.", "Top.")


async def test_a_remote_that_fails_does_not_stop_agentos_from_starting(serve, fake):
    nothing_there = await serve(FastAPI())
    agui = AGUI(agent=RemoteAgent(base_url=nothing_there.url, agent_id="a", timeout=2))
    app = await asyncio.to_thread(agent_os, agents=[agent(fake, "b", "Hi.")], interfaces=[agui])
    assert (await (await serve(app)).send("Go")).outcome == "error"


@pytest.mark.parametrize("cards", [True, False])
@pytest.mark.parametrize("stored", [True, False])
async def test_parallel_approvals_and_a_later_one_each_run_once(serve, fake, stored, cards):
    ran = []

    @tool(requires_confirmation=True)
    def publish(title: str) -> str:
        ran.append(title)
        return "Published."

    steps = call("publish", title="A1"), call("publish", title="A2"), "A is out."
    a = agent(fake, "a", *steps, tools=[publish])
    b = agent(fake, "b", call("publish", title="B"), "B is not.", tools=[publish])
    options = {"db": SqliteDb(db_file="agno.db") if stored else None, "stream_member_events": cards}
    client = await serve(team(fake, "top", [a, b], delegate("a", "b"), "Top.", **options))
    asked = {i["metadata"]["args"]["title"]: i for i in (await client.send("Go")).interrupts}
    resume = answer(asked["A1"], approved=True) + answer(asked["B"], approved=False)
    [later] = (await client.send(resume=resume)).interrupts
    assert (ran, later["metadata"]["args"]) == (["A1"], {"title": "A2"})
    twice = (client.send(resume=answer(later, approved=True)) for _ in range(2))
    runs = await asyncio.gather(*twice)
    assert ran == ["A1", "A2"]
    assert "Top." in [run.text for run in runs]
    assert (await client.thread())["interrupts"] == []
