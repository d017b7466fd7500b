"""The lines of the agents that have no members."""

import json

from cuecard.core.values import text_of
from cuecard.lab.chart import Chart, Series
from cuecard.lab.scripts.report import literal
from cuecard.lab.scripts.table import Table
from cuecard.lab.scripts.topics import COVERAGE, topic_of
from cuecard.lab.scripts.turn import Script, Turn
from cuecard.testing.script import Call, Reply


def _check_coverage(turn: Turn) -> Reply:
    return Reply(
        reasoning="A comparison is only fair if both years are complete. I will check that first.",
        calls=[Call("run_sql", {"query": COVERAGE})],
    )


def _query(turn: Turn) -> Reply:
    [seen] = json.loads(turn.results("run_sql")[0])
    topic = topic_of(turn.task)
    return Reply(
        reasoning=f"Orders run from {seen['first_day']} to {seen['last_day']}. {topic.approach}",
        calls=[Call("run_sql", {"query": topic.sql})],
    )


def _tabulate(turn: Turn) -> str:
    [seen], rows = map(json.loads, turn.results("run_sql"))
    label, *years = columns = list(rows[0])
    table = Table(columns, {row[label]: [row[year] for year in years] for row in rows})
    return f"{topic_of(turn.task).title} in US dollars, from {seen['orders']:,} orders:\n\n{table}"


def _plan_chart(turn: Turn) -> Reply:
    table = Table.find(turn.task)
    return Reply(
        reasoning="A line would suggest that one row leads to the next, and these have no order.",
        text=(
            f"Use bars: {len(table.rows)} groups, each with {' and '.join(table.columns[1:])} "
            "side by side. That shows both the size and the change."
        ),
    )


def _draw(turn: Turn) -> str:
    topic, table = topic_of(turn.task), Table.find(turn.task)
    series = [
        Series(name=name, values=[numbers[index] for numbers in table.rows.values()])
        for index, name in enumerate(table.columns[1:])
    ]
    chart = Chart(
        kind=topic.kind, title=topic.title, labels=list(table.rows), series=series, unit="USD"
    )
    return chart.model_dump_json()


def _ask_to_publish(turn: Turn) -> Reply:
    return Reply(
        text="The dashboard is ready. Publishing it needs your approval.",
        calls=[Call("publish", {"title": topic_of(turn.task).title})],
    )


def _report_publishing(turn: Turn) -> str:
    [result] = turn.messages
    said = text_of(result.content)
    if result.failed:
        return f"**Not published.** {literal(said)}"
    return f"**Published** as “{literal(json.loads(said)['published'])}”, with your approval."


ANALYST: Script = [_check_coverage, _query, _tabulate]
PLANNER: Script = [_plan_chart]
VISUALIZER: Script = [_draw]
PUBLISHER: Script = [_ask_to_publish, _report_publishing]
