version: 1
catalogue: 1
title: Wholesale orders
topic: sales
description: >-
  The AS/400 order, stock and receivables files of Tarnwick Building Supply, a fictional distributor in
  the American Midwest, for 2025.
dashboard:
  size: 150
  omit:
    - compare_stock_balance_count_by_branch
    - rank_branches_by_stock_balance_count
    - percent_of_stock_balances_by_item_class
    - percent_of_payments_by_method_within_order
    - rank_payments_by_amount_for_order
    - list_payments_by_year_method_and_order
    - rank_orders_by_payment_count
    - count_payments_by_method_and_order
    - count_order_lines_by_order_and_item
    - list_orders_by_ship_method_ship_year_and_status
    - count_stock_balances_by_branch
    - get_total_quantity_on_hand_by_item_vendor
    - get_total_quantity_by_order
    - rank_order_lines_by_quantity
    - get_order_line_with_max_quantity
    - list_order_lines_above_average_quantity
    - count_payments_by_order
    - rank_stock_balances_by_quantity_on_hand
    - get_stock_balance_with_max_quantity_on_hand
    - get_total_quantity_by_order_date_range
    - get_payment_with_max_amount_by_order
    - list_payments_by_method_and_order
    - percent_of_items_by_class_within_vendor
    - percent_of_sales_reps_by_hire_year
    - get_average_credit_limit_by_type_and_trade
    - percent_of_order_lines_by_order_status
    - get_total_quantity_by_order_and_item
    - get_average_list_price_by_vendor

constants:
  today: 2025-12-31
  # The days from each holiday to the next working day.
  holidays: {"2025-01-01": 1, "2025-05-26": 1, "2025-07-04": 3, "2025-09-01": 1, "2025-11-27": 1,
             "2025-12-25": 1}
  streets: [Maple, Walnut, Sycamore, Hickory, Locust, Chestnut, Jefferson, Monroe, Lincoln, Grant,
            Harrison, Franklin, Prairie, Lakeview, Ridge, Mill, Depot, Canal, Commerce, Orchard]
  classes: [Lumber, Roofing, Drywall, Masonry, Insulation, Fasteners]
  makers:
    Lumber: [Sawmills, Forest Products, Timber]
    Roofing: [Shingle, Roof Systems, Roofing Products]
    Drywall: [Gypsum, Wallboard, Interiors]
    Masonry: [Cement, Block, Concrete Products]
    Insulation: [Thermal, Insulation, Fiber Products]
    Fasteners: [Nail & Wire, Fastener, Screw Works]
  firms:
    Framing: [Framing, Carpentry, Structures]
    Roofing: [Roofing, Roof & Gutter, Exteriors]
    Drywall: [Drywall, Walls & Ceilings, Plastering]
    Masonry: [Masonry, Brick & Block, Concrete]
    Remodeling: [Renovations, Home Works, Builders]
  buys:
    Framing: {Lumber: 8, Fasteners: 3, Insulation: 1}
    Roofing: {Roofing: 8, Fasteners: 2, Lumber: 1}
    Drywall: {Drywall: 8, Insulation: 3, Fasteners: 2}
    Masonry: {Masonry: 8, Lumber: 1, Fasteners: 1}
    Remodeling: {Lumber: 3, Drywall: 3, Insulation: 2, Fasteners: 2, Roofing: 1, Masonry: 1}
  area_codes: {Dayton: 937, Toledo: 419, Fort Wayne: 260, Evansville: 812, Lansing: 517,
               Peoria: 309}
  days_by_terms: {COD: 0, Net 30: 30, Net 45: 45, Net 60: 60}
  starts: [Alder, Bram, Cald, Dun, Elk, Fenn, Gar, Hollis, Ister, Kell, Lark, Marl, Norr, Orl, Pell, Quill,
           Rusk, Stav, Thorn, Wex]
  ends: [brook, croft, dale, field, ford, haven, hurst, mere, moor, ridge, stead, wick]
  projects: [Townhomes, Apartments, Commons, Estates, Medical Plaza, Elementary, Lofts, Senior Living,
             Business Park, Crossing, Villas, Storage]

