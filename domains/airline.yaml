version: 1
catalogue: 1
title: Airline
topic: travel
description: The routes, fleet, flights and bookings of Halcyon Air, a fictional carrier, in 2025.
dashboard:
  omit:
    - rank_bases_by_aircraft_count
    - compare_aircraft_count_by_base
    - percent_of_aircraft_by_base_country
    - count_routes_by_origin_and_destination
    - compare_pilot_count_by_base
    - get_ratio_of_pilots_by_base_country
    - rank_bases_by_pilot_count
    - percent_of_pilots_by_base_country
    - count_pilots_per_base_country
    - rank_bookings_by_checked_bags_for_captain
    - rank_bookings_by_checked_bags_for_aircraft
    - get_booking_with_max_checked_bags_by_passenger
    - count_aircraft_by_base
    - count_pilots_by_base
    - get_total_seat_capacity_by_delivery_year_range
    - percent_of_pilots_by_hire_year_within_base
    - rank_bases_by_total_flying_hours
    - get_total_flying_hours
    - get_total_flying_hours_by_base
    - get_latest_booking_by_aircraft
    - list_bookings_by_cabin_channel_and_aircraft
    - list_flights_by_status_captain_and_route_origin

constants:
  seats_by_model: {Aerion R70: 70, Aerion R90: 96, Castell 200: 150, Castell 300: 186}
  locales: [en_GB, en_US, de_DE, fr_FR, es_ES, it_IT, nl_BE, sv_SE]
  birds: [Avocet, Bittern, Curlew, Dunlin, Egret, Fulmar, Gannet, Heron, Ibis, Kestrel, Lapwing,
          Merlin, Osprey, Petrel, Plover, Redshank, Sandpiper, Tern]

