version: 1
catalogue: 1
title: CRM
topic: sales
description: The accounts, deals and support tickets of Brightwick Systems, a fictional software vendor.
dashboard:
  omit:
    - percent_of_sales_reps_by_manager_job_title

constants:
  today: 2025-12-31
  offices:
    - {city: Lisbon, country: Portugal, region: Southern Europe, locale: pt_PT}
    - {city: Porto, country: Portugal, region: Southern Europe, locale: pt_PT}
    - {city: Madrid, country: Spain, region: Southern Europe, locale: es_ES}
    - {city: Milan, country: Italy, region: Southern Europe, locale: it_IT}
    - {city: Hamburg, country: Germany, region: Central Europe, locale: de_DE}
    - {city: Munich, country: Germany, region: Central Europe, locale: de_DE}
    - {city: Lyon, country: France, region: Central Europe, locale: fr_FR}
    - {city: Rotterdam, country: Netherlands, region: Central Europe, locale: nl_BE}
    - {city: Manchester, country: United Kingdom, region: Northern Europe, locale: en_GB}
    - {city: London, country: United Kingdom, region: Northern Europe, locale: en_GB}
    - {city: Dublin, country: Ireland, region: Northern Europe, locale: en_IE}
    - {city: Gothenburg, country: Sweden, region: Northern Europe, locale: sv_SE}
    - {city: Chicago, country: United States, region: North America, locale: en_US}
    - {city: Denver, country: United States, region: North America, locale: en_US}
    - {city: Atlanta, country: United States, region: North America, locale: en_US}
    - {city: Toronto, country: Canada, region: North America, locale: en_CA}
  regions: [Southern Europe, Central Europe, Northern Europe, North America]
  trades:
    Logistics: [Freight, Shipping, Couriers, Haulage]
    Manufacturing: [Castings, Tooling, Plastics, Machine Works]
    Retail: [Stores, Outfitters, Home Goods, Grocers]
    Healthcare: [Clinics, Diagnostics, Medical, Care Homes]
    Finance: [Capital, Mutual, Leasing, Asset Management]
    Energy: [Power, Solar, Utilities, Wind]
    Education: [Academy, Learning, Institute]
    Hospitality: [Hotels, Catering, Resorts]
  name_starts: [Alder, Ash, Bram, Brook, Cald, Corve, Dun, Elm, Fair, Fen, Glen, Hal, Haver, Ivor, Kest,
                Lark, Lyn, Marl, North, Oak, Pell, Quarn, Red, Row, Sel, Stan, Tarn, Thorn, Vale, Wex]
  name_ends: [by, combe, croft, dale, field, ford, gate, holm, hurst, mere, mont, ridge, stead, ton,
              wick, worth]
  root_causes:
    Billing: [a data entry slip, an outdated contract record]
    Access: [an expired certificate, a missing permission, a clock out of step]
    Performance: [a missing index, an overloaded shard]
    Integration: [a stale cache, a changed field name, a wrong time zone]
    How-to: [a missing permission, an outdated help article]
  ticket_subjects:
    Billing: [Invoice shows the wrong seat count, Purchase order number missing from invoice,
              Charged twice for one month, Request for a credit note]
    Access: [Single sign-on fails for new staff, Administrator locked out,
             Two-factor codes do not arrive, Cannot invite external users]
    Performance: [Reports time out at month end, Search is slow in the mornings,
                  Dashboard takes a minute to load]
    Integration: [Nightly sync stops half-way, Webhook deliveries are duplicated,
                  API key rejected after rotation]
    How-to: [How to archive old projects, How to export the audit log, Setting up approval rules]

