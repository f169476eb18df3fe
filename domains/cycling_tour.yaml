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

now: 2025-06-14T18:00:00
write_tools: false

actions:
  give_time_penalty:
    description: >-
      Add seconds to a rider's time on a stage. The stage's positions, gaps and points, and the overall
      places, are worked out again.
    parameters:
      stage_code: {refers_to: stages.code}
      rider_name: {refers_to: riders.name}
      seconds: {type: integer, minimum: 1}
    let:
      - >-
        SELECT s.id AS stage_id, s.edition_id, s.terrain, e.year
        FROM stages s JOIN editions e ON e.id = s.edition_id WHERE s.code = :stage_code
      - >-
        SELECT rider_id FROM results
        WHERE stage_id = :stage_id AND rider_id = (SELECT id FROM riders WHERE name = :rider_name)
    requires:
      - sql: SELECT :rider_id IS NOT NULL
        error: "{rider_name} has no result on stage {stage_code}."
    policy:
      - sql: SELECT :year = 2025
        rule: The results of editions before 2025 are final, and take no penalty.
      - sql: SELECT :seconds <= 60
        rule: >-
          A time penalty of more than 60 seconds is given only by the full jury, and is never split into
          smaller ones.
        unless:
          sql: SELECT :terrain = 'Mountain' AND :seconds <= 120
          rule: On a Mountain stage, a penalty of up to 120 seconds may be given.
        replaces:
          sql: SELECT :seconds <= 30
          rule: A time penalty of more than 30 seconds is given only by the full jury.
          since: 2025-05-19
    do:
      - UPDATE results SET time = time + :seconds WHERE stage_id = :stage_id AND rider_id = :rider_id
      - >-
        UPDATE results SET position = o.place, gap = o.behind, points =
        coalesce(json_extract('[50, 35, 25, 20, 16, 12, 9, 6, 4, 2]', '$[' || (o.place - 1) || ']'), 0)
        FROM (SELECT rider_id AS rider, row_number() OVER (ORDER BY time, position) AS place, time - min(time)
        OVER () AS behind FROM results WHERE stage_id = :stage_id) o
        WHERE stage_id = :stage_id AND rider_id = o.rider
      - >-
        UPDATE entries SET total_time = total_time + :seconds
        WHERE edition_id = :edition_id AND rider_id = :rider_id
      - >-
        UPDATE entries SET overall_place = o.place
        FROM (SELECT id AS entry, row_number() OVER (ORDER BY total_time, bib) AS place FROM entries WHERE
        edition_id = :edition_id AND outcome = 'Finished') o WHERE id = o.entry
    returns: >-
      SELECT position, time, gap, points FROM results WHERE stage_id = :stage_id AND rider_id = :rider_id
    examples: >-
      SELECT s.code AS stage_code, r.name AS rider_name, CASE r.id % 5 WHEN 0 THEN 10 WHEN 1 THEN 20 WHEN 2
      THEN 40 WHEN 3 THEN 60 ELSE 90 END AS seconds
      FROM results x JOIN stages s ON s.id = x.stage_id JOIN riders r ON r.id = x.rider_id
      WHERE s.terrain <> 'Flat' AND x.position > 40 AND (s.date >= '2025' OR s.date >= '2024' AND r.id % 7 =
      0)
    asked:
      - give {rider_name} a penalty of {seconds} seconds on {stage_code}
      - add a penalty of {seconds} seconds to {rider_name.bare}'s time on {stage_code}
      - apply the commissaire's time penalty to {rider_name} on {stage_code}

  remeasure_stage:
    description: Correct the distance of a stage.
    parameters:
      stage_code: {refers_to: stages.code}
      distance: {type: number, minimum: 1, description: In kilometres.}
    let: >-
      SELECT s.id AS stage_id, s.distance AS old_distance FROM stages s JOIN editions e ON e.id = s.edition_id
      WHERE s.code = :stage_code
    requires:
      - sql: SELECT :distance <> :old_distance
        error: That is already its distance.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM stage_climbs WHERE stage_id = :stage_id AND summit_km > :distance)
        error: The stage would end before its last summit.
    policy:
      - sql: SELECT round(abs(:distance - :old_distance), 1) <= 2
        rule: A stage's distance is corrected by at most 2 km, up or down.
    do:
      - UPDATE stages SET distance = :distance WHERE id = :stage_id
    returns: SELECT code, distance FROM stages WHERE id = :stage_id
    examples: >-
      SELECT code AS stage_code, round(distance + d.value, 1) AS distance
      FROM stages, json_each('[-1.3, 0.7, 3.4]') d
    asked:
      - correct the distance of {stage_code} to {distance} km
      - record that {stage_code} has been remeasured at {distance} km
      - enter the remeasured distance of {stage_code}

  reclassify_exit:
    description: Change whether a rider who left the race abandoned it or was disqualified.
    parameters:
      bib: {refers_to: entries.bib}
      outcome:
        enum: [Abandoned, Disqualified]
        said:
          Abandoned: [an abandonment]
          Disqualified: [a disqualification]
    let: >-
      SELECT n.id AS entry_id, n.outcome AS old_outcome, e.year
      FROM entries n JOIN editions e ON e.id = n.edition_id WHERE n.bib = :bib
    requires:
      - sql: SELECT :old_outcome <> 'Finished'
        error: The rider with bib {bib} finished the race.
      - sql: SELECT :outcome <> :old_outcome
        error: That entry is already {outcome}.
    policy:
      - sql: SELECT :year >= 2023
        rule: An exit from an edition before 2023 is not reclassified.
    do:
      - UPDATE entries SET outcome = :outcome WHERE id = :entry_id
    returns: SELECT bib, outcome FROM entries WHERE id = :entry_id
    examples: >-
      SELECT bib, iif(outcome = 'Disqualified', 'Abandoned', 'Disqualified') AS outcome FROM entries
      WHERE outcome <> 'Finished' OR id % 50 = 0
    asked:
      - change the outcome of {bib} to {outcome}

  record_weight:
    description: Record a rider's weight.
    parameters:
      rider_name: {refers_to: riders.name}
      weight: {type: number, minimum: 40, maximum: 110, description: In kilograms.}
    let: SELECT id AS rider_id, weight AS old_weight FROM riders WHERE name = :rider_name
    requires:
      - sql: SELECT :weight <> :old_weight
        error: That is already his weight.
    policy:
      - sql: SELECT :weight >= 60 OR :weight > :old_weight
        rule: A fall in weight to below 60 kg is recorded only by the race doctor.
      - sql: SELECT round(abs(:weight - :old_weight), 1) <= 3
        rule: A change of more than 3 kg, up or down, is recorded only by the race doctor.
    do:
      - UPDATE riders SET weight = :weight WHERE id = :rider_id
    returns: SELECT name, weight FROM riders WHERE id = :rider_id
    examples: >-
      SELECT name AS rider_name, round(weight + CASE id % 7 WHEN 0 THEN -3.6 WHEN 1 THEN -2.1 WHEN 2 THEN -0.8
      WHEN 3 THEN 1.4 WHEN 4 THEN 2.5 WHEN 5 THEN 4.2 ELSE -1.5 END, 1) AS weight FROM riders
    asked:
      - record a weight of {weight} kg for {rider_name}
      - update {rider_name}'s weight to {weight} kg
      - enter this morning's weigh-in for {rider_name}

  set_speciality:
    description: Change the speciality under which a rider is listed.
    parameters:
      rider_name: {refers_to: riders.name}
      speciality:
        enum: [All-rounder, Climber, Puncheur, Rouleur, Sprinter]
        said:
          All-rounder: [an all-rounder]
          Climber: [a climber]
          Puncheur: [a puncheur]
          Rouleur: [a rouleur]
          Sprinter: [a sprinter]
    let: >-
      SELECT id AS rider_id, weight AS old_weight, speciality AS old_speciality FROM riders
      WHERE name = :rider_name
    requires:
      - sql: SELECT :speciality <> :old_speciality
        error: "{rider_name} is already listed as {speciality}."
    policy:
      - sql: SELECT :speciality <> 'Climber' OR :old_weight <= 68
        rule: A rider who weighs more than 68 kg is not newly listed as a Climber.
    do:
      - UPDATE riders SET speciality = :speciality WHERE id = :rider_id
    returns: SELECT name, speciality FROM riders WHERE id = :rider_id
    examples: >-
      SELECT name AS rider_name, s.value AS speciality
      FROM riders r, json_each('["Climber", "Puncheur", "All-rounder", "Rouleur", "Sprinter"]') s
      WHERE s.value <> r.speciality AND (s.key = 0 OR s.key = r.id % 5)
    asked:
      - list {rider_name} as {speciality}
      - reclassify {rider_name} as {speciality}
      - change {rider_name}'s speciality

  declare_budget:
    description: Record a team's new budget.
    parameters:
      team_name: {refers_to: teams.name}
      budget: {type: number, minimum: 1, description: In millions of euros.}
    let: SELECT id AS team_id, budget AS old_budget FROM teams WHERE name = :team_name
    requires:
      - sql: SELECT :budget <> :old_budget
        error: That is already its budget.
    policy:
      - sql: SELECT :budget <= 25 OR :budget < :old_budget
        rule: A budget is not raised to more than 25 million euros.
    do:
      - UPDATE teams SET budget = :budget WHERE id = :team_id
    returns: SELECT name, budget FROM teams WHERE id = :team_id
    examples: >-
      SELECT name AS team_name, round(budget + d.value, 1) AS budget
      FROM teams, json_each('[-1.5, 1.2, 3.5]') d
    asked:
      - set {team_name}'s budget to {budget} million euros
      - record a budget of {budget} million euros for {team_name}
      - enter {team_name}'s newly declared budget

