"""Turns a user's questions, each with its SQL, into dashboard tools and tasks."""

from mockiverse.authoring.queries.importing import import_queries

__all__ = ["import_queries"]
