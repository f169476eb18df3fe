-- A line's stops are numbered without gaps, and none comes twice.
SELECT line_id FROM line_stops GROUP BY line_id
HAVING max(sequence) != count(*) OR count(DISTINCT stop_id) != count(*);
-- Distance and time grow along a line.
SELECT a.line_id FROM line_stops a JOIN line_stops b ON b.line_id = a.line_id AND b.sequence = a.sequence + 1
WHERE b.distance_km <= a.distance_km OR b.running_time <= a.running_time;
-- A line is as long as the way to its last stop, and every stop is served.
SELECT id FROM lines l WHERE length_km != (SELECT max(distance_km) FROM line_stops WHERE line_id = l.id)
UNION ALL SELECT id FROM stops WHERE id NOT IN (SELECT stop_id FROM line_stops);
-- A disruption runs from one stop of its line to a later one.
SELECT id FROM disruptions d WHERE NOT EXISTS (
  SELECT 1 FROM line_stops a JOIN line_stops b ON b.line_id = a.line_id AND b.sequence > a.sequence
  WHERE a.line_id = d.line_id AND a.stop_id = d.from_stop_id AND b.stop_id = d.to_stop_id);
-- The vehicle in a disruption works that line.
SELECT d.id FROM disruptions d JOIN vehicles v ON v.id = d.vehicle_id WHERE v.line_id != d.line_id;
-- Trips run and trips lost add up to the same timetable on every day of a type.
SELECT r.line_id FROM ridership r
LEFT JOIN disruptions d ON d.line_id = r.line_id AND d.start_date = r.service_date
GROUP BY r.line_id, day_type HAVING count(DISTINCT trips_run + coalesce(lost_trips, 0)) > 1;
-- Weekends are quieter than weekdays, and November is busier than August.
SELECT line_id FROM ridership GROUP BY line_id
HAVING avg(iif(strftime('%w', service_date) IN ('0', '6'), boardings, NULL)) >= avg(boardings)
  OR sum(iif(service_date LIKE '%-11-%', boardings, 0)) <= sum(iif(service_date LIKE '%-08-%', boardings, 0));
