import json
import re
import shlex
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError
from support.waiting import until

from cuecard import RunContext, ToolError
from cuecard.cli import main
from cuecard.cli.demo import ScenarioName
from cuecard.lab import SCENARIOS, sales
from cuecard.lab.chart import Chart
from cuecard.lab.sales import run_sql
from cuecard.testing import Chat, Reply, ScriptedModel

DELEGATE, NESTED, PARALLEL, RESEARCH = get_args(ScenarioName)
BREAKDOWNS = {DELEGATE: ["region"], NESTED: ["month"], PARALLEL: ["month", "region", "category"]}
BREAKDOWNS[RESEARCH] = ["region", "category", "quarter", "month"]
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
ONE_ANSWER = "The script gives one answer"


def revenue(by):
    """{label: [2024, 2025]}, added up here from quantities and prices."""
    totals = {}
    with closing(sales.connect()) as db:
        for day, region, category, amount in db.execute(
            "SELECT day, region, category, quantity * price FROM orders, products p "
            "WHERE p.id = product_id"
        ):
            labels = {"month": MONTHS[int(day[5:7]) - 1], "region": region, "category": category}
            labels["quarter"] = f"Q{(int(day[5:7]) + 2) // 3}"
            totals.setdefault(labels[by], [0, 0])[int(day[:4]) - 2024] += amount
    return totals


def assert_true_figures(text, scenario):
    """The totals and each table's rows are there, and no amount or percentage is another."""
    true = set()
    for by in BREAKDOWNS[scenario]:
        rows = revenue(by)
        rows["Total"] = [sum(year) for year in zip(*rows.values(), strict=True)]
        for label, (before, after) in rows.items():
            cells = [f"${before:,}", f"${after:,}", f"{100 * (after - before) / before:+.1f}%"]
            row = f"| {' | '.join([label, *cells])} |"
            assert (row in text.replace("**", "")) == (scenario != NESTED)
            true.update(cells)
    assert set(cells) <= set(re.findall(r"\$[\d,]*\d|[+-]?[\d.]+%", text)) <= true


def plotted(chart):
    assert [series["name"] for series in chart["series"]] == ["2024", "2025"]
    rows = zip(chart["labels"], *(series["values"] for series in chart["series"]), strict=True)
    return {label: values for label, *values in rows}


async def begin(scenario, **options):
    chat = Chat(SCENARIOS[scenario].scripted(pace=0), **options)
    return chat, await chat.send(SCENARIOS[scenario].question)


async def test_the_planner_and_the_visualizer_share_a_card():
    _, turn = await begin(DELEGATE)
    analyst, charting = turn.groups
    assert (analyst.title, analyst.status) == ("Analyzing SQL data", "completed")
    assert [call.label for call in analyst.tools] == ["Running SQL", "Running SQL"]
    assert "2024-01-01 to 2025-12-31" in analyst.reasoning
    assert charting.agents == ["chart_planner", "sql_visualizer"]
    assert charting.title == "Creating SQL visualizations"
    assert (charting.result["kind"], plotted(charting.result)) == ("bar", revenue("region"))
    assert_true_figures(turn.text, DELEGATE)
    assert "scripted" in turn.text
    assert ONE_ANSWER not in turn.text


async def test_three_analysts_work_at_once_and_each_table_gets_a_chart():
    chat, turn = await begin(PARALLEL)
    edges = [event["type"] for event in turn.events if event["type"].startswith("SUBAGENT_")]
    assert edges[:5] == ["SUBAGENT_STARTED"] * 4 + ["SUBAGENT_FINISHED"]
    turn = await chat.approve(edited_args={"title": "Growth", "every": "week"})
    assert "**Scheduled** for every week" in turn.text
    charts = [card.result for card in turn.groups[4:]]
    assert [chart["kind"] for chart in charts] == ["line", "bar", "bar"]
    assert [*map(plotted, charts)] == [*map(revenue, BREAKDOWNS[PARALLEL])]
    assert_true_figures(turn.text, PARALLEL)


