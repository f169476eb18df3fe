version: 1
catalogue: 1
title: Software delivery
topic: IT operations
description: How code is reviewed, built and released at Ferrowick, a fictional freight software firm.

constants:
  locales: [en_US, sv_SE, fr_FR]
  squads: [Booking, Tracking, Billing, Customs]
  languages: [TypeScript, Go, Java, Python]
  stems: [amber, birch, cinder, dapple, fennel, gorse, hazel, ivory, juniper, kelp, larch, marl, nettle,
          ochre, pumice, quince, rowan, sedge, teasel, umber]
  endings: [loom, latch, wick, forge, weir, spool]
  # The ending of a package's name, and what such a package does.
  functions: {json: Parsing, yaml: Parsing, csv: Parsing, http: Networking, rpc: Networking,
              queue: Networking, auth: Security, crypt: Security, sql: Storage, cache: Storage,
              log: Telemetry, trace: Telemetry}
  weaknesses:
    Parsing: [Unsafe deserialisation, Denial of service]
    Networking: [Request smuggling, Denial of service]
    Security: [Authentication bypass, Information leak]
    Storage: [Injection, Information leak]
    Telemetry: [Injection, Information leak]
  verbs:
    Feature: [Add usage metrics to, Add per-customer settings to, Add permission checks to,
              Add an audit trail to]
    Bug fix: [Fix a timeout in, Fix a race in, Handle empty input in, Fix a crash in, Fix error handling in]
    Refactoring: [Simplify the code for, Split up the module for, Remove dead code from, Rename the types in]
    Maintenance: [Update the libraries behind, Speed up the tests for, Tidy the logging in]

