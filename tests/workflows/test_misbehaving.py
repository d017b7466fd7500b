"""Whatever the function does, it starts no step twice and jams no thread."""

import asyncio
import contextlib
import gc
import itertools
import re
import sys

import pytest
from support.flows import echo, recording, slow

from cuecard import Agent, ConfigError, Limits, Team, ToolError, Workflow, tool, workflow
from cuecard.testing import Call, Chat, Reply, ScriptedModel

helper, stranger = echo("helper"), echo("stranger")


async def raises(flow, input):
    raise KeyError("secret")


async def explains(flow, input):
    raise ToolError("No such order.")


async def drops_a_step(flow, input):
    flow.run(helper, input)
    return "Done."


async def takes_the_question_for_its_answer(flow, input):
    answer = flow.ask("Go on?")
    if answer != "no":
        await flow.run(helper, "secret")


async def quotes_a_step(flow, input):
    draft = flow.run(helper, input)
    return await flow.run(helper, f"secret {draft}")


@tool(requires_approval=True)
def wire() -> str:
    return "secret"


async def skips_an_approval(flow, input):
    return wire()


async def exits(flow, input):
    sys.exit("secret")


async def cancels_itself(flow, input):
    asyncio.current_task().cancel()
    await flow.run(helper, input)


async def returns_an_object(flow, input):
    return object()


async def steps_for_ever(flow, input):
    while True:
        with contextlib.suppress(Exception):
            await flow.run(helper, input)


async def sleeps_for_ever(flow, input):
    while True:
        await asyncio.sleep(0.001)


async def spins(flow, input):
    while True:
        await asyncio.sleep(0)


async def maps_for_ever(flow, input):
    await flow.map(helper, itertools.count())


async def insists_on_a_stranger(flow, input):
    for agent in itertools.repeat(stranger):
        with contextlib.suppress(Exception):
            await flow.run(agent, input)


async def passes_an_object(flow, input):
    await flow.run(helper, object())


async def maps_a_string(flow, input):
    await flow.map(helper, input)


async def spoils_the_state(flow, input):
    flow.ctx.state["x"] = object()


async def uses_a_thread(flow, input):
    await asyncio.to_thread(print)


@pytest.mark.parametrize(
    "function, code, words",
    [
        (raises, "workflow_error", r"KeyError \(reference \w+\)"),
        (explains, "workflow_error", "No such order."),
        (exits, "workflow_error", "SystemExit"),
        (cancels_itself, "workflow_error", "CancelledError"),
        (returns_an_object, "workflow_error", "reference"),
        (steps_for_ever, "workflow_steps", "workflow_steps of 5"),
        (sleeps_for_ever, "workflow_steps", "workflow_steps of 5"),
        (spins, "workflow_steps", "without waiting"),
        (maps_for_ever, "workflow_steps", "workflow_steps of 5"),
        (insists_on_a_stranger, "invalid_step", '"stranger" that is not among its members'),
        (passes_an_object, "invalid_step", "JSON cannot hold"),
        (maps_a_string, "invalid_step", "one string"),
        (spoils_the_state, "invalid_state", "not JSON"),
        (drops_a_step, "invalid_step", "no await before flow.run"),
        (takes_the_question_for_its_answer, "invalid_step", "no await before flow.ask"),
        (quotes_a_step, "invalid_step", "no await before flow.run"),
        (skips_an_approval, "invalid_step", "calls wire.* past its approval"),
        (uses_a_thread, "workflow_io", "Do that in a tool"),
    ],
)
async def test_it_fails_its_own_card_and_its_parent_goes_on(function, code, words):
    member = Workflow(function, name="job", members=[helper])
    lead = Team("lead", model=ScriptedModel([Call("job", {"input": "x"}), "Oh."]), members=[member])
    turn = await Chat(lead, limits=Limits(workflow_steps=5)).send("Go")
    [error] = [event for event in turn.events if event["type"] == "SUBAGENT_ERROR"]
    assert error["code"] == code and re.search(words, error["message"])
    assert turn.text == "Oh." and "secret" not in str(turn.events)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
