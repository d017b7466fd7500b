"""Edit, regenerate and branch: nothing is destroyed."""

import pytest
from support.client import user
from support.pausing import above, approve, calls, read, skip

from cuecard import Agent
from cuecard.thread.cards import fold


@pytest.fixture
async def talk(serve, fake):
    """A client, and its transcript after two turns."""
    client = await serve(Agent("a", model=fake.model({"attempts": [*"ABCDE"]}, id="a")))
    first = await client.send("One")
    second = await client.send(messages=[*first.seen.messages, user("Two")])
    return client, second.seen.messages


@pytest.fixture
async def paused(serve, fake):
    """A client, its paused run, and the calls that ran."""
    ran = []

    def publish() -> None:
        ran.append("publish")

    writer = Agent("w", model=fake.model(calls("publish"), "Done."), tools=[publish], gates=["*"])
    client = await serve(above(fake, writer, 1))
    return client, await client.send("Go"), ran


async def branches(client):
    """The texts of each branch, the current one last."""
    texts = []
    for branch in (await client.thread())["branches"]:
        await client.events(branch=branch["id"])
        messages = (await client.thread(branch=branch["id"]))["messages"]
        texts.append(" ".join(message["content"] for message in messages))
    return texts


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda m: m[:3], "One A Two C"),
        (lambda m: m[:1], "One C"),
        (lambda m: [*m[:2], m[2] | {"content": "Edit"}], "One A Edit C"),
        (lambda m: [m[0] | {"content": "Edit"}], "Edit C"),
        (lambda m: [*m[:2], user("Fork")], "One A Fork C"),
        (lambda m: [user("Anew")], "Anew C"),
    ],
)
async def test_a_changed_transcript_opens_a_branch(talk, fake, change, expected):
    client, messages = talk
    changed = await client.send(messages=change(messages))
    assert [m["content"] for m in fake.requests[-1]["messages"]] == expected.split()[:-1]
    assert await branches(client) == ["One A Two B", expected]
    await client.send(messages=[*messages, user("Old")])
    await client.send(messages=[*changed.seen.messages, user("New")])
    assert await branches(client) == ["One A Two B Old D", f"{expected} New E"]


async def test_an_unchanged_transcript_runs_nothing(talk):
    client, messages = talk
    assert (await client.send(messages=messages)).seen.messages == messages
    assert await branches(client) == ["One A Two B"]


@pytest.mark.parametrize("content", ["Go", "Edit"])
async def test_leaving_a_paused_turn_stops_it_for_good(paused, content):
    client, first, ran = paused
    second = await client.send(messages=[first.seen.messages[0] | {"content": content}])
    stale = await client.send(messages=first.seen.messages, resume=[approve(*first.interrupts)])
    assert (stale.interrupts, ran) == (second.interrupts, [])
    old, _ = (await client.thread())["branches"]
    [turn] = fold((await client.events(branch=old["id"])).events)
    assert (turn.status, turn.groups[0].status) == ("stopped", "stopped")
    await client.send(messages=second.seen.messages, resume=[approve(*second.interrupts)])
    assert ran == ["publish"]


@pytest.mark.parametrize("answer", [skip, approve])
@pytest.mark.parametrize("results_last", [False, True])
async def test_regenerating_the_turn_after_a_skipped_one(paused, fake, answer, results_last):
    client, first, ran = paused
    fake.script("team1", {"attempts": ["First.", "Second."]})
    said = [*first.seen.messages, user("Never mind")]
    typed = await client.send(messages=said, resume=[answer(*first.interrupts)])
    [before, _], told = fold((await client.events()).events), read(fake, "team1")
    messages = typed.seen.messages[:-1]
    if results_last:
        messages.sort(key=lambda message: message["role"] == "tool")
    assert (await client.send(messages=messages)).text == "Second."
    [after, last] = fold((await client.events()).events)
    assert (after, last.text, read(fake, "team1")) == (before, "Second.", told)
    assert len(ran) == (answer is approve)
