"""An agent's `hooks`, `input_guards` and `output_guards` as Python objects."""

import inspect
from pathlib import Path

from cuecard.config.document import Document, Place
from cuecard.config.references import import_reference
from cuecard.config.schema import AgentSection, HookSection
from cuecard.core.errors import ConfigError

FOR_STRANDS = (
    "is a hook for Strands. Remove it, or write a class with around_model or around_tool. "
    "To bound an agent's calls, set limits.model_calls_per_invocation."
)


def import_hooks_and_guards(
    section: AgentSection, agent: Place, document: Document
) -> dict[str, list[object]]:
    """By the argument of `Agent`, which checks their shapes."""
    found: dict[str, list[object]] = {"hooks": [], "input_guards": [], "output_guards": []}
    for key, objects in found.items():
        for position, given in enumerate(getattr(section, key)):
            place = (*agent, key, position)
            folder = document.at(place).file.parent
            with document.blaming(place):
                objects.append((_hook if key == "hooks" else import_reference)(given, folder))
    return found


def _hook(section: HookSection, folder: Path) -> object:
    """The object that it names, or an instance of the class."""
    reference = section.type
    if reference.startswith(("kaboo_workflows.", "strands.")):  # Neither need be installed.
        raise ConfigError(f"{reference} {FOR_STRANDS}")
    found = import_reference(reference, folder)
    if hasattr(found, "register_hooks"):
        raise ConfigError(f"{reference} {FOR_STRANDS}")
    if not inspect.isclass(found):
        if section.params:
            raise ConfigError(f'"params" are for a class, and {reference} is none. Remove them.')
        return found
    try:
        inspect.signature(found).bind(**section.params)
    except (TypeError, ValueError) as error:
        raise ConfigError(f'the "params" do not fit {reference}: {error}.') from None
    try:
        return found(**section.params)
    except Exception as error:  # Its text may hold a key.
        raise ConfigError(
            f"calling {reference} failed: {type(error).__name__}. "
            "Call it in Python to see the whole error."
        ) from error
