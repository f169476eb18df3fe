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
