"""The lines of `parallel-dashboard` that heed what the user does while the team works."""

import json

from cuecard.core.values import text_of
from cuecard.lab.parallel_dashboard import QUESTION
from cuecard.lab.scripts.report import literal, report
from cuecard.lab.scripts.table import Table
from cuecard.lab.scripts.topics import CATEGORY, MONTH, REGION, Topic, topic_of
from cuecard.lab.scripts.turn import Script, Turn
from cuecard.testing.script import Call, Reply

TOPICS = (MONTH, REGION, CATEGORY)


def _begin(turn: Turn) -> Reply:
    return Reply(
        reasoning="No part depends on another, so all four can run at once.",
        text="I will look at months, regions and categories, and set up the repeat meanwhile.",
        calls=[
            *(Call("sql_analyst", {"input": topic.task}) for topic in TOPICS),
            Call("scheduler", {"input": "Repeat the growth breakdown every month."}),
        ],
    )


def _named(message: str) -> list[Topic]:
    return [topic for topic in TOPICS if topic.name.removesuffix("y") in message.lower()]


def _figures(turn: Turn) -> list[str]:
    """The tables that came back, narrowed by the latest message that names one of them."""
    found = [text_of(m.content) for m in turn.calls_of("sql_analyst") if not m.failed]
    for message in reversed(turn.told):
        if kept := [figures for figures in found if topic_of(figures) in _named(message)]:
            return kept
    return found or turn.results("sql_analyst")


def _heard(turn: Turn) -> str:
    if not turn.told:
        return ""
    message = turn.told[-1]
    kept = [topic_of(figures) for figures in _figures(turn)]
    if set(kept) <= set(_named(message)):
        effect = f"so I kept to revenue by {' and '.join(topic.name for topic in kept)}"
    else:
        effect = "but the script can only keep to a breakdown that it has, as in “Only regions”"
    return f"You wrote “{literal(message)}”, {effect}."


def _visualize(turn: Turn) -> Reply:
    calls = [Call("sql_visualizer", {"input": f"Chart this. {one}"}) for one in _figures(turn)]
    return Reply(reasoning=_heard(turn), calls=calls)


def _answer(turn: Turn) -> str:
    [scheduled] = turn.calls_of("scheduler")
    outcome = "**Not scheduled.**" if scheduled.failed else text_of(scheduled.content)
    return report(turn, QUESTION, [*map(Table.find, _figures(turn))], _heard(turn), outcome)


def _ask_to_schedule(turn: Turn) -> Call:
    return Call("schedule_report", {"title": "Growth breakdown", "every": "month"})


def _report_scheduling(turn: Turn) -> str:
    [result] = turn.messages
    if result.failed:
        return f"**Not scheduled.** {literal(text_of(result.content))}"
    entry = json.loads(text_of(result.content).splitlines()[0])  # A note follows an edit.
    return f"**Scheduled** for every {entry['every']}, as you approved."


ORCHESTRATOR: Script = [_begin, _visualize, _answer]
SCHEDULER: Script = [_ask_to_schedule, _report_scheduling]
