"""Python objects by reference: `./file.py:name`, `package.module:name`, or a whole module."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from cuecard.agents import ToolSource
from cuecard.config.nodes import suggestion
from cuecard.core.errors import ConfigError
from cuecard.tools.builtin import ReasoningTools
from cuecard.tools.function import OPTIONS, function_tool

QUOTABLE = (ImportError, NameError, AttributeError, KeyError, FileNotFoundError, ConfigError)
"""Errors whose text names code. Any other may hold a connection string."""


def split_reference(reference: str) -> tuple[str, str | None]:
    source, _, name = reference.rpartition(":")
    return (source, name) if source and name.isidentifier() else (reference, None)


def import_reference(reference: str, folder: Path) -> Any:
    """The named object, or the module if no name is given. Paths start at `folder`."""
    source, name = split_reference(reference)
    module = _module(source, folder.resolve())
    if name is None:
        return module
    if not hasattr(module, name):
        public = [key for key in vars(module) if not key.startswith("_")]
        raise ConfigError(f'{source} has no "{name}". {suggestion(name, public)}')
    return getattr(module, name)


def import_tools(reference: str, folder: Path) -> list[ToolSource]:
    found = import_reference(reference, folder)
    if found is ReasoningTools or isinstance(found, ReasoningTools):
        return [ReasoningTools()]
    functions = _tools_in(found) if isinstance(found, ModuleType) else [found]
    if not functions:
        raise ConfigError(f"{reference} defines no public function.")
    for function in functions:
        if not callable(function):  # Its repr may be a key.
            kind = type(function).__name__
            raise ConfigError(f"{reference} is of type {kind}, and a tool is a function.")
        function_tool(function)  # Fails here, where the reference's line is known.
    return functions


def _tools_in(module: ModuleType) -> list[ToolSource]:
    """Its own `@tool` functions, or all its public ones if it marks none. Imports never count."""
    own = {
        value: name
        for name, value in vars(module).items()
        if inspect.isroutine(value) and getattr(value, "__module__", None) == module.__name__
    }
    marked: list[ToolSource] = [function for function in own if hasattr(function, OPTIONS)]
    return marked or [function for function, name in own.items() if not name.startswith("_")]


def _module(source: str, folder: Path) -> ModuleType:
    if source.endswith(".py"):
        try:
            file = (folder / source.replace("\\", "/")).resolve(strict=True)
        except (OSError, ValueError):
            raise ConfigError(f"there is no file {source} in {folder}.") from None
    elif all(part.isidentifier() for part in source.split(".")):
        file = folder / f"{source}.py"
    else:
        raise ConfigError(
            f'"{source}" is not a Python file or module. '
            "Write ./file.py, ./file.py:name or package.module:name."
        )
    # Last, so that a user's `email.py` hides nothing from other libraries.
    sys.path += {str(folder), str(file.parent)}.difference(sys.path)
    importlib.invalidate_caches()
    try:
        return _import_file(file) if file.is_file() else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise ConfigError(f"importing {source} failed: {_cause(error, file.parent)}") from error


def _import_file(file: Path) -> ModuleType:
    """Under its own name if that leads here, so that a test's `import tools` is this module."""
    usual = file.stem.isidentifier() and importlib.util.find_spec(file.stem)
    if usual and usual.origin and Path(usual.origin).resolve() == file:
        return importlib.import_module(file.stem)
    name = f"cuecard_file_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _cause(error: BaseException, folder: Path) -> str:
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        return f"{kind} at {error.filename}:{error.lineno}: {error.msg}"
    # The last module-level line in the user's folder is the statement that they wrote.
    lines = [
        f" at {frame.filename}:{frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.name == "<module>"
        and Path(frame.filename).is_relative_to(folder)
        and "site-packages" not in Path(frame.filename).relative_to(folder).parts
    ]
    where = lines[-1] if lines else ""
    if isinstance(error, QUOTABLE):
        return f"{kind}{where}: {error}"
    return f"{kind}{where}. Run that file with python to see the whole error."
