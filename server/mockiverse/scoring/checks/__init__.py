"""The checks that decide whether a turn passes."""
