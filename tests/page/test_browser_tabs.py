"""In Chromium, every tab on a thread follows it, and one that is behind does no harm."""

from pathlib import Path

import pytest
from playwright.async_api import expect
from support.browser import NOT_LOCAL, assert_accessible
from support.chatting import (
    ask,
    at_rest,
    box,
    button,
    conversation,
    echo,
    say,
    second_tab,
    shows,
    unaware,
)

from cuecard import Agent, Page
from cuecard.testing import Call, ScriptedModel


def stalls_second(fake):
    attempts = [{"text": "First."}, {"text": "Slow reply.", "stall": "gate"}, {"text": "Third."}]
    return Agent("a", model=fake.model({"attempts": attempts}))


async def two_tabs(client, page, reply="Reply 1"):
    await page.goto(client.url)
    await ask(page, "One", reply)
    other = await second_tab(page)
    await shows(other, reply)
    await at_rest(other)
    return other


def thread_of(page):
    return page.url.partition("thread=")[2]


async def test_an_idle_tab_follows_another_tab_and_a_script(serve, fake, page):
    client = await serve(stalls_second(fake))
    other = await two_tabs(client, page, "First.")

    await say(other, "Two")
    await shows(page, "Slow reply.")
    await expect(button(page, "Stop")).to_be_visible()
    fake.release("gate")
    await at_rest(page)
    await client.agui.run("From cron", thread_id=thread_of(page))

    for tab in (page, other):
        await shows(tab, "Third.")
        await expect(tab.locator("cuecard-exchange")).to_have_count(3)
        await expect(conversation(tab).get_by_text("Slow reply.")).to_have_count(1)


async def test_a_tab_moves_with_an_edit_unless_it_shows_an_older_version(serve, page):
    other = await two_tabs(await serve(echo()), page)

    await button(other, "Regenerate").click()
    await shows(page, "Reply 2")
    await expect(page.locator("cuecard-exchange")).to_have_count(1)
    await button(page, "Previous version").click()
    await shows(page, "Reply 1")
    await button(other, "Regenerate").click()

    await expect(page.get_by_role("group", name="Version 1 of 3")).to_be_visible()
    await ask(page, "Two", "Reply 4 to One + Two.")
    await shows(other, "Reply 4")
    await shows(other, "Reply 1")


async def test_a_tab_follows_a_rename_and_a_deletion_and_keeps_its_draft(serve, page):
    client = await serve(echo())
    await page.goto(client.url)
    await ask(page, "One", "Reply 1")
    await box(page).fill("Half a thought")

    await client.rename(thread_of(page), "Numbers")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Numbers")
    await client.delete(thread_of(page))

    await expect(page.get_by_role("alert")).to_contain_text("has been deleted")
    await expect(box(page)).to_have_value("Half a thought")
    await expect(page.get_by_role("navigation").get_by_role("listitem")).to_have_count(0)
    assert "thread=" not in page.url
    await assert_accessible(page)


@pytest.mark.parametrize("how", ["message", "regeneration"])
async def test_a_tab_that_is_behind_stops_no_reply(serve, fake, page, how):
    page.watch.allow("409")
    other = await two_tabs(await serve(stalls_second(fake)), page, "First.")

    async with unaware(page):
        await say(other, "Two")
        await shows(other, "Slow reply.")
        await (say(page, "Late") if how == "message" else button(page, "Regenerate").click())
        await expect(page.get_by_role("alert")).to_contain_text("has moved on")

    await shows(page, "Slow reply.")
    await expect(box(page)).to_have_value("Late" if how == "message" else "")
    fake.release("gate")
    await at_rest(page)
    assert len(fake.requests) == 2
    assert not fake.hangups


async def test_a_tab_that_is_behind_hides_no_turn(serve, page):
    page.watch.allow("409")
    other = await two_tabs(await serve(echo()), page)

    async with unaware(page):
        await ask(other, "Two", "Reply 2")
        await say(page, "Three")
        await expect(box(page)).to_have_value("Three")

    await shows(page, "Reply 2")
    await at_rest(page)
    await box(page).press("Enter")
    await shows(other, "Reply 3 to One + Two + Three.")


async def test_a_tab_that_is_behind_brings_no_deleted_thread_back(serve, page):
    page.watch.allow("404")
    client = await serve(echo())
    await page.goto(client.url)
    await ask(page, "One", "Reply 1")

    async with unaware(page):
        await client.delete(thread_of(page))
        await say(page, "Late")
        await expect(page.get_by_role("alert")).to_contain_text("deleted")

    await expect(page.locator("cuecard-exchange")).to_have_count(0)
    await expect(box(page)).to_have_value("Late")
    assert (await client.threads())["threads"] == []
    await box(page).press("Enter")
    await shows(page, "Reply 2 to Late.")


async def test_ten_tabs_follow_a_live_turn_and_leave_a_connection_for_stop(serve, fake, page):
    """On plain HTTP, where a browser has the least to offer."""
    client = await serve(stalls_second(fake), auth="none")
    await page.goto(client.url.replace("127.0.0.1", NOT_LOCAL))
    await ask(page, "One", "First.")
    tabs = [page, *[await second_tab(page) for _ in range(9)]]

    await say(tabs[4], "Two")
    for tab in tabs:
        await shows(tab, "Slow reply.")
    await button(page, "Stop").click()

    for tab in tabs:
        await shows(tab, "Stopped")
        await expect(conversation(tab).get_by_text("Slow reply.")).to_have_count(1)


async def test_a_front_end_tool_runs_in_one_tab_only(serve, page):
    Path("page.js").write_text(
        """
        const handler = () => new Promise((resolve) => (window.reply = resolve));
        export const tools = [{ name: "locate", description: "Finds.", handler }];
        """
    )
    model = ScriptedModel([Call("locate"), "You are north."], each_turn=True)
    await page.goto((await serve(Agent("a", model=model), page=Page(script="page.js"))).url)
    await say(page, "Where?")
    await page.wait_for_function("() => window.reply")
    await page.evaluate("reply('Oslo'), delete window.reply")
    await shows(page, "You are north.")
    other = await second_tab(page)
    await at_rest(other)

    await say(page, "And now?")
    await page.wait_for_function("() => window.reply")
    await shows(other, "And now?")
    await at_rest(other)
    await page.evaluate("reply('Bergen')")

    await expect(conversation(other).get_by_text("You are north.")).to_have_count(2)
    assert await other.evaluate("typeof reply") == "undefined"
