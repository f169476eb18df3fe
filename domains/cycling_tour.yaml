version: 1
catalogue: 1
title: Cycling tour
topic: sport
description: The teams, routes and results of six editions of the Tour of Valdessa, a fictional stage race.
dashboard:
  size: 156
  omit:
    - percent_of_editions_by_year
    - percent_of_teams_by_founding_year
    - list_teams_by_country_and_founding_year
    - count_riders_by_team
    - rank_teams_by_rider_count
    - compare_rider_count_by_team
    - count_stages_by_edition
    - rank_editions_by_stage_count
    - compare_stage_count_by_edition
    - percent_of_stages_by_edition_year
    - count_stages_by_terrain_edition_and_start_town
    - list_stages_by_terrain_edition_and_start_town
    - rank_editions_by_entry_count
    - get_average_total_time_by_edition_and_rider
    - list_entries_by_outcome_edition_and_rider
    - rank_entries_by_total_time_for_edition
    - rank_entries_by_overall_place_number_for_rider
    - count_entries_by_edition
    - compare_entry_count_by_edition
    - percent_of_results_by_stage_terrain
    - rank_results_by_points
    - count_results_per_stage_terrain
    - get_total_result_points_by_stage
    - get_result_with_max_points
    - list_results_above_average_points
    - get_ratio_of_results_by_stage_terrain
    - percent_of_results_by_rider_home_country
    - rank_results_by_position_number
    - list_results_by_stage_start_town
    - search_editions_by_name
    - get_edition_year
    - rank_stages_by_result_count
    - count_editions_by_year_range
    - count_teams_by_country_and_founding_year
    - count_stages_per_edition_year
    - list_stages_by_year_terrain_and_finish_town
    - get_total_result_points_by_stage_date_range
    - list_results_with_points_above
    - list_results_with_points_below
    - list_results_by_points_range

constants:
  locales: {France: fr_FR, Belgium: fr_FR, Italy: it_IT, Spain: es_ES, Colombia: es_ES}
  sponsor_starts: [Al, Bre, Cor, Del, Er, Fal, Gri, Hel, Ist, Jor, Lum, Mer, Nor, Or, Pra, Quil, Sol, Tev]
  sponsor_ends: [vexa, dano, mont, tura, lix, vento, dara, quist, mira, tello]
  trades: [Bank, Energy, Telecom, Coffee, Floors, Insurance, Foods, Logistics]
  # For each terrain: shortest and longest distance, the winner's speed, and the seconds between riders.
  terrains:
    Flat: [165, 215, 44, 40]
    Hilly: [150, 195, 41, 260]
    Mountain: [120, 175, 35, 900]
    Time trial: [18, 38, 49, 130]
  # How well each speciality goes on each terrain; lower is better.
  handicaps:
    Flat: {Sprinter: 0.15, Puncheur: 0.7, Rouleur: 0.7, Climber: 1, All-rounder: 0.9}
    Hilly: {Sprinter: 1.4, Puncheur: 0.35, Rouleur: 1, Climber: 0.7, All-rounder: 0.5}
    Mountain: {Sprinter: 2, Puncheur: 1.1, Rouleur: 1.5, Climber: 0.35, All-rounder: 0.45}
    Time trial: {Sprinter: 1.3, Puncheur: 1.1, Rouleur: 0.4, Climber: 1.3, All-rounder: 0.5}
  weights: {Sprinter: 76, Puncheur: 67, Rouleur: 75, Climber: 59, All-rounder: 66}
  points_scale: [50, 35, 25, 20, 16, 12, 9, 6, 4, 2]

