-- A loss outside its policy's term, or a claim whose dates are out of order.
SELECT 1 FROM claims c JOIN policies p ON p.id = policy_id
  WHERE loss_date NOT BETWEEN start_date AND coalesce(cancel_date, end_date) OR report_date < loss_date
  OR report_date > '2025-12-31' OR close_date <= report_date OR (c.status = 'Open') <> (close_date IS NULL);
-- A premium that is not the sum of its cover lines.
SELECT 1 FROM policies p
  WHERE abs(premium - (SELECT total(charge) FROM covers WHERE policy_id = p.id)) > 0.01;
-- A payout that is not the sum of its payments, or money paid on a rejected claim.
SELECT 1 FROM claims c
  WHERE (status = 'Rejected' AND paid_total > 0) OR (status = 'Settled' AND paid_total = 0)
  OR abs(paid_total - (SELECT total(amount) FROM payments WHERE claim_id = c.id)) > 0.01;
-- A payment outside the life of its claim, or for nothing.
SELECT 1 FROM payments JOIN claims c ON c.id = claim_id
  WHERE pay_date NOT BETWEEN report_date AND coalesce(close_date, '2025-12-31') OR amount <= 0;
-- A driver at the wheel who is not named on the policy.
SELECT 1 FROM claims c WHERE at_wheel_id IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM named_drivers
    WHERE policy_id = c.policy_id AND driver_id = c.at_wheel_id);
-- Two policies on one car at once.
SELECT 1 FROM policies a JOIN policies b ON a.vehicle_id = b.vehicle_id AND a.id < b.id
  WHERE b.start_date <= a.end_date;
-- A repair paid for under third-party cover.
SELECT 1 FROM payments JOIN claims c ON c.id = claim_id JOIN policies p ON p.id = policy_id
  WHERE level = 'Third party' AND head IN ('Repair', 'Glass');
-- A named driver who was too young, or had no licence yet.
SELECT 1 FROM named_drivers JOIN drivers d ON d.id = driver_id JOIN policies p ON p.id = policy_id
  WHERE date(birth_date, '+17 years') > start_date OR licence_year >= CAST(start_date AS INTEGER);
