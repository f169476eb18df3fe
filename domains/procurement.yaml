version: 1
catalogue: 1
title: Procurement
topic: manufacturing
description: >-
  The tenders, purchase orders, goods receipts and supplier invoices of Tarnbrook Compressors, a fictional
  manufacturer, in 2024 and 2025.
dashboard:
  size: 154
  omit:
    - list_tenders_by_status_commodity_and_winner
    - count_tenders_by_status_commodity_and_winner
    - list_bids_by_outcome_tender_and_supplier
    - get_average_bid_price_by_tender_and_supplier
    - compare_invoice_count_by_order
    - get_average_approval_limit
    - percent_of_items_by_commodity
    - list_bids_above_average_price
    - get_average_bid_price_by_date_range
    - compare_line_count_by_order
    - get_total_delivered_quantity_by_line_supplier
    - rank_receipts_by_delivered_quantity_for_line
    - rank_lines_by_receipt_count
    - get_receipt_with_max_delivered_quantity_by_line
    - rank_order_suppliers_by_line_count
    - list_orders_by_supplier_requester_and_approver
    - count_orders_by_supplier_requester_and_approver
    - compare_receipt_count_by_line_supplier
    - percent_of_receipts_by_line_commodity
    - get_ratio_of_tenders_by_commodity

constants:
  today: 2025-12-31
  limits: {Supervisor: 5000, Manager: 20000, Director: 250000}
  stems: [Ald, Brack, Cald, Dun, Elm, Farn, Gar, Hal, Ink, Kel, Lang, Mar, Nor, Orm, Pen, Rad, Stan, Thorn,
      Ul, Wex]
  endings: [bury, cott, dale, field, ford, gate, ham, ley, mere, stead, wick, worth]
  towns: [Birmingham, Bristol, Coventry, Derby, Glasgow, Leeds, Newport, Sheffield, Sunderland, Telford]
  # Words for the names of suppliers, by commodity.
  trades:
    - [Foundry, Castings, Ironworks]
    - [Steels, Metals, Alloys]
    - [Bearings, Motion, Transmissions]
    - [Electrical, Controls, Drives]
    - [Fasteners, Fixings, Bolts]
    - [Tooling, Carbide, Cutters]
    - [Oils, Lubricants, Fluids]
    - [Packaging, Cases, Cartons]
  code_heads: [Red, Blue, Grey, Iron, Silver, Stone, Frost, Storm, Sun, Moon, Oak, Ash, Elder, Thorn, Fern,
      Reed, North, West, High, Long, Swift, Bright, Dark, Wild, Salt, Flint, Copper, Amber, Winter, Summer,
      Raven, Fox, Hare, Wren, Crow, Deer]
  code_tails: [wing, water, wood, fall, gate, bridge, light, fire, wind, song, crest, haven, brook, field,
      hill, well, bank, path, ridge, shore, tower, vale, moor, marsh, star, leaf, root, bell, forge, mill,
      cliff, glen, pool, cross, spire, hollow]

