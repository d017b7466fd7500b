"""Adapters from the `Model` port to providers."""

import sys
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from cuecard.core.errors import ConfigError
from cuecard.core.model import Model
from cuecard.models.openai.chat import PROVIDERS, OpenAIChat
from cuecard.models.providers.named import ProviderModel
from cuecard.models.providers.spec import VARIABLES

if TYPE_CHECKING:
    from pydantic_ai.models import Model as PydanticAIModel

ALL_PROVIDERS = (*PROVIDERS, *VARIABLES)
ModelChoice: TypeAlias = Union[str, Model, "PydanticAIModel[Any]"]


def model_class(provider: str) -> type[OpenAIChat] | type[ProviderModel]:
    if provider not in ALL_PROVIDERS:
        raise ConfigError(
            f'There is no provider "{provider}". Use one of {", ".join(ALL_PROVIDERS)}; '
            '"openai" with a base URL serves any compatible server.'
        )
    return OpenAIChat if provider in PROVIDERS else ProviderModel


def resolve_model(model: ModelChoice) -> Model:
    """Build the model that `"provider:model"` names, or adapt a Pydantic AI model."""
    if isinstance(model, Model):
        return model
    # Whoever holds one of its models has imported it.
    if (library := sys.modules.get("pydantic_ai.models")) and isinstance(model, library.Model):
        from cuecard.models.providers.model import PydanticModel

        return PydanticModel.of(model)
    provider, _, model_id = model.partition(":") if isinstance(model, str) else ("", "", "")
    if not model_id:
        shown = repr(model) if isinstance(model, str | None) else f"A {type(model).__name__}"
        raise ConfigError(
            f'{shown} is not a model. Write "provider:model", with one of '
            f"{', '.join(ALL_PROVIDERS)}."
        )
    return model_class(provider)(model_id, provider=provider)
