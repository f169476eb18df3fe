-- The shares of each layer add up to 100.
SELECT treaty_id, layer_no FROM layers LEFT JOIN shares USING (treaty_id, layer_no)
GROUP BY 1, 2 HAVING total(signed_line) <> 100;
-- Each layer attaches where the one below runs out.
SELECT * FROM layers a JOIN layers b ON b.treaty_id = a.treaty_id AND b.layer_no = a.layer_no + 1
WHERE b.attachment <> a.attachment + a.cover;
-- Each layer pays just the part of each loss that falls within it.
SELECT * FROM losses s JOIN layers l ON l.treaty_id = s.treaty_id
LEFT JOIN recoveries r ON r.loss_id = s.id AND r.treaty_id = l.treaty_id AND r.layer_no = l.layer_no
WHERE coalesce(amount, 0) <> max(0, min(gross_loss - attachment, cover));
-- No layer pays more in its year than its reinstatements allow.
SELECT treaty_id, layer_no FROM recoveries JOIN layers USING (treaty_id, layer_no)
GROUP BY 1, 2 HAVING sum(amount) > max(cover * (1 + reinstatements));
-- A loss comes from an event in the treaty's year and the cedant's territory, and is advised after it.
SELECT * FROM losses JOIN events e ON e.id = event_id JOIN treaties t ON t.id = treaty_id
JOIN cedants c ON c.id = cedant_id
WHERE year <> substr(event_date, 1, 4) + 0 OR region <> territory
  OR advice_date NOT BETWEEN event_date AND '2025-12-31';
-- The premium of a layer is shared out in full.
SELECT treaty_id, layer_no FROM shares JOIN layers USING (treaty_id, layer_no)
GROUP BY 1, 2 HAVING abs(sum(premium_due) - max(premium)) > 0.05;
-- A recovery has a settlement date just when it is settled, and that follows the advice.
SELECT * FROM recoveries JOIN losses s ON s.id = loss_id
WHERE (status = 'Settled') <> (settlement_date IS NOT NULL)
  OR settlement_date NOT BETWEEN advice_date AND '2025-12-31';
