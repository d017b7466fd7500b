"""Agents that run their own loop, as members or as the entry."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cuecard.core.errors import ConfigError
from cuecard.core.foreign import Foreign
from cuecard.core.values import sentence_case
from cuecard.engine.agent import AgentSpec
from cuecard.engine.relay import ForeignDriver
from cuecard.engine.roster import Roster
from cuecard.serving import Servable


class ForeignAgent(Servable):
    """Its tools and members are its own business: we see only its events."""

    def __init__(
        self,
        name: str,
        foreign: Foreign,
        *,
        title: str | None = None,
        description: str = "",
        group: str | None = None,
        tool_labels: Mapping[str, str] | None = None,
        client_tools: Sequence[str] | None = None,
    ) -> None:
        if isinstance(client_tools, str):
            raise ConfigError(f'The client_tools of "{name}" must be a list.')
        super().__init__(
            name=name,
            driver=ForeignDriver(foreign),
            title=title or sentence_case(name),
            description=description,
            group=group,
            tool_labels=dict(tool_labels or {}),
            client_tools=None if client_tools is None else tuple(client_tools),
        )


def adopt(agent: object, refusal: str = "{} is not an agent or a team.") -> AgentSpec:
    """One of ours as it is, or one of Agno's behind its adapter."""
    if isinstance(agent, AgentSpec):
        return agent
    if any(kind.__module__.startswith("agno.") for kind in type(agent).__mro__):
        from cuecard.members import agno

        return agno.adopt(agent)
    raise ConfigError(refusal.replace("{}", repr(agent), 1))


def roster_of(agent: object, refusal: str) -> Roster:
    return agent if isinstance(agent, Roster) else Roster(adopt(agent, refusal))


def holds_agno(roster: Roster) -> bool:
    """By module name, since Agno may not be installed."""
    foreign = (one.driver.foreign for one in roster if isinstance(one.driver, ForeignDriver))
    return any(type(one).__module__.startswith(f"{__name__}.agno") for one in foreign)


def with_labels(
    roster: Roster,
    titles: Mapping[str, str],
    groups: Mapping[str, str],
    tool_labels: Mapping[str, str],
) -> Roster:
    """A roster in which the foreign agents, and all inside them, have these titles and labels."""
    if not (titles or groups or tool_labels):
        return roster

    def label(agent: AgentSpec) -> AgentSpec:
        if not isinstance(driver := agent.driver, ForeignDriver):
            return agent
        return agent.changed(
            title=titles.get(agent.name, agent.title),
            group=groups.get(agent.name, agent.group),
            tool_labels={**tool_labels, **agent.tool_labels},
            driver=replace(driver, titles=titles, groups=groups),
        )

    def label_delegations(agent: AgentSpec) -> AgentSpec:
        renamed = {
            name: replace(agent.tools[name], label=labelled.member(agent, name).title)
            for name in agent.members.keys() - agent.tool_labels.keys()
        }
        return agent.changed(tools={**agent.tools, **renamed})

    labelled = roster.changed(label)
    return labelled.changed(label_delegations)
