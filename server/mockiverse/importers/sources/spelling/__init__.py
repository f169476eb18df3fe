"""Decides what a column of text means, for files and databases alike."""
