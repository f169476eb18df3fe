-- An order's subtotal is not the sum of its lines, or its total does not add up.
SELECT o.id FROM orders o LEFT JOIN order_lines ON order_id = o.id GROUP BY o.id
HAVING abs(subtotal - total(value)) > 0.005 OR abs(subtotal - discount + postage - o.total) > 0.005;
-- A status does not fit the delivery date.
SELECT id FROM orders WHERE (status = 'Delivered') != (delivery_date IS NOT NULL)
OR delivery_date <= order_date OR delivery_date > '2025-12-31';
-- An order comes before its customer registered.
SELECT o.id FROM orders o JOIN customers c ON c.id = customer_id WHERE order_date < signup_date;
-- A promotion is used outside its dates, or for the wrong sum.
SELECT o.id FROM orders o JOIN promotions p ON p.id = promotion_id
WHERE order_date NOT BETWEEN start_date AND end_date OR abs(discount - subtotal * percent_off / 100) > 0.006;
-- A return is opened outside the 30 days after delivery, or refunds more than its line.
SELECT r.id FROM returns r JOIN orders o ON o.id = r.order_id JOIN order_lines l ON l.id = line_id
WHERE delivery_date IS NULL OR julianday(return_date) - julianday(delivery_date) NOT BETWEEN 1 AND 30
   OR refund > value OR return_date > '2025-12-31';
-- A review is by someone who had not yet received the product.
SELECT r.id FROM reviews r WHERE NOT EXISTS (
  SELECT 1 FROM orders o CROSS JOIN order_lines l ON l.order_id = o.id
  CROSS JOIN variants v ON v.id = variant_id
  WHERE o.customer_id = r.customer_id AND v.product_id = r.product_id AND delivery_date < review_date);
-- A product is listed in a category that has others beneath it.
SELECT id FROM products WHERE category_id IN (SELECT parent_id FROM categories);
-- A town lies in two nations.
SELECT town FROM customers GROUP BY town HAVING count(DISTINCT nation) > 1;
