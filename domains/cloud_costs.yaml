version: 1
catalogue: 1
title: Cloud costs
topic: IT operations
description: What Wayfold Maps, a fictional firm, spent with the invented provider Cirrovane in late 2025.

constants:
  first_day: 2025-07-01
  today: 2025-12-31
  locales: [en_US, es_MX]
  size_factors: {Small: 1, Medium: 2, Large: 4, Extra large: 8}

tables:
  owners:
    wording: {called: [engineer], person: true}
    rows: 36
    relations:
      finance_partner:
        table: analysts
        wording: {asked: ["the analyst who advises {}"]}
    let:
      locale: pick(locales, skew=0.6)
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email: {role: code, make: "slug(name, '.') ~ '@wayfold.example'", wording: {called: [e-mail address]}}
      finance_partner_id: {withheld: true, make: "pick(rows('analysts'))"}
      report_cadence:
        withheld: true
        make: "pick(['daily', 'weekly', 'fortnightly', 'monthly'])"
        wording: {called: [cost report frequency]}

  analysts:
    description: The finance staff who watch cloud spending.
    wording: {called: [cost analyst], person: true}
    rows: 6
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name')"}
      phone: {make: "phone()"}
      specialism:
        withheld: true
        make: "pick(['forecasting', 'rightsizing', 'tagging standards', 'contract pricing', 'chargeback'])"
        wording: {called: [field of expertise]}

  accounts:
    description: Resources and budgets belong to the lowest accounts only.
    wording: {called: [cloud account]}
    rows:
      - [Wayfold Root, null, null, Meridian]
      - [Consumer Apps, 1, null, Compass Rose]
      - [Business Products, 1, null, Theodolite]
      - [Map Making, 1, null, Contour]
      - [Navigation Live, 2, Production, Lodestar]
      - [Routing Live, 3, Production, Switchback]
      - [Tiles Live, 4, Production, Patchwork]
      - [Imagery Live, 4, Production, Kitehawk]
      - [Fleet Live, 3, Production, Caravan]
      - [Places Live, 2, Production, Gazetteer]
      - [Navigation Staging, 2, Staging, Dry Dock]
      - [Routing Staging, 3, Staging, Towpath]
      - [Tiles Staging, 4, Staging, Proof Sheet]
      - [Consumer Sandbox, 2, Development, Sandbar]
      - [Survey Research, 4, Development, Benchmark Hill]
    relations:
      parent:
        table: accounts
        wording: {called: [parent account], having: ["placed directly under {}"]}
      approver:
        table: owners
        wording: {called: [spend approver], asked: ["the person who approves new spending in {}"]}
    columns:
      id: {}
      name: {role: name}
      account_number: {role: code, phrase: billing number, unique: true, make: "pattern('CV-####-####')"}
      parent_id: {}
      environment:
        role: category
        wording: {called: [deployment stage], having: ["used for {}"]}
      codename:
        withheld: true
        unique: true
        wording: {called: [migration codename]}
      approver_id: {withheld: true, make: "pick(rows('owners'))"}

  regions:
    wording: {called: [cloud region]}
    rows:
      - [prairie-1, United States, 1]
      - [cascade-1, United States, 1.04]
      - [rhine-1, Germany, 1.12]
      - [fjord-1, Norway, 1.08]
      - [strait-1, Singapore, 1.2]
      - [pampa-1, Argentina, 1.35]
    columns:
      id: {}
      name: {role: name}
      country:
        role: category
        wording: {called: [host country], having: ["located in {}"]}
      price_factor: {type: number, hidden: true}

  products:
    wording: {called: [cloud product]}
    rows:
      - [Anvil Machines, Compute, vm, 6.2, api worker gateway renderer scheduler]
      - [Flotilla Containers, Compute, ctr, 14.5, apps batch ingest edge]
      - [Ledgerstone SQL, Database, sql, 17.8, primary replica reporting]
      - [Silo Objects, Storage, obj, 3.9, assets exports uploads logs]
      - [Quickwell Cache, Database, mem, 7.4, sessions lookups quotas]
      - [Tinderbox Functions, Compute, fn, 2.1, resize webhook cleanup]
      - [Slipstream Delivery, Network, cdn, 11.3, static media downloads]
      - [Quarry Warehouse, Analytics, dw, 24.0, events metrics traffic]
      - [Turnstile Balancer, Network, lb, 1.6, public internal]
      - [Permafrost Archive, Storage, arc, 0.9, backups audit]
    columns:
      id: {}
      name: {role: name}
      family:
        role: category
        wording: {called: [product family], having: ["grouped under {}"]}
      prefix: {hidden: true}
      small_price: {type: number, hidden: true}
      uses: {hidden: true}

  resources:
    wording: {called: [cloud resource]}
    rows: 156
    relations:
      account:
        table: accounts
        wording: {asked: ["the account that holds {}"], having: ["held in {}"]}
      product:
        table: products
        wording: {asked: ["the product used for {}"], having: ["built on {}"]}
      region:
        table: regions
        wording: {asked: ["the region that hosts {}"], having: ["hosted in {}"]}
      owner:
        table: owners
        wording: {asked: ["the person who owns {}"], having: ["owned by {}"]}
      reviewer:
        table: analysts
        wording: {asked: ["the analyst who did the rightsizing review of {}"]}
    let:
      since: max(created_date, first_day)
      rate: product.small_price * size_factors[size] * region.price_factor * number(0.85, 1.15)
      is_metered: product.prefix in ['fn', 'cdn', 'dw', 'ctr']
      growth: number(0.0005, 0.003, 4) if product.family == 'Storage' else 0
      cover: (rows('commitments', account_id=account_id, product_id=product_id) or [none])[0]
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          '%s-%s-%s-%02d' % (slug(account.name.split()[0]), pick(product.uses.split()), product.prefix,
          integer(1, 60))
      account_id: {make: "n % 11 + 5 if n <= 22 else pick(rows('accounts')[4:], skew=0.5)"}
      product_id: {make: "1 if n <= 11 else 3 if n <= 22 else pick(rows('products'), skew=0.3)"}
      region_id:
        make: "pick(rows('regions'), skew=0.7) if account.environment == 'Production' else integer(1, 2)"
      owner_id: {make: "none if chance(0.07) else pick(rows('owners')[account.parent_id - 2::3], skew=0.4)"}
      size:
        role: category
        make: >-
          pick({'Small': 2, 'Medium': 4, 'Large': 3, 'Extra large': 1} if account.environment == 'Production'
          else {'Small': 3, 'Medium': 1})
        wording: {called: [size class], having: ["sized as {}"]}
      created_date:
        role: date
        phrase: creation date
        make: "day(first_day, '2025-12-10') if n > 22 and chance(0.27) else day('2022-02-01', '2025-06-30')"
        wording: {called: [provisioning date], having: ["provisioned {}"], most: [newest], least: [oldest]}
      deleted_date:
        role: date
        phrase: deletion date
        sparse: true
        make: "day(since + days(7), today) if n > 22 and chance(0.17) else none"
        wording: {called: [teardown date], having: ["torn down {}"]}
      reviewer_id: {withheld: true, make: "pick(rows('analysts')) if chance(0.8) else none"}
      recommendation:
        withheld: true
        make: >-
          none if reviewer_id is none else pick(['shorter retention', 'compression', 'no change']
          if product.family == 'Storage' else ['tighter usage limits', 'more caching', 'no change']
          if is_metered else ['consolidation', 'no change'] if product.prefix == 'lb'
          else ['newer hardware', 'consolidation', 'no change'])
        wording: {asked: ["the rightsizing advice given for {}"]}

  daily_costs:
    description: What one resource cost on one day.
    key: [resource_id, usage_date]
    wording: {called: [billing line]}
    rows: {each: resource, count: "((resource.deleted_date or today) - resource.since).days + 1"}
    relations:
      resource:
        table: resources
        wording: {having: ["charged for {}"]}
    let:
      cover: resource.cover
      bucket: (resource.account_id, usage_date.month)
    columns:
      resource_id: {}
      usage_date:
        role: date
        make: "resource.since + days(nth - 1)"
        wording: {called: [billing day], having: ["incurred {}"]}
      net_cost:
        role: amount
        unit: USD
        make: "round(list_cost - saving, 2)"
        wording: {called: [amount billed], having: ["with a net cost of {}"]}
      list_cost:
        role: amount
        unit: USD
        make: >-
          round(resource.rate * ((number(0.8, 1.2) if chance(0.992) else number(2, 4))
          * (0.7 if usage_date.weekday() > 4 else 1) if resource.is_metered
          else 1 + resource.growth * nth), 2)
        wording: {called: [on-demand cost], having: ["with an on-demand cost of {}"]}
      saving:
        role: amount
        unit: USD
        description: What a commitment took off the list cost.
        make: >-
          round(list_cost * cover.discount / 100, 2)
          if cover and cover.start_date <= usage_date <= cover.end_date else 0
        wording: {called: [commitment saving], having: ["with a saving of {}"]}

  budgets:
    description: One for each account and month, with what was really spent.
    key: [account_id, month]
    wording: {called: [monthly budget]}
    rows: {each: account, count: "6 if account.environment else 0"}
    relations:
      account:
        table: accounts
        wording: {having: ["set for {}"]}
    columns:
      account_id: {}
      month:
        role: category
        description: As YYYY-MM.
        make: "'2025-%02d' % (6 + nth)"
        wording: {called: [budget month], having: ["drawn up for the month {}"]}
      planned_spend:
        role: amount
        unit: USD
        make: "max(100, round(actual_spend * normal(1.06, 0.09, 0.8, 1.3) / 100) * 100)"
        wording: {called: [spending limit], having: ["with a planned spend of {}"]}
      actual_spend:
        role: amount
        unit: USD
        make: "rows('daily_costs', bucket=(account_id, 6 + nth)) | sum(attribute='net_cost') | round(2)"
        wording: {called: [outturn], having: ["with an actual spend of {}"]}
      is_exceeded: {role: flag, make: "actual_spend > planned_spend"}

  commitments:
    description: A promise to spend on one product in one account, for a discount.
    wording: {called: [savings contract]}
    rows:
      each: account
      count: "2 if account.environment == 'Production' else 1 if account.environment else 0"
    relations:
      account:
        table: accounts
        wording: {having: ["bought for {}"]}
      product:
        table: products
        wording: {asked: ["the product covered by {}"], having: ["tied to {}"]}
      negotiator:
        table: analysts
        wording: {asked: ["the analyst who negotiated {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('CMT-####')"}
      account_id: {}
      product_id: {make: "1 if nth == 1 else 3"}
      term:
        role: category
        make: "pick(['One year', 'Three years']) if account.environment == 'Production' else 'One year'"
        wording: {called: [contract length], having: ["with a term of {}"]}
      start_date:
        role: date
        make: "add_months('2024-09-01', integer(0, 13))"
        wording: {having: ["started {}"], most: [newest], least: [oldest]}
      end_date:
        role: date
        make: "add_months(start_date, 12 if term == 'One year' else 36) - days(1)"
        wording: {called: [expiry date], having: ["set to expire {}"]}
      discount:
        role: measure
        type: integer
        unit: percent
        make: "integer(18, 28) if term == 'One year' else integer(36, 48)"
        wording: {called: [discount rate], having: ["with a discount of {}"]}
      # It is sized on what runs all the time, so the minimum is always met.
      monthly_minimum:
        role: amount
        unit: USD
        make: >-
          (rows('resources', account_id=account_id, product_id=product_id, deleted_date=none)
          | selectattr('created_date', 'lt', first_day) | sum(attribute='rate'))
          * (100 - discount) / 100 * 27 // 10 * 10
        wording: {called: [monthly pledge], having: ["with a monthly minimum of {}"]}
      negotiator_id: {withheld: true, make: "pick(rows('analysts'))"}

dashboard:
  size: 128
  omit:
    - rank_resource_accounts_by_daily_cost_count
    - compare_daily_cost_count_by_resource
    - count_daily_costs_per_resource_product_family
    - rank_accounts_by_budget_count
    - get_ratio_of_budgets_by_account_environment
    - count_daily_costs_by_resource_account
    - count_daily_costs_by_resource_product
    - get_ratio_of_daily_costs_by_resource_size
    - count_budgets_by_account
    - count_budgets_per_account_environment
    - percent_of_budgets_by_account_environment
    - list_commitments_by_term_account_and_product
    - count_commitments_by_term_account_and_product
    - count_commitments_by_account_and_product
    - rank_accounts_by_commitment_count
    - percent_of_commitments_by_term_within_account
    - compare_commitment_count_by_account
    - get_total_monthly_minimum_by_term_and_account
    - rank_parents_by_account_count
    - compare_budget_count_by_account
    - get_total_net_cost_by_usage_year_and_resource
    - percent_of_regions_by_country
    - rank_commitments_by_discount_for_account
    - get_commitment_with_max_discount_by_account

tools:
  get_total_net_cost_by_resource:
    description: Get the total net cost, in USD, of a given resource. Returns total_net_cost.
    sql: >-
      SELECT round(sum(net_cost), 2) AS total_net_cost FROM daily_costs
      JOIN resources ON resources.id = resource_id WHERE resources.name = :resource_name
    parameters:
      resource_name:
        {type: string, description: The name of the resource., example: fleet-webhook-fn-43}
  get_total_net_cost_by_usage_date_range:
    description: Get the total net cost, in USD, of all usage between two dates. Returns total_net_cost.
    sql: >-
      SELECT round(sum(net_cost), 2) AS total_net_cost FROM daily_costs
      WHERE usage_date BETWEEN :start_date AND :end_date
    parameters:
      start_date: {type: date, description: The first day to include., example: "2025-10-01"}
      end_date: {type: date, description: The last day to include., example: "2025-10-31"}
  get_total_net_cost_per_day:
    description: >-
      For each day between two dates, get the total net cost in USD. Returns usage_date and total_net_cost.
    sql: >-
      SELECT usage_date, round(sum(net_cost), 2) AS total_net_cost FROM daily_costs
      WHERE usage_date BETWEEN :start_date AND :end_date GROUP BY usage_date ORDER BY usage_date
    parameters:
      start_date: {type: date, description: The first day to include., example: "2025-10-01"}
      end_date: {type: date, description: The last day to include., example: "2025-10-31"}
  get_total_net_cost_per_month:
    description: For each month, as YYYY-MM, get the total net cost in USD. Returns month and total_net_cost.
    sql: >-
      SELECT substr(usage_date, 1, 7) AS month, round(sum(net_cost), 2) AS total_net_cost FROM daily_costs
      GROUP BY month ORDER BY month

glossary:
  red-line daily cost:
    {table: daily_costs, column: net_cost, test: above, value: 250, document: cost-policy.md}
  whale resource: {table: resources, column: size, value: Extra large, document: cost-policy.md}
  minnow resource: {table: resources, column: size, value: Small, document: reading-the-bill.md}
  headline budget:
    {table: budgets, column: planned_spend, test: above, value: 15000, document: cost-policy.md}
  deep commitment:
    {table: commitments, column: discount, test: above, value: 30, document: reading-the-bill.md}
