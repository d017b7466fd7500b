"""The main job on a real model. Opt in with any OpenAI-compatible endpoint:

CUECARD_TEST_BASE_URL=http://127.0.0.1:8080/v1 CUECARD_TEST_MODEL=NAME \
    scripts/test tests/models/test_real_model.py -s

Add CUECARD_TEST_API_KEY where the endpoint needs one.
"""

import itertools
import os
import secrets
from pathlib import Path

import pytest

SETTINGS = ("CUECARD_TEST_BASE_URL", "CUECARD_TEST_MODEL")
TEAM = """
models:
  default:
    provider: openai
    model_id: ${CUECARD_TEST_MODEL}
    params:
      client_args:
        base_url: ${CUECARD_TEST_BASE_URL}
        api_key: ${CUECARD_TEST_API_KEY:-none}
agents:
  lead:
    system_prompt: Pass the user's question to weather_agent, word for word.
    members: [weather_agent]
  weather_agent:
    description: Answers a question about the weather.
    system_prompt: Call get_temperature.
    tools: [./tools.py:get_temperature]
"""
TOOLS = '''
def get_temperature(city: str) -> str:
    """Get the temperature in a city."""
    return "It is {degrees} degrees in " + city + "."
'''


def condensed(events):
    """One line an event, with each run of deltas joined."""
    shown = ("name", "toolCallName", "content", "result", "message", "usage")
    for (kind, card), group in itertools.groupby(
        events, lambda event: (event["type"], event.get("subagentRunId"))
    ):
        alike = list(group)
        deltas = [event["delta"] for event in alike if "delta" in event]
        details = [event[key] for event in alike for key in shown if key in event]
        if deltas:
            details.append(f"{''.join(deltas)!r} in {len(deltas)} deltas")
        yield " ".join(map(str, [f"  {kind}" if card else kind, *details]))


@pytest.mark.skipif(not all(map(os.environ.get, SETTINGS)), reason=f"set {' and '.join(SETTINGS)}")
@pytest.mark.timeout(900)
async def test_a_served_team_answers_through_a_delegate_that_calls_a_tool(spawn, connect):
    degrees = str(31 + secrets.randbelow(9))
    Path("team.yaml").write_text(TEAM)
    Path("tools.py").write_text(TOOLS.format(degrees=degrees))
    server = await spawn("cuecard", "serve", "team.yaml")
    stream = await connect(server.url, timeout=300).send("What is the temperature in Paris?")
    print("", *condensed(stream.events), sep="\n")

    assert stream.outcome == "success"
    card = stream.of("SUBAGENT_STARTED", name="weather_agent")[0]["subagentRunId"]
    assert degrees in stream.of("TOOL_CALL_RESULT", subagentRunId=card)[0]["content"]
    assert degrees in stream.one("SUBAGENT_FINISHED", subagentRunId=card)["result"]
    assert degrees in stream.text
    assert stream.last["usage"][0]["outputTokens"] > 0
