"""Expands AG-UI's `*_CHUNK` events into the start, content and end events that they stand for."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator

from cuecard.core.values import Json, present

_ENDS_CHUNKS = ("TEXT_", "TOOL_", "REASONING_M", "STEP_", "SUBAGENT_F", "SUBAGENT_E")
_ENDS_CHUNKS_STRICTLY = (*_ENDS_CHUNKS, "STATE_", "CUSTOM")
_OPENER_FIELDS = ("role", "name", "toolCallName", "parentMessageId")


class ChunkError(ValueError):
    """A chunk that neither continues a message or a call, nor rightly names a new one."""


class ChunkExpander:
    """Takes every event of one stream in order, and gives the same stream without chunks."""

    def __init__(self) -> None:
        self._open: dict[str | None, tuple[str, list[str]]] = {}
        """For each agent, the family, such as `TOOL_CALL`, and the ids that its chunks opened."""
        self._openers: dict[tuple[str, str], Json] = {}
        self.strict = False
        """Whether to hold the stream to the rules that AG-UI 1.0 added."""

    def expand(self, event: Json) -> Iterator[Json]:
        kind, agent = event["type"], event.get("subagentRunId")
        if kind.endswith("_CHUNK"):
            yield from self._chunk(event, kind.removesuffix("_CHUNK"), agent)
            return
        if kind.startswith("RUN_") or (self.strict and kind == "MESSAGES_SNAPSHOT"):
            for each in list(self._open):
                yield from self._end(each)
        elif kind.startswith(_ENDS_CHUNKS_STRICTLY if self.strict else _ENDS_CHUNKS):
            yield from self._end(agent)
        yield event

    def _chunk(self, event: Json, family: str, agent: str | None) -> Iterator[Json]:
        field, calling = _id_field(family), family == "TOOL_CALL"
        key = event.get(field)
        if agent is None:  # A chunk that continues something need not say whose it is.
            fitting = [
                owner
                for owner, (held, keys) in self._open.items()
                if held == family and (key is None or key in keys)
            ]
            agent = fitting[0] if len(fitting) == 1 else None
        held, keys = self._open.get(agent, ("", []))
        if held != family or (key is not None and key not in keys):
            if key is None or (calling and not event.get("toolCallName")):
                raise ChunkError(f"the first {family}_CHUNK lacks its id or its name")
            if not (calling and held == family):  # The chunks of parallel calls may alternate.
                yield from self._end(agent)
            keys = self._open.setdefault(agent, (family, []))[1]
            keys.append(key)
            self._openers[family, key] = {"role": "assistant"} | event
            yield {k: v for k, v in event.items() if k != "delta"} | {"type": f"{family}_START"}
            metadata = None
        else:
            key, metadata = keys[-1] if key is None else key, event.get("metadata")
        for name in _OPENER_FIELDS if self.strict else ():
            if name in event and event[name] != self._openers[family, key].get(name):
                raise ChunkError(f'a chunk of "{key}" changes its {name}')
        if (delta := event.get("delta") or "") or metadata:
            kind = "TOOL_CALL_ARGS" if calling else f"{family}_CONTENT"
            yield present(type=kind, delta=delta, metadata=metadata) | {field: key}

    def _end(self, agent: str | None) -> Iterator[Json]:
        family, keys = self._open.pop(agent, ("", []))
        for key in keys:
            self._openers.pop((family, key), None)
            yield {"type": f"{family}_END", _id_field(family): key}


class LenientExpander:
    """Expands chunks for a fold, which shows what it can of any stream. Give it only chunks.

    Text, reasoning and calls do not end each other here, and a chunk that fits nowhere is dropped.
    """

    def __init__(self) -> None:
        self._by_type: defaultdict[str, ChunkExpander] = defaultdict(ChunkExpander)

    def expand(self, chunk: Json) -> Iterator[Json]:
        with contextlib.suppress(ChunkError):
            yield from self._by_type[chunk["type"]].expand(chunk)


def _id_field(family: str) -> str:
    return "toolCallId" if family == "TOOL_CALL" else "messageId"