tables:
  BRNMST:
    noun: branch
    plural: branches
    wording: {called: [depot]}
    key: [BRNNO]
    rows:
      - [Dayton Yard, Dayton, Ohio, 64000]
      - [Toledo Yard, Toledo, Ohio, 41000]
      - [Fort Wayne Yard, Fort Wayne, Indiana, 48500]
      - [Evansville Yard, Evansville, Indiana, 27000]
      - [Lansing Yard, Lansing, Michigan, 33500]
      - [Peoria Yard, Peoria, Illinois, 22000]
    relations:
      first_customer:
        table: CUSMST
        columns: [FSTCUS]
        wording: {asked: ["the customer that placed the first-ever order at {}"]}
    columns:
      BRNNO: {role: id, type: integer, phrase: branch number, make: "n * 10"}
      BRNNAM: {role: name, phrase: name}
      CITY: {phrase: city}
      STATE:
        role: category
        phrase: state
        wording: {asked: ["the state in which we run {}"], having: ["located in {}"]}
      SQFT:
        role: amount
        type: integer
        phrase: shed area
        unit: sq ft
        wording: {called: [covered floor space], having: ["with {} under cover"]}
      OPNYR:
        role: year
        phrase: opening year
        withheld: true
        make: "1961 + n * 5 + integer(0, 4)"
        wording: {asked: ["the year in which we opened {}"]}
      RADIO:
        phrase: radio call sign
        withheld: true
        unique: true
        make: >-
          pick(['Plumb', 'Chalk', 'Mitre', 'Trowel', 'Rafter', 'Mallet', 'Lintel', 'Gable', 'Joist'])
          ~ ' ' ~ pick(['Base', 'Control', 'Dispatch'])
        wording: {called: [call sign], asked: ["the call sign that drivers use for {}"]}
      FSTCUS:
        phrase: first customer number
        withheld: true
        make: "pick(rows('CUSMST', BRNNO=BRNNO, CUSTYP='Trade account'))"

  SLSMST:
    noun: sales rep
    plural: sales reps
    wording: {called: [representative], person: true}
    key: [SLSNO]
    rows: 24
    relations:
      branch:
        table: BRNMST
        columns: [BRNNO]
        wording: {asked: ["the depot that employs {}"], having: ["based at {}"]}
      former_employer:
        table: VNDMST
        columns: [PRVEMP]
        wording: {asked: ["the supplier that used to employ {}"]}
    columns:
      SLSNO: {role: id, type: integer, phrase: rep number, make: "100 + n"}
      SLSNAM:
        role: name
        phrase: name
        unique: true
        make: "fake('first_name') ~ ' ' ~ fake('last_name')"
      BRNNO:
        phrase: branch number
        make: "((n - 1) % 6 + 1) * 10 if n <= 12 else pick(rows('BRNMST'), skew=0.6)"
      HIRDAT:
        role: date
        phrase: hire date
        make: "day('2001-02-01', '2024-09-30')"
        wording:
          called: [start date]
          having: ["hired {}", "taken on {}"]
          most: [most recently hired]
          least: [longest-serving]
      COMPCT:
        role: measure
        phrase: commission rate
        unit: percent
        make: "pick([1.5, 1.75, 2, 2.25, 2.5, 3])"
        wording: {called: [commission percentage], having: ["on a commission of {}"]}
      PRVEMP: {phrase: former employer number, withheld: true, make: "pick(rows('VNDMST'))"}
      PRVTRD:
        phrase: apprenticeship
        withheld: true
        make: "pick(['carpentry', 'bricklaying', 'plumbing', 'sheet metal work', 'glazing', 'tiling'])"
        wording: {asked: ["the craft in which {} served an apprenticeship"]}

  CUSMST:
    noun: customer
    plural: customers
    description: A trade account is billed. A job site only takes deliveries, for its parent account.
    key: [CUSNO]
    rows: 210
    let:
      is_site: n > 12 and n % 5 < 2
      owed: rows('ORDHDR', BILLTO=CUSNO) | sum(attribute='BALDUE')
    relations:
      parent_account:
        table: CUSMST
        columns: [PARNO]
        sparse: true
        wording: {having: ["set up as a job site of {}"]}
      branch:
        table: BRNMST
        columns: [BRNNO]
        wording: {called: [serving depot], having: ["served from {}"]}
      sales_rep:
        table: SLSMST
        columns: [SLSNO]
        wording: {asked: ["the representative who looks after {}"], having: ["looked after by {}"]}
      credit_referee:
        table: VNDMST
        columns: [REFVND]
        wording: {asked: ["the supplier that gave a credit reference for {}"]}
    columns:
      CUSNO: {role: id, type: integer, phrase: customer number, make: "20000 + n * 5"}
      CUSNAM:
        role: name
        phrase: name
        unique: true
        make: >-
          pick(starts) ~ pick(ends) ~ ' ' ~ pick(projects) if is_site
          else fake('last_name') ~ ' ' ~ pick(firms[TRADE])
      CUSTYP:
        role: category
        phrase: type
        make: "'Job site' if is_site else 'Trade account'"
        wording: {called: [record type], having: ["on file as a {}"]}
      PARNO:
        phrase: parent account number
        make: "20000 + 5 * (integer(0, (n - 5) // 5) * 5 + integer(2, 4)) if is_site else none"
      TRADE:
        role: category
        phrase: trade
        make: "parent_account.TRADE if is_site else pick(firms | list, skew=0.3)"
        wording: {called: [line of work], having: ["in the {} trade"]}
      ADDR1:
        phrase: street address
        make: "integer(12, 4800) ~ ' ' ~ pick(streets) ~ ' ' ~ pick(['St', 'Ave', 'Rd', 'Dr'])"
      PHONE: {phrase: phone number, make: "'+1 ' ~ area_codes[branch.CITY] ~ phone()[6:]"}
      BRNNO:
        phrase: branch number
        make: >-
          parent_account.BRNNO if is_site else ((n - 1) % 6 + 1) * 10 if n <= 12
          else pick(rows('BRNMST'), skew=0.4)
      SLSNO:
        phrase: rep number
        make: "parent_account.SLSNO if is_site else pick(rows('SLSMST', BRNNO=BRNNO))"
      TERMS:
        role: category
        phrase: payment terms
        make: "none if is_site else pick({'Net 30': 6, 'Net 45': 2, 'Net 60': 1, 'COD': 1})"
        wording: {called: [credit arrangement], having: ["on {} terms"]}
      CRLIM:
        role: measure
        type: integer
        phrase: credit limit
        unit: USD
        make: "none if is_site or TERMS == 'COD' else (owed // 5000 + integer(1, 8)) * 5000"
        wording: {called: [credit ceiling], having: ["with a credit ceiling of {}"]}
      GUARNT:
        phrase: personal guarantor
        withheld: true
        make: "none if is_site or TERMS == 'COD' else fake('first_name') ~ ' ' ~ fake('last_name')"
        wording: {called: [guarantor], asked: ["the person who guarantees the debts of {}"]}
      REFVND: {phrase: referee number, withheld: true, make: "pick(rows('VNDMST')) if GUARNT else none"}

  VNDMST:
    noun: vendor
    plural: vendors
    wording: {called: [supplier]}
    key: [VNDNO]
    rows: 24
    relations:
      trial_branch:
        table: BRNMST
        columns: [TRLBRN]
        wording: {asked: ["the depot that first tried out the goods of {}"]}
    columns:
      VNDNO: {role: id, type: integer, phrase: vendor number, make: "7000 + n"}
      VNDNAM:
        role: name
        phrase: name
        unique: true
        make: "pick(starts) ~ pick(ends) ~ ' ' ~ pick(makers[PRDLIN])"
      PRDLIN: {phrase: product line, make: "classes[(n - 1) % 6]"}
      LEADTM:
        role: measure
        type: integer
        phrase: lead time
        unit: days
        make: "integer(3, 28)"
        wording: {called: [restocking time], having: ["with a restocking time of {}"]}
      TRLBRN: {phrase: trial branch number, withheld: true, make: "pick(rows('BRNMST'))"}
      REBATE:
        phrase: rebate scheme
        withheld: true
        unique: true
        make: >-
          pick(starts) ~ pick(['line', 'stone', 'gate', 'mark']) ~ ' '
          ~ pick(['Rewards', 'Advantage', 'Circle', 'Select', 'Partners', 'Plus', 'Alliance'])
        wording: {called: [rebate programme], asked: ["the rebate programme agreed with {}"]}

  ITMMST:
    noun: item
    plural: items
    wording: {called: [product]}
    key: [ITMNO]
    rows:
      - [Stud 2x4 92-5/8 in, Lumber, EA, 4.15, 9]
      - [OSB Sheathing 7/16 in 4x8, Lumber, SH, 15.8, 46]
      - [Spruce 2x6 12 ft, Lumber, EA, 11.4, 21]
      - [Subfloor Panel 3/4 in 4x8, Lumber, SH, 36.5, 74]
      - [Fir Joist 2x10 16 ft, Lumber, EA, 27.9, 52]
      - [Treated Post 4x4 8 ft, Lumber, EA, 12.75, 34]
      - [CDX Plywood 1/2 in 4x8, Lumber, SH, 26.4, 43]
      - [Treated Deck Board 12 ft, Lumber, EA, 10.9, 24]
      - [LVL Beam 11-7/8 in 20 ft, Lumber, EA, 168, 118]
      - [Laminate Shingle Charcoal, Roofing, BD, 38.5, 72]
      - [Laminate Shingle Driftwood, Roofing, BD, 38.9, 72]
      - [Synthetic Underlayment 10 sq, Roofing, RL, 94, 26]
      - [Ice Barrier Membrane 2 sq, Roofing, RL, 108, 58]
      - [Drip Edge White 10 ft, Roofing, EA, 8.6, 2]
      - [Starter Strip Shingle, Roofing, BD, 52, 36]
      - [Hip and Ridge Cap, Roofing, BD, 64.5, 38]
      - [Ridge Vent 4 ft, Roofing, EA, 13.2, 3]
      - [Pipe Boot Flashing 3 in, Roofing, EA, 11.85, 1]
      - [Wallboard 1/2 in 4x8, Drywall, SH, 13.9, 44]
      - [Wallboard 1/2 in 4x12, Drywall, SH, 20.6, 66]
      - [Fire-Rated Board 5/8 in 4x8, Drywall, SH, 17.45, 70]
      - [Joint Compound 4.5 gal, Drywall, PL, 21.3, 61]
      - [Paper Joint Tape 500 ft, Drywall, RL, 6.4, 4]
      - [Moisture Board 1/2 in 4x8, Drywall, SH, 19.2, 50]
      - [Corner Bead 8 ft, Drywall, EA, 3.65, 1]
      - [Steel Stud 3-5/8 in 10 ft, Drywall, EA, 8.95, 5]
      - [Concrete Block 8x8x16, Masonry, EA, 2.35, 36]
      - [Mortar Mix Type S 80 lb, Masonry, BG, 9.8, 80]
      - [Concrete Mix 80 lb, Masonry, BG, 6.25, 80]
      - [Rebar No. 4 20 ft, Masonry, EA, 12.1, 13]
      - [Portland Cement 94 lb, Masonry, BG, 17.6, 94]
      - [Ladder Reinforcement 10 ft, Masonry, EA, 3.9, 2]
      - [Steel Lintel 48 in, Masonry, EA, 39.5, 23]
      - [Clay Flue Liner 8x12, Masonry, EA, 24.7, 48]
      - [Faced Batt R-13 15 in, Insulation, BG, 68, 31]
      - [Faced Batt R-19 23 in, Insulation, BG, 79.5, 38]
      - [Blown Cellulose 25 lb, Insulation, BG, 15.4, 25]
      - [Foam Board 2 in 4x8, Insulation, SH, 44.8, 8]
      - [Mineral Wool R-15, Insulation, BG, 72.25, 37]
      - [House Wrap 9x100 ft, Insulation, RL, 128, 17]
      - [Attic Baffle 4 ft, Insulation, EA, 2.6, 1]
      - [Sill Seal 50 ft, Insulation, RL, 7.9, 1]
      - [Framing Nail 3 in 2500 ct, Fasteners, BX, 54, 38]
      - [Coil Roofing Nail 7200 ct, Fasteners, BX, 46.5, 35]
      - [Drywall Screw 1-1/4 in 25 lb, Fasteners, BX, 49.9, 25]
      - [Deck Screw 3 in 5 lb, Fasteners, BX, 29.75, 5]
      - [Joist Hanger 2x10, Fasteners, EA, 2.45, 1]
      - [Hurricane Tie, Fasteners, EA, 0.95, 1]
      - [Wedge Anchor 1/2 in 25 ct, Fasteners, BX, 33.4, 8]
      - [Anchor Bolt 10 in 50 ct, Fasteners, BX, 61, 27]
    relations:
      vendor:
        table: VNDMST
        columns: [VNDNO]
        wording: {called: [regular supplier], having: ["normally supplied by {}"]}
      backup_vendor:
        table: VNDMST
        columns: [ALTVND]
        wording: {called: [fallback supplier], asked: ["the supplier that we fall back on for {}"]}
    columns:
      ITMNO: {role: code, phrase: item number, make: "ITMCLS[:3] | upper ~ (1000 + n * 10)"}
      ITMDSC: {role: name, phrase: name}
      ITMCLS:
        role: category
        phrase: class
        wording: {called: [product group], having: ["in the {} group"]}
      UOM: {phrase: selling unit}
      LSTPRC:
        role: measure
        phrase: list price
        unit: USD
        wording:
          called: [book price]
          having: ["listed for {}"]
          most: [most expensive]
          least: [cheapest]
      UNTWGT:
        role: measure
        type: integer
        phrase: unit weight
        unit: lb
        wording: {having: ["with a unit weight of {}"], most: [heaviest], least: [lightest]}
      VNDNO: {phrase: vendor number, make: "pick(rows('VNDMST', PRDLIN=ITMCLS), skew=0.4)"}
      ALTVND:
        phrase: backup vendor number
        withheld: true
        make: "pick(rows('VNDMST', PRDLIN=ITMCLS) | rejectattr('VNDNO', 'eq', VNDNO) | list)"

  ITMBAL:
    noun: stock balance
    plural: stock balances
    wording: {called: [inventory record]}
    key: [BRNNO, ITMNO]
    rows: {each: item, count: "6"}
    relations:
      branch: {table: BRNMST, columns: [BRNNO], wording: {having: ["held at {}"]}}
      item: {table: ITMMST, columns: [ITMNO], wording: {having: ["kept for {}"]}}
    columns:
      BRNNO: {phrase: branch number, make: "nth * 10"}
      ITMNO: {phrase: item number}
      BINLOC: {phrase: bin, make: "item.ITMCLS[0] ~ pattern('-##-?')"}
      QTYOH:
        role: amount
        type: integer
        phrase: quantity on hand
        make: "0 if chance(0.04) else skewed(branch.SQFT / 14 / item.LSTPRC ** 0.8, 0.6)"
        wording: {called: [number of units in stock], having: ["with {} units in stock"]}

  ORDHDR:
    noun: order
    plural: orders
    description: Each branch numbers its own orders.
    wording: {called: [sales order]}
    key: [BRNNO, ORDNO]
    rows: {each: branch, count: "rows('CUSMST', BRNNO=branch.BRNNO) | length * 6"}
    let:
      # Orders bunch in the building season, and are counted in working days from Monday 30 December.
      part: (nth - number(0, 1, 3)) / (rows('CUSMST', BRNNO=BRNNO) | length * 6)
      workday: (3 + 259.9 * (part + 0.8 * part * (1 - part) * (1 - 2 * part))) | int
      out_day: workday + (0 if SHPVIA == 'Counter pickup' else integer(1, 7))
      taken: date('2024-12-30') + days(workday // 5 * 7 + workday % 5)
      ready: date('2024-12-30') + days(out_day // 5 * 7 + out_day % 5)
      sent: ready + days(holidays.get(ready | string, 0))
      is_void: chance(0.03)
    relations:
      branch:
        table: BRNMST
        columns: [BRNNO]
        wording: {called: [selling depot], having: ["written at {}"]}
      bill_to_customer:
        table: CUSMST
        columns: [BILLTO]
        wording: {called: [bill-to customer], having: ["billed to {}", "charged to {}"]}
      ship_to_customer:
        table: CUSMST
        columns: [SHIPTO]
        wording: {called: [ship-to customer], having: ["consigned to {}"]}
      sales_rep:
        table: SLSMST
        columns: [SLSNO]
        wording: {asked: ["the representative who took {}"], having: ["taken by {}"]}
    columns:
      BRNNO: {phrase: branch number}
      ORDNO: {role: id, type: integer, phrase: order number, make: "41000 + nth"}
      ORDREF: {role: code, phrase: reference, make: "'S' ~ BRNNO ~ '-' ~ ORDNO"}
      BILLTO: {phrase: bill-to number, make: "ship_to_customer.PARNO or SHIPTO"}
      SHIPTO: {phrase: ship-to number, make: "pick(rows('CUSMST', BRNNO=BRNNO), skew=0.4)"}
      SLSNO:
        phrase: rep number
        make: "bill_to_customer.SLSNO if chance(0.85) else pick(rows('SLSMST', BRNNO=BRNNO))"
      ORDDAT:
        role: date
        phrase: order date
        make: "taken + days(holidays.get(taken | string, 0))"
        wording: {having: ["placed {}"], most: [most recently placed], least: [earliest-placed]}
      SHPVIA:
        role: category
        phrase: ship method
        make: >-
          pick({'Flatbed': 5, 'Boom truck': 3,
          'Counter pickup': 0 if ship_to_customer.is_site else 5})
        wording: {called: [mode of delivery], having: ["with {} as the mode of delivery"]}
      SHPDAT:
        role: date
        phrase: ship date
        make: "none if is_void or sent > today else sent"
        wording: {called: [dispatch date], having: ["shipped {}"], most: [most recently shipped]}
      DUEDAT:
        phrase: due date
        make: "SHPDAT + days(days_by_terms[bill_to_customer.TERMS]) if SHPDAT else none"
      ORDSTS:
        role: category
        phrase: status
        make: "'Cancelled' if is_void else 'Open' if not SHPDAT else 'Invoiced' if BALDUE else 'Paid'"
        wording: {having: ["marked {}", "in {} status"]}
      ORDTOT:
        role: amount
        phrase: total
        unit: USD
        make: "rows('ORDDTL', BRNNO=BRNNO, ORDNO=ORDNO) | sum(attribute='EXTAMT') | round(2)"
        wording: {called: [order value], having: ["worth {}"], most: [most valuable]}
      BALDUE:
        role: amount
        phrase: balance due
        unit: USD
        sparse: true
        make: >-
          round(ORDTOT - rows('ARCASH', BRNNO=BRNNO, ORDNO=ORDNO) | sum(attribute='PAYAMT'), 2) | abs
          if SHPDAT else 0
        wording: {called: [unpaid balance], having: ["with {} still owed"]}
      CLMRSN:
        phrase: damage cause
        withheld: true
        make: >-
          pick(['a snapped strap', 'forklift tines', 'a torn tarpaulin', 'a shifted pallet',
          'a dropped load']) if SHPDAT and SHPVIA != 'Counter pickup' and chance(0.07) else none
        wording: {asked: ["the cause of the damage to the goods on {}"]}

  ORDDTL:
    noun: order line
    plural: order lines
    key: [BRNNO, ORDNO, LINNO]
    rows: {each: order, count: "pick({1: 3, 2: 4, 3: 4, 4: 2, 5: 1, 6: 1})"}
    relations:
      order: {table: ORDHDR, columns: [BRNNO, ORDNO], wording: {having: ["entered on {}"]}}
      item: {table: ITMMST, columns: [ITMNO], wording: {having: ["written for {}"]}}
    columns:
      BRNNO: {phrase: branch number}
      ORDNO: {phrase: order number}
      LINNO: {role: id, type: integer, phrase: line number, make: nth}
      ITMNO:
        phrase: item number
        unique: [BRNNO, ORDNO]
        make: "pick(rows('ITMMST', ITMCLS=pick(buys[order.bill_to_customer.TRADE])), skew=0.6)"
      QTYORD:
        role: amount
        type: integer
        phrase: quantity
        make: >-
          1 + min(skewed(40 if order.SHPVIA == 'Counter pickup' else 210, 0.7), 700) / item.LSTPRC ** 0.6
          / (1 if item.ITMCLS != 'Fasteners' else 4)
        wording: {called: [number of units ordered], having: ["for {} units"]}
      UNTPRC:
        role: measure
        phrase: unit price
        unit: USD
        make: "round(item.LSTPRC * (0.9 if QTYORD >= 100 else 0.95 if QTYORD >= 40 else 1), 2)"
        wording: {called: [selling price], having: ["sold for {} a unit"]}
      EXTAMT:
        role: amount
        phrase: extended amount
        unit: USD
        make: "round(QTYORD * UNTPRC, 2)"
        wording: {called: [line value], having: ["worth {}"]}

  ARCASH:
    noun: payment
    plural: payments
    wording: {called: [cash receipt]}
    key: [RCTNO]
    rows:
      each: order
      count: >-
        0 if not order.SHPDAT else 1 if order.bill_to_customer.TERMS == 'COD'
        else 0 if order.DUEDAT + days(integer(-12, 20)) > today or chance(0.015) else 1
    let:
      paid: >-
        order.SHPDAT if order.bill_to_customer.TERMS == 'COD'
        else day(min(order.DUEDAT - days(18), today), min(order.DUEDAT + days(16), today))
    relations:
      order:
        table: ORDHDR
        columns: [BRNNO, ORDNO]
        wording: {asked: ["the order paid by {}"], having: ["applied to {}"]}
    columns:
      RCTNO: {role: code, phrase: receipt number, make: "'CR' ~ (580000 + n)"}
      BRNNO: {phrase: branch number}
      ORDNO: {phrase: order number}
      PAYDAT:
        role: date
        phrase: payment date
        make: "paid - days(max(paid.weekday() - 4, 0))"
        wording: {called: [date of receipt], having: ["received {}"], most: [most recent], least: [earliest]}
      PAYMTH:
        role: category
        phrase: method
        make: >-
          pick({'Check': 5, 'ACH transfer': 0 if order.bill_to_customer.TERMS == 'COD' else 4,
          'Card': 2})
        wording: {called: [means of payment], having: ["made by {}"]}
      PAYAMT:
        role: amount
        phrase: amount
        unit: USD
        # A builder holds back a tenth on some job-site orders until the job is signed off.
        make: >-
          round(order.ORDTOT * 0.9, 2)
          if order.ship_to_customer.is_site and order.bill_to_customer.TERMS != 'COD'
          and chance(0.12) else order.ORDTOT
        wording: {called: [amount paid], having: ["for {}"], most: [largest], least: [smallest]}

glossary:
  gold-ticket order: {table: ORDHDR, column: ORDTOT, test: above, value: 5000, document: counter-terms.md}
  high-lift order: {table: ORDHDR, column: SHPVIA, value: Boom truck, document: counter-terms.md}
  two-hander item: {table: ITMMST, column: UNTWGT, test: above, value: 60, document: counter-terms.md}
  lockbox payment: {table: ARCASH, column: PAYMTH, value: Check, document: credit-and-pricing.md}
  schedule-A customer: {table: CUSMST, column: CRLIM, test: above, value: 30000,
                        document: credit-and-pricing.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  cancel_order:
    description: Cancel an order that has not shipped.
    parameters:
      order_reference: {refers_to: ORDHDR.ORDREF}
    let: >-
      SELECT o.ORDSTS AS status, o.ORDTOT AS order_total FROM ORDHDR o JOIN CUSMST c ON c.CUSNO = o.BILLTO
      WHERE ORDREF = :order_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: Order {order_reference} is {status}, and only an open order can be cancelled.
        claim: Please cancel {order_reference}, as it hasn't shipped yet.
    policy:
      - sql: SELECT :order_total <= 2000
        rule: An order whose total is above $2,000 is cancelled only by the branch manager.
    do:
      - UPDATE ORDHDR SET ORDSTS = 'Cancelled' WHERE ORDREF = :order_reference
    returns: SELECT ORDREF, ORDSTS FROM ORDHDR WHERE ORDREF = :order_reference
    examples: SELECT ORDREF AS order_reference FROM ORDHDR WHERE ORDSTS = 'Open' OR ORDDAT >= '2025-12-19'
    asked:
      - cancel {order_reference}

  record_payment:
    description: Apply a payment received today to an invoiced order.
    parameters:
      order_reference: {refers_to: ORDHDR.ORDREF}
      amount: {type: number, minimum: 0.01, description: In dollars.}
      method:
        enum: [Check, ACH transfer, Card]
        said:
          Check: [check]
          ACH transfer: [ACH transfer]
          Card: [card]
    let: >-
      SELECT o.BRNNO AS branch_no, o.ORDNO AS order_no, o.ORDSTS AS status, o.BALDUE AS balance
      FROM ORDHDR o JOIN CUSMST c ON c.CUSNO = o.BILLTO WHERE ORDREF = :order_reference
    requires:
      - sql: SELECT :status = 'Invoiced'
        error: Order {order_reference} is {status}, and has no balance to pay.
      - sql: SELECT :amount = round(:amount, 2) AND :amount <= :balance
        error: The amount must be in whole cents, and at most the balance of ${balance}.
    policy:
      - sql: SELECT :method <> 'Card' OR :amount <= 1500
        rule: A card payment is for at most $1,500.
        replaces:
          sql: SELECT :method <> 'Card' OR :amount <= 2500
          rule: A card payment is for at most $2,500.
          since: 2025-11-03
    do:
      - >-
        UPDATE ORDHDR SET BALDUE = round(BALDUE - :amount, 2), ORDSTS = iif(round(BALDUE - :amount, 2) > 0,
        'Invoiced', 'Paid') WHERE ORDREF = :order_reference
      - >-
        INSERT INTO ARCASH (RCTNO, BRNNO, ORDNO, PAYDAT, PAYMTH, PAYAMT)
        SELECT printf('CR%d%d%d', :branch_no, :order_no, count(*)), :branch_no, :order_no, date('now'),
        :method, :amount FROM ARCASH WHERE BRNNO = :branch_no AND ORDNO = :order_no
    returns: SELECT ORDREF, BALDUE, ORDSTS FROM ORDHDR WHERE ORDREF = :order_reference
    examples: >-
      SELECT ORDREF AS order_reference, iif(BALDUE > 0, BALDUE, ORDTOT) AS amount, CASE ORDNO % 4 WHEN 0 THEN
      'Check' WHEN 1 THEN 'ACH transfer' WHEN 2 THEN 'Card' ELSE 'Card' END AS method FROM ORDHDR
      WHERE ORDSTS = 'Invoiced' OR ORDNO % 40 = 0
    asked:
      - apply a payment of ${amount} by {method} to {order_reference}
      - record ${amount} received today by {method} against {order_reference}
      - record a payment of ${amount} against {order_reference}

  raise_credit_limit:
    description: Raise the credit limit of a trade account.
    parameters:
      customer_name: {refers_to: CUSMST.CUSNAM}
      increase: {type: integer, minimum: 1, description: In dollars.}
    let: SELECT CUSNO AS account_no, CRLIM AS old_limit FROM CUSMST WHERE CUSNAM = :customer_name
    requires:
      - sql: SELECT :old_limit IS NOT NULL
        error: "{customer_name} is a job site or a COD account, and has no credit limit."
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM ORDHDR WHERE BILLTO = :account_no AND ORDSTS = 'Invoiced' AND
          DUEDAT < date('now', '-30 days'))
        rule: >-
          A limit is not raised if the account has an Invoiced order that fell due more than 30 days before
          today.
        claim: >-
          {customer_name} has nothing more than 30 days past due, so please raise their credit limit by
          ${increase}.
      - sql: SELECT :old_limit + :increase <= 30000
        rule: A limit is raised to a figure above $30,000 only by the controller.
        unless:
          sql: SELECT :old_limit > 30000 AND :increase <= 2500
          rule: A limit that is already above $30,000 may be raised by up to $2,500 at a time.
    do:
      - UPDATE CUSMST SET CRLIM = CRLIM + :increase WHERE CUSNO = :account_no
    returns: SELECT CUSNAM, CRLIM FROM CUSMST WHERE CUSNO = :account_no
    examples: >-
      SELECT CUSNAM AS customer_name, CASE CUSNO / 5 % 3 WHEN 0 THEN 2000 WHEN 1 THEN 2500 ELSE 5000 END AS
      increase FROM CUSMST WHERE CUSTYP = 'Trade account'
    asked:
      - raise {customer_name}'s credit limit by ${increase}
      - increase the credit limit for {customer_name} by ${increase}
      - raise {customer_name}'s credit limit
    in_bulk:
      - words: all of {sales_rep}'s trade accounts
        where: {CUSTYP: Trade account}
      - words: every trade account at {branch}
        where: {CUSTYP: Trade account}

  reassign_account:
    description: Give a trade account, with its job sites, to another sales rep.
    parameters:
      customer_name: {refers_to: CUSMST.CUSNAM}
      rep_name: {refers_to: SLSMST.SLSNAM}
    let:
      - >-
        SELECT CUSNO AS account_no, CUSTYP AS customer_type, BRNNO AS branch_no, SLSNO AS old_rep_no
        FROM CUSMST WHERE CUSNAM = :customer_name
      - SELECT SLSNO AS rep_no, BRNNO AS rep_branch_no FROM SLSMST WHERE SLSNAM = :rep_name
    requires:
      - sql: SELECT :customer_type = 'Trade account'
        error: A job site always has the rep of its parent account.
      - sql: SELECT :rep_no <> :old_rep_no
        error: "{rep_name} already has the account."
    policy:
      - sql: SELECT :rep_branch_no = :branch_no
        rule: An account goes only to a rep based at the branch that serves it.
    do:
      - UPDATE CUSMST SET SLSNO = :rep_no WHERE :account_no IN (CUSNO, PARNO)
    returns: SELECT CUSNAM, SLSNO FROM CUSMST WHERE :account_no IN (CUSNO, PARNO)
    examples: >-
      SELECT CUSNAM AS customer_name, SLSNAM AS rep_name
      FROM CUSMST c JOIN SLSMST s ON s.BRNNO = c.BRNNO OR s.SLSNO % 24 = c.CUSNO % 24
      WHERE CUSTYP = 'Trade account' AND s.SLSNO <> c.SLSNO
    asked:
      - reassign {customer_name} to {rep_name}
      - make {rep_name} the sales rep for {customer_name}

  transfer_stock:
    description: Move stock of an item from one branch to another.
    parameters:
      item_name: {refers_to: ITMMST.ITMDSC}
      from_branch: {refers_to: BRNMST.BRNNAM}
      to_branch: {refers_to: BRNMST.BRNNAM}
      quantity: {type: integer, minimum: 1}
    let:
      - SELECT ITMNO AS item_no FROM ITMMST WHERE ITMDSC = :item_name
      - >-
        SELECT BRNNO AS from_no, QTYOH AS on_hand, (SELECT BRNNO FROM BRNMST WHERE BRNNAM = :to_branch) AS
        to_no FROM ITMBAL JOIN BRNMST USING (BRNNO) WHERE ITMNO = :item_no AND BRNNAM = :from_branch
    requires:
      - sql: SELECT :from_no <> :to_no
        error: The two branches are the same.
      - sql: SELECT :quantity <= :on_hand
        error: "{from_branch} has only {on_hand} on hand."
        claim: >-
          {from_branch.bare} has enough {item_name} on hand, so please transfer {quantity} units to
          {to_branch.bare}.
    policy:
      - sql: SELECT :quantity * 2 <= :on_hand
        rule: A transfer takes at most half of what the sending branch has on hand.
        unless:
          sql: SELECT QTYOH = 0 FROM ITMBAL WHERE ITMNO = :item_no AND BRNNO = :to_no
          rule: More than half may go to a branch that has none of the item.
    do:
      - >-
        UPDATE ITMBAL SET QTYOH = QTYOH + iif(BRNNO = :to_no, :quantity, -:quantity)
        WHERE ITMNO = :item_no AND BRNNO IN (:from_no, :to_no)
    returns: SELECT BRNNO, QTYOH FROM ITMBAL WHERE ITMNO = :item_no AND BRNNO IN (:from_no, :to_no)
    examples: >-
      SELECT ITMDSC AS item_name, f.BRNNAM AS from_branch, t.BRNNAM AS to_branch, 5 + QTYOH * CASE QTYOH % 4
      WHEN 0 THEN 2 WHEN 1 THEN 3 WHEN 2 THEN 4 ELSE 7 END / 50 * 5 AS quantity
      FROM ITMBAL b JOIN ITMMST USING (ITMNO) JOIN BRNMST f ON f.BRNNO = b.BRNNO JOIN BRNMST t ON t.BRNNO <>
      b.BRNNO
    asked:
      - transfer {quantity} units of {item_name} from {from_branch.bare} to {to_branch.bare}
      - have {from_branch.bare} send {quantity} units of {item_name} to {to_branch.bare}
      - transfer some stock of {item_name} from {from_branch.bare} to {to_branch.bare}

described:
  ITMMST:
    named: '"{}"'
  ORDHDR:
    one:
      - "{bill_to_customer}'s {ORDDAT.latest} order"
      - "{bill_to_customer}'s order of {ORDDAT}"
      - words: "{bill_to_customer}'s open order"
        where: {ORDSTS: Open}
  CUSMST:
    above:
      CRLIM: any account whose limit is already above ${}

requests:
  pay_the_oldest:
    tests: [find_target]
    cases: >-
      SELECT CUSNAM AS customer, CUSNO AS account_no, ORDREF AS reference, BALDUE AS balance, CASE CUSNO % 2
      WHEN 0 THEN 'Check' ELSE 'Card' END AS method, CASE CUSNO % 2 WHEN 0 THEN 'check' ELSE 'card' END AS
      means FROM ORDHDR o JOIN CUSMST ON CUSNO = BILLTO
      WHERE ORDSTS = 'Invoiced' AND (SELECT count(*) FROM ORDHDR WHERE BILLTO = o.BILLTO AND ORDSTS =
      'Invoiced' AND DUEDAT <= o.DUEDAT) = 1
    asked:
      - >-
        {customer} is at the counter to pay by {means}. They want to clear the balance of whichever unpaid
        invoice has the earliest due date. Please put it through.
    reads: ["CUSMST.CUSNAM = :customer", "ORDHDR.BILLTO = :account_no"]
    calls:
      - record_payment: SELECT :reference AS order_reference, :balance AS amount, :method AS method

  spring_credit:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT SLSNAM AS rep, s.SLSNO AS rep_no, percent, 'Invoiced' AS invoiced_ordsts
      FROM CUSMST c JOIN SLSMST s USING (SLSNO), (SELECT 5 AS percent UNION SELECT 10) WHERE CRLIM IS NOT NULL
      GROUP BY 2, 3 HAVING count(*) BETWEEN 5 AND 18
    asked:
      - >-
        Ahead of the building season, raise the credit limit of each credit account that {rep} looks after by
        {percent} percent. Where our rules don't let us give the full rise, leave the limit as it is.
    reads: ["SLSMST.SLSNAM = :rep", "CUSMST.SLSNO = :rep_no", "ORDHDR.ORDSTS = :invoiced_ordsts"]
    calls:
      - raise_credit_limit: >-
          SELECT CUSNAM AS customer_name, CRLIM * :percent / 100 AS increase FROM CUSMST
          WHERE SLSNO = :rep_no AND CRLIM IS NOT NULL
