"""In Chromium, the work of an event does not grow with the thread."""

import pytest
from support.benchmark import blank_site, measure
from support.recording import RECORDINGS

FIRST_DIFFERENCE = """async (lines) => {
  await import("/cuecard.js");
  const events = lines.map((line) => JSON.parse(line));
  const [live, fresh] = [0, 1].map(() => document.createElement("cuecard-cards"));
  document.body.replaceChildren(live, fresh);
  const drawn = async (cards) => {
    await cards.updateComplete;
    const turn = cards.shadowRoot.lastElementChild;
    await turn?.updateComplete;
    return turn?.shadowRoot.querySelector(".turn").innerHTML.replace(/<!--.*?-->/g, "");
  };
  for (const [at, event] of events.entries()) {
    live.feed(event);
    fresh.events = [];
    await fresh.updateComplete;
    fresh.events = events.slice(0, at + 1);
    const both = [await drawn(live), await drawn(fresh)];
    if (!both[0] || both[0] !== both[1]) return [at, ...both];
  }
}"""


@pytest.mark.parametrize("turns", [1, 10])
@pytest.mark.parametrize("batch", [0, 25], ids=["fold", "cards"])
async def test_the_last_events_of_20000_cost_what_the_first_did(serve, page, turns, batch):
    work = await measure(page, (await serve(blank_site())).url, turns=turns, batch=batch)
    assert 0 < max(work) < 1.2 * work[0], work


async def test_redrawing_only_what_changed_gives_the_whole_picture(serve, page):
    await page.goto((await serve(blank_site())).url)
    await page.clock.set_fixed_time(0)
    for name in ("pauses", "groups", "recovery", "rejoin"):
        lines = (RECORDINGS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        assert await page.evaluate(FIRST_DIFFERENCE, lines) is None, name
