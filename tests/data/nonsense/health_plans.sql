-- Amounts that do not add up.
SELECT 1 FROM claims WHERE abs(billed - written_off - allowed) > 0.005 OR allowed > billed
  OR abs(allowed - plan_paid - member_paid) > 0.005 OR min(plan_paid, member_paid) < 0
  OR (status = 'Pending') <> (allowed IS NULL) OR (status = 'Denied') <> (denial_reason IS NOT NULL);
-- A member who paid more than the cap, or a plan that paid before the deductible was met.
SELECT 1 FROM claims JOIN members m ON m.id = member_id JOIN plans p ON p.id = plan_id
  JOIN services s ON s.id = service_id WHERE NOT is_preventive GROUP BY m.id
  HAVING sum(member_paid) > spending_cap + 0.01
  OR (sum(plan_paid) > 0 AND sum(member_paid) < deductible - 0.01);
-- Care given outside the member's coverage.
SELECT 1 FROM claims JOIN members m ON m.id = member_id
  WHERE service_date NOT BETWEEN start_date AND coalesce(end_date, '2025-12-31') OR start_date < birth_date;
-- A network flag that disagrees with the contracts.
SELECT 1 FROM claims c JOIN members m ON m.id = member_id JOIN plans p ON p.id = plan_id WHERE is_in_network
  <> EXISTS (SELECT 1 FROM contracts WHERE provider_id = c.provider_id AND network_id = p.network_id
    AND join_date <= service_date);
-- A restricted service paid without an approval that came first.
SELECT 1 FROM claims c JOIN services s ON s.id = c.service_id WHERE is_restricted AND status = 'Paid'
  AND NOT EXISTS (SELECT 1 FROM authorizations WHERE claim_id = c.id AND decision = 'Approved'
  AND date(request_date, turnaround || ' days') <= service_date);
-- A dependent who does not match the subscriber, or a child who is too old.
SELECT 1 FROM members d JOIN members s ON s.id = d.subscriber_id WHERE s.relationship <> 'Employee'
  OR d.plan_id <> s.plan_id OR d.employer_id <> s.employer_id OR d.start_date < s.start_date
  OR (d.relationship = 'Child'
    AND (d.birth_date < '2000-01-01' OR d.birth_date < date(s.birth_date, '+18 years')));
-- A service billed by the wrong kind of provider.
SELECT 1 FROM claims JOIN providers p ON p.id = provider_id JOIN services s ON s.id = service_id
  WHERE specialty <> discipline;
