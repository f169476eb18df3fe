"""Checks the rows that a run has changed."""
