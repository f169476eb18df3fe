version: 1
catalogue: 1
title: Parcel delivery
topic: logistics
description: The depots, parcels, scans and claims of Redwick Parcels, a fictional carrier, in late 2025.
dashboard:
  size: 148
  omit:
    - compare_total_claim_payout_by_parcel
    - count_depots_by_tier_and_parent_hub
    - get_total_claim_payout_by_reason_and_outcome
    - list_depots_by_tier_and_parent_hub
    - list_parcels_by_ship_year_status_and_service
    - list_scans_by_event_year_and_parcel_service
    - percent_of_depots_by_parent_hub_tier
    - rank_parcels_by_total_claim_payout
    - count_scans_by_event_parcel_and_depot
    - list_scans_by_event_parcel_and_depot
    - percent_of_scans_by_parcel_service
    - percent_of_scans_by_parcel_service_within_event
    - rank_parcel_shippers_by_scan_count
    - count_scans_per_parcel_service
    - percent_of_managers_by_appointment_year

constants:
  today: "2025-12-31"
  shut: ["2025-12-25", "2025-12-26"]
  # For each trade: the ends of its firms' names, and the usual weight and value of a parcel.
  trades:
    Clothing: [[Knitwear, Outfitters, Apparel], 0.9, 55]
    Books: [[Books, Press, Booksellers], 1.3, 28]
    Electronics: [[Audio, Devices, Electronics], 2.2, 160]
    Homeware: [[Interiors, Kitchenware, Linens], 4, 65]
    Pet supplies: [[Pet Foods, Petcare, Pet Stores], 7, 38]
    Car parts: [[Motor Spares, Autoparts, Motor Factors], 5, 95]
  heads: [Alder, Brack, Cald, Dun, Elver, Fern, Gorse, Hazel, Kings, Lark, Marl, Nether, Oaken, Rush, Thorn]
  tails: [beck, combe, croft, garth, holme, mere, stead, wold]

