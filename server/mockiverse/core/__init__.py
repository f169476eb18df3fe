"""Errors, values, names, settings and the home."""
