"""Drives agents through tasks: the runner and its agents."""
