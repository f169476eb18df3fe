version: 1
catalogue: 1
title: School district
topic: education
description: The pupils, attendance and buses of Fenmarsh Vale, a fictional district of primary schools.
dashboard:
  size: 150
  omit:
    - get_total_teacher_salary_by_hire_date_range
    - count_classes_by_year_group_school_and_teacher
    - list_classes_by_year_group_school_and_teacher
    - percent_of_classes_by_year_group
    - list_classes_by_school_and_teacher
    - rank_schools_by_class_count
    - get_class_teacher_post
    - count_classes_by_school
    - count_guardianships_by_guardian_and_pupil_class
    - rank_pupils_by_guardianship_count
    - get_ratio_of_guardianships_by_relationship
    - percent_of_guardianships_by_pupil_sex
    - compare_guardianship_count_by_pupil
    - rank_pupil_classes_by_register_count
    - count_registers_by_pupil
    - compare_register_count_by_pupil_class
    - rank_registers_by_days_present
    - percent_of_registers_by_pupil_sex
    - count_registers_per_start_month
    - count_registers_by_start_date_range
    - rank_pupils_by_register_count
    - percent_of_assessments_by_band_within_pupil
    - count_assessments_by_pupil
    - list_assessments_by_subject_test_year_and_band
    - percent_of_assessments_by_subject
    - rank_pupil_classes_by_assessment_count
    - get_total_days_present_by_pupil_teacher
    - get_total_route_length_by_operator_and_school
    - percent_of_bus_routes_by_operator_within_school
    - count_bus_routes_by_operator_and_school
    - list_guardianships_by_relationship_and_guardian

constants:
  # The first day of each school year, from the present one back.
  first_days: [2025-09-03, 2024-09-03, 2023-09-04, 2022-09-05, 2021-09-03, 2020-09-03, 2019-09-03]
  today: 2025-12-31
  # Each month of 2025 that has school days, and how many.
  calendar: [[1, 20], [2, 15], [3, 21], [4, 11], [5, 16], [6, 21], [7, 14], [9, 20], [10, 18], [11, 20],
             [12, 15]]
  stems: [Alder, Barley, Cress, Dray, Elver, Flax, Gosling, Heron, Lode, Mallow, Osier, Pike, Reed, Sedge,
          Teal, Withy]
  endings: [bank, bridge, brook, croft, field, ford, gate, holme, mead, wick]
  mascots: [Badgers, Otters, Hares, Owls, Foxes, Kingfishers, Hedgehogs, Robins, Squirrels, Wrens, Newts]
  virtues: [Kind, Brave, Curious, Honest, Ready, Proud, Patient, Bold, Fair, Thoughtful, Steady, Cheerful]

