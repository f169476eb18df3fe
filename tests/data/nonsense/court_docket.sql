-- An appeal goes to the court above, within 28 days of a judgment, between the same parties.
SELECT a.id FROM cases a JOIN cases b ON b.id = a.case_below_id JOIN courts c ON c.id = b.court_id
WHERE a.court_id != c.higher_court_id OR b.status != 'Decided' OR a.caption != b.caption
  OR julianday(a.filing_date) - julianday(b.closing_date) NOT BETWEEN 1 AND 28;
-- Only a trial has no case below, its judge sits in its court, and nobody sues themselves.
SELECT k.id FROM cases k JOIN courts c ON c.id = k.court_id JOIN judges j ON j.id = k.judge_id
WHERE (level = 'Trial') != (case_below_id IS NULL) OR j.court_id != k.court_id OR plaintiff_id = defendant_id
  OR filing_date > '2025-12-31' OR appointment_date > filing_date;
-- A docket is numbered from 1 without gaps, and runs from filing to closing.
SELECT c.id FROM cases c LEFT JOIN docket_entries e ON e.case_id = c.id GROUP BY c.id
HAVING max(entry_number) IS NOT count(*) OR min(entry_date) != filing_date OR max(entry_date) != closing_date
  OR max(entry_date) > '2025-12-31';
-- Entries are in order of date.
SELECT a.case_id FROM docket_entries a JOIN docket_entries b
  ON b.case_id = a.case_id AND b.entry_number = a.entry_number + 1 WHERE b.entry_date < a.entry_date;
-- A case has a judgment exactly when it is decided, for no more than was claimed.
SELECT c.id FROM cases c LEFT JOIN judgments j ON j.case_id = c.id
WHERE (status = 'Decided') != (j.id IS NOT NULL) OR judgment_date != closing_date OR award > claim_value;
-- Hearings lie within the life of their case, and only those to come have no duration.
SELECT h.id FROM hearings h JOIN cases c ON c.id = h.case_id WHERE hearing_date <= filing_date
  OR hearing_date > closing_date OR (hearing_date > '2025-12-31') != (duration IS NULL);
-- A judgment cites only earlier ones, in a paragraph that it has.
SELECT a.id FROM citations JOIN judgments a ON a.id = citing_judgment_id
JOIN judgments b ON b.id = authority_id WHERE b.judgment_date >= a.judgment_date OR paragraph > a.paragraphs;
