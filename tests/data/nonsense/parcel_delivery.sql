-- Scans run forward in time, with no step missing and none in the future.
SELECT s.* FROM scans s LEFT JOIN scans p ON p.parcel_id = s.parcel_id AND p.step = s.step - 1
WHERE (s.step > 1 AND (p.scan_time IS NULL OR p.scan_time >= s.scan_time)) OR s.scan_time >= '2026';
-- A parcel is first scanned at its origin, on the day it is shipped.
SELECT p.id FROM parcels p LEFT JOIN scans s ON s.parcel_id = p.id AND s.step = 1
WHERE s.event IS NOT 'Collected' OR s.depot_id != p.origin_id OR date(s.scan_time) != p.ship_date;
-- A delivered parcel, and no other, has a delivery scan at its destination on that day.
SELECT p.id FROM parcels p LEFT JOIN scans s ON s.parcel_id = p.id AND s.event = 'Delivered'
WHERE (p.status = 'Delivered') != (s.step IS NOT NULL) OR s.depot_id != p.destination_id
  OR date(s.scan_time) IS NOT p.delivery_date;
-- A parcel moves only between a depot and its parent.
SELECT s.* FROM scans s JOIN scans p ON p.parcel_id = s.parcel_id AND p.step = s.step - 1
JOIN depots a ON a.id = p.depot_id JOIN depots b ON b.id = s.depot_id
WHERE a.id != b.id AND a.parent_id IS NOT b.id AND b.parent_id IS NOT a.id;
-- The courier works from the destination depot, and was hired in time.
SELECT p.id FROM parcels p LEFT JOIN couriers c ON c.id = p.courier_id
WHERE c.depot_id != p.destination_id OR c.hire_date > p.ship_date
  OR (p.status = 'Delivered' AND c.id IS NULL);
-- A claim fits its parcel and the policy.
SELECT c.id FROM claims c JOIN parcels p ON p.id = c.parcel_id
WHERE (c.reason = 'Loss') != (p.status = 'Lost') OR (c.reason = 'Delay' AND NOT p.is_late) OR c.payout > 150
  OR c.filed_date NOT BETWEEN coalesce(p.delivery_date, p.ship_date) AND '2025-12-31';
-- Depots differ in how many couriers they have.
SELECT min(c) FROM (SELECT count(*) AS c FROM couriers GROUP BY depot_id)
HAVING min(c) = max(c) AND sum(c) > 48;
-- The larger shippers send from more than one depot.
SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM parcels GROUP BY shipper_id HAVING count(DISTINCT origin_id) > 1);
