-- A fill before its prescription, in the future, or beyond the refills allowed.
SELECT p.id FROM fills f JOIN prescriptions p ON p.id = f.prescription_id
WHERE f.fill_date NOT BETWEEN p.issue_date AND '2025-12-31' OR f.fill_number > p.refills_allowed;
-- A fill from a lot of another medicine, or one that had not arrived or had expired.
SELECT p.id FROM fills f JOIN prescriptions p ON p.id = f.prescription_id JOIN lots l ON l.id = f.lot_id
WHERE l.medicine_id <> p.medicine_id OR f.fill_date NOT BETWEEN l.received_date AND l.expiry_date;
-- A fill from a lot that had been recalled on an earlier day.
SELECT r.id FROM recalls r JOIN fills f ON f.lot_id = r.lot_id WHERE f.fill_date > r.recall_date;
-- Stock that does not add up.
SELECT l.id FROM lots l LEFT JOIN recalls r ON r.lot_id = l.id WHERE l.status <> 'Expired'
AND l.packs_received <> l.packs_on_hand + coalesce(r.packs_returned, 0)
  + (SELECT total(packs) FROM fills WHERE lot_id = l.id);
-- A lot whose status does not fit its recall or expiry.
SELECT l.id FROM lots l LEFT JOIN recalls r ON r.lot_id = l.id
WHERE (l.status = 'Recalled') <> (r.id IS NOT NULL) OR l.status = 'In date' AND l.expiry_date < '2025-12-31';
-- A prescription whose status does not fit its fills.
SELECT p.id FROM prescriptions p LEFT JOIN fills f ON f.prescription_id = p.id GROUP BY p.id
HAVING (p.status = 'Completed') <> (count(f.lot_id) = p.refills_allowed + 1)
  OR (p.status = 'Uncollected') <> (count(f.lot_id) = 0);
-- Refills of a controlled medicine or an antibiotic.
SELECT p.id FROM prescriptions p JOIN medicines m ON m.id = p.medicine_id
WHERE (m.is_controlled OR m.drug_class = 'Antibiotic') AND p.refills_allowed > 0;
-- A medicine that interacts with itself.
SELECT * FROM interactions WHERE affected_id = trigger_id;
-- Every medicine bought equally often.
SELECT 1 FROM (SELECT count(DISTINCT n) AS sizes
  FROM (SELECT count(*) AS n FROM lots GROUP BY medicine_id)) WHERE sizes = 1;
-- Every class with equally many medicines.
SELECT 1 FROM (SELECT count(DISTINCT n) AS sizes
  FROM (SELECT count(*) AS n FROM medicines GROUP BY drug_class)) WHERE sizes = 1;
