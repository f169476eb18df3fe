SELECT 1 FROM deals WHERE close_date <= open_date OR (close_date IS NULL) = (stage IN ('Won', 'Lost'));
SELECT 1 FROM deals d WHERE abs(amount - (SELECT sum(subtotal) FROM deal_lines WHERE deal_id = d.id)) > 0.01;
SELECT 1 FROM tickets t JOIN accounts a ON a.id = account_id WHERE open_date < signup_date;
SELECT 1 FROM accounts GROUP BY city HAVING count(DISTINCT country) > 1;
