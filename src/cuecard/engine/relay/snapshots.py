"""Reconciles what a foreign agent streamed with the last `MESSAGES_SNAPSHOT` that it sent."""

from collections.abc import Collection, Iterable

from cuecard.core.values import Json, present
from cuecard.engine.relay.tree import Tree, known_parts

CORRECTED = "The agent corrected its answer."
_FIELDS = ("id", "role", "content", "toolCallId", "error", "name", "subagentRunId")
_OPAQUE = ("metadata", "encryptedValue")


def reconcile(tree: Tree, sent: Collection[str]) -> None:
    """Make its results, its messages and its answer the snapshot's. `sent` are the request's ids.

    A snapshot is the whole list, so text that it lacks is taken back. Calls stay: they happened.
    """
    if tree.snapshot is None:
        return
    output = tree.output
    before = _texts(output.said.values())
    later = [each for key, each in output.said.items() if key not in tree.streamed]
    written = _written(tree, sent, went_on=bool(_texts(later)))
    for message in tree.snapshot:
        if message["role"] == "tool":
            status = {"status": "error"} if message.get("error") else {}
            tree.result(message | {"messageId": message["id"], "metadata": status})
    output.said = _merged(tree, written)
    after = _texts(output.said.values())
    if "".join("".join(before).split()) != "".join("".join(after).split()):
        _show(tree, after)


def _written(tree: Tree, sent: Collection[str], *, went_on: bool) -> dict[str, Json]:
    """The snapshot's messages of this run, without the history that stands before them."""
    messages = tree.snapshot or []
    asked = max((at for at, each in enumerate(messages) if each["role"] == "user"), default=-1)
    if went_on and (asked < 0 or messages[asked]["id"] not in sent):
        asked = len(messages)  # It gave its own history first, and then its answer.
    return {
        message["id"]: _kept(message)
        for at, message in enumerate(messages)
        if message["role"] in ("assistant", "reasoning", "tool")
        and (message["id"] in tree.streamed or (at > asked and message["id"] not in sent))
    }


def _kept(message: Json) -> Json:
    """Only fields that we know, since they go back to the agent."""
    calls = [
        present(
            id=call["id"],
            type="function",
            function={key: call["function"][key] for key in ("name", "arguments")},
            **{key: call.get(key) for key in _OPAQUE},
        )
        for call in message.get("toolCalls", ())
    ]
    kept = present(**{key: message.get(key) for key in (*_FIELDS, *_OPAQUE)})
    if message["role"] == "tool":
        kept["content"] = known_parts(message["content"])
    return kept | {"toolCalls": calls} if message["role"] == "assistant" else kept


def _merged(tree: Tree, written: dict[str, Json]) -> dict[str, Json]:
    said, streamed = tree.output.said, tree.streamed
    answered = {each["toolCallId"] for each in written.values() if each["role"] == "tool"}
    real = answered | {call.call.provider_id for call in tree.output.started}
    for message in written.values():  # Providers refuse a history with a call that never ends.
        message["toolCalls"] = [c for c in message.get("toolCalls", ()) if c["id"] in real]
    restated = {call["id"] for each in written.values() for call in each["toolCalls"]}
    thinks = any(each["role"] == "reasoning" for each in written.values())
    merged: dict[str, Json] = {}
    for key in (*streamed, *written, *said):
        ours, theirs = said.get(key, {}), written.get(key, {})
        if ours and theirs and ours["role"] != theirs["role"]:
            theirs = {}
        message = merged[key] = ours | theirs
        role = message["role"]
        if role == "tool" or (role == "reasoning" and not thinks):
            continue
        since = ours.get("content", "")[streamed.get(key, 0) :]
        message["content"] = theirs.get("content", "") + since
        message["toolCalls"] = [
            *theirs.get("toolCalls", ()),
            *(call for call in ours.get("toolCalls", ()) if call["id"] not in restated),
        ]
    return {
        key: {field: value for field, value in each.items() if field != "toolCalls" or value}
        for key, each in merged.items()
        if each["role"] == "tool" or any(map(each.get, ("content", "toolCalls", "encryptedValue")))
    }


def _own(messages: Iterable[Json]) -> list[Json]:
    return [m for m in messages if m["role"] == "assistant" and "subagentRunId" not in m]


def _texts(messages: Iterable[Json]) -> list[str]:
    return [each["content"] for each in _own(messages) if each.get("content", "").strip()]


def _show(tree: Tree, after: list[str]) -> None:
    """Write its text again from the first message that differs, and withdraw the old text."""
    output, top = tree.output, tree.top
    shown = {key: text for key, text in output.shown.get(top, {}).items() if text.strip()}
    pairs = zip(shown.values(), after, strict=False)
    same = next((at for at, (old, new) in enumerate(pairs) if old != new), len(shown))
    if old := list(shown)[min(same, len(after)) :]:
        tree.retracted += old
        tree.run.emit.notice(top.tag, CORRECTED)
    for text in after[same:]:
        output.show(top, text)
    own = _own(output.said.values())
    called = max((at for at, each in enumerate(own) if "toolCalls" in each), default=-1)
    output.restate_answer(top, _texts(own[called + 1 :]), after[-1] if after else "")
