"""Who may call what. Other hosts exist only in headers and in the ASGI scope."""

import httpx2
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from support.client import OPERATOR, run_input

from cuecard import AGUI, Agent
from cuecard.server.standalone import standalone_app

SITE = "https://app.example"
BY_ID = [
    ("GET", "/threads/t"),
    ("GET", "/threads/t/events"),
    ("PATCH", "/threads/t"),
    ("POST", "/threads/t/cancel"),
    ("DELETE", "/threads/t"),
]
STORED = [("GET", "/threads"), *BY_ID]
STRANGERS = {
    "another peer": {"peer": "203.0.113.9"},
    "another Host": {"headers": {"Host": "rebound.example:8000"}},
    "a Host that starts like ours": {"headers": {"Host": "127.0.0.1.rebound.example"}},
    "the test client's Host": {"headers": {"Host": "testserver"}},
    "X-Forwarded-For": {"headers": {"X-Forwarded-For": "127.0.0.1"}},
    "X-Forwarded-Host": {"headers": {"X-Forwarded-Host": "app.example"}},
    "X-Real-IP": {"headers": {"X-Real-IP": "203.0.113.9"}},
    "Forwarded": {"headers": {"Forwarded": "for=203.0.113.9"}},
}


@pytest.fixture
def agent(fake):
    return Agent("a", model=fake.model("Hello."))


@pytest.fixture
def mounted(agent, cleanup):
    def mounted(*, local_only=None, **options):
        agui = AGUI(agent=agent, **options)
        cleanup.push_async_callback(agui.close)
        if local_only is not None:
            return standalone_app(agui, local_only=local_only)
        app = FastAPI()
        app.include_router(agui.get_router())
        return app

    return mounted


@pytest.fixture
def caller(connect):
    def caller(app, peer="127.0.0.1", headers=None):
        transport = httpx2.ASGITransport(app, client=(peer, 50123))
        return connect("http://127.0.0.1:8000", transport=transport, headers=headers)

    return caller


def ask(client, method, path, **options):
    body = run_input("Hi") if path == "/agui" else {"title": "Changed"}
    return client.http.request(method, path, json={} if "/cancel" in path else body, **options)


def preflight(client, origin, method="POST", path="/agui"):
    headers = {
        "Origin": origin,
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": "content-type,last-event-id",
    }
    return client.http.options(path, headers=headers)


@pytest.mark.parametrize(
    "origin", [None, "http://localhost:3000", "http://127.0.0.1:5173", "http://[::1]:3000"]
)
async def test_no_origin_or_a_loopback_one_is_allowed_without_credentials(serve, agent, origin):
    client = await serve(agent)
    stream = await client.send("Hi", headers={"Origin": origin} if origin else None)
    assert stream.response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in stream.response.headers


async def test_the_same_origin_is_allowed(serve, agent):
    client = await serve(agent)
    stream = await client.send("Hi", headers={"Host": "app.example", "Origin": SITE})
    assert stream.text == "Hello."


@pytest.mark.parametrize(
    "origin",
    [
        "https://other.example",
        "http://app.example",
        "https://app.example:8443",
        "https://app.example.other.example",
        "http://localhost.other.example",
        "http://127.0.0.1.other.example",
        "null",
        "http://[",
    ],
)
async def test_any_other_origin_is_refused_before_anything_runs(serve, agent, fake, origin):
    client = await serve(agent, cors_origins=[SITE])
    await client.send("Mine")
    for route in [("POST", "/agui"), *STORED]:
        response = await ask(client, *route, headers={"Origin": origin})
        assert response.status_code == 403, route
        assert "cors_origins" in response.json()["detail"]
        assert "Access-Control-Allow-Origin" not in response.headers
    assert (await preflight(client, origin)).status_code == 403
    assert (len(fake.requests), (await client.thread())["title"]) == (1, "Mine")


async def test_a_listed_origin_is_echoed_with_credentials(serve, agent):
    client = await serve(agent, cors_origins=[SITE])
    stream = await client.send("Hi", headers={"Origin": SITE})
    for response in (stream.response, await preflight(client, SITE)):
        assert response.headers["Access-Control-Allow-Origin"] == SITE
        assert response.headers["Access-Control-Allow-Credentials"] == "true"
        assert "origin" in response.headers["Vary"].lower()


async def test_a_browser_may_use_every_route_from_an_allowed_origin(serve, agent):
    client = await serve(agent, prefix="/chat")
    for method, path in [("POST", "/agui"), *STORED]:
        response = await preflight(client, "http://localhost:3000", method, path)
        assert response.is_success, path
        assert method in response.headers["Access-Control-Allow-Methods"]
        assert "last-event-id" in response.headers["Access-Control-Allow-Headers"].lower()


async def test_a_browser_can_read_an_error(serve, agent):
    client = await serve(agent, cors_origins=[SITE], prefix="/chat")
    client.http.headers["Origin"] = SITE
    errors = [await client.http.post("/agui", json={}), await client.http.get("/threads/absent")]
    found = [(r.status_code, r.headers.get("Access-Control-Allow-Origin")) for r in errors]
    assert found == [(422, SITE), (404, SITE)]


@pytest.mark.parametrize("who", STRANGERS)
async def test_a_stranger_can_chat_but_not_reach_stored_threads(mounted, caller, who):
    app = mounted()
    stranger = caller(app, **STRANGERS[who])
    assert (await stranger.send("Mine")).text == "Hello."
    assert (await stranger.http.get("/status")).json() == {"status": "available"}
    for route in STORED:
        response = await ask(stranger, *route)
        assert response.status_code == 403, route
        assert "auth" in response.json()["detail"]
    assert (await caller(app).thread())["title"] == "Mine"


@pytest.mark.parametrize(
    ("peer", "host"),
    [("127.0.0.1", "localhost:8000"), ("::1", "[::1]:8000"), ("::ffff:127.0.0.1", "127.0.0.1")],
)
async def test_a_local_caller_reaches_stored_threads(mounted, caller, peer, host):
    local = caller(mounted(), peer, {"Host": host})
    await local.send("Mine")
    assert (await local.thread())["title"] == "Mine"


def test_the_frameworks_test_client_is_local(agent):
    app = FastAPI()
    app.include_router(AGUI(agent=agent).get_router())
    with TestClient(app) as client:
        assert "Hello." in client.post("/agui", json=run_input("Hi")).text
        assert client.get("/threads/t").json()["title"] == "Hi"
        assert client.get("/threads").status_code == 403
        assert len(client.get("/threads", headers=OPERATOR).json()["threads"]) == 1


async def test_auth_none_opens_threads_by_id_but_never_the_list(mounted, caller):
    stranger = caller(mounted(auth="none"), peer="203.0.113.9")
    await stranger.send("Hi")
    assert (await stranger.http.get("/threads")).status_code == 403
    for route in BY_ID:
        assert (await ask(stranger, *route)).is_success, route


@pytest.mark.parametrize("who", STRANGERS)
async def test_the_standalone_app_answers_only_local_callers(mounted, caller, fake, who):
    app = mounted(local_only=True)
    stranger = caller(app, **STRANGERS[who])
    for route in [("POST", "/agui"), ("GET", "/capabilities"), ("GET", "/"), *STORED]:
        assert (await ask(stranger, *route)).status_code == 403, route
    assert fake.requests == []
    assert (await caller(app).send("Hi")).text == "Hello."
