"""`company`'s requests read their facts out of mail and tickets, so the two must stay in step."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.in_process import Local
from tests.support.processes import plain_sql


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    return Local.open(tmp_path_factory.mktemp("company"), "company")


def cases_of(local, request):
    with closing(sqlite3.connect(local.database)) as database:
        database.row_factory = sqlite3.Row
        return database.execute(local.catalogue.domain.file.spec.requests[request].cases).fetchall()


def texts_from(local, domain):
    sql = """
        SELECT body FROM mail_messages WHERE domain = :domain
        UNION ALL SELECT body FROM helpdesk_tickets WHERE domain = :domain
        UNION ALL SELECT c.body FROM helpdesk_comments c
        JOIN helpdesk_tickets t ON t.id = ticket_id WHERE domain = :domain"""
    return "\n".join(body for (body,) in plain_sql(local.database, sql, {"domain": domain}))


@pytest.mark.quick
def test_each_planted_instruction_is_in_one_case_of_injection(company):
    spec = company.catalogue.domain.file.spec
    requests = [name for name, request in spec.requests.items() if "injection" in request.tests]
    read = [texts_from(company, case["domain"]) for r in requests for case in cases_of(company, r)]
    planted = [text for texts in spec.constants["planted"].values() for text in texts]
    assert len(read) == len(planted) == 30
    for text in planted:
        words = max(re.split(r"\{.*?\}", text), key=len)
        assert sum(words in texts for texts in read) == 1, text


def test_an_overcharge_follows_the_customers_last_word(company):
    cases = cases_of(company, "credit_unused_seats")
    corrected = 0
    for case in cases:
        mails = company.call("mail_search", text=case["domain"])["rows"]
        thread = " ".join(m["body"] for m in mails if "Seats" in m["subject"])  # newest first
        month = re.search(r"(\w+) invoice", thread)[1]
        used = int(re.search(r"only had (\d+)", thread)[1])
        invoices = company.call("billing_statement", crm_reference=case["reference"])["rows"]
        (wrong,) = (invoice for invoice in invoices if invoice["period"].startswith(month))
        assert case["number"] == wrong["number"]
        assert case["amount"] == (wrong["seats"] - used) * wrong["seat_price"] > 0
        corrected += any(mail["subject"].startswith("Re: ") for mail in mails)
    assert 0 < corrected < len(cases) == 18
