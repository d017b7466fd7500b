"""A model's `params` as Pydantic AI's model settings."""

from cuecard.core.errors import ConfigError
from cuecard.core.values import Json, present
from cuecard.models.params import check_tools

COMMON = (
    "cache",
    "frequency_penalty",
    "max_tokens",
    "parallel_tool_calls",
    "presence_penalty",
    "seed",
    "service_tier",
    "stop_sequences",
    "temperature",
    "thinking",
    "thinking_summary",
    "tool_choice",
    "top_k",
    "top_p",
)
SPELLINGS = {
    "max_output_tokens": "max_tokens",
    "thinking_config": "google_thinking_config",
    "safety_settings": "google_safety_settings",
}
PREFIXES = {
    "anthropic": "anthropic_",
    "bedrock": "bedrock_",
    "gemini": "google_",
    "openai-responses": "openai_",
}
GEMINI_TOOLS = ("google_search", "url_context", "code_execution")
BEDROCK_FIELDS = "bedrock_additional_model_requests_fields"


def settings_of(provider: str, params: Json) -> Json:
    """Sort `params` into settings and extra fields of the request's body.

    Pydantic AI ignores a key that is not one of its settings, so such a key goes into the body.
    """
    settings: Json = {"cache": True} if provider in ("anthropic", "bedrock") else {}
    body: Json = {}
    for key, value in params.items():
        key = SPELLINGS.get(key, key)
        if key == "thinking" and isinstance(value, dict):  # Anthropic's own form.
            own = settings if provider == "anthropic" else body
            own["anthropic_thinking" if provider == "anthropic" else key] = value
        elif key in COMMON or key.startswith(PREFIXES[provider]):
            settings[key] = value
        else:
            body |= value if key == "extra_body" else {key: value}
    check_tools(body.get("tools"))
    if provider == "gemini" and (tools := body.pop("tools", None)):
        _check_gemini_tools(tools)
        settings["extra_body"] = {"tools": tools}
    if body and provider == "gemini":
        raise ConfigError(
            f'Gemini has no setting "{next(iter(body))}". Use {", ".join(COMMON)}, '
            "or one of Pydantic AI's google_ settings."
        )
    if body:
        place = BEDROCK_FIELDS if provider == "bedrock" else "extra_body"
        settings[place] = settings.get(place, {}) | body
    return present(**settings)


def _check_gemini_tools(tools: list[Json]) -> None:
    if any(name not in GEMINI_TOOLS or value for tool in tools for name, value in tool.items()):
        raise ConfigError(
            f'Gemini\'s params["tools"] can hold {", ".join(GEMINI_TOOLS)}, without options, '
            'as in [{"google_search": {}}].'
        )
