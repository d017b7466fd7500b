"""Members that remember, bounded parallel work, fallback models, clones and dependencies."""

import asyncio
from pathlib import Path

import pytest
from support.client import run_input, user
from support.guarding import hook
from support.live import Office, answer, asked, card, stop_card, told, user_texts
from support.pausing import approve
from support.waiting import until

from cuecard import Agent, ConfigError, Limits, Member, RunContext, Team, tool
from cuecard.testing import Call, Chat, Reply, ScriptedModel


def relaying(member):
    """A lead that gives each word of the user's message to its member as a task, all at once."""

    def tasks(request):
        return [Call(member, {"input": word}) for word in request.messages[-1].content.split()]

    return ScriptedModel([tasks, "Done."], each_turn=True)


def analyst(**options):
    return Agent("analyst", model=ScriptedModel(["Noted."], each_turn=True), **options)


@pytest.mark.parametrize("memory", [True, False])
async def test_a_member_remembers_its_branch_across_a_restart(serve, memory):
    member = analyst(memory=memory)
    team = Team("lead", model=relaying("analyst"), members=[member])
    client = await serve(team)
    await client.send(messages=[user("sales", "one")])
    await client.send(messages=[user("Europe", "two")])
    assert user_texts(member.model) == ["sales"] * memory + ["Europe"]
    await client.agui.close()

    await (await serve(team)).send(messages=[user("sales", "one"), user("Asia", "two")])
    assert user_texts(member.model) == ["sales"] * memory + ["Asia"]


@pytest.mark.parametrize("max_parallel", [None, 1])
async def test_parallel_calls_each_see_what_was_there_before_them(max_parallel):
    member = analyst(memory=True)
    chat = Chat(
        Team("lead", model=relaying("analyst"), members=[member], max_parallel=max_parallel)
    )
    for words in ("a", "b c", "d"):
        await chat.send(words)
    seen = ["".join(m.content for m in r.messages[::2]) for r in member.model.requests]
    assert seen == ["a", "ab", "ac", "abcd"]


async def test_two_members_with_one_name_remember_apart():
    one, two = analyst(memory=True), analyst(memory=True)
    steps = [Call("one", {"input": "first"}), Call("two", {"input": "second"}), "Done."]
    seats = [Member(one, "one"), Member(two, "two")]
    await Chat(Team("lead", model=ScriptedModel(steps), members=seats)).send("Go")
    assert user_texts(two.model) == ["second"]


async def test_calls_past_max_parallel_are_queued_and_one_can_be_stopped_there(serve):
    working, free = [], asyncio.Event()

    async def work(request):
        working.append(request.messages[0].content)
        await free.wait()
        return "Worked."

    member = Agent("worker", model=ScriptedModel([work]))
    client = await serve(Team("lead", model=relaying("worker"), members=[member], max_parallel=2))
    async with client.start("a b c d") as stream:
        queued = [(await stream.until("CUSTOM", name="cuecard.queued"))["value"] for _ in "cd"]
        await until(lambda: len(working) == 2)
        assert (await stop_card(client, queued[0]["subagentRunId"])).json() == {"stopped": True}
        assert working == ["a", "b"] and await card(stream, "worker")
        free.set()
        await stream.finish()
    assert (working, told(stream, "started"), stream.text) == (list("abd"), queued[1:], "Done.")


async def test_a_call_that_waits_for_the_user_holds_no_place(serve):
    free = asyncio.Event()

    @tool(requires_approval=True)
    def pay() -> str:
        return "Paid."

    async def search() -> str:
        await free.wait()
        return "Found."

    model = ScriptedModel([[Call("pay"), Call("search")], "Done."])
    client = await serve(Agent("a", model=model, tools=[pay, search], max_parallel=1))
    async with client.start("Go") as stream:
        await answer(client, approve(await asked(stream)))
        await stream.until("CUSTOM", name="cuecard.queued")
        free.set()
        await stream.finish()
    assert [result["content"] for result in stream.of("TOOL_CALL_RESULT")] == ["Found.", "Paid."]


