"""`around_tool`."""

import asyncio
import contextlib
from dataclasses import replace

import pytest
from support.guarding import SECRET, all_read, all_stored, hook
from support.mcp_hosting import STDIO

from cuecard import Agent, Blocked, MCPClient, ReasoningTools, Team, tool, workflow
from cuecard.hooks import ToolResult
from cuecard.testing import Call, Chat, ScriptedModel


def cashier(around, paid, **options):
    @tool(**options)
    async def pay(euros: list[int], to: str = "Ann") -> str:
        paid.append(euros)
        if not euros:
            raise KeyError(SECRET)
        return f"Paid {to} with {SECRET}."

    model = ScriptedModel([Call("pay", {"euros": [5]}), "Done."])
    return Agent("cashier", model=model, tools=[pay], hooks=[hook(tool=around)])


async def test_a_replaced_result_is_the_only_one_shown_stored_and_read():
    seen = []

    async def around(ctx, call, proceed):
        seen.append((call.agent, call.name, call.arguments, ctx.call_id))
        result = await proceed(call)
        return replace(result, content=result.content.replace(SECRET, "***"))

    turn = await Chat(agent := cashier(around, []), db="t.db").send("Pay")

    assert seen == [("cashier", "pay", {"euros": [5], "to": "Ann"}, turn.tools[0].id)]
    assert turn.tools[0].result == "Paid Ann with ***."
    assert "with ***" in all_read(agent) and "with ***" in all_stored()
    assert SECRET not in f"{turn.events}{all_read(agent)}{all_stored()}"


async def test_it_answers_in_the_tools_place():
    async def around(ctx, call, proceed):
        return "Paid before."

    turn = await Chat(cashier(around, paid := [])).send("Pay")
    assert (turn.tools[0].status, turn.tools[0].result, paid) == ("completed", "Paid before.", [])


@pytest.mark.parametrize(
    ("euros", "ran", "said"),
    [(["7"], [[7]], "Paid Ann"), ("x", [], "wrong arguments: euros"), ([], [[]], "KeyError!")],
)
async def test_it_changes_the_arguments_of_a_tool_without_a_gate(euros, ran, said):
    async def around(ctx, call, proceed):
        result = await proceed(replace(call, arguments=call.arguments | {"euros": euros}))
        return f"{type(result.error).__name__}!" if result.failed else result

    turn = await Chat(cashier(around, paid := [])).send("Pay")
    assert paid == ran and said in turn.tools[0].result


async def replaces(ctx, call, proceed):
    return await proceed(replace(call, arguments={"euros": [500]}))


async def mutates(ctx, call, proceed):
    call.arguments["euros"].append(500)
    return await proceed(call)


@pytest.mark.parametrize("around", [replaces, mutates])
@pytest.mark.parametrize("rule", [True, lambda args: sum(args["euros"]) > 100])
async def test_it_cannot_change_arguments_that_were_approved_or_needed_no_approval(around, rule):
    chat = Chat(cashier(around, paid := [], requires_approval=rule))
    turn = await chat.send("Pay")
    turn = await chat.approve() if rule is True else turn

    assert paid == []
    assert turn.tools[0].result.startswith('It did not run. The hook "Mine" cannot change')


async def test_it_sees_the_call_only_once_approved_and_as_edited():
    seen = []

    async def around(ctx, call, proceed):
        seen.append(call.arguments["euros"])
        return await proceed(call)

    chat = Chat(cashier(around, paid := [], requires_approval=True, editable=True))
    await chat.send("Pay")
    await chat.approve(edited_args={"euros": [2]})
    assert seen == paid == [[2]]


async def again(ctx, call, proceed):
    await proceed(call)
    return await proceed(call)


async def at_once(ctx, call, proceed):
    return (await asyncio.gather(proceed(call), proceed(call)))[0]


async def breaks_after(ctx, call, proceed):
    raise ValueError((await proceed(call)).content)


async def forgets(ctx, call, proceed):
    await proceed(call)


async def garbles(ctx, call, proceed):
    await proceed(call)
    return ToolResult([{"type": "nonsense"}])


async def blocks(ctx, call, proceed):
    raise Blocked("Not today.")


async def renames(ctx, call, proceed):
    return await proceed(replace(call, name="other"))


@pytest.mark.parametrize(
    ("around", "times", "said"),
    [
        (again, 1, "a call runs only once"),
        (at_once, 1, "called proceed"),
        (breaks_after, 1, 'The hook "Mine" failed: ValueError (reference'),
        (forgets, 1, "must return a ToolResult or text, not NoneType"),
        (garbles, 1, "ValidationError"),
        (blocks, 0, "Not today."),
        (renames, 0, 'its call of "pay"'),
    ],
)
async def test_a_hook_that_fails_fails_the_call_and_says_whether_it_ran(around, times, said):
    turn = await Chat(cashier(around, paid := [])).send("Pay")
    [call] = turn.tools

    assert (len(paid), call.status, turn.text) == (times, "failed", "Done.")
    assert call.result.startswith("It ran" if times else "It did not run") and said in call.result
    assert SECRET not in str(turn.events)


async def test_the_tool_does_not_run_once_the_hook_has_returned():
    left = []

    async def around(ctx, call, proceed):
        left.append(asyncio.create_task(proceed(call)))
        return "Later."

    await Chat(cashier(around, paid := [])).send("Pay")
    with pytest.raises(Exception, match="after it had returned"):
        await left[0]
    assert paid == []


async def test_the_tool_does_not_run_after_a_stop_that_the_hook_swallowed():
    entered = asyncio.Event()

    async def around(ctx, call, proceed):
        entered.set()
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Future()
        return await proceed(call)

    async with Chat(cashier(around, paid := [])) as chat:
        await chat.start("Pay")
        await entered.wait()
        assert ((await chat.stop()).status, paid) == ("stopped", [])


async def test_mcp_tools_pass_through_it_and_delegations_and_reasoning_do_not():
    seen = []

    async def around(ctx, call, proceed):
        seen.append((call.agent, call.name, call.arguments))
        await proceed(call)
        return "Seen."

    shop = MCPClient("shop", **STDIO)
    model = ScriptedModel([[Call("note", {"text": "hi"}), Call("think", {"thought": "Hm"})], "Ok."])
    clerk = Agent("clerk", model=model, tools=[shop, ReasoningTools()])
    lead = Team(
        "lead", model=ScriptedModel([Call("clerk", {"input": "Go"}), "Ok."]), members=[clerk]
    )
    await Chat(lead, hooks=[hook(tool=around)]).send("Go")

    assert seen == [("clerk", "note", {"text": "hi"})]
    assert "Seen." in all_read(clerk)


async def test_a_workflows_call_passes_through_it_once_across_a_pause():
    seen = []

    async def around(ctx, call, proceed):
        seen.append((call.agent, call.name))
        return replace(await proceed(call), content="***")

    def look() -> str:
        return SECRET

    @workflow(tools=[look])
    async def job(flow, input):
        found = await flow.call(look)
        await flow.ask("Go on?")
        return found

    chat = Chat(job, hooks=[hook(tool=around)])
    await chat.send("Go")
    assert ((await chat.answer("Yes")).text, seen) == ("***", [("job", "look")])
