"""Secrets are hidden from the start, and what a user left out or hid stays so."""

import csv
import json
import random
import sqlite3
from base64 import b64encode
from contextlib import closing
from string import ascii_letters, ascii_uppercase, digits
from uuid import UUID, uuid4

import duckdb
import pytest
import yaml
from faker import Faker

from mockiverse.core.errors import InputError
from mockiverse.core.files import delete
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.profile import profile
from mockiverse.domains.secrets.finding import find_secrets
from mockiverse.domains.spec import DomainSpec, Reading
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.sources.selection import matched
from mockiverse.runs.staleness import why_stale
from mockiverse.tasks.suites import Suites
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

HEX = "9f86d081884c7d659a2feaa0c55ad015"
MIXED = "q7Zt1LmX0pB4vNc8RkW2yHd5sJf9GaE3uT6o"
# Published test numbers. The keys are put together here, so that no scanner takes them for real.
CARD, IBAN = "4111111111111111", "GB82 WEST 1234 5698 7654 32"
BCRYPT, LIVE_KEY = "$2b$12$" + MIXED, "sk_" + "live_" + MIXED
BASE32, BASE62 = ascii_uppercase + "234567", ascii_letters + digits
UUIDS = [str(UUID(int=random.Random(n).getrandbits(128), version=4)) for n in range(30)]
# Faker works out the check digits by itself.
NATIONAL_ID_SOURCES = [
    *((locale, "ssn") for locale in ("pt_BR", "zh_CN", "pl_PL", "sv_SE", "it_IT")),
    *[("fr_FR", "ssn"), ("es_ES", "nif")],
]


def random_texts(alphabet, length):
    generator = random.Random(length)
    return ["".join(generator.choices(alphabet, k=length)) for _ in range(30)]


def national_ids(locale, kind):
    faker = Faker(locale)
    faker.seed_instance(0)
    return [getattr(faker, kind)() for _ in range(20)]


def found_in(folder, place, values):
    table, _, column = place.rpartition(".")
    table = table or "things"
    with closing(sqlite3.connect(folder / "a.db")) as connection, connection:
        connection.execute(f"CREATE TABLE {table} (n INTEGER PRIMARY KEY, [{column}])")
        connection.executemany(f"INSERT INTO {table} ([{column}]) VALUES (?)", zip(values))
    spec = profile(DomainFile(folder / "none", DomainSpec(version=2)), folder / "a.db", {}, [])
    return column in find_secrets(spec, folder / "a.db").get(table, {})


