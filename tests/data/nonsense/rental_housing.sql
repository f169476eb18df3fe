-- No two leases of a flat overlap.
SELECT a.id FROM leases a JOIN leases b ON b.flat_id = a.flat_id AND b.id > a.id
WHERE b.start_date <= a.end_date AND a.start_date <= b.end_date;
-- Nobody holds two leases at once.
SELECT s.tenant_id FROM lease_tenants s JOIN lease_tenants t USING (tenant_id)
JOIN leases a ON a.id = s.lease_id JOIN leases b ON b.id = t.lease_id
WHERE a.id < b.id AND b.start_date <= a.end_date AND a.start_date <= b.end_date;
-- Each lease has one lead tenant.
SELECT id FROM leases l WHERE (SELECT total(is_lead) FROM lease_tenants WHERE lease_id = l.id) != 1;
-- Rent is charged at the agreed figure, within the lease, and never ahead.
SELECT lease_id FROM rent_ledger r JOIN leases l ON l.id = r.lease_id
WHERE amount_due != monthly_rent OR due_date NOT BETWEEN start_date AND min(end_date, '2025-12-31');
-- The balance is what has been charged so far, less what has been paid.
SELECT lease_id FROM (SELECT lease_id, balance,
  sum(amount_due - amount_paid) OVER (PARTITION BY lease_id ORDER BY due_date) AS owed FROM rent_ledger)
WHERE balance != owed OR balance < 0;
-- A lease's arrears agree with its ledger.
SELECT id FROM leases l
WHERE arrears != (SELECT total(amount_due - amount_paid) FROM rent_ledger WHERE lease_id = l.id);
-- A flat is vacant exactly when it has no current lease.
SELECT id FROM flats f
WHERE is_vacant = EXISTS (SELECT 1 FROM leases WHERE flat_id = f.id AND status = 'Current');
-- A repair is finished after it is reported, and has a cost only then.
SELECT id FROM repairs WHERE finish_date < report_date OR coalesce(finish_date, report_date) > '2025-12-31'
  OR is_open != (cost IS NULL);
