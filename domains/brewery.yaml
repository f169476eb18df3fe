version: 1
catalogue: 1
title: Brewery
topic: manufacturing
description: >-
  The recipes, brews, fermentation logs and packaging runs of Mossfold Brewing, a fictional craft brewery, in
  2024 and 2025.
dashboard:
  size: 138
  omit:
    - get_average_ingredient_price_by_supplier
    - percent_of_beers_by_launch_year
    - count_recipes_per_issue_month
    - get_ratio_of_recipes_by_beer_style
    - percent_of_additions_by_stage_within_recipe
    - list_additions_above_average_weight
    - rank_recipes_by_addition_count
    - percent_of_vessels_by_install_year
    - list_batches_by_vessel_beer_and_recipe
    - count_batches_by_vessel_beer_and_recipe
    - rank_vessels_by_batch_count
    - count_batches_by_vessel
    - compare_batch_count_by_vessel
    - count_batches_by_beer_and_recipe
    - percent_of_readings_by_batch_beer_style
    - rank_batch_vessels_by_reading_count
    - get_average_reading_gravity_by_batch_vessel
    - compare_reading_count_by_batch_vessel
    - get_ratio_of_readings_by_batch_status
    - count_runs_per_batch_status
    - percent_of_runs_by_format_within_batch
    - list_runs_by_year_format_and_batch
    - rank_batches_by_run_count
    - list_additions_by_weight_range
    - get_batch_vessel_install_year
    - compare_recipe_count_by_beer
    - percent_of_recipes_by_beer_style
    - count_batches_by_status_vessel_and_brewer
    - list_batches_by_status_vessel_and_brewer

constants:
  today: 2025-12-31
  # Gravity points, bitterness, share of the sugar that ferments, days in tank, temperature, and then the base
  # malt, speciality malt and yeast by id.
  styles:
    Bitter: [40, 32, 0.75, 10, 19, 1, 5, 19]
    Pale ale: [45, 36, 0.79, 12, 19, 2, 4, 20]
    IPA: [60, 58, 0.8, 14, 19, 2, 5, 20]
    Stout: [54, 38, 0.72, 13, 19, 1, 7, 19]
    Porter: [50, 29, 0.73, 12, 19, 1, 6, 19]
    Lager: [46, 24, 0.81, 21, 11, 3, 4, 21]
    Wheat beer: [49, 15, 0.77, 10, 20, 3, 8, 22]
    Saison: [53, 26, 0.88, 16, 25, 3, 9, 23]
  litres_in: {Cask: 40.9, Keg: 30, Can: 0.44, Bottle: 0.5}
  tank_names: [Agnes, Bertha, Clara, Dolly, Edith, Flora, Gertie, Hilda, Ida, Josie, Kitty, Lottie]

