version: 1
catalogue: 1
title: Truck fleet
topic: logistics
description: The trucks, trips, fuel and defects of Garrowby Haulage, a fictional road haulier, in 2025.
dashboard:
  size: 80
  omit:
    - list_drivers_with_licence_point_count_above
    - get_total_repair_cost_by_truck_and_reporter
    - get_ratio_of_fuel_fills_by_truck_model
    - list_defects_by_component_truck_and_reporter

constants:
  yards: [Doncaster, Rugby, Warrington]
  # Trucks and drivers are dealt to the yards in this order, so that no yard is short of drivers.
  rota: [0, 1, 2, 0, 1, 2, 0, 1, 0, 0, 1, 2]
  # Kilometres by road, one way, from each of the yards.
  roads:
    Birmingham: [150, 58, 130]
    Bristol: [295, 170, 255]
    Felixstowe: [300, 220, 375]
    Hull: [75, 200, 180]
    Leeds: [55, 180, 95]
    Liverpool: [155, 190, 32]
    Newcastle: [185, 320, 250]
    Nottingham: [75, 85, 135]
    Peterborough: [145, 100, 235]
    Tilbury: [290, 180, 345]
  # The payload in tonnes, and the litres burnt in 100 km.
  models:
    Halvard 18R: [9.5, 23]
    Halvard 26R: [15, 27]
    Torvald T440: [26, 31]
    Brennick Longhaul: [28, 33]
  faults:
    Brakes: [Air leak at the rear axle, Pads near the wear limit, Pulls to the left under braking]
    Tyres: [Cut in a sidewall, Tread near the limit, Slow puncture]
    Lights: [Headlamp out, Indicator lens cracked, Marker lamps flicker]
    Engine: [Coolant loss, Oil leak at the sump, Loss of power on hills]
    Bodywork: [Mirror arm broken, Cab step bent, Wing bracket loose]