async def test_one_that_catches_everything_around_a_pause_pauses_and_holds_no_task():
    ran = []
    pay, undo = recording(ran, "pay", requires_approval=True), recording(ran, "undo")

    @workflow(tools=[pay, undo])
    async def stubborn(flow, input):
        while True:
            try:
                return await flow.call(pay, what="pay")
            except BaseException:
                flow.ctx.state["spoiled"] = True
                with contextlib.suppress(BaseException):
                    await flow.call(undo, what="undo")

    chat, before = Chat(stubborn), asyncio.all_tasks()
    assert (await chat.send("Go")).status == "suspended"
    assert asyncio.all_tasks() <= before
    assert (await chat.approve()).text == "pay" and ran == ["pay"] and not chat.state
    await chat.send("Again")
    assert (await chat.stop()).status == "stopped" and ran == ["pay"]
    gc.collect()


async def test_tasks_that_are_left_behind_are_stopped_with_their_steps():
    ran, started = [], []
    stuck, pay = (
        slow("stuck", started, asyncio.Event()),
        recording(ran, "pay", requires_approval=True),
    )

    async def wait_for_it():
        while not started:
            await asyncio.sleep(0.005)

    @workflow(members=[stuck], tools=[pay, wait_for_it])
    async def untidy(flow, input):
        left = [flow.run(stuck, input), flow.call(pay, what="x"), asyncio.sleep(3600)]
        tasks = [asyncio.create_task(each) for each in left]
        await flow.call(wait_for_it)
        tasks.append(asyncio.create_task(flow.run(stuck, "never")))
        return "Bye."

    turn = await Chat(untidy).send("Go")
    assert (turn.status, turn.text, turn.interrupts) == ("completed", "Bye.", [])
    assert started == ["Go"] and not ran and [card.status for card in turn.groups] == ["stopped"]


async def test_a_map_that_fails_starts_none_of_its_queued_steps():
    asked = []

    def fail(request):
        asked.append(request.messages[-1].content)
        return Reply(error="Down.")

    shaky = Agent("shaky", model=ScriptedModel([fail], each_turn=True))

    @workflow(members=[shaky])
    async def each(flow, input):
        return await flow.map(shaky, ["a", "b", "c"], at_once=1)

    assert (await Chat(each).send("Go")).status == "failed" and asked == ["a"]


async def test_a_task_that_ticks_for_ever_holds_off_no_pause():
    @workflow
    async def ticking(flow, input):
        async def tick():
            while True:
                await asyncio.sleep(0.3)

        ticker = asyncio.create_task(tick())
        answer = await flow.ask("Well?")
        ticker.cancel()
        return answer

    chat = Chat(ticking)
    assert (await chat.send("Go")).status == "suspended"
    assert (await chat.answer("Fine")).text == "Fine"


def test_a_step_that_is_plainly_not_declared_is_refused_when_it_is_built():
    async def runs(flow, input):
        await flow.run(stranger, input)

    async def calls(flow, input):
        await flow.call("mail")

    async def shadows(flow, input):
        for stranger in [helper]:
            await flow.run(stranger, input)

    with pytest.raises(ConfigError, match=r'"stranger" that is not among its members.*: helper'):
        Workflow(runs, members=[helper])
    with pytest.raises(ConfigError, match='"mail" that is not among its tools'):
        Workflow(calls)
    assert Workflow(shadows, members=[helper]).name == "shadows"


def test_a_function_of_another_shape_is_refused():
    def not_async(flow, input): ...

    async def one_parameter(flow): ...

    for function in (not_async, one_parameter):
        with pytest.raises(ConfigError, match=f'"{function.__name__}" must be written as'):
            workflow(function)
    with pytest.raises(ConfigError, match="takes its options by name"):
        workflow("Researching")
