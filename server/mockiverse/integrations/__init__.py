"""Adapters to other benchmarks and frameworks, one for each."""
