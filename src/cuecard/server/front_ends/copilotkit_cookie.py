"""A cookie with the ids of the threads that a browser has used through CopilotKit.

Without auth a caller's list has only the threads that it names, and `useThreads` names none.
"""

from urllib.parse import quote, unquote

from fastapi import Request, Response

from cuecard.server.listing import MOST_KNOWN

NAME = "cuecard-threads"
SEPARATOR = "|"
MOST_BYTES = 3300
"""A browser drops a cookie of over 4,096 bytes, and nginx an answer whose headers are."""
SECONDS = 400 * 24 * 3600
"""The longest that Chromium keeps one."""


def remembered(request: Request) -> list[str]:
    """The last used comes first."""
    ids = request.cookies.get(NAME, "").split(SEPARATOR)
    return [unquote(one) for one in ids if one][:MOST_KNOWN]


def remember(request: Request, response: Response, thread_id: str) -> None:
    ids = list(dict.fromkeys([thread_id, *remembered(request)]))[:MOST_KNOWN]
    value = SEPARATOR.join(quote(one, safe="") for one in ids)
    if len(value) > MOST_BYTES:
        value = value[: MOST_BYTES + 1].rpartition(SEPARATOR)[0]
    path = quote(request.scope["path"].rpartition("/agent/")[0])
    response.set_cookie(NAME, value, SECONDS, path=path, httponly=True, samesite="strict")
