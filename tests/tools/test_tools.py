"""One agent's loop: tools, their context and their errors, reasoning, and typed results."""

import asyncio
import datetime
import json
import re
import threading

import pytest
from pydantic import BaseModel
from support.waiting import until

from cuecard import Agent, ConfigError, Limits, ReasoningTools, RunContext, Team, ToolError, tool
from cuecard.testing import Call, Chat, Reply, ScriptedModel


def agent(*steps, tools=(), **options):
    return Agent("assistant", model=ScriptedModel(steps, each_turn=True), tools=tools, **options)


def read_last(one):
    """The last message that the agent's model was given."""
    return one.model.requests[-1].messages[-1]


def of_type(turn, kind):
    return [event for event in turn.events if event["type"] == kind]


@tool(label="Adding up")
def add(x: int, y: int = 1) -> int:
    """Add two numbers.

    Args:
        x: The first.
    """
    return x + y


async def test_a_call_streams_runs_and_is_read_by_the_model():
    one = agent(Reply("Let me add.", [Call("add", {"x": 2, "y": 3})]), "Five.", tools=[add])
    turn = await Chat(one).send("Two and three?")
    [call] = turn.tools
    assert (call.label, call.arguments, call.result) == ("Adding up", {"x": 2, "y": 3}, "5")
    assert (turn.status, call.status, turn.text) == (
        "completed",
        "completed",
        "Let me add.\n\nFive.",
    )
    assert of_type(turn, "TOOL_CALL_RESULT")[0]["metadata"] == {"status": "success"}
    assert (read_last(one).content, read_last(one).failed) == ("5", False)


async def test_the_model_is_offered_the_signature_and_the_docstring_but_not_the_context():
    def whoami(ctx: RunContext) -> str:
        return ctx.thread_id

    one = agent("Hello.", tools=[add, whoami])
    await Chat(one).send("Hi")
    adding, asking = one.model.requests[0].tools
    assert (adding.description, adding.parameters["required"]) == ("Add two numbers.", ["x"])
    assert adding.parameters["properties"]["x"] == {"type": "integer", "description": "The first."}
    assert (asking.label, asking.parameters["properties"]) == ("Whoami", {})


@pytest.mark.parametrize(
    "parameters",
    [
        "Args:\n    order: Its number,\n        as printed.",
        ":param order: Its number,\n    as printed.\n:type order: int",
        "Parameters\n----------\norder : int\n    Its number,\n    as printed.",
    ],
)
@pytest.mark.parametrize(
    "rest", ["Never call it twice.", "Returns:\n    Cents, not dollars.", "Notes\n-----\nIn cents."]
)
async def test_the_model_reads_what_a_docstring_says_after_its_parameters(parameters, rest):
    def refund(order: int) -> int: ...

    refund.__doc__ = f"Refund an order.\n\n{parameters}\n\n{rest}"
    one = agent("Hello.", tools=[refund])
    await Chat(one).send("Hi")
    [offered] = one.model.requests[0].tools
    assert offered.description == f"Refund an order.\n\n{rest}"
    assert offered.parameters["properties"]["order"]["description"] == "Its number,\nas printed."


class Order(BaseModel):
    item: str
    due: datetime.date


async def test_arguments_arrive_typed_and_a_result_leaves_as_json():
    def postpone(order: Order) -> list[Order]:
        return [Order(item=order.item, due=order.due + datetime.timedelta(days=1))]

    step = Call("postpone", {"order": {"item": "Crème", "due": "2031-01-31"}})
    turn = await Chat(agent(step, "Done.", tools=[postpone])).send("Go")
    assert json.loads(turn.tools[0].result) == [{"item": "Crème", "due": "2031-02-01"}]


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (Call("wipe", {"days": "many"}), "days.*integer"),
        (Call("wipe", {"weeks": 1}), "weeks"),
        (Call("wipe", '{"days": 3'), "JSON"),
        (Call("wipe", "[3]"), "JSON"),
        (Call("erase"), "erase"),
    ],
)
async def test_a_wrong_call_does_not_run_and_the_model_is_told_why(call, told):
    ran = []

    def wipe(days: int = 0) -> None:
        ran.append(days)

    one = agent(call, "Sorry.", tools=[wipe])
    turn = await Chat(one).send("Go")
    assert (ran, turn.tools[0].status, turn.status) == ([], "failed", "completed")
    assert read_last(one).failed
    assert re.search(told, read_last(one).content)
    assert isinstance(json.loads(read_last(one).call.arguments), dict)


