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
