"""What all sources of rows share: choosing, converting and copying rows into a SQLite file."""
