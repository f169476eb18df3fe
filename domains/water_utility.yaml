version: 1
catalogue: 1
title: Water utility
topic: energy
description: >-
  The reservoirs, supply zones, meters, bills, leaks and quality samples of Ellerdale Water, a fictional water
  company, in 2024 and 2025.
dashboard:
  size: 140
  omit:
    - get_ratio_of_reservoirs_by_build_year
    - count_reservoirs_per_build_year
    - percent_of_reservoirs_by_build_year
    - percent_of_zones_by_reservoir_build_year
    - rank_meters_by_bore_for_customer
    - list_meters_by_kind_install_year_and_customer
    - compare_bill_count_by_meter
    - count_bills_by_status_meter_and_customer_zone
    - list_bills_by_status_meter_and_customer
    - rank_meters_by_bill_count
    - get_total_bill_usage_by_meter_and_customer
    - count_bills_by_meter_and_customer
    - rank_reservoirs_by_level_record_count
    - get_average_meter_bore_by_kind_and_install_year
    - get_average_meter_bore
    - percent_of_bills_by_status_within_meter
    - list_bills_by_meter_and_customer
    - get_ratio_of_leaks_by_material

constants:
  today: 2025-12-31
  pipe_failures:
    Cast iron: [a ring fracture, a corrosion hole]
    Ductile iron: [a displaced joint, a corroded ferrule]
    PVC: [a lengthwise split, a perished joint ring]
    Polyethylene: [a failed fusion weld, a puncture by a stone]
  street_heads: [Alder, Beck, Chapel, Clough, Fell, Garth, Glebe, Holly, Kiln, Mill, Moss, Orchard, Quarry,
      Rowan, School, Smithy, Tenter, Well]
  street_tails: [Lane, Road, Close, Street, Rise, Terrace]
  trades: [Bakery, Garage, Laundry, Dairy, Guest House, Joinery, Nurseries, Brasserie]

