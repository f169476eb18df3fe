"""Runs sql_scorer.sql on a home, with nothing of Mockiverse: `python sql_scorer.py HOME`."""

import sqlite3
import sys
from pathlib import Path

home = Path(sys.argv[1]).resolve()
store = sqlite3.connect(f"{(home / 'traces/traces.sqlite').as_uri()}?mode=ro", uri=True)
store.execute("CREATE TEMP TABLE tasks (line TEXT)")
for path in home.glob("tasks/*/*.jsonl"):
    lines = path.read_bytes().splitlines()
    store.executemany("INSERT INTO tasks VALUES (?)", [[line.decode()] for line in lines])
for label, passed, runs in store.execute(Path(__file__).with_suffix(".sql").read_text()):
    print(f"{label}: {passed} of {runs}")
