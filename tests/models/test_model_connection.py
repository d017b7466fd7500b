"""Reaching an OpenAI-compatible server: address, key, retries, connections and cost."""

import asyncio
import json
import re
import socket
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from support.failures import logged
from support.fake_model import USAGE
from support.waiting import until

from cuecard import Agent, ConfigError, OpenAIChat, Price, Team
from cuecard.models import attempts
from cuecard.models.openai import chat as openai_chat

KEY = "sk-test-0123456789"


@pytest.fixture
def ask(serve):
    async def ask(model):
        return await (await serve(Agent("a", model=model))).send("Hi")

    return ask


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the adapter makes between attempts, recorded and not taken."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(attempts, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return asked


@pytest.mark.parametrize("provider", ["openai", "openrouter", "ollama"])
async def test_the_environment_gives_the_address_and_the_key(ask, fake, monkeypatch, provider):
    monkeypatch.setenv(f"{provider.upper()}_BASE_URL", fake.url + "/")
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY + "\n")
    fake.script("org/model:8b", "Hello.")
    assert (await ask(f"{provider}:org/model:8b")).text == "Hello."
    assert fake.headers[0]["Authorization"] == f"Bearer {KEY}"


async def test_arguments_beat_the_environment(ask, fake, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", fake.url + "/elsewhere")
    monkeypatch.setenv("OPENAI_API_KEY", "other")
    params = {"temperature": 0, "stream_options": None}
    model = fake.model("Hello.", api_key=KEY, headers={"X-Team": "sales"}, params=params)
    assert (await ask(model)).text == "Hello."
    [headers], [body] = fake.headers, fake.requests
    assert (headers["Authorization"], headers["X-Team"]) == (f"Bearer {KEY}", "sales")
    assert body["temperature"] == 0
    assert "stream_options" not in body and "tools" not in body


async def test_a_missing_key_is_named_before_any_request(ask):
    assert "Set OPENAI_API_KEY" in (await ask("openai:gpt-4o")).one("RUN_ERROR")["message"]


@pytest.mark.parametrize("model", ["gpt-4o", "openai:", "opnai:gpt-4o"])
def test_a_misspelled_model_is_refused_with_the_providers(model):
    with pytest.raises(ConfigError, match="openai, openrouter, ollama"):
        Agent("a", model=model)


def test_a_base_url_without_a_scheme_is_refused():
    with pytest.raises(ConfigError, match="http://"):
        OpenAIChat("m", base_url="localhost:8000/v1")


async def test_a_server_that_is_down_is_named_without_its_password(ask, waits, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}/v1"
        stream = await ask(OpenAIChat("m", base_url=f"http://me:hunter2@{address}?key=hunter2"))
    assert f"could not be reached at http://{address}." in logged(stream, caplog)
    assert "could not be reached" in stream.last["message"]
    assert b"127.0.0.1" not in stream.raw and "hunter2" not in caplog.text


@pytest.mark.parametrize(
    ("status", "cause"),
    [(400, "Bad key [key]"), (401, "OPENAI_API_KEY"), (404, "Check the model id")],
)
async def test_a_rejection_is_explained_once_and_without_the_key(ask, fake, status, cause, caplog):
    step = {"status": status, "body": {"error": {"message": f"Bad key {KEY}"}}}
    stream = await ask(fake.model(step, api_key=KEY))
    assert cause in logged(stream, caplog)
    assert KEY.encode() not in stream.raw and KEY not in caplog.text
    assert len(fake.requests) == 1


@pytest.mark.parametrize("headers", [{"api-key": KEY}, {"Authorization": f"Token {KEY}"}])
async def test_a_key_in_a_header_is_not_quoted_either(ask, fake, headers, caplog):
    step = {"status": 403, "body": {"error": {"message": f"Bad key {KEY}"}}}
    stream = await ask(fake.model(step, headers=headers))
    assert "Bad key [key]" in logged(stream, caplog)


async def test_a_redirect_is_not_followed(ask, fake, caplog):
    step = {"status": 307, "headers": {"Location": f"{fake.url}/chat/completions"}}
    assert "HTTP 307" in logged(await ask(fake.model(step)), caplog)
    assert len(fake.requests) == 1


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_busy_server_is_asked_again_after_retry_after(ask, fake, waits, status):
    busy = {"status": status, "headers": {"Retry-After": "7"}}
    assert (await ask(fake.model({"attempts": [busy, busy, "Hello."]}))).text == "Hello."
    assert waits == [7, 7]


async def test_retry_after_ms_beats_retry_after(ask, fake, waits):
    busy = {"status": 429, "headers": {"retry-after-ms": "1250", "Retry-After": "2"}}
    assert (await ask(fake.model({"attempts": [busy, "Hello."]}))).text == "Hello."
    assert waits == [1.25]


SPENT = {"error": {"message": "Check your plan.", "code": "insufficient_quota"}}


@pytest.mark.parametrize("step", [{"status": 429, "body": SPENT}, {"deltas": [{"chunk": SPENT}]}])
async def test_a_spent_quota_is_not_retried(ask, fake, waits, step):
    assert "quota" in (await ask(fake.model(step))).one("RUN_ERROR")["message"]
    assert len(fake.requests) == 1


PRIVATE = {
    "error": {
        "message": "Not for org-acme",
        "metadata": {"provider_name": "Azure", "raw": f"10.0.0.7 refused {KEY}\n\x1b[2J"},
    }
}


@pytest.mark.parametrize(
    "step",
    [
        *({"status": status, "body": PRIVATE} for status in (400, 403, 404, 429, 500)),
        {"text": "Half", "deltas": [{"chunk": PRIVATE}]},
    ],
)
async def test_a_providers_words_reach_only_the_log(serve, fake, step, caplog):
    member = Agent("member", model=fake.model(step, api_key=KEY, max_retries=0))
    lead = fake.model({"calls": [{"name": "member", "args": {"input": "Go"}}]}, "Sorry.")
    client = await serve(Team("lead", model=lead, members=[member]))
    stream = await client.send("Hi")
    shown = json.dumps([stream.events, await client.thread(), fake.asked(lead)])
    assert not re.search(r"acme|Azure|10\.0\.0|127\.0\.0", shown)
    [reference] = re.findall(r"ref_\w+", stream.one("SUBAGENT_ERROR")["message"])
    [line] = [line for line in caplog.messages if reference in line]
    assert r"Not for org-acme. Azure said: 10.0.0.7 refused [key]\n\x1b[2J" in line


async def test_retry_after_may_be_a_date(ask, fake, waits):
    busy = {"status": 429, "headers": {"Retry-After": formatdate(time.time() + 55, usegmt=True)}}
    assert (await ask(fake.model({"attempts": [busy, "Hello."]}))).text == "Hello."
    assert 1 < waits[0] <= 55


async def test_retries_are_bounded_and_back_off(ask, fake, waits, caplog):
    stream = await ask(fake.model({"status": 502, "body": "<html>"}, max_retries=3))
    assert "HTTP 502: Bad Gateway" in logged(stream, caplog)
    assert len(fake.requests) == 4
    assert waits[0] < waits[1] < waits[2]


async def test_an_hour_of_retry_after_fails_at_once(ask, fake, waits):
    stream = await ask(fake.model({"status": 429, "headers": {"Retry-After": "3600"}}))
    assert "is busy" in stream.one("RUN_ERROR")["message"]
    assert waits == []


async def test_the_models_own_timeout_is_named(ask, fake, caplog):
    stream = await ask(fake.model({"stall": "s"}, timeout=0.2, max_retries=0))
    assert "timeout of 0.2 s" in logged(stream, caplog)


@pytest.mark.parametrize("linger", [0, 0.02])
async def test_the_connection_is_reused_after_done(serve, fake, monkeypatch, linger):
    monkeypatch.setattr(openai_chat, "LINGER_SECONDS", 30)
    client = await serve(Agent("a", model=fake.model({"text": "Hello.", "linger": linger})))
    for thread in "abc":
        await client.send("Hi", thread)
    assert fake.peers == [fake.peers[0]] * 3


async def test_a_body_that_stays_open_after_done_does_not_hold_the_run(ask, fake):
    stream = await ask(fake.model({"text": "Hello.", "stall": "s", "stall_at": "end"}))
    assert (stream.outcome, stream.text) == ("success", "Hello.")
    await until(lambda: fake.hangups == 1)


CACHED = {**USAGE, "prompt_tokens_details": {"cached_tokens": 40}}


@pytest.mark.parametrize(
    ("model", "usage", "price", "cost"),
    [
        pytest.param("gpt-4o", {**USAGE, "cost": 0.5}, Price(1, 2), 0.5, id="the provider's"),
        pytest.param("gpt-4o", {**USAGE, "cost": 0}, Price(1, 2), 0, id="the provider's zero"),
        pytest.param("gpt-4o", USAGE, Price(1, 2), 120e-6, id="configured"),
        pytest.param("gpt-4o", CACHED, Price(1, 2, 0.5), 100e-6, id="configured with a cache"),
        pytest.param("gpt-4o", USAGE, None, 350e-6, id="listed"),
        pytest.param("gpt-4o", CACHED, None, 300e-6, id="listed with a cache"),
    ],
)
async def test_cost_has_an_order_of_sources(ask, fake, model, usage, price, cost):
    stream = await ask(fake.model({"text": "Hello.", "usage": usage}, id=model, price=price))
    assert stream.last["metadata"]["cost"] == pytest.approx(cost)


async def test_the_cost_of_an_unlisted_model_is_absent(ask, fake):
    stream = await ask(fake.model("Hello.", id="home-made"))
    assert stream.last["usage"][0]["totalTokens"] == 110
    assert "cost" not in stream.last.get("metadata", {})


async def test_counts_that_the_server_did_not_give_are_absent(ask, fake):
    stream = await ask(fake.model({"text": "Hello.", "usage": None}, price=Price(1, 2)))
    assert stream.outcome == "success"
    assert b"Tokens" not in stream.raw and b"cost" not in stream.raw