tables:
  editions:
    rows:
      - [2020, 2020-09-05]
      - [2021, 2021-06-05]
      - [2022, 2022-06-04]
      - [2023, 2023-06-03]
      - [2024, 2024-06-01]
      - [2025, 2025-06-07]
    let:
      standings: >-
        rows('entries', edition_id=id, outcome='Finished') | sort(attribute='total_time')
        | map(attribute='id') | list
    columns:
      id: {}
      name: {role: name, make: "'Valdessa ' ~ year"}
      year: {role: year, wording: {having: ["held {}"], most: [most recent], least: [earliest]}}
      start_date: {}
      prize_fund:
        role: amount
        unit: EUR
        make: "380000 + n * 25000 + integer(0, 4) * 5000"
        wording: {called: [purse], having: ["with a purse of {}"], most: [richest]}
      mascot:
        withheld: true
        unique: true
        make: "pick(['Pico', 'Bruna', 'Tito', 'Lela']) ~ ' the ' ~ pick(['Marmot', 'Ibex', 'Hoopoe', 'Lynx'])"

  towns:
    # Four to a band of altitude. The stages find their towns by this order.
    rows: [[Portavela, Marenna], [Sant Orel, Marenna], [Calduna, Marenna], [Riva Selmo, Marenna],
      [Belcastra, Piana], [Orvenne, Piana], [Tessaro, Piana], [Villadora, Collina],
      [Montarel, Collina], [Ceravo, Collina], [Pradelune, Collina], [Roccabrin, Collina],
      [Aldevaux, Alta Serra], [Nevaro, Alta Serra], [Val Corvin, Alta Serra], [Sarnezza, Alta Serra]]
    columns:
      id: {}
      name: {role: name}
      province: {role: category, wording: {having: ["situated in {}"]}}
      altitude:
        role: measure
        type: integer
        unit: m
        make: "[15, 140, 480, 1350][(n - 1) // 4] * number(0.7, 1.3)"
        wording: {called: [elevation], having: ["with an elevation of {}"], most: [highest-lying]}
      population:
        role: amount
        type: integer
        make: "round([60000, 45000, 14000, 3000][(n - 1) // 4] * skewed(1, 0.5), -2)"
        wording: {called: [number of inhabitants], having: ["with {} inhabitants"], most: [most populous]}
      local_dish:
        withheld: true
        make: "pick(['chestnut soup', 'almond tart', 'saffron rice', 'bean stew', 'walnut bread'])"
        wording: {called: [culinary speciality]}

  climbs:
    wording: {called: [ascent]}
    rows:
      - [Col de Varenque, 18.4, 7.4]
      - [Passo Corvino, 21.2, 6.9]
      - [Alto de Nevaro, 13.6, 8.8]
      - [Col du Lauzier, 12.1, 6.8]
      - [Monte Sarnel, 9.8, 8.1]
      - [Passo della Brina, 14.5, 5.9]
      - [Puerto de Almira, 10.7, 6.4]
      - [Col des Aigrettes, 8.2, 6.6]
      - [Colle Ceravo, 6.4, 5.7]
      - [Alto del Molino, 5.1, 6.9]
      - [Muro di Roccabrin, 1.9, 11.8]
      - [Rampe de Pradelune, 3.6, 6.2]
      - [Poggio Tessaro, 4.2, 4.9]
      - [Capo Selmo, 2.4, 5.1]
      - [Rampe du Phare, 1.6, 6.5]
      - [Cima Dora, 2.8, 4.4]
    relations:
      record_holder:
        table: riders
        wording: {asked: ["the cyclist with the fastest time up {}"]}
    columns:
      id: {}
      name: {role: name}
      length: {role: measure, unit: km, wording: {having: ["with a length of {}"], most: [longest]}}
      gradient:
        role: measure
        unit: percent
        wording: {called: [slope], having: ["with a slope of {}"], most: [steepest], least: [gentlest]}
      gain:
        role: measure
        phrase: height gain
        type: integer
        unit: m
        make: "length * gradient * 10"
        wording: {called: [vertical rise], having: ["with a vertical rise of {}"]}
      category:
        role: category
        make: >-
          'Special' if gain > 1100 else 'First' if gain > 650 else 'Second' if gain > 300
          else 'Third' if gain > 180 else 'Fourth'
        wording: {having: ["in the {} category"]}
      nickname:
        withheld: true
        unique: true
        make: >-
          'the ' ~ pick(['Grey', 'Old', 'Broken', 'Silent', 'Crooked']) ~ ' '
          ~ pick(['Staircase', 'Judge', 'Anvil', 'Widow', 'Chimney', 'Serpent'])
        wording: {called: [popular name], having: ["known to fans as {}"]}
      record_holder_id: {withheld: true, make: "pick(rows('riders', speciality='Climber'))"}

  teams:
    wording: {called: [squad]}
    rows: 16
    relations:
      training_base:
        table: towns
        wording: {asked: ["the town that hosts the training camp of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(sponsor_starts) ~ pick(sponsor_ends) ~ ' ' ~ pick(trades)"
      country:
        role: category
        make: "pick(locales | list, skew=0.3)"
        wording: {called: [country of registration], having: ["registered in {}"]}
      founding_year:
        role: year
        make: "integer(1981, 2017)"
        wording: {having: ["founded {}"], least: [oldest]}
      budget:
        role: amount
        unit: million EUR
        make: "number(6, 32, 1)"
        wording: {having: ["with a budget of {}"], most: [best-funded]}
      bike_supplier:
        withheld: true
        make: "pick(['Ferrant', 'Ostrava Cycles', 'Velmont', 'Cadenza Bikes', 'Tarrow'])"
        wording: {called: [bicycle supplier], asked: ["the make of bicycle ridden by {}"]}
      training_base_id: {withheld: true}

  riders:
    wording: {called: [cyclist], person: true}
    rows: {each: team, count: "10"}
    relations:
      team: {table: teams, wording: {asked: ["the squad that employs {}"], having: ["signed to {}"]}}
      favourite_climb:
        table: climbs
        wording: {asked: ["the ascent best loved by {}"]}
    let:
      talent: skewed(1, 0.25) * (1.2 - team.budget / 100)
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name_male', locales[nationality]) ~ ' ' ~ fake('last_name', locales[nationality])
      team_id: {}
      nationality:
        role: category
        phrase: home country
        make: "team.country if chance(0.55) else pick(locales | list)"
        wording: {called: [country of origin], having: ["from {}"]}
      speciality:
        role: category
        make: "(weights | list)[nth - 1] if nth <= 5 else pick(weights | list)"
        wording: {called: [riding style], having: ["classed as {}"]}
      birth_date:
        role: date
        make: "day('1987-01-01', '2000-12-31')"
        wording: {called: [date of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      weight:
        role: measure
        unit: kg
        make: "round(normal(weights[speciality], 2.5), 1)"
        wording: {having: ["with a weight of {}"], most: [heaviest], least: [lightest]}
      first_sport:
        withheld: true
        make: "pick(['football', 'rowing', 'speed skating', 'ski touring', 'swimming', 'athletics'])"
        wording: {asked: ["the sport practised before cycling by {}"]}
      favourite_climb_id: {withheld: true, make: "pick(rows('climbs'), skew=0.5)"}

  stages:
    rows: {each: edition, count: "8"}
    relations:
      edition: {table: editions, wording: {having: ["raced in {}"]}}
      start_town:
        table: towns
        wording: {called: [departure town], having: ["with a start in {}"]}
      finish_town:
        table: towns
        wording: {called: [arrival town], having: ["with a finish in {}"]}
    let:
      arrival: >-
        ({'Flat': [1, 2, 3, 4, 5, 6, 7, 8], 'Hilly': [9, 10, 11, 12], 'Mountain': [13, 14, 15, 16],
        'Time trial': [5, 6, 7, 8]}[terrain])
      field: rows('entries', edition_id=edition_id) | selectattr('stages_done', 'ge', number) | list
      placings: rows('results', stage_id=id) | sort(attribute='effort') | map(attribute='n') | list
      best_effort: rows('results', stage_id=id) | map(attribute='effort') | min
      winning_time: round(distance / (terrains[terrain][2] * number(0.95, 1.05)) * 3600)
    columns:
      id: {}
      code: {role: code, make: "edition.year ~ '-S' ~ nth"}
      edition_id: {}
      number: {type: integer, phrase: sequence number, make: "nth"}
      date:
        role: date
        make: "edition.start_date + days(nth - 1)"
        wording: {called: [race day], having: ["run {}"], most: [most recent]}
      terrain:
        role: category
        make: >-
          ['Flat', pick(['Flat', 'Hilly']), 'Hilly', 'Time trial', pick(['Flat', 'Hilly']), 'Mountain',
          'Mountain', pick(['Flat', 'Hilly'])][nth - 1]
        wording: {called: [profile], having: ["with a {} profile"]}
      start_town_id:
        make: >-
          integer(5, 8) if terrain == 'Time trial' else previous.finish_town_id if previous else integer(1, 4)
      finish_town_id:
        make: >-
          start_town_id if terrain == 'Time trial' else pick(arrival | reject('eq', start_town_id) | list)
      distance:
        role: amount
        unit: km
        make: "number(terrains[terrain][0], terrains[terrain][1], 1)"
        wording: {having: ["run over a distance of {}"], most: [longest], least: [shortest]}

  stage_climbs:
    noun: summit crossing
    rows:
      each: stage
      count: >-
        {'Flat': integer(0, 1), 'Hilly': integer(2, 4), 'Mountain': integer(3, 4)}.get(stage.terrain, 0)
    key: [stage_id, climb_id]
    relations:
      stage: {table: stages, wording: {having: ["tackled on {}"]}}
      climb: {table: climbs, wording: {having: ["routed over {}"]}}
    columns:
      stage_id: {}
      climb_id:
        unique: [stage_id]
        make: "{'Flat': integer(13, 16), 'Hilly': integer(8, 14), 'Mountain': integer(1, 8)}[stage.terrain]"
      summit_km:
        type: number
        phrase: distance to the summit
        unit: km
        make: "round(stage.distance * (nth * 0.24 + number(-0.02, 0.02)), 1)"

  entries:
    noun: entry
    description: One rider's start in one edition, and how it ended.
    wording: {called: [race entry]}
    rows: {each: edition, count: "7 * rows('teams') | length"}
    relations:
      edition: {table: editions, wording: {having: ["registered for {}"]}}
      rider: {table: riders, wording: {asked: ["the cyclist named on {}"], having: ["made for {}"]}}
    let:
      squad: (nth - 1) // 7 + 1
    columns:
      id: {}
      bib:
        role: code
        phrase: bib number
        make: "'%d/%03d' % (edition.year, (squad - 1) * 10 + (nth - 1) % 7 + 1)"
      edition_id: {}
      rider_id: {unique: [edition_id], make: "pick(rows('riders', team_id=squad))"}
      outcome:
        role: category
        make: "pick({'Finished': 85, 'Abandoned': 13, 'Disqualified': 1})"
        wording: {having: ["recorded as {}"]}
      stages_done:
        role: detail
        type: integer
        phrase: completed stage count
        make: "8 if outcome == 'Finished' else pick([0, 1, 2, 3, 4, 5, 5, 5, 6, 6, 6, 7])"
        wording: {called: [number of stages completed], having: ["with {} stages completed"]}
      total_time:
        role: measure
        type: integer
        unit: seconds
        make: "rows('results', entry_number=id) | sum(attribute='time') if outcome == 'Finished' else none"
        wording: {called: [aggregate time], having: ["with an aggregate time of {}"]}
      overall_place:
        role: measure
        type: integer
        phrase: overall place number
        make: "edition.standings.index(id) + 1 if outcome == 'Finished' else none"
      exit_reason:
        withheld: true
        make: >-
          pick(['a broken collarbone', 'a stomach bug', 'concussion', 'knee pain', 'a fever', 'saddle sores'])
          if outcome == 'Abandoned' else pick(['holding a team car', 'dangerous riding'])
          if outcome == 'Disqualified' else none
        wording: {asked: ["the exit reason recorded for {}"]}

  results:
    wording: {called: [stage result]}
    rows: {each: stage, count: "stage.field | length"}
    key: [stage_id, rider_id]
    relations:
      stage: {table: stages, wording: {having: ["recorded on {}"]}}
      rider: {table: riders, wording: {having: ["achieved by {}"]}}
    let:
      entry_number: stage.field[nth - 1].id
      effort: handicaps[stage.terrain][rider.speciality] * rider.talent * skewed(1, 0.35)
      lost: (effort - stage.best_effort) * terrains[stage.terrain][3]
    columns:
      stage_id: {}
      rider_id: {make: "stage.field[nth - 1].rider_id"}
      points:
        role: amount
        type: integer
        make: "points_scale[position - 1] if position <= 10 else 0"
        wording: {called: [number of points], having: ["worth {} points"]}
      # On a flat stage the bunch is given the winner's time.
      gap:
        role: measure
        type: integer
        unit: seconds
        make: "max(0, lost - 35) * 6 if stage.terrain == 'Flat' else min(lost, stage.winning_time * 0.2)"
        wording: {called: [deficit to the winner], having: ["with a deficit of {}"]}
      position:
        role: measure
        type: integer
        phrase: position number
        make: "stage.placings.index(n) + 1"
        wording: {called: [finishing position number]}
      time:
        role: measure
        type: integer
        unit: seconds
        make: "stage.winning_time + gap"
        wording: {called: [riding time], having: ["with a riding time of {}"]}

tools:
  list_general_classification:
    description: List the riders who finished an edition, the winner first. Times are in seconds.
    sql: >-
      SELECT overall_place, riders.name AS rider_name, total_time FROM entries
      JOIN riders ON riders.id = rider_id JOIN editions ON editions.id = edition_id
      WHERE year = :year AND outcome = 'Finished' ORDER BY overall_place
    parameters:
      year: {type: integer, description: The year of the edition., example: 2024}
  list_stage_winners:
    description: List the winner of each stage of an edition, in race order.
    sql: >-
      SELECT code AS stage_code, terrain, riders.name AS rider_name FROM results
      JOIN stages ON stages.id = stage_id JOIN editions ON editions.id = edition_id
      JOIN riders ON riders.id = rider_id WHERE year = :year AND position = 1 ORDER BY date
    parameters:
      year: {type: integer, description: The year of the edition., example: 2024}

glossary:
  podium ride: {table: results, column: position, test: below, value: 4, document: race-jargon.md}
  gruppetto ride: {table: results, column: gap, test: above, value: 1200, document: race-jargon.md}
  marathon stage: {table: stages, column: distance, test: above, value: 185, document: race-jargon.md}
  featherweight: {table: riders, column: weight, test: below, value: 60, document: race-jargon.md}
  broom-wagon entry: {table: entries, column: outcome, value: Abandoned, document: race-regulations.md}
