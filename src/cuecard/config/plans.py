"""Who refers to whom in a team file: checked, and put in an order that can be built."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter

from cuecard.config.document import Document, Place, dotted
from cuecard.config.nodes import suggestion
from cuecard.config.orchestrations import Orchestration
from cuecard.config.schema import TeamFile
from cuecard.core.errors import ConfigError


@dataclass(frozen=True)
class Link:
    """One mention of an agent or an orchestration."""

    target: str
    place: Place
    description: str | None = None


@dataclass(frozen=True)
class Plan:
    """An agent or an orchestration to build."""

    place: Place
    members: list[Link]
    """What must be built before it. A graph's are its nodes, and a swarm's those of its agents."""
    handoffs: list[Link] = field(default_factory=list)
    made_from: list[str] = field(default_factory=list)
    """The agents that an orchestration builds again, with more members or with hand-offs."""

    @property
    def targets(self) -> list[str]:
        return [link.target for link in (*self.members, *self.handoffs)]


def plan(file: TeamFile, document: Document) -> dict[str, Plan]:
    """The plans by name, each after those of its members."""
    if not file.agents:
        raise document.error(("agents",), 'there is no agent. Define one under "agents".')
    plans = {
        name: Plan(
            ("agents", name),
            _links(section.members, ("agents", name, "members")),
            _links(section.handoffs, ("agents", name, "handoffs")),
        )
        for name, section in file.agents.items()
    }
    for name in file.orchestrations:
        plans[name] = _orchestration(name, file, plans, document)
    for each in plans.values():
        for link in (*each.members, *each.handoffs):
            if link.target not in plans:
                raise _no_agent(link, list(plans), document)
    return {name: plans[name] for name in _members_first(plans, document)}


def choose_entry(file: TeamFile, plans: dict[str, Plan], document: Document) -> str:
    """The one that the file names, or else the only one that leads to all the others."""
    names = [*file.agents, *file.orchestrations]
    if file.entry:
        if file.entry not in plans:
            raise _no_agent(Link(file.entry, ("entry",)), names, document)
        return file.entry
    uses = {name: [*each.targets, *each.made_from] for name, each in plans.items()}
    used = {name for targets in uses.values() for name in targets}
    roots = [name for name in names if name not in used]
    reached = set(roots)
    waiting = list(roots)
    while waiting:
        fresh = set(uses[waiting.pop()]) - reached
        reached |= fresh
        waiting += fresh
    choices = roots + [name for name in names if name not in reached]
    if len(choices) == 1:
        return choices[0]
    raise document.error(
        ("agents",),
        f'add "entry: NAME" to say who answers the user. Choose from: {", ".join(choices[:20])}.',
    )


def _links(names: list[str], place: Place) -> list[Link]:
    return [Link(name, (*place, position)) for position, name in enumerate(names)]


def _orchestration(name: str, file: TeamFile, plans: dict[str, Plan], document: Document) -> Plan:
    place, section = ("orchestrations", name), file.orchestrations[name]
    if name in file.agents:
        raise document.error(place, f'"{name}" names an agent too. Rename one of them.')
    lead = Link(section.entry_name, (*place, "entry_name"))
    if section.mode == "graph":
        nodes = {link.target: link for link in (*_ends(section, place), lead)}
        return Plan(place, list(nodes.values()))
    if section.mode == "swarm":
        for link in _links(section.agents, (*place, "agents")):
            _check_own(link, "be in a swarm", "Make it a member of one who is.", file, document)
            if file.agents[link.target].handoffs:
                text = f'"{link.target}" gets its hand-offs from the swarm. Remove its "handoffs".'
                raise document.error(link.place, f"{dotted(link.place)}: {text}")
        members = [link for node in section.nodes for link in plans[node].members]
        return Plan(place, members, made_from=section.nodes)
    _check_own(lead, "lead", "Make it a connection.", file, document)
    connections = [
        Link(to.agent, (*place, "connections", position, "agent"), to.description)
        for position, to in enumerate(section.connections)
    ]
    own = plans[lead.target]
    return replace(own, place=place, members=own.members + connections, made_from=[lead.target])


def _ends(graph: Orchestration, place: Place) -> Iterator[Link]:
    for position, edge in enumerate(graph.edges):
        yield Link(edge.source, (*place, "edges", position, "from"))
        yield Link(edge.to, (*place, "edges", position, "to"))


def _check_own(link: Link, role: str, way_out: str, file: TeamFile, document: Document) -> None:
    """Only an agent that the file itself describes can be given more members or hand-offs."""
    name, section = link.target, file.agents.get(link.target)
    if name in file.orchestrations:
        kind = "an orchestration"
    elif not section:
        raise _no_agent(link, list(file.agents), document)
    elif section.url or section.object:
        kind = "a remote agent" if section.url else "built in Python"
    else:
        return
    raise document.error(link.place, f'"{name}" is {kind}, so it cannot {role}. {way_out}')


def _no_agent(link: Link, known: list[str], document: Document) -> ConfigError:
    text = f'there is no agent "{link.target}". {suggestion(link.target, known)}'
    return document.error(link.place, f"{dotted(link.place)}: {text}")


def _members_first(plans: dict[str, Plan], document: Document) -> list[str]:
    graph = {name: [link.target for link in each.members] for name, each in plans.items()}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
    closing = next(link for link in plans[cycle[-2]].members if link.target == cycle[-1])
    raise document.error(closing.place, f"the members form a cycle: {' -> '.join(cycle)}.")
