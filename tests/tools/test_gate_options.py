"""`approvers`, `remember` and `requires_approval` functions, as an agent's tools get them."""

import inspect
from dataclasses import replace
from functools import partial

import pytest

from cuecard import Agent, ConfigError, Gate, RunContext, tool
from cuecard.core.errors import AgentError
from cuecard.core.tool import Origin
from cuecard.core.toolset import Listing, joined
from cuecard.testing import ScriptedModel
from cuecard.tools.function import function_tool

MANAGERS = Gate("refund", approvers="managers")


def refund(euros: int) -> str:
    return "Refunded."


def built(*gates, **options):
    tools = [tool(**options)(refund)]
    return Agent("desk", model=ScriptedModel([]), tools=tools, gates=gates).tools["refund"]


def listed(*gates, outage=None):
    remote = replace(function_tool(refund), origin=Origin("shop", "refund"))
    return joined("desk", {}, [Listing([remote]), Listing([], outage)], {}, gates)["refund"]


@pytest.mark.parametrize(
    ("make", "approvers", "remember"),
    [
        (lambda: built(approvers="managers"), "managers", False),
        (lambda: built(remember=True), None, True),
        (lambda: built("*", approvers="managers"), "managers", False),
        (lambda: built(MANAGERS, "*"), "managers", False),
        (lambda: built(Gate("re*", remember=True)), None, True),
        (lambda: listed(Gate("*"), MANAGERS), "managers", False),
        (lambda: listed(Gate("*", remember=True)), None, True),
        (lambda: listed(Gate("typo"), Gate("tyop", approvers="a"), outage="Down."), "a", False),
        (lambda: listed(Gate("*", remember=True), Gate("typo"), outage="Down."), None, False),
        (lambda: listed(MANAGERS, Gate("typo", approvers="a"), outage="Down."), "managers", False),
    ],
)
def test_approvers_and_remember_reach_the_tool_and_imply_its_approval(make, approvers, remember):
    found = make()
    assert (found.requires_approval, found.approvers, found.remember) == (True, approvers, remember)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: built(approvers="a", remember=True), "both approvers and remember"),
        (lambda: built(MANAGERS, remember=True), "both approvers and remember"),
        (lambda: Gate("refund", approvers="a", remember=True), "both approvers and remember"),
        (lambda: built(MANAGERS, approvers="a"), 'two groups of approvers, "a" and "managers"'),
        (lambda: built(approvers=["a"]), "the name of one group"),
        (lambda: built(approvers=""), "the name of one group"),
        (lambda: built(approvers="a", requires_approval=False), "cannot be False"),
        (lambda: built(approvers="a", external_execution=True), "external_execution"),
        (lambda: built(requires_approval=lambda: True), "must take the arguments"),
        (lambda: built(requires_approval=lambda a, b, c: True), "must take the arguments"),
    ],
)
def test_options_that_contradict_each_other_are_refused(make, words):
    with pytest.raises(ConfigError, match=words):
        make()


def test_gates_that_disagree_on_a_listed_tool_fail_the_agent():
    with pytest.raises(AgentError, match="two groups"):
        listed(MANAGERS, Gate("*", approvers="a"))


async def context_last(values: dict, context: "RunContext"):
    return context, values


def context_by_name(limit, values, *, who: RunContext):
    return who, values


@pytest.mark.parametrize(
    ("function", "gets"),
    [
        (lambda args: args, {"euros": 1}),
        (lambda args, limit=5: (args, limit), ({"euros": 1}, 5)),
        (lambda ctx: ctx, "context"),
        (lambda c, a: (c, a), ("context", {"euros": 1})),
        (lambda args, ctx: (ctx, args), ("context", {"euros": 1})),
        (context_last, ("context", {"euros": 1})),
        (partial(context_by_name, 5), ("context", {"euros": 1})),
    ],
)
async def test_a_gate_function_gets_what_it_asks_for(function, gets):
    got = built(requires_approval=function).requires_approval("context", {"euros": 1})
    assert (await got if inspect.isawaitable(got) else got) == gets
