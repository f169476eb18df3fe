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
