-- Owners who hold more than the whole customer, or a customer with none.
SELECT 1 FROM customers c LEFT JOIN ownerships ON customer_id = c.id GROUP BY c.id
  HAVING sum(share) > 100 OR min(share) < 10 OR count(owner_id) = 0;
-- An owner who had not passed an identity check when the customer was taken on.
SELECT 1 FROM ownerships o JOIN customers c ON c.id = customer_id WHERE NOT EXISTS (SELECT 1 FROM id_checks
  WHERE owner_id = o.owner_id AND result = 'Passed' AND check_date <= onboarding_date);
-- A politically exposed owner or a high-risk jurisdiction without a High rating.
SELECT 1 FROM customers c JOIN ownerships ON customer_id = c.id JOIN owners o ON o.id = owner_id
  JOIN jurisdictions j ON j.id = jurisdiction_id
  WHERE (is_pep OR country_risk = 'High') AND risk_rating <> 'High';
-- An active customer with a sanctioned owner.
SELECT 1 FROM hits h JOIN watchlists w ON w.id = watchlist_id JOIN ownerships o ON o.owner_id = h.owner_id
  JOIN customers c ON c.id = customer_id
  WHERE kind = 'Sanctions' AND disposition = 'True match' AND status = 'Active';
-- A review whose status does not fit its dates.
SELECT 1 FROM reviews r JOIN customers c ON c.id = customer_id
  WHERE (r.status = 'Completed') <> (completion_date IS NOT NULL)
  OR completion_date > coalesce(exit_date, '2025-12-31') OR due_date <= onboarding_date
  OR (r.status = 'Overdue' AND due_date >= '2025-12-31');
-- An alert outside the relationship, or a case that does not follow an escalation.
SELECT 1 FROM alerts a JOIN customers c ON c.id = customer_id LEFT JOIN cases k ON alert_id = a.id
  WHERE raise_date NOT BETWEEN onboarding_date AND coalesce(exit_date, '2025-12-31')
  OR (a.status = 'Escalated') <> (k.id IS NOT NULL) OR open_date <= raise_date OR close_date <= open_date
  OR (close_date IS NULL) <> (outcome IS NULL);
-- An identity check in the future.
SELECT 1 FROM id_checks WHERE check_date > '2025-12-31';
