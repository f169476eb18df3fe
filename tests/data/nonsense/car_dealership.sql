-- A vehicle is sold before it arrives, or in the future.
SELECT s.id FROM sales s JOIN vehicles v ON v.id = vehicle_id
WHERE sale_date < arrival_date OR sale_date > '2025-12-31';
-- A vehicle's status does not fit its number of sales.
SELECT id FROM vehicles v WHERE (status = 'Sold') != (SELECT count(*) FROM sales WHERE vehicle_id = v.id);
-- A trade-in does not match the sale that brought it in.
SELECT s.id FROM sales s JOIN vehicles t ON t.id = trade_in_id
WHERE source != 'Trade-in' OR arrival_date != sale_date OR cost != allowance OR allowance >= price;
-- A deal breaks the discount policy, or its profit is wrong.
SELECT s.id FROM sales s JOIN vehicles v ON v.id = vehicle_id
WHERE price > asking_price OR price < asking_price * 0.95 - 0.01 OR gross_profit != price - cost
   OR gross_profit < 0;
-- A vehicle is driven while it is not in stock.
SELECT d.id FROM test_drives d JOIN vehicles v ON v.id = d.vehicle_id LEFT JOIN sales s ON s.vehicle_id = v.id
WHERE drive_date < arrival_date OR drive_date > coalesce(sale_date, '2025-12-31');
-- A test drive's outcome does not fit who bought the car.
SELECT d.id FROM test_drives d LEFT JOIN sales s USING (vehicle_id)
WHERE (outcome = 'Bought') != (s.customer_id IS d.customer_id);
-- A cash sale has a lender, or a financed one has none.
SELECT id FROM sales WHERE (funding = 'Cash') != (lender_id IS NULL);
