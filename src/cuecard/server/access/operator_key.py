"""The operator's key: the secret that opens the whole list of threads where there is no auth.

An address cannot do that job. A proxy on the same machine makes every caller look local.
"""

import os
import re
import secrets

from fastapi import Request

from cuecard.core.errors import ConfigError

VARIABLE = "CUECARD_OPERATOR_KEY"
HEADER = "Cuecard-Operator-Key"
"""Not `Authorization`, whose token is handed on to tools and MCP servers."""


def checked_key(given: str | None) -> str | None:
    """`given`, or else the variable's value. Without either, nobody is the operator."""
    key = (os.environ.get(VARIABLE) or None) if given is None else given
    if key is not None and not (isinstance(key, str) and re.fullmatch(r"[!-~]{16,256}", key)):
        raise ConfigError(
            f"{VARIABLE if given is None else 'operator_key'} needs 16 to 256 ASCII characters "
            "and no space, as from openssl rand -hex 16."
        )
    return key


def is_operator(request: Request, key: str | None) -> bool:
    sent = request.headers.get(HEADER, "")
    return key is not None and secrets.compare_digest(sent.encode(), key.encode())
