"""Generates the tasks that are made of dashboard calls and searches."""
