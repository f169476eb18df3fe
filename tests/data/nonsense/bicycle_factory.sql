-- An assembly costs more than the parts that go into it.
SELECT p.id FROM parts p JOIN bom_lines b ON b.parent_id = p.id GROUP BY p.id
HAVING p.standard_cost <= sum(b.extended_cost);
-- A part has a bill of materials exactly when it is made here.
SELECT id FROM parts WHERE is_bought_in = (id IN (SELECT parent_id FROM bom_lines));
-- The bill of materials has no cycle, since every child is listed before its parent.
SELECT parent_id FROM bom_lines WHERE child_id >= parent_id;
-- What a finished order started is its good output and its scrap.
SELECT w.id FROM work_orders w WHERE status = 'Complete' AND quantity <> good_output + (
  SELECT total(s.quantity) FROM job_cards j JOIN scrap_tickets s ON s.job_card_id = j.id
  WHERE j.work_order_id = w.id);
-- A job card falls within its order, and not in the future.
SELECT j.id FROM job_cards j JOIN work_orders w ON w.id = work_order_id
WHERE work_date <= release_date OR work_date > coalesce(finish_date, '2025-12-31');
-- A step is worked by an operator and a machine of its own work centre.
SELECT j.id FROM job_cards j JOIN routing_steps s ON s.id = step_id JOIN employees e ON e.id = operator_id
JOIN machines m ON m.id = machine_id
WHERE e.home_centre_id IS NOT s.work_centre_id OR m.work_centre_id <> s.work_centre_id OR hire_date > work_date;
-- An inspection samples no more than was made, and passes only without a blemish.
SELECT i.id FROM inspections i JOIN work_orders w ON w.id = work_order_id
WHERE sample_size > good_output OR (result = 'Pass') <> (findings = 0);
