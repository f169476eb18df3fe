-- A deal closes before it opens, or its stage and its close date disagree.
SELECT reference FROM deals
WHERE close_date <= open_date OR (close_date IS NULL) = (stage IN ('Won', 'Lost'));
-- A deal's amount is not the sum of its lines.
SELECT reference FROM deals d
WHERE abs(amount - (SELECT total(subtotal) FROM deal_lines WHERE deal_id = d.id)) > 0.01;
-- A line's subtotal is not its seats at list price, less its discount.
SELECT deal_id FROM deal_lines JOIN products p ON p.id = product_id
WHERE abs(subtotal - seats * list_price * (100 - discount) / 100.0) > 0.01;
-- A deal's champion works for another account.
SELECT reference FROM deals d JOIN contacts c ON c.id = champion_id
WHERE c.account_id != d.account_id;
-- A ticket is raised before its account signed up.
SELECT reference FROM tickets JOIN accounts a ON a.id = account_id WHERE open_date < signup_date;
-- A ticket is resolved before it is raised, or has a resolution date or a score while open.
SELECT reference FROM tickets
WHERE resolution_date < open_date OR (status = 'Resolved') = (resolution_date IS NULL)
   OR (status != 'Resolved' AND satisfaction_score IS NOT NULL);
-- An account has no primary contact, or several.
SELECT a.id FROM accounts a LEFT JOIN contacts ON account_id = a.id
GROUP BY a.id HAVING total(is_primary) != 1;
-- A city lies in two countries.
SELECT city FROM accounts GROUP BY city HAVING count(DISTINCT country) > 1;
