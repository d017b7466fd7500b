"""What a model reads of a thread."""

import pytest
from support.logs import reply, result, said, thread_of, turn

from cuecard.core import facts
from cuecard.core.model import AssistantMessage, UserMessage
from cuecard.thread.transcript import transcript

DELEGATION = (
    reply("a", "", "scout"),
    facts.Delegated("scout", "card", "scout", "Scout", "Find it"),
    reply("card", "Looking", "look"),
    result("look", "crates"),
)
FOREIGN = [said("own", "assistant"), said("inner", "assistant") | {"subagentRunId": "x"}]
CUT = "0123456789\n[Cut: this result has 12 characters, and the limit tool_result_chars is 10.]"
CASES = {
    "the branch, and no other": (
        [turn("a", reply("a", "One")), turn("x", parent="a"), turn("b", parent="a")],
        "b",
        ["user a?", "model One", "user b?"],
    ),
    "a member has its task and its own steps": (
        [turn("a", *DELEGATION)],
        "card",
        ["user Find it", "model Looking look", "look crates"],
    ),
    "a parent has only its member's result": (
        [turn("a", *DELEGATION, result("scout", "Found"))],
        "a",
        ["user a?", "model scout", "scout Found"],
    ),
    "a stopped reply stays, and a failed or empty one goes": (
        [
            turn(
                "a",
                reply("a", "No", ending="failed"),
                reply("a"),
                reply("a", "H", ending="stopped"),
            )
        ],
        "a",
        ["user a?", "model H"],
    ),
    "a reply cut by a hang-up stays until it is replaced": (
        [
            turn("a", reply("a", "Seen", ending="abandoned")),
            turn(
                "b",
                reply("b", "Old", ending="abandoned"),
                facts.MessagesWithdrawn("b", ["Old"]),
                reply("b", "New"),
                parent="a",
            ),
        ],
        "b",
        ["user a?", "model Seen", "user b?", "model New"],
    ),
    "a correction follows the reply that it is about": (
        [
            turn(
                "a", reply("a", "{"), facts.MessagesWithdrawn("a", ["{"]), facts.Corrected("a", "!")
            )
        ],
        "a",
        ["user a?", "model {", "correction !"],
    ),
    "a long result is cut, and a note follows": (
        [turn("a", reply("a", "", "look"), result("look", "0123456789ab", note="Edited"))],
        "a",
        ["user a?", "model look", f"look {CUT}\n\n[Edited]"],
    ),
    "of a foreign agent's turn, only its own words": (
        [
            turn("a", facts.RequestSent("a"), facts.ResponseEnded("a", "complete", FOREIGN)),
            turn("b", parent="a"),
        ],
        "b",
        ["user a?", "model own", "user b?"],
    ),
}


def in_words(message):
    if isinstance(message, UserMessage):
        return f"{'correction' if message.correction else 'user'} {message.content}"
    if isinstance(message, AssistantMessage):
        return " ".join(filter(None, ["model", message.text, *(c.name for c in message.calls)]))
    return f"{message.call.name} {message.content}"


@pytest.mark.parametrize("case", CASES)
def test_a_model_reads(case):
    turns, invocation, expected = CASES[case]
    messages = transcript(thread_of(*turns).invocations[invocation], result_chars=10)
    assert [in_words(message) for message in messages] == expected
