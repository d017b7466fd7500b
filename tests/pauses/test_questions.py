"""`ask_user`, at any depth."""

import json

import pytest
from support.pausing import above, approve, calls, read, resolved, skip

from cuecard import Agent, Limits

QUESTIONS = [
    {"question": "Région?", "options": ["EU", "US"]},
    {"question": "Figures?", "options": ["Sales", "Cost"], "multiple": True},
    {"question": "Style?", "options": ["Bars"], "free_text": True},
    {"question": "Title?"},
]
ANSWERS = ["EU", ["Sales", "Cost"], "Lines", "Été"]


def asker(fake, questions=QUESTIONS):
    model = fake.model(calls(ask_user={"questions": questions}), "Done.", id="asker")
    return Agent("asker", model=model, ask_user=True)


@pytest.mark.parametrize("depth", [0, 2])
async def test_the_answers_reach_the_asker_and_all_above_it(serve, fake, depth):
    client = await serve(above(fake, asker(fake), depth))
    [asked] = (await client.send("Go")).interrupts
    assert asked["reason"] == "input_required"
    shapes = asked["responseSchema"]["properties"]["answers"]["prefixItems"]
    assert [shape.get("enum") for shape in shapes] == [["EU", "US"], None, None, None]
    assert (await client.send(resume=[resolved(asked, answers=ANSWERS)])).text == "Done."
    [result] = read(fake, "asker")
    assert [pair["answer"] for pair in json.loads(result)] == ANSWERS
    for level in range(1, depth + 1):
        assert result in read(fake, f"team{level}")[0]


async def test_answers_that_miss_the_schema_ask_again(serve, fake):
    client = await serve(asker(fake))
    [asked] = (await client.send("Go")).interrupts
    wrong = [(0, "Mars"), (0, ["EU"]), (1, ["Sales", "Tax"]), (1, [[]]), (2, ""), (3, 4), (3, None)]
    swapped = [[*ANSWERS[:at], value, *ANSWERS[at + 1 :]] for at, value in wrong]
    for answers in [None, "EU", {}, [], ANSWERS[:3], [*ANSWERS, "x"], *swapped]:
        assert (await client.send(resume=[resolved(asked, answers=answers)])).interrupts == [asked]
    assert (await client.send(resume=[approve(asked)])).interrupts == [asked]
    assert len(fake.requests) == 1


async def test_a_skipped_question_is_reported_as_unanswered(serve, fake):
    client = await serve(asker(fake))
    await client.send(resume=[skip(*(await client.send("Go")).interrupts)])
    assert read(fake, "asker") == ["The user did not answer."]


async def test_answers_sent_with_a_new_message_are_kept(serve, fake):
    client = await serve(above(fake, asker(fake), 1))
    [asked] = (await client.send("Go")).interrupts
    fake.script("team1", "Fine.")
    await client.send("Also this", resume=[resolved(asked, answers=ANSWERS)])
    assert "Été" in read(fake, "team1")[0]
    assert len(fake.asked("asker")) == 1


@pytest.mark.parametrize("questions", [[], "Why?", [{"question": ""}], QUESTIONS * 6])
async def test_a_malformed_question_goes_back_to_the_model(serve, fake, questions):
    client = await serve(asker(fake, questions))
    assert (await client.send("Go")).text == "Done."
    assert "arguments are wrong" in read(fake, "asker")[0]


async def test_a_long_answer_is_cut_for_the_parent_too(serve, fake):
    team = above(fake, asker(fake, QUESTIONS[3:]), 1)
    client = await serve(team, limits=Limits(tool_result_chars=200))
    [asked] = (await client.send("Go")).interrupts
    await client.send(resume=[resolved(asked, answers=["x" * 5000])])
    [told] = read(fake, "team1")
    assert len(told) < 400
    assert "tool_result_chars" in told
