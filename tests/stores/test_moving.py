"""`cuecard export` and `cuecard import`, between SQLite and PostgreSQL."""

import asyncio
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi import Request
from support.client import user
from support.crashes import mortal
from support.pausing import approve
from support.waiting import until

from cuecard import Agent, Team, tool
from cuecard.cli import main
from cuecard.testing import Call, ScriptedModel

ANN, BOB = ({"x-user": name} for name in ("ann", "bob"))


def who(request: Request):
    return request.headers["x-user"]


@pytest.fixture
def paid():
    return []


@pytest.fixture
def team(paid):
    @tool(requires_approval=True)
    def pay() -> str:
        """Pay."""
        paid.append("pay")
        return "Paid."

    clerk = Agent("clerk", model=ScriptedModel([Call("pay"), "Done."]), tools=[pay])
    model = ScriptedModel([Call("clerk", {"input": "Pay"}), "All done."])
    return Team("lead", model=model, members=[clerk])


@pytest.fixture
def echo():
    return Agent("echo", model=ScriptedModel([lambda r: r.messages[-1].content], each_turn=True))


@pytest.fixture
def cuecard(capsys):
    """Runs the command, and gives its exit status and all that it printed."""

    def run(arguments):
        try:
            main(arguments)
        except SystemExit as end:
            return end.code
        return 0

    async def cuecard(*arguments):
        return await asyncio.to_thread(run, arguments), "".join(capsys.readouterr())

    return cuecard


@pytest.fixture
def move(cuecard):
    async def move(source, target):
        Path("moved").unlink(missing_ok=True)
        assert (await cuecard("export", "moved", "--db", source))[0] == 0
        return await cuecard("import", "moved", "--db", target)

    return move


@pytest.fixture(params=["sqlite", "postgres"])
def target(request):
    return "new.db" if request.param == "sqlite" else request.getfixturevalue("database")


@pytest.fixture
async def lines(serve, echo, cuecard):
    """An export of threads a, b and c from old.db."""
    client = await serve(echo, db="old.db")
    for thread in "abc":
        await client.send("Hi", thread)
    await cuecard("export", "whole", "--db", "old.db")
    return Path("whole").read_bytes().splitlines(keepends=True)


async def everything(client, connect):
    """All that each user can read."""
    found = []
    for headers in (ANN, BOB):
        theirs = connect(client.url, headers=headers)
        found.append(listed := await theirs.threads())
        for thread in (thread["id"] for thread in listed["threads"]):
            for branch in (await theirs.thread(thread))["branches"]:
                found.append(await theirs.thread(thread, branch=branch["id"]))
                found.append((await theirs.events(thread, branch=branch["id"])).raw)
    return found


@pytest.mark.parametrize("way", ["to postgres", "to sqlite"])
async def test_a_move_keeps_owners_branches_and_pauses(
    way, database, serve, connect, team, echo, paid, move, cuecard
):
    source, target = ("threads.db", database)[:: 1 if way == "to postgres" else -1]
    old_shop, old_echo = [await serve(agent, db=source, auth=who) for agent in (team, echo)]
    paused = await old_shop.send("Pay", headers=ANN)
    for said in ("Zoë\0 😀\r\n\u2028", "Edited"):
        await old_echo.send(messages=[user(said, "m")], headers=ANN)
    await old_echo.send("Mine", headers=BOB)
    await connect(old_echo.url, headers=BOB).rename("t", "Renamed")

    status, said = await move(source, target)

    assert (status, said.partition(".")[0]) == (0, "Threads added: 3")
    assert stat.S_IMODE(Path("moved").stat().st_mode) == 0o600
    new_shop, new_echo = [await serve(agent, db=target, auth=who) for agent in (team, echo)]
    assert await everything(new_shop, connect) == await everything(old_shop, connect)
    assert await everything(new_echo, connect) == (before := await everything(old_echo, connect))
    assert len(before) == 8
    await cuecard("export", "back", "--db", target)
    assert Path("back").read_bytes() == Path("moved").read_bytes()
    [asked] = paused.interrupts
    answer = {"interruptId": asked["id"], "status": "resolved", "payload": {"approved": True}}
    assert (await new_shop.send(resume=[answer], headers=ANN)).text == "All done."
    assert paid == ["pay"]


async def test_a_second_import_updates_and_overwrites_nothing(target, lines, serve, echo, move):
    await move("old.db", target)
    old, new = [await serve(echo, db=db) for db in ("old.db", target)]
    for client, thread, said in [
        (old, "a", "1"),
        (new, "b", "2"),
        (old, "c", "3"),
        (new, "c", "4"),
    ]:
        await client.send(said, thread)

    status, said = await move("old.db", target)

    assert status == 1 and 'Thread "c" differs in the database, and was kept.' in said
    assert "added: 0. Brought up to date: 1. Already there: 1. Not imported: 1." in said
    assert [(await new.events(thread)).text for thread in "abc"] == ["Hi1", "Hi2", "Hi4"]


async def test_a_thread_exported_in_mid_run_goes_on_and_repeats_no_tool(
    target, serve, connect, move
):
    ran, go = [], asyncio.Semaphore(0)

    @tool
    async def work() -> str:
        """Work."""
        ran.append("work")
        await go.acquire()
        return "Worked."

    agent = Agent("a", model=ScriptedModel([Call("work"), Call("work"), "Done."]), tools=[work])
    async with mortal(agent, db="old.db") as server, connect(server.url).start("Go"):
        await until(lambda: ran)
        await move("old.db", target)
        go.release()
        await until(lambda: len(ran) == 2)

    assert "Brought up to date: 1." in (await move("old.db", target))[1]

    replay = await (await serve(agent, db=target)).events()
    first, second = (result["content"] for result in replay.of("TOOL_CALL_RESULT"))
    assert (first, replay.text, len(ran)) == ("Worked.", "Done.", 2)
    assert "outcome is unknown" in second