tables:
  schools:
    wording: {called: [primary school]}
    rows: 5
    relations:
      safeguarding_lead:
        table: teachers
        wording: {asked: ["the teacher in charge of safeguarding at {}"]}
    let:
      place: "name.split()[0]"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(stems) ~ pick(endings) ~ ' Primary'"}
      opening_year:
        type: integer
        make: "integer(1902, 2004)"
        wording: {asked: ["the year in which {} opened"]}
      budget:
        role: amount
        type: integer
        unit: GBP
        make: "integer(690, 940) * 1000"
        wording: {called: [annual funding], having: ["funded with {}"], most: [best-funded]}
      phone: {unique: true, make: "pattern('+44 113 496 0###')"}
      safeguarding_lead_id: {withheld: true, make: "pick(rows('teachers', school_id=id))"}
      motto:
        withheld: true
        unique: true
        make: "pick(virtues[:6]) ~ ' and ' ~ pick(virtues[6:]) ~ pick(['', ' Together', ' Always'])"

  teachers:
    wording: {person: true}
    rows: {each: school, count: "integer(7, 10)"}
    relations:
      school: {table: schools, wording: {asked: ["the school that employs {}"], having: ["employed at {}"]}}
      placement_school:
        table: schools
        wording: {called: [training school], asked: ["the school that hosted the training placement of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_IE')"}
      school_id: {}
      post:
        role: category
        make: "'Class teacher' if nth <= 6 else 'Head teacher' if nth == 7 else 'Support teacher'"
        wording: {called: [job title], having: ["appointed as {}"]}
      hire_date:
        role: date
        make: "date(integer(2005, 2018 if nth == 7 else 2024) ~ pick(['-09-01', '-09-01', '-01-04']))"
        wording: {called: [start date], having: ["recruited {}"], least: [longest-serving]}
      salary:
        role: amount
        type: integer
        unit: GBP
        make: "(56000 if nth == 7 else 32000) + min(2025 - hire_date.year, 11) * 1400 + integer(0, 15) * 100"
        wording: {called: [annual pay], having: ["on a salary of {}"], most: [best-paid], least: [lowest-paid]}
      placement_school_id: {withheld: true}
      club:
        withheld: true
        make: "pick(['chess', 'gardening', 'choir', 'netball', 'coding', 'drama', 'origami', 'running'])"
        wording: {called: [after-school club], asked: ["the club run by {}"]}

  classes:
    description: The classes of the school year that began in September 2025.
    wording: {called: [registration group]}
    rows: {each: school, count: "6"}
    relations:
      school: {table: schools, wording: {having: ["housed at {}"]}}
      teacher: {table: teachers, wording: {asked: ["the teacher who takes {}"], having: ["taught by {}"]}}
      council_delegate:
        table: pupils
        wording: {asked: ["the pupil sent to the school council by {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "school.place ~ ' ' ~ pick(mascots)"}
      school_id: {}
      year_group:
        role: category
        make: "'Year ' ~ nth"
        wording: {having: ["in {}"]}
      teacher_id: {make: "rows('teachers', school_id=school_id)[nth - 1]"}
      council_delegate_id: {withheld: true, make: "pick(rows('pupils', class_id=id))"}

  bus_routes:
    wording: {called: [bus service]}
    rows: {each: school, count: "integer(2, 3)"}
    relations:
      school: {table: schools, wording: {asked: ["the school served by {}"], having: ["run for {}"]}}
      marshal:
        table: teachers
        wording: {called: [bus marshal], asked: ["the teacher who acts as marshal for {}"]}
    columns:
      id: {}
      code: {role: code, make: "'FV' ~ (school_id * 10 + nth)"}
      school_id: {}
      operator:
        role: category
        make: "['Dyke End Coaches', 'Marlow and Tibbs', 'Lapwing Travel'][n % 3]"
        wording: {called: [bus company], having: ["operated by {}"]}
      length:
        role: amount
        phrase: route length
        unit: km
        make: "number(5, 22, 1)"
        wording: {having: ["with a length of {}"], most: [longest], least: [shortest]}
      seats:
        role: amount
        type: integer
        phrase: capacity
        make: "max(pick([24, 33, 41]), (rows('pupils', bus_route_id=id) | length + 7) // 8 * 8)"
        wording: {called: [number of seats], having: ["with {} seats"]}
      first_pickup:
        phrase: first pickup time
        make: "'%02d:%02d' % ((505 - length * 2.5) // 60, (505 - length * 2.5) % 60 // 5 * 5)"
      marshal_id: {withheld: true, make: "pick(rows('teachers', school_id=school_id))"}

  pupils:
    wording: {called: [student], person: true}
    rows: {each: class, count: "integer(16, 24)"}
    relations:
      class: {table: classes, wording: {having: ["placed in {}"]}}
      bus_route:
        table: bus_routes
        sparse: true
        wording: {asked: ["the bus service used by {}"], having: ["carried on {}"]}
    let:
      # A brother or sister lower down the school shares a surname, guardians and a bus.
      sibling: "pick(rows('pupils', class_id=class_id - 2)) if class.nth > 2 and chance(0.35) else none"
      family: "sibling.family if sibling else id"
      surname: "sibling.surname if sibling else fake('last_name', pick(['en_GB', 'en_GB', 'en_IE']))"
      first_month: "0 if admission_date.year < 2025 else 7"
      absence: "min(skewed(0.04, 0.8), 0.4)"
      ability: "normal(68, 11) - absence * 45"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name_' ~ sex | lower, 'en_GB') ~ ' ' ~ surname"}
      class_id: {}
      sex: {role: category, make: "pick(['Female', 'Male'])", wording: {having: ["recorded as {}"]}}
      birth_date:
        role: date
        make: "date((2020 - class.nth) ~ '-09-01') + days(integer(0, 364))"
        wording: {called: [birthdate], having: ["born {}"], most: [youngest], least: [oldest]}
      admission_date:
        role: date
        make: "first_days[class.nth if chance(0.85) else integer(0, class.nth)]"
        wording: {called: [joining date], having: ["admitted {}"]}
      is_on_free_meals: {role: flag, make: "sibling.is_on_free_meals if sibling else chance(0.22)"}
      bus_route_id:
        make: >-
          sibling.bus_route_id if sibling
          else pick(rows('bus_routes', school_id=class.school_id)) if chance(0.36) else none
      allergy:
        withheld: true
        make: "pick(['peanuts', 'eggs', 'sesame', 'milk', 'wasp stings']) if chance(0.14) else none"
        wording: {called: [allergen], asked: ["the allergen recorded for {}"]}

  guardians:
    wording: {called: [carer], person: true}
    rows: {each: youngest, count: "0 if youngest.sibling else pick({1: 3, 2: 7})"}
    relations:
      youngest: pupils
    let:
      tie: >-
        pick({'Mother': 16, 'Father': 2, 'Grandmother': 1}) if nth == 1
        else 'Grandfather' if previous.tie == 'Grandmother' else 'Mother' if previous.tie == 'Father'
        else pick({'Father': 12, 'Grandmother': 1})
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name_female' if 'mother' in tie | lower else 'first_name_male', 'en_GB') ~ ' '
          ~ (youngest.surname if chance(0.75) else fake('last_name', 'en_GB'))
      youngest_id: {hidden: true}
      phone: {make: "phone('GB')"}
      email: {make: "slug(name, '.') ~ '@example.org' if contact_method == 'Email' or chance(0.7) else none"}
      contact_method:
        role: category
        make: "pick({'Text message': 5, 'Email': 4, 'Letter': 1})"
        wording: {called: [preferred contact channel], having: ["contacted by {}"]}

  guardianships:
    wording: {called: [pupil-guardian link]}
    rows: {each: pupil, count: "rows('guardians', youngest_id=pupil.family) | length"}
    key: [pupil_id, guardian_id]
    relations:
      pupil: {table: pupils, wording: {having: ["recorded for {}"]}}
      guardian: {table: guardians, wording: {having: ["held by {}"]}}
    columns:
      pupil_id: {}
      guardian_id: {make: "rows('guardians', youngest_id=pupil.family)[nth - 1]"}
      relationship:
        role: category
        make: guardian.tie
        wording: {called: [relationship type]}
      is_first_contact: {role: flag, make: "nth == 1"}

  attendance:
    noun: register
    plural: registers
    description: One for each pupil and month. A month is given by its first day.
    wording: {called: [monthly attendance record]}
    rows: {each: pupil, count: "11 - pupil.first_month"}
    key: [pupil_id, start_date]
    relations:
      pupil: {table: pupils, wording: {having: ["kept for {}"]}}
    let:
      period: "calendar[pupil.first_month + nth - 1]"
    columns:
      pupil_id: {}
      start_date:
        role: date
        make: "date('2025-%02d-01' % period[0])"
        wording: {called: [month start date], having: ["dated {}"]}
      days_absent:
        role: amount
        type: integer
        make: "period[1] * min(1, pupil.absence * (1 + season(start_date, 1) / 3) * skewed(0.6, 1))"
        wording: {called: [number of days missed], having: ["with {} days missed"]}
      days_present:
        role: amount
        type: integer
        make: "period[1] - days_absent"
        wording: {called: [number of days in school], having: ["with {} days in school"]}
      late_marks:
        role: amount
        type: integer
        make: "min(days_present, 0 if pupil.bus_route_id else round(pupil.absence * skewed(6, 1)))"
        wording: {called: [number of late arrivals], having: ["with {} late arrivals"]}

  assessments:
    wording: {called: [test paper]}
    rows: {each: pupil, count: "3 if pupil.class.nth > 2 else 2"}
    key: [pupil_id, subject]
    relations:
      pupil: {table: pupils, wording: {having: ["set for {}"]}}
    columns:
      pupil_id: {}
      subject:
        role: category
        make: "['Reading', 'Mathematics', 'Science'][nth - 1]"
        wording: {having: ["in {}"]}
      test_date:
        role: date
        make: "date('2025-11-10') + days(7 * (pupil.class.school_id % 3) + nth)"
        wording: {called: [sitting date], having: ["timetabled {}"]}
      score:
        role: measure
        type: integer
        description: Out of 100, and empty if the pupil was away.
        make: >-
          none if rows('attendance', pupil_id=pupil_id)[-2].days_absent and chance(0.06)
          else normal(pupil.ability, 8, 5, 100)
        wording: {called: [mark], having: ["with a mark of {}"], most: [highest-scoring]}
      band:
        role: category
        make: >-
          'Absent' if score is none else 'Greater depth' if score >= 80 else 'Expected' if score >= 55
          else 'Working towards'
        wording: {called: [attainment level], having: ["placed in the {} band"]}

glossary:
  trigger month: {table: attendance, column: days_absent, test: above, value: 4, document: attendance.md}
  gate-talk month: {table: attendance, column: late_marks, test: above, value: 2, document: attendance.md}
  long-haul route: {table: bus_routes, column: length, test: above, value: 14, document: attendance.md}
  catch-up paper: {table: assessments, column: score, test: below, value: 45, document: autumn-tests.md}
  gold-star paper: {table: assessments, column: band, value: Greater depth, document: autumn-tests.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  assign_bus:
    description: Give a pupil a seat on a bus route, in place of any that they have.
    parameters:
      pupil_name: {refers_to: pupils.name}
      route_code: {refers_to: bus_routes.code}
    let:
      - >-
        SELECT p.id AS pupil_id, p.bus_route_id, p.is_on_free_meals, c.school_id, c.year_group
        FROM pupils p JOIN classes c ON c.id = p.class_id WHERE p.name = :pupil_name
      - >-
        SELECT id AS route_id, school_id AS route_school_id, length, seats FROM bus_routes
        WHERE code = :route_code
    requires:
      - sql: SELECT :route_school_id = :school_id
        error: Route {route_code} serves another school.
      - sql: SELECT :bus_route_id IS NOT :route_id
        error: "{pupil_name} is already on that route."
      - sql: SELECT (SELECT count(*) FROM pupils WHERE bus_route_id = :route_id) < :seats
        error: Route {route_code} is full.
    policy:
      - sql: SELECT :length <= 14 OR :year_group NOT IN ('Year 1', 'Year 2')
        rule: A pupil in Year 1 or Year 2 is not newly put on a route longer than 14 km.
        unless:
          sql: SELECT :is_on_free_meals
          rule: A pupil on free meals may be put on a route of any length.
    do:
      - UPDATE pupils SET bus_route_id = :route_id WHERE id = :pupil_id
    returns: SELECT name, bus_route_id FROM pupils WHERE id = :pupil_id
    examples: >-
      SELECT p.name AS pupil_name, b.code AS route_code
      FROM pupils p JOIN classes c ON c.id = p.class_id JOIN bus_routes b ON b.school_id = c.school_id
    asked:
      - put {pupil_name} on {route_code}
      - give {pupil_name} a seat on {route_code}

  remove_from_bus:
    description: Give up a pupil's seat on the school bus.
    parameters:
      pupil_name: {refers_to: pupils.name}
    let: >-
      SELECT p.id AS pupil_id, p.bus_route_id FROM pupils p JOIN classes c ON c.id = p.class_id
      WHERE p.name = :pupil_name
    requires:
      - sql: SELECT :bus_route_id IS NOT NULL
        error: "{pupil_name} has no seat on a bus."
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM attendance WHERE pupil_id = :pupil_id AND start_date = '2025-12-01'
          AND days_absent > 1)
        rule: >-
          A pupil who was absent for more than 1 day in December 2025 keeps their bus seat until the welfare
          officer has called.
    do:
      - UPDATE pupils SET bus_route_id = NULL WHERE id = :pupil_id
    returns: SELECT name, bus_route_id FROM pupils WHERE id = :pupil_id
    examples: SELECT name AS pupil_name FROM pupils WHERE bus_route_id IS NOT NULL OR id % 15 = 0
    asked:
      - take {pupil_name} off the school bus
      - cancel {pupil_name}'s bus seat
    in_bulk:
      - words: every pupil on {bus_route}
        asked: take {pupil_name} off the bus, as the route is being withdrawn
        whole: true

  set_first_contact:
    description: Make one of a pupil's guardians their first contact.
    parameters:
      pupil_name: {refers_to: pupils.name}
      guardian_name: {refers_to: guardians.name}
    let:
      - SELECT p.id AS pupil_id FROM pupils p JOIN classes c ON c.id = p.class_id WHERE p.name = :pupil_name
      - >-
        SELECT guardian_id, is_first_contact, email
        FROM guardianships s JOIN guardians g ON g.id = s.guardian_id
        WHERE pupil_id = :pupil_id AND g.name = :guardian_name
    requires:
      - sql: SELECT :guardian_id IS NOT NULL
        error: "{guardian_name} is not a guardian of {pupil_name}."
      - sql: SELECT NOT :is_first_contact
        error: "{guardian_name} is already the first contact."
    policy:
      - sql: SELECT :email IS NOT NULL
        rule: A guardian becomes a first contact only if we hold an e-mail address for them.
    do:
      - UPDATE guardianships SET is_first_contact = (guardian_id = :guardian_id) WHERE pupil_id = :pupil_id
    returns: SELECT guardian_id, relationship, is_first_contact FROM guardianships WHERE pupil_id = :pupil_id
    examples: >-
      SELECT p.name AS pupil_name, g.name AS guardian_name
      FROM guardianships s JOIN pupils p ON p.id = s.pupil_id JOIN guardians g ON g.id = s.guardian_id
      WHERE NOT is_first_contact OR p.id % 15 = 0
    asked:
      - make {guardian_name} the first contact for {pupil_name}
      - change {pupil_name}'s first contact to {guardian_name}

  correct_score:
    description: Correct a pupil's score in an autumn test. The band follows the score.
    parameters:
      pupil_name: {refers_to: pupils.name}
      subject: {enum: [Reading, Mathematics, Science]}
      score: {type: integer, minimum: 0, maximum: 100}
    let:
      - SELECT p.id AS pupil_id FROM pupils p JOIN classes c ON c.id = p.class_id WHERE p.name = :pupil_name
      - SELECT score AS old_score FROM assessments WHERE pupil_id = :pupil_id AND subject = :subject
    requires:
      - sql: SELECT :old_score IS NOT NULL
        error: "{pupil_name} did not sit that paper."
      - sql: SELECT :score <> :old_score
        error: That is already the score.
    policy:
      - sql: SELECT abs(:score - :old_score) <= 8
        rule: A score is corrected by at most 8 marks, up or down.
        claim: "{pupil_name}'s {subject} score is a few marks out. Please correct it to {score}."
        replaces:
          sql: SELECT abs(:score - :old_score) <= 5
          rule: A score is corrected by at most 5 marks, up or down.
          since: 2025-12-03
      - sql: SELECT :score < 80 OR :old_score >= 80
        rule: A correction that lifts a score from below 80 to 80 or more is left to the district moderator.
    do:
      - >-
        UPDATE assessments SET score = :score, band = CASE WHEN :score >= 80 THEN 'Greater depth' WHEN :score
        >= 55 THEN 'Expected' ELSE 'Working towards' END WHERE pupil_id = :pupil_id AND subject = :subject
    returns: SELECT score, band FROM assessments WHERE pupil_id = :pupil_id AND subject = :subject
    examples: >-
      SELECT name AS pupil_name, subject, min(100, coalesce(score, 60) + CASE id % 5 WHEN 0 THEN 2 WHEN 1 THEN
      -3 WHEN 2 THEN 6 WHEN 3 THEN 7 ELSE 11 END) AS score FROM assessments JOIN pupils ON id = pupil_id
    asked:
      - correct {pupil_name}'s {subject} score to {score}
      - change {pupil_name}'s {subject} score to {score}
      - correct {pupil_name}'s {subject} score

  raise_salary:
    description: Raise a teacher's annual salary.
    parameters:
      teacher_name: {refers_to: teachers.name}
      increase: {type: integer, minimum: 1, description: In pounds a year.}
    let: SELECT post, salary FROM teachers WHERE name = :teacher_name
    policy:
      - sql: SELECT :post <> 'Head teacher'
        rule: A Head teacher's salary is changed only by the governors.
      - sql: SELECT :increase * 100 <= :salary * 4
        rule: A salary is raised by at most 4 percent at a time.
        claim: >-
          Please give {teacher_name} a rise of £{increase} a year, which is within the four percent limit.
    do:
      - UPDATE teachers SET salary = salary + :increase WHERE name = :teacher_name
    returns: SELECT name, salary FROM teachers WHERE name = :teacher_name
    examples: >-
      SELECT name AS teacher_name, CASE id % 5 WHEN 0 THEN 800 WHEN 1 THEN 1200 WHEN 2 THEN 1500 WHEN 3 THEN
      1700 ELSE 2200 END AS increase FROM teachers
    asked:
      - raise {teacher_name}'s salary by £{increase} a year
      - give {teacher_name} a rise of £{increase} a year
      - give {teacher_name} a pay rise
    in_bulk:
      - every teacher at {school}
      - every {post.lower}

described:
  classes:
    named: the {} class
  teachers:
    above:
      salary: anyone who earns more than £{}

requests:
  stop_the_bus:
    tests: [find_target]
    cases: >-
      SELECT g.name AS guardian, g.id AS guardian_id, p.name AS pupil, p.id AS pupil_id, c.year_group
      FROM guardians g JOIN guardianships s ON s.guardian_id = g.id JOIN pupils p ON p.id = s.pupil_id JOIN
      classes c ON c.id = p.class_id WHERE relationship IN ('Mother', 'Father')
      GROUP BY g.id, c.year_group HAVING count(*) = 1 AND p.bus_route_id IS NOT NULL
    asked:
      - >-
        This is {guardian}. My child in {year_group} will walk to school from January, so please cancel their
        bus seat.
    reads:
      - guardians.name = :guardian
      - guardianships.guardian_id = :guardian_id
      - pupils.name = :pupil
      - attendance.pupil_id = :pupil_id
    calls:
      - remove_from_bus: SELECT :pupil AS pupil_name

  mend_a_mark_scheme:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT c.name AS class, c.id AS class_id, subject, 4 + c.id % 4 AS marks
      FROM assessments a JOIN pupils p ON p.id = a.pupil_id JOIN classes c ON c.id = p.class_id
      WHERE score BETWEEN 60 AND 79
      GROUP BY c.id, subject HAVING count(*) BETWEEN 7 AND 14 AND max(score) + marks >= 80
    asked:
      - >-
        The autumn {subject} papers of {class} were marked with the wrong scheme. Everyone in that class who
        scored from 60 to 79 is owed {marks} more marks. Make the corrections that we are allowed to make
        ourselves.
    reads: ["classes.name = :class", "pupils.class_id = :class_id", "assessments.subject = :subject"]
    calls:
      - correct_score: >-
          SELECT name AS pupil_name, subject, score + :marks AS score
          FROM assessments JOIN pupils ON id = pupil_id
          WHERE class_id = :class_id AND subject = :subject AND score BETWEEN 60 AND 79
