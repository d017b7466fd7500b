"""The cards of a turn that takes input while it runs, in Chromium."""

import asyncio
import json
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect
from support import gallery as g
from support.browser import assert_accessible, site
from support.gallery import LIVE_STATES, feed
from support.live import Office
from support.servers import serving

from cuecard import AGUI

ASKING = LIVE_STATES["asking"]
PAUSE = [g.finish("web"), g.suspend("desk"), g.end(ASKING[-1][-1]["value"])]
ACTIONS = """() => {
  window.sent = [];
  const send = (...given) => new Promise((yes, no) => sent.push({ given, yes, no }));
  cards.actions = { answer: send, stop: send, message: send };
}"""


@pytest.fixture
async def held(page, cleanup):
    """A host that can only resume a run."""
    await page.goto(await cleanup.enter_async_context(serving(g.host())))
    await feed(page, g.begin())
    return page


@pytest.fixture
async def live(held):
    """A host with actions, which the test settles."""
    await held.evaluate(ACTIONS)
    return held


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def card(page, title):
    return page.get_by_role("group", name=title, exact=True)


async def sent(page):
    return await page.evaluate("sent.map(({ given }) => given)")


async def test_a_request_shows_through_closed_cards_while_a_sibling_works(live):
    await feed(live, g.DESK, g.start("till", "Paying", "desk"))
    top = card(live, "Handling the refund").get_by_role("button").first
    await top.click()
    await feed(live, g.request("till", "pay", "Refunding", g.REFUND))
    await expect(button(live, "Approve")).to_be_visible()
    await expect(button(live, "Always allow in this chat")).to_have_count(0)
    await top.click()
    await expect(top).to_have_text("Handling the refund Needs you")
    await expect(card(live, "Searching the web")).to_have_attribute("data-status", "running")


async def test_an_answer_goes_out_alone_and_once_and_only_the_server_decides(live):
    await feed(live, ASKING, g.request("desk", "gift", "Sending a gift", {}))
    await button(live, "Always allow in this chat").dblclick()
    payload = {"approved": True, "remember": "thread"}
    assert await sent(live) == [
        [{"interruptId": "int-pay", "status": "resolved", "payload": payload}]
    ]
    await expect(live.locator(".pending")).to_contain_text("Sending your answer")
    await expect(live.locator(".decision")).to_have_count(0)
    await feed(live, g.decided("pay", by="ann", remember="thread"))
    await expect(live.locator(".decision")).to_have_text(
        "Approved by ann · Always allowed in this chat"
    )
    await expect(live.locator(".pending, .lost")).to_have_count(0)
    await expect(button(live, "Approve")).to_have_count(1)


async def test_a_failed_answer_keeps_what_was_typed_and_a_lost_one_says_what_happened(live):
    await feed(live, ASKING)
    await button(live, "Deny").click()
    await live.keyboard.type("Too much\n")
    await live.evaluate("sent[0].no(new Error('No connection.'))")
    await expect(live.get_by_role("alert")).to_have_text(
        "Your answer could not be sent. No connection."
    )
    await expect(live.get_by_label("Reason (optional)")).to_have_value("Too much")
    await button(live, "Deny").click()
    await live.evaluate("sent[1].yes({ accepted: false, decision: 'approved', by: 'bo' })")
    for later in ([], [g.decided("pay", by="bo"), g.result("pay", "Paid."), g.finish("desk")]):
        await feed(live, later)
        await expect(live.locator(".decision")).to_contain_text("Approved by bo")
        await expect(live.locator(".lost")).to_contain_text("your answer was not used")


async def test_a_form_keeps_its_text_and_focus_when_another_answer_starts_a_run(live):
    await feed(live, ASKING, PAUSE)
    await button(live, "Deny").click()
    await live.keyboard.type("Too")
    await feed(live, g.begin("r2"))
    await feed(live, ASKING[-1][-1])
    await live.keyboard.type(" much\n")
    assert (await sent(live))[0][0]["payload"] == {"approved": False, "reason": "Too much"}


async def test_a_host_without_actions_is_handed_an_answer_when_the_run_has_ended(held):
    await feed(held, ASKING)
    await expect(button(held, "Stop this")).to_have_count(0)
    await button(held, "Approve").click()
    await expect(held.locator(".pending")).to_have_text("Not sent yet Approve")
    assert await held.evaluate("answers") == []
    await feed(held, PAUSE)
    assert [one["payload"] for one in await held.evaluate("answers")] == [{"approved": True}]
    await feed(held, g.begin("r2"))
    await expect(held.locator(".pending")).to_have_text("Sending your answer Approve")


async def test_a_request_expires_before_the_users_eyes(live):
    await live.clock.install(time=datetime(2030, 1, 1, 9, tzinfo=UTC))
    asked = g.request("desk", "pay", "Refunding", g.REFUND, expiresAt="2030-01-01T10:00:00Z")
    await feed(live, g.DESK, asked)
    await expect(button(live, "Approve")).to_be_visible()
    await live.clock.fast_forward("01:00:01")
    await expect(card(live, "Expired: Refunding").get_by_role("button")).to_have_text(["Continue"])


