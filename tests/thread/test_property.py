"""Random teams, failures and chunk boundaries, over real sockets on both sides.

Each random agent comes with what it must lead to, worked out without the fold.
"""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from cuecard import Agent, RunContext, ToolError
from cuecard.thread.cards import fold

WORDS = ["sales", "café", "日本語", "🙂", '"quoted"', "a\\b", "\n\n", "data: [DONE]", "\u2028", " "]
FAILURES = [
    {"status": 400},
    {"text": "Cut", "finish": None, "usage": None, "done": False},
    {"text": "Cut", "finish": None, "usage": None, "done": False, "drop": True},
    {"calls": [{"name": "echo", "args": '{"te'}], "deltas": [{"chunk": {"error": "Overloaded"}}]},
]


def echo(ctx: RunContext, text: str) -> str:
    ctx.progress(text)
    ctx.state[ctx.call_id] = text
    return text


async def refuse() -> str:
    raise ToolError("Refused.")


def crash() -> str:
    raise RuntimeError("hunter2")


@dataclass
class Plan:
    agent: Agent
    result: str | None
    """`None` if it fails."""
    calls: list[tuple[str, str]] = field(default_factory=list)
    """The name and status of each call of one invocation."""
    delegations: list["Plan"] = field(default_factory=list)

    def invocations(self):
        for plan in self.delegations:
            yield plan
            yield from plan.invocations()


class Dice(random.Random):
    def words(self):
        return "".join(self.choices(WORDS, k=self.randint(0, 5))) + "."

    def cut(self, step):
        sizes = [self.choice([1, 2, 7, 60, 500]) for _ in range(4)]
        return step | {"split": self.choice([None, [*sizes, 90]])}

    def tool_call(self):
        return self.choice(
            [
                *[("echo", {"text": self.words()}, "completed")] * 3,
                ("echo", {"text": 5}, "failed"),
                ("echo", '{"text": "ha', "failed"),
                ("refuse", {}, "failed"),
                ("crash", "", "failed"),
                ("invented", {}, "failed"),
            ]
        )


def random_plan(dice, fake, names, depth):
    count = dice.randint(depth == 3, 3) if depth else 0
    members = [random_plan(dice, fake, names, dice.randrange(depth)) for _ in range(count)]
    steps, calls, delegations = [], [], []
    for _ in range(dice.randint(bool(members), 2)):
        chosen = dice.choices(members, k=dice.randint(1, 2)) if members else []
        step = [dice.tool_call() for _ in range(dice.randint(not chosen, 2))]
        for plan in chosen:
            status = "completed" if plan.result else "failed"
            step.append((plan.agent.name, {"input": dice.words()}, status))
        dice.shuffle(step)
        said = {key: dice.words() for key in ("text", "reasoning") if dice.random() < 0.5}
        same_id = {"id": "call_0"} if dice.random() < 0.2 and len(step) == 1 else {}
        steps.append(said | {"calls": [{"name": n, "args": a, **same_id} for n, a, _ in step]})
        calls += [(name, status) for name, _, status in step]
        delegations += chosen
    result = dice.words() if dice.random() < 0.75 else None
    steps.append({"text": result} if result else dice.choice(FAILURES))
    if "calls" in steps[-1]:
        calls.append(("echo", "failed"))
    agent = Agent(
        next(names),
        model=fake.model(*map(dice.cut, steps)),
        group=dice.choice([None, None, "red", "blue"]),
        tools=[echo, refuse, crash],
        members=[plan.agent for plan in members],
    )
    return Plan(agent, result, calls, delegations)


def cards_under(body):
    for card in body.children:
        yield card
        yield from cards_under(card)


def assert_as_planned(turn, plan):
    cards, expected = list(cards_under(turn)), list(plan.invocations())
    assert turn.status == ("completed" if plan.result else "failed")
    assert turn.text.endswith(plan.result or "")
    assert [(call.name, call.status) for call in turn.tools] == plan.calls
    assert Counter(
        (one.agent, card.group, one.status, one.result)
        for card in cards
        for one in card.invocations
    ) == Counter(
        (one.agent.name, one.agent.group, "completed" if one.result else "failed", one.result)
        for one in expected
    )
    calls = [call for card in cards for call in card.tools]
    assert Counter((call.name, call.status) for call in calls) == Counter(
        call for one in expected for call in one.calls
    )
    for call in [*turn.tools, *calls]:
        if (call.name, call.status) == ("echo", "completed"):
            assert call.arguments["text"] == call.result == call.progress == turn.state[call.id]
    for body in (turn, *cards):
        groups = [card.group for card in body.children if card.group]
        assert len(set(groups)) == len(groups)
        assert getattr(body, "group", None) not in groups


@pytest.mark.parametrize("seed", range(40))
async def test_any_team_streams_validly_as_planned_and_replays_the_same(seed, serve, fake):
    names = (f"agent_{number}" for number in itertools.count())
    plan = random_plan(Dice(seed), fake, names, depth=3)
    client = await serve(plan.agent)
    events = [*(await client.send("One")).events, *(await client.send("Two")).events]
    live = fold(events)
    assert len(live) == 2
    for turn in live:
        assert_as_planned(turn, plan)
    assert "hunter2" not in str(events)
    await client.agui.close()
    restarted = await serve(plan.agent)
    assert fold((await restarted.events()).events) == live
