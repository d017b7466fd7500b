"""Runs a workflow: an async function whose steps are ordinary calls, and which can be replayed."""

from cuecard.engine.workflow.driver import WorkflowDriver
from cuecard.engine.workflow.execution import Execution

__all__ = ["Execution", "WorkflowDriver"]
