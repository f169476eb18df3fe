version: 1
catalogue: 1
title: Veterinary clinic
topic: health
description: The clients, animals and case notes of Otterburn Lane Vets, a fictional small-animal practice.
dashboard:
  size: 73
  # An owner has three animals at most, and a vaccine has a fixed price.
  omit:
    - rank_vaccinations_by_charge_for_vet
    - get_vaccination_with_max_charge_by_vet
    - list_animals_by_sex_breed_and_owner
    - get_average_animal_weight_by_birth_date_range
    - percent_of_breeds_by_species

constants:
  today: 2025-12-31
  pet_names: [Bella, Milo, Luna, Teddy, Poppy, Alfie, Willow, Biscuit, Pepper, Bramble, Ziggy, Maple, Pickle,
              Scout, Mango, Smudge, Nutmeg, Pip, Clover, Fudge, Juniper, Mochi, Noodle, Pebble, Rolo, Sprout,
              Tango, Waffle, Acorn, Basil, Cinder, Domino, Echo, Fig, Ginger, Humbug, Inky, Jinx, Kipper,
              Loki, Marble, Nugget, Olive, Parsnip, Quill, Rusty, Sooty, Toffee, Velvet, Wren]
  # The names that an animal of each sex is not given.
  unfitting:
    Female: [Milo, Teddy, Alfie, Basil, Loki]
    Male: [Bella, Luna, Poppy, Willow, Olive]
  kennels: [Ambervale, Brackenlea, Cloudmoor, Dalewick, Elmstow, Fernhollow, Glenmarrow, Heathermount,
            Ivorybrook, Larkrigg, Mistlebank, Northwold, Oakenshaw, Pennyroyal, Rookhaven, Silverbeck]
  epithets: [Midnight, Golden, Velvet, Winter, Royal, Dancing, Secret, Highland, Morning, Wild, Quiet, Lucky]
  emblems: [Rambler, Promise, Sonata, Comet, Whisper, Voyager, Ember, Legend, Melody, Shadow, Riddle, Spark]
  complaints:
    Dog: [Ear infection, Lameness, Itchy skin, Vomiting, Dental disease, Health check, Wound, Cough]
    Cat: [Dental disease, Wound, Vomiting, Urinary trouble, Health check, Itchy skin, Sore eye]
    Rabbit: [Dental disease, Gut stasis, Health check, Sore eye, Ear infection]
    Guinea pig: [Itchy skin, Dental disease, Health check, Urinary trouble, Gut stasis]
  emergencies: [Wound, Vomiting, Gut stasis, Urinary trouble]
  # The days from each holiday, when only emergencies are seen, to the next ordinary day.
  holidays: {"12-25": 2, "12-26": 1, "01-01": 1}
  vaccines:
    Dog: [Leptospirosis, Kennel cough]
    Cat: [Cat flu, Feline leukaemia]
    Rabbit: [Myxomatosis]
    Guinea pig: []
  prices: {Leptospirosis: 52, Kennel cough: 36, Cat flu: 49, Feline leukaemia: 33, Myxomatosis: 68}

