version: 1
catalogue: 1
title: Clinical trials
topic: science
description: The trials, participants and safety records of Veldane Research, a fictional drug developer.
dashboard:
  size: 156
  omit:
    - compare_activation_count_by_trial_compound
    - compare_visit_count_by_participant
    - count_activations_by_trial_and_investigator
    - count_adverse_events_by_term_and_participant
    - count_participants_by_sex_trial_and_arm
    - count_participants_by_trial_and_arm
    - count_trials_by_phase_indication_and_compound
    - get_average_participant_age_by_trial_and_arm
    - get_average_symptom_score_by_planned_date_range
    - get_total_trial_budget_by_phase_and_compound
    - list_activations_by_trial_and_site
    - list_investigators_by_site_monitor
    - list_participants_by_sex_trial_and_arm
    - list_participants_by_trial_and_arm
    - list_visits_by_timepoint_status_and_participant
    - percent_of_visits_by_participant_trial_phase
    - rank_participants_by_visit_count
    - rank_trials_by_arm_count

constants:
  today: 2025-12-31
  indications:
    Cardiology: [Hypertension, Stable angina]
    Dermatology: [Plaque psoriasis, Atopic dermatitis]
    Neurology: [Migraine, Neuropathic pain]
    Respiratory: [Asthma, Chronic cough]
    Metabolism: [Type 2 diabetes, Gout]
    Rheumatology: [Rheumatoid arthritis, Lupus]
  countries: {Leeds: United Kingdom, Glasgow: United Kingdom, Bristol: United Kingdom, Leipzig: Germany,
              Bremen: Germany, Freiburg: Germany, Valencia: Spain, Bilbao: Spain, Seville: Spain}
  locales: {United Kingdom: en_GB, Germany: de_DE, Spain: es_ES}
  onsets: [Brav, Cenz, Dulv, Ebr, Fosk, Gald, Hev, Irv, Jast, Kov, Lumb, Morv, Nesk, Orz, Pexl, Rilv,
           Tesk, Zuv]
  acronyms: [ALCOVE, BRACKEN, CAIRN, DELPHIN, ESTUARY, FATHOM, GANNET, HALYARD, INLET, JETTY, KEEL, LANYARD,
             MISTRAL, NARWHAL, OSPREY, PENNANT, QUAYSIDE, RUDDER, SEXTANT, TILLER]
  founders: [Aldous, Brandt, Corvin, Delmar, Eckart, Fontan, Garrick, Hollen, Ibarra, Jansen, Kessel, Lorne]
  schedule: [[Baseline, 0], [Week 2, 14], [Week 4, 28], [Week 8, 56], [Week 12, 84], [Week 24, 168]]
  events: [Headache, Nausea, Common cold, Fatigue, Diarrhoea, Dizziness, Rash, Back pain, Insomnia,
           Raised liver enzymes]

