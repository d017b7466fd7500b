"""One call of one hook, and the rules that its `proceed` keeps."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from cuecard.core.errors import AgentError, TokenNeeded, ToolError, conceal
from cuecard.core.hooks import name_of


class HookFailed(AgentError):
    """A hook raised, or broke a rule."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "hook_failed")


class HookCall:
    """A hook may proceed only while it runs, and only one at a time."""

    def __init__(self, hook: object) -> None:
        self._subject = f'The hook "{name_of(hook)}"'
        self._returned = False
        self._busy: asyncio.Task[object] | None = None
        self._passing: Exception | None = None
        """What `proceed` last raised, which is not the hook's own failure."""
        self.count = 0
        """How often it has proceeded."""

    def fault(self, what: str) -> HookFailed:
        return HookFailed(f"{self._subject} {what}.")

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Around the hook. A `proceed` that it has left behind in another task is cancelled."""
        try:
            yield
        except ToolError as error:
            raise HookFailed(str(error)) from None
        except (Exception, SystemExit) as error:
            if error is self._passing or isinstance(error, AgentError | TokenNeeded):
                raise
            raise self.fault(f"failed: {conceal(error, self._subject)}") from None
        finally:
            self._returned = True
            if left := self._busy:
                left.cancel()
                await asyncio.wait([left])

    @contextlib.contextmanager
    def proceeding(self) -> Iterator[None]:
        """Around each call of its `proceed`."""
        if self._returned:
            raise self.fault("called proceed after it had returned")
        if self._busy:
            raise self.fault("called proceed while its earlier call was still at work")
        self._busy = asyncio.current_task()
        self.count += 1
        try:
            yield
        except Exception as error:
            self._passing = error
            raise
        finally:
            self._busy = None
