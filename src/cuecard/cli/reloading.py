"""`cuecard serve --reload`: the server as a child process, replaced at each edit."""

import contextlib
import importlib.util
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from cuecard.config.document import Document
from cuecard.config.parsing import read_text
from cuecard.config.references import split_reference
from cuecard.core.errors import ConfigError
from cuecard.core.limits import Limits
from cuecard.terminal.printing import say

NOT_SOURCE = {"node_modules", "site-packages"}
STOP_SECONDS = Limits.shutdown_seconds + 10
"""Longer than a server takes to hand over its runs, by default."""


def supervise(sources: Sequence[str], options: Sequence[str]) -> None:
    """Run `cuecard serve` with these arguments until SIGINT or SIGTERM."""
    for file in _team_files(sources):
        read_text(file)  # A wrong name is not a mistake that an edit will mend.
    # -P, so that a user's `email.py` hides nothing from other libraries.
    command = [sys.executable, "-P", "-m", "cuecard", "serve", *options, "--", *sources]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server: subprocess.Popen[bytes] | None = None
    try:
        for ticks, edited in enumerate(_edits(sources)):
            if edited:
                say(f"{', '.join(sorted({file.name for file in edited}))} changed. Reloading.")
                _stop(server)
                _drop_bytecode(edited)
            if edited or not ticks:  # Not before the first tick, or an early edit would be missed.
                server = subprocess.Popen(command)
            elif server and server.poll() is not None:
                say("Not serving. Waiting for an edit; Ctrl-C stops it.", sys.stderr)
                server = None
    except KeyboardInterrupt:
        pass
    finally:
        _stop(server)


def _stop(server: "subprocess.Popen[bytes] | None") -> None:
    if server is None:
        return
    try:
        server.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(STOP_SECONDS)
    finally:
        server.kill()
        server.wait()


def _drop_bytecode(edited: set[Path]) -> None:
    """Python would trust it after an edit that keeps the file's size, within the same second."""
    for file in edited:
        if file.suffix == ".py":
            with contextlib.suppress(OSError):
                Path(importlib.util.cache_from_source(str(file))).unlink()


def _edits(sources: Sequence[str]) -> Iterator[set[Path]]:
    """The files that were edited, or none, several times a second."""
    team_files = _team_files(sources)
    named = {file.resolve() for file in team_files}
    named |= {(file.parent / ".env").resolve() for file in team_files}
    folders = {file.parent for file in named} | _code_folders(sources)

    def counts(path: Path) -> bool:
        if path in named:
            return True
        below = [path.relative_to(one).parts for one in folders if path.is_relative_to(one)]
        return (path.suffix == ".py" or path.name == ".env") and any(
            not any(part.startswith(".") or part in NOT_SOURCE for part in parts[:-1])
            and not parts[-1].startswith(".#")  # An editor's lock.
            for parts in below
        )

    pending: set[Path] = set()
    while True:
        for changes in watch(
            *filter(Path.is_dir, folders),
            watch_filter=None,  # With one, a busy database would keep it from yielding.
            rust_timeout=250,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            pending |= set(filter(counts, (Path(name) for _, name in changes)))
            if pending and (new := _code_folders(sources) - folders):
                folders |= new
                break
            yield pending
            pending = set()


def _team_files(sources: Sequence[str]) -> list[Path]:
    return [Path(source) for source in sources if not split_reference(source)[1]]


def _code_folders(sources: Sequence[str]) -> set[Path]:
    """Where the Python files are that the sources name. They may be outside the project."""
    team_files = _team_files(sources)
    references = [] if team_files else [(Path(), source) for source in sources]
    if team_files:
        with contextlib.suppress(ConfigError):  # The server says what is wrong.
            nodes = Document(team_files).root.walk()
            references = [(n.file.parent, n.value) for n in nodes if isinstance(n.value, str)]
    folders = set() if team_files else {Path.cwd()}
    for base, reference in references:
        source = split_reference(reference)[0]
        if source.endswith(".py"):
            with contextlib.suppress(OSError, ValueError):
                folders.add((base / source).parent.resolve(strict=True))
    return folders
