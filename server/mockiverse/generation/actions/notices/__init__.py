"""Draws the notices to staff of a `hard` task, and works out which of its calls they hold back."""
