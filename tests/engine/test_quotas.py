"""What a user may use up: live runs, a turn's tokens and cost, and storage."""

import asyncio
import contextlib

import pytest
from support.client import run_input
from support.pausing import above, approve, calls
from support.users import AUTH, signed, stored_bytes
from support.waiting import until

from cuecard import Agent, ConfigError, Limits, Price, RemoteAgent, Team, tool

DOLLAR_A_CALL = Price(input=10_000, output=0)
SUGGEST = "/copilotkit/agent/default/suggest"


def slow(fake):
    return Agent("a", model=fake.model({"text": "Hi.", "stall": "all"}))


async def refusal(client, name, path="/agui"):
    got = await client.http.post(path, json=run_input("More", "more"), headers=signed(name))
    assert (got.status_code, got.headers.get("retry-after")) == (429, "2"), got.text
    return got.json()["detail"]


async def test_live_runs_are_limited_by_user_and_by_process(serve, fake):
    client = await serve(slow(fake), auth=AUTH, limits=Limits(live_runs_per_user=2, live_runs=3))
    client.http.headers.update(signed("ann"))
    async with contextlib.AsyncExitStack() as stack:
        for thread in ("a", "b"):
            await stack.enter_async_context(client.start("Go", thread, runId="r"))
        for path in ("/agui", "/copilotkit/agent/default/run"):
            assert "live_runs_per_user of 2" in await refusal(client, "ann", path)
        await stack.enter_async_context(client.start("Go", headers=signed("bob")))
        assert "live_runs of 3" in await refusal(client, "cy")
        assert len((await client.threads())["threads"]) == 2

        # At the limit, she can still rejoin, replace and stop her runs.
        await stack.enter_async_context(client.start(None, "a", runId="r"))
        await stack.enter_async_context(client.start("Rather this", "b"))
        assert (await client.cancel("a")).json() == {"stopped": True}
        fake.release("all")
        assert (await client.send("More", "more")).outcome == "success"


async def test_requests_that_come_together_do_not_pass_the_limit(serve, fake):
    client = await serve(slow(fake), auth=AUTH, limits=Limits(live_runs_per_user=3))
    bodies = [run_input("Go", f"t{number}") for number in range(12)]
    sent = [
        asyncio.create_task(client.http.post("/agui", json=body, headers=signed("ann")))
        for body in bodies
    ]
    await until(lambda: sum(task.done() for task in sent) + fake.stalled["all"] == 12)
    fake.release("all")
    assert sorted(got.status_code for got in await asyncio.gather(*sent)) == [200] * 3 + [429] * 9


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
async def test_a_users_runs_count_on_every_server(serve, fake, request, store):
    db = "x.db" if store == "sqlite" else request.getfixturevalue("database")
    options = {"auth": AUTH, "limits": Limits(live_runs_per_user=1), "db": db}
    one, other = await serve(slow(fake), **options), await serve(slow(fake), **options)
    async with one.start("Go", headers=signed("ann")) as live:
        assert "live_runs_per_user" in await refusal(other, "ann")
        fake.release("all")
        await live.finish()
    assert (await other.send("Go", "more", headers=signed("ann"))).outcome == "success"


async def test_suggestions_are_limited_by_user_too(serve, fake):
    client = await serve(slow(fake), auth=AUTH, limits=Limits(live_runs_per_user=1))
    asking = client.http.post(SUGGEST, json=run_input("Go"), headers=signed("ann"))
    first = asyncio.create_task(asking)
    await until(lambda: fake.stalled["all"])
    assert "live_runs_per_user" in await refusal(client, "ann", SUGGEST)
    fake.release("all")
    assert (await first).status_code == 200


def spender(fake, ran, name="spender", *, gated=False):
    """It never stops calling its tool. A model call is 110 tokens and one dollar."""

    @tool(requires_approval=gated)
    def buy() -> str:
        ran.append(name)
        return "Bought."

    return Agent(name, model=fake.model(calls("buy"), price=DOLLAR_A_CALL), tools=[buy])


def over(fake, agent, depth):
    for level in range(depth):
        model = fake.model(calls(**{agent.name: {"input": "Go"}}), "Done.", price=DOLLAR_A_CALL)
        agent = Team(f"team{level}", model=model, members=[agent])
    return agent


