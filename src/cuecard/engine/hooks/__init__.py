"""Middleware that calls users' hooks around a model call and around a tool call."""
