"""A file's agents and orchestrations as one tree of `Agent`s."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter

from pydantic import BaseModel

from cuecard.agents import Agent, Member, Team, ToolSource
from cuecard.config.document import Document, Place, dotted
from cuecard.config.mcp import build_client, choose_clients
from cuecard.config.models import build_model, choose_model
from cuecard.config.nodes import suggestion
from cuecard.config.references import import_reference, import_tools
from cuecard.config.schema import AgentSection, TeamFile
from cuecard.core.errors import ConfigError
from cuecard.core.model import Model
from cuecard.core.tool import Gate
from cuecard.members.remote import RemoteAgent
from cuecard.serving import Servable
from cuecard.tools.mcp import MCPClient

REMOTE_KEYS = {"url", "headers", "description", "stream", "tool_labels", "client_tools"}


@dataclass(frozen=True)
class _Link:
    target: str
    place: Place
    description: str | None = None


@dataclass(frozen=True)
class _Plan:
    """An agent to build. An orchestration is its entry agent again, with more members."""

    agent: str
    links: list[_Link]


def build_entry(file: TeamFile, document: Document) -> Servable:
    """Build every agent, so that a mistake in one that is not in use shows too."""
    plans = dict(_plans(file, document))
    order = _members_first(plans, document)
    leads = {orchestration.entry_name for orchestration in file.orchestrations.values()}
    members = {link.target for plan in plans.values() for link in plan.links}
    entry = _entry(file, plans, leads | members, document)
    models = {
        name: build_model(section, ("models", name), document, name)
        for name, section in file.models.items()
    }
    clients = {name: build_client(name, one, document) for name, one in file.mcp_clients.items()}
    built: dict[str, Servable] = {}
    for name in order:
        # A lead's gates may name its connections, which it lacks outside its orchestration.
        if name not in leads or name in members or name == entry:
            plan = plans[name]
            seats = [Member(built[to.target], to.target, to.description) for to in plan.links]
            built[name] = _agent(
                plan.agent, file.agents[plan.agent], seats, models, clients, document
            )
    return built[entry]


def _plans(file: TeamFile, document: Document) -> Iterator[tuple[str, _Plan]]:
    if not file.agents:
        raise document.error(("agents",), 'there is no agent. Define one under "agents".')
    links = {
        name: [
            _Link(member, ("agents", name, "members", position))
            for position, member in enumerate(section.members)
        ]
        for name, section in file.agents.items()
    }
    yield from ((name, _Plan(name, links[name])) for name in file.agents)
    for name, orchestration in file.orchestrations.items():
        place, lead = ("orchestrations", name), orchestration.entry_name
        if name in file.agents:
            raise document.error(place, f'"{name}" names an agent too. Rename one of them.')
        if lead not in file.agents:
            raise _no_agent(lead, list(file.agents), (*place, "entry_name"), document)
        if file.agents[lead].url:
            text = f'"{lead}" is a remote agent, so it cannot lead. Make it a connection.'
            raise document.error((*place, "entry_name"), text)
        connections = [
            _Link(to.agent, (*place, "connections", position, "agent"), to.description)
            for position, to in enumerate(orchestration.connections)
        ]
        yield name, _Plan(lead, links[lead] + connections)


def _no_agent(name: str, known: list[str], place: Place, document: Document) -> ConfigError:
    text = f'{dotted(place)}: there is no agent "{name}". {suggestion(name, known)}'
    return document.error(place, text)


def _members_first(plans: dict[str, _Plan], document: Document) -> list[str]:
    for plan in plans.values():
        for link in plan.links:
            if link.target not in plans:
                raise _no_agent(link.target, list(plans), link.place, document)
    graph = {name: [link.target for link in plan.links] for name, plan in plans.items()}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
    closing = next(link for link in plans[cycle[-2]].links if link.target == cycle[-1])
    raise document.error(closing.place, f"the members form a cycle: {' -> '.join(cycle)}.")


def _entry(file: TeamFile, plans: dict[str, _Plan], used: set[str], document: Document) -> str:
    if file.entry:
        if file.entry not in plans:
            raise _no_agent(file.entry, list(plans), ("entry",), document)
        return file.entry
    roots = [name for name in plans if name not in used]
    if len(roots) != 1:
        choices = ", ".join((roots or list(plans))[:20])
        raise document.error(
            ("agents",), f'add "entry: NAME" to say who answers the user. Choose from: {choices}.'
        )
    return roots[0]


def _agent(
    name: str,
    section: AgentSection,
    members: list[Member],
    models: dict[str, Model],
    clients: dict[str, MCPClient],
    document: Document,
) -> Servable:
    place = ("agents", name)
    if section.url:
        return _remote(name, section.url, section, document)
    if section.headers:
        text = f'{dotted(place)}: "headers" are for a remote agent. Give its "url" too.'
        raise document.error((*place, "headers"), text)
    build = partial(
        Team if members else Agent,
        name,
        model=choose_model(section.model, models, (*place, "model"), document),
        instructions=section.system_prompt,
        title=section.stream.title,
        description=section.description,
        group=section.stream.group or None,
        tools=[
            *_tools(section, place, document),
            *choose_clients(section.mcp, clients, (*place, "mcp"), document),
        ],
        members=members,
        tool_labels=section.tool_labels,
        client_tools=section.client_tools,
        approval_ttl=section.interrupt.ttl_seconds,
        ask_user=section.interrupt.ask_user,
        output_schema=_output_schema(section, (*place, "output_schema"), document),
    )
    gates = list(_gates(section, place, document))
    try:
        return build(gates=gates)
    except ConfigError as error:
        fault = str(error)
    # `Agent` holds the rules. Building it piece by piece finds the line that breaks one.
    with document.blaming(place):
        build()
    for position, gate in enumerate(gates):
        with document.blaming((*place, "interrupt", "tools", position)):
            build(gates=[gate])
    raise document.error(place, fault)


def _gates(section: AgentSection, agent: Place, document: Document) -> Iterator[Gate]:
    """`interrupt.remember` is the default for the gates that the user decides."""
    for position, gate in enumerate(section.interrupt.tools):
        usual = section.interrupt.remember and not gate.approvers
        remember = usual if gate.remember is None else gate.remember
        with document.blaming((*agent, "interrupt", "tools", position)):
            made = Gate(gate.name, gate.editable, gate.approvers, bool(remember))
        yield made


def _remote(name: str, url: str, section: AgentSection, document: Document) -> RemoteAgent:
    place = ("agents", name)
    if key := min(section.model_fields_set - REMOTE_KEYS, default=None):
        text = f'{dotted(place)}: "url" makes it a remote agent. Set "{key}" where it runs.'
        raise document.error((*place, key), text)
    build = partial(
        RemoteAgent,
        url,
        name=name,
        title=section.stream.title,
        description=section.description,
        group=section.stream.group or None,
        tool_labels=section.tool_labels,
        client_tools=section.client_tools,
    )
    with document.blaming((*place, "url")):
        agent = build()
    if section.headers:
        with document.blaming((*place, "headers")):
            agent = build(headers=section.headers)
    return agent


def _tools(section: AgentSection, agent: Place, document: Document) -> list[ToolSource]:
    tools = []
    for position, reference in enumerate(section.tools):
        place = (*agent, "tools", position)
        with document.blaming(place):
            tools += import_tools(reference, document.at(place).file.parent)
    return tools


def _output_schema(
    section: AgentSection, place: Place, document: Document
) -> type[BaseModel] | None:
    if section.output_schema is None:
        return None
    with document.blaming(place):
        found = import_reference(section.output_schema, document.at(place).file.parent)
        if not (isinstance(found, type) and issubclass(found, BaseModel)):
            raise ConfigError(f"{section.output_schema} is not a Pydantic model class.")
    return found
