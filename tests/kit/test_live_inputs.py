"""The kit answers, writes to the team and stops a card, in mid-run and on a waiting turn."""

import pytest
from support.live import Office, script, user_texts

from cuecard import Agent, RunContext, Team, tool
from cuecard.testing import Call, Chat, RequestError, ScriptedModel


@pytest.fixture(params=["live", "chat"])
def acting(request):
    return lambda chat, live: live if request.param == "live" else chat


async def test_inputs_take_effect_while_a_sibling_works(acting):
    office = Office(refunds=2)
    async with Chat(office.team) as chat:
        live = await chat.start("Go")
        turn = await live.wait_until(lambda turn: len(turn.requests) == 2)
        user, (one, two), (_, scout) = acting(chat, live), turn.requests, turn.groups

        turn = await user.approve(one, edited_args={"euros": 25})
        assert (turn.status, turn.requests) == ("running", [two])
        assert turn.groups[0].tools[0].decision.edited_args == {"euros": 25}
        assert (await user.steer("Only Europe")).posted[0].text == "Only Europe"
        await user.deny(reason="Too much")
        await live.wait_until(lambda turn: turn.groups[0].status == "completed")
        assert (await user.stop_card(scout)).groups[1].status == "stopped"

        turn = await live.finish()
        assert (turn.text, office.ran, turn.posted[0].status) == ("Done.", [25], "read")
        assert user_texts(office.team.model) == ["Go", "Only Europe"]
        assert await chat.reload() == turn


async def test_a_question_is_answered_and_one_card_is_written_to_in_mid_run(acting):
    office = Office()
    asking = script(Call("ask_user", {"questions": [{"question": "Where?"}]}), "Noted.")
    clerk = Agent("clerk", model=asking, ask_user=True)
    async with Chat(Team("lead", model=office.team.model, members=[clerk, office.scout])) as chat:
        live = await chat.start("Go")
        turn = await live.wait_until(lambda turn: turn.requests)
        await acting(chat, live).steer("Be quick", card=turn.groups[1])
        await acting(chat, live).answer("Oslo")
        await live.wait_until(lambda turn: turn.groups[0].status == "completed")
        office.free.set()
        await live.finish()
    assert "Oslo" in asking.requests[-1].messages[-1].content
    assert (user_texts(asking), user_texts(office.scout.model)) == (["Go"], ["Go", "Be quick"])


async def test_a_live_turn_reads_on_when_its_run_had_paused_before_the_answer():
    office = Office(refunds=2)
    office.free.set()
    chat = Chat(office.team)
    live = await chat.start("Go")
    one, two = (await live.finish()).interrupts
    await live.approve(one)
    assert (await live.finish()).interrupts == [two]
    with pytest.raises(RequestError, match=r"422.*editedArgs"):
        await live.approve(edited_args={"euros": "many"})
    await live.approve()
    turn = await live.finish()
    assert (turn.text, office.ran) == ("Done.", [80, 81])
    assert await chat.reload() == turn


async def test_a_waiting_turn_keeps_a_message_and_goes_on_without_a_stopped_card():
    office = Office()
    office.free.set()
    chat = Chat(office.team)
    first = await chat.send("Go")
    assert await chat.steer("Never mind") == first
    turn = await chat.stop_card(first.groups[0])
    assert (turn.text, turn.groups[0].status, office.ran) == ("Done.", "stopped", [])
    assert (turn.posted[0].status, first.groups[0].status) == ("read", "suspended")
    with pytest.raises(RequestError, match="409"):
        await chat.steer("Too late")


async def test_a_remembered_approval_covers_the_next_call():
    @tool(requires_approval=True, remember=True)
    def search() -> str:
        return "Found."

    model = ScriptedModel([Call("search"), Call("search"), "Done."])
    chat = Chat(Agent("a", model=model, tools=[search]))
    await chat.send("Go")
    turn = await chat.approve(remember=True)
    assert (turn.text, turn.tools[1].decision.remembered) == ("Done.", True)


async def test_by_plays_the_approver_and_the_owner_cannot():
    ran = []

    @tool(requires_approval=True, approvers="managers")
    def refund(ctx: RunContext) -> None:
        ran.append((ctx.user, ctx.approved_by, ctx.token))

    desk = Agent("desk", model=script(Call("refund"), "Done."), tools=[refund])
    chat = Chat(desk, user=(ann := {"id": "ann"}), token="secret")
    await chat.send("Go")
    assert ((await chat.approve()).status, ran) == ("suspended", [])
    with pytest.raises(RequestError, match="403"):
        await chat.approve(by="ann")
    turn = await chat.approve(by="mia")
    assert (turn.text, turn.decisions[0].by, ran) == ("Done.", "mia", [(ann, "mia", None)])
    assert await chat.reload() == turn

    await chat.send("Again")
    [decision] = (await chat.deny(by="mia", reason="No")).decisions
    assert (decision.decision, decision.reason, len(ran)) == ("denied", "No", 1)
