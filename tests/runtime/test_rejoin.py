"""Readers that come late, come back, come together or stop reading."""

import asyncio
import socket
from urllib.parse import urlsplit

import pytest
from support.client import Stream, run_input, user
from support.crashes import SHORT, mortal
from support.waiting import until

from cuecard import Agent, Limits, RunContext, Team
from cuecard.testing import Call, Reply, ScriptedModel, fold


def dashboard(fake, stall=None):
    """Two members at once, one of them nested, with reasoning, state and progress."""

    async def note(ctx: RunContext, text: str) -> str:
        ctx.progress("Noting")
        ctx.state["notes"] = [*ctx.state.get("notes", []), text]
        return "noted"

    def calls(*names):
        return [{"name": name, "args": {"input": "Go on"}} for name in names]

    noting = {
        "reasoning": "Hm, so",
        "text": "One é",
        "calls": [{"name": "note", "args": {"text": "x"}}],
    }
    leaf = Agent("leaf", model=fake.model(noting, "Leaf done."), tools=[note])
    middle = Team("middle", model=fake.model({"calls": calls("leaf")}, "Fine."), members=[leaf])
    side = Agent("side", model=fake.model("Side done."))
    last = {"text": "All done."} | (stall or {})
    model = fake.model({"text": "On it.", "calls": calls("middle", "side")}, last)
    return Team("top", model=model, members=[middle, side], tools=[note])


async def repost(client, body, last_id):
    headers = {"Last-Event-ID": last_id}
    async with client.http.stream("POST", "/agui", json=body, headers=headers) as response:
        assert response.status_code == 200
        return await Stream(response).finish()


@pytest.mark.parametrize("live", [False, True])
async def test_rejoining_at_every_cursor_gives_the_unbroken_stream(serve, fake, cleanup, live):
    team = dashboard(fake, {"stall": "end"} if live else None)
    clients, body = [await serve(team), await serve(team)], run_input("Hi")
    async with clients[0].open(body) as whole:
        while whole.text != "On it.All done.":
            await whole.read()
        if not live:
            await whole.finish()
        seen = list(whole.frames)
        readers = []
        for cut, frame in enumerate(seen, 1):
            http, headers = clients[cut % 2].http, {"Last-Event-ID": frame.id}
            for request in (
                http.stream("GET", "/threads/t/events", headers=headers),
                http.stream("POST", "/agui", json=body, headers=headers),
            ):
                readers.append((cut, Stream(await cleanup.enter_async_context(request))))
        fake.release("end")
        await whole.finish()
    cards = fold(whole.events)
    assert len(seen) > 40 and cards[0].groups[0].children[0].text == "One é\n\nLeaf done."
    for cut, reader in readers:
        await reader.finish()
        assert seen[:cut] + reader.frames == whole.frames
        assert fold(whole.events[:cut] + reader.events) == cards
    assert len(fake.requests) == 7


async def test_a_repeated_run_doubles_nothing_that_its_request_carries(serve, fake, official):
    client = await serve(dashboard(fake))
    before = (await client.send("Hi")).seen
    past = before.events
    body = run_input(messages=[*before.messages, user("Again")], state=before.state)
    whole = await client.post(body)
    assert whole.seen.state == {"notes": ["x", "x"]}
    for cut in range(1, len(whole.frames) + 1):
        held = await official.check(
            whole.events[:cut], messages=body["messages"], state=before.state, whole=False
        )
        again = await client.post(body | {"messages": held.messages, "state": held.state})
        assert by_id(again.seen.messages) == by_id(whole.seen.messages), cut
        assert again.seen.state == whole.seen.state, cut
        assert fold(again.events)[-1].groups == fold(whole.events)[-1].groups, cut
        if cut < len(whole.frames):
            assert fold(past + whole.events[:cut] + again.events) == fold(past + whole.events), cut
    assert len(fake.requests) == 14


