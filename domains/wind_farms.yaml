version: 1
catalogue: 1
title: Wind farms
topic: energy
description: >-
  The turbines of Skerrow Wind, a fictional operator of onshore wind farms, with their faults and their output
  on each day of 2024 and 2025.
dashboard:
  size: 76
  omit:
    - percent_of_output_days_by_turbine_farm_region
    - rank_turbine_farms_by_output_day_count
    - compare_output_day_count_by_turbine
    - count_output_days_by_turbine_farm
    - list_turbines_by_start_year_farm_and_model
    - list_turbines_by_farm_and_model
    - count_technicians_by_trade_hire_year_and_farm
    - count_faults_by_technician_and_turbine_farm
    - list_faults_by_technician_and_turbine_farm
    - get_ratio_of_farms_by_region
    - percent_of_models_by_maker
    - list_farms_by_region_and_opening_year
    - list_faults_by_component_turbine_and_technician
    - get_total_repair_cost_by_turbine_and_technician

constants:
  first_day: 2024-01-01
  # The share of rated power given over a day, for each whole m/s of its mean wind speed.
  power_curve: [0, 0, 0.005, 0.03, 0.08, 0.15, 0.25, 0.36, 0.48, 0.59, 0.69, 0.77, 0.84, 0.89, 0.92, 0.94,
      0.95, 0.95, 0.93, 0.89, 0.82, 0.72, 0.6, 0.46, 0.32, 0.2]
  # The median hours of a stop, and what may lie behind it.
  components:
    Pitch system: [5, [a flat backup battery, a sticking pitch valve, a worn slip ring]]
    Converter: [7, [a failed power module, low coolant pressure]]
    Yaw system: [5, [worn brake pads, a tripped yaw motor]]
    Sensors: [2, [a seized anemometer, a chafed signal cable]]
    Generator: [22, [worn brushes, a fluted bearing]]
    Gearbox: [40, [a pitted bearing, a failed oil pump]]
    Blades: [55, [lightning damage, a cracked trailing edge]]
  epithets: [Big, Wee, Auld, Bonnie, Braw, Canny, Dizzy, Gusty, Lanky, Breezy, Birling, Whistling, Steady,
      Merry, Mighty, Gentle, Restless, Spinning, Humming, Dancing, Sleepy, Blustery, Twirling, Lofty]

