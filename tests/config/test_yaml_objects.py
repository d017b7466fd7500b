"""The keys of a team file that stand for Python objects and settings: a model, the page, the id."""

from pathlib import Path

import pytest

from cuecard import AGUI, ConfigError, Page, load
from cuecard.testing import Chat

MODELS = """
from cuecard.testing import ScriptedModel
hello, key, number = ScriptedModel(["Hello."]), "sk-very-secret", 4
"""


def team(model="./models.py:hello", more=""):
    Path("desk").mkdir(exist_ok=True)
    Path("desk/models.py").write_text(MODELS)
    Path("desk/page.js").write_text("export const tools = [];")
    Path("desk/team.yaml").write_text(f"agents: {{lead: {{model: '{model}'}}}}\n{more}")
    return load("desk/team.yaml")


async def test_a_model_can_be_an_object_in_a_file():
    assert (await Chat(team()).send("Hi")).text == "Hello."


@pytest.mark.parametrize(
    ("model", "told"),
    [
        ("./models.py:helo", 'Did you mean "hello"?'),
        ("./models.py:key", "is text, and a model object is needed"),
        ("./models.py:number", "int is not a model"),
        ("./models.py", "module is not a model"),
        ("./gone.py:hello", "there is no file ./gone.py"),
    ],
)
def test_a_reference_to_anything_else_is_refused(model, told):
    with pytest.raises(ConfigError, match=r"team\.yaml:1: agents\.lead\.model") as caught:
        team(model)
    assert told in str(caught.value) and "sk-very" not in str(caught.value)


def test_the_files_page_holds_unless_another_is_passed():
    lead = team(more="page: {title: Desk, suggestions: [Hi], script: page.js}")
    assert AGUI(lead).page == Page(title="Desk", suggestions=["Hi"], script="desk/page.js")
    assert [AGUI(lead, page=page).page for page in (Page(), None)] == [Page(), None]
    assert AGUI(team()).page == Page()
    with pytest.raises(ConfigError, match=r"team\.yaml:2: page\.script: .* is not a file"):
        team(more="page: {script: gone.js}")


async def test_the_files_id_keeps_the_threads_of_a_renamed_entry(serve):
    await (await serve(team(), db="x.db")).send("Hi")
    renamed = Path("desk/team.yaml").read_text().replace("lead", "chief")
    for more, count in (("", 0), ("id: /lead", 1)):
        Path("desk/team.yaml").write_text(renamed + more)
        client = await serve(load("desk/team.yaml"), db="x.db")
        assert len((await client.threads())["threads"]) == count
