"""What middleware around a model call works with."""

from dataclasses import dataclass

from cuecard.core.model import Model, ModelRequest
from cuecard.engine.agent import AgentSpec
from cuecard.engine.middleware import Proceed
from cuecard.engine.model.reply import Reply
from cuecard.engine.run import Run
from cuecard.thread.turns import Invocation


@dataclass(frozen=True)
class ModelCall:
    """A request on its way to a model. Pass on `dataclasses.replace(call, …)` to change it."""

    run: Run
    agent: AgentSpec
    invocation: Invocation
    model: Model
    request: ModelRequest
    out: Reply
    """Where the reply is written as it comes."""
    fallbacks: tuple[Model, ...] = ()


Next = Proceed[ModelCall, None]


class HungUp(Exception):
    """The call was cut off because nobody reads the run. It is made again if somebody does."""
