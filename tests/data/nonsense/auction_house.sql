-- Each bid is above the last, and from somebody else.
SELECT b.id FROM bids b JOIN bids a ON a.lot_id = b.lot_id AND a.sequence = b.sequence - 1
WHERE b.amount <= a.amount OR b.bidder_id = a.bidder_id;
-- The hammer price is the top bid, and the buyer made it.
SELECT l.id FROM lots l WHERE l.status = 'Sold' AND (l.hammer_price, l.buyer_id) IS NOT
  (SELECT amount, bidder_id FROM bids WHERE lot_id = l.id ORDER BY amount DESC LIMIT 1);
-- A lot sells if, and only if, the bidding reaches its reserve.
SELECT l.id FROM lots l
WHERE (l.status = 'Sold') != EXISTS (SELECT 1 FROM bids WHERE lot_id = l.id AND amount >= l.reserve);
-- The reserve and the estimates are in order.
SELECT id FROM lots WHERE reserve > low_estimate OR low_estimate >= high_estimate;
-- Nobody bids on their own lot, on a withdrawn one, or in an auction still to come.
SELECT b.id FROM bids b JOIN lots l ON l.id = b.lot_id JOIN sales s ON s.id = l.sale_id
WHERE b.bidder_id = l.consignor_id OR l.status = 'Withdrawn' OR s.sale_date > '2025-12-31';
-- An invoice follows the conditions of sale, and is paid after its issue.
SELECT i.id FROM invoices i JOIN lots l ON l.id = i.lot_id
WHERE abs(i.amount - l.hammer_price * 1.25 + max(l.hammer_price - 20000, 0) * 0.05) > 0.011
  OR i.paid_date NOT BETWEEN i.issue_date AND '2025-12-31';
-- A maker works in the field of the auction.
SELECT l.id FROM lots l JOIN makers m ON m.id = l.maker_id JOIN sales s ON s.id = l.sale_id
WHERE m.field != s.field;
