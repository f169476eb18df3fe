SELECT 1 FROM routes WHERE origin_id = destination_id OR distance_km < 100;
SELECT 1 FROM bookings JOIN flights f ON f.id = flight_id WHERE booking_date >= departure_date;
SELECT 1 FROM flights WHERE (status = 'Delayed') <> (delay > 15);
