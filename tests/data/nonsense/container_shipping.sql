-- A vessel leaves one port before it reaches the next, within a voyage and between voyages.
SELECT * FROM (
  SELECT c.arrival, c.departure, lag(c.departure, 1, '') OVER (
    PARTITION BY v.vessel_id ORDER BY v.start_date, c.sequence) AS left_last
  FROM port_calls c JOIN voyages v ON v.id = c.voyage_id)
WHERE departure <= arrival OR departure >= '2026'
  OR (arrival IS NOT NULL AND (left_last IS NULL OR left_last >= arrival));
-- A booking's voyage calls at its load port, after the booking is made and before its discharge port.
SELECT b.id FROM bookings b
LEFT JOIN port_calls l ON l.voyage_id = b.voyage_id AND l.port_id = b.load_port_id
LEFT JOIN port_calls d ON d.voyage_id = b.voyage_id AND d.port_id = b.discharge_port_id
WHERE NOT coalesce(l.sequence < d.sequence, 0) OR b.booking_date > min(l.due_date, '2025-12-31')
  OR (b.status = 'Discharged') != (d.departure IS NOT NULL);
-- The shipper and the consignee are in the countries of their ports.
SELECT b.id FROM bookings b JOIN customers s ON s.id = b.shipper_id JOIN customers c ON c.id = b.consignee_id
JOIN ports l ON l.id = b.load_port_id JOIN ports d ON d.id = b.discharge_port_id
WHERE s.country != l.country OR c.country != d.country OR s.id = c.id;
-- A container is picked up from one booking before it is loaded for the next.
SELECT * FROM (
  SELECT c.due_date, lag(x.gate_out_date, 1, '')
    OVER (PARTITION BY x.container_id ORDER BY c.due_date) AS freed
  FROM loads x JOIN bookings b ON b.id = x.booking_id
  JOIN port_calls c ON c.voyage_id = b.voyage_id AND c.port_id = b.load_port_id)
WHERE freed IS NULL OR freed >= due_date;
-- Demurrage is charged for just the days beyond the port's free time.
SELECT x.* FROM loads x JOIN bookings b ON b.id = x.booking_id JOIN ports p ON p.id = b.discharge_port_id
JOIN port_calls c ON c.voyage_id = b.voyage_id AND c.port_id = p.id
LEFT JOIN demurrage_charges d ON d.booking_id = x.booking_id AND d.container_id = x.container_id
WHERE coalesce(d.overstay, 0)
  != max(0, julianday(x.gate_out_date) - julianday(date(c.departure)) - p.free_time);
-- Frozen cargo travels in reefers.
SELECT x.* FROM loads x JOIN bookings b ON b.id = x.booking_id JOIN containers c ON c.id = x.container_id
WHERE b.commodity LIKE 'Frozen%' AND c.size_type != '40ft reefer';
-- Services differ in how many vessels they need.
SELECT min(c) FROM (SELECT count(*) AS c FROM vessels GROUP BY service_id) HAVING min(c) = max(c);
-- The box fleet is not split evenly among its types.
SELECT min(c) FROM (SELECT count(*) AS c FROM containers GROUP BY size_type) HAVING min(c) = max(c);
