version: 1
catalogue: 1
title: University registry
topic: education
description: The undergraduate registry of the fictional University of Aldermouth, from 2022 to 2025.
dashboard:
  size: 244
  omit:
    - rank_faculties_by_department_count
    - compare_department_count_by_faculty
    - count_departments_by_faculty
    - compare_lecturer_count_by_department
    - get_total_lecturer_salary_by_hire_date_range
    - count_lecturers_by_department
    - rank_departments_by_lecturer_count
    - list_rooms_by_building_kind_and_section_term
    - percent_of_modules_by_level
    - count_modules_by_department
    - rank_departments_by_module_count
    - compare_module_count_by_department
    - count_modules_per_level
    - get_ratio_of_modules_by_level
    - count_modules_by_level_and_department
    - percent_of_modules_by_level_within_department
    - percent_of_prerequisites_by_module_assessment
    - percent_of_sections_by_term_within_weekday
    - list_sections_by_weekday_module_and_room
    - count_sections_by_weekday_module_and_room
    - get_student_with_latest_entry_year_by_programme
    - rank_students_by_enrolment_count
    - get_enrolment_with_max_attendance
    - compare_enrolment_count_by_student
    - rank_students_by_thesis_count
    - rank_theses_by_word_count_for_student
    - get_thesis_with_max_word_count_by_student
    - get_average_word_count_by_student
    - list_theses_by_student_and_supervisor
    - get_average_word_count_by_submission_date_range
    - count_theses_by_student_and_supervisor
    - get_max_word_count_by_student_and_supervisor
    - count_theses_by_student
    - percent_of_theses_by_student_standing
    - percent_of_prerequisites_by_module_level
    - get_average_lecturer_salary_by_hire_date_range
    - count_students_per_tutor_grade
    - percent_of_theses_by_student_entry_year

constants:
  today: 2025-12-31
  # Twelve modules a department: four at each level, of which the first two run in autumn.
  syllabus:
    CS: [Programming Fundamentals, Discrete Structures, Computer Architecture, Web Development, Algorithms,
         Database Systems, Operating Systems, Software Engineering, Machine Learning, Compiler Design,
         Distributed Systems, Cryptography]
    MA: [Calculus, Linear Algebra, Probability, Numbers and Proof, Real Analysis, Differential Equations,
         Statistical Inference, Group Theory, Topology, Fluid Dynamics, Stochastic Processes, Galois Theory]
    BI: [Cell Biology, Diversity of Life, Genetics, Field Skills, Animal Physiology, Microbiology,
         Population Ecology, Plant Science, Immunology, Marine Conservation, Genomics, Animal Behaviour]
    GE: [Earth Systems, People and Place, Maps and Data, Weather and Climate, Rivers and Coasts,
         Urban Geography, Remote Sensing, Soils and Landscape, Glaciology, Natural Hazards, Migration Studies,
         Water Governance]
    HI: [The Medieval World, Reading Sources, Early Modern Europe, Age of Revolutions, Empires and Trade,
         Industrial Britain, History of Medicine, The Cold War, Oral History, Witchcraft and Belief,
         Decolonisation, Public Memory]
    EN: [Reading Poetry, The Short Story, Drama in Performance, Critical Theory, Renaissance Literature,
         The Romantics, The Victorian Novel, Creative Writing, Modernism, Gothic Fiction, World Literatures,
         Life Writing]
    EC: [Microeconomics, Quantitative Methods, Macroeconomics, Economic Ideas, Econometrics, Game Theory,
         Money and Banking, Labour Markets, Public Finance, International Trade, Behavioural Economics,
         Development Economics]
    PS: [Mind and Brain, Research Design, Social Psychology, Child Development, Perception,
         Memory and Language, Personality, Psychometrics, Neuropsychology, Psychology of Work,
         Mental Health, Ageing and Cognition]
  themes:
    CS: [[Cache Design, Fault Recovery, Access Control, Task Scheduling, Energy Use, Data Compression],
         [Sensor Networks, Mobile Devices, Online Games, Cloud Storage, Home Robots, Rail Signalling]]
    MA: [[Stability, Symmetry, Convergence, Phase Transitions, Extreme Values, Mixing Times],
         [Random Graphs, Epidemic Models, Queueing Networks, Lattice Walks, Coupled Oscillators, Card Games]]
    BI: [[Foraging, Heat Tolerance, Gene Flow, Parasite Load, Gut Bacteria, Winter Survival],
         [Shore Crabs, Bumblebees, Brown Trout, Bank Voles, Garden Snails, House Sparrows]]
    GE: [[Flood Risk, Land Use, Soil Erosion, Air Quality, Tourism, Population Change],
         [Upland Valleys, Estuary Towns, Former Coalfields, Small Islands, Green Belts, River Deltas]]
    HI: [[Poor Relief, Literacy, Smuggling, Religious Dissent, Apprenticeship, Food Riots],
         [Georgian Ports, Stuart Cornwall, Tudor Kent, Jacobite Scotland, Colonial Boston, Bourbon France]]
    EN: [[Exile, Silence, Inheritance, Weather, Disguise, Letter Writing],
         [Victorian Ghost Stories, War Poetry, Restoration Comedy, Border Ballads, Sea Novels, Memoir]]
    EC: [[Price Setting, Wage Growth, Market Entry, Credit Access, Productivity, Tax Incidence],
         [Dairy Farming, Rental Housing, Online Retail, Rural Transport, Social Care, Offshore Wind]]
    PS: [[Sleep Quality, Risk Taking, Working Memory, Loneliness, Habit Formation, Attention],
         [Shift Workers, New Parents, Bilingual Adults, Amateur Athletes, Retired People, Teenagers]]
  openings: [Rethinking, Understanding, Explaining, Tracing, Exploring, Revisiting, Assessing, Comparing,
             Interpreting, Examining, Mapping, Reassessing, Investigating, Characterising, A Study of,
             Patterns of, Aspects of, Perspectives on, New Light on, Approaches to, Questions of, Accounts of]
  buildings: [Ashgrove Building, Quayside Block, Tennant Hall, Old Maltings, Lovell Tower]

