-- An animal whose weight is far from its breed's, or which has outlived it.
SELECT a.id FROM animals a JOIN breeds b ON b.id = a.breed_id
WHERE a.weight / b.typical_weight NOT BETWEEN 0.65 AND 1.4
  OR a.birth_date < date('2025-12-31', -b.lifespan || ' years');
-- A visit before the animal was born or its owner joined, or in the future.
SELECT a.id FROM (SELECT animal_id, visit_date AS day FROM consultations
  UNION ALL SELECT animal_id, given_date FROM vaccinations) v
JOIN animals a ON a.id = v.animal_id JOIN owners o ON o.id = a.owner_id
WHERE v.day < max(a.birth_date, o.join_date) OR v.day > '2025-12-31';
-- A vaccine for another species.
SELECT v.id FROM vaccinations v JOIN animals a ON a.id = v.animal_id JOIN breeds b ON b.id = a.breed_id
WHERE b.species <> CASE WHEN v.vaccine = 'Myxomatosis' THEN 'Rabbit'
  WHEN v.vaccine IN ('Cat flu', 'Feline leukaemia') THEN 'Cat' ELSE 'Dog' END;
-- A booster that is not due a year on.
SELECT id FROM vaccinations WHERE julianday(due_date) - julianday(given_date) NOT BETWEEN 365 AND 366;
-- A consultation taken by a vet who had not been hired.
SELECT c.id FROM consultations c JOIN vets v ON v.id = c.vet_id WHERE c.visit_date < v.hire_date;
-- A fee that breaks the price list.
SELECT id FROM consultations
WHERE fee < 48 + 110 * is_out_of_hours OR outcome = 'Advice only' AND fee <> 48 + 110 * is_out_of_hours;
-- Routine work on Christmas Day, Boxing Day or New Year's Day.
SELECT day FROM (SELECT visit_date AS day FROM consultations WHERE NOT is_out_of_hours
  UNION ALL SELECT given_date FROM vaccinations) WHERE substr(day, 6) IN ('12-25', '12-26', '01-01');