async def test_a_reused_run_id_starts_nothing_and_drops_no_message(serve, fake, official):
    client = await serve(dashboard(fake))
    agent = await official.agent(client.url + "/agui")
    await agent.send("Hi", runId="one")
    before = await agent.send("Again")
    seen = await agent.send("Once more", runId="one")
    assert seen.messages[-1]["content"] == "Once more"
    assert by_id(seen.messages[:-1]) == by_id(before.messages)
    assert len(fake.requests) == 14


def by_id(messages):
    fields = ("role", "toolCalls", "toolCallId", "subagentRunId")
    return {m["id"]: [m.get("content") or "", *map(m.get, fields)] for m in messages}


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        ({"text": "Half"}, "TEXT_MESSAGE_CONTENT"),
        ({"reasoning": "Half", "deltas": []}, "REASONING_MESSAGE_CONTENT"),
        ({"text": "So", "calls": [{"name": "work"}]}, "TOOL_CALL_ARGS"),
    ],
)
async def test_a_repeated_run_goes_on_inside_an_open_message(serve, fake, official, step, kind):
    def work() -> str:
        return "worked"

    model = fake.model(step | {"stall": "a"}, "Done.")
    client, body = await serve(Agent("a", model=model, tools=[work])), run_input("Hi")
    async with client.open(body) as whole:
        await whole.until(kind)
        prefix = whole.events
        held = await official.check(prefix, messages=body["messages"], whole=False)
        async with client.open(body | {"messages": held.messages}) as again:
            await again.until("MESSAGES_SNAPSHOT")
            fake.release("a")
            await asyncio.gather(whole.finish(), again.finish())
    assert by_id(again.seen.messages) == by_id(whole.seen.messages)
    assert fold(prefix + again.events) == fold(again.events) == fold(whole.events)


async def test_a_repeated_run_that_carries_nothing_is_the_same_stream(serve, fake):
    client, body = await serve(dashboard(fake)), run_input("Hi")
    first, *others = await asyncio.gather(*(client.post(body) for _ in range(5)))
    await client.send("Later")
    for other in [*others, await client.post(body)]:
        assert other.frames == first.frames
    assert len(fake.requests) == 14


async def test_a_second_tab_attaches_with_the_state_and_can_come_back(serve, fake):
    client = await serve(dashboard(fake, {"attempts": ["Done.", {"text": "So", "stall": "end"}]}))
    await client.send("Hi")
    body = run_input(state={})
    async with client.start("Again", state={"notes": ["x"]}) as whole:
        await until(lambda: fake.stalled["end"])
        async with client.open(body) as tab:
            await tab.until("STATE_DELTA")
            coming_back = asyncio.create_task(repost(client, body, tab.last_id))
            seen = list(tab.frames)
            fake.release("end")
            await asyncio.gather(whole.finish(), tab.finish())
    assert tab.seen.state == {"notes": ["x", "x"]}
    assert seen + (await coming_back).frames == tab.frames


async def test_a_reload_in_mid_run_gives_the_past_and_then_the_rest(serve, fake):
    client = await serve(dashboard(fake, {"attempts": ["Done.", {"text": "So", "stall": "end"}]}))
    first = await client.send("Hi")
    async with client.start("Again") as second:
        await until(lambda: fake.stalled["end"])
        async with client.follow() as reload:
            fake.release("end")
            await asyncio.gather(second.finish(), reload.finish())
    assert reload.frames == first.frames + second.frames


async def test_a_reader_gets_the_end_of_a_run_that_an_edit_left_behind(serve, fake):
    model = fake.model({"attempts": [{"text": "Half", "stall": "a"}, "Done."]})
    client = await serve(Agent("a", model=model))
    async with client.start(messages=[user("Hi", "m")]) as first:
        await first.until("TEXT_MESSAGE_CONTENT")
    await client.send(messages=[user("Hello", "m")])
    rest = await client.events(after=first.frames)
    assert [end["outcome"]["type"] for end in rest.of("RUN_FINISHED")] == ["cancelled", "success"]


