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

now: 2025-12-31T18:00:00
write_tools: false

actions:
  reschedule_visit:
    description: Move a scheduled visit to another day or slot, with the same engineer.
    parameters:
      job_number: {refers_to: visits.job_number}
      new_date: {type: date}
      slot: {enum: ["08:00", "10:30", "13:00", "15:30"]}
    let: >-
      SELECT v.id AS visit_id, v.status, v.visit_date, v.engineer_id AS old_engineer_id, c.end_date,
      c.start_date
      FROM visits v JOIN contracts c ON c.id = v.contract_id JOIN lifts l ON l.id = v.lift_id JOIN sites s ON
      s.id = l.site_id WHERE v.job_number = :job_number
    requires:
      - sql: SELECT :status = 'Scheduled'
        error: Job {job_number} is {status}, so it cannot be moved.
      - sql: SELECT :new_date > date('now') AND :new_date BETWEEN :start_date AND :end_date
        error: The date must be after today, and within the contract, which ends on {end_date}.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM visits WHERE engineer_id = :old_engineer_id AND visit_date =
          :new_date AND slot = :slot)
        error: The engineer already has a job in that slot.
    policy:
      - sql: SELECT strftime('%w', :new_date) NOT IN ('0', '6')
        rule: Planned services fall on weekdays.
      - sql: SELECT :new_date <= date(:visit_date, '+14 days')
        rule: A visit is put back by at most 14 days from its present date.
        replaces:
          sql: SELECT :new_date <= date(:visit_date, '+28 days')
          rule: A visit is put back by at most 28 days from its present date.
          since: 2025-11-10
    do:
      - UPDATE visits SET visit_date = :new_date, slot = :slot WHERE id = :visit_id
    returns: SELECT job_number, visit_date, slot FROM visits WHERE id = :visit_id
    examples: >-
      SELECT job_number, date(visit_date, CASE id % 5 WHEN 0 THEN 1 WHEN 1 THEN 7 WHEN 2 THEN 7 WHEN 3 THEN 14
      ELSE 21 END || ' days') AS new_date, CASE id % 4 WHEN 0 THEN '08:00' WHEN 1 THEN '10:30' WHEN 2 THEN
      '13:00' ELSE '15:30' END AS slot FROM visits WHERE status = 'Scheduled'
    asked:
      - move {job_number} to {slot} on {new_date}
      - rebook {job_number} for the {slot} slot on {new_date}
      - move {job_number} to {new_date}, at the time that the site asked for

  reassign_visit:
    description: Give a scheduled visit to another engineer, in the same slot.
    parameters:
      job_number: {refers_to: visits.job_number}
      engineer_name: {refers_to: engineers.name}
    let:
      - >-
        SELECT v.id AS visit_id, v.status, v.visit_date, v.slot AS old_slot, l.rated_load
        FROM visits v JOIN contracts c ON c.id = v.contract_id JOIN lifts l ON l.id = v.lift_id JOIN sites s
        ON s.id = l.site_id WHERE v.job_number = :job_number
      - SELECT id AS engineer_id, grade FROM engineers WHERE name = :engineer_name
    requires:
      - sql: SELECT :status = 'Scheduled'
        error: Job {job_number} is {status}, so it cannot be reassigned.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM visits WHERE engineer_id = :engineer_id AND visit_date =
          :visit_date AND slot = :old_slot)
        error: "{engineer_name} already has a job in that slot."
    policy:
      - sql: SELECT :rated_load <= 1200 OR :grade <> 'Qualified'
        rule: >-
          A visit to a workhorse lift, one whose rated load is above 1,200 kg, is reassigned only to a Senior
          or Master engineer.
    do:
      - UPDATE visits SET engineer_id = :engineer_id WHERE id = :visit_id
    returns: SELECT job_number, engineer_id FROM visits WHERE id = :visit_id
    examples: >-
      SELECT v.job_number, e.name AS engineer_name
      FROM visits v JOIN engineers o ON o.id = v.engineer_id JOIN engineers e ON e.depot_id = o.depot_id AND
      e.id <> o.id WHERE v.status = 'Scheduled' OR v.id % 100 = 0
    asked:
      - give {job_number} to {engineer_name}
      - have {engineer_name} cover {job_number}
      - put a different engineer on {job_number}
    in_bulk:
      - words: all of {engineer}'s scheduled visits
        where: {status: Scheduled}
      - words: all of {engineer}'s scheduled visits in {visit_date.month}
        where: {status: Scheduled}

  cancel_visit:
    description: Take a scheduled visit out of the diary.
    parameters:
      job_number: {refers_to: visits.job_number}
    let: >-
      SELECT v.id AS visit_id, v.status, c.cover, s.type AS site_type
      FROM visits v JOIN contracts c ON c.id = v.contract_id JOIN lifts l ON l.id = v.lift_id JOIN sites s ON
      s.id = l.site_id WHERE v.job_number = :job_number
    requires:
      - sql: SELECT :status = 'Scheduled'
        error: Job {job_number} is {status}, so it cannot be cancelled.
    policy:
      - sql: SELECT :site_type NOT IN ('Healthcare', 'Residential')
        rule: A visit to a Healthcare or Residential site is not cancelled.
        unless:
          sql: SELECT :site_type = 'Residential' AND :cover = 'Basic'
          rule: A visit to a Residential site may be cancelled if the visit's contract has Basic cover.
    do:
      - DELETE FROM visits WHERE id = :visit_id
    examples: SELECT job_number FROM visits WHERE status = 'Scheduled' OR id % 100 = 1
    asked:
      - cancel {job_number}
      - take {job_number} out of the diary
      - call off {job_number}
    otherwise: reschedule_visit
    in_bulk:
      - words: all of {engineer}'s scheduled visits in {visit_date.month}
        where: {status: Scheduled}
        asked: cancel {job_number}
      - words: every scheduled visit on {visit_date}
        where: {status: Scheduled}
        asked: cancel {job_number}

  book_part:
    description: >-
      Book a fitted part to a completed visit, at list price. It is charged unless the cover is Comprehensive.
    parameters:
      job_number: {refers_to: visits.job_number}
      part_name: {refers_to: parts.name}
      quantity: {type: integer, minimum: 1}
    let:
      - >-
        SELECT v.id AS visit_id, v.status, v.fault, v.visit_date, c.cover
        FROM visits v JOIN contracts c ON c.id = v.contract_id JOIN lifts l ON l.id = v.lift_id JOIN sites s
        ON s.id = l.site_id WHERE v.job_number = :job_number
      - SELECT id AS part_id, system, round(price * :quantity, 2) AS value FROM parts WHERE name = :part_name
    requires:
      - sql: SELECT :status = 'Completed'
        error: Job {job_number} is {status}, and parts are booked only to completed visits.
      - sql: SELECT :system = coalesce(:fault, 'Consumables')
        error: >-
          {part_name} belongs to {system}. A planned service takes only consumables, and a call-out only parts
          for its fault.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM parts_used WHERE visit_id = :visit_id AND part_id = :part_id)
        error: "{part_name} is already booked to this job."
    policy:
      - sql: SELECT :visit_date >= date('now', '-45 days')
        rule: A part is booked at most 45 days after the visit.
    do:
      - >-
        INSERT INTO parts_used (visit_id, part_id, value, quantity)
        VALUES (:visit_id, :part_id, :value, :quantity)
      - >-
        UPDATE visits SET charge = round(charge + :value, 2)
        WHERE id = :visit_id AND :cover <> 'Comprehensive'
    returns: SELECT job_number, charge FROM visits WHERE id = :visit_id
    examples: >-
      SELECT v.job_number, p.name AS part_name, 1 + v.id % 2 AS quantity
      FROM visits v JOIN parts p ON p.system = coalesce(v.fault, 'Consumables')
      WHERE v.visit_date BETWEEN date('now', '-65 days') AND date('now')
    asked:
      - add {quantity} x {part_name.bare} to the parts used on {job_number}
      - record that the engineer used {quantity} x {part_name.bare} on {job_number}
      - add a part that the engineer forgot to list (quantity {quantity}) to {job_number}

  renew_contract:
    description: >-
      Add the next twelve months to a live contract, as a new contract with the same cover and service
      interval.
    parameters:
      contract_number: {refers_to: contracts.number}
      annual_fee: {type: integer, minimum: 1, description: In pounds.}
    let: >-
      SELECT id AS contract_id, site_id, status, end_date, annual_fee AS old_fee FROM contracts
      WHERE number = :contract_number
    requires:
      - sql: SELECT :status = 'Live'
        error: Contract {contract_number} is {status}, and only a live one is renewed.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM contracts WHERE site_id = :site_id AND start_date > :end_date)
        error: Contract {contract_number} has already been renewed.
    policy:
      - sql: SELECT :end_date <= date('now', '+120 days')
        rule: A contract is renewed only if it ends at most 120 days from today.
        claim: "{contract_number} runs out soon. Please renew it at £{annual_fee} a year."
      - sql: SELECT :annual_fee >= :old_fee
        rule: A renewal's fee is never below that of the contract that it follows.
    do:
      - >-
        INSERT INTO contracts (number, site_id, cover, start_date, end_date, status, annual_fee,
        service_interval)
        SELECT printf('MC-%s-%04d', substr(date(end_date, '+1 day'), 3, 2), 300 + site_id), site_id, cover,
        date(end_date, '+1 day'), date(end_date, '+1 day', '+12 months', '-1 day'), 'Live', :annual_fee,
        service_interval FROM contracts WHERE id = :contract_id RETURNING id AS new_id
    returns: >-
      SELECT number, site_id, cover, start_date, end_date, status, annual_fee, service_interval FROM contracts
      WHERE id = :new_id
    examples: >-
      SELECT number AS contract_number, CAST(annual_fee * CASE id % 5 WHEN 0 THEN 104 WHEN 1 THEN 106 WHEN 2
      THEN 103 WHEN 3 THEN 108 ELSE 95 END / 500 AS INTEGER) * 5 AS annual_fee FROM contracts
      WHERE end_date BETWEEN date('now', '-10 days') AND date('now', '+190 days')
    asked:
      - renew {contract_number} at £{annual_fee} a year
      - extend {contract_number} for another year, for a fee of £{annual_fee}
      - renew {contract_number} at the fee that we agreed

