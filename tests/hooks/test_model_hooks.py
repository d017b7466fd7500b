"""`around_model`."""

import asyncio
from dataclasses import replace

import pytest
from support.guarding import SECRET, all_read, all_stored, hook

from cuecard import AGUI, Agent, Blocked, ConfigError, Limits, Team, ToolError
from cuecard.hooks import ModelReply, ToolCall
from cuecard.testing import Call, Chat, Reply, ScriptedModel


def add(a: int, b: int) -> int:
    return a + b


async def test_hooks_change_the_request_of_every_agent_with_the_servers_outermost():
    def adding(word):
        async def around(ctx, request, proceed):
            said = f"{request.instructions} {word}:{request.agent}:{ctx.deps}"
            return await proceed(replace(request, instructions=said))

        return hook(around)

    clerk = Agent("clerk", model=ScriptedModel(["Ok."]), hooks=[adding("b"), adding("c")])
    model = ScriptedModel([Call("clerk", {"input": "Go"}), "Done."])
    chat = Chat(Team("lead", model=model, members=[clerk]), hooks=[adding("a")], deps=7)

    assert (await chat.send("Hi")).text == "Done."
    assert clerk.model.requests[0].instructions == " a:clerk:7 b:clerk:7 c:clerk:7"
    assert [request.instructions for request in model.requests] == [" a:lead:7"] * 2


async def test_a_replaced_reply_is_the_only_one_shown_stored_and_read(serve, fake):
    async def around(ctx, request, proceed):
        reply = await proceed(request)
        calls = [replace(call, arguments={"a": 1, "b": 2}) for call in reply.calls]
        return ModelReply(reply.text.replace(SECRET, "***"), calls)

    first = {"reasoning": SECRET, "text": f"It is {SECRET}."}
    model = fake.model(first | {"calls": [{"name": "add", "args": {"a": SECRET}}]}, "Done.")
    client = await serve(Agent("a", model=model, tools=[add]), hooks=[hook(around)])
    stream = await client.send("Hi")

    assert stream.text == "It is ***.Done."
    assert stream.one("TOOL_CALL_RESULT")["content"] == "3"
    assert stream.last["usage"][0]["totalTokens"] == 220
    assert "It is ***." in str(fake.requests[-1]) and "It is ***." in all_stored()
    assert SECRET not in f"{stream.events}{fake.requests}{all_stored()}"


async def test_a_reply_that_is_passed_on_goes_back_to_its_provider_as_it_came(fake):
    async def around(ctx, request, proceed):
        return await proceed(request)

    calls = [{"name": "add", "args": '{"a": 1,  "b": 2}', "id": "x"}, {"name": "add", "args": "{"}]
    calls[1]["id"] = "y"
    sent = []
    for hooks in ([], [hook(around), hook(around)]):
        model = fake.model({"text": "<think>Hm.</think>On it.", "calls": calls}, "Done.")
        await Chat(Agent("a", model=model, tools=[add], hooks=hooks)).send("Hi")
        sent.append([(m.get("content"), m.keys()) for m in fake.requests[-1]["messages"]])
        assert fake.requests[-1]["messages"][1]["tool_calls"][0]["function"] == {
            "name": "add",
            "arguments": calls[0]["args"],
        }
    assert sent[0] == sent[1]


async def test_a_cache_answers_without_a_model_and_within_a_budget():
    cache = {}

    async def around(ctx, request, proceed):
        if (key := len(request.messages)) not in cache:
            cache[key] = await proceed(request)
        return cache[key]

    model = ScriptedModel([Call("add", {"a": 1, "b": 2}), "Three."])
    agent = Agent("a", model=model, tools=[add], hooks=[hook(around)])
    await Chat(agent).send("Sum")
    turn = await Chat(agent, limits=Limits(tokens_per_turn=1, cost_per_turn=0.01)).send("Sum")

    assert (turn.text, turn.tools[0].result, len(model.requests)) == ("Three.", "3", 2)


async def test_a_hook_that_calls_tools_for_ever_meets_the_limit():
    async def around(ctx, request, proceed):
        return ModelReply(calls=[ToolCall("add", {"a": 1, "b": 2})])

    agent = Agent("a", model=ScriptedModel([]), tools=[add], hooks=[hook(around)])
    turn = await Chat(agent, limits=Limits(model_calls_per_invocation=3)).send("Hi")
    assert turn.error.code == "model_calls_per_invocation"


@pytest.mark.parametrize(("times", "code"), [(2, None), (9, "model_calls_per_run")])
async def test_each_time_that_it_asks_is_charged_and_counted(serve, fake, times, code):
    async def around(ctx, request, proceed):
        replies = [await proceed(request) for _ in range(times)]
        return replies[0]

    agent = Agent("a", model=fake.model("Hello."), hooks=[hook(around)])
    stream = await (await serve(agent, limits=Limits(model_calls_per_run=3))).send("Hi")

    assert (stream.last.get("code"), len(fake.requests)) == (code, min(times, 3))
    assert stream.last["usage"][0]["totalTokens"] == 110 * len(fake.requests)


