"""The tool record, and the four tool sets."""
