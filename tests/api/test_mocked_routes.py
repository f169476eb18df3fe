"""A mocked API, as its own clients call it."""

import json
import re

import pytest

from mockiverse.tools.formats import FORMATS
from tests.support.in_process import Local
from tests.support.mocked_apis import check_portable
from tests.support.needs import ROOT
from tests.support.processes import cli, plain_sql, serving, store_sql, stored_records

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    cli(home, "add", "shop", ROOT / "tests/data/shop_api/openapi.yaml")
    return home


@pytest.fixture(scope="module")
def http(home):
    with serving(home) as client:
        yield client


class Api:
    def __init__(self, http, **options):
        started = http.post("/runs", json={"domain": "shop", "toolsets": ["api"], **options}).json()
        self.http, self.id, self.url = http, started["id"], started["http_url"]

    def __call__(self, route, **options):
        method, path = route.split()
        return self.http.request(method, self.url + path, **options)


@pytest.fixture
def api(http):
    return Api(http)


@pytest.fixture(scope="module")
def column(home):
    database = Local.open(home, "shop").database
    return lambda sql: [cell for (cell,) in plain_sql(database, sql)]


def test_a_wrapped_record_lives_in_its_run_alone(api, http):
    sent = {"name": "Åsa", "country": "NO", "address": {"city": "Oslo", "postcode": "0150"}}
    created = api("POST /customers", json={"customer": sent | {"id": "mine"}})
    customer = created.json()["customer"]
    assert created.status_code == 201
    assert customer == sent | {"vip": False} | {n: customer[n] for n in ("id", "created_at")}
    assert re.fullmatch(r"cus_\w{14}", customer["id"])
    path = f"/customers/{customer['id']}"
    assert api(f"GET {path}").json() == {"customer": customer}
    assert api("GET /customers").json()["customers"][0] == customer
    assert Api(http)(f"GET {path}").status_code == 404

    api(f"PATCH {path}", json={"customer": {"vip": True, "address": {"city": "Bergen"}}})
    changed = customer | {"vip": True, "address": {"city": "Bergen", "postcode": "0150"}}
    assert api(f"GET {path}").json() == {"customer": changed}
    deleted = api(f"DELETE {path}")
    assert (deleted.status_code, deleted.content) == (204, b"")
    gone, message = api(f"GET {path}"), f"There is no customer with the id {customer['id']}."
    assert (gone.status_code, gone.json()) == (404, {"error": {"kind": "api", "message": message}})


def test_a_form_can_be_nested_and_its_references_must_be_real(api, column):
    customer = column("SELECT id FROM customers")[0]
    form = {
        "total": "9.5",
        "address[city]": "York",
        "lines[0][sku]": "A",
        "lines[0][quantity]": "2",
    }
    order = api("POST /orders", data=form | {"customer_id": customer}).json()
    assert (order["total"], order["status"], order["note"]) == (9.5, "placed", None)
    assert (order["address"], order["lines"]) == ({"city": "York"}, [{"sku": "A", "quantity": 2}])
    assert api(f"GET /customers/{customer}/orders").json()["data"][0] == order
    assert api("POST /orders", files={"customer_id": (None, customer)}).status_code == 201
    assert api("POST /orders", data={"customer_id": "cus_0"}).status_code == 422
    assert api(f"DELETE /customers/{customer}").status_code == 422
    assert api("GET /customers/cus_0/orders").status_code == 404


def test_an_action_route_sets_the_status_and_null_clears_a_field(api, column):
    number = column("SELECT number FROM orders WHERE status = 'placed' AND note NOT NULL")[0]
    before = api(f"GET /orders/{number}").json()
    assert api(f"POST /orders/{number}/cancel").status_code == 204
    api(f"PATCH /orders/{number}", json={"note": None})
    assert api(f"DELETE /orders/{number}").json() == before | {"status": "cancelled", "note": None}