async def test_the_calls_of_one_step_run_at_once_and_the_model_reads_them_in_call_order():
    second_done = asyncio.Event()

    async def first() -> str:
        await second_done.wait()
        return "one"

    async def second() -> str:
        return "two"

    one = agent([Call("first"), Call("second")], "Done.", tools=[first, second])
    live = await Chat(one).start("Go")
    assert (await live.wait_for("TOOL_CALL_RESULT"))["content"] == "two"
    second_done.set()
    await live.finish()
    assert [message.content for message in one.model.requests[-1].messages[-2:]] == ["one", "two"]


async def test_fifty_sleeping_sync_tools_hold_up_no_other_stream_no_heartbeat_and_no_stop(serve):
    asleep, wake = [], threading.Event()

    def sleep() -> None:
        asleep.append(threading.get_ident())
        wake.wait(60)

    def step(request):
        many = request.messages[-1].content == "Sleep"
        return [Call("sleep")] * 50 if many else Call("add", {"x": 1})

    limits = Limits(keepalive_seconds=0.05)
    client = await serve(agent(step, "Done.", tools=[sleep, add]), limits=limits)
    try:
        async with client.start("Sleep", "slow") as slow:
            await until(lambda: len(asleep) == 50)
            assert (await client.send("Add", "quick")).one("TOOL_CALL_RESULT")["content"] == "2"
            beats = slow.comments
            while slow.comments == beats:
                assert await slow.read()
            await client.cancel("slow")
            await slow.finish()
    finally:
        wake.set()
    assert (slow.outcome, len(slow.of("TOOL_CALL_RESULT"))) == ("cancelled", 50)
    assert threading.get_ident() not in asleep


async def test_a_tool_error_is_shown_to_the_model_and_the_user():
    def find() -> str:
        raise ToolError("No such order.")

    one = agent(Call("find"), "Sorry.", tools=[find])
    turn = await Chat(one).send("Go")
    assert (turn.tools[0].status, turn.tools[0].result) == ("failed", "No such order.")
    assert (read_last(one).content, read_last(one).failed) == ("No such order.", True)
    assert turn.status == "completed"


@pytest.mark.parametrize(
    "kind", [ConnectionError, TimeoutError, SystemExit, asyncio.CancelledError]
)
async def test_any_other_exception_shows_a_reference_and_its_text_is_only_logged(
    kind, caplog, tmp_path
):
    async def connect() -> str:
        raise kind("postgres://admin:hunter2@db")

    one = agent(Call("connect"), "Sorry.", tools=[connect])
    turn = await Chat(one, db=tmp_path / "chat.db").send("Go")
    shown = re.search(rf"{kind.__name__} \(reference (\w+)\)", turn.tools[0].result)
    assert (turn.tools[0].status, turn.text) == ("failed", "Sorry.")
    assert shown[1] in caplog.text and "hunter2" in caplog.text
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("chat.db*"))
    assert shown[1].encode() in stored
    assert "hunter2" not in f"{turn.events}{one.model.requests}{stored}"


async def test_a_result_with_a_lone_surrogate_is_delivered():
    def listing() -> str:
        return "caf\udce9.txt"

    turn = await Chat(agent(Call("listing"), "Done.", tools=[listing])).send("Go")
    assert (turn.tools[0].status, turn.tools[0].result) == ("completed", "caf?.txt")


