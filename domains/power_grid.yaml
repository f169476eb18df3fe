version: 1
catalogue: 1
title: Power grid
topic: energy
description: >-
  The substations, lines, outages and daily loads of Vantmoor Networks, a fictional electricity distributor,
  in 2025.
dashboard:
  size: 156
  omit:
    - compare_line_count_by_sending_substation
    - compare_transformer_count_by_substation
    - count_dispatches_by_outage
    - count_dispatches_by_year_crew_and_outage_line
    - count_outages_by_cause_line_and_substation
    - count_peaks_by_substation_district
    - count_substations_by_voltage_and_build_year
    - get_average_response_time_by_outage
    - get_average_response_time_by_outage_and_crew
    - get_dispatch_with_max_response_time_by_outage
    - get_transformer_with_max_rating_by_substation
    - list_dispatches_by_year_crew_and_outage_line
    - list_dispatches_by_year_outage_and_crew
    - list_outages_by_cause_line_and_substation
    - list_outages_by_start_year_cause_and_line
    - list_outages_by_start_year_line_and_substation
    - list_peaks_above_average_load
    - list_substations_by_build_year_and_district
    - percent_of_peaks_by_substation_district
    - rank_lines_by_length_for_sending_substation
    - rank_lines_by_rating_for_receiving_substation
    - rank_sending_substations_by_line_count
    - rank_substations_by_peak_count
    - rank_substations_by_transformer_count

