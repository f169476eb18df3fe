"""A mistake in how a domain file words its actions is reported with its line."""

import re

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings
from mockiverse.generation.actions.wording_checks import check_wording
from mockiverse.tools.catalogues import Catalogues
from tests.support.lending_library import add_library

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = tmp_path_factory.mktemp("library") / "home"
    add_library(home)
    path = home / "domains/library.yaml"
    return path, path.read_text("utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("write off {loan_code}", "write off {loan}", "there is no loan."),
        ("write off {loan_code}", "write off {loan_code.name}", "{name.bare}"),
        ("Please waive the fine", "Please waive {fine}", "there is no fine."),
        ("Please waive the fine on {loan_code}", "Do", "write the whole request"),
        ("in_bulk: true", "in_bulk: ['all of {reader}']", "loans has no visible reader."),
        ("in_bulk: true", "in_bulk: ['all of {member.age}']", "members has no visible age."),
        ("in_bulk: true", "in_bulk: ['all {status.month} loans']", "Use .lower"),
        ("in_bulk: true", "in_bulk: ['the {loan_date.latest} loans']", "picks one row"),
        ("in_bulk: true", "in_bulk: [{words: all, where: {state: Out}}]", "no visible state."),
        ("write_tools: false", "described: {loan: {}}", "there is no loan."),
        ("write_tools: false", "described: {loans: {named: loan}}", "one {} for the value"),
        ("write_tools: false", "described: {loans: {one: ['{member']}}", "write words"),
        ("write_tools: false", "described: {loans: {above: {fee: '{}'}}}", "there is no fee."),
        ("otherwise: move_loan", "otherwise: move", "move_loan"),
        ("otherwise: move_loan", "otherwise: refer_loan", "needs `asked`"),
        ("{member} has", "{reader} has", "there is no reader."),
        ("FROM members WHERE id <= 8", "FROM readers", "no such table"),
        ("members.name = :member", "members.name is member", "table.column = :name"),
        ("members.name = :member", "members.title = :member", "there is no title."),
        ("- write_off: SELECT code AS loan_code", "- write_of: SELECT code", "write_off"),
        ("- write_off: SELECT code AS loan_code", "- write_off: SELECT code", "there is no code."),
        ("- write_off: SELECT", "- move_loan: SELECT", "must also give desk_name"),
        ("hard: true", "facts: [member]", "user_details"),
    ],
)
def test_a_mistake_is_reported_with_its_line(original, right, wrong, message):
    path, text = original
    path.write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        check_wording(Catalogues(Settings(home=path.parents[1])).get("library"))
    assert f"line {text[: text.index(right)].count(chr(10)) + 1} " in str(raised.value)
