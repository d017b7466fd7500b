"""Members as cards: links, parallel work, groups, failures, usage and limits."""

import asyncio

import pytest
from pydantic import BaseModel

from cuecard import Agent, Limits, Member, Price, RunContext, Team
from cuecard.testing import Call, Chat, Reply, ScriptedModel, Usage


def agent(name, *steps, price=None, **options):
    model = ScriptedModel(steps, each_turn=True, price=price, model_id=f"{name}-model")
    return Team(name, model=model, **options)


def ask(name, task="Do it"):
    return Call(name, {"input": task})


def of_type(turn, kind):
    return [event for event in turn.events if event["type"] == kind]


def chain(length):
    """A lead with `length` levels of members below it, as a list from the top."""
    agents = [agent(f"level{length}", "Bottom.")]
    for level in reversed(range(length)):
        agents.insert(0, agent(f"level{level}", ask(agents[0].name), "Done.", members=agents[:1]))
    return agents


async def test_a_delegation_is_a_call_with_a_card_under_it():
    analyst = agent("sql_analyst", "There are 3.", title="Analyzing", description="Knows sales.")
    lead = agent("lead", ask("sql_analyst", "Count orders"), "Three.", members=[analyst])
    turn = await Chat(lead).send("How many?")
    [call], [card], [started] = turn.tools, turn.groups, of_type(turn, "SUBAGENT_STARTED")
    assert (card.title, card.task, card.status) == ("Analyzing", "Count orders", "completed")
    assert card.text == card.result == call.result == "There are 3."
    assert (turn.text, call.label, call.card) == ("Three.", "Analyzing", card)
    assert (started["name"], started["description"]) == ("sql_analyst", "Analyzing")
    assert started["parentToolCallId"] == call.id
    assert "parentSubagentRunId" not in started
    [offered] = lead.model.requests[0].tools
    assert (offered.description, offered.parameters["required"]) == ("Knows sales.", ["input"])


async def test_a_member_reads_only_its_task_and_its_parent_only_its_result():
    def look() -> str:
        return "inner finding"

    member = agent("member", Reply("inner words", [Call("look")]), "Result.", tools=[look])
    lead = agent("lead", ask("member", "The task"), "Done.", members=[member])
    chat = Chat(lead)
    await chat.send("A secret")
    await chat.send("Again")
    assert [message.content for message in member.model.requests[2].messages] == ["The task"]
    history = str(lead.model.requests[-1].messages)
    assert "A secret" in history and "Result." in history
    assert "inner" not in history


async def test_a_parent_may_know_a_member_by_another_name():
    seat = Member(agent("analyst", "Done."), name="numbers", description="Counts.")
    turn = await Chat(agent("lead", ask("numbers"), "Done.", members=[seat])).send("Go")
    assert (turn.tools[0].name, turn.groups[0].title) == ("numbers", "Analyst")


async def test_cards_nest_down_to_the_depth_limit():
    chat = Chat(chain(8)[0])
    turn = card = await chat.send("Go")
    for level in range(1, 9):
        [card] = card.children
        assert (card.agents, card.status) == ([f"level{level}"], "completed")
    assert (card.text, card.children) == ("Bottom.", [])
    assert await chat.reload() == turn


async def test_a_delegation_past_the_depth_limit_is_refused_by_name():
    lead, middle, bottom = chain(2)
    turn = await Chat(lead, limits=Limits(delegation_depth=1)).send("Go")
    [refused] = turn.groups[0].tools
    assert (refused.status, list(bottom.model.requests)) == ("failed", [])
    assert "delegation_depth" in refused.result
    assert middle.model.requests[-1].messages[-1].failed


@pytest.mark.parametrize("names", [("left", "right"), ("left", "left")])
async def test_delegates_that_stream_at_once_get_separate_cards_and_no_mixed_text(names):
    both = asyncio.Barrier(2)

    async def repeat(request):
        await both.wait()
        return f"{request.messages[0].content} " * 30

    members = [Agent(name, model=ScriptedModel([repeat], pace=0.001)) for name in set(names)]
    calls = [ask(names[0], "tick"), ask(names[1], "tock")]
    turn = await Chat(agent("lead", calls, "Done.", members=members)).send("Go")
    assert [(card.task, card.text) for card in turn.groups] == [
        ("tick", "tick " * 30),
        ("tock", "tock " * 30),
    ]
    edges = [event["type"] for event in turn.events if event["type"].startswith("SUBAGENT_")]
    assert edges == ["SUBAGENT_STARTED"] * 2 + ["SUBAGENT_FINISHED"] * 2


