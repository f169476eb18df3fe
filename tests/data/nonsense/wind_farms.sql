-- A turbine makes no more than its rated power allows in the hours that it was available.
SELECT t.id FROM daily_output JOIN turbines t ON t.id = turbine_id JOIN models m ON m.id = model_id
WHERE energy < 0 OR energy > rated_power * run_time / 1000.0;
-- There is no output without wind.
SELECT turbine_id FROM daily_output WHERE wind_speed <= 1 AND energy > 0;
-- Winter gives more than summer.
SELECT turbine_id FROM daily_output GROUP BY turbine_id
HAVING sum(energy * (substr(date, 6, 2) IN ('12', '01', '02')))
<= sum(energy * (substr(date, 6, 2) IN ('06', '07', '08')));
-- The hours that a turbine lost are the downtime of its faults.
SELECT turbine_id FROM daily_output d GROUP BY turbine_id
HAVING sum(24 - run_time) <> (SELECT total(downtime) FROM faults f WHERE f.turbine_id = d.turbine_id);
-- A turbine's faults do not overlap.
SELECT a.id FROM faults a JOIN faults b ON b.turbine_id = a.turbine_id AND b.id <> a.id
WHERE b.start_time >= a.start_time AND b.start_time < a.end_time;
-- A farm's capacity is that of its turbines.
SELECT f.id FROM farms f JOIN turbines t ON t.farm_id = f.id JOIN models m ON m.id = model_id GROUP BY f.id
HAVING abs(capacity - sum(rated_power) / 1000.0) > 0.05;
-- A fault is attended exactly when it lasts over three hours.
SELECT id FROM faults WHERE (technician_id IS NOT NULL) <> (downtime > 3);
