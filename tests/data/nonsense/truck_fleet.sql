-- Each trip starts at the reading at which the last one ended.
SELECT * FROM (
  SELECT *, lag(end_odometer) OVER (PARTITION BY truck_id ORDER BY trip_date) AS last_reading FROM trips)
WHERE start_odometer != last_reading OR end_odometer - start_odometer != distance;
-- A truck's odometer is the reading after its last trip, and it was never overloaded.
SELECT k.id FROM trucks k JOIN trips t ON t.truck_id = k.id GROUP BY k.id
HAVING max(t.end_odometer) != k.odometer OR max(t.load) > k.max_payload;
-- Nobody drives twice in a day, or before being hired.
SELECT d.id FROM trips t JOIN drivers d ON d.id = t.driver_id GROUP BY d.id, t.trip_date
HAVING count(*) > 1 OR t.trip_date NOT BETWEEN d.hire_date AND '2025-12-31';
-- A fill lies on that day's trip, and costs its volume at its price.
SELECT f.id FROM fuel_fills f LEFT JOIN trips t ON t.truck_id = f.truck_id AND t.trip_date = f.fill_date
WHERE t.id IS NULL OR f.reading NOT BETWEEN t.start_odometer AND t.end_odometer
  OR abs(f.cost - f.volume * f.litre_price) > 0.011;
-- A truck burns between 20 and 38 litres in 100 km.
SELECT f.truck_id FROM fuel_fills f GROUP BY f.truck_id
HAVING 100 * sum(f.volume) / (SELECT sum(distance) FROM trips WHERE truck_id = f.truck_id)
  NOT BETWEEN 20 AND 38;
-- A defect is reported by that day's driver, and repaired within the time allowed.
SELECT d.id FROM defects d LEFT JOIN trips t ON t.truck_id = d.truck_id AND t.trip_date = d.report_date
WHERE t.driver_id IS NOT d.reporter_id OR julianday(d.repair_date) - julianday(d.report_date)
  NOT BETWEEN 0 AND CASE d.severity WHEN 'Dangerous' THEN 0 WHEN 'Major' THEN 2 ELSE 28 END;
-- The yards differ in size.
SELECT min(c) FROM (SELECT count(*) AS c FROM drivers GROUP BY base) HAVING min(c) = max(c);
