"""Builds a synthetic database from the recipe in a domain file."""
