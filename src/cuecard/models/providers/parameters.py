"""A request's tools and output schema, as Pydantic AI's parameters and settings."""

import copy
from dataclasses import replace
from typing import Any, cast

from pydantic_ai import messages as ai
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.native_tools import (
    AbstractNativeTool,
    CodeExecutionTool,
    WebFetchTool,
    WebSearchTool,
)
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from cuecard.core.model import ModelRequest
from cuecard.core.values import Json
from cuecard.models.params import joined_tools
from cuecard.models.schemas import is_closed, is_object, served_by_openai

GEMINI_COMBINES = "google_supports_tool_combination"
HOSTED_TOOLS: dict[str, type[AbstractNativeTool]] = {
    "web_search": WebSearchTool,
    "google_search": WebSearchTool,
    "web_fetch": WebFetchTool,
    "url_context": WebFetchTool,
    "code_execution": CodeExecutionTool,
}
"""The tools that Anthropic and Gemini run themselves, by their names for them."""


def takes_schema(model: Model[Any], settings: ModelSettings, request: ModelRequest) -> bool:
    """Whether the model can be held to the request's output schema, and still call its tools."""
    schema = request.output_schema
    # Without a provider it is a test model, or one that falls back on others.
    if not schema or not is_object(schema) or not is_closed(schema) or not model.provider:
        return False
    if not model.profile.get("supports_json_schema_output"):
        return False
    if not request.tools and not _extra_body(model, settings).get("tools"):
        return True
    return bool(
        (model.system in ("anthropic", "bedrock") and "claude" in model.model_name)
        or (model.system.startswith("google") and model.profile.get(GEMINI_COMBINES))
        or served_by_openai(model.base_url or "", model.system, model.model_name)
    )


def settings_for(
    model: Model[Any], settings: ModelSettings, request: ModelRequest
) -> ModelSettings:
    """The settings of one request. Tools in `extra_body` would replace the agent's on the wire."""
    body = _extra_body(model, settings)
    if not (added := body.pop("tools", None)):
        return settings.copy()
    joined: Json = {**settings, "extra_body": body}
    if any(kind.__name__ == "OpenAIResponsesModel" for kind in type(model).__mro__):
        known: Json = {**(model.settings or {}), **settings}
        joined["openai_native_tools"] = [*known.get("openai_native_tools", ()), *added]
    elif model.system == "anthropic":
        own = {
            t.name: {"name": t.name, "description": t.description, "input_schema": t.parameters}
            for t in request.tools
        }
        body["tools"] = [*own.values(), *(tool for tool in added if tool.get("name") not in own)]
    elif model.system.startswith("google"):
        del joined["extra_body"]  # It sends none. `parameters_of` adds its tools.
    elif model.provider:
        body["tools"] = joined_tools(request.tools, added)
    else:  # Its models may each want another form.
        return settings.copy()
    return cast(ModelSettings, joined)


def _hosted(model: Model[Any], settings: ModelSettings) -> list[AbstractNativeTool]:
    """The tools in `extra_body` that the provider runs, as Pydantic AI's own.

    Gemini gets them no other way. From Anthropic, Pydantic AI drops the calls of a tool that it
    was not told of, and keeps their results, which Anthropic then refuses.
    """
    added = _extra_body(model, settings).get("tools") or ()
    if model.system == "anthropic":
        names = [tool.get("name") for tool in added if "input_schema" not in tool]
    else:
        names = [name for tool in added for name in tool if model.system.startswith("google")]
    return [kind() for name, kind in HOSTED_TOOLS.items() if name in names]


def _extra_body(model: Model[Any], settings: ModelSettings) -> Json:
    body = settings.get("extra_body") or (model.settings or {}).get("extra_body")
    return dict(body) if isinstance(body, dict) else {}


def parameters_of(
    model: Model[Any], settings: ModelSettings, request: ModelRequest
) -> ModelRequestParameters:
    tools = [
        # Not strict: providers refuse many ordinary schemas in that mode.
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema=copy.deepcopy(tool.parameters),
            strict=False,
        )
        for tool in request.tools
    ]
    instructions = [ai.InstructionPart(request.instructions)] if request.instructions else []
    parameters = ModelRequestParameters(
        function_tools=tools, native_tools=_hosted(model, settings), instruction_parts=instructions
    )
    if request.output_schema:
        answer = OutputObjectDefinition(copy.deepcopy(request.output_schema), name="answer")
        return replace(parameters, output_mode="native", output_object=answer)
    return parameters
