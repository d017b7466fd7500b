"""An agent as the engine sees it: immutable, with its tools resolved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from cuecard.core.context import RunContext
from cuecard.core.foreign import Foreign
from cuecard.core.limits import Limits
from cuecard.core.model import Model
from cuecard.core.tool import Gate, Tool
from cuecard.core.toolset import Toolset


@dataclass(frozen=True)
class Serving:
    """What a team file says about serving its entry agent."""

    auth: Callable[..., Any] | None = None
    limits: Limits = field(default_factory=Limits)
    page: Any = None
    """A `Page`, which is the server's."""
    id: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class AgentSpec:
    name: str
    model: Model | Foreign
    instructions: str | Callable[[RunContext], str]
    title: str
    description: str
    group: str | None
    tools: Mapping[str, Tool]
    """By the name that the model uses. Each member has one, with labels and gates applied."""
    members: Mapping[str, "AgentSpec"]
    tool_labels: Mapping[str, str]
    client_tools: tuple[str, ...] | None
    """Globs. `None` means all for the entry agent, and none for a member."""
    approval_ttl: float | None
    output_schema: type[BaseModel] | None
    toolsets: tuple[Toolset, ...] = ()
    gates: tuple[Gate, ...] = ()
    """For the toolsets' tools. Its own have them applied already."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """For the sub-agents inside a foreign agent, by name. So is `groups`."""
    groups: Mapping[str, str] = field(default_factory=dict)
    serving: Serving = field(default_factory=Serving)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @property
    def schema_name(self) -> str | None:
        return self.output_schema.__name__ if self.output_schema else None

    def at(self, path: Iterable[str]) -> "AgentSpec | None":
        """The member that these names lead to. `None` if the team no longer has it."""
        agent: AgentSpec | None = self
        for name in path:
            agent = agent.members.get(name) if agent else None
        return agent

    def walk(self) -> Iterator["AgentSpec"]:
        """This agent and all below it, each once."""
        seen = {self}
        waiting = [self]
        for agent in waiting:
            yield agent
            fresh = [member for member in agent.members.values() if member not in seen]
            seen.update(fresh)
            waiting += fresh