tables:
  departments:
    wording: {called: [cost centre]}
    rows: [[Machining], [Assembly], [Test Bay], [Maintenance], [Aftermarket], [Development]]
    relations:
      controller:
        table: employees
        wording: {called: [finance controller], asked: ["the person who watches the budget of {}"]}
    columns:
      id: {}
      name: {role: name}
      controller_id: {withheld: true, make: "pick(rows('employees', grade='Manager'))"}

  employees:
    wording: {called: [staff member], person: true}
    rows: 72
    relations:
      department:
        table: departments
        wording: {asked: ["the cost centre where {} works"], having: ["employed in {}"]}
      deputy: {table: employees, wording: {called: [stand-in], asked: ["the person who covers for {}"]}}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      department_id: {make: "(n - 1) % 6 + 1 if n <= 30 else pick(rows('departments'), skew=0.8)"}
      grade:
        role: category
        make: "['Director', 'Manager', 'Supervisor', 'Buyer'][(n - 1) // 6] if n <= 24 else 'Officer'"
        wording: {called: [job level], having: ["at {} level"]}
      approval_limit:
        role: measure
        type: integer
        sparse: true
        unit: GBP
        make: "limits.get(grade)"
        wording: {called: [signing authority], having: ["with an approval limit of {}"]}
      hire_date:
        role: date
        make: "day('2004-01-05', '2023-05-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      deputy_id:
        withheld: true
        make: "(n - 1) // 6 * 6 + (n - 1 + integer(1, 5)) % 6 + 1 if n <= 24 else none"

  commodities:
    wording: {called: [spend category]}
    rows: [[Castings], [Bar Stock], [Bearings], [Electrical], [Fasteners], [Cutting Tools], [Lubricants],
        [Packaging]]
    relations:
      lead_buyer: {table: employees, wording: {asked: ["the person who leads buying for {}"]}}
    columns:
      id: {}
      name: {role: name}
      lead_buyer_id: {withheld: true, make: "pick(rows('employees', grade='Buyer'))"}

  items:
    wording: {called: [catalogue item, article]}
    rows:
      - [Iron crankcase, 1, 186]
      - [Finned cylinder head, 1, 74]
      - [Rotor housing, 1, 312]
      - [Cast flywheel, 1, 58]
      - [Bright steel bar 50 mm, 2, 69]
      - [Stainless bar 30 mm, 2, 88]
      - [Bronze hollow bar, 2, 142]
      - [Aluminium billet, 2, 47]
      - [Taper roller bearing, 3, 34]
      - [Angular contact bearing, 3, 61]
      - [Needle roller cage, 3, 8.4]
      - [Big-end shell pair, 3, 16.5]
      - [Induction motor 15 kW, 4, 740]
      - [Variable-speed drive, 4, 965]
      - [Pressure switch, 4, 28]
      - [Three-pole contactor, 4, 43]
      - [Box of M12 head bolts, 5, 31]
      - [Box of M8 cap screws, 5, 12.6]
      - [Box of locking nuts, 5, 9.2]
      - [Box of dowel pins, 5, 18]
      - [Pack of turning inserts, 6, 84]
      - [Carbide end mill, 6, 52]
      - [Fine boring head, 6, 428]
      - [Spiral tap M12, 6, 23]
      - [Drum of compressor oil, 7, 690]
      - [Drum of cutting fluid, 7, 540]
      - [Tub of assembly grease, 7, 37]
      - [Can of rust preventive, 7, 11.4]
      - [Plywood export crate, 8, 96]
      - [Heat-treated pallet, 8, 14]
      - [Roll of barrier film, 8, 63]
      - [Bundle of cartons, 8, 26]
    relations:
      commodity: {table: commodities, wording: {having: ["classed under {}"]}}
    columns:
      id: {}
      name: {role: name}
      commodity_id: {}
      guide_price:
        role: measure
        unit: GBP
        wording:
          called: [benchmark price]
          having: ["with a benchmark price of {}"]
          most: [dearest]
          least: [cheapest]

  suppliers:
    wording: {called: [vendor]}
    rows: 80
    relations:
      commodity:
        table: commodities
        wording: {asked: ["the spend category supplied by {}"], having: ["approved for {}"]}
      sponsor:
        table: departments
        wording:
          called: [sponsoring department]
          asked: ["the department that first proposed {}"]
          having: ["first proposed by {}"]
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(stems) ~ pick(endings) ~ ' ' ~ pick(trades[commodity_id - 1])"
      commodity_id: {make: "(n - 1) % 8 + 1 if n <= 40 else pick(rows('commodities'), skew=0.6)"}
      city:
        role: category
        make: "pick(towns, skew=0.4)"
        wording: {called: [home city], having: ["based in {}"]}
      is_small_business: {role: flag, make: "chance(0.4)"}
      payment_terms:
        role: measure
        type: integer
        unit: days
        make: "30 if is_small_business else pick([30, 45, 60])"
        wording: {called: [credit period], having: ["with a credit period of {}"]}
      sponsor_id: {withheld: true, make: "pick(rows('departments'))"}
      insurer:
        withheld: true
        make: >-
          pick(['Ludgrove Mutual', 'Ashvane Assurance', 'Northern Anvil Insurance', 'Corvane Underwriting'])
        wording: {called: [liability insurer], asked: ["the firm that insures {}"]}

  tenders:
    wording: {called: [tender competition]}
    rows: 64
    relations:
      commodity:
        table: commodities
        wording: {asked: ["the spend category covered by {}"], having: ["run for {}"]}
      winner:
        table: suppliers
        wording: {called: [successful bidder], asked: ["the vendor that won {}"], having: ["won by {}"]}
      chair:
        table: employees
        wording:
          called: [panel chair]
          asked: ["the person who chaired the panel for {}"]
          having: ["chaired by {}"]
    columns:
      id: {}
      reference: {role: code, make: "'ITT-%d-%03d' % (issue_date.year % 100, n)"}
      commodity_id: {make: "(n - 1) % 8 + 1 if n <= 16 else pick(rows('commodities'), skew=0.4)"}
      issue_date:
        role: date
        make: "date('2023-08-01') + days(n * 870 // (rows('tenders') | length))"
        wording: {called: [publication date], having: ["published {}"], most: [most recently published]}
      closing_date:
        role: date
        make: "issue_date + days(pick([21, 28, 35]))"
        wording: {called: [bid deadline], having: ["with a bid deadline {}"]}
      award_date:
        role: date
        make: "closing_date + days(14) if status == 'Awarded' else none"
        wording: {having: ["awarded {}"]}
      status:
        role: category
        make: >-
          'Open' if closing_date >= today else 'Evaluating' if closing_date + days(14) > today else
          'Cancelled' if n > 8 and chance(0.08) else 'Awarded'
        wording: {having: ["marked {}"]}
      estimate:
        role: amount
        type: integer
        unit: GBP
        make: "integer(16, 44) * 5000"
        wording:
          called: [estimated value]
          having: ["with an estimated value of {}"]
          most: [highest-value]
          least: [lowest-value]
      winner_id:
        make: "(rows('bids', tender_id=id) | max(attribute='score')).supplier_id if award_date else none"
      chair_id: {withheld: true, make: "pick(rows('employees', grade=pick(['Manager', 'Director'])))"}
      project_name:
        withheld: true
        unique: true
        make: "'Project ' ~ pick(code_heads) ~ pick(code_tails)"
        wording: {called: [codename]}

  bids:
    wording: {called: [offer]}
    rows: {each: tender, count: "integer(2, 5)"}
    relations:
      tender: {table: tenders, wording: {having: ["entered in {}"]}}
      supplier:
        table: suppliers
        wording: {called: [bidder], asked: ["the vendor that submitted {}"], having: ["submitted by {}"]}
    let:
      lowest: "(rows('bids', tender_id=tender_id) | min(attribute='price')).price"
    columns:
      id: {}
      reference: {role: code, make: "tender.reference ~ '/B' ~ nth"}
      tender_id: {}
      supplier_id:
        unique: [tender_id]
        make: "pick(rows('suppliers', commodity_id=tender.commodity_id), skew=0.3)"
      date:
        role: date
        make: "day(tender.issue_date + days(5), min(today, tender.closing_date))"
        wording: {called: [submission date], having: ["submitted {}"]}
      price:
        role: measure
        type: integer
        unit: GBP
        make: "round(tender.estimate * normal(1, 0.07, 0.82, 1.25) / 10) * 10"
        wording:
          called: [quoted sum]
          having: ["with a quoted sum of {}"]
          most: [dearest]
          least: [cheapest]
      quality_mark:
        role: measure
        type: integer
        make: "integer(22, 39) if tender.award_date else none"
        wording: {called: [technical mark], having: ["with a technical mark of {}"]}
      score:
        role: measure
        make: "round(60 * lowest / price + quality_mark, 2) if quality_mark else none"
        wording: {called: [overall score], having: ["with an overall score of {}"], most: [highest-scoring]}
      outcome:
        role: category
        make: >-
          ('Won' if tender.winner_id == supplier_id else 'Lost') if tender.award_date else 'Void' if
          tender.status == 'Cancelled' else 'Pending'
        wording: {called: [result], having: ["with a result of {}"]}

  orders:
    wording: {called: [purchase order]}
    rows: 950
    relations:
      supplier:
        table: suppliers
        wording: {asked: ["the vendor that was sent {}"], having: ["placed with {}"]}
      tender:
        table: tenders
        sparse: true
        wording: {asked: ["the tender behind {}"], having: ["called off under {}"]}
      requester:
        table: employees
        wording:
          called: [requisitioner]
          asked: ["the person who requested {}"]
          having: ["requested by {}"]
      approver:
        table: employees
        wording: {called: [authoriser], asked: ["the person who approved {}"], having: ["approved by {}"]}
    let:
      # A contract runs for a year from its award. A few orders bypass it.
      candidate: "pick(rows('tenders', status='Awarded'))"
      earliest: "max(candidate.award_date, date('2024-01-02'))"
      last_arrival: "rows('order_lines', order_id=id) | map(attribute='last_arrival') | max"
      is_delivered: "last_arrival <= today"
      billed_on: "last_arrival + days(integer(0, 12))"
      on_contract: "chance(0.72)"
      price_level: >-
        rows('bids', tender_id=tender_id, outcome='Won')[0].price / tender.estimate if tender else number(1,
        1.15)
    columns:
      id: {}
      number:
        role: code
        unique: true
        make: "'PO-' ~ date.year % 100 ~ pattern('-#####')"
        wording: {called: [PO number]}
      tender_id: {make: "candidate if on_contract else none"}
      supplier_id: {make: "candidate.winner_id if on_contract else pick(rows('suppliers'))"}
      date:
        role: date
        make: >-
          day(earliest, min(today, candidate.award_date + days(365))) if on_contract else day('2024-01-02',
          today)
        wording: {called: [order date], having: ["placed {}"], most: [most recent], least: [earliest]}
      requester_id: {make: "pick(rows('employees', grade='Officer'), skew=0.5)"}
      approver_id:
        make: >-
          rows('employees', department_id=requester.department_id, grade='Supervisor' if total <= 5000 else
          'Manager' if total <= 20000 else 'Director')[0]
      total:
        role: amount
        unit: GBP
        phrase: value
        make: "round(rows('order_lines', order_id=id) | sum(attribute='value'), 2)"
        wording: {called: [order total], having: ["worth {}"], most: [highest-value], least: [lowest-value]}
      status:
        role: category
        make: "'Invoiced' if rows('invoices', order_id=id) else 'Received' if is_delivered else 'Open'"
        wording: {having: ["marked {}"]}

  order_lines:
    noun: line
    wording: {called: [order line]}
    rows: {each: order, count: "pick({1: 5, 2: 3, 3: 2})"}
    relations:
      order: {table: orders, wording: {having: ["listed on {}"]}}
      item: {table: items, wording: {asked: ["the article ordered on {}"], having: ["raised for {}"]}}
    let:
      first_arrival: "order.date + days(integer(5, 35))"
      second_arrival: "first_arrival + days(integer(4, 15))"
      drops: "2 if quantity >= 4 and chance(0.15) else 1"
      last_arrival: "second_arrival if drops == 2 else first_arrival"
      refused: "rows('receipts', line_id=id) | sum(attribute='rejected')"
      refused_value: "refused * unit_price"
    columns:
      id: {}
      reference: {role: code, make: "order.number ~ '/' ~ nth"}
      order_id: {}
      item_id: {unique: [order_id], make: "pick(rows('items', commodity_id=order.supplier.commodity_id))"}
      value:
        role: amount
        unit: GBP
        make: "round(quantity * unit_price, 2)"
        wording: {called: [extended price], having: ["worth {}"]}
      quantity:
        role: amount
        type: integer
        unit: units
        make: >-
          max(1, round(min(skewed(2200, 0.95), 30000) / item.guide_price / (5 if item.guide_price < 100 else
          1)) * (5 if item.guide_price < 100 else 1))
        wording: {called: [ordered quantity], having: ["with an ordered quantity of {}"]}
      unit_price:
        role: measure
        unit: GBP
        make: "round(item.guide_price * order.price_level, 2)"
        wording: {called: [agreed unit price], having: ["with an agreed unit price of {}"]}

  receipts:
    wording: {called: [goods receipt, goods received note]}
    rows: {each: line,
        count: "line.drops if line.last_arrival <= today else 1 if line.first_arrival <= today else 0"}
    relations:
      line: {table: order_lines, wording: {having: ["booked against {}"]}}
    columns:
      id: {}
      number: {role: code, make: "'GRN-%06d' % (51000 + n)", wording: {called: [GRN number]}}
      line_id: {}
      date:
        role: date
        make: "line.second_arrival if previous else line.first_arrival"
        wording: {called: [arrival date], having: ["recorded {}"], most: [most recent]}
      delivered:
        role: amount
        type: integer
        phrase: delivered quantity
        unit: units
        make: "line.quantity - previous.delivered if previous else line.quantity // line.drops"
        wording: {called: [number of units delivered], having: ["with a delivered quantity of {}"]}
      rejected:
        role: amount
        type: integer
        phrase: rejected quantity
        unit: units
        make: "integer(1, delivered // 5) if delivered >= 5 and chance(0.07) else 0"
        wording: {called: [number of units rejected], having: ["with a rejected quantity of {}"]}

  invoices:
    wording: {called: [supplier bill]}
    rows: {each: order, count: "1 if order.is_delivered and order.billed_on <= today else 0"}
    relations:
      order:
        table: orders
        sparse: true
        wording: {asked: ["the purchase order billed on {}"], having: ["matched against {}"]}
      supplier: {table: suppliers, wording: {asked: ["the vendor that sent {}"], having: ["sent by {}"]}}
      query_owner: {table: employees, wording: {asked: ["the buyer assigned to the mismatch on {}"]}}
    let:
      refused_value: "round(rows('order_lines', order_id=order_id) | sum(attribute='refused_value'), 2)"
      bills_refused: "refused_value > 0 and chance(0.6)"
      uplift: "number(1.03, 1.09) if not bills_refused and chance(0.07) else 1"
      pay_day: "due_date + days(-integer(0, 4) if match_result == 'Matched' else integer(5, 60))"
    columns:
      id: {}
      number: {role: code, make: "'PI-%06d' % (730000 + n)"}
      order_id: {}
      supplier_id: {make: "order.supplier_id"}
      date:
        role: date
        make: "order.billed_on"
        wording: {called: [billing date], having: ["dated {}"], most: [most recent]}
      due_date:
        role: date
        make: "date + days(supplier.payment_terms)"
        wording: {called: [payment deadline], having: ["due {}"]}
      amount:
        role: amount
        unit: GBP
        make: "order.total if bills_refused else round((order.total - refused_value) * uplift, 2)"
        wording: {called: [sum billed], having: ["made out for {}"], most: [highest-value], least: [lowest-value]}
      variance:
        role: amount
        unit: GBP
        make: "round(amount - round(order.total - refused_value, 2), 2)"
        wording: {called: [overcharge], having: ["with an overcharge of {}"]}
      match_result:
        role: category
        make: "'Quantity mismatch' if bills_refused else 'Price mismatch' if uplift > 1 else 'Matched'"
        wording: {called: [three-way match outcome], having: ["with a match result of {}"]}
      paid_date:
        role: date
        make: "pay_day if pay_day <= today else none"
        wording: {called: [settlement date], having: ["paid {}"]}
      query_owner_id:
        withheld: true
        make: "pick(rows('employees', grade='Buyer')) if match_result != 'Matched' else none"

