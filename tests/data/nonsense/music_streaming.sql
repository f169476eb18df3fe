-- A track was streamed before the month of its release.
SELECT s.track_id FROM monthly_streams s JOIN tracks t ON t.id = s.track_id
JOIN releases r ON r.id = t.release_id WHERE s.month < date(r.release_date, 'start of month') OR streams < 1;
-- A statement's gross is not its streams at each market's rate.
SELECT y.id FROM royalties y LEFT JOIN (
  SELECT r.artist_id, s.month, sum(streams * payout_rate) / 1000 AS earned FROM monthly_streams s
  JOIN markets m ON m.id = s.market_id JOIN tracks t ON t.id = s.track_id
  JOIN releases r ON r.id = t.release_id GROUP BY 1, 2) e ON e.artist_id = y.artist_id AND e.month = y.period
WHERE earned IS NULL OR abs(earned - gross) > 0.011;
-- An artist's payout is not the label's share of the gross.
SELECT y.id FROM royalties y JOIN artists a ON a.id = y.artist_id JOIN labels l ON l.id = a.label_id
WHERE abs(artist_due - gross * artist_share / 100) > 0.011;
-- A statement's status does not fit its date of payment.
SELECT id FROM royalties
WHERE (status = 'Paid') <> (paid_date IS NOT NULL) OR paid_date > '2025-12-31' OR paid_date < period;
-- A track joined a playlist before either existed, or is of another genre.
SELECT e.track_id FROM playlist_tracks e JOIN playlists p ON p.id = e.playlist_id
JOIN tracks t ON t.id = e.track_id JOIN releases r ON r.id = t.release_id
JOIN artists a ON a.id = r.artist_id JOIN genres g ON g.id = a.genre_id
WHERE added_date < max(created_date, release_date) OR g.parent_id IS NOT p.genre_id;
-- A release precedes its artist's debut.
SELECT r.id FROM releases r JOIN artists a ON a.id = r.artist_id
WHERE CAST(substr(release_date, 1, 4) AS INTEGER) < debut_year;
-- An artist's former label is the present one.
SELECT id FROM artists WHERE former_label_id = label_id;
