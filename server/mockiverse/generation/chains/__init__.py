"""Generates SLOT and SEL tasks."""
