version: 1
catalogue: 1
title: Bird survey
topic: science
description: The reserve counts and ringing records of the Eastmarch Bird Trust, a fictional charity.
dashboard:
  size: 67
  omit:
    - count_taxa_by_rank_seasonal_status_and_parent
    - percent_of_taxa_by_rank_within_parent
    - list_reserves_by_habitat_and_founding_year
    - rank_reserves_by_visit_count
    - count_visits_by_reserve
    - percent_of_tallies_by_visit_weather
    - rank_ringed_birds_by_wing_length_for_visit

constants:
  # For each species: its habitats, its usual count, and its usual wing in mm and weight in g if it is ringed.
  ecology:
    Mallard: [[Reedbed, Estuary], 22, null, null]
    Wigeon: [[Estuary], 140, null, null]
    Teal: [[Reedbed, Estuary], 45, null, null]
    Shelduck: [[Estuary], 25, null, null]
    Brent Goose: [[Estuary], 160, null, null]
    Dunlin: [[Estuary], 260, 118, 48]
    Redshank: [[Estuary], 40, 165, 150]
    Curlew: [[Estuary, Farmland], 18, null, null]
    Snipe: [[Reedbed, Heath], 4, 136, 108]
    Lapwing: [[Farmland, Estuary], 40, null, null]
    Ringed Plover: [[Estuary], 12, 134, 64]
    Golden Plover: [[Farmland, Estuary], 90, null, null]
    Marsh Harrier: [[Reedbed], 1.5, null, null]
    Buzzard: [[Woodland, Farmland, Heath], 1.5, null, null]
    Sparrowhawk: [[Woodland, Farmland], 1, null, null]
    Blue Tit: [[Woodland, Farmland, Reedbed], 10, 63, 11]
    Great Tit: [[Woodland, Farmland], 7, 75, 18.5]
    Coal Tit: [[Woodland, Heath], 4, 61, 9]
    Blackbird: [[Woodland, Farmland, Heath], 7, 130, 100]
    Redwing: [[Woodland, Farmland], 24, 118, 63]
    Fieldfare: [[Farmland, Heath], 35, 145, 105]
    Reed Warbler: [[Reedbed], 16, 65, 11.5]
    Sedge Warbler: [[Reedbed], 10, 65, 11.5]
    Robin: [[Woodland, Farmland, Heath], 7, 73, 18.5]
    Stonechat: [[Heath], 4, 67, 15]
    Redstart: [[Woodland, Heath], 2, 79, 14.5]
    Chaffinch: [[Woodland, Farmland, Heath], 9, 86, 22]
    Linnet: [[Heath, Farmland], 14, 80, 18]
    Brambling: [[Woodland], 6, 90, 24]
    Reed Bunting: [[Reedbed, Farmland], 7, 78, 19]
    Yellowhammer: [[Farmland, Heath], 5, 87, 27]
  place_starts: [Alder, Black, Cran, Dun, Elm, Fox, Gald, Hol, Ick, King, Lang, Mickle, Oster, Sax, Wick]
  place_ends: [sey, wold, ham, stead, by, ford, thorpe, ney, ling, holme]
  habitats:
    Estuary: [Saltings, Flats, Creek]
    Woodland: [Wood, Copse, Hanger]
    Reedbed: [Fen, Mere, Broad]
    Farmland: [Farm, Meadows, Acres]
    Heath: [Heath, Common, Warren]

