"""The lines of the agents that delegate, and each scenario's scripts by agent name."""

import json

from cuecard.lab import delegate_dashboard, nested_dashboard
from cuecard.lab.scripts.parallel import ORCHESTRATOR, SCHEDULER
from cuecard.lab.scripts.report import report, summary
from cuecard.lab.scripts.specialists import ANALYST, PLANNER, PUBLISHER, VISUALIZER
from cuecard.lab.scripts.table import Table
from cuecard.lab.scripts.topics import MONTH, REGION, Topic
from cuecard.lab.scripts.turn import Line, Script, Turn
from cuecard.testing.script import Call, Reply


def _analyze(topic: Topic, *, reasoning: str, text: str = "") -> Line:
    calls = [Call("sql_analyst", {"input": topic.task})]
    return lambda turn: Reply(text, calls, reasoning)


def _plan_chart(turn: Turn) -> Call:
    [figures] = turn.results("sql_analyst")
    return Call("chart_planner", {"input": f"Choose a chart. {figures}"})


def _visualize(turn: Turn) -> list[Call]:
    advice = " ".join(turn.results("chart_planner")) or "Chart this."
    return [
        Call("sql_visualizer", {"input": f"{advice} {figures}"})
        for figures in turn.results("sql_analyst")
    ]


def _answer(question: str) -> Line:
    return lambda turn: report(turn, question, [*map(Table.find, turn.results("sql_analyst"))])


def _hand_over(turn: Turn) -> Reply:
    return Reply(
        reasoning="This takes figures, a chart and a release. The dashboard team does all three.",
        text="I will ask the dashboard team to build it.",
        calls=[Call("dashboard_builder", {"input": nested_dashboard.QUESTION})],
    )


def _publish(turn: Turn) -> Call:
    [chart] = turn.results("sql_visualizer")
    return Call("publisher", {"input": f"Publish the dashboard “{json.loads(chart)['title']}”."})


def _hand_back(turn: Turn) -> str:
    return "\n\n".join([*turn.results("sql_analyst"), *turn.results("publisher")])


def _answer_with_outcome(turn: Turn) -> str:
    [reply] = turn.results("dashboard_builder")
    outcome = reply.splitlines()[-1]
    return summary(turn, nested_dashboard.QUESTION, Table.find(reply), outcome)


DELEGATE: dict[str, Script] = {
    "orchestrator": [
        _analyze(
            REGION,
            reasoning="The chart depends on the figures, so the analyst goes first.",
            text="I will get the figures, then have them charted.",
        ),
        _plan_chart,
        _visualize,
        _answer(delegate_dashboard.QUESTION),
    ],
    "sql_analyst": ANALYST,
    "chart_planner": PLANNER,
    "sql_visualizer": VISUALIZER,
}

NESTED: dict[str, Script] = {
    "orchestrator": [_hand_over, _answer_with_outcome],
    "dashboard_builder": [
        _analyze(MONTH, reasoning="Figures first, then the chart. Publishing comes last."),
        _visualize,
        _publish,
        _hand_back,
    ],
    "sql_analyst": ANALYST,
    "sql_visualizer": VISUALIZER,
    "publisher": PUBLISHER,
}

PARALLEL: dict[str, Script] = {
    "orchestrator": ORCHESTRATOR,
    "sql_analyst": ANALYST,
    "sql_visualizer": VISUALIZER,
    "scheduler": SCHEDULER,
}
