"""Typed answers as models write them, and replies that are no answer."""

import json
from typing import Literal

import pytest
from pydantic import BaseModel, RootModel

from cuecard import Agent, RunContext, Team, ToolError
from cuecard.core.errors import BadReply
from cuecard.testing import Call, Chat, Reply, ScriptedModel


class Crates(BaseModel):
    count: int
    inside: "Crates | None" = None


Numbers = RootModel[list[int]]
Mood = RootModel[Literal["glad", "sad"]]
TWELVE = {"count": 12, "inside": None}


@pytest.mark.parametrize(
    ("schema", "text", "result"),
    [
        (Numbers, "[4, 5]", [4, 5]),
        (Numbers, "They are:\n```json\n[4, 5]\n```\nSee [1].", [4, 5]),
        (Numbers, "The [two] numbers are [4, 5].", [4, 5]),
        (RootModel[list[Crates]], '[{"count": 12}]', [TWELVE]),
        (RootModel[int], " 7\n", 7),
        (Mood, '"glad"', "glad"),
        (Mood, "glad", "glad"),
        (Crates, 'For {region}: {"count": 12} (of {all})', TWELVE),
        (Crates, 'I read {"file": "a.csv"} and found {"count": 12}', TWELVE),
        (Crates, '{"count": 12}\n{"count": 12}', TWELVE),
    ],
)
async def test_a_right_typed_answer_is_accepted_at_once(schema, text, result):
    model = ScriptedModel([text])
    turn = await Chat(Agent("a", model=model, output_schema=schema)).send("Count")
    assert (turn.status, turn.result, len(model.requests)) == ("completed", result, 1)
    assert model.requests[0].output_schema == schema.model_json_schema()


@pytest.mark.parametrize(
    "text",
    [
        'Either {"count": 1} or {"count": 2}',
        '{"count": many, "inside": {"count": 1}}',
        '{"count": 3, "inside": {"count": 1}',
        '[{"count": 1}]',
        "{" * 100_000,
        "[" * 100_000,
    ],
    ids=["two", "broken", "cut", "wrapped", "braces", "brackets"],
)
async def test_a_typed_answer_that_is_in_doubt_is_asked_for_again(text):
    model = ScriptedModel([text, '{"count": 12}'])
    turn = await Chat(Agent("a", model=model, output_schema=Crates)).send("Count")
    assert (turn.result, len(model.requests)) == (TWELVE, 2)


def clerk(ran, *steps):
    def refund(order: int) -> str:
        """Refund an order."""
        ran.append(order)
        return "Refunded."

    return Agent("clerk", model=ScriptedModel(steps), tools=[refund])


AS_TEXT = json.dumps({"name": "refund", "arguments": {"order": 7}})
UNUSABLE = [
    (Reply(), "empty_reply"),
    (" \n", "empty_reply"),
    (Reply(reasoning="Let me see."), "empty_reply"),
    (AS_TEXT, "call_as_text"),
    (f"```json\n{AS_TEXT}\n```", "call_as_text"),
    (f"<tool_call>\n{AS_TEXT}\n</tool_call>", "call_as_text"),
    (f"[TOOL_CALLS][{AS_TEXT}]", "call_as_text"),
    ('{"name": "refund", "parameters": {"order": 7}}', "call_as_text"),
    (f'{{"type": "function", "function": {AS_TEXT}}}', "call_as_text"),
    (f'{{"tool_calls": [{{"function": {AS_TEXT}}}]}}', "call_as_text"),
]


def in_turn(*answers):
    """Steps that go by how often the model was asked, since an empty reply is not read back."""
    left = list(answers)
    return [lambda request: left.pop(0)] * (len(answers) + 1)


@pytest.mark.parametrize(("reply", "code"), UNUSABLE)
async def test_a_reply_that_is_no_answer_is_asked_for_again_once(reply, code):
    agent = clerk(ran := [], *in_turn(reply, reply))
    turn = await Chat(agent).send("Refund order 7")
    assert (turn.status, turn.error.code, ran) == ("failed", code, [])
    assert [request.messages[-1].correction for request in agent.model.requests] == [False, True]


@pytest.mark.parametrize("reply", [Reply(), AS_TEXT])
async def test_the_second_reply_replaces_the_first(serve, reply):
    agent = clerk(ran := [], *in_turn(reply, Call("refund", {"order": 7}), reply, "Done."))
    stream = await (client := await serve(agent)).send("Refund order 7")
    assert (stream.outcome, ran) == ("success", [7])
    messages = (await client.thread())["messages"]
    said = [m["content"] for m in messages if m["role"] == "assistant" and m.get("content")]
    assert said == ["Done."]


@pytest.mark.parametrize(
    "text",
    [f"Send {AS_TEXT} to do it.", '{"name": "Ann", "arguments": {}}', '{"name": "refund"} is', "0"],
)
async def test_an_answer_that_only_looks_like_a_call_stands(text):
    assert (await Chat(clerk([], text)).send("How?")).text == text


async def test_a_member_that_says_nothing_fails_its_card_and_can_be_tried_again():
    lead = ScriptedModel([Call("clerk", {"input": "Go"}), "Sorry."])
    turn = await Chat(Team("lead", model=lead, members=[clerk([], "", "")])).send("Hi")
    assert (turn.groups[0].error.code, turn.text) == ("empty_reply", "Sorry.")

    chat = Chat(clerk([], *in_turn("", "", "Here.")))
    await chat.send("Hi")
    assert (await chat.resume()).text == "Here."


async def test_a_reply_that_the_provider_rejects_is_explained_to_the_model_within_a_limit():
    def rejected(request):
        raise BadReply("The model wrote a bad call.", "Write the call again.")

    agent = clerk([], rejected)
    turn = await Chat(agent).send("Hi")
    assert (turn.error.message, len(agent.model.requests)) == ("The model wrote a bad call.", 3)
    assert agent.model.requests[-1].messages[-1].content == "Write the call again."


async def today(ctx: RunContext) -> str:
    return f"Serve {ctx.thread_id}."


@pytest.mark.parametrize("instructions", [today, lambda ctx: today(ctx), lambda: "Serve t."])
async def test_instructions_may_be_async_and_may_take_no_context(instructions):
    agent = Agent("a", model=ScriptedModel(["Hi."]), instructions=instructions)
    await Chat(agent, thread_id="t").send("Hi")
    assert agent.model.requests[0].instructions == "Serve t."


@pytest.mark.parametrize(
    ("outcome", "shown"),
    [
        (ToolError("Your account is closed."), "Your account is closed."),
        (KeyError("hunter2"), 'The instructions of "a" failed: KeyError (reference'),
        (42, 'The instructions of "a" must return a string, and returned int.'),
    ],
)
async def test_instructions_that_fail_are_named_as_the_cause(outcome, shown):
    async def instructions(ctx):
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    turn = await Chat(Agent("a", model=ScriptedModel([]), instructions=instructions)).send("Hi")
    assert turn.error.code == "instructions_failed" and turn.error.message.startswith(shown)
