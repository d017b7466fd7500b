"""What the log says of a failure that a user saw."""

import re


def logged(stream, caplog):
    """The line of the `cuecard` logger that the reference in a stream's last error leads to."""
    [reference] = re.findall(r"\(reference (\w+)\)", stream.one("RUN_ERROR")["message"])
    lines = (record.getMessage() for record in caplog.records if record.name == "cuecard")
    [line] = [line for line in lines if reference in line]
    return line
