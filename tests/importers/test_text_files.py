"""Encodings, for each kind of file that a user gives."""

# ruff: noqa: RUF001

import json
import re
from dataclasses import replace

import pytest
from faker import Faker

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.text_files import TextFile
from mockiverse.documents.corpus import read_documents
from mockiverse.domains.spec import Reading
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.questions.entries import read_entries
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

pytestmark = pytest.mark.quick

PEOPLE = {
    "cp1250": "Małgorzata Wójcik;Świnoujście\nJiří Čapek;České Budějovice",
    "cp1251": "Пётр Смирнов;Казань\nДарья Юрьева;Пермь",
    "cp1252": "François Lefèvre;Besançon\nJürgen Weiß;Düsseldorf",
    "cp1253": "Γιώργος Παπαδόπουλος;Θεσσαλονίκη\nΕλένη Νικολάου;Πάτρα",
    "shift_jis": "鈴木一郎;横浜\n高橋さくら;名古屋",
    "gbk": "王小明;广州\n张丽华;重庆",
    "mac-roman": "François Lefèvre;Besançon\nJürgen Weiß;Düsseldorf",
    "utf-16-be": "Zoë Ōta;Århus\nAl;Oslo",
}


def rows_of(home, name):
    return plain_sql(home / f"databases/{name}/{name}.sqlite", f"SELECT * FROM {name}")


@pytest.mark.parametrize(("encoding", "people"), PEOPLE.items())
def test_the_encoding_is_found_however_late_its_first_letter_comes(tmp_path, encoding, people):
    text = "name;city\n" + "Al Lee;Leeds\n" * 30_000 + people
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    notes = []
    assert TextFile(tmp_path / "a.csv").read(notes) == text
    assert len(notes) == (not encoding.startswith("utf"))


@pytest.mark.parametrize(
    "text",
    [
        "item,price\nTea,£2.50\nCake,£3.00\nSoup,£4.25\n",
        "A café voucher is valid for 90 days and is worth £5.",
        "room,reading\n" + "Hall,21°C\nCellar,9°C\n" * 20,
        "part,size\nFilter,5µm\nSieve,40µm\n",
        "shop,town\nPete’s,Hull\nTwizzle®,Bath\n",
        "item;price\nTea;2,50 €\nCrème brûlée;4,25 €\n",
        "id,name,city\n1,Tom Hill,Leeds\n2,José Smith,Bath\n3,Ann Wood,York\n",
    ],
)
def test_windows_1252_keeps_its_signs(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    assert TextFile(tmp_path / "a.txt").read() == text


def test_a_guess_is_shown_for_every_kind_of_source_and_can_be_overruled(tmp_path):
    text = PEOPLE["cp1251"].partition("\n")[0]
    data, home = text.encode("cp1251"), Home(tmp_path / "home")
    for name, content in {"a.csv": b"name;city\n" + data, "a.txt": data, "a.html": data}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "a.sql").write_bytes(b"CREATE TABLE t (id INT); -- " + data)
    plain = make_database(tmp_path / "plain.db", "CREATE TABLE t (name TEXT)")
    cell = f"CREATE TABLE t AS SELECT CAST(x'{data.hex()}' AS TEXT) AS name"
    additions = [
        *(Addition(str(tmp_path / name)) for name in ("a.csv", "a.sql")),
        Addition(str(make_database(tmp_path / "a.db", cell))),
        *(Addition(str(plain), tmp_path / name) for name in ("a.txt", "a.html")),
    ]
    for number, addition in enumerate(additions):
        notes = " ".join(add_domain(home, f"a{number}", addition).notes)
        assert "read as Windows-1251, which gives the characters П ё т р" in notes
    add_domain(home, "a", replace(additions[0], reading=Reading(encoding="cp1252")))
    assert rows_of(home.root, "a") == [tuple(data.decode("cp1252").split(";"))]


def test_polish_names_keep_their_letters(tmp_path):
    faker = Faker("pl_PL")
    for seed in range(30):
        faker.seed_instance(seed)
        text = "\n".join([*(faker.name() for _ in range(60)), "Ewa Leśna"])
        (tmp_path / "a.csv").write_bytes(text.encode("cp1250"))
        assert TextFile(tmp_path / "a.csv").read() == text


@pytest.mark.parametrize(
    ("locale", "encoding"), [("ja_JP", "euc-jp"), ("de_DE", "mac-roman"), ("pt_BR", "cp1252")]
)
def test_a_list_of_names_is_read_right_or_refused_with_the_right_reading(
    tmp_path, locale, encoding
):
    faker, path = Faker(locale), tmp_path / "a.csv"
    for seed in range(20):
        faker.seed_instance(seed)
        text = "\n".join(f"{faker.name()},{faker.city()}" for _ in range(60))
        path.write_bytes(text.encode(encoding))
        try:
            read = TextFile(path).read()
        except InputError as error:
            offered = re.findall(r"as ([\w-]+), which gives", str(error))
            read = next(r for name in offered if (r := TextFile(path, name).read()) == text)
        assert read == text


def test_ambiguous_text_in_a_database_is_refused_until_its_encoding_is_given(tmp_path):
    text = "佐藤 直樹 横浜市\n山田 太郎 千葉市"
    cell = f"CAST(x'{text.encode('euc-jp').hex()}' AS TEXT)"
    source = make_database(tmp_path / "a.db", f"CREATE TABLE a AS SELECT {cell} AS name")
    assert "or as EUC-JP, which gives the characters 佐 藤" in (
        cli(tmp_path, "add", "a", source, status=2).stderr
    )
    cli(tmp_path, "add", "a", source, "--encoding=EUC-JP")
    assert rows_of(tmp_path, "a") == [(text,)]