tables:
  vets:
    wording: {called: [veterinary surgeon], person: true}
    rows: 10
    relations:
      study_breed:
        table: breeds
        wording: {called: [dissertation breed], asked: ["the breed studied in the dissertation of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_IE')"}
      position:
        role: category
        make: "'Partner' if n <= 2 else 'Associate' if n % 4 else 'Locum'"
        wording: {called: [job title], having: ["engaged in the post of {}"]}
      hire_date:
        role: date
        make: "day('2003-01-01', '2012-12-31') if n <= 2 else day('2013-01-01', '2023-11-30')"
        wording: {called: [start date], having: ["taken on {}"], least: [longest-serving]}
      study_breed_id: {withheld: true}
      college:
        withheld: true
        make: "pick(['Aldermoor', 'Kilbrannan', 'Wexley', 'Carrick Vale']) ~ ' Veterinary College'"
        wording: {asked: ["the college that trained {}"]}

  breeds:
    rows:
      - [Labrador Retriever, Dog, 31, 12]
      - [Domestic Shorthair, Cat, 4.4, 15]
      - [Cocker Spaniel, Dog, 13.5, 13]
      - [Border Collie, Dog, 18, 13]
      - [British Shorthair, Cat, 5.3, 14]
      - [Mini Lop, Rabbit, 1.6, 9]
      - [Jack Russell Terrier, Dog, 7, 14]
      - [French Bulldog, Dog, 11.5, 10]
      - [Ragdoll, Cat, 6, 13]
      - [Abyssinian Cavy, Guinea pig, 1, 6]
      - [Miniature Dachshund, Dog, 4.8, 14]
      - [German Shepherd, Dog, 34, 11]
      - [Maine Coon, Cat, 7.2, 12]
      - [Netherland Dwarf, Rabbit, 1.1, 10]
      - [Whippet, Dog, 12.5, 13]
      - [Siamese, Cat, 3.8, 15]
      - [Greyhound, Dog, 30, 12]
      - [Lionhead, Rabbit, 1.5, 8]
      - [Peruvian Cavy, Guinea pig, 1.1, 6]
      - [Chihuahua, Dog, 2.4, 15]
      - [Great Dane, Dog, 62, 8]
    relations:
      adviser:
        table: vets
        wording: {called: [breed adviser], asked: ["the vet who advises colleagues on {}"]}
    columns:
      id: {}
      name: {role: name}
      species: {role: category, wording: {having: ["of the species {}"]}}
      typical_weight:
        role: measure
        unit: kg
        wording: {called: [standard adult weight], having: ["with a standard adult weight of {}"]}
      lifespan:
        role: measure
        type: integer
        unit: years
        wording: {called: [life expectancy], having: ["expected to live {}"], most: [longest-lived]}
      adviser_id: {withheld: true, make: "pick(rows('vets'))"}

  owners:
    wording: {called: [client], person: true}
    rows: 420
    relations:
      preferred_vet:
        table: vets
        wording: {called: [favourite vet], asked: ["the vet requested by {}"]}
    let:
      surname: "name.split(' ')[-1]"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email: {make: "slug(name, '.') ~ '@example.net' if chance(0.88) else none"}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      village:
        role: category
        make: "pick(['Haddlesby', 'Coldwell', 'Long Marrow', 'Stainbrook', 'Ember Cross', 'Nunthwaite'], 0.6)"
        wording: {called: [home village], having: ["resident in {}"]}
      join_date:
        role: date
        make: "day('2013-01-01', '2025-08-31')"
        wording: {called: [sign-up date], having: ["signed up {}"], least: [longest-standing]}
      preferred_vet_id: {withheld: true, make: "pick(rows('vets'), skew=0.4) if chance(0.5) else none"}

  animals:
    description: An animal is filed under its own name and its owner's surname.
    wording: {called: [pet]}
    rows: {each: owner, count: "pick({1: 6, 2: 3, 3: 1})"}
    relations:
      breed: {table: breeds, wording: {having: ["registered under {}"]}}
      owner: {table: owners, wording: {asked: ["the client who keeps {}"], having: ["kept by {}"]}}
      chip_vet:
        table: vets
        wording: {called: [chip-checking vet], asked: ["the vet who last scanned the microchip of {}"]}
    let:
      # The notes start in 2024, and no animal is seen before it is a year old.
      since: "max(date('2024-01-02'), owner.join_date, birth_date + days(365))"
      first_jab: "since + days(integer(0, min(330, (today - since).days)))"
      course: "vaccines[breed.species][:pick([0, 1, 1, 2, 2])]"
      rounds: "2 if add_months(first_jab, 12) + days(21) <= today and chance(0.85) else 1"
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(pet_names | reject('in', unfitting[sex]) | list, 0.3) ~ ' ' ~ owner.surname"
      owner_id: {}
      breed_id: {make: "pick(rows('breeds'), skew=0.7)"}
      sex: {role: category, make: "pick(['Female', 'Male'])", wording: {having: ["recorded as {}"]}}
      birth_date:
        role: date
        make: "today - days(integer(430, breed.lifespan * 365))"
        wording: {called: [birthdate], having: ["born {}"], most: [youngest], least: [oldest]}
      weight:
        role: measure
        unit: kg
        make: "round(breed.typical_weight * normal(1.06 if sex == 'Male' else 0.94, 0.09, 0.75, 1.3), 1)"
        wording: {called: [body weight], having: ["with a weight of {}"], most: [heaviest], least: [lightest]}
      is_neutered: {role: flag, make: "chance(0.25 if breed.species == 'Guinea pig' else 0.75)"}
      is_insured: {role: flag, make: "chance(0.5 if breed.species in ['Dog', 'Cat'] else 0.12)"}
      chip_vet_id:
        withheld: true
        make: "pick(rows('vets')) if breed.species in ['Dog', 'Cat'] and chance(0.25) else none"
      pedigree_name:
        withheld: true
        unique: true
        make: >-
          pick(kennels) ~ ' ' ~ pick(epithets) ~ ' ' ~ pick(emblems)
          if breed_id != 2 and breed.species in ['Dog', 'Cat'] and chance(0.2) else none
        wording: {called: [show name], asked: ["the name on the pedigree papers of {}"]}

  consultations:
    wording: {called: [appointment]}
    rows: {each: animal, count: "min(round(skewed(3, 0.7)), 1 + (today - animal.since).days // 45)"}
    relations:
      vet: {table: vets, wording: {asked: ["the vet who took {}"], having: ["taken by {}"]}}
      animal: {table: animals, wording: {asked: ["the pet seen at {}"], having: ["booked for {}"]}}
    let:
      on_holiday: "(visit_date | string)[5:] in holidays"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'C' ~ visit_date.year % 100 ~ pattern('-#####')"}
      animal_id: {}
      vet_id: {make: "pick(rows('vets'), skew=0.3)"}
      visit_date:
        role: date
        unique: [animal_id]
        make: "day(animal.since, today)"
        wording: {called: [attendance date], having: ["held {}"], most: [most recent], least: [earliest]}
      reason:
        role: category
        make: >-
          pick(complaints[animal.breed.species] | select('in', emergencies) | list if on_holiday
          else complaints[animal.breed.species], skew=0.3)
        wording: {called: [presenting complaint], having: ["logged under {}"]}
      outcome:
        role: category
        make: >-
          'Advice only' if reason == 'Health check'
          else pick({'Medication': 12, 'Advice only': 3, 'Referral': 0.6,
          'Surgery': 6 if reason in ['Dental disease', 'Wound', 'Lameness'] else 0})
        wording: {called: [result], having: ["concluded with {}"]}
      is_out_of_hours:
        role: flag
        make: "reason in emergencies and (chance(0.3) or on_holiday)"
      fee:
        role: amount
        unit: GBP
        make: >-
          round(48 + 110 * is_out_of_hours + (number(220, 620) + 4 * animal.weight if outcome == 'Surgery'
          else number(12, 55) + animal.weight if outcome == 'Medication' else 0), 2)
        wording: {called: [bill], having: ["with a bill of {}"], most: [most expensive], least: [cheapest]}

  vaccinations:
    wording: {called: [jab]}
    rows: {each: animal, count: "animal.rounds * animal.course | length"}
    relations:
      vet: {table: vets, wording: {asked: ["the vet who gave {}"], having: ["given by {}"]}}
      animal: {table: animals, wording: {asked: ["the pet that received {}"], having: ["given to {}"]}}
    let:
      place: "(nth - 1) % animal.course | length"
      planned: >-
        previous.given_date if place
        else previous.due_date + days(integer(-14, 21)) if previous else animal.first_jab
    columns:
      id: {}
      certificate:
        role: code
        unique: true
        make: "pattern('VC-######')"
        phrase: certificate number
      animal_id: {}
      vet_id: {make: "previous.vet_id if place else pick(rows('vets'))"}
      vaccine:
        role: category
        make: "animal.course[place]"
        wording: {called: [target disease], having: ["given against {}"]}
      given_date:
        role: date
        make: "planned + days(holidays.get((planned | string)[5:], 0))"
        wording: {called: [date of vaccination], having: ["administered {}"], most: [most recent], least: [earliest]}
      due_date:
        role: date
        make: "add_months(given_date, 12)"
        wording: {called: [booster date], having: ["due for a booster {}"]}
      charge:
        role: amount
        unit: GBP
        make: "prices[vaccine] + (3 if given_date.year == 2025 else 0)"
        wording: {called: [price paid], having: ["charged at {}"]}

glossary:
  two-handler animal: {table: animals, column: weight, test: above, value: 30, document: front-desk-notes.md}
  blue-folder consultation: {table: consultations, column: outcome, value: Referral,
                             document: front-desk-notes.md}
  instalment consultation: {table: consultations, column: fee, test: above, value: 400, document: fees.md}
  boarding vaccination: {table: vaccinations, column: vaccine, value: Kennel cough, document: fees.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  book_in_vaccination:
    description: Enter a vaccination for today, at this year's price, with its booster due in 12 months.
    parameters:
      animal_name: {refers_to: animals.name}
      vaccine:
        enum: [Leptospirosis, Kennel cough, Cat flu, Feline leukaemia, Myxomatosis]
        said:
          Leptospirosis: [leptospirosis]
          Kennel cough: [kennel cough]
          Cat flu: [cat flu]
          Feline leukaemia: [feline leukaemia]
          Myxomatosis: [myxomatosis]
      vet_name: {refers_to: vets.name}
    let:
      - >-
        SELECT a.id AS animal_id, b.species FROM animals a JOIN breeds b ON b.id = a.breed_id
        WHERE a.name = :animal_name
      - >-
        SELECT max(due_date) AS due_date, max(given_date) AS last_given FROM vaccinations
        WHERE animal_id = :animal_id AND vaccine = :vaccine
    requires:
      - sql: >-
          SELECT :species = CASE WHEN :vaccine = 'Myxomatosis' THEN 'Rabbit' WHEN :vaccine IN ('Cat flu',
          'Feline leukaemia') THEN 'Cat' ELSE 'Dog' END
        error: That vaccine is not for the species {species}.
      - sql: SELECT :last_given IS NOT date('now')
        error: "{animal_name} has had that vaccine today."
    policy:
      - sql: SELECT :due_date IS NULL OR :due_date <= date('now', '+60 days')
        rule: >-
          A vaccination is not entered if the booster of the animal's latest dose of that vaccine is due more
          than 60 days after today.
        claim: "{animal_name}'s {vaccine} booster is about due. Could you book it in with {vet_name} today?"
        unless:
          sql: SELECT :vaccine = 'Kennel cough'
          rule: Kennel cough may be given early, since kennels ask for it.
        replaces:
          sql: SELECT :due_date IS NULL OR :due_date <= date('now', '+14 days')
          rule: >-
            A vaccination is not entered if the booster of the animal's latest dose of that vaccine is due
            more than 14 days after today.
          since: 2025-10-20
        instead: book_in_health_check
    do:
      - >-
        INSERT INTO vaccinations (certificate, animal_id, vet_id, vaccine, given_date, due_date, charge)
        SELECT printf('VC-9%04d%02d', :animal_id, min(id) % 100), :animal_id, (SELECT id FROM vets WHERE name
        = :vet_name), :vaccine, date('now'), date('now', '+12 months'), max(charge) FROM vaccinations
        WHERE vaccine = :vaccine RETURNING id AS new_id
    returns: >-
      SELECT certificate, animal_id, vet_id, vaccine, given_date, due_date, charge FROM vaccinations
      WHERE id = :new_id
    examples: >-
      SELECT a.name AS animal_name, vaccine, t.name AS vet_name
      FROM vaccinations v JOIN animals a ON a.id = v.animal_id JOIN vets t ON t.id = v.vet_id
      GROUP BY a.id, vaccine HAVING max(due_date) < '2026-06-01'
    asked:
      - book {animal_name} in for a {vaccine} jab with {vet_name} today
      - book {animal_name} in with {vet_name} today for a {vaccine} vaccination
      - book {animal_name} in for a jab with {vet_name} today

  book_in_health_check:
    description: Enter a health check for today, at the consultation fee of £48.
    parameters:
      animal_name: {refers_to: animals.name}
      vet_name: {refers_to: vets.name}
    let:
      - >-
        SELECT a.id AS animal_id, b.species FROM animals a JOIN breeds b ON b.id = a.breed_id
        WHERE a.name = :animal_name
      - SELECT id AS vet_id, position FROM vets WHERE name = :vet_name
    requires:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM consultations WHERE animal_id = :animal_id AND visit_date =
          date('now'))
        error: "{animal_name} already has a consultation today."
    policy:
      - sql: SELECT :position <> 'Locum' OR :species IN ('Dog', 'Cat')
        rule: A Locum is booked only for dogs and cats.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM consultations WHERE animal_id = :animal_id AND reason =
          'Health check' AND visit_date >= date('now', '-180 days'))
        rule: A health check is not booked if the animal had one no more than 180 days before today.
        claim: >-
          {animal_name} hasn't had a health check in the last six months. Please book one with {vet_name}
          today.
    do:
      - >-
        INSERT INTO consultations (reference, animal_id, vet_id, visit_date, reason, outcome, is_out_of_hours,
        fee)
        VALUES (printf('C25-9%05d', :animal_id), :animal_id, :vet_id, date('now'), 'Health check',
        'Advice only', 0, 48) RETURNING id AS new_id
    returns: >-
      SELECT reference, animal_id, vet_id, visit_date, reason, outcome, is_out_of_hours, fee
      FROM consultations WHERE id = :new_id
    examples: >-
      SELECT a.name AS animal_name, v.name AS vet_name FROM animals a JOIN vets v ON v.id = a.id % 10 + 1
    asked:
      - book {animal_name} in for a health check with {vet_name} today
      - put {animal_name} down for a health check today with {vet_name}
    in_bulk:
      - all of {owner}'s animals

  record_weight:
    description: Record an animal's new weight.
    parameters:
      animal_name: {refers_to: animals.name}
      weight: {type: number, minimum: 0.1, description: In kg.}
    let: >-
      SELECT a.id AS animal_id, a.weight AS old_weight, b.typical_weight
      FROM animals a JOIN breeds b ON b.id = a.breed_id WHERE a.name = :animal_name
    requires:
      - sql: SELECT :weight <> :old_weight
        error: That is already the weight on file.
      - sql: SELECT :weight / :typical_weight BETWEEN 0.65 AND 1.4
        error: That is too far from the breed's typical weight of {typical_weight} kg.
    policy:
      - sql: SELECT round(abs(:weight - :old_weight) * 10, 3) <= :old_weight
        rule: A weight that differs from the one on file by more than 10 percent is entered only by a vet.
    do:
      - UPDATE animals SET weight = :weight WHERE id = :animal_id
    returns: SELECT name, weight FROM animals WHERE id = :animal_id
    examples: >-
      SELECT name AS animal_name, round(weight * CASE id % 4 WHEN 0 THEN 0.95 WHEN 1 THEN 1.04 WHEN 2 THEN
      1.07 ELSE 0.86 END, 1) AS weight FROM animals
    asked:
      - update {animal_name}'s weight to {weight} kg
      - record that {animal_name} weighed {weight} kg today
      - record today's weight for {animal_name}

  discount_fee:
    description: Take a goodwill discount off the medication or surgery part of a consultation's fee.
    parameters:
      consultation_reference: {refers_to: consultations.reference}
      amount: {type: integer, minimum: 1, description: In whole pounds.}
    let: >-
      SELECT c.fee, c.outcome, c.is_out_of_hours, a.is_insured
      FROM consultations c JOIN animals a ON a.id = c.animal_id WHERE reference = :consultation_reference
    requires:
      - sql: SELECT :fee - :amount >= 48 + 110 * :is_out_of_hours
        error: A fee cannot go below the consultation fee and any surcharge.
    policy:
      - sql: SELECT NOT :is_insured
        rule: No discount is given on a consultation of an insured animal.
        claim: >-
          The owner has no insurance to claim on, so please take £{amount} off the fee for
          {consultation_reference}.
      - sql: SELECT :amount <= 15
        rule: A discount is at most £15.
        unless:
          sql: SELECT :outcome = 'Surgery' AND :amount <= 60
          rule: A consultation that ended in Surgery may have a discount of up to £60.
    do:
      - UPDATE consultations SET fee = round(fee - :amount, 2) WHERE reference = :consultation_reference
    returns: SELECT reference, fee FROM consultations WHERE reference = :consultation_reference
    examples: >-
      SELECT reference AS consultation_reference, CASE id % 4 WHEN 0 THEN 5 WHEN 1 THEN 10 WHEN 2 THEN 12 ELSE
      25 END AS amount FROM consultations
      WHERE visit_date >= '2025-06-01' AND (outcome IN ('Medication', 'Surgery') OR id % 4 = 0)
    asked:
      - take £{amount} off the fee for {consultation_reference}
      - give a goodwill discount of £{amount} on {consultation_reference}
      - give a goodwill discount on {consultation_reference}
    in_bulk:
      - all of {animal}'s consultations
      - all of {vet}'s consultations in {visit_date.month}

  start_insurance:
    description: Put an animal on the practice's insurance scheme.
    parameters:
      animal_name: {refers_to: animals.name}
    let: >-
      SELECT a.id AS animal_id, a.birth_date, a.is_insured FROM animals a JOIN breeds b ON b.id = a.breed_id
      WHERE a.name = :animal_name
    requires:
      - sql: SELECT NOT :is_insured
        error: "{animal_name} is already insured."
    policy:
      - sql: SELECT :birth_date > date('now', '-9 years')
        rule: An animal is put on the insurance scheme only before its ninth birthday.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM consultations WHERE animal_id = :animal_id AND outcome = 'Surgery')
        rule: An animal with any consultation that ended in Surgery is not put on the insurance scheme.
    do:
      - UPDATE animals SET is_insured = 1 WHERE id = :animal_id
    returns: SELECT name, is_insured FROM animals WHERE id = :animal_id
    examples: SELECT name AS animal_name FROM animals WHERE NOT is_insured OR id % 6 = 0
    asked:
      - put {animal_name} on our insurance scheme
      - start insurance cover for {animal_name}
    in_bulk:
      - words: all of {owner}'s uninsured animals
        where: {is_insured: 0}

