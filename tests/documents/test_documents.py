import codecs
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mockiverse.core.errors import InputError
from mockiverse.core.search_terms import question_terms, terms, without_repeats
from mockiverse.core.settings import Retriever
from mockiverse.documents.corpus import find_files, read_documents
from mockiverse.documents.passages import PASSAGE_CHARACTERS, split
from tests.support.cluster import wait_until
from tests.support.in_process import Local
from tests.support.needs import embedding_model, public_data
from tests.support.processes import cli, make_database, serving
from tests.support.ranking import CRANFIELD, ndcg_of_fts5, ndcg_of_retriever

ONE_TABLE = "CREATE TABLE t (id INTEGER PRIMARY KEY)"
FILLER = "Nothing of note happened on this day.\n\n" * 120


@pytest.fixture(scope="module", params=list(Retriever))
def library(request, tmp_path_factory):
    if request.param is Retriever.HYBRID:
        embedding_model()
    folder = tmp_path_factory.mktemp("documents")
    files = {
        "films/alien.md": "# Alien: Covenant\n\nJohn Logan wrote the 2017 film.",
        "languages.TXT": "C++ is not C. Crème brûlée is neither.",
        "diary.md": f"# Lighthouse diary\n\n{FILLER}A walrus came ashore.\n\n{FILLER}",
        "tokyo.txt": "東京は日本の首都です。",
        "hives.txt": "Feed the bees in autumn.",
        "shed.txt": "Paint the garden shed, the fence and the gate.",
        ".hidden/secret.md": "walrus",
    }
    for name, text in files.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    return Local.of_sql(folder, ONE_TABLE, folder / "docs", retriever=request.param)


def found(library, question, **options):
    return library.call("query_made", question=question, **options)["results"]


@pytest.mark.parametrize(
    ("question", "document"),
    [
        ("Who wrote Alien: Covenant (2017)?", "films/alien.md"),
        ("C++ OR NOT", "languages.TXT"),
        ("CREME brulee", "languages.TXT"),
        ('title:"films AND unheardofword', "films/alien.md"),
        ("日本の首都", "tokyo.txt"),
    ],
)
def test_punctuation_and_operators_are_only_text(library, question, document):
    assert found(library, question)[0]["metadata"]["doc_id"] == document


LONG_QUESTION = (
    "I keep bees behind the garden shed, near a fence and a gate. Last winter my bees were weak, "
    "and my neighbour's bees died. What do bees need, and when do bees need it? I love my bees."
)


def test_a_long_question_is_about_the_word_that_it_repeats(library):
    ranked = [result["metadata"]["doc_id"] for result in found(library, LONG_QUESTION)]
    assert ranked[:2] == ["hives.txt", "shed.txt"]


def test_a_repeat_in_a_short_question_has_no_weight(library):
    question = "bees bees bees bees bees by the garden shed, fence and gate"
    assert found(library, question)[0]["metadata"]["doc_id"] == "shed.txt"


@given(
    st.lists(
        st.sampled_from(["Bees", "bee's", "the", "ÉTÉ", "ete", "a_b", "東京", "ﬁn"]) | st.text()
    )
)
def test_a_question_without_repeats_has_each_of_its_terms_once(words):
    question = " ".join(words * 3)
    assert question_terms(without_repeats(question)) == list(dict.fromkeys(terms(question)))


@pytest.mark.parametrize("question", ["???", "", "the of", "*"])
def test_a_question_with_no_terms_finds_nothing(library, question):
    assert found(library, question) == []


@settings(max_examples=150)
@given(st.text() | st.text("\"'()[]{}:*?~^+-\\/ ANDORTalien\0"))
@pytest.mark.quick
def test_any_text_is_a_safe_question(library, question):
    assert all(math.isfinite(result["score"]) for result in found(library, question))


def test_a_long_document_gives_the_passage_that_matches(library):
    (result,) = found(library, "walrus")
    assert "A walrus came ashore." in result["text"]
    assert len(result["text"]) <= PASSAGE_CHARACTERS
    assert result["metadata"] == {"title": "Lighthouse diary", "doc_id": "diary.md"}
    assert len(found(library, "lighthouse", n_results=3)) == 3
    assert found(library, "lighthouse", n_results=0) == []


@given(
    st.lists(
        st.sampled_from(["word ", "end. ", "\n\n", "\n# H\n", "x" * 700, " " * 900]), max_size=60
    )
)
def test_passages_are_short_and_lose_nothing(pieces):
    text = "".join(pieces)
    passages = list(split(text))
    assert all(0 < len(passage) <= PASSAGE_CHARACTERS for passage in passages)
    assert "".join("".join(passages).split()) == "".join(text.split())


