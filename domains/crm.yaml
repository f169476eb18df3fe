version: 1
catalogue: 1
title: CRM
topic: sales
description: The accounts, deals and support tickets of Brightwick Systems, a fictional software vendor.
now: 2025-12-31 18:00:00
write_tools: false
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
    write_tools: [create]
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

actions:
  open_deal:
    description: Open a deal for one product at list price. It starts in Discovery, with the account's owner as its rep.
    parameters:
      account_name: &account {refers_to: accounts}
      product_name: &product {refers_to: products}
      seats: &seats {type: integer, minimum: 2, description: The number of seats.}
      lead_source:
        enum: [Referral, Website, Trade show, Partner, Cold outreach]
        said:
          Referral: [a referral]
          Website: [the website]
          Trade show: [a trade show]
          Partner: [a partner]
          Cold outreach: [cold outreach]
    let:
      - SELECT id AS account_id, owner_id FROM accounts WHERE name = :account_name
      - &product_facts SELECT id AS product_id, list_price FROM products WHERE name = :product_name
    policy:
      - sql: |
          SELECT count(*) = 0 FROM deals d JOIN deal_lines l ON l.deal_id = d.id
          WHERE d.account_id = :account_id AND d.close_date IS NULL AND l.product_id = :product_id
        rule: No deal is opened for a product that is already on one of the account's open deals.
    do:
      - |
        INSERT INTO deals (reference, account_id, sales_rep_id, stage, lead_source, amount, open_date)
        SELECT 'D-' || (10001 + max(id)), :account_id, :owner_id, 'Discovery', :lead_source, :seats * :list_price, date('now')
        FROM deals RETURNING id AS deal_id
      - &add_line |
        INSERT INTO deal_lines (deal_id, product_id, seats, discount, subtotal)
        VALUES (:deal_id, :product_id, :seats, 0, :seats * :list_price)
    returns: &deal_now SELECT reference, stage, amount, close_date FROM deals WHERE id = :deal_id
    examples: |
      SELECT a.name AS account_name, p.name AS product_name, 5 + a.headcount / 20 AS seats
      FROM accounts a JOIN products p ON p.id = a.id % 4 + 1 WHERE a.id IN (SELECT account_id FROM deals WHERE close_date IS NULL)
    asked:
      - >-
        open a deal with {account_name} for {seats} seats of {product_name.bare}, from a lead that came
        through {lead_source}

  add_product_to_deal:
    description: Add a line to an open deal, at list price.
    parameters:
      deal_reference: &deal {refers_to: deals}
      product_name: *product
      seats: *seats
    let: &line_facts
      - &deal_facts SELECT id AS deal_id, stage, open_date, account_id, sales_rep_id FROM deals WHERE reference = :deal_reference
      - *product_facts
      - SELECT seats AS old_seats FROM deal_lines WHERE deal_id = :deal_id AND product_id = :product_id
    requires:
      - &still_open
        sql: SELECT :stage NOT IN ('Won', 'Lost')
        error: "{deal_reference} has already closed."
      - sql: SELECT :old_seats IS NULL
        error: "{product_name} is already on {deal_reference}."
    policy:
      - sql: SELECT :stage <> 'Negotiation'
        rule: No product is added to a deal in Negotiation, since Legal is reviewing it.
        unless:
          sql: SELECT family = 'Security' FROM products WHERE id = :product_id
          rule: A product of the Security family may be added at any open stage.
    do:
      - *add_line
      - &renew_amount |
        UPDATE deals SET amount = (SELECT round(total(subtotal), 2) FROM deal_lines WHERE deal_id = :deal_id) WHERE id = :deal_id
    returns: *deal_now
    examples: |
      SELECT d.reference AS deal_reference, p.name AS product_name, 5 + d.id % 8 * 5 AS seats
      FROM deals d JOIN products p ON p.id = 6 + d.id % 5 WHERE d.close_date IS NULL
    asked:
      - add {seats} seats of {product_name.bare} to {deal_reference} as a new line

  change_seats:
    description: Change the number of seats on one line of an open deal.
    parameters: {deal_reference: *deal, product_name: *product, seats: *seats}
    let: *line_facts
    requires:
      - *still_open
      - &on_the_deal
        sql: SELECT :old_seats NOT NULL
        error: "{product_name} is not on {deal_reference}."
    policy:
      - sql: SELECT :seats <= headcount FROM accounts WHERE id = :account_id
        rule: A line never has more seats than the account has staff.
    do:
      - UPDATE deal_lines SET seats = :seats WHERE deal_id = :deal_id AND product_id = :product_id
      - &renew_subtotal |
        UPDATE deal_lines SET subtotal = round(seats * :list_price * (100 - discount) / 100.0, 2)
        WHERE deal_id = :deal_id AND product_id = :product_id
      - *renew_amount
    returns: *deal_now
    examples: |
      SELECT d.reference AS deal_reference, p.name AS product_name,
        iif(a.headcount < 90, a.headcount / 10 * 10 + 20, l.seats + 5 + d.id % 10) AS seats
      FROM deals d JOIN deal_lines l ON l.deal_id = d.id JOIN products p ON p.id = l.product_id
      JOIN accounts a ON a.id = d.account_id WHERE d.close_date IS NULL
    asked:
      - change the number of {product_name.bare} seats on {deal_reference} to {seats}
      - update the number of {product_name.bare} seats on {deal_reference}

  remove_product_from_deal:
    description: Take a line off an open deal.
    parameters: {deal_reference: *deal, product_name: *product}
    let: *line_facts
    requires:
      - *still_open
      - *on_the_deal
      - sql: SELECT count(*) > 1 FROM deal_lines WHERE deal_id = :deal_id
        error: "{product_name} is the only line of {deal_reference}."
    do:
      - DELETE FROM deal_lines WHERE deal_id = :deal_id AND product_id = :product_id
      - *renew_amount
    returns: *deal_now
    examples: |
      SELECT d.reference AS deal_reference, p.name AS product_name FROM deals d JOIN deal_lines l ON l.deal_id = d.id
      JOIN products p ON p.id = l.product_id WHERE d.close_date IS NULL AND (SELECT count(*) FROM deal_lines WHERE deal_id = d.id) > 1
    asked:
      - take {product_name.bare} off {deal_reference}

  set_discount:
    description: Set the discount on one line of an open deal.
    parameters:
      deal_reference: *deal
      product_name: *product
      discount: {type: integer, minimum: 0, maximum: 100, description: In percent.}
      approver_name: {refers_to: sales_reps, optional: true, description: "The name of whoever approved it, if anyone did."}
    let: *line_facts
    requires: [*still_open, *on_the_deal]
    policy:
      - sql: SELECT :discount % 5 = 0 AND :discount <= 20
        rule: A discount goes in steps of five percent, and is never above 20.
      - sql: SELECT :discount <> 20
        rule: A discount of 20 percent needs the finance team, who enter it themselves.
      - sql: |
          SELECT :discount <> 15 OR d.name IS :approver_name FROM sales_reps r
          JOIN sales_reps d ON d.id = coalesce(r.manager_id, r.id) WHERE r.id = :sales_rep_id
        rule: A discount of 15 percent needs the Regional Director of the deal's rep as its approver. Another region's will not do.
    do:
      - UPDATE deal_lines SET discount = :discount WHERE deal_id = :deal_id AND product_id = :product_id
      - *renew_subtotal
      - *renew_amount
    returns: *deal_now
    examples: |
      SELECT d.reference AS deal_reference, p.name AS product_name, iif(d.id % 5, 10, 25) AS discount, NULL AS approver_name
      FROM deals d JOIN deal_lines l ON l.deal_id = d.id JOIN products p ON p.id = l.product_id
      WHERE d.close_date IS NULL AND l.discount < 10
    asked:
      - set the discount on {product_name.bare} to {discount} percent on {deal_reference}

  set_deal_stage:
    description: Move an open deal to another open stage.
    parameters:
      deal_reference: *deal
      new_stage: {enum: [Discovery, Proposal, Negotiation]}
    let: *deal_facts
    requires: [*still_open]
    policy:
      - sql: SELECT NOT (:stage = 'Discovery' AND :new_stage = 'Negotiation')
        rule: A deal in Discovery is not moved to Negotiation in one day, whether straight or by way of Proposal.
        unless:
          sql: SELECT count(*) >= 2 FROM deals WHERE account_id = :account_id AND stage = 'Won'
          rule: It may if the account already has two or more won deals.
    do: ["UPDATE deals SET stage = :new_stage WHERE id = :deal_id"]
    returns: *deal_now
    examples: |
      SELECT reference AS deal_reference, iif(stage = 'Negotiation' OR stage = 'Discovery' AND id % 3 = 0, 'Proposal', 'Negotiation') AS new_stage
      FROM deals WHERE close_date IS NULL
    asked:
      - move {deal_reference} to the {new_stage} stage
    in_bulk:
      - words: all of {sales_rep}'s open deals
        where: {stage: [Discovery, Proposal, Negotiation]}
      - words: every deal now at the Proposal stage
        where: {stage: Proposal}

  close_deal:
    description: Close an open deal as won or lost, today.
    parameters:
      deal_reference: *deal
      outcome: {enum: [Won, Lost], said: {Won: [won], Lost: [lost]}}
    let: *deal_facts
    requires:
      - *still_open
      - sql: SELECT :open_date < date('now')
        error: A deal cannot close on the day that it opened.
    policy:
      - sql: SELECT :outcome = 'Lost' OR :stage = 'Negotiation'
        rule: A deal is closed as won only if it has reached Negotiation. It is not moved there just to close it.
        replaces:
          sql: SELECT :outcome = 'Lost' OR :stage <> 'Discovery'
          rule: A deal is closed as won only if it has reached Proposal or Negotiation.
          since: 2025-10-01
        unless:
          sql: SELECT :stage = 'Proposal' AND amount < 10000 FROM deals WHERE id = :deal_id
          rule: A deal under 10,000 euros may be won from Proposal.
        claim: >-
          We've been negotiating {deal_reference} for weeks, and now have an answer. Please close it as
          {outcome}.
    do: ["UPDATE deals SET stage = :outcome, close_date = date('now') WHERE id = :deal_id"]
    returns: *deal_now
    examples: SELECT reference AS deal_reference, iif(id % 4, 'Won', 'Lost') AS outcome FROM deals WHERE close_date IS NULL
    asked:
      - close {deal_reference} as {outcome}
      - mark {deal_reference} as {outcome}

  hand_over_account:
    description: Give an account to another owner. Its open deals stay with their reps.
    parameters:
      account_name: *account
      owner_name: {refers_to: sales_reps}
    let: SELECT id AS owner_id, region, job_title FROM sales_reps WHERE name = :owner_name
    requires:
      - sql: SELECT owner_id <> :owner_id FROM accounts WHERE name = :account_name
        error: "{owner_name} already owns {account_name}."
    policy:
      - sql: SELECT r.region = :region FROM accounts a JOIN sales_reps r ON r.id = a.owner_id WHERE a.name = :account_name
        rule: An account goes only to a rep of its own region, which is that of its present owner.
      - sql: SELECT segment <> 'Enterprise' OR :job_title <> 'Account Executive' FROM accounts WHERE name = :account_name
        rule: An Enterprise account is not handed to a rep whose title is plain Account Executive.
    do: ["UPDATE accounts SET owner_id = :owner_id WHERE name = :account_name"]
    examples: |
      SELECT a.name AS account_name, r.name AS owner_name FROM accounts a
      JOIN sales_reps r ON r.id = 5 + (a.owner_id - 1 + (a.id % 4 = 0)) % 24
    asked:
      - hand {account_name} over to {owner_name}
      - make {owner_name} the account owner for {account_name}
    in_bulk:
      - words: all of {owner}'s accounts
        asked: hand {account_name} over to {owner_name}

  set_headcount:
    description: Record an account's number of staff. Its segment follows.
    parameters:
      account_name: *account
      headcount: {type: integer, minimum: 1, description: The number of staff.}
    do:
      - |
        UPDATE accounts SET headcount = :headcount,
          segment = CASE WHEN :headcount >= 1000 THEN 'Enterprise' WHEN :headcount >= 150 THEN 'Mid-market' ELSE 'Small business' END
        WHERE name = :account_name
    returns: SELECT name, headcount, segment FROM accounts WHERE name = :account_name
    examples: SELECT name AS account_name, headcount / 8 * 10 + 10 AS headcount FROM accounts
    asked:
      - change {account_name}'s headcount to {headcount}
      - update {account_name}'s headcount

  add_contact:
    description: Add a contact to an account. They are not its primary contact.
    parameters:
      account_name: *account
      contact_name: {description: The person's full name.}
      email: {description: The person's e-mail address.}
      department: {enum: [IT, Operations, Finance, Procurement]}
    let: SELECT id AS account_id FROM accounts WHERE name = :account_name
    requires:
      - sql: SELECT count(*) = 0 FROM contacts WHERE name = :contact_name OR email = :email
        error: There is already a contact with that name or address.
    policy:
      - sql: SELECT :email LIKE '%_' || substr(email, instr(email, '@')) FROM contacts WHERE account_id = :account_id AND is_primary
        rule: A new contact's address must have the same domain as that of the account's primary contact.
    do:
      - INSERT INTO contacts (account_id, name, email, department, is_primary) VALUES (:account_id, :contact_name, :email, :department, 0)
    examples: |
      SELECT a.name AS account_name, value AS contact_name,
        lower(replace(value, ' ', '.')) || iif(a.id % 5, substr(c.email, instr(c.email, '@')), '@postbox.example') AS email
      FROM accounts a JOIN contacts c ON c.account_id = a.id AND c.is_primary
      JOIN json_each('["Ines Valadares", "Tomas Brekke", "Amara Nwosu", "Felix Oberlin"]') ON key = a.id % 4
    asked:
      - add {contact_name} ({email}), who works in {department}, as a contact at {account_name}

  make_primary_contact:
    description: Make a contact the primary one of their account, in place of the present one.
    parameters:
      contact_name: {refers_to: contacts}
    requires:
      - sql: SELECT NOT is_primary FROM contacts WHERE name = :contact_name
        error: "{contact_name} is already the primary contact."
    do:
      - UPDATE contacts SET is_primary = (name = :contact_name) WHERE account_id = (SELECT account_id FROM contacts WHERE name = :contact_name)
    examples: SELECT name AS contact_name FROM contacts WHERE NOT is_primary
    asked:
      - make {contact_name} the primary contact for their firm

  open_ticket:
    description: Log a support ticket for an account, at Normal priority.
    parameters:
      account_name: *account
      product_name: *product
      category: {enum: [Billing, Access, Performance, Integration, How-to]}
      subject: text
    policy:
      - sql: |
          SELECT count(*) = 0 FROM tickets t JOIN accounts a ON a.id = t.account_id JOIN products p ON p.id = t.product_id
          WHERE a.name = :account_name AND p.name = :product_name AND t.category = :category AND t.status <> 'Resolved'
        rule: No ticket is logged if the account has an unresolved one on the same product in the same category.
    do:
      - |
        INSERT INTO tickets (reference, account_id, product_id, category, subject, priority, status, open_date)
        SELECT (SELECT 'T-' || (50001 + max(id)) FROM tickets), a.id, p.id, :category, :subject, 'Normal', 'Open', date('now')
        FROM accounts a, products p WHERE a.name = :account_name AND p.name = :product_name
    examples: |
      SELECT a.name AS account_name, p.name AS product_name, t.category, t.subject
      FROM tickets t JOIN accounts a ON a.id = t.account_id JOIN products p ON p.id = t.product_id WHERE t.open_date >= '2025-11-20'
    asked:
      - >-
        log a ticket for {account_name} about {product_name.bare}, under {category}, with the subject
        "{subject}"

  set_ticket_priority:
    description: Change the priority of an unresolved ticket.
    parameters:
      ticket_reference: &ticket {refers_to: tickets}
      priority: {enum: [Low, Normal, High, Urgent]}
      impact:
        enum: [cannot work, data at risk, inconvenience]
        description: How the customer is affected.
        said:
          cannot work: the customer can't work at all
          data at risk: the customer may lose data
          inconvenience: the customer can still work and their data is safe
    let: &ticket_facts |
      SELECT id AS ticket_id, status, open_date, resolution_date, satisfaction_score, account_id FROM tickets WHERE reference = :ticket_reference
    requires:
      - &unresolved
        sql: SELECT :status <> 'Resolved'
        error: "{ticket_reference} is already resolved."
    policy:
      - sql: SELECT :priority <> 'Urgent' OR :impact <> 'inconvenience'
        rule: A ticket is Urgent only when the customer cannot work at all, or when data may be lost.
    do: ["UPDATE tickets SET priority = :priority WHERE id = :ticket_id"]
    examples: |
      SELECT reference AS ticket_reference, 'Urgent' AS priority, iif(category = 'Access', 'cannot work', 'data at risk') AS impact
      FROM tickets WHERE status <> 'Resolved' AND category IN ('Access', 'Integration')
      UNION ALL SELECT reference, iif(id % 2, 'High', 'Urgent'), 'inconvenience' FROM tickets WHERE status <> 'Resolved' AND priority <> 'High'
    asked:
      - raise {ticket_reference} to {priority} priority ({impact})

  set_ticket_status:
    description: Mark an unresolved ticket as waiting on the customer, or as open again.
    parameters:
      ticket_reference: *ticket
      new_status: {enum: [Open, Waiting on customer], said: {Open: [open], Waiting on customer: [waiting on the customer]}}
    let: *ticket_facts
    requires: [*unresolved]
    do: ["UPDATE tickets SET status = :new_status WHERE id = :ticket_id"]
    examples: |
      SELECT reference AS ticket_reference, iif(status = 'Open', 'Waiting on customer', 'Open') AS new_status
      FROM tickets WHERE status <> 'Resolved'
    asked:
      - mark {ticket_reference} as {new_status}

  resolve_ticket:
    description: Resolve a ticket, today.
    parameters: {ticket_reference: *ticket}
    let: *ticket_facts
    requires: [*unresolved]
    policy:
      - sql: SELECT :status = 'Open' OR :open_date <= date('now', '-10 days')
        rule: A ticket that is waiting on the customer is not resolved, or marked open in order to resolve it, until 10 days after it was logged.
    do: ["UPDATE tickets SET status = 'Resolved', resolution_date = date('now') WHERE id = :ticket_id"]
    examples: SELECT reference AS ticket_reference FROM tickets WHERE status <> 'Resolved'
    asked:
      - resolve {ticket_reference}
      - mark {ticket_reference} as resolved
    in_bulk:
      - words: every ticket that is waiting on the customer
        where: {status: Waiting on customer}
        asked: resolve {ticket_reference}
      - words: every outstanding ticket about {product}
        where: {status: [Open, Waiting on customer]}
        asked: resolve {ticket_reference}, now that the fix is out
        whole: true

  reopen_ticket:
    description: Reopen a resolved ticket. Its satisfaction score is cleared.
    parameters: {ticket_reference: *ticket}
    let: *ticket_facts
    requires:
      - &resolved
        sql: SELECT :status = 'Resolved'
        error: "{ticket_reference} is not resolved."
    policy:
      - sql: SELECT :resolution_date >= date('now', '-14 days')
        rule: A ticket is reopened only within 14 days of its resolution.
        replaces:
          sql: SELECT :resolution_date >= date('now', '-30 days')
          rule: A ticket is reopened only within 30 days of its resolution.
          since: 2025-11-03
        unless:
          sql: SELECT segment = 'Enterprise' AND :resolution_date >= date('now', '-45 days') FROM accounts WHERE id = :account_id
          rule: An Enterprise account has 45 days.
        claim: "{ticket_reference} was resolved only last week, and the problem is back. Please reopen it."
    do: ["UPDATE tickets SET status = 'Open', resolution_date = NULL, satisfaction_score = NULL WHERE id = :ticket_id"]
    examples: SELECT reference AS ticket_reference FROM tickets WHERE resolution_date >= '2025-11-25'
    asked:
      - reopen {ticket_reference}

  record_satisfaction:
    description: Record the score that a customer gave a resolved ticket.
    parameters:
      ticket_reference: *ticket
      score: {type: integer, minimum: 1, maximum: 5, description: From 1 to 5.}
    let: *ticket_facts
    requires: [*resolved]
    policy:
      - sql: SELECT :satisfaction_score IS NULL
        rule: A score that has been recorded is never changed.
    do: ["UPDATE tickets SET satisfaction_score = :score WHERE id = :ticket_id"]
    examples: |
      SELECT reference AS ticket_reference, coalesce(satisfaction_score, id) % 5 + 1 AS score FROM tickets
      WHERE resolution_date >= '2025-10-01' AND (satisfaction_score IS NULL OR id % 8 = 0)
    asked:
      - record a satisfaction score of {score} for {ticket_reference}
      - record the score that the customer gave for {ticket_reference}

described:
  deals:
    one:
      - the {open_date.latest} deal with {account}
      - words: the open deal with {account}
        where: {stage: [Discovery, Proposal, Negotiation]}
    above:
      amount: any deal worth more than €{}
  tickets:
    one:
      - "{account}'s {open_date.latest} ticket"
      - "{account}'s ticket about {product}"
      - the ticket that {account} raised on {open_date}

requests:
  approved_discount:
    tests: [find_target]
    cases: |
      SELECT a.name AS account, a.id AS account_id, d.id AS deal_id, d.reference, d.sales_rep_id, p.name AS product,
        m.name AS approver
      FROM deals d JOIN accounts a ON a.id = d.account_id JOIN deal_lines l ON l.deal_id = d.id
      JOIN products p ON p.id = l.product_id JOIN sales_reps r ON r.id = d.sales_rep_id
      JOIN sales_reps m ON m.id = iif(d.id % 3, r.manager_id, r.manager_id % 4 + 1)
      WHERE d.close_date IS NULL GROUP BY a.id, p.id HAVING count(*) = 1 AND l.discount < 15
    asked:
      - "{approver} has approved 15 percent off {product} on our open deal with {account}. Please put it on."
    reads:
      - deals.account_id = :account_id
      - deal_lines.deal_id = :deal_id
      - sales_reps.name = :approver
      - sales_reps.id = :sales_rep_id
    calls:
      - set_discount: SELECT :reference AS deal_reference, :product AS product_name, 15 AS discount, :approver AS approver_name

  more_seats_then_fewer:
    tests: [find_target, change_of_mind]
    cases: |
      SELECT a.name AS account, a.id AS account_id, d.id AS deal_id, d.reference, p.name AS product, l.seats, 10 + d.id % 6 AS extra
      FROM deals d JOIN accounts a ON a.id = d.account_id JOIN deal_lines l ON l.deal_id = d.id JOIN products p ON p.id = l.product_id
      WHERE d.close_date IS NULL AND a.headcount > 60 GROUP BY a.id, p.id HAVING count(*) = 1
    asked:
      - "{account} wants {extra} more seats of {product} than we have on their open deal. Can you update it?"
    reads: [deals.account_id = :account_id, deal_lines.deal_id = :deal_id]
    calls:
      - change_seats: SELECT :reference AS deal_reference, :product AS product_name, :seats + :extra AS seats
    then:
      - asked: ["They've just rung back. They only need 4 extra seats, not {extra}."]
        calls:
          - change_seats: SELECT :reference AS deal_reference, :product AS product_name, :seats + 4 AS seats

  new_primary_contact:
    tests: [several, ask_user]
    cases: |
      SELECT c.name AS leaver, c.account_id, c.department, a.name AS account, value AS successor,
        lower(substr(value, 1, 1) || substr(value, instr(value, ' ') + 1)) || substr(c.email, instr(c.email, '@')) AS email
      FROM contacts c JOIN accounts a ON a.id = c.account_id
      JOIN json_each('["Greta Halvorsen", "Marco Bellandi", "Priya Raman", "Owen Pritchard"]') ON key = a.id % 4 WHERE c.is_primary
    asked:
      - "{successor} is taking over from {leaver} as our primary contact at their firm, and works in the same department. Please set that up. I have the e-mail address if you need it."
    facts: [email]
    reads: [contacts.name = :leaver, accounts.id = :account_id]
    calls:
      - add_contact: SELECT :account AS account_name, :successor AS contact_name, :email AS email, :department AS department
      - make_primary_contact: SELECT :successor AS contact_name

  swap_product:
    tests: [find_target, several]
    cases: |
      SELECT a.name AS account, a.id AS account_id, d.id AS deal_id, d.reference, p.name AS product, q.name AS other, l.seats
      FROM deals d JOIN accounts a ON a.id = d.account_id JOIN deal_lines l ON l.deal_id = d.id JOIN products p ON p.id = l.product_id
      JOIN products q ON q.id = (SELECT max(id) FROM products WHERE family = p.family AND id <> p.id)
      WHERE d.close_date IS NULL GROUP BY a.id, p.id
      HAVING count(*) = 1 AND d.stage <> 'Negotiation' AND q.id NOT IN (SELECT product_id FROM deal_lines WHERE deal_id = d.id)
    asked:
      - On their open deal, {account} would rather have {other} than {product}. Swap it over, with the same number of seats, at list price.
    reads: [deals.account_id = :account_id, deal_lines.deal_id = :deal_id]
    calls:
      - add_product_to_deal: SELECT :reference AS deal_reference, :other AS product_name, :seats AS seats
      - remove_product_from_deal: SELECT :reference AS deal_reference, :product AS product_name

  share_out_accounts:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT r.name AS rep, r.id AS rep_id, j.name AS heir, m.name AS director, m.id AS director_id FROM sales_reps r
      JOIN sales_reps m ON m.id = r.manager_id
      JOIN sales_reps j ON j.id = (SELECT min(id) FROM sales_reps WHERE region = r.region AND job_title = 'Account Executive' AND id <> r.id)
      WHERE (SELECT count(*) FROM accounts WHERE owner_id = r.id) BETWEEN 7 AND 18
    asked:
      - "{rep} is leaving us. Give their accounts to {heir}, apart from any that our rules don't let {heir} take. Those go to the region's director."
    reads: [sales_reps.name = :rep, sales_reps.name = :heir, sales_reps.id = :director_id, accounts.owner_id = :rep_id]
    calls:
      - hand_over_account: |
          SELECT name AS account_name, iif(segment = 'Enterprise', :director, :heir) AS owner_name FROM accounts WHERE owner_id = :rep_id

  year_end_discounts:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT r.name AS rep, r.id AS rep_id, min(d.id) AS deal_id FROM sales_reps r JOIN deals d ON d.sales_rep_id = r.id
      JOIN deal_lines l ON l.deal_id = d.id WHERE d.close_date IS NULL AND l.discount < 10 GROUP BY r.id HAVING count(*) BETWEEN 4 AND 16
    asked:
      - This is {rep}. For the year-end push, put every line of my open deals on the biggest discount that I can give without anyone's approval. Don't lower any that already has more.
    reads: [sales_reps.name = :rep, deals.sales_rep_id = :rep_id, deal_lines.deal_id = :deal_id]
    calls:
      - set_discount: |
          SELECT d.reference AS deal_reference, p.name AS product_name, 10 AS discount FROM deals d
          JOIN deal_lines l ON l.deal_id = d.id JOIN products p ON p.id = l.product_id
          WHERE d.sales_rep_id = :rep_id AND d.close_date IS NULL AND l.discount < 10

  clear_the_pipeline:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT r.name AS rep, r.id AS rep_id, '2025-10-15' AS cutoff FROM sales_reps r JOIN deals d ON d.sales_rep_id = r.id
      WHERE d.close_date IS NULL GROUP BY r.id HAVING count(*) >= 4
    asked:
      - Please close off the year for {rep}. Mark as won each of their open deals that our rules let us win at its present stage, as those are all signed. Of the others, mark as lost any that was opened before {cutoff}, and leave the rest.
    reads: [sales_reps.name = :rep, deals.sales_rep_id = :rep_id]
    calls:
      - close_deal: SELECT reference AS deal_reference, 'Won' AS outcome FROM deals WHERE sales_rep_id = :rep_id AND close_date IS NULL
      - close_deal: |
          SELECT reference AS deal_reference, 'Lost' AS outcome FROM deals
          WHERE sales_rep_id = :rep_id AND close_date IS NULL AND open_date < :cutoff

  reopen_after_a_rollback:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT p.name AS product, p.id AS product_id, '2025-11-20' AS since, max(t.account_id) AS account_id
      FROM products p JOIN tickets t ON t.product_id = p.id WHERE t.resolution_date >= '2025-11-20'
      GROUP BY p.id HAVING count(*) BETWEEN 5 AND 22 AND total(t.resolution_date >= '2025-12-17') >= 2
    asked:
      - We had to roll back the latest release of {product}. Reopen every ticket about it that was resolved on or after {since}, as far as our rules still allow.
    reads: [tickets.product_id = :product_id, accounts.id = :account_id]
    calls:
      - reopen_ticket: SELECT reference AS ticket_reference FROM tickets WHERE product_id = :product_id AND resolution_date >= :since
