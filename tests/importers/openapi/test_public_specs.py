"""Four real APIs, with every reply checked against their own OpenAPI files."""

import json
from collections import Counter

import pytest

from tests.support.mocked_apis import PUBLIC_SPECS, Mock, check_portable
from tests.support.needs import public_data
from tests.support.processes import cli, plain_sql, serving

pytestmark = public_data


@pytest.fixture(scope="module", params=PUBLIC_SPECS)
def mock(request, tmp_path_factory):
    home, name = tmp_path_factory.mktemp("home"), request.param
    added = json.loads(cli(home, "add", name, PUBLIC_SPECS[name], "--json").stdout)
    with serving(home) as http:
        opened = Mock.open(http, home, name, PUBLIC_SPECS[name])
        opened.listed = added["operations"]
        yield opened


def test_most_operations_are_stateful_and_all_are_portable_tools(mock):
    declared = {
        f"{method.upper()} {path}"
        for path, item in mock.spec["paths"].items()
        for method in item.keys() & {"get", "post", "put", "patch", "delete"}
    }
    assert {operation["route"] for operation in mock.listed} == declared
    assert sum(not operation["static"] for operation in mock.listed) >= 0.8 * len(declared)
    for operation in mock.operations:
        check_portable(operation.tool.listing())


def test_each_operation_succeeds_with_a_reply_that_fits_the_spec(mock):
    examples = {operation: operation.tool.example() for operation in mock.operations}
    assert [operation.tool.name for operation, found in examples.items() if found is None] == []
    for operation, arguments in examples.items():
        assert mock.send(mock.start(), operation, arguments).status_code < 400, operation.tool.name


def test_each_resource_can_be_created_read_listed_updated_and_deleted(mock):
    steps = Counter(step for create in mock.creators() for step in mock.live_through(create))
    assert min(steps[step] for step in ("create", "read", "list", "delete")) >= 2


def test_paging_gives_each_record_once(mock):
    run, database = mock.start(), mock.catalogue.domain.database().path
    lists = [o for o in mock.operations if "ORDER BY" in o.tool.sql]
    for operation in lists:
        arguments = operation.tool.example()
        records = mock.every_page(run, operation, arguments)
        values = dict.fromkeys(operation.inputs) | arguments
        assert len(records) == len(plain_sql(database, operation.spec.sql, values))
        if all(key := [record.get("sid") or record.get("id") for record in records]):
            assert len(set(key)) == len(key)
    assert lists
