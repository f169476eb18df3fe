version: 1
catalogue: 1
title: Investment funds
topic: banking
description: The funds, holdings and dealing of Quarrendon Asset Management, a fictional fund house, in 2024
  and 2025.
dashboard:
  size: 165
  omit:
    - percent_of_funds_by_strategy_within_manager
    - list_funds_by_strategy_launch_year_and_manager
    - count_funds_by_strategy_launch_year_and_manager
    - percent_of_funds_by_launch_year
    - get_average_annual_fee_by_strategy_and_manager
    - list_funds_by_launch_year_and_manager_office
    - compare_security_count_by_issuer
    - rank_issuers_by_security_count
    - percent_of_securities_by_maturity_year
    - count_securities_by_kind_and_issuer
    - percent_of_quotes_by_security_issuer_sector
    - rank_quotes_by_price_for_security_issuer
    - rank_security_issuers_by_quote_count
    - list_quotes_with_price_above
    - get_quote_with_max_price
    - list_quotes_by_price_range
    - list_quotes_above_average_price
    - count_quotes_by_security
    - rank_securities_by_quote_count
    - list_quotes_with_price_below
    - rank_quotes_by_price
    - get_average_monthly_change_by_security_issuer
    - percent_of_quotes_by_security_kind
    - count_holdings_by_fund_and_security
    - percent_of_holdings_by_fund_manager_office
    - count_trades_by_fund_broker_and_security
    - list_trades_by_side_broker_and_fund_manager
    - rank_trades_by_commission_for_security_issuer
    - get_total_market_value_by_fund_and_security
    - get_ratio_of_securities_by_issuer_sector
    - percent_of_holdings_by_fund_strategy
    - get_ratio_of_trades_by_fund_strategy

constants:
  heads: [Aer, Alt, Arv, Bor, Cal, Cend, Cyr, Dov, Elm, Ferr, Gal, Hel, Ish, Jov, Kest, Lum, Merr, Nov, Orv,
          Pell, Quor, Rav, Sol, Tess, Ulv, Vant, Wex, Zer]
  tails: [adia, alon, ander, aris, avia, ellis, emont, enna, erra, ico, idor, ion, isle, olux, ora, orne,
          ova, une, yra]
  trades:
    Industrials: [Engineering, Aerospace, Logistics, Cables]
    Financials: [Bank, Assurance, Capital, Leasing]
    Consumer: [Brands, Foods, Stores, Brewing]
    Technology: [Software, Semiconductors, Networks, Robotics]
    Healthcare: [Pharma, Diagnostics, Medical, Biologics]
    Energy: [Petroleum, Renewables, Drilling, Fuels]
    Utilities: [Water, Power, Grid, Gas]
    Materials: [Mining, Chemicals, Cement, Paper]
  countries: [United Kingdom, United Kingdom, Germany, France, Netherlands, Sweden, United Kingdom]
  # What the whole market did in each month, in percent, which every share follows in part.
  market: [0, 1.2, 3.1, -1.4, 2.2, -0.9, 1.6, 0.4, -0.6, -2.8, 1.5, -0.7, 4.2, 1.8, -3.5, -4.6, 4.0, 0.3, 2.4,
           0.9, 1.3, 2.6, -1.1, 1.4]

