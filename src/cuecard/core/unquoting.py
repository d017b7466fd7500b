"""Reads the JSON that a model put inside a string, as in `"[1, 2]"` for a list of integers."""

from collections.abc import Iterator
from typing import Any

from cuecard.core.encoding import loads
from cuecard.core.values import DEEPEST, Json, deeper_than


def unquoted(schema: Json, values: Json) -> Any:
    """`values`, with each string parsed that stands where the schema allows no string."""

    def mend(value: Any, schemas: list[Any], levels: int) -> Any:
        forms = [form for one in schemas for form in _forms(one, schema, set())]
        if not forms:
            return value
        if isinstance(value, str) and not any(map(_takes_text, forms)):
            value = _parsed(value, levels)
        if isinstance(value, dict):
            forms = [form for form in forms if _takes(form, "object")]
            return {
                key: mend(item, [_property(form, key) for form in forms], levels - 1)
                for key, item in value.items()
            }
        if isinstance(value, list):
            forms = [form for form in forms if _takes(form, "array")]
            return [
                mend(item, [_item(form, at) for form in forms], levels - 1)
                for at, item in enumerate(value)
            ]
        return value

    return mend(values, [schema], DEEPEST)


def _parsed(text: str, levels: int) -> object:
    try:
        value = loads(text)
    except ValueError:
        return text
    return text if isinstance(value, str) or deeper_than(value, levels) else value


def _forms(schema: Any, root: Json, followed: set[str]) -> Iterator[Json]:
    """The alternatives that a schema allows. One that is not understood allows anything."""
    if not isinstance(schema, dict):
        yield from [] if schema is False else [{}]
        return
    branches = [one for key in ("anyOf", "oneOf", "allOf") for one in schema.get(key, ())]
    if isinstance(ref := schema.get("$ref"), str) and ref not in followed:
        followed.add(ref)
        branches.append(_referred(ref, root))
    if "type" in schema or "properties" in schema or not (branches or ref):
        yield schema
        return
    for branch in branches:
        yield from _forms(branch, root, followed)


def _referred(ref: str, root: Json) -> object:
    start, *steps = ref.split("/")
    found: Any = root if start == "#" else None
    for step in steps:
        found = found.get(step) if isinstance(found, dict) else None
    return found


def _takes(form: Json, kind: str) -> bool:
    kinds = form.get("type", kind)
    return kind in kinds if isinstance(kinds, list) else bool(kind == kinds)


def _takes_text(form: Json) -> bool:
    choices = [form["const"]] if "const" in form else form.get("enum", [""])
    return _takes(form, "string") and any(isinstance(choice, str) for choice in choices)


def _property(form: Json, key: str) -> object:
    other = "patternProperties" in form or form.get("additionalProperties", True)
    return form.get("properties", {}).get(key, other)


def _item(form: Json, at: int) -> object:
    first = form.get("prefixItems", ())
    return first[at] if at < len(first) else form.get("items", True)