tables:
  workshops:
    write_tools: [update]
    wording: {called: [garage]}
    rows: 10
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(['Ack', 'Brin', 'Crul', 'Dask', 'Fen', 'Hob', 'Kex', 'Murl', 'Osk', 'Rud', 'Stel', 'Wam'])
          ~ pick(['by', 'den', 'ley', 'shaw', 'well', 'worth'])
          ~ pick([' Commercials', ' Truck Centre', ' Diesels', ' Fleet Services'])
      town: {make: "yards[(n - 1) % 3]"}
      labour_rate:
        role: measure
        type: integer
        unit: GBP
        make: "integer(62, 98)"
        wording: {called: [hourly charge], having: ["with an hourly charge of {}"]}
      foreman:
        withheld: true
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
        phrase: foreman name
        wording: {asked: ["the name of the foreman at {}"]}

  trucks:
    wording: {called: [lorry, vehicle]}
    rows: 24
    relations:
      inspection_shop:
        table: workshops
        wording:
          called: [inspecting workshop]
          asked: ["the workshop that does the safety inspections of {}"]
    let:
      runs: integer(70, 125)
      first_reading: "(2025 - build_year) * integer(38000, 56000)"
      journeys: "rows('trips', truck_id=id)"
      fills: "journeys | selectattr('ends_in_fill') | list"
    columns:
      id: {}
      fleet_number: {role: code, make: "'GH-%03d' % (100 + n)"}
      model:
        role: category
        make: "(models | list)[(n - 1) % 4 if n <= 4 else pick([0, 1, 2, 2, 3, 3])]"
        wording: {having: ["of the {} model"]}
      yard:
        role: category
        make: "yards[rota[(n - 1) % 12]]"
        wording: {called: [operating centre], having: ["kept at {}"]}
      build_year:
        role: year
        make: "integer(2017, 2024)"
        wording: {having: ["built {}"], most: [newest], least: [oldest]}
      max_payload: {type: number, unit: tonnes, phrase: maximum payload, make: "models[model][0]"}
      odometer:
        role: measure
        type: integer
        unit: km
        make: "journeys[-1].end_odometer"
        wording:
          called: [current odometer reading]
          having: ["with {} on the clock"]
          most: [highest-mileage]
      inspection_shop_id: {withheld: true, make: "pick(rows('workshops', town=yard))"}
      cab_name:
        withheld: true
        unique: true
        make: >-
          pick(['Pennine', 'Northern', 'Midland', 'Border', 'Dales', 'Fenland', 'Humber', 'Mersey',
          'Moorland', 'Trent', 'Wolds', 'Peak', 'Severn', 'Ribble', 'Calder', 'Arden', 'Sherwood', 'Tyne',
          'Avon', 'Derwent']) ~ ' ' ~ pick(['Belle', 'Rover', 'Monarch', 'Pilgrim', 'Ranger', 'Duchess',
          'Drover', 'Herald', 'Lass', 'Nomad', 'Pioneer', 'Queen', 'Rambler', 'Squire', 'Star', 'Thunder',
          'Voyager', 'Warrior', 'Yeoman', 'Baron', 'Chieftain', 'Rose', 'Knight', 'Piper'])
        wording: {called: [nickname], asked: ["the name painted on the cab of {}"], having: ["nicknamed {}"]}

  drivers:
    wording: {person: true}
    rows: 36
    relations:
      assessment_truck:
        table: trucks
        wording: {asked: ["the truck used for the driving assessment of {}"]}
      assessor:
        table: drivers
        wording: {asked: ["the colleague who assessed {}"], having: ["assessed by {}"]}
    let:
      locale: "pick({'en_GB': 5, 'ro_RO': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      base:
        role: category
        make: "yards[rota[(n - 1) % 12]]"
        wording: {called: [home base], having: ["based at {}"]}
      hire_date:
        role: date
        make: "day('2009-04-01', '2014-12-01') if n <= 6 else day('2015-01-05', '2024-11-29')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      penalty_points:
        role: measure
        type: integer
        phrase: licence point count
        make: "6 if n == 8 else pick({0: 7, 3: 2, 6: 1})"
        wording: {called: [number of penalty points], having: ["with {} penalty points"]}
      assessment_truck_id: {withheld: true, make: "pick(rows('trucks', yard=base))"}
      assessor_id: {withheld: true, make: "yards.index(base) + pick([1, 4]) if n > 6 else none"}
      driving_school:
        withheld: true
        make: "pick(['Roadcraft North', 'Fifth Wheel Training', 'Kingpin Academy', 'Longmoor Driver School'])"
        wording: {asked: ["the driving school that taught {}"]}

  trips:
    description: A day's run from the truck's yard to a destination and back.
    wording: {called: [journey, run]}
    rows: {each: truck, count: "truck.runs"}
    relations:
      truck: {table: trucks, wording: {asked: ["the truck used for {}"], having: ["made with {}"]}}
      driver: {table: drivers, wording: {asked: ["the person who drove {}"], having: ["driven by {}"]}}
    let:
      # Spread over the weekdays from 2 January to 24 December, counted from Monday 30 December.
      workday: "3 + integer((nth - 1) * 255 // truck.runs, nth * 255 // truck.runs - 1)"
      since_fill: "distance + (previous.since_fill if previous and not previous.ends_in_fill else 0)"
      ends_in_fill: since_fill > 650
    columns:
      id: {}
      job_number: {role: code, make: "'J%03d-%03d' % (workday, 100 + truck_id)"}
      truck_id: {}
      driver_id: {unique: [trip_date], make: "pick(rows('drivers', base=truck.yard), skew=0.2)"}
      trip_date:
        role: date
        make: "date('2024-12-30') + days(workday // 5 * 7 + workday % 5)"
        wording: {called: [travel date], having: ["driven {}"], most: [most recent], least: [earliest]}
      destination:
        role: category
        make: "pick(roads | list, skew=0.3)"
        wording: {called: [delivery town], having: ["made to {}"]}
      start_odometer:
        type: integer
        phrase: starting odometer reading
        unit: km
        make: "previous.end_odometer if previous else truck.first_reading"
      end_odometer:
        type: integer
        phrase: closing odometer reading
        unit: km
        make: "start_odometer + distance"
      distance:
        role: amount
        type: integer
        unit: km
        make: "2 * roads[destination][yards.index(truck.yard)] + integer(0, 24)"
        wording: {called: [driven distance], having: ["with {} driven"], most: [longest], least: [shortest]}
      load:
        role: amount
        unit: tonnes
        make: "round(truck.max_payload * number(0.4, 1), 1)"
        wording: {called: [cargo weight], having: ["with a load of {}"], most: [most heavily laden]}

  fuel_fills:
    wording: {called: [refuelling stop]}
    rows: {each: truck, count: "truck.fills | length"}
    relations:
      truck: {table: trucks, wording: {asked: ["the truck fuelled at {}"], having: ["logged for {}"]}}
    let:
      trip: truck.fills[nth - 1]
    columns:
      id: {}
      receipt: {role: code, phrase: receipt number, unique: true, make: "pattern('F-######')"}
      truck_id: {}
      fill_date:
        role: date
        make: "trip.trip_date"
        wording: {called: [refuelling date], having: ["made {}"], most: [most recent]}
      source:
        role: category
        make: "pick({'Yard pump': 6, 'Truck stop': 3, 'Motorway services': 1})"
        wording: {called: [fuel outlet], having: ["made at the {}"]}
      reading:
        type: integer
        unit: km
        phrase: odometer reading
        make: "trip.end_odometer - (0 if source == 'Yard pump' else 15)"
      cost:
        role: amount
        unit: GBP
        make: "round(volume * litre_price, 2)"
        wording: {called: [fuel spend], having: ["with a fuel spend of {}"], most: [costliest]}
      volume:
        role: amount
        unit: litres
        make: "round(trip.since_fill * models[truck.model][1] / 100 * number(0.93, 1.08), 1)"
        wording: {called: [diesel quantity], having: ["with {} of diesel drawn"]}
      litre_price:
        role: measure
        unit: GBP
        make: >-
          round({'Yard pump': 1.31, 'Truck stop': 1.4, 'Motorway services': 1.6}[source]
          + 0.04 * season(fill_date, 1) + number(-0.01, 0.01, 3), 3)
        wording: {called: [pump price], having: ["with a pump price of {} a litre"]}

  defects:
    wording: {called: [fault]}
    rows: {each: truck, count: "integer(3, 7) + 2025 - truck.build_year"}
    relations:
      truck: {table: trucks, wording: {asked: ["the truck affected by {}"], having: ["found on {}"]}}
      reporter: {table: drivers, wording: {asked: ["the driver who reported {}"], having: ["reported by {}"]}}
      repairer:
        table: workshops
        wording: {asked: ["the workshop that repaired {}"], having: ["repaired by {}"]}
    let:
      trip: truck.journeys[trip_index]
      done: "report_date + days({'Dangerous': 0, 'Major': integer(0, 2), 'Minor': integer(2, 28)}[severity])"
    columns:
      id: {}
      reference: {role: code, make: "'DF-%03d-%03d' % (trip.workday, 100 + truck_id)"}
      truck_id: {}
      trip_index: {type: integer, hidden: true, unique: [truck_id], make: "integer(0, truck.runs - 1)"}
      reporter_id: {make: "trip.driver_id"}
      report_date:
        role: date
        make: "trip.trip_date"
        wording: {having: ["reported {}"], most: [most recently reported]}
      component:
        role: category
        make: "pick({'Lights': 5, 'Tyres': 4, 'Bodywork': 3, 'Brakes': 3, 'Engine': 2})"
        wording: {called: [affected system], having: ["listed under {}"]}
      description: {make: "pick(faults[component])"}
      severity:
        role: category
        make: >-
          pick({'Major': 3, 'Dangerous': 2} if component == 'Brakes'
          else {'Minor': 2, 'Major': 3, 'Dangerous': 1} if component == 'Tyres' else {'Minor': 3, 'Major': 1})
        wording: {called: [seriousness], having: ["graded {}"]}
      repair_date: {make: "done if done <= date('2025-12-31') else none"}
      repair_cost:
        role: amount
        unit: GBP
        make: >-
          round(skewed({'Lights': 70, 'Tyres': 290, 'Bodywork': 210, 'Brakes': 460, 'Engine': 680}[component],
          0.4), 2) if repair_date else none
        wording: {called: [repair bill], having: ["with a repair bill of {}"], most: [costliest]}
      repairer_id: {withheld: true, make: "pick(rows('workshops', town=truck.yard)) if repair_date else none"}
      warranty:
        withheld: true
        make: "pick(['three months', 'six months', 'twelve months', 'two years']) if repair_date else none"
        wording: {called: [warranty period], asked: ["the warranty given on the repair of {}"]}

