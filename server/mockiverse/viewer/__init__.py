"""The operator's side: pages and JSON about runs and their scores. It only reads."""
