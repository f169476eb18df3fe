-- A division's tallies are its votes, counted.
SELECT d.id FROM divisions d JOIN votes v ON v.division_id = d.id GROUP BY d.id
HAVING sum(choice = 'Aye') != ayes OR sum(choice = 'No') != noes OR sum(choice = 'Abstain') != abstentions;
-- A motion is carried by more ayes than noes, after its bill is introduced.
SELECT d.id FROM divisions d JOIN bills b ON b.id = d.bill_id WHERE (result = 'Carried') != (ayes > noes)
  OR division_date <= introduction_date OR division_date > '2025-12-31';
-- A bill that loses a reading is defeated, and goes no further.
SELECT d.id FROM divisions d JOIN bills b ON b.id = d.bill_id WHERE motion != 'Amendment' AND result = 'Lost'
  AND (status != 'Defeated' OR EXISTS (SELECT 1 FROM divisions e WHERE e.bill_id = b.id AND e.id > d.id));
-- An enacted bill passed its third reading before it was signed.
SELECT id FROM bills b WHERE status = 'Enacted' AND NOT EXISTS (SELECT 1 FROM divisions WHERE bill_id = b.id
  AND motion = 'Third reading' AND result = 'Carried' AND division_date < b.assent_date);
-- Each region returns as many members as it has seats.
SELECT r.id FROM regions r JOIN constituencies c ON c.region_id = r.id
JOIN members m ON m.constituency_id = c.id GROUP BY r.id HAVING count(*) != seats;
-- Ministers belong to the coalition, and neither sit on committees nor table questions.
SELECT m.id FROM ministries i JOIN members m ON m.id = i.minister_id JOIN parties p ON p.id = m.party_id
WHERE side != 'Government' OR m.id IN (SELECT member_id FROM committee_seats)
  OR m.id IN (SELECT member_id FROM questions);
-- Those of a party who do not rebel all vote the same way.
SELECT division_id FROM votes v JOIN members m ON m.id = v.member_id WHERE NOT is_rebellion
GROUP BY division_id, party_id HAVING count(DISTINCT choice) > 1;
-- Each committee has one chair.
SELECT committee_id FROM committee_seats GROUP BY committee_id HAVING sum(position = 'Chair') != 1;
-- Nobody is elected under 25, and no question is answered before it is tabled.
SELECT id FROM members WHERE entry_year - birth_year < 25
UNION ALL SELECT id FROM questions WHERE answer_date <= tabling_date OR tabling_date > '2025-12-31';
