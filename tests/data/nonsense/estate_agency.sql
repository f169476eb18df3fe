-- The asking price is the original price less its cuts.
SELECT id FROM listings l
WHERE asking_price != original_price - (SELECT total(reduction) FROM price_cuts WHERE listing_id = l.id);
-- Cuts, viewings and offers happen while the home is on the market.
SELECT l.id FROM listings l JOIN (SELECT listing_id, cut_date AS day FROM price_cuts
  UNION ALL SELECT listing_id, viewing_date FROM viewings
  UNION ALL SELECT listing_id, offer_date FROM offers) e ON e.listing_id = l.id
WHERE day NOT BETWEEN listing_date AND coalesce(off_market_date, '2025-12-31');
-- Nobody offers without having viewed, or beyond their budget.
SELECT o.id FROM offers o JOIN buyers b ON b.id = o.buyer_id WHERE amount > budget OR NOT EXISTS (SELECT 1
  FROM viewings WHERE listing_id = o.listing_id AND buyer_id = o.buyer_id AND viewing_date <= o.offer_date);
-- A listing that is sold or under offer has one accepted offer, and any other has none.
SELECT id FROM listings l WHERE (status IN ('Sold', 'Under offer'))
  != (SELECT total(outcome = 'Accepted') FROM offers WHERE listing_id = l.id);
-- A completion follows the accepted offer, with its buyer and its price.
SELECT c.id FROM completions c LEFT JOIN offers o ON o.listing_id = c.listing_id AND outcome = 'Accepted'
WHERE o.id IS NULL OR o.buyer_id != c.buyer_id OR amount != sale_price OR completion_date <= offer_date
  OR completion_date > '2025-12-31';
-- The listing agent won the listing, and the selling agent showed the buyer round.
SELECT c.id FROM completions c JOIN listings l ON l.id = c.listing_id WHERE listing_agent_id != l.agent_id
  OR selling_agent_id NOT IN (SELECT host_id FROM viewings WHERE listing_id = l.id AND buyer_id = c.buyer_id);
-- A home is listed again only after it was withdrawn.
SELECT b.id FROM listings a JOIN listings b ON b.home_id = a.home_id AND b.id > a.id
WHERE a.status != 'Withdrawn' OR b.listing_date <= a.off_market_date OR b.listing_date > '2025-12-31';