tables:
  managers:
    wording: {called: [portfolio manager], person: true}
    rows: 10
    relations:
      former_firm:
        table: brokers
        wording: {called: [former employer], asked: ["the broker that once employed {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      office:
        role: category
        make: "['London', 'Edinburgh', 'London'][n % 3]"
        wording: {called: [work location], having: ["based in {}"]}
      hire_date:
        role: date
        make: "day('2006-01-09', '2023-06-30')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      former_firm_id: {withheld: true, make: "pick(rows('brokers'))"}

  brokers:
    wording: {called: [dealing counterparty]}
    rows:
      - [Hallam Voyce, London, 6]
      - [Strand & Pellew, London, 8]
      - [Kronvik Securities, Stockholm, 7]
      - [Delorme Vasseur, Paris, 9]
      - [Rheinfeld Markets, Frankfurt, 5]
      - [Tolhuis Effecten, Amsterdam, 7]
      - [Quickstone Electronic, London, 3]
      - [Ardmillan Brodie, Edinburgh, 10]
    relations:
      sponsor: {table: managers, wording: {asked: ["the manager who sponsors {}"]}}
    columns:
      id: {}
      name: {role: name}
      city: {role: category, wording: {called: [home city], having: ["based in {}"]}}
      rate:
        role: measure
        type: integer
        unit: basis points
        wording:
          called: [agreed dealing rate]
          having: ["with a dealing rate of {}"]
          least: [lowest-charging]
      sponsor_id: {withheld: true, make: "pick(rows('managers'))"}

  funds:
    wording: {called: [portfolio]}
    rows: 18
    let:
      ticket: skewed(2600000, 0.6) + 600000
      universe: >-
        rows('securities', is_british=true, kind='Equity') if strategy == 'UK equity'
        else rows('securities', is_british=false, kind='Equity') if strategy == 'European equity'
        else rows('securities', kind='Bond') if strategy == 'Corporate bond' else rows('securities')
    relations:
      manager: {table: managers, wording: {asked: ["the person who runs {}"], having: ["run by {}"]}}
      deputy:
        table: managers
        wording: {called: [deputy manager], asked: ["the manager who deputises on {}"]}
      top_pick:
        table: securities
        wording: {asked: ["the security named as the top pick of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(['Beacon', 'Cairn', 'Compass', 'Evergreen', 'Harbour', 'Heritage', 'Keystone', 'Lodestar',
          'Meridian', 'Pinnacle', 'Sentinel', 'Waypoint']) ~ ' '
          ~ {'UK equity': 'UK', 'European equity': 'European', 'Corporate bond': 'Credit',
          'Multi-asset': 'Balanced'}[strategy] ~ ' '
          ~ pick(['Income', 'Select', 'Opportunities', 'Core', 'Focus', 'Value', 'Dynamic', 'Strategic',
          'Alpha', 'Plus']) ~ ' Fund'
      strategy:
        role: category
        make: "['UK equity', 'European equity', 'Corporate bond', 'Multi-asset'][(n - 1) % 4]"
        wording: {called: [mandate], having: ["with a {} mandate"]}
      manager_id: {make: "n if n <= rows('managers') | length else pick(rows('managers'))"}
      launch_year:
        role: year
        make: "integer(1998, 2023)"
        wording: {called: [inception year], having: ["launched {}"], most: [newest], least: [oldest]}
      annual_fee:
        role: measure
        unit: percent
        make: "round((integer(7, 11) if strategy == 'Corporate bond' else integer(11, 19)) * 0.05, 2)"
        wording:
          called: [management charge]
          having: ["with a yearly charge of {}"]
          least: [lowest-charging]
      cash: {type: number, unit: GBP, make: "round(ticket * number(0.2, 0.9), 2)"}
      net_assets:
        role: amount
        phrase: net asset value
        unit: GBP
        make: "round(cash + rows('holdings', fund_id=id) | sum(attribute='market_value'), 2)"
        wording: {called: [fund size], having: ["with net assets of {}"], most: [largest], least: [smallest]}
      deputy_id: {withheld: true, make: "pick(rows('managers') | rejectattr('id', 'eq', manager_id) | list)"}
      top_pick_id: {withheld: true, make: "pick(rows('holdings', fund_id=id)).security_id"}

  issuers:
    wording: {called: [company]}
    rows: 96
    relations:
      house_broker:
        table: brokers
        wording: {called: [corporate broker], asked: ["the house broker of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[sector]) ~ ' '
          ~ {'United Kingdom': 'plc', 'Germany': 'AG', 'France': 'SA', 'Netherlands': 'NV',
          'Sweden': 'AB'}[country]
      sector:
        role: category
        make: "pick(trades | list, skew=0.3)"
        wording: {called: [industry], having: ["in the {} sector"]}
      country:
        role: category
        make: "countries[n % 7]"
        wording: {called: [country of domicile]}
      rating:
        role: category
        make: "pick({'AA': 1, 'A': 3, 'BBB': 5, 'BB': 2})"
        wording: {called: [credit grade], having: ["rated {}"]}
      house_broker_id: {withheld: true, make: "pick(rows('brokers'))"}
      chief_executive:
        withheld: true
        unique: true
        make: >-
          fake('first_name', 'de_DE' if country == 'Germany' else 'en_GB') ~ ' '
          ~ fake('last_name', {'Germany': 'de_DE', 'France': 'fr_FR'}.get(country, 'en_GB'))
        wording: {called: [CEO], asked: ["the name of the chief executive of {}"]}
      engagement_topic:
        withheld: true
        make: >-
          pick(['executive pay', 'board independence', 'carbon targets', 'supply chain audits',
          'succession planning', 'auditor tenure', 'cyber security', 'capital allocation'])
        wording: {called: [stewardship theme], asked: ["the engagement topic that we raised with {}"]}

  securities:
    wording: {called: [instrument]}
    # Every issuer has shares, and every other one a bond too.
    rows: {each: issuer, count: "1 + issuer.n % 2"}
    let:
      is_british: issuer.country == 'United Kingdom'
      beta: number(0.6, 1.5) if kind == 'Equity' else 0.2
      history: rows('prices', security_id=id)
    relations:
      issuer: {table: issuers, wording: {asked: ["the company that issued {}"], having: ["issued by {}"]}}
    columns:
      id: {}
      name:
        role: name
        make: >-
          issuer.name ~ (' Ord' if kind == 'Equity' else ' %g%% %d' % (coupon, maturity_year))
      ticker:
        role: code
        unique: true
        make: "issuer.name[:2] | upper ~ pattern('??') ~ (maturity_year % 100 if maturity_year else '')"
        wording: {called: [symbol]}
      issuer_id: {}
      kind:
        role: category
        make: "'Equity' if nth == 1 else 'Bond'"
        wording: {called: [asset class], having: ["in the {} asset class"]}
      coupon:
        role: measure
        unit: percent
        sparse: true
        make: >-
          {'AA': 3, 'A': 3.5, 'BBB': 4.25, 'BB': 6}[issuer.rating] + integer(0, 10) / 8 if nth > 1 else none
        wording: {called: [coupon rate], having: ["with a coupon of {}"]}
      maturity_year:
        role: year
        sparse: true
        make: "integer(2028, 2040) if nth > 1 else none"
        wording: {called: [redemption year], having: ["redeemable {}"], most: [longest-dated]}

  prices:
    noun: quote
    plural: quotes
    wording: {called: [month-end quote]}
    description: In pounds for one share, or for 100 pounds nominal of a bond.
    rows: {each: security, count: "24"}
    key: [security_id, month_end]
    relations:
      security: {table: securities, wording: {having: ["recorded for {}"]}}
    columns:
      security_id: {}
      month_end:
        role: date
        make: "add_months('2024-01-31', nth - 1)"
        wording:
          called: [valuation date]
          having: ["dated {}"]
          most: [most recent]
          least: [earliest]
      price:
        role: measure
        unit: GBP
        make: >-
          round(previous.price * (1 + (market[nth - 1] * security.beta
          + normal(0, 5 if security.kind == 'Equity' else 0.8)) / 100) if previous
          else 2 + skewed(14, 0.8) if security.kind == 'Equity' else number(91, 104), 2)
        wording: {called: [closing price], having: ["priced at {}"]}
      change:
        role: measure
        phrase: monthly change
        unit: percent
        make: "round((price / previous.price - 1) * 100, 2) + 0 if previous else none"
        wording: {called: [one-month price return], having: ["with a monthly change of {}"]}

  holdings:
    wording: {called: [position]}
    description: As at 31 December 2025.
    rows: {each: fund, count: "min(integer(20, 36), fund.universe | length * 4 // 5)"}
    relations:
      fund:
        table: funds
        wording: {asked: ["the fund that owns {}"], having: ["held by {}"]}
      security:
        table: securities
        wording: {asked: ["the security behind {}"], having: ["invested in {}"]}
    let:
      trade_count: integer(2, 9)
      lot: max(100, round(fund.ticket * number(0.4, 1.6) / security.history[0].price, -2))
    columns:
      id: {}
      reference: {role: code, make: "'F%02d-%s' % (fund_id, security.ticker)"}
      fund_id: {}
      security_id: {unique: [fund_id], make: "pick(fund.universe, skew=0.3)"}
      opening_units:
        type: integer
        description: Held on 31 January 2024, before the first trade on file.
        make: "lot if chance(0.75) else 0"
      units: {type: integer, make: "(rows('trades', holding_id=id) | last).after"}
      market_value:
        role: amount
        unit: GBP
        make: "round(units * security.history[-1].price, 2)"
        wording: {called: [year-end value], having: ["valued at {}"], most: [most valuable]}
      weight:
        role: measure
        unit: percent
        make: "round(100 * market_value / fund.net_assets, 2)"
        wording: {called: [portfolio weighting], having: ["weighted at {}"]}

  trades:
    wording: {called: [deal]}
    rows: {each: holding, count: "holding.trade_count"}
    let:
      # The 23 months are shared out among a holding's trades, which keeps them in order.
      month: integer((nth - 1) * 23 // holding.trade_count, nth * 23 // holding.trade_count - 1)
      drawn_day: security.history[month].month_end + days(integer(3, 28))
      before: previous.after if previous else holding.opening_units
      after: before + (quantity if side == 'Buy' else -quantity)
    relations:
      fund:
        table: funds
        wording: {asked: ["the fund that placed {}"], having: ["placed for {}"]}
      broker: {table: brokers, wording: {asked: ["the broker that executed {}"], having: ["executed by {}"]}}
      holding: holdings
      security:
        table: securities
        wording: {asked: ["the security dealt in {}"], having: ["struck in {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'T' ~ trade_date.year % 100 ~ pattern('-######')"}
      holding_id: {hidden: true}
      fund_id: {make: holding.fund_id}
      security_id: {make: holding.security_id}
      broker_id: {make: "pick(rows('brokers'), skew=0.6)"}
      trade_date:
        role: date
        make: "drawn_day - days(max(0, drawn_day.weekday() - 4))"
        wording: {called: [dealing date], having: ["dealt {}"], most: [most recent], least: [earliest]}
      side:
        role: category
        make: "'Sell' if before > holding.lot * 0.6 and chance(0.47) else 'Buy'"
        wording: {called: [direction], having: ["on the {} side"]}
      quantity:
        type: integer
        make: "holding.lot * (number(0.05, 0.3, 4) if before else 1)"
      unit_price:
        type: number
        unit: GBP
        make: >-
          round(security.history[month].price * (1 + security.history[month + 1].change / 100
          * trade_date.day / 30 + normal(0, 0.008 if security.kind == 'Equity' else 0.001)), 2)
      consideration:
        role: amount
        unit: GBP
        make: "round(quantity * unit_price, 2)"
        wording:
          called: [gross value]
          having: ["worth {}"]
          most: [highest-value]
          least: [lowest-value]
      commission:
        role: amount
        unit: GBP
        make: "round(consideration * broker.rate / 10000, 2) if security.kind == 'Equity' else none"
        wording: {called: [brokerage fee], having: ["with {} in commission"]}

glossary:
  block trade:
    {table: trades, column: consideration, test: above, value: 1500000, document: dealing-policy.md}
  core holding: {table: holdings, column: weight, test: above, value: 5, document: house-terms.md}
  air-pocket quote: {table: prices, column: change, test: below, value: -10, document: house-terms.md}
  crossover issuer: {table: issuers, column: rating, value: BB, document: house-terms.md}
  trim ticket: {table: trades, column: side, value: Sell, document: house-terms.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  buy_units:
    description: >-
      Add to a holding at the latest month-end price. The fund's cash pays for the units and any commission.
    parameters:
      holding_reference: {refers_to: holdings.reference}
      quantity: {type: integer, minimum: 1}
      broker_name: {refers_to: brokers.name}
    let:
      - >-
        SELECT h.id AS holding_id, fund_id, h.security_id, units, market_value, cash, net_assets, strategy, kind,
        rating, price
        FROM holdings h JOIN funds f ON f.id = fund_id JOIN securities s ON s.id = h.security_id JOIN issuers i ON
        i.id = issuer_id JOIN prices p ON p.security_id = s.id AND month_end = '2025-12-31' WHERE reference =
        :holding_reference
      - >-
        SELECT id AS broker_id, rate, :quantity AS change, round(:quantity * :price, 2) AS consideration,
        iif(:kind = 'Equity', round(:quantity * :price * rate / 10000, 2), NULL) AS commission
        FROM brokers WHERE name = :broker_name
    requires:
      - sql: SELECT :consideration + coalesce(:commission, 0) <= :cash
        error: The fund has too little cash.
    policy:
      - sql: SELECT :market_value + :consideration <= 0.07 * :net_assets
        rule: A purchase may not take a holding's market value above 7 percent of the fund's net assets.
        replaces:
          sql: SELECT :market_value + :consideration <= 0.05 * :net_assets
          rule: A purchase may not take a holding's market value above 5 percent of the fund's net assets.
          since: 2025-09-01
      - sql: SELECT :rating <> 'BB'
        rule: Nothing more is bought from an issuer rated BB.
        unless:
          sql: SELECT :kind = 'Equity'
          rule: Shares of an issuer rated BB may still be bought.
    do:
      - >-
        INSERT INTO trades (reference, fund_id, security_id, broker_id, trade_date, side, quantity, unit_price,
        consideration, commission) SELECT printf('T25-1%06d', max(id)), :fund_id, :security_id, :broker_id,
        date('now'), 'Buy', :quantity, :price, :consideration, :commission
        FROM trades
      - >-
        UPDATE holdings SET units = units + :change, market_value = round((units + :change) * :price, 2) WHERE id
        = :holding_id
      - UPDATE funds SET cash = round(cash - :change * :price - coalesce(:commission, 0), 2) WHERE id = :fund_id
      - >-
        UPDATE funds SET net_assets = round(cash + (SELECT total(market_value)
        FROM holdings WHERE fund_id = :fund_id), 2) WHERE id = :fund_id
      - >-
        UPDATE holdings SET weight = round(100 * market_value / (SELECT net_assets
        FROM funds WHERE id = :fund_id), 2) WHERE fund_id = :fund_id
    returns: >-
      SELECT reference, units, market_value, weight, cash
      FROM holdings h JOIN funds f ON f.id = fund_id WHERE h.id = :holding_id
    examples: >-
      SELECT reference AS holding_reference, max(100, units / 2000 * 100) AS quantity, name AS broker_name
      FROM holdings h JOIN brokers b ON b.id = 1 + h.id % 8
    asked:
      - buy {quantity} more units for {holding_reference} through {broker_name}
      - increase {holding_reference} by {quantity} units, buying through {broker_name}
      - buy {quantity} more units for {holding_reference}

  sell_units:
    description: >-
      Sell part of a holding at the latest month-end price. The proceeds, less any commission, go to the fund's
      cash.
    parameters:
      holding_reference: {refers_to: holdings.reference}
      quantity: {type: integer, minimum: 1}
      broker_name: {refers_to: brokers.name}
    let:
      - >-
        SELECT h.id AS holding_id, fund_id, h.security_id, units, market_value, cash, net_assets, strategy, kind,
        rating, price
        FROM holdings h JOIN funds f ON f.id = fund_id JOIN securities s ON s.id = h.security_id JOIN issuers i ON
        i.id = issuer_id JOIN prices p ON p.security_id = s.id AND month_end = '2025-12-31' WHERE reference =
        :holding_reference
      - >-
        SELECT id AS broker_id, rate, -:quantity AS change, round(:quantity * :price, 2) AS consideration,
        iif(:kind = 'Equity', round(:quantity * :price * rate / 10000, 2), NULL) AS commission
        FROM brokers WHERE name = :broker_name
    requires:
      - sql: SELECT :quantity < :units
        error: A sale must be for fewer than the {units} units held.
    policy:
      - sql: SELECT :consideration <= 1500000
        rule: A sale for a consideration above £1,500,000 is worked only by the head of dealing.
      - sql: SELECT :consideration <= 500000 OR :rate <= 7
        rule: >-
          A sale for a consideration above £500,000 goes only to a broker whose rate is at most 7 basis points.
        unless:
          sql: SELECT :kind = 'Bond'
          rule: Bonds may be sold through any broker, whatever its rate.
    do:
      - >-
        INSERT INTO trades (reference, fund_id, security_id, broker_id, trade_date, side, quantity, unit_price,
        consideration, commission) SELECT printf('T25-1%06d', max(id)), :fund_id, :security_id, :broker_id,
        date('now'), 'Sell', :quantity, :price, :consideration, :commission
        FROM trades
      - >-
        UPDATE holdings SET units = units + :change, market_value = round((units + :change) * :price, 2) WHERE id
        = :holding_id
      - UPDATE funds SET cash = round(cash - :change * :price - coalesce(:commission, 0), 2) WHERE id = :fund_id
      - >-
        UPDATE funds SET net_assets = round(cash + (SELECT total(market_value)
        FROM holdings WHERE fund_id = :fund_id), 2) WHERE id = :fund_id
      - >-
        UPDATE holdings SET weight = round(100 * market_value / (SELECT net_assets
        FROM funds WHERE id = :fund_id), 2) WHERE fund_id = :fund_id
    returns: >-
      SELECT reference, units, market_value, weight, cash
      FROM holdings h JOIN funds f ON f.id = fund_id WHERE h.id = :holding_id
    examples: >-
      SELECT reference AS holding_reference, max(100, units / 600 * 100) AS quantity, name AS broker_name
      FROM holdings h JOIN brokers b ON b.id = 1 + h.id % 8
    asked:
      - sell {quantity} units from {holding_reference} through {broker_name}
      - trim {holding_reference} by {quantity} units, selling through {broker_name}
      - sell {quantity} units from {holding_reference}

  set_annual_fee:
    description: Set a fund's annual fee.
    parameters:
      fund_name: {refers_to: funds.name}
      new_fee: {type: number, minimum: 0.05, maximum: 2, description: In percent.}
    let: SELECT id AS fund_id, strategy, manager_id, annual_fee FROM funds WHERE name = :fund_name
    requires:
      - sql: SELECT :new_fee <> :annual_fee
        error: That is already the fee.
    policy:
      - sql: SELECT round(:new_fee - :annual_fee, 2) <= 0.05
        rule: A fee rises by at most 0.05 percentage points at a time.
    do:
      - UPDATE funds SET annual_fee = :new_fee WHERE id = :fund_id
    returns: SELECT name, manager_id, annual_fee FROM funds WHERE id = :fund_id
    examples: >-
      SELECT name AS fund_name, round(annual_fee + value, 2) AS new_fee
      FROM funds, json_each('[-0.1, -0.05, 0.05, 0.15]')
    asked:
      - set the annual fee of {fund_name} to {new_fee}%
      - change the annual fee on {fund_name} to {new_fee}%
      - change the annual fee of {fund_name}

  appoint_manager:
    description: Put another manager in charge of a fund.
    parameters:
      fund_name: {refers_to: funds.name}
      manager_name: {refers_to: managers.name}
    let:
      - SELECT id AS fund_id, strategy, manager_id, annual_fee FROM funds WHERE name = :fund_name
      - SELECT id AS new_manager_id FROM managers WHERE name = :manager_name
    requires:
      - sql: SELECT :new_manager_id <> :manager_id
        error: >-
          {manager_name} already runs the fund.
    policy:
      - sql: SELECT count(*) < 3 FROM funds WHERE manager_id = :new_manager_id
        rule: A manager who already runs three or more funds is given no other.
    do:
      - UPDATE funds SET manager_id = :new_manager_id WHERE id = :fund_id
    returns: SELECT name, manager_id, annual_fee FROM funds WHERE id = :fund_id
    examples: SELECT f.name AS fund_name, m.name AS manager_name FROM funds f, managers m
    asked:
      - put {manager_name} in charge of {fund_name}
      - hand {fund_name} over to {manager_name}
      - appoint a new manager for {fund_name}

  rerate_issuer:
    description: Set an issuer's credit rating.
    parameters:
      issuer_name: {refers_to: issuers.name}
      new_rating: {enum: [AA, A, BBB, BB]}
    let: >-
      SELECT id AS issuer_id, rating, CASE rating WHEN 'AA' THEN 'A' WHEN 'A' THEN 'BBB' ELSE 'BB' END AS below,
      CASE rating WHEN 'BB' THEN 'BBB' WHEN 'BBB' THEN 'A' ELSE 'AA' END AS above
      FROM issuers WHERE name = :issuer_name
    requires:
      - sql: SELECT :new_rating <> :rating
        error: The issuer is already rated {rating}.
    policy:
      - sql: SELECT :new_rating IN (:below, :above)
        rule: A rating moves by one step at a time, along AA, A, BBB and BB.
    do:
      - UPDATE issuers SET rating = :new_rating WHERE id = :issuer_id
    returns: SELECT name, rating FROM issuers WHERE id = :issuer_id
    examples: >-
      SELECT name AS issuer_name, value AS new_rating
      FROM issuers, json_each('["AA", "A", "BBB", "BB"]') WHERE value <> rating
    asked:
      - change {issuer_name}'s credit rating to {new_rating}
      - give {issuer_name} a credit rating of {new_rating}
      - update {issuer_name}'s credit rating

described:
  funds:
    named: the {}
  holdings:
    one:
      - "{fund}'s holding of {security}"

requests:
  top_up_a_share:
    tests: [find_target]
    cases: >-
      SELECT f.name AS fund, f.id AS fund_id, i.name AS issuer, h.reference, 500 * (1 + h.id % 4) AS quantity,
      (SELECT name
      FROM brokers ORDER BY rate LIMIT 1) AS broker FROM holdings h JOIN funds f ON f.id = fund_id JOIN securities
      s ON s.id = security_id JOIN issuers i ON i.id = issuer_id WHERE kind = 'Equity' AND h.id % 4 = 1
    asked:
      - >-
        Buy another {quantity} shares in {issuer} for the {fund}, through whichever broker charges us the lowest
        rate.
    reads: ['funds.name = :fund', 'holdings.fund_id = :fund_id', 'brokers.name = :broker']
    calls:
      - buy_units: SELECT :reference AS holding_reference, :quantity AS quantity, :broker AS broker_name

  trim_across_the_house:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT s.name AS security, s.id AS security_id, b.name AS broker
      FROM holdings h JOIN securities s ON s.id = security_id JOIN brokers b ON b.id = 1 + s.id % 8 GROUP BY s.id
      HAVING count(*) BETWEEN 5 AND 14
    asked:
      - >-
        We have gone cold on {security}. In every fund that holds it, sell a tenth of the units, rounded down to a
        whole unit, in one trade through {broker}. Skip any sale that our rules would not allow.
    reads: ['securities.name = :security', 'brokers.name = :broker', 'holdings.security_id = :security_id']
    calls:
      - sell_units: >-
          SELECT reference AS holding_reference, units / 10 AS quantity, :broker AS broker_name
          FROM holdings WHERE security_id = :security_id
