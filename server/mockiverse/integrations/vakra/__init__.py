"""The drop-in for the runner and the evaluator of IBM's VAKRA. See docs/vakra.md."""
