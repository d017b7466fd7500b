"""A team as the lines that `cuecard check` prints."""

from collections.abc import Iterator

from pydantic import BaseModel

from cuecard.config.graphs import Graph
from cuecard.core.hooks import name_of
from cuecard.core.tool import Tool
from cuecard.engine.agent import AgentSpec
from cuecard.engine.model.driver import ModelDriver
from cuecard.engine.relay import ForeignDriver
from cuecard.engine.roster import Roster
from cuecard.engine.swarm import SwarmDriver
from cuecard.engine.workflow import WorkflowDriver
from cuecard.members.remote import Endpoint
from cuecard.workflows.results import result_type


def tree(roster: Roster) -> Iterator[str]:
    """Depth first. An agent that is reached twice, as in a cycle, is opened the first time only."""
    entry = roster.entry
    opened: set[AgentSpec] = set()
    waiting: list[tuple[str, str, AgentSpec | None]] = [(_agent(entry.name, entry), "", entry)]
    while waiting:
        line, indent, agent = waiting.pop()
        if agent is None or agent in opened:
            yield f"{line} (as above)" if agent and (agent.tools or agent.toolsets) else line
            continue
        yield line
        opened.add(agent)
        for position, (words, member) in enumerate(reversed(list(_below(roster, agent)))):
            branch, below = ("├── ", "│   ") if position else ("└── ", "    ")
            waiting.append((indent + branch + words, indent + below, member))


def _below(roster: Roster, agent: AgentSpec) -> Iterator[tuple[str, AgentSpec | None]]:
    in_code = isinstance(agent.driver, WorkflowDriver)  # Any workflow can ask the user.
    for tool in agent.tools.values():
        if tool.name in agent.members:
            member = roster.member(agent, tool.name)
            yield _agent(tool.name, member) + _pause(tool, agent), member
        elif tool.kind != "handoff" and not (in_code and tool.kind == "question"):
            yield f'{tool.name}() "{tool.label}"{_pause(tool, agent)}', None
    gates = " ".join(
        g.pattern + (f" (by {g.approvers})" if g.approvers else "") for g in agent.gates
    )
    for toolset in agent.toolsets:
        yield (
            toolset.describe() + (f" [gates, checked once it answers: {gates}]" if gates else ""),
            None,
        )
    for to in roster.handoffs(agent).values():
        yield f"hands off to {_agent(to.name, to)}", to


def _agent(name: str, agent: AgentSpec) -> str:
    return f'{name} "{agent.title}" ({", ".join(_facts(agent))})'


def _facts(agent: AgentSpec) -> Iterator[str]:
    match driver := agent.driver:
        case ModelDriver(model):
            yield f"model {' then '.join(one.model_id for one in (model, *driver.fallbacks))}"
        case WorkflowDriver() if isinstance(agent, Graph):
            yield f"graph {' -> '.join(' + '.join(stage) for stage in agent.stages)}"
        case WorkflowDriver():
            yield "workflow"
        case ForeignDriver(Endpoint() as endpoint):
            yield f"at {endpoint.address}"
        case _:
            yield "foreign"
    if isinstance(driver, SwarmDriver):
        yield "in a swarm"
    if agent.group:
        yield f"group {agent.group}"
    if isinstance(returns := result_type(agent), type(BaseModel)):
        yield f"returns {returns.__name__}"
    if agent.memory:
        yield "remembers"
    if agent.max_parallel:
        yield f"{agent.max_parallel} at once"
    if agent.client_tools is not None and not isinstance(driver, WorkflowDriver):
        yield f"front-end tools {' '.join(agent.client_tools) or 'none'}"
    for key in ("hooks", "input_guards", "output_guards"):
        if found := getattr(agent, key):
            yield f"{key.replace('_', ' ')} {' '.join(map(name_of, found))}"


def _pause(tool: Tool, agent: AgentSpec) -> str:
    if tool.kind == "client":
        return " [runs in the front end]"
    if not tool.requires_approval:
        return ""
    words = ["may need approval" if callable(tool.requires_approval) else "needs approval"]
    if tool.approvers:
        words[0] += f" by {tool.approvers}"
    if tool.remember:
        words.append("can be remembered")
    if tool.editable:
        words.append("editable")
    if agent.approval_ttl:
        words.append(f"within {agent.approval_ttl:g} s")
    return f" [{', '.join(words)}]"
