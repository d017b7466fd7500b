"""Turns what a foreign agent's run left open into pauses of ours."""

from collections.abc import Collection
from datetime import datetime

from cuecard.core.facts import CallPaused, PauseKind
from cuecard.core.values import Json, json_object, new_id, present
from cuecard.engine.relay.tree import Tree
from cuecard.thread.turns import CallState


def pause(tree: Tree, outcome: Json, offered: Collection[str]) -> list[CallState]:
    """The calls that it waits on. `offered` are the front-end tools that it may call."""
    run, listed = tree.run, outcome.get("pendingToolCallIds")
    interrupts = {sent["id"]: sent for sent in outcome.get("interrupts", ())}
    waits = [_interrupt(tree, sent) for sent in interrupts.values()]
    withheld = {tool["name"] for tool in run.inputs.tools} - set(offered)
    for call in list(tree.top.open_below()):
        if call.hidden or call.child or call.waits:
            continue
        name = call.call.name
        if listed:
            pending = call.call.provider_id in listed
        else:  # Before 1.0, a run that ends on a call without a result hands it to the front end.
            last = not interrupts and call in tree.output.trailing.get(call.owner, ())
            pending = (name in offered and call not in tree.replayed) or last
        if pending:
            waits.append(call)
            run.record(CallPaused(call.id, "client"))
        if pending and name in withheld:
            run.emit.open_card(call.owner)
            run.finish(call, f'It did not run: this agent may not call "{name}".', failed=True)
    return waits


def _interrupt(tree: Tree, sent: Json) -> CallState:
    call = tree.output.calls.get(sent.get("toolCallId"))
    details = sent.get("metadata", {})
    if not call or call.result or call.child or call.waits:
        owner = call.owner if call and not call.result else tree.owner(sent.get("subagentRunId"))
        call = tree.output.stand_in(owner, "interrupt")
    else:
        told = present(toolName=call.call.name, args=json_object(call.call.arguments))
        details = told | details | {"label": call.label}
    approval = sent["reason"] == "tool_call"
    if approval:
        fields = sent.get("responseSchema", {}).get("properties")
        details = {"editable": isinstance(fields, dict) and "editedArgs" in fields} | details
    deadline = _deadline(sent.get("expiresAt"))
    interrupt = present(
        id=new_id("int"),
        reason=sent["reason"],
        message=sent.get("message"),
        toolCallId=None if call.hidden else call.id,
        subagentRunId=call.owner.tag,
        responseSchema=sent.get("responseSchema"),
        metadata=details | present(expiresAt=deadline and sent["expiresAt"]),
    )
    kind: PauseKind = "approval" if approval else "question"
    tree.run.record(CallPaused(call.id, kind, interrupt, deadline, sent["id"], tree.run.now()))
    return call


def _deadline(moment: str | None) -> int | None:
    try:
        return int(datetime.fromisoformat(moment or "").timestamp() * 1000)
    except (ValueError, OverflowError):
        return None
