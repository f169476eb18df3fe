"""Makes questions and action tasks for a mocked API, over its own operations."""