tables:
  faculties:
    rows: [[Mathematical Sciences], [Life and Environment], [Arts and Humanities], [Social Sciences]]
    relations:
      dean: {table: lecturers, wording: {asked: ["the academic who serves as dean of {}"]}}
    columns:
      id: {}
      name: {role: name}
      endowment:
        role: amount
        type: integer
        unit: GBP
        make: "integer(120, 900) * 10000"
        wording: {called: [endowment value], having: ["endowed with {}"]}
      dean_id: {withheld: true, make: "id * 2 - integer(0, 1)"}
      motto:
        withheld: true
        unique: true
        make: >-
          pick(['Light', 'Wisdom', 'Truth', 'Progress', 'Freedom']) ~ ' through '
          ~ pick(['Patience', 'Doubt', 'Enquiry', 'Labour', 'Reason'])

  departments:
    wording: {called: [academic department]}
    rows: [[Computer Science, CS, 1], [Mathematics, MA, 1], [Biology, BI, 2], [Geography, GE, 2],
           [History, HI, 3], [English, EN, 3], [Economics, EC, 4], [Psychology, PS, 4]]
    relations:
      faculty: {table: faculties, wording: {asked: ["the faculty that oversees {}"], having: ["within {}"]}}
      exams_officer:
        table: lecturers
        wording: {asked: ["the academic who runs examinations for {}"]}
    let:
      # Each intake's year, once for every 26 of its students.
      groups: >-
        [[2022] * ((rows('students', home=id, entry_year=2022) | length + 25) // 26),
        [2023] * ((rows('students', home=id, entry_year=2023) | length + 25) // 26),
        [2024] * ((rows('students', home=id, entry_year=2024) | length + 25) // 26),
        [2025] * ((rows('students', home=id, entry_year=2025) | length + 25) // 26)]
    columns:
      id: {}
      name: {role: name}
      prefix: {}
      faculty_id: {}
      research_income:
        role: amount
        type: integer
        unit: GBP
        make: "integer(300, 4200) * 1000"
        wording: {called: [research grant income], having: ["with {} in research grants"]}
      exams_officer_id: {withheld: true, make: "pick(rows('lecturers', department_id=id)[1:])"}

  programmes:
    wording: {called: [degree course]}
    rows:
      - [BSc Computer Science, 1]
      - [BSc Psychology, 8]
      - [BSc Economics, 7]
      - [BSc Biology, 3]
      - [BA History, 5]
      - [BSc Mathematics, 2]
      - [BA English Literature, 6]
      - [BSc Geography, 4]
      - [BSc Software Systems, 1]
      - [BSc Zoology, 3]
      - [BA Economic Policy, 7]
      - [BSc Mathematics with Statistics, 2]
      - [BA English with Creative Writing, 6]
      - [BA Human Geography, 4]
    relations:
      department: {table: departments, wording: {having: ["offered by {}"]}}
    columns:
      id: {}
      name: {role: name}
      department_id: {}
      entry_points:
        role: measure
        type: integer
        make: "integer(13, 19) * 8"
        phrase: entry tariff
        wording: {called: [entry requirement], having: ["with an entry requirement of {} points"]}

  lecturers:
    wording: {called: [academic], person: true}
    rows: 72
    relations:
      department:
        table: departments
        wording: {asked: ["the department that employs {}"], having: ["employed in {}"]}
      drop_in_room:
        table: rooms
        wording: {called: [drop-in room], asked: ["the room used for the drop-in hour of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', pick(['en_GB', 'en_IN', 'it_IT']))"
      department_id: {make: "(n - 1) % 8 + 1"}
      grade:
        role: category
        make: "'Professor' if n <= 8 else pick({'Reader': 2, 'Senior Lecturer': 3, 'Lecturer': 4})"
        wording: {called: [job title], having: ["at {} level"]}
      hire_date:
        role: date
        make: "day('1998-09-01', '2014-09-01' if grade == 'Professor' else '2022-08-01')"
        wording: {called: [start date], having: ["appointed {}"], least: [longest-serving]}
      salary:
        role: amount
        type: integer
        unit: GBP
        make: >-
          {'Professor': 72000, 'Reader': 62000, 'Lecturer': 41000}.get(grade, 52000) + integer(0, 95) * 100
        wording: {called: [annual pay], having: ["paid {}"], most: [best-paid], least: [lowest-paid]}
      drop_in_room_id: {withheld: true, make: "pick(rows('rooms', kind='Seminar room'))"}
      alma_mater:
        withheld: true
        make: "pick(['Corvale', 'Dunmere', 'Eastwold', 'Halvering', 'Torbury']) ~ ' University'"
        wording: {asked: ["the university that awarded the doctorate of {}"]}

  rooms:
    wording: {called: [teaching space]}
    rows: 30
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "building.split()[-1 if 'Old' in building else 0] ~ ' ' ~ integer(1, 4) ~ '.' ~ integer(10, 45)"
      building:
        role: category
        make: "pick(buildings)"
        wording: {having: ["located in {}"]}
      kind:
        role: category
        make: "['Seminar room', 'Lecture theatre', 'Seminar room', 'Laboratory'][n % 4]"
        wording: {called: [room type], having: ["of the {} type"]}
      seats:
        role: amount
        type: integer
        phrase: capacity
        make: "integer(8, 24) * 10 if kind == 'Lecture theatre' else integer(20, 30) * 2"
        wording: {called: [number of seats], having: ["with {} seats"]}
      is_step_free: {role: flag, make: "chance(0.8)"}

  terms:
    wording: {called: [semester]}
    rows:
      - [Autumn 2022, 2022-09-26, 2023-01-20]
      - [Spring 2023, 2023-01-30, 2023-06-02]
      - [Autumn 2023, 2023-09-25, 2024-01-19]
      - [Spring 2024, 2024-01-29, 2024-05-31]
      - [Autumn 2024, 2024-09-23, 2025-01-17]
      - [Spring 2025, 2025-01-27, 2025-05-30]
      - [Autumn 2025, 2025-09-22, 2026-01-16]
    columns:
      id: {}
      name: {role: name}
      first_day: {}
      last_day: {}

  modules:
    wording: {called: [course unit]}
    rows: {each: department, count: "12"}
    relations:
      department: {table: departments, wording: {having: ["run by {}"]}}
      designer:
        table: lecturers
        wording: {called: [syllabus author], asked: ["the academic who designed {}"]}
    let:
      stage: "(nth + 3) // 4"
      # The term in which the first intake, that of 2022, reaches the module.
      first_term: "(nth + 1) // 2"
      plan: "department.groups[:1 + (7 - first_term) // 2] | sum(start=[])"
    columns:
      id: {}
      name: {role: name, make: "syllabus[department.prefix][nth - 1]"}
      code: {role: code, make: "department.prefix ~ stage ~ '0' ~ ((nth - 1) % 4 + 1)"}
      department_id: {}
      level:
        role: category
        make: "'Level ' ~ (stage + 3)"
        wording: {having: ["pitched at {}"]}
      contact_hours:
        role: amount
        type: integer
        make: "pick([33, 44, 55, 66] if department_id <= 4 else [22, 33, 44])"
        phrase: contact time
        unit: hours
        wording: {called: [amount of classroom time], having: ["with {} of classroom time"]}
      assessment:
        role: category
        make: "pick({'Examination': 5 if department_id in [1, 2, 7] else 2, 'Coursework': 3, 'Portfolio': 1})"
        wording: {called: [assessment method], having: ["assessed by {}"]}
      designer_id: {withheld: true, make: "pick(rows('lecturers', department_id=department_id))"}

  prerequisites:
    wording: {called: [prerequisite rule]}
    rows: {each: module, count: "pick([0, 1, 1, 2]) if module.stage > 1 else 0"}
    key: [module_id, required_id]
    relations:
      module: {table: modules, wording: {called: [dependent module], having: ["set for entry to {}"]}}
      required_module:
        table: modules
        columns: [required_id]
        wording: {having: ["satisfied by a pass in {}"]}
    columns:
      module_id: {}
      required_id: {unique: [module_id], make: "module_id - (module.nth - 1) % 4 - integer(1, 4)"}

  sections:
    wording: {called: [teaching group]}
    rows: {each: module, count: "module.plan | length"}
    relations:
      module: {table: modules, wording: {asked: ["the module taught in {}"], having: ["run for {}"]}}
      term: {table: terms, wording: {having: ["run in {}"]}}
      lecturer:
        table: lecturers
        wording: {asked: ["the academic who teaches {}"], having: ["taught by {}"]}
      room: {table: rooms, wording: {asked: ["the room booked for {}"], having: ["held in {}"]}}
    let:
      intake: "module.plan[nth - 1]"
      group: "previous.group + 1 if previous and previous.intake == intake else 0"
      room_kind: >-
        pick({'Seminar room': 4, 'Lecture theatre': 2,
        'Laboratory': 3 if module.department_id in [1, 3] else 0})
    columns:
      id: {}
      code: {role: code, make: "module.code ~ '-' ~ term.name[0] ~ term.name[-2:] ~ '-' ~ (group + 1)"}
      module_id: {}
      term_id: {make: "module.first_term + 2 * (intake - 2022)"}
      weekday:
        role: category
        # A student's two modules never fall on the same day.
        make: "pick(['Monday', 'Wednesday', 'Friday'] if module_id % 2 else ['Tuesday', 'Thursday'])"
        wording: {called: [meeting day], having: ["timetabled on {}"]}
      start_time: {make: "'%02d:00' % integer(9, 17)"}
      lecturer_id:
        unique: [term_id, weekday, start_time]
        make: "pick(rows('lecturers', department_id=module.department_id))"
      room_id: {unique: [term_id, weekday, start_time], make: "pick(rows('rooms', kind=room_kind))"}

  students:
    wording: {called: [undergraduate], person: true}
    rows: 680
    relations:
      programme:
        table: programmes
        wording: {asked: ["the degree course taken by {}"], having: ["registered for {}"]}
      tutor:
        table: lecturers
        wording: {called: [personal tutor], having: ["tutored by {}"]}
    let:
      home: programme.department_id
      locale: "pick(['en_IN', 'it_IT']) if fee_status == 'Overseas' else 'en_GB'"
      ability: "normal(62, 7)"
      reached: "min(6, 7 - 2 * (entry_year - 2022))"
      terms_taken: "integer(1, min(4, reached - 1)) if reached > 1 and chance(0.09) else reached"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      matriculation_code: {role: code, unique: true, make: "'U' ~ entry_year % 100 ~ pattern('#####')"}
      programme_id: {make: "pick(rows('programmes'), skew=0.4)"}
      tutor_id: {make: "pick(rows('lecturers', department_id=home))"}
      entry_year:
        role: year
        make: "integer(2022, 2025)"
        wording: {called: [intake year], having: ["admitted {}"]}
      fee_status:
        role: category
        make: "pick({'Home': 4, 'Overseas': 1})"
        wording: {called: [fee category], having: ["charged {} fees"]}
      standing:
        role: category
        make: "'Withdrawn' if terms_taken < reached else 'Graduated' if entry_year == 2022 else 'Current'"
        wording: {called: [student status], having: ["listed as {}"]}
      scholarship:
        withheld: true
        make: >-
          pick(['Harcastle', 'Lady Orme', 'Tidewater', 'Penhallow', 'Founders']) ~ ' Scholarship'
          if chance(0.15) else none
        wording: {asked: ["the scholarship awarded to {}"]}

  enrolments:
    wording: {called: [module registration]}
    rows: {each: student, count: "2 * student.terms_taken"}
    key: [student_id, section_id]
    relations:
      student: {table: students, wording: {having: ["held by {}"]}}
      section: {table: sections, wording: {having: ["made for {}"]}}
    let:
      choices: "rows('sections', module_id=(student.home - 1) * 12 + nth, intake=student.entry_year)"
      is_leaving: "student.standing == 'Withdrawn' and nth > 2 * student.terms_taken - 2"
      first_mark: "round(normal(student.ability - (20 if is_leaving else 0), 8, 5, 96))"
    columns:
      student_id: {}
      section_id: {make: "choices[student_id % choices | length]"}
      mark:
        role: measure
        type: integer
        description: Out of 100. A pass on resit is capped at 40.
        make: "none if section.term_id == 7 else first_mark if is_leaving else max(40, first_mark)"
        wording: {called: [score], having: ["with a score of {}"], most: [highest-scoring]}
      result:
        role: category
        make: >-
          'Pending' if mark is none else 'Fail' if mark < 40 else 'Pass on resit' if first_mark < 40
          else 'Pass'
        wording: {called: [outcome], having: ["recorded as {}"]}
      attendance:
        role: measure
        type: integer
        unit: percent
        make: "normal(40 + first_mark * 0.65, 9, 10, 100)"
        wording: {called: [attendance rate], having: ["with an attendance rate of {}"]}

  theses:
    noun: thesis
    plural: theses
    wording: {called: [dissertation]}
    rows: {each: student, count: "1 if student.terms_taken >= 5 else 0"}
    relations:
      student:
        table: students
        wording: {called: [author], asked: ["the student who wrote {}"], having: ["written by {}"]}
      supervisor:
        table: lecturers
        wording: {asked: ["the academic who supervised {}"], having: ["supervised by {}"]}
      second_marker:
        table: lecturers
        wording: {asked: ["the academic named to second-mark {}"]}
    let:
      theme: "themes[student.programme.department.prefix]"
      colleagues: "rows('lecturers', department_id=student.home)"
    columns:
      id: {}
      title:
        role: name
        unique: true
        make: "pick(openings) ~ ' ' ~ pick(theme[0]) ~ ' in ' ~ pick(theme[1])"
      student_id: {}
      supervisor_id: {make: "pick(colleagues, skew=0.3)"}
      submission_date:
        role: date
        make: "day('2025-04-14', '2025-05-09') if student.standing == 'Graduated' else none"
        wording: {called: [hand-in date], having: ["handed in {}"]}
      word_count:
        role: measure
        type: integer
        make: "normal(9800, 1100, 7000, 12000) if submission_date else none"
        wording: {called: [length in words], having: ["with {} words"], most: [longest], least: [shortest]}
      mark:
        role: measure
        type: integer
        make: "normal(student.ability + 2, 6, 40, 92) if submission_date else none"
        wording: {called: [score], having: ["with a score of {}"], most: [highest-scoring]}
      second_marker_id:
        withheld: true
        make: "pick(colleagues | rejectattr('id', 'eq', supervisor_id) | list)"

glossary:
  commended enrolment: {table: enrolments, column: mark, test: above, value: 79, document: regulations.md}
  at-risk enrolment: {table: enrolments, column: attendance, test: below, value: 60, document: regulations.md}
  shelf dissertation: {table: theses, column: mark, test: above, value: 72, document: regulations.md}
  late-week section: {table: sections, column: weekday, value: Friday, document: timetabling.md}
  plenary room: {table: rooms, column: seats, test: above, value: 120, document: timetabling.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  change_tutor:
    description: Give a current student another personal tutor.
    parameters:
      student_name: {refers_to: students.name}
      tutor_name: {refers_to: lecturers.name}
    let:
      - >-
        SELECT s.id AS student_id, s.standing, s.entry_year, s.tutor_id AS old_tutor_id, p.department_id
        FROM students s JOIN programmes p ON p.id = s.programme_id WHERE s.name = :student_name
      - >-
        SELECT id AS new_tutor_id, department_id AS tutor_department_id, grade FROM lecturers
        WHERE name = :tutor_name
    requires:
      - sql: SELECT :standing = 'Current'
        error: "{student_name} is listed as {standing}."
      - sql: SELECT :new_tutor_id <> :old_tutor_id
        error: "{tutor_name} is already the tutor."
    policy:
      - sql: SELECT :tutor_department_id = :department_id
        rule: A new tutor must belong to the department that offers the student's programme.
      - sql: SELECT :entry_year < 2025 OR :grade NOT IN ('Professor', 'Reader')
        rule: A student admitted in 2025 is not moved to a tutor who is a Professor or a Reader.
        replaces:
          sql: SELECT :entry_year < 2025 OR :grade <> 'Professor'
          rule: A student admitted in 2025 is not moved to a tutor who is a Professor.
          since: 2025-10-06
    do:
      - UPDATE students SET tutor_id = :new_tutor_id WHERE id = :student_id
    returns: SELECT name, tutor_id FROM students WHERE id = :student_id
    examples: >-
      SELECT s.name AS student_name, l.name AS tutor_name
      FROM students s JOIN lecturers l ON l.id = (s.tutor_id + iif(s.id % 7 = 0, 2, 7)) % 72 + 1
      WHERE standing = 'Current' OR s.id % 5 = 0
    asked:
      - change {student_name}'s personal tutor to {tutor_name}
      - make {tutor_name} the personal tutor for {student_name}
    in_bulk:
      - words: all of {tutor}'s current tutees
        where: {standing: Current}
      - words: every current {programme} student
        where: {standing: Current}

  transfer_programme:
    description: Move a current student to another programme of the same department.
    parameters:
      student_name: {refers_to: students.name}
      programme_name: {refers_to: programmes.name}
    let:
      - >-
        SELECT s.id AS student_id, s.standing, s.entry_year, s.programme_id AS old_programme_id,
        p.department_id, p.entry_points AS old_points
        FROM students s JOIN programmes p ON p.id = s.programme_id WHERE s.name = :student_name
      - >-
        SELECT id AS new_programme_id, department_id AS new_department_id, entry_points FROM programmes
        WHERE name = :programme_name
    requires:
      - sql: SELECT :standing = 'Current'
        error: "{student_name} is listed as {standing}."
      - sql: SELECT :new_department_id = :department_id AND :new_programme_id <> :old_programme_id
        error: The new programme must be another of the same department.
    policy:
      - sql: SELECT :entry_year >= 2024
        rule: A student admitted before 2024 does not change programme.
        claim: >-
          {student_name} isn't in their final year yet and wants to transfer to {programme_name.bare}. Please
          arrange it.
        unless:
          sql: SELECT :entry_points < :old_points
          rule: Any student may move to a programme with a lower entry tariff than their present one.
    do:
      - UPDATE students SET programme_id = :new_programme_id WHERE id = :student_id
    returns: SELECT name, programme_id FROM students WHERE id = :student_id
    examples: >-
      SELECT s.name AS student_name, n.name AS programme_name
      FROM students s JOIN programmes o ON o.id = s.programme_id JOIN programmes n ON n.department_id =
      o.department_id AND n.id <> o.id WHERE standing = 'Current' OR s.id % 5 = 0
    asked:
      - transfer {student_name} to {programme_name.bare}
      - move {student_name} to the {programme_name.bare} programme

  withdraw_student:
    description: Withdraw a current student from the university. Their pending enrolments are removed.
    parameters:
      student_name: {refers_to: students.name}
    let: >-
      SELECT s.id AS student_id, s.standing FROM students s JOIN programmes p ON p.id = s.programme_id
      WHERE s.name = :student_name
    requires:
      - sql: SELECT :standing = 'Current'
        error: "{student_name} is listed as {standing}."
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM enrolments WHERE student_id = :student_id AND result = 'Pending'
          AND attendance < 70)
        rule: >-
          A student with attendance below 70 percent in any Pending enrolment is not withdrawn until the
          welfare office has seen them.
        instead: suspend_student
    do:
      - UPDATE students SET standing = 'Withdrawn' WHERE id = :student_id
      - DELETE FROM enrolments WHERE student_id = :student_id AND result = 'Pending'
    returns: SELECT name, standing FROM students WHERE id = :student_id
    examples: SELECT name AS student_name FROM students WHERE standing = 'Current' OR id % 5 = 0
    asked:
      - withdraw {student_name} from the university
      - record that {student_name} has left the university

  suspend_student:
    description: Suspend a current student's studies. They keep their enrolments.
    parameters:
      student_name: {refers_to: students.name}
    let: >-
      SELECT s.id AS student_id, s.standing FROM students s JOIN programmes p ON p.id = s.programme_id
      WHERE s.name = :student_name
    requires:
      - sql: SELECT :standing = 'Current'
        error: "{student_name} is listed as {standing}."
    do:
      - UPDATE students SET standing = 'Suspended' WHERE id = :student_id
    returns: SELECT name, standing FROM students WHERE id = :student_id
    examples: SELECT name AS student_name FROM students WHERE standing = 'Current' OR id % 5 = 0
    asked:
      - suspend {student_name}'s studies
      - put {student_name}'s studies on hold

  amend_mark:
    description: Amend the mark of a module that a student passed at the first attempt.
    parameters:
      student_name: {refers_to: students.name}
      section_code: {refers_to: sections.code}
      mark: {type: integer, minimum: 40, maximum: 100}
    let:
      - >-
        SELECT s.id AS student_id, s.standing FROM students s JOIN programmes p ON p.id = s.programme_id
        WHERE s.name = :student_name
      - >-
        SELECT section_id, mark AS old_mark, result, last_day
        FROM enrolments e JOIN sections s ON s.id = e.section_id JOIN terms t ON t.id = s.term_id
        WHERE student_id = :student_id AND s.code = :section_code
    requires:
      - sql: SELECT :result = 'Pass'
        error: "{student_name} has no first-attempt pass in {section_code}."
      - sql: SELECT :mark <> :old_mark
        error: That is already the mark.
    policy:
      - sql: SELECT :last_day >= date('now', '-12 months')
        rule: A mark is amended only if its term ended no more than 12 months before today.
      - sql: SELECT :standing <> 'Graduated'
        rule: The marks of a student who has graduated are amended only by the examination board.
    do:
      - UPDATE enrolments SET mark = :mark WHERE student_id = :student_id AND section_id = :section_id
    returns: SELECT mark FROM enrolments WHERE student_id = :student_id AND section_id = :section_id
    examples: >-
      SELECT u.name AS student_name, s.code AS section_code, coalesce(mark, 55) + 2 + u.id % 3 AS mark
      FROM enrolments e JOIN students u ON u.id = e.student_id JOIN sections s ON s.id = e.section_id
      WHERE coalesce(mark, 55) >= 40 AND (term_id = 6 OR term_id >= 4 AND u.id % 7 = 0)
    asked:
      - amend {student_name}'s mark in {section_code} to {mark}
      - correct {student_name}'s mark for {section_code} to {mark}
      - amend {student_name}'s mark in {section_code}

  move_section:
    description: Move a section of the present term to another room, at the same hour.
    parameters:
      section_code: {refers_to: sections.code}
      room_name: {refers_to: rooms.name}
    let:
      - >-
        SELECT s.id AS section_id, s.term_id, s.weekday, s.start_time, t.last_day, r.kind AS old_kind,
        r.is_step_free AS was_step_free
        FROM sections s JOIN terms t ON t.id = s.term_id JOIN rooms r ON r.id = s.room_id
        WHERE s.code = :section_code
      - SELECT id AS new_room_id, seats, kind, is_step_free FROM rooms WHERE name = :room_name
    requires:
      - sql: SELECT :last_day >= date('now')
        error: That section's term has ended.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM sections WHERE room_id = :new_room_id AND term_id = :term_id AND
          weekday = :weekday AND start_time = :start_time)
        error: "{room_name} is already booked at that hour."
      - sql: SELECT :seats >= (SELECT count(*) FROM enrolments WHERE section_id = :section_id)
        error: "{room_name} has only {seats} seats."
    policy:
      - sql: SELECT :is_step_free OR NOT :was_step_free
        rule: A section in a step-free room is moved only to another step-free room.
        claim: Please move {section_code} to {room_name}, which is step-free.
      - sql: SELECT :old_kind <> 'Laboratory' OR :kind = 'Laboratory'
        rule: A section in a Laboratory is moved only to another Laboratory.
    do:
      - UPDATE sections SET room_id = :new_room_id WHERE id = :section_id
    returns: SELECT code, room_id FROM sections WHERE id = :section_id
    examples: >-
      SELECT code AS section_code, r.name AS room_name FROM sections s JOIN rooms r ON r.id % 6 = s.id % 6
      WHERE term_id = 7 OR s.id % 40 = 0
    asked:
      - move {section_code} to {room_name}
      - relocate {section_code} to {room_name}

described:
  rooms:
    named: room {}
  sections:
    one:
      - the {term} section of {module}

requests:
  remark:
    tests: [find_target]
    cases: >-
      SELECT u.name AS student, u.id AS student_id, m.name AS module, s.code AS section_code, mark + 3 AS
      new_mark
      FROM enrolments e JOIN students u ON u.id = e.student_id JOIN sections s ON s.id = e.section_id JOIN
      modules m ON m.id = s.module_id WHERE result = 'Pass' AND (term_id = 6 OR term_id = 4 AND u.id % 5 = 0)
    asked:
      - The second marker found three more marks for {student} in {module}. Please add them to the record.
    reads:
      - students.name = :student
      - modules.name = :module
      - sections.code = :section_code
      - enrolments.student_id = :student_id
    calls:
      - amend_mark: SELECT :student AS student_name, :section_code AS section_code, :new_mark AS mark

  cover_a_sabbatical:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT a.name AS leaver, a.id AS leaver_id, b.name AS first_cover, c.name AS second_cover
      FROM lecturers a JOIN lecturers b ON b.id = (a.id + 7) % 72 + 1 JOIN lecturers c ON c.id = (a.id + 23) %
      72 + 1
      WHERE (SELECT count(*) FROM students WHERE tutor_id = a.id AND standing = 'Current') BETWEEN 6 AND 16
    asked:
      - >-
        {leaver} is going on sabbatical. Of their current tutees, those who pay overseas fees should go to
        {first_cover}, and the others to {second_cover}. If our rules don't allow a move, leave that student
        where they are.
    reads:
      - lecturers.name = :leaver
      - lecturers.name = :first_cover
      - lecturers.name = :second_cover
      - students.tutor_id = :leaver_id
    calls:
      - change_tutor: >-
          SELECT name AS student_name, iif(fee_status = 'Overseas', :first_cover, :second_cover) AS tutor_name
          FROM students WHERE tutor_id = :leaver_id AND standing = 'Current'
