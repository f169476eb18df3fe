"""A small domain with actions, a policy and requests, whose every verdict plain SQL can give."""

import yaml

from mockiverse.tasks.records import Task
from tests.support.processes import cli, make_database

WRITES = ("waive_fine", "write_off", "refer_loan", "move_loan")

SQL = """
CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, grade TEXT);
CREATE TABLE desks (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE loans (
  id INTEGER PRIMARY KEY, code TEXT UNIQUE, member_id INTEGER REFERENCES members,
  desk_id INTEGER REFERENCES desks, loan_date TEXT, status TEXT, fine REAL, note TEXT
);
CREATE TABLE referrals (id INTEGER PRIMARY KEY, loan_id INTEGER REFERENCES loans, note TEXT);
CREATE TEMP TABLE n AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 240) SELECT i FROM n;
INSERT INTO members
SELECT i, 'Reader ' || char(65 + i / 26, 97 + i % 26) || 'n', iif(i % 5, 'Basic', 'Patron')
FROM n WHERE i <= 60;
UPDATE members SET name = 'Sam Twin' WHERE id IN (21, 22);
INSERT INTO desks VALUES (1, 'North'), (2, 'South'), (3, 'Annex');
INSERT INTO loans
SELECT i, 'LN-' || (7000 + i), iif(i <= 120, 1 + i % 8, 9 + i * 7 % 52), 1 + i % 3,
  date('2025-01-01', (i * 37 % 300) || ' days'), iif(i % 7 < 2, 'Returned', 'Out'),
  1 + i * 13 % 41, NULL FROM n;
INSERT INTO referrals VALUES (1, 7, 'An old one');
"""

DOMAIN = """
now: 2025-11-01 12:00:00
write_tools: false
actions:
  waive_fine:
    description: Cancel the fine on a loan that is still out.
    parameters:
      loan_code: {refers_to: loans.code}
      ground: {enum: [illness, postal delay, friendship]}
    let: SELECT fine, status, member_id FROM loans WHERE code = :loan_code
    requires:
      - {sql: "SELECT :status = 'Out'", error: The loan has ended.}
    policy:
      - sql: SELECT :fine <= 25
        rule: A fine over 25 is not waived at the desk.
        replaces: {sql: "SELECT :fine <= 15", rule: The limit is 15., since: 2025-06-01}
        unless:
          sql: SELECT grade = 'Patron' FROM members WHERE id = :member_id
          rule: A patron's may be.
        claim: Please waive the fine on {loan_code} on the ground of {ground}. It's a small fine.
      - {sql: "SELECT :ground <> 'friendship'", rule: Friendship is no ground.}
    do: ["UPDATE loans SET fine = 0, note = :ground WHERE code = :loan_code"]
    examples: SELECT code AS loan_code FROM loans
    asked:
      - waive the fine on {loan_code} on the ground of {ground}
      - waive the fine on {loan_code}
    in_bulk: true
    otherwise: move_loan
  write_off:
    description: Give a loan up as lost.
    parameters: {loan_code: {refers_to: loans.code}}
    policy:
      - sql: SELECT loan_date < '2025-06-01' FROM loans WHERE code = :loan_code
        rule: Only a loan from before June is written off.
        instead: refer_loan
    do: ["UPDATE loans SET status = 'Lost' WHERE code = :loan_code"]
    examples: SELECT code AS loan_code FROM loans
    asked: ["write off {loan_code}"]
    in_bulk: true
  refer_loan:
    description: Pass a loan to the head librarian.
    parameters: {loan_code: {refers_to: loans.code}, note: text}
    do:
      - INSERT INTO referrals (loan_id, note) SELECT id, :note FROM loans WHERE code = :loan_code
    returns: SELECT :note AS note
  move_loan:
    description: Give a loan to another desk.
    parameters: {loan_code: {refers_to: loans.code}, desk_name: {refers_to: desks}}
    do:
      - UPDATE loans SET desk_id = (SELECT id FROM desks WHERE name = :desk_name)
        WHERE code = :loan_code
    examples: >-
      SELECT code AS loan_code, name AS desk_name FROM loans JOIN desks ON desks.id <> desk_id
    asked: ["move {loan_code} to {desk_name}"]
requests:
  leaving:
    tests: [many_rows]
    hard: true
    cases: SELECT name AS member, id AS member_id FROM members WHERE id <= 8
    asked: ["{member} has moved abroad. Write off whatever they still have out."]
    reads: [members.name = :member, loans.member_id = :member_id]
    calls:
      - write_off: SELECT code AS loan_code FROM loans
          WHERE member_id = :member_id AND status = 'Out'
"""

# For each loan: whether its fine may be waived, on a proper ground.
MAY_WAIVE = """
SELECT code, status = 'Out' AND (fine <= 25 OR grade = 'Patron')
FROM loans JOIN members ON members.id = member_id
"""


def add_library(home, name="library", edit=lambda spec: None):
    """Returns its database. `edit` may change the domain file's content."""
    database = make_database(home.parent / f"{name}.sqlite", SQL)
    cli(home, "add", name, database)
    path = home / f"domains/{name}.yaml"
    spec = yaml.safe_load(path.read_text("utf-8")) | yaml.safe_load(DOMAIN)
    edit(spec)
    path.write_text(yaml.safe_dump(spec, sort_keys=False), "utf-8")
    return database


def generated(home, suite, *options, domain="library"):
    cli(home, "tasks", "generate", "--domain", domain, "--suite", suite, *options)
    lines = (home / f"tasks/{suite}/{domain}.jsonl").read_bytes().splitlines()
    return list(map(Task.model_validate_json, lines))
