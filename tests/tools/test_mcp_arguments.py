"""How arguments are checked against an MCP server's schema."""

from typing import Annotated

import pytest
from pydantic import Field
from support.mcp_hosting import clerk, results
from support.servers import serving

from cuecard import MCPClient, ToolError
from cuecard.core.arguments import checked_arguments
from cuecard.testing import Call


async def test_a_unicode_pattern_is_checked_and_quoted_json_is_read(serve, cleanup):
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("hotel", log_level="ERROR")

    @server.tool()
    def book(name: Annotated[str, Field(pattern=r"^[\p{L} ]+$")], rooms: list[int]) -> str:
        return f"{name} has {rooms}"

    url = await cleanup.enter_async_context(serving(server.streamable_http_app())) + "/mcp"
    calls = [Call("book", {"name": name, "rooms": "[1, 2]"}) for name in ("Zoë Ng", "R2")]
    client = await serve(clerk([MCPClient("hotel", url=url)], calls))
    booked, refused = results(await client.send("Book"))
    assert booked == "Zoë Ng has [1, 2]"
    assert refused.startswith("It did not run. Its arguments are wrong: name: 'R2' does not match")


def checked(schema, value):
    whole = {
        "properties": {"a": schema, "n": {"type": "integer"}},
        "$defs": {"L": {"type": "array"}},
    }
    return checked_arguments(whole, {"a": value, "n": "1"})["a"]


@pytest.mark.parametrize(
    ("schema", "given", "expected"),
    [
        ({"type": "boolean"}, "true", True),
        ({"enum": [1, 2]}, "2", 2),
        ({"anyOf": [{"$ref": "#/$defs/L"}, {"type": "null"}]}, '["[1]"]', ["[1]"]),
        ({"type": "array", "items": {"type": "object"}}, ['{"b": "1"}'], [{"b": "1"}]),
        ({"type": ["string", "array"]}, "[1]", "[1]"),
        ({}, "[1]", "[1]"),
        ({"pattern": r"^(?<year>\d{4})$"}, "2026", "2026"),
        ({"pattern": r"^(?=\p{Lu})\p{L}+$"}, "Zoë", "Zoë"),
        (
            {"patternProperties": {r"^\p{L}$": {}}, "additionalProperties": False},
            {"é": 1},
            {"é": 1},
        ),
    ],
)
def test_what_fits_the_schema_passes(schema, given, expected):
    assert repr(checked(schema, given)) == repr(expected)


def test_a_pattern_that_cannot_be_read_here_lets_no_other_fault_pass():
    schema = {"properties": {"a": {"pattern": r"(?=\p{L})"}, "n": {"type": "integer"}}}
    with pytest.raises(ToolError, match="n: 'many' is not of type"):
        checked_arguments(schema, {"a": "x", "n": "many"})
