"""Runs Mockiverse and its peers in turn on the same work. See docs/benchmarks.md."""
