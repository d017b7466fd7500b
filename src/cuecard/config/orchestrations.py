"""The keys of an orchestration: kaboo-workflows' three ways to put agents together."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cuecard.config.sections import KABOO, NO_KWARGS, NO_SESSIONS, Count, KeyFault, Name, Section

USE_WORKFLOW = "Write it in Python with @workflow, and name that with object: ./file.py:name."
NO_CLOCK = f"{KABOO} Bound the work under limits, as with model_calls_per_run."
KEYS_OF_MODE = {
    "delegate": {"connections"},
    "swarm": {"agents", "chat_output", "max_handoffs", "max_iterations"},
    "graph": {"edges", "chat_output", "max_node_executions", "reset_on_revisit"},
}


class Connection(Section):
    agent: Name
    description: str | None = None


class Edge(Section):
    refused = {"condition": f"{KABOO} A graph has plain edges only. {USE_WORKFLOW}"}
    renamed = {"from_agent": "from", "to_agent": "to"}

    source: Name = Field(alias="from")
    to: Name


class Orchestration(Section):
    refused = {
        "hooks": f"{KABOO} Set hooks on its agents.",
        "session_manager": NO_SESSIONS,
        "agent_kwargs": NO_KWARGS,
        "execution_timeout": NO_CLOCK,
        "node_timeout": NO_CLOCK,
    }

    mode: Literal["delegate", "swarm", "graph"] = "delegate"
    entry_name: Name
    connections: list[Connection] = []
    agents: list[Name] = []
    edges: list[Edge] = []
    chat_output: Name | None = None
    max_handoffs: Count = 20
    max_iterations: Count = 20
    max_node_executions: Count | None = None
    reset_on_revisit: bool = False
    """It has no effect, since no node is visited twice."""

    @model_validator(mode="after")
    def _keys_fit_the_mode(self) -> Self:
        for key in sorted(self.model_fields_set - KEYS_OF_MODE[self.mode]):
            if modes := [f'"mode: {mode}"' for mode, keys in KEYS_OF_MODE.items() if key in keys]:
                raise KeyFault(
                    key, f': "{key}" is for {" or ".join(modes)}, and the mode is {self.mode}.'
                )
        nodes = self.nodes
        if self.mode == "swarm" and not nodes:
            raise KeyFault("agents", ' needs the key "agents", with all who take part.')
        for key in ("entry_name", "chat_output") if self.mode != "delegate" else ():
            if getattr(self, key) not in (None, *nodes):
                raise KeyFault(key, f".{key} must be one of the {self.mode}'s own agents.")
        return self

    @property
    def nodes(self) -> list[str]:
        """Who takes part in a swarm or a graph."""
        if self.mode == "swarm":
            return list(dict.fromkeys(self.agents))
        ends = (name for edge in self.edges for name in (edge.source, edge.to))
        return list(dict.fromkeys([self.entry_name, *ends]))

    @property
    def max_speakers(self) -> int:
        """Strands counts a swarm's first agent too, against both of its bounds."""
        return min(self.max_handoffs, self.max_iterations)