@pytest.mark.parametrize(
    ("place", "values"),
    [
        *((name, ["hunter2"]) for name in ("Password", "USERPASSWD", "pwd_old", "Contraseña")),
        *((name, [HEX]) for name in ("passwordHash2", "apikey", "token", "user_hash", "salt")),
        *((name, [HEX]) for name in ("api_keys.value", "mail_key", "sessions.id", "pin_hash")),
        *((name, []) for name in ("client_secret", "secrets", "ssn", "credit_cards.number", "cvv")),
        *((name, []) for name in ("snmp_community", "mPass", "dbpass", "api.app_code")),
        *((name, UUIDS) for name in ("reset_uuid", "ActivationGuid", "share_code", "login_csrf")),
        *((name, UUIDS) for name in ("verifier", "password_resets.id", "api_keys.uuid")),
        ("body", ["Hello.", f"Follow https://example.com/password/reset?t={UUIDS[0]} today."]),
        *((name, []) for name in ("token_exchanges.init_code", "oauth2_grants.signature")),
        *((name, ["482913"]) for name in ("one_time_codes.code", "user_2fa.last_code")),
        ("change_token_current", []),
        ("registration_codes.code", ["K7QF2M9X"]),
        ("password_temp", [482913, 100200]),
        ("private_key", [b"\x01\xff\x00\x02"]),
        *((name, [b"\xff \x00\n"]) for name in ("secret", "salt", "ssn", "otp_requests.code")),
        ("chat_webhook_url", [f"https://example.com/hooks/7/{MIXED}"]),
        ("pin", [12, 934, 4821]),
        ("pin_code", ["0012", "4821"]),
        ("cards.pin_code", ["560001"]),
        ("Card #", ["4000-0000-0000-0001"]),
        ("account_number", ["31926819"]),
        ("members.card_number", ["4000000000000001"]),
        ("user_info.mail_key", [HEX]),
        ("api_keys.display_key", []),
        ("invite_token", ["nPBpSurtUf"]),
        ("payout_account", ["4685418608"]),
        ("c7", ["30569309025904"]),
        ("extra", ["{'password': 'hunter2'}"]),
        ("extra", ["host: db\npassword: hunter2\n"]),
        ("passport_no", ["X1234567"]),
        ("tax_id", [123456789.0]),
        *(("c7", [value]) for value in (CARD, int(CARD), IBAN, BCRYPT, MIXED, "078-05-1120")),
        ("remarks", ["Called twice.", "Paid.", f"Use {LIVE_KEY} for now."]),
        ("remarks", ["Called twice.", "Paid with 4111 1111 1111 1111, expired."]),
        ("target", ["https://example.com", "postgresql://app:s3same@db.example.com/app"]),
        ("options", ['{"theme": "dark"}', '{"smtp": {"password": "hunter2"}}']),
        *(("c7", random_texts(a, n)) for a, n in [(HEX, 32), (BASE32, 16), (BASE62, 20)]),
        ("remarks", ["Called twice. " * 300 + LIVE_KEY]),
        ("c7", [f"{token}\n" for token in random_texts(BASE62, 60)]),
        ("c7", [json.dumps({"p": MIXED, "h": {"iv": MIXED[:16]}})]),
        *((name, [HEX]) for name in ("access_tokens.sha256", "bb_adminsessions.sid")),
        ("extra", [f"<api_key>{MIXED}</api_key>"]),
        ("extra", [f'a:1:{{s:6:"secret";s:36:"{MIXED}";}}']),
        ("sessions.session_id", [f"2::{HEX}"]),
        ("header", ["Basic " + b64encode(b"ada:correct horse 9").decode()]),
        ("c7", [f"key-{token}" for token in random_texts(HEX, 32)]),
        *(("c7", national_ids(*source)) for source in NATIONAL_ID_SOURCES),
    ],
)
def test_a_secret_is_told_by_its_name_or_its_values(tmp_path, place, values):
    assert found_in(tmp_path, place, values)


