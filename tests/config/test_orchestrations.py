"""Swarms and graphs, as kaboo-workflows writes them."""

import re
from pathlib import Path

import pytest

from cuecard import ConfigError, load
from cuecard.cli import main
from cuecard.testing import Call, Chat, ScriptedModel

AGENTS = """
models: {default: {provider: openai, model_id: m}}
agents:
  a:
  b:
  c: {tools: [./tools.py:pay], interrupt: {tools: [pay], ask_user: false}}
  d:
  typed: {output_schema: ./tools.py:Plan}
  keen: {handoffs: [a]}
  keeper: {history: true}
  far: {url: "http://127.0.0.1:1/agui"}
entry: o
"""
TOOLS = """
from pydantic import BaseModel
class Plan(BaseModel):
    steps: int
def pay() -> str:
    return "Paid"
"""
SWARM = "mode: swarm, entry_name: a, agents: [a, b, c]"


def team(keys, more=""):
    Path("tools.py").write_text(TOOLS)
    Path("team.yaml").write_text(f"orchestrations:\n  o: {{{keys}}}\n  {more}{AGENTS}")
    return load("team.yaml")


def graph(edges, entry="a"):
    pairs = (edge.split(">") for edge in edges.split())
    listed = ", ".join(f"{{from: {source}, to: {to}}}" for source, to in pairs)
    return f"mode: graph, entry_name: {entry}, edges: [{listed}]"


def scripts(**steps):
    return {name: ScriptedModel(script) for name, script in steps.items()}


def to(name):
    return Call(f"transfer_to_{name}")


async def test_each_message_to_a_swarm_starts_at_its_entry():
    models = scripts(a=[to("c"), "A", to("b")], b=["B", "B again"], c=[Call("pay"), to("b")])
    chat = Chat(team(f"{SWARM}, chat_output: b"), models=models)
    await chat.send("One")
    assert (await chat.approve()).text == "B"
    assert [(await chat.send(text)).text for text in ("Two", "Three")] == ["A", "B again"]


@pytest.mark.parametrize(
    ("bound", "speakers"), [("max_handoffs: 3", 3), ("max_iterations: 2", 2), ("", 20)]
)
async def test_a_swarm_fails_past_its_own_bound_in_every_turn(bound, speakers):
    models = scripts(a=[to("b")] * 30, b=[to("a")] * 30)
    chat = Chat(team(f"{SWARM}, {bound}"), models=models)
    for turns in (1, 2):
        assert (await chat.send("Go")).status == "failed"
        assert sum(len(model.requests) for model in models.values()) == turns * speakers


async def test_one_agent_in_two_swarms_hands_off_inside_each():
    swarms = f"s: {{{SWARM}}}\n  t: {{mode: swarm, entry_name: d, agents: [b, d]}}"
    models = scripts(a=[to("b")], b=["B"], d=[to("b")])
    turn = await Chat(team(graph("s>t", "s"), swarms), models=models).send("Go")
    offered = [[tool.name for tool in request.tools] for request in models["b"].requests]
    assert offered == [["transfer_to_a", "transfer_to_c"], ["transfer_to_d"]]
    assert [card.result for card in turn.groups] == ["B", "B"]


async def test_a_swarm_remembers_as_a_member_if_any_of_its_agents_does():
    swarm = "s: {mode: swarm, entry_name: a, agents: [a, keeper]}"
    models = scripts(a=[to("keeper")] * 2, keeper=["Noted: 12.", "Still 12."])
    chat = Chat(team(graph("", "s"), swarm), models=models)
    await chat.send("One")
    await chat.send("Two")
    assert "Noted: 12." in str(models["keeper"].requests[1].messages)


async def test_a_graph_gives_each_node_the_task_and_what_leads_to_it_across_a_pause():
    models = scripts(typed=['{"steps": 2}'], b=["B"], c=[Call("pay"), "C"], d=["D"])
    chat = Chat(team(graph("typed>b typed>c b>d c>d", "typed")), models=models)
    waiting = await chat.send("Write")
    assert [card.status for card in waiting.groups] == ["completed", "completed", "suspended"]
    assert (await chat.approve()).text == "D"
    read = {n: [r.messages[0].content for r in models[n].requests] for n in ("typed", "b", "d")}
    assert read == {
        "typed": ["Write"],
        "b": ['The task:\nWrite\n\nFrom typed:\n{"steps":2}'],
        "d": ["The task:\nWrite\n\nFrom b:\nB\n\nFrom c:\nC"],
    }


