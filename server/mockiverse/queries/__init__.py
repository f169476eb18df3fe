"""The query model, its SQL and its wording."""
