"""Where a provider can be asked to hold a reply to the schema of a typed answer.

The instructions always carry the schema and the engine always checks the answer, so leaving it out
of a request is safe. Sending it is not always safe: llama.cpp, Ollama and vLLM turn it into a
grammar for the whole reply, under which the model cannot call a tool, and they report no error.
"""

import copy
from collections.abc import Iterator
from urllib.parse import urlsplit

from cuecard.core.values import Json

OPENAI_HOSTS = (".api.openai.com", ".openai.azure.com")
TYPING = {"type", "$ref", "anyOf", "oneOf", "allOf", "enum", "const"}


def served_by_openai(base_url: str, provider: str, model_id: str) -> bool:
    """Whether the request reaches OpenAI's own service, which takes a schema beside tools."""
    if provider == "openrouter":  # Its open weights run on other companies' servers.
        return model_id.startswith("openai/") and "gpt-oss" not in model_id
    return f".{urlsplit(base_url).hostname}".endswith(OPENAI_HOSTS)


def is_object(schema: Json) -> bool:
    """OpenAI takes no other kind of value at the top of a schema."""
    return schema.get("type") == "object"


def is_closed(schema: Json) -> bool:
    """Whether it lists every key and types every value.

    Strict modes forbid keys that are not listed, so they would force a `dict` field to be empty.
    """
    return all(
        node.keys() & TYPING
        and (not is_object(node) or ("properties" in node and not node.get("additionalProperties")))
        for node in _nodes(schema)
    )


def strict_form(schema: Json) -> Json | None:
    """The schema as OpenAI's strict mode wants it, if that allows the same answers."""
    if not is_closed(schema):
        return None
    strict = copy.deepcopy(schema)
    for node in filter(is_object, _nodes(strict)):
        if set(node.get("required", ())) != set(node["properties"]):
            return None
        node["additionalProperties"] = False
    return strict


def _nodes(schema: object) -> Iterator[Json]:
    if not isinstance(schema, dict):
        return
    yield schema
    named = (*schema.get("properties", {}).values(), *schema.get("$defs", {}).values())
    listed = (n for key in ("anyOf", "oneOf", "allOf", "prefixItems") for n in schema.get(key, ()))
    for node in (*named, *listed, schema.get("items")):
        yield from _nodes(node)
