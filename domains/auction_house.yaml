version: 1
catalogue: 1
title: Auction house
topic: retail
description: The sales, lots and bids of Marchbank Orrell, a fictional fine-art auctioneer, from 2025.
dashboard:
  size: 144
  omit:
    - compare_total_invoice_amount_by_lot
    - count_auctions_per_auctioneer_department
    - count_invoices_per_lot_status
    - get_average_bid_amount_by_lot
    - get_average_bid_amount_by_lot_and_bidder
    - get_ratio_of_invoices_by_lot_status
    - percent_of_auctions_by_auctioneer_department
    - percent_of_invoices_by_lot_status
    - rank_lots_by_reserve_for_buyer
    - rank_lots_by_total_invoice_amount

constants:
  # The auctioneer's increments. They repeat at ten times the value.
  steps: [10, 11, 12, 13, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90]
  fields:
    Pictures:
      rung: 30
      media: [oil on canvas, watercolour, oil on panel, gouache, pastel]
      things: [Harbour at Dusk, The Hay Meadow, Still Life with Quinces, Portrait of a Reader, Winter Orchard,
               Boats at Low Tide, The Blue Kitchen, Moorland Road, Market Morning, Two Sisters, The Weir]
    Furniture:
      rung: 21
      media: [walnut, mahogany, oak, rosewood, satinwood]
      things: [Writing table, Chest of drawers, Pair of armchairs, Bookcase, Card table, Sideboard,
               Linen press]
    Ceramics:
      rung: 14
      media: [stoneware, porcelain, lustreware, slipware, earthenware]
      things: [Baluster vase, Charger, Tea service, Pair of bowls, Lidded jar, Ewer, Figure of a hare]
    Jewellery:
      rung: 27
      media: [sapphire and gold, diamond and platinum, emerald and gold, opal and silver, pearl and enamel]
      things: [Brooch, Cluster ring, Bracelet, Pendant, Pair of earrings, Necklace]
    Silver:
      rung: 16
      media: [silver, silver-gilt, hammered silver, silver and enamel]
      things: [Coffee pot, Pair of candlesticks, Salver, Tea caddy, Sauce boat, Inkstand, Rose bowl]
    Clocks:
      rung: 23
      media: [ebonised case, walnut case, gilt-brass case, mahogany case]
      things: [Bracket clock, Carriage clock, Mantel clock, Table regulator, Wall clock]
  homes:
    en_GB: [United Kingdom, United Kingdom, United Kingdom, United States, Ireland]
    fr_FR: [France, France, Belgium]
    it_IT: [Italy, Italy, Switzerland]
  heads: [Alder, Brack, Cald, Dun, Elver, Fern, Gorse, Hazel, Kings, Lark, Marl, Nether, Oaken, Rush, Thorn]
  tails: [beck, combe, croft, garth, holme, mere, stead, wold]

