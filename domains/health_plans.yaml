version: 1
catalogue: 1
title: Health plans
topic: insurance
description: The employer plans, members, networks and 2025 claims of Bluestem Health, a fictional American
  insurer.
dashboard:
  size: 170
  omit:
    - percent_of_networks_by_breadth
    - count_plans_per_network_breadth
    - percent_of_plans_by_tier_within_network
    - get_plan_with_max_deductible_by_network
    - rank_networks_by_plan_count
    - get_average_plan_deductible_by_tier_and_network
    - count_plans_by_tier_and_network
    - compare_plan_count_by_network
    - list_employers_by_industry_and_contract_year
    - percent_of_employers_by_contract_year
    - get_member_with_latest_birth_date_by_employer
    - list_members_by_birth_year_employer_and_plan
    - list_services_above_average_base_fee
    - list_claims_by_provider_and_billed_amount_range
    - list_claims_by_status_provider_and_member
    - list_claims_by_service_year_status_and_service
    - percent_of_authorizations_by_member_plan_tier
    - get_authorization_with_max_turnaround_by_member
    - get_average_authorization_turnaround_by_member
    - get_average_plan_deductible_by_network
    - get_average_quality_score_by_specialty_and_city
    - get_ratio_of_claims_by_provider_specialty

constants:
  today: 2025-12-31
  cities: [Omaha, Des Moines, Wichita, Lincoln, Sioux Falls]
  heads: [Antler, Bison, Cedar, Cotton, Elk, Flint, Hawk, Heart, Iron, Lark, Meadow, Mill, Oak, Pine, Plum,
          Prairie, Red, Sage, Sand, Silver, Stone, Sumac, Walnut, Willow]
  tails: [bend, bluff, brook, creek, crest, field, ford, gate, grove, hill, ridge, run, view, wood]
  trades:
    Manufacturing: [Fabrication, Tool Works, Plastics]
    Agriculture: [Grain, Seed, Feeds]
    Transport: [Freight, Trucking, Rail Services]
    Retail: [Stores, Outfitters, Markets]
    Education: [Academy, College, Schools]
    Finance: [Savings, Advisors, Credit]
  specialties:
    Primary care: [Family Medicine, Medical Group, Family Clinic, Internal Medicine]
    Imaging: [Imaging, Radiology, Diagnostic Imaging]
    Laboratory: [Laboratories, Pathology, Clinical Labs]
    Hospital: [General Hospital, Medical Center, Community Hospital]
    Physical therapy: [Physical Therapy, Rehabilitation, Sports Therapy]
    Behavioral health: [Counseling, Behavioral Health, Psychology Group]
  indications:
    MRI scan: [persistent back pain, recurrent headaches, a suspected ligament tear, limb numbness]
    CT scan: [abdominal pain, suspected kidney stones, chronic sinusitis, a lung nodule]
    Sleep study: [daytime sleepiness, suspected sleep apnea]
    Knee arthroscopy: [a torn meniscus, a locking knee]
    Hernia repair: [an inguinal hernia, an umbilical hernia]

