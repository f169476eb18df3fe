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
