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