tables:
  networks:
    wording: {called: [provider panel]}
    rows:
      - [Bluestem Open Access, Broad, 0.95]
      - [Plains Choice, Broad, 0.9]
      - [Riverbend Select, Narrow, 0.82]
      - [Homestead Value, Narrow, 0.76]
    relations:
      director:
        table: reviewers
        wording: {called: [clinical director], asked: ["the reviewer who directs {}"]}
    columns:
      id: {}
      name: {role: name}
      breadth:
        role: category
        wording: {called: [network breadth], having: ["classed as {}"]}
      fee_factor: {type: number, hidden: true}
      director_id: {withheld: true, unique: true, make: "pick(rows('reviewers'))"}

  plans:
    wording: {called: [health plan]}
    rows:
      - [Summit PPO 250, Gold, 1, 250, 10, 2500, 742]
      - [Choice PPO 500, Gold, 2, 500, 20, 3000, 688]
      - [Choice PPO 1000, Silver, 2, 1000, 20, 4500, 604]
      - [Select PPO 750, Silver, 3, 750, 25, 4000, 571]
      - [Saver PPO 2000, Bronze, 1, 2000, 30, 6500, 497]
      - [Value PPO 1500, Bronze, 4, 1500, 30, 6000, 452]
    relations:
      network: {table: networks, wording: {having: ["built on {}"]}}
    columns:
      id: {}
      name: {role: name}
      tier: {role: category, wording: {called: [metal level], having: ["at the {} level"]}}
      network_id: {}
      deductible:
        role: measure
        unit: USD
        wording: {called: [yearly deductible], having: ["with a deductible of {}"]}
      coinsurance: {type: integer, unit: percent}
      spending_cap: {type: number, unit: USD, description: The most that a member pays in a year.}
      monthly_premium:
        role: measure
        unit: USD
        wording: {called: [monthly rate], having: ["priced at {} a month"], least: [cheapest]}

  employers:
    wording: {called: [group client]}
    rows: 24
    relations:
      wellness_partner:
        table: providers
        wording: {asked: ["the provider that is the wellness partner of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[industry])"}
      industry:
        role: category
        make: "pick(trades | list, skew=0.4)"
        wording: {called: [line of business], having: ["in the {} industry"]}
      city:
        role: category
        make: "cities[n - 1] if n <= 5 else pick(cities, skew=0.6)"
        wording: {called: [headquarters city], having: ["headquartered in {}"]}
      contract_year:
        role: year
        make: "integer(2010, 2020)"
        wording: {called: [first year of coverage], having: ["first signed {}"]}
      wellness_partner_id:
        withheld: true
        make: "pick(rows('providers', specialty='Primary care', city=city))"
      benefits_contact:
        withheld: true
        unique: true
        make: "fake('first_name') ~ ' ' ~ fake('last_name')"
        phrase: benefits contact name
        wording: {asked: ["the name of the benefits contact at {}"]}

  members:
    wording: {called: [enrollee], person: true}
    rows: 720
    let:
      # A dependent follows its subscriber, or another of that subscriber's dependents.
      place: >-
        previous.place + 1 if previous and previous.place < 3 and chance(0.55)
        and (previous.place == 0 or 1972 < previous.head_born < 1996) else 0
      head_born: previous.head_born if place else integer(1962, 2000)
      visits: min(30, round(skewed(3 if relationship == 'Child' else 4.2, 0.8)))
      last_day: end_date or today
      cleared: rows('claims', member_id=id) | selectattr('asked_first') | list
    relations:
      employer: {table: employers, wording: {called: [sponsoring employer], having: ["covered through {}"]}}
      plan: {table: plans, wording: {having: ["enrolled in {}"]}}
      subscriber:
        table: members
        sparse: true
        wording: {called: [primary insured], having: ["covered as a dependent of {}"]}
      care_manager:
        table: reviewers
        wording: {asked: ["the reviewer who is the care manager of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name') ~ ' '
          ~ (subscriber.name.split()[-1] if place and chance(0.85) else fake('last_name'))
      subscriber_id: {make: "n - place if place else none"}
      employer_id:
        make: "previous.employer_id if place else pick(rows('employers'), skew=0.6)"
      plan_id: {make: "previous.plan_id if place else (employer_id + pick([0, 0, 3])) % 6 + 1"}
      relationship:
        role: category
        make: "['Employee', 'Spouse', 'Child', 'Child'][place]"
        wording: {called: [enrollment role], having: ["listed as {}"]}
      birth_date:
        role: date
        make: >-
          date((head_born if not place else min(2001, head_born + integer(-2, 4)) if place == 1
          else integer(max(2002, head_born + 24), min(2023, head_born + 40))) ~ '-01-01')
          + days(integer(0, 364))
        wording: {called: [date of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      start_date:
        role: date
        make: >-
          max(subscriber.start_date, birth_date) if place
          else add_months('2021-01-01', pick([0, 12, 24, 36, 48, integer(0, 53), integer(0, 53)]))
        wording: {called: [effective date], having: ["first covered {}"], most: [most recently enrolled]}
      end_date:
        sparse: true
        make: >-
          previous.end_date if place
          else add_months('2025-07-31', integer(0, 4)) if chance(0.08) else none
      care_manager_id:
        withheld: true
        make: "pick(rows('reviewers', license='Nurse')) if visits > 6 else none"

  providers:
    wording: {called: [care provider]}
    # Every city has every specialty.
    rows: 90
    relations:
      auditor: {table: reviewers, wording: {asked: ["the reviewer who audited {}"]}}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(specialties[specialty])"
      specialty:
        role: category
        make: "(specialties | list)[(n - 1) % 6] if n <= 30 else pick(specialties | list, 0.7)"
        wording: {called: [field of care], having: ["listed under {}"]}
      city:
        role: category
        make: "cities[(n - 1) % 5] if n <= 30 else pick(cities, skew=0.6)"
        wording: {called: [location], having: ["located in {}"]}
      quality_score:
        role: measure
        make: "round(normal(3.9, 0.5, 2.2, 5), 1)"
        wording: {called: [star rating], having: ["rated {} stars"], most: [best-rated], least: [worst-rated]}
      records_system:
        withheld: true
        make: "pick(['ChartHarbor', 'Medivane', 'Clinora', 'NoteWell Pro', 'Asclera Cloud'], skew=0.5)"
        wording: {called: [charting software], asked: ["the records system used by {}"]}
      auditor_id: {withheld: true, make: "pick(rows('reviewers'))"}

  contracts:
    wording: {called: [network contract]}
    description: A provider's membership of a network.
    rows: {each: provider, count: "pick({2: 2, 3: 4, 4: 4})"}
    key: [provider_id, network_id]
    relations:
      provider: {table: providers, wording: {having: ["signed by {}"]}}
      network: {table: networks, wording: {having: ["signed with {}"]}}
    columns:
      provider_id: {}
      network_id: {unique: [provider_id], make: "pick(rows('networks'), skew=0.8)"}
      join_date:
        role: date
        make: "add_months('2015-01-01', integer(0, 119))"
        wording:
          called: [contract start date]
          having: ["begun {}"]
          most: [newest]
          least: [oldest]

  services:
    wording: {called: [procedure]}
    rows:
      - [Office visit, Primary care, 140, 0, 0]
      - [Annual physical, Primary care, 230, 0, 1]
      - [Flu vaccination, Primary care, 40, 0, 1]
      - [Blood panel, Laboratory, 65, 0, 0]
      - [Allergy testing, Laboratory, 310, 0, 0]
      - [Chest X-ray, Imaging, 120, 0, 0]
      - [Ultrasound scan, Imaging, 290, 0, 0]
      - [MRI scan, Imaging, 1350, 1, 0]
      - [CT scan, Imaging, 820, 1, 0]
      - [Exercise therapy, Physical therapy, 115, 0, 0]
      - [Psychotherapy session, Behavioral health, 150, 0, 0]
      - [Emergency visit, Hospital, 1700, 0, 0]
      - [Sleep study, Hospital, 1500, 1, 0]
      - [Knee arthroscopy, Hospital, 7400, 1, 0]
      - [Hernia repair, Hospital, 8600, 1, 0]
    columns:
      id: {}
      name: {role: name}
      discipline: {role: category, wording: {called: [service line], having: ["in the {} service line"]}}
      base_fee:
        role: measure
        unit: USD
        wording: {called: [schedule fee], having: ["with a base fee of {}"], most: [most expensive]}
      is_restricted: {role: flag, description: Needs prior authorization.}
      is_preventive: {role: flag}

  reviewers:
    wording: {called: [clinical reviewer], person: true}
    rows: 14
    relations:
      former_workplace:
        table: providers
        wording: {asked: ["the provider that once employed {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name')"}
      license:
        role: category
        make: "'Physician' if n % 3 == 0 else 'Nurse'"
        wording: {called: [profession], having: ["licensed as a {}"]}
      hire_date:
        role: date
        make: "day('2012-01-09', '2024-08-30')"
        wording: {called: [date of hire], having: ["hired {}"], least: [longest-serving]}
      former_workplace_id: {withheld: true, make: "pick(rows('providers', specialty='Hospital'))"}

  claims:
    wording: {called: [medical claim]}
    rows: {each: member, count: "member.visits"}
    let:
      first_day: max(member.start_date + days(21), date('2025-01-01'))
      # A member's claims are spread over the year in order, since each uses up some of the deductible.
      span: ((member.last_day - first_day).days - 1) / member.visits
      local: rows('providers', specialty=service.discipline, city=member.employer.city)
      contracted: rows('contracts', provider_id=provider_id, network_id=member.plan.network_id) | length > 0
      drawn: >-
        pick({1: 22, 2: 6, 3: 5, 4: 5, 5: 2, 6: 3, 7: 1, 12: 3} if member.birth_date.year > 2012
        else {1: 22, 2: 4, 3: 3, 4: 12, 5: 2, 6: 4, 7: 3, 8: 3, 9: 2.5, 10: 8, 11: 7, 12: 2.5, 13: 1, 14: 0.6,
        15: 0.4})
      asked_first: service.is_restricted and chance(0.95)
      allowance: >-
        round(service.base_fee * (member.plan.network.fee_factor if contracted else 0.65), 2)
      met: previous.met + previous.toward_deductible if previous else 0
      spent: previous.spent + (previous.member_paid or 0) if previous else 0
      toward_deductible: >-
        0 if service.is_preventive or status != 'Paid' else min(allowance, member.plan.deductible - met)
      # Nobody has two physicals, two flu shots or the same operation twice in a year.
      done: "(previous.done if previous else []) + ([service_id] if service_id in [2, 3, 14, 15] else [])"
    relations:
      provider:
        table: providers
        wording:
          asked: ["the provider that billed {}"]
          having: ["billed by {}", "submitted by {}"]
      service:
        table: services
        wording: {asked: ["the service billed on {}"], having: ["coded as {}"]}
      member:
        table: members
        wording: {called: [patient], asked: ["the patient on {}"], having: ["filed for {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('C25-#######')"}
      member_id: {}
      provider_id: {make: "pick(local, skew=0.5)"}
      service_id: {make: "1 if previous and drawn in previous.done else drawn"}
      service_date:
        role: date
        make: "first_day + days(((nth - 1 + number(0, 0.9)) * span) | int)"
        wording: {called: [treatment date], having: ["for care given {}"], most: [most recent]}
      status:
        role: category
        make: >-
          'Pending' if (today - service_date).days < 14
          else 'Denied' if denial_reason else 'Paid'
        wording: {called: [adjudication result], having: ["marked {}"]}
      denial_reason:
        role: category
        sparse: true
        make: >-
          none if (today - service_date).days < 14
          else 'No authorization' if service.is_restricted and not asked_first
          else pick(['Coding error', 'Missing records', 'Other insurer liable']) if chance(0.05) else none
        wording: {called: [ground for denial], having: ["with a denial reason of {}"]}
      is_in_network: {role: flag, make: contracted}
      billed:
        role: amount
        phrase: billed amount
        unit: USD
        make: "round(service.base_fee * (1.3 + provider_id % 9 / 10))"
        wording: {called: [submitted charge], having: ["billed at {}"]}
      written_off:
        type: number
        phrase: write-off
        unit: USD
        make: "none if status == 'Pending' else round(billed - allowed, 2)"
      allowed:
        role: amount
        phrase: allowed amount
        unit: USD
        make: "none if status == 'Pending' else allowance if status == 'Paid' else 0"
        wording: {called: [eligible charge], having: ["with {} allowed"]}
      plan_paid:
        role: amount
        phrase: plan payment
        unit: USD
        make: "none if status == 'Pending' else round(allowed - member_paid, 2)"
        wording: {called: [insurer payment], having: ["with {} paid by the plan"]}
      member_paid:
        role: amount
        phrase: member payment
        unit: USD
        make: >-
          none if status == 'Pending' else 0 if service.is_preventive
          else round(max(0, min(member.plan.spending_cap - spent, toward_deductible
          + (allowed - toward_deductible) * (member.plan.coinsurance + (0 if contracted else 20)) / 100)), 2)
        wording: {called: [out-of-pocket cost], having: ["with {} paid by the member"]}

  authorizations:
    wording: {called: [prior approval request]}
    # One for each claim that was cleared beforehand, and some that were denied.
    rows: {each: member, count: "member.cleared | length + (member.birth_date.year < 2008 and chance(0.08))"}
    let:
      sequel: "member.cleared[nth - 1] if nth <= member.cleared | length else none"
    relations:
      service:
        table: services
        wording: {asked: ["the service requested in {}"], having: ["raised for {}"]}
      reviewer: {table: reviewers, wording: {having: ["decided by {}"]}}
      member:
        table: members
        wording:
          called: [patient]
          asked: ["the patient named in {}"]
          having: ["submitted on behalf of {}"]
      claim: {table: claims, sparse: true, wording: {called: [resulting claim], having: ["used on {}"]}}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('PA-######')"}
      member_id: {}
      service_id: {make: "sequel.service_id if sequel else pick(rows('services', is_restricted=1))"}
      reviewer_id:
        make: "pick(rows('reviewers') if sequel else rows('reviewers', license='Physician'))"
      claim_id: {make: sequel}
      urgency:
        role: category
        make: "pick({'Standard': 5, 'Expedited': 1})"
        wording: {called: [review track], having: ["on the {} track"]}
      request_date:
        role: date
        make: >-
          sequel.service_date - days(integer(3, 6) if urgency == 'Expedited' else integer(11, 21)) if sequel
          else day(max(member.start_date, date('2025-01-01')), member.last_day - days(10))
        wording: {called: [submission date], having: ["requested {}"], most: [most recent]}
      turnaround:
        role: measure
        type: integer
        unit: days
        make: "integer(0, 2) if urgency == 'Expedited' else integer(2, 10)"
        wording: {called: [time to decision], having: ["answered in {}"], most: [slowest]}
      decision:
        role: category
        make: "'Approved' if sequel else 'Denied'"
        wording: {called: [determination], having: ["recorded as {}"]}
      indication:
        withheld: true
        make: "pick(indications[service.name])"
        wording: {called: [clinical reason], asked: ["the indication given in {}"]}

glossary:
  high-dollar claim: {table: claims, column: billed, test: above, value: 5000, document: claims-policy.md}
  bounced claim: {table: claims, column: status, value: Denied, document: desk-glossary.md}
  fast-lane authorization:
    {table: authorizations, column: urgency, value: Expedited, document: desk-glossary.md}
  blue-ribbon provider:
    {table: providers, column: quality_score, test: above, value: 4.4, document: desk-glossary.md}
  nest member: {table: members, column: relationship, value: Child, document: desk-glossary.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  pay_on_appeal:
    description: Overturn a claim's denial, and pay it under the member's plan.
    parameters:
      claim_reference: {refers_to: claims.reference}
    let:
      - >-
        SELECT c.id AS claim_id, member_id, status, denial_reason, service_date, billed, is_in_network,
        is_restricted, is_preventive, deductible, spending_cap, coinsurance + iif(is_in_network, 0, 20) AS rate,
        iif(is_in_network, round(base_fee * (SELECT round(sum(allowed) / sum(base_fee), 2)
        FROM claims JOIN services ON services.id = service_id JOIN members ON members.id = member_id WHERE plan_id
        = p.id AND is_in_network AND status = 'Paid'), 2), round(base_fee * 0.65, 2)) AS allowance FROM claims c
        JOIN services s ON s.id = service_id JOIN members m ON m.id = member_id JOIN plans p ON p.id = plan_id
        WHERE reference = :claim_reference
      - >-
        SELECT total(member_paid) AS spent, max(0, min(:allowance, :deductible - total(member_paid))) AS
        first_part
        FROM claims WHERE member_id = :member_id
      - >-
        SELECT iif(:is_preventive, 0, round(max(0, min(:spending_cap - :spent, :first_part + (:allowance -
        :first_part) * :rate / 100.0)), 2)) AS member_part
    requires:
      - sql: SELECT :status = 'Denied'
        error: The claim is {status}.
      - sql: >-
          SELECT NOT :is_restricted OR EXISTS (SELECT 1
          FROM authorizations WHERE claim_id = :claim_id AND decision = 'Approved')
        error: A restricted service cannot be paid without an authorization that came first.
    policy:
      - sql: SELECT :denial_reason <> 'Other insurer liable'
        rule: A claim denied as Other insurer liable is not paid on appeal.
        claim: >-
          {claim_reference} was denied over nothing but paperwork, and the member has appealed. Please pay it.
      - sql: SELECT :service_date >= date('now', '-270 days')
        rule: An appeal is upheld no more than 270 days after the service.
        replaces:
          sql: SELECT :service_date >= date('now', '-180 days')
          rule: An appeal is upheld no more than 180 days after the service.
          since: 2025-10-15
        unless:
          sql: SELECT :is_preventive
          rule: There is no time limit for a preventive service.
    do:
      - >-
        UPDATE claims SET status = 'Paid', denial_reason = NULL, allowed = :allowance, written_off = round(billed
        - :allowance, 2), member_paid = :member_part, plan_paid = round(:allowance - :member_part, 2) WHERE id =
        :claim_id
    returns: SELECT reference, status, allowed, plan_paid, member_paid FROM claims WHERE id = :claim_id
    examples: SELECT reference AS claim_reference FROM claims WHERE status = 'Denied' OR id % 300 = 0
    asked:
      - pay {claim_reference} on appeal
      - overturn the denial of {claim_reference}
    in_bulk:
      - words: every denied claim from {provider}
        where: {status: Denied}
        asked: pay {claim_reference}, as they have all been appealed
      - words: every denied claim for {service}
        where: {status: Denied}
        asked: pay {claim_reference}, as they have all been appealed
      - words: every denied claim with a service date in {service_date.month}
        where: {status: Denied}
        asked: pay {claim_reference}, as they have all been appealed

  deny_claim:
    description: Deny a pending claim. The whole billed amount is written off.
    parameters:
      claim_reference: {refers_to: claims.reference}
      reason:
        enum: [Coding error, Missing records, Other insurer liable, No authorization]
        said:
          Coding error: of a coding error
          Missing records: records are missing
          Other insurer liable: another insurer is liable
          No authorization: it had no prior authorization
    let: >-
      SELECT c.id AS claim_id, status, is_restricted
      FROM claims c JOIN services s ON s.id = service_id WHERE reference = :claim_reference
    requires:
      - sql: SELECT :status = 'Pending'
        error: The claim is already {status}.
    policy:
      - sql: >-
          SELECT :reason <> 'No authorization' OR (:is_restricted AND NOT EXISTS (SELECT 1
          FROM authorizations WHERE claim_id = :claim_id AND decision = 'Approved'))
        rule: >-
          A claim is denied for No authorization only if its service is restricted and it has no approved
          authorization.
    do:
      - >-
        UPDATE claims SET status = 'Denied', denial_reason = :reason, written_off = billed, allowed = 0, plan_paid
        = 0, member_paid = 0 WHERE id = :claim_id
    returns: SELECT reference, status, denial_reason FROM claims WHERE id = :claim_id
    examples: >-
      SELECT reference AS claim_reference, CASE id % 4 WHEN 0 THEN 'Coding error' WHEN 1 THEN 'Missing records'
      WHEN 2 THEN 'Other insurer liable' ELSE 'No authorization' END AS reason
      FROM claims WHERE service_date >= '2025-12-15'
    asked:
      - deny {claim_reference} because {reason}
      - deny {claim_reference}

  decide_authorization:
    description: Record an authorization that was requested and decided today.
    parameters:
      member_name: {refers_to: members.name}
      service_name: {refers_to: services.name}
      reviewer_name: {refers_to: reviewers.name}
      decision: {enum: [Approved, Denied], said: {Approved: [approved], Denied: [denied]}}
      urgency: {enum: [Standard, Expedited], said: {Standard: [standard], Expedited: [expedited]}}
    let:
      - >-
        SELECT id AS member_id, subscriber_id, employer_id, plan_id, relationship, end_date
        FROM members WHERE name = :member_name
      - >-
        SELECT s.id AS service_id, is_restricted, r.id AS reviewer_id, license
        FROM services s, reviewers r WHERE s.name = :service_name AND r.name = :reviewer_name
    requires:
      - sql: SELECT :is_restricted
        error: >-
          {service_name} needs no authorization.
      - sql: SELECT coalesce(:end_date, date('now')) >= date('now')
        error: The member's coverage ended on {end_date}.
    policy:
      - sql: SELECT :decision = 'Approved' OR :license = 'Physician'
        rule: Only a Physician may deny an authorization.
    do:
      - >-
        INSERT INTO authorizations (reference, member_id, service_id, reviewer_id, urgency, request_date,
        turnaround, decision) SELECT printf('PA-1%06d', max(id)), :member_id, :service_id, :reviewer_id, :urgency,
        date('now'), 0, :decision
        FROM authorizations RETURNING id AS authorization_id
    returns: SELECT reference, decision FROM authorizations WHERE id = :authorization_id
    examples: >-
      SELECT m.name AS member_name, s.name AS service_name, r.name AS reviewer_name, iif(m.id % 3, 'Approved',
      'Denied') AS decision, iif(m.id % 5, 'Standard', 'Expedited') AS urgency
      FROM members m JOIN services s ON is_restricted AND (s.id + m.id) % 11 = 0 JOIN reviewers r ON r.id = 1 +
      m.id % 14 WHERE relationship <> 'Child'
    asked:
      - >-
        record that {reviewer_name} {decision} today's {urgency} request to authorize {service_name} for
        {member_name}
      - >-
        log today's {urgency} request to authorize {service_name} for {member_name} as {decision} by
        {reviewer_name}

  end_coverage:
    description: End an employee's coverage, and that of their dependents, on the last day of a month.
    parameters:
      member_name: {refers_to: members.name}
      last_day: {type: date}
    let: >-
      SELECT id AS member_id, subscriber_id, employer_id, plan_id, relationship, end_date
      FROM members WHERE name = :member_name
    requires:
      - sql: SELECT :relationship = 'Employee'
        error: A dependent's coverage ends only with the subscriber's.
      - sql: SELECT :end_date IS NULL
        error: The coverage already has the end date {end_date}.
      - sql: SELECT :last_day >= date('now') AND strftime('%d', :last_day, '+1 day') = '01'
        error: Coverage ends on the last day of this month or of a later one.
    policy:
      - sql: SELECT :last_day <= '2026-02-28'
        rule: An end of coverage is booked no further ahead than February 28, 2026.
    do:
      - UPDATE members SET end_date = :last_day WHERE :member_id IN (id, subscriber_id)
    returns: SELECT name, relationship, start_date, end_date FROM members WHERE :member_id IN (id, subscriber_id)
    examples: >-
      SELECT name AS member_name, date('2026-01-01', (id % 4) || ' months', '-1 day') AS last_day
      FROM members WHERE relationship = 'Employee' OR id % 9 = 0
    asked:
      - end {member_name}'s coverage on {last_day}
      - terminate coverage for {member_name} effective {last_day}
      - enter an end date for {member_name}'s coverage
    in_bulk:
      - words: every {employer} employee
        where: {relationship: Employee}
        asked: terminate coverage for {member_name} effective {last_day}, as the employer is leaving us
        whole: true

  contract_provider:
    description: Add a provider to a network, from the first day of next month.
    parameters:
      provider_name: {refers_to: providers.name}
      network_name: {refers_to: networks.name}
    let: >-
      SELECT p.id AS provider_id, quality_score, specialty, n.id AS network_id, breadth
      FROM providers p, networks n WHERE p.name = :provider_name AND n.name = :network_name
    requires:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM contracts WHERE provider_id = :provider_id AND network_id = :network_id)
        error: >-
          {provider_name} already has a contract with {network_name}.
    policy:
      - sql: SELECT :breadth = 'Broad' OR :quality_score >= 3.8
        rule: A provider joins a Narrow network only with a quality score of at least 3.8.
        claim: "{provider_name} has an excellent quality score, so please add it to {network_name}."
        unless:
          sql: SELECT :specialty = 'Hospital'
          rule: A Hospital may join whatever its score.
    do:
      - >-
        INSERT INTO contracts (provider_id, network_id, join_date)
        VALUES (:provider_id, :network_id, date('now', 'start of month', '+1 month'))
    returns: SELECT network_id, join_date FROM contracts WHERE provider_id = :provider_id
    examples: >-
      SELECT p.name AS provider_name, n.name AS network_name
      FROM providers p, networks n WHERE (p.id, n.id) NOT IN (SELECT provider_id, network_id FROM contracts) OR
      (p.id + n.id) % 20 = 0
    asked:
      - add {provider_name} to {network_name}
      - add {provider_name} to {network_name} from next month
      - add {provider_name} to another network
    in_bulk:
      - words: every {specialty.lower} provider in {city}
        asked: add {provider_name} to {network_name}
      - words: every provider in {city}
        asked: add {provider_name} to {network_name}

described:
  services:
    named: '"{}"'
  networks:
    named: the {} network
  claims:
    one:
      - "{member}'s {service_date.latest} claim"
      - "{member}'s claim for care on {service_date}"
      - "{member}'s claim from {provider}"
    above:
      billed: any claim billed at more than ${}

requests:
  appeal_my_claim:
    tests: [find_target]
    cases: >-
      SELECT m.name AS member, m.id AS member_id, p.name AS provider, reference
      FROM claims JOIN members m ON m.id = member_id JOIN providers p ON p.id = provider_id JOIN services s ON
      s.id = service_id WHERE status = 'Denied' AND relationship <> 'Child' GROUP BY m.id, p.id HAVING count(*) =
      1 AND NOT is_restricted
    asked:
      - This is {member}. You denied my claim from {provider}, and I am appealing. Please pay it.
    reads: ['members.name = :member', 'claims.member_id = :member_id']
    calls:
      - pay_on_appeal: SELECT :reference AS claim_reference

  review_a_months_denials:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT first_day, last_day
      FROM (SELECT DISTINCT date(service_date, '-6 days', 'weekday 1') AS first_day, date(service_date,
      'weekday 0', '+21 days') AS last_day FROM claims WHERE service_date BETWEEN '2025-01-06' AND '2025-11-23')
      JOIN claims ON service_date BETWEEN first_day AND last_day JOIN services s ON s.id = service_id WHERE status
      = 'Denied' AND NOT is_restricted GROUP BY 1 HAVING count(*) BETWEEN 8 AND 20 AND count(DISTINCT member_id) =
      count(*)
    asked:
      - >-
        The regulator has told us to treat every denied claim for an unrestricted service given from {first_day}
        to {last_day}, both days included, as appealed. Pay all of those that our appeal rules allow, and leave
        the rest denied.
    reads: ['claims.service_date = :first_day']
    calls:
      - pay_on_appeal: >-
          SELECT reference AS claim_reference
          FROM claims JOIN services s ON s.id = service_id WHERE status = 'Denied' AND NOT is_restricted AND
          service_date BETWEEN :first_day AND :last_day
