version: 1
catalogue: 1
title: Public transit
topic: travel
description: The lines, stops, fleet and daily ridership of Wexcombe Transit, a fictional operator, in 2025.
dashboard:
  size: 144
  omit: [
    percent_of_depots_by_opening_year, count_controllers_by_depot, rank_depots_by_controller_count,
    percent_of_controllers_by_depot_opening_year, rank_depots_by_line_count,
    percent_of_lines_by_mode_within_depot, count_lines_by_depot, list_lines_by_mode_depot_and_stop,
    get_total_vehicle_capacity_by_build_year_range, rank_line_depots_by_daily_return_count,
    count_daily_returns_by_line_depot, count_daily_returns_per_day_type,
    percent_of_daily_returns_by_day_type, list_daily_returns_by_service_year_and_day_type,
    compare_daily_return_count_by_line_depot, get_ratio_of_daily_returns_by_day_type,
    rank_lines_by_daily_return_count, count_daily_returns_by_day_type_and_line_depot,
    rank_daily_returns_by_trip_count, percent_of_daily_returns_by_line_mode,
    count_disruptions_by_first_stop_and_line_depot, count_disruptions_by_line_and_controller_depot,
    list_disruptions_by_last_stop_and_controller, list_disruptions_by_cause_line_and_last_stop,
    get_total_lost_trip_count_by_first_stop, count_disruptions_by_cause_line_and_first_stop,
    count_vehicles_by_model_build_year_and_line, get_ratio_of_stops_by_fare_zone]

constants:
  holidays: [2025-01-01, 2025-04-18, 2025-04-21, 2025-05-05, 2025-05-26, 2025-08-25, 2025-12-25, 2025-12-26]
  line_starts: [Amber, Cobalt, Jade, Scarlet, Violet, Silver, Coral, Indigo, Saffron, Teal, Copper, Ivory,
                Ruby, Olive, Azure, Plum, Russet, Lilac, Ochre, Slate]
  line_ends: [Link, Arrow, Runner, Connector, Shuttle, Flyer, Rider, Hopper, Sprinter, Ranger, Swift, Rover,
              Glider, Voyager, Dart, Courier]
  stop_ends: [Road, Street, Square, Park, Bridge, Cross, Green, Lane, Gardens, Parade, Hill, Corner]
  models:
    Tram: [Lindqvar T5, Lindqvar T7]
    Bus: [Harbeck E12, Harbeck City 10, Corvane Decker]
  capacities: {Lindqvar T5: 180, Lindqvar T7: 250, Harbeck E12: 80, Harbeck City 10: 62, Corvane Decker: 98}
  demand: {Weekday: 1, Saturday: 0.68, Sunday: 0.42, Holiday: 0.33}
  timetable: {Weekday: 1, Saturday: 0.8, Sunday: 0.55, Holiday: 0.55}
  remedies:
    Tram: [replacement buses, single-track working, short turns]
    Bus: [a signed diversion, short turns, a standby bus]

