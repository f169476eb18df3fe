version: 1
catalogue: 1
title: Online courses
topic: education
description: The courses, learners and quiz results of Lanternfish Learning, a fictional online school.
dashboard:
  size: 134
  omit:
    - percent_of_courses_by_subject_within_instructor
    - list_courses_by_subject_level_and_instructor
    - count_courses_by_subject_level_and_instructor
    - list_enrolments_by_status_learner_and_course
    - count_enrolments_by_status_learner_and_course
    - count_enrolments_by_learner_and_course
    - rank_enrolments_by_lesson_completion_count
    - list_quiz_attempts_by_year_enrolment_and_lesson
    - rank_certificates_by_final_score_for_enrolment
    - get_average_final_score_by_enrolment
    - percent_of_quiz_attempts_by_lesson_course_level
    - rank_courses_by_price_for_instructor
    - get_course_with_max_price_by_instructor
    - compare_lesson_completion_count_by_enrolment
    - rank_lessons_by_duration_for_course_instructor
    - count_certificates_by_grade_and_enrolment
    - count_certificates_by_enrolment
    - get_total_study_time_by_enrolment_and_lesson

constants:
  today: 2025-12-31
  locales: [en_GB, en_IN, es_ES]
  homes: {en_GB: [United Kingdom, Canada, Australia], en_IN: [India], es_ES: [Spain, Mexico, Chile]}
  # The lessons of each course, in order.
  outlines:
    - [Variables and Values, Making Decisions, Loops, Writing Functions, Lists and Maps, Reading Files,
       Finding Bugs, A Text Adventure]
    - [Cells and Ranges, Everyday Formulas, Looking Things Up, Pivot Tables, Building a Dashboard]
    - [Selecting Rows, Filters and Nulls, Grouping, Joining Tables, Subqueries, Window Functions]
    - [Holding the Camera, Exposure, Focus and Depth, Framing a Scene, Window Light, Editing a Series]
    - [Greetings, Numbers and Prices, Ordering Food, Asking the Way, At the Hotel, Talking About Yesterday]
    - [Debits and Credits, The Cash Book, Invoices Owed, Reconciling the Bank, Closing the Year]
    - [How Pages Load, Marking Up Text, Colour and Spacing, Flexible Layouts, Forms, Going Live]
    - [Describing a Sample, Chance and Spread, Confidence Intervals, Testing a Claim, Fitting a Line,
       Traps and Biases, Reporting Findings]
    - [Knowing Your Audience, Shaping a Talk, Voice and Pace, Taking Questions]
    - [Anatomy of a Letter, Choosing Typefaces, Hierarchy, Working with Grids, Setting a Poster]
    - [Defining the Scope, Estimating Work, The Critical Path, Risks and Owners, Tracking Delivery,
       The Retrospective]
    - [Training and Test Sets, Decision Trees, Overfitting, Crafting Features, Ensembles, Judging a Model,
       Watching for Drift]
    - [Sounds and Spelling, Genders and Articles, Separable Verbs, Writing to Colleagues, Running a Meeting]
    - [Threads and Tasks, Locks, Queues and Channels, Deadlocks, Back Pressure, Testing for Races]
  firms: [Ashlar, Brindle, Corrie, Dovetail, Elmsworth, Farthing, Greywater, Hollin, Ironbridge, Juniper,
          Kittiwake, Lodestar, Marram, Nettlebed, Oxbow, Pinfold, Quarrel, Ropewalk, Saltire, Tarn, Umber]
  sectors: {Freight: Transport, Shipping: Transport, Couriers: Transport, Mutual: Finance, Capital: Finance,
            Assurance: Finance, Stores: Retail, Outfitters: Retail, Grocers: Retail, Clinics: Health,
            Care: Health, Diagnostics: Health, Castings: Manufacturing, Textiles: Manufacturing}

