"""The testing kit's checker rejects each kind of breach, and accepts what is right."""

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
    user,
)

from cuecard.testing import OrderError, check_order

RUN, END = started(), finished()
A, M, C = delegate("a"), text("m", "Hi"), call("c")
THINK = event("REASONING_START", messageId="s")
STEP = event("STEP_STARTED", stepName="plan")
ASK = approval("c")

BREACHES = {
    "has no event": [],
    "ended without RUN_FINISHED": [RUN, *M],
    "Event 1, TEXT_MESSAGE_START: no run is open": M,
    "Event 3, TEXT_MESSAGE_START: no run is open": [RUN, END, *M],
    "RUN_FINISHED: no run is open": [RUN, crashed(), END],
    "has failed already": [RUN, crashed(), crashed()],
    "run before it is still open": [RUN, RUN],
    "runId is not that of RUN_STARTED": [RUN, END | {"runId": "other"}],
    'text message "m" is not open': [RUN, M[1]],
    'text message "m" is open already': [RUN, M[0], M[0]],
    'text message "m" is still open': [RUN, M[0], finished("cancelled")],
    "clients would double it": [RUN, *M, END, RUN, *M],
    'reasoning "s" is still open': [RUN, THINK, END],
    'reasoning message "s" is not open': [RUN, THINK, text("s", "Hm", family="REASONING")[1]],
    'step "plan" is still open': [RUN, STEP, END],
    'step "a/plan" is not open': [RUN, *A, STEP, event("STEP_FINISHED", "a", stepName="plan")],
    'tool call "c" is not open': [RUN, *C, C[1]],
    'RUN_FINISHED: tool call "c" is still open': [RUN, C[0], END],
    'RESULT: tool call "c" is still open': [RUN, C[0], result("c")],
    "was used before": [RUN, *C, *C],
    'RESULT: tool call "c" never started': [RUN, result("c")],
    'RESULT: tool call "c" has a result already': [RUN, *C, result("c"), END, RUN, result("c")],
    'RESULT: "c" belongs to another agent': [RUN, *A, *C, result("c", by="a")],
    'CONTENT: text message "m" belongs to another': [RUN, *A, M[0], M[1] | {"subagentRunId": "a"}],
    'START: text message "m" belongs to': [RUN, *A, *M, *call("c", by="a", parentMessageId="m")],
    'sub-agent "x" is not active': [RUN, *text("m", by="x")],
    'START: sub-agent "a" is not active': [RUN, *A, closed("a"), *text("m", by="a")],
    'ERROR: sub-agent "a" is not active': [RUN, *A, closed("a"), failed("a")],
    'sub-agent "a" is still open': [RUN, *A, END],
    "started twice in one run": [RUN, *A, closed("a", "suspended"), opened("a")],
    "was not suspended": [RUN, *A, closed("a"), END, RUN, opened("a")],
    "name changed": [RUN, *A, closed("a", "suspended"), END, RUN, opened("a", "other")],
    'parent "a" is not active': [RUN, *A, crashed(), RUN, opened("b", parent="a")],
    "is not its parent's": [RUN, *A, *call("to-b"), opened("b", parent="a")],
    'tool call "to-a" never started': [RUN, opened("a")],
    'its text message "m" is still open': [RUN, *A, text("m", by="a")[0], failed("a")],
    'its child "b" is active': [RUN, *A, *delegate("b", parent="a"), closed("a")],
    "two interrupts have one id": [RUN, *C, finished("interrupt", interrupts=[ASK, ASK])],
    'FINISHED: tool call "c" never started': [RUN, finished("interrupt", interrupts=[ASK])],
    'FINISHED: tool call "c" has a result': [
        RUN,
        *C,
        result("c"),
        finished(pendingToolCallIds=["c"]),
    ],
    "two messages have one id": [RUN, event("MESSAGES_SNAPSHOT", messages=[user("u"), user("u")])],
    "patch does not apply": [RUN, event("STATE_DELTA", delta=[{"op": "remove", "path": "/a"}])],
    "no chunk events": [RUN, event("TEXT_MESSAGE_CHUNK", messageId="m", delta="Hi")],
    "NONSENSE: it does not fit the schema": [RUN, event("NONSENSE")],
    "schema .*interrupts": [RUN, finished("interrupt", interrupts=[])],
    "schema .*timestamp": [RUN | {"timestamp": 1.5}],
    '"timestamp" is not a whole number': [RUN | {"timestamp": "1"}],
    'optional "subagentRunId" is null': [RUN, M[0] | {"subagentRunId": None}],
    '"usage.0.cost" is not a field': [RUN, finished(usage=[{"cost": 1}])],
    '"message_id" is not a field': [RUN, event("TEXT_MESSAGE_START", message_id="m")],
}


@pytest.mark.parametrize("breach", BREACHES)
def test_a_breach_is_rejected_by_name(breach):
    with pytest.raises(OrderError, match=breach):
        check_order(BREACHES[breach], whole_thread=True)


def test_a_thread_that_pauses_crashes_and_recovers_is_accepted():
    pause = [
        *A,
        *call("c", by="a"),
        event("CUSTOM", "a", name="nothing") | {"value": None},
        closed("a", "suspended"),
        finished("interrupt", interrupts=[approval("c", "a")]),
    ]
    crash = [opened("a"), result("c", by="a"), text("torn", by="a")[0], crashed()]
    recovery = [opened("a"), *text("m", "Done", by="a"), closed("a"), result("to-a"), END]
    events = [RUN, *pause, RUN, *crash, RUN, *recovery]
    check_order(events, whole_thread=True)
    with pytest.raises(OrderError, match="ended without"):
        check_order(events[:-1], whole_thread=True)


def test_a_later_run_alone_may_answer_calls_that_it_did_not_start():
    events = [RUN, opened("a"), result("c", by="a"), closed("a"), END]
    check_order(events)
    with pytest.raises(OrderError, match="never started"):
        check_order(events, whole_thread=True)
