version: 1
catalogue: 1
title: Workforce
topic: human resources
description: The people, leave, reviews, training and skills of Verrel Optics, a fictional instrument maker.

constants:
  today: 2025-12-31
  first_monday: 2025-01-06
  locales: [nl_NL, en_IE, pt_PT]
  level_titles: {"1": "Junior ", "2": "", "3": "Senior ", "4": "Principal "}

tables:
  offices:
    wording: {called: [site]}
    rows:
      - [Delft Campus, Netherlands, The Prism]
      - [Galway Works, Ireland, Lighthouse Kitchen]
      - [Braga Studio, Portugal, A Lente]
      - [Eindhoven Laboratory, Netherlands, Focal Point]
    relations:
      fire_warden:
        table: employees
        wording: {asked: ["the person who leads evacuations at {}"]}
    columns:
      id: {}
      name: {role: name}
      country:
        role: category
        wording: {having: ["located in {}"]}
      canteen:
        withheld: true
        unique: true
        wording: {called: [staff restaurant], asked: ["the name of the canteen at {}"]}
      fire_warden_id: {withheld: true, make: "pick(rows('employees', office_id=id, is_current=true))"}

  departments:
    wording: {called: [business unit]}
    # The board, four divisions, and the twelve departments that do the work.
    rows:
      - [Executive Office, null, Chief Executive, General]
      - [Research and Development, 1, Director of Research, Engineering]
      - [Operations, 1, Director of Operations, Production]
      - [Commercial, 1, Commercial Director, Selling]
      - [Corporate Services, 1, Director of Corporate Services, Business]
      - [Assembly, 3, Assembly Technician, Production]
      - [Instrument Software, 2, Software Engineer, Engineering]
      - [Lens Production, 3, Optical Technician, Production]
      - [Optical Design, 2, Optical Engineer, Engineering]
      - [Field Sales, 4, Account Executive, Selling]
      - [Customer Support, 4, Support Specialist, Selling]
      - [Electronics, 2, Electronics Engineer, Engineering]
      - [Quality, 3, Quality Inspector, Production]
      - [Marketing, 4, Marketing Specialist, Selling]
      - [Finance, 5, Accountant, Business]
      - [People Services, 5, People Adviser, Business]
      - [Procurement, 5, Buyer, Business]
    relations:
      parent_unit:
        table: departments
        columns: parent_id
        wording: {having: ["placed directly under {}"]}
      council_delegate:
        table: employees
        wording: {asked: ["the person who speaks on the works council for {}"]}
    columns:
      id: {}
      name: {role: name}
      parent_id: {}
      usual_job: {hidden: true}
      trade: {hidden: true}
      cost_code: {role: code, make: "'V' ~ (100 + n * 10)"}
      training_budget:
        role: amount
        unit: EUR
        make: "(rows('employees', department_id=id) | length) * integer(12, 20) * 100"
        wording: {called: [learning budget], having: ["with {} to spend on training"]}
      council_delegate_id:
        withheld: true
        make: "pick(rows('employees', department_id=id, is_current=true)[1:]) if n > 5 else none"

  grades:
    wording: {called: [pay band]}
    rows:
      - [G1 Associate, 30000, 40000, 25]
      - [G2 Professional, 38000, 54000, 25]
      - [G3 Senior, 50000, 68000, 27]
      - [G4 Principal, 62000, 82000, 27]
      - [G5 Manager, 68000, 90000, 28]
      - [G6 Head, 88000, 118000, 30]
      - [G7 Executive, 130000, 190000, 30]
    columns:
      id: {}
      name: {role: name}
      pay_floor:
        role: measure
        unit: EUR
        wording: {asked: ["the bottom of the pay range of {}"]}
      pay_ceiling:
        role: measure
        unit: EUR
        wording: {asked: ["the top of the pay range of {}"]}
      holiday:
        role: measure
        type: integer
        unit: days
        phrase: holiday allowance
        wording: {called: [holiday entitlement], having: ["entitled to {} of holiday"]}

  employees:
    wording: {called: [staff member, colleague], person: true}
    # The first 17 lead the departments, and the next 24 lead two teams in each of the lowest twelve.
    rows: 280
    relations:
      department:
        table: departments
        wording: {asked: ["the business unit that employs {}"], having: ["employed in {}"]}
      office:
        table: offices
        wording: {called: [place of work], having: ["based at {}"]}
      grade:
        table: grades
        wording: {having: ["graded as {}"]}
      manager:
        table: employees
        wording: {called: [line manager], having: ["managed directly by {}"]}
      mentor:
        table: employees
        wording: {asked: ["the person who mentors {}"]}
      next_course:
        table: courses
        wording: {asked: ["the course planned next for {}"]}
    let:
      locale: locales[[0, 1, 2, 0][office_id - 1]] if chance(0.8) else pick(locales)
      first_week: max(0, (hire_date - first_monday).days // 7 + 1)
      last_week: min(49, ((exit_date or today) - first_monday).days // 7 - 1)
      leave_count: max(0, min(integer(5, 7), (last_week - first_week + 1) // 6))
      cycles: >-
        rows('review_cycles') | selectattr('open_date', 'ge', hire_date + days(90))
        | selectattr('close_date', 'le', exit_date or today) | list if n > 1 else []
      talent: normal(3.3, 0.6)
      # Everyone is taught in one room only, so nobody can be in two classes on a day.
      classroom: n % ((rows('classes') | length) // 150 + 1)
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      staff_number: {role: code, make: "'VO-%04d' % (1000 + n * 3 + integer(0, 2))"}
      job_title:
        make: >-
          department.usual_job if n <= 5 else 'Head of ' ~ department.name if n <= 17
          else department.name ~ ' Manager' if n <= 41
          else level_titles[grade_id | string] ~ department.usual_job
      department_id:
        make: "n if n <= 17 else (n - 18) % 12 + 6 if n <= 65 else pick(rows('departments')[5:], skew=0.6)"
      office_id:
        make: >-
          1 if n <= 5 else 2 if department.trade == 'Production' else pick([1, 3, 4])
          if department.trade == 'Engineering' else pick([1, 1, 3])
      grade_id:
        make: >-
          7 if n <= 5 else 6 if n <= 17 else 5 if n <= 41 else pick({1: 5, 2: 4, 3: 1})
          if department.trade == 'Production' else pick({1: 2, 2: 5, 3: 4, 4: 1})
      manager_id:
        make: "department.parent_id if n <= 17 else department_id + (0 if n <= 41 else pick([12, 24]))"
      hire_date:
        role: date
        make: >-
          date('2025-11-03') - days(7 * (integer(175, 1080) if n <= 41
          else min(skewed(170, 1.1), 1000) | int))
        wording:
          called: [joining date]
          having: ["hired {}", "taken on {}"]
          most: [most recently hired]
          least: [earliest-hired]
      exit_date:
        role: date
        sparse: true
        make: >-
          date('2025-02-07') + days(7 * integer(0, 45))
          if n > 65 and hire_date.year < 2025 and chance(0.1) else none
        wording: {called: [last day of service]}
      is_current: {role: flag, make: "exit_date is none"}
      salary:
        role: amount
        unit: EUR
        description: For a full-time year.
        make: "round(integer(grade.pay_floor, grade.pay_ceiling) / 100) * 100"
        wording: {called: [annual pay], having: ["paid {}"], most: [best-paid], least: [lowest-paid]}
      work_pattern:
        role: category
        make: >-
          'On-site' if department.trade == 'Production' else pick({'Hybrid': 6, 'On-site': 2, 'Remote': 1})
        wording: {called: [working arrangement], having: ["classed as {}"]}
      mentor_id: {withheld: true, make: "integer(6, 41) if n > 41 and is_current and chance(0.6) else none"}
      next_course_id:
        withheld: true
        make: >-
          pick(rows('courses', subject=department.trade) + rows('courses', subject='General'))
          if is_current else none
      ambition:
        withheld: true
        make: >-
          pick(['a posting abroad', 'deeper technical mastery', 'a teaching role', 'a bigger project',
          'a part-time degree', 'a sabbatical year']) if is_current else none
        wording: {called: [career ambition]}

  leave_types:
    wording: {called: [leave category]}
    rows:
      - [Annual Leave, true]
      - [Sick Leave, true]
      - [Carer Leave, true]
      - [Study Leave, true]
      - [Unpaid Leave, false]
    columns:
      id: {}
      name: {role: name}
      is_paid: {role: flag}

  leave_requests:
    wording: {called: [time-off request]}
    rows: {each: employee, count: "employee.leave_count"}
    relations:
      employee:
        table: employees
        wording: {asked: ["the person who made {}"], having: ["made by {}"]}
      leave_type:
        table: leave_types
        wording: {having: ["booked as {}"]}
    let:
      # Each request has a stretch of the year to itself, so that none overlap.
      stretch: (employee.last_week - employee.first_week + 1) / employee.leave_count
      week: employee.first_week + integer((stretch * (nth - 1)) | int, (stretch * nth) | int - 1)
    columns:
      id: {}
      reference: {role: code, make: "'LV-25-%04d' % n"}
      employee_id: {}
      leave_type_id: {make: "1 if nth % 3 else pick({2: 12, 3: 2, 4: 2, 5: 1})"}
      start_date:
        role: date
        make: "first_monday + days(week * 7 + integer(0, 5 - length))"
        wording: {having: ["set to begin {}"], least: [earliest-starting]}
      end_date: {make: "start_date + days(length - 1)"}
      length:
        role: amount
        type: integer
        unit: days
        phrase: leave length
        make: "pick({5: 8, 4: 2, 3: 1, 2: 1, 1: 1} if leave_type_id == 1 else {1: 5, 2: 4, 3: 2, 5: 1})"
        wording: {called: [duration], having: ["with a duration of {}"], most: [longest], least: [shortest]}
      status:
        role: category
        make: "'Taken' if leave_type_id == 2 else pick({'Taken': 22, 'Cancelled': 2, 'Refused': 1})"
        wording: {having: ["marked as {}"]}

  review_cycles:
    wording: {called: [appraisal round]}
    rows:
      - [Autumn 2024, 2024-11-04, 2024-11-29]
      - [Spring 2025, 2025-05-05, 2025-05-30]
      - [Autumn 2025, 2025-11-03, 2025-11-28]
    columns:
      id: {}
      name: {role: name}
      open_date: {}
      close_date: {}

  reviews:
    wording: {called: [appraisal]}
    rows: {each: reviewee, count: "reviewee.cycles | length"}
    relations:
      reviewee:
        table: employees
        wording: {asked: ["the person appraised in {}"], having: ["written about {}"]}
      reviewer:
        table: employees
        wording: {called: [appraiser], having: ["written by {}"]}
      cycle:
        table: review_cycles
        wording: {having: ["held as part of {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'PR-%05d' % (30000 + n)"}
      reviewee_id: {}
      reviewer_id:
        make: "reviewee.manager.manager_id if reviewee_id > 41 and chance(0.1) else reviewee.manager_id"
      cycle_id: {make: "reviewee.cycles[nth - 1]"}
      review_date:
        role: date
        make: "cycle.open_date + days(7 * integer(0, 3) + integer(0, 4))"
        wording: {called: [sign-off date], having: ["signed off {}"], most: [most recent]}
      rating:
        role: measure
        type: integer
        description: From 1 to 5, where 5 is best.
        make: "normal(reviewee.talent, 0.55, 1, 5)"
        wording: {called: [performance rating], having: ["rated {}"], most: [best-rated], least: [worst-rated]}
      bonus:
        role: amount
        unit: EUR
        make: "round(reviewee.salary * [0, 0, 0.01, 0.025, 0.04][rating - 1] / 10) * 10"
        wording: {called: [cash award], having: ["with a bonus of {}"]}

  skills:
    wording: {called: [competency]}
    rows:
      - [Ray Tracing, Engineering]
      - [Tolerance Analysis, Engineering]
      - [Firmware Development, Engineering]
      - [Circuit Layout, Engineering]
      - [Image Processing, Engineering]
      - [Lens Polishing, Production]
      - [Thin-Film Coating, Production]
      - [Precision Soldering, Production]
      - [Interferometry, Production]
      - [Process Control, Production]
      - [Negotiation, Selling]
      - [Product Demonstration, Selling]
      - [Tender Writing, Selling]
      - [Complaint Handling, Selling]
      - [Budgeting, Business]
      - [Contract Law, Business]
      - [Internal Audit, Business]
      - [Spreadsheet Modelling, Business]
      - [Project Planning, General]
      - [Public Speaking, General]
      - [Coaching, General]
      - [First Aid, General]
    relations:
      champion:
        table: employees
        wording: {asked: ["the person who champions {}"]}
    columns:
      id: {}
      name: {role: name}
      family:
        role: category
        wording: {having: ["grouped under {}"]}
      champion_id:
        withheld: true
        make: >-
          (rows('employee_skills', skill_id=id) | selectattr('employee.is_current')
          | selectattr('proficiency', 'ge', 3) | map(attribute='employee_id') | list or [none]) | last

  employee_skills:
    noun: skill record
    plural: skill records
    key: [employee_id, skill_id]
    rows: {each: employee, count: "integer(2, 5) if employee.manager_id else 3"}
    relations:
      employee:
        table: employees
        wording: {having: ["kept for {}"]}
      skill:
        table: skills
        wording: {having: ["entered under {}"]}
    columns:
      employee_id: {}
      skill_id:
        unique: [employee_id]
        make: "pick(rows('skills', family=employee.department.trade if nth % 3 else 'General'), skew=0.4)"
      proficiency:
        role: measure
        type: integer
        description: From 1, a beginner, to 5, an authority.
        make: "normal(1.8 + min(employee.grade_id, 4) * 0.5, 0.9, 1, 5)"
        wording: {called: [proficiency level], having: ["with a proficiency of {}"]}

  courses:
    write_tools: [update]
    wording: {called: [training course]}
    rows:
      - [Working Safely, General, 3, 60]
      - [Protecting Personal Data, General, 2, 40]
      - [Giving Useful Feedback, General, 4, 180]
      - [Planning a Small Project, General, 7, 320]
      - [Laser Safety, Engineering, 4, 210]
      - [Designing for Manufacture, Engineering, 7, 540]
      - [Testing Embedded Code, Engineering, 7, 480]
      - [Cleanroom Conduct, Production, 3, 120]
      - [Reading Optical Drawings, Production, 6, 260]
      - [Finding Root Causes, Production, 7, 350]
      - [Selling to Laboratories, Selling, 6, 420]
      - [Export Controls, Selling, 4, 230]
      - [Spotting Invoice Fraud, Business, 3, 150]
      - [Managing Suppliers, Business, 6, 390]
    relations:
      author:
        table: employees
        wording: {asked: ["the person who wrote {}"]}
    columns:
      id: {}
      title: {role: name}
      subject:
        role: category
        wording: {called: [subject area], having: ["listed under {}"]}
      teaching_time:
        role: measure
        type: integer
        unit: hours
        wording: {having: ["with {} of teaching"], most: [longest], least: [shortest]}
      fee:
        role: measure
        unit: EUR
        wording: {called: [price per seat], having: ["with a fee of {}"], most: [dearest], least: [cheapest]}
      author_id: {withheld: true, make: "integer(6, 41)"}
      accreditor:
        withheld: true
        make: >-
          pick(['Lowlands Training Council', 'Atlantic Skills Board', 'Guild of Instrument Makers',
          'Minho Learning Institute'])
        wording: {called: [accrediting body], asked: ["the body that accredits {}"]}

  classes:
    noun: class
    plural: classes
    wording: {called: [training class]}
    rows: 80
    relations:
      course:
        table: courses
        wording: {asked: ["the course taught at {}"], having: ["run as part of {}"]}
      venue:
        table: offices
        wording: {having: ["held at {}"]}
    let:
      sponsor: pick(rows('employees'))
      week: (class_date - first_monday).days // 7
      pool: >-
        rows('employees', office_id=venue_id, classroom=room) if course.subject == 'General'
        else rows('employees', department_id=sponsor.department_id, office_id=venue_id, classroom=room)
      offset: integer(0, max(0, pool | length - seats))
      away: rows('leave_requests', week=week, status='Taken') | map(attribute='employee_id') | list
      attendees: >-
        pool[offset:offset + seats] | selectattr('first_week', 'le', week)
        | selectattr('last_week', 'ge', week) | rejectattr('id', 'in', away) | list
    columns:
      id: {}
      reference: {role: code, make: "'TC-25-%03d' % n"}
      course_id:
        make: "pick(rows('courses', subject='General' if chance(0.4) else sponsor.department.trade))"
      venue_id: {make: "sponsor.office_id"}
      # An office holds one class a day, until a larger scale needs more rooms.
      room: {type: integer, hidden: true, make: "sponsor.classroom"}
      class_date:
        role: date
        unique: [venue_id, room]
        make: "first_monday + days(7 * integer(0, 49) + integer(0, 4))"
        wording: {having: ["held {}"], most: [most recent], least: [earliest]}
      seats:
        role: amount
        type: integer
        phrase: capacity
        make: "pick([8, 10, 12, 16])"
        wording: {called: [number of seats], having: ["with {} seats"]}

  enrolments:
    key: [class_id, employee_id]
    wording: {called: [class booking]}
    rows: {each: class, count: "class.attendees | length"}
    relations:
      class:
        table: classes
        wording: {having: ["made for {}"]}
      employee:
        table: employees
        wording: {called: [trainee], having: ["made in the name of {}"]}
    columns:
      class_id: {}
      employee_id: {make: "class.attendees[nth - 1]"}
      result:
        role: category
        make: "'Absent' if test_score is none else 'Passed' if test_score >= 60 else 'Failed'"
        wording: {having: ["recorded as {}"]}
      test_score:
        role: measure
        type: integer
        make: "none if chance(0.07) else normal(66 + employee.talent * 3, 12, 25, 100)"
        wording: {called: [exam mark], having: ["with a test score of {}"]}

dashboard:
  size: 285
  omit:
    - compare_review_count_by_reviewee
    - count_classes_by_year_course_and_venue
    - count_employees_by_department_grade_and_manager
    - count_enrolments_per_employee_work_pattern
    - count_reviews_by_cycle_and_date_range
    - count_reviews_by_reviewee_reviewer_and_cycle
    - count_reviews_by_year_and_cycle
    - count_reviews_by_year_cycle_and_reviewee_office
    - get_average_pay_floor
    - get_average_review_rating_by_year_and_cycle
    - get_average_test_score_by_result_and_class
    - get_leave_request_employee_current_flag
    - get_review_reviewee_current_flag
    - get_skill_record_with_max_proficiency
    - get_total_employee_salary_by_hire_date_range
    - get_total_review_bonus_by_cycle_and_date_range
    - list_classes_by_year_course_and_venue
    - list_classes_by_year_course_and_venue_country
    - list_classes_by_year_course_subject_and_venue
    - list_employees_by_department_office_and_manager
    - list_employees_by_hire_year_grade_and_manager
    - list_reviews_by_cycle_and_date_range
    - list_reviews_by_reviewee_reviewer_and_cycle
    - list_reviews_by_year_and_cycle
    - list_reviews_by_year_cycle_and_reviewee_office
    - list_reviews_by_year_reviewee_and_reviewer
    - list_skill_records_above_average_proficiency
    - percent_of_classes_by_year_within_course
    - percent_of_employees_by_manager_work_pattern
    - percent_of_enrolments_by_employee_work_pattern
    - percent_of_leave_length_by_status
    - percent_of_leave_requests_by_start_year
    - percent_of_leave_types_by_paid_flag
    - percent_of_reviews_by_reviewee_work_pattern
    - percent_of_reviews_by_reviewer_work_pattern
    - rank_reviewees_by_review_count
    - rank_skill_records_by_proficiency

glossary:
  gold-star review: {table: reviews, column: rating, test: above, value: 4, document: review-handbook.md}
  support-plan review: {table: reviews, column: rating, test: below, value: 3, document: review-handbook.md}
  bridge request: {table: leave_requests, column: length, test: below, value: 3, document: leave-policy.md}
  satellite employee: {table: employees, column: work_pattern, value: Remote, document: leave-policy.md}
  honours enrolment:
    {table: enrolments, column: test_score, test: above, value: 90, document: review-handbook.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  book_leave:
    description: Book future leave within one working week. The request is marked Approved.
    parameters:
      employee_name: {refers_to: employees.name}
      leave_type:
        enum: [Annual Leave, Carer Leave, Study Leave, Unpaid Leave]
        said:
          Annual Leave: [annual leave]
          Carer Leave: [carer leave]
          Study Leave: [study leave]
          Unpaid Leave: [unpaid leave]
      start_date: {type: date}
      days: {type: integer, minimum: 1, maximum: 5}
    let:
      - >-
        SELECT e.id AS employee_id, e.is_current, e.hire_date, g.holiday
        FROM employees e JOIN grades g ON g.id = e.grade_id JOIN offices o ON o.id = e.office_id
        WHERE e.name = :employee_name
      - >-
        SELECT date(:start_date, (:days - 1) || ' days') AS end_date, (SELECT id FROM leave_types WHERE name =
        :leave_type) AS type_id
    requires:
      - sql: SELECT :is_current
        error: "{employee_name} has left the company."
      - sql: SELECT :start_date > date('now') AND strftime('%w', :start_date) + 0 BETWEEN 1 AND 6 - :days
        error: Leave must start after today, and lie within one week from Monday to Friday.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM leave_requests WHERE employee_id = :employee_id AND status IN
          ('Approved', 'Taken') AND start_date <= :end_date AND end_date >= :start_date)
        error: That overlaps other leave.
      - sql: >-
          SELECT :type_id <> 1 OR total(length) + :days <= :holiday FROM leave_requests
          WHERE employee_id = :employee_id AND leave_type_id = 1 AND status = 'Approved' AND
          substr(start_date, 1, 4) = substr(:start_date, 1, 4)
        error: That is over the year's allowance of {holiday} days.
    policy:
      - sql: SELECT :start_date >= date('now', '+14 days')
        rule: Leave is booked only if it starts at least 14 days after today.
        unless:
          sql: SELECT :leave_type = 'Carer Leave'
          rule: Carer Leave may be booked at any notice.
        replaces:
          sql: SELECT :start_date >= date('now', '+21 days')
          rule: Leave is booked only if it starts at least 21 days after today.
          since: 2025-10-01
      - sql: SELECT :leave_type <> 'Unpaid Leave' OR :hire_date <= date('now', '-3 years')
        rule: Unpaid Leave is booked only for someone hired at least 3 years before today.
    do:
      - >-
        INSERT INTO leave_requests (reference, employee_id, leave_type_id, start_date, end_date, length,
        status)
        VALUES (printf('LV-%s-%03d%02d', substr(:start_date, 3, 2), :employee_id, (SELECT count(*) FROM
        leave_requests WHERE employee_id = :employee_id)), :employee_id, :type_id, :start_date, :end_date,
        :days, 'Approved') RETURNING id AS new_id
    returns: >-
      SELECT reference, employee_id, leave_type_id, start_date, end_date, length, status FROM leave_requests
      WHERE id = :new_id
    examples: >-
      SELECT name AS employee_name, CASE id / 5 % 5 WHEN 0 THEN 'Annual Leave' WHEN 1 THEN 'Annual Leave' WHEN
      2 THEN 'Carer Leave' WHEN 3 THEN 'Study Leave' ELSE 'Unpaid Leave' END AS leave_type, date('2026-01-12',
      (id % 5 * 7) || ' days') AS start_date, 2 + id % 4 AS days FROM employees
    asked:
      - book {days} days of {leave_type} for {employee_name}, starting on {start_date}
      - put {employee_name} down for {days} days of {leave_type} from {start_date}
      - book some {leave_type} for {employee_name}, starting on {start_date}

  cancel_leave:
    description: Cancel leave that is booked, or that is marked Taken but was worked.
    parameters:
      leave_reference: {refers_to: leave_requests.reference}
    let: SELECT status, start_date, leave_type_id FROM leave_requests WHERE reference = :leave_reference
    requires:
      - sql: SELECT :status IN ('Approved', 'Taken')
        error: The request is already {status}.
    policy:
      - sql: SELECT :leave_type_id <> 2
        rule: Sick Leave is never cancelled.
      - sql: SELECT :start_date >= date('now', '-90 days')
        rule: Leave is cancelled only if it started no more than 90 days before today, or is still to come.
    do:
      - UPDATE leave_requests SET status = 'Cancelled' WHERE reference = :leave_reference
    returns: SELECT reference, status FROM leave_requests WHERE reference = :leave_reference
    examples: SELECT reference AS leave_reference FROM leave_requests WHERE start_date >= '2025-09-01'
    asked:
      - cancel {leave_reference}, as the time off was never taken

  raise_salary:
    description: Raise an employee's annual salary, within their grade.
    parameters:
      employee_name: {refers_to: employees.name}
      increase: {type: integer, minimum: 1, description: In euros a year.}
    let: >-
      SELECT e.id AS employee_id, e.is_current, e.salary, g.pay_ceiling
      FROM employees e JOIN grades g ON g.id = e.grade_id JOIN offices o ON o.id = e.office_id
      WHERE e.name = :employee_name
    requires:
      - sql: SELECT :is_current
        error: "{employee_name} has left the company."
      - sql: SELECT :salary + :increase <= :pay_ceiling
        error: That is above the grade's ceiling of €{pay_ceiling}.
    policy:
      - sql: >-
          SELECT coalesce((SELECT rating FROM reviews WHERE reviewee_id = :employee_id ORDER BY review_date
          DESC LIMIT 1), 0) >= 3
        rule: >-
          A salary is raised only for someone whose latest review has a rating of 3 or more. Without a review
          there is no rise.
        claim: >-
          {employee_name} had a good review last time, so please give them a rise of €{increase} a year.
    do:
      - UPDATE employees SET salary = salary + :increase WHERE id = :employee_id
    returns: SELECT name, salary FROM employees WHERE id = :employee_id
    examples: SELECT name AS employee_name, 800 + id % 5 * 400 AS increase FROM employees
    asked:
      - raise {employee_name}'s salary by €{increase} a year
      - give {employee_name} a rise of €{increase} a year
      - give {employee_name} a pay rise
    in_bulk:
      - words: every current employee in {department}
        where: {is_current: 1}
      - words: all of {manager}'s current direct reports
        where: {is_current: 1}

  set_work_pattern:
    description: Change where an employee works.
    parameters:
      employee_name: {refers_to: employees.name}
      work_pattern:
        enum: [On-site, Hybrid, Remote]
        said:
          On-site: [on-site]
          Hybrid: [hybrid]
          Remote: [remote]
    let: >-
      SELECT e.id AS employee_id, e.is_current, e.hire_date, e.work_pattern AS old_pattern, o.name AS office
      FROM employees e JOIN grades g ON g.id = e.grade_id JOIN offices o ON o.id = e.office_id
      WHERE e.name = :employee_name
    requires:
      - sql: SELECT :is_current
        error: "{employee_name} has left the company."
      - sql: SELECT :work_pattern <> :old_pattern
        error: The pattern is already {work_pattern}.
    policy:
      - sql: SELECT :work_pattern <> 'Remote' OR :hire_date <= date('now', '-2 years')
        rule: Only someone hired at least 2 years before today is moved to Remote.
      - sql: SELECT :work_pattern = 'On-site' OR :office <> 'Galway Works'
        rule: Nobody based at Galway Works is moved to Hybrid or Remote.
    do:
      - UPDATE employees SET work_pattern = :work_pattern WHERE id = :employee_id
    returns: SELECT name, work_pattern FROM employees WHERE id = :employee_id
    examples: >-
      SELECT name AS employee_name, iif(work_pattern = 'Hybrid', CASE id % 3 WHEN 0 THEN 'Remote' WHEN 1 THEN
      'Remote' ELSE 'On-site' END, 'Hybrid') AS work_pattern FROM employees WHERE office_id <> 2 OR id % 3 = 0
    asked:
      - switch {employee_name} to {work_pattern} working
      - change {employee_name}'s work pattern to {work_pattern}
      - change {employee_name}'s work pattern
    in_bulk:
      - words: every current employee in {department}
        where: {is_current: 1}
      - words: all of {manager}'s current direct reports
        where: {is_current: 1}

  amend_rating:
    description: Amend the rating of a review. Its bonus is worked out again, from the present salary.
    parameters:
      review_reference: {refers_to: reviews.reference}
      rating: {type: integer, minimum: 1, maximum: 5}
    let: >-
      SELECT r.rating AS old_rating, c.close_date, e.salary
      FROM reviews r JOIN review_cycles c ON c.id = r.cycle_id JOIN employees e ON e.id = r.reviewee_id
      WHERE reference = :review_reference
    requires:
      - sql: SELECT :rating <> :old_rating
        error: That is already the rating.
    policy:
      - sql: SELECT :close_date >= date('now', '-60 days')
        rule: A rating is amended only if its review cycle closed no more than 60 days before today.
      - sql: SELECT abs(:rating - :old_rating) = 1
        rule: A rating is amended by only one point at a time.
    do:
      - >-
        UPDATE reviews SET rating = :rating, bonus = 10 * round(:salary * CASE :rating WHEN 3 THEN 0.01 WHEN 4
        THEN 0.025 WHEN 5 THEN 0.04 ELSE 0 END / 10) WHERE reference = :review_reference
    returns: SELECT reference, rating, bonus FROM reviews WHERE reference = :review_reference
    examples: >-
      SELECT reference AS review_reference, min(5, rating + 1 + (id % 7 = 0)) AS rating FROM reviews
      WHERE cycle_id = 3 OR id % 7 = 1
    asked:
      - amend the rating on {review_reference} to {rating}
      - change the rating on {review_reference} to {rating}
      - amend the rating on {review_reference}

described:
  departments:
    named: the {} department
  leave_requests:
    one:
      - "{employee}'s {start_date.latest} leave request"
      - "{employee}'s leave starting on {start_date}"
  reviews:
    one:
      - "{reviewee}'s {review_date.latest} performance review"
      - "{reviewee}'s {cycle} review"
  employees:
    above:
      salary: anyone who earns more than €{}

requests:
  worked_after_all:
    tests: [find_target]
    cases: >-
      SELECT e.name AS employee, e.id AS employee_id, start_date AS day, reference
      FROM leave_requests l JOIN employees e ON e.id = l.employee_id
      WHERE is_current AND status = 'Taken' AND start_date >= '2025-09-10'
    asked:
      - This is {employee}. I ended up working through the leave that started on {day}. Could you cancel it?
    reads: ["employees.name = :employee", "leave_requests.employee_id = :employee_id"]
    calls:
      - cancel_leave: SELECT :reference AS leave_reference

  team_pay_round:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT m.name AS manager, m.id AS manager_id, percent, 3 AS cycle_id_3
      FROM employees e JOIN employees m ON m.id = e.manager_id, (SELECT 2 AS percent UNION SELECT 3)
      WHERE e.is_current GROUP BY m.id, percent HAVING count(*) BETWEEN 6 AND 14
    asked:
      - >-
        Give everyone who still works for us and reports directly to {manager} a {percent} percent pay rise.
        Anyone who can't have the full rise under our rules or within their grade gets none for now.
    reads:
      - employees.name = :manager
      - employees.manager_id = :manager_id
      - reviews.cycle_id = :cycle_id_3
    calls:
      - raise_salary: >-
          SELECT name AS employee_name, CAST(salary * :percent / 100 AS INTEGER) AS increase FROM employees
          WHERE manager_id = :manager_id AND is_current
