-- A route ends where it starts, or is too short to fly.
SELECT flight_number FROM routes WHERE origin_id = destination_id OR distance_km < 100;
-- A booking is made on or after the day of its flight.
SELECT reference FROM bookings JOIN flights f ON f.id = flight_id
WHERE booking_date >= departure_date;
-- A flight's status disagrees with its delay.
SELECT id FROM flights
WHERE (status = 'Delayed') <> (delay > 15) OR (status = 'Cancelled') <> (delay IS NULL);
-- A punctual flight has a cause of delay, or a disrupted one has none.
SELECT id FROM flights WHERE (status = 'On time') <> (delay_cause IS NULL);
-- An aircraft or a captain is on two flights at once.
SELECT a.id FROM flights a JOIN routes r ON r.id = a.route_id
JOIN flights b ON b.departure_date = a.departure_date AND b.id != a.id
WHERE (b.aircraft_id = a.aircraft_id OR b.captain_id = a.captain_id)
  AND strftime('%s', b.departure_time) - strftime('%s', a.departure_time)
      BETWEEN 0 AND r.duration * 60;
-- A flight's aircraft or captain is based at neither end of its route.
SELECT f.id FROM flights f JOIN routes r ON r.id = route_id
JOIN aircraft a ON a.id = aircraft_id JOIN pilots p ON p.id = captain_id
WHERE a.base_id NOT IN (origin_id, destination_id) OR p.base_id NOT IN (origin_id, destination_id);
-- A passenger is booked twice on one flight.
SELECT flight_id FROM bookings GROUP BY flight_id, passenger_id HAVING count(*) > 1;
