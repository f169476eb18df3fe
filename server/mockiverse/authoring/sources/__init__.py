"""Reads the places that people keep data in, and copies their rows into a SQLite file."""
