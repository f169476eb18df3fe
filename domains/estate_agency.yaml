version: 1
catalogue: 1
title: Estate agency
topic: property
description: The listings, viewings, offers and sales of Pennant & Vale, a fictional estate agency.
dashboard:
  size: 178
  omit:
    - percent_of_neighbourhoods_by_town
    - list_homes_by_style_and_build_year
    - get_average_floor_area_by_style_and_build_year
    - list_listings_by_agent_and_home
    - get_average_asking_price_by_agent_and_home
    - list_listings_by_status_agent_and_home
    - count_listings_by_agent_and_home
    - count_listings_by_status_agent_and_home
    - rank_listings_by_original_price_for_home
    - rank_homes_by_listing_count
    - list_price_cuts_by_listing_with_reduction_above
    - get_price_cut_listing_neighbourhood
    - rank_price_cuts_by_new_price_for_listing
    - list_viewings_by_host_listing_and_buyer
    - count_viewings_by_host_listing_and_buyer
    - list_viewings_by_listing_launch_date_range
    - count_viewings_by_host_and_listing
    - percent_of_offers_by_outcome_within_listing
    - list_offers_by_outcome_listing_and_buyer
    - list_offers_by_buyer_and_listing_agent
    - get_average_offer_amount_by_listing_and_buyer
    - percent_of_offers_by_listing_status
    - count_offers_by_listing_and_buyer
    - count_offers_by_outcome_listing_and_buyer
    - count_completions_by_listing_agent_and_listing
    - rank_completions_by_sale_price_for_listing
    - list_completions_by_listing_agent_and_listing
    - list_completions_above_average_sale_price
    - get_ratio_of_sale_price_by_listing_agent_branch
    - rank_completions_by_commission_for_buyer
    - list_completions_by_selling_agent_and_buyer
    - list_completions_by_year_listing_and_buyer
    - get_ratio_of_homes_by_neighbourhood_town
    - percent_of_price_cuts_by_listing_status

constants:
  today: 2025-12-31
  street_ends: [Road, Avenue, Close, Crescent, Lane, Drive]
  # Bedrooms to choose from, and the floor area before any bedroom.
  styles:
    Flat: [[1, 1, 2, 2, 3], 30]
    Terraced: [[2, 2, 3, 3, 4], 34]
    Semi-detached: [[2, 3, 3, 3, 4], 42]
    Detached: [[3, 4, 4, 5], 62]
    Bungalow: [[2, 2, 3], 40]
  band_tops: [175000, 250000, 325000, 400000, 500000, 650000, 850000, 1200000]

