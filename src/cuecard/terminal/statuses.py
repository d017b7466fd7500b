"""The exit statuses of the commands that run turns."""

DONE, FAILED, WAITING, INTERRUPTED = 0, 1, 3, 130


def exit_status(turn_status: str) -> int:
    return {"completed": DONE, "suspended": WAITING}.get(turn_status, FAILED)