@pytest.mark.parametrize(
    ("spoil", "cause", "kept"),
    [
        (lambda lines: [], "was not written by cuecard export", 0),
        (lambda lines: [Path("old.db").read_bytes()], "was not written by cuecard export", 0),
        (lambda lines: [lines[0].replace(b"}", b"0}"), *lines[1:]], "0, from a newer", 0),
        (lambda lines: lines[:3], "cut short after line 3", 2),
        (lambda lines: [*lines[:2], lines[2][:300]], "bad:3: this line is damaged", 1),
        (lambda lines: [*lines[:2], *lines[3:]], "bad:4: this line is damaged", 2),
        (lambda lines: [lines[0], lines[1].replace(b'"seq":', b'"seq":1')], "bad:2: this line", 0),
        (lambda lines: [lines[0], lines[1].replace(b"data: {", b"data: ")], "bad:2: this line", 0),
        (lambda lines: [lines[0], lines[1].replace(b'_at":', b'_at":999')], "bad:2: this line", 0),
        (lambda lines: lines * 2, "more follows this last line", 3),
    ],
)
async def test_a_bad_file_is_named_and_the_whole_one_completes_it(
    lines, cuecard, spoil, cause, kept
):
    Path("bad").write_bytes(b"".join(spoil(lines)))

    status, said = await cuecard("import", "bad", "--db", "new.db")

    assert status == 2 and cause in said
    _, said = await cuecard("import", "whole", "--db", "new.db")
    assert f"added: {3 - kept}. Brought up to date: 0. Already there: {kept}." in said


async def test_a_pipe_with_a_bom_and_crlf_is_read_like_a_clean_file(lines, cuecard):
    def run(*arguments, **options):
        command = [sys.executable, "-m", "cuecard", *arguments, "-", "--db", "new.db"]
        return subprocess.run(command, capture_output=True, check=True, **options).stdout

    run("import", input=b"\xef\xbb\xbf" + b"".join(lines).replace(b"\n", b"\r\n") + b"\r\n")

    assert run("export") == b"".join(lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export whole --db old.db", "whole cannot be written: File exists"),
        ("export out --db typo.db", "There is no database at typo.db"),
        ("import typo --db new.db", "typo cannot be read: No such file"),
        ("import postgresql://u:s3cret@127.0.0.1/d", "The database goes after --db"),
    ],
)
async def test_a_mistake_changes_no_file(lines, cuecard, arguments, cause):
    before = sorted(Path().iterdir())

    status, said = await cuecard(*arguments.split())

    assert status == 2 and cause in said and "s3cret" not in said
    assert (sorted(Path().iterdir()), Path("whole").read_bytes()) == (before, b"".join(lines))


async def test_threads_from_before_auth_can_be_given_to_a_user(
    target, serve, connect, team, paid, move, cuecard
):
    [asked] = (await (await serve(team, db="old.db")).send("Pay")).interrupts
    await (await serve(team, db="old.db", auth=who)).send("Pay", "his", headers=BOB)
    assert "without an owner: 1." in (await move("old.db", target))[1]
    await (await serve(team, db=target)).rename("t", "Renamed")

    for told in ("added: 1", "Already there: 2"):
        status, said = await cuecard("import", "moved", "--db", target, "--owner", "ann")
        assert (status, told in said, "without an owner" in said) == (0, True, False)
    for other in ([], ["--owner", "bob"]):  # A second copy could run the approval a second time.
        assert (await cuecard("import", "moved", "--db", target, *other))[0] == 1

    url = (await serve(team, db=target, auth=who)).url
    ann, bob = connect(url, headers=ANN), connect(url, headers=BOB)
    listed = [(await one.threads())["threads"] for one in (ann, bob, await serve(team, db=target))]
    hers, his, everybodys = (sorted(thread["title"] for thread in one) for one in listed)
    assert (hers, his, everybodys) == (["Renamed"], ["Pay"], ["Pay", "Renamed"])
    assert (await ann.send(resume=[approve(asked)])).text == "All done."
    assert paid == ["pay"]


async def test_giving_threads_away_overwrites_nothing(lines, serve, connect, echo, cuecard):
    nobody, users = await serve(echo, db="old.db"), await serve(echo, db="old.db", auth=who)
    await nobody.send("Later", "a")
    await users.send("Hers", "b", headers=ANN)
    assert (await cuecard("import", "whole", "--db", "old.db", "--owner", ""))[0] == 2

    status, said = await cuecard("import", "whole", "--db", "old.db", "--owner", "ann")

    assert (status, "Not imported: 2" in said) == (1, True)
    everybodys = [thread["id"].partition("~")[0] for thread in (await nobody.threads())["threads"]]
    assert sorted(everybodys) == ["a", "b", "b", "c"]
    hers = (await connect(users.url, headers=ANN).threads())["threads"]
    assert {thread["id"]: thread["title"] for thread in hers} == {"b": "Hers", "c": "Hi"}


async def test_the_database_can_be_named_in_the_env_file(lines, cuecard, monkeypatch):
    Path(".env").write_text("CUECARD_DB=file.db")
    assert "They are in file.db." in (await cuecard("import", "whole"))[1]
    assert "exported: 3. They are from file.db." in (await cuecard("export", "again"))[1]
    monkeypatch.setenv("CUECARD_DB", "variable.db")
    await cuecard("import", "whole")
    await cuecard("import", "whole", "--db", "option.db")
    assert {file.stem for file in Path().glob("*.db")} == {"old", "file", "variable", "option"}
