"""What the application that hosts a team gives to all of its runs."""

from dataclasses import dataclass, field

from cuecard.core.callbacks import Listeners
from cuecard.core.context import LoadUser
from cuecard.core.hooks import Hook
from cuecard.core.limits import Limits
from cuecard.engine.roster import Roster


@dataclass(frozen=True)
class Host:
    """The settings of one `AGUI` that runs depend on. None of it is stored."""

    roster: Roster
    limits: Limits
    load_user: LoadUser | None = None
    deps: object = None
    listeners: Listeners = field(default_factory=dict)
    hooks: tuple[Hook, ...] = ()
    """Around the calls of every agent of ours, outside its own."""
