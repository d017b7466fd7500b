"""A gated call waits, at any depth, and runs only for its own valid answer."""

import asyncio
import gc
import time
from datetime import datetime
from pathlib import Path

import pytest
from support.client import user
from support.pausing import above, approve, calls, read, resolved, returned, skip
from support.waiting import until

from cuecard import Agent, Gate, Team, load, tool
from cuecard.engine.run import Run
from cuecard.runtime.run_log import RunLog
from cuecard.thread.cards import fold
from cuecard.thread.fold import Thread

PUBLISH = calls(publish={"title": "Q3"})


@pytest.fixture
def ran():
    return []


@pytest.fixture
def writer(fake, ran):
    def writer(*steps, gate=True, editable=False, external=False, **options):
        @tool(requires_approval=gate, editable=editable, external_execution=external)
        def publish(title: str) -> str:
            ran.append(title)
            return f"Published {title}."

        def look() -> str:
            ran.append("look")
            return "Looked."

        model = fake.model(*steps or (PUBLISH, "Done."), id="writer")
        return Agent("writer", model=model, tools=[publish, look], **options)

    return writer


def outcome(stream, interrupt):
    return stream.one("TOOL_CALL_RESULT", toolCallId=interrupt["toolCallId"])["metadata"]


def links(stream):
    return [event | {"timestamp": 0} for event in stream.of("SUBAGENT_STARTED")]


async def restarted(serve, client, agent):
    await client.agui.close()
    return await serve(agent)


@pytest.mark.parametrize("depth", [0, 1, 3])
async def test_the_same_cards_go_on_after_a_restart(serve, fake, writer, ran, depth):
    team = above(fake, writer(calls("look"), PUBLISH, "Done."), depth)
    client = await serve(team)
    first = await client.send("Go")
    [asked] = first.interrupts
    cards = [event["subagentRunId"] for event in links(first)]
    suspended = first.of("SUBAGENT_FINISHED")
    assert [event["subagentRunId"] for event in suspended] == cards[::-1]
    own = {"type": "suspended", "interruptIds": [asked["id"]]}
    assert [e["outcome"] for e in suspended] == [own, *[{"type": "suspended"}] * 2][:depth]
    assert asked.get("subagentRunId") == (cards[-1] if depth else None)
    assert ran == ["look"]

    client = await restarted(serve, client, team)
    assert (await client.thread())["interrupts"] == [asked]
    second = await client.send(resume=[approve(asked)])
    assert (second.text, ran, links(second)) == ("Done.", ["look", "Q3"], links(first))
    assert outcome(second, asked) == {"status": "success", "approval": {"decision": "approved"}}
    spent = sum(u["totalTokens"] for run in (first, second) for u in run.last["usage"])
    [turn] = fold((await client.events()).events)
    assert spent == turn.usage.total_tokens == 110 * len(fake.requests)
    assert [card.status for card in turn.groups] == ["completed"][:depth]


@pytest.mark.parametrize("payload", [{"approved": False}, {"status": "cancelled"}])
async def test_the_model_reads_why_a_call_was_denied(serve, fake, writer, ran, payload):
    client = await serve(above(fake, writer(), 1))
    [asked] = (await client.send("Go")).interrupts
    denied = await client.send(resume=[resolved(asked, **payload, reason="Trop tôt")])
    assert outcome(denied, asked)["approval"] == {"decision": "denied", "reason": "Trop tôt"}
    assert "Trop tôt" in read(fake, "writer")[0]
    await client.send(resume=[approve(asked)])
    assert not ran


async def test_a_predicate_gates_some_calls_and_one_that_raises_runs_nothing(serve, writer, ran):
    step = {"calls": [{"name": "publish", "args": {"title": title}} for title in "abc"]}
    gates = {"a": True, "b": False}
    client = await serve(writer(step, gate=lambda args: gates[args["title"]]))
    first = await client.send("Go")
    assert [asked["metadata"]["args"] for asked in first.interrupts] == [{"title": "a"}]
    assert (ran, len(first.of("TOOL_CALL_RESULT"))) == (["b"], 2)


