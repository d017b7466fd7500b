"""`GET /capabilities`, against the schema in `@ag-ui/core`."""

import pytest
from pydantic import BaseModel
from support.front_ends import newsroom

from cuecard import Agent, Limits, ReasoningTools, RemoteAgent, Team, tool, workflow


@pytest.fixture
def capabilities(serve, official):
    async def capabilities(agent, **options):
        client = await serve(agent, **options)
        given = (await client.http.get("/capabilities")).json()
        assert await official.ask("capabilities", value=given) == given
        assert await official.ask("unknownCapabilities", value=given) == []
        return given

    return capabilities


async def test_the_schema_notices_wrong_and_unknown_fields(official):
    with pytest.raises(AssertionError, match="streaming"):
        await official.ask("capabilities", value={"transport": {"streaming": "yes"}})
    misspelt = {"multiAgent": {"subAgents": []}}
    assert await official.ask("unknownCapabilities", value=misspelt) == ["multiAgent.subAgents"]


async def test_a_lone_agent_claims_no_more_than_it_has(capabilities, fake):
    found = await capabilities(Agent("helper", model=fake.model("Hi"), client_tools=[]))
    assert found["identity"] == {"name": "Helper", "type": "cuecard"}
    assert (found["tools"]["supported"], found["tools"]["clientProvided"]) == (False, False)
    assert not any(found["multiAgent"].values())
    assert not any(found["humanInTheLoop"].values())
    assert "reasoning" not in found


async def test_a_team_names_its_members_and_a_deep_approval(capabilities, fake):
    found = await capabilities(newsroom(fake, []))
    assert [member["name"] for member in found["multiAgent"]["subagents"]] == ["desk"]
    assert found["humanInTheLoop"] == {
        "supported": True,
        "interrupts": True,
        "approvals": True,
        "approveWithEdits": False,
    }


async def test_tools_edits_reasoning_and_limits_show(capabilities, fake):
    @tool(requires_approval=True, editable=True)
    def pay(amount: int) -> None:
        """Pay it."""

    agent = Agent("a", model=fake.model("Hi"), instructions="Secret", tools=[pay, ReasoningTools()])
    found = await capabilities(agent, limits=Limits(model_calls_per_run=7))
    [item] = found["tools"]["items"]
    assert (item["name"], item["parameters"]["required"]) == ("pay", ["amount"])
    assert found["humanInTheLoop"]["approveWithEdits"] and found["reasoning"]["supported"]
    assert found["execution"] == {"maxIterations": 7}
    assert "Secret" not in str(found)


async def test_what_only_a_remote_agent_knows_is_left_out(capabilities, fake):
    remote = RemoteAgent(f"{fake.url}/agui", name="far")
    assert (await capabilities(remote)).keys() == {"identity", "transport", "state", "multiAgent"}
    team = Team("lead", model=fake.model("Hi"), members=[remote])
    assert "humanInTheLoop" not in await capabilities(team)


class Receipt(BaseModel):
    euros: int


def refund() -> None: ...


async def test_what_is_behind_a_hand_off_counts(capabilities, fake):
    model = fake.model("Hi")
    billing = Team(
        "billing",
        model=model,
        tools=[refund],
        members=[Agent("clerk", model=model)],
        handoffs=["triage"],
        output_schema=Receipt,
    )
    found = await capabilities(Agent("triage", model=model, handoffs=[billing], client_tools=[]))
    assert [tool["name"] for tool in found["tools"]["items"]] == ["refund"]
    assert found["tools"]["clientProvided"] and found["output"]["structuredOutput"]
    assert found["multiAgent"] == {
        "supported": True,
        "delegation": True,
        "handoffs": True,
        "subagents": [{"name": "clerk", "description": "Clerk"}],
    }


@pytest.mark.parametrize(("returns", "typed"), [(Receipt, True), (str, False), (None, None)])
async def test_a_workflow_is_typed_by_what_it_returns(capabilities, returns, typed):
    async def job(flow, input) -> returns: ...

    found = await capabilities(workflow(tools=[refund])(job))
    assert found.get("output", {}).get("structuredOutput") is typed
    assert found["execution"] == {"maxIterations": Limits.workflow_steps}
    assert [tool["name"] for tool in found["tools"]["items"]] == ["refund"]
    assert (found["tools"]["clientProvided"], found["humanInTheLoop"]["interrupts"]) == (
        False,
        True,
    )