@pytest.mark.parametrize(
    ("place", "values"),
    [
        *((name, [120, 4821]) for name in ("token_count", "max_tokens", "product_key", "tax_id")),
        *((name, [3, 17]) for name in ("gpio_pin", "credit_card_id", "password_attempts", "salt")),
        *((name, [HEX]) for name in ("commit_hash", "commits.hash", "order_id", "idempotency_key")),
        *((name, [0, 1]) for name in ("has_password", "password_reset", "secret")),
        ("password_changed_at", ["2024-01-31 10:00:00"]),
        *((name, []) for name in ("password_changed_at", "enableRouting", "compass", "bypass")),
        *((name, []) for name in ("otp_requests.country_code", "oauth_logs.error_code")),
        *((name, [b"\xff \x00\n"]) for name in ("photo", "session_id", "file_hash")),
        ("webhook_url", ["https://example.com/hooks/order-created"]),
        ("tokens.code", ["BTC", "USDT"]),
        ("token_transfers.tx_hash", [HEX]),
        ("products.code", ["482913"]),
        ("app_code", ["CRM", "BILLING"]),
        ("pin_code", ["560001", "110001"]),
        ("token", ["the", "of", "BTC"]),
        *((name, ["0155d2b0-fcb9-469e-b126-9439e2aa8849"]) for name in ("taxes.id", "tax_id")),
        *((name, UUIDS) for name in ("invite_id", "order_uuid", "sessions.id", "tokens.id")),
        ("refresh_token_grant_access_token_lifespan", [3600, 7200]),
        ("access_token_grace", ["1h", "30m", "1h30m", "PT5M"]),
        ("link", ["https://example.com/invitations/10-best-wedding-cards-of-the-year"]),
        ("password_history", [3, 5, 12]),
        ("token_type", ["Bearer"]),
        ("secret_identity", ["Diana Prince"]),
        ("credit_card", ["Visa", "Amex"]),
        ("card_last4", ["1111"]),
        ("loyalty_card_number", ["9000123412341234"]),
        ("account_number", ["AC-0012"]),
        ("account_number", [4000, 4010]),
        ("tracking", [str(4111111111111110 + n) for n in range(20)]),
        ("imei", ["490154203237518"]),
        ("external_id", [MIXED]),
        ("body", ["I forgot my password: please help."]),
        *((name, random_texts(HEX, 40)) for name in ("pull_requests.head", "revision", "sha1")),
        ("checksum", ["x9pwdQ3r8LmZ0aB1c2D3eA=="]),
        ("course", ["Basic Telecommunications", "Basic JavaScriptProgramming"]),
        ("visit_sessions.sid", [HEX]),
        ("link", [f"https://example.com/commit/{HEX}"]),
        ("owner", random_texts(HEX, 24)),
        ("owner", [str(uuid4()) for _ in range(30)]),
        ("payer", [f"cus_{token}" for token in random_texts(BASE62, 14)]),
        ("handler", ["OrderCreatedEventHandler", "SendInvoiceReminderJob", "S3UploadWorkerV2"]),
        ("node", [f"eu-west-1a-node-{n:02}" for n in range(30)]),
        ("voucher", [f"INV2024A{n:08}" for n in range(30)]),
        *(("c7", random_texts("0123456789", n)) for n in (10, 11, 13)),
    ],
)
def test_a_harmless_neighbour_stays(tmp_path, place, values):
    assert not found_in(tmp_path, place, values)


@pytest.mark.parametrize(
    ("column", "value", "left"),
    [("expires_at", "2024-01-31", ["n", "expires_at"]), ("token", HEX, ["n", "id"])],
)
def test_a_sessions_id_is_its_secret_unless_it_has_another(tmp_path, column, value, left):
    rows = ", ".join(repr((n, uuid, value)) for n, uuid in enumerate(UUIDS))
    sql = f"""CREATE TABLE sessions (n INTEGER, id TEXT PRIMARY KEY, {column} TEXT);
        INSERT INTO sessions VALUES {rows}"""
    assert shown(Local.of_sql(tmp_path, sql))["sessions"] == left


def test_a_column_that_repeats_a_secrets_values_is_one_too(tmp_path):
    tokens = random_texts(BASE32, 12)
    rows = zip(range(30), tokens, ["", *tokens], reversed(random_texts(BASE32, 11)), strict=False)
    sql = f"""CREATE TABLE grants (id INTEGER PRIMARY KEY, token TEXT, parent TEXT, batch TEXT);
        INSERT INTO grants VALUES {", ".join(map(repr, rows))}"""
    assert shown(Local.of_sql(tmp_path, sql))["grants"] == ["id", "batch"]


def test_a_table_of_settings_names_its_secrets_in_another_column(tmp_path):
    sql = """CREATE TABLE options (id INTEGER PRIMARY KEY, option_name TEXT, option_value TEXT);
        INSERT INTO options VALUES (1, 'site_title', 'Shop'), (2, 'smtp_password', 'hunter2')"""
    assert shown(Local.of_sql(tmp_path, sql))["options"] == ["id", "option_name"]