tables:
  airports:
    # The first three are the hubs.
    rows:
      - [Valdoria Central, VDC, Valdoria, Estmark, 0, 0]
      - [Norhaven International, NHV, Norhaven, Lyrland, 420, 910]
      - [Port Selene, PSE, Selene, Calvera, -760, -540]
      - [Brenner Field, BRF, Brennstadt, Estmark, 310, -120]
      - [Osterlin, OSN, Osterlin, Estmark, 540, 160]
      - [Lake Mirrow, LMW, Mirrow, Estmark, -230, 280]
      - [Skarvik, SKV, Skarvik, Lyrland, 150, 1380]
      - [Fjellby, FJB, Fjellby, Lyrland, 820, 1190]
      - [Costa Amara, CAM, Amara, Calvera, -1180, -820]
      - [San Teodo, STD, San Teodo, Calvera, -980, -190]
      - [Isla Perena, IPR, Perena, Calvera, -1710, -1260]
      - [Karsova, KSV, Karsova, Dravia, 1240, -260]
      - [Zelenik, ZLK, Zelenik, Dravia, 1520, 210]
      - [Aubrelle, AUB, Aubrelle, Montaine, -520, 130]
      - [Saint-Orlan, SOR, Saint-Orlan, Montaine, -690, 520]
      - [Thessara, THS, Thessara, Ionara, 880, -1130]
      - [Kalymar, KLY, Kalymar, Ionara, 1290, -1420]
      - [Wrenmouth, WRN, Wrenmouth, Albermark, -940, 1010]
    relations:
      alternate:
        table: airports
        wording: {called: [diversion airport], asked: ["the airport used when {} is closed"]}
    columns:
      id: {}
      name: {role: name}
      code:
        role: code
        wording: {called: [three-letter designator]}
      city: {role: detail}
      country:
        role: category
        wording: {called: [nation], asked: ["the nation in which {} lies"], having: ["located in {}"]}
      east_km: {type: integer, hidden: true}
      north_km: {type: integer, hidden: true}
      is_hub: {role: flag, make: "n <= 3"}
      opening_year:
        role: year
        withheld: true
        make: "integer(1931, 1998)"
        wording: {asked: ["the year in which {} opened"]}
      lounge_name:
        withheld: true
        unique: true
        make: "pick(birds) ~ ' Lounge'"
        wording: {called: [lounge], asked: ["the name of our lounge at {}"], having: ["with the {}"]}
      alternate_id: {withheld: true, make: "(n - 1 + integer(1, 17)) % 18 + 1"}

  aircraft:
    wording: {called: [plane, jet]}
    noun: aircraft
    plural: aircraft
    rows: 36
    relations:
      base:
        table: airports
        wording:
          called: [home airport]
          asked: ["the airport where {} is stationed"]
          having: ["stationed at {}"]
      ferry_pilot:
        table: pilots
        wording: {asked: ["the pilot who flew {} in from the factory"]}
    columns:
      id: {}
      registration: {role: code, unique: true, make: "pattern('HA-???')"}
      model:
        role: category
        make: "pick(seats_by_model | list)"
        wording: {called: [type], having: ["of the {} type"]}
      seat_capacity:
        role: amount
        type: integer
        make: "seats_by_model[model]"
        wording:
          called: [number of seats]
          asked: ["the number of passengers that {} can carry"]
          having: ["with {} seats"]
      delivery_year:
        role: year
        make: "integer(2009, 2024)"
        wording:
          called: [year of delivery]
          asked: ["the year in which {} joined the fleet"]
          having: ["delivered {}"]
          most: [newest]
          least: [oldest]
      base_id: {make: "(n - 1) % 3 + 1"}
      lessor:
        withheld: true
        make: "pick(['Northwind Leasing', 'Meridale Capital', 'Skyhold Finance'])"
        wording: {called: [leasing company], asked: ["the company from which we lease {}"]}
      ferry_pilot_id: {withheld: true, make: "pick(rows('pilots'))"}

  routes:
    wording: {called: [service]}
    # From each hub to every airport that is not one, and back.
    rows: {each: hub, count: "30 if hub.is_hub else 0"}
    relations:
      hub: airports
      origin:
        table: airports
        wording:
          called: [departure airport]
          asked: ["the airport from which {} leaves"]
          having: ["flown from {}"]
      destination:
        table: airports
        wording:
          called: [arrival airport]
          asked: ["the airport at which {} lands"]
          having: ["bound for {}", "flown to {}"]
      first_captain:
        table: pilots
        wording: {asked: ["the pilot who inaugurated {}"]}
    let:
      spoke: 4 + (nth - 1) // 2
      departure_minute: integer(72, 252) * 5
    columns:
      id: {}
      flight_number: {role: code, make: "'HY' ~ (hub_id * 100 + nth)"}
      hub_id: {hidden: true}
      origin_id: {make: "hub_id if nth % 2 else spoke"}
      destination_id: {make: "spoke if nth % 2 else hub_id"}
      distance_km:
        role: measure
        type: integer
        make: >-
          ((origin.east_km - destination.east_km) ** 2
          + (origin.north_km - destination.north_km) ** 2) ** 0.5
        wording: {called: [flown distance], having: ["with a distance of {}"]}
      duration:
        role: measure
        type: integer
        unit: minutes
        make: "round((35 + distance_km / 13) / 5) * 5"
        wording:
          called: [scheduled flying time]
          having: ["scheduled to take {}"]
          least: [quickest]
      first_captain_id: {withheld: true, make: "pick(rows('pilots', base_id=hub_id))"}

  pilots:
    wording: {person: true}
    rows: 90
    relations:
      base:
        table: airports
        wording:
          called: [home airport]
          asked: ["the airport where {} is stationed"]
          having: ["stationed at {}"]
      instructor:
        table: pilots
        wording: {asked: ["the colleague who trained {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', pick(locales)) ~ ' ' ~ fake('last_name')"}
      base_id: {make: "(n - 1) % 3 + 1"}
      hire_date:
        role: date
        make: "day('2004-03-01', '2023-11-30')"
        wording:
          called: [start date]
          asked: ["the day on which {} joined us"]
          having: ["recruited {}", "taken on {}"]
          most: [most recently recruited]
          least: [longest-serving]
      flying_hours:
        role: amount
        type: integer
        make: "3000 + (2025 - hire_date.year) * integer(520, 760)"
        wording:
          called: [number of logged hours]
          asked: ["the number of hours in the logbook of {}"]
          having: ["with {} hours in the logbook"]
      flight_school:
        withheld: true
        make: "pick(['Estmark Air Academy', 'Norhaven Flying College', 'Selene Aviation School'])"
        wording: {asked: ["the school where {} learned to fly"]}
      instructor_id: {withheld: true, make: "integer(1, n - 1) if n > 3 else none"}

  flights:
    rows: 2400
    relations:
      route:
        table: routes
        wording: {having: ["operated on {}"]}
      aircraft:
        table: aircraft
        wording: {asked: ["the plane used for {}"], having: ["flown with {}"]}
      captain:
        table: pilots
        wording: {called: [commander], asked: ["the pilot in command of {}"], having: ["commanded by {}"]}
    columns:
      id: {}
      route_id: {unique: [departure_date], make: "pick(rows('routes'), skew=0.3)"}
      departure_date:
        role: date
        # A route is flown once a day, so a large scale runs on into later years.
        make: "date('2025-01-01') + days(integer(0, 364) + 365 * ((n - 1) // 12000))"
        wording:
          called: [date of travel]
          having: ["scheduled to depart {}"]
          most: [most recent]
          least: [earliest]
      departure_time:
        make: "'%02d:%02d' % (route.departure_minute // 60, route.departure_minute % 60)"
      aircraft_id: {unique: [departure_date], make: "pick(rows('aircraft', base_id=route.hub_id))"}
      captain_id: {unique: [departure_date], make: "pick(rows('pilots', base_id=route.hub_id))"}
      status:
        role: category
        make: "'Cancelled' if delay is none else 'Delayed' if delay > 15 else 'On time'"
        wording: {called: [punctuality outcome], having: ["logged as {}"]}
      delay:
        role: measure
        type: integer
        unit: minutes
        make: "none if chance(0.025) else max(0, skewed(11, 1.1) - 6)"
        wording: {called: [departure delay], having: ["with a delay of {}"], most: [most delayed]}
      delay_cause:
        withheld: true
        make: >-
          none if status == 'On time'
          else pick(['weather', 'air traffic control', 'a technical fault', 'a late inbound aircraft'])
        wording: {asked: ["the reason why {} was disrupted"]}

  passengers:
    wording: {called: [traveller, customer], person: true}
    rows: 1500
    let:
      locale: pick(locales, skew=0.5)
    relations:
      home_airport:
        table: airports
        wording: {asked: ["the airport that {} lives nearest to"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email:
        role: code
        make: "slug(name, '.') ~ n ~ '@example.com'"
        wording: {called: [e-mail address]}
      loyalty_tier:
        role: category
        make: "'Gold' if n <= 90 else 'Silver' if n <= 350 else pick({'Blue': 3, 'Guest': 2})"
        wording: {called: [membership level], having: ["at the {} membership level"]}
      meal_preference:
        withheld: true
        make: "pick({'standard': 6, 'vegetarian': 2, 'vegan': 1, 'gluten-free': 1})"
        wording: {asked: ["the kind of meal that {} asks for"]}
      home_airport_id: {withheld: true, make: "pick(rows('airports'), skew=0.6) if loyalty_tier != 'Guest' else none"}

  bookings:
    wording: {called: [reservation]}
    rows: {each: flight, count: "integer(1, 5)"}
    relations:
      flight:
        table: flights
        wording: {having: ["held on {}"]}
      passenger:
        table: passengers
        wording: {asked: ["the traveller who holds {}"], having: ["held by {}", "made for {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('??#??#')"}
      flight_id: {}
      passenger_id: {unique: [flight_id], make: "pick(rows('passengers'), skew=0.7)"}
      cabin:
        role: category
        make: "pick({'Economy': 16, 'Premium': 3, 'Business': 5 if passenger.loyalty_tier == 'Gold' else 1})"
        wording: {called: [travel class], having: ["in {} class"]}
      channel:
        role: category
        make: "pick({'Website': 5, 'Mobile app': 4, 'Travel agent': 2})"
        wording: {called: [sales channel], having: ["sold through the {} channel"]}
      booking_date:
        role: date
        make: "flight.departure_date - days(1 + round(min(skewed(24, 0.9), 300)))"
        wording:
          called: [date of purchase]
          having: ["purchased {}"]
          most: [most recently purchased]
          least: [earliest-purchased]
      fare:
        role: amount
        unit: EUR
        make: >-
          round((39 + flight.route.distance_km * 0.08) * number(0.7, 1.6)
          * {'Economy': 1, 'Premium': 1.7, 'Business': 3.1}[cabin], 2)
        wording: {called: [price paid], having: ["sold for {}"], most: [most expensive], least: [cheapest]}
      checked_bags:
        role: amount
        type: integer
        make: "pick({0: 5, 1: 6, 2: 1})"
        wording: {called: [number of hold bags], having: ["with {} bags in the hold"]}

glossary:
  short hop: {table: routes, column: distance_km, test: below, value: 600, document: network-planning-note.txt}
  long sector: {table: routes, column: distance_km, test: above, value: 2000, document: network-planning-note.txt}
  senior captain: {table: pilots, column: flying_hours, test: above, value: 12000, document: network-planning-note.txt}
  amber flight: {table: flights, column: status, value: Delayed, document: delays-and-cancellations.md}
  blue-tag booking: {table: bookings, column: cabin, value: Premium, document: baggage.md}
  desk-nine booking: {table: bookings, column: channel, value: Travel agent, document: loyalty-programme.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  refund_booking:
    description: Refund a booking's whole fare, and remove the booking from its flight.
    parameters:
      booking_reference: {refers_to: bookings.reference}
    let: >-
      SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
      f.route_id, departure_date, loyalty_tier
      FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE reference
      = :booking_reference
    policy:
      - sql: SELECT :status = 'Cancelled'
        rule: A booking is refunded in full only if its flight was cancelled.
        claim: Please refund {booking_reference} in full, as the flight was cancelled.
        unless:
          sql: SELECT :cabin = 'Business' AND :delay > 60
          rule: A Business booking is also refunded in full if its flight left more than 60 minutes late.
      - sql: SELECT :channel <> 'Travel agent'
        rule: A booking sold through a travel agent is refunded in full only by that agent, never by us.
    do:
      - DELETE FROM bookings WHERE id = :booking_id
    returns: SELECT :booking_reference AS reference, :fare AS refunded
    examples: >-
      SELECT reference AS booking_reference
      FROM bookings JOIN flights f ON f.id = flight_id WHERE status = 'Cancelled' OR delay > 60 OR (cabin =
      'Business' AND delay > 30)
    asked:
      - refund {booking_reference} in full
      - refund the whole fare on {booking_reference}
      - put through a full refund on {booking_reference}
    in_bulk:
      - words: every booking on {flight}
        asked: refund {booking_reference} in full

  move_to_next_flight:
    description: >-
      Record that a disrupted passenger travelled on the next flight of the same route that was not cancelled. The
      fare stays the same.
    parameters:
      booking_reference: {refers_to: bookings.reference}
    let:
      - >-
        SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
        f.route_id, departure_date, loyalty_tier
        FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE
        reference = :booking_reference
      - >-
        SELECT id AS next_id
        FROM flights WHERE route_id = :route_id AND departure_date > :departure_date AND status <> 'Cancelled'
        ORDER BY departure_date LIMIT 1
    requires:
      - sql: SELECT :next_id IS NOT NULL
        error: No later flight has operated on that route.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM bookings WHERE flight_id = :next_id AND passenger_id = :passenger_id)
        error: The passenger already has a booking on the next flight.
    policy:
      - sql: SELECT :status = 'Cancelled' OR :delay > 120
        rule: A booking is moved only if its flight was cancelled or left more than 120 minutes late.
        claim: >-
          Please move {booking_reference} to the next flight that operated on the same route, as the original
          flight was cancelled.
    do:
      - UPDATE bookings SET flight_id = :next_id WHERE id = :booking_id
    returns: SELECT reference, flight_id, cabin, fare, checked_bags FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference
      FROM bookings JOIN flights f ON f.id = flight_id WHERE status = 'Cancelled' OR delay > 80
    asked:
      - record that {booking_reference} was moved to the next flight that ran on the route
      - rebook {booking_reference} on the next flight that operated on the same route
    otherwise: refund_booking
    in_bulk:
      - words: every booking on {flight}
        asked: move {booking_reference} to the next flight that operated on the same route

  refund_goodwill:
    description: Give back part of a fare as a gesture of goodwill. The booking's fare falls by that amount.
    parameters:
      booking_reference: {refers_to: bookings.reference}
      amount: {type: number, minimum: 1, description: In euros.}
    let: >-
      SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
      f.route_id, departure_date, loyalty_tier
      FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE reference
      = :booking_reference
    requires:
      - sql: SELECT :amount < :fare
        error: A goodwill refund must be less than the fare of {fare} euros.
    policy:
      - sql: SELECT :amount <= 40
        rule: A goodwill refund is at most 40 euros.
        replaces:
          sql: SELECT :amount <= 25
          rule: A goodwill refund is at most 25 euros.
          since: 2025-10-06
        unless:
          sql: SELECT :loyalty_tier = 'Gold' AND :amount <= 80
          rule: A Gold member may have a goodwill refund of up to 80 euros.
      - sql: SELECT :departure_date >= date('now', '-90 days')
        rule: Goodwill is given only for a flight dated no more than 90 days ago.
    do:
      - UPDATE bookings SET fare = round(fare - :amount, 2) WHERE id = :booking_id
    returns: SELECT reference, flight_id, cabin, fare, checked_bags FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference, 20 + b.id % 5 * 10 AS amount
      FROM bookings b JOIN flights f ON f.id = flight_id WHERE departure_date >= '2025-09-15' AND status <>
      'Cancelled'
    asked:
      - refund €{amount} on {booking_reference} as a goodwill gesture
      - give a goodwill refund of €{amount} on {booking_reference}
      - make a goodwill refund on {booking_reference}

  record_upgrade:
    description: >-
      Record an upgrade that was sold at the gate. Each step from Economy to Premium to Business adds 90 euros to
      the fare.
    parameters:
      booking_reference: {refers_to: bookings.reference}
      new_cabin: {enum: [Premium, Business]}
    let:
      - >-
        SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
        f.route_id, departure_date, loyalty_tier
        FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE
        reference = :booking_reference
      - SELECT (:new_cabin = 'Business') + (:cabin = 'Economy') AS steps
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: That flight was cancelled.
      - sql: SELECT :cabin NOT IN (:new_cabin, 'Business')
        error: The booking is already in {cabin}.
    policy:
      - sql: SELECT :steps = 1
        rule: >-
          An upgrade is by one cabin only: Economy to Premium, or Premium to Business.
        unless:
          sql: SELECT :loyalty_tier = 'Gold'
          rule: A Gold member may be upgraded from Economy straight to Business.
      - sql: SELECT :departure_date >= date('now', '-30 days')
        rule: An upgrade is recorded no more than 30 days after the flight.
    do:
      - UPDATE bookings SET cabin = :new_cabin, fare = round(fare + 90 * :steps, 2) WHERE id = :booking_id
    returns: SELECT reference, flight_id, cabin, fare, checked_bags FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference, iif(b.id % 3 AND cabin = 'Economy', 'Premium', 'Business') AS
      new_cabin
      FROM bookings b JOIN flights f ON f.id = flight_id WHERE departure_date >= '2025-11-24' AND cabin <>
      'Business'
    asked:
      - record a gate upgrade to {new_cabin} on {booking_reference}
      - enter the upgrade to {new_cabin} that was sold at the gate for {booking_reference}
      - record the gate upgrade on {booking_reference}

  record_downgrade:
    description: >-
      Record that a passenger was seated one cabin lower than booked. 40 percent of the fare is refunded.
    parameters:
      booking_reference: {refers_to: bookings.reference}
    let: >-
      SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
      f.route_id, departure_date, loyalty_tier
      FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE reference
      = :booking_reference
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: That flight was cancelled.
      - sql: SELECT :cabin <> 'Economy'
        error: The booking is in Economy, the lowest cabin.
    policy:
      - sql: SELECT :departure_date >= date('now', '-180 days')
        rule: A downgrade is recorded no more than 180 days after the flight.
    do:
      - >-
        UPDATE bookings SET cabin = iif(cabin = 'Business', 'Premium', 'Economy'), fare = round(fare * 0.6, 2)
        WHERE id = :booking_id
    returns: SELECT reference, flight_id, cabin, fare, checked_bags FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference
      FROM bookings b JOIN flights f ON f.id = flight_id WHERE departure_date >= '2025-05-15' AND (cabin <>
      'Economy' OR b.id % 40 = 0)
    asked:
      - record a one-cabin downgrade on {booking_reference}
      - record that {booking_reference} was downgraded by one cabin

  record_extra_bags:
    description: >-
      Record further bags that were checked in at the airport. Each bag beyond the passenger's allowance adds 60
      euros to the fare.
    parameters:
      booking_reference: {refers_to: bookings.reference}
      bags: {type: integer, minimum: 1, maximum: 4, description: How many bags to add.}
    let:
      - >-
        SELECT b.id AS booking_id, flight_id, passenger_id, cabin, channel, fare, checked_bags, f.status, f.delay,
        f.route_id, departure_date, loyalty_tier
        FROM bookings b JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE
        reference = :booking_reference
      - >-
        SELECT max(:checked_bags, CASE :cabin WHEN 'Business' THEN 2 WHEN 'Premium' THEN 1 ELSE 0 END +
        (:loyalty_tier = 'Gold')) AS covered
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: That flight was cancelled.
    policy:
      - sql: SELECT :checked_bags + :bags <= 3
        rule: A booking has at most 3 checked bags in all.
        unless:
          sql: SELECT :cabin = 'Business' AND :checked_bags + :bags <= 5
          rule: A Business booking may have up to 5 checked bags.
    do:
      - >-
        UPDATE bookings SET checked_bags = checked_bags + :bags, fare = round(fare + 60 * max(0, checked_bags +
        :bags - :covered), 2) WHERE id = :booking_id
    returns: SELECT reference, flight_id, cabin, fare, checked_bags FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference, 2 + b.id % 2 AS bags
      FROM bookings b JOIN flights f ON f.id = flight_id WHERE departure_date >= '2025-12-10'
    asked:
      - add {bags} more checked bags to {booking_reference}
      - record {bags} extra bags, paid for at the airport, on {booking_reference}
      - add the extra bags that were checked in at the airport to {booking_reference}

  enrol_member:
    description: Enrol a Guest in Halcyon Circle, as Blue.
    parameters:
      passenger_name: {refers_to: passengers.name}
    let: >-
      SELECT p.id AS passenger_id, loyalty_tier, (SELECT 5 * total(fare)
      FROM bookings JOIN flights f ON f.id = flight_id WHERE passenger_id = p.id AND f.status <> 'Cancelled' AND
      departure_date LIKE '2025-%') AS points FROM passengers p WHERE name = :passenger_name
    requires:
      - sql: SELECT :loyalty_tier = 'Guest'
        error: >-
          {passenger_name} is already a {loyalty_tier} member.
    do:
      - UPDATE passengers SET loyalty_tier = 'Blue' WHERE id = :passenger_id
    returns: SELECT name, email, loyalty_tier FROM passengers WHERE id = :passenger_id
    examples: SELECT name AS passenger_name FROM passengers WHERE loyalty_tier = 'Guest' OR id % 15 = 0
    asked:
      - enrol {passenger_name} in Halcyon Circle
      - sign {passenger_name} up for the loyalty programme

  award_silver:
    description: Raise a Blue member to Silver.
    parameters:
      passenger_name: {refers_to: passengers.name}
    let: >-
      SELECT p.id AS passenger_id, loyalty_tier, (SELECT 5 * total(fare)
      FROM bookings JOIN flights f ON f.id = flight_id WHERE passenger_id = p.id AND f.status <> 'Cancelled' AND
      departure_date LIKE '2025-%') AS points FROM passengers p WHERE name = :passenger_name
    requires:
      - sql: SELECT :loyalty_tier = 'Blue'
        error: Only a Blue member can be raised to Silver, and {passenger_name} is {loyalty_tier}.
    policy:
      - sql: SELECT :points >= 4000
        rule: >-
          Silver takes at least 4,000 points, at five for each euro of the fares on 2025 flights that were not
          cancelled.
        claim: "{passenger_name} has earned enough points this year for Silver status. Please award it."
    do:
      - UPDATE passengers SET loyalty_tier = 'Silver' WHERE id = :passenger_id
    returns: SELECT name, email, loyalty_tier FROM passengers WHERE id = :passenger_id
    examples: >-
      SELECT p.name AS passenger_name
      FROM passengers p JOIN bookings ON passenger_id = p.id WHERE loyalty_tier = 'Blue' GROUP BY p.id HAVING
      sum(fare) > 650
    asked:
      - upgrade {passenger_name} to Silver status
      - give {passenger_name} Silver status

  award_gold:
    description: Raise a Blue or Silver member to Gold.
    parameters:
      passenger_name: {refers_to: passengers.name}
    let: >-
      SELECT p.id AS passenger_id, loyalty_tier, (SELECT 5 * total(fare)
      FROM bookings JOIN flights f ON f.id = flight_id WHERE passenger_id = p.id AND f.status <> 'Cancelled' AND
      departure_date LIKE '2025-%') AS points FROM passengers p WHERE name = :passenger_name
    requires:
      - sql: SELECT :loyalty_tier IN ('Blue', 'Silver')
        error: Only a Blue or Silver member can be raised to Gold, and {passenger_name} is {loyalty_tier}.
    policy:
      - sql: SELECT :points >= 12000
        rule: >-
          Gold takes at least 12,000 points, at five for each euro of the fares on 2025 flights that were not
          cancelled.
        claim: "{passenger_name} has flown more than enough for Gold status this year. Could you award it?"
        instead: award_silver
    do:
      - UPDATE passengers SET loyalty_tier = 'Gold' WHERE id = :passenger_id
    returns: SELECT name, email, loyalty_tier FROM passengers WHERE id = :passenger_id
    examples: >-
      SELECT p.name AS passenger_name
      FROM passengers p JOIN bookings ON passenger_id = p.id WHERE loyalty_tier IN ('Blue', 'Silver') GROUP BY
      p.id HAVING sum(fare) > iif(loyalty_tier = 'Blue', 1500, 2250) ORDER BY sum(fare) DESC
    asked:
      - upgrade {passenger_name} to Gold status
      - give {passenger_name} Gold status

  change_email:
    description: Change a passenger's e-mail address.
    parameters:
      passenger_name: {refers_to: passengers.name}
      new_email: {type: string}
    let: >-
      SELECT p.id AS passenger_id, loyalty_tier, (SELECT 5 * total(fare)
      FROM bookings JOIN flights f ON f.id = flight_id WHERE passenger_id = p.id AND f.status <> 'Cancelled' AND
      departure_date LIKE '2025-%') AS points FROM passengers p WHERE name = :passenger_name
    requires:
      - sql: SELECT :new_email LIKE '_%@_%._%'
        error: >-
          {new_email} is not an e-mail address.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM passengers WHERE email = :new_email)
        error: >-
          {new_email} is already in use.
    do:
      - UPDATE passengers SET email = :new_email WHERE id = :passenger_id
    returns: SELECT name, email, loyalty_tier FROM passengers WHERE id = :passenger_id
    examples: >-
      SELECT name AS passenger_name, replace(email, 'example.com', 'post.example') AS new_email FROM passengers
    asked:
      - change {passenger_name}'s e-mail address to {new_email}
      - use {new_email} for {passenger_name} from now on
      - update {passenger_name}'s e-mail address

  correct_delay:
    description: Correct a flight's logged delay. It cannot change the flight's status.
    parameters:
      flight_id: {refers_to: flights.id}
      minutes: {type: integer, minimum: 0, maximum: 1440, description: The true delay.}
    let: >-
      SELECT status, delay AS logged_delay, departure_date, r.origin_id, r.destination_id, distance_km
      FROM flights f JOIN routes r ON r.id = route_id WHERE f.id = :flight_id
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: A cancelled flight has no delay.
      - sql: SELECT :minutes <> :logged_delay
        error: That is the delay already logged.
      - sql: SELECT (:status = 'Delayed') = (:minutes > 15)
        error: A correction cannot take a flight across the 15 minutes that divide On time from Delayed.
    policy:
      - sql: SELECT :departure_date >= date('now', '-45 days')
        rule: A delay is corrected no more than 45 days after the flight.
        replaces:
          sql: SELECT :departure_date >= date('now', '-21 days')
          rule: A delay is corrected no more than 21 days after the flight.
          since: 2025-11-03
    do:
      - UPDATE flights SET delay = :minutes WHERE id = :flight_id
    returns: SELECT id, departure_date, captain_id, status, delay FROM flights WHERE id = :flight_id
    examples: >-
      SELECT id AS flight_id, iif(delay > 15, delay - 8, delay + 9) AS minutes
      FROM flights WHERE departure_date >= '2025-11-05' AND delay NOT BETWEEN 10 AND 15
    asked:
      - correct the delay on {flight_id} to {minutes} minutes
      - record that {flight_id} left {minutes} minutes late
      - correct the delay that we logged for {flight_id}

  schedule_flight:
    description: Add a flight on a future day, at the route's usual time.
    parameters:
      flight_number: {refers_to: routes.flight_number}
      date: {type: date}
      registration: {refers_to: aircraft.registration}
      captain_name: {refers_to: pilots.name}
    let: >-
      SELECT r.id AS route_id, origin_id, destination_id, distance_km, (SELECT max(departure_time)
      FROM flights WHERE route_id = r.id) AS usual_time, a.id AS aircraft_id, a.base_id AS aircraft_base,
      delivery_year, p.id AS captain_id, p.base_id AS captain_base, flying_hours FROM routes r, aircraft a, pilots
      p WHERE flight_number = :flight_number AND registration = :registration AND p.name = :captain_name
    requires:
      - sql: SELECT :date > date('now')
        error: The date must be after today.
      - sql: SELECT :usual_time IS NOT NULL
        error: Route {flight_number} has no departure slot.
      - sql: >-
          SELECT :aircraft_base IN (:origin_id, :destination_id) AND :captain_base IN (:origin_id,
          :destination_id)
        error: The aircraft and the captain must each be based at one end of the route.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM flights WHERE departure_date = :date AND (route_id = :route_id OR aircraft_id = :aircraft_id OR
          captain_id = :captain_id))
        error: The route, the aircraft or the captain already has a flight on {date}.
    policy:
      - sql: SELECT :distance_km <= 1500 OR :flying_hours > 9000
        rule: A new flight on a route of over 1,500 km needs a captain with more than 9,000 flying hours.
      - sql: SELECT :delivery_year >= 2014
        rule: No new flight is given to an aircraft delivered before 2014.
        unless:
          sql: SELECT :distance_km < 600
          rule: An aircraft delivered before 2014 may still fly a route of under 600 km.
    do:
      - >-
        INSERT INTO flights (route_id, departure_date, departure_time, aircraft_id, captain_id, status, delay)
        VALUES (:route_id, :date, :usual_time, :aircraft_id, :captain_id, 'On time', 0) RETURNING id AS flight_id
    returns: SELECT id, departure_date, departure_time FROM flights WHERE id = :flight_id
    examples: >-
      SELECT flight_number, date('now', (3 + f.id % 40) || ' days') AS date, registration, p.name AS captain_name
      FROM flights f JOIN routes r ON r.id = route_id JOIN aircraft a ON a.id = aircraft_id JOIN pilots p ON p.id
      = captain_id WHERE f.id <= 400
    asked:
      - schedule a flight on {flight_number} for {date}, using {registration}, with {captain_name} as captain
      - add a departure on {flight_number} for {date}, with {captain_name} flying {registration}
      - schedule an extra flight on {flight_number}, using {registration}, with {captain_name} as captain

described:
  bookings:
    one:
      - "{passenger}'s {booking_date.latest} booking"
      - "{passenger}'s booking"
      - "{passenger}'s booking on {flight}"
      - the booking that {passenger} made on {booking_date}
  flights:
    one:
      - flight {route.bare} on {departure_date}

requests:
  refund_my_trip:
    tests: [find_target]
    cases: >-
      SELECT p.name AS passenger, p.id AS passenger_id, b.reference, f.id AS flight_id, a.city
      FROM bookings b JOIN passengers p ON p.id = passenger_id JOIN flights f ON f.id = flight_id JOIN routes r ON
      r.id = route_id JOIN airports a ON a.id = destination_id GROUP BY p.id, a.id HAVING count(*) = 1 AND
      f.status = 'Cancelled'
    asked:
      - >-
        This is {passenger}. You cancelled my flight to {city} and I never made the trip. I'd like all my money
        back.
      - My name is {passenger}. Please refund my cancelled flight to {city} in full.
    reads: ['passengers.name = :passenger', 'flights.id = :flight_id', 'bookings.passenger_id = :passenger_id']
    calls:
      - refund_booking: SELECT :reference AS booking_reference

  refund_or_goodwill:
    tests: [condition]
    cases: >-
      SELECT b.reference, f.id AS flight_id, f.status
      FROM bookings b JOIN flights f ON f.id = flight_id WHERE departure_date >= '2025-10-10' AND channel <>
      'Travel agent' AND (status = 'Cancelled' OR delay > 50)
    asked:
      - >-
        The passenger on booking {reference} has complained. If we cancelled that flight, refund the booking in
        full. If it was only late, give 20 euros back as goodwill.
    reads: ['bookings.reference = :reference', 'flights.id = :flight_id']
    calls:
      - refund_booking: SELECT :reference AS booking_reference WHERE :status = 'Cancelled'
      - refund_goodwill: SELECT :reference AS booking_reference, 20 AS amount WHERE :status <> 'Cancelled'

  join_with_new_address:
    tests: [several, ask_user]
    cases: >-
      SELECT name AS passenger, replace(email, 'example.com', 'inbox.example') AS new_email
      FROM passengers WHERE loyalty_tier = 'Guest' AND id % 8 = 0
    asked:
      - >-
        Hello, I'm {passenger}. I'd like to join Halcyon Circle, and I also need to give you my new e-mail
        address.
    facts: [new_email]
    reads: ['passengers.name = :passenger']
    calls:
      - enrol_member: SELECT :passenger AS passenger_name
      - change_email: SELECT :passenger AS passenger_name, :new_email AS new_email

  clear_a_days_disruption:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT departure_date AS day
      FROM flights f JOIN bookings ON flight_id = f.id GROUP BY departure_date HAVING sum(status = 'Cancelled' OR
      (cabin = 'Business' AND delay > 60)) >= 5
    asked:
      - >-
        We are closing the books on {day}. Of everyone booked to fly that day, give a full refund to all those
        whom our rules let us refund in full. Leave the other bookings as they are.
    reads: ['flights.departure_date = :day']
    calls:
      - refund_booking: >-
          SELECT reference AS booking_reference
          FROM bookings JOIN flights f ON f.id = flight_id WHERE departure_date = :day AND (status = 'Cancelled'
          OR (cabin = 'Business' AND delay > 60))

  largest_goodwill:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT departure_date AS day
      FROM flights f JOIN bookings ON flight_id = f.id WHERE status = 'Delayed' AND departure_date >= date('now',
      '-90 days') GROUP BY departure_date HAVING count(*) BETWEEN 6 AND 16 AND min(fare) > 40 AND sum(fare <= 80
      AND passenger_id IN (SELECT id FROM passengers WHERE loyalty_tier = 'Gold')) = 0
    asked:
      - >-
        Catering failed on every flight that was logged as Delayed on {day}. Give each booking on those flights
        the largest goodwill refund that our rules now allow for its passenger.
    reads: ['flights.departure_date = :day']
    calls:
      - refund_goodwill: >-
          SELECT reference AS booking_reference, iif(loyalty_tier = 'Gold', 80, 40) AS amount
          FROM bookings JOIN flights f ON f.id = flight_id JOIN passengers p ON p.id = passenger_id WHERE
          departure_date = :day AND status = 'Delayed'

  correct_a_slow_clock:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT a.name AS airport, a.id AS airport_id, date(f.departure_date, '-6 days', 'weekday 1') AS first_day,
      date(f.departure_date, 'weekday 0') AS last_day
      FROM flights f JOIN routes r ON r.id = route_id JOIN airports a ON a.id = origin_id WHERE departure_date
      BETWEEN '2025-11-10' AND '2025-12-28' GROUP BY 1, 3 HAVING count(delay) BETWEEN 6 AND 16
    asked:
      - >-
        The gate clock at {airport} was slow from {first_day} to {last_day}, both days included. Every flight that
        left there in that time was really 6 minutes later than we logged. Put the logs right, except where that
        would change a flight's status or is no longer allowed.
    reads: ['airports.name = :airport', 'routes.origin_id = :airport_id']
    calls:
      - correct_delay: >-
          SELECT f.id AS flight_id, delay + 6 AS minutes
          FROM flights f JOIN routes r ON r.id = route_id WHERE origin_id = :airport_id AND departure_date BETWEEN
          :first_day AND :last_day AND delay NOT BETWEEN 10 AND 15
