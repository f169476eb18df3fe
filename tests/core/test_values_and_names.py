"""Properties of the encoder, the converters and the namers."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mockiverse.core.english import noun_of, plural_of, relation_name
from mockiverse.core.names import settle_clashes, shorten, slug
from mockiverse.core.sqlite import quote
from mockiverse.core.values import SAFE_INTEGER, take_within, to_json
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.processes import strict_json

cells = st.none() | st.integers() | st.floats() | st.text(st.characters()) | st.binary()
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)
identifiers = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=70
)


@given(cells)
def test_any_cell_is_strict_json_that_javascript_reads_whole(value):
    (decoded,) = strict_json(to_json([value]))
    assert (decoded is None) == (value is None)
    if isinstance(value, int):
        assert decoded == (value if abs(value) <= SAFE_INTEGER else str(value))
    if isinstance(value, float):
        assert repr(float(decoded)) == repr(value)


@given(st.lists(st.integers(0, 3000)))
def test_pages_fit_and_always_move_on(lengths):
    rows = [{"a": "x" * length, "b": bytes(length)} for length in lengths]
    taken, truncated = take_within(rows, 1000)
    assert len(to_json(taken)) <= 1002
    assert bool(taken) == bool(rows)
    assert truncated == (len(taken) < len(rows))


@given(st.lists(identifiers, unique=True))
def test_any_names_get_distinct_identifiers_in_any_order(names):
    settled = settle_clashes({name: slug(name) for name in names})
    assert settled == settle_clashes({name: slug(name) for name in reversed(names)})
    assert len({shorten(name) for name in settled.values()}) == len(names)
    assert all(re.fullmatch(r"[a-z0-9_]{1,47}", shorten(name)) for name in settled.values())


@settings(max_examples=25)
@given(st.lists(identifiers, min_size=5, max_size=5, unique_by=str.lower))
def test_a_database_with_any_names_gets_working_tools(tmp_path_factory, names):
    parent, child, label, kind, size = map(quote, names)
    sql = f"""
        CREATE TABLE {parent} (key_ INTEGER PRIMARY KEY, {label} TEXT);
        INSERT INTO {parent} VALUES (1, 'One'), (2, 'Two');
        CREATE TABLE {child} ({label} REFERENCES {parent}, {kind} TEXT, {size} REAL);
        INSERT INTO {child} VALUES (1, 'a', 1.5), (1, 'a', 2.5), (2, 'b', 4.5);
    """
    check_dashboard(Local.of_sql(tmp_path_factory.mktemp("names"), sql))


@settings(max_examples=400)
@given(st.data())
def test_no_arguments_make_a_fault_of_ours(awkward, data):
    tools = awkward.tools(data.draw(st.sampled_from(["slot", "slot", "dashboard"])))
    tool = tools[data.draw(st.sampled_from(list(tools)))]
    table = awkward.table(data.draw(st.sampled_from(["stock", "parcel", "attachment", "vacancy"])))
    columns = st.sampled_from(["id", "qty", "weight", "note", "content", "salary"])
    arguments = {}
    for param in tool.params:
        if param.name.startswith("data_label"):
            arguments[param.name] = table
        elif param.name == "key_name" or param.choices():
            arguments[param.name] = data.draw(
                st.sampled_from(param.choices()) if param.choices() else columns
            )
        elif param.required or data.draw(st.booleans()):
            arguments[param.name] = data.draw(json_values)
    code = awkward.send(tool.name, arguments).get("error", {}).get("code")
    assert code not in ("internal_error", "domain_unavailable", "trace_unavailable")


@pytest.mark.parametrize(
    ("table", "one", "many"),
    [
        ("InvoiceLines", "invoice line", "invoice lines"),
        ("address", "address", "addresses"),
        ("order_status", "order status", "order statuses"),
        ("tbl_categories", "category", "categories"),
        ("superhero", "superhero", "superheroes"),
        ("people", "person", "people"),
        ("staff", "staff member", "staff members"),
        ("taughtBy", "taught by record", "taught by records"),
    ],
)
def test_nouns(table, one, many):
    assert (noun_of(table), plural_of(one)) == (one, many)


@pytest.mark.parametrize(
    ("column", "target", "name"),
    [
        ("eye_colour_id", "colour", "eye_colour"),
        ("hero_id", "superhero", "superhero"),
        ("CountryCode", "country", "country"),
        ("SupportRepId", "employee", "support_rep"),
        ("ReportsTo", "employee", "manager"),
        ("atom_id2", "atom", "second_atom"),
    ],
)
def test_relation_names(column, target, name):
    assert relation_name([column], target) == name