def test_bytes_in_one_column_do_not_garble_the_text_in_another(tmp_path):
    text = PEOPLE["cp1250"]
    cells = f"CAST(x'{text.encode('cp1250').hex()}' AS TEXT) name, CAST(x'01ff0203' AS TEXT) raw"
    source = make_database(tmp_path / "a.db", f"CREATE TABLE a AS SELECT {cells}")
    assert "in a.raw, some bytes are no text" in cli(tmp_path, "add", "a", source).stdout
    assert plain_sql(tmp_path / "databases/a/a.sqlite", "SELECT name FROM a") == [(text,)]


def test_a_cell_that_the_given_encoding_cannot_read_is_refused(tmp_path):
    source = make_database(tmp_path / "a.db", "CREATE TABLE t AS SELECT CAST(x'418141' AS TEXT) a")
    with pytest.raises(InputError, match=r"in t\.a, some text is neither UTF-8 nor cp1252"):
        add_domain(Home(tmp_path), "a", Addition(str(source), reading=Reading(encoding="cp1252")))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_document_that_the_first_release_stored_is_read_as_it_was(tmp_path, encoding):
    text = PEOPLE.get(encoding, "Zoë Ōta")
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [document.text for document in read_documents({"a": tmp_path / "a.txt"})] == [text]


def test_windows_1252_in_a_home_is_never_taken_for_another_encoding(tmp_path):
    home, text = tmp_path / "home", "Niccolò è più"  # which detection takes for Cyrillic
    make_database(home / "databases/old/old.sqlite", "CREATE TABLE t (id INTEGER)")
    for name, content in {
        "domains/old.yaml": f"version: 1\ntitle: {text}",
        "documents/old/a.txt": text,
    }.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_bytes(content.encode("cp1252"))
    local = Local.open(home, "old")
    assert local.catalogue.domain.title == text
    assert local.call("query_old", question=text)["results"][0]["text"] == text


def test_tables_documents_and_questions_are_all_read_in_their_encoding(tmp_path):
    (tmp_path / "people.csv").write_bytes(f"name;city\n{PEOPLE['cp1250']}".encode("cp1250"))
    (tmp_path / "rules.txt").write_bytes("Доставка по городу занимает три дня.".encode("cp1251"))
    asked = "question;sql\nКто живёт в этом городе?;SELECT name FROM people"
    (tmp_path / "asked.csv").write_bytes(asked.encode("cp1251"))
    options = ["people", "people.csv", "--documents", "rules.txt", "--queries", "asked.csv"]
    printed = cli(tmp_path / "home", "add", *options, cwd=tmp_path).stdout
    assert "people.csv: read as Windows-1250, which gives the characters ł ó Ś" in printed
    assert rows_of(tmp_path / "home", "people")[0] == ("Małgorzata Wójcik", "Świnoujście")
    found = Local.open(tmp_path / "home", "people").call("query_people", question="доставка")
    assert found["results"][0]["text"] == "Доставка по городу занимает три дня."
    task = (tmp_path / "home/tasks/imported/people.jsonl").read_bytes().splitlines()[0]
    assert json.loads(task)["turns"][0]["question"] == "Кто живёт в этом городе?"


def test_a_given_encoding_is_remembered_and_leaves_unicode_alone(tmp_path):
    home, given = tmp_path / "home", tmp_path / "given"
    given.mkdir()
    (given / "towns.csv").write_bytes("name\nGöttingen\n".encode("cp850"))
    (given / "ports.csv").write_bytes("name\nMalmö\n".encode())
    (tmp_path / "a.txt").write_bytes("Grüße".encode("cp850"))
    assert "read as" not in cli(home, "add", "towns", given, "--encoding=cp850").stdout
    (given / "towns.csv").write_bytes("name\nLübeck\n".encode("cp850"))
    cli(home, "add", "towns", given, "--refresh", "--documents", tmp_path / "a.txt")
    both = "SELECT towns.name, ports.name FROM towns, ports"
    assert plain_sql(home / "databases/towns/towns.sqlite", both) == [("Lübeck", "Malmö")]
    assert (home / "documents/towns/a.txt").read_text("utf-8") == "Grüße"
    assert "no encoding cp9" in cli(home, "add", "x", given, "--encoding=cp9", status=2).stderr


def test_a_script_and_a_file_of_questions_take_an_encoding(tmp_path):
    (tmp_path / "s.sql").write_bytes("CREATE TABLE t (id INT, größe INT);".encode("cp850"))
    cli(tmp_path / "home", "add", "t", tmp_path / "s.sql", "--encoding=cp850")
    assert "größe" in Local.open(tmp_path / "home", "t").catalogue.domain.spec().tables["t"].columns
    (tmp_path / "q.csv").write_bytes("```csv\nquestion,answer,doc\nOù?,5,a\n```\n".encode("cp850"))
    assert [entry.question for entry in read_entries(tmp_path / "q.csv", "cp850", [])] == ["Où?"]


def test_json_may_come_in_a_markdown_fence(tmp_path):
    line = '{"question": "Why?", "answer": "5", "document": "a", "text": "Because."}'
    (tmp_path / "q.json").write_text(f"```json\n[{line}]\n```\n")
    (tmp_path / "q.jsonl").write_text(f"```\n// made today\n{line}\n```\n")
    for name in ("q.json", "q.jsonl"):
        assert [entry.question for entry in read_entries(tmp_path / name, None, [])] == ["Why?"]
    added = cli(tmp_path / "home", "add", "q", "q.jsonl", "--documents=q.jsonl", cwd=tmp_path)
    assert "1 table, 1 row, 1 document" in added.stdout