STAFF = [
    (f"900-55-{1000 + n}", ["Ada", "Bo", "Cy", "Di", "Ed", "Ada"][n], f"zz{n}pass", 7310 + n % 2, n)
    for n in range(6)
]
SCHEMA = """
CREATE TABLE staff (
    ssn VARCHAR(11) PRIMARY KEY, name TEXT, password TEXT, pin INTEGER, token_count INTEGER
);
CREATE TABLE shifts (id INTEGER PRIMARY KEY, who VARCHAR(11) REFERENCES staff (ssn), hours INTEGER);
"""
CLINIC = f"""{SCHEMA}
INSERT INTO staff VALUES {", ".join(map(repr, STAFF))};
INSERT INTO shifts VALUES {", ".join(repr((n, STAFF[n % 6][0], n + 1)) for n in range(15))};
CREATE VIEW doors AS SELECT name, pin + 0 AS code FROM staff;
CREATE VIEW gates AS SELECT name AS keeper, code AS entry FROM (SELECT * FROM doors) AS d;
"""
SECRETS = ("900-55", "zz0pass", "zz3pass", "7310", "7311")
HARMLESS = {"staff": ["name", "token_count"], "shifts": ["id", "hours"]}


def shown(local):
    return {name: list(t.columns) for name, t in local.catalogue.domain.schema().tables.items()}


def add(home, source, **options):
    flags = {name: options.pop(name) for name in ("force", "refresh") if name in options}
    added = add_domain(
        Home(home), "mine", Addition(str(source), reading=Reading(**options), **flags)
    )
    return Local.open(home, "mine"), " ".join(added.notes)


def edit(home, change):
    path = home / "domains/mine.yaml"
    content = yaml.safe_load(path.read_text())
    change(content)
    path.write_text(yaml.safe_dump(content, sort_keys=False))
    return Local.open(home, "mine")


def mark(home, table, column, **marks):
    return edit(home, lambda file: file["tables"][table]["columns"][column].update(marks))


def assert_no_secret_is_served(local):
    check_dashboard(local)
    seen = []
    for name, tool in local.catalogue.tools().items():
        seen += [tool.listing(), local.send(name, {"nothing": 1})]
        if tool.example:
            seen += [tool.example(), local.call(name, **tool.example())]
    for name, table in local.catalogue.domain.schema().tables.items():
        for universe in [name, *(f"{name},{hop.name}" for hop in table.parents)]:
            seen.append(local.call("get_data", tool_universe_id=universe)["key_details"])
    text = json.dumps(seen)
    assert "Ada" in text
    assert [secret for secret in SECRETS if secret in text] == []


@pytest.fixture(params=["sqlite", "duckdb", "postgres"])
def clinic(request, tmp_path):
    path = tmp_path / f"clinic.{request.param}"
    if request.param == "postgres":
        server = request.getfixturevalue("postgres")
        return server.create(f"clinic_{uuid4().hex}", CLINIC)
    if request.param == "duckdb":
        with closing(duckdb.connect(path)) as connection:
            connection.execute(CLINIC)
        return path
    return make_database(path, CLINIC)


def test_secrets_are_hidden_in_tables_and_in_the_views_that_rename_them(clinic, tmp_path):
    local, notes = add(tmp_path / "all", clinic)
    assert shown(local) == HARMLESS
    assert "staff.password (passwords); staff.pin (PINs)" in notes
    assert "`hidden: false`" in notes
    assert not any(secret in notes for secret in SECRETS)
    assert_no_secret_is_served(local)
    local, notes = add(tmp_path / "view", clinic, tables=["gates"])
    assert shown(local) == {"gates": ["keeper"]}
    assert "gates.entry (made from staff.pin)" in notes


