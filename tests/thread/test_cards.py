"""The fold of events into turns and cards."""

import copy
import sys

import pytest
from support.wire import (
    approval,
    call,
    closed,
    crashed,
    delegate,
    event,
    failed,
    finished,
    opened,
    result,
    started,
    text,
    tokens,
    user,
)

from cuecard.thread.cards import Cards, Failure, Usage, fold


def turn_of(*events):
    [turn] = fold([started(user("u1")), *events])
    return turn


def snapshot(*messages):
    return event("MESSAGES_SNAPSHOT", messages=list(messages))


def said(message_id, content=None, calls=(), by=None):
    function = {"name": "analyst", "arguments": "{}"}
    calls = [{"id": call_id, "type": "function", "function": function} for call_id in calls]
    message = {"id": message_id, "role": "assistant", "content": content, "toolCalls": calls}
    return message | {"subagentRunId": by}


def test_a_card_holds_its_own_work_in_order():
    turn = turn_of(
        *delegate("a", title="Analyzing", task="Count the orders"),
        *text("r", "Let me ", "see.", by="a", family="REASONING"),
        *call("c", arguments='{"query": "select 1"}', by="a", metadata={"label": "Running SQL"}),
        event("CUSTOM", "a", name="cuecard.progress", value={"toolCallId": "c", "text": "Row 1"}),
        result("c", "[1]", by="a", status="success"),
        *text("m", "There is ", "one.", by="a"),
        closed("a", value="There is one.", usage=tokens(7, 3), cost=0.5),
        result("to-a", "There is one."),
        *text("end", "One."),
        finished(),
    )
    [card] = turn.groups
    assert (card.title, card.task, card.agents) == ("Analyzing", "Count the orders", ["analyst"])
    assert (card.status, card.result) == ("completed", "There is one.")
    assert (card.reasoning, card.text, turn.text) == ("Let me see.", "There is one.", "One.")
    assert (card.usage, card.cost) == (Usage(7, 3, 10), 0.5)
    assert [part.id for part in card.parts] == ["r", "c", "m"]
    [sql] = card.tools
    assert (sql.name, sql.label, sql.arguments) == ("run_sql", "Running SQL", {"query": "select 1"})
    assert (sql.status, sql.result, sql.progress) == ("completed", "[1]", "Row 1")
    assert turn.tools[0].card is card


def test_a_running_call_shows_its_label_then_its_progress_and_half_its_arguments():
    begun = [*delegate("a", "sql_analyst"), *call("c", arguments='{"que', by="a")[:2]]
    [card] = turn_of(*begun).groups
    assert (card.title, card.status, card.activity) == ("Sql analyst", "running", "Run sql")
    assert (card.tools[0].arguments, str(card.tools[0].written)) == (None, '{"que')
    progress = event("CUSTOM", name="cuecard.progress", value={"toolCallId": "c", "text": "Half"})
    assert turn_of(*begun, progress).groups[0].activity == "Half"


def test_interleaved_siblings_keep_their_order_and_their_text():
    first, second = text("m1", "a", "b", by="a"), text("m2", "x", "y", by="b")
    mixed = [one for pair in zip(second, first, strict=True) for one in pair]
    turn = turn_of(*delegate("a"), *delegate("b"), *mixed, closed("b"), closed("a"))
    assert [card.text for card in turn.groups] == ["ab", "xy"]


def test_cards_are_equal_wherever_the_deltas_were_cut():
    def cards(*deltas):
        return turn_of(*delegate("a"), *text("m", *deltas, by="a")).groups

    assert cards("a", "bc") == cards("ab", "c")
    assert cards("a", "bc") != cards("a", "b")


def test_siblings_of_a_group_join_and_show_who_works():
    both = [*delegate("a", "x", group="g", title="X"), *delegate("b", "y", group="g", title="Y")]
    assert [(card.title, card.agents) for card in turn_of(*both).groups] == [("Y", ["x", "y"])]
    assert turn_of(*both, closed("b")).groups[0].title == "X"
    [card] = turn_of(*both, closed("b", usage=tokens(1, 2)), closed("a", usage=tokens(3, 4))).groups
    assert (card.title, card.usage) == ("X", Usage(4, 6, 10))


def test_a_parent_and_child_of_a_group_join_and_share_their_children():
    [card] = turn_of(
        *delegate("a", "x", group="g"),
        *delegate("b", "y", "a", group="g"),
        *delegate("c", "z", "b"),
    ).groups
    assert (card.agents, [child.agents for child in card.children]) == (["x", "y"], [["z"]])
    assert [one.name for one in card.tools] == ["y", "z"]


def test_a_group_joins_neither_cousins_nor_turns():
    cousins = [*delegate("c", parent="a", group="g"), *delegate("d", parent="b", group="g")]
    turn = turn_of(*delegate("a"), *delegate("b"), *cousins)
    assert [[child.id for child in card.children] for card in turn.groups] == [["c"], ["d"]]
    first = [started(), *delegate("a", group="g"), closed("a"), result("to-a"), finished()]
    turns = fold([*first, started(turn="t2"), *delegate("b", group="g")])
    assert [[card.id for card in turn.groups] for turn in turns] == [["a"], ["b"]]


