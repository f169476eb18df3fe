"""Writes `shop.sqlite` and `shop-docs/` into the current folder, to try `mockiverse add` on."""

import sqlite3
from pathlib import Path

SQL = """
DROP TABLE IF EXISTS orders;
DROP TABLE IF EXISTS customers;
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, credit_note TEXT);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER REFERENCES customers,
    status TEXT,
    order_date TEXT,
    amount REAL
);
INSERT INTO customers VALUES
    (1, 'Ada Moreira', 'Portugal', 'Pays early'),
    (2, 'Bram Visser', 'Netherlands', 'Two reminders last year'),
    (3, 'Carla Nunes', 'Portugal', 'New customer');
INSERT INTO orders VALUES
    (1, 1, 'shipped', '2025-01-14', 120.0),
    (2, 1, 'returned', '2025-02-02', 35.5),
    (3, 2, 'shipped', '2025-02-20', 410.0),
    (4, 3, 'shipped', '2025-03-09', 64.5);
"""

Path("shop-docs").mkdir(exist_ok=True)
Path("shop-docs/returns.md").write_text("# Returns\n\nGoods may be sent back within 30 days.\n")
connection = sqlite3.connect("shop.sqlite")
connection.executescript(SQL)
connection.close()