constants:
  stems: [Ander, Bram, Carn, Dray, Esk, Fen, Gorse, Hather, Ister, Jarn, Kirk, Lath, Mel, Nether, Oster, Pol,
      Quar, Rusk, Sel, Tarn, Ulver, Wyre]
  endings: [bridge, combe, cote, holme, hope, mouth, scar, shaw, thwaite, wold]
  quarters: ["", " North", " South", " East", " West", " Moor"]
  birds: [Buzzard, Condor, Falcon, Goshawk, Harrier, Hobby, Kestrel, Kite, Merlin, Osprey, Raven, Swift]
  storm_days: [2025-01-19, 2025-01-20, 2025-02-08, 2025-03-11, 2025-10-27, 2025-11-22, 2025-11-23, 2025-12-13]
  # What a crew may find, by cause.
  evidence:
    High wind: [a snapped pole, clashed conductors, a broken cross-arm]
    Tree contact: [a fallen ash, an overgrown poplar, a hanging bough]
    Lightning: [a shattered insulator, a blown surge arrester]
    Wildlife: [a crow's nest, a dead squirrel]
    Excavation: [a severed cable, a pierced cable sheath]
    Wear: [a failed joint, a cracked termination, a corroded connector]

tables:
  districts:
    wording: {called: [operating area]}
    rows: [[Westmarch], [Eastfold], [High Vant], [Saltings]]
    relations:
      manager: {table: engineers, wording: {asked: ["the engineer who manages {}"]}}
    columns:
      id: {}
      name: {role: name}
      manager_id: {withheld: true, make: "pick(rows('engineers', district_id=id))"}
      radio_channel:
        withheld: true
        unique: true
        make: "pick(['Amber', 'Cobalt', 'Indigo', 'Jade', 'Scarlet']) ~ ' ' ~ pick(['Two', 'Five', 'Nine'])"

  substations:
    wording: {called: [station]}
    rows: 25
    relations:
      district:
        table: districts
        wording: {asked: ["the operating area that contains {}"], having: ["located in {}"]}
      keyholder: {table: engineers, wording: {asked: ["the engineer who holds the keys to {}"]}}
    let:
      # Substations stand on a rough lattice, six wide, and lines join neighbours.
      across: "(n - 1) % 6"
      up: "(n - 1) // 6"
      east: "across * 14 + number(-4, 4)"
      north: "up * 14 + number(-4, 4)"
      unit_size: "pick([60, 90]) if voltage == '132 kV' else pick([12, 18, 24])"
      winter_load: "firm_capacity * number(0.5, 0.8)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(stems) ~ pick(endings) ~ pick(quarters, skew=1.5)"}
      district_id: {make: "across // 3 + up // 2 % 2 * 2 + 1"}
      voltage:
        role: category
        make: "'132 kV' if across % 3 == 0 else '33 kV'"
        wording: {called: [incoming voltage], having: ["fed at {}"]}
      build_year:
        role: year
        make: "integer(1952, 2004)"
        wording: {called: [year of construction], having: ["built {}"], most: [newest], least: [oldest]}
      firm_capacity:
        role: amount
        type: integer
        unit: MVA
        make: "unit_size * (rows('transformers', substation_id=id) | length - 1)"
        wording: {called: [secure capacity], having: ["with a secure capacity of {}"]}
      customers:
        role: amount
        type: integer
        phrase: customer count
        make: "winter_load * integer(380, 520)"
        wording: {called: [number of connected premises], having: ["with {} connected premises"]}
      keyholder_id: {withheld: true, make: "pick(rows('engineers', district_id=district_id))"}
      site_hazard:
        withheld: true
        make: >-
          pick(['asbestos roof sheets', 'a flood-prone cable basement', 'a steep access track',
          'low busbar clearance', 'old mine workings'])
        wording: {called: [main site hazard]}

  lines:
    wording: {called: [circuit]}
    rows:
      each: receiving_substation
      count: "(receiving_substation.across > 0) + (receiving_substation.up > 0)"
    relations:
      sending_substation:
        table: substations
        columns: [from_substation_id]
        wording:
          called: [sending end]
          asked: ["the station at which {} starts"]
          having: ["starting at {}"]
      receiving_substation:
        table: substations
        columns: [to_substation_id]
        wording:
          called: [receiving end]
          asked: ["the station at which {} ends"]
          having: ["ending at {}"]
      patrol_crew: {table: crews, wording: {asked: ["the crew that patrols {}"], having: ["patrolled by {}"]}}
    columns:
      id: {}
      code: {role: code, make: "'CCT-%d' % (400 + n)", wording: {called: [circuit number]}}
      from_substation_id:
        make: "to_substation_id - (1 if nth == 1 and receiving_substation.across else 6)"
      to_substation_id: {}
      voltage:
        role: category
        make: >-
          '132 kV' if sending_substation.voltage == receiving_substation.voltage == '132 kV'
          else '33 kV'
        wording: {called: [operating voltage], having: ["operated at {}"]}
      construction:
        role: category
        make: "'Underground cable' if n % 5 == 3 else 'Steel tower' if voltage == '132 kV' else 'Wood pole'"
        wording: {called: [construction type], having: ["of {} construction"]}
      length:
        role: amount
        unit: km
        make: >-
          round(((sending_substation.east - receiving_substation.east) ** 2
          + (sending_substation.north - receiving_substation.north) ** 2) ** 0.5 * 1.15, 1)
        wording:
          called: [route length]
          having: ["with a route length of {}"]
          most: [longest]
          least: [shortest]
      rating:
        role: measure
        type: integer
        unit: MVA
        make: "pick([150, 180, 220] if voltage == '132 kV' else [28, 34, 42])"
        wording: {called: [thermal limit], having: ["with a thermal limit of {}"]}
      patrol_crew_id:
        withheld: true
        make: "pick(rows('crews', district_id=receiving_substation.district_id))"

  transformers:
    rows: {each: substation, count: "pick({2: 3, 3: 1})"}
    relations:
      substation:
        table: substations
        wording: {asked: ["the station that houses {}"], having: ["housed at {}"]}
      assessor:
        table: engineers
        wording: {asked: ["the engineer who assessed {}"], having: ["assessed by {}"]}
    columns:
      id: {}
      name: {role: name, make: "substation.name ~ ' T' ~ nth"}
      substation_id: {}
      ratio:
        role: category
        phrase: voltage ratio
        make: "'132/33 kV' if substation.voltage == '132 kV' else '33/11 kV'"
        wording: {having: ["with a voltage ratio of {}"]}
      rating:
        role: amount
        type: integer
        unit: MVA
        make: "substation.unit_size"
        wording: {called: [nameplate rating], having: ["with a nameplate rating of {}"]}
      install_year:
        role: year
        make: "integer(max(substation.build_year, 1966), 2023)"
        wording: {called: [year of installation], having: ["installed {}"], most: [newest], least: [oldest]}
      health_index:
        role: measure
        make: "round(normal(1 + (2025 - install_year) / 9, 0.8, 0.5, 10), 1)"
        description: The higher the index, the worse the condition.
        wording: {having: ["with a health index of {}"]}
      assessor_id: {withheld: true, make: "pick(rows('engineers'))"}
      maker:
        withheld: true
        make: "pick(['Ferrowind Electric', 'Trafobau Hessling', 'Castellane Énergie', 'Brandreth and Cole'])"
        wording: {called: [manufacturer], asked: ["the firm that built {}"]}

  engineers:
    wording: {person: true}
    rows: 40
    relations:
      district:
        table: districts
        wording: {asked: ["the operating area where {} works"], having: ["posted to {}"]}
      training_site:
        table: substations
        wording: {asked: ["the station where {} was trained"], having: ["trained at {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      district_id: {make: "(n - 1) % 4 + 1 if n <= 12 else pick(rows('districts'), skew=0.6)"}
      speciality:
        role: category
        make: "pick(['Protection', 'Switchgear', 'Overhead lines', 'Cables'])"
        wording: {called: [discipline], having: ["specialised in {}"]}
      hire_date:
        role: date
        make: "day('2005-01-10', '2023-09-30')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      training_site_id: {withheld: true, make: "pick(rows('substations'))"}

  crews:
    wording: {called: [restoration team]}
    rows: 24
    relations:
      district:
        table: districts
        wording: {asked: ["the operating area covered by {}"], having: ["based in {}"]}
    columns:
      id: {}
      name: {role: name, make: "birds[(n - 1) % 12] ~ ' ' ~ ((n - 1) // 12 + 1)"}
      district_id: {make: "(n - 1) % 4 + 1 if n <= 12 else pick(rows('districts'), skew=0.6)"}
      headcount:
        role: amount
        type: integer
        make: "integer(2, 6)"
        wording:
          called: [number of members]
          having: ["with {} members"]
          most: [largest]
          least: [smallest]
      is_live_line_certified: {role: flag, make: "chance(0.4)"}

  outages:
    wording: {called: [power cut, interruption]}
    rows: 420
    relations:
      line:
        table: lines
        wording:
          called: [faulted circuit]
          asked: ["the circuit that failed in {}"]
          having: ["caused by a fault on {}"]
      transformer:
        table: transformers
        sparse: true
        wording: {called: [faulted transformer], having: ["caused by a fault in {}"]}
      substation:
        table: substations
        wording:
          called: [affected station]
          asked: ["the station that lost supply in {}"]
          having: ["recorded at {}"]
      controller:
        table: engineers
        wording:
          called: [incident controller]
          asked: ["the engineer who directed the response to {}"]
          having: ["directed by {}"]
    let:
      on_line: "chance(0.85)"
      is_buried: "line and line.construction == 'Underground cable'"
      in_storm: "line and not is_buried and chance(0.1)"
      fault_day: "date(pick(storm_days)) if in_storm else day('2025-01-01', '2025-12-30')"
    columns:
      id: {}
      reference:
        role: code
        unique: true
        make: "'INC-' ~ fault_day.strftime('%m%d') ~ pattern('-###')"
        wording: {called: [incident number]}
      line_id: {make: "pick(rows('lines'), skew=0.3) if on_line else none"}
      transformer_id: {make: "none if on_line else pick(rows('transformers'))"}
      substation_id: {make: "line.to_substation_id if line else transformer.substation_id"}
      start_time:
        role: date
        make: "midnight(fault_day) + minutes(integer(0, 1439))"
        wording: {having: ["with a start time {}"], most: [most recent], least: [earliest]}
      restored_time: {role: detail, phrase: restoration time, make: "start_time + minutes(duration)"}
      cause:
        role: category
        make: >-
          pick(['High wind', 'Tree contact']) if in_storm else pick({'Excavation': 2, 'Wear': 3} if is_buried
          else {'Wear': 5, 'Wildlife': 2, 'Lightning': 1} if transformer else {'High wind': 2 +
          season(fault_day, 1), 'Tree contact': 3, 'Lightning': 1.2 + season(fault_day, 7), 'Wildlife': 2,
          'Wear': 3})
        wording: {having: ["put down to {}"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "min(4 + skewed(330 if in_storm else 75, 0.8), 1400)"
        wording:
          called: [time off supply]
          having: ["with {} off supply"]
          most: [longest]
          least: [shortest]
      customers_off:
        role: amount
        type: integer
        phrase: affected customer count
        make: "max(5, substation.customers * min(skewed(0.025, 1), 0.9))"
        wording:
          called: [number of premises cut off]
          having: ["with {} premises cut off"]
          most: [most widespread]
      controller_id:
        withheld: true
        make: "pick(rows('engineers', district_id=substation.district_id)) if duration > 180 else none"
      finding:
        withheld: true
        make: "pick(evidence[cause] if line else evidence[cause][-1:]) if duration > 180 else none"
        wording: {called: [site finding], asked: ["the damage found on site after {}"]}

  dispatches:
    noun: dispatch
    plural: dispatches
    wording: {called: [call-out]}
    # A short outage is put right by remote switching.
    rows: {each: outage, count: "0 if outage.duration < 45 else 1 if outage.duration <= 360 else 2"}
    relations:
      outage: {table: outages, wording: {having: ["raised for {}"]}}
      crew: {table: crews, wording: {asked: ["the restoration team sent on {}"], having: ["answered by {}"]}}
    columns:
      id: {}
      job_number: {role: code, make: "'D-%05d' % (61000 + n)"}
      outage_id: {}
      date: {role: date, make: "outage.fault_day", wording: {called: [call-out date], having: ["made {}"]}}
      crew_id:
        unique: [date]
        make: >-
          pick(rows('crews', district_id=outage.substation.district_id) if chance(0.8) else rows('crews'))
      response_time:
        role: measure
        type: integer
        unit: minutes
        make: "integer(15, min(outage.duration - 20, 120 if outage.in_storm else 65))"
        wording:
          having: ["with a response time of {}"]
          most: [slowest-answered]
          least: [fastest-answered]
      time_on_site:
        role: amount
        type: integer
        unit: minutes
        make: "outage.duration - response_time + integer(10, 90)"
        wording: {having: ["with {} on site"]}

  daily_peaks:
    noun: peak
    wording: {called: [daily peak, daily load record]}
    rows: {each: substation, count: "365"}
    key: [substation_id, date]
    relations:
      substation: {table: substations, wording: {having: ["recorded at {}"]}}
    let:
      winter: "season(date, 1)"
    columns:
      substation_id: {}
      date:
        role: date
        make: "date('2025-01-01') + days(nth - 1)"
        wording: {having: ["recorded {}"], most: [most recent]}
      load:
        role: measure
        unit: MW
        make: >-
          round(substation.winter_load * (0.8 + 0.2 * winter) * (0.9 if date.weekday() > 4 else 1) *
          number(0.94, 1.06), 1)
        wording: {called: [demand], having: ["with a demand of {}"]}
      time:
        role: detail
        phrase: time of day
        make: "pick(['17:00', '17:30', '18:00'] if winter > 0 else ['12:30', '18:00', '18:30', '19:00'])"

glossary:
  reportable outage:
    {table: outages, column: duration, test: above, value: 180, document: restoration-policy.md}
  headline outage:
    {table: outages, column: customers_off, test: above, value: 2000, document: restoration-policy.md}
  slow roll:
    {table: dispatches, column: response_time, test: above, value: 60, document: restoration-policy.md}
  backbone line: {table: lines, column: voltage, value: 132 kV, document: network-planning.md}
  red-band transformer:
    {table: transformers, column: health_index, test: above, value: 5.5, document: network-planning.md}

now: 2025-12-31 23:00:00
write_tools: false

actions:
  recode_outage:
    description: Correct the cause of an outage.
    parameters:
      outage_reference: {refers_to: outages}
      cause:
        enum: [High wind, Tree contact, Lightning, Wildlife, Excavation, Wear]
        said:
          High wind: [high wind]
          Tree contact: [tree contact]
          Lightning: [lightning]
          Wildlife: [wildlife]
          Excavation: [excavation]
          Wear: [wear]
    let:
      - &outage_facts |
        SELECT o.id AS outage_id, o.cause AS old_cause, o.duration, o.start_time, o.customers_off AS old_customers,
          s.customers AS served, l.construction FROM outages o JOIN substations s ON s.id = o.substation_id
        LEFT JOIN lines l ON l.id = o.line_id WHERE o.reference = :outage_reference
    requires:
      - sql: SELECT :cause <> :old_cause
        error: "{outage_reference} already has that cause."
      - sql: SELECT :construction IS NOT 'Underground cable' OR :cause NOT IN ('High wind', 'Tree contact', 'Lightning')
        error: Weather and trees do not reach a buried cable.
    policy:
      - sql: SELECT :duration <= 180
        rule: The cause of a reportable outage, of more than 180 minutes, is changed only by its controller.
      - sql: SELECT date(:start_time) >= '2025-07-01'
        rule: An outage that started before 1 July 2025 is not recoded, as the first half-year's return has been filed.
        unless:
          sql: SELECT :old_cause = 'Wear'
          rule: One that is now put down to wear may be recoded whatever its date.
    do:
      - UPDATE outages SET cause = :cause WHERE id = :outage_id
    returns: &outage_now SELECT reference, cause, customers_off FROM outages WHERE id = :outage_id
    examples: |
      SELECT reference AS outage_reference, iif(cause = 'Wear', iif(id % 2, 'Wildlife', 'Lightning'), iif(cause =
        'High wind', 'Tree contact', 'Wear')) AS cause FROM outages WHERE start_time >= '2025-05-15'
    asked:
      - record {cause} as the cause of {outage_reference}
      - change the cause of {outage_reference} to {cause}
      - correct the cause of {outage_reference}

  correct_customers_affected:
    description: Correct the number of customers that an outage cut off.
    parameters:
      outage_reference: {refers_to: outages}
      customers: {type: integer, minimum: 1}
    let:
      - *outage_facts
    requires:
      - sql: SELECT :customers <= :served
        error: The substation does not serve as many as {customers} customers.
      - sql: SELECT :customers <> :old_customers
        error: That is already the figure for {outage_reference}.
    policy:
      - sql: SELECT :old_customers <= 2000 OR :customers > :old_customers
        rule: The figure for a headline outage, with more than 2,000 customers affected, is not lowered.
      - sql: SELECT :customers * 4 >= :old_customers * 3
        rule: The figure is lowered by at most 25 percent.
    do:
      - UPDATE outages SET customers_off = :customers WHERE id = :outage_id
    returns: *outage_now
    examples: |
      SELECT reference AS outage_reference, CAST(customers_off * (0.65 + id % 4 * 0.15) AS INTEGER) AS customers
      FROM outages WHERE customers_off > 100
    asked:
      - change the number of customers affected by {outage_reference} to {customers}
      - record that {outage_reference} cut off {customers} customers
      - correct the number of customers affected by {outage_reference}

  assess_transformer:
    description: Record a transformer's new health index. Higher is worse.
    parameters:
      transformer_name: {refers_to: transformers}
      health_index: {type: number, minimum: 0.5, maximum: 10}
    let:
      - |
        SELECT id AS transformer_id, health_index AS old_index, install_year FROM transformers
        WHERE name = :transformer_name
    requires:
      - sql: SELECT :health_index <> :old_index
        error: That is already the index of {transformer_name}.
    policy:
      - sql: SELECT round(:old_index - :health_index, 2) <= 0.5
        rule: A health index is lowered by at most 0.5 at a time.
        replaces:
          sql: SELECT round(:old_index - :health_index, 2) <= 1
          rule: A health index is lowered by at most 1.0 at a time.
          since: 2025-06-02
      - sql: SELECT :old_index <= 5.5 OR :health_index > :old_index
        rule: The index of a red-band transformer, which is now above 5.5, is not lowered.
    do:
      - UPDATE transformers SET health_index = :health_index WHERE id = :transformer_id
    returns: SELECT name, health_index FROM transformers WHERE id = :transformer_id
    examples: |
      SELECT name AS transformer_name, round(health_index + value, 1) AS health_index
      FROM transformers, json_each('[-0.8, -0.4, 0.6]') WHERE health_index + value BETWEEN 0.5 AND 10
    asked:
      - record a health index of {health_index} for {transformer_name}
      - set the health index of {transformer_name} to {health_index}
      - record the new health index of {transformer_name}

  uprate_line:
    description: Raise the rating of a line.
    parameters:
      line_code: {refers_to: lines}
      extra: {type: integer, minimum: 1, maximum: 50, description: The MVA to add.}
    let:
      - SELECT id AS line_id, rating AS old_rating FROM lines WHERE code = :line_code
    policy:
      - sql: SELECT :extra * 10 <= :old_rating
        rule: A line's rating is raised by at most 10 percent at a time.
      - sql: SELECT count(*) < 3 FROM outages WHERE line_id = :line_id AND cause = 'Wear'
        rule: A line with three or more outages from wear is not uprated.
    do:
      - UPDATE lines SET rating = rating + :extra WHERE id = :line_id
    returns: SELECT code, rating FROM lines WHERE id = :line_id
    examples: SELECT code AS line_code, value AS extra FROM lines, json_each('[2, 3, 4]')
    asked:
      - uprate {line_code} by {extra} MVA
      - add {extra} MVA to the rating of {line_code}
      - raise the rating of {line_code}
    in_bulk:
      - every line out of {sending_substation}
      - every {voltage} line

  move_crew:
    description: Base a crew in another district.
    parameters:
      crew_name: {refers_to: crews}
      district_name: {refers_to: districts}
    let:
      - &crew_facts |
        SELECT id AS crew_id, district_id AS old_district_id, headcount AS old_headcount, is_live_line_certified
        FROM crews WHERE name = :crew_name
      - SELECT id AS district_id FROM districts WHERE name = :district_name
    requires:
      - sql: SELECT :district_id <> :old_district_id
        error: "{crew_name} is already based in {district_name}."
    policy:
      - sql: SELECT count(*) > 4 FROM crews WHERE district_id = :old_district_id
        rule: A move must leave the crew's old district with at least four crews.
        claim: Please move {crew_name} to {district_name}, as its present district has crews to spare.
      - sql: |
          SELECT NOT :is_live_line_certified OR count(*) > 2 FROM crews WHERE district_id = :old_district_id
            AND is_live_line_certified
        rule: >-
          A crew that is certified for live-line work moves only if its old district keeps at least two others that
          are.
    do:
      - UPDATE crews SET district_id = :district_id WHERE id = :crew_id
    returns: &crew_now SELECT name, district_id, headcount FROM crews WHERE id = :crew_id
    examples: SELECT c.name AS crew_name, d.name AS district_name FROM crews c JOIN districts d ON d.id <> c.district_id
    asked:
      - move {crew_name} to {district_name}
      - relocate {crew_name} to {district_name}
      - move {crew_name} to another district

  set_crew_size:
    description: Change the number of people in a crew.
    parameters:
      crew_name: {refers_to: crews}
      headcount: {type: integer, minimum: 2, maximum: 8}
    let:
      - *crew_facts
    requires:
      - sql: SELECT :headcount <> :old_headcount
        error: "{crew_name} already has {headcount} people."
    policy:
      - sql: SELECT NOT :is_live_line_certified OR :headcount >= 4 OR :headcount > :old_headcount
        rule: A crew that is certified for live-line work is not cut to fewer than four people.
    do:
      - UPDATE crews SET headcount = :headcount WHERE id = :crew_id
    returns: *crew_now
    examples: |
      SELECT name AS crew_name, headcount + value AS headcount FROM crews, json_each('[-2, -1, 1]')
      WHERE headcount + value >= 2
    asked:
      - set the size of {crew_name} to {headcount} people
      - record that {crew_name} now has {headcount} people
      - update the headcount of {crew_name}
    in_bulk:
      - words: every crew in {district}
        asked: set the size of {crew_name} to {headcount} people

described:
  transformers:
    named: transformer {}
  crews:
    named: crew {}
  districts:
    named: the {} district
  outages:
    one:
      - the {start_time.latest} outage at {substation}
      - the outage at {substation} on {start_time}
      - the outage on {line} on {start_time}

requests:
  worst_transformer_worsens:
    tests: [find_target]
    cases: |
      SELECT s.name AS substation, s.id AS substation_id, t.name AS transformer, round(t.health_index + 0.7, 1) AS
        new_index FROM transformers t JOIN substations s ON s.id = t.substation_id WHERE t.health_index < 9.3
        AND NOT EXISTS (SELECT 1 FROM transformers o WHERE o.substation_id = s.id AND o.id <> t.id
        AND o.install_year <= t.install_year)
    asked:
      - >-
        The oil results are back for the oldest transformer at {substation}, and its health index is 0.7 worse than we
        have on file. Please update it.
    reads: [substations.name = :substation, transformers.substation_id = :substation_id]
    calls:
      - assess_transformer: SELECT :transformer AS transformer_name, :new_index AS health_index

  refurbished_district:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT d.name AS district, d.id AS district_id, y.value AS year, g.value AS gain FROM districts d
      JOIN substations s ON s.district_id = d.id
      JOIN transformers t ON t.substation_id = s.id, json_each('[2000, 2010, 2015]') y, json_each('[0.3, 0.4, 0.5]') g
      WHERE t.install_year < y.value GROUP BY 1, 3, 4 HAVING count(*) BETWEEN 6 AND 18 AND min(t.health_index) >= 1
    asked:
      - >-
        We have changed the oil in every transformer in the {district} district that was installed before {year}. Each
        one's health index improves by {gain}. Please record that wherever our rules allow it.
    reads: [districts.name = :district, substations.district_id = :district_id]
    calls:
      - assess_transformer: |
          SELECT t.name AS transformer_name, round(t.health_index - :gain, 1) AS health_index FROM transformers t
          JOIN substations s ON s.id = t.substation_id WHERE s.district_id = :district_id AND t.install_year < :year
