"""Any FastAPI dependency as `auth`, and the user that tools get from it."""

import asyncio
import logging
import sys
from dataclasses import dataclass
from subprocess import PIPE
from typing import Annotated
from uuid import UUID

import pytest
from fastapi import Cookie, Depends, FastAPI, Header
from fastapi.security import HTTPBasic, HTTPBasicCredentials, HTTPBearer
from starlette.authentication import UnauthenticatedUser
from support.crashes import SHORT, mortal
from support.pausing import above, approve, calls
from support.users import AUTH, signed, stored_bytes, token
from support.waiting import until

from cuecard import AGUI, Agent, ConfigError, RunContext, tool
from cuecard.testing import Call, Chat, ScriptedModel

BACKGROUND = {"background": True}


@dataclass
class Account:
    id: int
    password: str = "hunter2"


def giving(user):
    return lambda: user


def watcher(fake, seen, first="Wait.", **options):
    @tool(**options)
    def who(ctx: RunContext) -> str:
        seen.append((ctx.user, ctx.user_id, ctx.token))
        return repr(ctx)

    model = fake.model(calls("who") | {"text": first}, "Done.", id="watcher")
    return Agent("watcher", model=model, tools=[who])


async def test_two_users_with_the_same_ids_run_apart_at_once(serve, fake):
    client = await serve(Agent("a", model=fake.model({"text": "Hi.", "stall": "both"})), auth=AUTH)
    async with (
        client.start("Apples", runId="r", headers=signed("ann")) as anns,
        client.start("Pears", runId="r", headers=signed("Ann")) as others,
    ):
        await until(lambda: fake.stalled["both"] == 2)
        await client.http.post("/threads/t/cancel", headers=signed("Ann"))
        fake.release("both")
        assert (await anns.finish()).outcome == "success"
        assert (await others.finish()).outcome == "cancelled"
    assert b"Pears" not in (await client.events(headers=signed("ann"))).raw


@pytest.mark.parametrize(
    ("user", "status"),
    [
        *((user, 200) for user in ("ann", 0, UUID(int=7), Account(7), {"sub": "a"}, {"id": 7})),
        *((user, 401) for user in (None, False, "", {}, Account(None), UnauthenticatedUser())),
        *((user, 500) for user in (True, object(), {"password": "hunter2"}, "x" * 257, ["ann"])),
    ],
    ids=lambda value: type(value).__name__,
)
async def test_only_something_that_names_a_user_lets_a_caller_in(serve, caplog, user, status):
    client = await serve(Agent("a", model="openai:x"), auth=giving(user))
    got = await client.http.get("/threads")
    assert got.status_code == status
    assert "hunter2" not in got.text + caplog.text


@pytest.mark.parametrize("auth", [True, "jwt", Depends(AUTH), HTTPBearer()])
def test_what_would_check_nobody_is_refused(auth):
    with pytest.raises(ConfigError, match="auth"):
        AGUI(Agent("a", model="openai:x"), auth=auth)


async def test_a_dependency_has_its_own_dependencies_and_can_be_overridden(serve, fake):
    def account(claims: Annotated[dict, Depends(AUTH.claims)], tenant: Annotated[int, Header()]):
        yield {"id": f"{tenant}/{claims['sub']}"}

    seen, app = [], FastAPI()
    app.include_router(AGUI(watcher(fake, seen), auth=account).get_router())
    client = await serve(app)
    lacking = await client.http.get("/threads", headers=signed("ann"))
    assert (lacking.status_code, lacking.json()) == (401, {"detail": "tenant: Field required"})
    whole = signed("ann") | {"Tenant": "3"}
    assert (await client.http.get("/threads?limit=0", headers=whole)).status_code == 422
    await client.send("Go", headers=whole)
    app.dependency_overrides[account] = giving("tester")
    await client.send("Go")
    assert [user for user, *_ in seen] == [{"id": "3/ann"}, "tester"]


async def test_only_a_listed_site_can_act_with_a_users_cookie(serve):
    def session(name: Annotated[str, Cookie()]):
        return name

    origins = ["*", "https://app.example.com"]
    client = await serve(Agent("a", model="openai:x"), auth=session, cors_origins=origins)
    for origin, status in [
        (client.url, 200),
        ("https://app.example.com", 200),
        ("https://other.example.com", 403),
        ("http://localhost:1", 403),
    ]:
        got = await client.http.get("/threads", headers={"Origin": origin, "Cookie": "name=ann"})
        assert got.status_code == status, origin
    anonymous = await client.http.get("/threads", headers={"Origin": "https://other.example.com"})
    assert (anonymous.status_code, anonymous.headers["access-control-allow-origin"]) == (401, "*")


