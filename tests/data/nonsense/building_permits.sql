-- A permit is lodged, then issued, then completed, and none of it lies in the future.
SELECT id FROM permits WHERE issue_date < application_date OR completion_date <= issue_date
  OR coalesce(completion_date, issue_date, application_date) > '2025-12-31';
-- The status fits the dates.
SELECT id FROM permits WHERE (status = 'Completed') != (completion_date IS NOT NULL)
  OR (status IN ('In review', 'Refused')) != (issue_date IS NULL);
-- A permit's total is the sum of its fees.
SELECT id FROM permits p
WHERE abs(total_fees - (SELECT total(amount) FROM fees WHERE permit_id = p.id)) > 0.005;
-- No permit is issued before its reviews are decided, or after one was rejected.
SELECT r.id FROM plan_reviews r JOIN permits p ON p.id = r.permit_id WHERE p.issue_date IS NOT NULL
  AND (r.outcome IN ('Pending', 'Rejected') OR r.decision_date > p.issue_date);
-- Inspections are made by inspectors, on weekdays, once the permit is issued.
SELECT i.id FROM inspections i JOIN permits p ON p.id = i.permit_id JOIN officers o ON o.id = i.inspector_id
WHERE p.issue_date IS NULL OR visit_date <= p.issue_date OR visit_date > '2025-12-31'
  OR o.position != 'Inspector' OR strftime('%w', visit_date) IN ('0', '6');
-- A permit is completed exactly when it has passed its final inspection.
SELECT id FROM permits p WHERE completion_date IS NOT
  (SELECT visit_date FROM inspections WHERE permit_id = p.id AND stage = 'Final' AND result = 'Passed');
-- A failed stage is taken again before any other, and visits come in order.
SELECT a.id FROM inspections a JOIN inspections b ON b.id = a.id + 1 AND b.permit_id = a.permit_id
WHERE (a.result = 'Failed') != (a.stage = b.stage) OR b.visit_date <= a.visit_date;
-- No fee is paid before it is billed.
SELECT id FROM fees WHERE payment_date < billing_date OR payment_date > '2025-12-31';
-- The office takes in, decides and issues nothing at a weekend.
SELECT day FROM (SELECT application_date AS day FROM permits UNION SELECT issue_date FROM permits
  UNION SELECT received_date FROM plan_reviews UNION SELECT decision_date FROM plan_reviews)
WHERE strftime('%w', day) IN ('0', '6');
