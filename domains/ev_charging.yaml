version: 1
catalogue: 1
title: EV charging
topic: energy
description: >-
  The sites, tariffs, drivers and charging sessions of Luasra Charge, a fictional Irish charging network, in
  2025.
dashboard:
  size: 150
  omit:
    - count_repairs_by_charger_and_engineer
    - count_repairs_by_year_charger_and_engineer
    - count_sessions_by_charger_driver_and_tariff
    - count_settlements_by_issue_date_range
    - count_settlements_by_partner
    - count_settlements_per_partner_country
    - get_driver_with_latest_join_date_by_car_model
    - get_ratio_of_settlements_by_partner_country
    - get_total_grid_capacity_by_opening_date_range
    - get_total_repair_cost_by_charger_and_engineer
    - list_repairs_by_fault_type_charger_and_engineer
    - list_sessions_by_charger_driver_and_tariff
    - list_sites_by_county_opening_year_and_host
    - percent_of_repairs_by_fault_type_within_charger
    - percent_of_settlements_by_partner_country
    - rank_partners_by_settlement_count

constants:
  today: 2025-12-31
  counties:
    Athlone: Westmeath
    Cork: Cork
    Dublin: Dublin
    Galway: Galway
    Kilkenny: Kilkenny
    Limerick: Limerick
    Mallow: Cork
    Mullingar: Westmeath
    Sligo: Sligo
    Swords: Dublin
    Tuam: Galway
  places: [Abbeyview, Alderbrook, Bellfield, Cornmarket, Deerpark, Elmwood, Ashgrove, Barley Lane, Canal Bank,
      Castlegate, Coopers Cross, Fairgreen, Foxhollow, Hazelmount, Millrace, Oakpark, Old Forge, Riverbend,
      Rookery, Tanyard, Weirside, Willowbank]
  venues: {Motorway services: Services, Supermarket: Retail Park, Hotel: Hotel, Car park: Car Park}
  symptoms:
    Card reader: [a cracked reader cover, corrupt reader firmware]
    Cable: [a crushed plug, a cut cable sheath]
    Communications: [a failed modem, a loose aerial]
    Power: [a welded contactor, a tripped earth-leakage breaker]