def test_an_integer_of_64_bits_stays_a_number(api, column):
    form = {"customer_id": column("SELECT id FROM customers")[0], "lines[0][quantity]": 2**63 - 1}
    assert api("POST /orders", data=form).json()["lines"] == [{"quantity": 2**63 - 1}]
    assert api("POST /orders", data=form | {"lines[0][quantity]": 2**63}).status_code == 422


def test_a_caller_can_choose_the_key_but_not_one_that_is_taken(api):
    created = api("POST /products", json={"sku": "a/b 1%", "group": "tea"})
    assert api.http.get(created.headers["location"]).json() == {"sku": "a/b 1%", "group": "tea"}
    assert api("POST /products", json={"sku": "a/b 1%"}).status_code == 409


def test_a_file_comes_back_as_it_was_sent_and_goes_with_its_parent(api, column):
    first, second = column("SELECT id FROM customers EXCEPT SELECT customer_id FROM orders")[:2]
    for customer, content in ((first, b"old"), (first, bytes(range(256))), (second, b"other")):
        api(f"PUT /customers/{customer}/files/a.bin", content=content).raise_for_status()
    assert api(f"GET /customers/{first}/files/a.bin").content == bytes(range(256))
    api(f"DELETE /customers/{first}").raise_for_status()
    assert api(f"GET /customers/{first}/files/a.bin").status_code == 404


def test_filters_agree_with_sql(api, column):
    found = api("GET /orders?status=placed,shipped&min_total=40&limit=99").json()["data"]
    wanted = column("SELECT number FROM orders WHERE status != 'cancelled' AND total >= 40")
    assert sorted(order["number"] for order in found) == sorted(wanted) != []
    page = api("GET /customers?country=NO&per_page=1").json()
    assert [page["meta"]["total"]] == column("SELECT count(*) FROM customers WHERE country = 'NO'")


@pytest.mark.parametrize("size", [1, 5, 7, 25])
def test_links_lead_through_each_record_once(api, column, size):
    customers, url = [], f"{api.url}/customers?per_page={size}"
    while url:
        assert url.startswith(api.url)
        page = api.http.get(url).json()
        customers, url = customers + [c["id"] for c in page["customers"]], page["meta"]["next"]
    assert sorted(customers) == column("SELECT id FROM customers ORDER BY 1")
    products, url = [], f"{api.url}/products?limit={size}"
    while url:
        page = api.http.get(url)
        products, url = (
            products + [p["sku"] for p in page.json()],
            page.links.get("next", {}).get("url"),
        )
    assert sorted(products) == column("SELECT sku FROM products ORDER BY 1")


def test_a_cursor_skips_nothing_while_its_records_are_deleted(api, column):
    seen, page = [], {"has_more": True}
    while page["has_more"]:
        page = api("GET /orders", params={"limit": 4, "cursor": page.get("next_cursor", "")}).json()
        seen += [api(f"DELETE /orders/{o['number']}").json()["number"] for o in page["data"]]
    assert sorted(seen) == column("SELECT number FROM orders ORDER BY 1")


@pytest.mark.parametrize(
    ("route", "sent", "status", "says"),
    [
        ("POST /customers", b'{"customer": {"country": "FR"}}', 422, "customer.country must fit"),
        ("POST /customers", b"{", 422, "not valid JSON"),
        ("POST /customers", b"[]", 422, "must be an object"),
        ("POST /orders", b"total=1", 422, "Missing customer_id"),
        ("POST /orders", b"a=1&a[b]=2", 422, "inside a field that is text"),
        ("POST /orders", b"a" + b"[b]" * 999 + b"=1", 413, "nested"),
        ("PATCH /orders/1", b'{"notes": ""}', 422, "Did you mean note?"),
        ("GET /orders?cursor=!", b"", 422, "a cursor from an earlier page"),
        ("GET /orders?limit=99999999999999999999", b"", 422, "limit must"),
        ("GET /order", b"", 404, "Did you mean GET /orders?"),
        ("PUT /orders", b"", 405, "GET, POST"),
    ],
)
def test_a_bad_request_gets_the_specs_error_and_is_traced(api, home, route, sent, status, says):
    reply = api(route, content=sent, headers={"content-type": "application/x-www-form-urlencoded"})
    assert (reply.status_code, reply.json()["error"]["kind"]) == (status, "api")
    assert says in reply.json()["error"]["message"]
    (record,) = stored_records(home, api.id)
    assert record["transport"] == "http"
    assert record["error_code"]


