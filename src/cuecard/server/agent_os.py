"""What Agno's AgentOS asks of an interface, and what it knows of a request."""

from fastapi import APIRouter, Request
from fastapi.routing import APIRoute

from cuecard.core.errors import Refusal
from cuecard.engine.agent import AgentSpec
from cuecard.engine.roster import Roster


def hosted(request: Request) -> bool:
    return hasattr(request.app.state, "agent_os_id")


def signed_in(request: Request) -> str | None:
    """The verified user. `""` for the holder of the security key, which names nobody."""
    state = request.state
    if not (hosted(request) and getattr(state, "authenticated", False)):
        return None
    user = getattr(state, "user_id", None)
    if not user and not getattr(state, "security_key_verified", False):
        raise Refusal(403, "Threads belong to a user, and this token names none.")
    return str(user or "")


def assigned_user(request: Request) -> str:
    """Agno apps name the user so from their own middleware, which may have verified nothing."""
    return str(getattr(request.state, "user_id", None) or "")


def discoverable(agent: object) -> object:
    """AgentOS reads its `db` at start. Ours have none, and a remote one would call its server."""
    return None if isinstance(agent, AgentSpec | Roster) or hasattr(agent, "base_url") else agent


def allows_origin(request: Request, origin: str) -> bool:
    policy = getattr(request.app.state, "cors_origin_policy", None)
    return bool(policy and policy.allows(origin))


def scopes_for(router: APIRouter, scope: str) -> dict[str, list[str]]:
    """AgentOS lets any valid token through a route that is not listed. `/` is its own."""
    return {
        f"{method} {route.path}": [scope]
        for route in router.routes
        if isinstance(route, APIRoute) and route.path != "/"
        for method in route.methods or ()
    }
