version: 1
catalogue: 1
title: Call centre
topic: support
description: >-
  Four weeks of calls, half-hourly queue figures and quality checks at Brindlebeck Water, a fictional
  utility, in November 2025.
dashboard:
  size: 120
  omit:
    - percent_of_skills_by_queue
    - count_skills_by_queue
    - rank_queues_by_interval_count
    - percent_of_intervals_by_queue
    - count_intervals_by_queue
    - count_intervals_per_start_month
    - compare_interval_count_by_queue
    - get_ratio_of_intervals_by_queue
    - list_intervals_by_start_year_and_queue
    - rank_teams_by_agent_count
    - count_intervals_by_start_time_range
    - get_ratio_of_evaluations_by_call_queue
    - get_interval_with_max_service_level
    - percent_of_accreditations_by_agent_queue
    - count_accreditations_per_agent_queue
    - count_evaluations_by_verdict_agent_and_assessor

constants:
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday]
  load_by_weekday: [1.2, 1.05, 1, 0.95, 0.85]
  # For each half-hour from 08:00.
  load_by_slot: [0.6, 0.85, 1.15, 1.35, 1.4, 1.3, 1.2, 1.1, 1.15, 1.2, 1.1, 1, 0.95, 0.9, 0.9, 0.95, 0.9, 0.8,
                 0.65, 0.5]
  reasons:
    Billing: [Bill query, Bill query, Meter reading, Card payment, Card payment, Refund]
    Leaks and Supply: [Leak report, Leak report, Low pressure, No water, Discoloured water]
    Moving Home: [Moving in, Moving in, Moving out, Moving out, Meter reading]
    Payment Support: [Payment plan, Payment plan, Social tariff, Card payment]
  usual_talk: {Bill query: 290, Meter reading: 120, Card payment: 150, Refund: 240, Leak report: 260,
               Low pressure: 230, No water: 190, Discoloured water: 220, Moving in: 340, Moving out: 280,
               Payment plan: 400, Social tariff: 420}

