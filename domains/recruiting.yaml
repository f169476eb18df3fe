version: 1
catalogue: 1
title: Recruiting
topic: human resources
description: The applicant tracking system of Quillon Robotics, a fictional European manufacturer, in 2025.

constants:
  locales: [en_IE, de_DE, es_ES]
  # Events are timed in working days, which keeps them in order and off weekends. The last is 19 December.
  first_monday: 2025-01-06
  last_workday: 249
  rounds: [Screening call, Skills interview, Final interview]
  # For each department: a job, and its mid-level salary in thousands.
  jobs:
    Software: [[Backend Developer, 68], [Embedded Developer, 70], [Vision Engineer, 76], [Test Engineer, 56]]
    Hardware: [[Mechanical Engineer, 62], [Electronics Engineer, 65], [Safety Engineer, 67]]
    Sales: [[Account Executive, 60], [Solutions Consultant, 66], [Bid Writer, 48]]
    Manufacturing: [[Assembly Technician, 39], [Production Planner, 48], [Quality Inspector, 44]]
    Field Service: [[Service Technician, 45], [Commissioning Engineer, 57]]
    Marketing: [[Product Marketer, 58], [Content Editor, 44]]
    Finance: [[Accountant, 54], [Financial Analyst, 58]]

tables:
  departments:
    wording: {called: [business unit]}
    rows: [[Software], [Hardware], [Sales], [Manufacturing], [Field Service], [Marketing], [Finance]]
    relations:
      preferred_agency:
        table: agencies
        wording: {asked: ["the preferred agency of {}"]}
    columns:
      id: {}
      name: {role: name}
      cost_code: {role: code, make: "'D' ~ (n * 110)"}
      preferred_agency_id: {withheld: true, make: "pick(rows('agencies'))"}

  employees:
    description: The staff who take part in hiring.
    wording: {called: [staff member], person: true}
    rows: 84
    relations:
      department:
        table: departments
        wording: {asked: ["the business unit that employs {}"], having: ["employed in {}"]}
      coach:
        table: employees
        wording: {called: [interview coach], asked: ["the colleague who taught interviewing to {}"]}
    let:
      locale: pick(locales)
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      hiring_role:
        role: category
        make: "'Manager' if n <= 14 else 'Panellist' if n <= 35 or n % 7 else 'Recruiter'"
        wording: {having: ["in the role of {}"]}
      # Recruiters serve every department.
      department_id:
        make: >-
          none if hiring_role == 'Recruiter' else (n - 1) % 7 + 1 if n <= 35
          else pick(rows('departments'), skew=0.7)
      trained_date:
        role: date
        phrase: training date
        make: >-
          date('2019-02-04') + days(7 * (integer(0, 96) if n <= 14 else integer(104, 303)) + integer(0, 4))
        wording:
          asked: ["the day on which interview training was passed by {}"]
          having: ["trained to interview {}"]
          most: [most recently trained]
      coach_id: {withheld: true, make: "integer(1, 14) if n > 14 else none"}
      specialism:
        withheld: true
        make: >-
          pick(['work samples', 'motivation', 'teamwork', 'problem solving', 'career history',
          'case studies'])
        wording: {called: [interviewing specialism]}

  agencies:
    wording: {called: [search firm]}
    rows:
      - [Harrow Lane Talent, Ireland, People worth the wait]
      - [Kessling Partner, Germany, Precision in every hire]
      - [Brightwick Search, Ireland, We ask twice]
      - [Almendral Talento, Spain, Closer to the candidate]
      - [Nordfaden Personal, Germany, The thread that connects]
      - [Tolliver and Finch, United Kingdom, Shortlists kept short]
      - [Vierhaven Werving, Netherlands, Anchored in engineering]
      - [Copperline Staffing, United Kingdom, Good hands found fast]
      - [Mirador Directivos, Spain, A longer view]
    relations:
      liaison:
        table: employees
        wording: {asked: ["the colleague who manages our dealings with {}"]}
    columns:
      id: {}
      name: {role: name}
      country:
        role: category
        wording: {called: [home country], having: ["based in {}"]}
      slogan:
        withheld: true
        unique: true
        wording: {called: [strapline]}
      fee_rate:
        role: measure
        unit: percent
        description: The share of the first year's salary that a hire costs.
        make: "integer(30, 50) / 2"
        wording: {called: [commission rate], having: ["on a commission of {}"]}
      liaison_id: {withheld: true, make: "pick(rows('employees', hiring_role='Recruiter'))"}

  requisitions:
    wording: {called: [vacancy, job opening]}
    rows: 96
    relations:
      department:
        table: departments
        wording: {asked: ["the business unit that raised {}"], having: ["raised by {}"]}
      manager:
        table: employees
        wording: {called: [hiring manager], having: ["managed by {}"]}
      recruiter:
        table: employees
        wording: {asked: ["the recruiter assigned to {}"], having: ["handled by {}"]}
      approver:
        table: employees
        wording: {asked: ["the person who approved the headcount for {}"]}
    let:
      start: "((n - 1 + number(0, 0.99)) * 245 / (rows('requisitions') | length)) | int"
      job: pick(jobs[department.name], skew=0.4)
      shortlisting: start + integer(10, 25)
      gap: integer(4, 8)
      is_doomed: chance(0.12)
      has_refusal: not is_doomed and chance(0.3)
      offering: shortlisting + 3 * gap + 2
      end: shortlisting + 2 * gap + 2 if is_doomed else offering + 5 * has_refusal + integer(1, 4)
    columns:
      id: {}
      reference: {role: code, make: "'REQ-25-%03d' % n"}
      job_title:
        role: category
        make: "job[0]"
        wording: {called: [advertised post], having: ["for the post of {}"]}
      level:
        role: category
        make: "pick({'Junior': 2, 'Intermediate': 4, 'Senior': 3, 'Lead': 1})"
        wording: {called: [seniority], having: ["graded as {}"]}
      department_id: {make: "n if n <= 7 else pick(rows('departments'), skew=0.7)"}
      office:
        role: category
        make: "pick({'Stuttgart': 5, 'Cork': 3, 'Bilbao': 2})"
        wording: {called: [place of work], having: ["located in {}"]}
      manager_id: {make: "department_id + pick([0, 7])"}
      recruiter_id: {make: "pick(rows('employees', hiring_role='Recruiter'), skew=0.3)"}
      salary_cap:
        role: measure
        unit: EUR
        make: >-
          1000 * round(job[1] * 1.08 * {'Junior': 0.78, 'Intermediate': 1, 'Senior': 1.22, 'Lead': 1.4}[level]
          * (0.85 if office == 'Bilbao' else 1))
        wording: {called: [pay ceiling], having: ["with a pay ceiling of {}"]}
      open_date:
        role: date
        make: "first_monday + days(start + start // 5 * 2)"
        wording: {called: [opening date], having: ["opened {}"], most: [most recently opened]}
      close_date:
        role: date
        make: "first_monday + days(end + end // 5 * 2) if end <= last_workday else none"
        wording: {called: [closing date], having: ["closed {}"], most: [most recently closed]}
      status:
        role: category
        make: "'Open' if close_date is none else 'Cancelled' if is_doomed else 'Filled'"
        wording: {having: ["marked as {}"]}
      approver_id:
        withheld: true
        make: "pick(rows('employees', hiring_role='Manager') | rejectattr('id', 'eq', manager_id) | list)"
      justification:
        withheld: true
        make: >-
          pick({'team growth': 5, 'a resignation': 4, 'a retirement': 1, 'an internal move': 2,
          'a new customer contract': 2})
        wording: {asked: ["the reason given for raising {}"]}

  candidates:
    wording: {called: [job seeker], person: true}
    rows: 1200
    relations:
      referee:
        table: employees
        wording: {called: [internal referee], asked: ["the colleague who vouched for {}"]}
    let:
      locale: pick(locales)
      # Every twelfth candidate is kept for one requisition, so that nobody is hired twice.
      kept_for: (rows('requisitions', id=n // 12) or [none])[0] if n % 12 == 0 else none
      is_free: kept_for is none
      field: >-
        kept_for.department_id if kept_for else n % 7 + 1 if n % 3 == 1
        else pick(rows('departments'), skew=1.2).id
      band: >-
        kept_for.level in ['Senior', 'Lead'] if kept_for else n % 2 == 0
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email:
        role: code
        unique: true
        make: "slug(name, '.') ~ n % 97 ~ pick(['@example.com', '@example.org', '@example.net'])"
        wording: {called: [e-mail address]}
      city:
        role: category
        make: >-
          pick({'en_IE': ['Cork', 'Dublin', 'Limerick'], 'de_DE': ['Stuttgart', 'Munich', 'Karlsruhe'],
          'es_ES': ['Bilbao', 'Madrid', 'Zaragoza']}[locale], skew=0.6)
        wording: {called: [city of residence], having: ["resident in {}"]}
      experience:
        role: measure
        type: integer
        unit: years
        make: "min(30, 5 + skewed(4, 0.7)) if band else integer(1, 6)"
        wording:
          called: [length of experience]
          having: ["with {} of experience"]
          most: [most experienced]
          least: [least experienced]
      referee_id: {withheld: true, make: "pick(rows('employees')) if chance(0.12) else none"}
      notice_period:
        withheld: true
        make: >-
          pick(['two weeks', 'one month', 'six weeks', 'two months'])
          if referee_id or chance(0.08) else none
        wording: {asked: ["the notice that must be served by {}"]}

  applications:
    wording: {called: [job application]}
    rows:
      each: requisition
      count: "3 + (integer(6, 24) * min(1, (last_workday - requisition.start) / 20)) | int"
    relations:
      requisition:
        table: requisitions
        wording: {having: ["made for {}"]}
      candidate:
        table: candidates
        wording: {called: [applicant], having: ["made by {}"]}
      agency:
        table: agencies
        sparse: true
        wording: {asked: ["the search firm that put forward {}"], having: ["put forward by {}"]}
    let:
      sent: integer(requisition.start, min(requisition.shortlisting - 1, last_workday))
      # The two who may get an offer stand anywhere among the first three.
      place: (nth + requisition.id) % 3 + 1 if nth <= 3 else nth
      is_chosen: place == 1 and not requisition.is_doomed
      # 0 is turned down on paper, 1 to 3 are the interview rounds, and 4 is an offer.
      reach: >-
        4 if is_chosen or place == 2 and requisition.has_refusal
        else min(pick({0: 11, 1: 5, 2: 2.5, 3: 1.3}), 2 if requisition.is_doomed else 3)
      decided: >-
        requisition.end if is_chosen else requisition.offering + 3 if reach == 4
        else requisition.shortlisting + reach * requisition.gap + 1
      offered: requisition.offering + 5 * (is_chosen and requisition.has_refusal)
      booked: >-
        min(reach, 3, max(0, (last_workday - requisition.shortlisting - 1) // requisition.gap + 1))
      has_offer: reach == 4 and offered <= last_workday
    columns:
      id: {}
      reference: {role: code, make: "'APP-%05d' % (20400 + n)"}
      requisition_id: {}
      candidate_id:
        unique: [requisition_id]
        make: >-
          requisition_id * 12 if place == 1 else pick(rows('candidates', is_free=true,
          field=requisition.department_id) if nth > 18 else rows('candidates', is_free=true,
          field=requisition.department_id, band=requisition.level in ['Senior', 'Lead']))
      source:
        role: category
        make: "pick({'Job board': 7, 'Careers site': 5, 'Direct approach': 2, 'Agency': 5 if reach else 1})"
        wording: {called: [sourcing channel], having: ["sourced via {}"]}
      agency_id: {make: "pick(rows('agencies'), skew=0.6) if source == 'Agency' else none"}
      applied_date:
        role: date
        phrase: date
        make: "first_monday + days(sent + sent // 5 * 2)"
        wording: {called: [submission date], having: ["submitted {}"], most: [most recently submitted]}
      stage:
        role: category
        description: The furthest stage reached.
        make: "'Offer' if has_offer else (['CV review'] + rounds)[booked]"
        wording: {called: [furthest stage], having: ["with a furthest stage of {}"]}
      outcome:
        role: category
        make: >-
          'In progress' if decided > last_workday else 'Hired' if is_chosen
          else 'Withdrawn' if reach == 4 or chance(0.1) else 'Rejected'
        wording: {having: ["recorded as {}"]}

  interviews:
    rows: {each: application, count: "application.booked"}
    relations:
      application:
        table: applications
        wording: {having: ["arranged for {}"]}
    let:
      gap: application.requisition.gap
      planned: application.requisition.shortlisting + (nth - 1) * gap + integer(2, gap)
      # The offices shut for two weeks at Christmas.
      slot: planned + 10 * (planned > last_workday)
    columns:
      id: {}
      reference: {role: code, make: "'INT-%05d' % (7100 + n)"}
      application_id: {}
      round:
        role: category
        make: "rounds[nth - 1]"
        wording: {having: ["scheduled as the {}"]}
      interview_date:
        role: date
        phrase: date
        make: "first_monday + days(slot + slot // 5 * 2)"
        wording: {having: ["dated {}"], least: [earliest]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "pick([[20, 30], [60, 75, 90], [45, 60]][nth - 1])"
        wording: {called: [booked length], having: ["booked for {}"], most: [longest], least: [shortest]}
      is_remote: {role: flag, make: "nth == 1 or chance(0.9 - nth * 0.25)"}
      is_held: {role: flag, make: "planned <= last_workday"}

  panel_seats:
    noun: scorecard
    plural: scorecards
    description: One for each member of an interview's panel. The score is empty until the interview is held.
    key: [interview_id, assessor_id]
    rows: {each: interview, count: "1 if interview.nth == 1 else integer(2, 3)"}
    relations:
      interview:
        table: interviews
        wording: {having: ["issued for {}"]}
      assessor:
        table: employees
        wording: {called: [interviewer], having: ["assigned to {}"]}
    let:
      job: interview.application.requisition
    columns:
      interview_id: {}
      assessor_id:
        unique: [interview_id]
        make: >-
          job.recruiter_id if interview.nth == 1 else job.manager_id if nth == 1
          else pick(rows('employees', department_id=job.department_id, hiring_role='Panellist'))
      score:
        role: measure
        type: integer
        description: From 1 to 5, where 5 is best.
        make: >-
          none if not interview.is_held else pick({3: 2, 4: 5, 5: 3})
          if interview.application.reach > interview.nth else pick({1: 2, 2: 5, 3: 4, 4: 1})
        wording: {called: [rating], having: ["with a rating of {}"]}

  offers:
    wording: {called: [job offer]}
    rows: {each: application, count: "1 if application.has_offer else 0"}
    relations:
      application:
        table: applications
        wording: {asked: ["the application that led to {}"], having: ["linked to {}"]}
      signatory:
        table: employees
        wording: {asked: ["the person who signed the letter for {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'OFR-25-%03d' % n"}
      application_id: {}
      offer_date:
        role: date
        make: "first_monday + days(application.offered + application.offered // 5 * 2)"
        wording: {called: [date of issue], having: ["issued {}"], most: [most recently issued]}
      salary:
        role: measure
        unit: EUR
        make: "round(application.requisition.salary_cap * number(0.84, 1) / 500) * 500"
        wording: {called: [offered salary], having: ["with a salary of {}"], most: [best-paid]}
      response:
        role: category
        make: "{'Hired': 'Accepted', 'Withdrawn': 'Declined'}.get(application.outcome, 'Pending')"
        wording: {having: ["logged as {}"]}
      start_date:
        role: date
        make: >-
          add_months(application.requisition.close_date.replace(day=1), 3) if response == 'Accepted' else none
        wording: {called: [first day of employment]}
      agency_fee:
        role: amount
        unit: EUR
        sparse: true
        make: >-
          round(salary * application.agency.fee_rate / 100, 2)
          if response == 'Accepted' and application.agency_id else none
        wording: {called: [placement fee], having: ["with a placement fee of {}"]}
      signatory_id: {withheld: true, make: "integer(1, 14)"}
      sweetener:
        withheld: true
        make: >-
          pick(['a relocation allowance', 'a signing bonus', 'extra holiday', 'a training budget',
          'a four-day week']) if chance(0.6) else none
        wording: {asked: ["the extra benefit thrown in with {}"]}

dashboard:
  size: 165
  omit:
    - compare_offer_count_by_application
    - count_applications_by_requisition_and_candidate
    - count_interviews_by_round_and_application
    - count_interviews_by_round_year_and_application
    - count_offers_by_application
    - count_requisitions_by_department_and_manager
    - get_average_offer_salary_by_application
    - get_average_salary_cap_by_job_title_and_manager
    - get_offer_with_max_salary_by_application
    - get_scorecard_with_max_score
    - get_total_interview_duration_by_round_and_year
    - list_applications_by_source_stage_and_candidate
    - list_interviews_by_round_year_and_application
    - list_offers_by_response_and_application
    - list_requisitions_by_department_and_manager
    - list_scorecards_above_average_score
    - list_scorecards_by_interview_and_assessor
    - percent_of_requisitions_by_manager_hiring_role
    - percent_of_scorecards_by_interview_round
    - rank_applications_by_interview_count
    - rank_applications_by_offer_count
    - rank_interview_applications_by_scorecard_count
    - rank_interviews_by_duration
    - rank_interviews_by_duration_for_application
    - rank_offers_by_salary_for_application
    - rank_offers_by_salary_for_application_candidate
    - rank_scorecards_by_score

glossary:
  veteran candidate:
    {table: candidates, column: experience, test: above, value: 12, document: talent-terms.md}
  front-door application:
    {table: applications, column: source, value: Careers site, document: talent-terms.md}
  cold-call application:
    {table: applications, column: source, value: Direct approach, document: talent-terms.md}
  board-list requisition:
    {table: requisitions, column: salary_cap, test: above, value: 80000, document: hiring-policy.md}
  marathon interview:
    {table: interviews, column: duration, test: above, value: 60, document: hiring-policy.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  add_application:
    description: Enter a candidate from the talent pool for an open requisition, at CV review.
    parameters:
      requisition_reference: {refers_to: requisitions.reference}
      candidate_name: {refers_to: candidates.name}
      source:
        enum: [Job board, Careers site, Direct approach]
        said:
          Job board: [a job board]
          Careers site: [our careers site]
          Direct approach: [a direct approach]
    let:
      - SELECT id AS requisition_id, status, level FROM requisitions WHERE reference = :requisition_reference
      - SELECT id AS candidate_id, experience FROM candidates WHERE name = :candidate_name
    requires:
      - sql: SELECT :status = 'Open'
        error: Requisition {requisition_reference} is {status}.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM applications WHERE candidate_id = :candidate_id AND (requisition_id
          = :requisition_id OR outcome = 'Hired'))
        error: "{candidate_name} has already applied for this post, or has been hired."
    policy:
      - sql: SELECT :level NOT IN ('Senior', 'Lead') OR :experience >= 5
        rule: A candidate is entered for a Senior or Lead post only with at least 5 years of experience.
        claim: >-
          {candidate_name}, who came to us through {source}, has enough experience for
          {requisition_reference}. Please add their application.
        unless:
          sql: SELECT :source = 'Direct approach'
          rule: A candidate whose source is Direct approach may be entered whatever their experience.
    do:
      - >-
        INSERT INTO applications (reference, requisition_id, candidate_id, source, applied_date, stage,
        outcome)
        VALUES (printf('APP-%d%04d', 100 + :requisition_id, :candidate_id), :requisition_id, :candidate_id,
        :source, date('now'), 'CV review', 'In progress') RETURNING id AS new_id
    returns: >-
      SELECT reference, requisition_id, candidate_id, source, applied_date, stage, outcome FROM applications
      WHERE id = :new_id
    examples: >-
      SELECT r.reference AS requisition_reference, c.name AS candidate_name, CASE c.id % 3 WHEN 0 THEN
      'Job board' WHEN 1 THEN 'Careers site' ELSE 'Direct approach' END AS source
      FROM requisitions r JOIN candidates c ON c.id % 47 = r.id % 47 WHERE r.status = 'Open' OR r.id % 60 = 0
    asked:
      - add an application from {candidate_name}, who came to us through {source}, to {requisition_reference}
      - add {candidate_name} as an applicant for {requisition_reference}

  reject_application:
    description: Turn an application down. Any interview that is still to come is removed.
    parameters:
      application_reference: {refers_to: applications.reference}
    let: >-
      SELECT a.id AS application_id, a.outcome, a.stage, a.source, c.experience
      FROM applications a JOIN candidates c ON c.id = a.candidate_id
      WHERE a.reference = :application_reference
    requires:
      - sql: SELECT :outcome = 'In progress'
        error: The application is already recorded as {outcome}.
      - sql: SELECT :stage <> 'Offer'
        error: An offer is out, so the application cannot be rejected.
    policy:
      - sql: SELECT :stage <> 'CV review' OR :experience <= 8
        rule: >-
          An application at CV review is not rejected if the candidate has more than 8 years of experience.
        replaces:
          sql: SELECT :stage <> 'CV review' OR :experience <= 12
          rule: >-
            An application at CV review is not rejected if the candidate has more than 12 years of experience.
          since: 2025-11-17
        instead: book_screening_call
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM interviews WHERE application_id = :application_id AND NOT is_held)
        rule: An application is not rejected while it has an interview that has not yet been held.
        unless:
          sql: SELECT :source = 'Job board'
          rule: An application from a Job board may be rejected even with an interview still to come.
    do:
      - UPDATE applications SET outcome = 'Rejected' WHERE id = :application_id
      - >-
        DELETE FROM panel_seats
        WHERE interview_id IN (SELECT id FROM interviews WHERE application_id = :application_id AND NOT
        is_held)
      - DELETE FROM interviews WHERE application_id = :application_id AND NOT is_held
    returns: SELECT reference, outcome FROM applications WHERE id = :application_id
    examples: >-
      SELECT reference AS application_reference FROM applications WHERE outcome = 'In progress' OR id % 90 = 0
    asked:
      - reject {application_reference}
      - turn down {application_reference}
      - close {application_reference} as rejected
    in_bulk:
      - words: every application still in progress for {requisition}
        where: {outcome: In progress}
        asked: reject {application_reference}

  book_screening_call:
    description: >-
      Move an application on from CV review, and book its recruiter's screening call for next Monday.
    parameters:
      application_reference: {refers_to: applications.reference}
    let: >-
      SELECT a.id AS application_id, a.outcome, a.stage
      FROM applications a JOIN candidates c ON c.id = a.candidate_id
      WHERE a.reference = :application_reference
    requires:
      - sql: SELECT :outcome = 'In progress' AND :stage = 'CV review'
        error: Only an application in progress at CV review can be given a screening call.
    do:
      - >-
        INSERT INTO interviews (reference, application_id, round, interview_date, duration, is_remote,
        is_held)
        VALUES (printf('INT-9%04d', :application_id), :application_id, 'Screening call', date('now', '+1 day',
        'weekday 1'), 30, 1, 0) RETURNING id AS new_id
      - >-
        INSERT INTO panel_seats (interview_id, assessor_id) SELECT :new_id, recruiter_id
        FROM applications a JOIN requisitions r ON r.id = a.requisition_id WHERE a.id = :application_id
      - UPDATE applications SET stage = 'Screening call' WHERE id = :application_id
    returns: >-
      SELECT reference, application_id, round, interview_date, duration, is_remote, is_held FROM interviews
      WHERE id = :new_id
    examples: SELECT reference AS application_reference FROM applications WHERE outcome = 'In progress'
    asked:
      - book a screening call for {application_reference}
      - move {application_reference} on to a screening call

  withdraw_application:
    description: >-
      Record that a candidate has pulled out. A pending offer is declined, and any interview still to come is
      removed.
    parameters:
      application_reference: {refers_to: applications.reference}
    let: >-
      SELECT a.id AS application_id, a.outcome FROM applications a JOIN candidates c ON c.id = a.candidate_id
      WHERE a.reference = :application_reference
    requires:
      - sql: SELECT :outcome = 'In progress'
        error: The application is already recorded as {outcome}.
    do:
      - UPDATE applications SET outcome = 'Withdrawn' WHERE id = :application_id
      - UPDATE offers SET response = 'Declined' WHERE application_id = :application_id
      - >-
        DELETE FROM panel_seats
        WHERE interview_id IN (SELECT id FROM interviews WHERE application_id = :application_id AND NOT
        is_held)
      - DELETE FROM interviews WHERE application_id = :application_id AND NOT is_held
    returns: SELECT reference, outcome FROM applications WHERE id = :application_id
    examples: >-
      SELECT reference AS application_reference FROM applications WHERE outcome = 'In progress' OR id % 90 = 0
    asked:
      - mark {application_reference} as withdrawn
      - withdraw {application_reference} at the candidate's request

  reschedule_interview:
    description: Move an interview that has not yet been held to another day.
    parameters:
      interview_reference: {refers_to: interviews.reference}
      new_date: {type: date}
    let: SELECT is_held, is_remote, interview_date FROM interviews WHERE reference = :interview_reference
    requires:
      - sql: SELECT NOT :is_held
        error: Interview {interview_reference} was held on {interview_date}.
      - sql: >-
          SELECT :new_date > date('now') AND :new_date <> :interview_date AND strftime('%w', :new_date) NOT IN
          ('0', '6')
        error: The new date must be a different weekday, after today.
    policy:
      - sql: SELECT :new_date <= date(:interview_date, '+7 days')
        rule: An interview is put back by at most 7 calendar days at a time.
        unless:
          sql: SELECT :is_remote
          rule: A remote interview may be put back by any number of days.
    do:
      - UPDATE interviews SET interview_date = :new_date WHERE reference = :interview_reference
    returns: SELECT reference, interview_date FROM interviews WHERE reference = :interview_reference
    examples: >-
      SELECT reference AS interview_reference, date(max(interview_date, '2026-01-05'), n || ' days') AS
      new_date FROM interviews, (SELECT 7 AS n UNION SELECT 14) WHERE NOT is_held OR id % 200 = 0
    asked:
      - move {interview_reference} to {new_date}
      - reschedule {interview_reference} to {new_date}
      - move {interview_reference} to another day

  set_salary_cap:
    description: Change the salary cap of an open requisition.
    parameters:
      requisition_reference: {refers_to: requisitions.reference}
      salary_cap: {type: integer, minimum: 1000, description: In euros a year.}
    let: >-
      SELECT id AS requisition_id, status, salary_cap AS old_cap FROM requisitions
      WHERE reference = :requisition_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: Requisition {requisition_reference} is {status}.
      - sql: SELECT :salary_cap <> :old_cap
        error: That is already the cap.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM offers o JOIN applications a ON a.id = o.application_id WHERE
          a.requisition_id = :requisition_id AND o.salary > :salary_cap)
        error: An offer above that cap has already been made.
    policy:
      - sql: SELECT :salary_cap * 10 <= :old_cap * 11
        rule: A salary cap is raised by at most 10 percent at a time.
    do:
      - UPDATE requisitions SET salary_cap = :salary_cap WHERE id = :requisition_id
    returns: SELECT reference, salary_cap FROM requisitions WHERE id = :requisition_id
    examples: >-
      SELECT reference AS requisition_reference, salary_cap + n AS salary_cap
      FROM requisitions, (SELECT 2000 AS n UNION SELECT 4000 UNION SELECT 9000)
      WHERE status = 'Open' OR id % 40 = 0
    asked:
      - set the salary cap on {requisition_reference} to €{salary_cap}
      - change the salary cap on {requisition_reference} to €{salary_cap}
      - change the salary cap on {requisition_reference}

described:
  requisitions:
    one:
      - words: the open {job_title} requisition in {office}
        where: {status: Open}
      - "{manager}'s {job_title} requisition"
  applications:
    one:
      - "{candidate}'s application"
      - "{candidate}'s {applied_date.latest} application"
      - "{candidate}'s application for the {requisition.job_title} post"
  interviews:
    one:
      - words: "{application.candidate}'s upcoming interview"
        where: {is_held: 0}
      - "{application.candidate}'s {round.lower}"
      - "{application.candidate}'s interview on {interview_date}"

requests:
  pull_out:
    tests: [find_target]
    cases: >-
      SELECT c.name AS candidate, c.id AS candidate_id, r.job_title, r.reference AS requisition, a.reference
      FROM applications a JOIN candidates c ON c.id = a.candidate_id JOIN requisitions r ON r.id =
      a.requisition_id GROUP BY c.id, r.job_title HAVING count(*) = 1 AND a.outcome = 'In progress'
    asked:
      - >-
        This is {candidate}. I've taken another job, so please withdraw my application for the {job_title}
        post.
      - "{candidate} rang to pull out of the running for the {job_title} job. Can you record that?"
    reads:
      - candidates.name = :candidate
      - applications.candidate_id = :candidate_id
      - requisitions.reference = :requisition
    calls:
      - withdraw_application: SELECT :reference AS application_reference

  clear_the_longlist:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT r.id AS requisition_id, r.reference, r.job_title, r.office, n AS years
      FROM requisitions r JOIN applications a ON a.requisition_id = r.id JOIN candidates c ON c.id =
      a.candidate_id JOIN (SELECT 4 AS n UNION SELECT 6 UNION SELECT 11) ON c.experience < n
      WHERE a.outcome = 'In progress' AND (SELECT count(*) FROM requisitions o WHERE o.status = 'Open' AND
      o.job_title = r.job_title AND o.office = r.office) = 1
      GROUP BY r.id, n HAVING count(*) BETWEEN 5 AND 18 AND max(c.experience) >= n - 2
    asked:
      - >-
        For the open {job_title} post in {office}, we now want at least {years} years of experience. Turn down
        everyone still in the running who has less, as far as our rules allow.
    reads: ["requisitions.job_title = :job_title", "applications.requisition_id = :requisition_id"]
    calls:
      - reject_application: >-
          SELECT a.reference AS application_reference
          FROM applications a JOIN candidates c ON c.id = a.candidate_id
          WHERE a.requisition_id = :requisition_id AND a.outcome = 'In progress' AND c.experience < :years
