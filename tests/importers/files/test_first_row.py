"""Whether the first row of a file is its header."""

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.spec import Reading
from mockiverse.importers.add import Addition, add_domain
from tests.support.processes import cli, plain_sql

pytestmark = pytest.mark.quick


def added(tmp_path, text, **options):
    (tmp_path / "pets.csv").write_text(text, encoding="utf-8")
    add_domain(Home(tmp_path / "home"), "pets", Addition(str(tmp_path / "pets.csv"), **options))
    return plain_sql(tmp_path / "home/databases/pets/pets.sqlite", "SELECT * FROM pets")


def cells(text):
    return [tuple(cell or None for cell in line.split(",")) for line in text.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        "Rex,Pug\nMisty,Collie\nOtto,Pug",
        "IBM,open\nAcme,closed\nGlobex,open",
        "Ada,ada@example.com\nBram Visser,b.visser@example.org",
        "AB-12,Kansas City\nCD-345,Leeds",
        "Ada,Email\nBram,Phone\nChen,Email",
        "Exported from the ledger\nPrinted on 18 April",
        "Salt Lake City,UT\nCincinnati,OH",
        "yes,no\nyes,no\nno,no\nyes,yes",
    ],
)
def test_a_first_row_of_data_is_kept(tmp_path, text):
    assert added(tmp_path, text) == cells(text)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Nickname\nMisty,Mist\nOtto,Ot",
        "Pet,Habitat\nMisty,Garden\nOtto,Pond",
        "handle,homeworld\nLuke,Tatooine\nLeia,Alderaan",
        "Driver,Team\nAlonso,Renault\nButton,Brawn",
        "Vorname,Stadt\nJan,Ulm\nEva,Bonn",
        "name,type\nid,int\nname,text\nage,int",
        "Name\nMisty\nOtto",
        "Bearing" + "\nEast\nWest" * 10,
        "col1,col2\nval1,val2\nval3,val4",
    ],
)
def test_an_ordinary_header_needs_no_flag(tmp_path, text):
    assert added(tmp_path, text) == cells(text)[1:]


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Lisbon\nBram,Utrecht\nChen,Leeds",
        "Mark,Kansas\nBram,Utrecht",
        "city\naddress\nactor",
        "Heron,Plain words\nOtter,Calm and clear",
        "Polynesia,TO\nEurope,SK\nCaribbean,CU",
        "Room\nRoom" + "\nOnline\nPost" * 10,
        "PCP\nAlumni\nIncome",
        "IBM,Armonk\nPhilips,Eindhoven",
        "Ada,Lisbon,\nBram,Utrecht,x\nChen,Leeds,y",
    ],
)
def test_a_first_row_that_could_be_either_needs_the_users_word(tmp_path, text):
    with pytest.raises(InputError, match=r"line 1 .* is text like the rows below.* --no-header"):
        added(tmp_path, text)
    assert added(tmp_path, text, reading=Reading(header=False)) == cells(text)
    assert added(tmp_path, text, reading=Reading(header=True), force=True) == cells(text)[1:]


def test_rows_with_blanks_are_not_titles_above_a_last_full_row(tmp_path):
    with pytest.raises(InputError, match="--no-header"):
        added(tmp_path, "Rex,\nMisty,\nOtto,Pug")


def test_a_header_that_was_guessed_is_shown_with_the_way_to_keep_it_as_data(tmp_path):
    (tmp_path / "a.csv").write_text("Children\nSports\nForeign")
    printed = cli(tmp_path / "home", "add", "a", tmp_path / "a.csv").stdout
    assert "are Children; if line 1 is data, add it again with --force --no-header." in printed
    assert (
        "3 rows"
        in cli(tmp_path / "home", "add", "a", tmp_path / "a.csv", "--force", "--no-header").stdout
    )


def test_a_missing_number_does_not_make_a_row_the_header(tmp_path):
    assert added(tmp_path, "Rex,Pug,NA\nMisty,Collie,3\nOtto,Pug,5")[0] == ("Rex", "Pug", None)


def test_new_rows_do_not_reopen_the_question(tmp_path):
    added(tmp_path, "Rex,Pug\nMisty,Collie\nOtto,Pug")
    assert added(tmp_path, "Rex,Pug\nLuna,Collie", refresh=True) == cells("Rex,Pug\nLuna,Collie")


def test_a_header_of_numbers_needs_the_users_word(tmp_path):
    home, source = tmp_path / "home", tmp_path / "sizes.csv"
    source.write_text("shoe,38,40\nBoot,5,7\nClog,1,2\n")
    assert "--header" in cli(home, "add", "sizes", source, status=2).stderr
    cli(home, "add", "sizes", source, "--header")
    rows = plain_sql(home / "databases/sizes/sizes.sqlite", "SELECT * FROM sizes")
    assert rows == [("Boot", 5, 7), ("Clog", 1, 2)]
