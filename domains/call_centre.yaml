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