tables:
  depots:
    # The first keeps the trams.
    rows: [[Foundry Depot, 1926], [Saltmarsh Depot, 1958], [Northfield Depot, 1981], [Gasworks Depot, 2012]]
    relations:
      relief_stop:
        table: stops
        wording: {asked: ["the relief stop used by crews from {}"]}
    columns:
      id: {}
      name: {role: name}
      opening_year:
        role: year
        wording: {asked: ["the year in which {} opened"], having: ["opened {}"], least: [oldest]}
      mascot:
        withheld: true
        unique: true
        make: "pick(['Sprocket', 'Ticket', 'Axle', 'Clippie', 'Bogie']) ~ pick([' the Cat', ' the Owl'])"
        wording: {asked: ["the mascot of {}"]}
      relief_stop_id: {withheld: true, make: "pick(pick(rows('lines', depot_id=id)).own_stops)"}

  controllers:
    wording: {called: [dispatcher], person: true}
    rows: 24
    relations:
      depot:
        table: depots
        wording: {asked: ["the depot that employs {}"], having: ["based at {}"]}
      first_line:
        table: lines
        wording: {asked: ["the first route driven by {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      depot_id: {make: "(n - 1) % 4 + 1"}
      hire_date:
        role: date
        make: "day('1999-01-04', '2021-09-30')"
        wording: {called: [start date], having: ["recruited {}"], least: [longest-serving]}
      first_line_id: {withheld: true, make: "pick(rows('lines'))"}

  lines:
    wording: {called: [route]}
    rows: 16
    relations:
      depot:
        table: depots
        wording: {asked: ["the depot that operates {}"], having: ["operated from {}"]}
      champion:
        table: controllers
        wording: {asked: ["the dispatcher who is the champion of {}"]}
    let:
      size: integer(9, 15)
      middle: size // 2
      own_stops: rows('stops', built_for_id=id)
      # Each line crosses an earlier one in the centre, and some end where another does.
      crossed: rows('lines')[integer(0, n - 2)] if previous else none
      path: >-
        own_stops[:middle] + ([crossed.own_stops[crossed.middle - integer(0, 1)]] if crossed else [])
        + own_stops[middle:] + ([previous.own_stops[-1]] if previous and chance(0.5) else [])
      daily_trips: 2 * (1020 // headway)
      usual_load: number(55, 80) if mode == 'Tram' else number(16, 36)
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(line_starts) ~ ' ' ~ pick(line_ends)"}
      number:
        role: code
        make: "('T' ~ (n + 3) // 4) if mode == 'Tram' else 'B' ~ (10 + n)"
        wording: {called: [service number]}
      mode:
        role: category
        make: "'Tram' if n % 4 == 1 else 'Bus'"
        wording: {called: [form of transport], having: ["run as a {} service"]}
      depot_id: {make: "(n - 1) % 4 + 1"}
      length_km:
        role: amount
        make: "rows('line_stops', line_id=id)[-1].distance_km"
        wording: {called: [end-to-end distance], most: [longest], least: [shortest]}
      headway:
        role: measure
        type: integer
        unit: minutes
        make: "pick([6, 8, 10] if mode == 'Tram' else [10, 12, 15, 20, 30])"
        wording:
          called: [weekday service interval]
          having: ["with a weekday service interval of {}"]
          least: [most frequent]
      champion_id: {withheld: true, make: "pick(rows('controllers', depot_id=depot_id))"}

  stops:
    wording: {called: [transit stop]}
    rows: {each: built_for, count: built_for.size}
    relations:
      built_for: lines
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('last_name', 'en_GB') ~ ' ' ~ pick(stop_ends)"}
      code: {role: code, unique: true, make: "pattern('WX#####')", wording: {called: [stop code]}}
      built_for_id: {hidden: true}
      fare_zone:
        role: category
        make: "['Central', 'Inner', 'Inner', 'Outer', 'Outer'][((nth - built_for.middle) | abs) // 2]"
        wording: {having: ["located in the {} zone"]}
      cycle_spaces:
        role: amount
        type: integer
        phrase: cycle capacity
        make: "pick([0, 0, 4, 6, 10]) + (12 if built_for.mode == 'Tram' else 0)"
        wording: {called: [number of bicycle spaces], having: ["with {} bicycle spaces"]}
      is_sheltered: {role: flag, make: "built_for.mode == 'Tram' or chance(0.65)"}
      is_step_free: {role: flag, make: "built_for.mode == 'Tram' or chance(0.75)"}
      adopter:
        withheld: true
        make: >-
          pick(['Wexcombe Allotment Society', 'Lamplighters Club', 'Friends of the Tramway',
          'Riverside Ramblers', 'Wexcombe Youth Forum', 'Kerbside Gardeners'])
        wording: {asked: ["the community group that has adopted {}"]}

  line_stops:
    noun: calling point
    wording: {called: [timetabled calling point]}
    rows: {each: line, count: "line.path | length"}
    key: [line_id, sequence]
    relations:
      line: {table: lines, wording: {having: ["served by {}"]}}
      stop: {table: stops, wording: {having: ["timetabled to call at {}"]}}
    columns:
      line_id: {}
      sequence: {phrase: sequence number, make: nth}
      stop_id: {make: "line.path[nth - 1]"}
      distance_km:
        type: number
        make: "round(previous.distance_km + number(0.4, 1.1), 1) if previous else 0"
      running_time:
        type: integer
        unit: minutes
        make: "distance_km * (2.6 if line.mode == 'Tram' else 3.3)"
        wording: {called: [travel time from the start of the line]}

  vehicles:
    wording: {called: [fleet unit]}
    # Enough for a round trip with layovers, and a spare.
    rows: {each: line, count: "round((7 * line.length_km + 12) / line.headway) + 2"}
    relations:
      line:
        table: lines
        wording: {asked: ["the route worked by {}"], having: ["allocated to {}"]}
      overhaul_depot:
        table: depots
        wording: {asked: ["the depot that last overhauled {}"]}
    columns:
      id: {}
      fleet_number: {role: code, make: "'V' ~ (2000 + n)"}
      line_id: {}
      model:
        role: category
        make: "pick(models[line.mode])"
        wording: {called: [vehicle model], having: ["of the {} model"]}
      capacity:
        role: amount
        type: integer
        unit: passengers
        make: "capacities[model]"
        wording: {called: [passenger capacity], having: ["with room for {}"], most: [highest-capacity]}
      build_year:
        role: year
        make: "integer(2019, 2023) if model == 'Harbeck E12' else integer(2008, 2020)"
        wording: {called: [year of manufacture], having: ["built {}"], most: [newest], least: [oldest]}
      odometer_km:
        role: measure
        type: integer
        phrase: odometer reading
        unit: km
        make: "(2025.5 - build_year) * integer(44000, 62000)"
        wording: {called: [lifetime distance], having: ["with {} on the clock"], most: [most travelled]}
      is_electric: {role: flag, make: "line.mode == 'Tram' or model == 'Harbeck E12'"}
      advertiser:
        withheld: true
        make: >-
          pick(['Wexcombe Aquarium', 'Pellow Biscuits', 'Tidemark Radio', 'Garrowby Opticians',
          'Quill Mutual'])
        wording: {asked: ["the advertiser whose wrap is on {}"]}
      overhaul_depot_id: {withheld: true, make: "1 if line.mode == 'Tram' else integer(2, 4)"}

  ridership:
    noun: daily return
    plural: daily returns
    description: One line's figures for one day.
    wording: {called: [ridership record]}
    rows: {each: line, count: 365}
    key: [line_id, service_date]
    relations:
      line: {table: lines, wording: {having: ["filed for {}"]}}
    let:
      planned: 2 * round(line.daily_trips * timetable[day_type] / 2)
    columns:
      line_id: {}
      service_date:
        role: date
        make: "date('2025-01-01') + days(nth - 1)"
        wording: {called: [operating date], having: ["dated {}"]}
      day_type:
        role: category
        make: >-
          'Holiday' if service_date in holidays else 'Saturday' if service_date.weekday() == 5
          else 'Sunday' if service_date.weekday() == 6 else 'Weekday'
        wording: {called: [timetable type], having: ["on the {} timetable"]}
      boardings:
        role: amount
        type: integer
        phrase: patronage
        # Busiest in November, and quietest in the August holidays.
        make: >-
          line.daily_trips * line.usual_load * demand[day_type] * trips_run / planned * normal(1, 0.05)
          * (1 + 0.09 * season(service_date, 11)) * (0.86 if service_date.month == 8 else 1)
        wording:
          called: [number of boardings]
          having: ["with {} boardings"]
          most: [busiest]
          least: [quietest]
      revenue:
        role: amount
        unit: GBP
        make: "round(boardings * (1.18 if day_type == 'Weekday' else 1.32) * number(0.95, 1.05), 2)"
        wording: {called: [fare income], having: ["with takings of {}"], most: [highest-earning]}
      trips_run:
        role: amount
        type: integer
        phrase: trip count
        make: "planned - rows('disruptions', line_id=line_id, start_date=service_date) | sum('lost_trips')"
        wording: {called: [number of trips operated], having: ["with {} trips operated"]}

  disruptions:
    wording: {called: [incident]}
    rows: 480
    relations:
      line:
        table: lines
        wording: {asked: ["the route affected by {}"], having: ["reported on {}"]}
      first_stop:
        table: stops
        columns: [from_stop_id]
        wording:
          called: [first affected stop]
          asked: ["the first stop affected by {}"]
          having: ["with {} as the first affected stop"]
      last_stop:
        table: stops
        columns: [to_stop_id]
        wording:
          called: [last affected stop]
          asked: ["the last stop affected by {}"]
          having: ["with {} as the last affected stop"]
      vehicle:
        table: vehicles
        sparse: true
        wording: {asked: ["the fleet unit involved in {}"], having: ["attributed to {}"]}
      controller:
        table: controllers
        wording: {asked: ["the dispatcher who handled {}"], having: ["handled by {}"]}
    let:
      first: integer(0, line.path | length - 2)
      minute: integer(345, 1170)
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('INC-25-#####')"}
      line_id: {make: "pick(rows('lines'), skew=0.15)"}
      from_stop_id: {make: "line.path[first]"}
      to_stop_id: {make: "pick(line.path[first + 1:first + 5])"}
      start_date:
        role: date
        phrase: date
        unique: [line_id]
        make: "day('2025-01-01', '2025-12-31')"
        wording: {called: [date of occurrence], having: ["logged {}"], most: [most recent], least: [earliest]}
      start_time: {make: "'%02d:%02d' % (minute // 60, minute % 60)"}
      cause:
        role: category
        make: >-
          pick({'Breakdown': 6, 'Collision': 2, 'Roadworks': 4, 'Police activity': 2, 'Flooding': 1,
          'Ice': 4 if start_date.month in [1, 2, 12] else 0,
          'Power failure': 3 if line.mode == 'Tram' else 0})
        wording: {called: [reason], having: ["put down to {}"]}
      vehicle_id:
        make: "pick(rows('vehicles', line_id=line_id)) if cause in ['Breakdown', 'Collision'] else none"
      controller_id: {make: "pick(rows('controllers', depot_id=line.depot_id))"}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "min(8 + skewed(85 if cause in ['Roadworks', 'Flooding', 'Ice'] else 28, 0.6), 1410 - minute)"
        wording: {called: [clearance time], having: ["cleared in {}"], most: [longest-lasting]}
      lost_trips:
        role: amount
        type: integer
        phrase: lost trip count
        make: "duration / line.headway * number(0.3, 1)"
        wording: {called: [number of cancelled trips], having: ["with {} trips cancelled"]}
      remedy:
        withheld: true
        make: "pick(remedies[line.mode]) if duration > 60 else none"
        wording: {asked: ["the remedy used during {}"]}

glossary:
  code-red disruption:
    {table: disruptions, column: duration, test: above, value: 120, document: control-room-rules.md}
  workshop incident: {table: disruptions, column: cause, value: Breakdown, document: control-room-rules.md}
  turn-up-and-go line: {table: lines, column: headway, test: below, value: 12, document: network-guide.md}
  purple-flag stop: {table: stops, column: fare_zone, value: Outer, document: network-guide.md}
  veteran vehicle:
    {table: vehicles, column: odometer_km, test: above, value: 700000, document: network-guide.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  correct_lost_trips:
    description: Correct how many trips a disruption cost. That day's trip count for the line changes to match.
    parameters:
      disruption_reference: {refers_to: disruptions.reference}
      trips: {type: integer, minimum: 0, description: The true number of lost trips.}
    let: >-
      SELECT d.id AS disruption_id, line_id, start_date, start_time, duration, lost_trips, controller_id, depot_id
      FROM disruptions d JOIN lines l ON l.id = line_id WHERE reference = :disruption_reference
    requires:
      - sql: SELECT :trips <> :lost_trips
        error: That is the number already logged.
      - sql: >-
          SELECT trips_run + :lost_trips >= :trips
          FROM ridership WHERE line_id = :line_id AND service_date = :start_date
        error: That is more trips than the day's timetable had.
    policy:
      - sql: SELECT :start_date >= date('now', '-90 days')
        rule: Lost trips are corrected no more than 90 days after the disruption.
        replaces:
          sql: SELECT :start_date >= date('now', '-45 days')
          rule: Lost trips are corrected no more than 45 days after the disruption.
          since: 2025-10-27
        unless:
          sql: SELECT :duration > 120
          rule: Those of a disruption that lasted more than 120 minutes may be corrected at any time.
    do:
      - >-
        UPDATE ridership SET trips_run = trips_run + :lost_trips - :trips WHERE line_id = :line_id AND
        service_date = :start_date
      - UPDATE disruptions SET lost_trips = :trips WHERE id = :disruption_id
    returns: SELECT reference, controller_id, duration, lost_trips FROM disruptions WHERE id = :disruption_id
    examples: >-
      SELECT reference AS disruption_reference, lost_trips + 2 + id % 2 AS trips
      FROM disruptions WHERE start_date >= '2025-09-01'
    asked:
      - correct the number of lost trips to {trips} for {disruption_reference}
      - record that {trips} trips were actually lost in {disruption_reference}
      - correct the number of lost trips for {disruption_reference}

  correct_controller:
    description: Correct which controller handled a disruption.
    parameters:
      disruption_reference: {refers_to: disruptions.reference}
      controller_name: {refers_to: controllers.name}
    let:
      - >-
        SELECT d.id AS disruption_id, line_id, start_date, start_time, duration, lost_trips, controller_id,
        depot_id
        FROM disruptions d JOIN lines l ON l.id = line_id WHERE reference = :disruption_reference
      - >-
        SELECT id AS new_controller_id, depot_id AS controller_depot
        FROM controllers WHERE name = :controller_name
    requires:
      - sql: SELECT :new_controller_id <> :controller_id
        error: >-
          {controller_name} is already on the log.
    policy:
      - sql: SELECT :controller_depot = :depot_id
        rule: A disruption is logged only to a controller from the depot that operates its line.
    do:
      - UPDATE disruptions SET controller_id = :new_controller_id WHERE id = :disruption_id
    returns: SELECT reference, controller_id, duration, lost_trips FROM disruptions WHERE id = :disruption_id
    examples: >-
      SELECT reference AS disruption_reference, c.name AS controller_name
      FROM disruptions d JOIN controllers c ON c.id = 1 + (controller_id + iif(d.id % 4, 7, 8)) % 24 WHERE
      start_date >= '2025-09-01'
    asked:
      - record that {controller_name} handled {disruption_reference}
      - put {controller_name} down as the controller for {disruption_reference}
      - correct the record of who handled {disruption_reference}
    in_bulk:
      - words: every disruption on {line} in {start_date.month}
        asked: put {controller_name} down as the controller for {disruption_reference}

  record_odometer:
    description: Record a vehicle's odometer reading.
    parameters:
      fleet_number: {refers_to: vehicles.fleet_number}
      reading_km: {type: integer, minimum: 1}
    let: SELECT odometer_km FROM vehicles WHERE fleet_number = :fleet_number
    requires:
      - sql: SELECT :reading_km > :odometer_km
        error: The reading must be above the last one, {odometer_km} km.
    policy:
      - sql: SELECT :reading_km - :odometer_km <= 6000
        rule: A reading more than 6,000 km above the last one is entered only by the fleet engineer.
    do:
      - UPDATE vehicles SET odometer_km = :reading_km WHERE fleet_number = :fleet_number
    returns: SELECT fleet_number, odometer_km FROM vehicles WHERE fleet_number = :fleet_number
    examples: >-
      SELECT fleet_number, CAST(odometer_km + 900 + id * 431 % 7000 AS INTEGER) AS reading_km FROM vehicles
    asked:
      - record an odometer reading of {reading_km} km for {fleet_number}
      - update the odometer of {fleet_number} to {reading_km} km
      - enter the new odometer reading for {fleet_number}

  fit_shelter:
    description: Approve a shelter for a stop, and mark the stop as sheltered.
    parameters:
      stop_name: {refers_to: stops.name}
    let: >-
      SELECT id AS stop_id, fare_zone, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE name = :stop_name
    requires:
      - sql: SELECT NOT :is_sheltered
        error: >-
          {stop_name} already has a shelter.
        claim: "{stop_name} has no shelter. Could you approve one?"
    policy:
      - sql: SELECT :is_step_free
        rule: A stop that is not step-free gets no shelter yet.
        instead: make_step_free
    do:
      - UPDATE stops SET is_sheltered = 1 WHERE id = :stop_id
    returns: SELECT name, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE id = :stop_id
    examples: SELECT name AS stop_name FROM stops WHERE NOT is_sheltered OR id % 12 = 0
    asked:
      - approve a shelter for {stop_name}
      - have a shelter put up at {stop_name}

  make_step_free:
    description: Approve a raised kerb for a stop, and mark the stop as step-free.
    parameters:
      stop_name: {refers_to: stops.name}
    let: >-
      SELECT id AS stop_id, fare_zone, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE name = :stop_name
    requires:
      - sql: SELECT NOT :is_step_free
        error: >-
          {stop_name} is already step-free.
    do:
      - UPDATE stops SET is_step_free = 1 WHERE id = :stop_id
    returns: SELECT name, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE id = :stop_id
    examples: SELECT name AS stop_name FROM stops WHERE NOT is_step_free OR id % 20 = 0
    asked:
      - make {stop_name} step-free
      - approve step-free access at {stop_name}

  add_cycle_spaces:
    description: Add cycle spaces at a stop.
    parameters:
      stop_name: {refers_to: stops.name}
      spaces: {type: integer, minimum: 1, maximum: 40, description: How many to add.}
    let: >-
      SELECT id AS stop_id, fare_zone, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE name = :stop_name
    policy:
      - sql: SELECT :cycle_spaces + :spaces <= 12
        rule: Cycle spaces are added only if the stop then has at most 12.
        claim: There's hardly any cycle parking at {stop_name}. Please add {spaces} spaces.
        unless:
          sql: SELECT :fare_zone = 'Outer' AND :cycle_spaces + :spaces <= 24
          rule: A stop in the Outer zone may be taken up to 24.
    do:
      - UPDATE stops SET cycle_spaces = cycle_spaces + :spaces WHERE id = :stop_id
    returns: SELECT name, cycle_spaces, is_sheltered, is_step_free FROM stops WHERE id = :stop_id
    examples: SELECT name AS stop_name, 2 + id % 4 * 2 AS spaces FROM stops
    asked:
      - add {spaces} cycle parking spaces at {stop_name}
      - put in room for {spaces} more bikes at {stop_name}
      - add some cycle parking spaces at {stop_name}

described:
  stops:
    named: the {} stop
  lines:
    named: the {}
  disruptions:
    one:
      - the disruption on {line} on {start_date}
      - the {start_date.latest} disruption on {line}

requests:
  one_more_trip_lost:
    tests: [find_target]
    cases: >-
      SELECT l.name AS line, l.id AS line_id, start_date AS day, reference, lost_trips
      FROM disruptions JOIN lines l ON l.id = line_id WHERE start_date >= '2025-09-15' GROUP BY l.id, start_date
      HAVING count(*) = 1
    asked:
      - The disruption on the {line} on {day} cost two more trips than we logged. Please put that right.
    reads: ['lines.name = :line', 'disruptions.line_id = :line_id']
    calls:
      - correct_lost_trips: SELECT :reference AS disruption_reference, :lost_trips + 2 AS trips

  top_up_a_lines_cycle_racks:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT l.name AS line, l.id AS line_id, value AS spaces
      FROM lines l, json_each('[4, 6, 8]') WHERE (SELECT count(*) FROM line_stops JOIN stops s ON s.id = stop_id
      WHERE line_id = l.id AND cycle_spaces < iif(fare_zone = 'Outer', 24, 12)) >= 6
    asked:
      - >-
        We have a grant for cycle parking along the {line}. Give every stop that it calls at {spaces} more spaces,
        or as many as our rules allow there if that is fewer.
    reads: ['lines.name = :line', 'line_stops.line_id = :line_id']
    calls:
      - add_cycle_spaces: >-
          SELECT name AS stop_name, min(:spaces, iif(fare_zone = 'Outer', 24, 12) - cycle_spaces) AS spaces
          FROM line_stops JOIN stops s ON s.id = stop_id WHERE line_id = :line_id AND cycle_spaces < iif(fare_zone
          = 'Outer', 24, 12)
