"""CopilotKit's routes on the wire. test_copilotkit_browser.py drives them with the real one."""

import pytest
from support.client import OPERATOR, Stream, run_input
from support.front_ends import newsroom
from support.pausing import approve, calls
from support.waiting import until

from cuecard import Agent, Limits, Team

AGENT = "/copilotkit/agent/default"
SUGGEST = {"name": "copilotkitSuggest", "description": "Suggest.", "parameters": {"type": "object"}}


@pytest.fixture
def ask(official):
    async def ask(client, route, body):
        async with client.http.stream("POST", f"{AGENT}/{route}", json=body) as response:
            assert response.status_code == 200, await response.aread()
            stream = await Stream(response).finish()
        stream.seen = stream.events and await official.check(stream.events)
        return stream

    return ask


def texts(stream):
    shown = ("assistant", "reasoning")
    return [m["content"] for m in stream.seen.messages if m["role"] in shown and m.get("content")]


def restored(events):
    """As examples/copilotkit/src/cards.tsx does it."""
    kept = (event for event in events if not event.get("metadata", {}).get("standIn"))
    return [event["value"] if event.get("name") == "cuecard.original" else event for event in kept]


async def test_only_the_entry_agent_has_text_and_nothing_is_lost(serve, fake, ask):
    client = await serve(newsroom(fake, published := []))
    first = await ask(client, "run", run_input("Go"))
    assert texts(first) == ["On it."]
    assert first.interrupts[0]["reason"] == "confirmation"
    second = await ask(client, "run", run_input(resume=[approve(first.interrupts[0])]))
    assert (texts(second), published) == (["Done."], ["Q3"])
    replay = await ask(client, "connect", run_input())
    assert texts(replay) == ["On it.", "Done."]
    assert restored(replay.events) == (await client.events()).events


async def test_a_snapshot_has_no_text_of_a_sub_agent(serve, fake, ask):
    client = await serve(newsroom(fake, []))
    await client.send("Go")
    restated = await ask(client, "run", run_input())
    assert restated.of("MESSAGES_SNAPSHOT")
    assert texts(restated) == ["On it."]


async def test_an_unknown_thread_connects_to_nothing_and_is_not_stored(serve, fake, ask):
    client = await serve(newsroom(fake, []))
    assert (await ask(client, "connect", run_input())).events == []
    assert (await client.threads())["threads"] == []


async def test_a_run_outlives_its_reader_and_a_stale_stop(serve, fake, ask):
    agent = Agent("a", model=fake.model({"text": "Slowly", "stall": "s"}))
    client = await serve(agent, limits=Limits(hangup_seconds=0.01))
    body = run_input("Go")
    async with client.http.stream("POST", f"{AGENT}/run", json=body) as response:
        await Stream(response).until("TEXT_MESSAGE_CONTENT")
    stop = f"{AGENT}/stop/t"
    assert (await client.http.post(stop, json={"runId": "other"})).json() == {"stopped": False}
    assert (await client.http.post(stop, json={"runId": 4})).status_code == 422
    assert (await client.thread())["status"] == "running"
    assert (await client.http.post(stop, json={"runId": body["runId"]})).json() == {"stopped": True}
    assert (await ask(client, "connect", run_input())).outcome == "cancelled"


async def test_threads_come_in_pages_and_archiving_is_refused(serve, fake):
    client = await serve(Agent("a", model=fake.model("Hi")))
    for name in "ab":
        await client.send(name, name)
    client.http.headers.update(OPERATOR)
    first = (await client.http.get("/copilotkit/threads?limit=1")).json()
    rest = (await client.http.get(f"/copilotkit/threads?cursor={first['nextCursor']}")).json()
    assert sorted(thread["name"] for thread in first["threads"] + rest["threads"]) == ["a", "b"]
    assert rest["nextCursor"] is None
    refusal = await client.http.post("/copilotkit/threads/a/archive", json={})
    assert (refusal.status_code, "archived" in refusal.text) == (422, True)


async def test_a_suggestion_is_one_model_call_without_the_teams_tools(serve, fake, ask):
    model = fake.model(calls(copilotkitSuggest={"suggestions": []}), id="lead")
    team = Team("lead", model=model, members=[Agent("clerk", model=fake.model("Hi"))])
    client = await serve(team)
    choice = {"toolChoice": {"type": "function", "function": {"name": SUGGEST["name"]}}}
    for route, props in [("suggest", {}), ("run", choice)]:
        stream = await ask(client, route, run_input("Next?", tools=[SUGGEST], forwardedProps=props))
        assert stream.one("TOOL_CALL_START")["toolCallName"] == SUGGEST["name"]
        assert stream.one("RUN_STARTED")["threadId"] == stream.last["threadId"] == "t"
    offered = [[tool["function"]["name"] for tool in asked["tools"]] for asked in fake.requests]
    assert offered == [[SUGGEST["name"]]] * 2
    assert (await client.threads())["threads"] == []


@pytest.mark.parametrize("limit", ["live_runs", "live_runs_per_user"])
async def test_suggestions_are_limited_and_a_hang_up_frees_their_place(serve, fake, limit):
    agent = Agent("a", model=fake.model({"text": "Hm", "stall": "s"}))
    client = await serve(agent, auth=lambda: "ann", limits=Limits(**{limit: 1}))

    def suggest():
        return client.http.stream("POST", f"{AGENT}/suggest", json=run_input("?", tools=[SUGGEST]))

    async with suggest(), suggest() as second:
        assert second.status_code == 429
        assert f"{limit} of 1" in (await second.aread()).decode()
        await until(lambda: fake.stalled["s"])
    await until(lambda: fake.hangups)
    async with suggest() as third:
        assert third.status_code == 200
