"""Turns that Python code starts directly, with no request: `AGUI.run`, `start` and `stop`."""

import contextlib
import hashlib
from collections.abc import AsyncGenerator
from dataclasses import replace
from uuid import UUID

from cuecard.client import ThreadView, TurnHandle, user_message
from cuecard.core.context import type_of_user
from cuecard.core.encoding import loads
from cuecard.core.errors import Refusal
from cuecard.core.limits import Limits
from cuecard.core.request import RunRequest
from cuecard.core.store import ThreadKey
from cuecard.core.values import Content, Json, deeper_than, json_text, new_id
from cuecard.engine.user_code import called
from cuecard.runtime.runtime import Frames, Runtime
from cuecard.server.access.auth import id_of
from cuecard.server.body import ID, run_request
from cuecard.server.interface import Interface
from cuecard.thread.cards import Turn
from cuecard.thread.replay import events_in


class _OneTurnView(ThreadView):
    """A view that stays at the turn which its events begin with."""

    _first: Turn | None = None

    def feed(self, event: Json) -> None:
        super().feed(event)
        self._first = self._first or super().turn

    @property
    def turn(self) -> Turn | None:
        return self._first


async def start(
    interface: Interface,
    content: Content,
    *,
    thread_id: str | None,
    user: object,
    state: Json | None,
    run_id: str | None,
) -> TurnHandle:
    if run_id is not None:
        _check_id("run_id", run_id)
    key = _key(interface, _thread_for(run_id) if thread_id is None else thread_id, user)
    if not (isinstance(content, str | list) and content):
        raise ValueError("content must be some text, or a list of AG-UI content parts.")
    if not isinstance(state, dict | None):
        raise ValueError(f"state must be a dict, not this {type(state).__name__}.")
    view = _OneTurnView(key.thread_id)
    view.cards.state = state
    request = _checked(view.request([user_message(content)], run_id=run_id), interface.limits)
    view.cards.state = request.state or {}
    user = await _loaded(interface, key, user)
    inputs = replace(request.inputs, user_type=type_of_user(user))
    request = replace(request, inputs=inputs, user=user, exclusive=True)
    return TurnHandle(view, _events(await _frames(interface.own_runtime, key, request)))


async def stop(interface: Interface, thread_id: str, user: object) -> bool:
    key = _key(interface, thread_id, user)
    if not await interface.store.row(key):
        raise Refusal(404, f"There is no such thread{' of this user' if key.owner else ''}.")
    return await interface.own_runtime.stop(key)


async def _frames(runtime: Runtime, key: ThreadKey, request: RunRequest) -> Frames:
    """The stream of the turn that the request opens, or that its run id has opened before."""
    row, thread = await runtime.load(key)
    if first := next((run for run in thread.runs if run.start.run == request.run_id), None):
        # Since that run, somebody may have answered what it asked, or skipped it by a new turn.
        turn = thread.turns[first.start.turn]
        later = [run for run in thread.runs if thread.turns[run.start.turn].parent is turn]
        skipping = later[:1] if turn.status == "suspended" else []
        return runtime.events(row, thread, [*turn.runs, *skipping], 0)
    if row.holder and row.lapsed:
        # Its process died. Where no server recovers it, the thread would be busy for ever.
        async for _ in _events(runtime.events(row, thread, thread.runs[-1:], row.seq)):
            pass
    return await runtime.start(key, request, None)


async def _events(frames: Frames) -> AsyncGenerator[Json]:
    async with contextlib.aclosing(frames):
        async for piece in frames:
            for event in events_in(piece):
                yield event


def _thread_for(run_id: str | None) -> str:
    if run_id is None:
        return new_id("thread")
    return f"thread_{hashlib.sha256(run_id.encode()).hexdigest()[:32]}"


def _key(interface: Interface, thread_id: str, user: object) -> ThreadKey:
    _check_id("thread_id", thread_id)
    if user is None and interface.has_auth:
        raise ValueError("Name a user. With auth, nobody could open a thread that has none.")
    if (owner := "" if user is None else id_of(user)) is None:
        raise ValueError(
            f"This {type(user).__name__} names no user. Give an id (an int, a UUID or up to 256 "
            'characters), or something with one as "sub" or "id".'
        )
    return ThreadKey(interface.id, owner, thread_id)


def _check_id(name: str, value: object) -> None:
    if not (isinstance(value, str) and ID.fullmatch(value)):
        raise ValueError(f"{name} must be text of 1 to 256 characters, with no control character.")


def _checked(body: Json, limits: Limits) -> RunRequest:
    """The request, as if it had come over HTTP: a copy in JSON's types, within the limits."""
    sent = json_text(body).encode()
    if len(sent) > (limit := limits.body_bytes):
        raise Refusal(413, f"The message and its state are over the limit body_bytes of {limit}.")
    if deeper_than(copy := loads(sent), limit := limits.json_depth):
        raise Refusal(422, f"The message or its state is past the limit json_depth of {limit}.")
    return run_request(copy, background=True)[1]


async def _loaded(interface: Interface, key: ThreadKey, user: object) -> object:
    """What tools get as `ctx.user`. Loaded here, so that a wrong id starts no turn."""
    if not (interface.host.load_user and isinstance(user, str | int | UUID)):
        return user
    if (found := await called(interface.host.load_user, key.owner)) is None:
        raise ValueError(f'load_user found no user with the id "{key.owner}".')
    return found
