"""Knows what belongs to another framework, by name, so that none has to be imported.

That framework would fill such a parameter itself. Here the model would, and so choose the
tenant or the user.
"""

import inspect
from collections.abc import Iterable

_LANGCHAIN = {
    "BaseStore",
    "Callbacks",
    "BaseRunManager",
    "InjectedToolArg",
    "RunnableConfig",
    "Runtime",
    "ToolRuntime",
}
INJECTED = {
    "agents": {"RunContextWrapper"},
    "agno": {"Agent", "Audio", "File", "FunctionCall", "Image", "RunContext", "Team", "Video"},
    "dependency_injector": {"Provide", "Provider", "_Marker"},
    "dishka": {"_FromComponent"},
    "fast_depends": {"Dependant", "Depends"},
    "fastapi": {"Cookie", "Depends", "Header", "SecurityScopes"},
    "fastmcp": {"Context"},
    "google": {"ReadonlyContext", "ToolContext"},
    "langchain": _LANGCHAIN,
    "langchain_core": _LANGCHAIN,
    "langgraph": _LANGCHAIN,
    "mcp": {"Context"},
    "pydantic_ai": {"RunContext"},
    "starlette": {"BackgroundTask", "HTTPConnection", "Response"},
    "strands": {"ToolContext"},
}
"""The markers and types that each package fills. Their subclasses count too."""
TOOL_OBJECTS = {
    "agents": {"FunctionTool"},
    "agno": {"Function", "Toolkit"},
    "langchain_core": {"BaseTool"},
    "pydantic_ai": {"AbstractToolset", "Tool"},
}
FILLED_BY_NAME = {"agent", "config", "ctx", "run_context", "runtime", "team", "tool_context"}
"""Without a type, a parameter with one of these names is likely to expect a framework's object."""


def recognized(values: Iterable[object], known: dict[str, set[str]]) -> str | None:
    """Words such as "fastapi's Depends" for the first class or instance that is a known one."""
    for value in values:
        kind = value if inspect.isclass(value) else type(value)
        for base in kind.__mro__:
            package = base.__module__.partition(".")[0]
            if base.__name__ in known.get(package, ()):
                return (
                    f"{package}'s {(kind if kind.__module__ == base.__module__ else base).__name__}"
                )
    return None
