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
