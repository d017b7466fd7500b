"""The agents that one interface runs."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from cuecard.engine.agent import AgentSpec


class Roster:
    """The entry agent and every agent that it can reach, each once.

    It maps an agent as the user declared it to the agent that runs in its place, which may have
    another model or other words. So the user's objects are never changed, and two agents with
    one name in separate teams stay apart.
    """

    def __init__(
        self, declared: AgentSpec, running: Mapping[AgentSpec, AgentSpec] | None = None
    ) -> None:
        self.declared = declared
        self._running = running or {agent: agent for agent in _reachable(declared)}
        self.entry = self._running[declared]

    def __iter__(self) -> Iterator[AgentSpec]:
        return iter(self._running.values())

    def member(self, agent: AgentSpec, name: str) -> AgentSpec:
        return self._running[agent.members[name]]

    def at(self, path: Iterable[str]) -> AgentSpec | None:
        """The agent that these member names lead to. `None` if the team no longer has it."""
        agent = self.entry
        for name in path:
            if name not in agent.members:
                return None
            agent = self.member(agent, name)
        return agent

    def changed(self, change: Callable[[AgentSpec], AgentSpec]) -> "Roster":
        """A roster in which `change(agent)` runs in the place of each agent."""
        return Roster(self.declared, {key: change(now) for key, now in self._running.items()})


def _reachable(entry: AgentSpec) -> list[AgentSpec]:
    found, seen = [entry], {entry}
    for agent in found:
        fresh = dict.fromkeys(member for member in agent.members.values() if member not in seen)
        seen.update(fresh)
        found += fresh
    return found
