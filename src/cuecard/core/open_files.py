"""The process's limit on file descriptors. Each connection takes one, in or out."""

import contextlib
import errno
import os
import sys

from cuecard.core.errors import AgentError

SPARE = 64
"""Kept from new runs: for the calls of live ones, the database, and saying no."""
WANTED = (1_048_576, 65_536, 10_240)
"""Where the hard limit is "unlimited", as on macOS, the system still refuses the larger ones."""

if sys.platform == "win32":

    def raise_limit() -> None:
        """Windows has no such limit on sockets."""

    def shortage(spare: int = SPARE) -> str | None:
        return None

else:
    import resource

    def raise_limit() -> None:
        """Raise the soft limit, which is often 1,024, as far as the hard one allows."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED:
            with contextlib.suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                if 0 <= soft < allowed:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return

    def shortage(spare: int = SPARE) -> str | None:
        """What to say, if no more than about `spare` descriptors are left.

        A new descriptor gets the lowest free number, so all those below it are in use.
        """
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            os.close(used := os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            used = limit if error.errno == errno.EMFILE else 0
        if limit < 0 or used < limit - min(spare, limit // 4):
            return None
        return f"The server is at its limit of {limit:,} open files (ulimit -n). Try again soon."


def check_open_files() -> None:
    """Call it when a connection has failed, before the other end gets the blame.

    The failed attempt may have given back a few descriptors, and may not show its true cause:
    without one, a host's name is simply not found.
    """
    if message := shortage(spare=4):
        raise AgentError(message, "open_files") from None