tables:
  compounds:
    wording: {called: [drug candidate, molecule]}
    rows: 12
    relations:
      discovery_site:
        table: sites
        wording: {called: [place of discovery], asked: ["the research centre that discovered {}"]}
    let:
      doses: "pick([[10, 30], [25, 50], [50, 150], [100, 200]])"
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(onsets) ~ pick(['a', 'o', 'eli', 'ura', 'ani', 'ito'])
          ~ pick({'Antibody': ['tumab', 'limab', 'kimab'], 'Peptide': ['tide', 'ptide', 'lutide']}
          .get(modality, ['tinib', 'stat', 'vant']))
      modality:
        role: category
        make: "['Small molecule', 'Antibody', 'Small molecule', 'Peptide', 'Small molecule'][n % 5]"
        wording: {called: [drug type], having: ["of the {} type"]}
      therapy_area:
        role: category
        make: "(indications | list)[(n - 1) % 6]"
        wording: {called: [therapeutic area], having: ["developed for the {} area"]}
      discovery_site_id: {withheld: true}
      codename:
        withheld: true
        unique: true
        make: >-
          pick(['Amber', 'Blue', 'Copper', 'Grey', 'Ivory', 'Jade', 'Ochre', 'Pale', 'Red', 'Silver', 'Slate',
          'Violet', 'White', 'Winter', 'Young']) ~ ' ' ~ pick(['Anvil', 'Badger', 'Compass', 'Finch', 'Harp',
          'Lantern', 'Marten', 'Orchard', 'Otter', 'Pebble', 'Quill', 'Sparrow', 'Thistle', 'Tower', 'Vixen',
          'Walnut'])
        wording: {called: [laboratory nickname]}

  sites:
    wording: {called: [research centre]}
    rows: 18
    relations:
      monitor:
        table: monitors
        wording: {asked: ["the monitor assigned to {}"], having: ["monitored by {}"]}
      director:
        table: investigators
        wording: {called: [research director], asked: ["the investigator who directs {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(founders) ~ pick([' Institute ', ' Clinic ', ' Hospital ', ' Trials Unit ']) ~ city"
      city: {make: "(countries | list)[(n - 1) % 9]"}
      country:
        role: category
        make: "countries[city]"
      monitor_id: {}
      director_id: {withheld: true, make: "pick(rows('investigators', site_id=id))"}
      accreditation_year:
        role: year
        withheld: true
        make: "integer(1996, 2019)"
        wording: {asked: ["the year in which accreditation was granted to {}"]}

  monitors:
    wording: {called: [clinical research associate], person: true}
    rows: 6
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'de_DE')"}
      email: {make: "slug(name, '.') ~ '@veldane.example'"}
      hire_date:
        role: date
        make: "day('2012-01-09', '2021-10-29')"
        wording: {having: ["hired {}"], most: [most recently hired], least: [longest-serving]}

  investigators:
    wording: {called: [researcher], person: true}
    rows: {each: site, count: "integer(2, 4)"}
    relations:
      site: {table: sites, wording: {asked: ["the research centre that employs {}"], having: ["based at {}"]}}
      fellowship_site:
        table: sites
        wording: {called: [fellowship host], asked: ["the research centre that hosted the fellowship of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', locales[site.country]) ~ ' ' ~ fake('last_name', locales[site.country])"
      site_id: {}
      publications:
        role: measure
        type: integer
        phrase: publication count
        make: "2 + skewed(24, 0.8)"
        wording: {called: [number of papers], having: ["with {} published papers"], most: [most published]}
      fellowship_site_id: {withheld: true}

  trials:
    wording: {called: [clinical trial]}
    rows: 20
    relations:
      compound:
        table: compounds
        wording: {asked: ["the molecule tested in {}"], having: ["designed to test {}"]}
      safety_chair:
        table: investigators
        wording: {asked: ["the researcher who chairs the safety board of {}"]}
    let:
      visit_count: "{'Phase 1': 3, 'Phase 2': 5, 'Phase 3': 6}[phase]"
      last_entry: "start_date + days(270)"
      closes: "last_entry + days(schedule[visit_count - 1][1] + 30)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(acronyms) ~ '-' ~ phase[-1] ~ integer(10, 49)"}
      compound_id: {make: "(n - 1) % rows('compounds') | length + 1"}
      phase:
        role: category
        # A compound's second trial is a phase further on than its first, and starts after that has ended.
        make: "'Phase ' ~ (1 + compound_id % 2 + (n != compound_id))"
        wording: {called: [development stage], having: ["in {}"]}
      indication:
        role: category
        make: "indications[compound.therapy_area][compound_id // 7 % 2]"
        wording: {called: [target disease], having: ["aimed at {}"]}
      start_date:
        role: date
        make: "day('2022-01-10', '2023-06-30') if n == compound_id else day('2024-09-01', '2025-10-15')"
        wording: {called: [launch date], having: ["launched {}"], most: [most recently launched]}
      end_date:
        role: date
        make: "closes if closes <= today else none"
        wording: {called: [closing date], having: ["closed {}"]}
      status:
        role: category
        make: "'Completed' if end_date else 'Recruiting' if last_entry > today else 'In follow-up'"
        wording: {having: ["listed as {}"]}
      budget:
        role: amount
        type: integer
        unit: EUR
        make: "integer(60, 110) * 10000 * {'Phase 1': 1, 'Phase 2': 3, 'Phase 3': 7}[phase]"
        wording: {called: [funding], having: ["funded with {}"], most: [best-funded]}
      safety_chair_id: {withheld: true}

  arms:
    wording: {called: [treatment group]}
    rows: {each: trial, count: "2 if trial.phase == 'Phase 3' else 3"}
    relations:
      trial: {table: trials, wording: {asked: ["the trial that includes {}"], having: ["included in {}"]}}
    columns:
      id: {}
      name: {role: name, make: "trial.name ~ ' arm ' ~ 'ABC'[nth - 1]"}
      trial_id: {}
      treatment:
        role: category
        make: "['Placebo', 'Standard dose', 'High dose'][nth - 1]"
        wording: {called: [regimen], having: ["on the {} regimen"]}
      # Doses of different compounds cannot be compared.
      dose:
        type: integer
        unit: mg
        make: "none if nth == 1 else trial.compound.doses[nth - 2]"
        wording: {called: [dosage]}

  activations:
    description: The opening of a site for a trial.
    wording: {called: [site activation]}
    rows: {each: trial, count: "{'Phase 1': 2, 'Phase 2': 4, 'Phase 3': 7}[trial.phase]"}
    key: [trial_id, site_id]
    relations:
      trial: {table: trials, wording: {having: ["arranged for {}"]}}
      site: {table: sites, wording: {having: ["arranged at {}"]}}
      investigator:
        table: investigators
        wording: {called: [principal investigator], having: ["led by {}"]}
    columns:
      trial_id: {}
      site_id: {unique: [trial_id], make: "pick(rows('sites'), skew=0.3)"}
      investigator_id: {make: "pick(rows('investigators', site_id=site_id))"}
      activation_date:
        role: date
        make: "trial.start_date + days(0 if nth == 1 else integer(3, 60))"
        wording: {called: [date of activation], having: ["completed {}"]}

  participants:
    wording: {person: true, called: [subject]}
    rows:
      each: trial
      count: >-
        integer(14, 20) * {'Phase 1': 1, 'Phase 2': 3, 'Phase 3': 6}[trial.phase]
        * min(270, (today - trial.start_date).days) // 270
    relations:
      trial: {table: trials, wording: {having: ["enrolled in {}"]}}
      arm: {table: arms, wording: {asked: ["the arm allotted to {}"], having: ["randomised to {}"]}}
      site: {table: sites, wording: {asked: ["the site that recruited {}"], having: ["recruited at {}"]}}
    let:
      opening: "pick(rows('activations', trial_id=trial_id), skew=0.3)"
      choices: "rows('arms', trial_id=trial_id)"
      course: "schedule[trial.visit_count - 1][1]"
      leaves: "enrolment_date + days(integer(5, course - 5)) if chance(0.14) else none"
      has_left: "leaves is not none and leaves <= today"
      last_seen: "leaves if has_left else min(today, enrolment_date + days(course))"
      baseline: "integer(45, 85)"
      response: "normal([0.1, 0.28, 0.4][arm.nth - 1], 0.15)"
      pressure: "normal(152 if trial.indication == 'Hypertension' else 126, 10)"
    columns:
      id: {}
      subject_number: {role: code, make: "'S%03d-%03d' % (100 + trial_id, nth)"}
      trial_id: {}
      arm_id: {make: "choices[nth % choices | length]"}
      site_id: {make: opening.site_id}
      sex: {role: category, make: "pick(['Female', 'Male'])", wording: {having: ["recorded as {}"]}}
      age:
        role: measure
        type: integer
        unit: years
        description: At enrolment.
        make: "normal(50, 12, 18, 80)"
        wording: {called: [age at entry], having: ["aged {} at entry"]}
      enrolment_date:
        role: date
        make: "day(opening.activation_date, min(today, trial.last_entry))"
        wording: {called: [entry date], having: ["randomised {}"], most: [most recently enrolled]}
      status:
        role: category
        make: >-
          'Withdrawn' if has_left else 'Completed' if enrolment_date + days(course) <= today else 'Active'
        wording: {called: [disposition], having: ["listed as {}"]}
      withdrawal_reason:
        withheld: true
        make: >-
          pick(['a house move', 'the travel burden', 'lack of benefit', 'work commitments', 'family illness'])
          if has_left else none
        wording: {asked: ["the reason for the withdrawal of {}"]}

  visits:
    wording: {called: [study visit]}
    rows: {each: participant, count: participant.trial.visit_count}
    key: [participant_id, visit_number]
    relations:
      participant: {table: participants, wording: {having: ["booked for {}"]}}
    let:
      is_last: "nth == participant.trial.visit_count"
    columns:
      participant_id: {}
      visit_number: {make: nth}
      timepoint:
        role: category
        make: "schedule[nth - 1][0]"
        wording: {having: ["at the {} timepoint"]}
      planned_date:
        role: date
        make: "participant.enrolment_date + days(schedule[nth - 1][1])"
        wording: {called: [target date], having: ["due {}"]}
      actual_date:
        role: date
        make: >-
          none if status != 'Attended' else planned_date if nth == 1
          else min(participant.last_seen, planned_date + days(integer(-3, 3)))
        wording: {called: [attendance date], having: ["held {}"]}
      status:
        role: category
        make: >-
          ('Cancelled' if participant.has_left else 'Scheduled') if planned_date > participant.last_seen
          else 'Missed' if nth > 1 and not is_last and chance(0.06) else 'Attended'
        wording: {having: ["marked {}"]}
      symptom_score:
        role: measure
        type: integer
        description: From 0 for no symptoms to 100 for the worst.
        make: >-
          normal(participant.baseline * (1 - participant.response * (nth - 1) / 5), 4, 0, 100)
          if actual_date else none
        wording: {called: [symptom rating], having: ["with a symptom rating of {}"]}
      systolic_pressure:
        role: measure
        type: integer
        unit: mmHg
        make: "normal(participant.pressure, 6) if actual_date else none"
        wording: {called: [systolic reading], having: ["with a systolic reading of {}"]}

  adverse_events:
    wording: {called: [adverse event report]}
    rows: {each: participant, count: "pick({0: 6, 1: 4, 2: participant.arm.nth, 3: 0.4})"}
    relations:
      participant:
        table: participants
        wording: {asked: ["the subject affected in {}"], having: ["filed for {}"]}
      assessor:
        table: investigators
        wording: {called: [independent assessor], asked: ["the researcher who independently assessed {}"]}
    let:
      ends: "onset_date + days(1 + round(skewed(5, 1)))"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'AE-' ~ onset_date.year % 100 ~ pattern('-#####')"}
      participant_id: {}
      term:
        role: category
        unique: [participant_id]
        make: "pick(events, skew=0.6)"
        wording: {called: [event term], having: ["coded as {}"]}
      severity:
        role: category
        make: "pick({'Mild': 12, 'Moderate': 6, 'Severe': 0 if term == 'Common cold' else 2})"
        wording: {called: [intensity], having: ["graded {}"]}
      causality:
        role: category
        make: >-
          'Unrelated' if term in ['Common cold', 'Back pain']
          else pick({'Unrelated': 3, 'Possible': 3, 'Probable': participant.arm.nth - 0.5})
        wording: {called: [relatedness], having: ["with a relatedness of {}"]}
      is_serious: {role: flag, make: "severity == 'Severe' and chance(0.4)"}
      onset_date:
        role: date
        make: "day(participant.enrolment_date, participant.last_seen)"
        wording: {called: [date of onset], having: ["with onset {}"], most: [most recent], least: [earliest]}
      resolution_date:
        role: date
        make: "ends if ends <= today else none"
        wording: {called: [recovery date], having: ["resolved {}"]}
      assessor_id:
        withheld: true
        make: >-
          pick(rows('investigators', site_id=participant.site_id % rows('sites') | length + 1))
          if severity == 'Severe' else none

glossary:
  fast-track event: {table: adverse_events, column: severity, value: Severe, document: safety-reporting.md}
  recheck visit: {table: visits, column: systolic_pressure, test: above, value: 160,
                  document: safety-reporting.md}
  deviation visit: {table: visits, column: status, value: Missed, document: trial-conduct.md}
  silver participant: {table: participants, column: age, test: above, value: 65, document: trial-conduct.md}
  flagship trial: {table: trials, column: budget, test: above, value: 3000000, document: trial-conduct.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  withdraw_participant:
    description: Withdraw an active participant from their trial, and cancel their scheduled visits.
    parameters:
      subject_number: {refers_to: participants.subject_number}
    let: >-
      SELECT id AS participant_id, status, (SELECT count(*) FROM visits WHERE participant_id = participants.id
      AND status = 'Scheduled') AS visits_left FROM participants WHERE subject_number = :subject_number
    requires:
      - sql: SELECT :status = 'Active'
        error: "{subject_number} is {status}, not active."
    policy:
      - sql: SELECT :visits_left <> 1
        rule: A participant with exactly one scheduled visit left is withdrawn only by the medical monitor.
        unless:
          sql: >-
            SELECT EXISTS (SELECT 1 FROM adverse_events WHERE participant_id = :participant_id AND severity <>
            'Mild')
          rule: A participant who has had a Moderate or Severe adverse event may be withdrawn at any point.
    do:
      - UPDATE participants SET status = 'Withdrawn' WHERE id = :participant_id
      - UPDATE visits SET status = 'Cancelled' WHERE participant_id = :participant_id AND status = 'Scheduled'
    returns: SELECT subject_number, status FROM participants WHERE id = :participant_id
    examples: SELECT subject_number FROM participants WHERE status = 'Active' OR id % 50 = 0
    asked:
      - withdraw {subject_number} from the trial
      - record the withdrawal of {subject_number}
    in_bulk:
      - words: every active participant at {site}
        where: {status: Active}
        asked: withdraw {subject_number}, as the site is closing
        whole: true
      - words: every active participant in {trial}
        where: {status: Active}
        asked: withdraw {subject_number}, as the trial has been stopped
        whole: true

  reschedule_visit:
    description: Change the planned date of a participant's scheduled visit.
    parameters:
      subject_number: {refers_to: participants.subject_number}
      timepoint: {enum: [Week 2, Week 4, Week 8, Week 12, Week 24]}
      new_date: {type: date}
    let:
      - SELECT id AS participant_id, enrolment_date FROM participants WHERE subject_number = :subject_number
      - >-
        SELECT visit_number, status AS visit_status, planned_date, date(:enrolment_date, (7 *
        substr(timepoint, 6)) || ' days') AS target_date FROM visits
        WHERE participant_id = :participant_id AND timepoint = :timepoint
    requires:
      - sql: SELECT :visit_status = 'Scheduled'
        error: "{subject_number} has no scheduled {timepoint} visit."
      - sql: SELECT :new_date > date('now') AND :new_date <> :planned_date
        error: The new date must be after today, and differ from the planned one.
    policy:
      - sql: SELECT abs(julianday(:new_date) - julianday(:target_date)) <= 3
        rule: >-
          A visit stays within 3 days, either way, of its protocol date, which is the enrolment date plus the
          timepoint's number of weeks.
        claim: >-
          Could you move {subject_number}'s {timepoint} visit to {new_date}? That's still inside the visit
          window.
    do:
      - >-
        UPDATE visits SET planned_date = :new_date
        WHERE participant_id = :participant_id AND visit_number = :visit_number
    returns: >-
      SELECT planned_date FROM visits WHERE participant_id = :participant_id AND visit_number = :visit_number
    examples: >-
      SELECT p.subject_number, v.timepoint, date(v.planned_date, CASE (p.id + v.visit_number) % 5 WHEN 0 THEN
      -2 WHEN 1 THEN 1 WHEN 2 THEN 3 WHEN 3 THEN 4 ELSE 6 END || ' days') AS new_date
      FROM visits v JOIN participants p ON p.id = v.participant_id WHERE v.status = 'Scheduled'
    asked:
      - move {subject_number}'s {timepoint} visit to {new_date}
      - reschedule the {timepoint} visit for {subject_number} to {new_date}
      - reschedule {subject_number}'s {timepoint} visit

  report_adverse_event:
    description: Record a new adverse event that is not serious, for an active participant.
    parameters:
      subject_number: {refers_to: participants.subject_number}
      term:
        enum:
          - Back pain
          - Common cold
          - Diarrhoea
          - Dizziness
          - Fatigue
          - Headache
          - Insomnia
          - Nausea
          - Raised liver enzymes
          - Rash
        said:
          Back pain: [back pain]
          Common cold: [common cold]
          Diarrhoea: [diarrhoea]
          Dizziness: [dizziness]
          Fatigue: [fatigue]
          Headache: [headache]
          Insomnia: [insomnia]
          Nausea: [nausea]
          Raised liver enzymes: [raised liver enzymes]
          Rash: [rash]
      severity: {enum: [Mild, Moderate, Severe], said: {Mild: [mild], Moderate: [moderate], Severe: [severe]}}
      causality:
        enum: [Unrelated, Possible, Probable]
        said:
          Unrelated: [unrelated]
          Possible: [possibly related]
          Probable: [probably related]
      onset_date: {type: date}
    let: >-
      SELECT id AS participant_id, status, enrolment_date FROM participants
      WHERE subject_number = :subject_number
    requires:
      - sql: SELECT :status = 'Active'
        error: "{subject_number} is {status}, and events are recorded only for active participants."
      - sql: SELECT :onset_date BETWEEN :enrolment_date AND date('now')
        error: The onset must be from {enrolment_date}, the day of enrolment, to today.
    policy:
      - sql: SELECT :severity <> 'Severe' OR :onset_date >= date('now', '-1 days')
        rule: >-
          A Severe event whose onset was before yesterday has missed its 24-hour report, and is recorded only
          by the safety desk.
    do:
      - >-
        INSERT INTO adverse_events (reference, participant_id, term, severity, causality, is_serious,
        onset_date)
        VALUES ((SELECT printf('AE-25-%06d', 100001 + max(id)) FROM adverse_events), :participant_id, :term,
        :severity, :causality, 0, :onset_date) RETURNING id AS new_id
    returns: >-
      SELECT reference, participant_id, term, severity, causality, is_serious, onset_date FROM adverse_events
      WHERE id = :new_id
    examples: >-
      SELECT subject_number, CASE id % 7 WHEN 0 THEN 'Headache' WHEN 1 THEN 'Nausea' WHEN 2 THEN 'Rash' WHEN 3
      THEN 'Fatigue' WHEN 4 THEN 'Dizziness' WHEN 5 THEN 'Insomnia' ELSE 'Diarrhoea' END AS term, CASE id % 3
      WHEN 0 THEN 'Mild' WHEN 1 THEN 'Moderate' ELSE 'Severe' END AS severity, CASE id / 3 % 3 WHEN 0 THEN
      'Unrelated' WHEN 1 THEN 'Possible' ELSE 'Probable' END AS causality, date('now', -(id % 5) || ' days')
      AS onset_date FROM participants WHERE status = 'Active' OR id % 70 = 0
    asked:
      - >-
        record an adverse event for {subject_number} ({severity} {term}, onset {onset_date}, {causality} to
        the treatment)
      - >-
        log an adverse event for {subject_number}: {severity} {term} that began on {onset_date}, {causality}
        to the treatment
      - record an adverse event for {subject_number} ({severity} {term}, {causality} to the treatment)

  resolve_adverse_event:
    description: Record the day on which an adverse event resolved.
    parameters:
      event_reference: {refers_to: adverse_events.reference}
      resolution_date: {type: date}
    let: >-
      SELECT e.id AS event_id, e.onset_date, e.resolution_date AS resolved_on
      FROM adverse_events e JOIN participants p ON p.id = e.participant_id JOIN trials t ON t.id = p.trial_id
      WHERE e.reference = :event_reference
    requires:
      - sql: SELECT :resolved_on IS NULL
        error: "{event_reference} resolved on {resolved_on}."
      - sql: SELECT :resolution_date BETWEEN :onset_date AND date('now')
        error: The date must be from the onset, {onset_date}, to today.
    do:
      - UPDATE adverse_events SET resolution_date = :resolution_date WHERE id = :event_id
    returns: SELECT reference, resolution_date FROM adverse_events WHERE id = :event_id
    examples: >-
      SELECT reference AS event_reference, max(onset_date, date('now', -(id % 3) || ' days')) AS
      resolution_date FROM adverse_events WHERE resolution_date IS NULL OR id % 200 = 0
    asked:
      - mark {event_reference} as resolved on {resolution_date}
      - record that {event_reference} cleared up on {resolution_date}
      - enter the resolution date for {event_reference}

  regrade_adverse_event:
    description: Change the severity of an adverse event.
    parameters:
      event_reference: {refers_to: adverse_events.reference}
      severity: {enum: [Mild, Moderate, Severe], said: {Mild: [mild], Moderate: [moderate], Severe: [severe]}}
    let: >-
      SELECT e.id AS event_id, e.severity AS old_severity, e.is_serious, e.onset_date, t.status AS
      trial_status
      FROM adverse_events e JOIN participants p ON p.id = e.participant_id JOIN trials t ON t.id = p.trial_id
      WHERE e.reference = :event_reference
    requires:
      - sql: SELECT :severity <> :old_severity
        error: "{event_reference} is already graded {severity}."
      - sql: SELECT NOT :is_serious
        error: "{event_reference} is flagged as serious, so its grade is locked."
    policy:
      - sql: SELECT :onset_date >= date('now', '-120 days')
        rule: An event is regraded at most 120 days after its onset.
        unless:
          sql: SELECT :severity = 'Severe' AND :trial_status <> 'Completed'
          rule: An event of any age may be raised to Severe if its trial is not Completed.
        replaces:
          sql: SELECT :onset_date >= date('now', '-45 days')
          rule: An event is regraded at most 45 days after its onset.
          since: 2025-08-18
    do:
      - UPDATE adverse_events SET severity = :severity WHERE id = :event_id
    returns: SELECT reference, severity FROM adverse_events WHERE id = :event_id
    examples: >-
      SELECT reference AS event_reference, s.value AS severity
      FROM adverse_events e, json_each('["Mild", "Moderate", "Severe"]') s
      WHERE s.value <> e.severity AND onset_date >= date('now', '-220 days')
    asked:
      - regrade {event_reference} as {severity}
      - change the severity of {event_reference} to {severity}
      - correct the severity of {event_reference}

  assign_monitor:
    description: Give a site to another monitor.
    parameters:
      site_name: {refers_to: sites.name}
      monitor_name: {refers_to: monitors.name}
    let:
      - SELECT id AS site_id, monitor_id AS old_monitor_id FROM sites WHERE name = :site_name
      - SELECT id AS monitor_id, hire_date FROM monitors WHERE name = :monitor_name
    requires:
      - sql: SELECT :monitor_id <> :old_monitor_id
        error: "{monitor_name} already monitors {site_name}."
    policy:
      - sql: >-
          SELECT :hire_date < '2016-01-01' OR (SELECT count(*) <= 5 FROM participants WHERE site_id = :site_id
          AND status = 'Active')
        rule: A site with more than five active participants goes only to a monitor hired before 2016.
    do:
      - UPDATE sites SET monitor_id = :monitor_id WHERE id = :site_id
    returns: SELECT name, monitor_id FROM sites WHERE id = :site_id
    examples: >-
      SELECT s.name AS site_name, m.name AS monitor_name FROM sites s JOIN monitors m ON m.id <> s.monitor_id
    asked:
      - make {monitor_name.bare} the monitor for {site_name}
      - assign {monitor_name} to monitor {site_name}
      - assign a new monitor to {site_name}

described:
  adverse_events:
    one:
      - "{participant}'s {onset_date.latest} adverse event"
      - "{participant}'s adverse event"
      - the {term.lower} reported for {participant}

requests:
  put_off_next_visit:
    tests: [find_target]
    cases: >-
      SELECT p.subject_number, p.id AS participant_id, v.timepoint, min(v.planned_date) AS planned_date, 2 +
      p.id % 3 AS days FROM visits v JOIN participants p ON p.id = v.participant_id
      WHERE v.status = 'Scheduled' GROUP BY p.id
    asked:
      - >-
        Participant {subject_number} can't make their next scheduled visit, and asks to come {days} days
        later. Please move it.
    reads: ["participants.subject_number = :subject_number", "visits.participant_id = :participant_id"]
    calls:
      - reschedule_visit: >-
          SELECT :subject_number AS subject_number, :timepoint AS timepoint, date(:planned_date, :days ||
          ' days') AS new_date

  close_site:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT s.name AS site, s.id AS site_id, t.name AS trial, t.id AS trial_id, a.value AS age
      FROM participants p JOIN sites s ON s.id = p.site_id JOIN trials t ON t.id = p.trial_id,
      json_each('[35, 40, 45, 50]') a WHERE p.status = 'Active' AND p.age >= a.value
      GROUP BY s.id, t.id, a.value HAVING count(*) BETWEEN 5 AND 18
    asked:
      - >-
        The ethics committee for {site} has ruled that nobody who was {age} or older at enrolment may continue
        in {trial} there. Withdraw each such active participant, except any that the handbook leaves to the
        medical monitor.
    reads: ["sites.name = :site", "trials.name = :trial", "participants.site_id = :site_id"]
    calls:
      - withdraw_participant: >-
          SELECT subject_number FROM participants
          WHERE site_id = :site_id AND trial_id = :trial_id AND status = 'Active' AND age >= :age
