"""`AGUI`: an agent or a team as a FastAPI router."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal

from fastapi import APIRouter, Response

from cuecard.core.errors import ConfigError
from cuecard.core.limits import Limits
from cuecard.members import adopt, holds_agno, worded
from cuecard.server.access.auth import checked_auth, public
from cuecard.server.access.exposure import checked_origins
from cuecard.server.access.guard import guarded, json_response, preflight
from cuecard.server.access.operator_key import checked_key
from cuecard.server.agent_os import discoverable, scopes_for
from cuecard.server.front_ends.copilotkit import add_copilotkit_routes
from cuecard.server.interface import Interface
from cuecard.server.page import Page, add_page_routes
from cuecard.server.routes import add_run_routes, add_thread_routes
from cuecard.stores import store_at

_DEFAULT_PAGE = Page()


class AGUI:
    """Serves one agent or team over AG-UI.

    Args:
        db: An SQLite file, `":memory:"` or a `postgresql://` URL. The default is the variable
            `CUECARD_DB`, or else `.cuecard/threads.db`.
        id: Keeps its threads apart from other interfaces' in one database. By default it is
            the team file's, or else made of the prefix and the entry agent's name, so set it
            before you change those.
        auth: A FastAPI dependency that returns the user, such as `JWT(...)`. Or `"none"`, which
            opens stored threads to whoever knows their id. Like `limits`, it is by default
            the team file's, for an agent from `load`.
        operator_key: A secret that opens the list of all threads where there is no `auth`. The
            default is the variable `CUECARD_OPERATOR_KEY`.
        cors_origins: The other sites whose pages may call it.
        on_disconnect: `"continue"` lets every run finish after its client hangs up.
        flat: Sends no sub-agent events, for clients that predate them.
        page: The chat page at the prefix, by default the team file's. `None` turns it off.
        titles: Card titles for remote and Agno agents and those inside them, by agent name.
        groups: Their groups, by agent name.
        tool_labels: Labels for their tools, by tool name.
    """

    type, version = "agui", "1.0"
    """AgentOS lists its interfaces by these."""

    def __init__(
        self,
        agent: object = None,
        team: object = None,
        prefix: str = "",
        tags: Sequence[str] | None = None,
        *,
        db: str | os.PathLike[str] | None = None,
        id: str | None = None,
        auth: Callable[..., Any] | Literal["none"] | None = None,
        operator_key: str | None = None,
        cors_origins: Collection[str] = (),
        on_disconnect: Literal["cancel", "continue"] = "cancel",
        flat: bool = False,
        limits: Limits | None = None,
        page: Page | None = _DEFAULT_PAGE,
        titles: Mapping[str, str] | None = None,
        groups: Mapping[str, str] | None = None,
        tool_labels: Mapping[str, str] | None = None,
    ) -> None:
        if (agent is None) == (team is None):
            raise ConfigError("AGUI takes either agent or team, and not both.")
        refusal = "AGUI cannot serve {}: it is not an Agent or a Team."
        entry = adopt(team if agent is None else agent, refusal)
        entry = worded(entry, titles or {}, groups or {}, tool_labels or {})
        if prefix and not prefix.startswith("/"):
            raise ConfigError(f'The prefix must start with a slash, as in "/{prefix}".')
        auth = entry.serving.auth if auth is None else auth
        self._auth = checked_auth(auth)
        if on_disconnect not in ("cancel", "continue"):
            raise ConfigError(f'on_disconnect is "cancel" or "continue", not {on_disconnect!r}.')
        if not isinstance(page, Page | None):
            raise ConfigError(f"page must be a Page, or None to turn it off, not {page!r}.")
        self.agent, self.team = discoverable(agent), discoverable(team)
        self._scope = "teams:run" if agent is None else "agents:run"
        self.page = (entry.serving.page or page) if page is _DEFAULT_PAGE else page
        self.prefix, self.tags = prefix.rstrip("/"), ["AGUI"] if tags is None else list(tags)
        self._origins = checked_origins(cors_origins)
        self._interface = Interface(
            id=id or entry.serving.id or f"{self.prefix}/{entry.name}",
            entry=entry,
            store=store_at(db),
            limits=limits or entry.serving.limits,
            has_auth=callable(auth),
            open_by_id=auth == "none",
            operator_key=checked_key(operator_key),
            background=on_disconnect == "continue",
            flat=flat,
            serves_agno=holds_agno(entry),
        )

    def get_router(self) -> APIRouter:
        interface = self._interface
        router = APIRouter(
            prefix=self.prefix,
            tags=list(self.tags),
            route_class=guarded(self._origins, self._auth),
            lifespan=interface.lifespan,
        )
        add_run_routes(router, interface)
        add_thread_routes(router, interface)
        add_copilotkit_routes(router, interface)
        add_page_routes(router, self.page, interface.entry.title)
        router.add_api_route("/status", status)
        for path in ("/agui", "/capabilities", "/status", "/threads", "/threads/{rest:path}"):
            router.add_api_route(path, preflight, methods=["OPTIONS"], include_in_schema=False)
        return router

    def get_scope_mappings(self) -> dict[str, list[str]]:
        """The scope that AgentOS demands for each route."""
        return scopes_for(self.get_router(), self._scope)

    async def open(self) -> None:
        """Open the database now, to hear of a problem early. Serving does it too."""
        await self._interface.store.open()

    async def close(self) -> None:
        """Hand over live runs, and close connections. The app's shutdown does it too."""
        await self._interface.close()


@public
async def status() -> Response:
    return json_response({"status": "available"})
