"""An agent passes the conversation on, and the other answers in its own voice."""

import asyncio
import itertools
from pathlib import Path

import pytest
from support.client import run_input, user
from support.crashes import mortal, until_cut
from support.pausing import PANEL, approve, calls

from cuecard import AGUI, Agent, ConfigError, Limits, RemoteAgent, load, tool
from cuecard.testing import Call, Chat, Reply, ScriptedModel

TO_BILLING, TO_TRIAGE = Call("transfer_to_billing", {"note": "Order 7"}), Call("transfer_to_triage")


def lookup() -> str:
    return "Ann, order 7"


def desk(triage, billing, **options):
    billing = Agent("billing", model=ScriptedModel(billing), handoffs=["triage"], **options)
    return Agent("triage", model=ScriptedModel(triage), tools=[lookup], handoffs=[billing])


def speakers(stream):
    return [(e["name"], e["metadata"]["title"]) for e in stream.of("TEXT_MESSAGE_START")]


async def test_the_specialist_answers_as_the_reply_and_keeps_the_customer(serve):
    team = desk([TO_BILLING, "Back here."], ["Refunded.", "Still me.", TO_TRIAGE])
    client = await serve(team)
    first = await client.send("Refund", tools=[PANEL])
    await client.agui.close()
    client = await serve(team)
    second, third = await client.send("And?"), await client.send("Something else")

    assert [s.text for s in (first, second, third)] == ["Refunded.", "Still me.", "Back here."]
    assert speakers(first) == speakers(second) == [("billing", "Billing")]
    assert (speakers(third), first.of("SUBAGENT_STARTED")) == ([("triage", "Triage")], [])
    request = team.handoffs[0].model.requests[0]
    assert [t.name for t in request.tools] == ["transfer_to_triage", "open_panel"]
    assert request.messages[0].content == "Refund" and "Order 7" in request.messages[1].content


async def test_an_edit_goes_back_to_whoever_spoke_there(serve):
    def by_words(request):
        return TO_BILLING if request.messages[-1].content == "Refund" else "Hello."

    client = await serve(desk([by_words] * 3, ["Refunded."]))
    await client.send(messages=[user("Hi", "one")])
    await client.send(messages=[user("Refund", "two")])
    edited = await client.send(messages=[user("Hi", "one"), user("Thanks", "two")])
    assert speakers(edited) == [("triage", "Triage")]


async def test_the_next_model_gets_no_call_of_a_tool_that_it_lacks(serve, fake):
    billing = Agent("billing", model=fake.model("Refunded.", id="billing"))
    step = calls("lookup", "transfer_to_billing") | {"text": "One moment.", "reasoning": "Hm"}
    triage = Agent("triage", model=fake.model(step), tools=[lookup], handoffs=[billing])
    await (await serve(triage)).send("Refund")
    [request] = fake.asked("billing")
    assert {message["role"] for message in request["messages"]} == {"user"}
    record = request["messages"][1]["content"]
    assert all(part in record for part in ('"triage"', "One moment.", "Ann, order 7"))


async def test_it_waits_for_the_calls_beside_it_and_only_the_first_counts():
    @tool(requires_approval=True)
    def note() -> str:
        return "Noted."

    one, two = (Agent(name, model=ScriptedModel([name])) for name in ("one", "two"))
    step = [Call("transfer_to_one"), Call("transfer_to_two"), Call("note")]
    chat = Chat(Agent("top", model=ScriptedModel([step]), tools=[note], handoffs=[one, two]))
    assert (await chat.send("Hi")).text == ""
    turn = await chat.approve()
    assert [call.status for call in turn.tools] == ["completed", "failed", "completed"]
    assert turn.text == "one"


@pytest.mark.parametrize("stopped", [False, True])
async def test_it_holds_though_its_turn_ends_before_the_calls_beside_it(stopped):
    team = desk([[TO_BILLING, Call("lookup")], "Still triage."], ["Billing here."] * 2)
    chat = Chat(team.clone(gates=["lookup"]))
    await chat.send("Refund")
    if stopped:
        await chat.stop()
    assert [(await chat.send("Hello?")).text for _ in range(2)] == ["Billing here."] * 2


async def test_inside_a_member_it_stays_in_that_card():
    lead = ScriptedModel([Call("triage", {"input": "Refund"}), "Done."], each_turn=True)
    chat = Chat(Agent("lead", model=lead, members=[desk([TO_BILLING], ["Refunded."])]))
    for _ in range(2):
        turn = await chat.send("Hi")
        assert ([card.result for card in turn.groups], turn.text) == (["Refunded."], "Done.")


async def test_ping_pong_meets_its_limit_and_the_thread_goes_on():
    team = desk([TO_BILLING] * 2, [TO_TRIAGE, TO_TRIAGE, "Here."])
    chat = Chat(team, limits=Limits(handoffs_per_turn=3))
    assert (await chat.send("Hi")).error.code == "handoffs_per_turn"
    assert (await chat.send("Hello?")).text == "Here."


async def test_the_kit_scripts_an_agent_behind_a_hand_off_by_name():
    chat = Chat(desk([TO_BILLING], []), models={"billing": ScriptedModel(["Scripted."])})
    assert (await chat.send("Hi")).text == "Scripted."


