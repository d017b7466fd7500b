"""Clients with no sticky session: each request goes to any replica."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from functools import partial

import httpx2

from support import sent
from support.client import Stream, run_input

TURNS_A_THREAD = 3
STUCK_SECONDS = 90
SILENCE_SECONDS = 4
TERMINAL = ("RUN_FINISHED", "RUN_ERROR")


@dataclass
class Turn:
    order: str
    """The user's message, which no other turn has."""
    plan: str
    """One of "approve", "deny" and "stop"."""
    accepted: bool = False


@dataclass
class Record:
    """One thread, as its user saw it and as it is stored in the end."""

    thread: str
    turns: list = field(default_factory=list)
    seen: list = field(default_factory=list)
    stored: list = field(default_factory=list)
    inputs: list = field(default_factory=list)
    status: str | None = None
    invalid: set = field(default_factory=set)
    stuck: bool = False
    reattached: int = 0


class User:
    """Repeats a request only until it is accepted. After that, the replicas must see to it."""

    def __init__(self, http, fleet, random, record):
        self._http, self._fleet, self._random, self._record = http, fleet, random, record
        self._path = f"/threads/{record.thread}"
        self._inputs = None
        """The tasks that send the turn's inputs."""

    async def talk(self):
        record = self._record
        for number in range(1, TURNS_A_THREAD + 1):
            # Only the last is stopped: a frozen replica may deliver a Stop much later.
            weights = (8, 1, 2 * (number == TURNS_A_THREAD))
            [plan] = self._random.choices(("approve", "deny", "stop"), weights)
            record.turns.append(turn := Turn(f"{record.thread}.{number}", plan))
            try:
                await asyncio.wait_for(self._take(turn), STUCK_SECONDS)
            except TimeoutError:
                record.stuck = True
            if record.stuck or record.invalid:
                return

    async def _take(self, turn):
        async with asyncio.TaskGroup() as self._inputs:
            await self._converse(turn)

    def _react(self, event):
        """Send inputs as another tab would: at once, or so late that they race the run's end."""
        random, plan = self._random, self._record.turns[-1].plan
        if event["type"] == "SUBAGENT_STARTED":
            card, chance = event["subagentRunId"], random.random()
            if chance < 0.1:
                self._send_later(sent.message(random.choice([card, None])), 1)
            elif chance < 0.15 and (plan != "stop" or event["name"] == "analyst"):
                self._send_later(sent.card_stop(card), 0.4)
        elif event.get("name") == "cuecard.interrupt" and plan != "stop" and random.random() < 0.5:
            self._send_later(sent.answer(event["value"], plan == "approve"), 0.2)

    def _send_later(self, input, most_seconds):
        async def send(seconds):
            await asyncio.sleep(seconds)
            await input.send(self._post, self._record.thread)

        self._record.inputs.append(input)
        self._inputs.create_task(send(most_seconds * self._random.random() ** 2))

    async def _post(self, path, body):
        url = self._random.choice(self._fleet.serving).url + path
        with contextlib.suppress(httpx2.TransportError):
            response = await self._http.post(url, json=body, timeout=SILENCE_SECONDS)
            if response.status_code != 503:
                return response
        await asyncio.sleep(0.1)
        return None

    async def _converse(self, turn):
        props = {"background": self._random.random() < 0.5}
        body = partial(run_input, thread=self._record.thread, forwardedProps=props)
        await self._send(body(turn.order), hang_up=turn.plan == "stop")
        turn.accepted = True
        if turn.plan == "stop":
            await asyncio.sleep(self._random.random())
            while not await self._request("POST", f"{self._path}/cancel", httpx2.Response.aread):
                pass
            await self._follow("cancelled")
            return
        outcome = await self._follow("interrupt", "success")
        if outcome["type"] == "success":  # It was answered early, or the asking card was stopped.
            return
        payload = {"approved": turn.plan == "approve"}
        resume = [
            {"interruptId": asked["id"], "status": "resolved", "payload": payload}
            for asked in outcome["interrupts"]
        ]
        await asyncio.gather(  # The second is another tab, with a run id of its own.
            self._send(body(resume=resume)),
            self._request("POST", "/agui", httpx2.Response.aclose, json=body(resume=resume)),
        )
        await self._follow("success")

    async def _send(self, body, *, hang_up=False):
        known = len(self._record.seen)
        read = partial(self._read, hang_up=hang_up or self._random.random() < 0.2)
        while len(self._record.seen) == known:
            await self._request("POST", "/agui", read, json=body, headers=self._cursor)

    async def _follow(self, *wanted):
        while True:
            last = self._record.seen[-1].event
            if last["type"] == "RUN_FINISHED" and last["outcome"]["type"] in wanted:
                return last["outcome"]
            self._record.reattached += 1
            await self._request("GET", f"{self._path}/events", self._read, headers=self._cursor)

    @property
    def _cursor(self):
        return {"Last-Event-ID": self._record.seen[-1].id} if self._record.seen else {}

    async def _request(self, method, path, read, **options):
        """Whether it was answered, and read without a break."""
        url = self._random.choice(self._fleet.serving).url + path
        with contextlib.suppress(httpx2.TransportError):
            async with self._http.stream(method, url, timeout=SILENCE_SECONDS, **options) as answer:
                if answer.status_code == 200:
                    await read(answer)
                    return True
                if answer.status_code != 503:
                    self._record.invalid.add(f"{method} {path} got {answer.status_code}")
        await asyncio.sleep(0.1)
        return False

    async def _read(self, response, *, hang_up=False):
        stream, passed = Stream(response), 0
        try:
            while not (hang_up and stream.frames) and await stream.read():
                for frame in stream.frames[passed:]:
                    self._react(frame.event)
                passed = len(stream.frames)
        finally:
            self._record.seen += [frame for frame in stream.frames if frame.id]
        if stream.ended and not (stream.frames and stream.last["type"] in TERMINAL):
            self._record.invalid.add(f"a stream ended after {stream.types[-1:]}")
        for frame in stream.frames:  # Only the notice that a reader was cut off has no id.
            if not frame.id and (frame is not stream.frames[-1] or "code" not in frame.event):
                self._record.invalid.add(f"{frame.event['type']} came without an id")