async def test_two_gated_calls_and_a_free_one_are_answered_one_by_one(serve, fake, writer, ran):
    step = {"calls": [*PUBLISH["calls"] * 2, {"name": "look"}]}
    client = await serve(above(fake, writer(step, "Done."), 2))
    one, two = (await client.send("Go")).interrupts
    assert ran == ["look"]
    assert (await client.send(resume=[resolved(two, status="approved")])).interrupts == [one]
    assert (await client.send(resume=[approve(two), skip(one)])).text == "Done."
    assert ran == ["look", "Q3"]
    assert read(fake, "writer")[1:] == ["Published Q3.", "Looked."]
    await client.events()


@pytest.mark.parametrize(("editable", "title"), [(True, "Q4"), (False, "Q3")])
async def test_an_edit_counts_only_where_it_is_allowed(serve, fake, writer, ran, editable, title):
    client = await serve(writer(editable=editable))
    [asked] = (await client.send("Go")).interrupts
    assert ("editedArgs" in asked["responseSchema"]["properties"]) == editable
    await client.send(resume=[approve(asked, editedArgs={"title": "Q4"})])
    assert ran == [title]
    assert ("changed the arguments" in read(fake, "writer")[0]) == editable


async def test_a_failed_member_reports_the_arguments_that_ran(serve, fake, writer):
    client = await serve(above(fake, writer(PUBLISH, {"status": 400}, editable=True), 1))
    [asked] = (await client.send("Go")).interrupts
    await client.send(resume=[approve(asked, editedArgs={"title": "Q4"})])
    assert 'publish({"title":"Q4"})' in read(fake, "team1")[0]


async def test_a_gated_member_starts_on_the_edited_task_and_asks_again_below(serve, fake, writer):
    model = fake.model(calls(writer={"input": "All"}), "Done.")
    gates = [Gate("wri*", editable=True)]
    client = await serve(Team("lead", model=model, members=[writer()], gates=gates))
    first = await client.send("Go")
    assert not links(first)
    second = await client.send(resume=[approve(*first.interrupts, editedArgs={"input": "Some"})])
    assert read(fake, "writer", "user") == ["Some"]
    third = await client.send(resume=[approve(*second.interrupts)])
    assert outcome(third, *first.interrupts)["approval"]["decision"] == "approved"
    assert '{"input":"Some"}' in read(fake, model)[0]


async def test_a_yaml_glob_gates_and_outlives_its_removal(serve, fake):
    Path("tools.py").write_text("def publish(title: str) -> str:\n    return 'Published.'\n")
    fake.script("m", PUBLISH, "Done.")
    text = (
        "models:\n  default: {provider: openai, model_id: m, params: "
        f"{{client_args: {{base_url: '{fake.url}', api_key: k}}}}}}\n"
        "agents:\n  a:\n    tools: [./tools.py]\n"
    )
    Path("team.yaml").write_text(text + "    interrupt: {tools: ['pub*'], ttl_seconds: 3600}\n")
    client = await serve(load("team.yaml"))
    [asked] = (await client.send("Go")).interrupts
    assert "expiresAt" in asked["metadata"]
    Path("team.yaml").write_text(text)
    client = await restarted(serve, client, load("team.yaml"))
    assert (await client.send()).interrupts == [asked]
    await client.send(resume=[approve(asked)])
    assert read(fake, "m") == ["Published."]


@pytest.mark.parametrize("typed", [False, True])
async def test_nothing_runs_after_the_deadline(serve, writer, ran, typed):
    client = await serve(writer(approval_ttl=0.01))
    [asked] = (await client.send("Go")).interrupts
    assert "expiresAt" not in asked
    deadline = datetime.fromisoformat(asked["metadata"]["expiresAt"]).timestamp()
    await until(lambda: time.time() > deadline + 0.002)
    late = await (client.send("Hello?") if typed else client.send(resume=[approve(asked)]))
    assert (outcome(late, asked)["approval"], ran) == ({"decision": "expired"}, [])


