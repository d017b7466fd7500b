"""A user's tag: an opaque name by which a page tells a renewed token from another person's.

A page sends the tag of the user whose chat it shows. So when its cookie or its headers have become
somebody else's, what the last user wrote is refused, and not stored as the next one's.
"""

import hashlib

from fastapi import Request

from cuecard.core.errors import Refusal

PARAMETER = "userTag"


def tag_of(owner: str) -> str:
    """Empty where threads belong to nobody."""
    return owner and f"user_{hashlib.sha256(owner.encode()).hexdigest()[:32]}"


def check_tag(request: Request, owner: str) -> None:
    if request.scope["query_string"]:
        expected = request.query_params.get(PARAMETER)
        if expected and expected != tag_of(owner):
            raise Refusal(412, "Another user has signed in.")
