"""The desk's tools. No money moves: replace their bodies with calls to your own shop."""

from typing import Annotated

from pydantic import Field

from cuecard import RunContext, ToolError, tool

ORDERS = {1042: {"item": "Teapot", "euros": 80}}


@tool(label="Looking up the order")
def find_order(number: int) -> dict:
    """Find an order by its number."""
    if number not in ORDERS:
        raise ToolError(f"There is no order {number}.")
    return ORDERS[number]


@tool(label="Refunding")
def refund(ctx: RunContext, number: int, euros: Annotated[float, Field(gt=0)]) -> str:
    """Pay back all or part of an order."""
    paid = find_order(number)["euros"]
    if euros > paid:
        raise ToolError(f"Order {number} cost only {paid} euros.")
    # Give your payment provider ctx.call_id as the idempotency key.
    return f"Refunded {euros:g} euros on order {number}, approved by {ctx.approved_by or 'you'}."
