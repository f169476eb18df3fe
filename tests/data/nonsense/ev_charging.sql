-- A completed session costs its energy at the tariff, and a failed one nothing.
SELECT s.id FROM sessions s JOIN tariffs t ON t.id = tariff_id
WHERE abs(cost - (outcome = 'Completed') * (energy * unit_price + start_fee)) > 0.006;
-- The tariff fits the driver's plan and the charger's speed.
SELECT s.id FROM sessions s JOIN tariffs t ON t.id = tariff_id JOIN drivers d ON d.id = driver_id
JOIN chargers c ON c.id = charger_id WHERE t.plan <> d.plan OR t.speed <> c.speed;
-- Energy fits both the battery and what the charger can give in the time.
SELECT s.id FROM sessions s JOIN chargers c ON c.id = charger_id JOIN drivers d ON d.id = driver_id
JOIN vehicles v ON v.id = vehicle_id WHERE energy > battery OR energy > power * duration / 60.0;
-- A charger serves one car at a time.
SELECT 1 FROM (
  SELECT datetime(start_time, duration || ' minutes') AS ended,
    lead(start_time) OVER (PARTITION BY charger_id ORDER BY start_time) AS next_start FROM sessions)
WHERE ended > coalesce(next_start, '2026-01-01');
-- Nobody charges before joining.
SELECT s.id FROM sessions s JOIN drivers d ON d.id = driver_id WHERE start_time < join_date;
-- A driver has a partner exactly when roaming.
SELECT id FROM drivers WHERE (plan = 'Roaming') <> (partner_id IS NOT NULL);
-- A settlement is the cost of that month's sessions by the partner's drivers.
SELECT t.id FROM settlements t WHERE abs(amount - (
  SELECT total(cost) FROM drivers d JOIN sessions s ON s.driver_id = d.id
  WHERE d.partner_id = t.partner_id AND substr(start_time, 1, 7) = month)) > 0.01;
-- A site's grid connection covers its chargers.
SELECT s.id FROM sites s JOIN chargers ON site_id = s.id GROUP BY s.id HAVING sum(power) > grid_capacity;
