-- A copy lent again before it came back.
SELECT a.id FROM loans a JOIN loans b ON b.copy_id = a.copy_id AND b.id > a.id
WHERE b.loan_date <= coalesce(a.return_date, '9999');
-- A copy whose status does not fit its loans.
SELECT c.id FROM copies c
WHERE (c.status = 'On loan') <> (c.id IN (SELECT copy_id FROM loans WHERE return_date IS NULL));
-- A loan before the member joined or the copy was bought, or with impossible dates.
SELECT l.id FROM loans l JOIN members m ON m.id = l.member_id JOIN copies c ON c.id = l.copy_id
WHERE l.loan_date NOT BETWEEN max(m.join_date, c.purchase_date) AND '2025-12-31'
  OR l.return_date NOT BETWEEN l.loan_date AND '2025-12-31'
  OR julianday(l.due_date) - julianday(l.loan_date) <> 21 * (l.renewals + 1);
-- A fine that is not 25 pence for each day late, or is charged to a child.
SELECT f.id FROM fines f JOIN loans l ON l.id = f.loan_id JOIN members m ON m.id = f.member_id
WHERE f.amount IS NOT 0.25 * (julianday(l.return_date) - julianday(l.due_date)) OR m.category = 'Junior';
-- A collected hold with no loan of that work to that member on that day.
SELECT h.id FROM holds h WHERE h.status = 'Collected' AND NOT EXISTS (
  SELECT 1 FROM loans l JOIN copies c ON c.id = l.copy_id
  WHERE l.member_id = h.member_id AND c.work_id = h.work_id AND l.loan_date = h.close_date);
-- A hold whose dates do not fit its status.
SELECT id FROM holds WHERE close_date < request_date OR (status = 'Waiting') <> (close_date IS NULL);
-- A work with no author, or one who was a child when it came out.
SELECT w.id FROM works w LEFT JOIN authorships s ON s.work_id = w.id LEFT JOIN authors a ON a.id = s.author_id
WHERE a.id IS NULL OR w.publication_year < a.birth_year + 18;
-- A copy bought before its work was published.
SELECT c.id FROM copies c JOIN works w ON w.id = c.work_id
WHERE c.purchase_date < w.publication_year || '-01';
