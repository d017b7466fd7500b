"""What must hold after a soak. Each check yields what it finds wrong."""

from collections import Counter

from cuecard.testing import OrderError, check_order, fold
from support import sent


def events_of(record, kind):
    return [frame.event for frame in record.stored if frame.event["type"] == kind]


def tools_run_twice(records, ledger):
    yield from (f"{call} ran {count} times" for call, count in Counter(ledger).items() if count > 1)


def untrue_results(records, ledger):
    ran = set(ledger)
    for record in records:
        results = {event["content"] for event in events_of(record, "TOOL_CALL_RESULT")}
        for turn in record.turns:
            if turn.plan != "approve" and f"pay {turn.order}" in ran:
                yield f"pay {turn.order} ran without approval"
            for call in (f"{name} {turn.order}" for name in ("look_up", "pay", "mail")):
                if call in results and call not in ran:
                    yield f"{call} has a result, and never ran"


def lost_messages(records, ledger):
    for record in records:
        inputs = [event.get("input", {}) for event in events_of(record, "RUN_STARTED")]
        stored = [message["content"] for given in inputs for message in given.get("messages", ())]
        text = "".join(event["delta"] for event in events_of(record, "TEXT_MESSAGE_CONTENT"))
        for turn in record.turns:
            if turn.accepted and (count := stored.count(turn.order)) != 1:
                yield f"message {turn.order} is stored {count} times"
            elif turn.accepted and turn.plan != "stop" and f"all for {turn.order}" not in text:
                yield f"message {turn.order} has no reply"


def invalid_streams(records, ledger):
    for record in records:
        yield from (f"{record.thread}: {problem}" for problem in record.invalid)
        if record.seen != record.stored:
            yield f"{record.thread}: its user saw other events than are stored"
        try:
            check_order((frame.event for frame in record.seen), whole_thread=True)
        except OrderError as error:
            yield f"{record.thread}: {error}"


def stuck_threads(records, ledger):
    for record in records:
        wanted = "stopped" if record.turns[-1].plan == "stop" else "completed"
        if record.stuck:
            yield f"{record.thread}: its user gave up waiting for {record.turns[-1].order}"
        elif record.status != wanted:
            yield f"{record.thread} is {record.status}, and should be {wanted}"


def wrong_inputs(records, ledger):
    for record in records:
        found = sent.wrong_inputs(record.inputs, [frame.event for frame in record.stored])
        yield from (f"{record.thread}: {problem}" for problem in found)


def wrong_cards(records, ledger):
    for record in records:
        live, replayed = ([frame.event for frame in each] for each in (record.seen, record.stored))
        if fold(live) != fold(replayed):
            yield f"{record.thread}: its live cards are not its replayed cards"
        yield from (f"{record.thread}: {problem}" for problem in sent.unsettled_cards(replayed))


CHECKS = (
    *(tools_run_twice, untrue_results, lost_messages, invalid_streams, stuck_threads),
    *(wrong_inputs, wrong_cards),
)


def findings(records, ledger):
    return {check.__name__.replace("_", " "): list(check(records, ledger)) for check in CHECKS}
