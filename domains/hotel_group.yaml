version: 1
catalogue: 1
title: Hotel group
topic: travel
description: The rooms, rates, stays and folios of Larkmoor Houses, a fictional group of six small hotels.
dashboard:
  size: 242
  omit:
    - compare_charge_count_by_stay
    - compare_rate_count_by_hotel
    - compare_review_count_by_stay
    - compare_room_count_by_hotel
    - count_charges_by_stay_booking_date_range
    - count_employees_by_job_hire_year_and_hotel
    - count_rates_by_hotel
    - count_rates_by_hotel_and_room_type
    - count_rates_per_season
    - count_rooms_by_hotel
    - count_stays_by_channel_room_and_guest
    - count_stays_by_status_room_and_guest
    - get_average_capacity
    - get_average_review_score_by_stay
    - get_average_star_grade_by_amenity
    - get_average_star_grade_by_opening_year_range
    - get_ratio_of_rates_by_season
    - get_review_with_max_score_by_stay
    - get_total_party_size_by_guest
    - get_total_weekly_hours_by_hire_date_range
    - list_charges_by_stay_receptionist
    - list_hotels_by_country_setting_and_opening_year
    - list_rooms_by_view_refit_year_and_hotel_country
    - list_rooms_by_view_refit_year_and_hotel_setting
    - list_stays_by_channel_room_and_guest
    - percent_of_charges_by_department_within_stay
    - percent_of_rates_by_season
    - percent_of_rates_by_season_within_hotel
    - percent_of_reviews_by_stay_status
    - percent_of_room_types_by_rate_season
    - percent_of_rooms_by_refit_year_within_room_type
    - rank_hotels_by_rate_count
    - rank_hotels_by_room_count
    - rank_reviews_by_score_for_stay
    - rank_room_types_by_rate_count
    - rank_stays_by_average_review_score
    - rank_stays_by_night_count_for_receptionist
    - rank_stays_by_party_size_for_receptionist_hotel
    - rank_stays_by_party_size_for_room
    - rank_stays_by_review_count

constants:
  today: 2025-12-31
  hotel_codes: [SAL, TAR, COR, GLE, ABB, HAR]
  area_codes: [117, 161, 116, 141, 151, 131]
  hotel_prices: [150, 170, 135, 210, 125, 140]
  type_prices: [0.8, 1, 1.35, 1.9]
  season_prices: [1.3, 1, 0.8, 1.45, 0.7]
  # Each kind of extra: its usual price for one guest, and how it reads on the bill.
  extras:
    Restaurant: [42, [Dinner, Tasting menu, Lunch, Set supper]]
    Bar: [14, [Drinks in the bar, Wine by the glass, Cocktails, Nightcap]]
    Room service: [19, [Supper tray, Sandwiches and coffee, Cheese board]]
    Laundry: [9, [Wash and fold, Pressing, Dry cleaning]]
    Transport: [24, [Station transfer, Local taxi, Evening taxi]]
  verdicts:
    - [Would not return, A wasted trip, Far below the price, Badly let down]
    - [Tired and overpriced, Not what we hoped for, Needs attention, Disappointing]
    - [Fine but not special, A mixed stay, Decent enough, Good in parts]
    - [Very comfortable, A lovely break, Nearly perfect, Would stay again]
    - [Faultless, Worth every penny, Already planning our return, Simply wonderful]
  praise: [The bed was superb., Breakfast was a treat., The staff could not do enough., It was spotless.,
           We slept very well., Check-in took two minutes., The lounge is a delight.]
  gripes: [The shower ran cold., We heard every footstep., Breakfast was slow., The room was not ready.,
           The mattress sagged., Nobody answered the phone., The heating rattled all night.]

