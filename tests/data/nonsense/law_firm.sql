-- An invoice is its time, its disbursements and the tax.
SELECT id FROM invoices i
WHERE abs(fees - (SELECT total(value) FROM time_entries WHERE invoice_id = i.id)) > 0.005
  OR abs(expenses - (SELECT total(amount) FROM disbursements WHERE invoice_id = i.id)) > 0.005
  OR abs(total - fees - expenses - vat) > 0.005 OR fees = 0;
-- Time is valued at the lawyer's rate for that year.
SELECT t.id FROM time_entries t
LEFT JOIN rates r ON r.lawyer_id = t.lawyer_id AND r.year = CAST(substr(work_date, 1, 4) AS INTEGER)
WHERE hourly_rate IS NULL OR abs(value - duration * hourly_rate) > 0.005;
-- Time is billed afterwards on its own matter, and only the last quarter's is unbilled.
SELECT t.id FROM time_entries t LEFT JOIN invoices i ON i.id = t.invoice_id
WHERE i.matter_id != t.matter_id OR issue_date <= work_date OR (i.id IS NULL) != (work_date >= '2025-10-01');
-- Work is done while the matter is open, by someone already hired.
SELECT t.id FROM time_entries t JOIN matters m ON m.id = t.matter_id JOIN lawyers l ON l.id = t.lawyer_id
WHERE work_date NOT BETWEEN open_date AND coalesce(close_date, '2025-12-31') OR work_date < hire_date
  OR m.status = 'Declined';
-- A matter is checked before it opens, and is declined exactly when a conflict is found.
SELECT m.id FROM matters m LEFT JOIN conflict_checks c ON c.matter_id = m.id GROUP BY m.id
HAVING count(c.id) = 0 OR max(check_date) > open_date OR max(result = 'Conflict') != (status = 'Declined');
-- A matter is supervised by a partner of its practice.
SELECT m.id FROM matters m JOIN lawyers l ON l.id = m.partner_id
WHERE grade != 'Partner' OR l.practice_id != m.practice_id;
-- A deadline's status fits its dates, and none outlives its matter.
SELECT d.id FROM deadlines d JOIN matters m ON m.id = d.matter_id
WHERE (d.status = 'Met') != coalesce(done_date <= due_date, 0) OR coalesce(done_date, due_date) > close_date;
-- Nobody records more hours than a day has.
SELECT lawyer_id FROM time_entries GROUP BY lawyer_id, work_date HAVING sum(duration) > 24;
