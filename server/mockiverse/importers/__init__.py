"""Makes domains and tasks from what a user has: `add` and its readers, one for each input."""
