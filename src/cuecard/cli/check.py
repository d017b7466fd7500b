"""`cuecard check`."""

import json
import sys
from collections.abc import Iterator

from cuecard.cli.sources import entry_agent, key_warnings
from cuecard.config.json_schema import json_schema
from cuecard.config.references import split_reference
from cuecard.core.errors import ConfigError
from cuecard.core.tool import Tool
from cuecard.engine.agent import AgentSpec
from cuecard.engine.model.driver import ModelDriver
from cuecard.engine.relay import ForeignDriver
from cuecard.engine.roster import Roster
from cuecard.members.remote import Endpoint
from cuecard.serving import check_groups, serving_of
from cuecard.terminal.printing import say


def check(*sources: str, schema: bool = False) -> None:
    """Validate team files, and print their agents and tools.

    It imports the tool files, and calls no model or MCP server.

    Args:
        sources: YAML files, which are merged, or one agent as `module:name` or `file.py:name`.
        schema: Print the JSON Schema of team files instead, for an editor.
    """
    if schema:
        if sources:
            raise ConfigError("--schema takes no file. Write: cuecard check --schema > FILE")
        say(json.dumps(json_schema(), indent=2))
        return
    entry = entry_agent(sources)
    serving = serving_of(entry)
    if not split_reference(sources[0])[1]:  # In Python it is the `AGUI` that defines the groups.
        check_groups(Roster(entry), serving.approvers)
    for line in _tree(entry):
        say(line.replace("\n", "\\n"))
    if serving.auth:
        say("Callers need a JWT.")
    for group, rule in serving.approvers.items():
        say(f'The approvers "{group}" have "{rule.contains}" in the claim "{rule.claim}".')
    for warning in key_warnings(entry):
        say(warning, sys.stderr)


def _tree(entry: AgentSpec) -> Iterator[str]:
    """Depth first. An agent with several parents is opened under the first only."""
    opened: set[AgentSpec] = set()
    waiting: list[tuple[str, str, AgentSpec | None]] = [(_agent(entry.name, entry), "", entry)]
    while waiting:
        line, indent, agent = waiting.pop()
        if agent is None or agent in opened:
            yield f"{line} (as above)" if agent and (agent.tools or agent.toolsets) else line
            continue
        yield line
        opened.add(agent)
        for position, (words, member) in enumerate(reversed(list(_below(agent)))):
            branch, below = ("├── ", "│   ") if position else ("└── ", "    ")
            waiting.append((indent + branch + words, indent + below, member))


def _below(agent: AgentSpec) -> Iterator[tuple[str, AgentSpec | None]]:
    for tool in agent.tools.values():
        member = agent.members.get(tool.name)
        words = _agent(tool.name, member) if member else f'{tool.name}() "{tool.label}"'
        yield words + _pause(tool, agent), member
    gates = " ".join(
        g.pattern + (f" (by {g.approvers})" if g.approvers else "") for g in agent.gates
    )
    for toolset in agent.toolsets:
        yield (
            toolset.describe() + (f" [gates, checked once it answers: {gates}]" if gates else ""),
            None,
        )


def _agent(name: str, agent: AgentSpec) -> str:
    match driver := agent.driver:
        case ModelDriver(model):
            facts = [f"model {model.model_id}"]
        case ForeignDriver(Endpoint() as endpoint):
            facts = [f"at {endpoint.address}"]
        case _:
            facts = ["foreign"]
    if agent.group:
        facts.append(f"group {agent.group}")
    if isinstance(driver, ModelDriver) and driver.output_schema:
        facts.append(f"returns {driver.output_schema.__name__}")
    if agent.client_tools is not None:
        facts.append(f"front-end tools {' '.join(agent.client_tools) or 'none'}")
    return f'{name} "{agent.title}" ({", ".join(facts)})'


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
