version: 1
catalogue: 1
title: KYC and compliance
topic: banking
description: Due diligence, screening and investigations at Castermere Bank, a fictional bank for
  cross-border businesses.
dashboard:
  size: 295
  omit:
    - list_analysts_by_team_grade_and_hire_year
    - compare_introducer_count_by_jurisdiction
    - get_ratio_of_introducers_by_jurisdiction_region
    - get_owner_with_latest_birth_date_by_nationality
    - rank_ownerships_by_share
    - get_ownership_with_max_share
    - list_ownerships_above_average_share
    - rank_ownerships_by_share_for_customer_onboarder
    - percent_of_ownerships_by_route_within_customer
    - rank_ownerships_by_share_for_route
    - list_ownerships_by_customer_onboarder
    - percent_of_ownerships_by_customer_legal_form
    - rank_identity_checks_by_confidence_for_owner
    - compare_identity_check_count_by_owner
    - list_identity_checks_by_method_result_and_owner
    - count_identity_checks_by_method_year_and_owner
    - get_latest_identity_check_by_owner_nationality
    - rank_jurisdictions_by_watchlist_count
    - percent_of_watchlists_by_jurisdiction_region
    - list_watchlists_by_kind_and_jurisdiction
    - list_hits_by_watchlist_screener_and_owner
    - count_hits_by_watchlist_screener_and_owner
    - get_average_match_score_by_watchlist_and_owner
    - list_hits_by_owner_and_watchlist_jurisdiction
    - get_total_finding_count_by_status_and_reviewer
    - count_reviews_by_status_reviewer_and_customer
    - list_reviews_by_status_reviewer_and_customer
    - count_reviews_by_reviewer_and_customer
    - percent_of_reviews_by_reviewer_team
    - get_total_alert_amount_by_customer_onboarder
    - get_ratio_of_alerts_by_customer_legal_form
    - count_alerts_by_corridor_and_customer_onboarder
    - count_alerts_by_scenario_customer_and_corridor
    - rank_alerts_by_amount_for_customer_onboarder
    - get_case_investigator_team
    - rank_alerts_by_case_count
    - get_ratio_of_cases_by_investigator_team
    - list_cases_by_investigator_team
    - list_cases_by_priority_open_year_and_outcome
    - rank_cases_by_effort_for_investigator_team
    - count_cases_by_priority_open_year_and_outcome
    - rank_owner_nationalities_by_average_confidence
    - get_average_ownership_share_by_customer
    - get_average_match_score_by_screener
    - get_total_expected_turnover_by_onboarder
    - get_identity_check_with_max_confidence_by_owner
    - get_average_confidence_by_owner
    - count_watchlists_by_jurisdiction
    - list_customers_by_industry_status_and_onboarder

constants:
  today: 2025-12-31
  locales: [en_GB, es_ES, de_DE]
  teams: [Onboarding, Periodic Review, Screening, Investigations]
  heads: [Al, Ar, Bel, Bra, Cal, Cor, Dar, Del, El, Es, Fal, Fer, Gal, Hal, Is, Jor, Kal, Kes, Lor, Lum, Mar,
          Mon, Nor, Ol, Or, Pal, Quen, Ros, Sar, Sol, Tal, Tor, Ul, Val, Ver, Zan]
  tails: [andra, aris, avon, cera, dane, doria, enta, essa, evik, ica, ion, ista, lune, mera, mont, ona, orin,
          tega, thos, vane, vera, wick]
  trades:
    Manufacturing: [Industries, Components, Plastics]
    Import and export: [Trading, Exports, Commodities]
    Property: [Estates, Properties, Land]
    Consulting: [Advisory, Consulting, Associates]
    Shipping: [Maritime, Shipping, Tankers]
    Technology: [Software, Networks, Data]
    Money services: [Remit, Exchange, Payments]
    Precious metals: [Bullion, Refining, Metals]
    Gambling: [Gaming, Casinos, Betting]
  endings: {Private company: Ltd, Public company: plc, Partnership: LLP, Holding company: Holdings}
  cycle: {High: 12, Medium: 24, Low: 36}
  typologies:
    Structured cash: [smurfing, undeclared takings]
    Rapid movement: [layering through shell firms, a money mule network]
    High-risk corridor: [trade mis-invoicing, sanctions evasion]
    Round amounts: [a sham loan, layering through shell firms]
    Turnover spike: [false invoicing, investment fraud]
    Dormant reactivation: [account takeover, a money mule network]
  moods: [Amber, Brass, Broken, Cobalt, Cold, Copper, Distant, Dusty, Early, Faded, Frozen, Glass, Green,
          Hidden, Hollow, Idle, Iron, Ivory, Late, Lone, Marble, Misty, Narrow, Pale, Paper, Quiet, Rapid,
          Rusty, Salt, Scarlet, Silent, Silver, Slate, Steep, Still, Swift, Tin, Velvet, Wild, Winter]
  things: [Abacus, Acorn, Anchor, Arch, Attic, Badger, Banner, Barrel, Beacon, Bell, Bramble, Candle, Canal,
           Cellar, Chisel, Cipher, Cloak, Compass, Crow, Dial, Ember, Fable, Fern, Ferry, Fiddle, Flint,
           Gable, Garnet, Gate, Harp, Hatch, Heron, Hinge, Jackdaw, Kettle, Kite, Ladder, Lantern, Latch,
           Loom, Magpie, Mast, Mirror, Moth, Needle, Nettle, Oar, Otter, Parcel, Pebble, Pike, Quarry, Quill,
           Raven, Reed, Ribbon, Rudder, Saddle, Shutter, Sickle, Sparrow, Spindle, Stile, Sundial, Tassel,
           Thimble, Thorn, Torch, Trellis, Turret, Vane, Vine, Walnut, Weir, Wharf, Whistle, Wicket, Yarrow]

