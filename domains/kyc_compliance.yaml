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
