"""The fold of what a turn takes in while it runs: answers, and the user's messages."""

import pytest
from support.live_streams import (
    ASKING,
    EDIT,
    LIVE,
    LOOSE,
    PAUSE,
    QUEUED,
    WHOLE,
    answered,
    asked,
    custom,
    held,
    posted,
    snapshot,
)
from support.wire import closed, crashed, failed, finished, opened, result, started, text, user

from cuecard.thread.cards import Decision, fold
from cuecard.thread.messages import messages_of


def refund(turn):
    return turn.groups[0].children[0].tools[0]


def test_a_request_is_open_on_its_call_and_the_cards_above_while_a_sibling_works():
    [turn] = fold(ASKING)
    desk, slow = turn.groups
    assert (turn.status, turn.interrupts) == ("running", [])
    assert turn.requests == desk.requests == desk.children[0].requests == [refund(turn).interrupt]
    assert (turn.needs_you, desk.needs_you, slow.needs_you) == (True, True, False)
    assert desk.children[0].activity is None


def test_an_approvers_request_is_open_but_does_not_need_the_user():
    [turn] = fold([*ASKING, asked("c", "till", approvers="managers")])
    assert (len(turn.requests), turn.needs_you) == (1, False)


@pytest.mark.parametrize(
    "ending",
    [
        EDIT,
        result("c", by="till"),
        failed("till", "stopped"),
        crashed(),
        finished("cancelled"),
        started(user("u2"), turn="t2"),
    ],
)
def test_a_request_ends_with_its_answer_its_call_its_card_or_its_turn(ending):
    turn = fold([*ASKING, ending])[0]
    assert (turn.requests, turn.groups[0].requests, refund(turn).interrupt) == ([], [], None)


def test_only_a_request_that_was_announced_stays_open_into_the_next_run():
    assert fold([*ASKING, PAUSE, started()])[0].needs_you
    assert not fold([*ASKING[:-1], PAUSE, started()])[0].needs_you


def test_a_decision_is_on_the_call_before_its_result_and_after_a_recovery_and_a_rejoin():
    decision = Decision(
        "approved", "ask-c", "c", "till", "ann", edited_args={"euros": 5}, remember=True
    )
    [early] = fold([*ASKING, EDIT])
    assert (refund(early).decision, refund(early).approval) == (decision, None)
    [late] = fold(LIVE["answered, crashed and rejoined"])
    assert (late.decisions, refund(late).decision) == ([decision], decision)
    assert late.groups[0].children[0].tools[1].decision.remembered
    assert [(m.text, m.read_by) for m in late.posted] == [("Only Europe", ["slow"])]


def test_a_request_or_a_decision_finds_a_call_that_comes_after_it():
    begun, cards = [started(), snapshot(*WHOLE)], [opened("desk"), opened("till", parent="desk")]
    assert refund(fold([*begun, asked("c", "till"), *cards])[0]).interrupt["id"] == "ask-c"
    assert refund(fold([*begun, EDIT, *cards])[0]).decision.by == "ann"


def test_a_request_without_a_call_belongs_to_its_card():
    assert fold([*ASKING, LOOSE])[0].groups[1].needs_you
    [decision] = fold(LIVE["told before the cards are"])[0].decisions
    assert (decision.call_id, decision.subagent_run_id, decision.reason) == (None, "slow", None)


def test_a_decision_stays_with_the_turn_that_asked():
    first, second = fold([*ASKING, started(user("u2"), turn="t2"), answered("c", "skipped")])
    assert ([one.decision for one in first.decisions], second.decisions) == (["skipped"], [])


@pytest.mark.parametrize(
    ("receipts", "status"),
    [([], "sent"), (["read"], "read"), (["unread"], "unread"), (["unread", "read"], "read")],
)
def test_a_message_in_mid_turn_stands_in_its_place_and_is_not_the_reply(receipts, status):
    told = [custom(name, messageId="p") for name in receipts]
    said = [*text("a", "One."), *posted("p", "Hurry", to="slow"), *text("b", "Two.")]
    [turn] = fold([*ASKING, *said, *told])
    [message] = turn.posted
    assert [part.id for part in turn.parts[-3:]] == ["a", "p", "b"]
    assert (turn.text, turn.messages) == ("One.\n\nTwo.", [user("u1")])
    assert (message.text, message.to, message.to_title) == ("Hurry", "slow", "Analyst")
    assert message.status == status


@pytest.mark.parametrize("seen", [True, False])
def test_a_snapshot_does_not_take_a_message_in_mid_turn_for_a_new_turn(seen):
    events = [started(user("u1")), *posted("p", "Hurry"), *text("a", "Done.")]
    [turn] = fold([*(events if seen else [started()]), snapshot(*messages_of(events))])
    assert ([m.text for m in turn.posted], turn.text) == (["Hurry"], "Done.")
    assert turn.messages == [user("u1")]


def test_an_edit_of_a_message_in_mid_turn_opens_the_new_turn():
    both = [user("u1"), held("p", "Slowly")]
    events = [started(user("u1")), *posted("p", "Hurry"), finished(), started(*both, turn="t2")]
    [turn] = fold([*events, snapshot(*both)])
    assert (turn.messages, turn.posted) == (both, [])


def test_a_card_has_the_controls_that_its_server_offers_until_it_ends():
    assert [card.controls for card in fold(ASKING)[0].groups] == [["stop", "message"], ["stop"]]
    assert fold([*ASKING, closed("slow")])[0].groups[1].controls == []


@pytest.mark.parametrize(
    "ending",
    [
        custom("started", toolCallId="to-slow"),
        result("to-slow"),
        failed("slow", "stopped"),
        started(),
        finished("cancelled"),
    ],
)
def test_a_call_and_its_card_are_queued_until_they_start_or_end(ending):
    for events, queued in (([QUEUED], True), ([QUEUED, ending], False)):
        [turn] = fold([*ASKING, *events])
        assert [card.queued for card in turn.groups] == [False, queued]
        assert [call.queued for call in turn.tools] == [False, queued]


def test_a_text_keeps_its_speaker_through_a_snapshot():
    start, *rest = text("a", "Refunded.")
    events = [started(user("u1")), start | {"name": "b", "metadata": {"title": "Billing"}}, *rest]
    for stream in (events, [started(), snapshot(*messages_of(events))]):
        [said] = fold(stream)[0].parts
        assert (said.speaker, said.speaker_title) == ("b", "Billing")
