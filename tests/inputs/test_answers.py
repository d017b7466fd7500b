"""An interrupt shows at once, and each answer takes effect on its own."""

import asyncio

import pytest
from support.client import run_input, user
from support.crashes import SHORT, mortal
from support.live import Office, answer, asked, told
from support.pausing import PANEL, above, approve, resolved, returned, skip
from support.waiting import until

from cuecard import Agent, RemoteAgent, RunContext, tool
from cuecard.testing import Call, ScriptedModel, fold


async def test_an_approval_runs_while_its_sibling_still_works(pair):
    client, other = await pair((office := Office()).team)
    async with client.start("Go") as stream:
        interrupt = await asked(stream)
        reply = await answer(other, approve(interrupt, editedArgs={"euros": 25}))
        await stream.until("SUBAGENT_FINISHED", result="Paid.")
        assert (office.ran, stream.of("RUN_FINISHED")) == ([25], [])
        office.free.set()
        await stream.finish()

    [decision], [event] = reply.json()["answers"], told(stream, "answered")
    assert (decision["decision"], decision["accepted"]) == ("approved", True)
    assert (event["toolCallId"], event["editedArgs"]) == (interrupt["toolCallId"], {"euros": 25})
    assert (stream.text, len(stream.of("RUN_STARTED"))) == ("Done.", 1)
    assert fold(stream.events) == fold((await other.events()).events)


async def test_it_reaches_a_card_whose_parents_all_wait(serve, fake):
    office = Office()
    deep = above(fake, office.clerk, 2)
    tasks = [Call(name, {"input": "Go"}) for name in (deep.name, "scout")]
    team = Agent("lead", model=ScriptedModel([tasks, "Done."]), members=[deep, office.scout])
    async with (client := await serve(team)).start("Go") as stream:
        await answer(client, approve(await asked(stream)))
        while len(stream.of("SUBAGENT_FINISHED")) < 3:
            assert await stream.read()
        office.free.set()
        assert ((await stream.finish()).text, office.ran) == ("Done.", [80])


async def test_one_answer_of_two_goes_on_in_a_background_run_with_the_turns_inputs(serve):
    office = Office(refunds=2)
    office.free.set()
    client = await serve(office.team)
    context = [{"description": "Page", "value": "Invoices"}]
    one, two = (await client.send("Go", context=context, tools=[PANEL])).interrupts

    await answer(client, approve(one))
    replay = await client.events()
    assert (replay.interrupts, office.ran) == ([two], [80])
    assert told(replay, "interrupt") == [one, two, two]

    await answer(client, resolved(two, approved=False, reason="Too much"))
    assert ((await client.events()).text, office.ran) == ("Done.", [80])
    last = office.team.model.requests[-1]
    assert "Invoices" in last.instructions and last.tools[-1].name == "open_panel"


async def test_of_rival_answers_one_counts_and_the_others_learn_which(pair):
    client, other = await pair((office := Office()).team)
    async with client.start("Go") as stream:
        interrupt = await asked(stream)
        entries = [approve(interrupt, editedArgs={"euros": euros}) for euros in range(8)]
        sent = (answer((client, other)[at % 2], entry) for at, entry in enumerate(entries))
        decisions = [reply.json()["answers"][0] for reply in await asyncio.gather(*sent)]
        office.free.set()
        await stream.finish()
    [winner] = [at for at, decision in enumerate(decisions) if decision["accepted"]]
    assert (office.ran, len(told(stream, "answered"))) == ([winner], 1)
    assert all(decision["editedArgs"] == {"euros": winner} for decision in decisions)


@pytest.mark.parametrize(
    ("payload", "named"),
    [
        ({"approved": "yes"}, "resume.1.payload.approved"),
        ({"approved": True, "editedArgs": {"euros": "many"}}, "resume.1.payload.editedArgs"),
        ({"approved": True, "remember": "thread"}, "resume.1.payload.remember"),
    ],
)
async def test_a_wrong_entry_is_named_and_nothing_is_taken(serve, payload, named):
    (office := Office(refunds=2)).free.set()
    client = await serve(office.team)
    one, two = (await client.send("Go")).interrupts

    wrong = await answer(client, approve(one), resolved(two, **payload))
    unknown = await answer(client, approve(one), approve({"id": "int_nope"}))

    assert (wrong.status_code, unknown.status_code) == (422, 404)
    assert wrong.json()["detail"].startswith(named)
    assert (await answer(client)).status_code == 422
    assert (await answer(client, approve(one), skip(one))).status_code == 422
    assert (await answer(client, approve(one), thread="other")).status_code == 404
    assert ((await client.thread())["interrupts"], office.ran) == ([one, two], [])


async def test_an_answer_after_a_stop_learns_that_it_came_too_late(serve):
    async with (client := await serve((office := Office()).team)).start("Go") as stream:
        interrupt = await asked(stream)
        await client.cancel()
    [decision] = (await answer(client, approve(interrupt))).json()["answers"]
    assert (decision["decision"], decision["accepted"], office.ran) == ("skipped", False, [])


async def test_an_answer_to_a_run_whose_process_has_died_is_taken_by_its_recovery(serve, connect):
    office = Office()
    async with mortal(office.team) as server, connect(server.url).start("Go") as stream:
        interrupt = await asked(stream)
        await server.crash()
    client = await serve(office.team, limits=SHORT)
    assert (await answer(client, approve(interrupt))).json()["answers"][0]["accepted"]
    office.free.set()
    assert ((await client.events()).text, office.ran) == ("Done.", [80])


