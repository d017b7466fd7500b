"""Three calls of one analyst run at once, while a fourth card waits for an approval."""

from typing import Literal

from cuecard import Agent, RunContext, Team, tool
from cuecard.core.model import Model
from cuecard.lab.chart import Chart
from cuecard.lab.sales import run_sql

QUESTION = "Break down our 2025 growth by month, region and category, and repeat that monthly."


@tool(label="Scheduling the report", requires_approval=True, editable=True, idempotent=True)
async def schedule_report(
    ctx: RunContext, title: str, every: Literal["week", "month", "quarter"]
) -> dict[str, str]:
    """Add a report to this conversation's list of scheduled reports."""
    entry = {"title": title, "every": every}
    # Under the call's id, so that running again after a crash schedules nothing twice.
    ctx.state.setdefault("scheduled", {})[ctx.call_id] = entry
    return entry


def team(model: str | Model) -> Team:
    analyst = Agent(
        "sql_analyst",
        model=model,
        title="Analyzing SQL data",
        description="Answers one question from the sales database, with a table.",
        instructions="Answer with run_sql. Reply with a Markdown table of the rows that it gave.",
        tools=[run_sql],
    )
    visualizer = Agent(
        "sql_visualizer",
        model=model,
        title="Creating SQL visualizations",
        description="Turns one table into a chart. Give it the whole table.",
        instructions="Chart the table that you are given. Copy its figures exactly.",
        output_schema=Chart,
    )
    scheduler = Agent(
        "scheduler",
        model=model,
        title="Setting up the repeat",
        description="Schedules a report to repeat. It needs no figures.",
        instructions="Call schedule_report once. Say whether it was scheduled, and if not, why.",
        tools=[schedule_report],
    )
    return Team(
        "orchestrator",
        model=model,
        instructions=(
            "Split the question into parts. Call sql_analyst once for each part, all in one "
            "step. If asked to repeat the report, call scheduler in that same step. Then call "
            "sql_visualizer once for each table, all in one step. Answer with the main findings, "
            "Markdown tables and what scheduler said. Use no figure that does not come from the "
            "analyst's. If the user writes while you work, follow that from your next step on, "
            "and say what you changed."
        ),
        members=[analyst, visualizer, scheduler],
    )
