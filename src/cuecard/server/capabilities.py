"""What an agent can do, as the protocol's `AgentCapabilities`."""

from collections.abc import Iterable

from cuecard.core.limits import Limits
from cuecard.core.values import Json, present
from cuecard.engine.agent import AgentSpec
from cuecard.engine.model.driver import ModelDriver
from cuecard.engine.relay import ForeignDriver
from cuecard.engine.roster import Roster


def capabilities_of(roster: Roster, limits: Limits | None = None) -> Json:
    """Read from the team's definition, without a call to any server.

    The protocol takes a missing field as unknown. So what only a model, or a remote or Agno agent,
    could tell is left out, and `false` is said only where it is certain.
    """
    entry, agents = roster.entry, list(roster)
    foreign = isinstance(entry.driver, ForeignDriver)
    typed = isinstance(entry.driver, ModelDriver) and bool(entry.driver.output_schema)
    tools = [tool for agent in agents for tool in agent.tools.values()]
    delegates = _known(bool(entry.members), [entry])
    thinks = any(tool.kind == "reasoning" for tool in tools)
    sections = {
        "identity": present(
            name=entry.title, type="cuecard", description=entry.description or None
        ),
        "transport": {"streaming": True, "resumable": True},
        "tools": _tools(entry, agents),
        "output": present(structuredOutput=_known(typed, [entry])),
        "state": {"snapshots": True, "deltas": True, "persistentState": True},
        "multiAgent": present(
            supported=bool(entry.handoffs) or delegates,
            delegation=delegates,
            handoffs=any(agent.handoffs for agent in agents),
            subagents=[
                {"name": member.name, "description": entry.tools[name].description}
                for name, member in entry.members.items()
            ]
            or None,
        ),
        "reasoning": {"supported": True, "streaming": True} if thinks else {},
        "execution": (
            {"maxIterations": int(limits.model_calls_per_run)} if limits and not foreign else {}
        ),
        "humanInTheLoop": _pauses(agents),
    }
    return {name: section for name, section in sections.items() if section}


def _tools(entry: AgentSpec, agents: list[AgentSpec]) -> Json:
    takes = entry.client_tools != () or any(agent.client_tools for agent in agents)
    if isinstance(entry.driver, ForeignDriver):
        return {} if takes else {"clientProvided": False}
    own = [
        {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
        for tool in entry.tools.values()
        if tool.kind == "server"
    ]
    return present(
        supported=bool(takes or entry.tools or entry.toolsets),
        # An MCP server lists its tools for each caller, and half a list would read as the whole.
        items=None if entry.toolsets else own,
        parallelCalls=True,
        clientProvided=takes,
    )


def _pauses(agents: list[AgentSpec]) -> Json:
    tools = [tool for agent in agents for tool in agent.tools.values()]
    gates = [gate for agent in agents for gate in agent.gates]
    gated = [tool for tool in tools if tool.requires_approval]
    interrupts = _known(bool(gates or gated) or any(t.kind == "question" for t in tools), agents)
    edits = any(gate.editable for gate in gates) or any(tool.editable for tool in gated)
    return present(
        supported=interrupts,
        interrupts=interrupts,
        approvals=_known(bool(gates or gated), agents),
        approveWithEdits=_known(edits, agents),
    )


def _known(found: bool, among: Iterable[AgentSpec]) -> bool | None:
    """`None` if it was not found, but a foreign agent may have it."""
    return None if not found and any(isinstance(a.driver, ForeignDriver) for a in among) else found
