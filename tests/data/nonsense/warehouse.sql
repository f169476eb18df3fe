-- What a bin holds of an item is what went in, less what came out.
SELECT bin, item_id FROM (
  SELECT to_bin_id AS bin, item_id, quantity FROM movements
  UNION ALL SELECT from_bin_id, item_id, -quantity FROM movements
  UNION ALL SELECT bin_id, item_id, -on_hand FROM stock)
WHERE bin IS NOT NULL GROUP BY 1, 2 HAVING sum(quantity) != 0;
-- No bin ever holds less than nothing.
SELECT * FROM (
  SELECT sum(quantity) OVER (PARTITION BY bin, item_id ORDER BY move_date) AS balance FROM (
    SELECT to_bin_id AS bin, item_id, move_date, quantity FROM movements
    UNION ALL SELECT from_bin_id, item_id, move_date, -quantity FROM movements)
  WHERE bin IS NOT NULL)
WHERE balance < 0;
-- A count expects the balance at the start of its day.
SELECT c.id FROM cycle_counts c WHERE c.variance != c.found - c.expected OR c.expected IS NOT (
  SELECT sum(m.quantity * ((m.to_bin_id IS c.bin_id) - (m.from_bin_id IS c.bin_id))) FROM movements m
  WHERE m.item_id = c.item_id AND m.move_date < c.count_date);
-- A pick, and nothing else, belongs to a wave, whose day and picker it shares.
SELECT m.id FROM movements m LEFT JOIN waves w ON w.id = m.wave_id
WHERE (m.kind = 'Pick') != (w.id IS NOT NULL) OR w.wave_date != m.move_date OR w.picker_id != m.operator_id;
-- No bin is overloaded.
SELECT b.id FROM stock s JOIN bins b ON b.id = s.bin_id JOIN items i ON i.id = s.item_id
GROUP BY b.id HAVING sum(s.on_hand * i.unit_weight) > b.load_limit;
-- Flammable goods, and no others, are kept in the zones made for them.
SELECT s.* FROM stock s JOIN items i ON i.id = s.item_id JOIN bins b ON b.id = s.bin_id
JOIN aisles a ON a.id = b.aisle_id JOIN zones z ON z.id = a.zone_id
WHERE (i.category IN ('Coatings', 'Adhesives')) != (z.name IN ('Flammables Pick', 'Bunded Store'));
-- Zones differ in how many aisles they have.
SELECT min(c) FROM (SELECT count(*) AS c FROM aisles GROUP BY zone_id) HAVING min(c) = max(c);
-- Reserve bins are counted too, so an item does not fix the bin of its counts.
SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM cycle_counts GROUP BY item_id HAVING count(DISTINCT bin_id) > 1);
