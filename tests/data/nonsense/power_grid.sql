-- A line joins two substations, at a voltage that both have.
SELECT l.id FROM lines l JOIN substations a ON a.id = from_substation_id JOIN substations b ON b.id = to_substation_id
WHERE a.id = b.id OR (l.voltage = '132 kV' AND '33 kV' IN (a.voltage, b.voltage));
-- Every substation can be reached from the first.
WITH RECURSIVE reached(id) AS (
  SELECT 1 UNION SELECT to_substation_id FROM lines JOIN reached ON from_substation_id = reached.id)
SELECT id FROM substations WHERE id NOT IN reached;
-- Firm capacity is what remains without the largest transformer.
SELECT s.id FROM substations s JOIN transformers t ON t.substation_id = s.id GROUP BY s.id
HAVING firm_capacity <> sum(rating) - max(rating) OR min(install_year) < build_year;
-- No peak exceeds firm capacity.
SELECT id FROM substations JOIN daily_peaks ON substation_id = id WHERE load > firm_capacity;
-- January's load is above July's.
SELECT substation_id FROM daily_peaks GROUP BY substation_id
HAVING sum(load * (date LIKE '2025-01%')) <= sum(load * (date LIKE '2025-07%'));
-- An outage has one faulted asset, lasts as long as it says, and cuts off no more customers than there are.
SELECT o.id FROM outages o JOIN substations s ON s.id = substation_id
WHERE (line_id IS NULL) = (transformer_id IS NULL) OR customers_off > customers
OR round((julianday(restored_time) - julianday(start_time)) * 1440) <> duration;
-- Weather and trees do not reach a buried cable.
SELECT o.id FROM outages o JOIN lines l ON l.id = line_id
WHERE construction = 'Underground cable' AND cause IN ('High wind', 'Tree contact', 'Lightning');
-- A crew arrives before supply is restored.
SELECT d.id FROM dispatches d JOIN outages o ON o.id = outage_id WHERE response_time >= duration;
