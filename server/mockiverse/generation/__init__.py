"""Generates tasks from a seed, with no language model, and verifies them."""
