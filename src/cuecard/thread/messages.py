"""Folds AG-UI events into the list of messages that a stock client holds."""

from collections.abc import Iterable

from cuecard.core.values import Json, present, text_of
from cuecard.thread.chunks import LenientExpander


def messages_of(events: Iterable[Json]) -> list[Json]:
    """The list that an AG-UI client holds after these events."""
    fold = Messages()
    for event in events:
        fold.feed(event)
    return fold.as_list()


class Messages:
    """The AG-UI messages of one thread. Feed it events in order; it changes none of them."""

    def __init__(self) -> None:
        self._messages: dict[str, Json] = {}
        self._calls: dict[str, Json] = {}
        self._content: dict[str, list[str]] = {}
        self._arguments: dict[str, list[str]] = {}
        """Like `_content`, the deltas that have yet to be joined."""
        self._chunks = LenientExpander()

    def feed(self, event: Json) -> None:
        match event["type"]:
            case "TEXT_MESSAGE_CONTENT" | "REASONING_MESSAGE_CONTENT":
                if event["messageId"] not in self._messages:
                    self._start_text(event)
                self._content.setdefault(event["messageId"], []).append(event["delta"])
            case "TOOL_CALL_ARGS" if event["toolCallId"] in self._calls:
                self._arguments.setdefault(event["toolCallId"], []).append(event["delta"])
            case "TEXT_MESSAGE_START" | "REASONING_MESSAGE_START":
                self._start_text(event)
            case "TOOL_CALL_START":
                self._start_call(event)
            case "TOOL_CALL_RESULT":
                fields = {key: event.get(key) for key in ("toolCallId", "content", "metadata")}
                if (event.get("metadata") or {}).get("status") == "error":
                    fields["error"] = text_of(event["content"])
                self._add(event["messageId"], event, "tool", **fields)
            case "RUN_STARTED":
                self._adopt((event.get("input") or {}).get("messages", ()))
            case "MESSAGES_SNAPSHOT":
                self._messages, self._calls, self._content, self._arguments = {}, {}, {}, {}
                self._adopt(event["messages"])
            case "REASONING_ENCRYPTED_VALUE":
                holders = self._calls if event["subtype"] == "tool-call" else self._messages
                holders.get(event["entityId"], {})["encryptedValue"] = event["encryptedValue"]
            case "TEXT_MESSAGE_CHUNK" | "REASONING_MESSAGE_CHUNK" | "TOOL_CALL_CHUNK":
                for expanded in self._chunks.expand(event):
                    self.feed(expanded)

    def as_list(self) -> list[Json]:
        """Each result comes right after its call, as model providers demand."""
        for key, deltas in self._content.items():
            message = self._messages[key]
            message["content"] = (message.get("content") or "") + "".join(deltas)
        for key, deltas in self._arguments.items():
            self._calls[key]["function"]["arguments"] += "".join(deltas)
        self._content, self._arguments = {}, {}
        results = {m["toolCallId"]: m for m in self._messages.values() if m["role"] == "tool"}
        ordered = []
        for message in self._messages.values():
            if message["role"] != "tool":
                calls = (call["id"] for call in message.get("toolCalls") or ())
                ordered += [message, *(results.pop(call) for call in calls if call in results)]
        return [*ordered, *results.values()]

    def _start_text(self, event: Json) -> None:
        is_text = event["type"].startswith("TEXT")
        role = (event.get("role") or "assistant") if is_text else "reasoning"
        about = {key: event.get(key) for key in ("name", "metadata")}
        self._add(event["messageId"], event, role, content="", **about)

    def _start_call(self, event: Json) -> None:
        key, function = event["toolCallId"], {"name": event["toolCallName"], "arguments": ""}
        if known := self._calls.get(key):  # After a rejoin, its arguments come again.
            known["function"] = function
            self._arguments.pop(key, None)
            return
        call = present(id=key, type="function", function=function, metadata=event.get("metadata"))
        self._calls[key] = call
        parent = self._add(event.get("parentMessageId") or key, event, "assistant")
        parent["toolCalls"] = [*(parent.get("toolCalls") or ()), call]

    def _add(self, key: str, event: Json, role: str, **fields: object) -> Json:
        message = present(id=key, role=role, subagentRunId=event.get("subagentRunId"), **fields)
        return self._messages.setdefault(key, message)

    def _adopt(self, messages: Iterable[Json]) -> None:
        """Copy the whole messages that are new, since later deltas may add to them."""
        for given in messages:
            if given["id"] not in self._messages:
                message = self._messages[given["id"]] = dict(given)
                if calls := given.get("toolCalls"):
                    message["toolCalls"] = [c | {"function": dict(c["function"])} for c in calls]
                    self._calls |= {call["id"]: call for call in message["toolCalls"]}
