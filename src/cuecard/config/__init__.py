"""Team files to agents: parse, fill in variables, merge, validate, build."""

import os
from pathlib import Path

from cuecard.config.document import Document
from cuecard.config.serving import build_serving
from cuecard.config.teams import build_entry
from cuecard.config.validation import validate
from cuecard.core.errors import ConfigError
from cuecard.serving import Servable


def load(*paths: str | os.PathLike[str]) -> Servable:
    """Build the agents that these YAML files describe, and return the entry agent.

    It carries the files' `auth` and `limits` to the `AGUI` that serves it.
    The files' tool modules are imported. A mistake raises `ConfigError`, with file and line.
    """
    if not paths:
        raise ConfigError("Name at least one team file, such as team.yaml.")
    document = Document([Path(path) for path in paths])
    file = validate(document)
    serving = build_serving(file, document)
    entry = build_entry(file, document)
    entry.serving = serving
    return entry
