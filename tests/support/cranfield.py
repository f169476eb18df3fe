"""Measures a retriever on the Cranfield collection, through the tool that an agent calls."""

import json
import math
from collections import defaultdict

from tests.support.in_process import Local
from tests.support.needs import PUBLIC

FOLDER = PUBLIC / "data/retrieval/cranfield"


def ndcg_at_10(scratch, retriever):
    one_table = "CREATE TABLE t (id INTEGER PRIMARY KEY)"
    local = Local.of_sql(scratch, one_table, FOLDER / "corpus.jsonl", retriever=retriever)
    relevant = defaultdict(set)
    for line in (FOLDER / "qrels/test.tsv").read_text().splitlines()[1:]:
        query, document, grade = line.split("\t")
        if int(grade) > 0:
            relevant[query].add(document)
    scores = []
    for query in map(json.loads, (FOLDER / "queries.jsonl").read_text().splitlines()):
        # A second passage of one document takes a place in the ten, and earns nothing.
        results = local.call("query_made", question=query["text"])["results"]
        ranked, wanted = [r["metadata"]["doc_id"] for r in results], relevant[query["_id"]]
        gain = sum(1 / math.log2(ranked.index(document) + 2) for document in wanted & set(ranked))
        scores.append(gain / sum(1 / math.log2(n + 2) for n in range(min(len(wanted), 10))))
    assert len(scores) == 225
    return sum(scores) / len(scores)
