version: 1
catalogue: 1
title: Container shipping
topic: logistics
description: The voyages, contract bookings and demurrage of Corvane Line, a fictional ocean carrier, in 2025.
dashboard:
  size: 259
  omit:
    - count_charges_by_status_booking_and_container
    - count_loads_by_container_and_booking_voyage
    - count_port_calls_by_due_year_voyage_and_port
    - count_port_calls_by_voyage_and_port
    - get_average_delay_by_voyage_and_port
    - get_ratio_of_vessels_by_build_year
    - list_charges_by_booking_and_container
    - list_charges_by_issue_year_status_and_booking
    - list_charges_by_status_booking_and_container
    - list_port_calls_by_due_year_voyage_and_port
    - list_voyages_by_start_year_status_and_vessel
    - rank_contract_years_by_agent_count
    - rank_voyages_by_port_call_count
    - percent_of_agents_by_contract_year
    - percent_of_voyages_by_vessel_build_year
    - count_voyages_per_vessel_build_year
    - percent_of_vessels_by_build_year_within_service
    - count_vessels_by_build_year_and_service
    - percent_of_port_calls_by_voyage_status
    - get_ratio_of_port_calls_by_voyage_status
    - compare_port_call_count_by_voyage
    - percent_of_charges_by_status_within_booking
    - count_voyages_by_status_vessel_and_master
    - percent_of_voyages_by_status_within_vessel

constants:
  today: "2025-12-31"
  # For each service, its ports and the day of the loop on which each is due.
  rotations:
    - [[1, 0], [2, 3], [3, 6], [7, 17], [8, 21], [9, 24]]
    - [[10, 0], [11, 4], [12, 9], [13, 15], [14, 21]]
    - [[2, 0], [1, 3], [4, 9], [5, 13], [6, 17]]
    - [[4, 0], [5, 4], [15, 17], [16, 21]]
  # For each sector: the ends of its firms' names, its container, its goods, and a box's usual tonnes.
  sectors:
    Industrial:
      [[Materials, Industries, Supply], 20ft dry, [Ceramic tiles, Steel fasteners, Plastic resin,
       Paper reels], 20]
    Consumer goods:
      [[Trading, Home, Wholesale], 40ft high cube, [Furniture, Garments, Toys, Footwear, Appliances], 11]
    Food:
      [[Foods, Provisions, Cold Chain], 40ft reefer, [Frozen fish, Frozen poultry, Fruit juice, Chocolate],
       22]
  heads: [Al, Bel, Cor, Dal, Es, Fal, Gal, Hel, Is, Jor, Kel, Lum, Mar, Nor, Or, Pel, Quin, Ros, Sol, Tav]
  tails: [adia, amar, anto, avia, enza, essa, evo, imar, ion, ona, ora, undo, usk, ant, erra, ilo, ovan, yra]
  stars: [Altair, Antares, Bellatrix, Canopus, Capella, Deneb, Electra, Lyra, Mira, Mizar, Polaris, Procyon,
          Rigel, Sirius, Spica, Vega]

