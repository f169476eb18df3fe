-- A pupil whose age does not fit the year group.
SELECT p.id FROM pupils p JOIN classes c ON c.id = p.class_id
WHERE 2020 - strftime('%Y', p.birth_date, '-8 months') <> CAST(substr(c.year_group, 6) AS INTEGER);
-- A pupil without exactly one first contact.
SELECT p.id FROM pupils p LEFT JOIN guardianships g ON g.pupil_id = p.id
GROUP BY p.id HAVING total(g.is_first_contact) <> 1;
-- A month whose length differs from pupil to pupil, or with more late marks than days.
SELECT start_date FROM attendance GROUP BY start_date
HAVING count(DISTINCT days_present + days_absent) > 1 OR max(late_marks > days_present);
-- Attendance before the month of admission.
SELECT p.id FROM attendance a JOIN pupils p ON p.id = a.pupil_id
WHERE a.start_date < date(p.admission_date, 'start of month');
-- A bus that goes to another school, or is overfull.
SELECT b.id FROM bus_routes b JOIN pupils p ON p.bus_route_id = b.id JOIN classes c ON c.id = p.class_id
GROUP BY b.id HAVING count(*) > b.seats OR max(c.school_id <> b.school_id);
-- A class taught by a teacher of another school.
SELECT c.id FROM classes c JOIN teachers t ON t.id = c.teacher_id WHERE t.school_id <> c.school_id;
-- A band that does not fit its score.
SELECT pupil_id FROM assessments WHERE (band = 'Absent') <> (score IS NULL)
  OR (band = 'Greater depth') <> (score >= 80) OR (band = 'Working towards') <> (score < 55);
-- An admission at the weekend.
SELECT id FROM pupils WHERE strftime('%w', admission_date) IN ('0', '6');
