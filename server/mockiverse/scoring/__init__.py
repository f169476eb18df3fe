"""Verdicts and metrics, from traces and tasks alone."""
