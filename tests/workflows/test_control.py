"""Stop, early answers, messages and foreign agents, inside a workflow."""

import asyncio
import contextlib

import pytest
from support.flows import echo, recording, slow
from support.waiting import until

from cuecard import AGUI, Blocked, RemoteAgent, StepError, Team, workflow
from cuecard.testing import Call, Chat, ScriptedModel


def office(started, release):
    worker, after = slow("worker", started, release), echo("after")

    @workflow(members=[worker, after])
    async def job(flow, input):
        try:
            said = await flow.run(worker, input)
        except StepError as error:
            said = error.code
        except asyncio.CancelledError:
            said = "swallowed"
        return await flow.run(after, said)

    model = ScriptedModel([Call("job", {"input": "Go"}), "Done.", "Done."])
    return Team("lead", model=model, members=[job]), after.model


@pytest.mark.parametrize(
    "card, outcome, stopped, then",
    [(None, "cancelled", 2, []), ("job", "success", 2, []), ("worker", "success", 1, ["stopped"])],
)
async def test_stopping_the_turn_the_workflow_or_one_step(serve, card, outcome, stopped, then):
    started = []
    team, after = office(started, asyncio.Event())
    client = await serve(team)
    async with client.start("Go") as stream:
        await stream.until("SUBAGENT_STARTED", name="worker")
        await until(lambda: started)
        key = card and stream.one("SUBAGENT_STARTED", name=card)["subagentRunId"]
        await client.http.post("/threads/t/cancel", json={"subagentRunId": key} if key else None)
        await stream.finish()
    assert stream.outcome == outcome and len(stream.of("SUBAGENT_ERROR", code="stopped")) == stopped
    assert [request.messages[0].content for request in after.requests] == then


async def test_a_message_reaches_the_step_at_work_and_the_later_ones(serve):
    started, release = [], asyncio.Event()
    team, after = office(started, release)
    client = await serve(team)
    async with client.start("Go") as stream:
        await until(lambda: started)
        await client.http.post("/threads/t/messages", json={"id": "m", "content": "Only Europe"})
        release.set()
        await stream.finish()
    assert len(stream.of("CUSTOM", name="cuecard.read")) == 3
    assert after.requests[0].messages[-1].content == "Only Europe"


@pytest.mark.parametrize("nested", [False, True])
async def test_an_answered_branch_goes_on_while_another_works(serve, nested):
    release, ran = asyncio.Event(), []
    worker, note = slow("worker", [], release), recording(ran)

    @workflow(tools=[note])
    async def asking(flow, input):
        return await flow.call(note, what=await flow.ask("Which?"))

    @workflow(members=[worker, asking], tools=[note])
    async def job(flow, input):
        async def own():
            return await flow.call(note, what=await flow.ask("Which?"))

        async with asyncio.TaskGroup() as tasks:
            first = tasks.create_task(flow.run(asking, input) if nested else own())
            second = tasks.create_task(flow.run(worker, input))
        return f"{first.result()} {second.result()}"

    client = await serve(job)
    async with client.start("Go") as stream:
        asked = await stream.until("CUSTOM", name="cuecard.interrupt")
        entry = {"interruptId": asked["value"]["id"], "status": "resolved"}
        resume = [entry | {"payload": {"answers": ["tea"]}}]
        await client.http.post("/threads/t/answers", json={"resume": resume})
        await until(lambda: ran)
        release.set()
        await stream.finish()
    assert stream.text == "tea worker" and ran == ["tea"]


async def test_a_remote_agent_that_pauses_is_a_step(serve):
    ran = []
    pay = recording(ran, "pay", requires_approval=True)
    model = ScriptedModel([Call("pay", {"what": "rent"}), "Paid."])
    there = await serve(Team("bank", model=model, tools=[pay]), db="there.db")
    bank = RemoteAgent(f"{there.url}/agui", name="bank")

    @workflow(members=[bank])
    async def job(flow, input):
        return f"{await flow.run(bank, input)} {await flow.ask('Fine?')}"

    chat = Chat(job)
    await chat.send("Go")
    await chat.approve()
    assert (await chat.answer("Yes.")).text == "Paid. Yes." and ran == ["rent"]


async def test_the_function_has_the_deps_and_its_reply_reaches_on_turn_end():
    ended = []

    @workflow
    async def greet(flow, input):
        return f"{flow.ctx.deps}, {input}"

    async with contextlib.AsyncExitStack() as stack:
        agui = AGUI(greet, deps="Hello", on_turn_end=ended.append)
        stack.push_async_callback(agui.close)
        await agui.run("Ann")
        assert (await until(lambda: ended))[0].text == "Hello, Ann"


async def test_a_model_that_replaces_a_workflow_reads_its_replies():
    @workflow
    async def greet(flow, input):
        return "Hello."

    before, later = Chat(greet, db="t.db"), ScriptedModel(["", "Still here."])
    await before.send("Hi")
    await Chat(Team("greet", model=later), db="t.db", thread_id=before.thread_id).send("And?")
    assert later.requests[0].messages[1].text == "Hello."


async def test_guards_see_its_input_and_hooks_its_calls():
    def guard(ctx, text):
        if "spam" in text:
            raise Blocked("No.")
        return text.replace("1234", "****")

    class Watching:
        async def around_tool(self, ctx, call, proceed):
            seen.append(call.name)
            return await proceed(call)

    def wrap(text):
        return [text]

    seen = []

    @workflow(tools=[wrap], input_guards=[guard], hooks=[Watching()])
    async def job(flow, input):
        return (await flow.call(wrap, text=input))[0]

    chat = Chat(job)
    assert (await chat.send("PIN 1234")).text == "PIN ****"
    assert (await chat.send("Some spam")).events[-1]["code"] == "blocked" and seen == ["wrap"]
