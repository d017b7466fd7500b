"""What a workflow's steps do, as the entry and as a member."""

import asyncio
import datetime
from collections import Counter

import pytest
from pydantic import BaseModel, Field
from support.flows import echo, recording, slow

from cuecard import Agent, Limits, Member, Price, StepError, Team, ToolError, tool, workflow
from cuecard.testing import Call, Chat, Reply, ScriptedModel


class Plan(BaseModel):
    title: str = Field(alias="heading")
    topics: list[str]


async def test_it_plans_maps_waits_for_approval_and_replies_with_its_result():
    ran = []
    model = ScriptedModel(['{"heading": "Tea", "topics": ["green", "black"]}'])
    planner, researcher = Agent("planner", model=model, output_schema=Plan), echo("researcher")
    publish = recording(ran, "publish", requires_approval=True)

    @workflow(members=[planner, researcher], tools=[publish])
    async def research(flow, input):
        plan = await flow.run(planner, input)
        notes = await flow.map(researcher, plan.topics)
        await flow.call(publish, what=plan.title)
        return f"{input}: {', '.join(notes)}"

    chat = Chat(research)
    turn = await chat.send("Go")
    assert turn.status == "suspended" and not ran
    turn = await chat.approve()
    assert (turn.status, turn.text) == ("completed", "Go: researcher(green), researcher(black)")
    assert ran == ["Tea"] and len(model.requests) == 1 and len(researcher.model.requests) == 2
    assert (await chat.send("Again")).status == "suspended"


async def test_workflows_nest_in_teams_and_in_each_other_and_keep_their_types():
    @workflow
    async def inner(flow, input) -> Plan:
        return Plan(heading=input, topics=[await flow.ask("Which?", options=["a", "b"])])

    @workflow(members=[inner])
    async def outer(flow, input) -> str:
        """Does it all."""
        plan = await flow.run(inner, input)
        return f"{plan.title} {plan.topics}"

    model = ScriptedModel([Call("outer", {"input": "Tea"}), lambda r: r.messages[-1].content])
    chat = Chat(Team("lead", model=model, members=[outer]))
    assert (await chat.send("Go")).status == "suspended"
    assert (await chat.answer("b")).text.startswith("Tea ['b']")
    assert model.requests[0].tools[0].description == "Does it all."


async def test_a_tools_result_comes_back_as_its_type():
    def day() -> datetime.date:
        return datetime.date(2027, 1, 2)

    def maybe(value) -> str | None:
        return value

    def untyped(value):
        return value

    def liar() -> int:
        return "many"

    @workflow(tools=[day, maybe, untyped, liar])
    async def read(flow, input):
        assert await flow.call(day) == datetime.date(2027, 1, 2)
        for value in ("null", None):
            assert await flow.call(maybe, value=value) == value
        for value in ("5", 5, {"a": [1]}, 2**70):
            assert await flow.call("untyped", value=value) == value
        with pytest.raises(StepError, match="does not fit its type"):
            await flow.call(liar)
        return {"ok": True}

    assert (await Chat(read).send("Go")).text == '{"ok":true}'


async def test_a_step_that_does_not_succeed_raises_with_its_cause():
    def broken():
        raise ToolError("No ink.")

    gated = recording([], "gated", requires_approval=True)
    failing = Agent("failing", model=ScriptedModel([Reply(error="Down.")]))

    @workflow(members=[failing], tools=[broken, gated])
    async def careful(flow, input):
        steps = [flow.call(broken), flow.call(gated, other=1), flow.run(failing, "x")]
        errors = await asyncio.gather(*steps, flow.call(gated, what="x"), return_exceptions=True)
        assert "No ink." in str(errors[0]) and "Too dear" in str(errors[3])
        errors += await flow.map(failing, ["y"], return_exceptions=True)
        return " ".join(f"{error.step}:{error.code}" for error in errors)

    chat = Chat(careful)
    await chat.send("Go")
    assert (await chat.deny(reason="Too dear")).text == (
        "broken:tool_error gated:tool_error failing:model_error gated:denied failing:model_error"
    )


