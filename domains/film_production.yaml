version: 1
catalogue: 1
title: Film production
topic: media
description: The shoots, credits, budgets and festival runs of Northlight Yard, a fictional film producer.
dashboard:
  size: 154
  omit: [
    get_average_film_runtime_by_start_date_range, list_people_by_craft_base_and_birth_year,
    percent_of_credits_by_job_within_film, get_total_credit_fee_by_job_and_film,
    get_shoot_day_film_genre, count_scenes_per_film_genre,
    list_scenes_by_setting_film_and_shoot_day, count_budget_lines_by_film,
    get_ratio_of_budget_lines_by_film_genre, percent_of_budget_lines_by_account_within_film,
    compare_budget_line_count_by_film, rank_films_by_budget_line_count,
    get_total_estimate_by_account_and_film, count_budget_lines_per_film_genre,
    get_budget_line_film_genre, count_budget_lines_by_account_and_film,
    count_entries_by_section_outcome_and_film]

constants:
  today: 2025-12-31
  title_words:
    Drama: [Inheritance, Harvest, Lodger, Promise, Crossing, Orchard, Reunion]
    Thriller: [Witness, Informant, Ledger, Alibi, Courier, Ransom, Verdict]
    Comedy: [Raffle, Wedding, Caravan, Committee, Pantomime, Regatta, Heist]
    Horror: [Cellar, Vigil, Drowning, Effigy, Hollow, Visitor, Tolling]
    Romance: [Waltz, Letter, Summer, Engagement, Serenade, Postcard, Rendezvous]
  places: [Ashmere, Blackholt, Carrow, Dunmarsh, Eastwold, Farrowby, Gullhaven, Harlowe, Inchbrae, Kestle,
           Larkhill, Mardle, Norcott, Oxwold, Pellam, Quarrend, Ravensey, Saltby, Tollard, Wrayburn]
  # For each kind of location: words for its name, its usual fee, and its inside and outside sets.
  kinds:
    House: [[Manor, Cottage, Grange, Villa], 1400, [KITCHEN, BEDROOM, HALLWAY], [GARDEN, DRIVEWAY]]
    Industrial: [[Mill, Foundry, Depot, Works], 900, [WORKSHOP, OFFICE, STOREROOM], [YARD, LOADING BAY]]
    Civic: [[Town Hall, Library, Institute, Courthouse], 1100, [LOBBY, CORRIDOR, ARCHIVE], [STEPS, SQUARE]]
    Coast: [[Quay, Sands, Cove, Point], 500, [BOATHOUSE, BEACH HUT], [SHORE, JETTY, CLIFF PATH]]
    Farm: [[Farm, Fold, Croft, Pastures], 650, [BARN, STABLE], [FIELD, LANE, FARMYARD]]
  beats: [waits for news, finds the letter, tells a half-truth, overhears a quarrel, makes a decision,
          asks for help, is recognised, hides the key, loses patience, comes back alone, says goodbye,
          takes a phone call, searches for the photograph, refuses the money]
  crew_jobs: [Director, Producer, Screenwriter, Cinematographer, Editor, Production designer,
              Costume designer, Sound mixer, Composer]
  # Each account of the top sheet, and its usual part of the whole.
  accounts: [[Script and rights, 0.04], [Direction, 0.05], [Cast, 0.17], [Camera and lighting, 0.14],
             [Art department, 0.11], [Costume and make-up, 0.06], [Sound, 0.03], [Unit and transport, 0.12],
             [Production office, 0.09], [Insurance, 0.03], [Post-production, 0.12], [Music, 0.04]]

