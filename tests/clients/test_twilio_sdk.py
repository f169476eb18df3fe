"""Twilio's own Python SDK, against a mock on loopback."""

import json
import subprocess

import pytest

from tests.support.mocked_apis import PUBLIC_SPECS
from tests.support.needs import public_data, python_with
from tests.support.processes import cli, serving

PROGRAM = """
import sys
from twilio.base.exceptions import TwilioRestException
from twilio.rest import Client

client = Client("AC" + "7" * 32, "any token")
client.http_client.session.trust_env = False
client.api.base_url = sys.argv[1]
address = dict.fromkeys("customer_name street city region postal_code iso_country".split(), "US")
for records, more in ((client.queues, {}), (client.applications, {}), (client.addresses, address)):
    made = [records.create(friendly_name=f"No. {n} & co", **more) for n in range(7)]
    one = records(made[3].sid)
    assert (one.fetch().friendly_name, one.fetch().date_created.year > 2000) == ("No. 3 & co", True)
    assert len(list(records.page(page_size=3))) == 3
    assert [record.sid for record in records.stream(page_size=3)] == [m.sid for m in made[::-1]]
    assert one.update(friendly_name="New").friendly_name == one.fetch().friendly_name == "New"
    assert sum(record.delete() for record in records.stream(page_size=2)) == 7
    try:
        one.fetch()
    except TwilioRestException as error:
        print(error.status)
"""


def outline_of_the_api(path):
    """The three resources that the program uses, so that it runs without the public data too."""
    text, paths = {"type": "string"}, {}
    time = {"type": "string", "format": "date-time-rfc-2822"}
    record = {"properties": {"sid": text, "friendly_name": text, "date_created": time}}
    form = {"schema": {"properties": {"FriendlyName": text}}}
    body = {"requestBody": {"content": {"application/x-www-form-urlencoded": form}}}
    paging = [
        {"name": "PageSize", "in": "query", "schema": {"type": "integer"}},
        {"name": "PageToken", "in": "query", "schema": text},
    ]

    def gives(status, **content):
        return {"responses": {status: {"content": {"application/json": content}}}}

    for name in ("Queues", "Applications", "Addresses"):
        at = f"/2010-04-01/Accounts/{{AccountSid}}/{name}"
        page = {name.lower(): {"type": "array", "items": record}, "next_page_uri": text}
        listed = gives("200", schema={"properties": page}, example={"next_page_uri": "/next"})
        paths[f"{at}.json"] = {
            "get": listed | {"parameters": paging},
            "post": body | gives("201", schema=record),
        }
        paths[f"{at}/{{Sid}}.json"] = {
            "get": gives("200", schema=record),
            "post": body | gives("200", schema=record),
            "delete": {"responses": {"204": {}}},
        }
    path.write_text(json.dumps({"openapi": "3.0.1", "paths": paths}))
    return path


@pytest.mark.parametrize("spec", ["outline", pytest.param("twilio", marks=public_data)])
def test_it_creates_fetches_pages_updates_and_deletes(tmp_path, spec):
    python, home = python_with("twilio"), tmp_path / "home"
    cli(home, "add", "phones", PUBLIC_SPECS.get(spec) or outline_of_the_api(tmp_path / "api.json"))
    with serving(home) as http:
        run = http.post("/runs", json={"domain": "phones", "toolsets": ["api"]}).json()
        assert run["http_url"].startswith("http://127.0.0.1:")
        done = subprocess.run(
            [python, "-c", PROGRAM, run["http_url"]], capture_output=True, text=True
        )
    assert (done.stdout.split(), done.stderr) == (["404"] * 3, "")