async def test_nor_with_the_password_that_a_browser_remembers(serve):
    def named(given: Annotated[HTTPBasicCredentials, Depends(HTTPBasic())]):
        return given.username

    client = await serve(Agent("a", model="openai:x"), auth=named, cors_origins=["*"])
    for origin, status in [(client.url, 200), ("https://a.example", 403), ("http://[::1]:1", 403)]:
        got = await client.http.get("/threads", headers={"Origin": origin}, auth=("ann", "secret"))
        assert got.status_code == status, origin


async def test_a_resumed_tool_gets_the_user_and_token_of_the_answer_and_neither_is_kept(
    serve, fake, caplog
):
    caplog.set_level(logging.DEBUG)
    seen, user = [], Account(7)
    team = above(fake, watcher(fake, seen, requires_approval=True), 2)
    client = await serve(team, auth=giving(Account(7, "hunter2, once")))
    paused = await client.send("Go", headers={"Authorization": "Bearer t0ken-first"})
    await client.agui.close()

    client = await serve(team, auth=giving(user))
    resume = [approve(paused.interrupts[0])]
    done = await client.send(resume=resume, headers={"Authorization": "Bearer t0ken-second"})
    assert (seen, done.text) == ([(user, "7", "t0ken-second")], "Done.")
    kept = stored_bytes().decode("latin-1") + caplog.text + done.raw.decode()
    assert "RunContext(user_id='7'" in kept
    assert "t0ken" not in kept and "hunter2" not in kept


async def recovered(serve, connect, fake, team, user):
    """The server dies while the watcher's model writes its call."""
    fake.script("watcher", calls("who") | {"stall": "crash"}, "Done.")
    async with mortal(team, auth=giving(user)) as server:
        client = connect(server.url, headers=signed("x"))
        async with client.start("Go", forwardedProps=BACKGROUND):
            await until(lambda: fake.stalled["crash"])
    assert b"hunter2" not in stored_bytes() and b"eyJ" not in stored_bytes()
    fake.release("crash")
    client = await serve(team, auth=giving(user), limits=SHORT)
    return client, await client.events()


@pytest.mark.parametrize("user", ["ann", 7, UUID(int=7)])
async def test_a_recovered_run_has_a_user_that_is_an_id(serve, connect, fake, user):
    seen = []
    _, stream = await recovered(serve, connect, fake, above(fake, watcher(fake, seen), 1), user)
    assert (seen, stream.outcome) == ([(user, str(user), None)], "success")


@pytest.mark.parametrize("depth", [0, 2])
async def test_a_recovered_run_that_needs_a_user_object_waits_for_a_request(
    serve, connect, fake, depth
):
    seen = []
    team = above(fake, watcher(fake, seen), depth)
    client, stream = await recovered(serve, connect, fake, team, Account(7))
    assert (seen, stream.last["code"]) == ([], "token_needed")

    entry = f"team{depth}" if depth else "watcher"
    first = fake.scripts[entry][0]
    fake.script(entry, first, first, "Done.")
    assert (await client.send()).outcome == "success"
    assert seen == [(Account(7), "7", None)]


async def test_a_test_chats_as_a_user():
    def who(ctx: RunContext) -> str:
        return f"{ctx.user.password} {ctx.token}"

    agent = Agent("a", model=ScriptedModel([Call("who"), "Done."]), tools=[who])
    await Chat(agent, user=Account(7), token="t0ken", db="x.db", thread_id="t").send("Go")
    assert agent.model.requests[-1].messages[-1].content == "hunter2 t0ken"
    assert (await Chat(agent, user=7, db="x.db", thread_id="t").reload()).text == "Done."
    with pytest.raises(Exception, match="no such thread"):
        await Chat(agent, user=8, db="x.db", thread_id="t").reload()


async def chatting(*arguments):
    command = (sys.executable, "-m", "cuecard", "chat", *arguments)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    output = b"".join(await process.communicate(b"Go\n"))
    return process.returncode, output.decode()


async def test_the_terminal_takes_its_token_from_the_environment(serve, fake, monkeypatch):
    seen = []
    url = (await serve(watcher(fake, seen), auth=AUTH)).url + "/agui"
    monkeypatch.setenv("TOKEN", given := token("ann"))
    without, good, misused = await asyncio.gather(
        chatting(url), chatting(url, "--token-env", "TOKEN"), chatting(url, "--token-env", given)
    )
    assert without[0] and "401" in without[1] and "--token-env" in without[1]
    assert (good[0], seen) == (0, [("ann", "ann", given)])
    assert misused[0] and given not in misused[1] + good[1]


async def test_the_terminal_runs_a_local_team_as_a_user(tmp_path):
    (tmp_path / "app.py").write_text(
        "from cuecard import Agent\n"
        "from cuecard.testing import ScriptedModel\n"
        "model = ScriptedModel([lambda request: request.instructions])\n"
        "agent = Agent('a', model=model, instructions=lambda ctx: f'Hello, {ctx.user}.')\n"
    )
    status, output = await chatting("app:agent", "--user", "ann")
    assert status == 0 and "Hello, ann." in output
