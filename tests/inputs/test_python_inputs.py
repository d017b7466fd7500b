"""`agui.answer`, `agui.steer` and the stop of one card."""

import asyncio

import pytest
from support.live import Office, script, user_texts
from support.pausing import approve
from support.waiting import until

from cuecard import AGUI, Agent, Refusal, RunContext, tool
from cuecard.testing import Call


@pytest.fixture
def interface(cleanup):
    def interface(team, **options):
        cleanup.push_async_callback((agui := AGUI(team, **options)).close)
        return agui

    return interface


async def test_a_live_turn_takes_each_input_from_another_interface(interface):
    office = Office()
    handle = await interface(office.team).start("Go", thread_id="t", user="ann")
    [asked], other = await until(lambda: handle.turn.requests), interface(office.team)

    for _ in range(2):
        assert await other.steer("t", "Only Europe", user="ann", message_id="m") == "m"
    [first] = await other.answer("t", approve(asked), user="ann")
    [again] = await other.answer("t", approve(asked), user="ann")
    assert (first["by"], first["accepted"], again["accepted"]) == ("ann", True, False)
    await office.searching.wait()
    await other.steer("t", "Hurry", user="ann", card=(scout := handle.turn.groups[1]))
    assert await other.stop("t", user="ann", card=scout)

    turn = await handle
    assert (turn.text, turn.groups[1].status, office.ran) == ("Done.", "stopped", [80])
    assert [message.to for message in turn.posted] == [None, scout.id]
    assert user_texts(office.team.model).count("Only Europe") == 1


def test_a_script_that_answers_or_stops_a_card_sees_that_run_through():
    office = Office()
    office.free.set()
    office.team.model.pace = 0.05
    agui = AGUI(office.team)
    for name in "ab":
        turn = asyncio.run(agui.run("Go", thread_id=name, run_id="r"))
        if name == "a":
            asyncio.run(agui.answer(name, approve(turn.interrupts[0])))
        else:
            asyncio.run(agui.stop(name, card=turn.groups[0]))
        assert not asyncio.run(agui.stop(name))  # Nothing is left to stop.
        assert asyncio.run(agui.run("Go", thread_id=name, run_id="r")).text == "Done."


async def test_in_a_server_an_answer_returns_once_it_is_stored(serve):
    office = Office()
    office.free.set()
    client = await serve(office.team)
    [asked] = (await client.send("Go")).interrupts
    office.team.model.steps[1] = lambda request: asyncio.Event().wait()
    await client.agui.answer("t", approve(asked))
    assert await client.agui.stop("t")


async def test_wrong_inputs_are_refused_as_the_routes_refuse_them(interface):
    office = Office()
    office.free.set()
    agui = interface(office.team)
    [asked] = (await agui.run("Go", thread_id="t", user="ann")).interrupts
    for status, call in [
        (404, agui.answer("t", approve(asked), user="bob")),
        (404, agui.answer("t", approve({"id": "made\0up"}), user="ann")),
        (422, agui.answer("t", user="ann")),
        (422, agui.answer("t", asked, user="ann")),
        (422, agui.steer("t", " ", user="ann")),
        (413, agui.steer("t", "x" * 20_001, user="ann")),
        (404, agui.steer("t", "Hi", user="ann", card="sub_0")),
        (422, agui.stop("t", user="ann", card="")),
    ]:
        with pytest.raises(Refusal) as refusal:
            await call
        assert refusal.value.status == status
    assert office.ran == []


async def test_a_user_who_is_an_approver_answers_as_one(interface):
    ran, people = [], {name: {"id": name, "boss": name != "bob"} for name in ("ann", "bob", "mia")}

    @tool(requires_approval=True, approvers="managers")
    def refund(ctx: RunContext) -> None:
        ran.append((ctx.user["id"], ctx.approved_by))

    agui = interface(
        Agent("desk", model=script(Call("refund"), "Done."), tools=[refund]),
        auth=lambda: None,
        load_user=people.get,
        approvers={"managers": lambda user: user["boss"]},
    )
    [asked] = (await agui.run("Go", thread_id="t", user="ann")).interrupts
    for thread, name, status in [("t", "ann", 403), ("t", "bob", 404), ("other", "mia", 404)]:
        with pytest.raises(Refusal) as refusal:
            await agui.answer(thread, approve(asked), user=name)
        assert refusal.value.status == status
    [decision] = await agui.answer("t", approve(asked), user="mia")
    assert (decision["by"], ran) == ("mia", [("ann", "mia")])