glossary:
  trunk trip: {table: trips, column: distance, test: above, value: 500, document: drivers-handbook.md}
  light trip: {table: trips, column: load, test: below, value: 6, document: drivers-handbook.md}
  last-resort fuel fill:
    {table: fuel_fills, column: source, value: Motorway services, document: drivers-handbook.md}
  red-card defect: {table: defects, column: severity, value: Dangerous, document: defect-policy.md}
  sign-off defect: {table: defects, column: repair_cost, test: above, value: 500, document: defect-policy.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  log_trip:
    description: Log today's trip of a truck, and move its odometer on.
    parameters:
      fleet_number: {refers_to: trucks.fleet_number}
      driver_name: {refers_to: drivers.name}
      destination:
        enum:
          - Birmingham
          - Bristol
          - Felixstowe
          - Hull
          - Leeds
          - Liverpool
          - Newcastle
          - Nottingham
          - Peterborough
          - Tilbury
      distance: {type: integer, minimum: 1, maximum: 900, description: "There and back, in km."}
      load: {type: number, minimum: 0, description: In tonnes.}
    let:
      - SELECT id AS truck_id, yard, max_payload, odometer FROM trucks WHERE fleet_number = :fleet_number
      - SELECT id AS driver_id, base, penalty_points FROM drivers WHERE name = :driver_name
    requires:
      - sql: SELECT :load <= :max_payload
        error: The truck carries at most {max_payload} tonnes.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM trips WHERE trip_date = date('now') AND (truck_id = :truck_id OR
          driver_id = :driver_id))
        error: The truck or the driver already has a trip today.
    policy:
      - sql: SELECT :base = :yard
        rule: A trip is logged only for a driver based at the truck's own yard.
      - sql: SELECT :distance <= 500 OR :penalty_points = 0
        rule: >-
          A trip of more than 500 km by a driver with any penalty points is logged only by the transport
          manager.
    do:
      - >-
        INSERT INTO trips (job_number, truck_id, driver_id, trip_date, destination, start_odometer,
        end_odometer, distance, load)
        VALUES (printf('J262-%03d', 100 + :truck_id), :truck_id, :driver_id, date('now'), :destination,
        :odometer, :odometer + :distance, :distance, :load) RETURNING id AS new_id
      - UPDATE trucks SET odometer = odometer + :distance WHERE id = :truck_id
    returns: >-
      SELECT job_number, truck_id, driver_id, trip_date, destination, start_odometer, end_odometer, distance,
      load FROM trips WHERE id = :new_id
    examples: >-
      SELECT fleet_number, d.name AS driver_name, destination, distance, load
      FROM trips t JOIN trucks k ON k.id = t.truck_id JOIN drivers d ON d.id = t.driver_id + (t.id % 6 = 0)
      WHERE trip_date >= '2025-10-01'
    asked:
      - >-
        log today's run to {destination} in {fleet_number}, on which {driver_name} drove {distance} km with
        {load} tonnes
      - >-
        record that {driver_name} took {fleet_number} to {destination} today with {load} tonnes, {distance} km
        in all
      - log today's {distance} km round trip to {destination} by {driver_name} in {fleet_number}

  correct_load:
    description: Correct the load recorded for a trip.
    parameters:
      job_number: {refers_to: trips.job_number}
      load: {type: number, minimum: 0, description: In tonnes.}
    let: >-
      SELECT t.trip_date, t.load AS old_load, k.max_payload FROM trips t JOIN trucks k ON k.id = t.truck_id
      WHERE job_number = :job_number
    requires:
      - sql: SELECT :load <> :old_load
        error: That is already the load.
      - sql: SELECT :load <= :max_payload
        error: The truck carries at most {max_payload} tonnes.
    policy:
      - sql: SELECT :trip_date >= date('now', '-45 days')
        rule: A load is corrected only on a trip made no more than 45 days before today.
        replaces:
          sql: SELECT :trip_date >= date('now', '-21 days')
          rule: A load is corrected only on a trip made no more than 21 days before today.
          since: 2025-11-10
    do:
      - UPDATE trips SET load = :load WHERE job_number = :job_number
    returns: SELECT job_number, load FROM trips WHERE job_number = :job_number
    examples: >-
      SELECT job_number, round(load + CASE id % 3 WHEN 0 THEN -1.2 WHEN 1 THEN 0.6 ELSE 1.5 END, 1) AS load
      FROM trips WHERE trip_date >= '2025-10-25'
    asked:
      - correct the load on {job_number} to {load} tonnes
      - record that the load on {job_number} was actually {load} tonnes
      - correct the load on {job_number}

  apply_fuel_rebate:
    description: Take a supplier's rebate off the litre price of a fuel fill. Its cost is worked out again.
    parameters:
      receipt_number: {refers_to: fuel_fills.receipt}
      pence_per_litre: {type: integer, minimum: 1, maximum: 20}
    let: SELECT source FROM fuel_fills WHERE receipt = :receipt_number
    policy:
      - sql: SELECT :source <> 'Yard pump'
        rule: No rebate is applied to a fill from the Yard pump.
      - sql: SELECT :pence_per_litre <= 4
        rule: A rebate is at most 4 pence a litre.
        unless:
          sql: SELECT :source = 'Motorway services' AND :pence_per_litre <= 10
          rule: A fill at Motorway services may have a rebate of up to 10 pence a litre.
    do:
      - >-
        UPDATE fuel_fills SET litre_price = round(litre_price - :pence_per_litre / 100.0, 3), cost =
        round(volume * round(litre_price - :pence_per_litre / 100.0, 3), 2) WHERE receipt = :receipt_number
    returns: SELECT receipt, litre_price, cost FROM fuel_fills WHERE receipt = :receipt_number
    examples: >-
      SELECT receipt AS receipt_number, CASE id % 4 WHEN 0 THEN 2 WHEN 1 THEN 3 WHEN 2 THEN 4 ELSE 7 END AS
      pence_per_litre FROM fuel_fills WHERE source <> 'Yard pump' OR id % 4 = 0
    asked:
      - apply a rebate of {pence_per_litre}p a litre to {receipt_number}
      - take a rebate of {pence_per_litre}p a litre off {receipt_number}
      - apply the supplier's rebate to {receipt_number}
    in_bulk:
      - all of {truck}'s fuel fills in {fill_date.month}
      - all of {truck}'s fuel fills

  correct_repair_cost:
    description: Correct the cost of a finished repair to agree with the invoice.
    parameters:
      defect_reference: {refers_to: defects.reference}
      repair_cost: {type: number, minimum: 1, description: In pounds.}
    let: SELECT repair_date, repair_cost AS old_cost FROM defects WHERE reference = :defect_reference
    requires:
      - sql: SELECT :repair_date IS NOT NULL
        error: The defect has not been repaired yet.
      - sql: SELECT :repair_cost <> :old_cost
        error: That is already the cost.
    policy:
      - sql: SELECT :repair_cost <= 500
        rule: A repair cost is set above £500 only by the fleet engineer.
        unless:
          sql: SELECT :repair_cost < :old_cost
          rule: A correction that lowers the cost is allowed at any figure.
    do:
      - UPDATE defects SET repair_cost = round(:repair_cost, 2) WHERE reference = :defect_reference
    returns: SELECT reference, repair_cost FROM defects WHERE reference = :defect_reference
    examples: >-
      SELECT reference AS defect_reference, CAST(coalesce(repair_cost, 200) * CASE id % 3 WHEN 0 THEN 0.9 WHEN
      1 THEN 1.15 ELSE 1.3 END AS INTEGER) AS repair_cost FROM defects
    asked:
      - correct the repair cost of {defect_reference} to £{repair_cost}
      - change the repair cost for {defect_reference} to £{repair_cost}
      - correct the repair cost of {defect_reference}

  transfer_driver:
    description: Move a driver to another base.
    parameters:
      driver_name: {refers_to: drivers.name}
      new_base: {enum: [Doncaster, Rugby, Warrington]}
    let: SELECT base, hire_date FROM drivers WHERE name = :driver_name
    requires:
      - sql: SELECT :new_base <> :base
        error: "{driver_name} is already based at {base}."
    policy:
      - sql: SELECT :hire_date <= date('now', '-3 years')
        rule: A driver moves base only if hired at least 3 years before today.
        claim: >-
          {driver_name} has been with us for over three years and has asked to move to the {new_base} yard.
          Please transfer them.
    do:
      - UPDATE drivers SET base = :new_base WHERE name = :driver_name
    returns: SELECT name, base FROM drivers WHERE name = :driver_name
    examples: >-
      SELECT name AS driver_name, yard AS new_base FROM drivers, (SELECT DISTINCT yard FROM trucks)
      WHERE yard <> base OR id % 5 = 0
    asked:
      - transfer {driver_name} to the {new_base} yard
      - change {driver_name}'s base to {new_base}
      - move {driver_name} to another yard