tables:
  reservoirs:
    rows:
      - [Blea Garth, 8400, 1908]
      - [Cold Keld, 3150, 1886]
      - [Harter Moss, 12900, 1957]
      - [Nether Sike, 1800, 1897]
      - [Raven Tarn, 5600, 1934]
      - [Wether Gill, 21500, 1971]
    relations:
      dam_engineer: {table: employees, wording: {asked: ["the person who supervises the dam at {}"]}}
    columns:
      id: {}
      name: {role: name}
      capacity:
        role: amount
        type: integer
        unit: megalitres
        wording:
          called: [volume when full]
          having: ["built to hold {}"]
          most: [largest]
          least: [smallest]
      build_year:
        role: year
        wording: {called: [year of completion], having: ["completed {}"], most: [newest], least: [oldest]}
      dam_engineer_id: {withheld: true, make: "pick(rows('employees', job='Engineer'))"}
      lost_hamlet:
        withheld: true
        unique: true
        make: >-
          pick(['Little', 'Old', 'Low', 'Far']) ~ ' ' ~ pick(['Askrow', 'Birkby', 'Cotterside', 'Mardle',
          'Thornsgill'])
        wording: {called: [drowned village], asked: ["the hamlet that lies beneath {}"]}

  levels:
    noun: level record
    wording: {called: [storage record]}
    rows: {each: reservoir, count: "24"}
    key: [reservoir_id, date]
    relations:
      reservoir: {table: reservoirs, wording: {having: ["taken at {}"]}}
    columns:
      reservoir_id: {}
      date:
        role: date
        make: "add_months('2024-01-01', nth - 1)"
        wording: {having: ["taken {}"], most: [most recent]}
      fullness:
        role: measure
        unit: percent
        make: "round(normal(80 + 17 * season(date, 3), 3.5, 30, 100), 1)"
        wording: {called: [fill level], having: ["with a fill level of {}"]}
      storage:
        role: measure
        type: integer
        unit: megalitres
        make: "reservoir.capacity * fullness / 100"
        wording: {called: [stored volume], having: ["with {} in store"]}

  zones:
    wording: {called: [supply zone]}
    rows:
      - [Eller Town, 6]
      - [Kirkhallam, 6]
      - [Brackenrigg, 3]
      - [Sowerholme, 3]
      - [Millbeck Vale, 1]
      - [High Ansty, 1]
      - [Garsby, 5]
      - [Thornwick Quay, 6]
      - [Netherfold, 4]
      - [Keldside, 2]
      - [Ravensett, 5]
      - [Upper Ellerdale, 2]
    relations:
      reservoir:
        table: reservoirs
        wording:
          called: [usual source]
          asked: ["the reservoir that normally feeds {}"]
          having: ["normally fed from {}"]
      backup_source:
        table: reservoirs
        wording: {called: [standby reservoir], asked: ["the reservoir held on standby for {}"]}
      steward: {table: employees, wording: {asked: ["the person who acts as steward of {}"]}}
    columns:
      id: {}
      name: {role: name}
      reservoir_id: {}
      mains_length:
        role: amount
        type: integer
        unit: km
        make: "integer(25, 140)"
        wording: {called: [length of pipework], having: ["with {} of pipework"]}
      pressure:
        role: measure
        unit: bar
        make: "number(2.4, 5.8, 1)"
        wording: {called: [service pressure], having: ["with a service pressure of {}"]}
      backup_source_id: {withheld: true, make: "(reservoir_id + integer(0, 4)) % 6 + 1"}
      steward_id: {withheld: true, make: "pick(rows('employees'))"}

  employees:
    wording: {called: [staff member], person: true}
    rows: 36
    relations:
      first_zone:
        table: zones
        wording: {called: [first posting], asked: ["the supply zone where {} first worked"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      job:
        role: category
        make: "['Leak technician', 'Engineer', 'Sampler', 'Leak technician'][n % 4]"
        wording: {called: [job title], having: ["employed as {}"]}
      hire_date:
        role: date
        make: "day('2001-02-05', '2023-10-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      first_zone_id: {withheld: true, make: "pick(rows('zones'))"}

  tariffs:
    wording: {called: [charging scheme]}
    rows:
      - [Household, 2.14, 14.5]
      - [Household Assist, 1.28, 7.25]
      - [Business, 1.96, 31]
    columns:
      id: {}
      name: {role: name}
      unit_rate: {role: measure, unit: GBP, wording: {called: [price per cubic metre]}}
      standing_charge: {role: measure, unit: GBP, wording: {called: [fixed quarterly fee]}}

  customers:
    wording: {called: [account holder]}
    rows: 400
    relations:
      zone: {table: zones, wording: {asked: ["the supply zone that serves {}"], having: ["supplied in {}"]}}
      tariff: {table: tariffs, wording: {asked: ["the charging scheme of {}"], having: ["placed on {}"]}}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('last_name', 'en_GB') ~ ' ' ~ pick(trades) if tariff_id == 3 else fake('first_name', 'en_GB') ~
          ' ' ~ fake('last_name', 'en_GB')
      account: {role: code, unique: true, phrase: account number, make: "pattern('EW-#######')"}
      address:
        role: detail
        unique: true
        make: "integer(1, 120) ~ ' ' ~ pick(street_heads) ~ ' ' ~ pick(street_tails) ~ ', ' ~ zone.name"
      zone_id: {make: "pick(rows('zones'), skew=0.4)"}
      tariff_id: {make: "pick({1: 15, 2: 2, 3: 3})"}
      start_date:
        role: date
        make: "day('2002-01-01', '2023-10-31')"
        wording:
          called: [account opening date]
          having: ["signed up {}"]
          most: [newest]
          least: [longest-standing]
      has_direct_debit: {role: flag, make: "chance(0.68)"}

  meters:
    wording: {called: [water meter]}
    rows: {each: customer, count: "integer(1, 2) if customer.tariff_id == 3 else 1"}
    relations:
      customer:
        table: customers
        wording: {asked: ["the account holder billed for {}"], having: ["billed to {}"]}
    let:
      quarterly_use: "skewed(140, 0.7) if customer.tariff_id == 3 else skewed(27, 0.4)"
      first_read: "day('2023-12-01', '2023-12-20')"
    columns:
      id: {}
      serial:
        role: code
        unique: true
        phrase: serial number
        make: "'M' ~ '%02d' % (install_year % 100) ~ pattern('?#####')"
      customer_id: {}
      kind:
        role: category
        make: "'Smart' if install_year >= 2020 else 'Drive-by' if install_year >= 2015 else 'Dial'"
        wording: {called: [meter type], having: ["of the {} type"]}
      bore:
        role: measure
        type: integer
        unit: mm
        make: "40 if quarterly_use > 250 else 25 if quarterly_use > 90 else 15"
        wording: {called: [bore size], having: ["with a bore size of {}"]}
      install_year:
        role: year
        make: "integer(2009, 2022)"
        wording: {called: [year of fitting], having: ["fitted {}"], most: [newest], least: [oldest]}
      position:
        withheld: true
        make: >-
          pick(['the front footpath', 'the rear yard', 'the driveway', 'the grass verge', 'the side passage'])
          if chance(0.2) else none
        wording: {called: [chamber position]}

  readings:
    wording: {called: [meter reading]}
    rows: {each: meter, count: "9"}
    key: [meter_id, date]
    relations:
      meter: {table: meters, wording: {having: ["taken from {}"]}}
    columns:
      meter_id: {}
      date:
        role: date
        make: "add_months(meter.first_read, 3 * (nth - 1)) + days(integer(0, 4))"
        wording: {having: ["taken {}"], most: [most recent], least: [earliest]}
      register:
        phrase: register value
        type: integer
        unit: m³
        make: >-
          previous.register + max(1, meter.quarterly_use * (1 + 0.12 * season(date, 8)) * number(0.85, 1.15))
          if previous else meter.quarterly_use * 4 * (2023.5 - meter.install_year)
        wording: {called: [register reading]}
      method:
        role: category
        make: >-
          'Remote' if meter.kind != 'Dial' else pick({'Visit': 6, 'Self-read': 2, 'Estimate': 1 if previous
          else 0})
        wording: {called: [reading method], having: ["obtained by the {} method"]}

  bills:
    wording: {called: [water bill, invoice]}
    rows: {each: meter, count: "8"}
    relations:
      meter: {table: meters, wording: {asked: ["the water meter behind {}"], having: ["raised on {}"]}}
      customer:
        table: customers
        wording: {asked: ["the account holder who was sent {}"], having: ["sent to {}"]}
    let:
      opening: "rows('readings', meter_id=meter_id)[nth - 1]"
      closing: "rows('readings', meter_id=meter_id)[nth]"
      pay_day: >-
        issue_date + days(14 if customer.has_direct_debit else round(skewed(17, 0.9)) + 400 * chance(0.03))
    columns:
      id: {}
      number: {role: code, make: "'B' ~ (5000000 + n)"}
      meter_id: {}
      customer_id: {make: "meter.customer_id"}
      period_start: {role: detail, make: "opening.date"}
      period_end: {role: detail, make: "closing.date"}
      issue_date:
        role: date
        make: "period_end + days(2)"
        wording: {called: [billing date], having: ["issued {}"], most: [most recent], least: [earliest]}
      usage:
        role: amount
        type: integer
        unit: m³
        make: "closing.register - opening.register"
        wording: {called: [consumption], having: ["with a consumption of {}"]}
      amount:
        role: amount
        unit: GBP
        make: "round(usage * customer.tariff.unit_rate + customer.tariff.standing_charge, 2)"
        wording: {called: [sum charged], having: ["made out for {}"], most: [dearest], least: [cheapest]}
      paid_date:
        role: date
        make: "pay_day if pay_day <= today else none"
        wording: {called: [payment date], having: ["paid {}"]}
      status:
        role: category
        make: "'Paid' if paid_date else 'Overdue' if (today - issue_date).days > 28 else 'Due'"
        wording: {called: [payment status], having: ["marked {}"]}

  leaks:
    wording: {called: [mains leak]}
    rows: 320
    relations:
      zone: {table: zones, wording: {asked: ["the supply zone affected by {}"], having: ["found in {}"]}}
      technician:
        table: employees
        wording: {asked: ["the person assigned to {}"], having: ["assigned to {}"]}
    let:
      wait: "1 + min(skewed(2 if flow > 60 else 9, 0.7), 60) | int"
    columns:
      id: {}
      reference:
        role: code
        unique: true
        make: "'LK-' ~ report_date.year % 100 ~ pattern('-#####')"
        wording: {called: [job number]}
      zone_id: {make: "pick(rows('zones'), skew=0.3)"}
      technician_id: {make: "pick(rows('employees', job='Leak technician'))"}
      # Frost brings extra leaks in winter.
      report_date:
        role: date
        make: >-
          day('2024-01-01', today) if chance(0.75) else date(pick(['2024-01-01', '2024-12-20', '2025-11-12']))
          + days(integer(0, 49))
        wording: {having: ["reported {}"], most: [most recently reported]}
      repair_date:
        role: date
        make: "report_date + days(wait) if report_date + days(wait) <= today else none"
        wording: {having: ["repaired {}"]}
      material:
        role: category
        make: "pick(pipe_failures | list, skew=0.7)"
        wording: {called: [pipe material], having: ["on {} pipe"]}
      found_by:
        role: category
        phrase: detection method
        make: "pick({'Public report': 5, 'Acoustic survey': 3, 'Night-flow alarm': 2})"
        wording: {having: ["detected by {}"]}
      flow:
        role: measure
        unit: m³ a day
        make: "round(1 + skewed(22, 1), 1)"
        wording: {called: [leakage rate], having: ["with a leakage rate of {}"], most: [fastest-flowing]}
      water_lost:
        role: amount
        type: integer
        phrase: water loss
        unit: m³
        make: "flow * ((repair_date or today) - report_date).days"
        wording: {called: [lost volume], having: ["with {} lost"]}
      failure:
        withheld: true
        phrase: failure mode
        make: "pick(pipe_failures[material]) if repair_date and flow > 30 else none"
        wording: {called: [failure type]}

  samples:
    wording: {called: [water sample, quality sample]}
    rows: 1000
    relations:
      zone: {table: zones, wording: {asked: ["the supply zone sampled for {}"], having: ["taken in {}"]}}
      sampler: {table: employees, wording: {asked: ["the person who drew {}"], having: ["drawn by {}"]}}
      investigator:
        table: employees
        wording: {asked: ["the person who investigated {}"], having: ["investigated by {}"]}
    columns:
      id: {}
      lab_number: {role: code, make: "'Q%d-%05d' % (date.year % 100, n)"}
      zone_id: {make: "pick(rows('zones'), skew=0.2)"}
      sampler_id: {make: "pick(rows('employees', job='Sampler'))"}
      date:
        role: date
        make: "date('2024-01-02') + days(n * 726 // (rows('samples') | length))"
        wording: {called: [collection date], having: ["drawn {}"], most: [most recent]}
      ph:
        role: measure
        phrase: pH
        make: "round(normal(7.3 + zone.reservoir_id / 12, 0.2, 6.6, 9), 1)"
        wording: {having: ["with a pH of {}"]}
      chlorine:
        role: measure
        phrase: chlorine residual
        unit: mg/l
        make: "round(normal(0.45 - 0.08 * season(date, 8), 0.12, 0.05, 1), 2)"
        wording: {called: [disinfectant residual], having: ["with a disinfectant residual of {}"]}
      turbidity:
        role: measure
        unit: NTU
        make: "round(0.02 + skewed(0.2, 0.75), 2)"
        wording:
          called: [cloudiness]
          having: ["with a cloudiness of {}"]
          most: [cloudiest]
          least: [clearest]
      coliforms:
        role: measure
        type: integer
        phrase: coliform count
        make: "integer(1, 9) if chance(0.08 if chlorine < 0.25 else 0.004) else 0"
        wording: {called: [number of coliforms], having: ["with {} coliforms"]}
      result:
        role: category
        make: "'Fail' if coliforms or turbidity > 1 else 'Pass'"
        wording: {called: [verdict], having: ["with a verdict of {}"]}
      investigator_id:
        withheld: true
        make: "pick(rows('employees', job='Engineer')) if result == 'Fail' else none"

glossary:
  thirsty bill: {table: bills, column: usage, test: above, value: 200, document: billing-policy.md}
  red-letter bill: {table: bills, column: status, value: Overdue, document: billing-policy.md}
  desk reading: {table: readings, column: method, value: Estimate, document: billing-policy.md}
  gusher: {table: leaks, column: flow, test: above, value: 60, document: network-standards.md}
  thin sample: {table: samples, column: chlorine, test: below, value: 0.25, document: network-standards.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  pay_bill:
    description: Record that a bill was paid in full today.
    parameters:
      bill_number: {refers_to: bills.number}
    let: >-
      SELECT b.id AS bill_id, b.status, c.has_direct_debit
      FROM bills b JOIN customers c ON c.id = b.customer_id JOIN tariffs t ON t.id = c.tariff_id
      WHERE number = :bill_number
    requires:
      - sql: SELECT :status <> 'Paid'
        error: Bill {bill_number} is already paid.
    policy:
      - sql: SELECT NOT :has_direct_debit
        rule: No payment is recorded by hand for a customer who has a direct debit.
        unless:
          sql: SELECT :status = 'Overdue'
          rule: Payment of an Overdue bill is recorded even if the customer has a direct debit.
    do:
      - UPDATE bills SET status = 'Paid', paid_date = date('now') WHERE id = :bill_id
    returns: SELECT number, status, paid_date FROM bills WHERE id = :bill_id
    examples: SELECT number AS bill_number FROM bills WHERE status <> 'Paid' OR id % 150 = 0
    asked:
      - mark {bill_number} as paid today
      - record full payment of {bill_number}
    in_bulk:
      - words: all of {customer}'s unpaid bills
        where: {status: [Due, Overdue]}

  correct_closing_reading:
    description: >-
      Correct the closing reading of a meter's latest bill, while it is unpaid. The bill is worked out again.
    parameters:
      bill_number: {refers_to: bills.number}
      register: {type: integer, minimum: 0, description: "The right reading, in cubic metres."}
    let:
      - >-
        SELECT b.id AS bill_id, b.meter_id, b.status, b.usage, b.period_end, t.unit_rate, t.standing_charge
        FROM bills b JOIN customers c ON c.id = b.customer_id JOIN tariffs t ON t.id = c.tariff_id
        WHERE number = :bill_number
      - >-
        SELECT register AS old_register, method, :usage + :register - register AS new_usage FROM readings
        WHERE meter_id = :meter_id AND date = :period_end
    requires:
      - sql: SELECT :status <> 'Paid'
        error: Bill {bill_number} is already paid.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM readings WHERE meter_id = :meter_id AND date > :period_end)
        error: The meter has a later reading.
      - sql: SELECT :new_usage >= 0 AND :register <> :old_register
        error: The reading must differ from the one on file, and cannot be below the opening reading.
    policy:
      - sql: SELECT abs(:register - :old_register) <= 10
        rule: A reading is corrected by at most 10 cubic metres.
        claim: >-
          The closing reading on {bill_number} is only a few cubic metres out. Please correct it to
          {register}.
        unless:
          sql: SELECT :method = 'Estimate'
          rule: A reading whose method is Estimate may be corrected by any amount.
        replaces:
          sql: SELECT abs(:register - :old_register) <= 5
          rule: A reading is corrected by at most 5 cubic metres.
          since: 2025-10-01
    do:
      - >-
        UPDATE bills SET usage = :new_usage, amount = round(:new_usage * :unit_rate + :standing_charge, 2)
        WHERE id = :bill_id
      - UPDATE readings SET register = :register WHERE meter_id = :meter_id AND date = :period_end
    returns: SELECT number, usage, amount FROM bills WHERE id = :bill_id
    examples: >-
      SELECT number AS bill_number, register - CASE b.id / 8 % 5 WHEN 0 THEN 3 WHEN 1 THEN 4 WHEN 2 THEN 7
      WHEN 3 THEN 9 ELSE 13 END AS register
      FROM bills b JOIN readings r ON r.meter_id = b.meter_id AND r.date = b.period_end
      WHERE period_end >= '2025-12-01' AND (status <> 'Paid' OR b.id % 7 = 0)
    asked:
      - correct the closing reading on {bill_number} to {register}
      - recalculate {bill_number} with a closing reading of {register}
      - correct the closing reading on {bill_number}

  set_up_direct_debit:
    description: Put a customer on direct debit.
    parameters:
      customer_name: {refers_to: customers.name}
    let: >-
      SELECT c.id AS customer_id, c.has_direct_debit, t.name AS tariff
      FROM customers c JOIN tariffs t ON t.id = c.tariff_id WHERE c.name = :customer_name
    requires:
      - sql: SELECT NOT :has_direct_debit
        error: "{customer_name} already has a direct debit."
    policy:
      - sql: SELECT NOT EXISTS (SELECT 1 FROM bills WHERE customer_id = :customer_id AND status = 'Overdue')
        rule: A direct debit is not set up for a customer with any Overdue bill.
        claim: "{customer_name} has nothing overdue and would like to pay by direct debit. Can you set it up?"
        unless:
          sql: SELECT :tariff = 'Household Assist'
          rule: A customer on the Household Assist tariff may have a direct debit even with overdue bills.
    do:
      - UPDATE customers SET has_direct_debit = 1 WHERE id = :customer_id
    returns: SELECT name, has_direct_debit FROM customers WHERE id = :customer_id
    examples: SELECT name AS customer_name FROM customers WHERE NOT has_direct_debit OR id % 12 = 0
    asked:
      - set up a direct debit for {customer_name}
      - switch {customer_name} to paying by direct debit
    in_bulk:
      - words: every customer in {zone}
        asked: set up a direct debit for {customer_name}, as we now have their mandates
        whole: true

  report_leak:
    description: Log a leak that the public reported today, and assign it to a leak technician.
    parameters:
      zone_name: {refers_to: zones.name}
      technician_name: {refers_to: employees.name}
      material:
        enum: [Cast iron, Ductile iron, PVC, Polyethylene]
        said:
          Cast iron: [cast iron]
          Ductile iron: [ductile iron]
          PVC: [PVC]
          Polyethylene: [polyethylene]
      flow: {type: integer, minimum: 1, description: In cubic metres a day.}
    let:
      - SELECT id AS zone_id FROM zones WHERE name = :zone_name
      - SELECT id AS technician_id, job, hire_date FROM employees WHERE name = :technician_name
    requires:
      - sql: SELECT :job = 'Leak technician'
        error: "{technician_name} is not a leak technician."
    policy:
      - sql: SELECT :flow <= 60 OR :hire_date < '2015-01-01'
        rule: >-
          A leak with a flow above 60 cubic metres a day is assigned only to a technician hired before 2015.
    do:
      - >-
        INSERT INTO leaks (reference, zone_id, technician_id, report_date, material, found_by, flow,
        water_lost)
        VALUES (printf('LK-25-9%02d%03d', :zone_id, (SELECT count(*) FROM leaks WHERE zone_id = :zone_id)),
        :zone_id, :technician_id, date('now'), :material, 'Public report', :flow, 0) RETURNING id AS new_id
    returns: >-
      SELECT reference, zone_id, technician_id, report_date, material, found_by, flow, water_lost FROM leaks
      WHERE id = :new_id
    examples: >-
      SELECT z.name AS zone_name, e.name AS technician_name, material, CAST(flow AS INTEGER) + 15 AS flow
      FROM leaks l JOIN zones z ON z.id = l.zone_id JOIN employees e ON e.id = l.technician_id + (l.id % 15 =
      0)
    asked:
      - >-
        log a leak of {flow} cubic metres a day on a {material} main in {zone_name}, and assign it to
        {technician_name}
      - >-
        send {technician_name} to a new leak in {zone_name}, where a {material} main is losing {flow} cubic
        metres a day
      - log a new leak on a {material} main in {zone_name}, and assign it to {technician_name}

  close_leak:
    description: Record that a leak was repaired today.
    parameters:
      leak_reference: {refers_to: leaks.reference}
    let: SELECT repair_date, flow FROM leaks WHERE reference = :leak_reference
    requires:
      - sql: SELECT :repair_date IS NULL
        error: The leak was repaired on {repair_date}.
    policy:
      - sql: SELECT :flow <= 30
        rule: >-
          A leak with a flow above 30 cubic metres a day is closed only by the engineer who examines the pipe.
    do:
      - UPDATE leaks SET repair_date = date('now') WHERE reference = :leak_reference
    returns: SELECT reference, repair_date FROM leaks WHERE reference = :leak_reference
    examples: SELECT reference AS leak_reference FROM leaks WHERE repair_date IS NULL OR id % 60 = 0
    asked:
      - mark {leak_reference} as repaired today
      - close {leak_reference} as fixed today

described:
  zones:
    named: the {} zone
  bills:
    one:
      - "{customer}'s {issue_date.latest} bill"
      - "{customer}'s {issue_date.month} bill"
      - "{customer}'s bill of {issue_date}"
      - words: "{customer}'s overdue bill"
        where: {status: Overdue}
    above:
      amount: any bill for more than £{}
  leaks:
    one:
      - the leak reported in {zone} on {report_date}
      - words: the unrepaired leak in {zone}
        where: {repair_date: null}
      - the {report_date.latest} leak in {zone}

requests:
  misread_meter:
    tests: [find_target]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, b.number, b.meter_id, register - 3 - c.id % 5 * 2 AS
      reading
      FROM bills b JOIN customers c ON c.id = b.customer_id JOIN readings r ON r.meter_id = b.meter_id AND
      r.date = b.period_end
      WHERE period_end >= '2025-12-01' AND c.tariff_id <> 3 AND status <> 'Paid' AND usage > 12
    asked:
      - >-
        This is {customer}. The closing reading on my latest bill is too high. My photo from that day shows
        {reading}. Can you put the bill right?
    reads: ["customers.name = :customer", "bills.customer_id = :customer_id", "readings.meter_id = :meter_id"]
    calls:
      - correct_closing_reading: SELECT :number AS bill_number, :reading AS register

  direct_debit_drive:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT z.name AS zone, z.id AS zone_id, whom, other, 'Overdue' AS overdue_status
      FROM customers c JOIN zones z ON z.id = c.zone_id JOIN (SELECT 'customer' AS whom, 0 AS other UNION
      SELECT 'customer not on the Business tariff', 3) ON tariff_id <> other WHERE NOT has_direct_debit
      GROUP BY z.id, whom HAVING count(*) BETWEEN 6 AND 20
    asked:
      - >-
        After our campaign in the {zone} zone, we hold a signed mandate from every {whom} there who has no
        direct debit yet. Set up all those that our rules allow.
    reads: ["zones.name = :zone", "customers.zone_id = :zone_id", "bills.status = :overdue_status"]
    calls:
      - set_up_direct_debit: >-
          SELECT name AS customer_name FROM customers
          WHERE zone_id = :zone_id AND NOT has_direct_debit AND tariff_id <> :other
