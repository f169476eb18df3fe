"""The domain file, the profile of a database, and synthetic rows."""
