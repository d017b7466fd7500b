"""Folds AG-UI events, of any number of runs, into turns and cards.

An event costs the same however long the thread is. A `MESSAGES_SNAPSHOT` restates the thread, so
it alone reads all of it. Events are never changed, and those that mean nothing here are skipped.
"""

import contextlib
import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import jsonpatch

from cuecard.core.facts import Status
from cuecard.core.values import Json, sentence_case, text_of
from cuecard.thread.cards.counted import Counted
from cuecard.thread.cards.requests import Requests
from cuecard.thread.cards.values import (
    Body,
    Card,
    Decision,
    Deltas,
    Failure,
    Invocation,
    PostedMessage,
    Text,
    TextKind,
    ToolCall,
    Turn,
)
from cuecard.thread.chunks import LenientExpander


@dataclass(eq=False)
class _Author:
    """Whom an event belongs to: a sub-agent's invocation, or a turn's entry agent."""

    body: Body
    invocation: Invocation
    unanswered: dict[str, ToolCall] = field(default_factory=dict)
    path: list[Card] = field(default_factory=list)
    """The cards from the turn down to its own."""


class Cards:
    """The turns and cards of one thread, as a client draws them.

    Feed it events in order. `turns` and everything in it change in place.
    """

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.state: Any = {}
        self._entry: _Author | None = None
        self._authors: dict[str, _Author] = {}
        self._unfinished: dict[_Author, None] = {}
        self._groups: dict[tuple[str, str], Card] = {}
        self._turn_of_message: dict[str, Turn] = {}
        self._texts: dict[tuple[TextKind, str], Text] = {}
        self._calls: dict[str, tuple[ToolCall, _Author]] = {}
        self._chunks = LenientExpander()
        self._unplaced: dict[str, list[Json]] = {}
        """A snapshot's messages, by the sub-agent that has yet to be announced."""
        self._counted = Counted()
        self._requests = Requests(self._locate)
        self._now: int | None = None

    def feed(self, event: Json) -> None:
        if handle := _HANDLERS.get(event.get("type", "")):
            self._now = event.get("timestamp")
            if not self.turns and event["type"] != "RUN_STARTED":
                self._open_turn("")
            handle(self, event)

    def _run_started(self, event: Json) -> None:
        request, turn_id = event.get("input") or {}, _metadata(event).get("turn")
        messages = request.get("messages") or []
        # Another server names no turn, and echoes the whole transcript.
        said = [
            m
            for m in messages
            if m["role"] == "user" and (turn_id or m["id"] not in self._turn_of_message)
        ]
        last = self.turns[-1] if self.turns else None
        if not turn_id or (last and last.id == turn_id):
            said = [m for m in said if ("user", m["id"]) not in self._texts]
        again = last and last.status == "running" and event.get("runId") == self._counted.run_id
        self._counted = Counted(event.get("runId"), self._counted.events if again else [])
        if last:
            self._requests.run_started()
            last.interrupts, last.pending = [], []
        if not last or (last.id != turn_id if turn_id else said or last.status != "suspended"):
            if last and last.status in ("running", "suspended"):
                last.status = "stopped"
                self._end_unfinished("stopped")
            self._open_turn(turn_id or event.get("runId", ""))
        turn = self.turns[-1]
        turn.status, turn.error = "running", None
        self._mark(self._author({}), "running")
        for message in said:
            self._add_user_message(turn, message)
        for message in messages:
            if message["role"] == "tool":
                self._tool_message(message)
        if request.get("state") is not None:
            self._set_state(request["state"])

    def _open_turn(self, turn_id: str) -> None:
        self.turns.append(Turn(id=turn_id, state=self.state))
        self._entry = _Author(self.turns[-1], Invocation(turn_id, "", ""))

    def _add_user_message(self, turn: Turn, message: Json) -> None:
        if self._turn_of_message.get(message["id"]) is not turn:
            self._turn_of_message[message["id"]] = turn
            turn.messages.append(message)

    def _run_finished(self, event: Json) -> None:
        turn, outcome = self.turns[-1], event.get("outcome") or {}
        turn.spend(event.get("usage") or [], _metadata(event).get("cost"))
        turn.result = event.get("result")
        if outcome.get("type") == "cancelled":
            turn.status = "stopped"
            self._end_unfinished("stopped")
            return
        turn.interrupts = outcome.get("interrupts") or []
        self._requests.replace(turn, turn.interrupts)
        if named := outcome.get("pendingToolCallIds"):
            turn.pending = [self._calls[call_id][0] for call_id in named if call_id in self._calls]
        else:
            calls = (call for author in self._unfinished for call in author.unanswered.values())
            turn.pending = [call for call in calls if not call.card and not call.interrupt]
        turn.status = "suspended" if turn.interrupts or turn.pending else "completed"
        for author in list(self._unfinished):
            if author.invocation.status == "running":
                self._mark(author, turn.status if author.unanswered else "completed")
        if turn.status == "completed":
            self._end_unfinished("stopped")

    def _run_error(self, event: Json) -> None:
        turn = self.turns[-1]
        turn.spend(event.get("usage") or [], _metadata(event).get("cost"))
        turn.status, turn.error = "failed", _failure(event)
        for author in list(self._unfinished):
            if author.invocation.status == "running":
                self._mark(author, "failed", turn.error)
        self._end_unfinished("stopped")

    def _end_unfinished(self, status: Status) -> None:
        self._requests.clear()
        for author in reversed(list(self._unfinished)):
            self._mark(author, status)

    def _mark(self, author: _Author, status: Status, error: Failure | None = None) -> None:
        """A call without a result shares the fate of the agent that made it."""
        invocation = author.invocation
        invocation.status, invocation.error = status, error
        invocation.ended_at = None if status == "running" else self._now
        for call in author.unanswered.values():
            call.status = status
        if status in ("running", "suspended"):
            self._unfinished[author] = None
        else:
            self._unfinished.pop(author, None)
            if isinstance(author.body, Card):
                author.body.last_ended = invocation

    def _author(self, event: Json) -> _Author:
        """The protocol lets an event name a sub-agent that was never announced."""
        if not (run_id := event.get("subagentRunId")):
            assert self._entry
            return self._entry
        if run_id not in self._authors:
            self._subagent_started({"subagentRunId": run_id})
        return self._authors[run_id]

    def _locate(self, interrupt: Json) -> tuple[ToolCall | None, list[Card]]:
        call, author = self._calls.get(interrupt.get("toolCallId", ""), (None, None))
        author = author or self._authors.get(interrupt.get("subagentRunId", ""))
        return call, author.path if author else []

    def _subagent_started(self, event: Json) -> None:
        run_id, metadata = event["subagentRunId"], _metadata(event)
        if run_id not in self._authors:
            name, call_id = event.get("name") or "agent", event.get("parentToolCallId")
            title = metadata.get("title") or sentence_case(name)
            invocation = Invocation(run_id, name, title, metadata.get("task"), call_id)
            invocation.started_at = self._now
            if isinstance(controls := metadata.get("controls"), list):
                invocation.controls = controls
            call, caller = self._calls.get(call_id or "", (None, None))
            parent = self._authors.get(event.get("parentSubagentRunId", "")) or caller
            parent = parent or self._author({})
            card = self._card(parent.body, metadata.get("group"))
            card.invocations.append(invocation)
            path = parent.path if card is parent.body else [*parent.path, card]
            self._authors[run_id] = _Author(card, invocation, path=path)
            if call:
                call.card = card
            for message in self._unplaced.pop(run_id, []):
                self._restate_reply(self._authors[run_id], message)
            self._requests.place()
        self._mark(self._authors[run_id], "running")

    def _card(self, host: Body, group: str | None) -> Card:
        assert isinstance(host, Card | Turn)
        if group and isinstance(host, Card) and host.group == group:
            return host
        if group and (joined := self._groups.get((host.id, group))):
            return joined
        card = Card(group=group)
        host.children.append(card)
        if group:
            self._groups[host.id, group] = card
        return card

    def _subagent_ended(self, event: Json) -> None:
        author, metadata = self._author(event), _metadata(event)
        if not self._counted.repeats(event):
            usage = metadata.get("usage")
            author.body.spend([usage] if usage else [], metadata.get("cost"))
        if event["type"] == "SUBAGENT_ERROR":
            stopped = event.get("code") == "stopped"
            self._mark(author, "stopped" if stopped else "failed", _failure(event))
        elif (event.get("outcome") or {}).get("type") == "suspended":
            self._mark(author, "suspended")
        else:
            author.invocation.result = event.get("result")
            author.invocation.output_schema = metadata.get("outputSchema")
            self._mark(author, "completed")
        if author.invocation.status != "suspended":
            self._requests.end("subagentRunId", author.invocation.id)

    def _text_event(self, event: Json) -> None:
        kind: TextKind = "text" if event["type"].startswith("TEXT") else "reasoning"
        if not (message_id := event.get("messageId")):
            return
        if event.get("role") == "user":  # After a rejoin, its text comes again.
            self._posted(self._author(event).body, message_id, _metadata(event)).content = Deltas()
        if not (
            text := self._texts.get((kind, message_id)) or self._texts.get(("user", message_id))
        ):
            text = self._add_text(self._author(event).body, kind, message_id)
            text.output_schema = _metadata(event).get("outputSchema")
        text.content.add(event.get("delta") or "")
        text.done = event["type"].endswith("_END")

    def _add_text(self, body: Body, kind: TextKind, message_id: str) -> Text:
        text = self._texts[kind, message_id] = Text(kind, message_id)
        body.parts.append(text)
        return text

    def _posted(self, body: Body, message_id: str, metadata: Json) -> Text:
        if ("user", message_id) not in self._texts:
            message = PostedMessage("user", message_id, to=metadata.get("to"))
            if addressee := self._authors.get(message.to or ""):
                message.to_title = addressee.invocation.title
            self._texts["user", message_id] = message
            body.parts.append(message)
        return self._texts["user", message_id]

    def _chunk(self, chunk: Json) -> None:
        for event in self._chunks.expand(chunk):
            if handle := _HANDLERS.get(event["type"]):
                handle(self, event)
            if "MESSAGE" in event["type"]:  # No later event says that a chunked text is whole.
                self._text_event(
                    event | {"type": chunk["type"].replace("CHUNK", "END"), "delta": ""}
                )

    def _call_event(self, event: Json) -> None:
        call_id = event.get("toolCallId") or ""
        if call_id not in self._calls and (name := event.get("toolCallName")):
            self._add_call(self._author(event), call_id, name, _metadata(event).get("label"))
        if known := self._calls.get(call_id):
            if event["type"] == "TOOL_CALL_START":  # After a rejoin, its arguments come again.
                known[0].written = Deltas()
            known[0].written.add(event.get("delta") or "")

    def _add_call(self, author: _Author, call_id: str, name: str, label: str | None) -> None:
        call = ToolCall(call_id, name, label or sentence_case(name), started_at=self._now)
        author.body.parts.append(call)
        author.unanswered[call_id] = call
        self._calls[call_id] = (call, author)
        call.decision = self._requests.decisions.get(call_id)
        self._requests.place()

    def _tool_message(self, message: Json) -> None:
        """A client's copy of a result never replaces the one that the server sent."""
        known = self._calls.get(message.get("toolCallId", ""))
        if known and known[0].result is None:
            self._result(message)

    def _result(self, event: Json) -> None:
        if not (known := self._calls.get(event.get("toolCallId", ""))):
            return
        (call, author), metadata = known, _metadata(event)
        author.unanswered.pop(call.id, None)
        failed = metadata.get("status") == "error" or event.get("error")
        call.status = "failed" if failed else "completed"
        call.result = text_of(event.get("content") or event.get("error") or "")
        call.approval, call.ended_at = metadata.get("approval"), self._now
        if isinstance(call.approval, dict) and not call.decision:
            call.decision = Decision.of(call.approval | {"toolCallId": call.id})
        self._requests.end("toolCallId", call.id)

    def _custom(self, event: Json) -> None:
        match event.get("name"), event.get("value"):
            case "cuecard.notice", {"text": str(text)} if not self._counted.repeats(event):
                self._author(event).body.parts.append(Text("notice", None, Deltas(text), done=True))
            case "cuecard.progress", {"text": str(text), "toolCallId": str(call_id)}:
                if known := self._calls.get(call_id):
                    known[0].progress = text
            case "cuecard.interrupt", {"id": str()}:
                self._requests.ask(self.turns[-1], event["value"])
            case "cuecard.answered", {"interruptId": str()}:
                self._requests.answer(self.turns[-1], event["value"])
            case "cuecard.read" | "cuecard.unread", {"messageId": str(message_id)}:
                if isinstance(message := self._texts.get(("user", message_id)), PostedMessage):
                    _receipt(message, event)

    def _state_delta(self, event: Json) -> None:
        # A patch applies whole or not at all. Copied, as its later steps may change its values.
        with contextlib.suppress(*_UNFIT_PATCH):
            self._set_state(jsonpatch.apply_patch(self.state, copy.deepcopy(event["delta"])))

    def _set_state(self, state: Any) -> None:
        self.state = self.turns[-1].state = state

    def _messages_snapshot(self, event: Json) -> None:
        messages = event["messages"]
        kept = {message["id"] for message in messages}
        kept.update(call["id"] for message in messages for call in message.get("toolCalls") or [])
        has_reasoning = any(message["role"] == "reasoning" for message in messages)
        for turn in self.turns:
            turn.messages = [
                m
                for m in turn.messages
                if m["id"] in kept and self._turn_of_message[m["id"]] is turn
            ]
            self._prune(turn, kept, has_reasoning)
        self.turns[:-1] = [t for t in self.turns[:-1] if t.messages or t.text or t.tools]
        self._turn_of_message = {
            message["id"]: turn for turn in self.turns for message in turn.messages
        }
        self._unplaced = {}
        self._restate(messages)
        self._requests.place()

    def _prune(self, body: Body, kept: set[str], has_reasoning: bool) -> None:
        parts, body.parts = body.parts, []
        for part in parts:
            # A snapshot without any reasoning comes from a server that does not keep it.
            spared = isinstance(part, Text) and part.kind == "reasoning" and part.done
            if part.id is None or part.id in kept or (spared and not has_reasoning):
                body.parts.append(part)
            elif isinstance(part, Text):
                del self._texts[part.kind, part.id]
            else:
                self._calls.pop(part.id)[1].unanswered.pop(part.id, None)
                if part.card and part.card.invocations[0].call_id == part.id:
                    self._prune(part.card, set(), has_reasoning=True)
                    body.children = [card for card in body.children if card is not part.card]
                    self._groups = {k: c for k, c in self._groups.items() if c is not part.card}
        for card in body.children:
            self._prune(card, kept, has_reasoning)

    def _restate(self, messages: list[Json]) -> None:
        """Update what we hold, and add what is new to the turn of the user message before it."""
        live = self._author({})
        entry = live
        said = [m for m in messages if m["role"] == "user" and not self._is_posted(m)]
        for message in messages:
            if message["role"] == "user" and self._is_posted(message):
                text = self._posted(entry.body, message["id"], _metadata(message))
                text.content, text.done = Deltas(text_of(message.get("content") or "")), True
            elif message["role"] == "user":
                turn = self._turn_of_message.get(message["id"]) or self.turns[-1]
                if message["id"] not in self._turn_of_message and (
                    turn.messages or message is not said[-1]
                ):
                    turn = Turn(id=message["id"], status="completed")
                    self.turns.insert(-1, turn)
                self._add_user_message(turn, message)
                entry = live if turn is live.body else _Author(turn, Invocation(turn.id, "", ""))
            elif not (run_id := message.get("subagentRunId")) or run_id in self._authors:
                self._restate_reply(self._authors[run_id] if run_id else entry, message)
            else:
                self._unplaced.setdefault(run_id, []).append(message)

    def _is_posted(self, message: Json) -> bool:
        """Whether a user's message came in mid-turn. An edit of one opens a turn, under its id."""
        marked = _metadata(message).get("midTurn") or ("user", message["id"]) in self._texts
        return bool(marked) and message["id"] not in self._turn_of_message

    def _restate_reply(self, author: _Author, message: Json) -> None:
        if message["role"] == "tool":
            self._tool_message(message)
        elif message["role"] in ("assistant", "reasoning") and message.get("content"):
            kind: TextKind = "text" if message["role"] == "assistant" else "reasoning"
            text = self._texts.get((kind, message["id"]))
            text = text or self._add_text(author.body, kind, message["id"])
            text.content, text.done = Deltas(message["content"]), True
        for call in message.get("toolCalls") or []:
            if call["id"] not in self._calls:
                label = _metadata(call).get("label")
                self._add_call(author, call["id"], call["function"]["name"], label)
            self._calls[call["id"]][0].written = Deltas(call["function"]["arguments"])