def test_static_operations_are_marked(api):
    reply = api("POST /login", json={})
    assert (reply.json(), reply.headers["x-mockiverse-static"]) == (
        {"expires": "2030-01-01"},
        "true",
    )
    assert "x-mockiverse-static" in api("POST /orders/1/addWatchers").headers
    assert "x-mockiverse-static" not in api("GET /v2/orders/1").raise_for_status().headers


def test_no_credential_is_stored(api, home):
    headers = {"authorization": "Bearer hunter2", "x-api-key": "hunter2"}
    api("GET /customers?key=hunter2&token=hunter2", headers=headers).raise_for_status()
    api("POST /login", json={"user": "ada", "password": "hunter2"}).raise_for_status()
    api("POST /login", content=b'{"password": "hunter2"')
    api("POST /oauth/token?key=hunter2", data={"client_secret": "hunter2"})
    records = store_sql(home, "SELECT * FROM records WHERE run_id = ?", api.id)
    assert len(records) == 4
    assert "ada" in repr(records)
    assert "hunter2" not in repr(records)


def test_faults_come_in_the_apis_own_terms(http):
    limited = Api(http, faults={"rate_limit": 1})("GET /orders")
    assert (limited.status_code, limited.headers["retry-after"]) == (429, "1")
    assert limited.json()["error"]["kind"] == "api"
    with pytest.raises(json.JSONDecodeError):
        Api(http, faults={"cut_off": 1})("GET /orders").raise_for_status().json()


def test_a_run_over_http_replays_the_same(api, home):
    created = api("POST /customers", json={"customer": {"name": "x" * 20_000}}).json()["customer"]
    assert api("GET /customers").json()["customers"][0] == created
    cli(home, "trace", "replay", api.id)
    (change,) = json.loads(cli(home, "trace", "changes", api.id).stdout)
    assert change["key"] == {"id": created["id"]}


def test_as_a_tool_a_large_page_comes_in_parts(home, column):
    shop, numbers, page = Local.open(home, "shop", max_result_bytes=1_500), [], {}
    while not numbers or page.get("truncated"):
        page = shop.call("list_orders", limit=99, skip_records=page.get("next_skip_records"))
        assert len(json.dumps(page, separators=",:")) <= 1_500
        numbers += [order["number"] for order in page["data"]]
    assert sorted(numbers) == column("SELECT number FROM orders ORDER BY 1")


def test_each_operation_is_a_portable_mcp_tool(api, home):
    def rpc(method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        headers = {"accept": "application/json, text/event-stream"}
        return api.http.post(f"/runs/{api.id}/mcp", json=message, headers=headers).json()["result"]

    listed = {tool["name"]: tool for tool in rpc("tools/list")["tools"]}
    assert len(listed) == 19
    assert listed["get_order"]["annotations"]["readOnlyHint"]
    assert (
        "ignores it" in listed["list_customers"]["inputSchema"]["properties"]["mood"]["description"]
    )
    assert "SELECT" not in json.dumps(listed)
    made = rpc("tools/call", name="create_customer", arguments={"customer": '{"name": "Bo"}'})
    assert api("GET /customers").json()["customers"][0] == made["structuredContent"]["customer"]
    for tool in Local.open(home, "shop").tools("api").values():
        check_portable(tool.listing())
        assert all(declare(tool) for declare in FORMATS.values())
