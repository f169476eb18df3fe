-- Two stays overlap in a room.
SELECT a.id FROM stays a JOIN stays b ON a.room_id = b.room_id AND a.id < b.id
WHERE a.arrival_date < b.departure_date AND b.arrival_date < a.departure_date;
-- A guest is in two rooms at once.
SELECT a.id FROM stays a JOIN stays b ON a.guest_id = b.guest_id AND a.id < b.id
WHERE a.arrival_date < b.departure_date AND b.arrival_date < a.departure_date;
-- A folio total is not the sum of its charges.
SELECT id FROM stays s WHERE abs(coalesce(folio_total, 0)
  - (SELECT total(amount) FROM charges WHERE stay_id = s.id)) > 0.005;
-- A stay is not priced at the rate for its hotel, room type and night of arrival.
SELECT s.id FROM stays s JOIN rooms r ON r.id = s.room_id WHERE nightly_rate IS NOT (
  SELECT price FROM rates t JOIN seasons e ON e.id = t.season_id WHERE t.hotel_id = r.hotel_id
  AND t.room_type_id = r.room_type_id AND s.arrival_date BETWEEN first_night AND last_night);
-- A party is too large for its room.
SELECT s.id FROM stays s JOIN rooms r ON r.id = s.room_id JOIN room_types t ON t.id = r.room_type_id
WHERE party_size NOT BETWEEN 1 AND max_guests;
-- A charge falls outside its stay, or in the future.
SELECT c.id FROM charges c JOIN stays s ON s.id = c.stay_id
WHERE posting_date NOT BETWEEN arrival_date AND min(departure_date, '2025-12-31');
-- A review precedes the departure.
SELECT r.id FROM reviews r JOIN stays s ON s.id = r.stay_id WHERE review_date < departure_date;
-- A stay's dates or status do not agree.
SELECT id FROM stays WHERE booking_date > min(arrival_date, '2025-12-31')
  OR julianday(departure_date) - julianday(arrival_date) <> nights
  OR (status = 'Checked out') <> (departure_date <= '2025-12-31');
-- A guest was checked in by someone from another hotel, or not yet hired.
SELECT s.id FROM stays s JOIN rooms r ON r.id = s.room_id JOIN staff e ON e.id = s.receptionist_id
WHERE e.hotel_id <> r.hotel_id OR hire_date > arrival_date;
-- A guest's name is garbled.
SELECT id FROM guests WHERE name GLOB '* van' OR name GLOB '* auch *' OR name GLOB '* II';