@pytest.mark.parametrize(
    ("keys", "reply"),
    [
        (graph("a>b b>d") + ", chat_output: b", "B"),
        (graph("a>b a>b b>d") + ", max_node_executions: 3, reset_on_revisit: true", "D"),
        (graph("a>b a>d"), "From b:\nB\n\nFrom d:\nD"),
    ],
)
async def test_a_graphs_reply_is_its_chat_output_or_its_ends(keys, reply):
    turn = await Chat(team(keys), models=scripts(a=["A"], b=["B"], d=["D"])).send("Go")
    assert (turn.text, [card.result for card in turn.groups]) == (reply, ["A", "B", "D"])


async def test_a_node_that_fails_ends_the_graph():
    models = scripts(typed=["No plan."] * 9, b=["B"])
    turn = await Chat(team(graph("typed>b", "typed")), models=models).send("Go")
    assert (turn.status, len(models["b"].requests)) == ("failed", 0)


MISTAKES = {
    f"{SWARM}, chat_output: d": "chat_output must be one of the swarm's own agents",
    f"{SWARM}, node_timeout: 5": '"node_timeout" is a kaboo-workflows key',
    f"{SWARM}, hooks: []": "Set hooks on its agents.",
    f"{SWARM}, edges: []": '"edges" is for "mode: graph", and the mode is swarm.',
    "entry_name: a, agents: [a]": '"agents" is for "mode: swarm", and the mode is delegate.',
    "mode: swarm, entry_name: a": 'needs the key "agents"',
    "mode: swarm, entry_name: a, agents: [b]": "entry_name must be one of the swarm's own",
    "mode: swarm, entry_name: a, agents: [a, x]": 'agents[1]: there is no agent "x"',
    "mode: swarm, entry_name: a, agents: [a, o]": "is an orchestration, so it cannot be in a swarm",
    "mode: swarm, entry_name: a, agents: [a, far]": "is a remote agent, so it cannot be in a swarm",
    "mode: swarm, entry_name: a, agents: [a, keen]": 'Remove its "handoffs".',
    graph("a>b b>c c>b"): "a cycle: b -> c -> b. A graph has none. Write it in Python with @work",
    graph("a>a"): "edges[0]: the edges form a cycle: a -> a.",
    "mode: graph, entry_name: a, edges: [{from: a, to: b, condition: f}]": (
        "A graph has plain edges only. Write it in Python with @workflow"
    ),
    graph("a>b b>c a>c"): 'edges[2]: paths of different lengths meet at "c"',
    graph("a>b c>b"): 'edges[1]: "c" would never run',
    graph("a>x"): 'edges[0].to: there is no agent "x"',
    graph("a>o"): "the members form a cycle: o -> o.",
    graph("a>b") + ", chat_output: c": "chat_output must be one of the graph's own agents",
    graph("a>b") + ", max_node_executions: 1": "each of the 2 nodes runs once.",
    "mode: graph, entry_name: a, edges: [{to: b}]": 'edges[0] needs the key "from"',
}


@pytest.mark.parametrize(("keys", "message"), MISTAKES.items())
def test_what_would_act_differently_is_refused_by_name(keys, message):
    with pytest.raises(ConfigError, match=rf"^team\.yaml:2: .*{re.escape(message)}"):
        team(keys)


def test_check_draws_a_graph_and_a_swarm(capsys):
    team(graph("a>s a>d"), "s: {mode: swarm, entry_name: b, agents: [b, a]}")
    main(["check", "team.yaml"])
    assert capsys.readouterr().out.splitlines() == [
        'o "O" (graph a -> s + d)',
        '├── a "A" (model m)',
        '├── s "B" (model m, in a swarm)',
        '│   └── hands off to a "A" (model m, in a swarm)',
        '│       └── hands off to b "B" (model m, in a swarm) (as above)',
        '└── d "D" (model m)',
    ]


async def test_a_graph_claims_no_pause_that_its_nodes_lack(serve):
    client = await serve(team(graph("a>b")))
    found = (await client.http.get("/capabilities")).json()
    assert not any(found["humanInTheLoop"].values())
    assert [member["name"] for member in found["multiAgent"]["subagents"]] == ["a", "b"]