tables:
  salerooms:
    wording: {called: [venue]}
    rows: [[Cavendish Rooms, London, 180], [Tolbooth Gallery, Edinburgh, 110], [Abbey Yard, Bath, 95],
           [Wool Hall, Harrogate, 140]]
    columns:
      id: {}
      name: {role: name}
      city: {}
      seats: {role: measure, type: integer, phrase: seating capacity}
      architect:
        withheld: true
        unique: true
        make: "fake('first_name_male', 'en_GB') ~ ' ' ~ pick(heads) ~ pick(tails)"
        wording: {asked: ["the name of the architect of {}"]}

  specialists:
    wording: {called: [expert], person: true}
    rows: 24
    relations:
      first_posting:
        table: salerooms
        wording: {asked: ["the saleroom that was the first posting of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      department:
        role: category
        make: "(fields | list)[(n - 1) % 6]"
        wording: {having: ["in the {} department"]}
      hire_date:
        role: date
        make: "day('1999-02-01', '2023-09-29')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      first_posting_id: {withheld: true}
      former_employer:
        withheld: true
        make: >-
          pick(['Wexcombe Museum', 'Harlow Dace Gallery', 'Fenwright Institute', 'Ostler & Crewe',
          'Lydgate Collection', 'Sarn Valley Trust'])
        wording: {asked: ["the former employer of {}"]}

  makers:
    description: The artists and craftspeople to whom lots are attributed.
    wording: {called: [artist], person: true}
    rows: 90
    relations:
      authenticator:
        table: specialists
        wording: {asked: ["the specialist who authenticates works by {}"]}
    let:
      locale: "pick({'en_GB': 4, 'fr_FR': 2, 'it_IT': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      nationality:
        role: category
        make: "{'en_GB': 'British', 'fr_FR': 'French', 'it_IT': 'Italian'}[locale]"
        wording: {having: ["of {} nationality"]}
      field: {make: "(fields | list)[(n - 1) % 6]"}
      birth_year:
        role: year
        make: "integer(1790, 1925)"
        wording: {called: [year of birth], having: ["born {}"], least: [earliest-born]}
      death_year: {type: integer, make: "birth_year + integer(52, 88)"}
      authenticator_id: {withheld: true, make: "pick(rows('specialists', department=field))"}

  clients:
    wording: {called: [customer], person: true}
    rows: 420
    relations:
      adviser:
        table: specialists
        wording: {asked: ["the specialist who advises {}"], having: ["advised by {}"]}
    let:
      locale: "pick({'en_GB': 6, 'fr_FR': 1, 'it_IT': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email: {role: code, make: "slug(name, '.') ~ n ~ '@example.org'", wording: {called: [e-mail address]}}
      country:
        role: category
        make: "pick(homes[locale])"
        wording: {called: [country of residence], having: ["resident in {}"]}
      client_type:
        role: category
        phrase: type
        make: "pick({'Private': 7, 'Dealer': 6 if n < 60 else 1, 'Decorator': 1})"
        wording: {called: [account type], having: ["with a {} account"]}
      join_date:
        role: date
        make: "day('2008-01-07', '2024-10-31')"
        wording: {called: [registration date], having: ["registered {}"], most: [most recently registered]}
      adviser_id: {withheld: true, make: "pick(rows('specialists')) if n <= 40 or chance(0.2) else none"}

  sales:
    noun: auction
    rows: 30
    relations:
      saleroom:
        table: salerooms
        wording: {asked: ["the saleroom that hosts {}"], having: ["hosted at {}"]}
      auctioneer:
        table: specialists
        wording: {asked: ["the auctioneer on the rostrum for {}"], having: ["conducted by {}"]}
    let:
      # Tuesdays to Thursdays, with the last few still to come.
      week: "(n - 1) * 50 // held if n <= held else 53 + (n - held) % 8"
      held: "(rows('sales') | length) * 9 // 10"
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          field ~ ' from ' ~ pick(heads) ~ pick(tails) ~ pick([' Hall', ' House', ' Manor', ' Park']) ~
          ' & Others'
      sale_number: {role: code, phrase: number, make: "'MO' ~ (4100 + n)"}
      field:
        role: category
        phrase: category
        make: "(fields | list)[[0, 1, 2, 3, 0, 4, 5][(n - 1) % 7]]"
        wording: {called: [collecting category], having: ["devoted to {}"]}
      saleroom_id: {make: "n if n <= 4 else pick(rows('salerooms'), skew=0.6)"}
      auctioneer_id: {make: "pick(rows('specialists', department=field))"}
      sale_date:
        role: date
        phrase: date
        make: "date('2025-01-07') + days(7 * week + n % 3)"
        wording: {called: [sale date], having: ["dated {}"], least: [earliest]}
      is_upcoming: {role: flag, make: "sale_date > date('2025-12-31')"}
      codename:
        withheld: true
        unique: true
        make: >-
          pick(['Amber', 'Cobalt', 'Crimson', 'Ebony', 'Gilded', 'Indigo', 'Ivory', 'Jade', 'Madder', 'Ochre',
          'Onyx', 'Pewter', 'Russet', 'Sable', 'Saffron', 'Scarlet', 'Sepia', 'Sienna', 'Umber', 'Verdant',
          'Coral', 'Azure', 'Bronze', 'Carmine', 'Slate']) ~ ' ' ~ pick(['Badger', 'Crane', 'Dolphin',
          'Falcon', 'Griffin', 'Hare', 'Heron', 'Hound', 'Ibis', 'Leopard', 'Lynx', 'Magpie', 'Marten',
          'Otter', 'Peacock', 'Pelican', 'Raven', 'Stag', 'Swan', 'Wyvern', 'Boar', 'Dove', 'Finch', 'Lark',
          'Moth'])
        wording: {called: [confidential codename], having: ["codenamed {}"]}

  lots:
    rows: {each: auction, count: "integer(26, 44)"}
    relations:
      auction:
        table: sales
        columns: [sale_id]
        wording: {asked: ["the auction that includes {}"], having: ["entered in {}"]}
      maker:
        table: makers
        wording: {asked: ["the maker credited with {}"], having: ["attributed to {}"]}
      consignor:
        table: clients
        wording: {called: [vendor], asked: ["the client who consigned {}"], having: ["consigned by {}"]}
      buyer:
        table: clients
        wording:
          called: [purchaser]
          asked: ["the client who bought {}"]
          having: ["bought by {}", "knocked down to {}"]
      cataloguer:
        table: specialists
        wording: {asked: ["the specialist who catalogued {}"], having: ["catalogued by {}"]}
    let:
      kind: fields[auction.field]
      rung: "round(normal(kind['rung'], 7, 4, 58))"
      floor: rung - integer(0, 1)
      is_withdrawn: chance(0.025)
      bid_count: >-
        0 if is_withdrawn or auction.is_upcoming
        else pick({0: 2, 1: 1, 2: 2, 3: 3, 4: 5, 5: 6, 6: 5, 7: 4, 8: 3, 9: 2, 11: 1, 14: 1})
      top_bid: "(rows('bids', lot_id=id) or [none])[-1]"
      # The last three make sure of two bidders besides the consignor.
      rivals: >-
        ([pick(rows('clients'), skew=0.8).id, pick(rows('clients'), skew=0.8).id, pick(rows('clients')).id,
        1, 2, 3] | reject('eq', consignor_id) | unique | list)[:3]
    columns:
      id: {}
      reference: {role: code, make: "auction.sale_number ~ '-' ~ (100 + nth)"}
      sale_id: {}
      description: {make: "pick(kind['things']) ~ ', ' ~ pick(kind['media'])"}
      maker_id: {make: "pick(rows('makers', field=auction.field), skew=0.5) if chance(0.85) else none"}
      consignor_id: {make: "previous.consignor_id if previous and chance(0.5) else pick(rows('clients'))"}
      hammer_price:
        role: amount
        type: integer
        unit: GBP
        make: "top_bid.amount if status == 'Sold' else none"
        wording: {having: ["knocked down for {}", "with a hammer price of {}"]}
      low_estimate:
        role: amount
        type: integer
        unit: GBP
        make: "steps[rung % 21] * 10 ** (rung // 21 + 1)"
        wording: {having: ["with a low estimate of {}"]}
      high_estimate:
        role: amount
        type: integer
        unit: GBP
        make: "steps[(rung + 4) % 21] * 10 ** ((rung + 4) // 21 + 1)"
        wording: {called: [upper estimate], having: ["with an upper estimate of {}"]}
      reserve:
        role: measure
        type: integer
        unit: GBP
        make: "steps[floor % 21] * 10 ** (floor // 21 + 1)"
        wording: {called: [reserve price], having: ["with a reserve of {}"]}
      status:
        role: category
        make: >-
          'Withdrawn' if is_withdrawn else 'Upcoming' if auction.is_upcoming
          else 'Sold' if top_bid and top_bid.amount >= reserve else 'Unsold'
        wording: {called: [sale status], having: ["listed as {}"]}
      buyer_id: {make: "top_bid.bidder_id if status == 'Sold' else none"}
      cataloguer_id:
        withheld: true
        make: "pick(rows('specialists', department=auction.field)) if chance(0.35) else none"
      provenance:
        withheld: true
        make: >-
          (pick(heads) ~ pick(tails) ~ pick([' Collection', ' Estate', ' Bequest'])) if cataloguer_id else
          none
        wording: {asked: ["the provenance of {}"]}

  bids:
    rows: {each: lot, count: "lot.bid_count"}
    relations:
      lot: {table: lots, wording: {asked: ["the lot that drew {}"], having: ["placed on {}"]}}
      bidder:
        table: clients
        wording: {asked: ["the client who placed {}"], having: ["placed by {}"]}
    let:
      rung: lot.rung - 4 + nth
    columns:
      id: {}
      lot_id: {}
      sequence: {type: integer, phrase: sequence number, make: "nth"}
      bidder_id: {make: "pick(lot.rivals | reject('eq', previous.bidder_id if previous else 0) | list)"}
      amount:
        role: measure
        type: integer
        unit: GBP
        make: "steps[rung % 21] * 10 ** (rung // 21 + 1)"
        wording: {having: ["made for {}"], most: [highest], least: [lowest]}
      channel:
        role: category
        make: >-
          ['Online', 'Room', 'Online', 'Telephone', 'Room', 'Absentee', 'Online'][(bidder_id + lot.sale_id) %
          7]
        wording: {called: [bidding method], having: ["taken through the {} channel"]}

  invoices:
    description: What the buyer of a lot owes, which is the hammer price and the buyer's premium.
    rows: {each: lot, count: "1 if lot.status == 'Sold' else 0"}
    relations:
      lot: {table: lots, wording: {asked: ["the lot billed on {}"], having: ["raised for {}"]}}
    let:
      due: "issue_date + days(round(skewed(6, 0.9)))"
    columns:
      id: {}
      number: {role: code, make: "'INV-25-%05d' % n"}
      lot_id: {unique: true}
      issue_date:
        role: date
        make: "lot.auction.sale_date"
        wording: {called: [billing date], having: ["issued {}"]}
      amount:
        role: amount
        unit: GBP
        make: "lot.hammer_price + premium"
        wording: {called: [billed amount], having: ["made out for {}"], most: [largest]}
      premium:
        role: amount
        unit: GBP
        make: "round(min(lot.hammer_price, 20000) * 0.25 + max(lot.hammer_price - 20000, 0) * 0.2, 2)"
        wording: {called: [buyer's premium], having: ["with a buyer's premium of {}"]}
      paid_date:
        role: date
        make: "due if due <= date('2025-12-31') and chance(0.96) else none"
        wording: {called: [settlement date], having: ["settled {}"]}
      is_paid: {role: flag, make: "paid_date is not none"}

tools:
  rank_auctions_by_total_hammer_price:
    description: Rank the auctions of one category by the total hammer price of their sold lots, in GBP.
    sql: >-
      SELECT s.name, count(*) AS lots_sold, sum(l.hammer_price) AS total_hammer_price
      FROM sales s JOIN lots l ON l.sale_id = s.id WHERE s.field = :category AND l.status = 'Sold'
      GROUP BY s.id ORDER BY total_hammer_price DESC, s.name
    parameters:
      category: {type: string, description: The category of the auctions., example: Pictures}

glossary:
  cover lot: {table: lots, column: low_estimate, test: above, value: 8000, document: saleroom-terms.md}
  table lot: {table: lots, column: low_estimate, test: below, value: 500, document: saleroom-terms.md}
  passed lot: {table: lots, column: status, value: Unsold, document: conditions-of-sale.md}
  book bid: {table: bids, column: channel, value: Absentee, document: saleroom-terms.md}
  referred invoice:
    {table: invoices, column: amount, test: above, value: 10000, document: conditions-of-sale.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  withdraw_lot:
    description: Take a lot out of an auction that is still to come.
    parameters:
      lot_reference: {refers_to: lots.reference}
    let: >-
      SELECT l.id AS lot_id, l.status, l.low_estimate AS low, c.client_type
      FROM lots l JOIN sales s ON s.id = l.sale_id JOIN clients c ON c.id = l.consignor_id
      WHERE l.reference = :lot_reference
    requires:
      - sql: SELECT :status = 'Upcoming'
        error: Lot {lot_reference} is {status}, and only an upcoming lot can be withdrawn.
        claim: Please withdraw {lot_reference} before it goes under the hammer.
    policy:
      - sql: SELECT :low <= 1500
        rule: A lot whose low estimate is above £1,500 is withdrawn only by the head of its department.
        unless:
          sql: SELECT :client_type = 'Dealer'
          rule: A lot consigned by a client with a Dealer account may be withdrawn whatever its estimate.
        replaces:
          sql: SELECT :low <= 800
          rule: A lot whose low estimate is above £800 is withdrawn only by the head of its department.
          since: 2025-10-06
    do:
      - UPDATE lots SET status = 'Withdrawn' WHERE id = :lot_id
    returns: SELECT reference, status FROM lots WHERE id = :lot_id
    examples: SELECT reference AS lot_reference FROM lots WHERE status = 'Upcoming' OR id % 50 = 0
    asked:
      - withdraw {lot_reference}
      - pull {lot_reference} from sale
      - mark {lot_reference} as withdrawn
    otherwise: set_reserve
    in_bulk:
      - words: all of {consignor}'s upcoming lots
        where: {status: Upcoming}
      - words: all the upcoming lots by {maker}
        where: {status: Upcoming}

  set_reserve:
    description: Change the reserve of an upcoming lot.
    parameters:
      lot_reference: {refers_to: lots.reference}
      reserve: {type: integer, minimum: 1, description: "The new reserve, in pounds."}
    let: >-
      SELECT l.id AS lot_id, l.status, l.low_estimate AS low, l.reserve AS old_reserve
      FROM lots l JOIN sales s ON s.id = l.sale_id JOIN clients c ON c.id = l.consignor_id
      WHERE l.reference = :lot_reference
    requires:
      - sql: SELECT :status = 'Upcoming'
        error: Lot {lot_reference} is {status}, so its reserve cannot change.
      - sql: SELECT :reserve <= :low
        error: A reserve cannot be above the low estimate, which is £{low}.
      - sql: SELECT :reserve <> :old_reserve
        error: The reserve is already £{reserve}.
    policy:
      - sql: SELECT :reserve * 100 >= :low * 70
        rule: A reserve is not set below 70 percent of the lot's low estimate.
        unless:
          sql: SELECT :low < 500
          rule: A table lot, one whose low estimate is below £500, may have any reserve up to that estimate.
    do:
      - UPDATE lots SET reserve = :reserve WHERE id = :lot_id
    returns: SELECT reference, reserve FROM lots WHERE id = :lot_id
    examples: >-
      SELECT reference AS lot_reference, low_estimate * CASE id % 6 WHEN 0 THEN 5 WHEN 1 THEN 6 WHEN 2 THEN 7
      WHEN 3 THEN 8 WHEN 4 THEN 8 ELSE 11 END / 10 AS reserve FROM lots WHERE status = 'Upcoming'
    asked:
      - set the reserve on {lot_reference} to £{reserve}
      - put a reserve of £{reserve} on {lot_reference}
      - change the reserve on {lot_reference}

  revise_estimates:
    description: >-
      Change the estimates of an upcoming lot. A reserve above the new low estimate is lowered to it.
    parameters:
      lot_reference: {refers_to: lots.reference}
      low_estimate: {type: integer, minimum: 1, description: In pounds.}
      high_estimate: {type: integer, minimum: 1, description: In pounds.}
    let: >-
      SELECT l.id AS lot_id, l.status
      FROM lots l JOIN sales s ON s.id = l.sale_id JOIN clients c ON c.id = l.consignor_id
      WHERE l.reference = :lot_reference
    requires:
      - sql: SELECT :status = 'Upcoming'
        error: Lot {lot_reference} is {status}, so its estimates cannot change.
      - sql: SELECT :low_estimate < :high_estimate
        error: The high estimate must be above the low one.
    policy:
      - sql: SELECT :high_estimate <= 2 * :low_estimate
        rule: A high estimate is at most twice the low estimate that goes with it.
    do:
      - >-
        UPDATE lots SET low_estimate = :low_estimate, high_estimate = :high_estimate, reserve = min(reserve,
        :low_estimate) WHERE id = :lot_id
    returns: SELECT reference, low_estimate, high_estimate, reserve FROM lots WHERE id = :lot_id
    examples: >-
      SELECT reference AS lot_reference, low_estimate * 8 / 10 AS low_estimate, low_estimate * CASE id % 4
      WHEN 0 THEN 12 WHEN 1 THEN 14 WHEN 2 THEN 15 ELSE 20 END / 10 AS high_estimate FROM lots
      WHERE status = 'Upcoming' OR id % 80 = 0
    asked:
      - re-estimate {lot_reference} at £{low_estimate} to £{high_estimate}
      - change the estimate on {lot_reference} to between £{low_estimate} and £{high_estimate}

  reoffer_lot:
    description: >-
      Enter an unsold lot in the next auction of its category, as a new lot with the same estimates and
      reserve.
    parameters:
      lot_reference: {refers_to: lots.reference}
    let:
      - >-
        SELECT l.id AS lot_id, l.status, l.low_estimate AS low, l.description, l.consignor_id, l.maker_id,
        s.field FROM lots l JOIN sales s ON s.id = l.sale_id JOIN clients c ON c.id = l.consignor_id
        WHERE l.reference = :lot_reference
      - >-
        SELECT id AS next_id, sale_number AS next_number FROM sales
        WHERE is_upcoming AND field = :field ORDER BY sale_date LIMIT 1
    requires:
      - sql: SELECT :status = 'Unsold'
        error: Lot {lot_reference} is {status}, and only an unsold lot can be offered again.
        claim: "{lot_reference} failed to sell, so please put it in the next suitable auction."
      - sql: SELECT :next_id IS NOT NULL
        error: No auction of {field} is in the calendar.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM lots WHERE sale_id = :next_id AND description = :description AND
          consignor_id = :consignor_id AND maker_id IS :maker_id AND status = 'Upcoming')
        error: Lot {lot_reference} is already entered in {next_number}.
    policy:
      - sql: SELECT EXISTS (SELECT 1 FROM bids WHERE lot_id = :lot_id)
        rule: A lot that drew no bid at all is not offered again.
        unless:
          sql: SELECT :low < 1000
          rule: A lot whose low estimate is below £1,000 may be offered again even if it drew no bid.
    do:
      - >-
        INSERT INTO lots (reference, sale_id, description, maker_id, consignor_id, low_estimate,
        high_estimate, reserve, status)
        SELECT :next_number || '-' || (SELECT 101 + count(*) FROM lots WHERE sale_id = :next_id), :next_id,
        description, maker_id, consignor_id, low_estimate, high_estimate, reserve, 'Upcoming' FROM lots
        WHERE id = :lot_id RETURNING id AS new_id
    returns: >-
      SELECT reference, sale_id, description, maker_id, consignor_id, low_estimate, high_estimate, reserve,
      status FROM lots WHERE id = :new_id
    examples: >-
      SELECT reference AS lot_reference FROM lots
      WHERE sale_id IN (SELECT id FROM sales WHERE field IN (SELECT field FROM sales WHERE is_upcoming)) AND
      (status = 'Unsold' OR id % 50 = 0)
    asked:
      - offer {lot_reference} again in the next auction of its category
      - re-enter {lot_reference} in the next suitable auction
      - put {lot_reference} back up for sale

  record_payment:
    description: Record that a buyer has paid an invoice in full.
    parameters:
      invoice_number: {refers_to: invoices.number}
      paid_date: {type: date, description: The day on which the money arrived.}
    let: >-
      SELECT i.id AS invoice_id, i.amount, i.is_paid, i.issue_date
      FROM invoices i JOIN lots l ON l.id = i.lot_id JOIN clients c ON c.id = l.buyer_id
      WHERE i.number = :invoice_number
    requires:
      - sql: SELECT NOT :is_paid
        error: Invoice {invoice_number} is already paid.
      - sql: SELECT :paid_date BETWEEN :issue_date AND date('now')
        error: The date must be from {issue_date}, when the invoice was issued, to today.
    policy:
      - sql: SELECT :amount <= 10000
        rule: Payment of a referred invoice, one whose amount is above £10,000, is recorded only by Accounts.
      - sql: SELECT :issue_date >= date('now', '-210 days')
        rule: >-
          An invoice issued more than 210 days ago is with our solicitors, and its payment is not recorded
          here.
    do:
      - UPDATE invoices SET paid_date = :paid_date, is_paid = 1 WHERE id = :invoice_id
    returns: SELECT number, paid_date, is_paid FROM invoices WHERE id = :invoice_id
    examples: >-
      SELECT number AS invoice_number, date('now', -(id % 3) || ' days') AS paid_date FROM invoices
      WHERE NOT is_paid OR id % 90 = 0
    asked:
      - mark {invoice_number} as paid on {paid_date}
      - record that {invoice_number} was settled on {paid_date}
      - record the payment that came in recently for {invoice_number}

  open_dealer_account:
    description: Change a client's account type to Dealer.
    parameters:
      client_name: {refers_to: clients.name}
    let: SELECT id AS client_id, client_type FROM clients WHERE name = :client_name
    requires:
      - sql: SELECT :client_type <> 'Dealer'
        error: "{client_name} already has a Dealer account."
    policy:
      - sql: SELECT count(*) >= 2 FROM lots WHERE buyer_id = :client_id
        rule: A Dealer account is given only to a client who has bought at least two lots.
        claim: >-
          {client_name} has bought several lots from us and would like a Dealer account. Can you open one?
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM invoices i JOIN lots l ON l.id = i.lot_id WHERE l.buyer_id =
          :client_id AND NOT i.is_paid)
        rule: A Dealer account is not given to a client who has an unpaid invoice as a buyer.
    do:
      - UPDATE clients SET client_type = 'Dealer' WHERE id = :client_id
    returns: SELECT name, client_type FROM clients WHERE id = :client_id
    examples: SELECT name AS client_name FROM clients WHERE id IN (SELECT buyer_id FROM lots)
    asked:
      - give {client_name} a Dealer account
      - switch {client_name} to a Dealer account
      - put {client_name} on Dealer terms

described:
  sales:
    named: the sale "{}"
  lots:
    one:
      - "{consignor}'s lot by {maker}"
      - words: "{consignor}'s upcoming lot"
        where: {status: Upcoming}
      - words: "{consignor}'s unsold lot"
        where: {status: Unsold}
    above:
      low_estimate: any lot with a low estimate above £{}
  invoices:
    one:
      - the invoice for {lot}
      - words: "{lot.buyer}'s unpaid invoice"
        where: {is_paid: 0}

requests:
  lower_reserve_or_withdraw:
    tests: [find_target, condition]
    cases: >-
      SELECT c.name AS client, c.id AS client_id, l.reference, lower(l.description) AS piece, l.reserve,
      l.low_estimate * 8 / 10 AS wanted, l.low_estimate * 95 / 100 AS bar
      FROM lots l JOIN clients c ON c.id = l.consignor_id
      WHERE l.status = 'Upcoming' AND l.low_estimate % 100 = 0
      GROUP BY c.id, l.description HAVING count(*) = 1
    asked:
      - >-
        This is {client}, about my lot "{piece}" in your coming auction. If its reserve is above £{bar}, bring
        it down to £{wanted}. If it isn't, I'd rather withdraw the piece.
    reads: ["clients.name = :client", "lots.consignor_id = :client_id"]
    calls:
      - set_reserve: SELECT :reference AS lot_reference, :wanted AS reserve WHERE :reserve > :bar
      - withdraw_lot: SELECT :reference AS lot_reference WHERE :reserve <= :bar

  ease_reserves:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT s.name AS auction, s.id AS sale_id, m.nationality, cut.value AS percent
      FROM sales s JOIN lots l ON l.sale_id = s.id JOIN makers m ON m.id = l.maker_id,
      json_each('[10, 20, 25, 30]') cut WHERE l.status = 'Upcoming'
      GROUP BY s.id, m.nationality, cut.value HAVING count(*) BETWEEN 4 AND 20
    asked:
      - >-
        Interest in {nationality} makers is thin ahead of {auction}. For each of their lots still to be
        offered in that auction, take {percent} percent off the present reserve, rounding the new reserve down
        to a whole pound. Leave any lot where our rules don't allow the new figure.
      - >-
        The vendors in {auction} have agreed to reserves {percent} percent lower than they are now, rounded
        down to whole pounds, but only on upcoming lots by {nationality} makers. Please apply that wherever
        the handbook permits, and leave the others as they are.
    reads: ["sales.name = :auction", "lots.sale_id = :sale_id", "makers.nationality = :nationality"]
    calls:
      - set_reserve: >-
          SELECT l.reference AS lot_reference, l.reserve * (100 - :percent) / 100 AS reserve
          FROM lots l JOIN makers m ON m.id = l.maker_id
          WHERE l.sale_id = :sale_id AND l.status = 'Upcoming' AND m.nationality = :nationality
