"""Drives agents through tasks: the runner, its agents, and the Python API."""