tables:
  jurisdictions:
    wording: {called: [country]}
    rows:
      - [Averland, AVL, Northern Arc, Low, Averland Conduct Authority]
      - [Norvessa, NVS, Northern Arc, Low, Crown Finance Inspectorate]
      - [Belmarra, BMR, Inner Sea, Low, Office of Market Integrity]
      - [Ostrel, OSL, Eastern Plateau, Medium, National Banking Chamber]
      - [Caldessa, CDS, Inner Sea, Medium, Caldessan Monetary Council]
      - [Hallinor, HLN, Northern Arc, Low, Prudential Review Board]
      - [Saint Ivery, SIV, Outer Isles, High, Harbour Financial Commission]
      - [Tervane, TVN, Inner Sea, Low, Federal Credit Supervisor]
      - [Quillon Islands, QLI, Outer Isles, Medium, Islands Trust Registry]
      - [Dorvania, DVN, Eastern Plateau, Medium, State Treasury Guard]
      - [Karzemia, KZM, Eastern Plateau, High, Currency Control Bureau]
      - [Lusandor, LSD, Southern Coast, Medium, Superintendency of Deposits]
      - [Mirabeth, MBT, Southern Coast, Low, Reserve Oversight Agency]
      - [Port Azuel, PAZ, Outer Isles, High, Free Zone Licensing Office]
      - [Zenduri, ZDR, Southern Coast, High, Central Audit Directorate]
      - [Ulmeria, ULM, Eastern Plateau, Medium, Exchange Standards Service]
    relations:
      expert:
        table: analysts
        wording: {called: [country expert], asked: ["the analyst who is our expert on {}"]}
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [three-letter code]}}
      region: {role: category, wording: {called: [part of the world], having: ["situated in the {}"]}}
      country_risk: {role: category, wording: {called: [country risk band], having: ["in the {} risk band"]}}
      regulator:
        withheld: true
        wording: {called: [financial supervisor], asked: ["the body that regulates banks in {}"]}
      transparency_score:
        role: measure
        type: integer
        make: "{'Low': 72, 'Medium': 46, 'High': 18}[country_risk] + integer(0, 22)"
        wording: {called: [transparency index], most: [most transparent], least: [least transparent]}
      expert_id: {withheld: true, make: "pick(rows('analysts'))"}

  analysts:
    wording: {called: [compliance officer], person: true}
    rows: 36
    relations:
      secondment:
        table: jurisdictions
        wording: {called: [secondment country], asked: ["the jurisdiction that hosted the secondment of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', pick(locales, skew=1))"
      team:
        role: category
        make: "teams[(n - 1) % 4] if n <= 12 else pick(teams, skew=0.5)"
        wording: {called: [compliance team], having: ["in the {} team"]}
      grade:
        role: category
        make: "'Lead' if n <= 4 else 'Senior' if hire_date.year < 2020 else 'Associate'"
        wording: {called: [seniority level], having: ["at {} grade"]}
      hire_date:
        role: date
        make: "day('2009-01-05', '2017-09-29') if n <= 12 else day('2017-01-09', '2024-10-31')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      secondment_id: {withheld: true, make: "integer(2, 16)"}

  introducers:
    wording: {called: [intermediary]}
    rows:
      - [Penhallow & Strake, Law firm, 1]
      - [Orrin Fiduciary, Trust company, 9]
      - [Maes Torvald, Accountancy firm, 2]
      - [Bluehaven Corporate Services, Formation agent, 7]
      - [Ferrant Lisle, Law firm, 3]
      - [Kestwick Partners, Accountancy firm, 1]
      - [Azuel Nominees, Formation agent, 14]
      - [Solvang Reyes, Law firm, 5]
      - [Tamarind Trustees, Trust company, 12]
      - [Drewe Halloran, Accountancy firm, 6]
    relations:
      jurisdiction:
        table: jurisdictions
        wording: {asked: ["the jurisdiction that licenses {}"], having: ["licensed in {}"]}
      assessor: {table: analysts, wording: {asked: ["the analyst who vetted {}"]}}
    columns:
      id: {}
      name: {role: name}
      profession: {role: category, wording: {called: [kind of practice], having: ["classed as a {}"]}}
      jurisdiction_id: {}
      approval_year:
        role: year
        make: "integer(2010, 2017)"
        wording: {called: [year of accreditation], having: ["accredited {}"]}
      assessor_id: {withheld: true, make: "pick(rows('analysts'))"}

  customers:
    wording: {called: [client]}
    rows: 400
    let:
      people: "rows('ownerships', customer_id=id) | map(attribute='owner') | list"
      # Owners beyond the first of each customer are dealt out too, so that each owns something.
      spare_owner: "n + rows('customers') | length"
      owner_count: >-
        pick({2: 4, 3: 3, 4: 1}) if spare_owner <= rows('owners') | length else pick({1: 5, 2: 2, 3: 1})
      last_day: exit_date or today
      months_held: "(last_day.year - onboarding_date.year) * 12 + last_day.month - onboarding_date.month"
    relations:
      jurisdiction:
        table: jurisdictions
        wording: {asked: ["the country of incorporation of {}"], having: ["incorporated in {}"]}
      onboarder:
        table: analysts
        wording: {asked: ["the analyst who onboarded {}"], having: ["onboarded by {}"]}
      introducer:
        table: introducers
        columns: [referrer_id]
        wording: {asked: ["the firm that introduced {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[industry]) ~ ' ' ~ endings[legal_form]"
      legal_form:
        role: category
        make: "pick({'Private company': 12, 'Holding company': 3, 'Partnership': 2, 'Public company': 1})"
        wording: {called: [entity type], having: ["set up as a {}"]}
      industry:
        role: category
        make: "pick(trades | list, skew=0.7)"
        wording: {called: [line of business], having: ["in the {} sector"]}
      jurisdiction_id: {make: "pick(rows('jurisdictions'), skew=1.2)"}
      risk_rating:
        role: category
        make: >-
          'High' if jurisdiction.country_risk == 'High' or people | selectattr('is_pep') | list
          or industry in ['Money services', 'Gambling']
          else 'Medium' if jurisdiction.country_risk == 'Medium' or legal_form == 'Holding company'
          or industry == 'Precious metals' else 'Low'
        wording: {called: [client risk level], having: ["rated {} risk"]}
      status:
        role: category
        make: "'Exited' if exit_date else 'Restricted' if people | selectattr('listed') | list else 'Active'"
        wording: {called: [relationship status], having: ["in {} status"]}
      onboarding_date:
        role: date
        make: "day('2018-02-01', '2025-09-30')"
        wording: {called: [acceptance date], having: ["taken on {}"], most: [most recently onboarded]}
      exit_date:
        sparse: true
        make: "day('2024-06-01', today) if onboarding_date.year < 2023 and chance(0.1) else none"
      expected_turnover:
        role: amount
        unit: EUR
        description: What the customer said would pass through its accounts in a year.
        make: "round(150000 + skewed(2400000, 1) * (6 if legal_form == 'Public company' else 1), -4)"
        wording: {called: [declared annual turnover], having: ["with a declared turnover of {}"]}
      onboarder_id:
        make: >-
          pick(rows('analysts', team='Onboarding') | selectattr('hire_date', 'lt', onboarding_date) | list)
      referrer_id:
        withheld: true
        make: "pick(rows('introducers'), skew=0.5) if chance(0.6) else none"
      source_of_funds:
        withheld: true
        make: >-
          pick({'retained profits': 5, 'shareholder loans': 3, 'a bank loan': 2, 'outside investors': 2,
          'the sale of a subsidiary': 1, 'a government grant': 1})
        wording: {called: [origin of funding], asked: ["the source of funds of {}"]}

  owners:
    wording: {called: [beneficial owner], person: true}
    rows: 520
    let:
      locale: pick(locales, skew=0.4)
      first_seen: "rows('ownerships', owner_id=id) | map(attribute='customer.onboarding_date') | min"
      listed: "rows('hits', owner_id=id, is_sanctioned=true) | length > 0"
      retried: chance(0.12)
    relations:
      nationality:
        table: jurisdictions
        wording: {called: [country of citizenship], having: ["with citizenship of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      birth_date:
        role: date
        make: "day('1946-01-01', '1993-12-31')"
        wording: {called: [date of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      nationality_id:
        make: >-
          rows('ownerships', owner_id=id)[0].customer.jurisdiction_id if chance(0.65)
          else pick(rows('jurisdictions'), skew=0.5)
      is_pep: {role: flag, phrase: politically exposed, make: "chance(0.05)"}
      source_of_wealth:
        withheld: true
        make: >-
          pick(['an inheritance', 'the sale of a business', 'property development', 'salary and bonuses',
          'a family farming estate', 'patent royalties', 'share investments'])
          if is_pep or chance(0.3) else none
        wording: {called: [origin of wealth], asked: ["the source of wealth of {}"]}

  ownerships:
    wording: {called: [ownership stake]}
    rows: {each: customer, count: "customer.owner_count"}
    key: [customer_id, owner_id]
    relations:
      customer: {table: customers, wording: {having: ["held in {}"]}}
      owner: {table: owners, wording: {having: ["held by {}"]}}
    let:
      unheld: previous.unheld - previous.share if previous else 100
      ceiling: unheld - 10 * (customer.owner_count - nth)
    columns:
      customer_id: {}
      owner_id:
        unique: [customer_id]
        make: >-
          customer_id if nth == 1
          else customer.spare_owner if nth == 2 and customer.spare_owner <= rows('owners') | length
          else pick(rows('owners'), skew=0.8)
      share:
        role: measure
        type: integer
        unit: percent
        make: >-
          integer(10, 24) if customer.legal_form == 'Public company'
          else ceiling if nth == customer.owner_count and chance(0.65)
          else integer(max(10, ceiling // 2), ceiling)
        wording: {called: [equity percentage], having: ["with an interest of {}"]}
      route:
        role: category
        make: "pick({'Direct': 7, 'Parent company': 3, 'Trust': 1.5, 'Nominee': 0.7})"
        wording: {called: [holding structure], having: ["held via the {} route"]}

  id_checks:
    noun: identity check
    wording: {called: [ID verification]}
    # One at onboarding, another if that failed, and a refresh after four years.
    rows: {each: owner, count: "1 + owner.retried + (owner.first_seen.year < 2021)"}
    relations:
      owner:
        table: owners
        wording: {asked: ["the beneficial owner examined in {}"], having: ["run on {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('IDV-######')"}
      owner_id: {}
      document:
        role: category
        make: "pick({'Passport': 7, 'National ID card': 3, 'Driving licence': 1, 'Residence permit': 1})"
        wording: {called: [proof of identity], having: ["based on a {}"]}
      method:
        role: category
        make: "pick({'Electronic': 6, 'Video call': 2, 'Branch visit': 1, 'Certified copy': 2})"
        wording: {called: [verification channel], having: ["done through the {} channel"]}
      check_date:
        role: date
        make: >-
          owner.first_seen - days(integer(12, 30)) if nth == 1
          else previous.check_date + days(integer(2, 10)) if previous.result == 'Failed'
          else add_months(previous.check_date, 48) + days(integer(0, 60))
        wording: {called: [verification date], having: ["performed {}"], most: [most recent]}
      result:
        role: category
        make: "'Passed' if confidence >= 70 else 'Failed'"
        wording: {called: [verification result], having: ["marked {}"]}
      confidence:
        role: measure
        type: integer
        make: "integer(22, 69) if nth == 1 and owner.retried else normal(90, 6, 70, 99)"
        wording: {called: [confidence score], having: ["with a confidence score of {}"]}

  watchlists:
    wording: {called: [screening list]}
    rows:
      - [Register of Public Office Holders, PEP, 1]
      - [Averland Asset Freeze List, Sanctions, 1]
      - [Northern Arc Restricted Parties, Sanctions, 2]
      - [Inner Sea Embargo Schedule, Sanctions, 3]
      - [Lanternwatch Press Index, Adverse media, 6]
      - [Tervane Barred Directors Roll, Enforcement, 8]
      - [Mirabeth Tender Exclusions, Enforcement, 13]
    relations:
      jurisdiction:
        table: jurisdictions
        wording: {asked: ["the jurisdiction that publishes {}"], having: ["published in {}"]}
      steward: {table: analysts, wording: {called: [list steward], asked: ["the analyst who maintains {}"]}}
    columns:
      id: {}
      name: {role: name}
      kind: {role: category, wording: {called: [list type], having: ["of the {} type"]}}
      jurisdiction_id: {}
      steward_id: {withheld: true, make: "pick(rows('analysts', team='Screening'))"}

  hits:
    wording: {called: [screening match]}
    rows: {each: owner, count: "owner.is_pep + pick({0: 6, 1: 3, 2: 2, 3: 1})"}
    let:
      names_pep: owner.is_pep and nth == 1
      genuine: names_pep or (watchlist_id > 1 and chance(0.04 if watchlist.kind == 'Sanctions' else 0.15))
      is_sanctioned: disposition == 'True match' and watchlist.kind == 'Sanctions'
    relations:
      watchlist:
        table: watchlists
        wording: {asked: ["the watchlist that produced {}"], having: ["found on {}"]}
      screener:
        table: analysts
        wording: {asked: ["the analyst who handled {}"], having: ["handled by {}"]}
      owner:
        table: owners
        wording: {asked: ["the beneficial owner flagged by {}"], having: ["raised against {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('HIT-######')"}
      owner_id: {}
      watchlist_id: {unique: [owner_id], make: "1 if names_pep else integer(1, 7)"}
      hit_date:
        role: date
        make: >-
          owner.first_seen - days(integer(3, 10)) if names_pep
          else day(max(owner.first_seen, date('2023-01-01')), today)
        wording: {called: [screening date], having: ["generated {}"], most: [most recent]}
      match_score:
        role: measure
        type: integer
        make: "integer(92, 100) if genuine else normal(83, 5, 75, 97)"
        wording:
          called: [name similarity score]
          having: ["with a similarity score of {}"]
          most: [closest]
      disposition:
        role: category
        make: "'Pending' if (today - hit_date).days < 21 else 'True match' if genuine else 'False positive'"
        wording: {called: [screening verdict], having: ["recorded as {}"]}
      screener_id:
        make: "pick(rows('analysts', team='Screening') | selectattr('hire_date', 'lt', hit_date) | list)"

  reviews:
    wording: {called: [periodic review, KYC refresh]}
    # Those that fell due before this month, and the next one for a customer that is still with us.
    rows:
      each: customer
      count: "(customer.months_held - 1) // cycle[customer.risk_rating] + (0 if customer.exit_date else 1)"
    let:
      planned: >-
        min(due_date + days(round(normal(-8, 16, -45, 60))), customer.exit_date or date('2099-01-01'))
    relations:
      reviewer: {table: analysts, wording: {having: ["carried out by {}"]}}
      customer:
        table: customers
        wording: {asked: ["the client covered by {}"], having: ["raised for {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'PR-' ~ due_date.year % 100 ~ pattern('-#####')"}
      customer_id: {}
      due_date:
        role: date
        make: "add_months(customer.onboarding_date, nth * cycle[customer.risk_rating])"
        wording: {called: [deadline], having: ["due {}"]}
      completion_date:
        role: date
        make: >-
          none if planned > today or (due_date > date('2025-06-30') and not customer.exit_date
          and chance(0.3)) else planned
        wording: {called: [sign-off date], having: ["signed off {}"], most: [most recently completed]}
      status:
        role: category
        make: "'Completed' if completion_date else 'Overdue' if due_date < today else 'Scheduled'"
        wording: {called: [progress status], having: ["shown as {}"]}
      findings:
        role: amount
        type: integer
        phrase: finding count
        make: "pick({0: 10, 1: 5, 2: 3, 3: 1, 4: 0.5, 5: 0.3}) if completion_date else none"
        wording: {called: [number of findings], having: ["with {} findings"]}
      reviewer_id:
        make: >-
          pick(rows('analysts', team='Periodic Review') | selectattr('hire_date', 'lt', completion_date)
          | list) if completion_date else none

  alerts:
    wording: {called: [monitoring alert]}
    rows:
      each: customer
      count: "min(20, skewed({'High': 6, 'Medium': 3, 'Low': 1.5}[customer.risk_rating], 0.7))"
    let:
      settled: raise_date + days(integer(1, 28))
    relations:
      customer:
        table: customers
        wording: {asked: ["the client that triggered {}"], having: ["triggered by {}"]}
      corridor:
        table: jurisdictions
        wording:
          called: [counterparty country]
          asked: ["the counterparty country of {}"]
          having: ["with a counterparty in {}"]
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'AL-' ~ raise_date.year % 100 ~ pattern('-######')"}
      customer_id: {}
      scenario:
        role: category
        make: "pick(typologies | list, skew=0.3)"
        wording: {called: [detection rule], having: ["fired by the {} rule"]}
      corridor_id:
        make: >-
          none if scenario == 'Structured cash' else pick(rows('jurisdictions', country_risk='High'))
          if scenario == 'High-risk corridor' else pick(rows('jurisdictions'), skew=0.6)
      amount:
        role: amount
        unit: EUR
        make: >-
          integer(3, 8) * integer(900, 990) * 10 if scenario == 'Structured cash'
          else round(10000 + customer.expected_turnover * skewed(0.03, 0.7),
          -4 if scenario == 'Round amounts' else 2)
        wording: {called: [flagged value], having: ["worth {}"], most: [largest], least: [smallest]}
      raise_date:
        role: date
        make: "day(max(customer.onboarding_date + days(30), date('2024-01-01')), customer.last_day)"
        wording: {called: [trigger date], having: ["raised {}"], most: [most recently raised]}
      triage_date: {make: "settled if settled <= today else none"}
      status:
        role: category
        make: "'Open' if not triage_date else 'Escalated' if chance(0.14) else 'Dismissed'"
        wording: {called: [triage status], having: ["marked {}"]}

  cases:
    wording: {called: [investigation]}
    rows: {each: alert, count: "alert.status == 'Escalated'"}
    let:
      finished: open_date + days(integer(14, 120))
    relations:
      investigator: {table: analysts, wording: {having: ["led by {}"]}}
      # An alert has at most one case, so combining it with other conditions would be idle.
      alert:
        table: alerts
        sparse: true
        wording: {asked: ["the alert behind {}"], having: ["escalated from {}"]}
      destination:
        table: jurisdictions
        wording:
          called: [destination of funds]
          asked: ["the jurisdiction where the money ended up in {}"]
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'FC-' ~ open_date.year ~ pattern('-####')"}
      alert_id: {}
      investigator_id:
        make: >-
          pick(rows('analysts', team='Investigations') | selectattr('hire_date', 'lt', open_date) | list)
      priority:
        role: category
        make: >-
          'Urgent' if alert.amount > 250000 else 'Elevated' if alert.customer.risk_rating == 'High'
          else 'Routine'
        wording: {called: [urgency], having: ["given {} priority"]}
      open_date:
        role: date
        make: alert.triage_date
        wording: {called: [opening date], having: ["opened {}"], most: [most recently opened]}
      close_date:
        role: date
        make: "finished if finished <= today else none"
        wording: {called: [closing date], having: ["closed {}"], most: [most recently closed]}
      outcome:
        role: category
        make: "pick({'Report filed': 4, 'No suspicion': 5, 'Extra monitoring': 2}) if close_date else none"
        wording: {called: [conclusion], having: ["concluded as {}"]}
      effort:
        role: amount
        unit: hours
        make: "round(1 + ((close_date or today) - open_date).days * number(0.15, 0.6), 1)"
        wording: {called: [time spent], having: ["with {} of work logged"], most: [most time-consuming]}
      codename:
        withheld: true
        unique: true
        make: "'Operation ' ~ pick(moods) ~ ' ' ~ pick(things)"
        wording: {called: [operation name], asked: ["the codename given to {}"]}
      typology:
        withheld: true
        make: "pick(typologies[alert.scenario])"
        wording: {called: [suspected scheme], asked: ["the typology suspected in {}"]}
      destination_id: {withheld: true, make: "pick(rows('jurisdictions'))"}

glossary:
  EDD customer: {table: customers, column: risk_rating, value: High, document: due-diligence-policy.md}
  controlling stake: {table: ownerships, column: share, test: above, value: 50,
                      document: due-diligence-policy.md}
  near-exact hit: {table: hits, column: match_score, test: above, value: 94, document: desk-terms.md}
  heavyweight alert: {table: alerts, column: amount, test: above, value: 250000, document: desk-terms.md}
  pass-through alert: {table: alerts, column: scenario, value: Rapid movement, document: desk-terms.md}
  stale review: {table: reviews, column: status, value: Overdue, document: desk-terms.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  dismiss_alert:
    description: Close an open alert with no further action.
    parameters:
      alert_reference: {refers_to: alerts.reference}
    let: >-
      SELECT a.id AS alert_id, a.status, scenario, amount, raise_date, risk_rating
      FROM alerts a JOIN customers c ON c.id = customer_id WHERE reference = :alert_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: The alert is already {status}.
    policy:
      - sql: SELECT :amount <= 100000
        rule: An alert for more than 100,000 euros is not dismissed.
        claim: Please dismiss {alert_reference}, as the amount is well under €100,000.
        replaces:
          sql: SELECT :amount <= 250000
          rule: An alert for more than 250,000 euros is not dismissed.
          since: 2025-11-24
        unless:
          sql: SELECT :risk_rating = 'Low' AND :amount <= 250000
          rule: An alert on a customer rated Low may be dismissed up to 250,000 euros.
        instead: escalate_alert
      - sql: SELECT :scenario <> 'Structured cash'
        rule: A Structured cash alert is never dismissed.
        instead: escalate_alert
    do:
      - UPDATE alerts SET status = 'Dismissed', triage_date = date('now') WHERE id = :alert_id
    returns: >-
      SELECT a.reference, status, triage_date, k.reference AS case_reference, priority
      FROM alerts a LEFT JOIN cases k ON alert_id = a.id WHERE a.id = :alert_id
    examples: SELECT reference AS alert_reference FROM alerts WHERE raise_date >= '2025-11-28'
    asked:
      - dismiss {alert_reference}
      - close {alert_reference} with no further action
    in_bulk:
      - words: every open "{scenario}" alert
        where: {status: Open}
      - words: every open alert raised in {raise_date.month}
        where: {status: Open}

  escalate_alert:
    description: Escalate an open alert. A case opens today, with the Lead of Investigations.
    parameters:
      alert_reference: {refers_to: alerts.reference}
    let: >-
      SELECT a.id AS alert_id, a.status, scenario, amount, raise_date, risk_rating
      FROM alerts a JOIN customers c ON c.id = customer_id WHERE reference = :alert_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: The alert is already {status}.
      - sql: SELECT :raise_date < date('now')
        error: An alert cannot be escalated on the day on which it was raised.
    do:
      - UPDATE alerts SET status = 'Escalated', triage_date = date('now') WHERE id = :alert_id
      - >-
        INSERT INTO cases (reference, alert_id, investigator_id, priority, open_date, effort) SELECT
        printf('FC-2025-%05d', 10000 + :alert_id), :alert_id, id, CASE WHEN :amount > 250000 THEN 'Urgent' WHEN
        :risk_rating = 'High' THEN 'Elevated' ELSE 'Routine' END, date('now'), 0
        FROM analysts WHERE team = 'Investigations' AND grade = 'Lead'
    returns: >-
      SELECT a.reference, status, triage_date, k.reference AS case_reference, priority
      FROM alerts a LEFT JOIN cases k ON alert_id = a.id WHERE a.id = :alert_id
    examples: SELECT reference AS alert_reference FROM alerts WHERE raise_date >= '2025-11-28'
    asked:
      - escalate {alert_reference}
      - escalate {alert_reference} to a case
    in_bulk:
      - words: every open "{scenario}" alert
        where: {status: Open}
        asked: escalate {alert_reference}
      - words: every open alert raised in {raise_date.month}
        where: {status: Open}
        asked: escalate {alert_reference}

  close_case:
    description: Close a case with its outcome.
    parameters:
      case_reference: {refers_to: cases.reference}
      outcome:
        enum: [Report filed, No suspicion, Extra monitoring]
        said:
          Report filed: a report has been filed
          No suspicion: no suspicion remains
          Extra monitoring: the customer is going on extra monitoring
    let: >-
      SELECT k.id AS case_id, investigator_id, priority, open_date, close_date, effort, amount
      FROM cases k JOIN alerts a ON a.id = alert_id WHERE k.reference = :case_reference
    requires:
      - sql: SELECT :close_date IS NULL
        error: The case was closed on {close_date}.
      - sql: SELECT :open_date < date('now')
        error: A case cannot be closed on the day on which it was opened.
    policy:
      - sql: SELECT :outcome <> 'No suspicion' OR :effort >= 10
        rule: A case is closed as No suspicion only once at least 10 hours are logged on it.
      - sql: SELECT :outcome <> 'No suspicion' OR :priority <> 'Urgent'
        rule: An Urgent case is never closed as No suspicion.
    do:
      - UPDATE cases SET close_date = date('now'), outcome = :outcome WHERE id = :case_id
    returns: SELECT reference, investigator_id, effort, close_date, outcome FROM cases WHERE id = :case_id
    examples: >-
      SELECT reference AS case_reference, value AS outcome
      FROM cases, json_each('["No suspicion", "Report filed", "Extra monitoring"]') WHERE close_date IS NULL OR
      close_date >= '2025-12-15'
    asked:
      - close {case_reference}, as {outcome}
      - wrap up {case_reference}, since {outcome}
      - close {case_reference}

  reassign_case:
    description: Give an open case to another analyst.
    parameters:
      case_reference: {refers_to: cases.reference}
      analyst_name: {refers_to: analysts.name}
    let:
      - >-
        SELECT k.id AS case_id, investigator_id, priority, open_date, close_date, effort, amount
        FROM cases k JOIN alerts a ON a.id = alert_id WHERE k.reference = :case_reference
      - SELECT id AS analyst_id, team, grade FROM analysts WHERE name = :analyst_name
    requires:
      - sql: SELECT :close_date IS NULL
        error: The case is closed.
      - sql: SELECT :analyst_id <> :investigator_id
        error: >-
          {analyst_name} already has the case.
    policy:
      - sql: SELECT :team = 'Investigations'
        rule: A case goes only to an analyst in the Investigations team.
      - sql: SELECT :priority = 'Routine' OR :grade <> 'Associate'
        rule: An Urgent or Elevated case does not go to an Associate.
    do:
      - UPDATE cases SET investigator_id = :analyst_id WHERE id = :case_id
    returns: SELECT reference, investigator_id, effort, close_date, outcome FROM cases WHERE id = :case_id
    examples: >-
      SELECT reference AS case_reference, name AS analyst_name
      FROM cases k JOIN analysts a ON team = 'Investigations' OR a.id = k.id % 30 WHERE close_date IS NULL
    asked:
      - give {case_reference} to {analyst_name}
      - make {analyst_name} the investigator on {case_reference}
      - reassign {case_reference}
    in_bulk:
      - words: all of {investigator}'s open cases
        where: {close_date: null}
      - words: every open case with {priority} priority
        where: {close_date: null}

  log_case_hours:
    description: Add hours of work to an open case.
    parameters:
      case_reference: {refers_to: cases.reference}
      hours: {type: number, minimum: 0.5, maximum: 100}
    let: >-
      SELECT k.id AS case_id, investigator_id, priority, open_date, close_date, effort, amount
      FROM cases k JOIN alerts a ON a.id = alert_id WHERE k.reference = :case_reference
    requires:
      - sql: SELECT :close_date IS NULL
        error: The case is closed.
    policy:
      - sql: SELECT :hours <= 8
        rule: One entry is for at most 8 hours, and longer work is not split into several entries.
        unless:
          sql: SELECT :priority = 'Urgent' AND :hours <= 12
          rule: On an Urgent case, an entry may be for up to 12 hours.
    do:
      - UPDATE cases SET effort = round(effort + :hours, 1) WHERE id = :case_id
    returns: SELECT reference, investigator_id, effort, close_date, outcome FROM cases WHERE id = :case_id
    examples: >-
      SELECT reference AS case_reference, value AS hours
      FROM cases, json_each('[2.5, 4, 7, 10]') WHERE close_date IS NULL
    asked:
      - log {hours} hours on {case_reference}
      - add {hours} hours of work to {case_reference}
      - log my time on {case_reference}

  clear_hit:
    description: Record a pending screening hit as a false positive.
    parameters:
      hit_reference: {refers_to: hits.reference}
    let: >-
      SELECT h.id AS hit_id, owner_id, match_score, disposition, kind
      FROM hits h JOIN watchlists w ON w.id = watchlist_id WHERE reference = :hit_reference
    requires:
      - sql: SELECT :disposition = 'Pending'
        error: The hit is already recorded as {disposition}.
    policy:
      - sql: SELECT :match_score <= 90
        rule: A hit with a match score above 90 is not cleared by the desk.
        claim: "{hit_reference} is only a weak match. Please clear it as a false positive."
        unless:
          sql: SELECT :kind = 'Adverse media'
          rule: A hit on an Adverse media list may be cleared whatever its score.
    do:
      - UPDATE hits SET disposition = 'False positive' WHERE id = :hit_id
    returns: SELECT reference, disposition FROM hits WHERE id = :hit_id
    examples: SELECT reference AS hit_reference FROM hits WHERE hit_date >= '2025-12-01'
    asked:
      - clear {hit_reference} as a false positive

  confirm_hit:
    description: >-
      Record a pending hit as a true match. A sanctions match restricts the owner's active customers. A PEP match
      marks the owner, and rates their customers High.
    parameters:
      hit_reference: {refers_to: hits.reference}
    let: >-
      SELECT h.id AS hit_id, owner_id, match_score, disposition, kind
      FROM hits h JOIN watchlists w ON w.id = watchlist_id WHERE reference = :hit_reference
    requires:
      - sql: SELECT :disposition = 'Pending'
        error: The hit is already recorded as {disposition}.
    policy:
      - sql: SELECT :match_score >= 80
        rule: A hit is confirmed only if its match score is at least 80.
        claim: "{hit_reference} has a high match score. Please confirm it as a true match."
    do:
      - UPDATE hits SET disposition = 'True match' WHERE id = :hit_id
      - UPDATE owners SET is_pep = 1 WHERE id = :owner_id AND :kind = 'PEP'
      - >-
        UPDATE customers SET status = iif(:kind = 'Sanctions' AND status = 'Active', 'Restricted', status),
        risk_rating = iif(:kind = 'PEP', 'High', risk_rating) WHERE id IN (SELECT customer_id
        FROM ownerships WHERE owner_id = :owner_id)
    returns: SELECT reference, disposition FROM hits WHERE id = :hit_id
    examples: SELECT reference AS hit_reference FROM hits WHERE hit_date >= '2025-12-01'
    asked:
      - confirm {hit_reference} as a true match

  complete_review:
    description: Record that a periodic review was completed today.
    parameters:
      review_reference: {refers_to: reviews.reference}
      reviewer_name: {refers_to: analysts.name}
      findings: {type: integer, minimum: 0, maximum: 20, description: How many findings there were.}
    let: >-
      SELECT r.id AS review_id, r.status, due_date, risk_rating, a.id AS reviewer_id, team, grade
      FROM reviews r JOIN customers c ON c.id = customer_id JOIN analysts a ON a.name = :reviewer_name WHERE
      reference = :review_reference
    requires:
      - sql: SELECT :status <> 'Completed'
        error: The review is already completed.
    policy:
      - sql: SELECT :team = 'Periodic Review'
        rule: A review is completed only by an analyst in the Periodic Review team.
      - sql: SELECT :risk_rating <> 'High' OR :grade <> 'Associate'
        rule: The review of a customer rated High is not completed by an Associate.
      - sql: SELECT :due_date <= date('now', '+60 days')
        rule: A review is completed no more than 60 days before it is due.
    do:
      - >-
        UPDATE reviews SET status = 'Completed', completion_date = date('now'), findings = :findings, reviewer_id
        = :reviewer_id WHERE id = :review_id
    returns: SELECT reference, status, completion_date, findings FROM reviews WHERE id = :review_id
    examples: >-
      SELECT reference AS review_reference, name AS reviewer_name, 2 + r.id % 3 AS findings
      FROM reviews r JOIN analysts a ON team = 'Periodic Review' AND (a.id + r.id) % 3 = 0 WHERE status <>
      'Completed' AND due_date < '2026-03-25'
    asked:
      - record that {reviewer_name} completed {review_reference} today, with {findings} findings
      - sign off {review_reference} as done by {reviewer_name}, with {findings} findings
      - record that {reviewer_name} completed {review_reference} today

  record_id_check:
    description: Record an identity check made today. It passes with a confidence of at least 70.
    parameters:
      owner_name: {refers_to: owners.name}
      document:
        enum: [Passport, National ID card, Driving licence, Residence permit]
        said:
          Passport: [a passport]
          National ID card: [a national ID card]
          Driving licence: [a driving licence]
          Residence permit: [a residence permit]
      method:
        enum: [Electronic, Video call, Branch visit, Certified copy]
        said:
          Electronic: [electronically]
          Video call: [by video call]
          Branch visit: [at a branch visit]
          Certified copy: [from a certified copy]
      confidence: {type: integer, minimum: 0, maximum: 100}
    let: SELECT id AS owner_id, is_pep FROM owners WHERE name = :owner_name
    policy:
      - sql: SELECT NOT :is_pep OR :method IN ('Video call', 'Branch visit')
        rule: >-
          A check on a politically exposed owner is recorded only if it was made by video call or at a branch
          visit.
    do:
      - >-
        INSERT INTO id_checks (reference, owner_id, document, method, check_date, result, confidence) SELECT
        printf('IDV-1%06d', max(id)), :owner_id, :document, :method, date('now'), iif(:confidence >= 70, 'Passed',
        'Failed'), :confidence
        FROM id_checks RETURNING id AS check_id
    returns: SELECT reference, result FROM id_checks WHERE id = :check_id
    examples: >-
      SELECT name AS owner_name, iif(id % 3, 'Passport', 'National ID card') AS document, iif(id % 2,
      'Electronic', 'Video call') AS method, 62 + id % 37 AS confidence
      FROM owners WHERE is_pep OR id % 7 = 0
    asked:
      - >-
        record that {owner_name}'s identity was checked today {method}, using {document}, with a confidence
        score of {confidence}
      - log today's identity check for {owner_name}, which was done {method} using {document}

  update_turnover:
    description: Set the yearly turnover that is expected of a customer.
    parameters:
      customer_name: {refers_to: customers.name}
      turnover: {type: integer, minimum: 1, description: In euros.}
    let: >-
      SELECT id AS customer_id, status, risk_rating, expected_turnover FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :status <> 'Exited'
        error: The customer has left the bank.
      - sql: SELECT :turnover <> :expected_turnover
        error: That is already the expected turnover.
    policy:
      - sql: >-
          SELECT :turnover <= :expected_turnover OR NOT EXISTS (SELECT 1
          FROM reviews WHERE customer_id = :customer_id AND status = 'Overdue')
        rule: Expected turnover is not raised while the customer has an Overdue review.
      - sql: SELECT :turnover * 4 <= :expected_turnover * 5
        rule: Expected turnover is raised by at most 25 percent at a time.
        unless:
          sql: SELECT :risk_rating = 'Low' AND :turnover <= :expected_turnover * 2
          rule: For a customer rated Low, it may be as much as doubled.
    do:
      - UPDATE customers SET expected_turnover = :turnover WHERE id = :customer_id
    returns: SELECT name, status, exit_date, expected_turnover FROM customers WHERE id = :customer_id
    examples: >-
      SELECT name AS customer_name, CAST(round(expected_turnover * (1.1 + id % 3 * 0.12) / 10000) * 10000 AS
      INTEGER) AS turnover
      FROM customers
    asked:
      - set {customer_name}'s expected turnover to €{turnover}
      - record that {customer_name} now expects to turn over €{turnover} a year
      - update {customer_name}'s expected turnover

  exit_customer:
    description: End the relationship with a customer today. Reviews that are not completed are dropped.
    parameters:
      customer_name: {refers_to: customers.name}
    let: >-
      SELECT id AS customer_id, status, risk_rating, expected_turnover FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :status <> 'Exited'
        error: The customer has already left.
    policy:
      - sql: SELECT :status <> 'Restricted'
        rule: A Restricted customer is not exited, since its funds are frozen.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM alerts a LEFT JOIN cases k ON alert_id = a.id WHERE customer_id = :customer_id AND (a.status =
          'Open' OR (k.id IS NOT NULL AND close_date IS NULL)))
        rule: A customer is not exited while it has an Open alert, or a case that is not closed.
        claim: We have nothing open against {customer_name}, so please end our relationship with them.
    do:
      - DELETE FROM reviews WHERE customer_id = :customer_id AND status <> 'Completed'
      - UPDATE customers SET status = 'Exited', exit_date = date('now') WHERE id = :customer_id
    returns: SELECT name, status, exit_date, expected_turnover FROM customers WHERE id = :customer_id
    examples: >-
      SELECT name AS customer_name
      FROM customers WHERE status = 'Restricted' OR id % 5 = 0 OR id IN (SELECT customer_id FROM alerts WHERE
      status = 'Open')
    asked:
      - offboard {customer_name} as of today
      - end our relationship with {customer_name}

described:
  hits:
    named: screening hit {}
    one:
      - the screening hit on {owner}
      - words: the pending screening hit on {owner}
        where: {disposition: Pending}
  alerts:
    one:
      - the {raise_date.latest} alert on {customer}
      - words: the open alert on {customer}
        where: {status: Open}
      - the alert raised on {raise_date} for {customer}
    above:
      amount: any alert for more than €{}
  cases:
    one:
      - the {alert.customer} case
      - the case opened from {alert}
  reviews:
    one:
      - words: the overdue review of {customer}
        where: {status: Overdue}
      - "{customer}'s review due on {due_date}"

requests:
  triage_by_corridor:
    tests: [find_target, condition]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, a.reference, country_risk
      FROM alerts a JOIN customers c ON c.id = customer_id LEFT JOIN jurisdictions j ON j.id = corridor_id WHERE
      a.status = 'Open' GROUP BY c.id HAVING count(*) = 1 AND raise_date < date('now') AND country_risk IS NOT
      NULL
    asked:
      - >-
        {customer} has an alert waiting. If its corridor is a jurisdiction that we rate High or Medium risk,
        escalate it. Otherwise dismiss it.
    reads: ['customers.name = :customer', 'alerts.customer_id = :customer_id']
    calls:
      - escalate_alert: SELECT :reference AS alert_reference WHERE :country_risk <> 'Low'
      - dismiss_alert: SELECT :reference AS alert_reference WHERE :country_risk = 'Low'

  finish_a_case:
    tests: [find_target, several]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, a.id AS alert_id, k.reference, 2 + k.id % 5 AS hours
      FROM cases k JOIN alerts a ON a.id = alert_id JOIN customers c ON c.id = customer_id WHERE close_date IS
      NULL GROUP BY c.id HAVING count(*) = 1 AND open_date < date('now')
    asked:
      - >-
        I spent {hours} more hours on the open case about {customer}, and the report has now been filed. Please
        log the time and close it.
    reads: ['customers.name = :customer', 'alerts.customer_id = :customer_id', 'cases.alert_id = :alert_id']
    calls:
      - log_case_hours: SELECT :reference AS case_reference, :hours AS hours
      - close_case: SELECT :reference AS case_reference, 'Report filed' AS outcome

  clear_an_owners_hit:
    tests: [find_target]
    cases: >-
      SELECT o.name AS owner, o.id AS owner_id, h.reference
      FROM hits h JOIN owners o ON o.id = owner_id WHERE disposition = 'Pending' GROUP BY o.id HAVING count(*) = 1
    asked:
      - >-
        The screening hit that is pending on {owner} is someone else: the dates of birth differ. Please clear it.
    reads: ['owners.name = :owner', 'hits.owner_id = :owner_id']
    calls:
      - clear_hit: SELECT :reference AS hit_reference

  work_the_alert_queue:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT first_day, last_day
      FROM (SELECT DISTINCT raise_date AS first_day, date(raise_date, '+5 days') AS last_day FROM alerts WHERE
      status = 'Open' AND raise_date < date('now', '-5 days')) WHERE (SELECT count(*) FROM alerts WHERE status =
      'Open' AND raise_date BETWEEN first_day AND last_day) BETWEEN 6 AND 18
    asked:
      - >-
        Triage the alerts that were raised from {first_day} to {last_day}, both days included, and are still open.
        I found nothing of concern in them, so dismiss all that we may, and escalate the others.
    reads: ['alerts.raise_date = :first_day']
    calls:
      - dismiss_alert: >-
          SELECT reference AS alert_reference
          FROM alerts WHERE status = 'Open' AND raise_date BETWEEN :first_day AND :last_day

  sign_off_overdue_reviews:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT a.name AS reviewer, region
      FROM reviews r JOIN customers c ON c.id = customer_id JOIN jurisdictions j ON j.id = jurisdiction_id JOIN
      analysts a ON team = 'Periodic Review' WHERE r.status = 'Overdue' GROUP BY a.id, region HAVING count(*)
      BETWEEN 5 AND 18
    asked:
      - >-
        {reviewer} went through the overdue reviews of all our customers incorporated in the {region} region
        today, and had no findings. Record as completed each one that they are allowed to complete.
    reads: ['analysts.name = :reviewer', 'jurisdictions.region = :region']
    calls:
      - complete_review: >-
          SELECT r.reference AS review_reference, :reviewer AS reviewer_name, 0 AS findings
          FROM reviews r JOIN customers c ON c.id = customer_id JOIN jurisdictions j ON j.id = jurisdiction_id
          WHERE r.status = 'Overdue' AND region = :region

  uplift_turnovers:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT industry, j.name AS jurisdiction, j.id AS jurisdiction_id
      FROM customers c JOIN jurisdictions j ON j.id = jurisdiction_id WHERE status = 'Active' GROUP BY 1, 3 HAVING
      count(*) BETWEEN 6 AND 18
    asked:
      - >-
        Prices have jumped in {jurisdiction}. Raise the expected turnover of each Active {industry} customer
        incorporated there by 30 percent. Where our rules cap the rise, go to the cap, and where they allow no
        rise, leave it.
    reads: ['jurisdictions.name = :jurisdiction', 'customers.jurisdiction_id = :jurisdiction_id']
    calls:
      - update_turnover: >-
          SELECT name AS customer_name, CAST(round(expected_turnover * iif(risk_rating = 'Low', 1.3, 1.25)) AS
          INTEGER) AS turnover
          FROM customers WHERE industry = :industry AND jurisdiction_id = :jurisdiction_id AND status = 'Active'