tables:
  suppliers:
    wording: {called: [vendor]}
    rows:
      - [Wexcombe Maltings, United Kingdom]
      - [Mälzerei Obertann, Germany]
      - [Teme Bank Hop Farm, United Kingdom]
      - [Sagebrush Hop Growers, United States]
      - [Hopfengut Aurach, Germany]
      - [Levures Daubrecourt, France]
    relations:
      contact: {table: brewers, wording: {asked: ["the brewer who deals with {}"]}}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {called: [home country]}}
      contact_id: {withheld: true, make: "pick(rows('brewers'))"}
      delivery_day:
        withheld: true
        make: "pick(['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'])"
        wording: {asked: ["the weekday for deliveries from {}"]}

  ingredients:
    wording: {called: [raw material]}
    rows:
      - [Floor-malted pale, Malt, 1, 1.05]
      - [Extra pale malt, Malt, 1, 0.92]
      - [Pilsner malt, Malt, 2, 0.98]
      - [Vienna malt, Malt, 2, 1.1]
      - [Crystal malt, Malt, 1, 1.32]
      - [Chocolate malt, Malt, 1, 1.48]
      - [Roasted barley, Adjunct, 1, 1.36]
      - [Wheat malt, Malt, 2, 1.08]
      - [Flaked spelt, Adjunct, 2, 1.7]
      - [Teme Gold, Hop, 3, 17.5]
      - [Bramble Bine, Hop, 3, 19]
      - [Orchard Warden, Hop, 3, 15.8]
      - [Sunspike, Hop, 4, 31]
      - [Canyon Dew, Hop, 4, 34.5]
      - [Pinefall, Hop, 4, 26]
      - [Auracher Edel, Hop, 5, 18.4]
      - [Silberdolde, Hop, 5, 21]
      - [Morgentau, Hop, 5, 16.9]
      - [English ale yeast, Yeast, 6, 88]
      - [Clean ale yeast, Yeast, 6, 96]
      - [Cold lager yeast, Yeast, 6, 142]
      - [Clove wheat yeast, Yeast, 6, 118]
      - [Farmhouse yeast, Yeast, 6, 126]
    relations:
      supplier:
        table: suppliers
        wording: {asked: ["the vendor that sells us {}"], having: ["bought from {}"]}
    columns:
      id: {}
      name: {role: name}
      kind: {role: category, wording: {called: [material type], having: ["of the {} type"]}}
      supplier_id: {}
      price:
        role: measure
        unit: GBP
        wording:
          called: [cost per kilo]
          having: ["with a cost per kilo of {}"]
          most: [dearest]
          least: [cheapest]

  brewers:
    wording: {person: true}
    rows: 14
    relations:
      first_beer:
        table: beers
        wording: {asked: ["the beer that {} first brewed for us", "the first beer brewed by {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      grade:
        role: category
        make: "'Head brewer' if n == 1 else 'Senior brewer' if n % 3 == 2 else 'Shift brewer'"
        wording: {called: [job title], having: ["employed as {}"]}
      hire_date:
        role: date
        make: "day('2011-03-01', '2011-12-31') if n <= 3 else day('2012-01-09', '2023-10-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      first_beer_id: {withheld: true, make: "pick(rows('beers', launch_year=2012))"}
      former_trade:
        withheld: true
        make: >-
          pick(['dairy technician', 'chemistry teacher', 'cellar manager', 'baker', 'pipe fitter',
          'laboratory analyst'])
        wording: {called: [previous occupation]}

  beers:
    wording: {called: [brand]}
    rows:
      - [Packhorse Best, Bitter, 2012]
      - [Mossfold Morning, Pale ale, 2012]
      - [Tenter Hook, IPA, 2015]
      - [Cold Beck, Lager, 2017]
      - [Peat Cutter, Stout, 2012]
      - [Bobbin Winder, Pale ale, 2016]
      - [Lock Lantern, Porter, 2013]
      - [Cloudberry Fell, Wheat beer, 2018]
      - [Drystone Amber, Bitter, 2014]
      - [Kite String, IPA, 2019]
      - [Hay Barn Door, Saison, 2020]
      - [Slate Mirror, Lager, 2021]
      - [Night Carrier, Stout, 2019]
      - [Second Shearing, Pale ale, 2022]
      - [Sheepwash Haze, IPA, 2023]
      - [Gleaners Rest, Saison, 2022]
    relations:
      creator:
        table: brewers
        wording: {asked: ["the brewer who dreamt up {}"], having: ["dreamt up by {}"]}
    let:
      profile: "styles[style]"
    columns:
      id: {}
      name: {role: name}
      style: {role: category, wording: {having: ["in the {} style"]}}
      launch_year:
        role: year
        wording: {called: [year of release], having: ["launched {}"], most: [newest], least: [oldest]}
      abv:
        role: measure
        phrase: label ABV
        unit: percent
        make: "round((profile[0] + integer(-3, 4)) * profile[2] * 0.131, 1)"
        wording:
          called: [declared strength]
          having: ["with a declared strength of {}"]
          most: [strongest]
          least: [weakest]
      creator_id:
        withheld: true
        make: "pick(rows('brewers') | selectattr('hire_date', 'lt', date(launch_year ~ '-01-01')) | list)"
      working_title:
        withheld: true
        unique: true
        make: >-
          pick(['Muddy', 'Lucky', 'Sleepy', 'Crooked', 'Tuesday', 'Borrowed', 'Little']) ~ ' ' ~
          pick(['Boots', 'Ladder', 'Kettle', 'Magpie', 'Bucket', 'Whistle'])
        wording: {called: [working name]}

  recipes:
    wording: {called: [recipe version]}
    rows: {each: beer, count: "integer(1, 3)"}
    relations:
      beer: {table: beers, wording: {asked: ["the beer brewed from {}"], having: ["written for {}"]}}
    let:
      points: "round(beer.abv / 0.131 / beer.profile[2]) + integer(-1, 1)"
      hop_count: "3 if beer.style == 'IPA' else integer(1, 2)"
    columns:
      id: {}
      code: {role: code, make: "'R%02d-v%d' % (beer_id, nth)"}
      beer_id: {}
      issue_date:
        role: date
        make: "previous.issue_date + days(integer(200, 360)) if previous else day('2023-02-01', '2023-12-15')"
        wording: {having: ["issued {}"], most: [most recently issued]}
      is_current: {role: flag, make: "nth == rows('recipes', beer_id=beer_id) | length"}
      target_gravity:
        role: measure
        unit: "°Plato"
        make: "round(259 * points / (1000 + points), 1)"
        wording: {having: ["with a target gravity of {}"]}
      bitterness:
        role: measure
        type: integer
        unit: IBU
        make: "beer.profile[1] + integer(-4, 5)"
        wording: {having: ["hopped to {}"], most: [most bitter], least: [least bitter]}

  additions:
    description: Weights are for 1,000 litres of wort.
    wording: {called: [recipe line]}
    rows: {each: recipe, count: "3 + recipe.hop_count"}
    key: [recipe_id, ingredient_id]
    relations:
      recipe: {table: recipes, wording: {having: ["listed on {}"]}}
      ingredient: {table: ingredients, wording: {having: ["with {} as the ingredient"]}}
    let:
      speciality_share: "0.5 if recipe.beer.style == 'Wheat beer' else 0.1"
    columns:
      recipe_id: {}
      ingredient_id:
        unique: [recipe_id]
        make: >-
          recipe.beer.profile[4 + nth] if nth <= 3 else pick(rows('ingredients', supplier_id=4 if
          recipe.beer.style in ['IPA', 'Pale ale'] else 3 if recipe.beer.profile[7] == 19 else 5))
      stage:
        role: category
        make: "['Mash', 'Mash', 'Pitch', 'Boil', 'Whirlpool', 'Dry hop'][nth - 1]"
        wording: {called: [process step], having: ["listed for the {} stage"]}
      weight:
        role: measure
        unit: kg
        make: >-
          round([recipe.points * 4 * (1 - speciality_share), recipe.points * 4 * speciality_share, 1 if
          recipe.beer.style == 'Lager' else 0.6, recipe.bitterness / 35, number(0.8, 2.5), number(3, 7)][nth -
          1], 1)
        wording: {called: [dose], having: ["with a dose of {}"], most: [heaviest], least: [lightest]}

  vessels:
    wording: {called: [fermenter, tank]}
    rows: 12
    relations:
      keeper:
        table: brewers
        wording: {asked: ["the brewer who looks after {}"], having: ["looked after by {}"]}
    columns:
      id: {}
      name: {role: name, make: "tank_names[(n - 1) % 12] ~ (' ' ~ ((n - 1) // 12 + 1) if n > 12 else '')"}
      capacity:
        role: amount
        type: integer
        unit: litres
        make: "[2000, 4000, 6000, 4000][n % 4]"
        wording:
          called: [holding capacity]
          having: ["built to hold {}"]
          most: [largest]
          least: [smallest]
      install_year:
        role: year
        make: "integer(2011, 2023)"
        wording: {called: [year of installation], having: ["installed {}"], most: [newest], least: [oldest]}
      keeper_id: {withheld: true, make: "pick(rows('brewers'))"}
      fabricator:
        withheld: true
        make: "pick(['Holroyd Stainless', 'Tankbau Lindach', 'Inox Verzano'])"
        wording: {asked: ["the firm that built {}"]}

  batches:
    plural: batches
    wording: {called: [gyle]}
    # Each vessel is filled about every four weeks.
    rows: {each: vessel, count: "26"}
    relations:
      vessel: {table: vessels, wording: {asked: ["the tank that held {}"], having: ["fermented in {}"]}}
      beer: {table: beers, wording: {asked: ["the beer brewed in {}"], having: ["brewed as {}"]}}
      recipe: {table: recipes, wording: {asked: ["the recipe followed for {}"], having: ["brewed to {}"]}}
      brewer: {table: brewers, wording: {asked: ["the person who brewed {}"], having: ["brewed by {}"]}}
      taster:
        table: brewers
        wording: {asked: ["the person who led the tasting of {}"], having: ["with a tasting led by {}"]}
    let:
      due_out: "brew_date + days(beer.profile[3] + integer(0, 2))"
      days_logged: "(min(due_out, today) - brew_date).days + 1"
      points: "recipe.points + integer(-2, 2)"
      final_points: "points * (1 - beer.profile[2] + number(-0.015, 0.015, 3))"
      # The share of the remaining sugar that is left after each day.
      slowness: "number(0.68, 0.76) if beer.style == 'Lager' else number(0.45, 0.58)"
    columns:
      id: {}
      number:
        role: code
        unique: true
        make: "'G' ~ brew_date.strftime('%y%m%d') ~ '-%02d' % vessel_id"
        wording: {called: [gyle number]}
      vessel_id: {}
      beer_id: {make: "pick(rows('beers'), skew=0.6)"}
      recipe_id:
        make: "rows('recipes', beer_id=beer_id) | selectattr('issue_date', 'le', brew_date) | list | last"
      brewer_id: {make: "pick(rows('brewers'), skew=0.3)"}
      brew_date:
        role: date
        make: "date('2024-01-03') + days((nth - 1) * 28 + (vessel_id - 1) % 12 * 2 + integer(0, 3))"
        wording:
          called: [brewing date]
          having: ["brewed {}"]
          most: [most recently brewed]
          least: [earliest-brewed]
      racking_date:
        role: date
        make: "due_out if due_out <= today else none"
        wording: {having: ["racked {}"]}
      volume:
        role: amount
        type: integer
        unit: litres
        make: "round(vessel.capacity * number(0.85, 0.98) / 10) * 10"
        wording:
          called: [brew length]
          having: ["with a brew length of {}"]
          most: [biggest]
          least: [smallest]
      original_gravity:
        role: measure
        unit: "°Plato"
        make: "round(259 * points / (1000 + points), 1)"
        wording: {called: [starting gravity], having: ["with a starting gravity of {}"]}
      final_gravity:
        role: measure
        unit: "°Plato"
        make: "rows('readings', batch_id=id)[-1].gravity if racking_date else none"
        wording: {called: [finishing gravity], having: ["with a finishing gravity of {}"]}
      status:
        role: category
        make: "'In tank' if not racking_date else 'Dumped' if chance(0.03) else 'Released'"
        wording: {having: ["marked {}"]}
      taster_id:
        withheld: true
        make: >-
          (brewer_id + integer(0, rows('brewers') | length - 2)) % (rows('brewers') | length) + 1 if
          racking_date else none
      aroma:
        withheld: true
        make: >-
          none if not racking_date else pick(['vinegar', 'rancid butter', 'sticking plaster']) if status ==
          'Dumped' else pick(['coffee', 'dark chocolate', 'liquorice'] if beer.style in ['Stout', 'Porter']
          else ['grapefruit', 'pine resin', 'mango'] if beer.style in ['IPA', 'Pale ale'] else ['clove',
          'banana', 'black pepper'] if beer.style in ['Wheat beer', 'Saison'] else ['biscuit', 'cut grass',
          'honey'])
        wording: {called: [leading aroma]}

  readings:
    wording: {called: [fermentation reading, cellar log entry]}
    rows: {each: batch, count: "batch.days_logged"}
    key: [batch_id, day_number]
    relations:
      batch: {table: batches, wording: {having: ["taken from {}"]}}
    let:
      unfermented: "batch.slowness ** max(0, nth - 1.7)"
      points: "batch.final_points + (batch.points - batch.final_points) * unfermented"
    columns:
      batch_id: {}
      day_number: {type: integer, make: "nth - 1"}
      date:
        role: date
        make: "batch.brew_date + days(nth - 1)"
        wording: {called: [sampling date], having: ["logged {}"], most: [most recent]}
      gravity:
        role: measure
        unit: "°Plato"
        make: "round(259 * points / (1000 + points), 1)"
        wording: {called: [measured gravity], having: ["with a measured gravity of {}"]}
      temperature:
        role: measure
        unit: "°C"
        make: "round(normal(3 if (batch.due_out - date).days < 2 else batch.beer.profile[4], 0.5), 1)"
        wording: {having: ["with a temperature of {}"], most: [warmest], least: [coldest]}
      ph:
        role: measure
        phrase: pH
        make: "none if chance(0.05) else round(4.2 + unfermented + number(-0.06, 0.06), 2)"
        wording: {having: ["with a pH of {}"]}

  packaging_runs:
    noun: run
    wording: {called: [packaging run, filling run]}
    rows: {each: batch, count: "integer(1, 3) if batch.status == 'Released' else 0"}
    relations:
      batch: {table: batches, wording: {asked: ["the batch packed in {}"], having: ["filled from {}"]}}
    let:
      drawn: "batch.volume * number(0.88, 0.95) / (rows('packaging_runs', batch_id=batch_id) | length)"
    columns:
      id: {}
      lot_code: {role: code, make: "'L%05d' % (3000 + n)", wording: {called: [lot number]}}
      batch_id: {}
      date:
        role: date
        make: "min(today, batch.racking_date + days(nth - 1))"
        wording: {called: [filling date], having: ["packed {}"], most: [most recent]}
      format:
        role: category
        unique: [batch_id]
        make: >-
          pick({'Cask': 0 if batch.beer.style in ['Lager', 'Wheat beer', 'Saison'] else 5, 'Keg': 5, 'Can': 4,
          'Bottle': 2})
        wording: {called: [container type], having: ["in {} format"]}
      containers:
        role: detail
        type: integer
        phrase: container count
        make: "drawn // litres_in[format]"
      volume:
        role: amount
        unit: litres
        make: "round(containers * litres_in[format], 1)"
        wording: {called: [packed volume], having: ["with {} packed"], most: [biggest], least: [smallest]}
      best_before:
        role: detail
        phrase: best-before date
        make: "date + days({'Cask': 42, 'Keg': 120, 'Can': 270, 'Bottle': 365}[format])"

glossary:
  triple brew: {table: batches, column: volume, test: above, value: 4000, document: cellar-terms.md}
  sipping beer: {table: beers, column: abv, test: above, value: 5.5, document: cellar-terms.md}
  crash reading: {table: readings, column: temperature, test: below, value: 6, document: cellar-terms.md}
  dray run: {table: packaging_runs, column: format, value: Cask, document: release-policy.md}
  black-book batch: {table: batches, column: status, value: Dumped, document: release-policy.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  start_batch:
    description: >-
      Record a batch brewed today to a beer's current recipe, at the recipe's target gravity, with its first
      reading.
    parameters:
      beer_name: {refers_to: beers.name}
      vessel_name: {refers_to: vessels.name}
      brewer_name: {refers_to: brewers.name}
      volume: {type: integer, minimum: 100, description: In litres.}
    let:
      - >-
        SELECT b.id AS beer_id, r.id AS recipe_id, r.target_gravity
        FROM beers b JOIN recipes r ON r.beer_id = b.id AND r.is_current WHERE b.name = :beer_name
      - SELECT id AS vessel_id, capacity FROM vessels WHERE name = :vessel_name
      - SELECT id AS brewer_id, grade, hire_date FROM brewers WHERE name = :brewer_name
    requires:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM batches WHERE vessel_id = :vessel_id AND coalesce(racking_date,
          date('now')) >= date('now'))
        error: "{vessel_name} holds a batch, or was emptied only today."
      - sql: SELECT :volume <= :capacity
        error: "{vessel_name} holds only {capacity} litres."
    policy:
      - sql: SELECT :volume <= 4000 OR :grade <> 'Shift brewer'
        rule: >-
          A triple brew, one of more than 4,000 litres, is made only by a Senior brewer or the Head brewer.
        unless:
          sql: SELECT :hire_date < '2016-01-01'
          rule: A Shift brewer hired before 2016 may make a triple brew too.
    do:
      - >-
        INSERT INTO batches (number, vessel_id, beer_id, recipe_id, brewer_id, brew_date, volume,
        original_gravity, status)
        VALUES (printf('G%s-%02d', substr(strftime('%Y%m%d', 'now'), 3), :vessel_id), :vessel_id, :beer_id,
        :recipe_id, :brewer_id, date('now'), :volume, :target_gravity, 'In tank') RETURNING id AS new_id
      - >-
        INSERT INTO readings (batch_id, day_number, date, gravity)
        VALUES (:new_id, 0, date('now'), :target_gravity)
    returns: >-
      SELECT number, vessel_id, beer_id, recipe_id, brewer_id, brew_date, volume, original_gravity, status
      FROM batches WHERE id = :new_id
    examples: >-
      SELECT e.name AS beer_name, v.name AS vessel_name, w.name AS brewer_name, v.capacity - 100 * (1 + e.id %
      4) AS volume FROM beers e, vessels v JOIN brewers w ON w.id = 1 + (e.id + v.id) % 14
      WHERE e.id % 3 = 0 OR v.id NOT IN (SELECT vessel_id FROM batches WHERE status = 'In tank')
    asked:
      - record that {brewer_name} brewed {volume} litres of {beer_name} today in {vessel_name}
      - start a batch of {beer_name} in {vessel_name} ({volume} litres), with {brewer_name} as brewer
      - start a batch of {beer_name} in {vessel_name}, with {brewer_name} as brewer

  release_batch:
    description: >-
      Rack a batch today and release it for packaging. Its last gravity reading becomes its final gravity.
    parameters:
      batch_number: {refers_to: batches.number}
    let: >-
      SELECT b.id AS batch_id, b.status, b.brew_date, b.original_gravity, e.abv, (SELECT min(gravity) FROM
      readings WHERE batch_id = b.id) AS gravity FROM batches b JOIN beers e ON e.id = b.beer_id
      WHERE b.number = :batch_number
    requires:
      - sql: SELECT :status = 'In tank'
        error: Batch {batch_number} is {status}, not in tank.
      - sql: SELECT abs((:original_gravity - :gravity) * 0.53 - :abv) <= 0.7
        error: Batch {batch_number} has not fermented to its label strength.
    policy:
      - sql: SELECT :brew_date <= date('now', '-10 days')
        rule: A batch is released no sooner than 10 days after its brew date.
        claim: "{batch_number} has had its ten days in the tank. Please rack and release it."
    do:
      - >-
        UPDATE batches SET status = 'Released', racking_date = date('now'), final_gravity = :gravity
        WHERE id = :batch_id
    returns: SELECT number, status, racking_date, final_gravity FROM batches WHERE id = :batch_id
    examples: SELECT number AS batch_number FROM batches WHERE brew_date >= date('now', '-22 days')
    asked:
      - rack and release {batch_number}
      - release {batch_number} for packaging
      - mark {batch_number} as racked and released

  package_batch:
    description: Record a packaging run today, from what is left of a released batch.
    parameters:
      batch_number: {refers_to: batches.number}
      format:
        enum: [Cask, Keg, Can, Bottle]
        said:
          Cask: [casks]
          Keg: [kegs]
          Can: [cans]
          Bottle: [bottles]
      containers: {type: integer, minimum: 1, description: The number of containers filled.}
    let:
      - >-
        SELECT b.id AS batch_id, b.status, b.racking_date, e.style, e.abv, b.volume - (SELECT total(volume)
        FROM packaging_runs WHERE batch_id = b.id) AS litres_left
        FROM batches b JOIN beers e ON e.id = b.beer_id WHERE b.number = :batch_number
      - >-
        SELECT round(:containers * CASE :format WHEN 'Cask' THEN 40.9 WHEN 'Keg' THEN 30 WHEN 'Can' THEN 0.44
        ELSE 0.5 END, 1) AS litres, CASE :format WHEN 'Cask' THEN 42 WHEN 'Keg' THEN 120 WHEN 'Can' THEN 270
        ELSE 365 END AS shelf_days
    requires:
      - sql: SELECT :status = 'Released'
        error: Batch {batch_number} is {status}, and only a released batch is packaged.
      - sql: SELECT :litres <= :litres_left
        error: That takes {litres} litres, which is more than is left of the batch.
    policy:
      - sql: SELECT :format <> 'Cask' OR :style NOT IN ('Lager', 'Wheat beer', 'Saison')
        rule: Lager, wheat beer and saison never go into cask.
      - sql: SELECT :racking_date >= date('now', '-120 days')
        rule: A batch is packaged at most 120 days after its racking date.
        unless:
          sql: SELECT :abv > 5.5
          rule: >-
            A sipping beer, one whose label ABV is above 5.5 percent, may be packaged however long ago it was
            racked.
        replaces:
          sql: SELECT :racking_date >= date('now', '-60 days')
          rule: A batch is packaged at most 60 days after its racking date.
          since: 2025-07-14
    do:
      - >-
        INSERT INTO packaging_runs (lot_code, batch_id, date, format, containers, volume, best_before)
        VALUES ((SELECT printf('L%05d', 3001 + max(id)) FROM packaging_runs), :batch_id, date('now'), :format,
        :containers, :litres, date('now', :shelf_days || ' days')) RETURNING id AS new_id
    returns: >-
      SELECT lot_code, batch_id, date, format, containers, volume, best_before FROM packaging_runs
      WHERE id = :new_id
    examples: >-
      SELECT number AS batch_number, f.value AS format, CASE WHEN f.key < 2 THEN 2 + b.id % 2 ELSE 48 + b.id %
      4 * 24 END AS containers FROM batches b, json_each('["Cask", "Keg", "Can", "Bottle"]') f
      WHERE brew_date >= date('now', '-180 days')
    asked:
      - record that we filled {containers} {format} from {batch_number} today
      - record today's run of {containers} {format} from {batch_number}
      - record today's run of {format} from {batch_number}

  recount_run:
    description: Correct the number of containers in a packaging run, and so its volume.
    parameters:
      lot_code: {refers_to: packaging_runs.lot_code}
      containers: {type: integer, minimum: 1, description: The right number of containers.}
    let: >-
      SELECT p.id AS run_id, p.date AS run_date, p.containers AS old_containers, CASE p.format WHEN 'Cask'
      THEN 40.9 WHEN 'Keg' THEN 30 WHEN 'Can' THEN 0.44 ELSE 0.5 END AS litres_each, b.volume - (SELECT
      total(volume) FROM packaging_runs WHERE batch_id = b.id AND id <> p.id) AS litres_left
      FROM packaging_runs p JOIN batches b ON b.id = p.batch_id WHERE p.lot_code = :lot_code
    requires:
      - sql: SELECT :containers <> :old_containers
        error: The run already shows {containers}.
      - sql: SELECT round(:containers * :litres_each, 1) <= :litres_left
        error: That is more beer than the batch held.
    policy:
      - sql: SELECT :run_date >= '2025-10-01'
        rule: A run dated before 1 October 2025 is in a filed duty return, and its count is not changed.
        unless:
          sql: SELECT abs(:containers - :old_containers) * :litres_each <= 35
          rule: A correction of at most 35 litres, up or down, may be made to a run of any date.
    do:
      - >-
        UPDATE packaging_runs SET containers = :containers, volume = round(:containers * :litres_each, 1)
        WHERE id = :run_id
    returns: SELECT lot_code, containers, volume FROM packaging_runs WHERE id = :run_id
    examples: >-
      SELECT lot_code, containers - CASE WHEN format IN ('Cask', 'Keg') THEN 1 + id % 3 ELSE 48 * (1 + id % 3)
      END AS containers FROM packaging_runs WHERE date >= '2025-06-01' AND containers > 5
    asked:
      - correct the count on {lot_code} to {containers} containers
      - record that {containers} containers were actually filled on {lot_code}
      - correct the number of containers on {lot_code}

  void_run:
    description: Delete a packaging run that was entered in error.
    parameters:
      lot_code: {refers_to: packaging_runs.lot_code}
    let: >-
      SELECT p.id AS run_id, p.date AS run_date, p.volume
      FROM packaging_runs p JOIN batches b ON b.id = p.batch_id WHERE p.lot_code = :lot_code
    policy:
      - sql: SELECT :run_date >= '2025-10-01'
        rule: A run dated before 1 October 2025 is in a filed duty return, and is never voided.
      - sql: SELECT :volume <= 2500
        rule: A run of more than 2,500 litres is voided only by the Head brewer.
    do:
      - DELETE FROM packaging_runs WHERE id = :run_id
    examples: SELECT lot_code FROM packaging_runs WHERE date >= '2025-09-01'
    asked:
      - void {lot_code}
      - delete {lot_code}, which was entered in error
      - strike {lot_code} from the packaging records
    otherwise: recount_run
    in_bulk:
      - words: all the packaging runs from {batch}
        asked: void {lot_code}

  set_ingredient_price:
    description: Change the price that we pay for an ingredient.
    parameters:
      ingredient_name: {refers_to: ingredients.name}
      price: {type: number, minimum: 0.01, description: "The new price, in pounds."}
    let: SELECT id AS ingredient_id, kind, price AS old_price FROM ingredients WHERE name = :ingredient_name
    requires:
      - sql: SELECT :price <> :old_price
        error: That is already its price.
    policy:
      - sql: SELECT round(:price * 100) * 100 <= round(:old_price * 100) * 110
        rule: A price is not raised by more than 10 percent at a time.
        unless:
          sql: SELECT :kind = 'Hop'
          rule: The price of a hop follows the harvest, and may rise by any amount.
    do:
      - UPDATE ingredients SET price = :price WHERE id = :ingredient_id
    returns: SELECT name, price FROM ingredients WHERE id = :ingredient_id
    examples: >-
      SELECT name AS ingredient_name, round(price * f.value, 2) AS price
      FROM ingredients, json_each('[0.96, 1.06, 1.17, 1.23]') f WHERE round(price * f.value * 100) % 10 <> 0
    asked:
      - set the price of {ingredient_name} to £{price}
      - change the price of {ingredient_name} to £{price}
      - enter the supplier's new price for {ingredient_name}

described:
  vessels:
    named: the vessel {}
  ingredients:
    named: '"{}"'
  batches:
    one:
      - the {brew_date.latest} batch of {beer}
      - the batch of {beer} brewed on {brew_date}
  packaging_runs:
    named: packaging run {}
    one:
      - the {format.lower} run from {batch}
      - the {date.latest} packaging run from {batch}

requests:
  write_off_shortfall:
    tests: [find_target]
    cases: >-
      SELECT e.name AS beer, e.id AS beer_id, b.id AS batch_id, b.brew_date, p.lot_code, lower(p.format) AS
      format, p.containers, 2 + p.id % 3 AS short
      FROM packaging_runs p JOIN batches b ON b.id = p.batch_id JOIN beers e ON e.id = b.beer_id
      WHERE p.date >= '2025-09-01' AND p.containers > 6 AND (SELECT count(*) FROM batches WHERE beer_id = e.id
      AND brew_date = b.brew_date) = 1 GROUP BY b.id, p.format HAVING count(*) = 1
    asked:
      - >-
        The {format} run from the {beer} that we brewed on {brew_date} was overcounted: we filled {short}
        fewer than the record says. Can you put it right?
    reads: ["beers.name = :beer", "batches.beer_id = :beer_id", "packaging_runs.batch_id = :batch_id"]
    calls:
      - recount_run: SELECT :lot_code AS lot_code, :containers - :short AS containers

  package_leftovers:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT v.name AS vessel, v.id AS vessel_id, f.value AS format, lower(f.value) AS container, CASE f.value
      WHEN 'Keg' THEN 30 ELSE 40.9 END AS litres_each, d.value AS since
      FROM vessels v, json_each('["Keg", "Cask"]') f, json_each('["2025-05-01", "2025-07-01"]') d
    asked:
      - >-
        Let's use up the unpackaged beer from the released batches brewed in {vessel} on or after {since}. For
        each batch that the handbook lets us, record one run today of as many full {container}s as its
        remaining litres will fill.
      - >-
        We have empty {container}s to spare. Take each released batch brewed in {vessel} from {since} onwards,
        work out what has not been packaged yet, and put it into as many full {container}s as it makes, one
        run per batch. Skip any that our rules exclude.
    reads: ["vessels.name = :vessel", "batches.vessel_id = :vessel_id"]
    calls:
      - package_batch: >-
          SELECT number AS batch_number, :format AS format, CAST((volume - (SELECT total(volume) FROM
          packaging_runs WHERE batch_id = b.id) + 0.001) / :litres_each AS INTEGER) AS containers
          FROM batches b
          WHERE vessel_id = :vessel_id AND status = 'Released' AND brew_date >= :since AND containers > 0