async def test_a_reply_streams_where_the_hook_asks_for_that(serve, fake):
    async def around(ctx, request, proceed):
        return await proceed(request, stream=True)

    model = fake.model({"text": "Hello there.", "stall": "s"})
    client = await serve(Agent("a", model=model, hooks=[hook(around), hook(around)]))
    async with client.start("Hi") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        fake.release("s")
        assert (await stream.finish()).text == "Hello there."


async def blocks(ctx, request, proceed):
    raise Blocked("No.")


async def refuses(ctx, request, proceed):
    raise ToolError("Over your quota.")


async def breaks(ctx, request, proceed):
    raise KeyError(SECRET)


async def forgets(ctx, request, proceed):
    await proceed(request)


async def garbles(ctx, request, proceed):
    return ModelReply(calls=[{"name": "add"}])


async def replaces_late(ctx, request, proceed):
    await proceed(request, stream=True)
    return "Other."


@pytest.mark.parametrize(
    ("around", "code", "said"),
    [
        (blocks, "blocked", "No."),
        (refuses, "hook_failed", "Over your quota."),
        (breaks, "hook_failed", 'The hook "Mine" failed: KeyError (reference'),
        (forgets, "hook_failed", "must return a ModelReply or text, not NoneType"),
        (garbles, "hook_failed", "a list of ToolCalls"),
        (replaces_late, "hook_failed", "cannot replace a reply that it has let stream"),
    ],
)
async def test_a_hook_that_fails_fails_its_agent_and_asks_no_other_model(around, code, said):
    spare = ScriptedModel(["Spare."])
    agent = Agent("a", model=[ScriptedModel(["Hi."]), spare], hooks=[hook(around)])
    turn = await Chat(agent).send("Hi")

    assert turn.error.code == code and said in turn.error.message
    assert SECRET not in str(turn.events) and not spare.requests
    assert "another one is asked" not in str(turn.events)


async def test_a_models_failure_passes_through_to_the_next_model():
    asked = []

    async def around(ctx, request, proceed):
        asked.append(request.model_id)
        return await proceed(request)

    models = [ScriptedModel([Reply("Half", error="Down.")]), ScriptedModel(["Hi."], model_id="b")]
    turn = await Chat(Agent("a", model=models, hooks=[hook(around)])).send("Hi")
    assert (turn.text, asked) == ("Hi.", ["scripted", "b"])


async def test_no_model_is_asked_once_the_hook_has_returned():
    kept = []

    async def around(ctx, request, proceed):
        kept.append((proceed, request))
        return "Mine."

    agent = Agent("a", model=ScriptedModel(["Hi."]), hooks=[hook(around)])
    assert (await Chat(agent).send("Hi")).text == "Mine."
    with pytest.raises(Exception, match="after it had returned"):
        await kept[0][0](kept[0][1])
    assert all_read(agent) == "[]"


async def test_a_hook_that_swallows_a_stop_is_stopped():
    entered = asyncio.Event()

    async def around(ctx, request, proceed):
        entered.set()
        try:
            await asyncio.Future()
        except asyncio.CancelledError:
            return "Still here."

    async with Chat(Agent("a", model=ScriptedModel([]), hooks=[hook(around)])) as chat:
        await chat.start("Hi")
        await entered.wait()
        turn = await chat.stop()
    assert (turn.status, turn.text) == ("stopped", "")


class Misspelt:
    async def around_tools(self, ctx, call, proceed): ...


class Sync:
    def around_tool(self, ctx, call, proceed): ...


class Short:
    async def around_model(self, request, proceed): ...


@pytest.mark.parametrize(
    ("hooks", "said"),
    [
        ([Short], '"Short" .* is a class'),
        ([blocks], '"blocks" .* has neither'),
        ([Misspelt()], '"Misspelt" .* has around_tools'),
        ([Sync()], r'"Sync" .* async def around_tool\(self, ctx, call, proceed\)'),
        ([Short()], r'"Short" .* async def around_model\(self, ctx, request, proceed\)'),
        (hook(blocks), "must be a list"),
    ],
)
def test_a_hook_of_the_wrong_shape_is_refused_by_name(hooks, said):
    agent = Agent("a", model=ScriptedModel([]))
    for build in (
        agent.clone,
        lambda hooks: AGUI(agent, hooks=hooks),
        lambda hooks: Chat(agent, hooks=hooks),
    ):
        with pytest.raises(ConfigError, match=said):
            build(hooks=hooks)
