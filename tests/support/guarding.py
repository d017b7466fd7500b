"""Hooks made of plain functions, guards that keep notes, and what models and stores hold."""

from pathlib import Path

from cuecard import Blocked

SECRET = "hunter2"


def hook(model=None, tool=None):
    """A hook named `Mine` with these two functions as its methods."""
    given = {"around_model": model, "around_tool": tool}
    return type("Mine", (), {name: staticmethod(one) for name, one in given.items() if one})()


class Censor:
    """A guard that blocks `word`, or with `instead` replaces it. `saw` is what it was asked."""

    def __init__(self, word=SECRET, instead=None):
        self.word, self.instead, self.saw = word, instead, []

    async def __call__(self, ctx, text):
        self.saw.append(text)
        if self.word not in text:
            return None
        if self.instead is None:
            raise Blocked("Not here.")
        return text.replace(self.word, self.instead)


def all_read(*agents):
    """Every message that these agents' scripted models were ever given, as one text."""
    return repr([request.messages for agent in agents for request in agent.model.requests])


def all_stored():
    """The bytes of every database in the test's folder."""
    files = list(Path().rglob("*.db*"))
    assert files
    return b"".join(path.read_bytes() for path in files).decode(errors="replace")
