"""Calls that the front end runs, alone and beside other pauses."""

import pytest
from support.client import user
from support.pausing import PANEL, above, approve, calls, read, resolved, returned

from cuecard import Agent, tool
from cuecard.thread.cards import fold


def look() -> str:
    return "Looked."


def viewer(fake, step=None, **options):
    model = fake.model(step or calls("open_panel"), "Done.", id="viewer")
    return Agent("viewer", model=model, **options)


def pending(stream):
    assert stream.outcome == "success"
    return stream.last["outcome"]["pendingToolCallIds"]


@pytest.mark.parametrize("depth", [0, 2])
async def test_exactly_the_front_end_calls_are_pending(serve, fake, depth):
    step = calls("open_panel", "look", "open_panel")
    client = await serve(above(fake, viewer(fake, step, tools=[look], client_tools=["o*"]), depth))
    first = await client.send("Go", tools=[PANEL])
    one, two = pending(first)
    assert first.one("TOOL_CALL_RESULT")["content"] == "Looked."
    assert pending(await client.send(messages=[returned("invented")])) == [one, two]
    assert pending(await client.send(messages=[returned(two, "Two")])) == [one]
    last = await client.send(messages=[returned(two, "Changed"), returned(one, "", error="Shut")])
    assert last.text == "Done."
    assert [text.strip() for text in read(fake, "viewer")] == [
        "[It failed: Shut]",
        "Looked.",
        "Two",
    ]
    [turn] = fold((await client.events()).events)
    assert (turn.status, turn.pending) == ("completed", [])


async def test_a_member_gets_only_the_tools_that_it_lists(serve, fake):
    client = await serve(above(fake, viewer(fake), 1))
    assert (await client.send("Go", tools=[PANEL])).text == "Done."
    assert 'no tool "open_panel"' in read(fake, "viewer")[0]


async def test_a_server_tool_of_the_same_name_wins(serve, fake):
    client = await serve(viewer(fake, calls("look"), tools=[look]))
    await client.send("Go", tools=[PANEL | {"name": "look"}])
    assert read(fake, "viewer") == ["Looked."]


async def test_an_external_tool_waits_through_a_restart_and_its_body_never_runs(serve, fake):
    team = above(fake, viewer(fake, calls("look"), tools=[tool(external_execution=True)(look)]), 1)
    client = await serve(team)
    [call] = pending(await client.send("Go"))
    await client.agui.close()
    await (await serve(team)).send(messages=[returned(call)])
    assert read(fake, "viewer") == ["Opened."]


@pytest.mark.parametrize(("answered", "told"), [(True, "Opened."), (False, "returned no result")])
async def test_a_new_message_ends_the_wait(serve, fake, answered, told):
    client = await serve(viewer(fake))
    [call] = pending(await client.send("Go", tools=[PANEL]))
    fake.script("viewer", "Fine.")
    results = [returned(call)] if answered else []
    assert (await client.send(messages=[*results, user("Next")])).text == "Fine."
    assert told in read(fake, "viewer")[0]
    await client.events()


async def test_a_stopped_member_reports_what_the_front_end_did(serve, fake):
    client = await serve(above(fake, viewer(fake, client_tools=["*"]), 1))
    [call] = pending(await client.send("Go", tools=[PANEL]))
    fake.script("team1", "Fine.")
    await client.send(messages=[returned(call), user("Next")])
    assert "open_panel({}): Opened." in read(fake, "team1")[0]


@pytest.mark.parametrize("together", [True, False])
async def test_one_step_holds_every_kind_of_call(serve, fake, together):
    def publish() -> str:
        return "Published."

    step = calls("publish", "open_panel", "look", ask_user={"questions": [{"question": "Why?"}]})
    options = {"gates": ["publish"], "ask_user": True, "client_tools": ["*"]}
    client = await serve(above(fake, viewer(fake, step, tools=[publish, look], **options), 2))
    first = await client.send("Go", tools=[PANEL])
    gate, question = first.interrupts
    assert "pendingToolCallIds" not in first.last["outcome"]
    call = first.one("TOOL_CALL_START", toolCallName="open_panel")["toolCallId"]
    resume = [approve(gate), resolved(question, answers=["So"])]
    if not together:
        assert pending(await client.send(resume=resume)) == [call]
    assert (await client.send(messages=[returned(call)], resume=resume)).text == "Done."
    answer = '[{"question":"Why?","answer":"So"}]'
    assert read(fake, "viewer") == ["Published.", "Opened.", "Looked.", answer]
    await client.events()