tables:
  films:
    wording: {called: [movie]}
    rows: 32
    relations:
      financier:
        table: financiers
        columns: [lead_financier_id]
        wording: {called: [main backer], asked: ["the main backer of {}"]}
    let:
      cast_size: integer(6, 11)
      scale: skewed(1800000, 0.55)
      planned_days: integer(18, 28)
      last_day: start_date + days((planned_days - 1) // 5 * 7 + (planned_days - 1) % 5)
      sites: rows('locations')[integer(0, 4)::integer(4, 7)][integer(0, 1):][:5]
      characters: rows('credits', film_id=id)[9:] | map(attribute='character') | list
    columns:
      id: {}
      title:
        role: name
        unique: true
        make: >-
          pick(['The ' ~ pick(places) ~ ' ' ~ pick(title_words[genre]),
          pick(['The Eleventh ', 'The Borrowed ', 'The Tuesday ', 'An Untidy ']) ~ pick(title_words[genre]),
          pick(title_words[genre]) ~ ' at ' ~ pick(places)])
      genre:
        role: category
        make: "pick(title_words | list, skew=0.4)"
        wording: {having: ["in the {} genre"]}
      # Mondays, spaced so that shoots do not clash. Two films are yet to shoot, and three are in post.
      start_date:
        role: date
        make: >-
          date('2025-12-29') - days(7 * (n * 7 - 21 if n <= 2 else n * 8 - 14 if n <= 5
          else 52 + (n - 6) % 30 * 13 + integer(0, 6)))
        wording: {called: [first day of photography], having: ["with photography starting {}"]}
      status:
        role: category
        make: "'Pre-production' if start_date > today else 'Delivered' if delivery_date else 'In post'"
        wording: {called: [production stage], having: ["marked {}"]}
      delivery_date:
        role: date
        make: "last_day + days(integer(200, 300)) if n > 5 else none"
        wording: {having: ["delivered {}"], most: [most recently delivered]}
      runtime:
        role: measure
        type: integer
        unit: minutes
        make: "rows('scenes', film_id=id) | sum(attribute='pages') * number(0.92, 1.05) if n > 5 else none"
        wording: {called: [running time], having: ["with a running time of {}"], most: [longest]}
      budget:
        role: amount
        unit: GBP
        make: "rows('budget_lines', film_id=id) | sum(attribute='estimate')"
        wording: {having: ["with a budget of {}"], most: [biggest-budget], least: [lowest-budget]}
      working_title:
        withheld: true
        unique: true
        make: >-
          pick(['Blue', 'Paper', 'Tin', 'Little', 'Cold', 'Lucky', 'Glass', 'Sunday', 'Wild', 'Quiet', 'Red',
          'Wooden', 'Salt', 'Royal', 'Spare', 'Odd', 'Velvet', 'Early', 'Green', 'Brass', 'Lost', 'Slow',
          'Plain', 'Amber', 'Tall', 'Wet']) ~ ' ' ~ pick(['Teapot', 'Badger', 'Bicycle', 'Kipper', 'Ladder',
          'Magpie', 'Parcel', 'Radish', 'Trumpet', 'Walrus', 'Button', 'Candle', 'Donkey', 'Engine', 'Fiddle',
          'Goose', 'Hammock', 'Kettle', 'Lemon', 'Mitten', 'Otter', 'Pebble', 'Rocket', 'Spoon', 'Turnip',
          'Wagon'])
        wording: {called: [cover name], having: ["with the cover name {}"]}
      lead_financier_id: {withheld: true, make: "pick(rows('financiers'), skew=0.4)"}

  financiers:
    wording: {called: [funder]}
    rows: 10
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('last_name', 'en_GB') ~ {'Equity': ' Media Partners', 'Public fund': ' Screen Fund',
          'Broadcaster': ' Television'}[kind]
      kind:
        role: category
        make: "['Equity', 'Public fund', 'Broadcaster'][n % 3]"
        wording: {called: [funder type]}
      city: {make: "pick(['London', 'Cardiff', 'Glasgow', 'Leeds', 'Belfast'])"}
      ceiling:
        role: measure
        unit: GBP
        make: "integer(8, 20) * 250000"
        wording: {called: [investment limit], having: ["with an investment limit of {}"]}

  people:
    noun: person
    plural: people
    wording: {called: [freelancer], person: true}
    rows: 240
    relations:
      discovery_festival:
        table: festivals
        wording: {asked: ["the festival at which the company first met {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      craft:
        role: category
        make: "crew_jobs[n // 2 % 9] if n % 2 else 'Actor'"
        wording: {called: [profession], having: ["listed under the profession {}"]}
      base:
        role: category
        make: "pick({'London': 8, 'Manchester': 3, 'Bristol': 2, 'Glasgow': 2, 'Cardiff': 1, 'Dublin': 1})"
        wording: {called: [home city], having: ["based in {}"]}
      birth_year:
        role: year
        make: "integer(1952, 1997 if craft == 'Actor' else 1990)"
        wording: {having: ["born {}"], most: [youngest], least: [oldest]}
      agency:
        withheld: true
        make: >-
          pick(['Harcourt Vane', 'Pellow Associates', 'Lantern Row Talent', 'Ostler and Finch',
          'Marram Management'])
        wording: {asked: ["the firm that represents {}"]}
      discovery_festival_id: {withheld: true, make: "pick(rows('festivals')) if chance(0.5) else none"}

  credits:
    rows: {each: film, count: "9 + film.cast_size"}
    key: [film_id, person_id]
    relations:
      film: {table: films, wording: {having: ["given on {}"]}}
      person: {table: people, wording: {having: ["given to {}"]}}
    columns:
      film_id: {}
      person_id:
        unique: [film_id]
        make: "pick(rows('people', craft=job if nth <= 9 else 'Actor'), skew=0.5)"
      job:
        role: category
        make: "crew_jobs[nth - 1] if nth <= 9 else 'Lead actor' if nth <= 11 else 'Supporting actor'"
        wording: {called: [credited job], having: ["given for the job of {}"]}
      character:
        unique: [film_id]
        make: "fake('last_name', 'en_GB') if nth > 9 else none"
      fee:
        role: amount
        unit: GBP
        make: >-
          round(film.scale * number(0.7, 1.1)
          * (0.03 if nth in [1, 2, 10, 11] else 0.012 if nth <= 9 else 0.005), -2)
        wording: {called: [agreed pay], having: ["with a fee of {}"], most: [best-paid]}

  locations:
    wording: {called: [filming site]}
    rows: 40
    relations:
      scout:
        table: people
        wording: {asked: ["the scout who found {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(['', '', '', 'Old ', 'North ', 'Little ']) ~ pick(places) ~ ' ' ~ pick(kinds[kind][0])
      kind:
        role: category
        make: "pick(kinds | list, skew=0.3)"
        wording: {called: [type of place], having: ["of the {} type"]}
      county:
        role: category
        make: "pick(['Kent', 'Norfolk', 'Northumberland', 'Dorset', 'Fife', 'Pembrokeshire'])"
        wording: {having: ["situated in {}"]}
      day_fee:
        role: measure
        unit: GBP
        make: "round(kinds[kind][1] * number(0.6, 1.6) / 50) * 50"
        wording: {called: [daily hire charge], having: ["hired out for {} a day"], most: [dearest]}
      hazard:
        withheld: true
        make: >-
          pick(['deep water', 'slippery rocks', 'the rising tide'] if kind == 'Coast'
          else ['uneven ground', 'overhead cables', 'loose masonry', 'passing traffic'])
        wording: {called: [main safety risk]}
      scout_id: {withheld: true, make: "pick(rows('people', craft='Production designer'))"}

  shoot_days:
    wording: {called: [filming day]}
    rows: {each: film, count: "film.planned_days"}
    relations:
      film:
        table: films
        wording: {asked: ["the film on the schedule for {}"], having: ["scheduled for {}"]}
      location:
        table: locations
        wording: {asked: ["the location booked for {}"], having: ["held at {}"]}
    columns:
      id: {}
      call_sheet: {role: code, make: "'NY%03d-D%02d' % (film_id, nth)"}
      film_id: {}
      location_id: {make: "film.sites[(nth - 1) * film.sites | length // film.planned_days]"}
      date:
        role: date
        make: "film.start_date + days((nth - 1) // 5 * 7 + (nth - 1) % 5)"
        wording: {having: ["dated {}"]}
      shift:
        role: category
        make: "previous.shift if previous and nth % 5 != 1 else pick({'Day': 4, 'Night': 1})"
        wording: {having: ["on the {} shift"]}
      setups:
        role: amount
        type: integer
        phrase: setup count
        make: "normal(21, 6, 6, 40) if date <= today else none"
        wording: {called: [number of camera setups], having: ["with {} camera setups"]}
      overtime:
        role: amount
        type: integer
        unit: minutes
        make: "pick({0: 12, 15: 3, 30: 3, 45: 2, 60: 2, 90: 1, 120: 1}) if date <= today else none"
        wording: {called: [overrun], having: ["with an overrun of {}"]}
      delay_cause:
        withheld: true
        make: >-
          pick(['aircraft noise', 'a generator fault', 'a late costume change', 'a camera fault',
          'a rewritten scene']) if overtime and overtime >= 60 else none
        wording: {asked: ["the reason for the late finish of {}"]}

  scenes:
    rows: {each: film, count: "integer(62, 80)"}
    key: [film_id, number]
    relations:
      film: {table: films, wording: {having: ["written for {}"]}}
      shoot_day: {table: shoot_days, wording: {having: ["allotted to {}"]}}
    let:
      # A stride of 29, which divides no schedule, shoots out of order and leaves no day empty.
      slot: nth * 29 % film.planned_days
    columns:
      film_id: {}
      number: {type: integer, make: "nth"}
      shoot_day_id: {make: "rows('shoot_days', film_id=film_id)[slot]"}
      setting:
        role: category
        make: "pick({'Interior': 3, 'Exterior': 2})"
        wording: {having: ["with an {} setting"]}
      slugline:
        make: >-
          setting[:3] | upper ~ '. ' ~ pick(kinds[shoot_day.location.kind][2 if setting == 'Interior' else 3])
          ~ ' - ' ~ shoot_day.shift | upper
      synopsis: {make: "pick(film.characters, skew=1.5) ~ ' ' ~ pick(beats) ~ '.'"}
      pages:
        role: amount
        phrase: page count
        make: "max(1, round(min(skewed(9.5, 0.7), 44))) / 8"
        wording: {called: [number of script pages], having: ["with {} script pages"], most: [longest]}
      is_stunt: {role: flag, make: "chance(0.12 if film.genre in ['Thriller', 'Horror'] else 0.02)"}

  budget_lines:
    wording: {called: [cost line]}
    rows: {each: film, count: "12"}
    relations:
      film:
        table: films
        wording: {asked: ["the film whose budget includes {}"], having: ["drawn up for {}"]}
    columns:
      id: {}
      code: {role: code, make: "'NY%03d-%d' % (film_id, 1000 + nth * 100)"}
      film_id: {}
      account:
        role: category
        make: "accounts[nth - 1][0]"
        wording: {called: [cost heading], having: ["under the {} heading"]}
      estimate:
        role: amount
        unit: GBP
        make: "round(film.scale * accounts[nth - 1][1] * number(0.85, 1.15), -3)"
        wording: {called: [planned cost], having: ["with a planned cost of {}"]}
      actual:
        role: amount
        unit: GBP
        description: Empty until the account is closed.
        make: >-
          none if film.status == 'Pre-production' or film.status == 'In post' and nth > 10
          else round(estimate * normal(1.02, 0.09, 0.85, 1.4), 2)
        wording: {called: [final cost], having: ["with a final cost of {}"]}
      is_overspent: {role: flag, make: "none if actual is none else actual > estimate"}

  festivals:
    rows:
      - [Valmora Film Festival, Italy, 9, 120]
      - [Nordhavn Screen Days, Denmark, 2, 60]
      - [Saint-Aurel Festival, France, 5, 140]
      - [Cedar Gap Film Week, United States, 1, 95]
      - [Kilbrannan Film Fleadh, Ireland, 7, 45]
      - [Lindenau Filmtage, Germany, 10, 70]
      - [Port Ansel Film Festival, Canada, 9, 85]
      - [Brightwater Film Festival, United Kingdom, 11, 50]
      - [Costa Serena Film Week, Spain, 4, 55]
      - [Redwood Bay Festival, United States, 6, 80]
    relations:
      delegate:
        table: people
        wording: {asked: ["the person who represents the company at {}"]}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {called: [host country]}}
      month: {type: integer}
      entry_fee:
        role: measure
        unit: GBP
        wording: {called: [submission charge], having: ["with a submission charge of {}"]}
      trophy:
        withheld: true
        unique: true
        make: >-
          pick(['Golden', 'Silver', 'Crystal', 'Bronze']) ~ ' '
          ~ pick(['Heron', 'Compass', 'Thistle', 'Lynx', 'Anchor', 'Acorn'])
        wording: {called: [top prize]}
      delegate_id: {withheld: true, make: "pick(rows('people', craft='Producer'))"}

  entries:
    noun: entry
    wording: {called: [festival submission]}
    # Only films delivered long enough ago for every festival's call to have opened since.
    rows:
      each: film
      count: "integer(3, 7) if film.delivery_date and film.delivery_date + days(170) <= today else 0"
    relations:
      film: {table: films, wording: {asked: ["the film put forward in {}"], having: ["made for {}"]}}
      festival:
        table: festivals
        wording: {asked: ["the festival that received {}"], having: ["sent to {}"]}
    let:
      opening: >-
        add_months(film.delivery_date.replace(day=12),
        3 + (festival.month - film.delivery_date.month - 3) % 12)
    columns:
      id: {}
      reference: {role: code, make: "'FE-%04d' % (n + 100)"}
      film_id: {}
      festival_id: {unique: [film_id], make: "pick(rows('festivals'), skew=0.3)"}
      submission_date:
        role: date
        make: "day(max(film.delivery_date, opening - days(270)), min(today, opening - days(60)))"
        wording: {having: ["submitted {}"], most: [most recently sent]}
      section:
        role: category
        make: "pick({'Competition': 4, 'Panorama': 3, 'Midnight': 4 if film.genre == 'Horror' else 0})"
        wording: {called: [strand], having: ["aimed at the {} strand"]}
      outcome:
        role: category
        make: >-
          'Pending' if opening + days(7) > today
          else pick({'Declined': 5, 'Screened': 4, 'Awarded': 2 if section == 'Competition' else 0})
        wording: {called: [result], having: ["with the result {}"]}
      screening_date:
        role: date
        make: "opening + days(integer(0, 6)) if outcome in ['Screened', 'Awarded'] else none"
        wording: {having: ["shown {}"]}

glossary:
  golden-time day: {table: shoot_days, column: overtime, test: above, value: 60, document: shooting-policy.md}
  owl call: {table: shoot_days, column: shift, value: Night, document: shooting-policy.md}
  set piece: {table: scenes, column: pages, test: above, value: 3, document: production-office-terms.md}
  tentpole: {table: films, column: budget, test: above, value: 2000000, document: production-office-terms.md}
  laurel entry: {table: entries, column: outcome, value: Awarded, document: production-office-terms.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  submit_film:
    description: Enter a delivered film for a festival today.
    parameters:
      film_title: {refers_to: films.title}
      festival_name: {refers_to: festivals.name}
      section: {enum: [Competition, Panorama, Midnight]}
    let: SELECT id AS film_id, status, genre, delivery_date FROM films WHERE title = :film_title
    requires:
      - sql: SELECT :status = 'Delivered'
        error: "{film_title} has not been delivered."
        claim: >-
          Now that {film_title} has been delivered, please submit it to the {section} section of
          {festival_name}.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM entries WHERE film_id = :film_id AND festival_id = (SELECT id FROM
          festivals WHERE name = :festival_name))
        error: "{film_title} has already been entered for {festival_name}."
    policy:
      - sql: SELECT :section <> 'Midnight' OR :genre = 'Horror'
        rule: Only a Horror film is entered in a Midnight section.
      - sql: SELECT :delivery_date >= '2023-01-01'
        rule: A film delivered before 1 January 2023 is no longer entered for festivals.
        unless:
          sql: SELECT :section = 'Panorama'
          rule: A film of any age may be entered in a Panorama section.
        replaces:
          sql: SELECT :delivery_date >= '2024-07-01'
          rule: A film delivered before 1 July 2024 is no longer entered for festivals.
          since: 2025-09-22
    do:
      - >-
        INSERT INTO entries (reference, film_id, festival_id, submission_date, section, outcome)
        VALUES ((SELECT printf('FE-%04d', 101 + max(id)) FROM entries), :film_id, (SELECT id FROM festivals
        WHERE name = :festival_name), date('now'), :section, 'Pending') RETURNING id AS new_id
    returns: >-
      SELECT reference, film_id, festival_id, submission_date, section, outcome FROM entries
      WHERE id = :new_id
    examples: >-
      SELECT f.title AS film_title, v.name AS festival_name, CASE (f.id + v.id) % 6 WHEN 0 THEN 'Competition'
      WHEN 1 THEN 'Panorama' WHEN 2 THEN 'Competition' WHEN 3 THEN 'Panorama' WHEN 4 THEN 'Competition' ELSE
      'Midnight' END AS section FROM films f, festivals v
      WHERE v.id % 5 = 0 OR v.id NOT IN (SELECT festival_id FROM entries WHERE film_id = f.id)
    asked:
      - submit {film_title} to the {section} section of {festival_name}
      - enter {film_title} for {festival_name}, in the {section} section
      - submit {film_title} to {festival_name}

  set_fee:
    description: Change the fee of a member of a film's cast or crew.
    parameters:
      film_title: {refers_to: films.title}
      person_name: {refers_to: people.name}
      fee: {type: integer, minimum: 1, description: In pounds.}
    let:
      - SELECT id AS film_id, status FROM films WHERE title = :film_title
      - >-
        SELECT person_id, job, character, fee AS old_fee FROM credits
        WHERE film_id = :film_id AND person_id = (SELECT id FROM people WHERE name = :person_name)
    requires:
      - sql: SELECT :job IS NOT NULL
        error: "{person_name} has no credit on {film_title}."
      - sql: SELECT :status <> 'Delivered'
        error: "{film_title} has been delivered, and its fees are final."
      - sql: SELECT :fee <> :old_fee
        error: That is already the fee.
      - sql: >-
          SELECT :character IS NULL OR (SELECT total(fee) - :old_fee + :fee FROM credits WHERE film_id =
          :film_id AND character IS NOT NULL) <= (SELECT estimate FROM budget_lines WHERE film_id = :film_id
          AND account = 'Cast')
        error: The cast's fees would come to more than the estimate of the Cast line.
    policy:
      - sql: SELECT :fee * 100 <= :old_fee * 110
        rule: A fee is raised by at most 10 percent of its present figure.
        unless:
          sql: SELECT :job = 'Lead actor'
          rule: The fee of a Lead actor may be raised by any amount that the Cast line covers.
    do:
      - UPDATE credits SET fee = :fee WHERE film_id = :film_id AND person_id = :person_id
    returns: SELECT fee FROM credits WHERE film_id = :film_id AND person_id = :person_id
    examples: >-
      SELECT f.title AS film_title, p.name AS person_name, CAST(c.fee * CASE p.id % 3 WHEN 0 THEN 105 WHEN 1
      THEN 108 ELSE 115 END / 10000 AS INTEGER) * 100 AS fee
      FROM credits c JOIN films f ON f.id = c.film_id JOIN people p ON p.id = c.person_id
      WHERE f.status <> 'Delivered' OR (f.id + p.id) % 40 = 0
    asked:
      - set {person_name.bare}'s fee on {film_title} to £{fee}
      - record a new fee of £{fee} for {person_name.bare} on {film_title}
      - enter the renegotiated fee for {person_name.bare} on {film_title}

  move_shoot_day:
    description: Move a shoot day that is still to come to another location of the same kind.
    parameters:
      call_sheet: {refers_to: shoot_days.call_sheet}
      location_name: {refers_to: locations.name}
    let:
      - >-
        SELECT d.id AS day_id, d.date AS shoot_date, d.location_id AS old_location_id, l.kind AS old_kind,
        l.day_fee AS old_fee
        FROM shoot_days d JOIN films f ON f.id = d.film_id JOIN locations l ON l.id = d.location_id
        WHERE d.call_sheet = :call_sheet
      - SELECT id AS location_id, kind, day_fee FROM locations WHERE name = :location_name
    requires:
      - sql: SELECT :shoot_date > date('now')
        error: "{call_sheet} has already been shot."
      - sql: SELECT :location_id <> :old_location_id
        error: "{call_sheet} is already at {location_name}."
      - sql: SELECT :kind = :old_kind
        error: The day's scenes need a location of the kind {old_kind}.
    policy:
      - sql: SELECT :day_fee <= :old_fee + 250
        rule: A day is not moved to a location whose day fee is more than £250 above that of its present one.
        claim: Please move {call_sheet} to {location_name}, which costs about the same.
    do:
      - UPDATE shoot_days SET location_id = :location_id WHERE id = :day_id
    returns: SELECT call_sheet, location_id FROM shoot_days WHERE id = :day_id
    examples: >-
      SELECT d.call_sheet, l.name AS location_name
      FROM shoot_days d JOIN locations o ON o.id = d.location_id JOIN locations l ON l.id <> o.id AND (l.kind
      = o.kind OR l.id = d.id % 40) WHERE d.date > date('now', '-30 days')
    asked:
      - move {call_sheet} to {location_name}
      - relocate {call_sheet} to {location_name}
      - move {call_sheet} to a different location
    in_bulk:
      - every shoot day for {film} at {location}
      - every shoot day for {film} in {date.month}

  record_overtime:
    description: Correct the overtime of a day that has been shot.
    parameters:
      call_sheet: {refers_to: shoot_days.call_sheet}
      minutes:
        type: integer
        minimum: 0
        maximum: 120
        description: The day's total overtime, in whole quarters of an hour.
    let: >-
      SELECT d.id AS day_id, d.date AS shoot_date, d.overtime AS old_overtime, f.status
      FROM shoot_days d JOIN films f ON f.id = d.film_id JOIN locations l ON l.id = d.location_id
      WHERE d.call_sheet = :call_sheet
    requires:
      - sql: SELECT :shoot_date <= date('now')
        error: "{call_sheet} has not been shot yet."
      - sql: SELECT :minutes % 15 = 0 AND :minutes <> :old_overtime
        error: Overtime must be a multiple of 15 minutes, and differ from the recorded figure.
    policy:
      - sql: SELECT :status <> 'Delivered'
        rule: The overtime of a delivered film is not changed.
      - sql: SELECT :minutes <= 60
        rule: Overtime above 60 minutes makes a golden-time day, and is entered only by the producer.
    do:
      - UPDATE shoot_days SET overtime = :minutes WHERE id = :day_id
    returns: SELECT call_sheet, overtime FROM shoot_days WHERE id = :day_id
    examples: >-
      SELECT call_sheet, CASE id % 5 WHEN 0 THEN 15 WHEN 1 THEN 30 WHEN 2 THEN 45 WHEN 3 THEN 60 ELSE 90 END
      AS minutes FROM shoot_days
      WHERE date <= date('now') AND minutes <> overtime AND (id % 30 = 0 OR film_id IN (SELECT id FROM films
      WHERE status = 'In post'))
    asked:
      - set the overtime on {call_sheet} to {minutes} minutes
      - record a total of {minutes} minutes of overtime for {call_sheet}
      - correct the overtime on {call_sheet}

  revise_estimate:
    description: Change the estimate of an open budget line, and with it the film's budget.
    parameters:
      line_code: {refers_to: budget_lines.code}
      estimate: {type: integer, minimum: 1, description: In pounds.}
    let: >-
      SELECT b.id AS line_id, b.film_id, b.account, b.estimate AS old_estimate, b.actual AS old_actual
      FROM budget_lines b JOIN films f ON f.id = b.film_id WHERE b.code = :line_code
    requires:
      - sql: SELECT :old_actual IS NULL
        error: Line {line_code} is closed.
      - sql: SELECT :estimate <> :old_estimate
        error: That is already its estimate.
      - sql: >-
          SELECT :account <> 'Cast' OR :estimate >= (SELECT total(fee) FROM credits WHERE film_id = :film_id
          AND character IS NOT NULL)
        error: The Cast line must cover the cast's fees.
    policy:
      - sql: SELECT :estimate - :old_estimate <= 20000
        rule: An estimate is raised by more than £20,000 only by the producer.
    do:
      - UPDATE budget_lines SET estimate = :estimate WHERE id = :line_id
      - UPDATE films SET budget = budget - :old_estimate + :estimate WHERE id = :film_id
    returns: SELECT code, estimate FROM budget_lines WHERE id = :line_id
    examples: >-
      SELECT code AS line_code, CAST(estimate + d.value AS INTEGER) AS estimate
      FROM budget_lines b, json_each('[-3000, 12000, 25000]') d WHERE actual IS NULL OR b.id % 70 = 0
    asked:
      - change the estimate on {line_code} to £{estimate}
      - revise the estimate on {line_code} to £{estimate}
      - revise the estimate on {line_code}

described:
  films:
    named: '"{}"'
  festivals:
    named: the {}
  shoot_days:
    one:
      - the {date} shoot for {film}
  budget_lines:
    one:
      - the "{account}" budget line for {film}

requests:
  move_money_between_lines:
    tests: [find_target, several]
    cases: >-
      SELECT f.title, f.id AS film_id, a.account AS source, a.code AS source_code, a.estimate AS
      source_estimate, b.account AS target, b.code AS target_code, b.estimate AS target_estimate, 2000 + a.id
      % 5 * 1000 AS amount
      FROM films f JOIN budget_lines a ON a.film_id = f.id JOIN budget_lines b ON b.film_id = f.id AND b.id <>
      a.id WHERE a.actual IS NULL AND b.actual IS NULL AND a.account <> 'Cast' AND a.estimate >= 30000
    asked:
      - >-
        In the budget for "{title}", please move £{amount} of the estimate from the "{source}" line to the
        "{target}" line, so that the total stays the same.
    reads: ["films.title = :title", "budget_lines.film_id = :film_id"]
    calls:
      - revise_estimate: >-
          SELECT :source_code AS line_code, CAST(:source_estimate - :amount AS INTEGER) AS estimate
      - revise_estimate: >-
          SELECT :target_code AS line_code, CAST(:target_estimate + :amount AS INTEGER) AS estimate

  crew_allowance:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT f.title, f.id AS film_id, b.value AS base, CAST(f.budget * a.value / 100000 AS INTEGER) * 100 AS
      allowance FROM films f, json_each('["London", "Manchester", "Glasgow"]') b, json_each('[0.9, 1.1]') a
      WHERE f.status <> 'Delivered'
    asked:
      - >-
        Everyone on the crew of "{title}" who is not based in {base} is to get £{allowance} added to their
        fee. The crew is everyone credited other than the actors. Leave out anyone for whom the rise would
        break our rules.
    reads: ["films.title = :title", "credits.film_id = :film_id", "people.base = :base"]
    calls:
      - set_fee: >-
          SELECT :title AS film_title, p.name AS person_name, CAST(c.fee + :allowance AS INTEGER) AS fee
          FROM credits c JOIN people p ON p.id = c.person_id
          WHERE c.film_id = :film_id AND c.character IS NULL AND p.base <> :base
