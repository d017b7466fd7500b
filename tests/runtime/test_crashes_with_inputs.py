"""A server dies at each commit of a turn that takes every kind of input."""

import asyncio
import contextlib
import itertools
from collections import Counter
from functools import partial

import httpx2
import pytest
from support import sent
from support.client import run_input
from support.live import user_texts
from support.pairs import Pair, quicken
from support.waiting import until

from cuecard import Agent, Team, tool
from cuecard.testing import Call, ScriptedModel, fold


def office(ran):
    """A scout that never ends by itself, beside three members that each need an approval."""

    def member(name, work):
        return Agent(name, model=ScriptedModel([Call(work.__name__), *["Done."] * 3]), tools=[work])

    def paying(name):
        @tool(requires_approval=True)
        async def pay() -> str:
            ran[name] += 1
            return "paid"

        return member(name, pay)

    @tool(idempotent=True)
    async def search() -> str:
        await asyncio.Future()

    members = [member("scout", search), *map(paying, ("early", "late", "never"))]
    tasks = [Call(each.name, {"input": "Go"}) for each in members]
    return Team("lead", model=ScriptedModel([tasks, *["All done."] * 3]), members=members)


class User:
    """Watches the thread over any number of connections, and repeats what breaks off."""

    def __init__(self, pair, elsewhere):
        self._pair, self._post = pair, partial(pair.post, elsewhere=elsewhere)
        self._first = run_input("Go", forwardedProps={"background": True})
        self.frames, self.inputs = [], []

    @property
    def events(self):
        return [frame.event for frame in self.frames]

    async def watch(self, enough):
        """Read on until the events are `enough`."""
        while not enough(self.events):
            client, before = self._pair.client, self.frames
            opening = client.follow(after=before) if before else client.open(self._first)
            with contextlib.suppress(httpx2.TransportError):
                async with opening as stream:
                    while not enough(self.events) and await stream.read():
                        self.frames = before + [frame for frame in stream.frames if frame.id]

    async def send(self, *inputs):
        self.inputs += inputs
        await asyncio.gather(*(each.send(self._post) for each in inputs))

    async def converse(self):
        await self.watch(lambda events: len(requests(events)) == 3)
        cards = {card.current.agent: card.id for card in fold(self.events)[0].children}
        asked = {each["subagentRunId"]: each for each in requests(self.events)}
        await self.send(sent.message(), sent.message(cards["scout"]))
        await self.send(*(sent.answer(asked[cards["early"]]) for _ in range(2)))
        await self.send(sent.card_stop(cards["scout"]))
        await self.watch(partial(ends_in, "interrupt"))
        await self.send(sent.message(), sent.message(cards["late"]))
        await self.send(sent.card_stop(cards["never"]))
        await self.send(sent.answer(asked[cards["never"]]), sent.answer(asked[cards["late"]]))
        await self.watch(partial(ends_in, "success"))


def requests(events):
    return [request for turn in fold(events) for request in turn.requests]


def ends_in(outcome, events):
    ends = [event for event in events if event["type"] == "RUN_FINISHED"]
    return bool(ends) and ends[-1]["outcome"]["type"] == outcome


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same process", "another process"])
@pytest.mark.parametrize("landed", [False, True], ids=["before", "after"])
async def test_inputs_survive_a_crash_at_every_commit(connect, monkeypatch, landed, elsewhere):
    quicken(monkeypatch)
    for commit in itertools.count(1):
        team, where = office(ran := Counter()), f"commit {commit}"
        async with Pair(team, connect, f"{commit}.db") as pair, asyncio.timeout(30):
            user, server = User(pair, elsewhere), pair.server
            server.crash_at(commit, landed=landed)
            talk = asyncio.create_task(user.converse())
            await until(lambda server=server, talk=talk: server.dead or talk.done())
            if died := server.dead:
                await pair.crash()
            await talk
            replay = await pair.other.events()

        assert all(each.succeeded for each in user.inputs), where
        assert sent.wrong_inputs(user.inputs, replay.events) == [], where
        assert list(sent.unsettled_cards(replay.events)) == [], where
        assert fold(user.events) == fold(replay.events), where
        [turn] = fold(replay.events)
        cards = {card.current.agent: card for card in turn.children}
        assert cards["scout"].status == cards["never"].status == "stopped", where
        for name in ("early", "late"):
            [call] = cards[name].tools
            assert ran[name] in ({1} if call.result == "paid" else {0, 1}), where
            assert call.result == "paid" or "outcome is unknown" in call.result, where
        assert not ran["never"], where
        for_lead = [each.text for each in turn.posted if None in each.read_by]
        given = [text.splitlines()[0] for text in user_texts(team.model)[1:]]
        assert sorted(given) == sorted(for_lead), where
        assert [each.status for each in turn.posted] == ["read"] * 4, where
        if not died:
            break
    assert commit > 6
