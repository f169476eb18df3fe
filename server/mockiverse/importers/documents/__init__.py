"""Unpacks what a wiki or an office exports, and turns its pages into Markdown."""
