"""Stock clients finish turns in which another tab answers, writes to the team or stops a card."""

import asyncio

import pytest
from support.front_ends import front_end
from support.live import Office, answer, card, steer, stop_card, user_texts
from support.pausing import approve
from support.waiting import until

NOTE = "Only Europe"
CLIENTS = [
    ("ag-ui", False),
    ("ag-ui-0", True),
    ("assistant-ui", False),
    ("assistant-ui", True),
    ("tanstack", False),
    ("tanstack", True),
]


@pytest.fixture(params=CLIENTS, ids=lambda given: given[0] + "-flat" * given[1])
async def tabs(request, serve, node, cleanup):
    """The team, a stock client, and another tab, which always sees the cards."""
    name, flat = request.param
    office = Office()
    client, other = await serve(office.team, flat=flat), await serve(office.team)
    ui = await cleanup.enter_async_context(front_end(node, name, client.url))
    ui.approve = lambda: ui.do(
        "decide" if name == "assistant-ui" else "answer", ui.interrupts[0]["id"], {"approved": True}
    )
    return office, ui, other


def said(ui, role):
    """The texts that it shows as this role's."""
    found = []
    for message in (m for m in ui.messages if m["role"] == role):
        body = message.get("parts") or message.get("content") or []
        parts = [{"type": "text", "text": body}] if isinstance(body, str) else body
        found += [p.get("text") or p.get("content") for p in parts if p["type"] == "text"]
    return found


async def waiting(other):
    async def asked():
        return (await other.thread())["interrupts"]

    await until(asked)
    return (await asked())[0]


async def member(other, name):
    async with other.follow() as stream:
        return await card(stream, name)


async def assert_finished(office, ui, other, ran):
    """It shows the reply once and waits for nothing, and its next message follows on."""
    replies = "".join(said(ui, "assistant"))
    assert (replies.count("Done."), NOTE in replies) == (1, False), ui.messages
    assert (ui.interrupts, office.ran) == ([], ran)
    await ui.do("send", "Again")
    assert [text for text in user_texts(office.team.model) if text != NOTE] == ["Go", "Again"]
    assert len((await other.thread())["branches"]) == 1


async def test_another_tab_answers_writes_and_stops_a_card_in_mid_run(tabs):
    office, ui, other = tabs
    running = asyncio.create_task(ui.do("send", "Go"))
    await office.searching.wait()
    await steer(other, NOTE)
    await answer(other, approve(await waiting(other)))
    await stop_card(other, await member(other, "scout"))
    await running
    assert NOTE in user_texts(office.team.model)
    office.free.set()
    await assert_finished(office, ui, other, [80])


async def test_it_answers_after_a_run_that_had_a_message(tabs):
    office, ui, other = tabs
    running = asyncio.create_task(ui.do("send", "Go"))
    await office.searching.wait()
    await steer(other, NOTE)
    await stop_card(other, await member(other, "scout"))
    await running
    office.free.set()
    await ui.approve()
    await assert_finished(office, ui, other, [80])


@pytest.mark.parametrize("act", ["answers", "answers slowly", "writes", "stops the card"])
async def test_it_holds_an_interrupt_while_another_tab(tabs, act):
    office, ui, other = tabs
    office.free.set()
    await ui.do("send", "Go")
    go_on = asyncio.Event()

    async def slowly(request):
        await go_on.wait()
        return "Done."

    if act == "answers slowly":
        office.team.model.steps[1] = slowly
        asyncio.get_running_loop().call_later(0.5, go_on.set)
    if act == "writes":
        await steer(other, NOTE)
    elif act == "stops the card":
        await stop_card(other, await member(other, "clerk"))
    else:
        await answer(other, approve(await waiting(other)))
    if act != "answers slowly":
        await other.events()
    await ui.approve()
    await assert_finished(office, ui, other, [] if act == "stops the card" else [80])


async def test_the_flat_mode_names_no_card_in_the_events_of_inputs(serve):
    office = Office()
    flat, other = await serve(office.team, flat=True), await serve(office.team)
    async with flat.start("Go") as stream:
        await office.searching.wait()
        await steer(other, NOTE, subagentRunId=(scout := await member(other, "scout")))
        office.free.set()
        await stream.finish()
    await steer(other, "Be quick", subagentRunId=(clerk := await member(other, "clerk")))
    seen = [await flat.thread()]
    assert seen[0]["queuedMessages"][0]["content"] == "Be quick"
    await answer(other, approve(stream.interrupts[0]))
    seen += [stream.events, (replay := await flat.events()).events, await flat.thread()]
    seen.append((await flat.send()).events)

    assert len(replay.of("CUSTOM", name="cuecard.read")) >= 2
    assert [word for word in ("subagentRunId", scout, clerk) if word in str(seen)] == []