described:
  visits:
    named: job {}
    one:
      - the {visit_date} visit to {lift}
      - words: the upcoming visit to {lift}
        where: {status: Scheduled}
  contracts:
    one:
      - words: the live contract for {site}
        where: {status: Live}

requests:
  put_off_next_service:
    tests: [find_target]
    cases: >-
      SELECT s.name AS site, s.id AS site_id, l.id AS lift_id, v.job_number, min(v.visit_date) AS visit_date,
      v.slot, 2 + s.id % 2 AS weeks
      FROM sites s JOIN lifts l ON l.site_id = s.id JOIN visits v ON v.lift_id = l.id AND v.status =
      'Scheduled' JOIN contracts c ON c.id = v.contract_id
      WHERE (SELECT count(*) FROM lifts WHERE site_id = s.id) = 1 AND date(v.visit_date, '+21 days') <=
      c.end_date GROUP BY s.id
    asked:
      - >-
        I manage {site}. We'll have decorators in when our lift's next service is due, so could you come
        exactly {weeks} weeks later, at the same time of day?
    reads: ["sites.name = :site", "lifts.site_id = :site_id", "visits.lift_id = :lift_id"]
    calls:
      - reschedule_visit: >-
          SELECT :job_number AS job_number, date(:visit_date, (7 * :weeks) || ' days') AS new_date, :slot AS
          slot

  cover_absence:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT e.name AS absent, e.id AS engineer_id, f.name AS first, f.id AS first_id, s.name AS second, s.id
      AS second_id, '2026-04-30' AS until
      FROM engineers e JOIN visits v ON v.engineer_id = e.id AND v.status = 'Scheduled' AND v.visit_date <=
      '2026-04-30' JOIN engineers f ON f.depot_id = e.depot_id AND f.id <> e.id AND f.grade = 'Qualified' JOIN
      engineers s ON s.depot_id = e.depot_id AND s.id <> e.id AND s.grade <> 'Qualified'
      GROUP BY e.id, f.id, s.id HAVING count(*) BETWEEN 5 AND 16
    asked:
      - >-
        {absent} is off work up to and including {until}. Keep the dates and times of their scheduled visits
        in that period, and give each to {first}, or to {second} where {first} is busy or isn't allowed to
        take it. If neither can, leave it.
    reads:
      - engineers.name = :absent
      - engineers.name = :first
      - engineers.name = :second
      - visits.engineer_id = :engineer_id
    calls:
      - reassign_visit: >-
          SELECT job_number, :first AS engineer_name FROM visits v
          WHERE engineer_id = :engineer_id AND status = 'Scheduled' AND visit_date <= :until AND NOT EXISTS
          (SELECT 1 FROM visits WHERE engineer_id = :first_id AND visit_date = v.visit_date AND slot = v.slot)
      - reassign_visit: >-
          SELECT job_number, :second AS engineer_name FROM visits v
          WHERE engineer_id = :engineer_id AND status = 'Scheduled' AND visit_date <= :until AND NOT EXISTS
          (SELECT 1 FROM visits WHERE engineer_id = :second_id AND visit_date = v.visit_date AND slot =
          v.slot)