async def test_the_parallel_team_asks_beside_working_analysts_and_heeds_the_user():
    scenario = SCENARIOS[PARALLEL]
    async with Chat(scenario.scripted(pace=0.005)) as chat:
        live = await chat.start(scenario.question)
        turn = await live.wait_until(lambda turn: turn.requests)
        assert [card.status for card in turn.groups[:3]] == ["running"] * 3
        await live.stop_card(turn.groups[0])
        await live.steer("Only months and *regions*, please")
        await live.deny(reason="Not yet")
        turn = await live.finish()
    assert [plotted(card.result) for card in turn.groups[4:]] == [revenue("region")]
    assert r"\*regions\*, please”, so I kept to revenue by region." in turn.text
    assert ("**Not scheduled.**" in turn.text, ONE_ANSWER in turn.text) == (True, False)
    assert not chat.state


async def test_a_script_says_so_when_it_cannot_follow_a_message():
    chat, _ = await begin(PARALLEL)
    await chat.steer("In euros")
    turn = await chat.approve()
    assert "You wrote “In euros”, but the script can only" in turn.text
    assert_true_figures(turn.text, PARALLEL)


async def test_publishing_waits_two_levels_down_until_it_is_approved():
    chat, turn = await begin(NESTED)
    [builder] = turn.groups
    assert builder.status == "suspended"
    assert [card.status for card in builder.children] == ["completed", "completed", "suspended"]
    chart = builder.children[1].result
    assert (chart["labels"], plotted(chart)) == (MONTHS, revenue("month"))
    assert not chat.state

    turn = await chat.approve()
    assert [*chat.state["published"].values()] == ["Revenue by month"]
    assert "**Published** as “Revenue by month”" in turn.text
    assert_true_figures(turn.text, NESTED)
    assert (await chat.reload()).groups == turn.groups


async def test_the_workflow_researches_three_at_a_time_and_redrafts_before_it_asks():
    chat, turn = await begin(RESEARCH)
    agents = [agent for card in turn.groups for agent in card.agents]
    assert agents == ["planner", *["researcher"] * 4, "writer", "critic", "writer", "critic"]
    assert [event.get("name") for event in turn.events].count("cuecard.queued") == 1
    turn = await chat.approve()
    assert [*chat.state["published"].values()] == ["What drove our growth in 2025"]
    assert_true_figures(turn.text, RESEARCH)
    assert ONE_ANSWER not in turn.text


async def test_a_denial_is_reported_with_its_reason_as_plain_text():
    chat, _ = await begin(NESTED)
    turn = await chat.deny(reason="Wait for Zoë\n| a | b |\n[link](x) <b>")
    assert "**Not published.**" in turn.text
    assert r"Wait for Zoë \| a \| b \| \[link\](x) \<b\>" in turn.text
    assert not chat.state
    assert_true_figures(turn.text, NESTED)


async def test_a_skipped_approval_is_not_called_a_denial():
    chat, turn = await begin(NESTED)
    turn = await chat.resume({"interruptId": turn.interrupts[0]["id"], "status": "cancelled"})
    assert re.search(r"\*\*Not published\.\*\* .*skipped", turn.text)
    assert "denied" not in turn.text
    assert not chat.state


async def test_typing_in_place_of_approving_publishes_nothing_and_starts_again():
    chat, _ = await begin(NESTED)
    turn = await chat.send("Never mind")
    assert len(turn.interrupts) == 1
    assert not chat.state
    assert ONE_ANSWER in (await chat.approve()).text
    assert len(chat.state["published"]) == 1


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_the_official_client_runs_any_question_and_a_follow_up(scenario, serve, official):
    client = await serve(SCENARIOS[scenario].scripted(pace=0))
    agent = await official.agent(client.url + "/agui")
    for question in ("What is the weather?", "| And | tomorrow? |"):
        seen = await agent.send(question)
        assert any(event.get("name") == "cuecard.progress" for event in seen.events)
        assert len(seen.interrupts) == (scenario != DELEGATE)
        for interrupt in seen.interrupts:
            answer = {"status": "resolved", "payload": {"approved": True}}
            seen = await agent.run(resume=[{"interruptId": interrupt["id"], **answer}])
        assert seen.events[-1]["outcome"]["type"] == "success"
        assert ONE_ANSWER in seen.messages[-1]["content"]
        assert_true_figures(seen.messages[-1]["content"], scenario)
    assert (await client.events()).outcome == "success"