def read(path):
    return [(d.id, d.title, d.text) for d in read_documents(find_files(path)[0])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_text_is_read_however_it_was_saved(tmp_path, encoding, newline):
    text = "# Café €\n\nThe café on the ground floor opens at nine, and takes cards."
    (tmp_path / "a.md").write_text(text, encoding=encoding, newline=newline)
    assert read(tmp_path) == [("a.md", "Café €", text)]


def test_json_lines_may_have_a_mark_blank_lines_and_numeric_ids(tmp_path):
    lines = (
        '{"_id": 0, "page_content": "a\u2028b"}\r\n\r\n{"ID": "x", "Title": "T", "Text": null}\r\n'
    )
    (tmp_path / "c.jsonl").write_bytes(codecs.BOM_UTF8 + lines.encode())
    assert read(tmp_path / "c.jsonl") == [("0", "", "a\u2028b"), ("x", "T", "")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"_id": "2", "text": "cut', "line 2"),
        ('{"_id": "2", "body": "b"}', "line 2: it has no text"),
        ('{"_id": "1", "text": "b"}', "line 2 repeats the id 1"),
        ("[1]", "line 2: this is not an object"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    (tmp_path / "c.jsonl").write_text('{"_id": "1", "text": "a"}\n' + line)
    with pytest.raises(InputError, match=message):
        read(tmp_path)


def test_every_passage_of_a_long_table_has_its_header_and_whole_rows():
    header = "| Part | Price |\n| --- | --- |\n"
    rows = [f"| Bolt no. {n}. Zinc. | {n} |" for n in range(300)]
    *passages, last = split(f"Prices.\n\n{header}" + "\n".join(rows) + f"\n\n{FILLER}")
    tabular = [passage for passage in passages if "Bolt" in passage]
    assert len(tabular) > 5
    assert all(header in passage and len(passage) <= PASSAGE_CHARACTERS for passage in tabular)
    assert [line for passage in tabular for line in passage.split("\n") if "Bolt" in line] == rows
    assert "|" not in last


@public_data
@pytest.mark.parametrize("retriever", [Retriever.TANTIVY, Retriever.WHOOSH])
def test_ranking_on_cranfield(tmp_path, retriever):
    """`benchmarks/retrieval.py` measures `hybrid`, which takes a minute to embed the corpus."""
    score = ndcg_of_retriever(CRANFIELD, tmp_path, retriever)
    print(f"nDCG@10 with {retriever}: {score:.3f}")
    assert score >= max(0.37, ndcg_of_fts5(CRANFIELD) - 0.002)


def test_a_running_server_follows_documents_that_are_edited_in_place(tmp_path):
    (tmp_path / "docs/rules").mkdir(parents=True)
    (tmp_path / "docs/rules/parking.md").write_text("Parking costs 4 euros.")
    (tmp_path / "docs/rules/private.md").write_text("The parking barrier opens with 2468.")
    home, source = tmp_path / "home", make_database(tmp_path / "t.db", ONE_TABLE)
    cli(home, "add", "site", source, "--documents", tmp_path / "docs")
    rules = home / "documents/site/rules"
    with serving(home) as http:

        def texts():
            reply = http.get("/domains/site/documents/tools/query_site?question=parking")
            return {result["text"] for result in reply.json().get("results", [])}

        assert len(texts()) == 2
        (rules / "parking.md").write_text("Parking is free.")
        wait_until(lambda: "Parking is free." in texts(), 60)
        (rules / "private.md").unlink()
        wait_until(lambda: texts() == {"Parking is free."}, 60)
        (rules / "night.md").write_text("No parking at night.")
        wait_until(lambda: len(texts()) == 2, 60)


def test_a_stored_task_of_version_1_still_finds_its_passage(tmp_path):
    """When each word counted once, the long question found the page about the shed first."""
    pages = [{"_id": f"bees-{n}", "text": f"Bees swarm, says note {n}."} for n in range(12)]
    pages += [{"_id": f"other-{n}", "text": f"Rain fell on day {n}."} for n in range(100)]
    pages.append({"_id": "shed", "text": "Paint the shed turquoise."})
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    local = Local.of_sql(tmp_path, ONE_TABLE, tmp_path / "pages.jsonl")
    assert "shed" not in [result["metadata"]["doc_id"] for result in found(local, LONG_QUESTION)]
    search = {"tool": "query_made", "arguments": {"question": LONG_QUESTION}, "source": "documents"}
    search["evidence"] = {"doc_id": "shed", "values": ["turquoise"]}
    task = {"version": 1, "id": "made-1", "domain": "made", "kind": "documents"}
    task |= {"toolsets": ["documents"], "fingerprint": local.catalogue.content().fingerprint}
    turn = {"question": LONG_QUESTION, "answer": [["turquoise"]], "sql": None, "gold": [search]}
    (tmp_path / "home/tasks/own").mkdir(parents=True)
    (tmp_path / "home/tasks/own/made.jsonl").write_text(json.dumps(task | {"turns": [turn]}))
    assert "1 of 1" in cli(tmp_path / "home", "tasks", "verify", "--suite=own").stdout
