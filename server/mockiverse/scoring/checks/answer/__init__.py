"""Checks a committed answer against the gold."""
