"""Reads SQLite and DuckDB files, and database servers."""