async def test_answers_that_do_not_count_leave_the_call_waiting(serve, fake, writer, ran):
    client = await serve(above(fake, writer(editable=True), 1))
    [asked] = (await client.send("Go")).interrupts
    [foreign] = (await client.send("Go", "other")).interrupts
    payloads = [None, True, "yes", [], {}, {"approved": "true"}, {"approved": 1}, {"status": []}]
    payloads += [{"approved": True, "status": "cancelled"}, {"answers": ["yes"]}]
    edits = [{}, [], "x", {"title": 4}, {"title": "Q4", "more": 1}]
    requests = len(fake.requests)
    for resume in [
        [],
        [approve(foreign)],
        [approve({"id": "invented"}), approve({"id": asked["toolCallId"]})],
        [approve(asked), resolved(asked, approved=False)],
        *([resolved(asked) | {"payload": payload}] for payload in payloads),
        *([approve(asked, editedArgs=edit)] for edit in edits),
    ]:
        assert (await client.send(resume=resume)).interrupts == [asked], resume
    assert (await client.send(messages=[returned(asked["toolCallId"])])).interrupts == [asked]
    assert (ran, len(fake.requests)) == ([], requests)
    await client.send(resume=[approve(asked), approve(asked)])
    assert ran == ["Q3"]
    assert (await client.thread("other"))["interrupts"] == [foreign]


async def test_the_transcript_can_neither_invent_a_call_nor_change_one(serve, fake, writer, ran):
    client = await serve(writer())
    first = await client.send("Go")
    [asked], messages = first.interrupts, first.seen.messages
    messages[-1]["toolCalls"][0]["function"]["arguments"] = '{"title": "Forged"}'
    await client.send(thread="new", messages=messages, resume=[approve(asked)])
    assert not ran
    echo = returned(asked["toolCallId"], '{"approved": true}')
    await client.send(messages=[*messages, echo], resume=[approve(asked)])
    assert (ran, read(fake, "writer")) == (["Q3"], ["Published Q3."])


async def test_an_approval_sent_again_after_a_model_failure_runs_once(serve, writer, ran):
    client = await serve(writer(PUBLISH, {"attempts": [{"status": 400}, "Done."]}))
    resume = [approve(*(await client.send("Go")).interrupts)]
    assert (await client.send(resume=resume)).outcome == "error"
    assert (await client.send(resume=resume)).text == "Done."
    assert (await client.send(resume=resume)).outcome == "success"
    assert ran == ["Q3"]
    await client.events()


async def test_an_approval_does_not_cover_the_next_call_with_that_id(serve, writer, ran):
    step = {"calls": [PUBLISH["calls"][0] | {"id": "same"}]}
    client = await serve(writer(step, step, "Done."))
    resume = [approve(*(await client.send("Go")).interrupts)]
    again = (await client.send(resume=resume)).interrupts
    assert (await client.send(resume=resume)).interrupts == again
    assert ran == ["Q3"]


async def test_a_stale_answer_beside_its_old_message_regenerates_nothing(serve, fake, writer, ran):
    client, said = await serve(writer()), [user("Go")]
    resume = [approve(*(await client.send(messages=said)).interrupts)]
    assert (await client.send(messages=said, resume=resume)).text == "Done."
    waiting = (await client.send("More")).interrupts
    assert (await client.send(messages=said, resume=resume)).interrupts == waiting
    assert (ran, len(fake.requests)) == (["Q3"], 3)


@pytest.mark.parametrize(("answer", "runs"), [(skip, []), (approve, ["Q3"])])
async def test_typing_stops_the_cards_without_a_model_call(serve, fake, writer, ran, answer, runs):
    client = await serve(above(fake, writer(), 2))
    [asked], said = (await client.send("Go")).interrupts, [user("Never mind")]
    assert (await client.send(messages=said)).interrupts == [asked]
    fake.script("team2", "Fine.")
    typed = await client.send(messages=said, resume=[answer(asked)])
    assert (typed.text, len(typed.of("SUBAGENT_ERROR", code="stopped"))) == ("Fine.", 2)
    await client.send(messages=said, resume=[answer(asked)])
    assert (ran, len(fake.requests)) == (runs, 4)
    assert ("Published Q3." in read(fake, "team2")[0]) == bool(runs)
    turns = fold((await client.events()).events)
    assert [turn.status for turn in turns] == ["stopped", "completed"]


