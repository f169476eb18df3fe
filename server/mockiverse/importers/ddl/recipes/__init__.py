"""Writes the recipe that makes up believable rows for a schema."""