tables:
  depots:
    description: Local depots feed a regional hub, and regional hubs feed the national hub.
    wording: {called: [site]}
    rows:
      - [Hinckley Central, HKC, National hub, ~]
      - [Motherwell Gateway, MWG, Regional hub, 1]
      - [Warrington Gateway, WAG, Regional hub, 1]
      - [Swindon Gateway, SWG, Regional hub, 1]
      - [Hatfield Gateway, HFG, Regional hub, 1]
      - [Croydon, CRO, Local depot, 5]
      - [Salford, SAL, Local depot, 3]
      - [Avonmouth, AVO, Local depot, 4]
      - [Paisley, PAI, Local depot, 2]
      - [Barking, BAR, Local depot, 5]
      - [Leeds, LDS, Local depot, 3]
      - [Cardiff, CDF, Local depot, 4]
      - [Leith, LEI, Local depot, 2]
      - [Cambridge, CBG, Local depot, 5]
      - [Preston, PRE, Local depot, 3]
      - [Southampton, SOU, Local depot, 4]
      - [Luton, LUT, Local depot, 5]
      - [Norwich, NRW, Local depot, 5]
      - [Gateshead, GAT, Local depot, 3]
      - [Exeter, EXE, Local depot, 4]
      - [Aberdeen, ABD, Local depot, 2]
    relations:
      parent_hub:
        table: depots
        columns: [parent_id]
        wording: {asked: ["the hub directly above {}"], having: ["directly under {}"]}
      manager:
        table: managers
        columns: [site_manager_id]
        wording: {asked: ["the manager in charge of {}"], having: ["managed by {}"]}
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [routing code]}}
      tier:
        role: category
        wording: {called: [network level], having: ["at the {} level"]}
      parent_id: {}
      dock_doors:
        role: amount
        type: integer
        phrase: door count
        make: "integer(110, 140) if n == 1 else integer(40, 70) if n <= 5 else integer(6, 22)"
        wording: {called: [number of dock doors], having: ["with {} dock doors"]}
      site_manager_id: {withheld: true, make: "(n * 11) % (rows('managers') | length) + 1"}
      sorter_name:
        withheld: true
        unique: true
        make: >-
          pick(['Big', 'Old', 'Mighty', 'Steady', 'Rattling', 'Tireless']) ~ ' ' ~
          pick(['Agnes', 'Bertha', 'Clive', 'Doris', 'Ernie', 'Mabel', 'Norman', 'Olive', 'Percy', 'Wilf'])
        wording: {called: [sorter nickname], asked: ["the nickname of the sorting machine at {}"]}

  managers:
    wording: {person: true}
    rows: 30
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email: {make: "slug(name, '.') ~ '@redwick.example'", wording: {called: [e-mail address]}}
      grade:
        role: category
        make: "['M1', 'M2', 'M1', 'M3', 'M2'][n % 5]"
        wording: {called: [pay grade], having: ["at grade {}"]}
      appointed_year:
        role: year
        phrase: appointment year
        make: "integer(2008, 2023)"
        wording: {having: ["appointed {}"], most: [most recently appointed]}
      first_job:
        withheld: true
        make: >-
          pick(['night loader', 'yard marshal', 'van driver', 'customs clerk', 'route planner',
          'call handler'])
        wording: {asked: ["the first job held by {}"]}

  couriers:
    wording: {called: [driver], person: true}
    rows: 96
    relations:
      depot:
        table: depots
        wording: {asked: ["the home depot of {}"], having: ["based at {}"]}
      training_site:
        table: depots
        wording: {asked: ["the depot that trained {}"], having: ["trained at {}"]}
    let:
      locale: "pick({'en_GB': 5, 'ro_RO': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      depot_id: {make: "(n - 1) % 16 + 6 if n <= 48 else pick(rows('depots', tier='Local depot'), skew=0.6)"}
      vehicle:
        role: category
        phrase: vehicle type
        make: "pick({'Diesel van': 5, 'Electric van': 4, 'Box truck': 1})"
        wording: {having: ["with the vehicle type {}"]}
      hire_date:
        role: date
        make: "day('2016-02-01', '2025-08-29')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      training_site_id: {withheld: true}

  shippers:
    wording: {called: [sender, merchant]}
    rows: 72
    relations:
      sponsor:
        table: managers
        wording: {called: [account sponsor], asked: ["the manager who sponsors the account of {}"]}
    let:
      home: "pick(rows('depots', tier='Local depot'), skew=0.3) if n > 16 else rows('depots')[n + 4]"
      second_site: "pick(rows('depots', tier='Local depot')) if n <= 12 or chance(0.3) else home"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[trade][0])"}
      trade:
        role: category
        make: "(trades | list)[(n - 1) % 6]"
        wording: {called: [line of business], having: ["in the {} trade"]}
      discount:
        role: measure
        type: integer
        unit: percent
        make: "pick([15, 20, 25]) if n <= 12 else pick([0, 0, 5, 10])"
        wording: {called: [contract discount], having: ["with {} off the tariff"]}
      sponsor_id: {withheld: true}
      former_carrier:
        withheld: true
        make: >-
          pick(['Bluefinch Express', 'Tarrow Freight', 'Postwick Direct', 'Hobb & Lane', 'Quillway Couriers'])
        wording: {asked: ["the carrier formerly used by {}"]}

  services:
    wording: {called: [delivery service]}
    rows: [[Standard, 2, 4.6, 0.3], [Next Day, 1, 7.4, 0.45], [Economy, 4, 3.3, 0.22]]
    columns:
      id: {}
      name: {role: name}
      promised_days: {type: integer}
      base_price: {type: number, unit: GBP}
      kilo_rate: {type: number, unit: GBP}

  parcels:
    wording: {called: [package, consignment]}
    rows: 1100
    relations:
      shipper:
        table: shippers
        wording: {asked: ["the shipper that sent {}"], having: ["sent by {}"]}
      service: {table: services, wording: {having: ["booked on {}"]}}
      origin:
        table: depots
        wording: {called: [origin depot], asked: ["the depot that collected {}"], having: ["sent from {}"]}
      destination:
        table: depots
        wording: {called: [destination depot], having: ["addressed to the area of {}"]}
      courier:
        table: couriers
        wording: {asked: ["the courier assigned to deliver {}"], having: ["assigned to {}"]}
    let:
      drawn: "date(today) - days(round(91 * number(0, 1, 4) ** 1.2))"
      planned: >-
        ship_date + days(max(1, service.promised_days - integer(0, 1)) + pick({0: 24, 1: 2, 2: 1}))
      first_try: "date('2025-12-27') if planned | string in shut else planned"
      second_try: "first_try + days(3 if first_try | string == '2025-12-24' else 1)"
      is_missed: chance(0.09)
      is_lost: "chance(0.015) and ship_date < date('2025-12-10')"
      # Each step is an event, a depot, a day and an hour. A parcel has those that are not still to come.
      trunk: >-
        [['Collected', origin_id, ship_date, 15], ['Sorted', origin.parent_id, ship_date, 20]] + ([] if
        origin.parent_id == destination.parent_id else [['Sorted', 1, ship_date + days(1), 0], ['Sorted',
        destination.parent_id, ship_date + days(1), 3]])
      last_mile: >-
        [['Arrived', destination_id, first_try, 6], ['Out for delivery', destination_id, first_try, 8]]
        + ([['Attempt failed', destination_id, first_try, integer(9, 17)],
        ['Out for delivery', destination_id, second_try, 8]] if is_missed else [])
        + [['Delivered', destination_id, second_try if is_missed else first_try, integer(9, 17)]]
      steps: "(trunk if is_lost else trunk + last_mile) | selectattr(2, 'le', date(today)) | list"
    columns:
      id: {}
      tracking_number: {role: code, unique: true, make: "pattern('RW########')"}
      shipper_id: {make: "pick(rows('shippers'), skew=0.9)"}
      service_id: {make: "pick({1: 5, 2: 4, 3: 2})"}
      origin_id: {make: "shipper.home if chance(0.7) else shipper.second_site"}
      destination_id: {make: "pick(rows('depots', tier='Local depot'), skew=0.3)"}
      courier_id:
        make: >-
          pick(rows('couriers', depot_id=destination_id)) if steps[-1][1] == destination_id and steps | length
          > 2 else none
      ship_date:
        role: date
        make: "drawn - days(5 if drawn | string in shut or drawn | string == '2025-12-24' else 0)"
        wording: {called: [collection date], having: ["collected {}"], most: [most recently collected]}
      delivery_date:
        role: date
        make: "steps[-1][2] if status == 'Delivered' else none"
        wording: {called: [date of delivery], having: ["delivered {}"], most: [most recently delivered]}
      status:
        role: category
        make: "'Lost' if is_lost else 'Delivered' if steps[-1][0] == 'Delivered' else 'In transit'"
        wording: {called: [tracking status], having: ["tracked as {}"]}
      weight:
        role: amount
        unit: kg
        make: "round(min(30, 0.1 + skewed(trades[shipper.trade][1], 0.6)), 2)"
        wording: {having: ["with a weight of {}"], most: [heaviest], least: [lightest]}
      declared_value:
        role: amount
        unit: GBP
        make: "round(skewed(trades[shipper.trade][2], 0.6), 2)"
        wording: {called: [contents value], having: ["declared as worth {}"], most: [most valuable]}
      postage:
        role: amount
        unit: GBP
        make: "round((service.base_price + service.kilo_rate * weight) * (100 - shipper.discount) / 100, 2)"
        wording: {called: [carriage charge], having: ["charged {} for carriage"]}
      is_late:
        role: flag
        make: "(delivery_date or date(today) + days(1)) > ship_date + days(service.promised_days)"

  scans:
    wording: {called: [tracking event]}
    rows: {each: parcel, count: "parcel.steps | length"}
    key: [parcel_id, step]
    relations:
      parcel: {table: parcels, wording: {having: ["recorded for {}"]}}
      depot: {table: depots, wording: {having: ["logged by {}"]}}
    let:
      plan: parcel.steps[nth - 1]
    columns:
      parcel_id: {}
      step: {type: integer, phrase: step number, make: "nth"}
      event:
        role: category
        make: "plan[0]"
        wording: {called: [scan type], having: ["of the {} type"]}
      depot_id: {make: "plan[1]"}
      scan_time:
        role: date
        phrase: time
        make: "midnight(plan[2]) + minutes(plan[3] * 60 + integer(0, 59))"
        wording: {called: [timestamp], having: ["made {}"], most: [latest], least: [earliest]}

  claims:
    wording: {called: [compensation claim]}
    rows:
      each: parcel
      count: >-
        1 if parcel.is_lost or (parcel.status == 'Delivered' and parcel.delivery_date < date('2025-12-27')
        and chance(0.35 if parcel.is_late else 0.05)) else 0
    relations:
      parcel: {table: parcels, wording: {asked: ["the parcel at issue in {}"], having: ["raised over {}"]}}
      investigator:
        table: managers
        wording: {asked: ["the manager who investigated {}"], having: ["investigated by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'CL-25-%04d' % (3100 + n)"}
      parcel_id: {unique: true}
      reason:
        role: category
        make: "'Loss' if parcel.is_lost else 'Delay' if parcel.is_late and chance(0.85) else 'Damage'"
        wording: {called: [stated reason], having: ["made for {}"]}
      filed_date:
        role: date
        make: "(parcel.delivery_date or parcel.ship_date + days(10)) + days(integer(0, 5))"
        wording: {called: [filing date], having: ["filed {}"], most: [most recently filed]}
      outcome:
        role: category
        make: >-
          'Open' if filed_date > date('2025-12-20') else 'Paid' if reason == 'Loss' or chance(0.7) else
          'Rejected'
        wording: {having: ["marked as {}"]}
      payout:
        role: amount
        unit: GBP
        make: >-
          none if outcome != 'Paid' else parcel.postage if reason == 'Delay' else min(parcel.declared_value,
          150)
        wording: {called: [compensation amount], having: ["settled for {}"]}
      investigator_id: {withheld: true}
      root_cause:
        withheld: true
        make: >-
          pick({'Loss': ['a detached label', 'theft from a trailer', 'a misloaded cage'],
          'Delay': ['a full van', 'an incomplete address', 'a road closure'],
          'Damage': ['a chute jam', 'thin packaging', 'a leaking trailer roof', 'a toppled cage']}[reason])
        wording: {asked: ["the root cause found for {}"]}

glossary:
  two-hand parcel: {table: parcels, column: weight, test: above, value: 10, document: network-guide.md}
  cage parcel: {table: parcels, column: declared_value, test: above, value: 150, document: claims-policy.md}
  carded scan: {table: scans, column: event, value: Attempt failed, document: network-guide.md}
  clock claim: {table: claims, column: reason, value: Delay, document: claims-policy.md}
  key shipper: {table: shippers, column: discount, test: above, value: 10, document: network-guide.md}

now: 2025-12-31 20:00:00
write_tools: false

actions:
  file_claim:
    description: File a shipper's claim for damage to a delivered parcel, or for its delay.
    parameters:
      tracking_number: {refers_to: parcels}
      reason:
        enum: [Damage, Delay]
        said:
          Damage: [damage]
          Delay: [delay]
    let:
      - &tracking_facts |
        SELECT p.id AS parcel_id, p.status, p.ship_date, p.delivery_date, p.is_late, p.weight, p.declared_value,
          p.destination_id, p.courier_id AS old_courier_id, s.step AS last_step, s.event AS last_event, s.scan_time AS
          last_time FROM parcels p JOIN scans s ON s.parcel_id = p.id WHERE p.tracking_number = :tracking_number
        ORDER BY s.step DESC
    requires:
      - sql: SELECT :status = 'Delivered'
        error: Parcel {tracking_number} has not been delivered.
      - sql: SELECT count(*) = 0 FROM claims WHERE parcel_id = :parcel_id
        error: There is already a claim for {tracking_number}.
      - sql: SELECT :reason <> 'Delay' OR :is_late
        error: Parcel {tracking_number} was not late.
    policy:
      - sql: SELECT :delivery_date >= date('now', '-5 days')
        rule: A claim for damage or delay is filed no more than five days after the delivery date.
        claim: >-
          {tracking_number} was delivered within the last five days, and the shipper wants to claim for
          {reason}. Please file the claim.
    do:
      - |
        INSERT INTO claims (reference, parcel_id, reason, filed_date, outcome)
        SELECT printf('CL-25-%04d', 3101 + max(id)), :parcel_id, :reason, date('now'), 'Open' FROM claims
        RETURNING id AS claim_id
    returns: SELECT reference, outcome FROM claims WHERE id = :claim_id
    examples: |
      SELECT tracking_number, iif(is_late OR id % 9 = 0, 'Delay', 'Damage') AS reason FROM parcels
      WHERE delivery_date >= '2025-12-22'
    asked:
      - file a claim for {reason} on {tracking_number}
      - open a {reason} claim for {tracking_number}
      - file a claim on {tracking_number}

  pay_claim:
    description: >-
      Uphold a claim that is open or was rejected. Delay earns the postage, and loss or damage the declared value up
      to 150 pounds.
    parameters:
      claim_reference: {refers_to: claims}
    let:
      - &claim_facts |
        SELECT c.id AS claim_id, c.reason, c.outcome, iif(c.reason = 'Delay', p.postage, min(p.declared_value, 150))
          AS award, p.declared_value FROM claims c JOIN parcels p ON p.id = c.parcel_id
        WHERE c.reference = :claim_reference
    requires:
      - sql: SELECT :outcome <> 'Paid'
        error: Claim {claim_reference} has already been paid.
    policy:
      - sql: SELECT :outcome = 'Open'
        rule: A claim that was rejected is not paid.
        unless:
          sql: SELECT :reason = 'Delay'
          rule: A rejected claim for delay may be paid on appeal.
      - sql: SELECT :reason <> 'Damage' OR :declared_value <= 60
        rule: A damage claim on a parcel with a declared value above 60 pounds is paid only by a claims manager.
        replaces:
          sql: SELECT :reason <> 'Damage' OR :declared_value <= 100
          rule: A damage claim on a parcel with a declared value above 100 pounds is paid only by a claims manager.
          since: 2025-11-17
    do:
      - UPDATE claims SET outcome = 'Paid', payout = :award WHERE id = :claim_id
    returns: &claim_now SELECT reference, outcome, payout FROM claims WHERE id = :claim_id
    examples: SELECT reference AS claim_reference FROM claims WHERE outcome <> 'Paid' OR id % 15 = 0
    asked:
      - pay {claim_reference}
      - approve and pay {claim_reference}

  reject_claim:
    description: Reject an open claim.
    parameters:
      claim_reference: {refers_to: claims}
    let:
      - *claim_facts
    requires:
      - sql: SELECT :outcome = 'Open'
        error: Claim {claim_reference} is not open.
    policy:
      - sql: SELECT :reason = 'Damage'
        rule: An open claim for loss or delay is not rejected, but paid, as our own scans prove it.
        instead: pay_claim
    do:
      - UPDATE claims SET outcome = 'Rejected' WHERE id = :claim_id
    returns: *claim_now
    examples: SELECT reference AS claim_reference FROM claims WHERE outcome = 'Open' OR id % 25 = 0
    asked:
      - reject {claim_reference}
      - turn down {claim_reference}

  correct_declared_value:
    description: Correct the declared value of a parcel that has no claim.
    parameters:
      tracking_number: {refers_to: parcels}
      value: {type: number, minimum: 1, maximum: 5000, description: In pounds.}
    let:
      - *tracking_facts
    requires:
      - sql: SELECT count(*) = 0 FROM claims WHERE parcel_id = :parcel_id
        error: There is a claim for {tracking_number}.
      - sql: SELECT :value <> :declared_value
        error: That is already the declared value.
    policy:
      - sql: SELECT :status = 'In transit'
        rule: A declared value is changed only while the parcel is in transit.
        claim: Please change the declared value of {tracking_number} to £{value} while it's still in transit.
      - sql: SELECT :value <= 150 OR :declared_value > 150
        rule: >-
          A declared value of 150 pounds or less is not raised above 150, as the parcel has not travelled in the cage.
    do:
      - UPDATE parcels SET declared_value = :value WHERE id = :parcel_id
    returns: SELECT tracking_number, declared_value FROM parcels WHERE id = :parcel_id
    examples: |
      SELECT tracking_number, CAST(declared_value / 5 AS INTEGER) * 5 + 15 + id % 3 * 30 AS value FROM parcels
      WHERE status = 'In transit' OR delivery_date = '2025-12-31'
    asked:
      - change the declared value of {tracking_number} to £{value}
      - correct the declared value of {tracking_number} to £{value}
      - correct the declared value of {tracking_number}

  set_discount:
    description: Change a shipper's discount. Parcels already shipped keep their postage.
    parameters:
      shipper_name: {refers_to: shippers}
      discount: {type: integer, minimum: 0, maximum: 30, description: In percent.}
    let:
      - SELECT id AS shipper_id, discount AS old_discount FROM shippers WHERE name = :shipper_name
    requires:
      - sql: SELECT :discount <> :old_discount
        error: "{shipper_name} already has that discount."
    policy:
      - sql: SELECT :discount <= :old_discount + 5
        rule: A discount is raised by at most 5 percentage points at a time.
      - sql: SELECT :discount < :old_discount OR count(*) >= 8 FROM parcels WHERE shipper_id = :shipper_id
        rule: A discount is raised only for a shipper with at least 8 parcels on record.
        claim: >-
          {shipper_name} sends enough with us to qualify for a better rate. Please set their discount to
          {discount} percent.
    do:
      - UPDATE shippers SET discount = :discount WHERE id = :shipper_id
    returns: SELECT name, discount FROM shippers WHERE id = :shipper_id
    examples: |
      SELECT name AS shipper_name, discount + value AS discount FROM shippers, json_each('[-5, 3, 5, 8]')
      WHERE discount + value BETWEEN 0 AND 30
    asked:
      - set {shipper_name}'s discount to {discount} percent
      - put {shipper_name} on a discount of {discount} percent
      - change {shipper_name}'s discount
    in_bulk:
      - every shipper in the {trade} trade

  change_vehicle:
    description: Give a courier another kind of vehicle.
    parameters:
      courier_name: {refers_to: couriers}
      vehicle:
        enum: [Diesel van, Electric van, Box truck]
        said:
          Diesel van: [a diesel van]
          Electric van: [an electric van]
          Box truck: [a box truck]
    let:
      - SELECT id AS courier_id, depot_id, vehicle AS old_vehicle, hire_date FROM couriers WHERE name = :courier_name
    requires:
      - sql: SELECT :vehicle <> :old_vehicle
        error: "{courier_name} already drives one."
    policy:
      - sql: SELECT :vehicle <> 'Box truck' OR :hire_date < '2022-01-01'
        rule: Only a courier hired before 2022 is given a box truck.
      - sql: SELECT :vehicle <> 'Diesel van' OR :old_vehicle <> 'Electric van'
        rule: Nobody goes back from an electric van to a diesel van.
    do:
      - UPDATE couriers SET vehicle = :vehicle WHERE id = :courier_id
    returns: SELECT name, vehicle FROM couriers WHERE id = :courier_id
    examples: |
      SELECT name AS courier_name, value AS vehicle
      FROM couriers, json_each('["Diesel van", "Electric van", "Box truck"]') WHERE value <> vehicle
    asked:
      - give {courier_name} {vehicle}
      - switch {courier_name} to {vehicle}
      - change {courier_name}'s vehicle
    in_bulk:
      - every courier at {depot}

described:
  depots:
    named: the {} depot
  parcels:
    one:
      - the parcel that {shipper} sent on {ship_date}
      - the {ship_date.latest} parcel from {shipper}
  claims:
    one:
      - the claim on {parcel}

requests:
  claim_for_damage:
    tests: [find_target, condition]
    cases: |
      SELECT s.name AS shipper, s.id AS shipper_id, p.tracking_number, p.ship_date, d.name AS depot FROM parcels p
      JOIN shippers s ON s.id = p.shipper_id JOIN depots d ON d.id = p.destination_id GROUP BY s.id, p.ship_date, d.id
      HAVING count(*) = 1 AND p.delivery_date >= '2025-12-22' AND p.id NOT IN (SELECT parcel_id FROM claims)
    asked:
      - >-
        This is {shipper}. The parcel that we sent on {ship_date} for delivery from your {depot} depot arrived
        crushed. We'd like to claim for the damage.
    reads: [shippers.name = :shipper, depots.name = :depot, parcels.tracking_number = :tracking_number]
    calls:
      - file_claim: SELECT :tracking_number AS tracking_number, 'Damage' AS reason

  raise_trade_discounts:
    hard: true
    tests: [many_rows, condition]
    cases: SELECT DISTINCT lower(trade) AS goods, trade, value AS points FROM shippers, json_each('[2, 3, 4, 5]')
    asked:
      - >-
        For the new year, every shipper in the {goods} trade gets {points} percentage points added to its discount,
        provided it qualifies for a rise under our rules. Please put that through.
    reads: [shippers.trade = :trade]
    calls:
      - set_discount: SELECT name AS shipper_name, discount + :points AS discount FROM shippers WHERE trade = :trade
