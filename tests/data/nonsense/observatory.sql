-- An exposure was taken with the domes closed, or outside its night.
SELECT e.id FROM exposures e JOIN nights n ON n.id = e.night_id WHERE sky IN ('Overcast', 'Storm')
  OR start_time NOT BETWEEN datetime(date, '+19 hours') AND datetime(date, '+30 hours');
-- Two exposures overlap.
SELECT id FROM (SELECT id, datetime(start_time, '+' || duration || ' seconds') AS finish,
  lead(start_time) OVER (ORDER BY start_time) AS following FROM exposures) WHERE finish > following;
-- An exposure is charged to a rejected proposal, or to another semester.
SELECT e.id FROM exposures e JOIN nights n ON n.id = e.night_id JOIN proposals p ON p.id = e.proposal_id
WHERE decision = 'Rejected' OR submission_date > date
  OR semester <> substr(date, 1, 4) || CASE WHEN substr(date, 6, 2) > '06' THEN 'B' ELSE 'A' END;
-- A proposal used more than it was given, or was given more than it asked for.
SELECT id FROM proposals p WHERE allocated > requested
  OR (SELECT total(duration) FROM exposures WHERE proposal_id = p.id) > allocated * 3600;
-- A co-investigator leads or referees the same proposal.
SELECT p.id FROM proposals p JOIN co_investigators c ON c.proposal_id = p.id
WHERE c.astronomer_id IN (lead_id, referee_id) OR lead_id = referee_id;
-- A paper has no data, or precedes its data.
SELECT id FROM papers p WHERE publish_date > '2025-12-31'
  OR publish_date < coalesce((SELECT max(start_time) FROM exposures WHERE proposal_id = p.proposal_id), '9');
-- A spectrograph was used with a camera's filter, or the reverse.
SELECT e.id FROM exposures e JOIN proposals p ON p.id = e.proposal_id
JOIN instruments i ON i.id = p.instrument_id WHERE (kind = 'Spectrograph') <> (length(band) > 2);
-- A target's name does not give its position.
SELECT id FROM targets WHERE substr(name, 6)
  <> printf('%02d%02d-%02d', ra / 15, CAST(ra * 4 AS INTEGER) % 60, -declination);
