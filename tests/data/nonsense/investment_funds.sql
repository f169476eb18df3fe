-- A holding that is not its opening units plus its trades.
SELECT 1 FROM holdings h WHERE units <= 0 OR units <> opening_units + (SELECT sum(iif(side = 'Buy', 1, -1)
  * quantity) FROM trades WHERE fund_id = h.fund_id AND security_id = h.security_id);
-- A sale of more than was held at the time.
SELECT 1 FROM (SELECT opening_units + sum(iif(side = 'Buy', quantity, -quantity))
  OVER (PARTITION BY h.id ORDER BY trade_date) AS held
  FROM trades JOIN holdings h USING (fund_id, security_id)) WHERE held < 0;
-- A holding that is not valued at the year-end price.
SELECT 1 FROM holdings JOIN prices USING (security_id)
  WHERE month_end = '2025-12-31' AND abs(units * price - market_value) > 0.01;
-- A fund that is not the sum of its holdings and cash.
SELECT 1 FROM funds f
  WHERE abs(net_assets - cash - (SELECT sum(market_value) FROM holdings WHERE fund_id = f.id)) > 0.02;
-- A holding outside its fund's mandate.
SELECT 1 FROM holdings JOIN funds f ON f.id = fund_id JOIN securities s ON s.id = security_id
  JOIN issuers i ON i.id = issuer_id WHERE (strategy = 'Corporate bond' AND kind <> 'Bond')
  OR (strategy LIKE '% equity'
    AND (kind <> 'Equity' OR (strategy = 'UK equity') <> (country = 'United Kingdom')));
-- A trade at a weekend, or far from that month's price.
SELECT 1 FROM trades t JOIN prices p ON p.security_id = t.security_id
  AND month_end = date(trade_date, 'start of month', '+1 month', '-1 day')
  WHERE strftime('%w', trade_date) IN ('0', '6') OR unit_price / price NOT BETWEEN 0.7 AND 1.45;
-- Two securities with one name.
SELECT 1 FROM securities GROUP BY name HAVING count(*) > 1;
