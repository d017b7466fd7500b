"""Who is calling, by the app's own FastAPI dependency."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar
from uuid import UUID

from fastapi import Depends, HTTPException, Request

from cuecard.core.errors import ConfigError, Refusal
from cuecard.core.logs import log
from cuecard.server.body import ID

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])
_CALLER = "cuecard.caller"
_ID_FIELDS = ("sub", "id")


@dataclass(frozen=True)
class Caller:
    owner: str
    """What their threads are stored under."""
    user: object = field(repr=False)
    """What the dependency returned."""


def public(endpoint: Endpoint) -> Endpoint:
    """Marks an endpoint that needs no user. Every other one does."""
    endpoint.__dict__["cuecard_public"] = True
    return endpoint


def is_public(endpoint: Callable[..., Any]) -> bool:
    return getattr(endpoint, "cuecard_public", False)


def checked_auth(auth: object) -> Callable[..., Any] | None:
    if auth in (None, "none"):
        return None
    if not callable(auth):
        raise ConfigError(
            'auth must be "none", left out, or a FastAPI dependency without Depends() around it, '
            f"not this {type(auth).__name__}."
        )
    if type(auth).__module__.startswith("fastapi.security"):
        raise ConfigError(
            f"{type(auth).__name__} only reads credentials, and would let anybody in. As auth, "
            "give a function that depends on it, checks them and returns the user."
        )
    return auth


def always(user: object) -> Callable[[], Awaitable[object]] | Literal["none"]:
    """Auth for an app that is called in process only, by one user or by none."""

    async def fixed() -> object:
        return user

    return "none" if user is None else fixed


def identifying(auth: Callable[..., Any]) -> Callable[..., Awaitable[None]]:
    """A dependency that lets only a user through, and notes who it is for `caller`."""

    async def identify(request: Request, user: Annotated[object, Depends(auth)]) -> None:
        request.scope[_CALLER] = Caller(_owner_of(user), user)

    return identify


def caller(request: Request) -> Caller:
    """It raises on a public route, so that one cannot reach anybody's threads."""
    found: Caller = request.scope[_CALLER]
    return found


def is_identified(request: Request) -> bool:
    return _CALLER in request.scope


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def unauthorized(reason: str) -> HTTPException:
    return HTTPException(401, reason, {"www-authenticate": "Bearer"})


def id_of(user: object) -> str | None:
    """What a user's threads are stored under, or `None` if the value names no user.

    Never `str(user)`: that may hold secrets, change, or be the same for everybody.
    """
    for name in _names_of(user)[:1]:
        usable = isinstance(name, str | int | UUID) and not isinstance(name, bool)
        if usable and str(name).strip() and ID.fullmatch(str(name)):
            return str(name)
    return None


def _names_of(user: object) -> list[object]:
    """The values that may be its id, best first. `[None]` is somebody who has not signed in."""
    if user is None or user is False or getattr(user, "is_authenticated", True) is False:
        return [None]
    if isinstance(user, str | int | UUID):
        return [user]
    if isinstance(user, Mapping):
        return [user[name] for name in _ID_FIELDS if name in user] if user else [None]
    return [getattr(user, name) for name in _ID_FIELDS if hasattr(user, name)]


def _owner_of(user: object) -> str:
    if owner := id_of(user):
        return owner
    names = _names_of(user)
    if names and (names[0] is None or (isinstance(names[0], str) and not names[0].strip())):
        raise unauthorized("Sign in first.")
    problem = (
        f"The auth dependency returned a {type(user).__name__} that names no user. It must return "
        'an id (an int, a UUID or up to 256 characters), or something with one as "sub" or "id".'
    )
    log.error(problem)
    raise Refusal(500, problem)
