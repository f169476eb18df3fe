version: 1
catalogue: 1
title: Field service
topic: support
description: >-
  The sites, lifts, contracts and engineers' visits of Corvane Lift Services, a fictional maintenance firm,
  for 2024 and 2025.
dashboard:
  size: 144
  omit:
    - rank_sites_by_contract_count
    - compare_contract_count_by_site
    - get_part_issue_with_max_quantity_by_visit_lift
    - rank_part_issues_by_quantity
    - rank_contracts_by_annual_fee_for_site
    - get_contract_with_max_annual_fee_by_site
    - get_total_annual_fee_by_site
    - get_average_floor_count_by_type_and_depot
    - get_average_floor_count_by_depot
    - get_average_rated_load_by_site
    - get_ratio_of_engineers_by_depot
    - list_visits_by_type_lift_and_contract
    - percent_of_makers_by_country
    - list_part_issues_above_average_value

constants:
  today: 2025-12-31
  slots: ["08:00", "10:30", "13:00", "15:30"]
  towns: [[Manchester, Salford, Stockport], [Birmingham, Coventry, Wolverhampton], [Bristol, Bath, Newport],
          [Newcastle, Sunderland, Durham]]
  endings:
    Residential: [Court, Heights, Mansions, Wharf]
    Office: [House, Exchange, Point, Chambers]
    Healthcare: [Hospital, Clinic, Care Home, Hospice]
    Hotel: [Hotel, Lodge, Suites, Inn]
    Retail: [Arcade, Market Hall, Galleries, Shopping Centre]
  starts: [Ald, Black, Brad, Cald, Cran, Dray, Elm, Fair, Glad, Hart, Holl, Kings, Lang, Marl, Oak, Pen,
           Raven, Stan, Thorn, Whit, Win, Yar]
  ends: [bourne, bury, combe, cote, croft, dene, garth, gate, holme, leigh, mead, mere, shaw, stow, wick]
  fee_by_cover: {Basic: 95, Standard: 150, Comprehensive: 290}

