"""The tool record, and the tool sets."""
