"""A `MESSAGES_SNAPSHOT` restates the thread: what it lacks goes, and what is new comes."""

from cuecard.core.values import Json, text_of
from cuecard.thread.cards.ledger import Author, Ledger, metadata_of
from cuecard.thread.cards.values import (
    Body,
    Deltas,
    Invocation,
    Text,
    Turn,
)


def apply_snapshot(ledger: Ledger, messages: list[Json]) -> None:
    kept = {message["id"] for message in messages}
    kept.update(call["id"] for message in messages for call in message.get("toolCalls") or [])
    has_reasoning = any(message["role"] == "reasoning" for message in messages)
    for turn in ledger.turns:
        turn.messages = [
            m for m in turn.messages if m["id"] in kept and ledger.turn_of_message[m["id"]] is turn
        ]
        _prune(ledger, turn, kept, has_reasoning)
    ledger.turns[:-1] = [t for t in ledger.turns[:-1] if t.messages or t.text or t.tools]
    ledger.turn_of_message = {
        message["id"]: turn for turn in ledger.turns for message in turn.messages
    }
    ledger.unplaced = {}
    _restate(ledger, messages)
    ledger.requests.place()


def _prune(ledger: Ledger, body: Body, kept: set[str], has_reasoning: bool) -> None:
    parts, body.parts = body.parts, []
    for part in parts:
        # A snapshot without any reasoning comes from a server that does not keep it.
        spared = isinstance(part, Text) and part.kind == "reasoning" and part.done
        if part.id is None or part.id in kept or (spared and not has_reasoning):
            body.parts.append(part)
        elif isinstance(part, Text):
            del ledger.texts[part.kind, part.id]
        else:
            ledger.calls.pop(part.id)[1].unanswered.pop(part.id, None)
            if part.card and part.card.invocations[0].call_id == part.id:
                _prune(ledger, part.card, set(), has_reasoning=True)
                body.children = [card for card in body.children if card is not part.card]
                ledger.groups = {k: c for k, c in ledger.groups.items() if c is not part.card}
    for card in body.children:
        _prune(ledger, card, kept, has_reasoning)


def _restate(ledger: Ledger, messages: list[Json]) -> None:
    """Update what we hold, and add what is new to the turn of the user message before it."""
    live = ledger.author({})
    entry = live
    said = [m for m in messages if m["role"] == "user" and not _is_posted(ledger, m)]
    for message in messages:
        if message["role"] == "user" and _is_posted(ledger, message):
            text = ledger.posted(entry.body, message["id"], metadata_of(message))
            text.content, text.done = Deltas(text_of(message.get("content") or "")), True
        elif message["role"] == "user":
            turn = ledger.turn_of_message.get(message["id"]) or ledger.turns[-1]
            if message["id"] not in ledger.turn_of_message and (
                turn.messages or message is not said[-1]
            ):
                turn = Turn(id=message["id"], status="completed")
                ledger.turns.insert(-1, turn)
            ledger.add_user_message(turn, message)
            entry = live if turn is live.body else Author(turn, Invocation(turn.id, "", ""))
        elif not (run_id := message.get("subagentRunId")) or run_id in ledger.authors:
            ledger.restate_reply(ledger.authors[run_id] if run_id else entry, message)
        else:
            ledger.unplaced.setdefault(run_id, []).append(message)


def _is_posted(ledger: Ledger, message: Json) -> bool:
    """Whether a user's message came in mid-turn. An edit of one opens a turn, under its id."""
    marked = metadata_of(message).get("midTurn") or ("user", message["id"]) in ledger.texts
    return bool(marked) and message["id"] not in ledger.turn_of_message