@pytest.mark.parametrize(
    ("endings", "status"),
    [
        ([closed("a", "suspended")], "running"),
        ([closed("a", "suspended"), failed("b")], "suspended"),
        ([failed("a"), failed("b", "stopped")], "failed"),
        ([failed("a"), closed("b")], "failed"),
        ([failed("a", "stopped"), closed("b")], "stopped"),
        ([closed("a"), closed("b")], "completed"),
    ],
)
def test_a_joined_card_shows_its_most_pressing_status(endings, status):
    turn = turn_of(*delegate("a", "x", group="g"), *delegate("b", "y", group="g"), *endings)
    assert turn.groups[0].status == status


def test_an_agent_that_succeeds_at_its_second_try_has_not_failed():
    first = [*delegate("a", group="g"), failed("a")]
    assert turn_of(*first).groups[0].error == Failure("It broke.", "model_error")
    [card] = turn_of(*first, *delegate("b", group="g"), closed("b")).groups
    assert (card.status, card.error, card.agents) == ("completed", None, ["analyst"])


PAUSE = [
    *delegate("a"),
    *delegate("b", "publisher", "a"),
    *call("c", "publish", by="b"),
    closed("b", "suspended", usage=tokens(5, 1), cost=0.25),
    closed("a", "suspended", usage=tokens(2, 1)),
    finished("interrupt", [tokens(7, 2)], interrupts=[approval("c", "b")]),
]
REOPEN = [opened("a"), opened("b", "publisher", "a")]


def test_a_pause_shows_on_the_call_and_on_every_card_above_it():
    turn = turn_of(*PAUSE)
    [outer] = turn.groups
    [inner] = outer.children
    assert {one.status for one in (turn, outer, inner, *inner.tools, *outer.tools)} == {"suspended"}
    assert turn.interrupts == [inner.tools[0].interrupt] == [approval("c", "b")]
    assert turn.pending == []


def test_a_resumed_invocation_continues_its_card_and_its_usage_adds_up():
    turn = turn_of(
        *PAUSE,
        started(),
        *REOPEN,
        result("c", by="b", status="success", approval={"decision": "approved"}),
        closed("b", usage=tokens(10, 2), cost=0.5),
        result("to-b", by="a"),
        closed("a", usage=tokens(1, 1), cost=0.125),
        result("to-a"),
        finished(usage=[tokens(10, 2), tokens(1, 1)], cost=0.625),
    )
    [outer] = turn.groups
    [inner] = outer.children
    assert (inner.status, inner.usage, inner.cost) == ("completed", Usage(15, 3, 18), 0.75)
    assert (inner.tools[0].approval, inner.tools[0].interrupt) == ({"decision": "approved"}, None)
    assert (turn.status, turn.interrupts, turn.usage) == ("completed", [], Usage(18, 5, 23))
    assert (outer.cost, turn.cost) == (None, None), "a part without a price makes the sum unknown"


def test_what_is_not_known_is_none_and_a_reported_zero_is_zero():
    turn = turn_of(
        *delegate("a"),
        closed("a"),
        *delegate("b"),
        closed("b", usage=tokens(0, 0), cost=0),
        finished(usage=[tokens(1, 1), {"outputTokens": 4}]),
    )
    assert [(card.usage, card.cost) for card in turn.groups] == [(None, None), (Usage(0, 0, 0), 0)]
    assert turn.usage == Usage(None, 5, None)


def test_a_new_message_stops_the_turn_that_waited():
    old, new = fold([started(user("u1")), *PAUSE, started(user("u2"), turn="t2"), finished()])
    assert (old.status, old.interrupts) == ("stopped", [])
    assert (old.groups[0].status, old.groups[0].children[0].status) == ("stopped", "stopped")
    assert (new.status, new.groups, new.messages) == ("completed", [], [user("u2")])


def test_stop_ends_the_cards_that_waited():
    turn = turn_of(*PAUSE, started(), finished("cancelled"))
    assert (turn.status, turn.groups[0].status, turn.interrupts) == ("stopped", "stopped", [])


def test_a_front_end_call_waits_for_the_tool_message_of_the_next_request():
    asked = [*delegate("a"), *call("c", by="a"), closed("a", "suspended")]
    for ending in (finished(pendingToolCallIds=["c"]), finished()):
        turn = turn_of(*asked, ending)
        assert (turn.status, [one.id for one in turn.pending]) == ("suspended", ["c"])
    message = {"id": "m", "role": "tool", "toolCallId": "c", "content": "", "error": "No panel"}
    turn = turn_of(*asked, finished(), started(message), opened("a"))
    [answered] = turn.groups[0].tools
    assert (answered.status, answered.result, turn.pending) == ("failed", "No panel", [])


