-- Gravity never rises from one day to the next.
SELECT a.batch_id FROM readings a JOIN readings b ON b.batch_id = a.batch_id AND b.day_number = a.day_number + 1
WHERE b.gravity > a.gravity;
-- The log starts at the original gravity, and nothing is logged after racking or in the future.
SELECT id FROM batches JOIN readings ON batch_id = id
WHERE (day_number = 0 AND gravity <> original_gravity) OR date > coalesce(racking_date, '2025-12-31');
-- A vessel holds one batch at a time.
SELECT a.id FROM batches a JOIN batches b ON b.vessel_id = a.vessel_id AND b.id <> a.id
WHERE b.brew_date BETWEEN a.brew_date AND coalesce(a.racking_date, '2025-12-31');
-- A batch fits its vessel, and is not tasted by its own brewer.
SELECT b.id FROM batches b JOIN vessels v ON v.id = vessel_id WHERE volume > capacity OR taster_id = brewer_id;
-- Only a released batch is packaged, after racking, and no more than was brewed.
SELECT b.id FROM batches b JOIN packaging_runs p ON p.batch_id = b.id GROUP BY b.id
HAVING sum(p.volume) > b.volume OR status <> 'Released' OR min(p.date) < racking_date;
-- A batch follows a recipe of its own beer that had been issued.
SELECT b.id FROM batches b JOIN recipes r ON r.id = recipe_id WHERE r.beer_id <> b.beer_id OR issue_date > brew_date;
-- Every recipe has malt, hops and yeast.
SELECT recipe_id FROM additions JOIN ingredients i ON i.id = ingredient_id WHERE kind <> 'Adjunct'
GROUP BY recipe_id HAVING count(DISTINCT kind) < 3;
-- The strength that the gravities give is near the label's.
SELECT b.id FROM batches b JOIN beers e ON e.id = beer_id
WHERE abs((original_gravity - final_gravity) * 0.53 - abv) > 0.7;