tables:
  farms:
    wording: {called: [wind farm, wind park]}
    rows:
      - [Carn Dubhag, CD, Highlands, 2016, 1.08, 2]
      - [Whinnyrig Moor, WM, Southern Uplands, 2012, 0.96, 1]
      - [Ness of Harrow, NH, Northern Isles, 2019, 1.17, 3]
      - [Black Kipp, BK, Southern Uplands, 2021, 1.0, 4]
      - [Meall Fuarach, MF, Highlands, 2023, 1.04, 5]
      - [Tullyvarren, TV, Grampian, 2014, 0.91, 2]
    relations:
      manager: {table: technicians, wording: {called: [site manager], asked: ["the person who manages {}"]}}
    columns:
      id: {}
      name: {role: name}
      prefix: {hidden: true}
      region: {role: category, wording: {having: ["located in the {} region"]}}
      opening_year:
        role: year
        wording: {called: [first year of operation], having: ["opened {}"], most: [newest], least: [oldest]}
      exposure: {type: number, hidden: true}
      usual_model: {type: integer, hidden: true}
      capacity:
        role: amount
        unit: MW
        make: "round(rows('turbines', farm_id=id) | sum(attribute='kilowatts') / 1000, 1)"
        wording:
          called: [installed power]
          having: ["with {} of installed power"]
          most: [highest-capacity]
          least: [lowest-capacity]
      manager_id: {withheld: true, make: "pick(rows('technicians', farm_id=id))"}
      landowner:
        withheld: true
        unique: true
        make: >-
          pick(['Auchenlarg', 'Balvorran', 'Corrieval', 'Drumnessie', 'Inverhallow']) ~ ' ' ~ pick(['Estate',
          'Land Trust', 'Grazings'])
        wording: {called: [landlord], asked: ["the owner of the land under {}"]}

  models:
    wording: {called: [turbine model, turbine design]}
    rows:
      - [Aeolund A82, Aeolund, 2000, 82]
      - [Aeolund A101, Aeolund, 2500, 101]
      - [Stormark S112, Stormark, 3300, 112]
      - [Stormark S126, Stormark, 3800, 126]
      - [Ventara T140, Ventara, 4500, 140]
    relations:
      specialist:
        table: technicians
        wording: {called: [in-house expert], asked: ["the person who is our expert on {}"]}
    columns:
      id: {}
      name: {role: name}
      maker: {role: category, wording: {called: [manufacturer], having: ["built by {}"]}}
      rated_power:
        role: measure
        type: integer
        unit: kW
        wording:
          called: [nameplate rating]
          having: ["with a nameplate rating of {}"]
          most: [most powerful]
          least: [least powerful]
      rotor_diameter:
        role: measure
        type: integer
        unit: m
        wording: {called: [rotor span], having: ["with a rotor span of {}"]}
      specialist_id: {withheld: true, make: "pick(rows('technicians'))"}

  turbines:
    wording: {called: [machine]}
    rows: 54
    relations:
      farm: {table: farms, wording: {asked: ["the wind farm where {} stands"], having: ["sited at {}"]}}
      model: {table: models, wording: {asked: ["the turbine design of {}"], having: ["with {} as the model"]}}
      inspector:
        table: technicians
        wording: {asked: ["the person who inspected {}"], having: ["inspected by {}"]}
    let:
      kilowatts: "model.rated_power"
      full_day: "kilowatts * 24 * number(0.93, 0.99) / 1000"
      shelter: "farm.exposure * number(0.96, 1.04)"
    columns:
      id: {}
      tag:
        role: code
        make: >-
          farm.prefix ~ '-%02d' % (1 + (rows('turbines', farm_id=farm_id) | map(attribute='id') |
          list).index(id))
      farm_id: {make: "n if n <= 6 else pick(rows('farms'), skew=0.3)"}
      model_id: {make: "farm.usual_model"}
      hub_height:
        role: measure
        type: integer
        unit: m
        make: "round(model.rotor_diameter * 0.7 / 5) * 5 + pick([5, 10, 20])"
        wording:
          called: [tower height]
          having: ["with a tower height of {}"]
          most: [tallest]
          least: [shortest]
      start_date:
        role: date
        make: "day(farm.opening_year ~ '-03-01', farm.opening_year ~ '-10-31')"
        wording: {called: [commissioning date], having: ["commissioned {}"], most: [newest], least: [oldest]}
      inspector_id: {withheld: true, make: "pick(rows('technicians'))"}
      nickname:
        withheld: true
        unique: true
        make: "pick(epithets) ~ ' ' ~ fake('first_name', 'en_GB')"
        wording: {called: [local nickname], asked: ["the name that schoolchildren gave to {}"]}

  technicians:
    wording: {called: [fitter], person: true}
    rows: 24
    relations:
      farm:
        table: farms
        wording: {called: [home site], asked: ["the wind farm where {} is based"], having: ["based at {}"]}
      training_farm:
        table: farms
        wording:
          called: [training site]
          asked: ["the wind farm where {} was trained"]
          having: ["trained at {}"]
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      farm_id: {make: "(n - 1) % 6 + 1 if n <= 12 else pick(rows('farms'), skew=0.4)"}
      trade:
        role: category
        make: "pick({'Mechanical': 3, 'Electrical': 3, 'Rope access': 1})"
        wording: {called: [discipline], having: ["in the {} discipline"]}
      hire_date:
        role: date
        make: "day('2014-11-03', '2023-10-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      training_farm_id:
        withheld: true
        make: "pick(rows('farms') | selectattr('opening_year', 'lt', hire_date.year) | list)"

  faults:
    wording: {called: [stoppage, breakdown]}
    rows: {each: turbine, count: "integer(5, 16)"}
    relations:
      turbine: {table: turbines, wording: {asked: ["the machine stopped by {}"], having: ["logged on {}"]}}
      technician:
        table: technicians
        wording:
          called: [attending technician]
          asked: ["the person who attended {}"]
          having: ["attended by {}"]
    let:
      first_hour: "period * 43 * 24 + integer(0, 25 * 24)"
      last_hour: "first_hour + downtime"
    columns:
      id: {}
      reference:
        role: code
        make: "'F-' ~ turbine.tag ~ start_time.strftime('-%y%m%d')"
        wording: {called: [ticket number]}
      turbine_id: {}
      # A turbine has at most one fault in each period of 43 days, so no two overlap.
      period: {type: integer, hidden: true, unique: [turbine_id], make: "integer(0, 16)"}
      component:
        role: category
        make: "pick(components | list, skew=0.5)"
        wording: {called: [subsystem], having: ["traced to the {} subsystem"]}
      start_time:
        role: date
        make: "midnight(first_day) + minutes(first_hour * 60)"
        wording: {having: ["with a start {}"], most: [most recent], least: [earliest]}
      end_time: {role: detail, make: "start_time + minutes(downtime * 60)"}
      downtime:
        role: amount
        type: integer
        unit: hours
        make: "min(1 + skewed(components[component][0], 0.9), 400)"
        wording:
          called: [length of downtime]
          having: ["with {} of downtime"]
          most: [longest]
          least: [shortest]
      # A short stop is reset from the control room.
      technician_id: {make: "pick(rows('technicians', farm_id=turbine.farm_id)) if downtime > 3 else none"}
      repair_cost:
        role: amount
        type: integer
        unit: GBP
        make: "round((250 + downtime * skewed(110, 0.5)) / 10) * 10 if technician_id else 0"
        wording: {called: [repair bill], having: ["with a repair bill of {}"], most: [costliest]}
      root_cause:
        withheld: true
        make: "pick(components[component][1]) if downtime > 12 else none"
        wording: {called: [underlying cause]}

  daily_output:
    noun: output day
    wording: {called: [daily production record]}
    rows: {each: turbine, count: "731"}
    key: [turbine_id, date]
    relations:
      turbine: {table: turbines, wording: {having: ["logged for {}"]}}
    let:
      # The weather is drawn for the first turbine, and the rest share it. It lingers, and is wilder in
      # winter.
      weather: >-
        rows('daily_output', turbine_id=1)[nth - 1].weather if turbine_id > 1 else 0.5 * (previous.weather if
        previous else 8) + 0.5 * skewed(6.1 + 1.6 * season(date, 1), 0.55)
      fault: "rows('faults', turbine_id=turbine_id, period=(nth - 1) // 43)"
    columns:
      turbine_id: {}
      date:
        role: date
        make: "first_day + days(nth - 1)"
        wording: {having: ["dated {}"], most: [most recent]}
      energy:
        role: amount
        unit: MWh
        make: >-
          round(turbine.full_day * run_time / 24 * (power_curve[wind_speed | int] * (1 - wind_speed % 1) +
          power_curve[wind_speed | int + 1] * (wind_speed % 1)), 2)
        wording:
          called: [energy yield]
          having: ["with {} generated"]
          most: [most productive]
          least: [least productive]
      wind_speed:
        role: measure
        unit: m/s
        make: "round(min(weather * turbine.shelter * number(0.92, 1.08), 24.9), 1)"
        wording: {having: ["with a wind speed of {}"], most: [windiest], least: [calmest]}
      run_time:
        role: measure
        type: integer
        phrase: available time
        unit: hours
        make: >-
          24 - max(0, min(fault[0].last_hour, nth * 24) - max(fault[0].first_hour, nth * 24 - 24)) if fault
          else 24
        wording: {called: [uptime], having: ["with {} of uptime"]}

