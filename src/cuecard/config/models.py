"""A file's model sections as models."""

from cuecard.config.document import Document, Place, dotted
from cuecard.config.nodes import suggestion
from cuecard.config.references import import_reference, split_reference
from cuecard.config.schema import BedrockThinking, ModelSection
from cuecard.core.errors import ConfigError
from cuecard.core.model import Model
from cuecard.core.values import Json, present
from cuecard.models import ALL_PROVIDERS, resolve_model
from cuecard.models.addresses import check_address
from cuecard.models.openai.chat import PROVIDERS, OpenAIChat
from cuecard.models.pricing import Price
from cuecard.models.providers.named import ProviderModel

SAMPLING = {"max_tokens", "temperature", "top_p", "stop_sequences"}


def build_model(section: ModelSection, place: Place, document: Document, name: str | None) -> Model:
    _check_keys(section, place, document)
    provider, client = section.provider, section.params.client_args
    # Passed here, since the model itself sees only the process's environment, not the `.env`.
    environment = document.environments[document.at(place).file]
    options: Json = {
        "provider": provider,
        "base_url": client.base_url,
        "api_key": client.api_key,
        "headers": client.default_headers,
        "params": section.params.params,
        "max_retries": client.max_retries,
        "timeout": client.timeout,
        "price": Price(**section.price.model_dump()) if section.price else None,
        "name": name,
    }
    if provider in PROVIDERS:
        for key in ("base_url", "api_key"):
            options[key] = options[key] or environment.get(f"{provider}_{key}".upper())
        if not client.base_url and options["base_url"]:
            try:
                check_address(options["base_url"], name or section.model_id)
            except ConfigError as error:  # The mistake is not in the file, so no line is named.
                raise ConfigError(f"{provider.upper()}_BASE_URL: {error}") from None
        with document.blaming((*place, "params", "client_args", "base_url")):
            return OpenAIChat(section.model_id, **options)
    if provider == "bedrock":
        options |= _bedrock_options(section)
    with document.blaming(place):
        return ProviderModel(section.model_id, environment=environment, **options)


def _check_keys(section: ModelSection, place: Place, document: Document) -> None:
    provider, path = section.provider, dotted(place)
    if provider not in ALL_PROVIDERS:
        raise document.error(
            (*place, "provider"),
            f'{path}: the provider "{provider}" is not known. '
            f"{suggestion(provider, ALL_PROVIDERS)} "
            'With a base_url, "openai" serves any compatible server. '
            "For a model object, such as a ScriptedModel, give the agent model: ./file.py:name.",
        )
    if not section.params.streaming:
        raise document.error(
            (*place, "params", "streaming"), f"{path}: models always stream. Remove streaming."
        )
    if provider == "bedrock":
        return
    if section.thinking is not None:
        raise document.error(
            (*place, "thinking"),
            f'{path}: "thinking" here is for bedrock. Did you mean "params.params.thinking"?',
        )
    for key in sorted(section.params.model_fields_set - {"client_args", "params"}):
        hint = f'Did you mean "params.params.{key}"?' if key in SAMPLING else "It is for bedrock."
        raise document.error((*place, "params", key), f'{path}.params has no key "{key}". {hint}')


def _bedrock_options(section: ModelSection) -> Json:
    """What kaboo-workflows' keys say."""
    given, thinking = section.params, section.thinking
    params = given.model_dump(include=SAMPLING, exclude_none=True)
    params |= present(cache=given.cache_config.ttl)
    fields = dict(given.additional_request_fields)
    if isinstance(thinking, BedrockThinking):
        fields["thinking"] = present(type="adaptive", display=thinking.display)
        if thinking.effort:
            fields["output_config"] = fields.get("output_config", {}) | {"effort": thinking.effort}
    elif thinking is not None:
        fields["thinking"] = {"type": "adaptive" if thinking else "disabled"}
    retries = None
    if asked := given.client_config.retries:
        total = asked.total_max_attempts
        retries = total - 1 if total else asked.max_attempts
    return present(
        region=given.region_name,
        profile=given.profile_name,
        base_url=given.endpoint_url,
        timeout=given.client_config.read_timeout,
        max_retries=retries,
        params=params | {"extra_body": fields} | given.params,
    )


def choose_models(
    given: str | ModelSection | list[str | ModelSection],
    named: dict[str, Model],
    place: Place,
    document: Document,
) -> list[Model]:
    """An agent's model, and after it those that it falls back to."""
    if not isinstance(given, list):
        return [_choose_model(given, named, place, document)]
    if not given:
        raise document.error(place, f"{dotted(place)} is an empty list. Name at least one model.")
    return [_choose_model(one, named, (*place, at), document) for at, one in enumerate(given)]


def _choose_model(
    choice: str | ModelSection, named: dict[str, Model], place: Place, document: Document
) -> Model:
    """An agent's `model`: inline, a name under `models`, `provider:model` or `file.py:name`."""
    if isinstance(choice, ModelSection):
        return build_model(choice, place, document, None)
    if choice in named:
        return named[choice]
    if split_reference(choice)[0].endswith(".py"):
        with document.blaming(place):
            found = import_reference(choice, document.at(place).file.parent)
            if isinstance(found, str):  # It may be a key, which the next error would quote.
                raise ConfigError(f"{choice} is text, and a model object is needed.")
            return resolve_model(found)
    provider, _, model_id = choice.partition(":")
    if provider and model_id:
        section = ModelSection(provider=provider, model_id=model_id)
        return build_model(section, place, document, None)
    way_out = suggestion(choice, named) if named else 'Define it, or write "provider:model".'
    raise document.error(
        place, f'{dotted(place)}: there is no model "{choice}" under models. {way_out}'
    )
