-- Revenue is the units at the price in force.
SELECT s.* FROM weekly_sales s JOIN products p ON p.id = s.product_id
LEFT JOIN promotions o ON o.id = s.promotion_id
WHERE s.units_sold < 1 OR abs(s.revenue - s.units_sold * coalesce(o.offer_price, p.shelf_price)) > 0.011;
-- A sale's promotion is for its product, and covers its week.
SELECT s.* FROM weekly_sales s JOIN promotions o ON o.id = s.promotion_id
WHERE o.product_id != s.product_id OR s.week_start NOT BETWEEN o.start_date AND o.end_date;
-- No sale misses a promotion that was running.
SELECT s.* FROM weekly_sales s JOIN promotions o ON o.product_id = s.product_id
WHERE s.promotion_id IS NULL AND s.week_start BETWEEN o.start_date AND o.end_date;
-- Each series has all 52 weeks.
SELECT store_id, product_id FROM weekly_sales GROUP BY 1, 2 HAVING count(*) != 52;
-- A Local store sells only the core range.
SELECT s.* FROM weekly_sales s JOIN stores t ON t.id = s.store_id JOIN products p ON p.id = s.product_id
WHERE t.format = 'Local' AND NOT p.is_core_range;
-- A store wastes only what it stocks, at cost price.
SELECT w.id FROM write_offs w JOIN products p ON p.id = w.product_id
WHERE abs(w.loss - w.units_wasted * p.cost_price) > 0.011
  OR NOT EXISTS (SELECT 1 FROM weekly_sales s WHERE s.store_id = w.store_id AND s.product_id = w.product_id);
-- Only produce and bread are given away.
SELECT w.id FROM write_offs w JOIN products p ON p.id = w.product_id
WHERE w.disposal = 'Charity donation' AND p.department NOT IN ('Produce', 'Bakery');
-- A product comes from a supplier in its trade, at less than its shelf price.
SELECT p.id FROM products p JOIN suppliers s ON s.id = p.supplier_id
WHERE s.trade != p.department OR p.cost_price >= p.shelf_price;
