"""Measures each retriever beside SQLite's FTS5. See docs/benchmarks.md.

It exits with 1 if `hybrid` falls short on Cranfield.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from mockiverse.core.logs import log_to_stderr
from mockiverse.core.settings import Retriever
from tests.support.ranking import CRANFIELD, ndcg_of_fts5, ndcg_of_retriever

HYBRID_TARGET = 0.42


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("retrievers", nargs="*", type=Retriever, default=list(Retriever))
    parser.add_argument("--collection", type=Path, default=CRANFIELD, help="in BEIR's layout")
    options = parser.parse_args()
    if not options.collection.is_dir():
        sys.exit(f"There is no collection at {options.collection}; see docs/development.md.")
    log_to_stderr()
    print(f"FTS5: nDCG@10 {ndcg_of_fts5(options.collection):.4f}")
    scores = {}
    for retriever in options.retrievers:
        with tempfile.TemporaryDirectory() as scratch:
            started = time.process_time()
            scores[retriever] = ndcg_of_retriever(options.collection, Path(scratch), retriever)
        seconds = time.process_time() - started
        print(f"{retriever}: nDCG@10 {scores[retriever]:.4f}, in {seconds:.0f} s of CPU")
    if options.collection == CRANFIELD and scores.get(Retriever.HYBRID, 1) < HYBRID_TARGET:
        sys.exit(f"hybrid is below {HYBRID_TARGET}.")


if __name__ == "__main__":
    main()
