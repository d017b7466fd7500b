"""Text from files and users, made safe to print."""

import logging
import re
import sys
from typing import TextIO

from cuecard.core.logs import runs_log

# Control characters except the line feed, and the marks that reorder a line.
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out every character that a terminal would obey."""
    return CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    shown = printable(text).encode(encoding, "backslashreplace").decode(encoding)
    print(shown, file=stream, flush=True)


def log_safely() -> None:
    """Log to standard error through `say`: a tool's exception may quote what the model wrote."""
    logging.basicConfig(handlers=[_SafeLog()])
    runs_log.setLevel(logging.ERROR)  # The command itself says how a run ended.


class _SafeLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record), sys.stderr)