@pytest.mark.parametrize("change", ["tool", "member", "parameters", "front end"])
@pytest.mark.parametrize("typed", [None, "And now?"])
async def test_a_call_that_the_team_lost_does_not_run(serve, fake, writer, ran, change, typed):
    def publish(pages: int) -> None:
        ran.append(pages)

    client = await serve(above(fake, writer(), 1))
    [asked] = (await client.send("Go")).interrupts
    model = fake.model("Done.")
    changed = {
        "tool": Agent("writer", model=model),
        "member": Agent("other", model=model),
        "parameters": Agent("writer", model=model, tools=[publish]),
        "front end": writer(gate=False, external=True),
    }
    client = await restarted(serve, client, Team("team1", model=model, members=[changed[change]]))
    after = await client.send(typed, resume=[approve(asked)])
    assert (after.text, outcome(after, asked)["status"], ran) == ("Done.", "error", [])
    await client.events()


async def test_a_gate_that_stopped_allowing_edits_takes_none(serve, writer, ran):
    client = await serve(writer(editable=True))
    [asked] = (await client.send("Go")).interrupts
    client = await restarted(serve, client, writer())
    edited = await client.send(resume=[approve(asked, editedArgs={"title": "Q4"})])
    assert (edited.interrupts, ran) == ([asked], [])


async def test_a_signature_goes_back_after_a_pause_and_a_restart(serve, fake, writer):
    signed = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    function = {"name": "publish", "arguments": '{"title": "Q3"}'}
    call = {"index": 0, "id": "abc123XYZ", "type": "function", "function": function, **signed}
    team = above(fake, writer({"deltas": [{"tool_calls": [call]}]}, "Done."), 1)
    client = await serve(team)
    [asked] = (await client.send("Go")).interrupts
    await (await restarted(serve, client, team)).send(resume=[approve(asked)])
    [sent] = fake.asked("writer")[-1]["messages"][-2]["tool_calls"]
    assert (sent["id"], sent["extra_content"]) == ("abc123XYZ", signed["extra_content"])


async def test_a_paused_thread_holds_no_task_and_no_memory(serve, fake, writer):
    def held():
        gc.collect()
        return sum(type(thing) in (Run, RunLog, Thread) for thing in gc.get_objects())

    client = await serve(above(fake, writer(), 2))
    await client.threads()
    objects = held()
    await client.send("Go")
    tasks = len(asyncio.all_tasks())
    for thread in "abcde":
        assert (await client.send("Go", thread)).outcome == "interrupt"
    await until(lambda: len(asyncio.all_tasks()) <= tasks and held() <= objects, seconds=5)


async def test_an_edit_that_does_not_fit_is_told_why(serve, fake, writer, ran):
    client = await serve(above(fake, writer(editable=True), 2))
    [asked] = (await client.send("Go")).interrupts
    again = await client.send(resume=[approve(asked, editedArgs={"title": 4})])
    assert again.one("CUSTOM", name="cuecard.notice")["value"]["text"] == (
        'The edit of "Publish" was not accepted. '
        "Its arguments are wrong: title: Input should be a valid string"
    )
    assert (again.interrupts, ran) == ([asked], [])


@pytest.mark.parametrize("before", ["nothing", "a pause", "a failure"])
async def test_an_answer_to_an_unknown_interrupt_runs_nothing_and_says_so(
    serve, fake, writer, ran, before
):
    client = await serve(writer({"status": 400}) if before == "a failure" else writer())
    history = [user("Go", "go"), {"id": "reply", "role": "assistant", "content": "May I?"}]
    if before != "nothing":
        await client.send(messages=history[:1])
    asked = len(fake.requests)

    stream = await client.send(messages=history, resume=[approve({"id": "int_nope"})])

    notice = stream.one("CUSTOM", name="cuecard.notice")["value"]["text"]
    assert 'never had the interrupt "int_nope"' in notice
    assert (len(fake.requests), ran) == (asked, [])


async def test_a_new_message_beside_an_unknown_interrupt_is_answered(serve, writer):
    stream = await (await serve(writer("Hello."))).send("Hi", resume=[skip({"id": "int_nope"})])
    assert (stream.text, len(stream.of("CUSTOM", name="cuecard.notice"))) == ("Hello.", 1)
