-- An order's value is the sum of its lines.
SELECT o.id FROM orders o WHERE abs(o.total - (SELECT total(value) FROM order_lines WHERE order_id = o.id)) > 0.01;
-- An approver is not the requester, and has the authority.
SELECT o.id FROM orders o JOIN employees e ON e.id = approver_id
WHERE approver_id = requester_id OR o.total > coalesce(approval_limit, 0);
-- An awarded tender has one winning bid, and none scored more.
SELECT t.id FROM tenders t JOIN bids b ON b.tender_id = t.id WHERE status = 'Awarded' GROUP BY t.id
HAVING sum(outcome = 'Won') <> 1 OR max(score) > max(CASE WHEN supplier_id = winner_id THEN score END);
-- A bid arrives while its tender is open.
SELECT b.id FROM bids b JOIN tenders t ON t.id = tender_id
WHERE b.date NOT BETWEEN issue_date AND min(closing_date, '2025-12-31');
-- A call-off goes to the winner, within a year of the award.
SELECT o.id FROM orders o JOIN tenders t ON t.id = tender_id
WHERE supplier_id IS NOT winner_id OR julianday(o.date) - julianday(award_date) NOT BETWEEN 0 AND 365;
-- Goods arrive after their order, and no more than was ordered.
SELECT l.id FROM order_lines l JOIN orders o ON o.id = order_id JOIN receipts r ON r.line_id = l.id GROUP BY l.id
HAVING sum(delivered) > quantity OR min(r.date) <= o.date OR max(r.date) > '2025-12-31';
-- An invoice less its variance is the accepted goods at the order's prices, and follows them.
SELECT i.id FROM invoices i JOIN order_lines l USING (order_id) JOIN receipts r ON r.line_id = l.id GROUP BY i.id
HAVING abs(amount - variance - sum((delivered - rejected) * unit_price)) > 0.02 OR max(r.date) > i.date;
-- An invoice is matched exactly when it has no variance.
SELECT id FROM invoices WHERE (match_result = 'Matched') <> (variance = 0) OR paid_date < date;
