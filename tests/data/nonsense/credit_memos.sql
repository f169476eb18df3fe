-- A ratio that does not follow from the statement's figures.
SELECT 1 FROM statements WHERE abs(leverage - debt / ebitda) > 0.006
  OR abs(interest_cover - ebitda / interest_cost) > 0.006
  OR abs(current_ratio - current_assets / current_liabilities) > 0.006 OR net_profit > ebitda;
-- A facility whose status, dates and balance disagree.
SELECT 1 FROM facilities WHERE (status = 'Not granted') <> (start_date IS NULL)
  OR drawn_balance > credit_limit
  OR (status = 'Repaid') <> (maturity_date <= '2025-12-31') OR start_date > '2025-12-31'
  OR (status <> 'Live' AND drawn_balance > 0);
-- A borrower that owes the bank more than all its debt.
SELECT 1 FROM statements s WHERE fiscal_year = 2024
  AND debt < (SELECT sum(drawn_balance) FROM facilities WHERE borrower_id = s.borrower_id);
-- A test that disagrees with the statement or the threshold, or falls outside the facility's life.
SELECT 1 FROM covenant_tests t JOIN covenants c ON c.id = covenant_id JOIN facilities f ON f.id = facility_id
  JOIN statements s ON s.borrower_id = f.borrower_id AND fiscal_year = test_year
  WHERE actual_ratio <> CASE c.kind WHEN 'Maximum leverage' THEN leverage
    WHEN 'Minimum interest cover' THEN interest_cover ELSE current_ratio END
  OR (result = 'Met') <> iif(c.kind LIKE 'Max%', actual_ratio <= threshold, actual_ratio >= threshold)
  OR test_date NOT BETWEEN start_date AND maturity_date OR test_date <= receipt_date;
-- A waived test without an approved waiver after it.
SELECT 1 FROM covenant_tests t JOIN covenants c ON c.id = covenant_id WHERE result = 'Waived' AND NOT EXISTS
  (SELECT 1 FROM memos m WHERE m.facility_id = c.facility_id AND purpose = 'Covenant waiver'
  AND decision <> 'Declined' AND julianday(decision_date) - julianday(test_date) BETWEEN 0 AND 120);
-- A memo decided out of order, or by the wrong authority.
SELECT 1 FROM memos m JOIN facilities f ON f.id = facility_id JOIN officers a ON a.id = approver_id
  JOIN officers w ON w.id = analyst_id LEFT JOIN meetings c ON c.id = meeting_id
  WHERE decision_date <= submission_date OR max(a.hire_date, w.hire_date) > submission_date
  OR (credit_limit > 3000000) <> (c.id IS NOT NULL) OR meeting_date <> decision_date
  OR (credit_limit > 3000000) <> (a.job_title = 'Credit Director') OR challenger_id = approver_id
  OR (purpose = 'New facility' AND ((decision = 'Declined') <> (start_date IS NULL)
    OR start_date < decision_date));
-- A group with a cycle or two relationship managers.
SELECT 1 FROM borrowers b JOIN borrowers p ON p.id = b.parent_id
  WHERE p.id >= b.id OR p.manager_id <> b.manager_id;
