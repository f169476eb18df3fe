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