described:
  entries:
    one:
      - "{rider}'s entry in {edition}"

requests:
  penalise_by_place:
    tests: [find_target]
    cases: >-
      SELECT s.code, s.id AS stage_id, s.number, x.position, r.id AS rider_id, r.name AS rider, CASE
      x.position % 3 WHEN 0 THEN 20 WHEN 1 THEN 45 ELSE 100 END AS seconds
      FROM results x JOIN stages s ON s.id = x.stage_id JOIN riders r ON r.id = x.rider_id
      WHERE s.date >= '2025' AND s.terrain IN ('Mountain', 'Time trial') AND x.position BETWEEN 4 AND 15
    asked:
      - >-
        The rider who is now in position {position} on stage {number} of the 2025 race was seen holding on to
        a team car. Please give him a penalty of {seconds} seconds on that stage.
    reads: ["stages.code = :code", "results.stage_id = :stage_id", "riders.id = :rider_id"]
    calls:
      - give_time_penalty: SELECT :code AS stage_code, :rider AS rider_name, :seconds AS seconds

  correct_team_scales:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT t.name AS team, t.id AS team_id, e.id AS edition_id, e.year, round(1.1 + (t.id + k.value) % 8 *
      0.2, 1) AS error
      FROM teams t JOIN editions e ON e.year = 2025, json_each('[0, 3]') k JOIN riders r ON r.team_id = t.id
      JOIN entries n ON n.rider_id = r.id AND n.edition_id = e.id AND n.outcome = 'Finished'
      GROUP BY t.id, k.value HAVING count(*) >= 5
    asked:
      - >-
        The scales at the finish read {error} kg too heavy when {team} were weighed. Correct the recorded
        weight of each of their riders who finished the {year} race, apart from any that must be left to the
        race doctor.
    reads: ["teams.name = :team", "riders.team_id = :team_id", "entries.edition_id = :edition_id"]
    calls:
      - record_weight: >-
          SELECT r.name AS rider_name, round(r.weight - :error, 1) AS weight
          FROM riders r JOIN entries n ON n.rider_id = r.id
          WHERE r.team_id = :team_id AND n.edition_id = :edition_id AND n.outcome = 'Finished'
