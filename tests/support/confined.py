"""Runs a module with little to spare: `python -m support.confined LIMIT MODULE ARGS`.

LIMIT is `files=SOFT:HARD`, or `disk=SIZE` for a file system of its own on the folder `disk`.
"""

import os
import resource
import sys

MOUNT = 'mount -t tmpfs -o "size=$0" tmpfs disk && exec "$@"'


def with_disk(size, *command):
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, size, *command]


if __name__ == "__main__":
    kind, _, amount = sys.argv[1].partition("=")
    command = [sys.executable, "-m", *sys.argv[2:]]
    if kind == "files":
        resource.setrlimit(resource.RLIMIT_NOFILE, tuple(map(int, amount.split(":"))))
    else:
        command = with_disk(amount, *command)
    os.execvp(command[0], command)
