-- A meter's register only goes up.
SELECT 1 FROM (SELECT register - lag(register) OVER (PARTITION BY meter_id ORDER BY date) AS used FROM readings)
WHERE used < 0;
-- A bill's usage is the difference between the readings at the two ends of its period.
SELECT b.id FROM bills b LEFT JOIN readings a ON a.meter_id = b.meter_id AND a.date = period_start
LEFT JOIN readings z ON z.meter_id = b.meter_id AND z.date = period_end WHERE usage IS NOT z.register - a.register;
-- A bill's amount follows its customer's tariff.
SELECT b.id FROM bills b JOIN customers c ON c.id = customer_id JOIN tariffs t ON t.id = tariff_id
WHERE abs(amount - usage * unit_rate - standing_charge) > 0.006;
-- A bill's status fits its dates.
SELECT id FROM bills WHERE (status = 'Paid') <> (paid_date IS NOT NULL) OR paid_date < issue_date
OR coalesce(paid_date, issue_date) > '2025-12-31' OR (status = 'Overdue' AND issue_date >= '2025-12-03');
-- A reservoir holds no more than its capacity.
SELECT id FROM reservoirs JOIN levels ON reservoir_id = id WHERE storage > capacity;
-- A leak loses its flow on each day until it is repaired.
SELECT id FROM leaks WHERE repair_date < report_date
OR abs(water_lost - flow * (julianday(coalesce(repair_date, '2025-12-31')) - julianday(report_date))) > 0.51;
-- A sample fails exactly when it breaks a limit.
SELECT id FROM samples WHERE (result = 'Fail') <> (coliforms > 0 OR turbidity > 1);
-- A zone's backup is not its usual source.
SELECT id FROM zones WHERE backup_source_id = reservoir_id;
