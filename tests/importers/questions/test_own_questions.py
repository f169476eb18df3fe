"""`tasks add`."""

import json
import shutil

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.questions.document_tasks import add_questions
from mockiverse.importers.questions.entries import read_entries
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import cli

pytestmark = pytest.mark.quick

HEADER = "question,answer,document\n"
LEAVE = "How many days of paid leave are there?,twenty-eight,handbook.pdf\n"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    files = {
        "it/faq.md": "# Laptops\n\nA laptop may cost $1,250.50 at most. Ask Zoë Marsh for one.",
        "hr/faq.md": "# Parking\n\nThe garage closes at 22:00. Its code is 0042 until 3 May 2031.",
    }
    for name, text in files.items():
        (folder / "docs" / name).parent.mkdir(parents=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    shutil.copy(ROOT / "tests/data/documents/handbook.pdf", folder / "docs/hr")
    Local.of_sql(folder, "CREATE TABLE t (id INTEGER PRIMARY KEY)", folder / "docs")
    return folder / "home"


@pytest.fixture
def home(made, tmp_path):
    return shutil.copytree(made, tmp_path / "home")


@pytest.fixture
def add(home, tmp_path):
    def add(rows):
        (tmp_path / "q.csv").write_text(HEADER + rows, encoding="utf-8")
        return add_questions(Settings(home=home), tmp_path / "q.csv", None, "own")

    return add


def written(home):
    return [json.loads(line) for line in (home / "tasks/own/made.jsonl").read_bytes().splitlines()]


def test_the_default_domain_is_the_only_one_with_documents(made, home, add):
    add_domain(Home(home), "bare", Addition(str(made.parent / "source.sqlite")))
    add(LEAVE)
    assert [task["domain"] for task in written(home)] == ["made"]


def test_questions_become_tasks_that_the_oracle_passes(home, tmp_path):
    rows = (
        f'{LEAVE}What may a laptop cost?,"$1,250.50",Laptops\n'
        "Who do I ask for a laptop?,zoë marsh,C:\\wiki\\IT\\faq.md\n"
        "What is the garage's code?,0042,hr/faq\nWhat is the hotel limit in Zürich?,240,handbook\n"
        'Until when does the garage code hold?,"May 3rd, 2031",Parking'
    )
    (tmp_path / "q.csv").write_text(HEADER + rows, encoding="utf-8")
    assert "6 tasks added to the suite own." in cli(home, "tasks", "add", tmp_path / "q.csv").stdout
    turns = [task["turns"][0] for task in written(home)]
    assert [(turn["answer"], turn["gold"][0]["evidence"]["doc_id"]) for turn in turns] == [
        ([["twenty-eight"]], "hr/handbook.pdf"),
        ([["1250.50"]], "it/faq.md"),
        ([["zoë marsh"]], "it/faq.md"),
        ([["0042"]], "hr/faq.md"),
        ([[240]], "hr/handbook.pdf"),
        ([["2031-05-03"]], "hr/faq.md"),
    ]
    cli(home, "run", "--agent", "oracle", "--suite", "own")
    runs = json.loads(cli(home, "score", "--json").stdout)["runs"]
    assert [run["passed"] for run in runs] == [True] * 6


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("When does the garage close?,23:00,Parking", 'hr/faq.md does not state "23:00"'),
        ("When does the garage close?,22:00,faq.md", "could be hr/faq.md or it/faq.md"),
        ("When does the garage close?,22:00,hr/fq.md", "Did you mean hr/faq.md"),
        ("Until when can I fetch my car?,22:00,Parking", "does not find it"),
        ("Does the garage close at 22:00?,22:00,Parking", "gives its answer away"),
        ("Is there a garage?,Yes,Parking", "a yes or a no"),
        ("Who has laptops?,,Laptops", "It has no answer"),
        ("Who, then?,Zoë,Laptops", "more cells than the header"),
        (LEAVE.upper(), "Line 2 asks the same"),
    ],
)
def test_a_question_that_makes_no_task_is_listed_with_the_cause(add, home, row, reason):
    (skipped,) = add(LEAVE + row).skipped
    assert skipped["place"] == "Line 3"
    assert reason in skipped["reason"]
    assert len(written(home)) == 1


def test_adding_again_updates_a_task_and_keeps_the_others(add, home):
    first, second = add(LEAVE + "Who do I ask for a laptop?,Zoë,Laptops").added
    assert add(LEAVE).unchanged == [first]
    assert add("who do I ask for a laptop,Zoë Marsh,Laptops").updated == [second]
    answers = {task["id"]: task["turns"][0]["answer"] for task in written(home)}
    assert answers == {first: [["twenty-eight"]], second: [["Zoë Marsh"]]}


def test_if_no_question_is_fit_nothing_is_written(home, tmp_path):
    (tmp_path / "q.csv").write_text(HEADER + "Why?,because,nowhere")
    done = cli(home, "tasks", "add", tmp_path / "q.csv", status=2)
    assert 'Line 2: There is no document "nowhere"' in done.stdout
    assert not (home / "tasks/own").exists()


RECORD = '{"Question": "Où, then?", "expected answer": [5], "source": "a.md"}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", "Ours\r\n\r\nSource;Question;Answer\r\n;;\r\na.md;Où, then?;5".encode("cp1252")),
        ("q.txt", "question\tanswer\tdoc_id\tby\nOù, then?\t5\ta.md\tme\n".encode("utf-16")),
        ("q.csv", 'question,answer,document\n"Où,\nthen?",5,a.md,\n'.encode("utf-8-sig")),
        ("q.jsonl", f"\n{RECORD}\n".encode()),
        ("q.json", f"[{RECORD}]".encode()),
        ("q.json", f'{{"questions": [{RECORD}]}}'.encode()),
    ],
)
def test_questions_are_read_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (entry,) = read_entries(tmp_path / name, None, [])
    assert (entry.question, entry.answer, entry.document) == ("Où, then?", "5", "a.md")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.csv", "question,answer\na,b\n", "needs a header with the columns"),
        ("q.csv", HEADER, "has no questions"),
        ("q.csv", HEADER + 'a,"b,c\nd,e,f\n', "line 2: a quoted cell is not closed"),
        ("q.json", '[{"question": "a"},\n]', "is not JSON"),
        ("q.xlsx", "PK\0", "Save it as CSV"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_entries(tmp_path / name, None, [])
