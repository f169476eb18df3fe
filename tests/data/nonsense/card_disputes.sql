-- A claim before its payment, out of time, or for more than was paid.
SELECT 1 FROM chargebacks c JOIN payments p ON p.id = payment_id JOIN reasons r ON r.id = reason_id
  WHERE julianday(claim_date) - julianday(payment_date) NOT BETWEEN 1 AND time_limit OR claimed > amount
  OR c.merchant_id <> p.merchant_id;
-- A status that does not fit the closing date or the recovery.
SELECT 1 FROM chargebacks WHERE (status = 'Open') <> (close_date IS NULL) OR close_date > '2025-12-31'
  OR (status = 'Won') <> (recovered = claimed);
-- A stage that does not start when the one before it ends.
SELECT 1 FROM stages s LEFT JOIN stages p ON p.chargeback_id = s.chargeback_id AND p.position = s.position - 1
  WHERE s.position > 1 AND s.start_date IS NOT date(p.start_date, p.duration || ' days');
-- A stage that overran its deadline.
SELECT 1 FROM stages WHERE coalesce(date(start_date, duration || ' days'), '2025-12-31') > deadline;
-- A closed case whose stages do not add up to its length.
SELECT 1 FROM chargebacks c WHERE julianday(close_date) - julianday(claim_date)
  <> (SELECT total(duration) FROM stages WHERE chargeback_id = c.id);
-- A merchant's evidence without a representment.
SELECT 1 FROM evidence e WHERE party = 'Merchant' AND NOT EXISTS (SELECT 1 FROM stages
  WHERE chargeback_id = e.chargeback_id AND phase = 'Representment' AND start_date = receipt_date);
-- A reason that cannot apply to the way in which the card was used.
SELECT 1 FROM chargebacks JOIN payments p ON p.id = payment_id JOIN reasons r ON r.id = reason_id
  WHERE (code = 'F10' AND channel IN ('Contactless', 'Chip and PIN'))
  OR (code = 'C40' AND channel <> 'Recurring');
-- A contactless payment over the limit.
SELECT 1 FROM payments WHERE channel = 'Contactless' AND amount > 100;
