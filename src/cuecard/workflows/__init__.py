"""Workflows as users write them: an async function that drives agents and tools."""

from cuecard.workflows.definition import Workflow, workflow
from cuecard.workflows.flow import Flow

__all__ = ["Flow", "Workflow", "workflow"]