async def test_the_owner_can_only_withdraw_an_approvers_request(live):
    await feed(live, LIVE_STATES["approver"])
    await expect(live.locator(".badge")).to_have_text("Waiting for managers")
    await expect(live.locator("cuecard-request").get_by_role("button")).to_have_text(["Withdraw"])
    await button(live, "Withdraw").click()
    assert await sent(live) == [[{"interruptId": "int-pay", "status": "cancelled"}]]


async def test_a_decision_shows_its_edit_and_a_remembered_call_says_so(live):
    await feed(live, LIVE_STATES["decided"])
    await expect(live.locator(".decision")).to_have_text(
        [
            "Approved with changes by maria euros: 50",
            "Approved You allowed this earlier in this chat",
        ]
    )


async def test_a_working_card_offers_the_controls_that_apply_to_it(live):
    foreign = g.start("far", "Asking a partner")
    foreign[-1]["metadata"]["controls"] = ["stop"]
    await feed(live, g.DESK, foreign, g.fail("desk", "It broke."))
    web = card(live, "Searching the web")
    await expect(button(live, "Stop this")).to_have_count(2)
    await button(live, "Message this agent").click()
    await button(web, "Stop this").dblclick()
    await expect(button(web, "Stopping…")).to_be_focused()
    assert await sent(live) == [["web", "Searching the web"], ["web"]]
    await live.evaluate("sent[1].no(new Error('No connection.'))")
    await expect(web.get_by_role("alert")).to_have_text("This could not be stopped. No connection.")
    await expect(button(web, "Stop this")).to_be_visible()


async def test_messages_stand_in_place_as_text_and_say_when_they_are_read(live):
    await feed(live, LIVE_STATES["steered"], g.posted("m4", "<b>*All*</b>"))
    receipts = ["Read", "To Searching the web · Sent", "Not read before the reply ended", "Sent"]
    await expect(live.locator(".receipt")).to_have_text(receipts)
    await expect(live.locator(".bubble").last).to_have_text("<b>*All*</b>")
    await feed(live, g.told("read", {"messageId": "m2", "subagentRunId": "web"}))
    await expect(live.locator(".receipt").nth(1)).to_have_text("To Searching the web · Read")


async def test_each_speaker_is_named_once_and_what_waits_for_a_place_says_queued(live):
    await feed(live, LIVE_STATES["handed-off"])
    await expect(live.locator(".speaker")).to_have_text(["Triage", "Billing", "Returns"])
    await expect(live.locator(".badge, [data-mark=queued] .figures")).to_have_text(["Queued"] * 2)
    await feed(live, [g.told("started", {"toolCallId": id}) for id in ("call-web", "mail")])
    await expect(card(live, "Searching the web")).to_have_attribute("data-status", "running")
    await expect(live.locator(".turn").get_by_text("Queued")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_every_live_state_is_accessible_and_fits_a_phone(live, scheme):
    await live.emulate_media(color_scheme=scheme)
    await live.set_viewport_size({"width": 360, "height": 800})
    await live.evaluate(
        """(lists) => {
          for (const events of JSON.parse(lists))
            cards.before(Object.assign(cards.cloneNode(), { events, actions: cards.actions }));
        }""",
        json.dumps([g.timed([g.begin(), events]) for events in LIVE_STATES.values()]),
    )
    await expect(live.locator(".posted")).to_have_count(3)
    await assert_accessible(live)
    assert await live.evaluate("document.documentElement.scrollWidth") == 360


async def test_thread_actions_answer_and_stop_on_a_real_server(serve, page, cleanup):
    office = Office()
    agui, app = AGUI(team=office.team, prefix="/chat"), site("<cuecard-cards></cuecard-cards>")
    cleanup.push_async_callback(agui.close)
    app.include_router(agui.get_router())
    client = await serve(app, prefix="/chat")
    await page.goto(client.url.removesuffix("/chat"))
    await page.evaluate(
        """async () => {
          const { threadActions } = await import("/chat/cuecard.js");
          window.cards = document.querySelector("cuecard-cards");
          cards.actions = threadActions("/chat", "t");
        }"""
    )

    async def draw(stream):
        drawn = 0
        while await stream.read():
            fresh, drawn = stream.events[drawn:], len(stream.events)
            await feed(page, fresh)

    async with client.start("Go") as stream:
        drawing = asyncio.create_task(draw(stream))
        await button(page, "Approve").click()
        await expect(card(page, "Clerk")).to_have_attribute("data-status", "completed")
        assert office.ran == [80]
        await button(card(page, "Scout"), "Stop this").click()
        await drawing
    await expect(card(page, "Scout")).to_have_attribute("data-status", "stopped")
    await expect(page.locator(".turn")).to_have_attribute("data-status", "completed")
