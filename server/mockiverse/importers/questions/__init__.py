"""Reads a user's own questions, and makes tasks of them."""
