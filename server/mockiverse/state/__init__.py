"""A run's changes, and its private view of the database. A domain's file is never written."""
