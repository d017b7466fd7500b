"""The team file, its tools and its MCP server are real here. Only the models are scripted."""

from pathlib import Path

import pytest

from cuecard import load
from cuecard.testing import Chat


@pytest.fixture
async def chat(monkeypatch):
    """A chat whose refund waits for approval."""
    monkeypatch.setenv("MODEL", "")  # The scripts, even if the .env names a model.
    async with Chat(load(Path(__file__).with_name("team.yaml")), user="ann") as chat:
        await chat.send("My teapot arrived broken. It is order 1042.")
        yield chat


async def test_a_refund_waits_two_levels_down_until_it_is_approved(chat):
    policy, billing = chat.turns[-1].groups
    assert "within 30 days" in policy.tools[0].result
    [refund] = billing.children[0].tools
    assert (refund.status, refund.result) == ("suspended", None)

    turn = await chat.approve()
    assert turn.text == "Refunded 80 euros on order 1042, approved by ann."


async def test_a_denied_refund_does_not_run(chat):
    turn = await chat.deny(reason="We sent a new one.")
    [refund] = turn.groups[1].children[0].tools
    assert refund.approval == {"decision": "denied", "reason": "We sent a new one."}
    assert "Refunded" not in turn.text


async def test_the_approver_can_lower_the_amount_but_not_below_zero(chat):
    turn = await chat.approve(edited_args={"number": 1042, "euros": -5})
    assert turn.status == "suspended"
    assert "greater than 0" in turn.notices[0]

    turn = await chat.approve(edited_args={"number": 1042, "euros": 60})
    assert "Refunded 60 euros" in turn.text


async def test_with_managers_a_refund_waits_for_one(monkeypatch):
    monkeypatch.setenv("MODEL", "")
    monkeypatch.setenv("JWT_SECRET", "a secret that only this test has ever used")
    files = [Path(__file__).with_name(f"{name}.yaml") for name in ("team", "auth", "managers")]
    async with Chat(load(*files), user="ann") as chat:
        turn = await chat.send("My teapot arrived broken. It is order 1042.")
        assert turn.interrupts[0]["metadata"]["approvers"] == "managers"

        turn = await chat.approve()
        assert turn.status == "suspended"

        turn = await chat.approve(by="max")
        assert turn.text == "Refunded 80 euros on order 1042, approved by max."
