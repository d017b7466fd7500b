"""The operator, on the page of a server without auth."""

from playwright.async_api import expect
from support.chatting import button
from support.client import OPERATOR_KEY
from support.pausing import calls

from cuecard import Agent, tool


@tool(requires_approval=True)
def pay() -> str:
    return "Paid."


async def test_the_operator_answers_a_turn_that_a_script_ran_for_a_user(serve, fake, page):
    client = await serve(Agent("a", model=fake.model(calls("pay"), "All paid."), tools=[pay]))
    await client.agui.run("Pay the bills", thread_id="daily", user="ann")
    await page.goto(f"{client.url}/#key={OPERATOR_KEY}")

    await page.get_by_role("navigation").get_by_text("Pay the bills").click()
    await button(page, "Approve").click()

    await expect(page.get_by_text("All paid.").first).to_be_visible()
    assert len((await client.threads())["threads"]) == 1
