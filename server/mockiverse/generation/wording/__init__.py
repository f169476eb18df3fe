"""Puts a generated question into English."""