tables:
  studios:
    wording: {called: [recording studio]}
    rows: [[Attic Sound, Bristol], [Blue Door Media, Leeds], [Canal Room, Manchester], [Dry Dock, Glasgow],
           [Echo Yard, Bristol]]
    relations:
      keyholder:
        table: instructors
        wording: {asked: ["the instructor who holds the keys to {}"]}
    columns:
      id: {}
      name: {role: name}
      city: {}
      day_rate:
        role: measure
        type: integer
        unit: USD
        make: "integer(28, 75) * 10"
        wording: {called: [daily hire charge], having: ["hired out for {} a day"], most: [dearest]}
      keyholder_id: {withheld: true, make: "pick(rows('instructors'))"}

  instructors:
    wording: {called: [teacher], person: true}
    rows: 10
    relations:
      former_employer:
        table: employers
        wording: {called: [previous workplace], asked: ["the company that once employed {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'es_ES')"}
      join_date:
        role: date
        make: "day('2019-01-01', '2021-12-31')"
        wording: {called: [joining date], having: ["contracted {}"], least: [longest-serving]}
      royalty:
        role: measure
        type: integer
        unit: percent
        make: "pick([25, 30, 35, 40, 50])"
        wording: {called: [revenue share], having: ["with a revenue share of {}"]}
      former_employer_id: {withheld: true}

  employers:
    wording: {called: [corporate client]}
    rows: 14
    relations:
      pilot_course:
        table: courses
        wording: {called: [trial course], asked: ["the course piloted by {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(firms) ~ ' ' ~ pick(sectors | list)"}
      industry:
        role: category
        make: "sectors[name.split()[-1]]"
        wording: {called: [sector], having: ["in the {} sector"]}
      headcount:
        role: amount
        type: integer
        make: "150 + skewed(600, 0.9)"
        wording: {called: [number of staff], having: ["with {} staff"]}
      pilot_course_id: {withheld: true}
      academy_name:
        withheld: true
        unique: true
        make: >-
          pick(['Ascent', 'Beacon', 'Compass', 'Elevate', 'Forge', 'Horizon', 'Ignite', 'Keystone', 'Ladder',
          'Momentum', 'Northstar', 'Onward', 'Pathway', 'Quest', 'Rise', 'Spark', 'Summit', 'Thrive', 'Lift',
          'Venture', 'Waypoint', 'Zenith', 'Acorn', 'Bridge', 'Catalyst', 'Discover', 'Evolve', 'Flourish'])
          ~ ' ' ~ pick(['Academy', 'Campus', 'College', 'Hub', 'Institute', 'Lab', 'School', 'Space', 'Works',
          'Zone'])
        wording: {called: [training portal name], asked: ["the name of the training portal of {}"]}

  courses:
    rows:
      - [First Steps in Code, Programming, Beginner, 49]
      - [Spreadsheets That Behave, Data, Beginner, 39]
      - [Asking Questions in SQL, Data, Intermediate, 69]
      - [Photography by Daylight, Design, Beginner, 45]
      - [Spanish for the Road, Languages, Beginner, 29]
      - [Bookkeeping Without Tears, Business, Beginner, 55]
      - [A Website from Nothing, Programming, Beginner, 59]
      - [Statistics for Sceptics, Data, Intermediate, 79]
      - [Speak So They Listen, Business, Beginner, 35]
      - [Type on the Page, Design, Intermediate, 65]
      - [Projects That Finish, Business, Intermediate, 89]
      - [Models That Predict, Data, Advanced, 129]
      - [German at the Office, Languages, Intermediate, 42]
      - [Taming Concurrency, Programming, Advanced, 119]
    relations:
      instructor:
        table: instructors
        wording: {asked: ["the teacher who presents {}"], having: ["presented by {}"]}
      studio:
        table: studios
        columns: [filming_studio_id]
        wording: {called: [filming location], asked: ["the studio used to film {}"]}
    let:
      lesson_count: "outlines[n - 1] | length"
    columns:
      id: {}
      title: {role: name}
      subject: {role: category, wording: {called: [subject area], having: ["in the {} subject area"]}}
      level: {role: category, wording: {called: [difficulty], having: ["pitched at {} level"]}}
      price:
        role: measure
        unit: USD
        wording: {called: [list price], having: ["with a list price of {}"], most: [dearest], least: [cheapest]}
      instructor_id:
        make: >-
          (['Programming', 'Data', 'Design', 'Languages', 'Business'].index(subject) + 1)
          + (5 if n > 6 and rows('instructors') | length >= 10 else 0)
      launch_date:
        role: date
        make: "day('2022-01-10', '2023-12-15')"
        wording: {called: [release date], having: ["released {}"], most: [newest], least: [oldest]}
      filming_studio_id: {withheld: true, make: "pick(rows('studios'))"}

  lessons:
    rows: {each: course, count: course.lesson_count}
    relations:
      course: {table: courses, wording: {asked: ["the course that includes {}"], having: ["included in {}"]}}
    columns:
      id: {}
      title: {role: name, make: "outlines[course_id - 1][nth - 1]"}
      course_id: {}
      position: {type: integer, make: nth}
      format:
        role: category
        make: "'Video' if nth == 1 else pick({'Video': 6, 'Reading': 2, 'Workshop': 3})"
        wording: {called: [delivery format], having: ["delivered in {} format"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "integer(35, 75) if format == 'Workshop' else integer(12, 38)"
        wording: {called: [running time], having: ["with a running time of {}"], most: [longest]}
      is_quizzed: {role: flag, make: "nth % 3 == 0 or nth == course.lesson_count"}

  learners:
    wording: {called: [student], person: true}
    rows: 650
    relations:
      employer:
        table: employers
        sparse: true
        wording: {called: [sponsor], asked: ["the company that sponsors {}"], having: ["sponsored by {}"]}
    let:
      locale: "pick(locales, skew=0.5)"
      ability: "normal(76, 8)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email: {role: code, make: "slug(name, '.') ~ n ~ '@example.com'", wording: {called: [e-mail address]}}
      country:
        role: category
        make: "pick(homes[locale], skew=0.6)"
        wording: {called: [home country]}
      signup_date:
        role: date
        make: "day('2024-01-01', today)"
        wording: {called: [registration date], having: ["registered {}"], most: [most recently registered]}
      employer_id: {make: "pick(rows('employers'), skew=0.5) if chance(0.3) else none"}
      goal:
        withheld: true
        make: >-
          pick(['a career change', 'a promotion', 'freelance work', 'a return to study', 'enjoyment'])
          if chance(0.3) else none
        wording: {called: [stated aim], asked: ["the goal stated by {}"]}

  enrolments:
    wording: {called: [course booking]}
    rows: {each: learner, count: "pick({1: 5, 2: 3, 3: 1.5, 5: 0.4})"}
    relations:
      learner: {table: learners, wording: {asked: ["the student who holds {}"], having: ["held by {}"]}}
      course: {table: courses, wording: {asked: ["the course taken under {}"], having: ["made for {}"]}}
    let:
      # The days that this learner takes over each lesson.
      pace: "integer(2, 12)"
      stamina: "course.lesson_count if chance(0.45) else integer(0, course.lesson_count - 1)"
      done: "min(stamina, (today - enrolment_date).days // pace)"
      last_active: "enrolment_date + days(done * pace)"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'EN-' ~ enrolment_date.year % 100 ~ pattern('-#####')"}
      learner_id: {}
      course_id: {unique: [learner_id], make: "pick(rows('courses'), skew=0.6)"}
      enrolment_date:
        role: date
        make: "day(previous.enrolment_date, today) if previous else learner.signup_date"
        wording: {called: [purchase date], having: ["bought {}"], most: [most recent], least: [earliest]}
      amount_paid:
        role: amount
        unit: USD
        make: "round(course.price * (0.8 if learner.employer_id else pick({1: 6, 0.75: 2, 0.5: 1})), 2)"
        wording: {called: [price paid], having: ["sold for {}"]}
      status:
        role: category
        make: >-
          'Completed' if done == course.lesson_count
          else 'Lapsed' if (today - last_active).days > 60 else 'Active'
        wording: {having: ["marked {}"]}
      rating:
        role: measure
        type: integer
        unit: stars
        sparse: true
        make: "normal(3.8 + course_id % 4 / 5, 0.9, 1, 5) if status == 'Completed' and chance(0.7) else none"
        wording: {called: [review score], having: ["rated {}"]}

  progress:
    noun: lesson completion
    plural: lesson completions
    description: A lesson that a learner has finished.
    rows: {each: enrolment, count: enrolment.done}
    relations:
      enrolment: {table: enrolments, wording: {having: ["logged under {}"]}}
      lesson:
        table: lessons
        wording: {asked: ["the lesson finished in {}"], having: ["logged for {}"]}
    let:
      tries: "pick({1: 30, 2: 10, 3: 3} if enrolment.learner.ability > 72 else {1: 5, 2: 5, 3: 2})"
    columns:
      id: {}
      enrolment_id: {}
      lesson_id: {make: "rows('lessons', course_id=enrolment.course_id)[nth - 1]"}
      finish_date:
        role: date
        make: >-
          enrolment.last_active if nth == enrolment.done
          else enrolment.enrolment_date + days(nth * enrolment.pace - integer(0, enrolment.pace - 1))
        wording: {having: ["finished {}"], most: [most recent], least: [earliest]}
      study_time:
        role: amount
        type: integer
        unit: minutes
        make: "lesson.duration * number(0.8, 1.9)"
        wording: {called: [time on task], having: ["with {} on task"]}

  quiz_attempts:
    wording: {called: [quiz sitting]}
    rows: {each: completion, count: "completion.tries if completion.lesson.is_quizzed else 0"}
    relations:
      completion: progress
      enrolment: {table: enrolments, wording: {having: ["made under {}"]}}
      lesson: {table: lessons, wording: {having: ["taken at the end of {}"]}}
    columns:
      id: {}
      completion_id: {hidden: true}
      enrolment_id: {make: completion.enrolment_id}
      lesson_id: {make: completion.lesson_id}
      attempt_number: {type: integer, phrase: try number, make: nth}
      attempt_date:
        role: date
        make: completion.finish_date
        wording: {called: [submission date], having: ["submitted {}"]}
      score:
        role: measure
        type: integer
        unit: percent
        make: >-
          5 * round((normal(enrolment.learner.ability + 7, 8, 70, 100) if nth == completion.tries
          else normal(55, 10, 15, 65)) / 5)
        wording: {called: [mark], having: ["with a mark of {}"], most: [highest-scoring]}
      is_passed: {role: flag, make: "score >= 70"}

  certificates:
    wording: {called: [course certificate]}
    rows: {each: enrolment, count: "1 if enrolment.status == 'Completed' else 0"}
    relations:
      enrolment: {table: enrolments, wording: {having: ["earned under {}"]}}
    let:
      passes: "rows('quiz_attempts', enrolment_id=enrolment_id, is_passed=true)"
    columns:
      id: {}
      serial: {role: code, unique: true, make: "pattern('LL-???-####')"}
      enrolment_id: {}
      issue_date:
        role: date
        make: enrolment.last_active
        wording: {called: [award date], having: ["awarded {}"], most: [most recently awarded]}
      final_score:
        role: measure
        unit: percent
        make: "round(passes | sum(attribute='score') / passes | length, 1)"
        wording: {called: [overall mark], having: ["with an overall mark of {}"]}
      grade:
        role: category
        make: "'Distinction' if final_score >= 90 else 'Merit' if final_score >= 80 else 'Pass'"
        wording: {called: [classification], having: ["graded {}"]}

glossary:
  win-back enrolment: {table: enrolments, column: status, value: Lapsed, document: house-style.md}
  deep-dive lesson: {table: lessons, column: duration, test: above, value: 45, document: house-style.md}
  premium course: {table: courses, column: price, test: above, value: 75, document: house-style.md}
  coaching attempt: {table: quiz_attempts, column: score, test: below, value: 45, document: certification.md}
  gold-seal certificate: {table: certificates, column: grade, value: Distinction, document: certification.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  enrol_learner:
    description: >-
      Enrol a learner on a course today, at the list price, or at 20 percent off if an employer sponsors them.
    parameters:
      learner_name: {refers_to: learners}
      course_title: {refers_to: courses}
    let:
      - &learner_facts SELECT id AS learner_id, employer_id AS old_employer_id FROM learners WHERE name = :learner_name
      - &course_facts SELECT id AS course_id, price, level FROM courses WHERE title = :course_title
    requires:
      - &not_enrolled
        sql: SELECT count(*) = 0 FROM enrolments WHERE learner_id = :learner_id AND course_id = :course_id
        error: The learner is already enrolled on {course_title}.
    policy:
      - &ready
        sql: |
          SELECT :level <> 'Advanced' OR count(*) > 0 FROM enrolments WHERE learner_id = :learner_id
            AND status = 'Completed'
        rule: A learner joins an Advanced course only after completing some other course.
      - sql: SELECT count(*) < 2 FROM enrolments WHERE learner_id = :learner_id AND status = 'Lapsed'
        rule: A learner with two or more Lapsed enrolments is not enrolled on another course.
        unless:
          sql: SELECT :old_employer_id IS NOT NULL
          rule: A learner who is sponsored by an employer may be.
    do:
      - |
        INSERT INTO enrolments (reference, learner_id, course_id, enrolment_date, amount_paid, status)
        VALUES (printf('EN-25-%04d%02d', :learner_id, :course_id), :learner_id, :course_id, date('now'), round(:price
          * iif(:old_employer_id IS NULL, 1, 0.8), 2), 'Active') RETURNING id AS enrolment_id
    returns: SELECT reference, amount_paid FROM enrolments WHERE id = :enrolment_id
    examples: |
      SELECT l.name AS learner_name, c.title AS course_title FROM learners l
      JOIN courses c ON c.id = iif(l.id % 4, l.id % 14 + 1, 12)
    asked:
      - enrol {learner_name} on {course_title}
      - sign {learner_name} up for {course_title}
      - enrol {learner_name} on another course

  refund_enrolment:
    description: Refund an unfinished enrolment in full. The enrolment is deleted, with its progress and quiz attempts.
    parameters:
      enrolment_reference: {refers_to: enrolments}
    let:
      - &enrolment_facts |
        SELECT e.id AS enrolment_id, e.status, e.enrolment_date, e.amount_paid, e.rating AS old_rating, e.learner_id,
          e.course_id AS old_course_id, l.employer_id, (SELECT count(*) FROM progress
        WHERE enrolment_id = e.id) AS lessons_done FROM enrolments e JOIN learners l ON l.id = e.learner_id
        WHERE e.reference = :enrolment_reference
    requires:
      - sql: SELECT :status <> 'Completed'
        error: Enrolment {enrolment_reference} has been completed.
    policy:
      - sql: SELECT :enrolment_date >= date('now', '-30 days')
        rule: An enrolment is refunded no more than 30 days after its enrolment date.
        claim: Please refund {enrolment_reference}, as it's still within the refund period.
        replaces:
          sql: SELECT :enrolment_date >= date('now', '-14 days')
          rule: An enrolment is refunded no more than 14 days after its enrolment date.
          since: 2025-11-01
      - sql: SELECT :lessons_done <= 2
        rule: An enrolment is not refunded once more than two lessons have been finished.
    do:
      - DELETE FROM quiz_attempts WHERE enrolment_id = :enrolment_id
      - DELETE FROM progress WHERE enrolment_id = :enrolment_id
      - DELETE FROM enrolments WHERE id = :enrolment_id
    returns: SELECT :amount_paid AS refunded
    examples: SELECT reference AS enrolment_reference FROM enrolments WHERE enrolment_date >= '2025-11-22'
    asked:
      - refund {enrolment_reference}
      - cancel and refund {enrolment_reference}

  switch_course:
    description: >-
      Move an enrolment on which no lesson is finished to another course. It is charged at that course's list price,
      less any employer's discount.
    parameters:
      enrolment_reference: {refers_to: enrolments}
      course_title: {refers_to: courses}
    let:
      - *enrolment_facts
      - *course_facts
    requires:
      - sql: SELECT :lessons_done = 0
        error: A lesson has already been finished on {enrolment_reference}.
        claim: Please switch {enrolment_reference} to {course_title}, as no lessons have been completed yet.
      - *not_enrolled
    policy:
      - *ready
      - sql: SELECT :status <> 'Lapsed'
        rule: A Lapsed enrolment is not switched to another course.
    do:
      - |
        UPDATE enrolments SET course_id = :course_id, amount_paid = round(:price * iif(:employer_id IS NULL, 1, 0.8),
          2) WHERE id = :enrolment_id
    returns: &enrolment_now |
      SELECT reference, course_id, amount_paid, status, rating FROM enrolments WHERE id = :enrolment_id
    examples: |
      SELECT e.reference AS enrolment_reference, c.title AS course_title FROM enrolments e
      JOIN courses c ON c.id = (e.id * 5) % 14 + 1 WHERE e.enrolment_date >= '2025-08-01'
        AND (e.id NOT IN (SELECT enrolment_id FROM progress) OR e.id % 40 = 0)
    asked:
      - switch {enrolment_reference} to {course_title}
      - move {enrolment_reference} over to {course_title}
      - switch {enrolment_reference} to a different course

  rate_course:
    description: Record a learner's rating of a course that they have completed.
    parameters:
      enrolment_reference: {refers_to: enrolments}
      stars: {type: integer, minimum: 1, maximum: 5}
    let:
      - *enrolment_facts
    requires:
      - sql: SELECT :status = 'Completed'
        error: Only a completed course can be rated.
      - sql: SELECT :stars IS NOT :old_rating
        error: "{enrolment_reference} already has that rating."
    policy:
      - sql: SELECT :old_rating IS NULL
        rule: A rating that has been given is not changed.
        unless:
          sql: SELECT issue_date >= date('now', '-90 days') FROM certificates WHERE enrolment_id = :enrolment_id
          rule: It may be changed up to 90 days after the certificate was issued.
    do:
      - UPDATE enrolments SET rating = :stars WHERE id = :enrolment_id
    returns: *enrolment_now
    examples: |
      SELECT reference AS enrolment_reference, iif(rating = 5, 3, coalesce(rating + 1, 3 + id % 3)) AS stars
      FROM enrolments WHERE status = 'Completed' AND (rating IS NULL OR enrolment_date >= '2025-05-01') OR id % 40 = 0
    asked:
      - record a rating of {stars} out of 5 for {enrolment_reference}
      - set the rating on {enrolment_reference} to {stars} stars
      - record the course rating for {enrolment_reference}

  set_sponsor:
    description: Record the employer that sponsors a learner's future enrolments.
    parameters:
      learner_name: {refers_to: learners}
      employer_name: {refers_to: employers}
    let:
      - *learner_facts
      - SELECT id AS employer_id FROM employers WHERE name = :employer_name
    requires:
      - sql: SELECT :employer_id IS NOT :old_employer_id
        error: "{employer_name} already sponsors {learner_name}."
    policy:
      - sql: |
          SELECT :old_employer_id IS NULL OR count(*) = 0 FROM enrolments WHERE learner_id = :learner_id
            AND status = 'Active'
        rule: A sponsored learner does not move to another sponsor while they have an Active enrolment.
    do:
      - UPDATE learners SET employer_id = :employer_id WHERE id = :learner_id
    returns: SELECT name, employer_id FROM learners WHERE id = :learner_id
    examples: |
      SELECT l.name AS learner_name, e.name AS employer_name FROM learners l JOIN employers e ON e.id = l.id % 14 + 1
      WHERE l.employer_id OR l.id % 5 = 0
    asked:
      - change {learner_name}'s sponsor to {employer_name}
      - record that {learner_name} is now sponsored by {employer_name}
      - update {learner_name}'s sponsor
    in_bulk:
      - words: everyone now sponsored by {employer}
        asked: make {employer_name} the sponsor of {learner_name}

described:
  courses:
    named: '"{}"'
  enrolments:
    one:
      - "{learner}'s enrolment on {course}"
      - "{learner}'s {enrolment_date.latest} enrolment"
      - "{learner}'s enrolment"

requests:
  refund_by_course:
    tests: [find_target, condition]
    cases: |
      SELECT l.name AS learner, l.id AS learner_id, c.title AS course, e.reference, e.id AS enrolment_id
      FROM enrolments e JOIN learners l ON l.id = e.learner_id JOIN courses c ON c.id = e.course_id
      WHERE e.enrolment_date >= '2025-11-22' AND e.status = 'Active'
    asked:
      - Hello, I'm {learner}. I bought the course "{course}", but it isn't for me. Could I have my money back?
    reads: [learners.name = :learner, progress.enrolment_id = :enrolment_id, enrolments.learner_id = :learner_id]
    calls:
      - refund_enrolment: SELECT :reference AS enrolment_reference

  enrol_sponsored_staff:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT m.name AS employer, m.id AS employer_id, c.title AS course, c.id AS course_id FROM employers m, courses c
      WHERE c.level = 'Advanced' AND (SELECT count(DISTINCT l.id) FROM learners l
      JOIN enrolments e ON e.learner_id = l.id WHERE l.employer_id = m.id AND e.status = 'Completed') BETWEEN 4 AND 15
    asked:
      - >-
        I look after training at {employer}. We'd like everyone we sponsor to take "{course}". Please sign up
        all those who are eligible and aren't on it already.
    reads:
      - employers.name = :employer
      - courses.title = :course
      - learners.employer_id = :employer_id
      - enrolments.course_id = :course_id
    calls:
      - enrol_learner: |
          SELECT name AS learner_name, :course AS course_title FROM learners WHERE employer_id = :employer_id
            AND id NOT IN (SELECT learner_id FROM enrolments WHERE course_id = :course_id)
