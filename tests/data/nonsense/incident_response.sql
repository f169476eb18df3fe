-- An alert goes to the shift of the owning team that covers its day.
SELECT * FROM alerts a JOIN shifts s ON s.id = shift_id JOIN monitors m ON m.id = monitor_id
JOIN services v ON v.id = m.service_id
WHERE v.team_id <> s.team_id OR date(fired_at) NOT BETWEEN start_date AND end_date;
-- An incident follows its alert, is over by the year's end, and lasts as long as it says.
SELECT * FROM incidents JOIN alerts a ON a.id = alert_id
WHERE declared_at <= fired_at OR date(resolved_at) > '2025-12-31' OR disposition <> 'Escalated'
  OR round((julianday(resolved_at) - julianday(declared_at)) * 1440) <> duration;
-- A change that is blamed came first, on the same service, and did not succeed.
SELECT * FROM incidents i JOIN changes c ON c.id = change_id
WHERE applied_at >= declared_at OR c.service_id <> i.service_id OR result = 'Successful';
-- No service depends on itself, however indirectly.
WITH RECURSIVE reach(a, b) AS (
  SELECT caller_id, provider_id FROM dependencies
  UNION SELECT a, provider_id FROM reach JOIN dependencies ON caller_id = b)
SELECT * FROM reach WHERE a = b;
-- A responder is not the commander, and works no longer than the incident lasts.
SELECT * FROM responders JOIN incidents ON id = incident_id WHERE engineer_id = commander_id OR effort > duration;
-- An action is done just when it has a date for it, which follows the incident.
SELECT * FROM actions a JOIN incidents i ON i.id = incident_id
WHERE (status = 'Done') <> (done_date IS NOT NULL) OR done_date <= resolved_at OR done_date > '2025-12-31';
-- A shift's allowance follows the policy.
SELECT * FROM shifts s WHERE allowance <> 250 + 20 * (
  SELECT count(*) FROM alerts WHERE shift_id = s.id AND time(fired_at) < '07:00');
-- A service that is down is a grave incident, and one of the Standard tier never has one.
SELECT * FROM incidents i JOIN services s ON s.id = service_id
WHERE summary LIKE 'Loss of availability%' AND severity > 'SEV2' OR tier = 'Standard' AND severity < 'SEV3';
-- No sales are lost when a service that takes no part in selling fails.
SELECT * FROM incidents JOIN services s ON s.id = service_id
WHERE lost_sales > 0 AND s.name IN ('gate-scanner', 'promoter-portal', 'sales-reports', 'refunds', 'promoter-payouts');
-- Nobody starts work at a weekend.
SELECT * FROM engineers WHERE strftime('%w', hire_date) IN ('0', '6');
