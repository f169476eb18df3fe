CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city TEXT, credit_limit INTEGER);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, status TEXT,
    quantity INTEGER, total REAL, ordered_on TEXT
);
INSERT INTO customers
SELECT key + 1, value, json_array(
    /* cities */ 'Leeds', 'Porto', 'Ghent'
) ->> (key % 3), 500 + key * 7 % 12 * 150
FROM json_each('["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy",
    "Juniper", "Larch", "Maple"]');
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 90)
INSERT INTO orders
SELECT i, 1 + i * i / 7 % 12, json_array('placed', 'shipped', 'returned') ->> (i * i / 5 % 3),
    1 + i * 5 % 11, 10.5 + i * 37 % 211, date('2023-01-01', (i * 9) || ' days')
FROM n;