glossary:
  kite day: {table: daily_output, column: wind_speed, test: above, value: 15, document: control-room-terms.md}
  banner day: {table: daily_output, column: energy, test: above, value: 80, document: control-room-terms.md}
  skyline turbine:
    {table: turbines, column: hub_height, test: above, value: 90, document: control-room-terms.md}
  long stand: {table: faults, column: downtime, test: above, value: 48, document: fault-policy.md}
  rope job: {table: faults, column: component, value: Blades, document: fault-policy.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  credit_repair:
    description: Take a credit from the turbine's maker off the repair cost of a fault.
    parameters:
      fault_reference: {refers_to: faults.reference}
      amount: {type: integer, minimum: 1, description: In whole pounds.}
    let: >-
      SELECT f.component AS old_component, f.start_time, f.repair_cost
      FROM faults f JOIN turbines t ON t.id = f.turbine_id WHERE reference = :fault_reference
    requires:
      - sql: SELECT :amount <= :repair_cost
        error: The repair cost only £{repair_cost}.
    policy:
      - sql: SELECT date(:start_time) >= date('now', '-12 months')
        rule: A credit is taken only on a fault that started no more than 12 months before today.
        unless:
          sql: SELECT :old_component IN ('Gearbox', 'Generator')
          rule: A credit on a Gearbox or Generator fault may be taken at any age.
        replaces:
          sql: SELECT date(:start_time) >= date('now', '-6 months')
          rule: A credit is taken only on a fault that started no more than 6 months before today.
          since: 2025-09-08
    do:
      - UPDATE faults SET repair_cost = repair_cost - :amount WHERE reference = :fault_reference
    returns: SELECT reference, repair_cost FROM faults WHERE reference = :fault_reference
    examples: >-
      SELECT reference AS fault_reference, 100 + id % 4 * 50 AS amount FROM faults
      WHERE start_time >= '2024-07-01' AND (repair_cost > 0 OR id % 4 = 0)
    asked:
      - apply a manufacturer's credit of £{amount} to the repair cost of {fault_reference}
      - credit £{amount} against the repair cost of {fault_reference}
      - apply the manufacturer's credit to the repair cost of {fault_reference}
    in_bulk:
      - every fault on {turbine}
      - every {component.lower} fault in {start_time.month}

  reclassify_fault:
    description: Put a fault down to another component.
    parameters:
      fault_reference: {refers_to: faults.reference}
      component:
        enum: [Pitch system, Converter, Yaw system, Sensors, Generator, Gearbox, Blades]
        said:
          Pitch system: [the pitch system]
          Converter: [the converter]
          Yaw system: [the yaw system]
          Sensors: [the sensors]
          Generator: [the generator]
          Gearbox: [the gearbox]
          Blades: [the blades]
    let: >-
      SELECT f.component AS old_component, f.downtime FROM faults f JOIN turbines t ON t.id = f.turbine_id
      WHERE reference = :fault_reference
    requires:
      - sql: SELECT :component <> :old_component
        error: The fault is already put down to {component}.
    policy:
      - sql: SELECT :downtime <= 12
        rule: A fault with more than 12 hours of downtime has had a written review, and is not reclassified.
    do:
      - UPDATE faults SET component = :component WHERE reference = :fault_reference
    returns: SELECT reference, component FROM faults WHERE reference = :fault_reference
    examples: >-
      SELECT reference AS fault_reference, CASE id % 5 WHEN 0 THEN 'Pitch system' WHEN 1 THEN 'Converter' WHEN
      2 THEN 'Yaw system' WHEN 3 THEN 'Sensors' ELSE 'Generator' END AS component FROM faults
    asked:
      - reclassify {fault_reference} as a problem with {component}
      - correct the component recorded for {fault_reference}
    in_bulk:
      - words: every fault on {turbine} in {start_time.month}
        asked: reclassify {fault_reference} as a problem with {component}

  correct_attendance:
    description: Correct which technician attended a fault.
    parameters:
      fault_reference: {refers_to: faults.reference}
      technician_name: {refers_to: technicians.name}
    let:
      - >-
        SELECT f.downtime, f.technician_id AS old_technician_id, t.farm_id
        FROM faults f JOIN turbines t ON t.id = f.turbine_id WHERE reference = :fault_reference
      - SELECT id AS new_technician_id, farm_id AS home_farm_id FROM technicians WHERE name = :technician_name
    requires:
      - sql: SELECT :downtime > 3
        error: That stop was reset from the control room, and nobody attended.
      - sql: SELECT :new_technician_id <> :old_technician_id
        error: "{technician_name} is already named on it."
    policy:
      - sql: SELECT :home_farm_id = :farm_id
        rule: The technician named on a fault must be based at the turbine's farm.
    do:
      - UPDATE faults SET technician_id = :new_technician_id WHERE reference = :fault_reference
    returns: SELECT reference, technician_id FROM faults WHERE reference = :fault_reference
    examples: >-
      SELECT reference AS fault_reference, c.name AS technician_name
      FROM faults f JOIN turbines t ON t.id = f.turbine_id JOIN technicians c ON c.farm_id = t.farm_id OR c.id
      = f.id % 24 WHERE start_time >= '2025-07-01' AND c.id <> coalesce(f.technician_id, 0)
    asked:
      - record {technician_name} as the technician who attended {fault_reference}
      - change the attending technician for {fault_reference} to {technician_name}

  correct_energy:
    description: Correct the energy that a turbine made on one day, from its meter.
    parameters:
      turbine_tag: {refers_to: turbines.tag}
      day: {type: date}
      energy: {type: number, minimum: 0, description: In MWh.}
    let:
      - >-
        SELECT t.id AS turbine_id, m.rated_power FROM turbines t JOIN models m ON m.id = t.model_id
        WHERE tag = :turbine_tag
      - >-
        SELECT energy AS old_energy, run_time, wind_speed FROM daily_output
        WHERE turbine_id = :turbine_id AND date = :day
    requires:
      - sql: SELECT :old_energy <> :energy
        error: There is no output for that day, or it already has that figure.
      - sql: SELECT :energy <= iif(:wind_speed > 1, :rated_power * :run_time / 1000.0, 0)
        error: The turbine could not have made that much on that day.
    policy:
      - sql: SELECT :day >= date('now', '-60 days')
        rule: A day's energy is corrected no more than 60 days after that day.
    do:
      - UPDATE daily_output SET energy = :energy WHERE turbine_id = :turbine_id AND date = :day
    returns: SELECT date, energy, run_time FROM daily_output WHERE turbine_id = :turbine_id AND date = :day
    examples: >-
      SELECT tag AS turbine_tag, date AS day, round(energy * 0.96 + 0.3, 1) AS energy
      FROM turbines JOIN daily_output ON turbine_id = id
      WHERE date >= '2025-10-05' AND (id + substr(date, 9)) % 11 = 0
    asked:
      - correct the output of {turbine_tag} on {day} to {energy} MWh
      - record that {turbine_tag} actually produced {energy} MWh on {day}
      - correct the output figure for {turbine_tag} on {day}

  transfer_technician:
    description: Base a technician at another farm.
    parameters:
      technician_name: {refers_to: technicians.name}
      farm_name: {refers_to: farms.name}
    let: SELECT id AS technician_id, farm_id AS old_farm_id FROM technicians WHERE name = :technician_name
    requires:
      - sql: SELECT (SELECT id FROM farms WHERE name = :farm_name) <> :old_farm_id
        error: "{technician_name} is already based there."
    policy:
      - sql: SELECT (SELECT count(*) FROM technicians WHERE farm_id = :old_farm_id) > 3
        rule: A technician is moved only if at least 3 others stay at the farm that they leave.
        claim: >-
          {technician_name}'s present wind farm has people to spare, so please transfer them to
          {farm_name.bare}.
    do:
      - >-
        UPDATE technicians SET farm_id = (SELECT id FROM farms WHERE name = :farm_name)
        WHERE id = :technician_id
    returns: SELECT name, farm_id FROM technicians WHERE id = :technician_id
    examples: SELECT t.name AS technician_name, f.name AS farm_name FROM technicians t, farms f
    asked:
      - transfer {technician_name} to {farm_name.bare}
      - base {technician_name} at {farm_name.bare} from now on

described:
  faults:
    one:
      - the {start_time.latest} fault on {turbine}
      - the fault on {turbine} on {start_time}
      - the {component.lower} fault on {turbine}
    above:
      repair_cost: any repair that cost more than £{}

requests:
  credit_the_last_repair:
    tests: [find_target]
    cases: >-
      SELECT tag, t.id AS turbine_id, lower(component) AS part, reference, max(start_time) AS latest,
      repair_cost / 2 AS amount FROM faults f JOIN turbines t ON t.id = f.turbine_id
      WHERE component <> 'Sensors' AND component <> 'Blades' GROUP BY t.id, component HAVING repair_cost > 0
    asked:
      - >-
        The maker has agreed to pay half the repair cost of the latest {part} fault on {tag}. Please take that
        credit off.
    reads: ["turbines.tag = :tag", "faults.turbine_id = :turbine_id"]
    calls:
      - credit_repair: SELECT :reference AS fault_reference, :amount AS amount

  settle_with_the_maker:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT m.name AS farm, m.id AS farm_id, lower(component) AS part, component
      FROM faults f JOIN turbines t ON t.id = f.turbine_id JOIN farms m ON m.id = t.farm_id
      WHERE repair_cost > 0 AND component NOT IN ('Sensors', 'Blades')
      GROUP BY m.id, component HAVING sum(start_time >= '2024-12-31' OR component IN ('Gearbox', 'Generator'))
      BETWEEN 5 AND 16
    asked:
      - >-
        The maker will refund a tenth of the repair cost of every {part} fault that we have logged at {farm}.
        Take the credit on each one where our rules allow it.
    reads: ["farms.name = :farm", "turbines.farm_id = :farm_id", "faults.component = :component"]
    calls:
      - credit_repair: >-
          SELECT reference AS fault_reference, repair_cost / 10 AS amount
          FROM faults f JOIN turbines t ON t.id = f.turbine_id
          WHERE farm_id = :farm_id AND component = :component AND repair_cost > 0
