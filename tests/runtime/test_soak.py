"""The short form of `scripts/soak`, and proof that each of its checks can fail."""

import copy

from support import sent
from support.soak.checks import findings
from support.soak.fleet import FAULTS
from support.soak.run import soak


def without(frames, kind):
    return [frame for frame in frames if frame.event["type"] != kind]


def assert_each_check_can_fail(record, ledger):
    order = record.turns[0].order

    def found(ledger=ledger, **changes):
        changed = copy.copy(record)
        vars(changed).update(changes)
        return {name for name, wrong in findings([changed], ledger).items() if wrong}

    assert found([*ledger, f"pay {order}"]) == {"tools run twice"}
    assert found([]) == {"untrue results"}
    (denied := copy.copy(record.turns[0])).plan = "deny"
    assert found(turns=[denied, *record.turns[1:]]) == {"untrue results"}
    assert "lost messages" in found(stored=record.stored[1:])
    assert "lost messages" in found(stored=without(record.stored, "TEXT_MESSAGE_CONTENT"))
    assert found(seen=without(record.seen, "TEXT_MESSAGE_CONTENT")) == {
        "invalid streams",
        "wrong cards",
    }
    unclosed = without(record.seen, "SUBAGENT_FINISHED")
    assert "invalid streams" in found(seen=unclosed, stored=unclosed)
    (lost := sent.message()).status = 202
    assert found(inputs=[lost]) == {"wrong inputs"}
    assert found(status="running") == found(stuck=True) == {"stuck threads"}


def test_three_replicas_lose_and_repeat_nothing_through_every_kind_of_fault(postgres_bin, official):
    done = soak(postgres_bin, official, turns=60, users=12, seed=1)

    assert {
        name: wrong for name, wrong in findings(done.records, done.ledger).items() if wrong
    } == {}
    assert done.figures["deadlocks"] == done.figures["passwords in logs"] == 0
    assert all(done.figures[name] for name in (*FAULTS, "outcomes unknown", "streams rejoined"))
    assert all(done.figures[name] for name in ("answers taken", "messages taken", "cards stopped"))
    paid = (r for r in done.records if f"pay {r.turns[0].order}" in done.ledger)
    assert_each_check_can_fail(next(paid), done.ledger)