async def test_two_agents_of_one_group_are_two_ids_on_the_wire_and_one_card():
    planner = agent("planner", "A plan.", group="charts", title="Planning")
    painter = agent("painter", "A chart.", group="charts", title="Painting")
    lead = agent("lead", ask("planner"), ask("painter"), "Done.", members=[planner, painter])
    turn = await Chat(lead).send("Go")
    assert len({event["subagentRunId"] for event in of_type(turn, "SUBAGENT_STARTED")}) == 2
    [card] = turn.groups
    assert (card.title, card.agents) == ("Painting", ["planner", "painter"])
    assert (card.text, card.result) == ("A plan.\n\nA chart.", "A chart.")


async def test_a_members_events_carry_its_id_and_its_state_is_the_runs():
    def note(ctx: RunContext) -> None:
        ctx.state["seen"] = True
        ctx.progress("Noting")

    steps = [Reply(reasoning="Hm.", calls=[Call("note")]), "Noted."]
    member = agent("member", *steps, tools=[note], tool_labels={"note": "Taking a note"})
    turn = await Chat(agent("lead", ask("member"), "Done.", members=[member])).send("Go")
    [card] = turn.groups
    kinds = [event["type"] for event in turn.events]
    inside = turn.events[kinds.index("SUBAGENT_STARTED") : kinds.index("SUBAGENT_FINISHED")]
    assert {e.get("subagentRunId") for e in inside if e["type"] != "STATE_DELTA"} == {card.id}
    assert [(call.label, call.progress) for call in card.tools] == [("Taking a note", "Noting")]
    assert (card.reasoning, turn.state) == ("Hm.", {"seen": True})


async def test_a_failed_members_partial_text_is_no_result_and_the_others_go_on():
    broken = agent("broken", Reply("The total is 4", error="The model went away."))
    members = [broken, agent("sound", "Fine.")]
    lead = agent("lead", [ask("broken"), ask("sound")], "Partly done.", members=members)
    turn = await Chat(lead).send("Go")
    failed, fine = turn.groups
    assert (failed.status, failed.text, failed.result) == ("failed", "The total is 4", None)
    assert (failed.error.code, fine.status, turn.status) == (
        "model_error",
        "completed",
        "completed",
    )
    told = lead.model.requests[-1].messages[-2]
    assert told.failed and "The model went away." in told.content
    assert "The total" not in told.content


async def test_a_call_in_a_reply_that_then_failed_never_runs():
    ran = []

    def pay() -> None:
        ran.append(True)

    member = agent("member", Reply(calls=[Call("pay")], error="Cut off."), tools=[pay])
    turn = await Chat(agent("lead", ask("member"), "Sorry.", members=[member])).send("Go")
    assert (ran, turn.groups[0].tools[0].status, turn.status) == ([], "failed", "completed")


@pytest.mark.parametrize("place", ["model", "instructions"])
async def test_a_bug_in_a_member_fails_its_card_and_is_concealed(place, caplog):
    def bug(_):
        raise KeyError("sk-secret")

    member = agent("member", bug) if place == "model" else agent("member", "Hi", instructions=bug)
    turn = await Chat(agent("lead", ask("member"), "Sorry.", members=[member])).send("Go")
    assert (turn.groups[0].status, turn.text) == ("failed", "Sorry.")
    assert "KeyError" in turn.groups[0].error.message
    assert "sk-secret" in caplog.text and "sk-secret" not in str(turn.events)


async def test_a_delegation_without_a_task_starts_no_card():
    lead = agent("lead", Call("member", {"task": "x"}), "Sorry.", members=[agent("member", "Hi")])
    turn = await Chat(lead).send("Go")
    assert (turn.groups, turn.tools[0].status) == ([], "failed")
    assert "input" in turn.tools[0].result


