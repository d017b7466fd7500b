"""Real MCP server processes that are down, restarted and killed, on every transport."""

import json
import sys
from pathlib import Path

import pytest
from support.client import run_input
from support.mcp_hosting import STDIO, Hosted, alive, calls, clerk, notices, results
from support.waiting import until

from cuecard import Agent, MCPClient
from cuecard.testing import Call, ScriptedModel

DYING_APP = """
from support.mcp_hosting import STDIO, clerk
from cuecard import MCPClient
from cuecard.testing import Call
agent = clerk([MCPClient("shop", **STDIO)], Call("freeze"))
"""


@pytest.fixture(params=["stdio", "streamable-http", "sessions", "sse"])
def hosted(request, cleanup):
    server = Hosted(request.param)
    cleanup.push_async_callback(server.kill)
    return server


def obedient(*tools, before=None):
    """Its user's message is the call to make, as JSON."""

    async def step(request):
        if before:
            await before()
        return Call(*json.loads(request.messages[-1].content))

    return Agent("clerk", model=ScriptedModel([step, "Done."], each_turn=True), tools=tools)


def order(name, **arguments):
    return json.dumps([name, arguments])


async def test_an_agent_outlasts_a_server_that_is_down_restarted_and_killed(serve, hosted):
    restarts = []

    async def restart_if_asked():
        if restarts:
            await hosted.kill()
            await restarts.pop()()

    client = await serve(obedient(hosted.client(), before=restart_if_asked))

    down = await client.send(order("note", text="early"))
    assert down.text == "Done."
    [notice] = notices(down)
    assert notice.startswith('The tools of MCP server "shop" are not available')

    await hosted.start()
    up = await client.send(order("note", text="first"))
    assert (results(up), notices(up)) == (["shop noted first"], [])

    restarts.append(hosted.start)  # After the tools are listed, so the call meets the new server.
    assert results(await client.send(order("note", text="second"))) == ["shop noted second"]

    async with client.start(order("hang")) as cut:
        progress = await cut.until("CUSTOM", name="cuecard.progress")
        await hosted.kill()
        await cut.finish()
    assert progress["value"]["text"] == "Waiting"
    assert 'MCP server "shop" was lost. It may have taken effect' in results(cut)[0]
    assert cut.text == "Done."
    assert calls() == ["first", "second", "hang"]


async def test_one_connection_serves_a_stop_other_calls_pages_and_large_results(serve, hosted):
    await hosted.start()
    client = await serve(obedient(hosted.client(tool_filters={"rejected": ["note"]})))
    async with (
        client.start(order("hang"), thread="a") as stopped,
        client.start(order("hang", until="go"), thread="b") as other,
    ):
        await stopped.until("CUSTOM", name="cuecard.progress")
        await other.until("CUSTOM", name="cuecard.progress")
        await client.http.post("/threads/a/cancel")
        assert (await stopped.finish()).outcome == "cancelled"
        Path("go").touch()
        assert results(await other.finish()) == ["released"]

    assert results(await client.send(order("catalog_get"))) == ["shop catalog_get"]  # Last page.
    assert 'no tool "note"' in results(await client.send(order("note", text="filtered")))[0]
    assert len(results(await client.send(order("big")))[0]) == 1_500_000
    assert calls() == ["hang", "hang"]


async def test_a_child_gets_no_secret_and_ends_with_its_server(serve, monkeypatch):
    monkeypatch.setenv("DATABASE_PASSWORD", "hunter2")
    shop = MCPClient("shop", command=STDIO["command"], env=STDIO["env"] | {"GIVEN": "yes"})
    client = await serve(clerk([shop], [Call("environment"), Call("pid")]))
    environment, pid = map(json.loads, results(await client.send("Go")))
    assert environment["GIVEN"] == "yes"
    assert "DATABASE_PASSWORD" not in environment
    assert alive(pid)
    await client.agui.close()
    assert not alive(pid)


async def test_a_child_that_hears_nothing_ends_when_we_are_killed(spawn, connect):
    Path("app.py").write_text(DYING_APP)
    process = await spawn("cuecard", "serve", "app:agent")

    async with connect(process.url).http.stream("POST", "/agui", json=run_input("Go")):
        [pid] = await until(calls, seconds=90)
        assert alive(int(pid))
        await process.kill()
    await until(lambda: not alive(int(pid)))


async def test_a_missing_program_and_a_silent_one_are_named(serve):
    missing = MCPClient("gone", command=["./no-such-server"])
    silent = MCPClient("mute", command=["sh", "-c", "cat > /dev/null"], startup_timeout=0.2)
    stream = await (await serve(clerk([missing, silent]))).send("Go")
    gone, mute = notices(stream)
    assert 'its program "no-such-server" was not found' in gone
    assert "no answer within its startup_timeout of 0.2 s" in mute
    assert stream.text == "Done."


async def test_python_is_our_own_and_a_program_that_ends_is_named(serve, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(Path.cwd()))
    code = "import pathlib, sys; pathlib.Path('ran').write_text(sys.executable)"
    ours = MCPClient("ours", command=["python", "-c", code])
    chosen = MCPClient("chosen", command=["python", "-c", code], env={"PATH": str(Path.cwd())})
    ended, missing = notices(await (await serve(clerk([ours, chosen]))).send("Go"))
    assert Path("ran").read_text() == sys.executable
    assert "its program ended without answering" in ended
    assert 'its program "python" was not found' in missing
    assert "Traceback" not in caplog.text