tables:
  ports:
    wording: {called: [seaport]}
    rows:
      - [Rotterdam, NLRTM, Netherlands, Europe]
      - [Hamburg, DEHAM, Germany, Europe]
      - [Le Havre, FRLEH, France, Europe]
      - [Valencia, ESVLC, Spain, Europe]
      - [Genoa, ITGOA, Italy, Europe]
      - [Piraeus, GRPIR, Greece, Europe]
      - [New York, USNYC, United States, Americas]
      - [Norfolk, USORF, United States, Americas]
      - [Savannah, USSAV, United States, Americas]
      - [Busan, KRPUS, South Korea, Asia]
      - [Ningbo, CNNGB, China, Asia]
      - [Haiphong, VNHPH, Vietnam, Asia]
      - [Singapore, SGSIN, Singapore, Asia]
      - [Colombo, LKCMB, Sri Lanka, Asia]
      - [Santos, BRSSZ, Brazil, Americas]
      - [Montevideo, UYMVD, Uruguay, Americas]
    relations:
      agent:
        table: agents
        columns: [port_agent_id]
        wording: {called: [port agent], asked: ["the agent that represents us at {}"]}
    columns:
      id: {}
      name: {role: name}
      locode: {role: code, wording: {called: [location code]}}
      country: {}
      region:
        role: category
        wording: {called: [world region], having: ["in the {} region"]}
      free_time:
        role: measure
        type: integer
        unit: days
        make: "[5, 4, 7, 5, 6][n % 5]"
        wording: {called: [free period], having: ["with {} of free time"]}
      port_agent_id: {withheld: true, make: "(n * 7) % (rows('agents') | length) + 1"}

  agents:
    wording: {called: [agency]}
    rows: 12
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(heads) ~ pick(tails) ~ pick([' Maritime', ' Agencies', ' Port Services'])"
      call_fee:
        role: measure
        type: integer
        unit: USD
        make: "integer(28, 64) * 50"
        wording: {called: [agency fee], having: ["with a fee of {} a call"]}
      contract_year:
        role: year
        make: "integer(2006, 2023)"
        wording: {having: ["contracted {}"], most: [most recently contracted]}
      founder:
        withheld: true
        unique: true
        make: "fake('first_name', 'nl_BE') ~ ' ' ~ fake('last_name', 'en_GB')"
        wording: {asked: ["the name of the founder of {}"]}

  shipyards:
    wording: {called: [shipbuilder]}
    rows: [[Haerim Heavy Industries, South Korea], [Dongsol Dockyard, South Korea],
           [Lanqiao Shipbuilding, China],
           [Minghe Marine Works, China], [Shiomine Bay Yard, Japan]]
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {having: ["located in {}"]}}
      founding_year:
        role: year
        withheld: true
        make: "integer(1921, 1994)"
        wording: {asked: ["the founding year of {}"]}

  services:
    description: A fixed loop of ports, which its vessels sail again and again.
    wording: {called: [loop]}
    rows: [[Atlantic Bridge, 42], [Monsoon Express, 35], [Aegean Shuttle, 28], [Southern Cross, 42]]
    columns:
      id: {}
      name: {role: name}
      round_trip:
        role: measure
        type: integer
        unit: days
        wording: {called: [round-trip time]}

  vessels:
    wording: {called: [ship]}
    rows: 12
    relations:
      service: {table: services, wording: {asked: ["the service worked by {}"], having: ["deployed on {}"]}}
      builder:
        table: shipyards
        wording: {asked: ["the shipyard that built {}"], having: ["built by {}"]}
      naming_port:
        table: ports
        wording: {asked: ["the port that hosted the naming ceremony of {}"]}
    let:
      first_sailing: >-
        date('2025-01-03') + days([0, 1, 2, 3, 11, 12, 16, 17, 21, 24, 31, 32][(n - 1) % 12] + (n - 1) // 12)
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(stars) ~ ' ' ~ pick(['Bay', 'Strait', 'Sound', 'Passage', 'Reach', 'Trader', 'Horizon',
          'Crest', 'Current', 'Haven', 'Point', 'Tide', 'Venture', 'Wind', 'Banner'])
      service_id: {make: "[1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 4, 1][(n - 1) % 12]"}
      flag_state:
        role: category
        make: "['Malta', 'Liberia', 'Singapore', 'Panama', 'Malta'][n % 5]"
        wording: {called: [country of registry], having: ["registered in {}"]}
      capacity:
        role: amount
        type: integer
        unit: TEU
        make: "[6500, 4200, 2500, 5100][service_id - 1] + integer(0, 70) * 10"
        wording: {called: [slot capacity], having: ["with room for {}"], most: [largest], least: [smallest]}
      build_year:
        role: year
        make: "integer(2006, 2021)"
        wording: {having: ["built {}"], most: [newest], least: [oldest]}
      builder_id: {withheld: true}
      naming_port_id: {withheld: true}
      former_name:
        withheld: true
        unique: true
        make: "pick(heads) ~ pick(tails) ~ pick([' Pride', ' Star', ' Spirit'])"
        wording: {called: [previous name], asked: ["the name formerly borne by {}"]}

  masters:
    wording: {called: [captain], person: true}
    rows: 24
    relations:
      first_command:
        table: vessels
        wording: {asked: ["the vessel that was the first command of {}"]}
    let:
      locale: "['en_GB', 'nl_BE', 'hr_HR', 'hr_HR', 'nl_BE', 'hr_HR', 'en_GB'][n % 7]"
      # Two masters take turns on each vessel.
      ship: "(n - 1) % (rows('vessels') | length) + 1"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      nationality:
        role: category
        make: "{'en_GB': 'British', 'nl_BE': 'Belgian', 'hr_HR': 'Croatian'}[locale]"
        wording: {having: ["of {} nationality"]}
      sea_time:
        role: measure
        type: integer
        unit: years
        make: "integer(12, 34)"
        wording: {called: [length of sea service], having: ["with {} at sea"], most: [most experienced]}
      first_command_id: {withheld: true}
      academy:
        withheld: true
        make: >-
          pick(['Saltmarsh Nautical College', 'Westerdiep Maritime School', 'Punta Bura Academy',
          'Northlight Sea School'])
        wording: {called: [nautical school], asked: ["the academy that trained {}"]}

  voyages:
    wording: {called: [sailing]}
    rows:
      each: vessel
      count: "(date('2026-01-25') - vessel.first_sailing).days // vessel.service.round_trip + 1"
    relations:
      vessel: {table: vessels, wording: {asked: ["the vessel used for {}"], having: ["performed by {}"]}}
      master: {table: masters, wording: {asked: ["the master in command of {}"], having: ["commanded by {}"]}}
    let:
      rotation: rotations[vessel.service_id - 1]
      calls: "rows('port_calls', voyage_id=id)"
    columns:
      id: {}
      number: {role: code, make: "'CV%02d-%d%02d' % (vessel_id, start_date.year % 100, nth)"}
      vessel_id: {}
      master_id: {make: "rows('masters', ship=vessel_id)[(nth - 1) // 2 % 2]"}
      start_date:
        role: date
        description: The day on which the first port call is due.
        make: "vessel.first_sailing + days((nth - 1) * vessel.service.round_trip)"
        wording: {called: [scheduled start], having: ["due to start {}"], least: [earliest]}
      status:
        role: category
        make: "'Completed' if calls[-1].departure else 'Under way' if calls[0].arrival else 'Scheduled'"
        wording: {called: [progress status], having: ["logged as {}"]}
      fuel_burn:
        role: amount
        type: integer
        unit: tonnes
        make: >-
          vessel.service.round_trip * (14 + vessel.capacity / 130) * number(0.9, 1.1)
          if status == 'Completed' else none
        wording: {called: [bunker consumption], having: ["with {} of fuel burnt"]}

  port_calls:
    wording: {called: [port visit]}
    rows: {each: voyage, count: "voyage.rotation | length"}
    key: [voyage_id, sequence]
    relations:
      voyage: {table: voyages, wording: {having: ["on {}"]}}
      port: {table: ports, wording: {asked: ["the port visited on {}"], having: ["at {}"]}}
    let:
      lag: "round(min(60, max(0, (previous.lag if previous else 0) + normal(1, 12, -14, 40))))"
      berthed: "midnight(due_date) + minutes((6 + lag) * 60)"
      stay: integer(12, 30)
      sailed: berthed + minutes(stay * 60)
    columns:
      voyage_id: {}
      sequence: {type: integer, phrase: call number, make: "nth"}
      port_id: {make: "voyage.rotation[nth - 1][0]"}
      due_date:
        role: date
        description: The berth is booked from 06:00.
        make: "voyage.start_date + days(voyage.rotation[nth - 1][1])"
        wording: {called: [scheduled arrival date], having: ["due {}"]}
      arrival: {make: "berthed if date(berthed) <= date(today) else none"}
      departure: {make: "sailed if date(sailed) <= date(today) else none"}
      delay:
        role: measure
        type: integer
        unit: hours
        make: "lag if arrival else none"
        wording: {called: [arrival delay], having: ["late by {}"], most: [most delayed]}
      moves:
        role: amount
        type: integer
        phrase: move count
        make: "stay * integer(45, 80) * voyage.vessel.capacity / 5000 if departure else none"
        wording: {called: [number of crane moves], having: ["with {} crane moves"], most: [busiest]}

  customers:
    wording: {called: [client]}
    rows: 144
    relations:
      introducer:
        table: agents
        wording: {asked: ["the agent that introduced {}"], having: ["introduced by {}"]}
    let:
      home: "rows('ports')[(n - 1) % 16] if n <= 64 else pick(rows('ports'))"
      home_id: home.id
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(heads) ~ pick(tails) ~ ' ' ~ pick(sectors[sector][0]) ~ pick(['', '', ' Group', ' Company'])
      country:
        role: category
        make: "home.country"
        wording: {called: [home country], having: ["based in {}"]}
      sector:
        role: category
        make: "(sectors | list)[(n - 1) // 16] if n <= 48 else pick(sectors | list, skew=0.6)"
        wording: {called: [industry], having: ["in the {} sector"]}
      credit_limit:
        role: measure
        type: integer
        unit: USD
        make: "integer(6, 50) * 5000"
        wording: {called: [credit line], having: ["with a credit line of {}"]}
      introducer_id: {withheld: true}
      cargo_insurer:
        withheld: true
        make: >-
          pick(['Tidemark Mutual', 'Halyard Assurance', 'Lodestone Marine', 'Garrow & Finch',
          'Keelson Underwriting'])
        wording: {asked: ["the firm that insures the cargo of {}"]}

  containers:
    wording: {called: [box]}
    # A vessel has two pools, used on alternate voyages, so that a box always has time to come back empty.
    rows: {each: pool_vessel, count: "96"}
    relations:
      pool_vessel: vessels
    let:
      slot: (nth - 1) % 48
      build: "slot % 3 if slot < 42 else [0, 1, 1][slot % 3]"
      pool: "[pool_vessel_id, (nth - 1) // 48, size_type] | join('/')"
    columns:
      id: {}
      number: {role: code, unique: true, make: "pattern('CQVU#######')"}
      pool_vessel_id: {hidden: true}
      size_type:
        role: category
        phrase: type
        make: "['20ft dry', '40ft high cube', '40ft reefer'][build]"
        wording: {called: [equipment type], having: ["of the {} type"]}
      tare:
        role: measure
        type: integer
        unit: kg
        make: "[2150, 3800, 4450][build] + integer(0, 18) * 10"
        wording: {called: [empty weight], having: ["with an empty weight of {}"]}
      make_year:
        role: year
        phrase: manufacture year
        make: "integer(2011, 2024)"
        wording: {having: ["manufactured {}"], most: [newest], least: [oldest]}
      is_leased: {role: flag, make: "chance(0.25)"}
      lessor:
        withheld: true
        make: >-
          pick(['Stackwell Leasing', 'Boxhaven Capital', 'Twistlock Partners', 'Cornercast Finance']) if
          is_leased else none
        wording: {called: [leasing company], asked: ["the company that leases us {}"]}

  bookings:
    wording: {called: [shipment]}
    rows: {each: voyage, count: "integer(5, 9)"}
    relations:
      voyage: {table: voyages, wording: {asked: ["the voyage that carries {}"], having: ["placed on {}"]}}
      shipper:
        table: customers
        wording: {called: [exporter], asked: ["the shipper named on {}"], having: ["shipped by {}"]}
      consignee:
        table: customers
        wording: {called: [importer], asked: ["the consignee named on {}"], having: ["consigned to {}"]}
      load_port:
        table: ports
        wording: {called: [port of loading], having: ["routed from {}"]}
      discharge_port:
        table: ports
        wording: {called: [port of discharge], having: ["bound for {}"]}
    let:
      trade: "(sectors | list)[(nth + voyage_id) % 3]"
      # Cargo goes from the first half of a rotation to the second.
      first_call: "voyage.calls[integer(0, (voyage.calls | length) // 2 - 1)]"
      last_call: "voyage.calls[integer((voyage.calls | length + 1) // 2, voyage.calls | length - 1)]"
      boxes: "pick({1: 5, 2: 4, 3: 2, 4: 2})"
      pool: "[voyage.vessel_id, voyage.nth % 2, sectors[trade][1]] | join('/')"
      overstays: "rows('loads', booking_id=id) | selectattr('overstay') | list"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('BK-######')"}
      voyage_id: {}
      shipper_id: {make: "pick(rows('customers', home_id=load_port_id, sector=trade), skew=0.6)"}
      consignee_id: {make: "pick(rows('customers', home_id=discharge_port_id, sector=trade), skew=0.6)"}
      load_port_id: {make: "first_call.port_id"}
      discharge_port_id: {make: "last_call.port_id"}
      commodity:
        role: category
        make: "sectors[trade][2][(shipper_id + integer(0, 1)) % (sectors[trade][2] | length)]"
        wording: {called: [cargo type], having: ["declared as {}"]}
      booking_date:
        role: date
        make: "min(first_call.due_date - days(integer(7, 35)), date(today) - days(integer(0, 9)))"
        wording:
          called: [booking date]
          having: ["booked {}"]
          most: [most recently booked]
          least: [earliest-booked]
      status:
        role: category
        make: "'Discharged' if last_call.departure else 'On board' if first_call.departure else 'Confirmed'"
        wording: {called: [cargo status], having: ["shown as {}"]}
      freight:
        role: amount
        type: integer
        unit: USD
        make: >-
          boxes * round((450 + 55 * (last_call.due_date - first_call.due_date).days) * number(0.85, 1.2)
          * {'Industrial': 1, 'Consumer goods': 1.5, 'Food': 2.4}[trade] / 5) * 5
        wording: {called: [freight charge], having: ["with {} in freight"]}

  loads:
    description: One container on one booking.
    wording: {called: [container load]}
    rows: {each: booking, count: "booking.boxes if booking.status != 'Confirmed' else 0"}
    key: [booking_id, container_id]
    relations:
      booking: {table: bookings, wording: {having: ["carried under {}"]}}
      container: {table: containers, wording: {having: ["packed in {}"]}}
    let:
      dwell: "round(min(18, 1 + skewed(3, 0.7)))"
      collected: "date(booking.last_call.sailed) + days(dwell)"
      overstay: "max(0, dwell - booking.discharge_port.free_time) if gate_out_date else 0"
    columns:
      booking_id: {}
      container_id: {unique: [sailing_id], make: "pick(rows('containers', pool=booking.pool))"}
      sailing_id: {type: integer, hidden: true, make: "booking.voyage_id"}
      seal: {make: "pattern('S#######')"}
      cargo_weight:
        role: amount
        unit: tonnes
        make: "round(sectors[booking.trade][3] * number(0.7, 1.2), 1)"
        wording: {called: [payload], having: ["with {} of cargo"], most: [heaviest], least: [lightest]}
      gate_out_date:
        role: date
        make: "collected if collected <= date(today) else none"
        wording: {called: [pick-up date], having: ["picked up {}"]}

  demurrage_charges:
    noun: charge
    description: Demurrage on a container that stayed in the port of discharge beyond its free time.
    wording: {called: [demurrage charge]}
    rows: {each: booking, count: "booking.overstays | length"}
    relations:
      booking: {table: bookings, wording: {asked: ["the booking that incurred {}"], having: ["raised on {}"]}}
      container:
        table: containers
        wording: {asked: ["the container that incurred {}"], having: ["incurred by {}"]}
    let:
      load: booking.overstays[nth - 1]
    columns:
      id: {}
      reference: {role: code, make: "'DM-25-%04d' % n"}
      booking_id: {}
      container_id: {make: "load.container_id"}
      issue_date:
        role: date
        make: "load.gate_out_date"
        wording: {called: [invoice date], having: ["issued {}"], most: [most recently issued]}
      amount:
        role: amount
        type: integer
        unit: USD
        make: "overstay * {'20ft dry': 75, '40ft high cube': 130, '40ft reefer': 240}[container.size_type]"
        wording: {called: [billed amount], having: ["with a billed amount of {}"], most: [costliest]}
      overstay:
        role: amount
        type: integer
        unit: days
        make: "load.overstay"
        wording: {called: [chargeable overstay], having: ["with an overstay of {}"]}
      status:
        role: category
        make: >-
          pick({'Paid': 8 if issue_date < date('2025-12-01') else 1, 'Unpaid': 1, 'Disputed': 1, 'Waived': 1})
        wording: {called: [payment status], having: ["marked as {}"]}
      hold_cause:
        withheld: true
        make: >-
          pick(['a customs examination', 'a missing original bill', 'a haulier shortage', 'a full warehouse',
          'a late import licence']) if status in ['Disputed', 'Waived'] else none
        wording: {asked: ["the cause of the hold behind {}"]}

glossary:
  off-window port call:
    {table: port_calls, column: delay, test: above, value: 24, document: operations-manual.md}
  low-stow load: {table: loads, column: cargo_weight, test: above, value: 23, document: operations-manual.md}
  plug container: {table: containers, column: size_type, value: 40ft reefer, document: operations-manual.md}
  desk booking: {table: bookings, column: freight, test: above, value: 8000, document: demurrage-tariff.md}
  long-stay charge:
    {table: demurrage_charges, column: overstay, test: above, value: 5, document: demurrage-tariff.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  waive_charge:
    description: Waive an unpaid or disputed demurrage charge. It keeps its amount on record.
    parameters:
      charge_reference: {refers_to: demurrage_charges.reference}
    let: >-
      SELECT id AS charge_id, status, overstay, amount FROM demurrage_charges
      WHERE reference = :charge_reference
    requires:
      - sql: SELECT :status IN ('Unpaid', 'Disputed')
        error: Charge {charge_reference} is already {status}.
    policy:
      - sql: SELECT :overstay <= 5
        rule: A long-stay charge, one whose overstay is above 5 days, is waived only by the trade director.
        claim: Please waive {charge_reference}, as the container was only a few days late.
      - sql: SELECT :amount <= 500
        rule: A charge of more than $500 is not waived.
        claim: "{charge_reference} is for less than $500, so please waive it."
        unless:
          sql: SELECT :status = 'Disputed'
          rule: >-
            A charge that was already Disputed when the waiver was asked for may be waived whatever its
            amount.
        replaces:
          sql: SELECT :amount <= 250
          rule: A charge of more than $250 is not waived.
          since: 2025-07-01
    do:
      - UPDATE demurrage_charges SET status = 'Waived' WHERE id = :charge_id
    returns: SELECT reference, status FROM demurrage_charges WHERE id = :charge_id
    examples: >-
      SELECT reference AS charge_reference FROM demurrage_charges
      WHERE status IN ('Unpaid', 'Disputed') OR id % 40 = 0
    asked:
      - waive {charge_reference}
      - write off {charge_reference} as a goodwill gesture
    otherwise: dispute_charge
    in_bulk:
      - words: every unpaid demurrage charge issued in {issue_date.month}
        where: {status: Unpaid}
      - words: every disputed demurrage charge
        where: {status: Disputed}
      - words: all the unpaid demurrage charges on {booking}
        where: {status: Unpaid}

  dispute_charge:
    description: Mark an unpaid demurrage charge as disputed.
    parameters:
      charge_reference: {refers_to: demurrage_charges.reference}
    let: SELECT id AS charge_id, status, issue_date FROM demurrage_charges WHERE reference = :charge_reference
    requires:
      - sql: SELECT :status = 'Unpaid'
        error: Charge {charge_reference} is {status}, and only an unpaid one can be disputed.
    policy:
      - sql: SELECT :issue_date >= date('now', '-180 days')
        rule: A charge is disputed at most 180 days after its issue date.
    do:
      - UPDATE demurrage_charges SET status = 'Disputed' WHERE id = :charge_id
    returns: SELECT reference, status FROM demurrage_charges WHERE id = :charge_id
    examples: >-
      SELECT reference AS charge_reference FROM demurrage_charges WHERE status = 'Unpaid' OR id % 60 = 0
    asked:
      - mark {charge_reference} as disputed
      - open a dispute on {charge_reference}
      - record that the consignee contests {charge_reference}

  record_charge_payment:
    description: Record that an unpaid or disputed demurrage charge has been paid in full.
    parameters:
      charge_reference: {refers_to: demurrage_charges.reference}
    let: SELECT id AS charge_id, status FROM demurrage_charges WHERE reference = :charge_reference
    requires:
      - sql: SELECT :status IN ('Unpaid', 'Disputed')
        error: Charge {charge_reference} is already {status}.
    do:
      - UPDATE demurrage_charges SET status = 'Paid' WHERE id = :charge_id
    returns: SELECT reference, status FROM demurrage_charges WHERE id = :charge_id
    examples: >-
      SELECT reference AS charge_reference FROM demurrage_charges
      WHERE status IN ('Unpaid', 'Disputed') OR id % 40 = 1
    asked:
      - mark {charge_reference} as paid
      - record full payment of {charge_reference}

  cancel_booking:
    description: Cancel and remove a booking whose cargo has not sailed.
    parameters:
      booking_reference: {refers_to: bookings.reference}
    let: >-
      SELECT b.id AS booking_id, b.status, b.freight, c.due_date
      FROM bookings b JOIN port_calls c ON c.voyage_id = b.voyage_id AND c.port_id = b.load_port_id
      WHERE b.reference = :booking_reference
    requires:
      - sql: SELECT :status = 'Confirmed'
        error: Booking {booking_reference} is {status}, so it cannot be cancelled.
        claim: Please cancel {booking_reference} before the cargo sails.
    policy:
      - sql: SELECT :due_date >= date('now', '+10 days')
        rule: A booking is cancelled only if its vessel is due at the load port 10 or more days from today.
        unless:
          sql: SELECT :freight <= 2500
          rule: A booking whose freight is at most $2,500 may be cancelled at any time before it sails.
    do:
      - DELETE FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT reference AS booking_reference FROM bookings
      WHERE status = 'Confirmed' OR status = 'On board' AND id % 4 = 0
    asked:
      - cancel {booking_reference}
    in_bulk:
      - words: every confirmed booking on {voyage}
        where: {status: Confirmed}
        asked: cancel {booking_reference}, as the sailing has been called off
        whole: true
      - words: every confirmed booking out of {load_port}
        where: {status: Confirmed}
        asked: cancel {booking_reference}, as we are dropping that port call
        whole: true

  change_consignee:
    description: Name another consignee on a booking that has not been discharged.
    parameters:
      booking_reference: {refers_to: bookings.reference}
      consignee_name: {refers_to: customers.name}
    let:
      - >-
        SELECT b.id AS booking_id, b.status, b.discharge_port_id, b.consignee_id AS old_consignee_id,
        b.shipper_id
        FROM bookings b JOIN port_calls c ON c.voyage_id = b.voyage_id AND c.port_id = b.load_port_id
        WHERE b.reference = :booking_reference
      - >-
        SELECT c.id AS consignee_id, c.credit_limit, c.country = p.country AS is_local
        FROM customers c, ports p WHERE c.name = :consignee_name AND p.id = :discharge_port_id
    requires:
      - sql: SELECT :status <> 'Discharged'
        error: Booking {booking_reference} has been discharged.
      - sql: SELECT :consignee_id NOT IN (:old_consignee_id, :shipper_id)
        error: "{consignee_name} is already a party to this booking."
      - sql: SELECT :is_local
        error: "{consignee_name} is not in the country of the port of discharge."
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM demurrage_charges d JOIN bookings b ON b.id = d.booking_id WHERE
          b.consignee_id = :consignee_id AND d.status = 'Unpaid')
        rule: >-
          A booking is not consigned to a customer who, as consignee, has a demurrage charge whose status is
          Unpaid.
    do:
      - UPDATE bookings SET consignee_id = :consignee_id WHERE id = :booking_id
    returns: SELECT reference, consignee_id FROM bookings WHERE id = :booking_id
    examples: >-
      SELECT b.reference AS booking_reference, c.name AS consignee_name
      FROM bookings b JOIN customers o ON o.id = b.consignee_id JOIN customers c ON c.id <> o.id AND c.sector
      = o.sector AND (c.country = o.country OR c.id = b.id % 144) WHERE b.status <> 'Discharged'
    asked:
      - make {consignee_name.bare} the consignee on {booking_reference}
      - change the consignee on {booking_reference} to {consignee_name}
      - change the consignee on {booking_reference}

  set_credit_limit:
    description: Change a customer's credit limit.
    parameters:
      customer_name: {refers_to: customers.name}
      credit_limit: {type: integer, minimum: 0, description: In US dollars.}
    let: SELECT id AS customer_id, credit_limit AS old_limit FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :credit_limit <> :old_limit
        error: That is already their limit.
    policy:
      - sql: SELECT :credit_limit * 100 <= :old_limit * 125
        rule: A credit limit is raised by at most 25 percent at a time.
    do:
      - UPDATE customers SET credit_limit = :credit_limit WHERE id = :customer_id
    returns: SELECT name, credit_limit FROM customers WHERE id = :customer_id
    examples: >-
      SELECT name AS customer_name, credit_limit + CASE id % 4 WHEN 0 THEN -10000 WHEN 1 THEN 10000 WHEN 2
      THEN 25000 ELSE 50000 END AS credit_limit FROM customers
    asked:
      - set {customer_name}'s credit limit to ${credit_limit}
      - give {customer_name} a credit limit of ${credit_limit}
      - change {customer_name}'s credit limit

described:
  demurrage_charges:
    named: demurrage charge {}
    one:
      - the demurrage charge on {container}
      - the demurrage charge on {booking}
    above:
      amount: any charge over ${}
  bookings:
    one:
      - the booking that {shipper} made on {booking_date}
      - "{shipper}'s shipment to {discharge_port}"

requests:
  waive_for_container:
    tests: [find_target]
    cases: >-
      SELECT c.number AS container, c.id AS container_id, d.reference, d.issue_date
      FROM demurrage_charges d JOIN containers c ON c.id = d.container_id
      WHERE d.status IN ('Unpaid', 'Disputed')
    asked:
      - >-
        We picked up container {container} on {issue_date} and were billed demurrage, though the delay was
        down to the terminal. Could you waive the charge?
    reads: ["containers.number = :container", "demurrage_charges.container_id = :container_id"]
    calls:
      - waive_charge: SELECT :reference AS charge_reference

  demurrage_amnesty:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT p.name AS port, p.id AS port_id, s.value AS since, 'Unpaid' AS unpaid, 'Disputed' AS disputed
      FROM demurrage_charges d JOIN bookings b ON b.id = d.booking_id JOIN ports p ON p.id =
      b.discharge_port_id, json_each('["2025-02-01", "2025-03-15", "2025-05-01", "2025-06-15"]') s
      WHERE d.status IN ('Unpaid', 'Disputed') AND d.issue_date >= s.value
      GROUP BY p.id, s.value HAVING count(*) >= 5
    asked:
      - >-
        To make up for the congestion at {port}, waive all unpaid and disputed demurrage issued on or after
        {since} on cargo discharged there, so far as the handbook lets you. Leave the other charges as they
        are.
    reads:
      - ports.name = :port
      - bookings.discharge_port_id = :port_id
      - demurrage_charges.status = :unpaid
      - demurrage_charges.status = :disputed
    calls:
      - waive_charge: >-
          SELECT d.reference AS charge_reference
          FROM demurrage_charges d JOIN bookings b ON b.id = d.booking_id
          WHERE b.discharge_port_id = :port_id AND d.status IN ('Unpaid', 'Disputed') AND d.issue_date >=
          :since
