"""The driver for an agent that a language model leads, and all that surrounds a model call."""
