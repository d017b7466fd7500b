"""Damaged requests to every route, in any order on one thread. See support/fuzz.py."""

import json
from collections import Counter
from urllib.parse import quote

import pytest
from support.client import Stream, run_input, user
from support.fuzz import TEXTS, chances, crashes, damaged, scratched
from support.pausing import PANEL, calls, returned

from cuecard import Agent, RunContext, Team, tool
from cuecard.testing.order import OrderChecker

STEPS = 12
KIT = "/copilotkit/agent/default"
SUGGEST = {"name": "copilotkitSuggest", "description": "Suggest.", "parameters": {}}
PARTS = [
    {"type": "text", "text": "What is this?"},
    {"type": "image", "source": {"type": "data", "value": "aGk=", "mimeType": "image/png"}},
    {"type": "audio", "source": {"type": "url", "value": "http://127.0.0.1/a.wav"}},
    {
        "type": "document",
        "source": {"type": "data", "value": "aGk=", "mimeType": "text/csv"},
        "metadata": {"filename": "a.csv"},
    },
]
OTHERS = [
    {"id": "s", "role": "system", "content": "Be brief."},
    {"id": "r", "role": "reasoning", "content": "Hm."},
    {"id": "p", "role": "activity", "activityType": "plan", "content": {"step": 1}},
    {"id": "a", "role": "assistant", "content": "Earlier."},
    returned("unknown", error="No."),
]
ANSWERS = [
    {"approved": True},
    {"approved": True, "editedArgs": {"title": "New"}},
    {"status": "cancelled", "reason": "No."},
    {"answers": ["Red"]},
]
REPLIES = [
    "Hello.",
    calls("open_panel", "count"),
    calls("open_panel", member={"input": "Go"}),
    calls(ask_user={"questions": [{"question": "Which?", "options": ["Red", "Blue"]}]}),
    calls(member={"input": "Go"}),
]
HEADERS = ["last-event-id", "origin", "authorization", "x-run-id", "content-type", "accept"]
HEADERS += ["traceparent", "tracestate", "cookie", "if-none-match", "accept-encoding", "forwarded"]
HEADERS += ["access-control-request-headers", "sec-fetch-site"]
WORDS = ["", "0", "3", "-1", "1e3", "9" * 18, "9" * 5000, "\xb2", "null", "http://[", "Bearer \xff"]
WORDS += ["1-f", "9" * 15 + "-" + "f" * 16, "http://localhost:x", "00-" + "1" * 32 + "-x", '="; =']


def team(fake, ran):
    async def count(ctx: RunContext) -> str:
        ctx.state["count"] = len(ran)
        return "Counted."

    @tool(requires_approval=True, editable=True)
    async def publish(ctx: RunContext, title: str) -> str:
        ran[ctx.call_id] += 1
        return title

    model = fake.model(calls(publish={"title": "Old"}), "Published.")
    member = Agent("member", model=model, tools=[publish])
    model = fake.model("Hello.", id="lead", max_retries=0)
    return Team("lead", model=model, members=[member], tools=[count], ask_user=True)


def run_body(chance, thread, stored):
    """What a client may send next: it resends all, a part or nothing, and answers what is open."""
    held = stored.get("messages", [])
    open_calls = [c["id"] for m in held[-3:] for c in m.get("toolCalls", ())]
    messages = chance.choice([[], held, held, held[: chance.randrange(len(held) + 1)]])
    messages = messages + [returned(call) for call in open_calls if chance.random() < 0.7]
    messages += chance.sample(OTHERS, chance.randrange(2))
    if chance.random() < 0.6:
        messages.append(user(chance.choice(["Hi", PARTS]), f"u{chance.randrange(8)}"))
    resume = [
        {"interruptId": asked["id"], "status": status, "payload": chance.choice(ANSWERS)}
        for asked in stored.get("interrupts", ())
        for status in chance.sample(["resolved", "resolved", "cancelled"], chance.randrange(3))
    ]
    fields = {
        "runId": f"r{chance.randrange(60)}",
        "tools": [PANEL, SUGGEST],
        "context": [{"description": "Page", "value": "Home"}],
        "state": {"list": [1, {"a/b": chance.randrange(3)}]},
        "forwardedProps": {"background": False, "cuecardDepth": 1},
    }
    body = run_input(None, thread, messages=messages, resume=resume, **fields)
    return damaged(chance, body, (0, 1, 1, 2, 3))


