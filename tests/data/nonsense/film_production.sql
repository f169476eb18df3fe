-- A film's budget is not the sum of its lines.
SELECT id FROM films f WHERE budget <> (SELECT total(estimate) FROM budget_lines WHERE film_id = f.id);
-- A scene is shot on another film's day, or its slugline does not fit the shift.
SELECT s.number FROM scenes s JOIN shoot_days d ON d.id = s.shoot_day_id
WHERE d.film_id <> s.film_id OR slugline NOT LIKE '% - ' || shift;
-- A shoot day has no scene.
SELECT id FROM shoot_days WHERE id NOT IN (SELECT shoot_day_id FROM scenes);
-- A shoot day is at a weekend, outside its film's dates, or reported before it happened.
SELECT d.id FROM shoot_days d JOIN films f ON f.id = d.film_id WHERE strftime('%w', date) IN ('0', '6')
  OR date < start_date OR date > delivery_date OR (date > '2025-12-31') <> (setups IS NULL);
-- A film's status does not fit its dates.
SELECT id FROM films WHERE (status = 'Delivered') <> (delivery_date IS NOT NULL)
  OR delivery_date > '2025-12-31' OR (status = 'Pre-production') <> (start_date > '2025-12-31');
-- An entry precedes delivery, or is screened out of the festival's month or in the future.
SELECT e.id FROM entries e JOIN films f ON f.id = e.film_id JOIN festivals v ON v.id = e.festival_id
WHERE delivery_date IS NULL OR submission_date < delivery_date OR screening_date < submission_date
  OR screening_date > '2025-12-31' OR CAST(strftime('%m', screening_date) AS INTEGER) <> month;
-- A credit does not fit the person's craft.
SELECT c.film_id FROM credits c JOIN people p ON p.id = c.person_id
WHERE craft <> CASE WHEN character IS NULL THEN job ELSE 'Actor' END;
-- The actors' fees exceed the cast account.
SELECT film_id FROM budget_lines b WHERE account = 'Cast'
  AND estimate < (SELECT total(fee) FROM credits WHERE film_id = b.film_id AND character IS NOT NULL);
-- An entry was sent before the festival's call opened, or after it closed.
SELECT id FROM entries
WHERE julianday(screening_date) - julianday(submission_date) NOT BETWEEN 60 AND 276;
