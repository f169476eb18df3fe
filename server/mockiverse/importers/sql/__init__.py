"""Turns a user's questions, each with its SQL, into dashboard tools and tasks."""