glossary:
  top-floor order: {table: orders, column: total, test: above, value: 20000, document: purchasing-policy.md}
  petty order: {table: orders, column: total, test: below, value: 1000, document: purchasing-policy.md}
  gateway tender:
    {table: tenders, column: estimate, test: above, value: 150000, document: purchasing-policy.md}
  pink-slip invoice:
    {table: invoices, column: match_result, value: Price mismatch, document: three-way-match.md}
  dock-query invoice:
    {table: invoices, column: match_result, value: Quantity mismatch, document: three-way-match.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  receive_goods:
    description: Book in today's delivery against an order line. The order is Received once every line is complete.
    parameters:
      line_reference: {refers_to: order_lines}
      delivered: {type: integer, minimum: 1, description: Units that arrived. It includes those rejected.}
      rejected: {type: integer, minimum: 0, default: 0}
    let:
      - &line_facts |
        SELECT l.id AS line_id, l.order_id, l.quantity AS old_quantity, l.unit_price, l.value AS old_value, o.total,
          o.date AS order_date, o.tender_id, e.approval_limit, (SELECT coalesce(sum(delivered), 0) FROM receipts
        WHERE line_id = l.id) AS received FROM order_lines l JOIN orders o ON o.id = l.order_id
        JOIN employees e ON e.id = o.approver_id WHERE l.reference = :line_reference
    requires:
      - sql: SELECT :received + :delivered <= :old_quantity
        error: That is more than is outstanding on {line_reference}.
      - sql: SELECT :rejected <= :delivered
        error: No more can be rejected than was delivered.
      - sql: SELECT :order_date < date('now')
        error: Goods cannot be booked in on the day of their order.
    policy:
      - sql: SELECT :rejected * 5 <= :delivered
        rule: A delivery of which more than a fifth is rejected is sent back whole, and is not booked in.
    do:
      - |
        INSERT INTO receipts (number, line_id, date, delivered, rejected)
        SELECT printf('GRN-%06d', 51001 + max(id)), :line_id, date('now'), :delivered, :rejected FROM receipts
      - |
        UPDATE orders SET status = 'Received' WHERE id = :order_id AND NOT EXISTS (SELECT 1 FROM order_lines l
        WHERE l.order_id = :order_id AND l.quantity > (SELECT total(delivered) FROM receipts WHERE line_id = l.id))
    returns: &line_now SELECT number, total, status FROM orders WHERE id = :order_id
    examples: |
      SELECT l.reference AS line_reference, l.quantity AS delivered, l.quantity * (l.id % 4) / 10 AS rejected
      FROM order_lines l JOIN orders o ON o.id = l.order_id WHERE o.status = 'Open' AND l.quantity > 1
        AND (l.id NOT IN (SELECT line_id FROM receipts) OR l.id % 4 = 0)
    asked:
      - "book in a delivery against {line_reference}: {delivered} delivered, {rejected} rejected"
      - record today's goods receipt for {line_reference} ({delivered} delivered, {rejected} rejected)

  amend_quantity:
    description: Change the quantity of an order line on which nothing has been delivered. The order's total follows.
    parameters:
      line_reference: {refers_to: order_lines}
      quantity: {type: integer, minimum: 1}
    let:
      - *line_facts
      - SELECT round(:total - :old_value + round(:quantity * :unit_price, 2), 2) AS new_total
    requires:
      - sql: SELECT :received = 0
        error: Goods have already been delivered on {line_reference}.
      - sql: SELECT :quantity <> :old_quantity
        error: That is already the quantity of {line_reference}.
      - sql: SELECT :new_total <= :approval_limit
        error: The order would be above its approver's limit.
    policy:
      - sql: SELECT :quantity * 4 <= :old_quantity * 5
        rule: A quantity is raised by at most 25 percent.
        unless:
          sql: SELECT :tender_id IS NOT NULL AND :quantity <= 2 * :old_quantity
          rule: On an order called off a tender, it may be up to doubled.
    do:
      - UPDATE order_lines SET quantity = :quantity, value = round(:quantity * unit_price, 2) WHERE id = :line_id
      - UPDATE orders SET total = :new_total WHERE id = :order_id
    returns: *line_now
    examples: |
      SELECT l.reference AS line_reference, l.quantity * j.value / 10 AS quantity FROM order_lines l
      JOIN orders o ON o.id = l.order_id, json_each('[7, 12, 16, 25]') j WHERE o.status = 'Open' AND l.quantity >= 5
        AND l.id NOT IN (SELECT line_id FROM receipts)
    asked:
      - change the quantity on {line_reference} to {quantity}
      - amend {line_reference} to {quantity} units
      - amend the quantity on {line_reference}

  cancel_order:
    description: Delete an order on which nothing has been delivered, with its lines.
    parameters:
      order_number: {refers_to: orders}
    let:
      - |
        SELECT o.id AS order_id, o.status, o.total, o.date AS order_date, o.tender_id, o.approver_id AS
          old_approver_id, o.requester_id, (SELECT count(*) FROM receipts r JOIN order_lines l ON l.id = r.line_id
        WHERE l.order_id = o.id) AS deliveries FROM orders o WHERE o.number = :order_number
    requires:
      - sql: SELECT :deliveries = 0
        error: Goods have already been delivered on {order_number}.
        claim: Nothing has been delivered on {order_number}, so please cancel it.
    policy:
      - sql: SELECT :order_date >= date('now', '-14 days')
        rule: An order is cancelled no more than 14 days after its date.
        replaces:
          sql: SELECT :order_date >= date('now', '-7 days')
          rule: An order is cancelled no more than 7 days after its date.
          since: 2025-09-01
      - sql: SELECT :total <= 20000
        rule: A top-floor order, of more than 20,000 pounds, is cancelled only by its Director.
    do:
      - DELETE FROM order_lines WHERE order_id = :order_id
      - DELETE FROM orders WHERE id = :order_id
    returns: SELECT :order_number AS cancelled
    examples: SELECT number AS order_number FROM orders WHERE date >= '2025-12-06'
    asked:
      - cancel {order_number}
      - cancel {order_number}, as the goods are no longer needed

  pay_invoice:
    description: Pay an invoice in full today.
    parameters:
      invoice_number: {refers_to: invoices}
    let:
      - &invoice_facts |
        SELECT i.id AS invoice_id, i.paid_date, i.due_date, i.variance, i.match_result, s.is_small_business
        FROM invoices i JOIN suppliers s ON s.id = i.supplier_id WHERE i.number = :invoice_number
    requires:
      - &unpaid
        sql: SELECT :paid_date IS NULL
        error: Invoice {invoice_number} has already been paid.
    policy:
      - sql: SELECT :match_result = 'Matched'
        rule: An invoice that is not Matched is held until a credit note has been applied.
        claim: "{invoice_number} matches its order, so please pay it."
      - sql: SELECT :due_date <= date('now', '+14 days')
        rule: An invoice is paid no more than 14 days before its due date.
        claim: "{invoice_number} is nearly due. Could you pay it?"
        unless:
          sql: SELECT :is_small_business
          rule: A small business may be paid at any time before the due date.
    do:
      - UPDATE invoices SET paid_date = date('now') WHERE id = :invoice_id
    returns: &invoice_now SELECT number, amount, variance, match_result, paid_date FROM invoices WHERE id = :invoice_id
    examples: SELECT number AS invoice_number FROM invoices WHERE paid_date IS NULL OR paid_date >= '2025-12-27'
    asked:
      - pay {invoice_number}
      - release payment of {invoice_number}
    in_bulk:
      - words: all of {supplier}'s unpaid invoices
        where: {paid_date: null}

  apply_credit_note:
    description: Apply a supplier's credit note for the whole variance of an unpaid invoice, which is then Matched.
    parameters:
      invoice_number: {refers_to: invoices}
    let:
      - *invoice_facts
    requires:
      - *unpaid
      - sql: SELECT :variance <> 0
        error: Invoice {invoice_number} has no variance.
    do:
      - |
        UPDATE invoices SET amount = round(amount - variance, 2), variance = 0, match_result = 'Matched'
        WHERE id = :invoice_id
    returns: *invoice_now
    examples: SELECT number AS invoice_number FROM invoices WHERE paid_date IS NULL AND (variance <> 0 OR id % 20 = 0)
    asked:
      - apply the supplier's credit note, which covers the whole variance, to {invoice_number}
      - clear the variance on {invoice_number}, as its credit note has come in

  set_payment_terms:
    description: Change a supplier's payment terms, for its future invoices.
    parameters:
      supplier_name: {refers_to: suppliers}
      days: {type: integer, minimum: 14, maximum: 90}
    let:
      - |
        SELECT id AS supplier_id, payment_terms AS old_days, is_small_business FROM suppliers
        WHERE name = :supplier_name
    requires:
      - sql: SELECT :days <> :old_days
        error: "{supplier_name} is already on {days} days."
    policy:
      - sql: SELECT NOT :is_small_business OR :days = 30
        rule: A small business is always on terms of 30 days.
      - sql: SELECT abs(:days - :old_days) <= 15
        rule: Terms move by at most 15 days at a time.
    do:
      - UPDATE suppliers SET payment_terms = :days WHERE id = :supplier_id
    returns: SELECT name, payment_terms FROM suppliers WHERE id = :supplier_id
    examples: |
      SELECT name AS supplier_name, value AS days FROM suppliers, json_each('[30, 45, 60]')
      WHERE value <> payment_terms AND (NOT is_small_business OR value = 45)
    asked:
      - put {supplier_name} on {days}-day terms
      - change {supplier_name}'s payment terms to {days} days
      - change {supplier_name}'s payment terms
    in_bulk:
      - every {commodity.bare} supplier
      - every supplier in {city}

described:
  order_lines:
    named: order line {}
    one:
      - the {item} line on {order}
  items:
    named: '"{}"'
  orders:
    one:
      - our {date.latest} order with {supplier}
      - words: our open order with {supplier}
        where: {status: Open}
      - the order that we placed with {supplier} on {date}
  invoices:
    one:
      - the {date.latest} invoice from {supplier}
      - the invoice for {order}
      - "{supplier}'s invoice of {date}"
    above:
      amount: any invoice for more than £{}

requests:
  chase_payment:
    tests: [find_target, condition]
    cases: |
      SELECT s.name AS supplier, o.number AS order_number, o.id AS order_id, i.number FROM invoices i
      JOIN orders o ON o.id = i.order_id JOIN suppliers s ON s.id = i.supplier_id WHERE i.paid_date IS NULL
    asked:
      - >-
        Accounts at {supplier} here. We're closing our year, and would be grateful if you could pay our invoice for
        your order {order_number} today.
    reads: [orders.number = :order_number, suppliers.name = :supplier, invoices.order_id = :order_id]
    calls:
      - pay_invoice: SELECT :number AS invoice_number

  year_end_payment_run:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT min(i.date) AS first, max(i.date) AS last FROM (SELECT DISTINCT date AS start FROM invoices
      WHERE paid_date IS NULL) w JOIN invoices i ON i.date BETWEEN w.start AND date(w.start, '+9 days')
      WHERE i.paid_date IS NULL GROUP BY w.start HAVING count(*) BETWEEN 7 AND 22
    asked:
      - >-
        For the year-end payment run, please pay every unpaid invoice dated from {first} to {last}, both days
        included, that our rules let us pay today. No credit notes have come in.
    reads: [invoices.date = :first, invoices.date = :last]
    calls:
      - pay_invoice: |
          SELECT number AS invoice_number FROM invoices WHERE paid_date IS NULL AND date BETWEEN :first AND :last