described:
  consultations:
    one:
      - "{animal}'s {visit_date.latest} consultation"
      - "{animal}'s consultation on {visit_date}"
      - "{animal}'s consultation with {vet}"
    above:
      fee: any consultation with a fee above £{}

requests:
  insure_my_pet:
    tests: [find_target]
    cases: >-
      SELECT o.name AS owner, o.id AS owner_id, lower(b.species) AS species, a.name AS animal, a.id AS
      animal_id FROM animals a JOIN owners o ON o.id = a.owner_id JOIN breeds b ON b.id = a.breed_id
      GROUP BY o.id, b.species HAVING count(*) = 1 AND NOT a.is_insured
    asked:
      - This is {owner}. I'd like to put my {species} on your insurance scheme, please.
      - Hello, {owner} here. Can you sign my {species} up for the practice's insurance?
    reads: ["owners.name = :owner", "consultations.animal_id = :animal_id", "animals.owner_id = :owner_id"]
    calls:
      - start_insurance: SELECT :animal AS animal_name

  refund_an_overcharge:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT v.name AS vet, v.id AS vet_id, date(visit_date, 'start of month') AS first_day, date(visit_date,
      'start of month', '+1 month', '-1 day') AS last_day, 1 AS is_insured_1
      FROM consultations c JOIN vets v ON v.id = c.vet_id JOIN animals a ON a.id = c.animal_id
      WHERE outcome IN ('Medication', 'Surgery') AND visit_date >= '2025-01-01'
      GROUP BY 2, 3 HAVING sum(NOT is_insured) BETWEEN 5 AND 14 AND max(is_insured)
    asked:
      - >-
        {vet} used the wrong price list from {first_day} to {last_day}. For their consultations in that time,
        take £10 off each that ended in medication and £45 off each that ended in surgery, wherever we may
        give a discount.
    reads: ["vets.name = :vet", "consultations.vet_id = :vet_id", "animals.is_insured = :is_insured_1"]
    calls:
      - discount_fee: >-
          SELECT reference AS consultation_reference, iif(outcome = 'Surgery', 45, 10) AS amount
          FROM consultations
          WHERE vet_id = :vet_id AND outcome IN ('Medication', 'Surgery') AND visit_date BETWEEN :first_day
          AND :last_day
