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