@pytest.mark.parametrize("depth", [0, 3])
@pytest.mark.parametrize("gated", [False, True], ids=["at once", "across pauses"])
@pytest.mark.parametrize(("name", "limit"), [("tokens_per_turn", 500), ("cost_per_turn", 4.5)])
async def test_a_budget_ends_the_turn_by_name(serve, fake, depth, gated, name, limit):
    ran, limits = [], Limits(**{name: limit})
    team = over(fake, spender(fake, ran, gated=gated), depth)
    client = await serve(team, limits=limits)
    stream = await client.send("Go")
    while stream.outcome == "interrupt":
        await client.agui.close()
        client = await serve(team, limits=limits)
        stream = await client.send(resume=[approve(stream.interrupts[0])])

    assert (stream.last["code"], len(fake.requests), len(ran)) == (name, 5, 5 - depth)
    assert f"the limit {name} is {limit}" in stream.last["message"]
    assert [event["code"] for event in stream.of("SUBAGENT_ERROR")] == [name] * depth
    assert ((await client.send()).last["code"], len(fake.requests)) == (name, 5)
    await client.send("A new turn has a new budget")
    assert len(fake.requests) > 5


async def test_members_that_work_at_once_share_the_budget(serve, fake):
    members = [spender(fake, [], name) for name in ("one", "two")]
    model = fake.model(calls(one={"input": "Go"}, two={"input": "Go"}), "Done.")
    client = await serve(
        Team("t", model=model, members=members), limits=Limits(tokens_per_turn=660)
    )
    assert (await client.send("Go")).last["code"] == "tokens_per_turn"
    assert len(fake.requests) in (6, 7)


async def test_what_a_remote_agent_reports_counts(serve, fake):
    remote = await serve(Agent("far", model=fake.model("Done.")), db="far.db")
    team = above(fake, RemoteAgent(f"{remote.url}/agui", name="far"), 1)
    client = await serve(team, limits=Limits(tokens_per_turn=200))
    assert "has used 220" in (await client.send("Go")).last["message"]


@pytest.mark.parametrize("name", ["tokens_per_turn", "cost_per_turn"])
async def test_a_budget_that_cannot_be_measured_ends_the_turn(serve, fake, name):
    agent = Agent("a", model=fake.model(calls("nothing") | {"usage": None}))
    stream = await (await serve(agent, limits=Limits(**{name: 1000}))).send("Go")
    assert (stream.last["code"], len(fake.requests)) == (name, 1)
    assert "cannot be kept" in stream.last["message"]


@pytest.mark.parametrize("value", [0, -1, True, "30", float("nan")])
def test_a_retention_period_is_a_number_above_zero(value):
    with pytest.raises(ConfigError, match="retention_days"):
        Limits(retention_days=value)


@pytest.mark.parametrize("state", ["completed", "running", "suspended"])
async def test_deleting_leaves_no_trace_in_the_file(serve, fake, state):
    step = {"completed": {}, "running": {"stall": "never"}, "suspended": calls("buy")}[state]
    agent = spender(fake, [], gated=True)
    fake.script(agent.model.model_id, {"text": "Quinces."} | step)
    client = await serve(agent, auth=AUTH)
    client.http.headers.update(signed("annabel"))
    props = {"background": True, "fruit": "Medlars"}
    async with client.start("Damsons " * 2000, "greengage", forwardedProps=props) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT" if state == "running" else "RUN_FINISHED")
    words = [b"Damsons", b"Quinces", b"greengage", b"annabel", b"Medlars"]
    assert all(word in stored_bytes() for word in words)

    assert (await client.delete("greengage")).status_code == 204
    assert [word for word in words if word in stored_bytes()] == []


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
async def test_retention_erases_unused_threads_of_its_own_interface(serve, fake, request, store):
    db = None if store == "sqlite" else request.getfixturevalue("database")
    agent = Agent("a", model=fake.model("Hi.", id="m"))
    lasting = await serve(agent, db=db, id="lasting", limits=Limits(retention_days=1))
    client = await serve(agent, db=db, limits=Limits(retention_days=1e-7))
    await lasting.send("Keep this")
    fake.script("m", {"text": "Hi.", "stall": "live"})
    async with client.start("Still at work", "live") as live:
        await until(lambda: fake.stalled["live"])
        fake.script("m", "Hi.")
        await client.http.post("/agui", json=run_input("Damsons", "old"))

        async def only_the_live_one_is_left():
            return [row["id"] for row in (await client.threads())["threads"]] == ["live"]

        await until(only_the_live_one_is_left)
        assert len((await lasting.threads())["threads"]) == 1
        await until(lambda: b"Damsons" not in stored_bytes())
        fake.release("live")
        assert (await live.finish()).outcome == "success"
