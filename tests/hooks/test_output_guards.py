"""What an output guard has not passed is neither sent, stored, traced nor read again."""

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from pydantic import BaseModel
from support.guarding import SECRET, Censor, all_stored, hook
from support.waiting import until

from cuecard import Agent, ReasoningTools, Team
from cuecard.engine.tracing import attributes, trace
from cuecard.testing import Call, Chat, ScriptedModel

BAD = f"It is {SECRET}."


@pytest.fixture
def spans(monkeypatch):
    """Gives all spans so far as one text, with their content."""
    exporter, provider = InMemorySpanExporter(), TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "_tracer", provider.get_tracer("test"))
    monkeypatch.setenv(attributes.CONTENT_VARIABLE, "true")
    return lambda: "".join(span.to_json() for span in exporter.get_finished_spans())


def look() -> str:
    return "Looked."


def thinks(arguments):
    return {"calls": [{"name": "think", "args": arguments}]}


@pytest.mark.parametrize("instead", [None, "***"], ids=["blocked", "replaced"])
@pytest.mark.parametrize(
    "step",
    [
        {"text": BAD},
        {"reasoning": BAD, "text": "Fine."},
        {"text": f"<think>{BAD}</think>Fine."},
        {"text": BAD, "calls": [{"name": "look", "args": {}}]},
        thinks({"thought": BAD}),
        thinks({"thought": "Hm.", "more": [BAD]}),
    ],
    ids=["text", "reasoning", "tagged", "beside a call", "thought", "nested thought"],
)
async def test_every_kind_of_words_passes_the_guards_first(serve, fake, spans, step, instead):
    model, guard = fake.model(step, "Done."), Censor(instead=instead)
    tools = [look, ReasoningTools()]
    client = await serve(Agent("a", model=model, tools=tools, output_guards=[guard]))
    stream = await client.send("Hi")
    await client.send("Again")

    assert stream.last.get("code") == (None if instead else "blocked")
    assert stream.last["usage"][0]["totalTokens"] >= 110
    assert ("It is ***." in str(stream.events)) == ("It is ***." in spans()) == bool(instead)
    assert instead or not stream.of("TOOL_CALL_START")
    assert SECRET not in f"{stream.events}{fake.requests}{all_stored()}{spans()}"


@pytest.mark.parametrize(
    "step",
    [
        {"text": BAD, "stall": "s"},
        {"text": BAD, "finish": None, "done": False, "drop": True},
        {"text": BAD, "finish": "length"},
        thinks(f'{{"thought": "{BAD}'),
    ],
    ids=["stopped", "dropped", "truncated", "half a thought"],
)
async def test_nothing_is_kept_of_words_that_were_cut_short(serve, fake, spans, step):
    model = fake.model(step, "Done.")
    agent = Agent("a", model=model, tools=[ReasoningTools()], output_guards=[Censor("other")])
    async with (client := await serve(agent)).start("Hi") as stream:
        if "stall" in step:
            await until(lambda: fake.stalled["s"])
            await client.cancel()
        await stream.finish()
    assert SECRET not in f"{stream.events}{all_stored()}{spans()}"


@pytest.mark.parametrize("changed", [False, True])
async def test_what_a_provider_wants_back_is_kept_only_with_an_unchanged_reply(changed):
    class Signing(ScriptedModel):
        async def reply(self, request, out):
            await super().reply(request, out)
            out.native = {"signed": BAD}

    guard = Censor(SECRET if changed else "other", instead="***")
    chat = Chat(Agent("a", model=(model := Signing([BAD, "Ok."])), output_guards=[guard]))
    await chat.send("Hi")
    await chat.send("Again")
    assert model.requests[-1].messages[1].native == (None if changed else {"signed": BAD})


async def test_a_members_typed_answer_is_made_of_the_guarded_text():
    class Login(BaseModel):
        password: str

    model, guard = ScriptedModel([f'{{"password": "{SECRET}"}}']), Censor(instead="***")
    clerk = Agent("clerk", model=model, output_schema=Login, output_guards=[guard])
    lead = Team(
        "lead", model=ScriptedModel([Call("clerk", {"input": "Go"}), "Ok."]), members=[clerk]
    )
    turn = await Chat(lead, db="t.db").send("Hi")

    assert turn.tools[0].result == '{"password":"***"}'
    assert SECRET not in f"{turn.events}{all_stored()}"


async def test_guards_see_what_a_hook_returns_even_if_it_asks_to_stream():
    async def streams(ctx, request, proceed):
        return await proceed(request, stream=True)

    async def answers(ctx, request, proceed):
        return BAD

    for around in (streams, answers):
        guards, hooks = [Censor(instead="***")], [hook(around)]
        agent = Agent("a", model=ScriptedModel([BAD]), hooks=hooks, output_guards=guards)
        assert (await Chat(agent).send("Hi")).text == "It is ***."


async def test_a_providers_error_that_quotes_the_reply_is_not_read_again(fake):
    refusal = {"status": 500, "body": {"error": f"error parsing tool call: raw='{BAD}'"}}
    agent = Agent("a", model=fake.model({"attempts": [refusal, "Hi."]}), output_guards=[Censor()])
    assert (await Chat(agent).send("Go")).text == "Hi."
    told = fake.requests[1]["messages"][-1]["content"]
    assert "could not be read" in told and SECRET not in told
