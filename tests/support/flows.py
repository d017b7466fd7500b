"""Agents and tools for workflows to drive."""

from cuecard import Agent, tool
from cuecard.testing import ScriptedModel


def echo(name):
    """An agent that answers `name(task)`."""
    return Agent(name, model=ScriptedModel([lambda asked: f"{name}({asked.messages[0].content})"]))


def slow(name, started, release):
    """An agent that adds its task to `started`, and answers with its name after `release`."""

    async def answer(request):
        started.append(request.messages[0].content)
        await release.wait()
        return name

    return Agent(name, model=ScriptedModel([answer, name]))


def recording(ran, name="note", **options):
    """A tool that adds its argument `what` to `ran`, and returns it."""

    async def record(what: str) -> str:
        ran.append(what)
        return what

    return tool(name=name, **options)(record)
