version: 1
catalogue: 1
title: CRM
topic: sales
description: The accounts, deals and support tickets of Brightwick Systems, a fictional software vendor.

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
    rows: 28
    relations:
      manager: sales_reps
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name')"}
      email: {role: code, make: "slug(name, '.') ~ '@brightwick.example'"}
      job_title:
        role: category
        make: >-
          'Regional Director' if n <= 4
          else pick({'Account Executive': 3, 'Senior Account Executive': 2, 'Account Manager': 2})
      region: {role: category, make: "regions[(n - 1) % 4]"}
      manager_id: {make: "none if n <= 4 else (n - 1) % 4 + 1"}
      hire_date: {role: date, make: "day('2015-01-05', '2018-06-29' if n <= 4 else '2020-12-18')"}
      annual_quota: {role: amount, type: integer, unit: EUR, make: "integer(12, 36) * 25000"}
      certification:
        withheld: true
        make: "pick(['Solutions Architect', 'Data Privacy Practitioner', 'Certified Negotiator'])"

  accounts:
    rows: 320
    relations:
      owner: sales_reps
    let:
      office: pick(offices)
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(name_starts) ~ pick(name_ends) ~ ' ' ~ pick(trades[industry])"
      industry: {role: category, make: "pick(trades | list, skew=0.4)"}
      segment:
        role: category
        make: "'Enterprise' if headcount >= 1000 else 'Mid-market' if headcount >= 150 else 'Small business'"
      city: {role: category, make: office.city}
      country: {role: category, make: office.country}
      headcount: {role: measure, type: integer, make: "8 + skewed(220, 1.3)"}
      signup_date: {role: date, make: "day('2021-01-04', '2025-06-30')"}
      owner_id: {make: "pick(rows('sales_reps', region=office.region)[1:] or rows('sales_reps'))"}
      founding_year: {role: year, withheld: true, make: "integer(1958, 2019)"}
      previous_vendor:
        withheld: true
        make: "pick(['Tallyforge', 'Orbiton', 'Deskharbour', 'Quillstack', 'an in-house system'])"

  contacts:
    rows: {each: account, count: "integer(1, 5 if account.segment == 'Enterprise' else 3)"}
    relations:
      account: accounts
    columns:
      id: {}
      account_id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', account.office.locale) ~ ' ' ~ fake('last_name', account.office.locale)"
      email: {role: code, make: "slug(name, '.') ~ '@' ~ slug(account.name, '-') ~ '.example'"}
      department: {role: category, make: "pick({'IT': 4, 'Operations': 3, 'Finance': 2, 'Procurement': 2})"}
      is_primary: {role: flag, make: "nth == 1"}
      preferred_channel: {withheld: true, make: "pick(['e-mail', 'telephone', 'video call'])"}

  products:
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
    columns:
      id: {}
      name: {role: name}
      family: {role: category}
      list_price: {role: measure, unit: EUR, description: The price of one seat for a year.}

  deals:
    rows: {each: account, count: "pick({0: 1, 1: 4, 2: 4, 3: 3, 5: 2, 8: 1})"}
    relations:
      account: accounts
      sales_rep: sales_reps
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
      lead_source:
        role: category
        make: "pick({'Referral': 3, 'Website': 4, 'Trade show': 2, 'Partner': 2, 'Cold outreach': 1})"
      amount:
        role: amount
        unit: EUR
        make: "round(rows('deal_lines', deal_id=id) | sum(attribute='subtotal'), 2)"
      open_date: {role: date, make: "day(account.signup_date, today)"}
      close_date: {role: date, make: "decision_date if decision_date <= today else none"}
      competitor:
        withheld: true
        make: "pick(['Tallyforge', 'Orbiton', 'Deskharbour', 'Quillstack']) if chance(0.6) else none"

  deal_lines:
    rows: {each: deal, count: "pick({1: 4, 2: 3, 3: 2, 4: 1})"}
    key: [deal_id, product_id]
    relations:
      deal: deals
      product: products
    columns:
      deal_id: {}
      product_id: {unique: [deal_id], make: "pick(rows('products'), skew=0.5)"}
      seats: {role: amount, type: integer, make: "max(2, deal.account.headcount * number(0.02, 0.12))"}
      discount: {role: measure, type: integer, unit: percent, make: "pick({0: 5, 5: 3, 10: 3, 15: 1, 20: 1})"}
      subtotal: {role: amount, unit: EUR, make: "round(seats * product.list_price * (100 - discount) / 100, 2)"}

  tickets:
    rows: 1400
    relations:
      account: accounts
      product: products
    let:
      fixed_date: open_date + days(round(skewed(1.5 if priority == 'Urgent' else 6, 1.1)))
    columns:
      id: {}
      reference: {role: code, make: "'T-' ~ (50000 + n)"}
      account_id: {make: "pick(rows('accounts'), skew=0.6)"}
      product_id: {make: "pick(rows('products'), skew=0.5)"}
      category: {role: category, make: "pick(ticket_subjects | list)"}
      subject: {make: "pick(ticket_subjects[category])"}
      priority: {role: category, make: "pick({'Low': 3, 'Normal': 6, 'High': 3, 'Urgent': 1})"}
      status:
        role: category
        make: "'Resolved' if fixed_date <= today else pick(['Open', 'Waiting on customer'])"
      open_date: {role: date, make: "day(account.signup_date, today)"}
      resolution_date: {role: date, make: "fixed_date if status == 'Resolved' else none"}
      satisfaction_score:
        role: measure
        type: integer
        description: From 1 to 5, where the customer gave one.
        make: "pick({1: 1, 2: 1, 3: 3, 4: 7, 5: 6}) if status == 'Resolved' and chance(0.8) else none"
