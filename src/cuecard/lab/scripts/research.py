"""The lines of the agents that the research workflow drives."""

import re
from dataclasses import replace

from cuecard.lab.research_workflow import QUESTION, Plan, Review
from cuecard.lab.scripts.report import report, summary
from cuecard.lab.scripts.specialists import ANALYST
from cuecard.lab.scripts.table import Table
from cuecard.lab.scripts.topics import TOPICS
from cuecard.lab.scripts.turn import Script, Turn

ADVICE = "It names one breakdown. Show each of them, with its table."
NOTE = re.compile(r"\n\nRevenue by \w+ in US dollars, from [\d,]+ orders:\n\n(\|.*(?:\n\|.*)+)")


def _plan(turn: Turn) -> str:
    topics = [f"{topic.title}, 2025 against 2024." for topic in TOPICS]
    return Plan(title="What drove our growth in 2025", topics=topics).model_dump_json()


def _write(turn: Turn) -> str:
    """The first draft is too thin, so that the critic has something to say."""
    tables = [*map(Table.find, NOTE.findall(turn.task))]
    asked = replace(turn, task=NOTE.split(turn.task)[0])
    if turn.task.endswith(ADVICE):
        return report(asked, QUESTION, tables)
    return summary(asked, QUESTION, tables[0], "")


def _review(turn: Turn) -> str:
    whole = all(topic.title in turn.task for topic in TOPICS)
    advice = "Each claim has its figures." if whole else ADVICE
    return Review(accepted=whole, advice=advice).model_dump_json()


RESEARCH: dict[str, Script] = {
    "planner": [_plan],
    "researcher": ANALYST,
    "writer": [_write],
    "critic": [_review],
}
