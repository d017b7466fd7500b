"""Without auth, the operator reaches the threads that Python code ran for users."""

import pytest
from support.client import OPERATOR, run_input
from support.pausing import approve, calls
from support.users import AUTH, signed

from cuecard import Agent, RunContext, tool
from cuecard.testing import Call, ScriptedModel


@tool(requires_approval=True)
def pay(ctx: RunContext) -> str:
    return f"Paid for {ctx.user}, approved by {ctx.approved_by}."


@pytest.mark.parametrize("auth", [None, "none"])
async def test_only_the_operator_lists_opens_and_answers_a_users_thread(serve, connect, fake, auth):
    agent = Agent("a", model=fake.model(calls("pay"), "Done."), tools=[pay])
    anybody = await serve(agent, auth=auth)
    [asked] = (await anybody.agui.run("Pay", thread_id="daily", user="ann")).interrupts
    operator, answer = connect(anybody.url, headers=OPERATOR), {"resume": [approve(asked)]}

    for headers in ({}, dict.fromkeys(OPERATOR, "a-key-that-is-not-the-key")):
        http = connect(anybody.url, headers=headers).http
        assert (await http.get("/threads", params={"known": "daily"})).json()["threads"] == []
        assert (await http.get("/threads/daily")).status_code == 404
        assert (await http.post("/threads/daily/answers", json=answer)).status_code == 404

    assert (await operator.http.post("/threads/daily/answers", json=answer)).status_code == 200
    result = (await operator.events("daily")).one("TOOL_CALL_RESULT")
    assert result["content"] == "Paid for ann, approved by None."
    await operator.send("Thanks", "daily")
    [row] = (await operator.threads())["threads"]
    assert (row["id"], row["owner"], row["title"]) == ("daily", "ann", "Pay")


async def test_threads_of_one_id_stay_apart(serve, connect, fake):
    anybody = await serve(Agent("a", model=fake.model("Hello.")))
    operator = connect(anybody.url, headers=OPERATOR)
    for user in ("ann", "bob", None):
        await anybody.agui.run(f"From {user}", thread_id="daily", user=user)

        rows = (await operator.threads())["threads"]

        assert rows[0].get("owner") == user
        for row in rows:
            said = (await operator.thread(row["id"]))["messages"][0]["content"]
            assert said == f"From {row.get('owner')}"
    assert (len(rows), rows[0]["id"]) == (3, "daily")
    assert (await anybody.http.get(f"/threads/{rows[1]['id']}")).status_code == 404


async def test_with_auth_the_key_opens_nobodys_thread(serve, connect, fake):
    server = await serve(Agent("a", model=fake.model("Hello.")), auth=AUTH)
    await server.agui.run("Hi", thread_id="daily", user="ann")
    bob = connect(server.url, headers=signed("bob") | OPERATOR)

    assert (await bob.threads())["threads"] == []
    assert (await bob.http.get("/threads/daily")).status_code == 404


@pytest.mark.parametrize("path", ["/agui", "/copilotkit/agent/default/run"])
async def test_the_operators_resume_is_not_recorded_as_the_users(serve, connect, path):
    @tool(requires_approval=True)
    def charge(ctx: RunContext) -> str:
        return f"Charged {ctx.user!r}, approved by {ctx.approved_by}."

    anybody = await serve(
        Agent("a", model=ScriptedModel([Call("charge"), "Done."]), tools=[charge])
    )
    [asked] = (await anybody.agui.run("Pay", thread_id="t", user=7)).interrupts
    operator = connect(anybody.url, headers=OPERATOR)
    await operator.http.post(path, json=run_input(resume=[approve(asked)]))

    result = (await operator.events("t")).one("TOOL_CALL_RESULT")
    assert result["content"] == "Charged 7, approved by None."
