"""What every invocation of one run shares."""

import asyncio
import contextlib
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import orjson

from cuecard.core.agent import AgentSpec
from cuecard.core.context import LoadUser, LostUser, RunContext, recovered_user
from cuecard.core.encoding import dumps, loads
from cuecard.core.errors import AgentError, conceal
from cuecard.core.facts import CallFinished, Fact, Replied, StateChanged
from cuecard.core.limits import Limits
from cuecard.core.request import RunInputs
from cuecard.core.resources import Resources
from cuecard.core.store import ThreadKey
from cuecard.core.tool import Tool
from cuecard.core.toolset import Listing, joined
from cuecard.core.values import Content, Json, encodable, json_text, new_id, sentence_case
from cuecard.engine.emitter import Emitter
from cuecard.engine.log import Log
from cuecard.engine.state import SharedState
from cuecard.engine.tracing import Trace
from cuecard.engine.user_code import called
from cuecard.thread.fold import CallState, Invocation, Thread


@dataclass(eq=False, kw_only=True)
class Run:
    id: str
    key: ThreadKey
    thread: Thread
    entry: AgentSpec
    inputs: RunInputs
    limits: Limits
    resources: Resources
    log: Log
    token: str | None = field(default=None, repr=False)
    user: object = field(default=None, repr=False)
    load_user: LoadUser | None = None
    model_calls: int = 0
    trace: Trace = field(init=False)
    emit: Emitter = field(init=False)
    state: SharedState = field(init=False)

    def __post_init__(self) -> None:
        self.trace = Trace(self.id, self.key, self.thread, self.entry)
        self.emit = Emitter(self.log, self.trace)
        self._listed: dict[AgentSpec, Mapping[str, Tool] | AgentError] = {}
        self._listing: defaultdict[AgentSpec, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def identify(self) -> None:
        """Find the thread's owner, for a run that no request of theirs began."""
        if self.user is not None or not self.key.owner:
            return
        if not self.load_user:
            self.user = recovered_user(self.key.owner, self.inputs.user_type)
            return
        try:
            self.user = await called(self.load_user, self.key.owner)
        except Exception as error:
            conceal(error, "load_user")
        if self.user is None:  # Tools must not take that for a caller without auth.
            self.user = LostUser()

    @property
    def replies(self) -> list[Replied]:
        return self.thread.runs[-1].replies

    def is_stop(self, error: BaseException) -> bool:
        """Code that awaits something cancelled raises the same error, and that is a failure."""
        task = asyncio.current_task()
        meant = self.log.stopping or bool(task and task.cancelling())
        return meant and isinstance(error, asyncio.CancelledError)

    def record(self, fact: Fact) -> None:
        self.log.fact(fact)
        self.thread.apply(fact)
        self.trace.note(fact)

    def finish(self, call: CallState, content: Content, *, failed: bool, note: str = "") -> None:
        content = encodable(content) if isinstance(content, str) else content
        if call.edited is not None:
            note = f"The user changed the arguments to {json_text(call.edited)}.\n{note}".strip()
        self.record(CallFinished(call.id, new_id("msg"), content, failed, note))
        self.emit.result(call)
        self.log.hurry(durable=True)

    def save_state(self, tag: str | None = None) -> None:
        self.state.flush(tag)
        if patch := self.state.unsaved:
            self.state.unsaved = []
            self.record(StateChanged(patch))

    def client_tools(self, agent: AgentSpec) -> list[Json]:
        default = ("*",) if agent is self.entry else ()
        globs = default if agent.client_tools is None else agent.client_tools
        return [t for t in self.inputs.tools if any(fnmatchcase(t["name"], g) for g in globs)]

    async def tools_of(self, agent: AgentSpec, invocation: Invocation) -> Mapping[str, Tool]:
        """Its own tools, its toolsets', and those of the front end that it may call, which lose."""
        own = await self._with_listed(agent, invocation) if agent.toolsets else agent.tools
        offered = {
            name: Tool(
                name=name,
                description=tool["description"],
                parameters=tool["parameters"],
                label=agent.tool_labels.get(name) or sentence_case(name),
                kind="client",
            )
            for tool in self.client_tools(agent)
            if (name := tool["name"]) not in own
        }
        return {**own, **offered} if offered else own

    async def _with_listed(self, agent: AgentSpec, invocation: Invocation) -> Mapping[str, Tool]:
        """Asked once an agent a run, so that a call meets the tools that its model saw."""
        async with self._listing[agent]:
            if agent not in self._listed:
                try:
                    listings = await self._listings(agent, invocation)
                    self._listed[agent] = joined(
                        agent.name, agent.tools, listings, agent.tool_labels, agent.gates
                    )
                except AgentError as error:
                    self._listed[agent] = error
        if isinstance(listed := self._listed[agent], AgentError):
            raise listed
        return listed

    async def _listings(self, agent: AgentSpec, invocation: Invocation) -> list[Listing]:
        with self.context(invocation) as ctx:
            try:
                async with asyncio.TaskGroup() as tasks:
                    asked = [
                        tasks.create_task(toolset.listing(ctx, self.resources))
                        for toolset in agent.toolsets
                    ]
            except ExceptionGroup as group:
                raise group.exceptions[0] from None
        if any(task.cancelled() for task in asked):
            raise AgentError("The list of its tools was cut off. Try again.", "internal_error")
        listings = [task.result() for task in asked]
        for outage in filter(None, (listing.outage for listing in listings)):
            self.emit.notice(invocation.tag, outage)
        return listings

    @contextlib.contextmanager
    def context(self, invocation: Invocation, call_id: str = "") -> Iterator[RunContext]:
        """What is emitted through it after the block is dropped: the card may have closed."""
        loop, home, is_open = asyncio.get_running_loop(), threading.get_ident(), True

        def send(name: str, value: orjson.Fragment) -> None:
            if is_open:
                self.state.poll(invocation.tag)
                self.emit.custom(invocation.tag, name, value)

        def emit(name: str, value: object) -> None:
            # Encoded here, so that a bad value raises in the tool, and a later change is not sent.
            event = encodable(str(name)), orjson.Fragment(dumps(loads(json_text(value))))
            if threading.get_ident() == home:
                send(*event)
            elif is_open:
                loop.call_soon_threadsafe(send, *event)

        try:
            yield RunContext(
                user=self.user,
                user_id=self.key.owner or None,
                token=self.token,
                thread_id=self.key.thread_id,
                call_id=call_id,
                forwarded_props=self.inputs.forwarded_props,
                state=self.state.live,
                on_emit=emit,
            )
        finally:
            is_open = False
