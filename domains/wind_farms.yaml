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
