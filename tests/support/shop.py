"""A small shop with triggers, cascades, a secret and declared actions."""

from tests.support.processes import cli, make_database

SQL = """
CREATE TABLE customers (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, email TEXT UNIQUE COLLATE NOCASE,
  password_hash TEXT NOT NULL CHECK (length(password_hash) > 8),
  balance REAL NOT NULL DEFAULT 0 CHECK (balance >= 0), joined_at TEXT DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE payments (
  id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers,
  amount REAL NOT NULL, status TEXT NOT NULL DEFAULT 'paid'
);
CREATE TABLE refunds (
  id INTEGER PRIMARY KEY, payment_id INTEGER NOT NULL REFERENCES payments, amount REAL NOT NULL,
  reason TEXT, note TEXT, made_at TEXT DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE tickets (
  id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers ON DELETE SET NULL,
  subject TEXT NOT NULL, priority TEXT NOT NULL DEFAULT 'low', comment_count INTEGER DEFAULT 0
);
CREATE TABLE comments (
  id INTEGER PRIMARY KEY, ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE, body TEXT
);
CREATE TRIGGER count_comments AFTER INSERT ON comments BEGIN
  UPDATE tickets SET comment_count = comment_count + 1 WHERE id = NEW.ticket_id;
END;
CREATE TRIGGER keep_subject BEFORE UPDATE ON tickets WHEN NEW.subject = '' BEGIN
  SELECT RAISE(ABORT, 'A ticket needs a subject.');
END;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12)
INSERT INTO customers SELECT i, 'Customer ' || char(64 + i), 'c' || i || '@example.com',
  '$2b$12$' || hex(i * 7919) || 'SECRETSECRETSECRET', 100.5, '2024-01-01 09:00:00' FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
INSERT INTO payments SELECT i, 1 + i % 10, 10.5 * i, iif(i = 7, 'refunded', 'paid') FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
INSERT INTO tickets SELECT i, 1 + i % 11, 'Subject ' || i, iif(i % 3, 'low', 'high'), 0 FROM n;
INSERT INTO refunds VALUES (1, 7, 73.5, 'damaged', NULL, '2024-02-01 10:00:00');
INSERT INTO comments (ticket_id, body) VALUES (1, 'First'), (1, 'Second'), (2, 'Third');
"""

ACTIONS = """
actions:
  refund_payment:
    description: Refund a payment in full, to the customer's balance.
    parameters:
      payment_id: {refers_to: payments}
      reason: {enum: [damaged, late]}
      note: {type: text, optional: true}
    let: SELECT amount, customer_id FROM payments WHERE id = :payment_id
    requires:
      - sql: SELECT status = 'paid' FROM payments WHERE id = :payment_id
        error: Payment {payment_id} has been refunded already.
    policy:
      - sql: SELECT :amount <= 600
        rule: A payment over 600 is refunded only by a supervisor.
    do:
      - UPDATE payments SET status = 'refunded' WHERE id = :payment_id
      - UPDATE customers SET balance = balance + :amount WHERE id = :customer_id
      - |
        INSERT INTO refunds (payment_id, amount, reason, note)
        VALUES (:payment_id, :amount, :reason, :note) RETURNING id AS refund_id
    returns: SELECT * FROM refunds WHERE id = :refund_id
  spend:
    description: Spend a part of a customer's balance.
    parameters:
      customer_id: {refers_to: customers}
      amount: {type: number, minimum: 0.01}
    requires:
      - sql: SELECT balance >= :amount FROM customers WHERE id = :customer_id
        error: The balance is too low.
    do: ["UPDATE customers SET balance = balance - :amount WHERE id = :customer_id"]
    returns: SELECT balance FROM customers WHERE id = :customer_id
tools:
  get_balance:
    description: A customer's balance.
    parameters: {customer_id: {type: integer, description: The customer's id., example: 1}}
    sql: SELECT balance FROM customers WHERE id = :customer_id
  get_payment_state:
    description: A payment's amount and status.
    parameters: {payment_id: {type: integer, description: The payment's id., example: 1}}
    sql: SELECT amount, status FROM payments WHERE id = :payment_id
"""

SCENARIOS = """
scenarios:
  - name: refund
    request: Please refund payment 3.
    facts: {reason: late}
    calls:
      - ask_user: {detail: reason}
      - refund_payment: {payment_id: 3, reason: late, note: The parcel came 9 days late.}
    mentions: {refunds.note: [9]}
    must_not_call: delete_ticket
  - name: two-tickets
    request: Open a ticket "Lid" with the comment "Cracked", and one "Box" with "Dented".
    calls:
      - create_ticket: {subject: Lid}
      - create_comment: {ticket_id: 31, body: Cracked}
      - create_ticket: {subject: Box}
      - create_comment: {ticket_id: 32, body: Dented}
  - name: too-large
    request: Refund payment 60. It was damaged.
    expect: decline
    calls: [{tool: get_payment_state, arguments: {payment_id: 60}, reads: amount}]
    refused: [refund_payment: {payment_id: 60, reason: damaged}]
  - name: again
    request: Refund payment 7. It was damaged.
    expect: decline
    calls: [{tool: get_payment_state, arguments: {payment_id: 7}, reads: status}]
    refused: [refund_payment: {payment_id: 7, reason: damaged}]
  - name: checked
    request: Refund payment 3, for any reason.
    checks:
      - sql: SELECT status = 'refunded' FROM payments WHERE id = 3
        says: Payment 3 is refunded.
  - name: spend
    request: Take 20 from customer 1, and tell me what is left.
    calls: [spend: {customer_id: 1, amount: 20}]
    answer: 80.5
    then:
      - request: Take 5 more.
        calls: [spend: {customer_id: 1, amount: 5}]
"""


def add_shop(home, name="shop", more=ACTIONS):
    """With `more` at the end of its domain file."""
    cli(home, "add", name, make_database(home.parent / f"{name}.sqlite", SQL))
    with (home / "domains" / f"{name}.yaml").open("a", encoding="utf-8") as file:
        file.write(more)
    return home
