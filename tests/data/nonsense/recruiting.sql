-- A filled requisition has one hire, and any other has none.
SELECT * FROM requisitions r
WHERE (status = 'Filled') <> (SELECT count(*) FROM applications WHERE requisition_id = r.id AND outcome = 'Hired');
-- Nobody is hired twice.
SELECT candidate_id FROM applications WHERE outcome = 'Hired' GROUP BY 1 HAVING count(*) > 1;
-- Applications arrive while the requisition is open, and none is in progress after it closes.
SELECT * FROM applications a JOIN requisitions r ON r.id = requisition_id
WHERE applied_date NOT BETWEEN open_date AND coalesce(close_date, '2025-12-31')
  OR outcome = 'In progress' AND status <> 'Open';
-- An interview follows its application and the round before, and is held just when its day has come.
SELECT * FROM interviews i JOIN applications a ON a.id = i.application_id
LEFT JOIN interviews b ON b.id = i.id - 1 AND b.application_id = a.id
WHERE i.interview_date <= coalesce(b.interview_date, applied_date)
  OR i.is_held <> (i.interview_date <= '2025-12-31');
-- Scores are given for the interviews that were held, and no others.
SELECT * FROM panel_seats JOIN interviews ON id = interview_id WHERE (score IS NOT NULL) <> is_held;
-- An offer follows three interviews and keeps within the cap.
SELECT * FROM offers o JOIN applications a ON a.id = o.application_id JOIN requisitions r ON r.id = requisition_id
WHERE salary > salary_cap OR stage <> 'Offer'
  OR 3 <> (SELECT count(*) FROM interviews WHERE application_id = a.id AND interview_date < offer_date);
-- An agency is named just on the applications that came from one.
SELECT * FROM applications WHERE (source = 'Agency') <> (agency_id IS NOT NULL);
-- Interview training is on a weekday, and a coach was trained first.
SELECT * FROM employees e LEFT JOIN employees c ON c.id = e.coach_id
WHERE strftime('%w', e.trained_date) IN ('0', '6') OR c.trained_date >= e.trained_date;