def test_a_front_end_call_is_pending_beside_an_interrupt():
    turn = turn_of(*call("c"), *call("d"), finished("interrupt", interrupts=[approval("c")]))
    assert [one.id for one in turn.pending] == ["d"]


TORN = [
    *delegate("a"),
    *text("whole", "Kept.", by="a"),
    *text("thought", "Hm", by="a", family="REASONING")[:-1],
    *text("torn", "Half a sen", by="a")[:-1],
    *call("half", by="a")[:2],
    crashed(),
]


def test_a_run_error_fails_the_open_cards_and_keeps_their_text():
    turn = turn_of(*TORN)
    [card] = turn.groups
    assert (turn.status, card.status, card.tools[0].status) == ("failed",) * 3
    assert card.error == turn.error == Failure("The server stopped.", "interrupted")
    assert card.text == "Kept.\n\nHalf a sen"


def test_recovery_drops_the_torn_message_and_continues_the_card():
    kept = snapshot(user("u1"), said("m", calls=["to-a"]), said("whole", "Kept.", by="a"))
    turn = turn_of(*TORN, started(), kept, opened("a"), *text("again", "Whole.", by="a"))
    [card] = turn.groups
    assert (card.status, card.error, turn.error) == ("running", None, None)
    assert (card.text, card.reasoning, card.tools) == ("Kept.\n\nWhole.", "", [])


def test_a_snapshot_drops_the_turn_that_is_regenerated():
    first = [started(user("u1")), *delegate("a"), closed("a"), result("to-a"), *text("m", "Old")]
    again = [started(user("u1"), turn="t2"), snapshot(user("u1")), *text("n", "New")]
    [turn] = fold([*first, finished(), *again])
    assert (turn.id, turn.messages, turn.text, turn.groups) == ("t2", [user("u1")], "New", [])


def test_a_snapshot_adds_unseen_history_before_the_live_turn_and_doubles_nothing():
    history = snapshot(user("u0"), said("m0", "Before"), user("u1"), said("m1", "Now"))
    turns = fold([started(user("u1")), *text("m1", "Now"), history, history])
    assert [(turn.messages, turn.text) for turn in turns] == [
        ([user("u0")], "Before"),
        ([user("u1")], "Now"),
    ]


def test_state_follows_snapshots_and_whole_patches_and_each_turn_keeps_its_own():
    add = {"op": "add", "path": "/items/-", "value": 1}
    events = [
        started(),
        event("STATE_SNAPSHOT", snapshot={"items": []}),
        event("STATE_DELTA", delta=[add]),
        event("STATE_DELTA", delta=[add, {"op": "remove", "path": "/missing"}]),
        finished(),
        started(turn="t2"),
        event("STATE_DELTA", delta=[add]),
    ]
    before = copy.deepcopy(events)
    assert [turn.state for turn in fold(events)] == [{"items": [1]}, {"items": [1, 1]}]
    assert events == before


def test_unknown_events_and_orphans_change_nothing():
    noise = [
        {"type": "FROM_THE_FUTURE", "subagentRunId": "x"},
        {},
        event("CUSTOM", name="cuecard.progress", value="text"),
        event("TOOL_CALL_ARGS", toolCallId="nobody", delta="{"),
        result("nobody"),
    ]
    assert turn_of(*noise, *PAUSE, *noise) == turn_of(*PAUSE)


def test_another_servers_chunks_and_unannounced_agents_fold():
    [turn] = fold(
        [
            started(user("u1"), turn=None),
            event("TEXT_MESSAGE_CHUNK", "a", messageId="m", delta="He"),
            event("TEXT_MESSAGE_CHUNK", "a", delta="llo"),
            event("TOOL_CALL_CHUNK", toolCallId="c", toolCallName="find", delta='{"a"'),
            event("TOOL_CALL_CHUNK", delta=": 1}"),
            finished(),
            started(
                user("u1"),
                {"id": "r", "role": "tool", "toolCallId": "c", "content": "x"},
                turn=None,
            ),
            finished(),
        ]
    )
    assert [(card.text, card.status) for card in turn.groups] == [("Hello", "completed")]
    assert [(one.arguments, one.result) for one in turn.tools] == [({"a": 1}, "x")]


def test_a_stream_may_be_only_an_error():
    assert [turn.status for turn in fold([crashed()])] == ["failed"]


def test_the_work_of_an_event_does_not_grow_with_the_thread():
    cards = Cards()

    def lines_run(number):
        run_id, lines = f"a{number}", []

        def trace(*_):
            lines.append(None)
            return trace

        events = [
            started(),
            *delegate(run_id, group="g"),
            *text(f"m{number}", "a", "b", by=run_id),
            closed(run_id, usage=tokens(1, 1)),
            result(f"to-{run_id}"),
            finished(),
        ]
        previous = sys.gettrace()
        sys.settrace(trace)
        try:
            for one in events:
                cards.feed(one)
        finally:
            sys.settrace(previous)
        return len(lines)

    counts = [lines_run(number) for number in range(200)]
    assert counts[-1] == counts[2] > 0