tables:
  hosts:
    wording: {called: [landlord]}
    rows:
      - [Slí Mhór Services, Motorway services]
      - [Roadhaven Plazas, Motorway services]
      - [Garvane Stores, Supermarket]
      - [Greenbasket Foods, Supermarket]
      - [Fernhollow Hotels, Hotel]
      - [Cuan Lodge Group, Hotel]
      - [Townsgate Car Parks, Car park]
      - [Quaystone Markets, Supermarket]
    relations:
      account_lead:
        table: engineers
        wording: {asked: ["the engineer who looks after our dealings with {}"]}
    columns:
      id: {}
      name: {role: name}
      business:
        role: category
        phrase: business type
        wording: {called: [line of business], having: ["in the {} business"]}
      revenue_share:
        role: measure
        unit: percent
        make: "integer(8, 24) / 2"
        wording: {called: [commission], having: ["paid a commission of {}"]}
      account_lead_id: {withheld: true, make: "pick(rows('engineers'))"}

  sites:
    wording: {called: [charging site, charging location]}
    rows: 30
    relations:
      host: {table: hosts, wording: {asked: ["the landlord of {}"], having: ["hosted by {}"]}}
      surveyor:
        table: engineers
        wording: {asked: ["the engineer who surveyed {}"], having: ["surveyed by {}"]}
      overflow_site: {table: sites, wording: {asked: ["the site that takes the overflow from {}"]}}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(places) ~ ' ' ~ venues[host.business] ~ ' ' ~ town"}
      host_id: {make: "(n - 1) % 8 + 1 if n <= 16 else pick(rows('hosts'), skew=0.5)"}
      town: {role: detail, make: "pick(counties | list) if n > 2 else 'Dublin'"}
      county: {role: category, make: "counties[town]", wording: {having: ["with {} as the county"]}}
      opening_date:
        role: date
        make: "day('2020-02-01', '2024-11-30')"
        wording: {called: [launch date], having: ["opened {}"], most: [newest], least: [oldest]}
      grid_capacity:
        role: amount
        type: integer
        unit: kW
        make: "(rows('chargers', site_id=id) | sum(attribute='power') // 50 + 1) * 50"
        wording: {called: [grid connection size], having: ["with a grid connection of {}"]}
      surveyor_id: {withheld: true, make: "pick(rows('engineers'))"}
      overflow_site_id:
        withheld: true
        make: "pick(rows('sites', county=county) | rejectattr('id', 'eq', id) | list or [none])"

  chargers:
    wording: {called: [charge point]}
    rows: {each: site, count: "integer(2, 5)"}
    relations:
      site:
        table: sites
        wording: {asked: ["the charging location that houses {}"], having: ["installed at {}"]}
      installer:
        table: engineers
        wording: {asked: ["the engineer who commissioned {}"], having: ["commissioned by {}"]}
    let:
      visits: "integer(20, 50) if speed == 'Standard' else integer(45, 95)"
    columns:
      id: {}
      code: {role: code, make: "'LU-%03d-%d' % (site_id, nth)", wording: {called: [unit number]}}
      site_id: {}
      power:
        role: amount
        type: integer
        unit: kW
        make: >-
          pick({'Motorway services': [150, 150, 300], 'Supermarket': [22, 50, 50], 'Hotel': [7, 22, 22],
          'Car park': [7, 22, 50]}[site.host.business])
        wording:
          called: [maximum output]
          having: ["with a maximum output of {}"]
          most: [most powerful]
          least: [least powerful]
      speed:
        role: category
        make: "'Standard' if power <= 22 else 'Rapid' if power == 50 else 'Ultra'"
        wording: {called: [speed class], having: ["in the {} speed class"]}
      connector: {role: detail, make: "'Type 2' if speed == 'Standard' else 'CCS'"}
      installer_id: {withheld: true, make: "pick(rows('engineers'))"}

  engineers:
    wording: {called: [field engineer], person: true}
    rows: 14
    relations:
      training_site:
        table: sites
        wording: {asked: ["the charging location where {} was trained"], having: ["trained at {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_IE')"}
      grade:
        role: category
        make: "'Senior' if n % 3 == 1 else 'Qualified'"
        wording: {having: ["at {} grade"]}
      hire_date:
        role: date
        make: "day('2018-01-08', '2019-12-13')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      training_site_id: {withheld: true, make: "pick(rows('sites'))"}
      van_name:
        withheld: true
        unique: true
        make: >-
          pick(['Blue', 'Green', 'Silver', 'Quiet', 'Flying', 'Little', 'Bold', 'Lucky', 'Wild', 'Bright',
          'Roving', 'Nimble', 'Trusty', 'Merry', 'Misty', 'Golden', 'Early']) ~ ' ' ~ pick(['Spark', 'Hare',
          'Salmon', 'Wren', 'Comet', 'Badger', 'Heron', 'Otter', 'Curlew', 'Pony', 'Puffin', 'Fiddler',
          'Piper', 'Rover', 'Swallow', 'Terrier', 'Marten'])
        wording: {asked: ["the name of the van driven by {}"]}

  tariffs:
    wording: {called: [rate card]}
    rows:
      - [Member Standard, Member, Standard, 0.44, 0]
      - [Member Rapid, Member, Rapid, 0.54, 0]
      - [Member Ultra, Member, Ultra, 0.59, 0]
      - [Casual Standard, Casual, Standard, 0.52, 0.3]
      - [Casual Rapid, Casual, Rapid, 0.63, 0.3]
      - [Casual Ultra, Casual, Ultra, 0.69, 0.3]
      - [Roaming Standard, Roaming, Standard, 0.55, 0.5]
      - [Roaming Rapid, Roaming, Rapid, 0.66, 0.5]
      - [Roaming Ultra, Roaming, Ultra, 0.73, 0.5]
    columns:
      id: {}
      name: {role: name}
      plan: {role: detail}
      speed: {role: detail, phrase: charger speed}
      unit_price:
        role: measure
        unit: EUR
        wording: {called: [price per kWh], having: ["with a price per kWh of {}"]}
      start_fee:
        role: measure
        unit: EUR
        wording: {called: [connection charge], having: ["with a connection charge of {}"]}

  partners:
    wording: {called: [roaming partner]}
    rows:
      - [Wayvolt Mobility, United Kingdom]
      - [Lagan Plug Club, United Kingdom]
      - [Stroomweg, Netherlands]
      - [Ladewerk Elbtal, Germany]
      - [Borneline, France]
      - [Ampervei, Norway]
    relations:
      test_site: {table: sites, wording: {asked: ["the charging location used to test the cards of {}"]}}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {called: [home country], having: ["based in {}"]}}
      signing_date:
        role: date
        make: "day('2022-01-10', '2023-12-15')"
        wording: {called: [contract date], having: ["signed up {}"]}
      test_site_id: {withheld: true, make: "pick(rows('sites'))"}
      clearing_house:
        withheld: true
        make: "pick(['Interplug Exchange', 'Roamgrid Hub', 'Clearvolt'])"
        wording: {called: [roaming hub]}

  vehicles:
    noun: car model
    wording: {called: [vehicle model]}
    rows:
      - [Orvane Pico, 38, 7, 50]
      - [Orvane Tourer, 64, 11, 120]
      - [Kessara E2, 52, 11, 100]
      - [Kessara E5, 77, 11, 175]
      - [Norlund Fjell, 82, 11, 205]
      - [Tamiro Breeze, 45, 7, 80]
      - [Bellaro Volta, 58, 22, 130]
      - [Hanvik Cargo, 75, 11, 100]
      - [Norlund Regent, 101, 22, 260]
    columns:
      id: {}
      name: {role: name}
      battery:
        role: measure
        type: integer
        phrase: battery size
        unit: kWh
        wording: {called: [battery capacity], having: ["with a battery of {}"]}
      ac_limit:
        role: measure
        type: integer
        phrase: AC limit
        unit: kW
        wording: {called: [top AC charging rate]}
      dc_limit:
        role: measure
        type: integer
        phrase: DC limit
        unit: kW
        wording: {called: [top DC charging rate]}

  drivers:
    wording: {called: [customer, motorist], person: true}
    rows: 700
    relations:
      car_model:
        table: vehicles
        columns: [vehicle_id]
        wording: {asked: ["the vehicle model driven by {}"], having: ["driving {}"]}
      partner:
        table: partners
        sparse: true
        wording: {asked: ["the roaming partner that issued the card of {}"], having: ["signed up through {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB' if partner_id else 'en_IE')"
      card_number: {role: code, unique: true, make: "pattern('LC-??-#####')"}
      plan:
        role: category
        make: "pick({'Member': 8 if n < 200 else 3, 'Casual': 4, 'Roaming': 2})"
        wording: {called: [account type], having: ["on the {} plan"]}
      partner_id: {make: "pick(rows('partners'), skew=0.8) if plan == 'Roaming' else none"}
      vehicle_id: {make: "pick(rows('vehicles'), skew=0.3)"}
      # Drivers are numbered as they join, the last of them on 30 November 2025.
      join_date:
        role: date
        make: "date('2024-01-01') + days(n * 699 // (rows('drivers') | length))"
        wording:
          called: [registration date]
          having: ["enrolled {}"]
          most: [most recently enrolled]
          least: [longest-standing]

  sessions:
    wording: {called: [charging session]}
    rows: {each: charger, count: "charger.visits"}
    relations:
      charger:
        table: chargers
        wording: {asked: ["the charge point used for {}"], having: ["made at {}"]}
      driver: {table: drivers, wording: {asked: ["the customer who started {}"], having: ["started by {}"]}}
      tariff: {table: tariffs, wording: {asked: ["the rate card applied to {}"], having: ["billed on {}"]}}
    let:
      joined: "min(365 + day_of_year, 699) * (rows('drivers') | length) // 699"
      car: "driver.car_model"
      rate: >-
        min(charger.power, car.ac_limit) * 0.93 if charger.speed == 'Standard' else min(charger.power,
        car.dc_limit) * number(0.6, 0.85)
      partner_key: "driver.partner_id"
      month_key: "start_time.month"
    columns:
      id: {}
      reference:
        role: code
        unique: true
        make: "pattern('S-??######')"
        wording: {called: [session reference]}
      charger_id: {}
      day_of_year:
        type: integer
        hidden: true
        make: "integer((nth - 1) * 365 // charger.visits, nth * 365 // charger.visits - 2)"
      driver_id: {unique: [day_of_year], make: "1 + (joined * number(0, 0.9999, 4) ** 1.5) | int"}
      tariff_id: {make: "rows('tariffs', plan=driver.plan, speed=charger.speed)[0]"}
      start_time:
        role: date
        make: "midnight('2025-01-01') + minutes(day_of_year * 1440 + round(normal(800, 190, 330, 1300)))"
        wording: {having: ["begun {}"], most: [most recent], least: [earliest]}
      outcome:
        role: category
        make: "'Failed' if chance(0.04) else 'Completed'"
        wording: {called: [result], having: ["logged as {}"]}
      energy:
        role: amount
        unit: kWh
        make: >-
          0 if outcome == 'Failed' else round(min(car.battery * normal(0.45, 0.16, 0.08, 0.85), rate * 8), 2)
        wording: {called: [delivered energy], having: ["with {} delivered"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "energy / rate * 60 + integer(1, 4 if outcome == 'Failed' else 9)"
        wording: {called: [session length], having: ["plugged in for {}"], most: [longest], least: [shortest]}
      cost:
        role: amount
        unit: EUR
        make: "round(energy * tariff.unit_price + tariff.start_fee, 2) if energy else 0"
        wording:
          called: [billed amount]
          having: ["with a billed amount of {}"]
          most: [most expensive]
          least: [cheapest]

  settlements:
    wording: {called: [roaming statement]}
    rows: {each: partner, count: "11"}
    relations:
      partner:
        table: partners
        wording: {asked: ["the roaming partner billed on {}"], having: ["sent to {}"]}
    let:
      covered: "rows('sessions', partner_key=partner_id, month_key=nth)"
      pay_day: "issue_date + days(integer(12, 45))"
    columns:
      id: {}
      number: {role: code, make: "'RS-25%02d-%d' % (nth, partner_id)"}
      partner_id: {}
      month: {role: detail, make: "'2025-%02d' % nth"}
      issue_date:
        role: date
        make: "add_months('2025-01-03', nth)"
        wording: {having: ["issued {}"], most: [most recent]}
      amount:
        role: amount
        unit: EUR
        make: "round(covered | sum(attribute='cost'), 2)"
        wording: {called: [sum claimed], having: ["made out for {}"], most: [largest], least: [smallest]}
      paid_date:
        role: date
        make: "pay_day if amount and pay_day <= today else none"
        wording: {having: ["paid {}"]}

  repairs:
    wording: {called: [repair job]}
    rows: 190
    relations:
      charger: {table: chargers, wording: {asked: ["the charge point mended in {}"], having: ["made to {}"]}}
      engineer:
        table: engineers
        wording: {asked: ["the engineer who carried out {}"], having: ["carried out by {}"]}
    columns:
      id: {}
      ticket: {role: code, phrase: ticket number, make: "'RT-%05d' % (8200 + n)"}
      charger_id: {make: "pick(rows('chargers'), skew=0.3)"}
      engineer_id: {make: "pick(rows('engineers'), skew=0.3)"}
      date:
        role: date
        make: "date('2025-01-01') + days(n * 363 // (rows('repairs') | length))"
        wording: {called: [visit date], having: ["carried out {}"], most: [most recent]}
      fault_type:
        role: category
        make: "pick(symptoms | list, skew=0.3)"
        wording: {called: [kind of fault], having: ["with {} as the fault type"]}
      cost:
        role: amount
        type: integer
        unit: EUR
        make: "90 + skewed(110 if charger.speed == 'Standard' else 380, 0.7)"
        wording: {called: [repair bill], having: ["with a repair bill of {}"], most: [costliest]}
      diagnosis: {withheld: true, make: "pick(symptoms[fault_type]) if cost > 300 else none"}

glossary:
  splash session: {table: sessions, column: energy, test: below, value: 10, document: operations-terms.md}
  camper session: {table: sessions, column: duration, test: above, value: 240, document: operations-terms.md}
  corridor charger: {table: chargers, column: speed, value: Ultra, document: operations-terms.md}
  visitor: {table: drivers, column: plan, value: Roaming, document: pricing-policy.md}
  dry plug: {table: sessions, column: outcome, value: Failed, document: pricing-policy.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  void_session:
    description: Mark a completed session as Failed, so that it has no energy and costs nothing.
    parameters:
      session_reference: {refers_to: sessions.reference}
    let: >-
      SELECT s.id AS session_id, s.outcome, s.cost, date(s.start_time) AS start_date, d.plan, EXISTS (SELECT 1
      FROM settlements WHERE partner_id = d.partner_id AND month = substr(s.start_time, 1, 7)) AS is_settled
      FROM sessions s JOIN tariffs t ON t.id = s.tariff_id JOIN drivers d ON d.id = s.driver_id
      WHERE s.reference = :session_reference
    requires:
      - sql: SELECT :outcome = 'Completed'
        error: Session {session_reference} failed, and cost nothing.
      - sql: SELECT NOT :is_settled
        error: Session {session_reference} has been billed to a roaming partner in a settlement.
    policy:
      - sql: SELECT :start_date >= date('now', '-60 days')
        rule: A session is voided at most 60 days after the day on which it started.
        replaces:
          sql: SELECT :start_date >= date('now', '-30 days')
          rule: A session is voided at most 30 days after the day on which it started.
          since: 2025-10-20
      - sql: SELECT :cost <= 15
        rule: A session that cost more than €15 is not voided.
        claim: Please void {session_reference}. It came to less than €15, so it isn't worth arguing over.
        unless:
          sql: SELECT :plan = 'Member' AND :cost <= 25
          rule: For a driver on the Member plan, a session that cost up to €25 may be voided.
    do:
      - UPDATE sessions SET outcome = 'Failed', energy = 0, cost = 0 WHERE id = :session_id
    returns: SELECT reference, outcome, energy, cost FROM sessions WHERE id = :session_id
    examples: >-
      SELECT reference AS session_reference FROM sessions
      WHERE start_time >= date('now', '-68 days') AND (cost <= 20 OR id % 3 = 0)
    asked:
      - void {session_reference}
      - write off {session_reference} as failed
      - waive the whole cost of {session_reference}
    otherwise: correct_energy
    in_bulk:
      - words: every completed session on {charger} in {start_time.month}
        where: {outcome: Completed}
        asked: void {session_reference}, as its meter was faulty
        whole: true
      - words: all of {driver}'s completed sessions in {start_time.month}
        where: {outcome: Completed}
        asked: void {session_reference}

  correct_energy:
    description: Lower the energy of a completed session that was over-read, and work out its cost again.
    parameters:
      session_reference: {refers_to: sessions.reference}
      energy: {type: number, minimum: 0.01, description: "The right energy, in kWh."}
    let: >-
      SELECT s.id AS session_id, s.outcome, s.energy AS old_energy, t.unit_price, t.start_fee, EXISTS (SELECT
      1 FROM settlements WHERE partner_id = d.partner_id AND month = substr(s.start_time, 1, 7)) AS is_settled
      FROM sessions s JOIN tariffs t ON t.id = s.tariff_id JOIN drivers d ON d.id = s.driver_id
      WHERE s.reference = :session_reference
    requires:
      - sql: SELECT :outcome = 'Completed'
        error: Session {session_reference} failed, and delivered no energy.
      - sql: SELECT NOT :is_settled
        error: Session {session_reference} has been billed to a roaming partner in a settlement.
      - sql: SELECT :energy < :old_energy
        error: The new figure must be below the recorded {old_energy} kWh.
    policy:
      - sql: SELECT round(:energy * 100) * 100 >= round(:old_energy * 100) * 80
        rule: A correction takes off at most 20 percent of a session's recorded energy.
    do:
      - >-
        UPDATE sessions SET energy = :energy, cost = round(:energy * :unit_price + :start_fee, 2)
        WHERE id = :session_id
    returns: SELECT reference, energy, cost FROM sessions WHERE id = :session_id
    examples: >-
      SELECT reference AS session_reference, round(energy * CASE id % 3 WHEN 0 THEN 0.7 WHEN 1 THEN 0.85 ELSE
      0.92 END, 1) AS energy FROM sessions
      WHERE start_time >= date('now', '-45 days') AND outcome = 'Completed'
    asked:
      - correct the energy delivered in {session_reference} to {energy} kWh
      - rebill {session_reference} at {energy} kWh
      - correct the kWh figure for {session_reference}

  replace_card:
    description: Give a driver a new charging card, in place of the old one.
    parameters:
      driver_name: {refers_to: drivers.name}
      card_number: {type: string, description: "The number on the new card, such as LC-AB-12345."}
    let: SELECT id AS driver_id, plan FROM drivers WHERE name = :driver_name
    requires:
      - sql: SELECT :card_number GLOB 'LC-[A-Z][A-Z]-[0-9][0-9][0-9][0-9][0-9]'
        error: A card number looks like LC-AB-12345.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM drivers WHERE card_number = :card_number)
        error: Card {card_number} is already in use.
    policy:
      - sql: SELECT :plan <> 'Roaming'
        rule: The card of a driver on the Roaming plan belongs to a partner, and we do not replace it.
    do:
      - UPDATE drivers SET card_number = :card_number WHERE id = :driver_id
    returns: SELECT name, card_number FROM drivers WHERE id = :driver_id
    examples: >-
      SELECT name AS driver_name, printf('LC-%s%s-%05d', char(65 + id % 26), char(65 + id * 7 % 26), id * 7919
      % 100000) AS card_number FROM drivers
    asked:
      - issue the replacement card {card_number} to {driver_name}
      - register {card_number} as the replacement card for {driver_name}
      - register the replacement card that we handed to {driver_name}

  log_repair:
    description: Record a repair made today.
    parameters:
      charger_code: {refers_to: chargers.code}
      engineer_name: {refers_to: engineers.name}
      fault_type:
        enum: [Cable, Card reader, Communications, Power]
        said:
          Cable: [cable]
          Card reader: [card reader]
          Communications: [communications]
          Power: [power]
      cost: {type: integer, minimum: 1, description: In euros.}
    let:
      - SELECT id AS charger_id, speed FROM chargers WHERE code = :charger_code
      - SELECT id AS engineer_id, grade FROM engineers WHERE name = :engineer_name
    policy:
      - sql: SELECT :grade = 'Senior' OR :speed <> 'Ultra'
        rule: >-
          A repair to a corridor charger, one whose speed is Ultra, is logged only if a Senior engineer made
          it.
        unless:
          sql: SELECT :fault_type = 'Card reader'
          rule: An engineer of any grade may repair a card reader.
    do:
      - >-
        INSERT INTO repairs (ticket, charger_id, engineer_id, date, fault_type, cost)
        VALUES ((SELECT printf('RT-%05d', 8201 + max(id)) FROM repairs), :charger_id, :engineer_id,
        date('now'), :fault_type, :cost) RETURNING id AS new_id
    returns: SELECT ticket, charger_id, engineer_id, date, fault_type, cost FROM repairs WHERE id = :new_id
    examples: >-
      SELECT c.code AS charger_code, e.name AS engineer_name, CASE (c.id + e.id / 2) % 4 WHEN 0 THEN 'Cable'
      WHEN 1 THEN 'Card reader' WHEN 2 THEN 'Communications' ELSE 'Power' END AS fault_type, 120 + c.id * e.id
      % 40 * 10 AS cost FROM chargers c JOIN engineers e ON (c.id + e.id) % 7 = 0
    asked:
      - log a {fault_type} repair on {charger_code}, done today by {engineer_name} for €{cost}
      - record that {engineer_name} fixed a {fault_type} fault on {charger_code} today, at a cost of €{cost}
      - log the {fault_type} repair that {engineer_name} made today to {charger_code}

  record_settlement_payment:
    description: Record that a roaming partner has paid a settlement.
    parameters:
      settlement_number: {refers_to: settlements.number}
      paid_date: {type: date}
    let: >-
      SELECT id AS settlement_id, amount, issue_date, paid_date AS paid_on FROM settlements
      WHERE number = :settlement_number
    requires:
      - sql: SELECT :paid_on IS NULL
        error: Settlement {settlement_number} was paid on {paid_on}.
      - sql: SELECT :amount > 0
        error: Settlement {settlement_number} came to nothing, so there is nothing to pay.
      - sql: SELECT :paid_date BETWEEN :issue_date AND date('now')
        error: The date must be from {issue_date}, when it was issued, to today.
    do:
      - UPDATE settlements SET paid_date = :paid_date WHERE id = :settlement_id
    returns: SELECT number, paid_date FROM settlements WHERE id = :settlement_id
    examples: >-
      SELECT number AS settlement_number, d.value AS paid_date
      FROM settlements s, json_each('["2025-12-29", "2025-12-30"]') d
      WHERE s.paid_date IS NULL OR s.id % 60 = 0
    asked:
      - mark {settlement_number} as paid on {paid_date}
      - record that the money for {settlement_number} arrived on {paid_date}
      - record the payment that came in a few days ago for {settlement_number}

described:
  sessions:
    named: charging session {}
    one:
      - "{driver}'s {start_time.latest} charging session"
      - "{driver}'s charging session on {start_time}"
    above:
      cost: any session that cost more than €{}
  settlements:
    one:
      - "{partner}'s {issue_date.latest} settlement"
      - the settlement issued to {partner} in {issue_date.month}
      - words: "{partner}'s unpaid settlement"
        where: {paid_date: null}

requests:
  refund_my_session:
    tests: [find_target]
    cases: >-
      SELECT d.name AS driver, d.id AS driver_id, s.reference, date(s.start_time) AS day
      FROM sessions s JOIN drivers d ON d.id = s.driver_id WHERE s.start_time >= date('now', '-70 days')
      GROUP BY d.id, day HAVING count(*) = 1 AND s.outcome = 'Completed' AND d.plan <> 'Roaming'
    asked:
      - >-
        This is {driver}. You billed me for a charge on {day}, but nothing went into the car. Please cancel
        it.
      - >-
        {driver} here. My session on {day} shows as completed, yet the battery didn't gain a thing. Can you
        write it off?
    reads: ["drivers.name = :driver", "sessions.driver_id = :driver_id"]
    calls:
      - void_session: SELECT :reference AS session_reference

  rebill_faulty_meter:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT c.code, c.id AS charger_id, 3 + c.id % 3 AS excess
      FROM chargers c JOIN sessions s ON s.charger_id = c.id
      WHERE s.start_time >= '2025-12-01' AND s.outcome = 'Completed'
      GROUP BY c.id HAVING count(*) BETWEEN 6 AND 18 AND min(s.energy) > 3 + c.id % 3
    asked:
      - >-
        The meter on charger {code} added {excess} kWh too much to every completed session that started in
        December 2025. Please correct each one where the handbook allows the full correction, and leave the
        rest untouched.
    reads: ["chargers.code = :code", "sessions.charger_id = :charger_id"]
    calls:
      - correct_energy: >-
          SELECT reference AS session_reference, round(energy - :excess, 2) AS energy FROM sessions
          WHERE charger_id = :charger_id AND start_time >= '2025-12-01' AND outcome = 'Completed'