tables:
  skills:
    wording: {called: [competency]}
    rows:
      - [Account Billing, 30]
      - [Fault Triage, 36]
      - [Change of Occupier, 18]
      - [Debt Advice, 42]
      - [Complaint Handling, 14]
      - [Vulnerable Customers, 12]
      - [Smart Meters, 8]
      - [Text Relay, 4]
      - [Business Accounts, 21]
    relations:
      queue:
        table: queues
        sparse: true
        wording: {asked: ["the phone line that requires {}"], having: ["required for {}"]}
      course_provider:
        table: colleges
        wording: {asked: ["the college that runs the course for {}"]}
    columns:
      id: {}
      name: {role: name}
      course_length:
        role: measure
        type: integer
        unit: hours
        wording: {called: [training time], having: ["with {} of training"]}
      queue_id: {make: "n if n <= 4 else none"}
      course_provider_id: {withheld: true, make: "pick(rows('colleges'))"}

  colleges:
    wording: {called: [training provider]}
    rows:
      - [Aldermoss College, Preston, 420]
      - [Cravenhowe Institute, Lancaster, 560]
      - [Ribbleholt Academy, Blackburn, 385]
      - [Fellgate Training, Kendal, 610]
      - [Wyresands College, Blackpool, 455]
    relations:
      partner_team:
        table: teams
        wording: {asked: ["the team that hosts work placements from {}"]}
    columns:
      id: {}
      name: {role: name}
      town: {}
      day_rate:
        role: measure
        type: integer
        unit: GBP
        wording: {called: [daily fee], having: ["paid {} a day"], most: [most expensive], least: [cheapest]}
      founding_year:
        role: year
        withheld: true
        make: "integer(1948, 2004)"
        wording: {asked: ["the year in which {} was founded"]}
      partner_team_id: {withheld: true, make: "pick(rows('teams'))"}

  queues:
    wording: {called: [phone line]}
    rows: [[Billing], [Leaks and Supply], [Moving Home], [Payment Support]]
    relations:
      greeting_voice:
        table: agents
        wording: {asked: ["the adviser who recorded the greeting for {}"]}
    columns:
      id: {}
      name: {role: name}
      menu_option: {type: integer, make: n}
      hold_music:
        withheld: true
        unique: true
        make: >-
          pick(['Slow', 'Morning', 'Upland', 'Silver']) ~ ' ' ~ pick(['Weir', 'Tarn', 'Ripples', 'Ford'])
        wording: {asked: ["the tune played to callers waiting on {}"]}
      greeting_voice_id: {withheld: true, make: "pick(rows('agents'))"}

  teams:
    rows: [[Kingfisher, 1], [Dipper, 1], [Otter, 2], [Grayling, 2], [Mayfly, 3], [Heron, 4]]
    relations:
      queue: {table: queues, wording: {asked: ["the phone line answered by {}"], having: ["assigned to {}"]}}
    columns:
      id: {}
      name: {role: name}
      queue_id: {}
      motto:
        withheld: true
        unique: true
        make: >-
          pick(['Listen first', 'Own it', 'Once and done', 'Keep it flowing', 'Calm and clear',
          'No caller forgotten', 'Plain words', 'Steady does it'])
        wording: {called: [slogan]}

  agents:
    wording: {called: [adviser], person: true}
    rows: 61
    let:
      queue_number: team.queue_id
      pace: number(0.82, 1.18)
      polish: integer(74, 92)
    relations:
      team: {table: teams, wording: {asked: ["the team that {} belongs to"], having: ["on the roster of {}"]}}
      induction_college:
        table: colleges
        wording: {asked: ["the college that gave induction training to {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      extension: {make: "4100 + n"}
      team_id: {make: "(n - 1) % 6 + 1"}
      day_off:
        sparse: true
        description: The weekday not worked, for those on a four-day week.
        make: "pick(weekdays) if (n - 1) // 6 % 4 == 3 else none"
      hire_date:
        role: date
        make: "day('2016-01-04', '2025-05-30')"
        wording:
          called: [start date]
          having: ["hired {}"]
          most: [most recently hired]
          least: [longest-serving]
      previous_job:
        withheld: true
        make: >-
          pick(['hotel receptionist', 'bank cashier', 'travel agent', 'care worker', 'taxi dispatcher',
          'library assistant', 'barista'])
        wording: {called: [former occupation], asked: ["the job that {} held before joining us"]}
      induction_college_id: {withheld: true, make: "pick(rows('colleges'))"}

  agent_skills:
    noun: accreditation
    key: [agent_id, skill_id]
    rows: {each: agent, count: "integer(1, 4)"}
    relations:
      agent: {table: agents, wording: {having: ["held by {}"]}}
      skill: {table: skills, wording: {having: ["earned in {}"]}}
    columns:
      agent_id: {}
      skill_id: {unique: [agent_id], make: "agent.team.queue_id if nth == 1 else pick(rows('skills'))"}
      level:
        role: category
        make: "pick({'Basic': 0 if nth == 1 else 4, 'Proficient': 4, 'Expert': 2})"
        wording: {called: [proficiency], having: ["at {} level"]}

  intervals:
    description: One queue's figures for one half-hour.
    wording: {called: [half-hour period]}
    key: [queue_id, start_time]
    rows: {each: queue, count: "400"}
    let:
      weekday: (nth - 1) // 20 % 5
      roster: >-
        previous.roster if (nth - 1) % 20
        else rows('agents', queue_number=queue_id) | rejectattr('day_off', 'eq', weekdays[weekday]) | list
      expected: roster | length * load_by_slot[(nth - 1) % 20] * load_by_weekday[weekday]
      # At under two calls an agent, each is free again before their turn comes round.
      volume: normal(expected, expected * 0.2, 1, roster | length * 1.9) | int
      usual_wait: 2 + 11 * (volume / roster | length) ** 2
      waits: rows('calls', period=n) | selectattr('agent_id') | map(attribute='wait_time') | list
    relations:
      queue: {table: queues, wording: {having: ["recorded for {}"]}}
    columns:
      queue_id: {}
      start_time:
        role: date
        make: >-
          midnight('2025-11-03') + days((nth - 1) // 100 * 7 + weekday) + minutes(480 + (nth - 1) % 20 * 30)
        wording: {having: ["begun {}"]}
      service_level:
        role: measure
        unit: percent
        description: The share of offered calls that were answered within 20 seconds.
        make: "round(100 * (waits | select('le', 20) | list | length) / volume, 1)"
        wording: {having: ["with a service level of {}"]}
      offered_calls:
        role: amount
        type: integer
        phrase: offered volume
        make: volume
        wording: {called: [number of calls offered], having: ["with {} calls offered"], most: [busiest]}
      abandoned_calls:
        role: amount
        type: integer
        phrase: abandoned volume
        make: "volume - waits | length"
        wording: {called: [number of abandoned calls], having: ["with {} calls abandoned"]}
      forecast_calls:
        role: amount
        type: integer
        phrase: forecast volume
        make: expected
        wording: {called: [predicted number of calls], having: ["with {} calls forecast"]}

  calls:
    key: [reference]
    rows: {each: interval, count: interval.volume}
    let:
      period: interval.n
    relations:
      interval: {table: intervals, columns: [queue_id, interval_start], wording: {having: ["counted in {}"]}}
      queue: {table: queues, wording: {having: ["routed to {}"]}}
      agent:
        table: agents
        wording: {called: [handler], asked: ["the adviser who answered {}"], having: ["answered by {}"]}
    columns:
      reference: {role: code, make: "'C' ~ (7100000 + n)"}
      queue_id: {}
      interval_start: {}
      arrival_time:
        role: date
        make: "interval_start + minutes((nth - number(0.5, 1)) * 1800 // interval.volume / 60)"
        wording: {having: ["received {}"], most: [most recent], least: [earliest]}
      agent_id: {make: "none if chance(wait_time / 450) else interval.roster[n % interval.roster | length]"}
      wait_time:
        role: measure
        type: integer
        unit: seconds
        make: "1 + min(skewed(interval.usual_wait, 0.9), 230)"
        wording: {called: [queuing time], having: ["kept waiting for {}"]}
      talk_time:
        role: amount
        type: integer
        unit: seconds
        make: "min(skewed(usual_talk[reason] * agent.pace, 0.3), 780 - wait_time) if reason else none"
        wording: {called: [conversation length], having: ["with {} of conversation"]}
      reason:
        role: category
        make: "pick(reasons[queue.name]) if agent_id else none"
        wording: {called: [wrap-up code], having: ["coded as {}"]}
      outcome:
        role: category
        make: "pick({'Resolved': 16, 'Follow-up': 3, 'Complaint': 0.5}) if agent_id else 'Abandoned'"
        wording: {called: [result], having: ["logged as {}"]}

  assessors:
    wording: {called: [quality coach], person: true}
    rows: 6
    relations:
      former_team:
        table: teams
        wording: {asked: ["the team in which {} used to take calls"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      former_team_id: {withheld: true, make: "pick(rows('teams'))"}

  evaluations:
    wording: {called: [quality check]}
    rows: 800
    let:
      heard: date(call.arrival_time) + days(integer(1, 9))
    relations:
      call: {table: calls, columns: [call_reference], wording: {asked: ["the call assessed in {}"]}}
      agent: {table: agents, wording: {asked: ["the adviser assessed in {}"], having: ["recorded against {}"]}}
      assessor:
        table: assessors
        wording: {asked: ["the quality coach who marked {}"], having: ["marked by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'QA-' ~ (3200 + n)"}
      call_reference: {unique: true, make: "pick(rows('calls', agent_id=agent_id))"}
      agent_id: {make: "pick(rows('agents'))"}
      assessor_id: {make: "pick(rows('assessors'), skew=0.3)"}
      review_date:
        role: date
        make: "heard + days(2 if heard.weekday() > 4 else 0)"
        wording: {having: ["carried out {}"], most: [most recent], least: [earliest]}
      score:
        role: measure
        type: integer
        unit: points
        make: "normal(agent.polish - (12 if call.outcome == 'Complaint' else 0), 8, 35, 100)"
        wording: {called: [mark], having: ["with a mark of {}"], most: [best-scoring], least: [worst-scoring]}
      verdict:
        role: category
        make: "'Fail' if score < 70 else 'Pass' if score < 92 else 'Distinction'"
        wording: {called: [grade], having: ["graded {}"]}
      coaching_point:
        withheld: true
        make: >-
          pick(['checking identity', 'avoiding jargon', 'summarising next steps', 'showing empathy',
          'explaining silences', 'writing fuller notes']) if score < 80 else none
        wording: {asked: ["the coaching point agreed after {}"]}

glossary:
  cold-tea call: {table: calls, column: wait_time, test: above, value: 120, document: wallboard-terms.md}
  marathon call: {table: calls, column: talk_time, test: above, value: 600, document: wallboard-terms.md}
  red interval: {table: intervals, column: service_level, test: below, value: 40,
                 document: wallboard-terms.md}
  flood interval: {table: intervals, column: offered_calls, test: above, value: 28,
                   document: wallboard-terms.md}
  gold-star evaluation: {table: evaluations, column: verdict, value: Distinction, document: quality-policy.md}

now: 2025-12-09T18:00:00
write_tools: false

actions:
  evaluate_call:
    description: Record today's marking of an answered call. The verdict follows from the score.
    parameters:
      call_reference: {refers_to: calls.reference}
      assessor_name: {refers_to: assessors.name}
      score: {type: integer, minimum: 0, maximum: 100}
    let: SELECT agent_id, date(arrival_time) AS call_date FROM calls WHERE reference = :call_reference
    requires:
      - sql: SELECT :agent_id IS NOT NULL
        error: Call {call_reference} was abandoned, so there is nothing to mark.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM evaluations WHERE call_reference = :call_reference)
        error: Call {call_reference} has already been evaluated.
    policy:
      - sql: SELECT :call_date >= date('now', '-14 days')
        rule: A call is marked at most 14 days after the day on which it arrived.
    do:
      - >-
        INSERT INTO evaluations (reference, call_reference, agent_id, assessor_id, review_date, score,
        verdict)
        VALUES ((SELECT 'QA-' || (3201 + max(id)) FROM evaluations), :call_reference, :agent_id, (SELECT id
        FROM assessors WHERE name = :assessor_name), date('now'), :score, CASE WHEN :score < 70 THEN 'Fail'
        WHEN :score < 92 THEN 'Pass' ELSE 'Distinction' END) RETURNING id AS new_id
    returns: >-
      SELECT reference, call_reference, agent_id, assessor_id, review_date, score, verdict FROM evaluations
      WHERE id = :new_id
    examples: >-
      SELECT c.reference AS call_reference, a.name AS assessor_name, 60 + c.wait_time * 7 % 39 AS score
      FROM calls c JOIN assessors a ON a.id = 1 + c.wait_time % 6
      WHERE c.arrival_time >= '2025-11-21' AND c.reference LIKE '%7'
    asked:
      - record the score of {score} that {assessor_name.bare} gave {call_reference}
      - record that {assessor_name.bare} evaluated {call_reference} and gave it a score of {score}
      - enter {assessor_name.bare}'s evaluation of {call_reference}

  rescore_evaluation:
    description: Change an evaluation's score after an appeal. The verdict follows from the new score.
    parameters:
      evaluation_reference: {refers_to: evaluations.reference}
      score: {type: integer, minimum: 0, maximum: 100}
    let: >-
      SELECT id AS evaluation_id, score AS old_score, verdict FROM evaluations
      WHERE reference = :evaluation_reference
    requires:
      - sql: SELECT :score <> :old_score
        error: The score is already {score}.
    policy:
      - sql: SELECT abs(:score - :old_score) <= 8
        rule: An appeal moves a score by at most 8 points, up or down.
        claim: The score on {evaluation_reference} is only a few points out. Could you change it to {score}?
        unless:
          sql: SELECT :verdict = 'Fail'
          rule: An evaluation whose verdict is Fail may be moved by any number of points.
        replaces:
          sql: SELECT abs(:score - :old_score) <= 4
          rule: An appeal moves a score by at most 4 points, up or down.
          since: 2025-11-17
    do:
      - >-
        UPDATE evaluations SET score = :score, verdict = CASE WHEN :score < 70 THEN 'Fail' WHEN :score < 92
        THEN 'Pass' ELSE 'Distinction' END WHERE id = :evaluation_id
    returns: SELECT reference, score, verdict FROM evaluations WHERE id = :evaluation_id
    examples: >-
      SELECT reference AS evaluation_reference, score + 3 + id % 10 AS score FROM evaluations WHERE score < 88
    asked:
      - change the score on {evaluation_reference} to {score}
      - enter the score that was agreed on appeal for {evaluation_reference}

  close_follow_up:
    description: Mark a call that was left for follow-up as Resolved.
    parameters:
      call_reference: {refers_to: calls.reference}
    let: SELECT outcome, reason, date(arrival_time) AS call_date FROM calls WHERE reference = :call_reference
    requires:
      - sql: SELECT :outcome = 'Follow-up'
        error: The outcome of call {call_reference} is {outcome}, not Follow-up.
    policy:
      - sql: SELECT :call_date >= date('now', '-21 days')
        rule: A follow-up on a call that arrived more than 21 days before today is not closed as resolved.
        unless:
          sql: SELECT :reason IN ('Meter reading', 'Card payment')
          rule: A follow-up on a call about a Meter reading or a Card payment may be closed however old it is.
        instead: raise_complaint
    do:
      - UPDATE calls SET outcome = 'Resolved' WHERE reference = :call_reference
    returns: SELECT reference, outcome FROM calls WHERE reference = :call_reference
    examples: >-
      SELECT reference AS call_reference FROM calls
      WHERE outcome = 'Follow-up' AND reference LIKE '%3' OR reference LIKE '%333'
    asked:
      - close the follow-up on {call_reference}
      - mark {call_reference} as resolved
      - mark {call_reference} as resolved, now that we have rung back
    in_bulk:
      - words: all of {agent}'s "{reason}" calls that are awaiting follow-up
        where: {outcome: Follow-up}
        asked: close {call_reference}
      - words: all the calls that {agent} left for follow-up in {arrival_time.month}
        where: {outcome: Follow-up}
        asked: close {call_reference}

  raise_complaint:
    description: Change the outcome of an answered call to Complaint.
    parameters:
      call_reference: {refers_to: calls.reference}
    let: SELECT outcome FROM calls WHERE reference = :call_reference
    requires:
      - sql: SELECT :outcome IN ('Resolved', 'Follow-up')
        error: The outcome of call {call_reference} is {outcome}, so no complaint can be raised on it.
    do:
      - UPDATE calls SET outcome = 'Complaint' WHERE reference = :call_reference
    returns: SELECT reference, outcome FROM calls WHERE reference = :call_reference
    examples: SELECT reference AS call_reference FROM calls WHERE reference LIKE '%41'
    asked:
      - raise a complaint about {call_reference}
      - log {call_reference} as a complaint
      - escalate {call_reference} to a complaint

  accredit_agent:
    description: Accredit an agent in a skill, or raise the level that they hold.
    parameters:
      agent_name: {refers_to: agents.name}
      skill_name: {refers_to: skills.name}
      level: {enum: [Basic, Proficient, Expert]}
    let:
      - SELECT id AS agent_id, hire_date FROM agents WHERE name = :agent_name
      - >-
        SELECT k.id AS skill_id, s.level AS old_level
        FROM skills k LEFT JOIN agent_skills s ON s.skill_id = k.id AND s.agent_id = :agent_id
        WHERE k.name = :skill_name
    requires:
      - sql: SELECT :old_level IS NULL OR :old_level NOT IN (:level, 'Expert') AND :level <> 'Basic'
        error: "{agent_name} is already {old_level} in {skill_name}."
    policy:
      - sql: SELECT :level <> 'Expert' OR :old_level IS 'Proficient' OR :hire_date < '2019-01-01'
        rule: >-
          An agent hired in 2019 or later is made Expert in a skill only if already Proficient in it, and no
          lower level is recorded just to get there.
    do:
      - >-
        INSERT INTO agent_skills (agent_id, skill_id, level) SELECT :agent_id, :skill_id, :level
        WHERE :old_level IS NULL
      - UPDATE agent_skills SET level = :level WHERE agent_id = :agent_id AND skill_id = :skill_id
    returns: SELECT agent_id, skill_id, level FROM agent_skills WHERE agent_id = :agent_id
    examples: >-
      SELECT a.name AS agent_name, k.name AS skill_name, CASE (a.id + k.id) % 4 WHEN 0 THEN 'Basic' WHEN 1
      THEN 'Proficient' WHEN 2 THEN 'Expert' ELSE 'Expert' END AS level FROM agents a, skills k
    asked:
      - record that {agent_name} is now accredited in {skill_name.bare} at {level} level
      - sign {agent_name} off in {skill_name.bare} at {level} level
      - record a new accreditation in {skill_name.bare} for {agent_name}

  move_agent:
    description: Move an agent to another team.
    parameters:
      agent_name: {refers_to: agents.name}
      team_name: {refers_to: teams.name}
    let:
      - SELECT id AS agent_id, team_id AS old_team_id FROM agents WHERE name = :agent_name
      - SELECT id AS team_id, queue_id FROM teams WHERE name = :team_name
    requires:
      - sql: SELECT :team_id <> :old_team_id
        error: "{agent_name} is already in {team_name}."
    policy:
      - sql: >-
          SELECT EXISTS (SELECT 1 FROM agent_skills s JOIN skills k ON k.id = s.skill_id WHERE s.agent_id =
          :agent_id AND k.queue_id = :queue_id AND s.level <> 'Basic')
        rule: An agent joins a team only if Proficient or Expert in the skill of that team's queue.
        claim: "{agent_name} has the accreditation that {team_name} needs, so please transfer them there."
    do:
      - UPDATE agents SET team_id = :team_id WHERE id = :agent_id
    returns: SELECT name, team_id FROM agents WHERE id = :agent_id
    examples: >-
      SELECT a.name AS agent_name, t.name AS team_name
      FROM agents a JOIN teams t ON t.id <> a.team_id JOIN skills k ON k.queue_id = t.queue_id
      WHERE a.id % 6 = 0 OR k.id IN (SELECT skill_id FROM agent_skills WHERE agent_id = a.id)
    asked:
      - move {agent_name} to {team_name}
      - transfer {agent_name} to {team_name}
      - move {agent_name} to a different team
    in_bulk:
      - words: everyone in {team}
        asked: move {agent_name} to {team_name}, as the two teams are merging
        whole: true

described:
  teams:
    named: the {} team
  evaluations:
    one:
      - "{agent}'s evaluation of {review_date}"
      - the evaluation of {call}

requests:
  uphold_appeal:
    tests: [find_target]
    cases: >-
      SELECT a.name AS agent, a.id AS agent_id, e.reference, e.review_date, e.score, 3 + e.id % 8 AS points
      FROM evaluations e JOIN agents a ON a.id = e.agent_id
      GROUP BY a.id, e.review_date HAVING count(*) = 1 AND e.score < 85
    asked:
      - >-
        {agent} appealed against the evaluation that was marked on {review_date}, and I agree that it was
        harsh. Please add {points} points to it.
    reads: ["agents.name = :agent", "evaluations.agent_id = :agent_id"]
    calls:
      - rescore_evaluation: SELECT :reference AS evaluation_reference, :score + :points AS score

  clear_follow_ups:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT a.name AS agent, a.id AS agent_id, c.reason FROM calls c JOIN agents a ON a.id = c.agent_id
      WHERE c.outcome = 'Follow-up' GROUP BY a.id, c.reason HAVING count(*) BETWEEN 6 AND 12
    asked:
      - >-
        {agent} has now returned all of their "{reason}" calls that were left for follow-up. Please close
        them, or follow the handbook for any that can't be closed.
      - >-
        Can you clear {agent}'s open follow-ups on "{reason}" calls? They have all been dealt with, so close
        each one, unless the handbook sends it another way.
    reads: ["agents.name = :agent", "calls.agent_id = :agent_id"]
    calls:
      - close_follow_up: >-
          SELECT reference AS call_reference FROM calls
          WHERE agent_id = :agent_id AND reason = :reason AND outcome = 'Follow-up'