async def test_the_reply_follows_the_database(monkeypatch):
    before, connect = revenue("region"), sales.connect

    def with_another_order():
        db = connect()
        db.execute("INSERT INTO orders VALUES (NULL, '2025-06-01', 'South', 1, 1000, 640000)")
        return db

    monkeypatch.setattr(sales, "connect", with_another_order)
    _, turn = await begin(DELEGATE)
    assert revenue("region") != before
    assert "**South** brought in the most" in turn.text
    assert_true_figures(turn.text, DELEGATE)


async def test_the_script_gives_no_figures_when_the_analyst_fails():
    broken = ScriptedModel([Reply(error="Out of order")])
    _, turn = await begin(DELEGATE, models={"sql_analyst": broken})
    assert turn.events[-1]["type"] == "RUN_ERROR"
    assert "sql_analyst gave no result" in turn.events[-1]["message"]
    assert "$" not in turn.text


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("DELETE FROM orders", "read-only"),
        ("WITH x AS (SELECT 1) UPDATE orders SET revenue = 0", "read-only"),
        ("DROP TABLE orders", "read-only"),
        ("CREATE TABLE t (a)", "read-only"),
        ("PRAGMA query_only = 0", "read-only"),
        ("ATTACH 'made.db' AS made", "read-only"),
        ("VACUUM INTO 'made.db'", "read-only"),
        ("SELECT 1; DELETE FROM orders", "one statement"),
        ("SELECT * FROM orders", "more than 200 rows"),
        ("SELECT zeroblob(1000000000)", "too big"),
        ("SELECT printf('%.*c', 2000000000, 'x')", "function: printf"),
        ("SELECT 1 AS a, 2 AS a", "same name"),
        ("SELECT profit FROM orders", "no such column: profit"),
        ("SELECT '\0'", "null character"),
        ("-- nothing", "empty"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(query, why):
    with pytest.raises(ToolError, match=why):
        run_sql(RunContext(), query)
    assert not list(Path().iterdir())


def test_an_endless_query_is_stopped(monkeypatch):
    monkeypatch.setattr(sales, "MAX_SECONDS", 0.05)
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n"
    with pytest.raises(ToolError, match=r"stopped after 0\.05 seconds"):
        run_sql(RunContext(), endless)


def test_a_chart_needs_one_value_for_each_label():
    series = [{"name": "2025", "values": [1]}]
    with pytest.raises(ValidationError, match="1 values for 2 labels"):
        Chart(kind="bar", title="Revenue", labels=["East", "West"], series=series, unit="USD")


async def test_the_demo_says_that_it_is_scripted_and_its_curl_line_works(spawn, connect):
    process = await spawn("cuecard", "demo")
    await until(lambda: "Serving on" in process.output)
    assert "nested-dashboard: The model is scripted" in process.output
    [line] = re.findall(r"(?m)^curl .*", process.output)
    _curl, _unbuffered, url, *_, body = shlex.split(line)
    assert url == process.url + "/agui"
    async with connect(process.url).open(json.loads(body)) as stream:
        assert (await stream.until("SUBAGENT_STARTED"))["name"] == "dashboard_builder"


async def test_the_demo_runs_the_same_team_on_a_model_server(spawn, connect, fake):
    delegate = {"calls": [{"name": "sql_analyst", "args": {"input": "Count the products."}}]}
    query = {"calls": [{"name": "run_sql", "args": {"query": "SELECT COUNT(*) n FROM products"}}]}
    fake.script("small:8b", {"attempts": [delegate, query]}, "Counted.")
    process = await spawn("cuecard", "demo", DELEGATE, "--model=small:8b", "--base-url", fake.url)
    stream = await connect(process.url).send("How many products are there?")
    assert json.loads(stream.of("TOOL_CALL_RESULT")[0]["content"]) == [{"n": len(sales.PRODUCTS)}]
    assert stream.text == "Counted."
    assert "scripted" not in process.output


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["dashboard"], "nested-dashboard"),
        (["--port", "70000"], "65535"),
        (["--base-url", "http://127.0.0.1:9/v1"], "--base-url needs --model"),
        (["--model", "small"], "provider:model"),
        (["--model", "small", "--base-url", "127.0.0.1"], "http://"),
    ],
)
def test_the_demo_names_a_wrong_argument(arguments, why, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", *arguments])
    assert why in capsys.readouterr().err
