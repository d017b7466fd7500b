"""The tools that cuecard itself offers to a model."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel, Field

from cuecard.core.errors import ConfigError
from cuecard.core.tool import Tool
from cuecard.tools.function import NAME, function_tool
from cuecard.tools.parameters import parameters_of, validated, validator_of


async def think(thought: str) -> str:
    """Think a problem through, step by step, before you act or answer. It changes nothing."""
    return "Noted."


async def analyze(analysis: str) -> str:
    """Weigh the results that you have: are they enough, and what is next? It changes nothing."""
    return "Noted."


class ReasoningTools:
    """`think` and `analyze`, for a model without native reasoning. They stream as reasoning."""

    def __iter__(self) -> Iterator[Tool]:
        for function in (think, analyze):
            yield replace(function_tool(function), kind="reasoning", idempotent=True)


class _Task(BaseModel):
    input: str = Field(description="The whole task. The agent sees nothing else of this chat.")


def check_agent_name(name: str) -> None:
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise ConfigError(
            f"{name!r} cannot name an agent, since models call it as a tool. Use up to 64 ASCII "
            'letters, digits, "_" and "-", and put other words in its title.'
        )


def member_tool(name: str, title: str, description: str) -> Tool:
    return Tool(
        name=name,
        description=description or title,
        parameters=parameters_of(_Task),
        label=title,
        kind="member",
        validate=validator_of(_Task),
    )


class Question(BaseModel):
    question: str = Field(min_length=1)
    options: list[str] = Field(default=[], description="Choices to offer. None means free text.")
    multiple: bool = Field(default=False, description="Several options may be chosen.")
    free_text: bool = Field(default=False, description="Own words are allowed beside the options.")


class _Questions(BaseModel):
    questions: list[Question] = Field(min_length=1, max_length=20)


ASK_USER = Tool(
    name="ask_user",
    description="Ask the user one or more questions and wait. Use it when you need their answer.",
    parameters=parameters_of(_Questions),
    label="Asking you",
    kind="question",
    validate=lambda values: validated(_Questions, values).model_dump(),
)