async def test_a_long_result_is_cut_for_the_model_and_whole_for_the_user():
    def dump() -> str:
        return "x" * 100 + "y" * 900

    one = agent(Call("dump"), "Done.", tools=[dump])
    turn = await Chat(one, limits=Limits(tool_result_chars=100)).send("Go")
    assert len(turn.tools[0].result) == 1000
    assert re.fullmatch(r"x{100}\n.*tool_result_chars.*", read_last(one).content)


async def test_a_model_that_calls_tools_forever_is_ended_by_name_and_the_thread_goes_on():
    def step(request):
        return "Hello." if request.messages[-1].content == "Hi" else Call("add", {"x": 1})

    one = agent(*[step] * 9, tools=[add])
    chat = Chat(one, limits=Limits(model_calls_per_invocation=3))
    turn = await chat.send("Go")
    assert (turn.status, len(one.model.requests)) == ("failed", 3)
    assert "model_calls_per_invocation" in turn.error.message
    assert (await chat.send("Hi")).text == "Hello."


async def test_a_tool_and_the_instructions_know_their_run():
    def whoami(ctx: RunContext) -> list[object]:
        return [ctx.user, ctx.thread_id, ctx.call_id, ctx.forwarded_props]

    def instructions(ctx):
        return f"Serve {ctx.forwarded_props['tenant']}."

    one = agent(Call("whoami"), "Done.", tools=[whoami], instructions=instructions)
    context = [{"description": "The open page", "value": "Invoices"}]
    chat = Chat(one, thread_id="t-1", forwarded_props={"tenant": "acme"}, context=context)
    [call] = (await chat.send("Go")).tools
    assert json.loads(call.result) == [None, "t-1", call.id, {"tenant": "acme"}]
    assert re.match(
        r"(?s)Serve acme\..*The open page.*Invoices", one.model.requests[0].instructions
    )


async def test_progress_events_and_state_arrive_while_a_sync_tool_still_runs():
    go_on = threading.Event()

    def load(ctx: RunContext) -> None:
        ctx.state["rows"] = 10
        ctx.emit("loaded", {"day": datetime.date(2031, 1, 2)})
        ctx.progress("Halfway")
        go_on.wait(60)

    live = await Chat(agent(Call("load"), "Done.", tools=[load])).start("Go")
    try:
        turn = await live.wait_until(lambda turn: turn.activity == "Halfway" and turn.state)
    finally:
        go_on.set()
    await live.finish()
    assert (turn.tools[0].status, turn.state) == ("running", {"rows": 10})
    assert [(event["name"], event["value"]) for event in of_type(turn, "CUSTOM")] == [
        ("loaded", {"day": "2031-01-02"}),
        ("cuecard.progress", {"toolCallId": turn.tools[0].id, "text": "Halfway"}),
    ]


def buy(ctx: RunContext, item: str) -> None:
    ctx.state.setdefault("cart", {"items": []})["items"].append(item)
    ctx.state.pop("draft", None)


async def test_nested_changes_go_out_as_deltas_on_the_front_ends_state_and_last():
    chat = Chat(agent(Call("buy", {"item": "tea"}), "Done.", tools=[buy]), state={"draft": 1})
    first, second = await chat.send("Go"), await chat.send("Again")
    assert [event["snapshot"] for event in of_type(first, "STATE_SNAPSHOT")] == [{"draft": 1}]
    assert first.state == {"cart": {"items": ["tea"]}}
    assert of_type(second, "STATE_SNAPSHOT") == []
    assert [event["delta"] for event in of_type(second, "STATE_DELTA")] == [
        [{"op": "add", "path": "/cart/items/-", "value": "tea"}]
    ]
    chat.state = {"cart": {"items": ["milk"]}}
    assert (await chat.send("More")).state == {"cart": {"items": ["milk", "tea"]}}
    assert (await chat.reload()).state == {"cart": {"items": ["milk", "tea"]}}


async def test_parallel_tools_lose_none_of_each_others_state():
    def mark(ctx: RunContext, key: str) -> None:
        ctx.state[key] = True
        ctx.progress(key)

    keys = [f"a/{number}~" for number in range(20)]
    calls = [Call("mark", {"key": key}) for key in keys]
    turn = await Chat(agent(calls, "Done.", tools=[mark])).send("Go")
    assert turn.state == dict.fromkeys(keys, True)


async def test_native_reasoning_is_kept_apart_from_the_text():
    turn = await Chat(agent(Reply("Four.", reasoning="Two and two."))).send("Go")
    assert (turn.reasoning, turn.text) == ("Two and two.", "Four.")


async def test_reasoning_tools_show_as_reasoning_and_not_as_calls():
    thought = 'First "add",\nthen café ☕.'
    steps = [
        [Call("think", {"thought": thought}), Call("add", {"x": 1})],
        Call("analyze", {"analysis": "Enough."}),
        "Two.",
    ]
    chat = Chat(agent(*steps, tools=[ReasoningTools(), add]))
    turn = await chat.send("Go")
    assert (turn.reasoning, turn.text) == (f"{thought}\n\nEnough.", "Two.")
    assert [call.name for call in turn.tools] == ["add"]
    assert await chat.reload() == turn


class Chart(BaseModel):
    title: str
    values: list[int]


CHART = {"title": "Sales", "values": [1, 2]}


async def test_an_output_schema_makes_the_result_an_object():
    one = agent(json.dumps(CHART), output_schema=Chart)
    turn = await Chat(one).send("Go")
    assert (turn.result, turn.parts[0].output_schema) == (CHART, "Chart")
    assert '"values"' in one.model.requests[0].instructions


async def test_a_reply_that_misses_the_schema_is_corrected_and_tried_again():
    one = agent("A bar chart.", '{"title": "Sales"}', json.dumps(CHART), output_schema=Chart)
    turn = await Chat(one).send("Go")
    assert (turn.status, turn.result) == ("completed", CHART)
    assert "values: Field required" in read_last(one).content


async def test_the_tries_at_a_schema_are_bounded():
    one = agent(*["A bar chart."] * 9, output_schema=Chart)
    turn = await Chat(one, limits=Limits(output_retries=1)).send("Go")
    assert (turn.status, turn.result, len(one.model.requests)) == ("failed", None, 2)
    assert "Chart" in turn.error.message


async def test_trying_again_after_a_missed_schema_asks_the_model_once_more(serve):
    one = agent("A chart.", "A bar chart.", json.dumps(CHART), output_schema=Chart)
    client = await serve(one, limits=Limits(output_retries=0))
    assert (await client.send("Go")).last["code"] == "output_retries"
    assert (await client.send(messages=[])).last["code"] == "output_retries"
    assert len(one.model.requests) == 2
    assert (await client.send(messages=[])).last["result"] == CHART


async def test_a_members_object_reaches_its_card_and_its_parent():
    member = agent('{"title": "Sales", "values": ["1", 2]}', output_schema=Chart)
    model = ScriptedModel([Call("assistant", {"input": "Draw"}), "Done."])
    team = Team("lead", model=model, members=[member])
    [card] = (await Chat(team).send("Go")).groups
    assert (card.result, card.current.output_schema) == (CHART, "Chart")
    assert json.loads(read_last(team).content) == CHART


def unfillable(lock: threading.Event): ...


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        ([unfillable], "JSON cannot fill"),
        ([add, add], 'two tools or members named "add"'),
    ],
)
def test_a_function_that_cannot_be_a_tool_is_refused_when_the_agent_is_built(tools, cause):
    with pytest.raises(ConfigError, match=cause):
        agent(tools=tools)