def any_request(chance, thread, stored):
    named = quote(chance.choice([thread] * 60 + TEXTS), safe="", errors="surrogatepass")
    if chance.random() < 0.7:
        path = chance.choice(["/agui"] * 6 + [f"{KIT}/run"] * 3 + [f"{KIT}/suggest"])
        method, body = "POST", run_body(chance, thread, stored)
    else:
        method, path, body = chance.choice(
            [
                ("POST", f"{KIT}/connect", run_input(None, thread)),
                ("POST", f"{KIT}/stop/{named}", {"runId": "r1"}),
                ("POST", f"/threads/{named}/cancel", {}),
                ("POST", f"/copilotkit/threads/{named}/archive", {}),
                ("GET", f"/threads/{named}/events", None),
                ("GET", f"/threads/{named}", None),
                ("GET", chance.choice(["/threads", "/copilotkit/threads"]), None),
                ("GET", chance.choice(["/", "/cuecard.js", "/capabilities"]), None),
                ("PATCH", f"/threads/{named}", {"title": "New"}),
                ("PATCH", f"/copilotkit/threads/{named}", {"name": "New"}),
                ("DELETE", chance.choice(["", "/copilotkit"]) + f"/threads/{named}", None),
                ("OPTIONS", chance.choice(["/agui", f"{KIT}/run", f"/threads/{named}"]), None),
            ]
        )
        body = body and damaged(chance, body, (0, 1))
    branches = [branch["id"] for branch in stored.get("branches", ())]
    keys = chance.sample(["cursor", "limit", "branch"], chance.randrange(3))
    names = chance.sample(HEADERS, chance.choice([0, 0, 1, 3]))
    return {
        "method": method,
        "url": path,
        "params": {key: chance.choice([*WORDS, "\x00", *branches * 5]) for key in keys},
        "headers": {name: chance.choice(WORDS).encode("latin-1") for name in names},
        "content": None if method == "GET" else scratched(chance, json.dumps(body).encode()),
    }


async def answer(client, request):
    """Checks the response, and names its kind."""
    async with client.http.stream(**request) as response:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            await response.aread()
            assert response.status_code < 500, response.text
            assert response.status_code < 400 or response.json()["detail"]
            return response.status_code
        stream = await Stream(response).finish()
    if not stream.events or request["headers"].get("last-event-id"):
        return "a part"
    order = OrderChecker(whole_thread=request["url"].endswith(("/events", "/connect")))
    for event in stream.events:
        order.feed(event)
    order.end()
    return stream.last.get("code") or stream.last.get("outcome", {}).get("type")


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
async def test_no_request_breaks_the_server_or_a_thread(serve, fake, caplog, request, store):
    db = "x.db" if store == "sqlite" else request.getfixturevalue("database")
    ran, kinds = Counter(), Counter()
    client = await serve(team(fake, ran), db=db)
    for number, chance in enumerate(chances(store, 20)):
        thread, stored = f"t{number}", {}
        for _ in range(STEPS):
            fake.script("lead", chance.choice(REPLIES), "Done.")
            sent = any_request(chance, thread, stored)
            kinds[await answer(client, sent)] += 1
            found = await client.http.get(f"/threads/{thread}")
            assert found.status_code in (200, 404), sent
            stored = found.json()
            assert not crashes(caplog), sent
        for branch in stored.get("branches", ()):
            await client.events(thread, branch=branch["id"])
        fake.script("lead", "Still here.")
        skips = [
            {"interruptId": i["id"], "status": "cancelled"} for i in stored.get("interrupts", ())
        ]
        assert (await client.send("Hello?", thread, resume=skips)).text == "Still here."
    assert {"success", "interrupt", 200, 422} <= set(kinds) and "model_error" not in kinds
    assert set(ran.values()) == {1}


async def test_a_repeated_run_does_not_ask_for_a_result_that_the_client_holds(serve, fake):
    client = await serve(Agent("a", model=fake.model(calls("open_panel"), "Done.")))
    first = await client.send("Go", runId="first", tools=[PANEL])
    [call] = first.last["outcome"]["pendingToolCallIds"]
    await client.send(messages=[returned(call)], tools=[PANEL])
    again = await client.send(runId="first", messages=(await client.thread())["messages"])
    assert again.last["outcome"] == {"type": "success"}