@pytest.mark.parametrize("last_id", ["x", "-1", "1.5", "9" * 30, "1000"])
async def test_a_cursor_that_was_never_sent_is_refused(serve, fake, last_id):
    client, body = await serve(Agent("a", model=fake.model("Hello."))), run_input("Hi")
    await client.post(body)
    headers = {"Last-Event-ID": last_id}
    for answer in (
        await client.http.get("/threads/t/events", headers=headers),
        await client.http.post("/agui", json=body, headers=headers),
    ):
        assert answer.status_code == 422 and "Last-Event-ID" in answer.text


def bulky():
    """It writes more than the buffers of a socket hold."""

    async def dump(ctx: RunContext) -> str:
        for _ in range(24):
            ctx.emit("bulk", "x" * 500_000)
            await asyncio.sleep(0.03)  # One commit each.
        return "dumped"

    return Agent("a", model=ScriptedModel([Call("dump"), Reply("Done.")]), tools=[dump])


async def stalled_reader(client, cleanup):
    """Asks for the events, and reads only the status line. Gives a function that reads the rest."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    link.connect(("127.0.0.1", urlsplit(client.url).port))
    reader, writer = await asyncio.open_connection(sock=link)
    cleanup.callback(writer.close)
    writer.write(b"GET /threads/t/events HTTP/1.0\r\nHost: localhost\r\n\r\n")
    await reader.readuntil(b"\r\n\r\n")
    return reader.read


async def test_a_stalled_reader_holds_up_nobody_and_misses_nothing(serve, cleanup):
    client = await serve(bulky())
    async with client.http.stream("POST", "/agui", json=run_input("Hi")) as response:
        read = await stalled_reader(client, cleanup)
        whole = await response.aread()
    assert whole.count(b'"bulk"') == 24
    ids = [line for line in (await read()).split(b"\n") if line.startswith(b"id: ")]
    assert ids == [line for line in whole.split(b"\n") if line.startswith(b"id: ")]


async def test_a_replay_that_a_delete_cuts_short_says_so(serve, cleanup):
    client = await serve(bulky())
    await client.http.post("/agui", json=run_input("Hi"))
    read = await stalled_reader(client, cleanup)
    await client.delete()
    assert b'"type":"RUN_ERROR","code":"deleted"' in (await read())[-200:]


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_silent_run_sends_comments(serve, fake, elsewhere):
    agent = Agent("a", model=fake.model({"text": "Hi", "stall": "a", "stall_at": "start"}))
    limits = Limits(keepalive_seconds=0.01)
    client = await serve(agent, limits=limits)
    other = await serve(agent, limits=limits) if elsewhere else client
    async with client.start("Hi") as first, other.follow() as second:
        for stream in (first, second):
            while stream.comments < 2:
                assert await stream.read()
        fake.release("a")
        await asyncio.gather(first.finish(), second.finish())
    assert first.frames == second.frames


async def test_rejoining_after_a_crash_drops_the_torn_message(serve, fake, connect, official):
    team = dashboard(fake, {"attempts": [{"text": "Torn", "stall": "end"}, "All done."]})
    body = run_input("Hi")
    async with mortal(team) as server, connect(server.url).open(body) as cut:
        await cut.until("TEXT_MESSAGE_CONTENT", delta="Torn")
    client = await serve(team, limits=SHORT)
    held = await official.check(cut.events, messages=body["messages"], whole=False)
    again = await client.post(body | {"messages": held.messages, "state": held.state})
    whole = await client.events()
    assert by_id(again.seen.messages) == by_id(whole.seen.messages)
    assert again.seen.state == {"notes": ["x"]}
    assert fold(whole.events)[0].text == "On it.\n\nAll done."
    for at, frame in enumerate(whole.frames, 1):
        assert (await repost(client, body, frame.id)).frames == whole.frames[at:]