@pytest.mark.parametrize("ending", ["failed", "stopped"])
async def test_a_thread_replays_and_goes_on_after_a_run_that_did_not_complete(ending, serve, fake):
    member = Agent("member", model=fake.model({"text": "Half of it", "stall": "member"}))
    after = {"attempts": [{"status": 400}]} if ending == "failed" else "Unused."
    first = {"calls": [{"name": "member", "args": {"input": "Go"}}]}
    lead = Team("lead", model=fake.model({"attempts": [first, "Again."]}, after), members=[member])
    client = await serve(lead)
    async with client.start("Go") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        await client.cancel() if ending == "stopped" else fake.release("member")
        await stream.finish()
    assert stream.outcome == {"failed": "error", "stopped": "cancelled"}[ending]
    second = await client.send("Next")
    assert (second.text, len(fake.asked(member.model))) == ("Again.", 1)
    assert (await client.events()).events == stream.events + second.events


async def test_each_card_counts_its_own_calls_and_the_run_counts_all(fake):
    def model(*steps):
        return fake.model(*steps, price=Price(input=1000, output=10_000))

    def delegating(name):
        return model({"calls": [{"name": name, "args": {"input": "Go"}}]}, "Done.")

    inner = Agent("inner", model=model("Done."))
    outer = Team("outer", model=delegating("inner"), members=[inner])
    turn = await Chat(Team("lead", model=delegating("outer"), members=[outer])).send("Go")
    [card] = turn.groups
    assert [(one.usage, one.cost) for one in (card.children[0], card, turn)] == [
        (Usage(100, 10, 110), pytest.approx(0.2)),
        (Usage(200, 20, 220), pytest.approx(0.4)),
        (Usage(500, 50, 550), pytest.approx(1.0)),
    ]
    assert sorted(entry["totalTokens"] for entry in turn.events[-1]["usage"]) == [110, 220, 220]


async def test_one_call_without_a_price_leaves_the_runs_cost_unknown():
    members = [agent("priced", "Done.", price=Price(1e6, 1e6)), agent("unpriced", "Done.")]
    calls = [ask("priced"), ask("unpriced")]
    turn = await Chat(agent("lead", calls, "Done.", price=Price(1, 1), members=members)).send("Go")
    priced, unpriced = turn.groups
    assert (priced.cost, unpriced.cost, turn.cost) == (priced.usage.total_tokens, None, None)


async def test_a_provider_that_reports_no_usage_gives_none_and_not_zero(fake):
    member = Agent("member", model=fake.model({"text": "Done.", "usage": None}))
    turn = await Chat(agent("lead", ask("member"), "Done.", members=[member])).send("Go")
    assert (turn.groups[0].usage, turn.groups[0].cost) == (None, None)


def tick() -> None: ...


async def test_a_member_that_never_ends_fails_by_name_and_its_parent_goes_on():
    member = agent("member", *[Call("tick")] * 9, tools=[tick])
    lead = agent("lead", ask("member"), "Sorry.", members=[member])
    turn = await Chat(lead, limits=Limits(model_calls_per_invocation=3)).send("Go")
    assert (turn.text, len(member.model.requests)) == ("Sorry.", 3)
    assert "model_calls_per_invocation" in turn.groups[0].error.message


async def test_the_runs_limit_counts_the_model_calls_of_every_agent():
    member = agent("member", *[Call("tick")] * 9, tools=[tick])
    lead = agent("lead", [ask("member")] * 3, "Done.", members=[member])
    turn = await Chat(lead, limits=Limits(model_calls_per_run=7)).send("Go")
    assert len(lead.model.requests) + len(member.model.requests) == 7
    assert (turn.status, {card.status for card in turn.groups}) == ("failed", {"failed"})
    assert "model_calls_per_run" in turn.error.message


async def test_an_output_schema_that_raises_fails_only_its_member(serve, fake):
    class Order(BaseModel):
        id: int

        def model_post_init(self, context):
            raise KeyError("a secret")

    clerk = Agent("clerk", model=fake.model('{"id": 1}'), output_schema=Order)
    model = fake.model({"calls": [{"name": "clerk", "args": {"input": "Go"}}]}, "Sorry.")
    stream = await (await serve(Team("lead", model=model, members=[clerk]))).send("Hi")

    assert "KeyError" in stream.one("SUBAGENT_ERROR")["message"]
    assert stream.text == "Sorry." and b"a secret" not in stream.raw
