"""What a team file says about serving its team. It is no part of any agent's behaviour."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cuecard.core.limits import Limits
from cuecard.engine.agent import AgentSpec


@dataclass(frozen=True)
class Serving:
    """Defaults for the options of `AGUI` that have the same names."""

    auth: Callable[..., Any] | None = None
    limits: Limits = field(default_factory=Limits)
    page: Any = None
    """A `Page`, which is the server's."""
    id: str | None = None


class Servable(AgentSpec):
    """An agent as users hold it. The one that `load` returns carries its file's settings."""

    serving = Serving()


def serving_of(agent: AgentSpec) -> Serving:
    return agent.serving if isinstance(agent, Servable) else Serving()