tables:
  depots:
    wording: {called: [service branch]}
    rows: [[Irwell Depot, Manchester], [Rea Valley Depot, Birmingham], [Avonside Depot, Bristol],
           [Tyneside Depot, Newcastle]]
    relations:
      night_supervisor:
        table: engineers
        wording: {asked: ["the person who supervises the night rota at {}"]}
    columns:
      id: {}
      name: {role: name}
      city: {}
      opening_year:
        role: year
        withheld: true
        make: "integer(1974, 2003)"
        wording: {asked: ["the year in which we opened {}"]}
      night_supervisor_id: {withheld: true, make: "pick(rows('engineers', depot_id=id))"}

  engineers:
    wording: {called: [technician], person: true}
    rows: 20
    relations:
      depot: {table: depots, wording: {asked: ["the depot that employs {}"], having: ["based at {}"]}}
      former_employer:
        table: makers
        wording: {asked: ["the manufacturer that used to employ {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      mobile: {phrase: mobile number, unique: true, make: "pattern('+44 7700 900###')"}
      depot_id: {make: "(n - 1) % 4 + 1 if n <= 16 else pick(rows('depots')[:3], skew=1)"}
      grade:
        role: category
        make: "'Master' if hire_date.year < 2010 else 'Senior' if hire_date.year < 2017 else 'Qualified'"
        wording: {called: [skill grade], having: ["at {} grade"]}
      hire_date:
        role: date
        make: "day('2004-01-05', '2023-10-31')"
        wording:
          called: [joining date]
          having: ["hired {}"]
          most: [most recently hired]
          least: [longest-serving]
      former_employer_id: {withheld: true, make: "pick(rows('makers'))"}

  makers:
    wording: {called: [manufacturer]}
    rows: [[Altavane, Italy], [Steigwerk, Germany], [Hoistwell, United Kingdom], [Nostava, Finland],
           [Subirana Elevadores, Spain], [Marlock & Dray, United Kingdom]]
    relations:
      training_site:
        table: sites
        wording: {asked: ["the building used for training days by {}"]}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {having: ["headquartered in {}"]}}
      diagnostic_tool:
        withheld: true
        unique: true
        make: "pick(['Shaft', 'Hoist', 'Cab', 'Sheave']) ~ pick(['Probe', 'Lens', 'Reader', 'Whisper'])"
        wording: {called: [service tool], asked: ["the tool that reads fault logs on equipment from {}"]}
      training_site_id: {withheld: true, make: "pick(rows('lifts', maker_id=id)).site_id"}

  sites:
    wording: {called: [building]}
    rows: 110
    let:
      first_day: add_months('2024-01-01', integer(0, 9))
      gap: 2 if type == 'Healthcare' else pick([3, 3, 4, 6])
      last_day: min(add_months(first_day, 12 * (rows('contracts', site_id=id) | length)) - days(1), today)
      usual_maker: (n - 1) % 6 + 1 if n <= 6 else pick(rows('makers'), skew=0.5).id
      fitted: integer(1984, 2022)
    relations:
      depot: {table: depots, wording: {asked: ["the depot that covers {}"], having: ["covered by {}"]}}
      surveyor:
        table: engineers
        wording: {asked: ["the technician who first surveyed {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(starts) ~ pick(ends) ~ ' ' ~ pick(endings[type])"}
      type:
        role: category
        make: "pick(endings | list, skew=0.6)"
        wording: {called: [property sector], having: ["in the {} sector"]}
      town: {role: category, make: "pick(towns[depot_id - 1], skew=1)", wording: {having: ["located in {}"]}}
      floors:
        role: measure
        type: integer
        phrase: floor count
        make: >-
          integer(2, 4) if type == 'Retail' else 2 + min(skewed(3 if type == 'Healthcare' else 6, 0.6), 26)
        wording: {called: [number of storeys], having: ["with {} storeys"], most: [tallest]}
      depot_id: {make: "pick(rows('depots'), skew=0.2)"}
      key_location:
        withheld: true
        make: >-
          pick(['reception office', 'security office', 'loading bay safe', 'boiler room cabinet', 'post room',
          'cleaning cupboard'])
        wording: {asked: ["the place where the motor room key is kept at {}"]}
      surveyor_id: {withheld: true, make: "pick(rows('engineers', depot_id=depot_id))"}

  lifts:
    wording: {called: [elevator]}
    rows: {each: site, count: "integer(1, 3) + site.floors // 9"}
    let:
      planned: (rows('contracts', site_id=site_id) | length) * 12 // site.gap
      offset: integer(2, 24)
    relations:
      site: {table: sites, wording: {asked: ["the building that houses {}"], having: ["installed at {}"]}}
      maker: {table: makers, wording: {having: ["built by {}"]}}
    columns:
      id: {}
      unit_number: {role: code, make: "'L' ~ (2000 + site_id) ~ '-' ~ 'ABCDEFG'[nth - 1]"}
      site_id: {}
      maker_id: {make: "site.usual_maker if nth == 1 or chance(0.8) else pick(rows('makers'))"}
      duty:
        role: category
        make: >-
          'Passenger' if nth == 1 else 'Bed' if site.type == 'Healthcare' else pick(['Passenger', 'Goods'])
        wording: {called: [duty class], having: ["built for {} duty"]}
      drive:
        role: category
        make: >-
          'Hydraulic' if site.floors <= 5 and chance(0.6) else 'Gearless' if install_year > 2002 else 'Geared'
        wording: {called: [drive system], having: ["with a {} drive"]}
      rated_load:
        role: measure
        type: integer
        unit: kg
        make: >-
          pick({'Passenger': [450, 630, 800, 1000], 'Bed': [1600, 2000, 2500], 'Goods': [1000, 1500,
          2000]}[duty])
        wording: {called: [carrying capacity], having: ["rated to carry {}"]}
      speed:
        role: measure
        unit: m/s
        make: "pick([0.4, 0.63] if drive == 'Hydraulic' else [1, 1.6] if site.floors < 14 else [2, 2.5])"
        wording: {having: ["with a speed of {}"], most: [fastest], least: [slowest]}
      install_year:
        role: year
        make: "site.fitted if nth == 1 or chance(0.8) else integer(site.fitted, 2023)"
        wording:
          called: [year of installation]
          having: ["commissioned {}"]
          most: [newest]
          least: [oldest]
      advisory:
        withheld: true
        make: >-
          pick(['water in the pit', 'dim shaft lighting', 'a faded load plate', 'a loose handrail',
          'a missing pit ladder', 'worn landing sills']) if chance(0.6) else none
        wording: {called: [insurer's advisory], asked: ["the defect that the insurer noted on {}"]}

  contracts:
    description: Twelve months of maintenance for all the lifts at one site.
    wording: {called: [maintenance agreement]}
    rows: {each: site, count: "2 if chance(0.9) else 1"}
    relations:
      site:
        table: sites
        wording: {asked: ["the building covered by {}"], having: ["signed for {}"]}
    columns:
      id: {}
      number:
        role: code
        make: "'MC-%d-%04d' % (start_date.year % 100, 300 + site_id)"
        wording: {called: [contract number]}
      site_id: {}
      cover:
        role: category
        make: "previous.cover if previous and chance(0.85) else pick(fee_by_cover | list)"
        wording: {called: [level of cover], having: ["with {} cover"]}
      start_date:
        role: date
        make: "add_months(site.first_day, 12 * (nth - 1))"
        wording: {having: ["started {}"], most: [most recently started]}
      end_date: {make: "add_months(start_date, 12) - days(1)"}
      status:
        role: category
        make: >-
          'Live' if end_date >= today else 'Renewed' if rows('contracts', site_id=site_id)[nth:] else
          'Lapsed'
        wording: {having: ["marked {}"]}
      annual_fee:
        role: amount
        type: integer
        unit: GBP
        make: >-
          round((rows('lifts', site_id=site_id) | length) * 12 / site.gap * fee_by_cover[cover]
          * (1 + site.floors / 40) * 1.04 ** nth / 5) * 5
        wording: {called: [yearly charge], having: ["worth {} a year"], most: [most valuable]}
      service_interval:
        role: measure
        type: integer
        unit: months
        make: site.gap
        wording: {called: [gap between services], having: ["with {} between services"]}

  visits:
    wording: {called: [job]}
    rows: {each: lift, count: "lift.planned + round(min(skewed((2030 - lift.install_year) / 7, 0.6), 12))"}
    let:
      is_planned: nth <= lift.planned
      due: add_months(lift.site.first_day, (nth - 1) * lift.site.gap) + days(lift.offset)
      used: rows('parts_used', visit_id=id)
    relations:
      lift: {table: lifts, wording: {asked: ["the elevator attended on {}"], having: ["booked for {}"]}}
      contract: {table: contracts, wording: {having: ["booked under {}"]}}
      engineer:
        table: engineers
        wording: {asked: ["the technician assigned to {}"], having: ["assigned to {}"]}
    columns:
      id: {}
      job_number: {role: code, unique: true, make: "'J' ~ visit_date.year % 100 ~ pattern('-######')"}
      lift_id: {}
      contract_id:
        make: >-
          rows('contracts', site_id=lift.site_id)[0 if visit_date < add_months(lift.site.first_day, 12) else
          1]
      engineer_id:
        unique: [visit_date, slot]
        make: "pick(rows('engineers', depot_id=lift.site.depot_id) if chance(0.94) else rows('engineers'))"
      type:
        role: category
        make: "'Planned service' if is_planned else pick({'Breakdown': 6, 'Entrapment': 1})"
        wording: {called: [work type], having: ["logged as {}"]}
      visit_date:
        role: date
        unique: [lift_id]
        make: >-
          due + days(2 if due.weekday() > 4 else 0) if is_planned
          else day(lift.site.first_day, lift.site.last_day)
        wording: {having: ["dated {}"], most: [latest], least: [earliest]}
      slot: {phrase: time slot, make: "pick(slots)"}
      status:
        role: category
        make: >-
          'Scheduled' if visit_date > today else 'No access' if is_planned and chance(0.03) else 'Completed'
        wording: {having: ["marked {}"]}
      fault:
        role: category
        sparse: true
        make: >-
          none if is_planned else pick({'Doors': 9, 'Controller': 4, 'Levelling': 3, 'Drive': 2,
          'Fixtures': 0 if type == 'Entrapment' else 3})
        wording: {called: [fault area], having: ["with {} as the fault area"]}
      labour_time:
        role: amount
        type: integer
        unit: minutes
        make: "normal(55 + 25 * used | length, 16, 20, 130) if status == 'Completed' else none"
        wording: {called: [labour duration], having: ["with {} of labour"]}
      response_time:
        role: measure
        type: integer
        unit: minutes
        sparse: true
        make: >-
          none if is_planned else normal(36, 14, 12) if type == 'Entrapment' else 30 + skewed(110, 0.6)
        wording: {called: [time to attend], having: ["with a response time of {}"]}
      charge:
        role: amount
        unit: GBP
        description: What was billed on top of the contract's fee.
        make: >-
          none if status != 'Completed' else 0 if contract.cover == 'Comprehensive'
          else round(used | sum(attribute='value')
          + (labour_time * 1.5 if contract.cover == 'Basic' and not is_planned else 0), 2)
        wording: {called: [extra charge], having: ["with {} billed as extra"]}
      release_method:
        withheld: true
        make: >-
          none if type != 'Entrapment'
          else pick(['the door release key', 'a controller reset',
          'the manual lowering valve' if lift.drive == 'Hydraulic' else 'the brake release lever'])
        wording: {asked: ["the means used to free the passengers on {}"]}

  parts:
    wording: {called: [spare]}
    rows:
      - [Door Hanger Roller, Doors, 18.5, 4]
      - [Door Shoe, Doors, 7.2, 4]
      - [Landing Lock Contact, Doors, 34, 2]
      - [Door Operator Belt, Doors, 46.8, 1]
      - [Light Curtain, Doors, 265, 1]
      - [Door Motor, Doors, 480, 1]
      - [Control Fuse, Controller, 3.4, 3]
      - [Safety Relay, Controller, 58, 2]
      - [Main Contactor, Controller, 112, 2]
      - [Power Supply Unit, Controller, 146, 1]
      - [Processor Board, Controller, 890, 1]
      - [Floor Magnet, Levelling, 9.6, 4]
      - [Levelling Sensor, Levelling, 74, 2]
      - [Limit Switch, Levelling, 41.5, 2]
      - [Position Encoder, Levelling, 310, 1]
      - [Motor Thermistor, Drive, 27, 1]
      - [Motor Cooling Fan, Drive, 135, 1]
      - [Motor Bearing, Drive, 188, 2]
      - [Motor Starter Module, Drive, 1240, 1]
      - [Call Button, Fixtures, 29, 3]
      - [Car Light Panel, Fixtures, 52, 2]
      - [Floor Indicator, Fixtures, 124, 1]
      - [Alarm Autodialler, Fixtures, 385, 1]
      - [Guide Rail Oil, Consumables, 11.5, 2]
      - [Guide Shoe Liner, Consumables, 14.8, 4]
      - [Emergency Light Battery, Consumables, 24, 1]
    relations:
      original_maker:
        table: makers
        wording: {asked: ["the manufacturer that first designed {}"]}
    columns:
      id: {}
      name: {role: name}
      part_number: {role: code, unique: true, make: "pattern('??-####')"}
      system: {role: category, wording: {called: [stores section], having: ["stocked under {}"]}}
      price:
        role: measure
        unit: GBP
        wording: {called: [unit price], having: ["with a unit price of {}"], most: [most expensive], least: [cheapest]}
      most_needed: {type: integer, hidden: true}
      original_maker_id: {withheld: true, make: "pick(rows('makers'))"}

  parts_used:
    noun: part issue
    wording: {called: [parts line]}
    key: [visit_id, part_id]
    rows:
      each: visit
      count: >-
        0 if visit.status != 'Completed' else pick([0, 0, 0, 1] if visit.is_planned else [0, 1, 1, 1, 2])
    relations:
      visit: {table: visits, wording: {having: ["booked to {}"]}}
      part: {table: parts, wording: {having: ["raised for {}"]}}
    columns:
      visit_id: {}
      part_id:
        unique: [visit_id]
        make: "pick(rows('parts', system=visit.fault or 'Consumables'), skew=0.7)"
      value:
        role: amount
        unit: GBP
        make: "round(quantity * part.price, 2)"
        wording: {called: [list value], having: ["worth {}"]}
      quantity:
        role: amount
        type: integer
        make: "integer(1, part.most_needed)"
        wording: {called: [number of pieces], having: ["with a quantity of {}"]}

glossary:
  blue-light visit: {table: visits, column: type, value: Entrapment, document: cover-and-charges.md}
  sign-off visit: {table: visits, column: charge, test: above, value: 400, document: cover-and-charges.md}
  carded visit: {table: visits, column: status, value: No access, document: engineers-handbook.md}
  wet lift: {table: lifts, column: drive, value: Hydraulic, document: engineers-handbook.md}
  workhorse lift: {table: lifts, column: rated_load, test: above, value: 1200,
                   document: engineers-handbook.md}
