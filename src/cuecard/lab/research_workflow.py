"""Code drives the team: a plan, research three at a time, a writer and a critic, an approval."""

from pydantic import BaseModel, Field

from cuecard import Agent, Flow, RunContext, StepError, Workflow, tool, workflow
from cuecard.core.model import Model
from cuecard.lab.sales import run_sql

QUESTION = "Research what drove our 2025 growth, and publish a report."
DRAFTS = 3


class Plan(BaseModel):
    title: str
    topics: list[str] = Field(min_length=1, max_length=6)


class Review(BaseModel):
    accepted: bool
    advice: str


@tool(label="Publishing the report", requires_approval=True, idempotent=True)
async def publish(ctx: RunContext, title: str) -> None:
    """Add the report to this conversation's list of published reports."""
    ctx.state.setdefault("published", {})[ctx.call_id] = title


def team(model: str | Model) -> Workflow[str]:
    planner = Agent(
        "planner",
        model=model,
        title="Planning the research",
        instructions=(
            "Give the report a title, and list the breakdowns of revenue that it needs. Orders "
            "have a day, a region and a product, and each product has a category."
        ),
        output_schema=Plan,
    )
    researcher = Agent(
        "researcher",
        model=model,
        title="Researching",
        instructions="Answer with run_sql. Reply with a Markdown table of the rows that it gave.",
        tools=[run_sql],
    )
    writer = Agent(
        "writer",
        model=model,
        title="Writing the report",
        instructions="Write a short report from the notes. Use no figure that they do not hold.",
    )
    critic = Agent(
        "critic",
        model=model,
        title="Reviewing the draft",
        instructions="Accept the draft if figures back each claim. Otherwise say what it lacks.",
        output_schema=Review,
    )

    @workflow(title="Research", members=[planner, researcher, writer, critic], tools=[publish])
    async def research(flow: Flow, input: str) -> str:
        """Research a question about our sales, and publish the report."""
        plan = await flow.run(planner, input)
        notes = await flow.map(researcher, plan.topics, at_once=3)
        task = brief = "\n\n".join([input, *notes])
        for _ in range(DRAFTS):
            report = await flow.run(writer, task)
            review = await flow.run(critic, f"Review this draft.\n\n{report}")
            if review.accepted:
                break
            task = f"{brief}\n\nYour draft:\n{report}\n\nThe critic says: {review.advice}"
        try:
            await flow.call(publish, title=plan.title)
        except StepError as error:
            return f"{report}\n\n**Not published:** {error.code}."
        return f"{report}\n\n**Published**, with your approval."

    return research