described:
  trips:
    one:
      - "{driver}'s trip on {trip_date}"
  fuel_fills:
    one:
      - "{truck}'s fuel fill on {fill_date}"
    above:
      cost: any fill that cost more than £{}
  defects:
    one:
      - the {report_date.latest} defect on {truck}
      - the defect reported on {report_date} for {truck}

requests:
  weighbridge_ticket:
    tests: [find_target]
    cases: >-
      SELECT d.name AS driver, d.id AS driver_id, trip_date AS day, destination, job_number, round(load - 0.8,
      1) AS load FROM trips t JOIN drivers d ON d.id = t.driver_id WHERE trip_date >= '2025-11-03'
    asked:
      - >-
        {driver} here. On my {destination} run on {day} I wrote down the wrong load. The weighbridge ticket
        says {load} tonnes. Can you fix it?
    reads: ["drivers.name = :driver", "trips.trip_date = :day"]
    calls:
      - correct_load: SELECT :job_number AS job_number, :load AS load

  fuel_card_rebate:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT yard, date(fill_date, 'start of month') AS first_day, date(fill_date, 'start of month',
      '+13 days') AS last_day, 'Truck stop' AS truck_stop_source, 'Motorway services' AS
      motorway_services_source FROM fuel_fills f JOIN trucks k ON k.id = f.truck_id
      WHERE source <> 'Yard pump' AND substr(fill_date, 9) <= '14'
      GROUP BY 1, 2 HAVING count(*) BETWEEN 5 AND 16 AND count(DISTINCT source) = 2
    asked:
      - >-
        The fuel card firm owes us for diesel that trucks kept at {yard} bought on the road from {first_day}
        to {last_day}. It is 3p a litre at truck stops and 8p at motorway services. Please put the rebates
        through.
    reads:
      - trucks.yard = :yard
      - fuel_fills.source = :truck_stop_source
      - fuel_fills.source = :motorway_services_source
    calls:
      - apply_fuel_rebate: >-
          SELECT receipt AS receipt_number, iif(source = 'Truck stop', 3, 8) AS pence_per_litre
          FROM fuel_fills f JOIN trucks k ON k.id = f.truck_id
          WHERE yard = :yard AND source <> 'Yard pump' AND fill_date BETWEEN :first_day AND :last_day
