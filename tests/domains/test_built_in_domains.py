"""What every built-in domain must be. pytest's `-k NAME` checks one."""

import json
import random
import re
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from mockiverse.core.errors import ToolError
from mockiverse.core.settings import Settings
from mockiverse.domains.built_in import built_in_index, read_indexed, recipe_digest
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.context import GenerationContext
from mockiverse.generation.generate import generate_alone
from mockiverse.generation.request import GenerationRequest
from mockiverse.tasks.records import KINDS
from mockiverse.tools.actions.examples import declared_candidates
from mockiverse.tools.dashboard.generated import choice_to_index
from mockiverse.tools.search_index import make_schemas, stored_schemas
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.pins import PINNED_ROWS, changed_tools, rows_digest
from tests.support.processes import plain_sql
from tests.support.universe import nonsense_checks, nonsense_in

ADDRESS = re.compile(r"@[\w-]+\.[\w.-]*\w|https?://[\w.-]*\w")
RESERVED_ADDRESS = re.compile(r".*\W(example\.(com|org|net)|example)")
PHONE = re.compile(r"\+\d[\d -]{8,}\d")
RESERVED_PHONE = re.compile(r"\+1 \d{3} 555 01\d\d|\+44 (7700 900|20 7946 0|1\d\d 496 0)\d{3}")
CALLS_OF_EACH_ACTION = 4


@pytest.fixture(scope="module", params=built_in_index())
def local(request, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    yield Local.open(home, request.param)
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture(scope="module")
def documents(local):
    return list(local.catalogue.library.documents())


def test_tools_and_rows_are_pinned(local):
    assert changed_tools(local, local.name) == {}
    assert rows_digest(local) == PINNED_ROWS[local.name]


def test_the_index_is_up_to_date(local):
    recipe, summary = local.catalogue.domain.file.path, local.catalogue.summary()
    expected = {"recipe": recipe_digest(recipe), "summary": summary}
    assert built_in_index()[local.name] == expected, "run scripts/index_domains.py"
    assert stored_schemas(local.name) == make_schemas(local.catalogue), "run the same script"
    choice = choice_to_index(local.catalogue.domain, local.catalogue.reserved())
    assert read_indexed(f"{local.name}.queries") == json.loads(json.dumps(choice)), "run it"
    assert 2_000 <= summary["rows"] <= 100_000
    assert 6 <= summary["tools"]["dashboard"] <= 328


def test_every_tool_is_portable_and_returns_rows_for_its_example(local):
    check_dashboard(local)


def test_rows_make_sense_together(local):
    assert nonsense_in(local.name, local.database) == []


def test_contact_details_are_reserved_and_some_values_are_null(local, documents):
    tables = local.catalogue.domain.spec().tables
    rows = (row for name in tables for row in plain_sql(local.database, f'SELECT * FROM "{name}"'))
    cells = {cell for row in rows for cell in row}
    text = "\n".join([*(c for c in cells if isinstance(c, str)), *(d.text for d in documents)])
    assert None in cells
    assert [found for found in ADDRESS.findall(text) if not RESERVED_ADDRESS.fullmatch(found)] == []
    assert [found for found in PHONE.findall(text) if not RESERVED_PHONE.fullmatch(found)] == []


def test_documents_are_of_several_sorts_and_define_the_glossary(local, documents):
    sorts = Counter(document.id.rpartition("/")[0] or "page" for document in documents)
    assert len(documents) >= 200
    assert len(sorts) >= 4
    assert sorts["page"] >= 2
    pages = {document.id: document.text.lower().replace(",", "") for document in documents}
    for name, term in local.catalogue.domain.spec().glossary.items():
        assert name.lower() in pages[term.document]
        assert str(term.value).lower() in pages[term.document]


def test_nothing_offers_or_shows_a_withheld_column(local):
    tables = local.catalogue.domain.spec().tables
    withheld = {t: [n for n, c in tables[t].columns.items() if c.withheld] for t in tables}
    shown = json.dumps([[tool.listing(), tool.sql] for tool in local.catalogue.tools().values()])
    assert sum(map(len, withheld.values())) >= 4
    for table, columns in withheld.items():
        preview = local.call("get_data", tool_universe_id=table) if columns else None
        for column in columns:
            count = f'SELECT count("{column}") > 0 FROM "{table}"'
            assert plain_sql(local.database, count) == [(1,)]
            assert f'"{column}"' not in (shown + json.dumps(preview)).replace("\\", "")
            error = local.refusal("sort_data", data_label=preview["handle"], key_name=column)
            assert error["code"] == "unknown_column"


def test_it_gives_verified_tasks_of_every_kind(local):
    settings = Settings(home=local.catalogue.domain.home.root)
    _, tasks = generate_alone(settings, (local.name, GenerationRequest("default", 0, len(KINDS))))
    assert [task.kind for task in tasks] == list(KINDS)


def test_rows_make_sense_after_calls_of_every_action(local):
    """Only calls within the policy count, since a rule may be what keeps the rows sensible."""
    catalogue = local.catalogue
    if not catalogue.actions():
        pytest.skip("it declares no action")
    # This also checks its `asked` and `requests`.
    rehearsal = ActionContext(GenerationContext(catalogue), 0).rehearsal()
    for name, action in catalogue.actions().items():
        examples = list(declared_candidates(catalogue.data, action.inputs, action.spec.examples))
        calls = 0
        for arguments in random.Random(0).sample(examples, len(examples)):
            trial = replace(rehearsal)
            with suppress(ToolError):
                trial.call(name, arguments)
            if trial.history is not rehearsal.history and not trial.broken_rule:
                rehearsal, calls = trial, calls + 1
            if calls == CALLS_OF_EACH_ACTION:
                break
        # Some actions only undo others, or act on what those have added.
        assert calls or not action.spec.asked, f"no example of {name} succeeds"
    with rehearsal.data.cursor() as cursor:
        assert [sql for sql in nonsense_checks(local.name) if cursor.execute(sql).fetchall()] == []