async def test_the_time_for_an_approval_counts_from_the_end_of_its_run(serve):
    office = Office(refunds=2, approval_ttl=0.05)
    async with (client := await serve(office.team)).start("Go") as stream:
        one, two = await asked(stream), await asked(stream)
        await asyncio.sleep(0.1)
        await answer(client, approve(one))
        office.free.set()
        [listed] = (await stream.finish()).interrupts
    assert ("expiresAt" in two["metadata"], "expiresAt" in listed["metadata"]) == (False, True)
    await asyncio.sleep(0.1)
    [decision] = (await answer(client, approve(two))).json()["answers"]
    assert (decision["decision"], decision["accepted"], office.ran) == ("expired", False, [80])


@pytest.mark.parametrize("meanwhile", ["it has ended", "it waits again", "it is live"])
async def test_a_stock_client_that_lost_gets_a_notice_and_what_it_missed(serve, meanwhile):
    free = asyncio.Event()

    @tool(requires_approval=True)
    def pay(ctx: RunContext, euros: int) -> str:
        ctx.state[f"paid{euros}"] = True
        return f"Paid {euros}."

    async def last(request):
        await free.wait()
        return "Done."

    both = [Call("pay", {"euros": euros}) for euros in (1, 2)]
    client = await serve(Agent("a", model=ScriptedModel([both, last]), tools=[pay]))
    first = await client.send("Go", state={"mine": 1})
    one, two = first.interrupts
    held = (await client.thread())["messages"]
    await answer(client, approve(one))
    await client.events()
    if meanwhile != "it waits again":
        await answer(client, approve(two))
    if meanwhile == "it has ended":
        free.set()
        await client.events()

    resume = [resolved(one, approved=False), approve(two)]
    async with client.start(messages=held, resume=resume, state={"mine": 1}) as late:
        await late.until("CUSTOM", name="cuecard.notice")
        free.set()
        await late.finish()

    assert told(late, "notice")[0]["text"].startswith('"Pay" had been approved already')
    stored = await client.thread()
    assert stored["state"] == {"mine": 1, "paid1": True, "paid2": True}
    if late.seen:
        contents = [message.get("content") for message in late.seen.messages]
        assert sorted(contents[2:-1]) == ["Paid 1.", "Paid 2."] and contents[-1] == "Done."
        assert late.seen.state == stored["state"]


async def test_a_stock_clients_answer_and_result_reach_a_live_run_at_once(pair):
    started, free = [], asyncio.Event()

    @tool(requires_approval=True)
    async def work() -> str:
        started.append(True)
        await free.wait()
        return "Worked."

    calls = [Call("work"), Call("work"), Call("open_panel")]
    client, other = await pair(Agent("a", model=ScriptedModel([calls, "Done."]), tools=[work]))
    first = await client.post(run_input(messages=[user("Go", "go")], tools=[PANEL]))
    one, two = first.interrupts
    panel = first.one("TOOL_CALL_START", toolCallName="open_panel")["toolCallId"]
    held = [*(await client.thread())["messages"], returned(panel)]

    async with client.start(resume=[approve(one)], tools=[PANEL]) as live:
        await until(lambda: started)
        async with other.start(messages=held, resume=[approve(two)]) as joined:
            await until(lambda: len(started) == 2)
            free.set()
            await joined.finish()
        await live.finish()
    assert (live.text, told(joined, "notice")) == ("Done.", [])
    assert live.one("TOOL_CALL_RESULT", toolCallId=panel)["content"] == "Opened."
    assert joined.seen is None or joined.seen.messages[-1]["content"] == "Done."


async def test_a_remote_members_pause_shows_early_and_goes_on_once_all_is_answered(serve):
    office = Office(refunds=2)
    far = await serve(office.clerk, db="far.db")
    tasks = [Call(name, {"input": "Go"}) for name in ("far", "scout")]
    members = [RemoteAgent(f"{far.url}/agui", name="far"), office.scout]
    client = await serve(Agent("lead", model=ScriptedModel([tasks, "Done."]), members=members))
    async with client.start("Go") as stream:
        one, two = await asked(stream), await asked(stream)
        await answer(client, approve(one))
        assert office.ran == []
        await answer(client, approve(two))
        await stream.until("SUBAGENT_FINISHED", result="Paid.")
        office.free.set()
        await stream.finish()
    assert (sorted(office.ran), told(stream, "interrupt")) == ([80, 81], [one, two])


async def test_a_remembered_approval_covers_later_calls_on_its_branch_only(serve):
    @tool(requires_approval=True, remember=True)
    def search(words: str) -> str:
        return words

    steps = [Call("search", {"words": "a"}), Call("search", {"words": "b"}), "Done."]
    client = await serve(Agent("a", model=ScriptedModel(steps, each_turn=True), tools=[search]))
    [interrupt] = (await client.send(messages=[user("Go", "go")])).interrupts

    rest = await client.send(resume=[approve(interrupt, remember="thread")])
    later = await client.send("More")
    edited = await client.send(messages=[user("Other", "go")])

    approvals = [result["metadata"]["approval"] for result in rest.of("TOOL_CALL_RESULT")]
    assert approvals == [{"decision": "approved"}, {"decision": "approved", "remembered": True}]
    assert (later.outcome, edited.outcome) == ("success", "interrupt")
