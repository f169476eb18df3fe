-- A party fits its table, which is in the restaurant booked.
SELECT r.id FROM reservations r JOIN dining_tables t ON t.id = r.table_id
WHERE r.party_size > t.seats OR r.restaurant_id != t.restaurant_id;
-- A table is booked once for each sitting.
SELECT table_id FROM reservations WHERE status != 'Cancelled'
GROUP BY table_id, dining_date, arrival_time > '19:00' HAVING count(*) > 1;
-- A status fits the date, and only a completed visit has a bill.
SELECT r.id FROM reservations r LEFT JOIN bills b ON b.reservation_id = r.id
WHERE (r.status = 'Completed') != (b.id IS NOT NULL)
  OR (r.status != 'Cancelled' AND (r.status = 'Confirmed') != (r.dining_date > '2025-12-31'));
-- A bill adds up.
SELECT b.id FROM bills b JOIN bill_items i ON i.bill_id = b.id JOIN dishes d ON d.id = i.dish_id GROUP BY b.id
HAVING abs(sum(i.portions * d.price) + b.drink_spend + coalesce(b.service_charge, 0) - b.total) > 0.011;
-- The server works at that restaurant, and was on shift.
SELECT b.id FROM bills b JOIN reservations r ON r.id = b.reservation_id JOIN employees e ON e.id = b.server_id
WHERE e.job != 'Server' OR e.restaurant_id != r.restaurant_id
  OR b.bill_date NOT IN (SELECT shift_date FROM shifts WHERE employee_id = e.id);
-- A dish costs what its ingredients do.
SELECT d.id FROM dishes d JOIN recipe_lines l ON l.dish_id = d.id JOIN ingredients i ON i.id = l.ingredient_id
GROUP BY d.id HAVING abs(sum(l.quantity * i.kilo_price) / 1000 - d.food_cost) > 0.011
  OR d.is_vegetarian = max(i.food_group IN ('Meat', 'Seafood'));
-- Nobody works before being hired, or while the restaurants are shut.
SELECT s.id FROM shifts s JOIN employees e ON e.id = s.employee_id
WHERE s.shift_date < e.hire_date OR s.shift_date > '2025-12-31'
  OR s.shift_date IN ('2025-12-25', '2025-12-26');
