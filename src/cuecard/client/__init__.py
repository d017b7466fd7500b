"""The client's side of AG-UI: builds requests, and folds their events into turns.

The testing kit, the terminal and `AGUI.run` all talk to a team through it.
"""

from cuecard.client.handle import TurnHandle
from cuecard.client.requests import cancelled, resolved, tool_message, user_message
from cuecard.client.view import ThreadView, TurnResult

__all__ = [
    "ThreadView",
    "TurnHandle",
    "TurnResult",
    "cancelled",
    "resolved",
    "tool_message",
    "user_message",
]