tables:
  neighbourhoods:
    wording: {called: [locality]}
    rows:
      - [Abbey Fields, Marlbridge, 1.2, 4300]
      - [Coopers Wharf, Marlbridge, 0.6, 3900]
      - [Tanyard, Marlbridge, 0.9, 2900]
      - [St Osyth's Hill, Marlbridge, 2.1, 4800]
      - [Nether Ashby, Ashby Cross, 3.4, 3400]
      - [Maltings, Ashby Cross, 0.4, 3100]
      - [Fox Covert, Ashby Cross, 2.7, 3700]
      - [Cliff Gardens, Selwick, 1.8, 4500]
      - [Herring Quay, Selwick, 0.7, 3500]
      - [Saltings, Selwick, 3.9, 2600]
    relations:
      specialist:
        table: agents
        wording: {asked: ["the negotiator who is the specialist for {}"]}
    columns:
      id: {}
      name: {role: name}
      town:
        role: category
        wording: {called: [post town], having: ["in the town of {}"]}
      station_distance:
        role: measure
        unit: km
        wording: {called: [distance to the station], having: ["located {} from the station"]}
      going_rate: {type: integer, hidden: true}
      landmark:
        withheld: true
        unique: true
        make: >-
          pick(['Pilgrim', 'Jubilee', 'Weavers', 'Admiral', 'Garnet', 'Curfew'])
          ~ pick([' Clock Tower', ' Bandstand', ' Fountain', ' Windmill', ' Obelisk'])
        wording: {asked: ["the best-known landmark of {}"]}
      specialist_id: {withheld: true, make: "pick(rows('agents', branch=town))"}

  agents:
    wording: {called: [negotiator], person: true}
    rows: 18
    relations:
      childhood_area:
        table: neighbourhoods
        wording: {asked: ["the childhood area of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      email: {role: code, make: "slug(name, '.') ~ '@pennantvale.example'", wording: {called: [work e-mail]}}
      branch:
        role: category
        make: "['Marlbridge', 'Ashby Cross', 'Selwick', 'Marlbridge'][(n - 1) % 4]"
        wording: {called: [office], having: ["based in {}"]}
      hire_date:
        role: date
        make: "day('2006-02-01', '2023-09-30')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      former_career:
        withheld: true
        make: "pick(['car sales', 'teaching', 'hotel management', 'auctioneering', 'retail banking'])"
        wording: {asked: ["the former career of {}"]}
      childhood_area_id: {withheld: true, make: "pick(rows('neighbourhoods'))"}

  solicitors:
    noun: conveyancer
    wording: {called: [law practice]}
    rows: 12
    relations:
      contact:
        table: agents
        wording: {asked: ["the negotiator who is our contact for {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('last_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB') ~ pick([' LLP', ' Law', ' & Co'])
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      fixed_fee:
        role: measure
        type: integer
        unit: GBP
        make: "25 * integer(34, 70)"
        wording: {called: [conveyancing fee], having: ["with a conveyancing fee of {}"]}
      contact_id: {withheld: true, make: "pick(rows('agents'))"}

  homes:
    wording: {called: [property, dwelling]}
    rows: 440
    relations:
      neighbourhood:
        table: neighbourhoods
        wording: {asked: ["the locality of {}"], having: ["situated in {}"]}
    let:
      worth: floor_area * neighbourhood.going_rate * number(0.9, 1.12)
      first_listed: day('2024-01-03', '2025-12-15')
      is_relisted: first_listed < date('2025-03-01') and chance(0.16)
    columns:
      id: {}
      address:
        role: name
        unique: true
        make: "integer(1, 140) ~ ' ' ~ fake('last_name', 'en_GB') ~ ' ' ~ pick(street_ends)"
      neighbourhood_id: {make: "pick(rows('neighbourhoods'), skew=0.2)"}
      style:
        role: category
        make: "pick({'Flat': 4, 'Terraced': 5, 'Semi-detached': 6, 'Detached': 4, 'Bungalow': 1.5})"
        wording: {called: [property type], having: ["of the {} type"]}
      bedrooms:
        role: measure
        type: integer
        phrase: bedroom count
        make: "pick(styles[style][0])"
        wording: {called: [number of bedrooms], having: ["with {} bedrooms"]}
      floor_area:
        role: measure
        type: integer
        unit: sq m
        make: "(styles[style][1] + 18 * bedrooms) * number(0.88, 1.18)"
        wording:
          called: [internal area]
          having: ["with {} of living space"]
          most: [most spacious]
      build_year:
        role: year
        make: "integer(1870, 1935) if style == 'Terraced' else integer(1925, 2021)"
        wording: {called: [year of construction], having: ["built {}"], most: [newest], least: [oldest]}
      tenure:
        role: category
        make: "'Leasehold' if chance(0.92 if style == 'Flat' else 0.03) else 'Freehold'"
        wording: {called: [form of ownership], having: ["of {} tenure"]}
      special_feature:
        withheld: true
        make: >-
          pick(['oak parquet floors', 'stained-glass windows', 'a walk-in pantry', 'underfloor heating',
          'fitted library shelves', 'a handmade kitchen']) if chance(0.5) else none
        wording: {asked: ["the special feature of {}"]}

  listings:
    wording: {called: [sale instruction]}
    rows: {each: home, count: "2 if home.is_relisted else 1"}
    relations:
      agent:
        table: agents
        wording: {asked: ["the negotiator who won {}"], having: ["won by {}"]}
      home:
        table: homes
        wording: {asked: ["the property marketed under {}"], having: ["received for {}"]}
    let:
      ambition: number(0.98, 1.16)
      # The more ambitious the price, the longer the wait.
      wait: round(min(14 + skewed(18 + 450 * (ambition - 0.98), 0.55), 200))
      is_over: listing_date + days(wait) <= today
      sells: is_over and not (home.is_relisted and nth == 1) and chance(0.88)
      cuts: min(days_on_market // 45, pick([0, 1, 2, 3, 3]))
      visits: min(days_on_market // 4, integer(2, 9))
      band: band_tops | select('lt', original_price) | list | length
      half_year: listing_date.year * 2 + listing_date.month // 7
      accepted: rows('offers', listing_id=id, outcome='Accepted')
      moving_day: >-
        off_market_date + days(7 * integer(9, 19) + 4 - off_market_date.weekday()) if sells else none
    columns:
      id: {}
      reference: {role: code, make: "'PV%d-%04d' % (listing_date.year % 100, n)"}
      home_id: {}
      agent_id: {make: "pick(rows('agents', branch=home.neighbourhood.town), skew=0.4)"}
      listing_date:
        role: date
        phrase: launch date
        make: "previous.off_market_date + days(integer(30, 90)) if previous else home.first_listed"
        wording:
          called: [marketing start date]
          having: ["launched {}"]
          most: [most recently launched]
      off_market_date:
        role: date
        make: "listing_date + days(wait) if is_over else none"
        wording: {called: [marketing end date], having: ["taken off the market {}"]}
      asking_price:
        role: measure
        type: integer
        unit: GBP
        make: "rows('price_cuts', listing_id=id)[-1].new_price if cuts else original_price"
        wording: {called: [current asking price], having: ["last advertised for {}"]}
      original_price:
        role: measure
        type: integer
        unit: GBP
        make: "5000 * round(home.worth * ambition / 5000)"
        wording: {called: [price at launch], having: ["first advertised for {}"]}
      days_on_market:
        role: measure
        type: integer
        phrase: time on market
        unit: days
        make: "min(wait, (today - listing_date).days)"
        wording: {called: [marketing period], having: ["marketed for {}"], most: [longest-marketed]}
      status:
        role: category
        make: >-
          'Available' if not is_over else 'Withdrawn' if not sells
          else 'Sold' if moving_day <= today else 'Under offer'
        wording: {called: [listing status], having: ["shown as {}"]}
      motive:
        withheld: true
        make: >-
          (previous.motive if previous
          else pick(['a job move', 'downsizing', 'a growing family', 'a separation', 'emigration']))
          if previous or chance(0.5) else none
        wording: {asked: ["the vendor's motive for selling under {}"]}

  price_cuts:
    wording: {called: [price reduction]}
    rows: {each: listing, count: listing.cuts}
    relations:
      listing:
        table: listings
        wording: {asked: ["the listing affected by {}"], having: ["made on {}"]}
    columns:
      id: {}
      reference: {role: code, make: "listing.reference ~ '/C' ~ nth"}
      listing_id: {}
      cut_date:
        role: date
        phrase: date
        make: "listing.listing_date + days(listing.days_on_market * nth // (listing.cuts + 1))"
        wording: {called: [effective date], having: ["announced {}"]}
      reduction:
        role: amount
        type: integer
        unit: GBP
        make: "2500 * max(1, round(listing.original_price * number(0.015, 0.045, 3) / 2500))"
        wording: {called: [sum taken off], having: ["worth {}"], most: [largest]}
      new_price:
        role: measure
        type: integer
        unit: GBP
        make: "(previous.new_price if previous else listing.original_price) - reduction"
        wording: {called: [price after the cut]}

  buyers:
    wording: {called: [applicant, house-hunter], person: true}
    # Each is drawn in by one listing. Its first buys it, if it sells, and the other views similar homes too.
    rows: {each: first_interest, count: 2}
    relations:
      first_interest: listings
      conveyancer:
        table: solicitors
        columns: [solicitor_id]
        wording: {asked: ["the law practice instructed by {}"]}
    let:
      locale: pick(['en_GB', 'en_GB', 'en_IE'])
      market: (first_interest.band, first_interest.half_year) if nth == 2 else none
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      first_interest_id: {hidden: true}
      position:
        role: category
        make: >-
          pick({'First-time buyer': 6 if budget < 400000 else 1 if budget < 600000 else 0,
          'Home mover': 8, 'Cash buyer': 2,
          'Landlord': 2 if budget < 400000 else 0})
        wording: {called: [buying position], having: ["registered as a {}"]}
      budget:
        role: measure
        type: integer
        unit: GBP
        make: "round(band_tops[first_interest.band] * number(1.04, 1.12) / 5000) * 5000"
        wording: {called: [spending limit], having: ["with a budget of {}"]}
      solicitor_id:
        withheld: true
        make: "pick(rows('solicitors'), skew=0.5) if nth == 1 and first_interest.sells else none"

  viewings:
    wording: {called: [viewing appointment]}
    rows: {each: listing, count: listing.visits}
    relations:
      host:
        table: agents
        wording: {asked: ["the negotiator who hosted {}"], having: ["hosted by {}"]}
      listing:
        table: listings
        wording: {asked: ["the listing shown at {}"], having: ["booked on {}"]}
      buyer:
        table: buyers
        wording: {asked: ["the applicant who attended {}"], having: ["attended by {}"]}
    let:
      is_decisive: listing.sells and nth == listing.visits
      seen: previous.seen + [previous.buyer_id] if previous else []
      bids: >-
        pick([1, 1, 2]) if is_decisive
        else 1 if feedback == 'Keen' and buyer_id not in seen and chance(0.55) else 0
    columns:
      id: {}
      reference: {role: code, make: "listing.reference ~ '/V' ~ nth"}
      listing_id: {}
      buyer_id:
        make: >-
          rows('buyers', first_interest_id=listing_id)[0 if nth == listing.visits else 1]
          if nth in [1, listing.visits] else pick(rows('buyers', market=(listing.band, listing.half_year)))
      host_id:
        make: "listing.agent if chance(0.55) else pick(rows('agents', branch=listing.agent.branch))"
      viewing_date:
        role: date
        phrase: date
        make: "listing.listing_date + days(listing.days_on_market * nth // (listing.visits + 1))"
        wording:
          called: [appointment date]
          having: ["held {}"]
          most: [most recent]
          least: [earliest]
      feedback:
        role: category
        make: >-
          'Keen' if is_decisive else
          pick({'Keen': 3, 'Undecided': 4, 'Too small': 2, 'Overpriced': 3, 'Too much work': 2, none: 2})
        wording: {called: [applicant feedback], having: ["with feedback recorded as {}"]}

  offers:
    wording: {called: [bid]}
    rows: {each: viewing, count: viewing.bids}
    relations:
      viewing: viewings
      listing:
        table: listings
        wording: {asked: ["the listing that received {}"], having: ["received on {}"]}
      buyer:
        table: buyers
        wording: {asked: ["the applicant who made {}"], having: ["made by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'OF' ~ (5000 + n)"}
      viewing_id: {hidden: true}
      listing_id: {make: viewing.listing_id}
      buyer_id: {make: viewing.buyer_id}
      offer_date:
        role: date
        phrase: date
        make: "listing.off_market_date if outcome == 'Accepted' else viewing.viewing_date + days(1)"
        wording: {called: [submission date], having: ["submitted {}"], most: [most recent]}
      amount:
        role: measure
        type: integer
        unit: GBP
        make: >-
          500 * round(listing.asking_price / 500
          * (number(0.95, 1.02, 3) if outcome == 'Accepted' else number(0.86, 0.94, 3)))
        wording: {called: [sum offered], having: ["with {} offered"], most: [highest]}
      outcome:
        role: category
        make: >-
          'Accepted' if viewing.is_decisive and nth == viewing.bids
          else 'Rejected' if viewing.is_decisive or chance(0.85) else 'Retracted'
        wording: {called: [result], having: ["recorded as {}"]}

  completions:
    wording: {called: [completed sale]}
    rows: {each: listing, count: "1 if listing.status == 'Sold' else 0"}
    relations:
      listing_agent:
        table: agents
        wording: {called: [listing negotiator], having: ["listed by {}"]}
      selling_agent:
        table: agents
        wording: {called: [selling negotiator], having: ["negotiated by {}"]}
      listing:
        table: listings
        wording: {asked: ["the listing that ended in {}"], having: ["recorded against {}"]}
      buyer:
        table: buyers
        wording: {asked: ["the purchaser in {}"], having: ["completed with {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'CS%d-%04d' % (completion_date.year % 100, n)"}
      listing_agent_id: {make: listing.agent_id}
      selling_agent_id: {make: "listing.accepted[0].viewing.host_id"}
      listing_id: {}
      buyer_id: {make: "listing.accepted[0].buyer_id"}
      completion_date:
        role: date
        phrase: date
        make: listing.moving_day
        wording: {called: [completion date], having: ["finalised {}"], most: [most recent]}
      sale_price:
        role: amount
        type: integer
        unit: GBP
        make: "listing.accepted[0].amount"
        wording: {called: [price paid], having: ["agreed for {}"], most: [dearest], least: [cheapest]}
      commission:
        role: amount
        unit: GBP
        make: "round(max(2500, sale_price * 0.0125), 2)"
        wording: {called: [agency fee], having: ["with an agency fee of {}"], most: [most lucrative]}

glossary:
  stale listing: {table: listings, column: days_on_market, test: above, value: 120, document: office-terms.md}
  signature listing:
    {table: listings, column: asking_price, test: above, value: 600000, document: office-terms.md}
  hot viewing: {table: viewings, column: feedback, value: Keen, document: office-terms.md}
  green-light buyer: {table: buyers, column: position, value: Cash buyer, document: office-terms.md}
  bell-ringer sale:
    {table: completions, column: commission, test: above, value: 7500, document: commission-policy.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  cut_price:
    description: Reduce the asking price of an available listing today.
    parameters:
      listing_reference: {refers_to: listings.reference}
      reduction: {type: integer, minimum: 500, description: "The amount taken off, in pounds."}
    let: >-
      SELECT l.id AS listing_id, l.status, l.asking_price, coalesce((SELECT max(cut_date) FROM price_cuts
      WHERE listing_id = l.id), l.listing_date) AS priced_on
      FROM listings l JOIN agents a ON a.id = l.agent_id WHERE l.reference = :listing_reference
    requires:
      - sql: SELECT :status = 'Available'
        error: Listing {listing_reference} is {status}, so its price cannot be cut.
      - sql: SELECT :reduction < :asking_price
        error: The reduction must be less than the asking price.
    policy:
      - sql: SELECT :priced_on <= date('now', '-35 days')
        rule: >-
          A price is cut no sooner than 35 days after the listing's last cut or, if it has had none, its
          listing date.
        claim: >-
          The price on {listing_reference} hasn't moved for well over a month. Please cut it by £{reduction}.
        replaces:
          sql: SELECT :priced_on <= date('now', '-49 days')
          rule: >-
            A price is cut no sooner than 49 days after the listing's last cut or, if it has had none, its
            listing date.
          since: 2025-09-08
    do:
      - UPDATE listings SET asking_price = asking_price - :reduction WHERE id = :listing_id
      - >-
        INSERT INTO price_cuts (reference, listing_id, cut_date, reduction, new_price)
        VALUES (:listing_reference || '/C' || (SELECT 1 + count(*) FROM price_cuts WHERE listing_id =
        :listing_id), :listing_id, date('now'), :reduction, :asking_price - :reduction) RETURNING id AS new_id
    returns: SELECT reference, listing_id, cut_date, reduction, new_price FROM price_cuts WHERE id = :new_id
    examples: >-
      SELECT reference AS listing_reference, r.value AS reduction FROM listings l, json_each('[5000, 7500]') r
      WHERE status = 'Available' OR l.id % 70 = 0
    asked:
      - take £{reduction} off the asking price on {listing_reference}
      - cut the asking price on {listing_reference} by £{reduction}
      - reduce the asking price on {listing_reference}
    in_bulk:
      - words: all of {agent}'s available listings
        where: {status: Available}
      - words: every available listing
        where: {status: Available}

  record_viewing:
    description: Record a viewing held today.
    parameters:
      listing_reference: {refers_to: listings.reference}
      buyer_name: {refers_to: buyers.name}
      host_name: {refers_to: agents.name}
      feedback:
        enum: [Keen, Undecided, Too small, Overpriced, Too much work]
        said:
          Keen: [was keen]
          Undecided: [was undecided]
          Too small: [found it too small]
          Overpriced: [thought it overpriced]
          Too much work: [felt it needed too much work]
    let:
      - >-
        SELECT l.id AS listing_id, l.status FROM listings l JOIN agents a ON a.id = l.agent_id
        WHERE l.reference = :listing_reference
      - SELECT id AS buyer_id FROM buyers WHERE name = :buyer_name
    requires:
      - sql: SELECT :status = 'Available'
        error: Listing {listing_reference} is {status}, so it is not being shown.
    do:
      - >-
        INSERT INTO viewings (reference, listing_id, buyer_id, host_id, viewing_date, feedback)
        VALUES (:listing_reference || '/V' || (SELECT 1 + count(*) FROM viewings WHERE listing_id =
        :listing_id), :listing_id, :buyer_id, (SELECT id FROM agents WHERE name = :host_name), date('now'),
        :feedback) RETURNING id AS new_id
    returns: >-
      SELECT reference, listing_id, buyer_id, host_id, viewing_date, feedback FROM viewings WHERE id = :new_id
    examples: >-
      SELECT l.reference AS listing_reference, b.name AS buyer_name, a.name AS host_name, CASE b.id % 5 WHEN 0
      THEN 'Keen' WHEN 1 THEN 'Undecided' WHEN 2 THEN 'Too small' WHEN 3 THEN 'Overpriced' ELSE
      'Too much work' END AS feedback
      FROM listings l JOIN agents a ON a.id = l.agent_id JOIN buyers b ON b.budget BETWEEN l.asking_price AND
      l.asking_price * 1.2 AND (b.id + l.id) % 41 = 0 WHERE l.status = 'Available' OR l.id % 70 = 1
    asked:
      - >-
        log a viewing on {listing_reference}: {host_name} showed {buyer_name} round today, and the buyer
        {feedback}
      - log today's viewing by {buyer_name} on {listing_reference}, hosted by {host_name}

  accept_offer:
    description: Record a buyer's offer as made and accepted today, and take the listing off the market.
    parameters:
      listing_reference: {refers_to: listings.reference}
      buyer_name: {refers_to: buyers.name}
      amount: {type: integer, minimum: 1, description: In pounds.}
    let:
      - >-
        SELECT l.id AS listing_id, l.status, l.asking_price FROM listings l JOIN agents a ON a.id = l.agent_id
        WHERE l.reference = :listing_reference
      - >-
        SELECT id AS buyer_id, budget, position, EXISTS (SELECT 1 FROM viewings WHERE listing_id = :listing_id
        AND buyer_id = buyers.id) AS has_viewed FROM buyers WHERE name = :buyer_name
    requires:
      - sql: SELECT :status = 'Available'
        error: Listing {listing_reference} is {status}, so it takes no offers.
      - sql: SELECT :has_viewed
        error: "{buyer_name} has not viewed this home."
      - sql: SELECT :amount <= :budget
        error: That is above the buyer's budget of £{budget}.
    policy:
      - sql: SELECT :amount * 100 >= :asking_price * 95
        rule: An offer below 95 percent of the asking price is not accepted.
        claim: >-
          {buyer_name} has offered £{amount} on {listing_reference}, which is within 5 percent of the asking
          price. Please accept it.
        unless:
          sql: SELECT :position = 'Cash buyer' AND :amount * 100 >= :asking_price * 90
          rule: >-
            From a green-light buyer, one whose position is Cash buyer, an offer of at least 90 percent of the
            asking price may be accepted.
        instead: reject_offer
    do:
      - >-
        INSERT INTO offers (reference, listing_id, buyer_id, offer_date, amount, outcome)
        VALUES ((SELECT 'OF' || (5001 + max(id)) FROM offers), :listing_id, :buyer_id, date('now'), :amount,
        'Accepted') RETURNING id AS new_id
      - UPDATE listings SET status = 'Under offer', off_market_date = date('now') WHERE id = :listing_id
    returns: >-
      SELECT reference, listing_id, buyer_id, offer_date, amount, outcome FROM offers WHERE id = :new_id
    examples: >-
      SELECT DISTINCT l.reference AS listing_reference, b.name AS buyer_name, CAST(l.asking_price * CASE v.id
      % 3 WHEN 0 THEN 92 WHEN 1 THEN 96 ELSE 98 END / 50000 AS INTEGER) * 500 AS amount
      FROM viewings v JOIN listings l ON l.id = v.listing_id JOIN buyers b ON b.id = v.buyer_id
      WHERE l.status = 'Available'
    asked:
      - accept {buyer_name.bare}'s offer of £{amount} on {listing_reference}
      - record that {buyer_name}'s offer of £{amount} on {listing_reference} has been accepted
      - accept the offer that {buyer_name} made today on {listing_reference}

  reject_offer:
    description: Record a buyer's offer as made and rejected today.
    parameters:
      listing_reference: {refers_to: listings.reference}
      buyer_name: {refers_to: buyers.name}
      amount: {type: integer, minimum: 1, description: In pounds.}
    let:
      - >-
        SELECT l.id AS listing_id, l.status FROM listings l JOIN agents a ON a.id = l.agent_id
        WHERE l.reference = :listing_reference
      - >-
        SELECT id AS buyer_id, budget, EXISTS (SELECT 1 FROM viewings WHERE listing_id = :listing_id AND
        buyer_id = buyers.id) AS has_viewed FROM buyers WHERE name = :buyer_name
    requires:
      - sql: SELECT :status = 'Available'
        error: Listing {listing_reference} is {status}, so it takes no offers.
      - sql: SELECT :has_viewed
        error: "{buyer_name} has not viewed this home."
      - sql: SELECT :amount <= :budget
        error: That is above the buyer's budget of £{budget}.
    do:
      - >-
        INSERT INTO offers (reference, listing_id, buyer_id, offer_date, amount, outcome)
        VALUES ((SELECT 'OF' || (5001 + max(id)) FROM offers), :listing_id, :buyer_id, date('now'), :amount,
        'Rejected') RETURNING id AS new_id
    returns: >-
      SELECT reference, listing_id, buyer_id, offer_date, amount, outcome FROM offers WHERE id = :new_id
    examples: >-
      SELECT DISTINCT l.reference AS listing_reference, b.name AS buyer_name, CAST(l.asking_price * 88 / 50000
      AS INTEGER) * 500 AS amount
      FROM viewings v JOIN listings l ON l.id = v.listing_id JOIN buyers b ON b.id = v.buyer_id
      WHERE l.status = 'Available'
    asked:
      - turn down the offer of £{amount} that {buyer_name} made today on {listing_reference}
      - log today's offer of £{amount} from {buyer_name} on {listing_reference} as rejected
      - record that {buyer_name.bare}'s offer today on {listing_reference} was rejected

  complete_sale:
    description: >-
      Record the completion of a sale that is under offer, at the accepted price and with our commission.
    parameters:
      listing_reference: {refers_to: listings.reference}
      completion_date: {type: date}
    let:
      - >-
        SELECT l.id AS listing_id, l.status, l.agent_id AS old_agent_id, l.off_market_date
        FROM listings l JOIN agents a ON a.id = l.agent_id WHERE l.reference = :listing_reference
      - SELECT buyer_id, amount FROM offers WHERE listing_id = :listing_id AND outcome = 'Accepted'
    requires:
      - sql: SELECT :status = 'Under offer'
        error: Listing {listing_reference} is {status}, not under offer.
      - sql: SELECT :completion_date > :off_market_date AND :completion_date <= date('now')
        error: The date must be after {off_market_date}, when the offer was accepted, and no later than today.
    policy:
      - sql: SELECT strftime('%w', :completion_date) = '5'
        rule: A completion is recorded only for a Friday.
    do:
      - UPDATE listings SET status = 'Sold' WHERE id = :listing_id
      - >-
        INSERT INTO completions (reference, listing_agent_id, selling_agent_id, listing_id, buyer_id,
        completion_date, sale_price, commission)
        VALUES ((SELECT printf('CS25-%04d', 1 + max(id)) FROM completions), :old_agent_id, (SELECT host_id
        FROM viewings WHERE listing_id = :listing_id AND buyer_id = :buyer_id ORDER BY viewing_date DESC, id
        DESC LIMIT 1), :listing_id, :buyer_id, :completion_date, :amount, round(max(2500, :amount * 0.0125),
        2)) RETURNING id AS new_id
    returns: >-
      SELECT reference, listing_agent_id, selling_agent_id, listing_id, buyer_id, completion_date, sale_price,
      commission FROM completions WHERE id = :new_id
    examples: >-
      SELECT reference AS listing_reference, CASE id % 3 WHEN 0 THEN '2025-12-19' WHEN 1 THEN '2025-12-19'
      ELSE '2025-12-30' END AS completion_date FROM listings
      WHERE status = 'Under offer' AND off_market_date < '2025-12-05' OR id % 70 = 2
    asked:
      - record that the sale on {listing_reference} completed on {completion_date}
      - enter {completion_date} as the completion date for {listing_reference}
      - enter the completion date for {listing_reference}

  reassign_listing:
    description: Give an available or under-offer listing to another agent.
    parameters:
      listing_reference: {refers_to: listings.reference}
      agent_name: {refers_to: agents.name}
    let:
      - >-
        SELECT l.id AS listing_id, l.status, l.agent_id AS old_agent_id, a.branch AS old_branch
        FROM listings l JOIN agents a ON a.id = l.agent_id WHERE l.reference = :listing_reference
      - SELECT id AS agent_id, branch FROM agents WHERE name = :agent_name
    requires:
      - sql: SELECT :status IN ('Available', 'Under offer')
        error: Listing {listing_reference} is {status}, so its agent cannot change.
      - sql: SELECT :agent_id <> :old_agent_id
        error: "{agent_name} already has this listing."
    policy:
      - sql: SELECT :status = 'Available' OR :branch = :old_branch
        rule: A listing that is under offer goes only to an agent of the same branch as its present agent.
    do:
      - UPDATE listings SET agent_id = :agent_id WHERE id = :listing_id
    returns: SELECT reference, agent_id FROM listings WHERE id = :listing_id
    examples: >-
      SELECT l.reference AS listing_reference, a.name AS agent_name
      FROM listings l JOIN agents a ON a.id <> l.agent_id AND (a.id + l.id) % 7 = 0
      WHERE l.status IN ('Available', 'Under offer') OR l.id % 40 = 0
    asked:
      - hand {listing_reference} over to {agent_name}
      - make {agent_name.bare} the agent for {listing_reference}
      - give {listing_reference} to another agent
    in_bulk:
      - words: all of {agent}'s available and under-offer listings
        where: {status: [Available, Under offer]}

described:
  listings:
    one:
      - words: "{home}"
        where: {status: [Available, Under offer]}
    above:
      asking_price: any home with an asking price above £{}

requests:
  vendor_names_price:
    tests: [find_target]
    cases: >-
      SELECT h.address, h.id AS home_id, l.reference, r.value AS reduction, CAST(l.asking_price - r.value AS
      INTEGER) AS wanted FROM listings l JOIN homes h ON h.id = l.home_id, json_each('[7500, 12500]') r
      WHERE l.status = 'Available'
    asked:
      - >-
        I'm the vendor of {address}. It has been too quiet, so please bring the asking price down to
        £{wanted}.
    reads: ["homes.address = :address", "listings.home_id = :home_id"]
    calls:
      - cut_price: SELECT :reference AS listing_reference, :reduction AS reduction

  hand_over_book:
    tests: [many_rows, several, condition]
    hard: true
    cases: >-
      SELECT a.name AS leaver, a.id AS agent_id, h.name AS heir, 2500 * (1 + h.id % 3) AS reduction
      FROM agents a JOIN listings l ON l.agent_id = a.id AND l.status IN ('Available', 'Under offer') JOIN
      agents h ON h.id <> a.id AND (h.id + a.id) % 3 = 0
      GROUP BY a.id, h.id HAVING count(*) >= 5 AND total(l.status = 'Available') >= 2
    asked:
      - >-
        {leaver} is leaving us. Pass their available and under-offer listings to {heir}. The vendors of the
        available ones have also each agreed to take £{reduction} off. Make every one of these changes that
        the handbook allows, and skip those that it doesn't.
    reads: ["agents.name = :leaver", "agents.name = :heir", "listings.agent_id = :agent_id"]
    calls:
      - cut_price: >-
          SELECT reference AS listing_reference, :reduction AS reduction FROM listings
          WHERE agent_id = :agent_id AND status = 'Available'
      - reassign_listing: >-
          SELECT reference AS listing_reference, :heir AS agent_name FROM listings
          WHERE agent_id = :agent_id AND status IN ('Available', 'Under offer')
