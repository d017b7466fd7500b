"""The agents that one interface runs."""

import copy
from collections.abc import Callable, Iterable, Iterator

from cuecard.core.errors import ConfigError
from cuecard.core.tool import Tool
from cuecard.engine.agent import AgentSpec
from cuecard.thread.turns import Invocation

TRANSFER = "transfer_to_"
LONGEST_NAME = 64
_NOTE = {"type": "string", "description": "What that agent should know. It reads the chat too."}


class Roster:
    """The entry agent and every agent that it can reach, each once.

    It maps an agent as the user declared it to the agent that runs in its place, which may have
    another model, other words, or its hand-offs resolved. So the user's objects are never changed,
    hand-offs can form cycles, and two agents with one name in separate teams stay apart.
    """

    def __init__(self, declared: AgentSpec) -> None:
        everyone = _reachable(declared, lambda a: [*a.members.values(), *_named_by_object(a)])
        self.declared = declared
        self._running = {agent: _with_transfers(agent, everyone) for agent in everyone}
        self.entry = self._running[declared]
        self.input_guards = [guard for agent in everyone for guard in agent.input_guards]
        for agent in filter(lambda agent: agent.handoffs, self):
            _check_names(agent, self.speakers(agent))

    def __iter__(self) -> Iterator[AgentSpec]:
        return iter(self._running.values())

    def member(self, agent: AgentSpec, name: str) -> AgentSpec:
        return self._running[agent.members[name]]

    def handoffs(self, agent: AgentSpec) -> dict[str, AgentSpec]:
        """The agents that it can hand off to, by the name of the tool that does so."""
        return {_tool_name(to): self._running[to] for to in _named_by_object(agent)}

    def speakers(self, agent: AgentSpec) -> list[AgentSpec]:
        """It, and all to whom its work can pass by any number of hand-offs."""
        return _reachable(agent, lambda each: self.handoffs(each).values())

    def owner_of(self, invocation: Invocation) -> AgentSpec | None:
        """The entry agent or member that it belongs to. `None` if the team no longer has it."""
        if not (call := invocation.caller):
            return self.entry
        parent = self.agent_of(call.owner)
        has_it = parent and call.call.name in parent.members
        return self.member(parent, call.call.name) if parent and has_it else None

    def agent_of(self, invocation: Invocation) -> AgentSpec | None:
        """The agent that works on it now: its owner, or the one that it was handed to."""
        owner = self.owner_of(invocation)
        if not (owner and invocation.speaker):
            return owner
        return next((a for a in self.speakers(owner) if a.name == invocation.speaker), owner)

    def memory_of(self, agent: AgentSpec) -> str | None:
        """What a member's earlier work is filed under, if it remembers."""
        if not agent.memory:
            return None
        namesakes = [each for each in self if each.memory and each.name == agent.name]
        return f"{agent.name} {namesakes.index(agent) + 1}"

    def changed(self, change: Callable[[AgentSpec], AgentSpec]) -> "Roster":
        """A roster in which `change(agent)` runs in the place of each agent."""
        other = copy.copy(self)
        other._running = {declared: change(now) for declared, now in self._running.items()}
        other.entry = other._running[self.declared]
        return other


def close_cycles(original: AgentSpec, twin: AgentSpec) -> None:
    """Make the hand-offs that lead back to `original` lead to `twin`, its new clone.

    The agents on the way are copied, so that the original's cycle stays as it is.
    """
    renamed = twin.name != original.name
    back: list[AgentSpec | str] = [original, original.name] if renamed else [original]

    def onward(agent: AgentSpec) -> list[AgentSpec]:
        return [to for to in _named_by_object(agent) if to is not original]

    def leads_back(agent: AgentSpec) -> bool:
        return any(to in back for each in _reachable(agent, onward) for to in each.handoffs)

    _, *others = _reachable(twin, onward)
    copies = {agent: copy.copy(agent) for agent in filter(leads_back, others)}
    swapped: dict[AgentSpec | str, AgentSpec] = dict.fromkeys(back, twin)
    swapped.update(copies.items())
    for agent in (twin, *copies.values()):
        vars(agent)["handoffs"] = tuple(swapped.get(to, to) for to in agent.handoffs)


def _reachable(
    start: AgentSpec, next_to: Callable[[AgentSpec], Iterable[AgentSpec]]
) -> list[AgentSpec]:
    found, seen = [start], {start}
    for agent in found:
        fresh = dict.fromkeys(each for each in next_to(agent) if each not in seen)
        seen.update(fresh)
        found += fresh
    return found


def _named_by_object(agent: AgentSpec) -> list[AgentSpec]:
    return [to for to in agent.handoffs if not isinstance(to, str)]


def _with_transfers(agent: AgentSpec, everyone: list[AgentSpec]) -> AgentSpec:
    """The agent with its hand-offs as objects, and a tool for each."""
    if not agent.handoffs:
        return agent
    targets = [_named(to, agent, everyone) if isinstance(to, str) else to for to in agent.handoffs]
    tools = dict(agent.tools)
    for to in targets:
        where, name = f'Agent "{agent.name}" hands off to "{to.name}"', _tool_name(to)
        if not to.driver.converses:
            raise ConfigError(f"{where}, which has no model of ours. Make that one a member.")
        if to is agent:
            raise ConfigError(f"{where}, which is itself.")
        if name in tools:
            raise ConfigError(f'{where}, and has another tool named "{name}" already.')
        tools[name] = Tool(
            name=name,
            description=f"Hand this conversation over to {to.title}. {to.description}".strip(),
            parameters={"type": "object", "properties": {"note": _NOTE}},
            label=agent.tool_labels.get(name, f"Handing over to {to.title}"),
            kind="handoff",
        )
    return agent.changed(handoffs=tuple(targets), tools=tools)


def _tool_name(to: AgentSpec) -> str:
    return f"{TRANSFER}{to.name}"[:LONGEST_NAME]


def _named(name: str, source: AgentSpec, everyone: list[AgentSpec]) -> AgentSpec:
    """Of several with that name, it is the one whose own hand-offs lead to `source`."""
    found = [agent for agent in everyone if agent.name == name]
    if len(found) > 1:
        found = [a for a in found if source in _reachable(a, _named_by_object)] or found
    if len(found) == 1:
        return found[0]
    where = f'Agent "{source.name}" hands off to "{name}"'
    if found:
        raise ConfigError(f"{where}, and {len(found)} agents have that name. Rename one.")
    known = ", ".join(sorted({agent.name for agent in everyone}))
    raise ConfigError(
        f"{where}, and no agent has that name. The agents are: {known}. Each must be given once "
        "as an object: as the entry, a member or a hand-off."
    )


def _check_names(agent: AgentSpec, speakers: list[AgentSpec]) -> None:
    """A thread stores its speaker by name."""
    names = [each.name for each in speakers]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ConfigError(f'The hand-offs of "{agent.name}" lead to two agents named "{twice}".')
