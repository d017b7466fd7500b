"""A small client for the routes. Every stream that it reads is checked."""

import contextlib
import json
import uuid
from typing import NamedTuple
from urllib.parse import quote

import httpx2

from cuecard.testing.order import OrderChecker

OPERATOR_KEY = "the-key-of-the-tests-operator"
"""Every test has it in `CUECARD_OPERATOR_KEY`."""
OPERATOR = {"Cuecard-Operator-Key": OPERATOR_KEY}


def user(content, id=None):
    return {"id": id or uuid.uuid4().hex, "role": "user", "content": content}


def run_input(text=None, thread="t", **fields):
    """A `RunAgentInput` with one new user message, or none. Fields are spelled as on the wire."""
    messages = [] if text is None else [user(text)]
    return {"threadId": thread, "runId": uuid.uuid4().hex, "messages": messages, **fields}


class Frame(NamedTuple):
    id: str | None
    event: dict


class Stream:
    """The frames read so far. `seen` is what the official client made of them, once checked."""

    def __init__(self, response, before=()):
        self.response, self.frames, self.comments = response, [], 0
        self.before, self.raw, self.ended, self.seen = list(before), b"", False, None
        self._chunks, self._rest = response.aiter_bytes(), b""
        self._passed = 0

    @property
    def events(self):
        return [frame.event for frame in self.frames]

    @property
    def types(self):
        return [event["type"] for event in self.events]

    @property
    def last(self):
        return self.frames[-1].event

    @property
    def last_id(self):
        return next((frame.id for frame in reversed(self.frames) if frame.id), None)

    @property
    def outcome(self):
        """One of "success", "interrupt" and "cancelled", or "error" after RUN_ERROR."""
        if self.last["type"] == "RUN_ERROR":
            return "error"
        assert self.last["type"] == "RUN_FINISHED"
        return self.last["outcome"]["type"]

    @property
    def interrupts(self):
        return self.last["outcome"]["interrupts"]

    @property
    def text(self):
        """What the entry agent wrote."""
        return self.joined("TEXT_MESSAGE_CONTENT", subagentRunId=None)

    def of(self, kind, **fields):
        """The events of one type that have these fields."""
        wanted = {"type": kind, **fields}.items()
        return [e for e in self.events if all(e.get(key) == value for key, value in wanted)]

    def one(self, kind, **fields):
        found = self.of(kind, **fields)
        assert len(found) == 1, f"{len(found)} of {kind} in {self.types}, ending in {self.last}"
        return found[0]

    def joined(self, kind, **fields):
        return "".join(event["delta"] for event in self.of(kind, **fields))

    async def until(self, kind, **fields):
        """Read on to the next such event, and return it."""
        while True:
            for frame in self.frames[self._passed :]:
                self._passed += 1
                if {"type": kind, **fields}.items() <= frame.event.items():
                    return frame.event
            assert await self.read(), f"No {kind} in {self.types}, ending in {self.events[-1:]}"

    async def finish(self):
        """Read to the end."""
        while await self.read():
            pass
        return self

    async def read(self):
        """Take one more piece from the socket. False at the end."""
        chunk = await anext(self._chunks, None)
        if chunk is None:
            assert not self._rest, f"The stream ends inside a frame: {self._rest!r}"
            self.ended = True
            return False
        *blocks, self._rest = (self._rest + chunk).split(b"\n\n")
        for block in blocks:
            self.raw += block + b"\n\n"
            fields = dict(line.partition(":")[::2] for line in block.decode().split("\n"))
            self.comments += "" in fields
            if "data" in fields:
                cursor = fields.get("id", "").strip() or None
                self.frames.append(Frame(cursor, json.loads(fields["data"])))
        return True


class Client:
    """Talks to one interface: `url` includes its prefix, and `http` reaches any route.

    `send`, `post` and `events` read a whole stream. `start`, `open` and `follow` are their
    `async with` forms: leaving the block before `finish()` hangs up.
    """

    def __init__(self, url, official=None, **options):
        self.url, self._official = url, official
        self.agui = None
        """The `AGUI` behind it, when the `serve` fixture was given one or made one."""
        defaults = {"timeout": 60, "limits": httpx2.Limits(), "trust_env": False, "verify": False}
        self.http = httpx2.AsyncClient(base_url=url, **defaults | options)
        self._states = {}

    async def send(self, text=None, thread="t", *, headers=None, **fields) -> Stream:
        """Run a turn with one new message. `send(resume=[...])` answers interrupts."""
        return await self.post(run_input(text, thread, **fields), headers=headers)

    async def post(self, body, *, headers=None) -> Stream:
        async with self.open(body, headers=headers) as stream:
            return await stream.finish()

    async def events(self, thread="t", **options) -> Stream:
        async with self.follow(thread, **options) as stream:
            return await stream.finish()

    def start(self, text=None, thread="t", *, headers=None, **fields):
        return self.open(run_input(text, thread, **fields), headers=headers)

    @contextlib.asynccontextmanager
    async def open(self, body, *, headers=None):
        thread = body.get("threadId")
        state = self._states.get(thread) if body.get("state") is None else body["state"]
        async with self._stream("POST", "/agui", json=body, headers=headers) as stream:
            yield stream
        await self._check(stream, body.get("messages", []), state)
        if stream.seen:
            self._states[thread] = stream.seen.state

    @contextlib.asynccontextmanager
    async def follow(self, thread="t", *, after=None, headers=None, **params):
        """GET the thread's events. `after` is the frames already seen, from the thread's start:
        their last id is the `Last-Event-ID`, and the two parts are checked as one stream."""
        before = list(after or ())
        while before and before[-1].id is None:
            before.pop()
        headers = {**(headers or {}), **({"Last-Event-ID": before[-1].id} if before else {})}
        path = f"{_path(thread)}/events"
        async with self._stream("GET", path, before, params=params, headers=headers) as stream:
            yield stream
        await self._check(stream, [], None)

    async def threads(self, **params):
        return _json(await self.http.get("/threads", params=params, headers=OPERATOR))

    async def thread(self, thread="t", **params):
        return _json(await self.http.get(_path(thread), params=params))

    async def cancel(self, thread="t"):
        return await self.http.post(f"{_path(thread)}/cancel")

    async def rename(self, thread, title):
        return await self.http.patch(_path(thread), json={"title": title})

    async def delete(self, thread="t"):
        return await self.http.delete(_path(thread))

    @contextlib.asynccontextmanager
    async def _stream(self, method, path, before=(), **request):
        async with self.http.stream(method, path, **request) as response:
            assert response.status_code == 200, (response.status_code, await response.aread())
            assert response.headers["content-type"].startswith("text/event-stream")
            yield Stream(response, before)

    async def _check(self, stream, messages, state):
        earlier = [frame.event for frame in stream.before]
        if not (events := earlier + stream.events):
            assert not stream.ended, "The stream is empty"
            return
        order = OrderChecker(whole_thread=stream.response.request.method == "GET")
        for event in events:
            order.feed(event)
        if stream.ended:
            order.end()
        if self._official:
            body = "".join(f"data: {json.dumps(event)}\n\n" for event in earlier)
            stream.seen = await self._official.check(
                body + stream.raw.decode(), messages=messages, state=state, whole=stream.ended
            )


def _path(thread):
    return f"/threads/{quote(thread, safe='')}"


def _json(response):
    assert response.status_code == 200, (response.status_code, response.text)
    return response.json()
