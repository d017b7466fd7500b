"""Checks a document against the schema, and words what is wrong without quoting a value."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cuecard.config.document import Document, dotted
from cuecard.config.schema import TeamFile
from cuecard.config.sections import BRANCHES, KeyFault
from cuecard.core.errors import ConfigError

MOST_SHOWN = 10
WANTED = {
    "string_type": "must be text. Put quotes around text that starts with [ or {, or holds a colon",
    "string_too_short": "is empty",
    "list_type": "must be a list, such as [first, second]",
    "dict_type": 'must be a mapping, with one "key: value" a line',
    "model_type": 'must be a mapping, with one "key: value" a line',
    "bool_parsing": "must be true or false",
    "int_parsing": "must be a whole number",
    "int_parsing_size": "is too large",
    "float_parsing": "must be a number, such as 60 or 2.5",
}


def validate(document: Document) -> TeamFile:
    try:
        return TeamFile.model_validate(document.root.plain())
    except ValidationError as error:
        faults = error.errors()[:MOST_SHOWN]
    raise ConfigError("\n".join(str(_worded(fault, document)) for fault in faults))


def _worded(fault: ErrorDetails, document: Document) -> ConfigError:
    place = tuple(step for step in fault["loc"] if step not in BRANCHES)
    if isinstance(cause := fault.get("ctx", {}).get("error"), KeyFault):
        return document.at((*place, cause.key)).error(f"{dotted(place)}{cause}")
    if fault["type"] == "missing":
        text = f'{dotted(place[:-1])} needs the key "{place[-1]}"'
    elif fault["input"] is None:
        text = f"{dotted(place)} is empty"
    else:
        wanted = WANTED.get(fault["type"], fault["msg"].replace("Input should", "must"))
        text = f"{dotted(place)} {wanted}"
    return document.at(place).error(f"{text}.")
