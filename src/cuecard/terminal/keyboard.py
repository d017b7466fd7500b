"""Reads lines from a terminal."""

import codecs
import contextlib
import os
import select
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager

from cuecard.core.values import encodable

if sys.platform != "win32":
    import termios

PROMPT = "\u276f "
_DECODER = codecs.getincrementaldecoder(sys.getfilesystemencoding())("replace")


def edit_lines() -> None:
    """Gives `ask` editing and history, and keeps a paste of several lines in one message."""
    if sys.platform != "win32":
        import readline

        readline.parse_and_bind("set enable-bracketed-paste on")


def ask(prompt: str, draft: str = "") -> str:
    """Raises `KeyboardInterrupt` or `EOFError` when the user leaves."""
    if sys.platform != "win32":
        import readline

        readline.set_startup_hook(lambda: readline.insert_text(draft))
    return encodable(input(prompt)).strip()


def typed() -> str:
    """What the terminal has ready, without waiting. Windows offers nothing."""
    if sys.platform == "win32" or not select.select([sys.stdin], [], [], 0)[0]:
        return ""
    return _DECODER.decode(os.read(sys.stdin.fileno(), 65536))


def key_by_key() -> bool:
    """Inside `muted`, have keys ready before Enter is pressed. Returns whether that works here."""
    if sys.platform == "win32":
        return False
    mode = termios.tcgetattr(sys.stdin)
    if mode[3] & termios.ICANON:
        mode[3] &= ~termios.ICANON
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
    return True


def forget_typing() -> None:
    """What was typed before a request showed is no answer to it."""
    if sys.platform != "win32":
        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def muted() -> AbstractContextManager[None]:
    """An echoed key would move the cursor under the live tree."""
    return _lines_are(echoed=False)


def unmuted() -> AbstractContextManager[None]:
    """Inside `muted`, for a prompt."""
    return _lines_are(echoed=True)


@contextlib.contextmanager
def _lines_are(*, echoed: bool) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = termios.tcgetattr(sys.stdin)
    flags = before[3] | termios.ECHO | termios.ICANON if echoed else before[3] & ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], flags, *before[4:]])
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
