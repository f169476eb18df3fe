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
