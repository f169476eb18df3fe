-- A certificate, or the status Completed, without every lesson finished; or the reverse.
SELECT e.id FROM enrolments e LEFT JOIN certificates c ON c.enrolment_id = e.id
WHERE (c.id IS NOT NULL) <> (e.status = 'Completed') OR (c.id IS NOT NULL) <> (
  (SELECT count(*) FROM progress WHERE enrolment_id = e.id)
  = (SELECT count(*) FROM lessons WHERE course_id = e.course_id));
-- A lesson of another course, or one finished before enrolment or in the future.
SELECT p.id FROM progress p JOIN enrolments e ON e.id = p.enrolment_id JOIN lessons l ON l.id = p.lesson_id
WHERE l.course_id <> e.course_id OR p.finish_date NOT BETWEEN e.enrolment_date AND '2025-12-31';
-- Lessons finished out of order.
SELECT a.id FROM progress a JOIN progress b ON b.enrolment_id = a.enrolment_id
WHERE b.lesson_id > a.lesson_id AND b.finish_date < a.finish_date;
-- A quizzed lesson finished without a pass.
SELECT p.id FROM progress p JOIN lessons l ON l.id = p.lesson_id WHERE l.is_quizzed AND NOT EXISTS (
  SELECT 1 FROM quiz_attempts q
  WHERE q.enrolment_id = p.enrolment_id AND +q.lesson_id = l.id AND q.score >= 70);
-- A final score that is not the mean of the passes.
SELECT c.id FROM certificates c JOIN quiz_attempts q ON q.enrolment_id = c.enrolment_id AND q.is_passed
GROUP BY c.id HAVING abs(avg(q.score) - c.final_score) > 0.06;
-- An enrolment before sign-up or launch, or above the list price.
SELECT e.id FROM enrolments e JOIN learners l ON l.id = e.learner_id JOIN courses c ON c.id = e.course_id
WHERE e.enrolment_date < max(l.signup_date, c.launch_date) OR e.amount_paid > c.price;
