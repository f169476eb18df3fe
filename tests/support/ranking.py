"""Measures a retriever on a test collection, through the tool that an agent calls."""

import json
import math
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

from mockiverse.core.search_terms import terms
from mockiverse.documents.corpus import find_files, read_documents
from mockiverse.documents.passages import passages_of
from tests.support.in_process import Local
from tests.support.needs import PUBLIC

CRANFIELD = PUBLIC / "data/retrieval/cranfield"


def ndcg_of_retriever(collection, scratch, retriever):
    """`collection` is a folder in BEIR's layout."""
    one_table = "CREATE TABLE t (id INTEGER PRIMARY KEY)"
    local = Local.of_sql(scratch, one_table, collection / "corpus.jsonl", retriever=retriever)

    def search(question):
        results = local.call("query_made", question=question)["results"]
        return [result["metadata"]["doc_id"] for result in results]

    return _ndcg_at_10(collection, search)


def ndcg_of_fts5(collection):
    """SQLite's own BM25 and stemmer, with the same passages and stop words."""
    documents = read_documents(find_files(collection / "corpus.jsonl")[0])
    passages = [(d.id, passage.with_title) for d in documents for passage in passages_of(d)]
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE p USING fts5(id UNINDEXED, text, tokenize = porter)")
        index.executemany("INSERT INTO p VALUES (?, ?)", passages)

        def search(question):
            words = (f'"{word}"' for word in re.findall(r"\w+", question) if terms(word))
            best = "SELECT id FROM p WHERE p MATCH ? ORDER BY rank LIMIT 10"
            return [document for (document,) in index.execute(best, [" OR ".join(words)])]

        return _ndcg_at_10(collection, search)


def _ndcg_at_10(collection, search):
    relevant = defaultdict(set)
    for line in (collection / "qrels/test.tsv").read_text().splitlines()[1:]:
        query, document, grade = line.split("\t")
        if int(grade) > 0:
            relevant[query].add(document)
    queries = map(json.loads, (collection / "queries.jsonl").read_text().splitlines())
    questions = {query["_id"]: query["text"] for query in queries}
    scores = []
    for query, wanted in relevant.items():
        # A second passage of one document takes a place in the ten, and earns nothing.
        ranked = search(questions[query])
        gain = sum(1 / math.log2(ranked.index(document) + 2) for document in wanted & set(ranked))
        scores.append(gain / sum(1 / math.log2(n + 2) for n in range(min(len(wanted), 10))))
    return sum(scores) / len(scores)