def test_secrets_are_hidden_in_files_and_in_a_schema(tmp_path):
    with (tmp_path / "staff.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("SSN", "name", "Pass Word", "PIN", "token_count"), *STAFF])
    assert shown(add(tmp_path / "a", tmp_path / "staff.csv")[0]) == {"staff": HARMLESS["staff"]}
    (tmp_path / "clinic.sql").write_text(SCHEMA)
    local, _ = add(tmp_path / "b", tmp_path / "clinic.sql")
    assert shown(local) == HARMLESS
    assert local.catalogue.domain.schema().tables["shifts"].parents


def test_no_note_or_error_quotes_a_secret(tmp_path):
    rows = "".join(f"{n},{4000 + n},{n}\n" for n in range(40))
    (tmp_path / "a.csv").write_text(f"id,pin,size\n{rows}40,73x10,huge\n")
    notes = add(tmp_path / "a", tmp_path / "a.csv")[1]
    assert ("huge" in notes, "73x10" in notes) == (True, False)
    (tmp_path / "b.csv").write_text("id,password\n1,01/02/1990\n")
    with pytest.raises(InputError, match="a value can be read in two ways"):
        add(tmp_path / "b", tmp_path / "b.csv")


def test_a_copied_column_that_is_computed_from_a_secret_is_hidden(tmp_path):
    sql = f"{CLINIC} ALTER TABLE staff ADD badge AS (substr(password, 2));"
    local, _ = add(tmp_path, make_database(tmp_path / "a.db", sql), exclude=["staff.password"])
    assert shown(local) == HARMLESS


def test_hiding_a_column_later_hides_the_copies_that_were_made_from_it(clinic, tmp_path):
    assert shown(add(tmp_path, clinic, tables=["staff", "gates"])[0])["gates"] == ["keeper"]
    assert shown(mark(tmp_path, "staff", "name", withheld=True)) == {"staff": ["token_count"]}


def test_relations_go_through_a_hidden_key_and_no_task_shows_it(tmp_path):
    local, _ = add(tmp_path, make_database(tmp_path / "a.db", CLINIC))
    join = "FROM shifts JOIN staff ON who = ssn"
    assert local.rows("list_shifts_by_who", who_name="Bo") == plain_sql(
        local.database, f"SELECT id, hours {join} WHERE name = 'Bo'"
    )
    # The two who are called Ada are two groups.
    assert sorted(local.rows("rank_whos_by_shift_count")) == sorted(
        plain_sql(local.database, f"SELECT name, count(*) {join} GROUP BY ssn")
    )
    assert local.call("get_data", tool_universe_id="shifts,staff")["num_records"] == 15
    cli(tmp_path, "tasks", "generate", "--domain=mine", "--count=30")
    tasks = (tmp_path / "tasks/default/mine.jsonl").read_text()
    asked = json.dumps(
        [
            [t["question"], t["answer"], t["gold"]]
            for line in tasks.splitlines()
            for t in json.loads(line)["turns"]
        ]
    )
    assert "Bo" in asked
    catalogue, settings = local.catalogue, Settings(home=tmp_path)
    delete(Home(tmp_path).indexes("mine"))  # or the tasks are known to fit
    made = Suites(Home(tmp_path)).of_domain("default", "mine")
    assert any('"ssn"' in (turn.sql or "") for task in made for turn in task.turns)
    assert {why_stale(catalogue, task, settings) for task in made} == {None}
    assert [secret for secret in SECRETS if secret in asked] == []


def test_only_hidden_false_shows_a_secret_and_that_lasts(tmp_path):
    source = make_database(tmp_path / "a.db", CLINIC)
    add(tmp_path, source)
    local = edit(tmp_path, lambda file: file["tables"]["staff"]["columns"]["pin"].pop("hidden"))
    assert shown(local) == HARMLESS
    for local in (
        mark(tmp_path, "staff", "pin", hidden=False),
        add(tmp_path, source, refresh=True)[0],
        add(tmp_path, source, force=True)[0],
    ):
        assert shown(local)["staff"] == ["name", "pin", "token_count"]


def test_a_file_from_before_secrets_were_hidden_keeps_its_other_tools(tmp_path, caplog):
    database = make_database(tmp_path / "databases/mine/mine.sqlite", CLINIC)
    path = tmp_path / "domains/mine.yaml"
    path.parent.mkdir()
    write_spec(profile(DomainFile(path, DomainSpec(version=1)), database, {}, []), path)
    written = {"everyone": "SELECT * FROM staff", "names": "SELECT name FROM staff"}
    tools = {name: {"description": "Mine.", "sql": sql} for name, sql in written.items()}
    local = edit(tmp_path, lambda file: file.update(tools=tools))
    before = path.read_bytes()
    assert shown(local) == HARMLESS
    now = local.tools("dashboard")
    outlined = {entry.name for entry in local.catalogue.outline()}
    assert outlined == set(local.catalogue.tools()) - set(local.tools("actions"))
    assert "staff.pin (PINs)" in caplog.text
    assert "Left out the tool everyone" in caplog.text
    assert_no_secret_is_served(local)
    assert path.read_bytes() == before

    def show_all(file):
        for table in file["tables"].values():
            for column in table["columns"].values():
                column["hidden"] = False

    then = edit(tmp_path, show_all).tools("dashboard")
    gone = set(then) - set(now) - {"everyone"}
    assert set(now) < set(then)
    assert all(any(word in name for word in ("ssn", "pin", "door", "gate")) for name in gone)
    for name, tool in now.items():
        assert [p.name for p in tool.params] == [p.name for p in then[name].params]


def test_a_view_that_fails_on_new_rows_does_not_stop_the_domain(tmp_path):
    view = "CREATE VIEW tags AS SELECT json_extract(memo, '$.tag') AS tag FROM shifts"
    local = Local.of_sql(tmp_path, f"{CLINIC} ALTER TABLE shifts ADD memo TEXT; {view}")
    make_database(local.database, "UPDATE shifts SET memo = 'not JSON'")
    assert Local.open(tmp_path / "home", "made").rows("count_shifts") == [(15,)]


@pytest.mark.parametrize(
    "secret",
    [
        LIVE_KEY,
        BCRYPT,
        "AK" + "IA" + MIXED[:16].upper(),
        "hf_" + MIXED,
        IBAN,
        "4111 1111 1111 1111",
    ],
)
def test_a_key_in_the_middle_of_a_large_table_is_found(tmp_path, secret):
    calls = list(map("Call {}.".format, range(11_000)))
    assert found_in(tmp_path, "remarks", [*calls, f"Use {secret} for now.", *calls])


def test_a_key_in_a_document_is_not_served(tmp_path):
    pem = (
        "-----BEGIN RSA "
        + f"PRIVATE KEY-----\n{MIXED}\n{MIXED}\nab==\n-----END RSA PRIVATE KEY-----"
    )
    harmless = "Connect to postgresql://user:password@host/db or https://u:$TOKEN@host."
    text = (
        f"Deploy with {LIVE_KEY}. Then redis://app:s3same@cache.internal works.\n{pem}\n{harmless}"
    )
    record = json.dumps({"_id": "c", "text": text, "metadata": {"key": LIVE_KEY}})
    (tmp_path / "docs").mkdir()
    for name, content in {"a.md": text, "b.html": f"<pre>{text}</pre>", "c.jsonl": record}.items():
        (tmp_path / "docs" / name).write_text(content)
    source = str(make_database(tmp_path / "a.db", CLINIC))
    added = add_domain(Home(tmp_path), "mine", Addition(source, tmp_path / "docs"))
    assert "b.html, a.md and c.jsonl: replaced keys" in " ".join(added.notes)
    results = Local.open(tmp_path, "mine").call("query_mine", question="deploy")["results"]
    assert len(results) == 3
    for result in results:
        assert not any(secret in json.dumps(result) for secret in (MIXED[-12:], "s3same", "ab=="))
        assert ". Then redis://app:[hidden]@cache.internal works." in result["text"]
        assert harmless in result["text"]


def test_a_mounted_database_gets_a_file_that_hides_its_secrets(tmp_path):
    make_database(tmp_path / "databases/mine/mine.sqlite", CLINIC)
    first = Local.open(tmp_path, "mine")
    assert shown(first) == HARMLESS
    assert list(Local.open(tmp_path, "mine").tools("dashboard")) == list(first.tools("dashboard"))


def test_a_refresh_hides_new_secrets_in_new_columns_and_in_old(tmp_path):
    source = make_database(tmp_path / "a.db", f"{CLINIC} ALTER TABLE shifts ADD memo TEXT")
    assert "memo" in shown(add(tmp_path, source)[0])["shifts"]
    make_database(
        source,
        f"""UPDATE shifts SET memo = '{LIVE_KEY}' WHERE id = 3; ALTER TABLE shifts ADD ward TEXT;
        ALTER TABLE shifts ADD api_key TEXT DEFAULT 'zz0pass'""",
    )
    local, notes = add(tmp_path, source, refresh=True)
    assert shown(local)["shifts"] == ["id", "hours", "ward"]
    assert "shifts.memo, shifts.api_key (keys or tokens)" in notes
    assert "now served: shifts.ward." in notes


def test_a_refresh_asks_about_a_new_column_of_a_view_that_renames_a_secret(tmp_path):
    source = make_database(tmp_path / "a.db", CLINIC)
    add(tmp_path, source, tables=["doors"])
    view = "SELECT name, pin AS code, password AS motto FROM staff"
    make_database(source, f"DROP VIEW doors; CREATE VIEW doors AS {view}")
    with pytest.raises(InputError, match=r"doors\.motto is made from staff\.password"):
        add(tmp_path, source, refresh=True)


def shop(folder, name, columns="credit_note, margin", table="customers"):
    values = ", ".join(f"'{column}'" for column in columns.split(", "))
    return make_database(
        folder / f"{name}.db",
        f"""CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns});
        INSERT INTO {table} VALUES (1, {values}); CREATE TABLE audit (id INTEGER PRIMARY KEY)""",
    )


@pytest.mark.parametrize(
    "later",
    [
        {},
        {"columns": "Credit_Note, MARGIN", "table": "Customers"},
        {"columns": "creditNote, Margin"},
        {"table": "clients_2025"},
    ],
)
def test_what_was_left_out_or_hidden_stays_so(tmp_path, later):
    first = shop(tmp_path, "first")
    add(tmp_path, first, exclude=["customers.credit_note", "audit"])
    mark(tmp_path, "customers", "margin", hidden=True)
    for source in (shop(tmp_path, "later", **later), first):
        assert list(shown(add(tmp_path, source, force=True)[0]).values()) == [["id"]]


@pytest.mark.parametrize("option", ["force", "refresh"])
def test_it_stays_so_even_if_the_source_lacks_it_for_a_while(tmp_path, option):
    first = shop(tmp_path, "first", "name, credit_note, margin")
    add(tmp_path, first, exclude=["customers.credit_note"])
    mark(tmp_path, "customers", "margin", hidden=True)
    add(tmp_path, shop(tmp_path, "bare", "name"), force=True)
    local, _ = add(tmp_path, first, **{option: True})
    assert shown(local)["customers"] == ["id", "name"]
    assert b"credit_note" not in local.database.read_bytes()


def test_a_pattern_takes_every_spelling_of_a_name_and_no_other_name():
    known = ["a.credit_note", "b.CreditNote", "log_events", "logins"]
    assert matched("*.credit_note", known) == known[:2]
    assert matched("log_*", known) == ["log_events"]


def test_the_chosen_tables_stay_until_others_are_named(tmp_path):
    source = shop(tmp_path, "first")
    add(tmp_path, source, exclude=["audit"])
    assert list(shown(add(tmp_path, source, force=True, tables=["audit"])[0])) == ["audit"]
    assert list(shown(add(tmp_path, source, force=True)[0])) == ["audit"]
    with pytest.raises(InputError, match="The earlier `add` chose it"):
        add(tmp_path, make_database(tmp_path / "other.db", SCHEMA), force=True)
    assert list(shown(add(tmp_path, source, force=True, tables=["*"])[0])) == ["customers", "audit"]


def test_a_new_column_does_not_bring_back_a_deleted_relation(tmp_path):
    source = make_database(tmp_path / "a.db", CLINIC)
    add(tmp_path, source)
    edit(tmp_path, lambda file: file["tables"]["shifts"].pop("relations"))
    make_database(source, "ALTER TABLE shifts ADD ward TEXT")
    domain = add(tmp_path, source, refresh=True)[0].catalogue.domain
    assert domain.spec().tables["shifts"].relations == {}