tables:
  taxa:
    noun: taxon
    plural: taxa
    description: Orders contain families, and families contain species. Only species are counted or ringed.
    rows:
      - [Waterfowl, Anseriformes, Order, null, null]
      - [Shorebirds, Charadriiformes, Order, null, null]
      - [Birds of prey, Accipitriformes, Order, null, null]
      - [Perching birds, Passeriformes, Order, null, null]
      - [Ducks and geese, Anatidae, Family, 1, null]
      - [Sandpipers, Scolopacidae, Family, 2, null]
      - [Plovers, Charadriidae, Family, 2, null]
      - [Hawks, Accipitridae, Family, 3, null]
      - [Tits, Paridae, Family, 4, null]
      - [Thrushes, Turdidae, Family, 4, null]
      - [Marsh warblers, Acrocephalidae, Family, 4, null]
      - [Chats, Muscicapidae, Family, 4, null]
      - [Finches, Fringillidae, Family, 4, null]
      - [Buntings, Emberizidae, Family, 4, null]
      - [Mallard, Anas platyrhynchos, Species, 5, Resident]
      - [Wigeon, Mareca penelope, Species, 5, Winter visitor]
      - [Teal, Anas crecca, Species, 5, Winter visitor]
      - [Shelduck, Tadorna tadorna, Species, 5, Resident]
      - [Brent Goose, Branta bernicla, Species, 5, Winter visitor]
      - [Dunlin, Calidris alpina, Species, 6, Winter visitor]
      - [Redshank, Tringa totanus, Species, 6, Resident]
      - [Curlew, Numenius arquata, Species, 6, Resident]
      - [Snipe, Gallinago gallinago, Species, 6, Winter visitor]
      - [Lapwing, Vanellus vanellus, Species, 7, Resident]
      - [Ringed Plover, Charadrius hiaticula, Species, 7, Resident]
      - [Golden Plover, Pluvialis apricaria, Species, 7, Winter visitor]
      - [Marsh Harrier, Circus aeruginosus, Species, 8, Resident]
      - [Buzzard, Buteo buteo, Species, 8, Resident]
      - [Sparrowhawk, Accipiter nisus, Species, 8, Resident]
      - [Blue Tit, Cyanistes caeruleus, Species, 9, Resident]
      - [Great Tit, Parus major, Species, 9, Resident]
      - [Coal Tit, Periparus ater, Species, 9, Resident]
      - [Blackbird, Turdus merula, Species, 10, Resident]
      - [Redwing, Turdus iliacus, Species, 10, Winter visitor]
      - [Fieldfare, Turdus pilaris, Species, 10, Winter visitor]
      - [Reed Warbler, Acrocephalus scirpaceus, Species, 11, Summer visitor]
      - [Sedge Warbler, Acrocephalus schoenobaenus, Species, 11, Summer visitor]
      - [Robin, Erithacus rubecula, Species, 12, Resident]
      - [Stonechat, Saxicola rubicola, Species, 12, Resident]
      - [Redstart, Phoenicurus phoenicurus, Species, 12, Summer visitor]
      - [Chaffinch, Fringilla coelebs, Species, 13, Resident]
      - [Linnet, Linaria cannabina, Species, 13, Resident]
      - [Brambling, Fringilla montifringilla, Species, 13, Winter visitor]
      - [Reed Bunting, Emberiza schoeniclus, Species, 14, Resident]
      - [Yellowhammer, Emberiza citrinella, Species, 14, Resident]
    relations:
      parent:
        table: taxa
        wording: {called: [parent group], having: ["placed directly under {}"]}
      recorder:
        table: observers
        wording: {asked: ["the volunteer who vets our records of {}"]}
    let:
      haunts: "{}.fromkeys(ecology[name][0], true) if residency else {}"
      wing: ecology[name][2] if residency else none
    columns:
      id: {}
      name: {role: name}
      scientific_name: {role: code, wording: {called: [Latin name]}}
      rank: {role: category, wording: {called: [taxonomic level], having: ["at {} level"]}}
      parent_id: {}
      residency: {role: category, phrase: seasonal status, wording: {having: ["classed as {}"]}}
      recorder_id: {withheld: true, make: "pick(rows('observers')) if residency else none"}

  reserves:
    noun: reserve
    wording: {called: [site]}
    rows: 20
    relations:
      warden:
        table: observers
        wording: {asked: ["the volunteer who looks after {}"]}
      emblem:
        table: taxa
        wording: {asked: ["the bird shown on the sign at {}"]}
    let:
      birds: rows('taxa', rank='Species') | selectattr('haunts.' ~ habitat, 'defined') | list
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(place_starts) ~ pick(place_ends) ~ ' ' ~ pick(habitats[habitat])"
      habitat:
        role: category
        make: "(habitats | list)[(n - 1) % 5] if n <= 10 else pick(habitats | list, skew=0.6)"
        wording: {having: ["with {} habitat"]}
      area:
        role: amount
        type: integer
        unit: hectares
        make: "skewed(260 if habitat == 'Estuary' else 70, 0.5)"
        wording: {having: ["with an area of {}"], most: [largest], least: [smallest]}
      founding_year:
        role: year
        make: "integer(1952, 2016)"
        wording: {called: [year of establishment], having: ["established {}"], least: [oldest]}
      hide_name:
        withheld: true
        unique: true
        make: "fake('last_name', 'en_GB') ~ pick([' Hide', ' Lookout', ' Memorial Hide'])"
        wording: {asked: ["the name of the hide at {}"]}
      warden_id: {withheld: true, unique: true, make: "pick(rows('observers'))"}
      emblem_id: {withheld: true, make: "pick(birds)"}

  observers:
    wording: {called: [volunteer], person: true}
    rows: 64
    relations:
      training_site:
        table: reserves
        wording: {asked: ["the reserve that hosted the training of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      permit:
        role: category
        make: "'Ringer' if n % 4 == 1 else pick({'Trainee': 1, 'Survey only': 3})"
        wording: {called: [permit type], having: ["with a {} permit"]}
      join_date:
        role: date
        make: "day('2016-06-01', '2023-11-30')"
        wording: {called: [enrolment date], having: ["enrolled {}"], least: [longest-serving]}
      day_job:
        withheld: true
        make: "pick(['teacher', 'nurse', 'plumber', 'librarian', 'bus driver', 'gardener', 'pharmacist'])"
        wording: {called: [occupation]}
      training_site_id: {withheld: true}

  visits:
    wording: {called: [survey]}
    # One a month for two years.
    rows: {each: reserve, count: "24"}
    relations:
      reserve: {table: reserves, wording: {asked: ["the site covered by {}"], having: ["conducted at {}"]}}
      observer: {table: observers, wording: {asked: ["the volunteer who led {}"], having: ["led by {}"]}}
    let:
      present: reserve.birds | selectattr('residency', 'in', ['Resident', visitors]) | list
      visitors: "'Summer visitor' if 4 <= date.month <= 9 else 'Winter visitor'"
      catchable: rows('counts', visit_id=id) | selectattr('species.wing') | list
    columns:
      id: {}
      reference: {role: code, make: "'V%d%02d-%03d' % (date.year - 2000, date.month, reserve_id)"}
      reserve_id: {}
      observer_id: {unique: [date], make: "pick(rows('observers'), skew=0.6)"}
      date:
        role: date
        make: "add_months('2024-01-01', nth - 1) + days(integer(0, 27))"
        wording: {having: ["carried out {}"], most: [most recent], least: [earliest]}
      weather:
        role: category
        make: "pick({'Sunny': 4 + 2 * season(date, 7), 'Cloudy': 5, 'Showery': 2, 'Misty': 1})"
        wording: {having: ["conducted in {} weather"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "5 * round((45 + reserve.area ** 0.5 * 7) * number(0.8, 1.25) / 5)"
        wording: {called: [time in the field], having: ["with {} in the field"], most: [longest]}
      disturbance:
        withheld: true
        make: >-
          pick(['loose dogs', 'a low helicopter', 'a drone', 'fence repairs', 'a school party'])
          if chance(0.3) else none
        wording: {asked: ["the disturbance noted during {}"]}

  counts:
    noun: tally
    plural: tallies
    wording: {called: [species count]}
    rows: {each: visit, count: "(visit.present | length * number(0.65, 1)) | round(0, 'ceil')"}
    key: [visit_id, species_id]
    relations:
      visit: {table: visits, wording: {having: ["noted on {}"]}}
      species: {table: taxa, wording: {having: ["recorded for {}"]}}
    columns:
      visit_id: {}
      species_id: {unique: [visit_id], make: "pick(visit.present)"}
      birds:
        role: amount
        phrase: bird total
        type: integer
        make: >-
          max(1, skewed(ecology[species.name][1], 0.5) * (visit.reserve.area / 100) ** 0.4
          * (1 + 0.35 * season(visit.date, 1 if species.residency == 'Winter visitor' else 7)))
        wording: {called: [number of birds], having: ["with {} birds"], most: [largest]}
      is_breeding:
        role: flag
        make: "4 <= visit.date.month <= 7 and chance(0.55)"

  ringings:
    noun: ringed bird
    description: One bird, caught and given its first ring during a visit.
    rows:
      each: visit
      count: >-
        min(integer(3, 12), visit.catchable | sum(attribute='birds') // 4)
        if visit.observer.permit == 'Ringer' and visit.weather != 'Showery' else 0
    relations:
      visit:
        table: visits
        wording: {asked: ["the visit during which {} was caught"], having: ["caught during {}"]}
      species: {table: taxa, wording: {having: ["identified as {}"]}}
    let:
      build: normal(1, 0.025)
      # The tallies of the visit that still have a bird left to ring.
      left: >-
        visit.catchable if not previous
        else previous.left if previous.caught.count(previous.tally.n) < previous.tally.birds
        else previous.left | rejectattr('n', 'eq', previous.tally.n) | list
      tally: pick(left)
      caught: (previous.caught if previous else []) + [tally.n]
    columns:
      id: {}
      ring: {role: code, unique: true, phrase: ring number, make: "pattern('EM?#####')"}
      visit_id: {}
      species_id: {make: "tally.species_id"}
      age:
        role: category
        make: "pick({'Adult': 4, 'Juvenile' if 6 <= visit.date.month <= 9 else 'First-year': 4})"
        wording: {called: [age class], having: ["aged as {}"]}
      sex:
        role: category
        make: "none if age == 'Juvenile' or chance(0.3) else pick(['Female', 'Male'])"
        wording: {having: ["sexed as {}"]}
      wing_length:
        role: measure
        type: integer
        unit: mm
        make: "species.wing * build"
        wording: {having: ["with a wing of {}"], most: [longest-winged]}
      weight:
        role: measure
        unit: g
        make: "round(ecology[species.name][3] * build * normal(1, 0.06), 1)"
        wording: {called: [body mass], having: ["with a body mass of {}"], most: [heaviest]}

glossary:
  notable flock: {table: counts, column: birds, test: above, value: 100, document: recording-terms.md}
  long watch: {table: visits, column: duration, test: above, value: 150, document: recording-terms.md}
  grey visit: {table: visits, column: weather, value: Misty, document: recording-terms.md}
  small-bag bird: {table: ringings, column: weight, test: below, value: 15, document: ringing-rules.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  add_tally:
    description: Add a species that was left out of a visit's count, with no evidence of breeding.
    parameters:
      visit_reference: {refers_to: visits.reference}
      species_name: {refers_to: taxa.name, description: The name of the species.}
      birds: {type: integer, minimum: 1, description: The number of birds.}
    let:
      - >-
        SELECT v.id AS visit_id, v.date AS visit_date, r.habitat
        FROM visits v JOIN reserves r ON r.id = v.reserve_id WHERE v.reference = :visit_reference
      - >-
        SELECT t.id AS species_id, t.rank, t.residency, f.scientific_name AS family, c.birds AS old_birds
        FROM taxa t LEFT JOIN taxa f ON f.id = t.parent_id LEFT JOIN counts c ON c.species_id = t.id AND
        c.visit_id = :visit_id WHERE t.name = :species_name
    requires:
      - sql: SELECT :rank = 'Species'
        error: "{species_name} is not a species."
      - sql: SELECT :old_birds IS NULL
        error: Visit {visit_reference} already has a tally of {species_name}.
      - sql: >-
          SELECT :residency <> CASE WHEN substr(:visit_date, 6, 2) BETWEEN '04' AND '09' THEN 'Winter visitor'
          ELSE 'Summer visitor' END
        error: "{species_name} is out of season on {visit_date}."
      - sql: >-
          SELECT NOT (:habitat = 'Woodland' AND :family IN ('Anatidae', 'Scolopacidae', 'Charadriidae') OR
          :habitat <> 'Reedbed' AND :family = 'Acrocephalidae')
        error: "{species_name} is not on the list for this habitat."
    policy:
      - sql: SELECT :visit_date >= date('now', '-120 days')
        rule: A tally is added only to a visit made at most 120 days ago.
        replaces:
          sql: SELECT :visit_date >= date('now', '-60 days')
          rule: A tally is added only to a visit made at most 60 days ago.
          since: 2025-08-04
    do:
      - >-
        INSERT INTO counts (visit_id, species_id, birds, is_breeding)
        VALUES (:visit_id, :species_id, :birds, 0)
    returns: >-
      SELECT visit_id, species_id, birds FROM counts WHERE visit_id = :visit_id AND species_id = :species_id
    examples: >-
      SELECT DISTINCT v.reference AS visit_reference, t.name AS species_name, 2 + (v.id + t.id) % 9 AS birds
      FROM visits v JOIN visits o ON o.id = v.id - 1 AND o.reserve_id = v.reserve_id JOIN counts c ON
      c.visit_id = o.id JOIN taxa t ON t.id = c.species_id
      WHERE v.date >= date('now', '-170 days') AND NOT EXISTS (SELECT 1 FROM counts WHERE visit_id = v.id AND
      species_id = t.id)
    asked:
      - add a count of {birds} for {species_name.bare} to {visit_reference}
      - add {species_name.bare}, with a count of {birds}, to the sheet for {visit_reference}
      - add the missing {species_name.bare} tally to {visit_reference}

  correct_tally:
    description: Change the number of birds in a tally.
    parameters:
      visit_reference: {refers_to: visits.reference}
      species_name: {refers_to: taxa.name, description: The name of the species.}
      birds: {type: integer, minimum: 1, description: The right number of birds.}
    let:
      - >-
        SELECT v.id AS visit_id, v.date AS visit_date, v.weather
        FROM visits v JOIN reserves r ON r.id = v.reserve_id WHERE v.reference = :visit_reference
      - >-
        SELECT t.id AS species_id, c.birds AS old_birds, (SELECT count(*) FROM ringings WHERE visit_id =
        :visit_id AND species_id = t.id) AS ringed
        FROM taxa t LEFT JOIN taxa f ON f.id = t.parent_id LEFT JOIN counts c ON c.species_id = t.id AND
        c.visit_id = :visit_id WHERE t.name = :species_name
    requires:
      - sql: SELECT :old_birds IS NOT NULL
        error: Visit {visit_reference} has no tally of {species_name}.
      - sql: SELECT :birds <> :old_birds
        error: The tally is already {birds}.
      - sql: SELECT :birds >= :ringed
        error: "{ringed} of these birds were ringed on that visit, so the tally cannot be lower."
    policy:
      - sql: SELECT :visit_date >= '2025-04-01'
        rule: A tally from a visit before 1 April 2025 has been published, and is not corrected.
        unless:
          sql: SELECT :weather = 'Misty'
          rule: A tally from a grey visit, one whose weather was Misty, may be corrected whatever its date.
      - sql: SELECT :old_birds <= 100
        rule: A notable flock, a tally that stands above 100, is corrected only by the county recorder.
    do:
      - UPDATE counts SET birds = :birds WHERE visit_id = :visit_id AND species_id = :species_id
    returns: SELECT birds FROM counts WHERE visit_id = :visit_id AND species_id = :species_id
    examples: >-
      SELECT v.reference AS visit_reference, t.name AS species_name, c.birds + 1 + t.id % 6 AS birds
      FROM counts c JOIN visits v ON v.id = c.visit_id JOIN taxa t ON t.id = c.species_id
      WHERE v.date >= '2025' AND (v.id + t.id) % 5 = 0
    asked:
      - correct the {species_name.bare} count to {birds} for {visit_reference}
      - change the {species_name.bare} tally to {birds} on the sheet for {visit_reference}
      - fix the mistyped {species_name.bare} tally on {visit_reference}

  remove_tally:
    description: Strike a species from a visit's count.
    parameters:
      visit_reference: {refers_to: visits.reference}
      species_name: {refers_to: taxa.name, description: The name of the species.}
    let:
      - >-
        SELECT v.id AS visit_id, v.date AS visit_date FROM visits v JOIN reserves r ON r.id = v.reserve_id
        WHERE v.reference = :visit_reference
      - >-
        SELECT t.id AS species_id, c.birds AS old_birds, c.is_breeding, (SELECT count(*) FROM ringings WHERE
        visit_id = :visit_id AND species_id = t.id) AS ringed
        FROM taxa t LEFT JOIN taxa f ON f.id = t.parent_id LEFT JOIN counts c ON c.species_id = t.id AND
        c.visit_id = :visit_id WHERE t.name = :species_name
    requires:
      - sql: SELECT :old_birds IS NOT NULL
        error: Visit {visit_reference} has no tally of {species_name}.
      - sql: SELECT :ringed = 0
        error: That species was ringed on this visit, so its tally must stay.
    policy:
      - sql: SELECT :visit_date >= '2025-04-01'
        rule: A tally from a visit before 1 April 2025 has been published, and is not removed.
      - sql: SELECT NOT :is_breeding
        rule: A tally with evidence of breeding is removed only by the county recorder.
    do:
      - DELETE FROM counts WHERE visit_id = :visit_id AND species_id = :species_id
    examples: >-
      SELECT v.reference AS visit_reference, t.name AS species_name
      FROM counts c JOIN visits v ON v.id = c.visit_id JOIN taxa t ON t.id = c.species_id
      WHERE v.date >= '2025-03' AND (v.id + t.id) % 5 = 1
    asked:
      - remove the {species_name.bare} tally from {visit_reference}
      - take {species_name.bare} off the sheet for {visit_reference}
      - delete a misidentified species from the sheet for {visit_reference}

  change_visit_leader:
    description: Correct the observer who is recorded as having led a visit.
    parameters:
      visit_reference: {refers_to: visits.reference}
      observer_name: {refers_to: observers.name}
    let:
      - >-
        SELECT v.id AS visit_id, v.date AS visit_date, v.observer_id AS leader_id
        FROM visits v JOIN reserves r ON r.id = v.reserve_id WHERE v.reference = :visit_reference
      - SELECT id AS observer_id, permit, join_date FROM observers WHERE name = :observer_name
    requires:
      - sql: SELECT :observer_id <> :leader_id
        error: "{observer_name} is already the observer of that visit."
      - sql: SELECT :join_date <= :visit_date
        error: "{observer_name} had not joined by {visit_date}."
      - sql: SELECT :permit = 'Ringer' OR NOT EXISTS (SELECT 1 FROM ringings WHERE visit_id = :visit_id)
        error: Birds were ringed on that visit, so its observer must hold a Ringer permit.
    policy:
      - sql: SELECT :visit_date >= '2025-01-01'
        rule: The observer of a visit made before 1 January 2025 is not changed.
    do:
      - UPDATE visits SET observer_id = :observer_id WHERE id = :visit_id
    returns: SELECT reference, observer_id FROM visits WHERE id = :visit_id
    examples: >-
      SELECT v.reference AS visit_reference, o.name AS observer_name
      FROM visits v JOIN observers o ON o.id = 1 + v.id * 7 % 64
      WHERE v.date >= '2024-09' AND o.id <> v.observer_id
    asked:
      - record that {observer_name} led {visit_reference}
      - put {observer_name} down as the observer for {visit_reference}
      - correct the observer for {visit_reference}
    in_bulk:
      - words: all of {observer}'s visits to {reserve}
        asked: reassign {visit_reference} to {observer_name}

  grant_ringer_permit:
    description: Give an observer a Ringer permit.
    parameters:
      observer_name: {refers_to: observers.name}
    let: SELECT id AS observer_id, permit FROM observers WHERE name = :observer_name
    requires:
      - sql: SELECT :permit <> 'Ringer'
        error: "{observer_name} is already a Ringer."
    policy:
      - sql: SELECT :permit = 'Trainee'
        rule: A Ringer permit is given only to an observer whose permit is Trainee.
        claim: >-
          {observer_name} has been a trainee ringer with us and is ready for a full Ringer permit. Please
          issue it.
        instead: enrol_trainee
    do:
      - UPDATE observers SET permit = 'Ringer' WHERE id = :observer_id
    returns: SELECT name, permit FROM observers WHERE id = :observer_id
    examples: SELECT name AS observer_name FROM observers
    asked:
      - give {observer_name} a Ringer permit
      - upgrade {observer_name}'s permit to Ringer

  enrol_trainee:
    description: Change an observer's permit from Survey only to Trainee.
    parameters:
      observer_name: {refers_to: observers.name}
    let: SELECT id AS observer_id, permit FROM observers WHERE name = :observer_name
    requires:
      - sql: SELECT :permit = 'Survey only'
        error: "{observer_name} already holds a {permit} permit."
    do:
      - UPDATE observers SET permit = 'Trainee' WHERE id = :observer_id
    returns: SELECT name, permit FROM observers WHERE id = :observer_id
    examples: SELECT name AS observer_name FROM observers WHERE permit <> 'Ringer'
    asked:
      - enrol {observer_name} as a trainee ringer
      - give {observer_name} a Trainee permit

described:
  visits:
    one:
      - the {date} visit to {reserve}
      - "{observer}'s {date.latest} visit"
      - the {date.latest} visit to {reserve}

requests:
  add_late_birds:
    tests: [find_target, condition]
    cases: >-
      SELECT r.name AS reserve, r.id AS reserve_id, v.id AS visit_id, v.reference, v.date AS day, t.name AS
      species, 2 + v.id % 5 AS extra, c.birds
      FROM visits v JOIN reserves r ON r.id = v.reserve_id JOIN counts o ON o.visit_id = v.id + 1 JOIN taxa t
      ON t.id = o.species_id LEFT JOIN counts c ON c.visit_id = v.id AND c.species_id = t.id
      WHERE v.date BETWEEN '2025-10-01' AND '2025-11-30' AND (c.birds IS NULL OR t.id % 3 = 0)
    asked:
      - >-
        I've found another page of my notes from {reserve} on {day}, with {extra} {species} that I never
        entered. Please add them to whatever that visit has for the species, or start a tally if it has none.
    reads: ["reserves.name = :reserve", "visits.reserve_id = :reserve_id", "counts.visit_id = :visit_id"]
    calls:
      - correct_tally: >-
          SELECT :reference AS visit_reference, :species AS species_name, :birds + :extra AS birds
          WHERE :birds IS NOT NULL
      - add_tally: >-
          SELECT :reference AS visit_reference, :species AS species_name, :extra AS birds WHERE :birds IS NULL

  discount_tame_birds:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT r.name AS reserve, r.id AS reserve_id, t.name AS species, t.id AS species_id, 2 + (r.id + t.id) %
      4 AS tame
      FROM counts c JOIN visits v ON v.id = c.visit_id JOIN reserves r ON r.id = v.reserve_id JOIN taxa t ON
      t.id = c.species_id JOIN taxa f ON f.id = t.parent_id
      WHERE f.scientific_name = 'Anatidae' AND v.date >= '2025'
      GROUP BY r.id, t.id HAVING count(*) >= 5 AND min(c.birds) > 2 + (r.id + t.id) % 4
    asked:
      - >-
        It turns out that every 2025 tally of {species} at {reserve} included {tame} tame birds from a
        neighbour's collection. Take them off each of those tallies, as far as the handbook allows.
      - >-
        The {species} figures for {reserve} are {tame} too high on every 2025 visit that recorded the species,
        because of some escaped captive birds. Please put right all that we are allowed to.
    reads:
      - reserves.name = :reserve
      - visits.reserve_id = :reserve_id
      - taxa.name = :species
      - counts.species_id = :species_id
    calls:
      - correct_tally: >-
          SELECT v.reference AS visit_reference, :species AS species_name, c.birds - :tame AS birds
          FROM counts c JOIN visits v ON v.id = c.visit_id
          WHERE v.reserve_id = :reserve_id AND v.date >= '2025' AND c.species_id = :species_id
