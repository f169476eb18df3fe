version: 1
catalogue: 1
title: Court docket
topic: law
description: The civil cases, hearings and judgments of the courts of Carrowmere, a fictional jurisdiction.
dashboard:
  size: 180
  omit:
    - percent_of_courts_by_level_within_higher_court
    - rank_higher_courts_by_court_count
    - percent_of_courts_by_founding_year
    - list_courts_by_level_and_higher_court
    - count_judges_per_appointment_month
    - rank_firms_by_headcount_for_case_court
    - list_cases_by_subject_court_and_judge
    - count_cases_by_court_and_judge
    - count_cases_by_subject_court_and_judge
    - count_cases_by_status_court_and_plaintiff
    - percent_of_docket_entries_by_case_court_level
    - list_docket_entries_above_average_page_count
    - get_ratio_of_docket_entries_by_document
    - count_docket_entries_by_document_and_case
    - get_latest_docket_entry
    - list_docket_entries_by_year_document_and_case
    - rank_hearings_by_duration_for_case
    - list_hearings_by_purpose_year_and_case
    - get_total_hearing_duration_by_purpose_and_case
    - list_judgments_by_case_and_author_court
    - list_judgments_by_outcome_case_and_author_court
    - count_judgments_by_author_and_case
    - count_judgments_by_outcome_author_and_case
    - list_judgments_by_outcome_author_and_case_court
    - rank_judgments_by_paragraph_count_for_case
    - get_total_judgment_award_by_author_and_case
    - list_judgments_by_author_and_case_court
    - list_citations_by_treatment_and_authority_case
    - get_total_page_count_by_case_court
    - percent_of_citations_by_authority_case_subject

constants:
  today: 2025-12-31
  company_ends: [Haulage Ltd, Holdings Ltd, Foods Ltd, Marine Ltd, Estates Ltd, Engineering Ltd, Textiles Ltd,
                 Builders Ltd, Printing Ltd, Motors Ltd, Farms Ltd, Hotels Ltd]
  # Who sues, who is sued, and the usual claim.
  subjects:
    Contract: [Company, Company, 90000]
    Debt: [Company, Individual, 18000]
    Personal injury: [Individual, Company, 45000]
    Employment: [Individual, Company, 26000]
    Land: [Individual, Individual, 60000]
    Defamation: [Individual, Individual, 30000]
  issues:
    Contract: [implied terms, remoteness of loss, late delivery, misrepresentation]
    Debt: [the limitation period, default interest, a personal guarantee]
    Personal injury: [contributory negligence, causation, future loss of earnings]
    Employment: [constructive dismissal, unpaid overtime, worker status]
    Land: [a right of way, adverse possession, a boundary line]
    Defamation: [honest opinion, serious harm, qualified privilege]
  pages: {Claim: 14, Proof of service: 2, Defence: 12, Motion: 8, Order: 3, Witness statement: 18,
          Notice of appeal: 6, Appeal record: 160, Brief: 30, Judgment: 1, Consent order: 3,
          Notice of withdrawal: 1}
  closings: {Decided: Judgment, Settled: Consent order, Withdrawn: Notice of withdrawal}

