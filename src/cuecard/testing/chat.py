"""`Chat`: a user and their front end, talking to a team over the real HTTP path."""

import asyncio
import copy
import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from fastapi import FastAPI

from cuecard.client import TurnResult, resolved, tool_message, user_message
from cuecard.client.in_process import Exchange
from cuecard.core.hooks import Hook, checked_hooks
from cuecard.core.limits import Limits
from cuecard.core.model import Model
from cuecard.core.values import Content, Json, new_id, present
from cuecard.members import roster_of
from cuecard.server.access.auth import always
from cuecard.server.agui import AGUI, PrivateAGUI, private_app
from cuecard.testing.live import CheckedView, LiveTurn
from cuecard.testing.order import OrderChecker
from cuecard.testing.script import with_models
from cuecard.thread.cards import ToolCall, Turn


class Chat:
    """One thread with an agent or a team. Every stream is checked, and a breach is raised.

    Inside `async with`, one server serves the whole block. Without it, a server lives only
    while a response is being read, so that nothing is left to clean up.

    Args:
        models: Replaces the models of the agents with these names, at any depth.
        user: Who is chatting: what your auth dependency would return. A file's `auth` is not used.
        token: The bearer token that tools see.
        deps: What tools see as `ctx.deps`.
        hooks: As for `AGUI`.
        db: Where the thread is stored. The default is private, and gone with this object.
        thread_id: Continues a stored thread. Call `reload` to learn what it waits for.
        tools: The front end's tools, as AG-UI `Tool` objects.
        context: AG-UI `Context` objects.
        state: The front end's state. `chat.state` follows the server's changes, and can be set.
    """

    def __init__(
        self,
        agent: object,
        *,
        models: Mapping[str, Model] | None = None,
        user: object = None,
        token: str | None = None,
        deps: object = None,
        hooks: Sequence[Hook] = (),
        db: str | Path = ":memory:",
        thread_id: str | None = None,
        tools: Sequence[Json] = (),
        context: Sequence[Json] = (),
        state: Any = None,
        forwarded_props: Any = None,
        limits: Limits | None = None,
        on_disconnect: Literal["cancel", "continue"] = "cancel",
    ) -> None:
        roster = roster_of(agent, "Chat takes an agent or a team, not {}. For a file, use load().")
        self._roster = with_models(roster, models or {})
        self.thread_id = thread_id or new_id("thread")
        self.tools, self.context, self.forwarded_props = [*tools], [*context], forwarded_props
        if db == ":memory:":
            # A file, since the thread has to outlive each server.
            folder = tempfile.mkdtemp(prefix="cuecard-")
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            db = Path(folder, "threads.db")
        self._db, self._limits, self._on_disconnect = str(db), limits, on_disconnect
        self._auth, self._token, self._deps = always(user), token, deps
        self._hooks = checked_hooks("Chat", hooks)
        self._view = CheckedView(self.thread_id, whole_thread=thread_id is None)
        if state is not None:
            self.state = state
        self._server: tuple[AGUI, FastAPI] | None = None
        self._users = 0
        self._reading: list[LiveTurn] = []
        self._left_running = False

    async def __aenter__(self) -> Self:
        self._acquire()
        return self

    async def __aexit__(self, *exception: object) -> None:
        try:
            await asyncio.gather(*(live.hang_up() for live in self._reading))
        finally:
            self._left_running = False
            await self._release()

    @property
    def turns(self) -> list[Turn]:
        """The whole thread, as this client has seen it."""
        return copy.deepcopy(self._view.cards.turns)

    @property
    def state(self) -> Any:
        """What the next request sends."""
        return copy.deepcopy(self._view.cards.state)

    @state.setter
    def state(self, state: Any) -> None:
        self._view.cards.state = copy.deepcopy(state)

    async def send(self, content: Content) -> TurnResult:
        """Say something, which skips any open approvals and questions."""
        return await (await self.start(content)).finish()

    async def start(
        self,
        content: Content | None = None,
        *,
        resume: Sequence[Json] | None = None,
        messages: Sequence[Json] = (),
    ) -> LiveTurn:
        """Make a request, and return while it streams. `resume` and `messages` go as they are."""
        if content is not None:
            messages = [*messages, user_message(content)]
            if resume is None:
                resume = self._view.skip_all()
        body = self._view.request(
            messages,
            resume or (),
            tools=self.tools,
            context=self.context,
            forwarded_props=self.forwarded_props,
        )
        return await self._stream("POST", "/agui", body, self._view)

    async def resume(self, *entries: Json) -> TurnResult:
        """Send AG-UI resume entries as they are."""
        return await (await self.start(resume=entries)).finish()

    async def approve(self, *interrupts: Json, edited_args: Json | None = None) -> TurnResult:
        """Approve these calls, or all that wait."""
        payload = present(approved=True, editedArgs=edited_args)
        return await self._resolve(interrupts or self._waiting("tool_call", "approval"), payload)

    async def deny(self, *interrupts: Json, reason: str | None = None) -> TurnResult:
        """Deny these calls, or all that wait."""
        payload = present(approved=False, reason=reason)
        return await self._resolve(interrupts or self._waiting("tool_call", "approval"), payload)

    async def answer(self, *answers: str | list[str], to: Json | None = None) -> TurnResult:
        """Answer an `ask_user` call: for each question a string, or a list of choices."""
        asked = [to] if to else self._waiting("input_required", "question")
        if len(asked) > 1:
            raise ValueError(f"{len(asked)} interrupts wait for answers. Choose one with to=.")
        return await self._resolve(asked, {"answers": list(answers)})

    async def tool_result(
        self, result: object = "", *, call: ToolCall | None = None, error: str | None = None
    ) -> TurnResult:
        """Return a front-end tool's result. Anything but a string goes as JSON."""
        pending = [call] if call else [c for t in self._view.cards.turns[-1:] for c in t.pending]
        if len(pending) != 1:
            advice = " Choose one with call=." if pending else ""
            raise ValueError(f"{len(pending)} calls wait for the front end.{advice}")
        message = tool_message(pending[0].id, result, error)
        return await (await self.start(messages=[message])).finish()

    async def stop(self) -> TurnResult:
        """Stop the live or paused turn."""
        if self._reading:
            return await self._reading[-1].stop()
        await self._cancel()
        return await self.reload()

    async def reload(self) -> TurnResult:
        """Forget all, and replay the stored thread to the end of any live run.

        Returns the last turn, with the events of the whole thread.
        """
        view = CheckedView(self.thread_id, whole_thread=True)
        live = await self._stream("GET", f"/threads/{self.thread_id}/events", None, view)
        turn = await live.finish()
        self._view = view
        return turn

    def _waiting(self, reason: str, noun: str) -> list[Json]:
        if not (found := [one for one in self._view.interrupts if one["reason"] == reason]):
            raise ValueError(f"No {noun} is open. On a stored thread, call reload() first.")
        return found

    async def _resolve(self, interrupts: Sequence[Json], payload: Json) -> TurnResult:
        return await self.resume(*(resolved(interrupt, payload) for interrupt in interrupts))

    async def _request(self, method: str, path: str, body: Json | None) -> Exchange:
        """The caller closes the exchange, and releases the server."""
        exchange = Exchange(self._acquire(), method, path, body, self._token)
        try:
            await exchange.accepted()
        except BaseException:
            try:
                await exchange.close()
            finally:
                await self._release()
            raise
        return exchange

    async def _stream(
        self, method: str, path: str, body: Json | None, view: CheckedView
    ) -> LiveTurn:
        exchange = await self._request(method, path, body)
        before = self._reading[-1] if self._reading else None
        self._reading.append(LiveTurn(exchange, view, before, self._cancel, self._read))
        return self._reading[-1]

    async def _read(self, live: LiveTurn) -> None:
        self._reading.remove(live)
        # The run goes on without us, so its server stays until a later response has been read.
        self._left_running = live.hung_up
        if live.hung_up:
            self._view.checker = OrderChecker()
        await self._release()

    async def _cancel(self) -> None:
        exchange = await self._request("POST", f"/threads/{self.thread_id}/cancel", None)
        try:
            await exchange.close()
        finally:
            await self._release()

    def _acquire(self) -> FastAPI:
        if not self._server:
            agui = PrivateAGUI(
                self._roster,
                db=self._db,
                auth=self._auth,
                deps=self._deps,
                hooks=self._hooks,
                limits=self._limits,
                on_disconnect=self._on_disconnect,
            )
            self._server = (agui, private_app(agui))
        self._users += 1
        return self._server[1]

    async def _release(self) -> None:
        self._users -= 1
        if self._server and not self._users and not self._left_running:
            (agui, _), self._server = self._server, None
            await agui.close()