tables:
  developers:
    wording: {called: [engineer], person: true}
    rows: 48
    relations:
      starter_repository:
        table: repositories
        wording: {asked: ["the repository used for the induction of {}"]}
    let:
      locale: pick(locales, skew=0.4)
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      handle:
        role: code
        unique: true
        make: "slug(name)[0] ~ slug(name.split()[-1]) ~ integer(2, 99)"
        wording: {called: [username]}
      squad:
        role: category
        make: "squads[(n - 1) % 4] if n <= 24 else pick(squads, skew=0.8)"
        wording: {called: [team], having: ["in the {} team"]}
      join_date:
        role: date
        make: "date('2016-02-01') + days(7 * (integer(0, 147) if n <= 12 else integer(153, 460)))"
        wording: {having: ["hired {}"], most: [most recently hired], least: [longest-serving]}
      is_maintainer: {role: flag, make: "n <= 12"}
      starter_repository_id:
        withheld: true
        make: "pick(rows('repositories') | selectattr('start_year', 'lt', join_date.year) | list or [none])"
      guild:
        withheld: true
        make: "pick(['Accessibility', 'Performance', 'Test Craft', 'API Design', 'Technical Writing'])"
        wording: {asked: ["the guild joined by {}"]}

  repositories:
    wording: {called: [codebase]}
    rows:
      - [booking-web, Booking, TypeScript, 'the quote form,the basket,the address book', Gangplank]
      - [tracking-api, Tracking, Go, 'the position feed,arrival estimates,milestone events', Albatross]
      - [invoicing, Billing, Java, 'credit notes,tax lines,payment reminders', Abacus Bay]
      - [customs-filing, Customs, Java, 'import declarations,document uploads,status polling', Green Channel]
      - [rate-engine, Booking, Python, 'fuel surcharges,contract rates,spot quotes', Plimsoll]
      - [driver-app, Tracking, TypeScript, 'proof of delivery,the stop list,offline sync', Glovebox]
      - [carrier-payouts, Billing, Go, 'remittance advice,dispute handling,bank exports', Doubloon]
      - [tariff-lookup, Customs, Python, 'commodity search,duty estimates,quota checks', Almanac]
      - [booking-api, Booking, Go, 'amendments,cancellations,container allocation', Bollard]
      - [tracking-portal, Tracking, TypeScript, 'the map view,shared links,delay notices', Crow Nest]
      - [ledger-export, Billing, Python, 'journal batches,currency conversion,period close', Tally Stick]
      - [sanctions-check, Customs, Go, 'name matching,list updates,case review', Portcullis]
      - [schedule-import, Booking, Python, 'sailing timetables,port codes,cut-off times', Tide Table]
      - [sensor-ingest, Tracking, Java, 'temperature readings,door events,device pairing', Barnacle]
    relations:
      founder:
        table: developers
        wording: {asked: ["the person who made the first commit to {}"]}
    columns:
      id: {}
      name: {role: name}
      squad:
        role: category
        wording: {called: [owning team], having: ["owned by the {} team"]}
      language:
        role: category
        wording: {called: [programming language], having: ["written in {}"]}
      parts: {hidden: true}
      codename:
        withheld: true
        unique: true
        wording: {called: [prototype name]}
      start_year:
        role: year
        make: "2019 if n <= 4 else integer(2019, 2023)"
        wording: {having: ["started {}"], most: [newest], least: [oldest]}
      coverage:
        role: measure
        unit: percent
        make: "number(58, 94, 1)"
        wording: {called: [test coverage], having: ["with test coverage of {}"]}
      founder_id: {withheld: true, make: "pick(rows('developers', squad=squad, is_maintainer=true))"}

  pull_requests:
    wording: {called: [merge request]}
    rows: 850
    relations:
      repository:
        table: repositories
        wording: {asked: ["the codebase targeted by {}"], having: ["raised against {}"]}
      author:
        table: developers
        wording: {asked: ["the person who wrote {}"], having: ["written by {}"]}
    let:
      workday: "((n - 1 + number(0, 0.99)) * 250 / (rows('pull_requests') | length)) | int"
      wait: min(20, skewed(0.9 + lines_added / 300, 0.8)) | int
      last: workday + wait
      opened: midnight('2025-01-06') + days(workday + workday // 5 * 2) + minutes(integer(510, 720))
      decided: midnight('2025-01-06') + days(last + last // 5 * 2) + minutes(integer(900, 1020))
      pushes: min(4, 1 + skewed(0.8, 0.8) | int)
    columns:
      id: {}
      reference: {role: code, make: "'PR-%d' % (3100 + n)"}
      summary: {make: "pick(verbs[kind]) ~ ' ' ~ pick(repository.parts.split(','))"}
      repository_id: {make: "pick(rows('repositories'), skew=0.5)"}
      author_id:
        make: "pick(rows('developers', squad=repository.squad) if chance(0.9) else rows('developers'))"
      kind:
        role: category
        make: "pick({'Feature': 4, 'Bug fix': 4, 'Refactoring': 1.5, 'Maintenance': 2})"
        wording: {called: [label], having: ["labelled {}"]}
      state:
        role: category
        make: >-
          'Open' if last > 249 or workday > 225 and chance(0.25) else pick({'Merged': 10, 'Abandoned': 1})
        wording: {having: ["marked as {}"]}
      opened_at:
        role: date
        make: opened
        wording: {called: [opening date], having: ["opened {}"], most: [newest], least: [oldest]}
      closed_at:
        role: date
        make: "none if state == 'Open' else decided"
        wording: {called: [closing date], having: ["closed {}"], most: [most recently closed]}
      lines_added:
        role: amount
        type: integer
        phrase: added line count
        make: "1 + min(2500, skewed(170 if kind == 'Feature' else 35, 1))"
        wording: {called: [number of added lines], having: ["with {} lines added"]}
      lines_removed:
        role: amount
        type: integer
        phrase: removed line count
        make: "lines_added * (number(0.9, 2.2) if kind == 'Refactoring' else number(0, 0.7))"
        wording: {called: [number of removed lines], having: ["with {} lines removed"]}

  reviews:
    key: [pull_request_id, reviewer_id]
    wording: {called: [code review]}
    rows: {each: pull_request, count: "pick({1: 5, 2: 4}) + (pull_request.lines_added > 400)"}
    relations:
      reviewer:
        table: developers
        wording: {having: ["assigned to {}"]}
      pull_request:
        table: pull_requests
        wording: {having: ["requested on {}"]}
    columns:
      pull_request_id: {}
      reviewer_id:
        unique: [pull_request_id]
        make: >-
          pick((rows('developers', squad=pull_request.repository.squad, is_maintainer=true) if nth == 1
          else rows('developers', squad=pull_request.repository.squad))
          | rejectattr('id', 'eq', pull_request.author_id) | list)
      verdict:
        role: category
        make: >-
          ('Approved' if nth == 1 else pick({'Approved': 3, 'Commented': 1}))
          if pull_request.state == 'Merged'
          else pick({'Changes requested': 2, 'Commented': 1, 'Awaited': 3 * (pull_request.state == 'Open')})
        wording: {having: ["recorded as {}"]}
      comments:
        role: amount
        type: integer
        phrase: comment count
        make: >-
          0 if verdict == 'Awaited'
          else (verdict != 'Approved') + min(30, skewed(0.8 + pull_request.lines_added / 120, 0.8)) | int
        wording: {called: [number of comments], having: ["with {} comments"]}

  pipeline_runs:
    wording: {called: [build]}
    rows: {each: pull_request, count: "pull_request.pushes"}
    relations:
      pull_request:
        table: pull_requests
        wording: {asked: ["the pull request checked by {}"], having: ["triggered by {}"]}
    let:
      span: >-
        (min(pull_request.decided, midnight('2025-12-19') + minutes(1020)) - pull_request.opened)
        .total_seconds() // 60 - 60
      full: (5 + pull_request.repository_id * 7 % 11) * number(0.85, 1.3)
    columns:
      id: {}
      reference: {role: code, make: "'RUN-%d' % (52000 + n)"}
      pull_request_id: {}
      started_at:
        role: date
        phrase: start time
        make: "pull_request.opened + minutes(1 + span * (nth - 1) // max(1, pull_request.pushes - 1))"
        wording: {having: ["started {}"], most: [most recent], least: [earliest]}
      result:
        role: category
        make: >-
          'Passed' if nth == pull_request.pushes and pull_request.state == 'Merged'
          else pick({'Passed': 4, 'Failed': 5, 'Cancelled': 1})
        wording: {called: [build outcome], having: ["logged as {}"]}
      failed_step:
        role: category
        sparse: true
        make: >-
          pick({'Lint': 2, 'Compile': 1, 'Unit tests': 4, 'Integration tests': 3})
          if result == 'Failed' else none
        wording: {having: ["stopped by a failure in {}"]}
      duration:
        role: amount
        unit: minutes
        make: >-
          round(full * (1 if result == 'Passed' else {'Lint': 0.1, 'Compile': 0.25, 'Unit tests': 0.5,
          'Integration tests': 0.9}.get(failed_step, 0.4)), 1)
        wording: {called: [running time], having: ["with a running time of {}"], most: [longest-running]}

  environments:
    wording: {called: [deployment target]}
    rows: [[Staging, false], [Production Europe, true], [Production Americas, true], [Production Asia, true]]
    relations:
      custodian:
        table: developers
        wording: {asked: ["the person who looks after {}"]}
    columns:
      id: {}
      name: {role: name}
      is_live: {role: flag}
      hostname: {make: "slug(name, '-') ~ '.ferrowick.example'"}
      custodian_id: {withheld: true, make: "integer(1, 12)"}

  deployments:
    wording: {called: [rollout]}
    # A merge goes through the environments in order, and stops at the first in which it does not succeed.
    rows:
      each: pull_request
      count: "pick({1: 3, 2: 0.3, 3: 0.1, 4: 3}) if pull_request.state == 'Merged' else 0"
    relations:
      environment:
        table: environments
        wording: {having: ["sent to {}"]}
      pull_request:
        table: pull_requests
        wording: {asked: ["the pull request shipped by {}"], having: ["made for {}"]}
      deployer:
        table: developers
        wording: {asked: ["the person who launched {}"], having: ["launched by {}"]}
    let:
      reach: rows('deployments', pull_request_id=pull_request_id) | length
    columns:
      id: {}
      reference: {role: code, make: "'DEP-%d' % (18000 + n)"}
      pull_request_id: {}
      environment_id: {make: nth}
      deployer_id:
        make: >-
          pull_request.author_id if nth == 1 else previous.deployer_id if nth > 2
          else pick(rows('developers', squad=pull_request.repository.squad, is_maintainer=true))
      deployed_at:
        role: date
        phrase: time
        make: >-
          (previous.deployed_at + minutes(previous.duration) if previous else pull_request.decided)
          + minutes(integer(3, 25))
        wording: {called: [launch date], having: ["launched {}"], most: [most recent], least: [earliest]}
      outcome:
        role: category
        make: >-
          pick({'Rolled back': 2, 'Failed': 1}) if nth == reach and (nth in [2, 3] or chance(0.06))
          else 'Succeeded'
        wording: {having: ["logged as {}"]}
      duration:
        role: measure
        type: integer
        unit: minutes
        make: "min(45, 2 + skewed(3 if nth == 1 else 8, 0.5) * (2 if outcome == 'Rolled back' else 1))"
        wording: {called: [running time], having: ["with a running time of {}"], most: [slowest], least: [quickest]}

  packages:
    description: Third-party libraries.
    wording: {called: [library]}
    rows: 72
    relations:
      steward:
        table: developers
        wording: {asked: ["the person who keeps watch on {}"]}
    let:
      # The first 48 have each ending once in each language.
      suffix: (functions | list)[(n - 1) // 4 * 5 % 12]
      major: integer(1, 6)
      minor: integer(3, 19)
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(stems) ~ pick(endings) ~ '-' ~ suffix"}
      ecosystem:
        role: category
        make: "languages[(n - 1) % 4] if n <= 48 else pick(languages, skew=0.8)"
        wording: {having: ["published for {}"]}
      purpose:
        role: category
        make: "functions[suffix]"
        wording: {having: ["used for {}"]}
      licence:
        role: category
        make: "pick({'MIT': 6, 'Apache-2.0': 4, 'BSD-3-Clause': 2, 'MPL-2.0': 2})"
        wording: {having: ["licensed under {}"]}
      latest_version: {make: "'%d.%d.0' % (major, minor)"}
      steward_id: {withheld: true, make: "pick(rows('developers'))"}
      publisher:
        withheld: true
        make: >-
          pick(['Lanternfish Collective', 'Open Quay Foundation', 'Mossbank Labs', 'Tinwhistle Software',
          'Northlight Commons'])
        wording: {called: [upstream publisher]}

  dependencies:
    key: [repository_id, package_id]
    rows: {each: repository, count: "integer(5, 8) + (rows('packages') | length) // 72 * 3"}
    relations:
      repository:
        table: repositories
        wording: {having: ["declared by {}"]}
      package:
        table: packages
        wording: {having: ["pinned to {}"]}
    columns:
      repository_id: {}
      package_id: {unique: [repository_id], make: "pick(rows('packages', ecosystem=repository.language))"}
      version: {make: "'%d.%d.0' % (package.major, package.minor - releases_behind)"}
      releases_behind:
        role: measure
        type: integer
        phrase: release lag
        description: How many minor versions it is behind the latest.
        make: "pick({0: 5, 1: 3, 2: 2, 3: 1})"
        wording: {having: ["with a release lag of {}"]}
      is_direct: {role: flag, make: "chance(0.65)"}

  vulnerabilities:
    wording: {called: [security flaw]}
    rows: 64
    relations:
      triager:
        table: developers
        wording: {asked: ["the person who triaged {}"]}
    let:
      area: pick(functions.values() | list)
    columns:
      id: {}
      reference: {role: code, make: "'FWSA-25-%03d' % n"}
      weakness:
        role: category
        make: "pick(weaknesses[area])"
        wording: {called: [weakness class], having: ["classed as {}"]}
      score:
        role: measure
        phrase: risk score
        description: From 0 to 10, where 10 is worst.
        make: >-
          round(normal(5.2 if weakness in ['Information leak', 'Denial of service'] else 7.8, 1.4, 2, 9.9), 1)
        wording: {having: ["scored {}"], most: [highest-scoring], least: [lowest-scoring]}
      severity:
        role: category
        make: "'Critical' if score >= 9 else 'High' if score >= 7 else 'Medium' if score >= 4 else 'Low'"
        wording: {called: [severity band], having: ["rated {}"]}
      disclosed_date:
        role: date
        phrase: disclosure date
        make: >-
          date('2025-01-06') + days(((n - 1 + number(0, 0.99)) * 340 / (rows('vulnerabilities') | length)) |
          int)
        wording: {having: ["disclosed {}"], most: [most recently disclosed]}
      triager_id: {withheld: true, make: "pick(rows('developers'))"}
      finder:
        withheld: true
        make: >-
          pick(['Redwing Security', 'Halberd Research', 'Nightjar Audits', 'Blue Tarn Labs',
          'Cold Harbour Testing'])
        wording: {called: [discoverer], asked: ["the firm that discovered {}"]}

  exposures:
    description: A package that a vulnerability affects.
    key: [vulnerability_id, package_id]
    rows: {each: vulnerability, count: "pick({1: 4, 2: 3, 3: 2})"}
    relations:
      vulnerability:
        table: vulnerabilities
        wording: {having: ["caused by {}"]}
      package:
        table: packages
        wording: {having: ["found in {}"]}
    let:
      patched: vulnerability.disclosed_date + days(round(skewed(90 / vulnerability.score, 1)))
    columns:
      vulnerability_id: {}
      package_id: {unique: [vulnerability_id], make: "pick(rows('packages', purpose=vulnerability.area))"}
      is_exploitable: {role: flag, make: "chance(0.4)"}
      fixed_version:
        make: >-
          '%d.%d.0' % (package.major, package.minor - (12 - fix_date.month) // 4) if fix_date else none
      fix_date:
        role: date
        make: "patched if patched.year == 2025 and chance(0.9) else none"
        wording: {called: [patch date], having: ["patched {}"]}

dashboard:
  size: 148
  omit:
    - list_deployments_by_year_outcome_and_deployer
    - get_ratio_of_pipeline_runs_by_pull_request_kind

glossary:
  boulder pull request:
    {table: pull_requests, column: lines_added, test: above, value: 400, document: merge-policy.md}
  coffee-break run:
    {table: pipeline_runs, column: duration, test: above, value: 15, document: merge-policy.md}
  boomerang deployment: {table: deployments, column: outcome, value: Rolled back, document: merge-policy.md}
  drop-everything vulnerability:
    {table: vulnerabilities, column: score, test: above, value: 8, document: third-party-code.md}
  legal-desk package: {table: packages, column: licence, value: MPL-2.0, document: third-party-code.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  abandon_pull_request:
    description: Close an open pull request without merging it.
    parameters:
      pull_request_reference: {refers_to: pull_requests.reference}
    let: >-
      SELECT p.id AS pull_request_id, p.state, p.kind, p.opened_at
      FROM pull_requests p JOIN repositories r ON r.id = p.repository_id
      WHERE reference = :pull_request_reference
    requires:
      - sql: SELECT :state = 'Open'
        error: "{pull_request_reference} is already {state}."
    policy:
      - sql: SELECT date(:opened_at) <= date('now', '-21 days')
        rule: A pull request is abandoned only if it was opened at least 21 days before today.
        claim: >-
          {pull_request_reference} has been sitting there for over three weeks. Please close it without
          merging.
        unless:
          sql: SELECT :kind = 'Maintenance'
          rule: A Maintenance pull request may be abandoned at any age.
        replaces:
          sql: SELECT date(:opened_at) <= date('now', '-35 days')
          rule: A pull request is abandoned only if it was opened at least 35 days before today.
          since: 2025-11-24
    do:
      - UPDATE pull_requests SET state = 'Abandoned', closed_at = datetime('now') WHERE id = :pull_request_id
    returns: SELECT reference, state, closed_at FROM pull_requests WHERE id = :pull_request_id
    examples: >-
      SELECT reference AS pull_request_reference FROM pull_requests WHERE state = 'Open' OR id % 150 = 0
    asked:
      - abandon {pull_request_reference}
      - close {pull_request_reference} without merging
    in_bulk:
      - words: every open pull request in {repository}
        where: {state: Open}
      - words: every open pull request
        where: {state: Open}
        asked: abandon {pull_request_reference} as part of the year-end clean-up
        whole: true

  request_review:
    description: Ask a developer to review an open pull request.
    parameters:
      pull_request_reference: {refers_to: pull_requests.reference}
      reviewer_name: {refers_to: developers.name}
    let:
      - >-
        SELECT p.id AS pull_request_id, p.state, p.author_id, r.squad
        FROM pull_requests p JOIN repositories r ON r.id = p.repository_id
        WHERE reference = :pull_request_reference
      - >-
        SELECT id AS reviewer_id, squad AS reviewer_squad, is_maintainer FROM developers
        WHERE name = :reviewer_name
    requires:
      - sql: SELECT :state = 'Open'
        error: "{pull_request_reference} is already {state}."
      - sql: SELECT :reviewer_id <> :author_id
        error: Nobody reviews their own work.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM reviews WHERE pull_request_id = :pull_request_id AND reviewer_id =
          :reviewer_id)
        error: "{reviewer_name} is already a reviewer."
    policy:
      - sql: SELECT :reviewer_squad = :squad
        rule: A reviewer must be in the squad that owns the repository.
        claim: >-
          {reviewer_name} is in the squad that owns the code, so please add them as a reviewer on
          {pull_request_reference}.
        unless:
          sql: SELECT :is_maintainer
          rule: A maintainer may review in any repository.
    do:
      - >-
        INSERT INTO reviews (pull_request_id, reviewer_id, verdict, comments)
        VALUES (:pull_request_id, :reviewer_id, 'Awaited', 0)
    returns: SELECT reviewer_id, verdict FROM reviews WHERE pull_request_id = :pull_request_id
    examples: >-
      SELECT reference AS pull_request_reference, d.name AS reviewer_name
      FROM pull_requests p JOIN developers d ON d.id % 3 = p.id % 3 WHERE state = 'Open'
    asked:
      - add {reviewer_name} as a reviewer on {pull_request_reference}
      - ask {reviewer_name} to review {pull_request_reference}
    in_bulk:
      - words: every open pull request in {repository}
        where: {state: Open}
      - words: every open pull request
        where: {state: Open}

  roll_back_deployment:
    description: Roll back a deployment that succeeded.
    parameters:
      deployment_reference: {refers_to: deployments.reference}
    let: >-
      SELECT pull_request_id, environment_id, outcome, deployed_at FROM deployments
      WHERE reference = :deployment_reference
    requires:
      - sql: SELECT :outcome = 'Succeeded'
        error: Only a deployment that succeeded can be rolled back, and this one is logged as {outcome}.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM deployments WHERE pull_request_id = :pull_request_id AND
          environment_id > :environment_id)
        error: The change has since gone on to a later environment.
    policy:
      - sql: SELECT date(:deployed_at) >= date('now', '-45 days')
        rule: A deployment is rolled back only if it was made no more than 45 days before today.
        unless:
          sql: SELECT :environment_id = 1
          rule: A deployment to Staging may be rolled back at any age.
    do:
      - UPDATE deployments SET outcome = 'Rolled back' WHERE reference = :deployment_reference
    returns: SELECT reference, outcome FROM deployments WHERE reference = :deployment_reference
    examples: >-
      SELECT reference AS deployment_reference FROM deployments
      WHERE deployed_at >= '2025-10-15' AND (environment_id IN (1, 4) OR id % 9 = 0)
    asked:
      - roll back {deployment_reference}
      - revert {deployment_reference}

  upgrade_dependency:
    description: Move a repository to the latest version of a package that it depends on.
    parameters:
      repository_name: {refers_to: repositories.name}
      package_name: {refers_to: packages.name}
    let:
      - SELECT id AS repository_id FROM repositories WHERE name = :repository_name
      - >-
        SELECT package_id, releases_behind, is_direct, latest_version, licence
        FROM dependencies d JOIN packages p ON p.id = d.package_id
        WHERE repository_id = :repository_id AND p.name = :package_name
    requires:
      - sql: SELECT :package_id IS NOT NULL
        error: "{repository_name} does not depend on {package_name}."
      - sql: SELECT :releases_behind > 0
        error: It is already on {latest_version}, the latest version.
    policy:
      - sql: SELECT :is_direct
        rule: An indirect dependency is not upgraded by hand.
        unless:
          sql: SELECT :releases_behind >= 3
          rule: An indirect dependency that is 3 or more releases behind may be upgraded by hand.
      - sql: SELECT :licence <> 'MPL-2.0'
        rule: A package licensed under MPL-2.0 is upgraded only by the legal desk.
    do:
      - >-
        UPDATE dependencies SET version = :latest_version, releases_behind = 0
        WHERE repository_id = :repository_id AND package_id = :package_id
    returns: >-
      SELECT version, releases_behind FROM dependencies
      WHERE repository_id = :repository_id AND package_id = :package_id
    examples: >-
      SELECT r.name AS repository_name, p.name AS package_name
      FROM dependencies JOIN repositories r ON r.id = repository_id JOIN packages p ON p.id = package_id
      WHERE releases_behind > 0 OR p.id % 5 = 0
    asked:
      - upgrade {package_name} to its latest version in {repository_name}
      - move {repository_name} to the newest release of {package_name}

  rescore_vulnerability:
    description: Change a vulnerability's risk score. Its severity follows the score.
    parameters:
      vulnerability_reference: {refers_to: vulnerabilities.reference}
      score: {type: number, minimum: 0, maximum: 10}
    let: >-
      SELECT id AS vulnerability_id, score AS old_score FROM vulnerabilities
      WHERE reference = :vulnerability_reference
    requires:
      - sql: SELECT :score <> :old_score
        error: That is already the score.
    policy:
      - sql: >-
          SELECT :score > :old_score OR NOT EXISTS (SELECT 1 FROM exposures WHERE vulnerability_id =
          :vulnerability_id AND is_exploitable)
        rule: >-
          A risk score is not lowered if any of the vulnerability's exposures is exploitable, fixed or not.
        claim: >-
          None of our exposures to {vulnerability_reference} is exploitable. Please change its risk score to
          {score}.
    do:
      - >-
        UPDATE vulnerabilities SET score = :score, severity = CASE WHEN :score >= 9 THEN 'Critical' WHEN
        :score >= 7 THEN 'High' WHEN :score >= 4 THEN 'Medium' ELSE 'Low' END WHERE id = :vulnerability_id
    returns: SELECT reference, score, severity FROM vulnerabilities WHERE id = :vulnerability_id
    examples: >-
      SELECT reference AS vulnerability_reference, min(10, round(score + CASE id % 3 WHEN 0 THEN -1.5 WHEN 1
      THEN -0.8 ELSE 0.9 END, 1)) AS score FROM vulnerabilities
    asked:
      - change the risk score of {vulnerability_reference} to {score}
      - update the risk score of {vulnerability_reference}

described:
  repositories:
    named: the {} repository
  pull_requests:
    one:
      - words: "{author}'s open pull request"
        where: {state: Open}
      - "{author}'s {opened_at.latest} pull request in {repository}"
      - the pull request that {author} opened on {opened_at}
  deployments:
    one:
      - the deployment of {pull_request} to {environment}
      - "{deployer}'s {deployed_at.latest} deployment"

requests:
  drop_my_change:
    tests: [find_target]
    cases: >-
      SELECT d.name AS author, d.id AS author_id, r.name AS repository, reference
      FROM pull_requests p JOIN developers d ON d.id = p.author_id JOIN repositories r ON r.id =
      p.repository_id WHERE state = 'Open' GROUP BY d.id, r.id HAVING count(*) = 1
    asked:
      - >-
        {author} here. I'm not going to finish the change I still have open in {repository}. Can you close it
        without merging?
    reads:
      - developers.name = :author
      - repositories.name = :repository
      - pull_requests.author_id = :author_id
    calls:
      - abandon_pull_request: SELECT :reference AS pull_request_reference

  catch_up_on_packages:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT grouping, name, squad, 1 AS releases_behind_1, 2 AS releases_behind_2, 3 AS releases_behind_3
      FROM (SELECT 'owned by the ' || squad || ' squad' AS grouping, squad AS name, squad FROM repositories
      UNION SELECT 'written in ' || language, language, NULL FROM repositories UNION SELECT 'written in ' ||
      language || ' and owned by the ' || squad || ' squad', language, squad FROM repositories)
    asked:
      - >-
        In every repository {grouping}, bring each dependency that has fallen behind up to its latest version,
        as far as our rules allow.
    reads:
      - dependencies.releases_behind = :releases_behind_1
      - dependencies.releases_behind = :releases_behind_2
      - dependencies.releases_behind = :releases_behind_3
    calls:
      - upgrade_dependency: >-
          SELECT r.name AS repository_name, p.name AS package_name
          FROM dependencies JOIN repositories r ON r.id = repository_id JOIN packages p ON p.id = package_id
          WHERE releases_behind > 0 AND :name IN (r.squad, r.language) AND r.squad = coalesce(:squad, r.squad)