tables:
  courts:
    wording: {called: [law court]}
    rows:
      - [Supreme Court of Carrowmere, CSC, Supreme, 1871, null]
      - [Northern Court of Appeal, NCA, Appellate, 1904, 1]
      - [Southern Court of Appeal, SCA, Appellate, 1926, 1]
      - [Dunharrow District Court, DDC, Trial, 1848, 2]
      - [Elverton District Court, EDC, Trial, 1862, 3]
      - [Kilbrannock District Court, KDC, Trial, 1890, 2]
      - [Port Ansel District Court, PDC, Trial, 1855, 3]
      - [Strathmorran District Court, SDC, Trial, 1953, 2]
      - [Wyvenhoe District Court, WDC, Trial, 1978, 3]
    relations:
      higher_court:
        table: courts
        wording: {asked: ["the court directly above {}"], having: ["placed directly below {}"]}
      librarian:
        table: judges
        wording: {asked: ["the judge who is honorary librarian of {}"]}
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [abbreviation]}}
      level:
        role: category
        wording: {called: [tier], having: ["in the {} tier"]}
      founding_year:
        role: year
        wording: {asked: ["the year in which {} was founded"], having: ["founded {}"], least: [oldest]}
      higher_court_id: {}
      courthouse:
        withheld: true
        unique: true
        make: >-
          pick(['Assize', 'Corn', 'Wardens', 'Tolbooth', 'Regent', 'Provost', 'Lantern'])
          ~ pick([' Hall', ' House', ' Buildings'])
        wording: {asked: ["the name of the courthouse of {}"]}
      librarian_id: {withheld: true, make: "pick(rows('judges', court_id=id))"}

  judges:
    wording: {called: [judicial officer], person: true}
    rows: 36
    relations:
      court:
        table: courts
        wording: {asked: ["the home court of {}"], having: ["attached to {}"]}
      former_firm:
        table: firms
        wording: {asked: ["the former firm of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_IE')"
      court_id: {make: "(n - 1) % 9 + 1 if n <= 27 else pick([1, 1, 2, 3, 4, 4, 4, 5, 7])"}
      appointment_date:
        role: date
        make: >-
          date('1999-01-11') + days(7 * (integer(0, 670) if court_id <= 3 else integer(313, 1140)))
        wording: {called: [swearing-in date], having: ["sworn in {}"], least: [longest-serving]}
      is_presiding: {role: flag, make: "n <= 9"}
      law_school:
        withheld: true
        make: >-
          pick(['Dunharrow University', 'Elverton College of Law', 'St Maura College', 'Ansel Institute'])
        wording: {asked: ["the law school attended by {}"]}
      former_firm_id: {withheld: true, make: "pick(rows('firms'))"}

  firms:
    wording: {called: [law practice]}
    rows: 24
    relations:
      duty_court:
        table: courts
        wording: {asked: ["the duty court of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('last_name', 'en_IE') ~ ' & ' ~ fake('last_name', 'en_GB')"
      headcount:
        role: amount
        type: integer
        make: "2 + skewed(12, 0.8)"
        wording: {called: [number of lawyers], having: ["with {} lawyers"]}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      duty_court_id: {withheld: true, make: "integer(4, 9)"}

  parties:
    wording: {called: [litigant]}
    rows: 640
    let:
      surname: fake('last_name', pick(['en_GB', 'en_IE']))
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('last_name', 'en_IE') ~ ' ' ~ pick(company_ends) if kind == 'Company'
          else fake('first_name', 'en_GB') ~ ' ' ~ surname
      kind:
        role: category
        make: "'Company' if n % 3 == 0 else 'Individual'"
        wording: {called: [party type]}
      town:
        role: category
        make: "pick(['Dunharrow', 'Elverton', 'Kilbrannock', 'Port Ansel', 'Strathmorran', 'Wyvenhoe'], 0.4)"
        wording: {having: ["based in {}"]}

  cases:
    wording: {called: [proceeding]}
    rows: 600
    relations:
      court:
        table: courts
        wording: {asked: ["the court that has dealt with {}"], having: ["brought in {}"]}
      judge:
        table: judges
        wording: {asked: ["the judicial officer assigned to {}"], having: ["assigned to {}"]}
      plaintiff:
        table: parties
        wording: {called: [claimant]}
      defendant:
        table: parties
        wording: {asked: ["the party sued in {}"]}
      case_below:
        table: cases
        sparse: true
        wording: {asked: ["the case directly under appeal in {}"], having: ["brought on appeal from {}"]}
      plaintiff_firm:
        table: firms
        wording: {asked: ["the law practice acting for the plaintiff in {}"]}
      mediator:
        table: judges
        wording: {asked: ["the judge who acted as mediator in {}"]}
    let:
      # Trials come first, then appeals, then second appeals, each of the next case that allows one.
      total: rows('cases') | length
      trials: total * 80 // 100
      appeals: total * 16 // 100
      tier: 1 if n <= trials else 2 if n <= trials + appeals else 3
      fate: >-
        pick({'Decided': 5, 'Settled': 3, 'Withdrawn': 1} if tier == 1 else {'Decided': 9, 'Withdrawn': 1})
      span: 7 * (integer(24, 70) if tier == 1 else integer(20, 40))
      drawn_day: day('2021-01-04', today)
      trial_start: drawn_day - days(max(0, drawn_day.weekday() - 4))
      open_to_appeal: tier == 1 and fate == 'Decided' and trial_start + days(span + 28) <= today
      trial: rows('cases', open_to_appeal=true)[n - trials - 1] if tier == 2 else none
      appeal_start: trial.trial_start + days(trial.span + 7 * integer(1, 4)) if trial else none
      open_to_review: tier == 2 and fate == 'Decided' and appeal_start + days(span + 28) <= today
      below: rows('cases', open_to_review=true)[n - trials - appeals - 1] if tier == 3 else trial
      papers: >-
        (['Notice of appeal', 'Appeal record', 'Brief', 'Brief'] if below
        else ['Claim', 'Proof of service', 'Defence'] + ['Motion', 'Order'] * pick([0, 0, 1, 1, 2])
        + ['Witness statement'] * (2 if fate == 'Decided' else 0)) + [closings[fate]]
      sittings: >-
        (['Directions'] if below else ['Directions'] + ['Interim application'] * papers.count('Motion'))
        + ([] if fate != 'Decided' else ['Appeal argument'] if below else ['Trial'])
    columns:
      id: {}
      number:
        role: code
        make: "'%s-%d-%04d' % (court.code, filing_date.year % 100, n)"
        wording: {called: [case number]}
      caption: {make: "plaintiff.name ~ ' v ' ~ defendant.name"}
      court_id: {make: "below.court.higher_court_id if below else 4 + pick([0, 0, 0, 1, 1, 2, 3, 3, 4, 5])"}
      judge_id: {make: "pick(rows('judges', court_id=court_id))"}
      plaintiff_id:
        make: "below.plaintiff_id if below else pick(rows('parties', kind=subjects[subject][0]), skew=0.2)"
      defendant_id:
        make: >-
          below.defendant_id if below else [pick(rows('parties', kind=subjects[subject][1]), skew=0.5),
          rows('parties', kind=subjects[subject][1])[-1], rows('parties', kind=subjects[subject][1])[-2]]
          | rejectattr('id', 'eq', plaintiff_id) | first
      case_below_id: {make: below}
      plaintiff_firm_id:
        make: >-
          below.plaintiff_firm_id if below
          else none if plaintiff.kind == 'Individual' and chance(0.15) else pick(rows('firms'), skew=0.6)
      subject:
        role: category
        make: "below.subject if below else pick(subjects | list, skew=0.4)"
        wording: {called: [field of law], having: ["classed under {}"]}
      claim_value:
        role: measure
        type: integer
        unit: crowns
        make: "below.claim_value if below else round(skewed(subjects[subject][2], 0.8), -2)"
        wording: {called: [sum claimed], having: ["with {} claimed"], most: [highest-value]}
      filing_date:
        role: date
        make: >-
          below.appeal_start + days(below.span + 7 * integer(1, 4)) if tier == 3
          else appeal_start or trial_start
        wording:
          called: [commencement date]
          having: ["commenced {}"]
          most: [most recently commenced]
      closing_date:
        role: date
        make: "filing_date + days(span) if filing_date + days(span) <= today else none"
        wording: {called: [disposal date], having: ["concluded {}"]}
      status:
        role: category
        make: "fate if closing_date else 'Pending'"
        wording: {called: [case status], having: ["shown as {}"]}
      mediator_id:
        withheld: true
        make: >-
          pick(rows('judges', court_id=court_id) | rejectattr('id', 'eq', judge_id) | list)
          if tier == 1 and closing_date and chance(0.6 if fate == 'Settled' else 0.15) else none

  docket_entries:
    noun: docket entry
    wording: {called: [docket item]}
    rows:
      each: case
      count: >-
        min(case.papers | length,
        (today - case.filing_date).days * (case.papers | length - 1) // case.span + 1)
    key: [case_id, entry_number]
    relations:
      case: {table: cases, wording: {having: ["entered in {}"]}}
    let:
      slot: case.filing_date + days(case.span * (nth - 1) // (case.papers | length - 1))
    columns:
      case_id: {}
      entry_number: {make: nth}
      entry_date:
        role: date
        phrase: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {called: [docketing date], having: ["docketed {}"]}
      document:
        role: category
        make: "case.papers[nth - 1]"
        wording: {called: [document type], having: ["indexed as {}"]}
      page_count:
        role: amount
        type: integer
        make: >-
          rows('judgments', case_id=case_id)[0].paragraphs // 4 + 1 if document == 'Judgment'
          else max(1, round(skewed(pages[document], 0.4)))
        wording: {called: [number of pages], having: ["with {} pages"], most: [bulkiest]}
      is_sealed: {role: flag, make: "document in ['Witness statement', 'Consent order'] and chance(0.15)"}

  hearings:
    wording: {called: [sitting]}
    rows: {each: case, count: "case.sittings | length"}
    relations:
      case:
        table: cases
        wording: {asked: ["the case heard at {}"], having: ["listed in {}"]}
    let:
      # A motion is heard on the day of its order, and the rest fall between the papers.
      step: >-
        (2.5 if case.tier == 1 else 1.5) if nth == 1
        else 2 * nth if purpose == 'Interim application' else case.papers | length - 1.5
      slot: case.filing_date + days((case.span * step // (case.papers | length - 1)) | int)
    columns:
      id: {}
      reference: {role: code, make: "case.number ~ '/H' ~ nth"}
      case_id: {}
      purpose:
        role: category
        make: "case.sittings[nth - 1]"
        wording: {called: [hearing type], having: ["set down for {}"]}
      hearing_date:
        role: date
        phrase: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {called: [sitting date], having: ["set to take place {}"], most: [latest], least: [earliest]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: >-
          none if is_upcoming else 5 * round(normal(1, 0.3, 0.4, 1.5)
          * {'Directions': 5, 'Interim application': 14, 'Trial': 54, 'Appeal argument': 40}[purpose])
        wording:
          called: [court time]
          having: ["with a duration of {}"]
          most: [longest]
          least: [shortest]
      is_remote: {role: flag, make: "purpose in ['Directions', 'Interim application'] and chance(0.45)"}
      is_upcoming: {role: flag, make: "hearing_date > today"}

  judgments:
    wording: {called: [ruling]}
    rows: {each: case, count: "1 if case.status == 'Decided' else 0"}
    relations:
      author:
        table: judges
        wording: {asked: ["the judicial officer who wrote {}"], having: ["written by {}"]}
      case:
        table: cases
        wording: {asked: ["the proceeding decided by {}"], having: ["given in {}"]}
    let:
      subject: case.subject
      is_appellate: case.tier > 1
      series: "'[%d] %s' % (judgment_date.year, case.court.code)"
      order: judgment_date.toordinal() * 1000000 + n
      earlier: rows('judgments', case_id=case.case_below_id)[0] if is_appellate else none
      plaintiff_wins: >-
        earlier.plaintiff_wins != (outcome == 'Reversed') if earlier else outcome == 'Claim upheld'
      peers: rows('judgments', subject=subject)
      leading: rows('judgments', subject=subject, is_appellate=true) or peers
      authorities: >-
        [pick(leading, 1), pick(leading, 1), pick(leading, 1), pick(leading), pick(leading), pick(leading),
        pick(peers), pick(peers)] | unique(attribute='id')
        | selectattr('judgment_date', 'lt', case.filing_date)
        | rejectattr('case.caption', 'eq', case.caption) | list
    columns:
      id: {}
      neutral_citation:
        role: code
        make: >-
          series ~ ' ' ~ rows('judgments', series=series) | selectattr('order', 'le', order) | list | length
      author_id: {make: case.judge_id}
      case_id: {}
      judgment_date:
        role: date
        phrase: date
        make: case.closing_date
        wording: {called: [hand-down date], having: ["handed down {}"], most: [most recent]}
      outcome:
        role: category
        make: >-
          pick({'Affirmed': 2, 'Reversed': 1} if is_appellate else {'Claim upheld': 3, 'Claim dismissed': 2})
        wording: {called: [disposition], having: ["with a disposition of {}"]}
      award:
        role: amount
        type: integer
        unit: crowns
        # An appeal that affirms makes no new award.
        make: >-
          round(case.claim_value * number(0.35, 1), -2) if plaintiff_wins and outcome != 'Affirmed' else none
        wording: {called: [sum awarded], having: ["with {} awarded"]}
      paragraphs:
        role: measure
        type: integer
        phrase: paragraph count
        make: "12 + skewed(30 * case.tier, 0.5)"
        wording: {called: [number of paragraphs], having: ["with {} paragraphs"], most: [lengthiest]}
      point_of_law:
        withheld: true
        make: "earlier.point_of_law if earlier else pick(issues[subject])"
        wording: {asked: ["the point of law at the heart of {}"]}

  citations:
    wording: {called: [case-law reference]}
    rows: {each: citing_judgment, count: "citing_judgment.authorities | length"}
    key: [citing_judgment_id, authority_id]
    relations:
      citing_judgment:
        table: judgments
        wording: {called: [citing ruling]}
      authority:
        table: judgments
        wording: {called: [cited ruling]}
    columns:
      citing_judgment_id: {}
      authority_id: {make: "citing_judgment.authorities[nth - 1]"}
      treatment:
        role: category
        make: >-
          pick({'Followed': 5, 'Considered': 3, 'Distinguished': 2,
          'Doubted': 1 if citing_judgment.case.tier >= authority.case.tier else 0})
        wording: {called: [judicial treatment], having: ["marked {}"]}
      paragraph: {type: integer, make: "integer(5, citing_judgment.paragraphs)"}

glossary:
  long-list case: {table: cases, column: claim_value, test: above, value: 150000, document: registry-guide.md}
  blue-folder case: {table: cases, column: subject, value: Employment, document: registry-guide.md}
  boxed filing:
    {table: docket_entries, column: page_count, test: above, value: 100, document: registry-guide.md}
  full-day hearing:
    {table: hearings, column: duration, test: above, value: 240, document: practice-direction.md}
  red-margin judgment: {table: judgments, column: outcome, value: Reversed, document: practice-direction.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  file_paper:
    description: Enter a paper on the docket of a pending case, today and under the next number.
    parameters:
      case_number: {refers_to: cases.number}
      document:
        enum: [Defence, Motion, Witness statement, Brief]
        said:
          Defence: [defence]
          Motion: [motion]
          Witness statement: [witness statement]
          Brief: [brief]
      page_count: {type: integer, minimum: 1}
    let: SELECT id AS case_id, status, claim_value FROM cases WHERE number = :case_number
    requires:
      - sql: SELECT :status = 'Pending'
        error: Case {case_number} is {status}, and its docket is closed.
    policy:
      - sql: >-
          SELECT :document <> 'Defence' OR NOT EXISTS (SELECT 1 FROM docket_entries WHERE case_id = :case_id
          AND document = 'Defence')
        rule: A Defence is not accepted in a case that already has one on its docket.
      - sql: SELECT :page_count <= 40
        rule: A paper of more than 40 pages is not accepted at the counter.
        unless:
          sql: SELECT :claim_value > 150000
          rule: >-
            In a long-list case, one whose claim value is above 150,000 crowns, a paper may be of any length.
        replaces:
          sql: SELECT :page_count <= 60
          rule: A paper of more than 60 pages is not accepted at the counter.
          since: 2025-10-13
    do:
      - >-
        INSERT INTO docket_entries (case_id, entry_number, entry_date, document, page_count, is_sealed)
        SELECT :case_id, 1 + count(*), date('now'), :document, :page_count, 0 FROM docket_entries
        WHERE case_id = :case_id
    returns: >-
      SELECT entry_number, entry_date, document, page_count FROM docket_entries
      WHERE case_id = :case_id ORDER BY entry_number DESC LIMIT 1
    examples: >-
      SELECT number AS case_number, CASE WHEN case_below_id IS NULL THEN CASE id % 4 WHEN 0 THEN 'Defence'
      WHEN 1 THEN 'Motion' WHEN 2 THEN 'Witness statement' ELSE 'Motion' END ELSE 'Brief' END AS document, 4 +
      id * 7 % 55 AS page_count FROM cases WHERE status = 'Pending' OR id % 40 = 0
    asked:
      - file a {document} of {page_count} pages in {case_number}
      - enter a {document}, {page_count} pages long, on the docket of {case_number}
      - docket the {document} that came in today for {case_number}

  list_hearing:
    description: List an in-person hearing in a pending case.
    parameters:
      case_number: {refers_to: cases.number}
      purpose:
        enum: [Directions, Interim application]
        said:
          Directions: [a directions hearing]
          Interim application: [an interim application hearing]
      hearing_date: {type: date}
    let: SELECT id AS case_id, status, subject FROM cases WHERE number = :case_number
    requires:
      - sql: SELECT :status = 'Pending'
        error: Case {case_number} is {status}, so no hearing can be listed.
      - sql: SELECT :hearing_date > date('now') AND strftime('%w', :hearing_date) NOT IN ('0', '6')
        error: A hearing is listed on a weekday after today.
    policy:
      - sql: SELECT :hearing_date >= date('now', '+14 days')
        rule: A new hearing is listed for a day at least 14 days from today.
        unless:
          sql: SELECT :purpose = 'Interim application' AND :subject = 'Employment'
          rule: >-
            An Interim application in a blue-folder case, one whose subject is Employment, may be listed
            sooner.
    do:
      - >-
        INSERT INTO hearings (reference, case_id, purpose, hearing_date, is_remote, is_upcoming)
        VALUES (:case_number || '/H' || (SELECT 1 + count(*) FROM hearings WHERE case_id = :case_id),
        :case_id, :purpose, :hearing_date, 0, 1) RETURNING id AS new_id
    returns: >-
      SELECT reference, case_id, purpose, hearing_date, is_remote, is_upcoming FROM hearings
      WHERE id = :new_id
    examples: >-
      SELECT number AS case_number, CASE id % 2 WHEN 0 THEN 'Directions' ELSE 'Interim application' END AS
      purpose, date('2026-01-05', (id % 3 * 7 + id % 5) || ' days') AS hearing_date FROM cases
      WHERE status = 'Pending' OR id % 40 = 1
    asked:
      - list {purpose} for {hearing_date} in {case_number}
      - put {case_number} down for {purpose} on {hearing_date}
      - list {purpose} in {case_number} on the day that the parties have asked for

  adjourn_hearing:
    description: Move an upcoming hearing to a later weekday.
    parameters:
      hearing_reference: {refers_to: hearings.reference}
      new_date: {type: date}
    let: >-
      SELECT id AS hearing_id, purpose, hearing_date AS old_date, is_upcoming FROM hearings
      WHERE reference = :hearing_reference
    requires:
      - sql: SELECT :is_upcoming
        error: Hearing {hearing_reference} has already been held.
      - sql: SELECT :new_date > :old_date AND strftime('%w', :new_date) NOT IN ('0', '6')
        error: The new date must be a weekday after {old_date}.
    policy:
      - sql: SELECT :purpose NOT IN ('Trial', 'Appeal argument') OR :new_date <= date(:old_date, '+14 days')
        rule: The registry adjourns a Trial or an Appeal argument by at most 14 days.
    do:
      - UPDATE hearings SET hearing_date = :new_date WHERE id = :hearing_id
    returns: SELECT reference, hearing_date FROM hearings WHERE id = :hearing_id
    examples: >-
      SELECT reference AS hearing_reference, date(hearing_date, (7 * w.value) || ' days') AS new_date
      FROM hearings, json_each('[1, 2, 4]') w WHERE is_upcoming
    asked:
      - adjourn {hearing_reference} to {new_date}
      - postpone {hearing_reference} until {new_date}
      - adjourn {hearing_reference} to a later date

  make_hearing_remote:
    description: Have an upcoming hearing held by video.
    parameters:
      hearing_reference: {refers_to: hearings.reference}
    let: >-
      SELECT id AS hearing_id, purpose, is_upcoming, is_remote FROM hearings
      WHERE reference = :hearing_reference
    requires:
      - sql: SELECT :is_upcoming
        error: Hearing {hearing_reference} has already been held.
      - sql: SELECT NOT :is_remote
        error: Hearing {hearing_reference} is already remote.
    policy:
      - sql: SELECT :purpose NOT IN ('Trial', 'Appeal argument')
        rule: Trials and appeal arguments are always heard in person.
        claim: "{hearing_reference} is only procedural, so please arrange for it to be held by video."
    do:
      - UPDATE hearings SET is_remote = 1 WHERE id = :hearing_id
    returns: SELECT reference, is_remote FROM hearings WHERE id = :hearing_id
    examples: SELECT reference AS hearing_reference FROM hearings WHERE is_upcoming
    asked:
      - arrange for {hearing_reference} to be held by video
      - change {hearing_reference} to a remote hearing
      - switch {hearing_reference} to a video link
    otherwise: adjourn_hearing
    in_bulk:
      - words: every in-person hearing listed for {hearing_date}
        where: {is_upcoming: 1, is_remote: 0}
        asked: switch {hearing_reference} to a video link
      - words: every upcoming in-person hearing in {hearing_date.month}
        where: {is_upcoming: 1, is_remote: 0}
        asked: switch {hearing_reference} to a video link

  reassign_case:
    description: Give a pending case to another judge of the same court.
    parameters:
      case_number: {refers_to: cases.number}
      judge_name: {refers_to: judges.name}
    let:
      - >-
        SELECT id AS case_id, status, court_id, judge_id AS old_judge_id, claim_value FROM cases
        WHERE number = :case_number
      - SELECT id AS judge_id, court_id AS bench_id, is_presiding FROM judges WHERE name = :judge_name
    requires:
      - sql: SELECT :status = 'Pending'
        error: Case {case_number} is {status}, so it cannot be reassigned.
      - sql: SELECT :bench_id = :court_id
        error: "{judge_name} does not sit in this case's court."
      - sql: SELECT :judge_id <> :old_judge_id
        error: "{judge_name} already has this case."
    policy:
      - sql: SELECT :claim_value <= 150000 OR :is_presiding
        rule: >-
          A long-list case, one whose claim value is above 150,000 crowns, is reassigned only to the presiding
          judge of its court.
    do:
      - UPDATE cases SET judge_id = :judge_id WHERE id = :case_id
    returns: SELECT number, judge_id FROM cases WHERE id = :case_id
    examples: >-
      SELECT c.number AS case_number, j.name AS judge_name
      FROM cases c JOIN judges j ON j.id <> c.judge_id AND (j.court_id = c.court_id OR j.id = c.id % 100)
      WHERE c.status = 'Pending'
    asked:
      - reassign {case_number} to Judge {judge_name.bare}
      - give {case_number} to Judge {judge_name.bare}
      - move {case_number} to another judge
    in_bulk:
      - words: all of {judge}'s pending cases
        where: {status: Pending}
      - words: every pending case in the {court}
        where: {status: Pending}

  close_case:
    description: >-
      Close a pending case today as settled or withdrawn. It dockets a one-page consent order or notice, and
      vacates upcoming hearings.
    parameters:
      case_number: {refers_to: cases.number}
      ending: {enum: [Settled, Withdrawn], said: {Settled: [settled], Withdrawn: [withdrawn]}}
    let: SELECT id AS case_id, status, subject FROM cases WHERE number = :case_number
    requires:
      - sql: SELECT :status = 'Pending'
        error: Case {case_number} is already {status}.
    policy:
      - sql: SELECT :ending <> 'Settled' OR :subject <> 'Personal injury'
        rule: A Personal injury case is closed as settled only by its judge.
    do:
      - UPDATE cases SET status = :ending, closing_date = date('now') WHERE id = :case_id
      - >-
        INSERT INTO docket_entries (case_id, entry_number, entry_date, document, page_count, is_sealed)
        SELECT :case_id, 1 + count(*), date('now'), iif(:ending = 'Settled', 'Consent order',
        'Notice of withdrawal'), 1, 0 FROM docket_entries WHERE case_id = :case_id
      - DELETE FROM hearings WHERE case_id = :case_id AND is_upcoming
    returns: SELECT number, status, closing_date FROM cases WHERE id = :case_id
    examples: >-
      SELECT number AS case_number, CASE id % 3 WHEN 0 THEN 'Settled' WHEN 1 THEN 'Settled' ELSE 'Withdrawn'
      END AS ending FROM cases WHERE status = 'Pending' OR id % 40 = 2
    asked:
      - close {case_number} as {ending}
      - record {case_number} as {ending}
      - close {case_number}, which has ended out of court

described:
  judges:
    named: Judge {}
  cases:
    one:
      - "{plaintiff}'s case against {defendant}"
  hearings:
    one:
      - words: the upcoming hearing in {case}
        where: {is_upcoming: 1}
      - the hearing on {hearing_date} in {case}

requests:
  put_off_my_hearing:
    tests: [find_target]
    cases: >-
      SELECT p.name AS plaintiff, p.id AS party_id, c.id AS case_id, d.name AS defendant, h.reference,
      min(h.hearing_date) AS hearing_date, 2 + c.id % 2 AS weeks
      FROM cases c JOIN parties p ON p.id = c.plaintiff_id JOIN parties d ON d.id = c.defendant_id JOIN
      hearings h ON h.case_id = c.id AND h.is_upcoming
      WHERE (SELECT count(*) FROM cases WHERE caption = c.caption AND status = 'Pending') = 1 GROUP BY c.id
    asked:
      - >-
        I am writing for {plaintiff} in the pending case against {defendant}. Both sides ask for the next
        hearing to be put back by exactly {weeks} weeks.
    reads: ["parties.name = :plaintiff", "cases.plaintiff_id = :party_id", "hearings.case_id = :case_id"]
    calls:
      - adjourn_hearing: >-
          SELECT :reference AS hearing_reference, date(:hearing_date, (7 * :weeks) || ' days') AS new_date

  share_out_list:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT j.name AS leaver, j.id AS judge_id, o.name AS colleague, p.name AS presiding, j.court_id
      FROM judges j JOIN cases c ON c.judge_id = j.id AND c.status = 'Pending' JOIN judges o ON o.court_id =
      j.court_id AND o.id <> j.id AND NOT o.is_presiding JOIN judges p ON p.court_id = j.court_id AND
      p.is_presiding AND p.id <> j.id GROUP BY j.id, o.id HAVING count(*) >= 4
    asked:
      - >-
        Judge {leaver} is going on long leave. Please reassign their pending cases to Judge {colleague}, or to
        the court's presiding judge where the handbook requires it. Also switch the upcoming in-person
        hearings in those cases to video, wherever that is allowed.
    reads: ["judges.name = :leaver", "judges.court_id = :court_id", "cases.judge_id = :judge_id"]
    calls:
      - make_hearing_remote: >-
          SELECT h.reference AS hearing_reference FROM hearings h JOIN cases c ON c.id = h.case_id
          WHERE c.judge_id = :judge_id AND h.is_upcoming AND NOT h.is_remote
      - reassign_case: >-
          SELECT number AS case_number, iif(claim_value > 150000, :presiding, :colleague) AS judge_name
          FROM cases WHERE judge_id = :judge_id AND status = 'Pending'
