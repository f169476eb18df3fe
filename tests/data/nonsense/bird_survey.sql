-- Something other than a species was counted, or a migrant out of season.
SELECT c.visit_id FROM counts c JOIN visits v ON v.id = c.visit_id JOIN taxa t ON t.id = c.species_id
WHERE rank <> 'Species' OR birds < 1 OR residency = CASE WHEN substr(date, 6, 2) BETWEEN '04' AND '09'
  THEN 'Winter visitor' ELSE 'Summer visitor' END;
-- A water bird was counted in a wood, or a reed warbler away from reeds.
SELECT c.visit_id FROM counts c JOIN visits v ON v.id = c.visit_id JOIN reserves r ON r.id = v.reserve_id
JOIN taxa t ON t.id = c.species_id JOIN taxa f ON f.id = t.parent_id
WHERE habitat = 'Woodland' AND f.scientific_name IN ('Anatidae', 'Scolopacidae', 'Charadriidae')
  OR habitat <> 'Reedbed' AND f.scientific_name = 'Acrocephalidae';
-- A taxon's parent is not of the rank above.
SELECT t.id FROM taxa t LEFT JOIN taxa p ON p.id = t.parent_id
WHERE p.rank IS NOT CASE t.rank WHEN 'Species' THEN 'Family' WHEN 'Family' THEN 'Order' END;
-- Birds were ringed without a permit, or in the rain.
SELECT g.id FROM ringings g JOIN visits v ON v.id = g.visit_id JOIN observers o ON o.id = v.observer_id
WHERE permit <> 'Ringer' OR weather = 'Showery';
-- More birds of a species were ringed than were counted.
SELECT visit_id FROM ringings LEFT JOIN counts USING (visit_id, species_id) GROUP BY visit_id, species_id
HAVING count(*) > coalesce(max(birds), 0);
-- A visit is in the future, or precedes its observer's joining.
SELECT v.id FROM visits v JOIN observers o ON o.id = v.observer_id
WHERE date NOT BETWEEN join_date AND '2025-12-31';
-- Birds were breeding out of season.
SELECT visit_id FROM counts JOIN visits v ON v.id = visit_id
WHERE is_breeding AND substr(date, 6, 2) NOT BETWEEN '04' AND '07';
