"""What a user's type checker makes of a workflow."""

import subprocess
import sys

PROGRAM = """
from typing import Any, assert_type

from pydantic import BaseModel

from cuecard import Agent, Flow, RunContext, StepError, Team, tool, workflow


class Plan(BaseModel):
    topics: list[str]


planner = Team("planner", model="openai:m", output_schema=Plan)
writer = Agent("writer", model="openai:m")


@tool(requires_approval=True)
async def publish(ctx: RunContext, title: str) -> int:
    return 1


def count(text: str) -> list[int]:
    return []


@workflow
async def inner(flow: Flow, input: str) -> float:
    return 1


@workflow(members=[planner, writer, inner], tools=[publish, count])
async def outer(flow: Flow, input: str) -> None:
    assert_type(await flow.run(planner, input), Plan)
    assert_type(await flow.run(writer, input), str)
    assert_type(await flow.run(inner, input), float)
    assert_type(await flow.run("writer", input), Any)
    assert_type(await flow.map(planner, ["a"], at_once=3), list[Plan])
    assert_type(await flow.map(writer, ["a"], return_exceptions=True), list[str | StepError])
    assert_type(await flow.call(publish, title="a"), int)
    assert_type(await flow.call(count, text="a"), list[int])
    assert_type(await flow.ask("Which?", options=["a"]), str)
    assert_type(await flow.ask("Which?", options=["a"], multiple=True), list[str])
    (await flow.run(planner, input)).topic  # type: ignore[attr-defined]
"""
# Reading the providers' SDKs would take a minute.
SETTINGS = """
[mypy]
strict = True
follow_imports = skip
[mypy-cuecard.*,pydantic.*,pydantic_core.*]
follow_imports = silent
"""


def test_the_types_of_results_carry_through(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy", "program.py"]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout
