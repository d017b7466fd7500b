"""`SwarmDriver`: hand-offs that last for one task, and are bounded for that group of agents."""

from dataclasses import dataclass
from typing import Self

from cuecard.core.errors import AgentError
from cuecard.core.facts import HandedOff
from cuecard.engine.agent import AgentSpec, Completed
from cuecard.engine.model.driver import ModelDriver
from cuecard.engine.run import Run
from cuecard.thread.turns import Invocation


@dataclass(frozen=True, kw_only=True)
class SwarmDriver(ModelDriver):
    """Drives each agent of a swarm. Unlike other speakers, none keeps the user's next message."""

    max_speakers: int
    """How often an agent may take up one task, the first included."""

    @classmethod
    def of(cls, driver: ModelDriver, max_speakers: int) -> Self:
        return cls(**vars(driver), max_speakers=max_speakers)

    async def advance(self, run: Run, agent: AgentSpec, invocation: Invocation) -> Completed | None:
        handoffs = sum(isinstance(step, HandedOff) for step in invocation.steps)
        if invocation.first_speaker:
            is_new = not (handoffs or invocation.last_step)
            if is_new and (first := run.roster.owner_of(invocation)):
                run.record(HandedOff(invocation.id, None))
                return await first.driver.advance(run, first, invocation)
            handoffs -= 1  # That return to the first agent.
        if handoffs >= self.max_speakers:
            raise AgentError(
                f"The swarm reached its max_handoffs of {self.max_speakers}.", "handoffs_per_turn"
            )
        return await super().advance(run, agent, invocation)
