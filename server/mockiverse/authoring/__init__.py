"""Makes domains of the user's own data."""
