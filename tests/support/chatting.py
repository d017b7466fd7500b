"""The chat page, as its user finds things on it."""

import asyncio
import contextlib

from playwright.async_api import Error, expect

from cuecard import Agent, tool
from cuecard.core.model import UserMessage
from cuecard.core.values import text_of
from cuecard.testing import Call, ScriptedModel


def echo():
    """An agent whose numbered replies repeat all that the user has said on the branch."""

    def reply(request):
        said = [text_of(m.content) for m in request.messages if isinstance(m, UserMessage)]
        return f"Reply {len(model.requests)} to {' + '.join(said)}."

    model = ScriptedModel([reply], each_turn=True)
    return Agent("echo", model=model)


def refunding(refunds, *orders):
    @tool(requires_approval=True)
    def refund(order: int) -> str:
        """Refund an order."""
        refunds.append(order)
        return "Refunded."

    calls = [Call("refund", {"order": order}) for order in orders]
    return Agent("desk", model=ScriptedModel([calls, "All settled."]), tools=[refund])


async def click_again(control):
    """The second click of a double click, where the page has meanwhile put `control`."""
    await control.hover()
    await control.page.mouse.down(click_count=2)
    await control.page.mouse.up(click_count=2)


def box(page):
    return page.get_by_role("textbox", name="Message", exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def conversation(page):
    return page.get_by_role("region", name="Conversation")


def card(within, title):
    return within.get_by_role("group", name=title, exact=True)


async def say(page, text):
    await box(page).fill(text)
    await expect(button(page, "Send")).to_be_enabled()
    await box(page).press("Enter")


async def shows(page, text):
    await expect(conversation(page).get_by_text(text).first).to_be_visible()


async def at_rest(page):
    await expect(button(page, "Regenerate").last).to_be_enabled()
    await expect(button(page, "Stop")).to_have_count(0)


async def ask(page, text, reply):
    await say(page, text)
    await shows(page, reply)
    await at_rest(page)


async def second_tab(page):
    """Another tab at the same address. What goes wrong in it also fails the test."""
    other = await page.context.new_page()
    other.on("pageerror", lambda error: page.watch._problems.append(f"Uncaught: {error.stack}"))
    await other.goto(page.url)
    return other


@contextlib.asynccontextmanager
async def unaware(page):
    """The tab hears of no change to its thread, until the block ends."""
    over = asyncio.Event()

    async def hold(route):
        await over.wait()
        with contextlib.suppress(Error):  # The page may have given the request up.
            await route.continue_()

    await page.route("**/changes?version=*", hold)
    async with page.expect_request("**/changes?version=*"):
        await page.evaluate("dispatchEvent(new Event('focus'))")
    yield
    over.set()