async def test_map_keeps_order_and_shows_the_rest_as_queued():
    working = Counter()

    async def answer(request):
        working["now"] += 1
        working["most"] = max(working["most"], working["now"])
        await asyncio.sleep(0.02 if request.messages[0].content == "0" else 0.001)
        working["now"] -= 1
        return request.messages[0].content

    worker = Agent("worker", model=ScriptedModel([answer]))

    @workflow(members=[worker])
    async def many(flow, input):
        return "".join(await flow.map(worker, range(7), at_once=3))

    turn = await Chat(many).send("Go")
    assert turn.text == "0123456" and working["most"] == 3
    names = Counter(event.get("name") for event in turn.events)
    assert names["cuecard.queued"] == names["cuecard.started"] == 4


async def test_the_first_failure_in_a_map_stops_the_rest_and_fails_the_turn():
    async def answer(request):
        return (
            Reply(error="Down.") if request.messages[0].content == "b" else await asyncio.Future()
        )

    worker = Agent("worker", model=ScriptedModel([answer]))

    @workflow(members=[worker])
    async def many(flow, input):
        await flow.map(worker, ["a", "b", "c"])

    turn = await Chat(many).send("Go")
    codes = [event["code"] for event in turn.events if event["type"].endswith("_ERROR")]
    assert codes == ["model_error", "stopped", "stopped", "model_error"]
    assert "Down." in turn.events[-1]["message"]


async def test_a_timeout_stops_its_step_and_the_function_goes_on():
    started = []
    stuck = slow("stuck", started, asyncio.Event())

    @workflow(members=[stuck])
    async def impatient(flow, input):
        try:
            return await asyncio.wait_for(flow.run(stuck, input), 0.1)
        except TimeoutError:
            return await flow.ask("What now?")

    chat = Chat(impatient)
    turn = await chat.send("Go")
    assert [e["content"] for e in turn.events if "content" in e] == ["The workflow stopped it."]
    assert (await chat.answer("Leave it")).text == "Leave it" and len(started) == 1


async def test_it_spends_nothing_itself_and_its_steps_keep_to_the_budget():
    price = Price(input=1e6, output=1e6)
    talker = Agent("talker", model=ScriptedModel(["one two three"], price=price))

    @workflow(members=[talker])
    async def talk(flow, input):
        for _ in range(int(input)):
            await asyncio.gather(flow.run(talker, "go"), return_exceptions=True)
        return "Done with many words."

    end = (await Chat(talk).send("2")).events[-1]
    assert [usage["totalTokens"] for usage in end["usage"]] == [8] and end["metadata"]["cost"] == 8
    turn = await Chat(talk, limits=Limits(tokens_per_turn=10)).send("100")
    assert turn.events[-1]["code"] == "tokens_per_turn" and len(talker.model.requests) == 2 + 3


async def test_the_kit_scripts_the_agents_inside_by_name():
    writer = Agent("writer", model="openai:gpt-5", output_schema=Plan)
    seat = Member(writer, name="scribe")

    @workflow(members=[seat])
    async def write(flow, input):
        plans = [await flow.run(each, input) for each in (writer, seat, "scribe")]
        return "".join(plan.title for plan in plans)

    models = {"writer": ScriptedModel(['{"heading": "x", "topics": []}'])}
    assert (await Chat(write, models=models).send("Go")).text == "xxx"


async def test_a_bound_method_and_an_edited_approval_work_as_for_a_model():
    class Shop:
        @tool(requires_approval=True, editable=True)
        def refund(self, euros: int) -> int:
            return euros

    shop = Shop()

    @workflow(tools=[shop.refund])
    async def refund(flow, input):
        return f"{await flow.call(shop.refund, euros=90) + 1} {await flow.ask('Fine?')}"

    chat = Chat(refund)
    await chat.send("Go")
    await chat.approve(edited_args={"euros": 40})
    assert (await chat.answer("yes")).text == "41 yes"
