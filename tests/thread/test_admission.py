"""What each kind of request means to a thread in each state."""

import pytest
from support.logs import asks, reply, said, thread_of, turn

from cuecard.core.facts import CallPaused, MessagePosted
from cuecard.core.request import RunRequest
from cuecard.thread.admission import Attach, Launch, Replay, Restate, admit

FIRST = turn("a", reply("a", "a!"))
PAUSE = (reply("b", "", "pay", "mail"), asks("pay", deadline=1000), asks("mail"))
THREADS = {
    "empty": [],
    "done": [FIRST, turn("b", reply("b", "b!"), parent="a")],
    "resent": [FIRST, turn("b", reply("b", "b!"), parent="a", resent=True)],
    "failed": [FIRST, turn("b", parent="a", ends="failed")],
    "live": [FIRST, turn("b", parent="a", ends="running")],
    "waiting": [FIRST, turn("b", *PAUSE, parent="a", ends="suspended")],
    "asking": [FIRST, turn("b", *PAUSE, parent="a", ends="running")],
    "steered": [FIRST, turn("b", MessagePosted("m", "m"), reply("b", "b!"), parent="a")],
    "client": [turn("a", reply("a", "", "show"), CallPaused("show", "client"), ends="suspended")],
}
A, B = [said("a?"), said("a!", "assistant")], [said("b?"), said("b!", "assistant")]
NEW = said("new")
SHOWN = said("r", "tool") | {"toolCallId": "show"}


def yes(call, **more):
    payload = {"approved": True, **more}
    return {"interruptId": f"ask-{call}", "status": "resolved", "payload": payload}


def skip(call):
    return {"interruptId": f"ask-{call}", "status": "cancelled"}


def in_words(admission):
    match admission:
        case Attach(run):
            return f"attach {run.start.run}"
        case Replay(runs, after):
            return f"replay {len(runs)} after {after}"
        case Restate(notices):
            return "restate" + ", notice" * len(notices)
        case Launch(answers, opened, _, notices):
            parts = [f"{a.call} {getattr(a, 'decision', 'returned')}" for a in answers]
            parts += [f"turn below {opened.parent}"] if opened else []
            return ", ".join(["launch", *parts, *["notice"] * len(notices)])
    return type(admission).__name__


@pytest.mark.parametrize(
    ("state", "request_", "decision"),
    [
        ("empty", {"messages": [NEW]}, "launch, turn below None"),
        ("empty", {}, "restate"),
        ("empty", {"messages": A, "resume": [yes("pay")]}, "restate, notice"),
        ("done", {"messages": [NEW]}, "launch, turn below b"),
        ("done", {"messages": [*A, *B, NEW]}, "launch, turn below b"),
        ("done", {"messages": [*A, NEW]}, "launch, turn below a"),
        ("done", {"messages": [*A, B[0]]}, "launch, turn below a"),
        ("done", {"messages": [said("a?", content="edited")]}, "launch, turn below None"),
        ("done", {"messages": [*A, *B]}, "restate"),
        ("done", {"messages": [NEW], "run_id": "run-a"}, "attach run-a"),
        ("done", {"run_id": "run-a", "after": 3}, "replay 1 after 3"),
        ("done", {"after": 3}, "replay 2 after 3"),
        ("done", {"after": 9}, "restate"),
        ("resent", {"messages": [NEW]}, "launch, turn below None"),
        ("resent", {"messages": [NEW], "exclusive": True}, "launch, turn below b"),
        ("failed", {}, "launch"),
        ("failed", {"resume": [yes("pay")]}, "restate, notice"),
        ("live", {}, "attach run-b"),
        ("live", {"after": 9}, "replay 2 after 9"),
        ("live", {"messages": [NEW]}, "StopFirst"),
        ("live", {"messages": [NEW], "exclusive": True}, "Busy"),
        ("live", {"run_id": "run-b", "exclusive": True}, "attach run-b"),
        ("waiting", {"resume": [yes("pay")]}, "launch, pay approved"),
        ("waiting", {"resume": [yes("pay")], "now": 1001}, "launch, pay expired"),
        ("waiting", {"resume": [yes("pay"), skip("pay")]}, "restate"),
        ("waiting", {"resume": [yes("pay", editedArgs=3)]}, "launch, notice"),
        ("waiting", {"resume": [yes("pay"), yes("other")]}, "launch, pay approved, notice"),
        ("waiting", {"messages": [NEW]}, "restate"),
        ("waiting", {"messages": [NEW], "resume": [skip("pay")]}, "launch, pay skipped"),
        (
            "waiting",
            {"messages": [NEW], "resume": [yes("pay"), skip("mail")]},
            "launch, pay approved, mail skipped, turn below b",
        ),
        ("waiting", {"messages": [*A, NEW]}, "StopFirst"),
        ("waiting", {"messages": [NEW], "exclusive": True}, "Busy"),
        ("asking", {"resume": [yes("pay")]}, "Deliver"),
        ("asking", {"resume": [yes("pay", editedArgs=3)]}, "attach run-b"),
        ("steered", {"messages": [*A, B[0], said("m"), B[1], NEW]}, "launch, turn below b"),
        ("steered", {"messages": [*A, B[0], said("m"), B[1]]}, "restate"),
        ("steered", {"messages": [*A, *B, said("m")]}, "launch, turn below a"),
        ("client", {"messages": [SHOWN]}, "launch, show returned"),
        ("client", {"messages": [NEW]}, "launch, turn below a"),
    ],
)
def test_a_request_is_decided_from_the_thread(state, request_, decision):
    fields = {"run_id": "new", **request_}
    when = {"now": fields.pop("now", 0), "after": fields.pop("after", None), "last": 9}
    when["by"] = None
    admission = admit(thread_of(*THREADS[state]), RunRequest(**fields), lambda call: None, **when)
    assert in_words(admission) == decision