def fold(events: Iterable[Json]) -> list[Turn]:
    cards = Cards()
    for event in events:
        cards.feed(event)
    return cards.turns


def _metadata(event: Json) -> Json:
    return event.get("metadata") or {}


def _receipt(message: PostedMessage, event: Json) -> None:
    reader = event["value"].get("subagentRunId")
    if event["name"] == "cuecard.read" and reader not in message.read_by:
        message.read_by.append(reader)
    message.status = "read" if message.read_by else "unread"


def _failure(event: Json) -> Failure:
    return Failure(event.get("message", ""), event.get("code"))


_UNFIT_PATCH = (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError)
_HANDLERS: dict[str, Callable[[Cards, Json], None]] = {
    "RUN_STARTED": Cards._run_started,
    "RUN_FINISHED": Cards._run_finished,
    "RUN_ERROR": Cards._run_error,
    "SUBAGENT_STARTED": Cards._subagent_started,
    "SUBAGENT_FINISHED": Cards._subagent_ended,
    "SUBAGENT_ERROR": Cards._subagent_ended,
    **{
        f"{family}_MESSAGE_{step}": Cards._text_event
        for family in ("TEXT", "REASONING")
        for step in ("START", "CONTENT", "END")
    },
    **{f"TOOL_CALL_{step}": Cards._call_event for step in ("START", "ARGS")},
    **{
        f"{kind}_CHUNK": Cards._chunk for kind in ("TEXT_MESSAGE", "REASONING_MESSAGE", "TOOL_CALL")
    },
    "TOOL_CALL_RESULT": Cards._result,
    "CUSTOM": Cards._custom,
    "STATE_SNAPSHOT": lambda cards, event: cards._set_state(event.get("snapshot")),
    "STATE_DELTA": Cards._state_delta,
    "MESSAGES_SNAPSHOT": Cards._messages_snapshot,
}
