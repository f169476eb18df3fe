"""Finds the columns that hold secrets, and keeps them from the tools."""