async def test_a_waiting_card_stops_at_once_though_its_parent_has_no_place(serve):
    office = Office()
    desk = Team("desk", model=relaying("clerk"), members=[office.clerk])
    tasks = [Call(name, {"input": "Go"}) for name in ("desk", "scout")]
    model = ScriptedModel([tasks, "Done."])
    client = await serve(Team("lead", model=model, members=[desk, office.scout], max_parallel=1))
    async with client.start("Go") as stream:
        await asked(stream)
        await office.searching.wait()
        stopping = stop_card(client, await card(stream, "clerk"))
        assert (await asyncio.wait_for(stopping, 4)).json() == {"stopped": True}
        office.free.set()
        await stream.finish()
    assert (stream.text, office.ran) == ("Done.", [])


async def test_the_next_model_is_asked_when_one_fails_before_it_has_shown_anything(fake):
    down, spare = fake.model({"status": 500}, max_retries=0), ScriptedModel(["Here."])
    turn = await Chat(Agent("a", model=[down, ScriptedModel([]), spare])).send("Hi")
    assert (turn.text, len(turn.notices), turn.usage.output_tokens) == ("Here.", 2, 1)


async def test_a_model_that_fails_in_mid_reply_is_not_followed_and_the_last_failure_counts():
    spare = ScriptedModel([Reply(error="Also down.")])
    broken = await Chat(Agent("a", model=[ScriptedModel([Reply("Ha", error="Cut.")]), spare])).send(
        "Hi"
    )
    assert (broken.error.message, len(spare.requests)) == ("Cut.", 0)
    turn = await Chat(Agent("a", model=[ScriptedModel([]), spare])).send("Hi")
    assert turn.error.message == "Also down."


@pytest.mark.parametrize("limit", ["tokens_per_turn", "model_calls_per_run"])
async def test_a_limit_that_a_hook_meets_is_no_reason_to_ask_the_next_model(limit):
    async def twice(ctx, request, proceed):
        await proceed(request)
        return await proceed(request)

    spare = ScriptedModel(["Spare."])
    agent = Agent("a", model=[ScriptedModel(["Hello."]), spare], hooks=[hook(twice)])
    turn = await Chat(agent, limits=Limits(**{limit: 1})).send("Hi")
    assert (turn.error.code, len(spare.requests), turn.notices) == (limit, 0, [])


async def test_suggestions_fall_back_too(serve):
    spare = ScriptedModel(["Spare."])
    client = await serve(Agent("a", model=[ScriptedModel([]), spare]))
    got = await client.http.post("/copilotkit/agent/default/suggest", json=run_input("Next?"))
    assert "Spare." in got.text


async def test_a_clone_has_the_changes_and_the_original_has_none():
    def pay() -> str:
        return "Paid."

    original = Team("desk", model=ScriptedModel([Call("pay"), "Done."]), tools=(t for t in [pay]))
    careful = original.clone(name="careful_desk", gates=["pay"])

    assert (type(careful), careful.title, original.title) == (Team, "Careful desk", "Desk")
    assert (await Chat(careful).send("Go")).status == "suspended"
    assert (await Chat(original).send("Go")).status == "completed"
    with pytest.raises(ConfigError, match='no "tool" to change'):
        original.clone(tool=[])


async def test_deps_reach_instructions_gates_and_tools_and_are_not_stored():
    @tool(requires_approval=lambda ctx, args: ctx.deps["secret"] != "hunter2")
    def look(ctx: RunContext) -> int:
        return len(ctx.deps["secret"])

    model = ScriptedModel([Call("look"), "Done."])
    agent = Agent("a", model=model, tools=[look], instructions=lambda ctx: ctx.deps["shop"])
    turn = await Chat(agent, deps={"secret": "hunter2", "shop": "Acme"}, db="t.db").send("Go")
    assert (turn.tools[0].result, model.requests[0].instructions) == ("7", "Acme")
    assert not any(b"hunter2" in file.read_bytes() for file in Path().glob("t.db*"))


@pytest.mark.parametrize("options", [{"model": []}, {"max_parallel": 0}, {"max_parallel": True}])
def test_wrong_options_are_refused(options):
    with pytest.raises(ConfigError, match='"a"'):
        Agent("a", **{"model": ScriptedModel([]), **options})
