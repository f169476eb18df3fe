"""Checks that a run's own calls support its answer."""
