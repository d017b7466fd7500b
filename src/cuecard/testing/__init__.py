"""Test a team through the real HTTP path, in process and with no network."""

from cuecard.client import TurnResult
from cuecard.client.in_process import RequestError
from cuecard.testing.chat import Chat
from cuecard.testing.live import LiveTurn
from cuecard.testing.order import OrderError, check_order
from cuecard.testing.script import Call, Reply, ScriptedModel
from cuecard.thread.cards import Usage, fold

__all__ = [
    "Call",
    "Chat",
    "LiveTurn",
    "OrderError",
    "Reply",
    "RequestError",
    "ScriptedModel",
    "TurnResult",
    "Usage",
    "check_order",
    "fold",
]
