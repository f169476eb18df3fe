"""Measures each retriever on Cranfield. Run it as `python -m benchmarks.retrieval [RETRIEVER]...`.

It exits with 1 if `hybrid` falls short. See docs/benchmarks.md.
"""

import sys
import tempfile
import time
from pathlib import Path

from mockiverse.core.logs import log_to_stderr
from mockiverse.core.settings import Retriever
from tests.support import cranfield

HYBRID_TARGET = 0.42


def main():
    if not cranfield.FOLDER.is_dir():
        sys.exit("The public data is absent; see docs/development.md.")
    log_to_stderr()
    scores = {}
    for retriever in map(Retriever, sys.argv[1:] or Retriever):
        with tempfile.TemporaryDirectory() as scratch:
            started = time.process_time()
            scores[retriever] = cranfield.ndcg_at_10(Path(scratch), retriever)
        seconds = time.process_time() - started
        print(f"{retriever}: nDCG@10 {scores[retriever]:.4f}, in {seconds:.0f} s of CPU")
    if scores.get(Retriever.HYBRID, 1) < HYBRID_TARGET:
        sys.exit(f"hybrid is below {HYBRID_TARGET}.")


if __name__ == "__main__":
    main()
