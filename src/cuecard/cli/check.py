"""`cuecard check`."""

import json
import sys

from cuecard.cli.sources import entry_agent, key_warnings
from cuecard.cli.tree import tree
from cuecard.config.json_schema import json_schema
from cuecard.config.references import split_reference
from cuecard.core.errors import ConfigError
from cuecard.engine.roster import Roster
from cuecard.serving import check_groups, serving_of
from cuecard.terminal.printing import say


def check(*sources: str, schema: bool = False) -> None:
    """Validate team files, and print their agents, tools and hand-offs.

    It imports the tool files, and calls no model or MCP server.

    Args:
        sources: YAML files, which are merged, or one agent as `module:name` or `file.py:name`.
        schema: Print the JSON Schema of team files instead, for an editor.
    """
    if schema:
        if sources:
            raise ConfigError("--schema takes no file. Write: cuecard check --schema > FILE")
        say(json.dumps(json_schema(), indent=2))
        return
    entry = entry_agent(sources)
    roster, serving = Roster(entry), serving_of(entry)
    if not split_reference(sources[0])[1]:  # In Python it is the `AGUI` that defines the groups.
        check_groups(roster, serving.approvers)
    for line in tree(roster):
        say(line.replace("\n", "\\n"))
    if serving.auth:
        say("Callers need a JWT.")
    for group, rule in serving.approvers.items():
        say(f'The approvers "{group}" have "{rule.contains}" in the claim "{rule.claim}".')
    for warning in key_warnings(entry):
        say(warning, sys.stderr)
