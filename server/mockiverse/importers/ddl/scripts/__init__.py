"""Follows SQL scripts and migrations, to the tables that they would leave.

Each statement, and each part of one, is applied, or is on a list of what has no bearing on tables,
or is reported with its file and line.
"""