tables:
  sales_reps:
    wording: {called: [salesperson, seller], person: true}
    rows: 28
    relations:
      manager:
        table: sales_reps
        wording:
          called: [boss, supervisor]
          asked: ["the person to whom {} reports"]
          having: ["managed by {}", "supervised by {}"]
      mentor:
        table: sales_reps
        wording: {asked: ["the colleague who mentors {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name')"}
      email:
        role: code
        make: "slug(name, '.') ~ '@brightwick.example'"
        wording: {called: [e-mail address]}
      job_title:
        role: category
        make: >-
          'Regional Director' if n <= 4
          else pick({'Account Executive': 3, 'Senior Account Executive': 2, 'Account Manager': 2})
        wording: {called: [position, role], having: ["in the {} role"]}
      region:
        role: category
        make: "regions[(n - 1) % 4]"
        wording: {called: [territory], asked: ["the territory that {} covers"], having: ["assigned to {}"]}
      manager_id: {make: "none if n <= 4 else (n - 1) % 4 + 1"}
      hire_date:
        role: date
        make: "day('2015-01-05', '2018-06-29' if n <= 4 else '2020-12-18')"
        wording:
          called: [start date]
          asked: ["the day on which {} joined the company"]
          having: ["recruited {}", "hired {}"]
          most: [most recently recruited]
          least: [longest-serving]
      annual_quota:
        role: amount
        type: integer
        unit: EUR
        make: "integer(12, 36) * 25000"
        wording: {called: [yearly sales target, target for the year]}
      certification:
        withheld: true
        make: "pick(['Solutions Architect', 'Data Privacy Practitioner', 'Certified Negotiator'])"
        wording: {called: [qualification], asked: ["the qualification that {} holds"]}
      mentor_id: {withheld: true, make: "none if n <= 4 else integer(1, n - 1)"}

  accounts:
    wording: {called: [client, customer]}
    rows: 320
    relations:
      owner:
        table: sales_reps
        wording:
          called: [account owner]
          asked: ["the salesperson who looks after {}", "the person in charge of {}"]
          having: ["looked after by {}", "in the care of {}"]
      referrer:
        table: accounts
        wording: {asked: ["the firm that recommended us to {}", "the firm that referred {}"]}
      sponsor:
        table: sales_reps
        wording: {called: [executive sponsor]}
    let:
      office: pick(offices)
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(name_starts) ~ pick(name_ends) ~ ' ' ~ pick(trades[industry])"
      industry:
        role: category
        make: "pick(trades | list, skew=0.4)"
        wording:
          called: [sector, line of business]
          asked: ["the sector that {} works in"]
          having: ["in the {} sector"]
      segment:
        role: category
        make: "'Enterprise' if headcount >= 1000 else 'Mid-market' if headcount >= 150 else 'Small business'"
        wording: {called: [size band], having: ["in the {} size band"]}
      city:
        role: category
        make: office.city
        wording: {asked: ["the city where {} is based"], having: ["based in {}"]}
      country:
        role: category
        make: office.country
        wording: {asked: ["the country where {} is based"], having: ["based in {}", "located in {}"]}
      headcount:
        role: measure
        type: integer
        make: "8 + skewed(220, 1.3)"
        wording:
          called: [staff count, number of employees]
          asked: ["the number of people employed by {}"]
          having: ["with {} employees"]
          most: [most heavily staffed]
          least: [most lightly staffed]
      signup_date:
        role: date
        make: "day('2021-01-04', '2025-06-30')"
        wording:
          called: [joining date]
          asked: ["the day on which {} first signed with us"]
          having: ["first signed {}", "onboarded {}"]
          most: [most recently signed]
          least: [earliest-signed]
      owner_id: {make: "pick(rows('sales_reps', region=office.region)[1:] or rows('sales_reps'))"}
      founding_year:
        role: year
        withheld: true
        make: "integer(1958, 2019)"
        wording: {asked: ["the year in which {} was founded"]}
      previous_vendor:
        withheld: true
        make: "pick(['Tallyforge', 'Orbiton', 'Deskharbour', 'Quillstack', 'an in-house system'])"
        wording: {called: [former supplier], asked: ["the supplier that {} used before us"]}
      referrer_id: {withheld: true, make: "integer(1, n - 1) if n > 1 and chance(0.7) else none"}
      sponsor_id: {withheld: true, make: "pick(rows('sales_reps'))"}

  contacts:
    wording: {person: true}
    rows: {each: account, count: "integer(1, 5 if account.segment == 'Enterprise' else 3)"}
    relations:
      account:
        table: accounts
        wording:
          called: [employer]
          asked: ["the firm that {} works for"]
          having: ["employed by {}"]
    columns:
      id: {}
      account_id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', account.office.locale) ~ ' ' ~ fake('last_name', account.office.locale)"
      email:
        role: code
        make: "slug(name, '.') ~ '@' ~ slug(account.name, '-') ~ '.example'"
        wording: {called: [e-mail address]}
      department:
        role: category
        make: "pick({'IT': 4, 'Operations': 3, 'Finance': 2, 'Procurement': 2})"
        wording: {called: [team], asked: ["the team that {} sits in"], having: ["in the {} team"]}
      is_primary: {role: flag, make: "nth == 1"}
      preferred_channel:
        withheld: true
        make: "pick(['e-mail', 'telephone', 'video call'])"
        wording: {asked: ["the way in which {} likes to be reached"]}

  products:
    wording: {called: [application]}
    rows:
      - [Brightwick Plan, Planning, 480]
      - [Brightwick Forecast, Planning, 720]
      - [Brightwick Roster, Planning, 260]
      - [Brightwick Insight, Analytics, 640]
      - [Brightwick Pulse, Analytics, 380]
      - [Brightwick Warehouse, Analytics, 1150]
      - [Brightwick Connect, Integration, 540]
      - [Brightwick Relay, Integration, 310]
      - [Brightwick Vault, Security, 420]
      - [Brightwick Audit, Security, 290]
    relations:
      lead:
        table: sales_reps
        wording: {called: [launch lead], asked: ["the colleague who led the launch of {}"]}
    columns:
      id: {}
      name: {role: name}
      family:
        role: category
        wording: {called: [suite], asked: ["the suite that {} belongs to"], having: ["in the {} suite"]}
      list_price:
        role: measure
        unit: EUR
        description: The price of one seat for a year.
        wording:
          called: [catalogue price, price per seat]
          having: ["priced at {}"]
          most: [most expensive]
          least: [cheapest]
      codename:
        withheld: true
        unique: true
        make: "pick(name_starts) ~ pick(['fox', 'wren', 'pike'])"
        wording: {called: [internal codename], having: ["developed under the codename {}"]}
      lead_id: {withheld: true, make: "pick(rows('sales_reps'))"}

  deals:
    wording: {called: [opportunity]}
    rows: {each: account, count: "pick({0: 1, 1: 4, 2: 4, 3: 3, 5: 2, 8: 1})"}
    relations:
      account:
        table: accounts
        wording:
          called: [buyer]
          asked: ["the firm on the buying side of {}"]
          having: ["pitched to {}"]
      sales_rep:
        table: sales_reps
        wording: {asked: ["the salesperson who handled {}"], having: ["handled by {}", "worked on by {}"]}
      champion:
        table: contacts
        wording: {asked: ["the person who championed {} on the buying side"]}
    let:
      decision_date: open_date + days(integer(14, 160))
    columns:
      id: {}
      reference: {role: code, make: "'D-' ~ (10000 + n)"}
      account_id: {}
      sales_rep_id:
        make: "account.owner if chance(0.8) else pick(rows('sales_reps', region=account.owner.region))"
      stage:
        role: category
        make: >-
          pick({'Won': 5, 'Lost': 4}) if decision_date <= today
          else pick(['Discovery', 'Proposal', 'Negotiation'])
        wording: {called: [pipeline phase], having: ["marked {}", "at the {} stage"]}
      lead_source:
        role: category
        make: "pick({'Referral': 3, 'Website': 4, 'Trade show': 2, 'Partner': 2, 'Cold outreach': 1})"
        wording:
          called: [source channel]
          asked: ["the channel that brought in {}"]
          having: ["brought in through the {} channel"]
      amount:
        role: amount
        unit: EUR
        make: "round(rows('deal_lines', deal_id=id) | sum(attribute='subtotal'), 2)"
        wording:
          called: [value]
          having: ["worth {}", "valued at {}"]
          most: [most valuable]
          least: [least valuable]
      open_date:
        role: date
        make: "day(account.signup_date, today)"
        wording:
          called: [start date]
          having: ["started {}", "begun {}"]
          most: [most recently started]
          least: [earliest-started]
      close_date:
        role: date
        make: "decision_date if decision_date <= today else none"
        wording:
          called: [decision date]
          having: ["decided {}", "concluded {}"]
          most: [most recently decided]
          least: [earliest-decided]
      competitor:
        withheld: true
        make: "pick(['Tallyforge', 'Orbiton', 'Deskharbour', 'Quillstack']) if chance(0.6) else none"
        wording: {called: [rival bidder], asked: ["the rival that we faced on {}"]}
      champion_id: {withheld: true, make: "pick(rows('contacts', account_id=account_id))"}

  deal_lines:
    wording: {called: [quoted item, line item]}
    rows: {each: deal, count: "pick({1: 4, 2: 3, 3: 2, 4: 1})"}
    key: [deal_id, product_id]
    relations:
      deal:
        table: deals
        wording: {having: ["included in {}"]}
      product:
        table: products
        wording: {having: ["entered for {}"]}
    columns:
      deal_id: {}
      product_id: {unique: [deal_id], make: "pick(rows('products'), skew=0.5)"}
      seats:
        role: amount
        type: integer
        phrase: seat count
        make: "max(2, deal.account.headcount * number(0.02, 0.12))"
        wording: {called: [number of licences], having: ["for {} licences"]}
      discount:
        role: measure
        type: integer
        unit: percent
        make: "pick({0: 5, 5: 3, 10: 3, 15: 1, 20: 1})"
        wording: {called: [price reduction, markdown], having: ["marked down by {}"]}
      subtotal:
        role: amount
        unit: EUR
        make: "round(seats * product.list_price * (100 - discount) / 100, 2)"
        wording: {called: [net value], having: ["worth {}"]}

  tickets:
    wording: {called: [support case, help request]}
    rows: 1400
    relations:
      account:
        table: accounts
        wording: {asked: ["the firm that raised {}"], having: ["raised by {}", "sent in by {}"]}
      product:
        table: products
        wording: {asked: ["the application that {} is about"], having: ["about {}"]}
      reporter:
        table: contacts
        wording: {asked: ["the person who first phoned in about {}"]}
    let:
      fixed_date: open_date + days(round(skewed(1.5 if priority == 'Urgent' else 6, 1.1)))
    columns:
      id: {}
      reference: {role: code, make: "'T-' ~ (50000 + n)"}
      account_id: {make: "pick(rows('accounts'), skew=0.6)"}
      product_id: {make: "pick(rows('products'), skew=0.5)"}
      category:
        role: category
        make: "pick(ticket_subjects | list)"
        wording: {called: [issue type], having: ["filed under {}"]}
      subject: {make: "pick(ticket_subjects[category])"}
      priority:
        role: category
        make: "pick({'Low': 3, 'Normal': 6, 'High': 3, 'Urgent': 1})"
        wording: {called: [urgency level], having: ["given {} priority"]}
      status:
        role: category
        make: "'Resolved' if fixed_date <= today else pick(['Open', 'Waiting on customer'])"
        wording: {called: [current state], having: ["currently marked {}"]}
      open_date:
        role: date
        make: "day(account.signup_date, today)"
        wording:
          called: [logging date]
          having: ["logged {}", "received {}"]
          most: [most recently logged]
          least: [earliest-logged]
      resolution_date:
        role: date
        make: "fixed_date if status == 'Resolved' else none"
        wording:
          called: [fix date]
          having: ["fixed {}", "solved {}"]
          most: [most recently solved]
          least: [earliest-solved]
      satisfaction_score:
        role: measure
        type: integer
        description: From 1 to 5, where the customer gave one.
        make: "pick({1: 1, 2: 1, 3: 3, 4: 7, 5: 6}) if status == 'Resolved' and chance(0.8) else none"
        wording:
          called: [feedback rating]
          having: ["with a feedback rating of {}"]
          most: [best-rated]
          least: [worst-rated]
      root_cause:
        withheld: true
        make: "pick(root_causes[category]) if status == 'Resolved' and priority in ['High', 'Urgent'] else none"
        wording: {called: [underlying cause]}
      reporter_id: {withheld: true, make: "pick(rows('contacts', account_id=account_id)) if root_cause else none"}

glossary:
  large deal: {table: deals, column: amount, test: above, value: 50000, document: sales-glossary.md}
  warm lead: {table: deals, column: lead_source, value: Referral, document: sales-glossary.md}
  closing call: {table: deals, column: stage, value: Negotiation, document: sales-glossary.md}
  lighthouse account: {table: accounts, column: industry, value: Healthcare, document: sales-glossary.md}
  red ticket: {table: tickets, column: priority, value: Urgent, document: support-service-levels.md}
  desk-two ticket: {table: tickets, column: category, value: Integration, document: support-service-levels.md}
