"""Agno's requirements as interrupts, and the answers back as resolved requirements."""

from typing import Any

import orjson
from agno.run.requirement import RunRequirement

from cuecard.core.encoding import dumps, loads
from cuecard.core.values import Json, plain, present, text_of

APPROVAL = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "reason": {"type": "string"}},
    "required": ["approved"],
}
YES_NO = {"Yes": True, "No": False}
UNANSWERED = "The user did not answer."


def interrupt(need: RunRequirement) -> Json:
    """What it asks, in the shapes of our own approvals and questions."""
    tool: Any = need.tool_execution
    if need.pause_type == "confirmation":
        details = {"toolName": tool.tool_name, "args": plain(tool.tool_args or {})}
        return {
            "reason": "tool_call",
            "responseSchema": APPROVAL,
            "metadata": details | {"editable": False, "answeredByToolMessage": True},
        }
    questions = _questions(need)
    answers = {"type": "array", "minItems": len(questions), "maxItems": len(questions)}
    return {
        "reason": "input_required",
        "message": "\n".join(question["question"] for question in questions),
        "responseSchema": {"type": "object", "properties": {"answers": answers}},
        "metadata": {"questions": questions, "answeredByToolMessage": True},
    }


def _questions(need: RunRequirement) -> list[Json]:
    if need.pause_type == "user_feedback":
        asked = [
            (one.question, [option.label for option in one.options or []], one.multi_select)
            for one in need.user_feedback_schema or []
        ]
    else:
        asked = [
            (one.description or one.name, list(YES_NO) if one.field_type is bool else [], False)
            for one in _open_fields(need)
        ]
    return [
        {"question": text, "options": options, "multiple": multiple, "free_text": not options}
        for text, options, multiple in asked
    ]


def _open_fields(need: RunRequirement) -> list[Any]:
    """If the model has filled in everything, the user is asked for everything."""
    fields = need.user_input_schema or []
    return [one for one in fields if one.value is None] or fields


def return_result(need: RunRequirement, message: Json) -> None:
    tool: Any = need.tool_execution
    tool.tool_call_error = bool(message.get("error"))
    need.set_external_execution_result(message.get("error") or text_of(message["content"]))


def entry_of(need: RunRequirement, message: Json) -> Json:
    """The resume entry that a tool message in the style of Agno's interface stands for."""
    try:
        said = loads(text_of(message["content"]))
    except orjson.JSONDecodeError:
        said = None
    said, error = said if isinstance(said, dict) else {}, message.get("error")
    if error or need.pause_type == "confirmation":
        accepted = not error and said.get("accepted") is True
        said = {"approved": accepted, "reason": said.get("note") or error}
    return {"status": "resolved", "payload": said}


def resolve(need: RunRequirement, entry: Json) -> Json | None:
    """Returns the call's result, for where Agno reports none. `None` if the answer does not fit."""
    payload = entry.get("payload")
    if entry["status"] == "cancelled":
        return refuse(need, "skipped", UNANSWERED)
    if not isinstance(payload, dict):
        return None
    by_status = {"approved": True, "cancelled": False}.get(str(payload.get("status")))
    verdict = payload.get("approved", by_status)
    if verdict is False:
        reason = payload.get("reason")
        return refuse(need, "denied", reason if isinstance(reason, str) else None)
    try:
        match need.pause_type:
            case "confirmation" if verdict is True and by_status is not False:
                need.confirm()  # type: ignore[no-untyped-call]
                return _result("", "success", {"decision": "approved"})
            case "user_input":
                return _fill(need, payload)
            case "user_feedback":
                return _select(need, payload)
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
    return None


def refuse(need: RunRequirement, decision: str, reason: str | None) -> Json:
    """Agno can turn down only a confirmation, so a question becomes one."""
    tool: Any = need.tool_execution
    need.user_input_schema = need.user_feedback_schema = need.confirmation = None
    tool.user_input_schema = tool.user_feedback_schema = tool.confirmed = None
    tool.requires_user_input, tool.requires_confirmation = False, True
    need.reject(reason or None)
    approval = present(decision=decision, reason=reason if decision == "denied" else None)
    return _result(reason or "The user denied this call.", "error", approval)


def _fill(need: RunRequirement, payload: Json) -> Json:
    fields = _open_fields(need)
    if "values" in payload:
        given = [payload["values"].get(one.name, one.value) for one in fields]
    else:
        given = payload["answers"]
    values = {one.name: _typed(one, value) for one, value in zip(fields, given, strict=True)}
    need.provide_user_input(values)
    tool: Any = need.tool_execution
    tool.answered = True
    return _result(dumps(values).decode(), "success")


def _typed(field: Any, value: Any) -> Any:
    """A form gives text, whatever the field's type."""
    kind = field.field_type
    if isinstance(value, str) and kind is not str:
        value = YES_NO[value] if value in YES_NO else loads(value)
    if value is None or (kind is not str and type(value) not in (kind, kind is float and int)):
        raise ValueError(field.name)
    return value


def _select(need: RunRequirement, payload: Json) -> Json:
    questions = _questions(need)
    if "selections" in payload:
        given = [payload["selections"][one["question"]] for one in questions]
    else:
        given = payload["answers"]
    selections = {}
    for one, answer in zip(questions, given, strict=True):
        chosen = answer if isinstance(answer, list) else [answer]
        if not all(isinstance(choice, str) for choice in chosen):
            raise ValueError(one["question"])
        selections[one["question"]] = chosen
    need.provide_user_feedback(selections)
    return _result(dumps(selections).decode(), "success")


def _result(content: str, status: str, approval: Json | None = None) -> Json:
    return {"content": content, "metadata": present(status=status, approval=approval)}
