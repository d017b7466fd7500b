"""`GET {prefix}/`, its scripts, and the `Page` setting."""

from pathlib import Path

import pytest
from fastapi import FastAPI
from playwright.async_api import expect
from support.browser import BUNDLE, site
from support.pausing import calls
from support.servers import serving
from support.waiting import until

from cuecard import AGUI, Agent, ConfigError, Page
from cuecard.lab import SCENARIOS

OWN = """\ufeffexport const headers = { "X-Team": "blue" };\r
export const renderers = { tools: { weather: ({ degrees }) => `${degrees} degrés` } };\r
"""


def weather() -> dict[str, int]:
    return {"degrees": 21}


@pytest.fixture
def agent(fake):
    return Agent("front_desk", model=fake.model(calls("weather"), "Mild."), tools=[weather])


def behind_proxy(app, path):
    """What a proxy does that strips `path`, and tells the app nothing of it."""

    async def proxy(scope, receive, send):
        if scope["type"] == "http":
            assert scope["path"].startswith(path), f"{scope['path']} is outside the proxy's path"
            scope = scope | {"path": scope["path"].removeprefix(path) or "/"}
        await app(scope, receive, send)

    return proxy


@pytest.mark.parametrize("path", ["/", "/cuecard.js"])
async def test_an_unchanged_file_is_not_sent_again(serve, agent, path):
    http = (await serve(agent)).http
    first = await http.get(path)
    assert (first.status_code, first.headers["cache-control"]) == (200, "no-cache")
    for tag in (first.headers["etag"], f'"old", W/{first.headers["etag"]}'):
        again = await http.get(path, headers={"If-None-Match": tag})
        assert (again.status_code, again.content) == (304, b"")
    assert (await http.get(path, headers={"If-None-Match": '"old"'})).content == first.content


async def test_only_allowed_origins_may_load_the_script(serve, agent):
    http = (await serve(agent, cors_origins=["https://app.example.com"])).http
    allowed = await http.get("/cuecard.js", headers={"Origin": "https://app.example.com"})
    assert allowed.headers["access-control-allow-origin"] == "https://app.example.com"
    assert allowed.content == BUNDLE.read_bytes()
    other = await http.get("/cuecard.js", headers={"Origin": "https://other.example.com"})
    assert other.status_code == 403


async def test_the_page_can_be_turned_off_and_the_script_stays(serve, agent):
    http = (await serve(agent, page=None)).http
    codes = [(await http.get(path)).status_code for path in ("/", "/page.js", "/cuecard.js")]
    assert codes == [404, 404, 200]


@pytest.mark.parametrize("mounted", [False, True])
async def test_an_apps_own_home_page_comes_before_the_chat(serve, agent, mounted):
    app = FastAPI()
    app.include_router(AGUI(agent).get_router())
    app.include_router(AGUI(agent, id="other").get_router(), prefix="/help")
    own = FastAPI() if mounted else app
    own.get("/")(lambda: "Home")
    if mounted:
        app.mount("/", own)
    http = (await serve(app)).http
    assert (await http.get("/")).text == '"Home"'
    assert "<cuecard-chat" in (await http.get("/help/")).text


async def test_an_apps_other_method_at_its_root_leaves_the_chat_there(serve, agent):
    app = FastAPI()
    app.post("/")(lambda: "Posted")
    app.include_router(AGUI(agent).get_router())
    http = (await serve(app)).http
    assert "<cuecard-chat" in (await http.get("/")).text
    assert (await http.post("/")).text == '"Posted"'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"script": "missing.js"}, 'missing.js" is not a file'),
        ({"suggestions": "One?"}, "suggestions must be a list of strings"),
        ({"title": 3}, "title must be a string"),
    ],
)
def test_a_bad_setting_names_its_cause(options, cause):
    with pytest.raises(ConfigError, match=cause):
        Page(**options)


def test_a_page_that_is_not_one_says_how_to_turn_it_off(agent):
    with pytest.raises(ConfigError, match="None to turn it off"):
        AGUI(agent, page=False)


@pytest.mark.parametrize(
    ("proxy", "prefix", "address"),
    [("", "/a/b", "/a/b"), ("/outer", "", "/outer"), ("/outer", "/chat", "/outer/chat/")],
)
async def test_it_chats_at_any_path_with_the_users_own_script(
    agent, cleanup, page, proxy, prefix, address
):
    Path("own.js").write_bytes(OWN.encode())
    title, question = '<b>"Météo" & co</b>', 'Is it <i>"warm"</i>?'
    settings = Page(title=title, suggestions=[question], script="own.js")
    app = FastAPI()
    app.include_router(AGUI(agent, prefix=prefix, page=settings).get_router())
    url = await cleanup.enter_async_context(serving(behind_proxy(app, proxy)))
    requests = []
    page.on("request", lambda request: requests.append(request))
    await page.goto(url + address)
    await expect(page).to_have_title(title)
    await page.get_by_role("button", name=question).click()
    await expect(page.get_by_text("21 degrés")).to_be_visible()
    await expect(page.get_by_text("Mild.").first).to_be_visible()
    fetches = [request for request in requests if request.resource_type == "fetch"]
    assert {request.headers.get("x-team") for request in fetches} == {"blue"}


async def test_the_policy_stops_inline_scripts_and_other_sites_frames(serve, agent, page):
    client = await serve(agent)
    page.watch.allow("Content Security Policy")
    await page.goto(client.url)
    await expect(page).to_have_title("Front desk")
    await page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert await page.evaluate("window.ran") is None
    other = await serve(site(f'<iframe src="{client.url}/"></iframe>'))
    async with page.expect_event("requestfailed") as refused:
        await page.goto(other.url)
    assert "ERR_BLOCKED_BY_RESPONSE" in (await refused.value).failure


async def test_the_demo_points_to_a_page_with_its_question_and_its_charts(spawn, connect):
    process = await spawn("cuecard", "demo")
    await until(lambda: f"{process.url} (open it to chat" in process.output)
    http = connect(process.url).http
    assert SCENARIOS["nested-dashboard"].question[:20] in (await http.get("/")).text
    assert "Chart:" in (await http.get("/page.js")).text
