"""Agents that try to pass with no language model. See docs/benchmarks.md."""
