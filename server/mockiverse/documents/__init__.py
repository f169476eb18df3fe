"""Reads, splits, indexes and searches a domain's documents."""
