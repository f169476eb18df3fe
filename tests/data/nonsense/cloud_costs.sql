-- The net cost is the list cost less the saving.
SELECT * FROM daily_costs WHERE abs(list_cost - saving - net_cost) > 0.005 OR net_cost <= 0;
-- A resource is billed for each day of its life since July, and for no other.
SELECT r.id FROM resources r JOIN daily_costs ON resource_id = r.id GROUP BY r.id
HAVING min(usage_date) <> max(created_date, '2025-07-01')
  OR max(usage_date) <> coalesce(deleted_date, '2025-12-31')
  OR count(*) <> julianday(max(usage_date)) - julianday(min(usage_date)) + 1;
-- A saving is the discount of the commitment in force.
SELECT * FROM daily_costs JOIN resources r ON r.id = resource_id
LEFT JOIN commitments c ON c.account_id = r.account_id AND c.product_id = r.product_id
  AND usage_date BETWEEN start_date AND end_date
WHERE abs(saving - list_cost * coalesce(discount, 0) / 100) > 0.006;
-- A budget's actual spend is its account's net cost in the month.
SELECT b.* FROM budgets b JOIN (
  SELECT account_id, substr(usage_date, 1, 7) AS month, sum(net_cost) AS spent
  FROM daily_costs JOIN resources ON id = resource_id GROUP BY 1, 2) USING (account_id, month)
WHERE abs(spent - actual_spend) > 0.01 OR is_exceeded <> (actual_spend > planned_spend);
-- Only the lowest accounts hold resources.
SELECT * FROM resources WHERE account_id IN (SELECT parent_id FROM accounts);
-- Large resources are for production alone.
SELECT * FROM resources JOIN accounts a ON a.id = account_id
WHERE size IN ('Large', 'Extra large') AND environment <> 'Production';
-- A load balancer has no hardware to renew.
SELECT * FROM resources WHERE name LIKE '%-lb-%' AND recommendation = 'newer hardware';
