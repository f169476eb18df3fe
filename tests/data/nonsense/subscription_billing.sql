-- An invoice does not add up.
SELECT number FROM invoices WHERE abs(subtotal - discount + vat - total) > 0.005;
-- An invoice falls outside its subscription, or in the future.
SELECT number FROM invoices JOIN subscriptions s ON s.id = subscription_id
WHERE issue_date < start_date OR issue_date >= end_date OR issue_date > '2025-12-31';
-- A status does not fit its dates.
SELECT id FROM invoices WHERE (status = 'Paid') != (paid_date IS NOT NULL) OR paid_date < issue_date
UNION ALL SELECT id FROM subscriptions
WHERE (status = 'Cancelled') != coalesce(end_date <= '2025-12-31', 0);
-- A plan change changes nothing, or the next invoice ignores it.
SELECT c.id FROM plan_changes c
LEFT JOIN invoices i ON i.subscription_id = c.subscription_id AND i.issue_date = c.effective_date
WHERE old_plan_id = new_plan_id OR (effective_date <= '2025-12-31' AND i.plan_id IS NOT new_plan_id);
-- A retry collected an invoice that was not paid that day, or ran in the future.
SELECT d.id FROM dunning_attempts d JOIN invoices i ON i.id = invoice_id
WHERE (outcome = 'Collected') != (paid_date IS attempt_date) OR attempt_date > '2025-12-31';
-- An invoice was written off without four retries.
SELECT id FROM invoices i
WHERE status = 'Written off' AND (SELECT count(*) FROM dunning_attempts WHERE invoice_id = i.id) != 4;
-- A coupon was redeemed outside its dates.
SELECT s.id FROM subscriptions s JOIN coupons c ON c.id = coupon_id
WHERE start_date NOT BETWEEN valid_from AND valid_until;
