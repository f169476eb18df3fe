-- A stage's positions are not 1, 2, 3 and so on.
SELECT stage_id FROM results GROUP BY stage_id
HAVING min(position) <> 1 OR max(position) <> count(*) OR count(DISTINCT position) <> count(*);
-- A rider is placed behind a slower one, or the gap is not the time behind the winner.
SELECT stage_id FROM (SELECT stage_id, time, gap, lag(time) OVER w AS ahead, first_value(time) OVER w AS best
  FROM results WINDOW w AS (PARTITION BY stage_id ORDER BY position))
WHERE time < ahead OR gap <> time - best;
-- A rider has a result without starting, or after leaving the race.
SELECT r.rider_id FROM results r JOIN stages s ON s.id = r.stage_id
LEFT JOIN entries e ON e.edition_id = s.edition_id AND e.rider_id = r.rider_id
WHERE e.id IS NULL OR s.number > e.stages_done;
-- An entry's stages or total time do not match its results.
SELECT e.id FROM entries e LEFT JOIN (SELECT edition_id, rider_id, count(*) AS ridden, sum(time) AS taken
  FROM results JOIN stages ON stages.id = stage_id GROUP BY 1, 2) USING (edition_id, rider_id)
WHERE coalesce(ridden, 0) <> stages_done OR taken <> total_time
  OR (outcome = 'Finished') <> (stages_done = 8);
-- The overall places are not in order of total time.
SELECT id FROM (SELECT id, total_time, overall_place, row_number() OVER w AS place,
  lag(total_time) OVER w AS ahead
  FROM entries WHERE outcome = 'Finished' WINDOW w AS (PARTITION BY edition_id ORDER BY overall_place))
WHERE total_time < ahead OR overall_place IS NOT place;
-- A team did not start seven riders.
SELECT team_id FROM entries JOIN riders ON riders.id = rider_id GROUP BY edition_id, team_id
HAVING count(*) <> 7;
-- A climb does not fit within its stage.
SELECT stage_id FROM stage_climbs JOIN stages s ON s.id = stage_id JOIN climbs c ON c.id = climb_id
WHERE summit_km > distance OR summit_km < length;
