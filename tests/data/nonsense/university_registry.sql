-- A student enrolled on a module without having passed its prerequisite in an earlier term.
SELECT e.student_id FROM enrolments e JOIN sections s ON s.id = e.section_id
JOIN prerequisites p ON p.module_id = s.module_id
WHERE NOT EXISTS (SELECT 1 FROM enrolments f JOIN sections t ON t.id = f.section_id
  WHERE f.student_id = e.student_id AND t.module_id = p.required_id AND t.term_id < s.term_id
  AND f.mark >= 40);
-- A section with more students than its room has seats.
SELECT s.id FROM sections s JOIN rooms r ON r.id = s.room_id
WHERE r.seats < (SELECT count(*) FROM enrolments WHERE section_id = s.id);
-- A room or a lecturer booked twice at once.
SELECT term_id FROM sections GROUP BY term_id, weekday, start_time
HAVING count(DISTINCT room_id) < count(*) OR count(DISTINCT lecturer_id) < count(*);
-- A mark that does not fit its result, or is given before the term has ended.
SELECT e.student_id FROM enrolments e JOIN sections s ON s.id = e.section_id JOIN terms t ON t.id = s.term_id
WHERE (e.mark IS NULL) <> (t.last_day > '2025-12-31') OR (e.mark < 40) <> (e.result = 'Fail');
-- An enrolment before the student was admitted.
SELECT u.id FROM enrolments e JOIN students u ON u.id = e.student_id JOIN sections s ON s.id = e.section_id
JOIN terms t ON t.id = s.term_id WHERE t.first_day < u.entry_year || '-09';
-- A graduate without twelve passes and a marked thesis.
SELECT u.id FROM students u LEFT JOIN theses t ON t.student_id = u.id WHERE u.standing = 'Graduated'
AND (t.mark IS NULL OR (SELECT count(*) FROM enrolments WHERE student_id = u.id AND mark >= 40) <> 12);
-- A thesis second-marked by its supervisor.
SELECT id FROM theses WHERE second_marker_id = supervisor_id;
