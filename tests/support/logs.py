"""Threads written as facts, for table tests of the pure code that reads them."""

from cuecard.core import facts
from cuecard.thread.fold import Thread


def said(key, role="user", content=None):
    return {"id": key, "role": role, "content": content or key}


def turn(key, *inside, parent=None, ends="completed", resent=False):
    """The facts of a turn whose one run is `run-KEY` and whose message is `KEY?`."""
    return [
        facts.TurnOpened(key, parent, [said(f"{key}?")], resent),
        facts.RunStarted(f"run-{key}", key, 1, 0),
        *inside,
        *([facts.RunEnded(ends)] if ends != "running" else []),
    ]


def reply(invocation, text="", *calls, ending="complete"):
    """A reply whose message id is its text, and whose calls have their names as ids."""
    made = [facts.NewCall(name, name, "{}", name) for name in calls]
    return facts.Replied(invocation, ending, [text] if text else [], text, calls=made)


def result(call, content="done", **fields):
    return facts.CallFinished(call, f"result-{call}", content, **fields)


def asks(call, deadline=None):
    """An approval whose interrupt has the id `ask-CALL`."""
    details = {"label": call, "args": {}, "editable": True}
    interrupt = {"id": f"ask-{call}", "reason": "tool_call", "metadata": details}
    return facts.CallPaused(call, "approval", interrupt, deadline)


def thread_of(*turns):
    return Thread(fact for each in turns for fact in each)