tables:
  hotels:
    wording: {called: [property]}
    rows:
      - [The Saltings, Wexcombe Quay, England, Coastal, 4, 1998]
      - [Tarn Howe, Elterby, England, Countryside, 4, 2003]
      - [The Corn Exchange, Market Averil, England, Town, 3, 2009]
      - [Glenorrach Lodge, Kinlorrach, Scotland, Countryside, 5, 2012]
      - [Abbot's Gate, Llanferrin, Wales, Town, 3, 2016]
      - [Harbour Light, Portskerrow, Scotland, Coastal, 4, 2019]
    relations:
      fire_warden:
        table: staff
        wording: {asked: ["the colleague who acts as fire warden at {}"]}
      overflow_hotel:
        table: hotels
        wording: {asked: ["the property that takes guests turned away from {}"]}
    columns:
      id: {}
      name: {role: name}
      town: {}
      country:
        role: category
        wording: {having: ["located in {}"]}
      setting:
        role: category
        wording: {called: [type of location], having: ["in a {} setting"]}
      stars:
        role: measure
        type: integer
        phrase: star grade
        wording: {called: [number of stars], having: ["with {} stars"]}
      opening_year:
        role: year
        wording: {asked: ["the year in which we opened {}"], having: ["opened {}"], most: [newest]}
      phone: {unique: true, make: "'+44 ' ~ area_codes[n - 1] ~ pattern(' 496 0###')"}
      former_use:
        withheld: true
        make: >-
          ['customs house', 'woollen mill', 'grain market', 'shooting lodge', 'grammar school',
          'lifeboat station'][n - 1]
        wording: {asked: ["the original purpose of the building that houses {}"]}
      house_cocktail:
        withheld: true
        unique: true
        make: >-
          pick(['Bramble', 'Samphire', 'Damson', 'Heather', 'Quince', 'Sloe']) ~ ' '
          ~ pick(['Lantern', 'Curfew', 'Ferryman', 'Postilion'])
        wording: {called: [signature drink], having: ["with the {} as signature drink"]}
      fire_warden_id: {withheld: true, make: "pick(rows('staff', hotel_id=id, job='Receptionist'))"}
      overflow_hotel_id: {withheld: true, make: "[3, 5, 1, 6, 2, 4][n - 1]"}

  room_types:
    wording: {called: [room category]}
    rows:
      - [Snug Double, Double, 2, 16]
      - [Classic King, King, 2, 23]
      - [Family Loft, King and two singles, 4, 34]
      - [Signature Suite, Super king and sofa bed, 3, 48]
    columns:
      id: {}
      name: {role: name}
      beds: {}
      max_guests:
        role: measure
        type: integer
        phrase: capacity
        wording: {called: [maximum occupancy], having: ["with space for {} people"]}
      floor_area:
        role: measure
        type: integer
        unit: square metres
        wording: {most: [most spacious], least: [least spacious]}

  seasons:
    wording: {called: [tariff period]}
    rows:
      - [High Summer, 2025-07-01, 2025-08-31]
      - [Autumn, 2025-09-01, 2025-10-31]
      - [Early Winter, 2025-11-01, 2025-12-19]
      - [Festive, 2025-12-20, 2026-01-02]
      - [Late Winter, 2026-01-03, 2026-04-30]
    columns:
      id: {}
      name: {role: name}
      first_night: {}
      last_night: {}

  rates:
    wording: {called: [tariff]}
    rows: {each: hotel, count: "20"}
    key: [hotel_id, room_type_id, season_id]
    relations:
      hotel: {table: hotels, wording: {having: ["published for {}"]}}
      room_type: {table: room_types, wording: {having: ["set for {}"]}}
      season: {table: seasons, wording: {having: ["valid in {}"]}}
    columns:
      hotel_id: {}
      room_type_id: {make: "(nth - 1) // 5 + 1"}
      season_id: {make: "(nth - 1) % 5 + 1"}
      price:
        role: measure
        unit: GBP
        make: >-
          5 * round(hotel_prices[hotel_id - 1] * type_prices[room_type_id - 1]
          * season_prices[season_id - 1] / 5)
        wording: {called: [list price], having: ["with a price of {}"], most: [dearest], least: [cheapest]}

  amenities:
    noun: amenity
    wording: {called: [facility]}
    rows:
      - [Guest parking, Transport]
      - [Sauna, Wellness]
      - [Heated pool, Wellness]
      - [Terrace dining, Food and drink]
      - [Car charging, Transport]
      - [Wine cellar, Food and drink]
      - [Library, Leisure]
      - [Bicycle loan, Transport]
      - [Croquet lawn, Leisure]
      - [Afternoon tea, Food and drink]
      - [Treatment room, Wellness]
      - [Billiard table, Leisure]
    let:
      offered_at: "[1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6][integer(0, 5):][:[5, 4, 2][(n - 1) % 3]]"
    columns:
      id: {}
      name: {role: name}
      kind:
        role: category
        wording: {called: [brochure heading], having: ["listed under {}"]}

  hotel_amenities:
    noun: hotel amenity
    plural: hotel amenities
    rows: {each: amenity, count: "amenity.offered_at | length"}
    key: [hotel_id, amenity_id]
    relations:
      hotel: {table: hotels, wording: {having: ["offered at {}"]}}
      amenity: {table: amenities, wording: {having: ["advertised as offering {}"]}}
    columns:
      hotel_id: {make: "amenity.offered_at[nth - 1]"}
      amenity_id: {}

  staff:
    noun: employee
    wording: {called: [staff member], person: true}
    rows: 72
    relations:
      hotel:
        table: hotels
        wording: {asked: ["the property that employs {}"], having: ["employed at {}"]}
      training_hotel:
        table: hotels
        wording: {called: [training property], asked: ["the property at which {} trained"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      hotel_id: {make: "(n - 1) % 6 + 1 if n <= 54 else pick(rows('hotels'), skew=0.4)"}
      job:
        role: category
        make: >-
          ['Manager', 'Receptionist', 'Housekeeper', 'Chef', 'Receptionist'][(n - 1) // 6] if n <= 30
          else pick({'Housekeeper': 3, 'Waiter': 4, 'Chef': 2, 'Porter': 2, 'Receptionist': 1})
        wording: {called: [job title], having: ["in the post of {}"]}
      hire_date:
        role: date
        make: "day(max(hotel.opening_year, 2012) ~ '-06-01', '2025-05-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      weekly_hours:
        role: amount
        type: integer
        make: "40 if job == 'Manager' else pick({16: 1, 24: 2, 32: 2, 40: 5})"
        wording: {called: [number of contracted weekly hours], having: ["contracted for {} hours a week"]}
      second_language:
        withheld: true
        make: "pick(['French', 'German', 'Spanish', 'Polish', 'Italian', 'Portuguese'], skew=0.4)"
        wording: {asked: ["the foreign language spoken by {}"]}
      training_hotel_id: {withheld: true, make: "integer(1, 4)"}

  rooms:
    wording: {called: [bedroom]}
    rows: 54
    relations:
      hotel:
        table: hotels
        wording: {asked: ["the property that contains {}"], having: ["at {}"]}
      room_type: {table: room_types, wording: {having: ["sold as {}"]}}
      inspector:
        table: staff
        wording: {asked: ["the colleague who last inspected {}"]}
    let:
      place: (n - 1) // 6
    columns:
      id: {}
      code: {role: code, make: "'%s-%d%02d' % (hotel_codes[hotel_id - 1], floor, place // 3 + 1)"}
      hotel_id: {make: "(n - 1) % 6 + 1"}
      room_type_id: {make: "place + 1 if place < 4 else pick({1: 3, 2: 6, 3: 1, 4: 1})"}
      floor: {type: integer, make: "place % 3 + 1"}
      view:
        role: category
        make: >-
          pick({'Coastal': ['Sea', 'Sea', 'Courtyard'], 'Countryside': ['Hill', 'Garden'],
          'Town': ['Street', 'Courtyard', 'Garden']}[hotel.setting])
        wording: {called: [outlook], having: ["with {} views"]}
      is_dog_friendly: {role: flag, make: "floor == 1"}
      refit_year:
        role: year
        make: "integer(max(hotel.opening_year, 2015), 2024)"
        wording:
          called: [year of refurbishment]
          having: ["last refurbished {}"]
          most: [most recently refurbished]
      wallpaper:
        withheld: true
        make: "pick(['Fern Trellis', 'Heron Stripe', 'Quince Damask', 'Tide Line', 'Pressed Meadow'])"
        wording: {called: [wall covering], asked: ["the pattern on the walls of {}"]}
      inspector_id: {withheld: true, make: "pick(rows('staff', hotel_id=hotel_id, job='Housekeeper'))"}

  guests:
    wording: {called: [customer], person: true}
    rows: 1080
    relations:
      host:
        table: staff
        wording: {called: [personal contact], asked: ["the colleague who personally looks after {}"]}
    let:
      locale: "{'Germany': 'de_DE', 'France': 'fr_FR'}.get(country, 'en_GB')"
      pool: (n - 1) % (2 * rows('rooms') | length)
    columns:
      id: {}
      name:
        role: name
        unique: true
        # Some of Faker's German surnames are garbled.
        make: >-
          fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)
          | replace('Dussen van', 'van Dussen') | replace('auch Schlauchin', 'Schlauch')
          | replace('Koch II', 'Koch') | replace('Grein Groth', 'Grein-Groth')
          | replace('Jacobi Jäckel', 'Jacobi-Jäckel')
      email:
        role: code
        make: "slug(name, '.') ~ n ~ '@example.net'"
        wording: {called: [e-mail address]}
      country:
        role: category
        make: "pick({'United Kingdom': 14, 'Ireland': 1, 'Germany': 2, 'France': 1.5, 'Canada': 1})"
        wording: {called: [home country], having: ["resident in {}"]}
      tier:
        role: category
        make: "'Gold' if n % 1080 < 70 else 'Silver' if n % 1080 < 240 else pick(['Bronze', 'Standard'])"
        wording: {called: [loyalty level], having: ["at the {} loyalty level"]}
      pillow_choice:
        withheld: true
        make: >-
          pick(['goose down', 'memory foam', 'buckwheat', 'firm wool', 'hollow fibre'])
          if tier in ['Gold', 'Silver'] else none
        wording: {asked: ["the pillow filling preferred by {}"]}
      host_id:
        withheld: true
        make: "pick(rows('staff', job='Receptionist')) if tier in ['Gold', 'Silver'] else none"

  stays:
    wording: {called: [booking, reservation]}
    rows: {each: room, count: "integer(37, 42)"}
    relations:
      room:
        table: rooms
        wording: {asked: ["the bedroom allocated to {}"], having: ["allocated to {}"]}
      guest:
        table: guests
        wording: {asked: ["the customer who holds {}"], having: ["held by {}"]}
      receptionist:
        table: staff
        wording: {asked: ["the colleague who checked in {}"], having: ["checked in by {}"]}
    let:
      fortnight: arrival_date.toordinal() // 14
      season_number: >-
        1 if arrival_date < date('2025-09-01') else 2 if arrival_date < date('2025-11-01')
        else 3 if arrival_date < date('2025-12-20') else 4 if arrival_date < date('2026-01-03') else 5
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('LH-######')"}
      room_id: {}
      # In any fortnight each room draws on guests of its own, so nobody is in two rooms at once.
      guest_id:
        make: >-
          pick(rows('guests', pool=(room_id + fortnight * 5) % (rows('rooms') | length) * 2 + fortnight % 2),
          skew=0.5)
      receptionist_id:
        make: >-
          none if status == 'Confirmed' else pick(rows('staff', hotel_id=room.hotel_id, job='Receptionist'))
      booking_date:
        role: date
        make: "min(arrival_date, today) - days(round(min(skewed(28, 0.9), 300)))"
        wording: {called: [date of reservation], having: ["reserved {}"], most: [most recently reserved]}
      arrival_date:
        role: date
        make: >-
          (previous.departure_date if previous else date('2025-07-01'))
          + days(integer(0, 2 if nth < 16 else 6))
        wording: {called: [check-in date], having: ["with a check-in date {}"]}
      departure_date:
        role: date
        make: "arrival_date + days(nights)"
        wording: {called: [check-out date], having: ["with a check-out date {}"]}
      nights:
        role: amount
        type: integer
        phrase: night count
        make: "pick({1: 4, 2: 7, 3: 5, 4: 3, 5: 1, 7: 1.5})"
        wording: {called: [number of nights], having: ["for {} nights"], most: [longest], least: [shortest]}
      party_size:
        role: amount
        type: integer
        make: "room.room_type.max_guests - pick({0: 7, 1: 3})"
        wording: {called: [number of occupants], having: ["for {} people"]}
      channel:
        role: category
        make: "pick({'Website': 9, 'Telephone': 3, 'Online agency': 6, 'Tour operator': 1})"
        wording: {called: [source of business], having: ["made through the {} channel"]}
      status:
        role: category
        make: >-
          'Checked out' if departure_date <= today else 'In house' if arrival_date <= today else 'Confirmed'
        wording: {having: ["marked {}"]}
      nightly_rate:
        role: measure
        unit: GBP
        make: >-
          rows('rates', hotel_id=room.hotel_id, room_type_id=room.room_type_id,
          season_id=season_number)[0].price
        wording: {called: [price per night], having: ["charged {} a night"]}
      folio_total:
        role: amount
        unit: GBP
        make: >-
          none if status == 'Confirmed'
          else rows('charges', stay_id=id) | sum(attribute='amount') | round(2)
        wording: {called: [bill total], having: ["billed {} in all"]}
      occasion:
        withheld: true
        make: >-
          pick(['wedding anniversary', 'birthday', 'retirement', 'graduation', 'promotion'])
          if party_size > 1 and chance(0.08) else none
        wording: {asked: ["the event being celebrated during {}"]}

  charges:
    description: The lines of a stay's folio. The room is posted in full on arrival.
    wording: {called: [folio line]}
    rows: {each: stay, count: "0 if stay.status == 'Confirmed' else 1 + integer(0, min(stay.nights + 1, 4))"}
    relations:
      stay: {table: stays, wording: {having: ["posted to {}"]}}
    columns:
      id: {}
      stay_id: {}
      posting_date:
        role: date
        make: >-
          min(today, stay.arrival_date + days(0 if nth == 1 else integer(0, stay.nights - 1)))
        wording: {having: ["posted {}"], most: [most recently posted]}
      department:
        role: category
        make: >-
          'Accommodation' if nth == 1
          else pick({'Restaurant': 8, 'Bar': 6, 'Room service': 2, 'Laundry': 1, 'Transport': 1})
        wording: {called: [revenue centre], having: ["raised by the {} department"]}
      item: {make: "'Bed and breakfast' if nth == 1 else pick(extras[department][1])"}
      amount:
        role: amount
        unit: GBP
        make: >-
          stay.nights * stay.nightly_rate if nth == 1
          else round(extras[department][0] * stay.party_size * number(0.6, 1.5) * 2) / 2
        wording: {called: [value], having: ["worth {}"], most: [largest], least: [smallest]}

  reviews:
    wording: {called: [feedback form]}
    rows: {each: stay, count: "1 if stay.status == 'Checked out' and chance(0.3) else 0"}
    relations:
      stay:
        table: stays
        wording: {asked: ["the stay described in {}"], having: ["written about {}"]}
    columns:
      id: {}
      stay_id: {}
      review_date:
        role: date
        make: "min(today, stay.departure_date + days(integer(0, 12)))"
        wording: {called: [submission date], having: ["submitted {}"], most: [most recently submitted]}
      score:
        role: measure
        type: integer
        make: "normal(3.4 + stay.room.hotel.stars * 0.2, 1.1, 1, 5)"
        wording: {called: [score out of five], having: ["with a score of {}"], most: [most favourable]}
      headline: {make: "pick(verdicts[score - 1])"}
      comment:
        make: >-
          none if chance(0.2) else pick(praise) if score > 3 else pick(gripes) if score < 3
          else pick(praise) ~ ' ' ~ pick(gripes)
      is_answered: {role: flag, make: "chance(0.9 if score < 3 else 0.35)"}

glossary:
  long let: {table: stays, column: nights, test: above, value: 4, document: front-desk-terms.md}
  commission stay: {table: stays, column: channel, value: Online agency, document: front-desk-terms.md}
  keyholder guest: {table: guests, column: tier, value: Gold, document: front-desk-terms.md}
  call-back review: {table: reviews, column: score, test: below, value: 3, document: front-desk-terms.md}
  countersigned charge:
    {table: charges, column: amount, test: above, value: 1000, document: rates-and-folios.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  cancel_stay:
    description: Cancel a stay that has not begun, and remove it from the book.
    parameters:
      stay_reference: {refers_to: stays.reference}
    let: >-
      SELECT s.id AS stay_id, room_id, guest_id, status, channel, arrival_date, departure_date, nights,
      party_size, tier, max_guests
      FROM stays s JOIN guests g ON g.id = guest_id JOIN rooms r ON r.id = room_id JOIN room_types t ON t.id =
      room_type_id WHERE reference = :stay_reference
    requires:
      - sql: SELECT :status = 'Confirmed'
        error: The stay is {status}.
    policy:
      - sql: SELECT :channel <> 'Online agency'
        rule: A stay booked through an online agency is cancelled only by that agency.
      - sql: SELECT :arrival_date >= date('now', '+3 days')
        rule: A stay is cancelled only if its arrival is at least 3 days after today.
        replaces:
          sql: SELECT :arrival_date >= date('now', '+7 days')
          rule: A stay is cancelled only if its arrival is at least 7 days after today.
          since: 2025-11-03
        unless:
          sql: SELECT :tier = 'Gold'
          rule: A Gold guest may cancel at any time before arrival.
    do:
      - DELETE FROM stays WHERE id = :stay_id
    returns: SELECT :stay_reference AS cancelled
    examples: SELECT reference AS stay_reference FROM stays WHERE departure_date >= '2025-12-31'
    asked:
      - cancel {stay_reference}
      - cancel {stay_reference}, as the guest is not coming
    in_bulk:
      - words: all of {guest}'s upcoming stays
        where: {status: Confirmed}
        asked: cancel {stay_reference}
      - words: every upcoming stay in {room}
        where: {status: Confirmed}
        asked: cancel {stay_reference}, as the room is being refurbished
        whole: true

  change_nights:
    description: Lengthen or shorten a stay, keeping its arrival date and nightly rate. An open folio is repriced.
    parameters:
      stay_reference: {refers_to: stays.reference}
      new_nights: {type: integer, minimum: 1, maximum: 7, description: The number of nights in all.}
    let:
      - >-
        SELECT s.id AS stay_id, room_id, guest_id, status, channel, arrival_date, departure_date, nights,
        party_size, tier, max_guests
        FROM stays s JOIN guests g ON g.id = guest_id JOIN rooms r ON r.id = room_id JOIN room_types t ON t.id =
        room_type_id WHERE reference = :stay_reference
      - SELECT date(:arrival_date, :new_nights || ' days') AS new_departure
    requires:
      - sql: SELECT :status <> 'Checked out' AND :new_departure > date('now')
        error: The stay must end after today.
      - sql: SELECT :new_nights <> :nights
        error: The stay is already that long.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM stays WHERE id <> :stay_id AND (room_id = :room_id OR guest_id = :guest_id) AND arrival_date <
          :new_departure AND departure_date > :arrival_date)
        error: The room or the guest has another booking on those nights.
    policy:
      - sql: SELECT :channel <> 'Online agency'
        rule: The dates of a stay booked through an online agency are changed only by accounts.
    do:
      - >-
        UPDATE charges SET amount = amount * :new_nights / :nights WHERE stay_id = :stay_id AND department =
        'Accommodation'
      - >-
        UPDATE stays SET nights = :new_nights, departure_date = :new_departure, folio_total = (SELECT
        round(sum(amount), 2)
        FROM charges WHERE stay_id = :stay_id) WHERE id = :stay_id
    returns: SELECT reference, departure_date, nights, party_size, folio_total FROM stays WHERE id = :stay_id
    examples: >-
      SELECT reference AS stay_reference, iif(nights > 3, nights - 1, nights + 1) AS new_nights
      FROM stays WHERE status <> 'Checked out'
    asked:
      - change the length of {stay_reference} to {new_nights} nights
      - change {stay_reference} to {new_nights} nights, keeping the same arrival date
      - change the length of {stay_reference}

  change_party_size:
    description: Set how many people a stay is for.
    parameters:
      stay_reference: {refers_to: stays.reference}
      people: {type: integer, minimum: 1}
    let: >-
      SELECT s.id AS stay_id, room_id, guest_id, status, channel, arrival_date, departure_date, nights,
      party_size, tier, max_guests
      FROM stays s JOIN guests g ON g.id = guest_id JOIN rooms r ON r.id = room_id JOIN room_types t ON t.id =
      room_type_id WHERE reference = :stay_reference
    requires:
      - sql: SELECT :status <> 'Checked out'
        error: The guest has checked out.
      - sql: SELECT :people <> :party_size
        error: The stay is already for that many.
      - sql: SELECT :people <= :max_guests
        error: The room takes at most {max_guests} people.
    do:
      - UPDATE stays SET party_size = :people WHERE id = :stay_id
    returns: SELECT reference, departure_date, nights, party_size, folio_total FROM stays WHERE id = :stay_id
    examples: >-
      SELECT reference AS stay_reference, iif(party_size = 1 OR id % 4 = 0, party_size + 1, party_size - 1) AS
      people
      FROM stays WHERE status <> 'Checked out'
    asked:
      - change the party size on {stay_reference} to {people}
      - change the party size on {stay_reference}

  post_extra:
    description: Post an extra to a folio today.
    parameters:
      stay_reference: {refers_to: stays.reference}
      item:
        enum: [Dinner, Lunch, Cocktails, Supper tray, Dry cleaning, Station transfer]
        said:
          Dinner: [dinner]
          Lunch: [lunch]
          Cocktails: [cocktails]
          Supper tray: [a supper tray]
          Dry cleaning: [dry cleaning]
          Station transfer: [a station transfer]
      amount: {type: number, minimum: 0.5, description: In pounds.}
    let: >-
      SELECT s.id AS stay_id, room_id, guest_id, status, channel, arrival_date, departure_date, nights,
      party_size, tier, max_guests
      FROM stays s JOIN guests g ON g.id = guest_id JOIN rooms r ON r.id = room_id JOIN room_types t ON t.id =
      room_type_id WHERE reference = :stay_reference
    requires:
      - sql: SELECT :arrival_date <= date('now') AND :departure_date >= date('now')
        error: An extra is posted only from the day of arrival to the day of departure.
      - sql: SELECT :amount = round(:amount, 2)
        error: The amount must be in whole pence.
    policy:
      - sql: SELECT :channel <> 'Tour operator'
        rule: No extra is posted to a stay booked through a tour operator, since those guests pay on the spot.
    do:
      - >-
        INSERT INTO charges (stay_id, posting_date, department, item, amount)
        VALUES (:stay_id, date('now'), CASE :item WHEN 'Cocktails' THEN 'Bar' WHEN 'Supper tray' THEN
        'Room service' WHEN 'Dry cleaning' THEN 'Laundry' WHEN 'Station transfer' THEN 'Transport' ELSE
        'Restaurant' END, :item, :amount)
      - UPDATE stays SET folio_total = round(folio_total + :amount, 2) WHERE id = :stay_id
    returns: SELECT reference, departure_date, nights, party_size, folio_total FROM stays WHERE id = :stay_id
    examples: >-
      SELECT reference AS stay_reference, value AS item, 22 + (stays.id + key * 7) % 30 AS amount
      FROM stays, json_each('["Lunch", "Cocktails", "Dry cleaning", "Station transfer"]') WHERE departure_date >=
      '2025-12-30' AND arrival_date <= '2025-12-31'
    asked:
      - charge £{amount} for {item} to {stay_reference}
      - add £{amount} for {item} to the bill for {stay_reference}
      - add {item} to the bill for {stay_reference}

  waive_charge:
    description: Take an extra off its folio altogether.
    parameters:
      charge_id: {refers_to: charges.id}
    let: >-
      SELECT stay_id, department, amount, posting_date, tier
      FROM charges c JOIN stays s ON s.id = stay_id JOIN guests g ON g.id = guest_id WHERE c.id = :charge_id
    requires:
      - sql: SELECT :department <> 'Accommodation'
        error: The Accommodation line cannot be waived.
    policy:
      - sql: SELECT :posting_date >= date('now', '-30 days')
        rule: A charge is waived or halved only if it was posted no more than 30 days ago.
      - sql: SELECT :department <> 'Restaurant'
        rule: A Restaurant charge is not waived in full.
        unless:
          sql: SELECT :tier = 'Gold'
          rule: A Gold guest's Restaurant charge may be waived in full.
        instead: halve_charge
    do:
      - DELETE FROM charges WHERE id = :charge_id
      - UPDATE stays SET folio_total = round(folio_total - :amount, 2) WHERE id = :stay_id
    returns: SELECT reference, folio_total FROM stays WHERE id = :stay_id
    examples: >-
      SELECT id AS charge_id FROM charges WHERE department <> 'Accommodation' AND posting_date >= '2025-11-26'
    asked:
      - waive {charge_id}
    in_bulk:
      - every {department.lower} charge on {stay}
      - every {department.lower} charge posted on {posting_date}

  halve_charge:
    description: Reduce an extra by half.
    parameters:
      charge_id: {refers_to: charges.id}
    let: >-
      SELECT stay_id, department, amount, posting_date, tier
      FROM charges c JOIN stays s ON s.id = stay_id JOIN guests g ON g.id = guest_id WHERE c.id = :charge_id
    requires:
      - sql: SELECT :department <> 'Accommodation'
        error: The Accommodation line cannot be reduced.
    policy:
      - sql: SELECT :posting_date >= date('now', '-30 days')
        rule: A charge is waived or halved only if it was posted no more than 30 days ago.
    do:
      - UPDATE charges SET amount = round(amount / 2.0, 2) WHERE id = :charge_id
      - >-
        UPDATE stays SET folio_total = (SELECT round(sum(amount), 2)
        FROM charges WHERE stay_id = :stay_id) WHERE id = :stay_id
    returns: SELECT reference, folio_total FROM stays WHERE id = :stay_id
    examples: >-
      SELECT id AS charge_id FROM charges WHERE department <> 'Accommodation' AND posting_date >= '2025-11-26'
    asked:
      - halve {charge_id}
      - take 50% off {charge_id}
    in_bulk:
      - words: every {department.lower} charge on {stay}
        asked: take 50% off {charge_id}
      - words: every {department.lower} charge posted on {posting_date}
        asked: take 50% off {charge_id}

described:
  stays:
    named: booking {}
    one:
      - words: "{guest}'s upcoming stay"
        where: {status: Confirmed}
      - "{guest}'s stay"
      - words: "{guest}'s current stay"
        where: {status: In house}
      - "{guest}'s stay beginning on {arrival_date}"
  charges:
    one:
      - the {department.lower} charge posted to {stay} on {posting_date}
      - the {department.lower} charge on {stay}
    above:
      amount: any charge over £{}

requests:
  cancel_my_visit:
    tests: [find_target]
    cases: >-
      SELECT g.name AS guest, g.id AS guest_id, h.name AS hotel, reference
      FROM stays JOIN guests g ON g.id = guest_id JOIN rooms r ON r.id = room_id JOIN hotels h ON h.id =
      r.hotel_id WHERE status = 'Confirmed' GROUP BY g.id, h.id HAVING count(*) = 1
    asked:
      - This is {guest}. Something has come up, and I need to cancel my coming stay at {hotel}.
    reads: ['guests.name = :guest', 'stays.guest_id = :guest_id']
    calls:
      - cancel_stay: SELECT :reference AS stay_reference

  make_up_for_bad_service:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT h.name AS hotel, h.id AS hotel_id, date(posting_date, '-6 days', 'weekday 1') AS first_day,
      date(posting_date, 'weekday 0') AS last_day
      FROM charges JOIN stays s ON s.id = stay_id JOIN rooms r ON r.id = room_id JOIN hotels h ON h.id =
      r.hotel_id WHERE department IN ('Restaurant', 'Bar') AND posting_date BETWEEN '2025-12-01' AND '2025-12-28'
      GROUP BY h.id, first_day HAVING count(*) BETWEEN 5 AND 20
    asked:
      - >-
        Service at {hotel} was dreadful from {first_day} to {last_day}, both days included. Waive every Restaurant
        and Bar charge posted there in that time. Where one may not be waived, do what our rules offer in its
        place.
    reads: ['hotels.name = :hotel', 'rooms.hotel_id = :hotel_id', 'charges.posting_date = :first_day']
    calls:
      - waive_charge: >-
          SELECT c.id AS charge_id
          FROM charges c JOIN stays s ON s.id = stay_id JOIN rooms r ON r.id = room_id WHERE hotel_id = :hotel_id
          AND department IN ('Restaurant', 'Bar') AND posting_date BETWEEN :first_day AND :last_day
