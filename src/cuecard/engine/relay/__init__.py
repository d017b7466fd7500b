"""The driver for a foreign agent: it relays that agent's AG-UI events as a card of ours."""

from cuecard.engine.relay.driver import ForeignDriver

__all__ = ["ForeignDriver"]