async def test_a_speaker_that_the_team_has_lost_gives_way_to_the_entry_agent(serve):
    await (await serve(desk([TO_BILLING], ["Refunded."]))).send("Refund")
    alone = Agent("triage", model=ScriptedModel(["", "Me again."]))
    assert (await (await serve(alone)).send("And?")).text == "Me again."


@pytest.mark.parametrize("messages", [[], [user("And?")]], ids=["alone", "with a message"])
async def test_an_approval_for_a_lost_speaker_runs_no_namesake_of_its_tool(serve, messages):
    team = desk([TO_BILLING], [Call("lookup")], tools=[lookup], gates=["lookup"])
    [interrupt] = (await (await serve(team)).send("Refund")).interrupts
    alone = Agent("triage", model=ScriptedModel(["", "Me again."]), tools=[lookup])
    rest = await (await serve(alone)).send(messages=messages, resume=[approve(interrupt)])
    assert "no longer has" in rest.one("TOOL_CALL_RESULT")["content"] and rest.text == "Me again."


async def test_it_survives_a_crash_at_every_commit(connect):
    @tool(requires_approval=True)
    def pay() -> str:
        return "Paid."

    for commit in itertools.count(1):
        team = desk([Reply("Wait.", [TO_BILLING])], [Call("pay"), "Refunded."], tools=[pay])
        body, db = run_input("Refund"), f"{commit}.db"
        async with mortal(team, db=db) as server:
            server.crash_at(commit, landed=True)
            await until_cut(connect(server.url).open(body))
            if not server.dead:
                break
        async with mortal(team, db=db) as server:
            client = connect(server.url)
            [interrupt] = (await client.post(body)).interrupts
            rest = await client.send(resume=[approve(interrupt)])
        assert (speakers(rest), rest.text) == ([("billing", "Billing")], "Refunded."), commit
    assert commit > 3


@pytest.mark.parametrize(("first", "second"), [(3, 1), (1, 3)])
async def test_each_speaker_keeps_its_own_max_parallel(first, second):
    async def work() -> str:
        await asyncio.sleep(0)
        return "Worked."

    steps = [[Call("work")] * 3, "Done."]
    billing = Agent("billing", model=ScriptedModel(steps), tools=[work], max_parallel=second)
    model = ScriptedModel([Call("work"), TO_BILLING])
    triage = Agent("triage", model=model, tools=[work], handoffs=[billing], max_parallel=first)
    turn = await Chat(triage).send("Go")
    assert sum(event.get("name") == "cuecard.queued" for event in turn.events) == 3 - second


RING = """
entry: triage
agents:
  triage: {model: "openai:gpt-5-mini", handoffs: [billing]}
  billing: {model: "openai:gpt-5-mini", handoffs: [triage]}
"""
SWARM = """
entry: desk
agents:
  triage: {model: "openai:gpt-5-mini"}
  billing: {model: "openai:gpt-5-mini"}
orchestrations:
  desk: {mode: swarm, agents: [triage, billing], entry_name: triage, max_handoffs: 3}
"""


def loaded(text):
    Path("team.yaml").write_text(text)
    return load("team.yaml")


@pytest.mark.parametrize("name", ["triage", "front"])
@pytest.mark.parametrize("source", [None, RING, SWARM], ids=["python", "file", "swarm"])
async def test_a_hand_off_comes_back_to_a_clone_and_the_original_keeps_its_own(source, name):
    original = loaded(source) if source else desk([], [])
    for agent in (original.clone(name=name, instructions="Cloned"), original):
        first = ScriptedModel([TO_BILLING, "Back."])
        back = ScriptedModel([Call(f"transfer_to_{agent.name}"), "Lost."])
        turn = await Chat(agent, models={agent.name: first, "billing": back}).send("Hi")
        assert (turn.text, first.requests[-1].instructions) == ("Back.", agent.instructions)


async def test_a_clone_of_a_swarm_starts_each_turn_with_its_first_agent():
    models = {
        "triage": ScriptedModel([TO_BILLING, "First again."]),
        "billing": ScriptedModel(["Refunded.", "Still me."]),
    }
    chat = Chat(loaded(SWARM).clone(title="Desk"), models=models)
    assert [(await chat.send("Hi")).text for _ in range(2)] == ["Refunded.", "First again."]


def named(name, **options):
    return Agent(name, model=ScriptedModel([]), **options)


@pytest.mark.parametrize(
    ("handoffs", "cause"),
    [
        (["nobody"], 'hands off to "nobody", and no agent has that name'),
        (["top"], "which is itself"),
        ([3], "cannot hand off to 3"),
        ("billing", "must be a list"),
        ([named("a"), named("a")], 'another tool named "transfer_to_a"'),
        ([named("a", handoffs=[named("top")])], 'two agents named "top"'),
        ([RemoteAgent("http://127.0.0.1:1/agui", name="far")], "Make that one a member"),
    ],
)
def test_a_hand_off_that_cannot_work_is_refused_before_any_run(handoffs, cause):
    with pytest.raises(ConfigError, match=cause):
        AGUI(named("top", handoffs=handoffs))


async def test_the_capabilities_say_so(serve):
    found = (await (await serve(desk([], []))).http.get("/capabilities")).json()["multiAgent"]
    assert (found["supported"], found["handoffs"], found["delegation"]) == (True, True, False)
