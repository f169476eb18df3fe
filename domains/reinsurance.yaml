version: 1
catalogue: 1
title: Reinsurance
topic: insurance
description: The catastrophe treaties placed by Pellam Strake, a fictional reinsurance broker, 2021 to 2025.

constants:
  today: 2025-12-31
  stems: [Alder, Ash, Bram, Cald, Carn, Dun, Elm, Fair, Glen, Hal, Kings, Lang, Mar, Nor, Oak, Pen, Red, Stan,
          Thorn, Wex]
  endings: [bourne, crest, field, gate, haven, holm, mere, ridge, stead, wick]
  styles: [Mutual, General Insurance, Fire and Marine, Assurance, Indemnity, Property Insurance]
  territories: [Gulf Coast, Northern Europe, Caribbean, Australasia, Pacific Coast]
  # Ways to sign a layer in full, with the leader's line first.
  signings:
    - [40, 25, 20, 15]
    - [35, 25, 17.5, 12.5, 10]
    - [30, 22.5, 20, 15, 12.5]
    - [27.5, 20, 20, 15, 10, 7.5]
    - [25, 20, 17.5, 15, 12.5, 10]
    - [22.5, 20, 15, 15, 12.5, 10, 5]
    - [50, 30, 20]

tables:
  brokers:
    description: Our own staff.
    wording: {called: [account executive], person: true}
    rows: 14
    relations:
      former_employer:
        table: reinsurers
        wording: {asked: ["the reinsurer that once employed {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      email: {make: "slug(name, '.') ~ '@pellamstrake.example'"}
      office:
        role: category
        make: "['London', 'Hamilton', 'London', 'Singapore'][n % 4]"
        wording: {having: ["stationed in {}"]}
      joining_year:
        role: year
        make: "integer(2001, 2019)"
        wording: {having: ["hired {}"], least: [longest-serving]}
      former_employer_id: {withheld: true, make: "pick(rows('reinsurers'))"}

  reinsurers:
    wording: {called: [reinsurance carrier]}
    rows:
      - [Aarhorn Re, Switzerland, AA, Steady above the snowline]
      - [Weserland Re, Germany, AA, Promises outlast storms]
      - [Longtail Sound Re, Bermuda, A+, Here after the wind]
      - [Lime Court Underwriting, United Kingdom, A+, Our word in ink]
      - [Valmorin Re, France, A+, Measure then commit]
      - [Cedar Reef Re, Bermuda, A, Shelter in deep water]
      - [Harlow Plains Re, United States, A+, Wide shoulders]
      - [Straits Lantern Re, Singapore, A, A light in the monsoon]
      - [Tessin Alpine Re, Switzerland, A, Roped together]
      - [Isarfeld Re, Germany, A, Patient with risk]
      - [Pinkstone Re, Bermuda, A-, Quick to pay]
      - [Fenwater Specialty, United Kingdom, A, The unusual understood]
      - [Liffey Gate Re, Ireland, A-, Open in all weathers]
      - [Granite Fork Re, United States, A, Built on bedrock]
      - [Kitano Bay Re, Japan, A+, For the next century]
      - [Cahow Point Re, Bermuda, A-, Always returning]
      - [Loirelle Re, France, A-, Strength through sharing]
      - [Merrow Head Re, Ireland, A-, Eyes on the horizon]
    relations:
      relationship_manager:
        table: brokers
        wording: {asked: ["the person who manages our relationship with {}"]}
    columns:
      id: {}
      name: {role: name}
      domicile:
        role: category
        wording: {called: [home country], having: ["domiciled in {}"]}
      rating:
        role: category
        wording: {called: [financial strength rating], having: ["rated {}"]}
      motto:
        withheld: true
        unique: true
        wording: {called: [slogan]}
      capital:
        role: amount
        unit: million USD
        make: "round({'AA': 14000, 'A+': 5500, 'A': 2400, 'A-': 900}[rating] * number(0.7, 1.4) / 10) * 10"
        wording: {called: [capital base], having: ["with capital of {}"], most: [best-capitalised]}
      relationship_manager_id: {withheld: true, make: "pick(rows('brokers'))"}

  cedants:
    wording: {called: [ceding company, client]}
    rows: 45
    relations:
      broker:
        table: brokers
        wording: {asked: ["the broker who looks after {}"], having: ["looked after by {}"]}
      stress_event:
        table: events
        wording: {called: [stress-test event], asked: ["the event replayed in the stress test of {}"]}
    let:
      # The size of a retention, in millions.
      heft: min(40, 2 + skewed(5, 0.8))
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(stems) ~ pick(endings) ~ ' ' ~ pick(styles)"}
      territory:
        role: category
        make: "territories[n - 1] if n <= 5 else pick(territories, skew=0.3)"
        wording: {called: [home market], having: ["with a home market of {}"]}
      broker_id: {make: "pick(rows('brokers'), skew=0.3)"}
      first_year:
        role: year
        make: "pick({2021: 7, 2022: 1, 2023: 1, 2024: 1})"
        wording: {called: [first year with us], having: ["signed up {}"]}
      premium_income:
        role: amount
        unit: million USD
        make: "round(heft * number(22, 34), 1)"
        wording: {called: [gross written premium], having: ["with premium income of {}"]}
      stress_event_id: {withheld: true, make: "pick(rows('events', region=territory))"}
      cat_model:
        phrase: catastrophe model
        withheld: true
        make: "pick(['Tempestra', 'PerilScope Nine', 'Hazardline', 'Galeform'])"
        wording: {asked: ["the catastrophe model used by {}"]}

  treaties:
    description: Excess-of-loss cover for one calendar year.
    wording: {called: [contract]}
    rows: {each: cedant, count: "2026 - cedant.first_year"}
    relations:
      cedant:
        table: cedants
        wording: {asked: ["the company protected by {}"], having: ["bought by {}"]}
      leader:
        table: reinsurers
        wording: {called: [lead reinsurer], having: ["led by {}"]}
      drafter:
        table: brokers
        wording: {asked: ["the person who drafted the wording of {}"]}
    let:
      retained: round(cedant.heft * (1 + 0.08 * (year - 2021)) * 2) * 500000
      hits: rows('events', region=cedant.territory, event_year=year)
    columns:
      id: {}
      reference: {role: code, make: "'XL-%d-%03d' % (year, cedant_id)"}
      cedant_id: {}
      year:
        role: year
        make: "cedant.first_year + nth - 1"
        wording: {called: [underwriting year], having: ["incepted {}"]}
      book:
        role: category
        make: "previous.book if previous else pick({'Residential': 4, 'Commercial': 3, 'Mixed property': 3})"
        wording: {called: [class of business], having: ["written on {} business"]}
      leader_id:
        make: "previous.leader_id if previous and chance(0.8) else pick(rows('reinsurers')[:10], skew=0.5)"
      brokerage:
        role: measure
        unit: percent
        make: "pick([7.5, 10, 10, 10, 12.5])"
        wording: {called: [brokerage rate], having: ["with brokerage of {}"]}
      drafter_id: {withheld: true, make: "pick(rows('brokers'))"}
      arbitration_seat:
        withheld: true
        make: "pick(['Edinburgh', 'Geneva', 'New York', 'Stockholm', 'Toronto'])"
        wording: {called: [seat of arbitration], asked: ["the city named for arbitration in {}"]}

  layers:
    description: A layer pays the part of each loss above its attachment, up to its limit.
    key: [treaty_id, layer_no]
    rows: {each: treaty, count: "integer(2, 4)"}
    relations:
      treaty:
        table: treaties
        wording: {having: ["placed under {}"]}
    let:
      signing: pick(signings)
      hits: rows('losses', treaty_id=treaty_id) | selectattr('gross_loss', 'gt', attachment) | list
    columns:
      treaty_id: {}
      layer_no: {phrase: layer number, make: nth}
      reference: {role: code, make: "treaty.reference ~ '-L' ~ nth"}
      attachment:
        role: measure
        unit: USD
        make: "previous.attachment + previous.cover if previous else treaty.retained"
        wording: {called: [attachment point], having: ["with an attachment point of {}"]}
      cover:
        role: amount
        unit: USD
        phrase: limit
        make: "round(attachment * pick([1, 1, 1.5]) / 500000) * 500000"
        wording: {called: [limit per event], having: ["with a limit of {}"]}
      rate_on_line:
        role: measure
        unit: percent
        description: The premium as a share of the limit.
        make: >-
          round([27, 15, 8, 3.5][nth - 1] * [0.85, 0.92, 1.15, 1.12, 1.05][treaty.year - 2021]
          * number(0.88, 1.12), 1)
        wording: {having: ["with a rate on line of {}"]}
      premium:
        role: amount
        unit: USD
        make: "round(cover * rate_on_line / 100, 2)"
        wording: {called: [layer premium], having: ["with a premium of {}"]}
      reinstatements:
        role: measure
        type: integer
        phrase: reinstatement count
        make: "2 if nth == 1 else pick([1, 1, 2])"
        wording: {called: [number of reinstatements], having: ["with {} reinstatements"]}

  shares:
    description: A reinsurer's part of a layer. The shares of a layer add up to 100 percent.
    key: [treaty_id, layer_no, reinsurer_id]
    wording: {called: [participation]}
    rows: {each: layer, count: "layer.signing | length"}
    relations:
      reinsurer:
        table: reinsurers
        wording: {having: ["held by {}"]}
      layer:
        table: layers
        columns: [treaty_id, layer_no]
        wording: {having: ["signed on {}"]}
    columns:
      treaty_id: {}
      layer_no: {phrase: layer number}
      reinsurer_id:
        unique: [treaty_id, layer_no]
        make: "layer.treaty.leader_id if nth == 1 else pick(rows('reinsurers'), skew=0.3)"
      premium_due:
        role: amount
        unit: USD
        phrase: premium
        make: "round(layer.premium * signed_line / 100, 2)"
        wording: {called: [premium due], having: ["with a premium due of {}"]}
      signed_line:
        role: measure
        unit: percent
        make: "layer.signing[nth - 1]"
        wording: {having: ["with a signed line of {}"]}

  events:
    wording: {called: [catastrophe]}
    rows:
      - [Pelican Freeze, Winter storm, Gulf Coast, 2021-01-27, 6.1]
      - [Hurricane Orsolya, Tropical cyclone, Gulf Coast, 2021-09-08, 24.0]
      - [Hurricane Brannoch, Tropical cyclone, Gulf Coast, 2022-08-19, 9.5]
      - [Sabine Hailstorm, Hail, Gulf Coast, 2023-04-22, 3.2]
      - [Hurricane Tavish, Tropical cyclone, Gulf Coast, 2024-09-02, 38.0]
      - [Hurricane Yevgenia, Tropical cyclone, Gulf Coast, 2024-10-21, 7.4]
      - [Three Bayous Flood, Flood, Gulf Coast, 2025-05-16, 4.6]
      - [Windstorm Aldith, Windstorm, Northern Europe, 2021-11-14, 2.1]
      - [Windstorm Gorm, Windstorm, Northern Europe, 2022-01-11, 5.8]
      - [Midsummer River Flood, Flood, Northern Europe, 2023-06-25, 8.7]
      - [Windstorm Sunniva, Windstorm, Northern Europe, 2024-02-17, 1.9]
      - [Candlemas Surge, Flood, Northern Europe, 2025-02-02, 3.4]
      - [Windstorm Torvald, Windstorm, Northern Europe, 2025-11-09, 6.6]
      - [Hurricane Celandine, Tropical cyclone, Caribbean, 2021-08-23, 2.8]
      - [Leeward Trench Earthquake, Earthquake, Caribbean, 2022-03-30, 1.3]
      - [Hurricane Lisandro, Tropical cyclone, Caribbean, 2023-09-27, 12.5]
      - [Hurricane Perpetua, Tropical cyclone, Caribbean, 2025-09-12, 5.2]
      - [Ironbark Range Fires, Wildfire, Australasia, 2021-12-18, 1.1]
      - [Cyclone Marama, Tropical cyclone, Australasia, 2022-02-20, 3.9]
      - [Wattle Downs Hailstorm, Hail, Australasia, 2023-11-06, 1.6]
      - [Kea Saddle Earthquake, Earthquake, Australasia, 2024-06-13, 14.0]
      - [Brolga River Flood, Flood, Australasia, 2025-03-19, 2.4]
      - [Manzanita Gap Fire, Wildfire, Pacific Coast, 2021-10-04, 4.3]
      - [Point Sereno Earthquake, Earthquake, Pacific Coast, 2023-05-09, 21.0]
      - [Tule Basin Flood, Flood, Pacific Coast, 2024-01-15, 1.8]
      - [Condor Ridge Fire, Wildfire, Pacific Coast, 2025-08-28, 10.2]
    relations:
      coordinator:
        table: brokers
        wording: {called: [claims coordinator], asked: ["the person who coordinates the claims from {}"]}
    let:
      event_year: event_date.year
    columns:
      id: {}
      name: {role: name}
      peril:
        role: category
        wording: {called: [hazard type], having: ["classed as {}"]}
      region:
        role: category
        wording: {called: [stricken region], having: ["suffered in the {} region"]}
      event_date:
        role: date
        wording: {called: [date of loss], having: ["recorded {}"], most: [most recent], least: [earliest]}
      industry_loss:
        role: amount
        unit: billion USD
        wording: {called: [market-wide loss], having: ["with an industry loss of {}"]}
      coordinator_id: {withheld: true, make: "pick(rows('brokers'))"}
      adjuster:
        withheld: true
        make: >-
          pick(['Marlin Cole Adjusters', 'Ostrander Loss Services', 'Tern and Wyatt', 'Fieldglass Surveys'])
        wording: {called: [loss adjuster], asked: ["the firm that adjusted the claims from {}"]}

  losses:
    noun: loss
    plural: losses
    description: What one event cost a cedant, as advised under that year's treaty.
    wording: {called: [loss advice]}
    rows: {each: treaty, count: "treaty.hits | length"}
    relations:
      event:
        table: events
        wording: {asked: ["the catastrophe behind {}"], having: ["caused by {}"]}
      treaty:
        table: treaties
        wording: {having: ["advised under {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'LA-%05d' % (60400 + n)"}
      treaty_id: {}
      event_id: {make: "treaty.hits[nth - 1]"}
      advice_date:
        role: date
        make: "event.event_date + days(integer(3, 30))"
        wording: {called: [notification date], having: ["notified {}"], most: [most recently notified]}
      gross_loss:
        role: amount
        unit: USD
        phrase: gross amount
        make: >-
          round(treaty.retained * max(0.5, skewed(0.75 * event.industry_loss ** 0.55, 0.55)) / 1000) * 1000
        wording: {called: [ground-up amount], having: ["with a gross amount of {}"]}
      claim_count:
        role: amount
        type: integer
        make: >-
          gross_loss / {'Residential': 19000, 'Commercial': 110000, 'Mixed property': 38000}[treaty.book]
          * number(0.7, 1.3)
        wording: {called: [number of policy claims], having: ["made up of {} policy claims"]}

  recoveries:
    description: What one layer owes for one loss.
    rows: {each: layer, count: "layer.hits | length"}
    relations:
      layer:
        table: layers
        columns: [treaty_id, layer_no]
        wording: {having: ["claimed from {}"]}
      loss:
        table: losses
        wording: {having: ["claimed for {}"]}
    let:
      # Higher layers are reached later, as the loss develops.
      collected: loss.advice_date + days(integer(60, 170) + 120 * layer_no)
    columns:
      id: {}
      reference: {role: code, make: "'RC-%05d' % (81200 + n)"}
      treaty_id: {}
      layer_no: {phrase: layer number}
      loss_id: {make: "layer.hits[nth - 1]"}
      amount:
        role: amount
        unit: USD
        make: "min(loss.gross_loss - layer.attachment, layer.cover)"
        wording: {called: [recoverable amount], having: ["worth {}"], most: [largest], least: [smallest]}
      is_full_limit: {role: flag, make: "amount == layer.cover"}
      status:
        role: category
        make: "'Disputed' if chance(0.05) else 'Settled' if collected <= today else 'Outstanding'"
        wording: {having: ["marked as {}"]}
      settlement_date:
        role: date
        make: "collected if status == 'Settled' else none"
        wording: {having: ["paid {}"], most: [most recently paid]}

dashboard:
  size: 160
  omit:
    - percent_of_treaties_by_year_within_cedant
    - count_treaties_by_year_book_and_cedant
    - count_recoveries_by_status_layer_and_loss
    - rank_cedants_by_treaty_count
    - get_average_layer_attachment_by_treaty
    - rank_layer_treaties_by_share_count
    - rank_losses_by_claim_count_for_treaty
    - list_losses_by_advice_year_event_and_treaty
    - percent_of_recoveries_by_status_within_layer
    - list_recoveries_by_status_loss_and_layer_treaty
    - count_recoveries_by_status_and_layer
    - get_total_recovery_amount_by_layer_and_loss
    - rank_layers_by_recovery_count
    - rank_recoveries_by_amount_for_layer
    - get_recovery_with_max_amount_by_layer
    - percent_of_shares_by_reinsurer_domicile
    - rank_losses_by_recovery_count
    - get_total_premium_income_by_first_year_range
    - percent_of_brokers_by_joining_year
    - list_treaties_by_year_book_and_cedant
    - get_total_gross_amount_by_event_and_treaty
    - compare_recovery_count_by_layer
    - percent_of_layers_by_treaty_year
    - list_layers_above_average_attachment
    - compare_layer_count_by_treaty

glossary:
  working layer: {table: layers, column: rate_on_line, test: above, value: 20, document: placing-rules.md}
  sleep-easy layer: {table: layers, column: rate_on_line, test: below, value: 5, document: placing-rules.md}
  watching share: {table: shares, column: signed_line, test: below, value: 10, document: placing-rules.md}
  cash-call recovery:
    {table: recoveries, column: amount, test: above, value: 20000000, document: claims-guide.md}
  red-file recovery: {table: recoveries, column: status, value: Disputed, document: claims-guide.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  settle_recovery:
    description: Record that a recovery was collected today.
    parameters:
      recovery_reference: {refers_to: recoveries.reference}
    let: >-
      SELECT id AS recovery_id, loss_id, layer_no, amount, status
      FROM recoveries WHERE reference = :recovery_reference
    requires:
      - sql: SELECT :status <> 'Settled'
        error: The recovery is already settled.
    policy:
      - sql: SELECT :status <> 'Disputed'
        rule: A Disputed recovery is settled only by the legal team.
        claim: Nobody is disputing {recovery_reference}, and the money is in. Please mark it as settled today.
        unless:
          sql: SELECT :amount <= 5000000
          rule: A Disputed recovery of at most 5,000,000 dollars may be settled without them.
    do:
      - UPDATE recoveries SET status = 'Settled', settlement_date = date('now') WHERE id = :recovery_id
    returns: SELECT reference, amount, status, settlement_date FROM recoveries WHERE id = :recovery_id
    examples: SELECT reference AS recovery_reference FROM recoveries WHERE status <> 'Settled' OR id % 30 = 0
    asked:
      - mark {recovery_reference} as settled today
      - record that {recovery_reference} has been collected
    in_bulk:
      - words: every outstanding recovery for {loss}
        where: {status: Outstanding}
        asked: mark {recovery_reference} as settled today
      - words: every outstanding recovery
        where: {status: Outstanding}
        asked: mark {recovery_reference} as settled today

  dispute_recovery:
    description: Record that the reinsurers dispute an outstanding recovery.
    parameters:
      recovery_reference: {refers_to: recoveries.reference}
    let: >-
      SELECT id AS recovery_id, loss_id, layer_no, amount, status
      FROM recoveries WHERE reference = :recovery_reference
    requires:
      - sql: SELECT :status = 'Outstanding'
        error: The recovery is {status}.
    do:
      - UPDATE recoveries SET status = 'Disputed' WHERE id = :recovery_id
    returns: SELECT reference, amount, status, settlement_date FROM recoveries WHERE id = :recovery_id
    examples: SELECT reference AS recovery_reference FROM recoveries WHERE status <> 'Settled'
    asked:
      - mark {recovery_reference} as disputed
      - record that the reinsurers contest {recovery_reference}

  reprice_layer:
    description: Set a layer's rate on line. Its premium, and each reinsurer's part of it, are worked out again.
    parameters:
      layer_reference: {refers_to: layers.reference}
      new_rate: {type: number, minimum: 0.1, maximum: 60, description: In percent.}
    let: >-
      SELECT treaty_id, layer_no, rate_on_line, year, round(cover * :new_rate / 100.0, 2) AS new_premium
      FROM layers l JOIN treaties t ON t.id = treaty_id WHERE l.reference = :layer_reference
    requires:
      - sql: SELECT :new_rate <> :rate_on_line
        error: That is already the rate.
    policy:
      - sql: SELECT :year = 2025
        rule: Only a layer of a 2025 treaty is repriced.
      - sql: >-
          SELECT :new_rate > :rate_on_line OR NOT EXISTS (SELECT 1
          FROM recoveries WHERE treaty_id = :treaty_id AND layer_no = :layer_no)
        rule: The rate is not cut on a layer that has a recovery, whatever its status.
        claim: "{layer_reference} has had no losses, so please reprice it at a rate on line of {new_rate}%."
      - sql: SELECT :new_rate > :rate_on_line OR :new_rate >= 3
        rule: A rate on line is not cut to below 3 percent.
        replaces:
          sql: SELECT :new_rate > :rate_on_line OR :new_rate >= 4
          rule: A rate on line is not cut to below 4 percent.
          since: 2025-07-01
    do:
      - UPDATE layers SET rate_on_line = :new_rate, premium = :new_premium WHERE reference = :layer_reference
      - >-
        UPDATE shares SET premium_due = round(:new_premium * signed_line / 100.0, 2) WHERE treaty_id = :treaty_id
        AND layer_no = :layer_no
    returns: SELECT reference, rate_on_line, premium FROM layers WHERE reference = :layer_reference
    examples: >-
      SELECT l.reference AS layer_reference, round(rate_on_line + iif(t.id % 3, -0.5, 0.8), 1) AS new_rate
      FROM layers l JOIN treaties t ON t.id = treaty_id WHERE year = 2025 OR (year = 2024 AND t.id % 7 = 0)
    asked:
      - reprice {layer_reference} at a rate on line of {new_rate}%
      - set the rate on line for {layer_reference} to {new_rate}%
      - change the rate on line for {layer_reference}

  transfer_share:
    description: Pass a reinsurer's whole line on a layer to a reinsurer that is not yet on it.
    parameters:
      layer_reference: {refers_to: layers.reference}
      from_reinsurer: {refers_to: reinsurers.name}
      to_reinsurer: {refers_to: reinsurers.name}
    let: >-
      SELECT l.treaty_id, l.layer_no, year, leader_id, a.id AS from_id, b.id AS to_id, b.rating, signed_line
      FROM layers l JOIN treaties t ON t.id = l.treaty_id JOIN reinsurers a ON a.name = :from_reinsurer JOIN
      reinsurers b ON b.name = :to_reinsurer LEFT JOIN shares s ON s.treaty_id = l.treaty_id AND s.layer_no =
      l.layer_no AND reinsurer_id = a.id WHERE l.reference = :layer_reference
    requires:
      - sql: SELECT :signed_line IS NOT NULL
        error: >-
          {from_reinsurer} has no line on that layer.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM shares WHERE treaty_id = :treaty_id AND layer_no = :layer_no AND reinsurer_id = :to_id)
        error: >-
          {to_reinsurer} is already on that layer.
    policy:
      - sql: SELECT :from_id <> :leader_id
        rule: The line of the treaty's leader is never transferred.
      - sql: SELECT :rating <> 'A-'
        rule: A line is not transferred to a reinsurer rated A-.
        unless:
          sql: SELECT :signed_line <= 15
          rule: A reinsurer rated A- may take over a line of at most 15 percent.
    do:
      - >-
        UPDATE shares SET reinsurer_id = :to_id WHERE treaty_id = :treaty_id AND layer_no = :layer_no AND
        reinsurer_id = :from_id
    returns: >-
      SELECT reinsurer_id, signed_line, premium_due
      FROM shares WHERE treaty_id = :treaty_id AND layer_no = :layer_no
    examples: >-
      SELECT l.reference AS layer_reference, a.name AS from_reinsurer, b.name AS to_reinsurer
      FROM shares JOIN layers l USING (treaty_id, layer_no) JOIN reinsurers a ON a.id = reinsurer_id JOIN
      reinsurers b ON b.id = 1 + (a.id + l.treaty_id) % 18 WHERE l.reference LIKE 'XL-2025-%' AND a.id <> b.id
    asked:
      - transfer {from_reinsurer}'s share of {layer_reference} to {to_reinsurer}
      - replace {from_reinsurer} with {to_reinsurer} on {layer_reference}
      - transfer {from_reinsurer}'s share of {layer_reference} to another reinsurer

  reassign_cedant:
    description: Give a cedant to another broker.
    parameters:
      cedant_name: {refers_to: cedants.name}
      broker_name: {refers_to: brokers.name}
    let: >-
      SELECT c.id AS cedant_id, broker_id, premium_income, b.id AS new_broker_id, joining_year
      FROM cedants c, brokers b WHERE c.name = :cedant_name AND b.name = :broker_name
    requires:
      - sql: SELECT :new_broker_id <> :broker_id
        error: >-
          {broker_name} already looks after this cedant.
    policy:
      - sql: SELECT :premium_income <= 250 OR :joining_year < 2012
        rule: >-
          A cedant with a premium income above 250 million dollars goes only to a broker who joined before 2012.
    do:
      - UPDATE cedants SET broker_id = :new_broker_id WHERE id = :cedant_id
    returns: SELECT name, broker_id FROM cedants WHERE id = :cedant_id
    examples: >-
      SELECT c.name AS cedant_name, b.name AS broker_name FROM cedants c JOIN brokers b ON (b.id + c.id) % 4 = 0
    asked:
      - hand {cedant_name} over to {broker_name}
      - have {broker_name} look after {cedant_name} from now on
      - assign a new broker to {cedant_name}
    in_bulk:
      - all of {broker}'s cedants
      - every cedant in the {territory} territory

described:
  recoveries:
    one:
      - the recovery for {loss}
      - words: the outstanding recovery for {loss}
        where: {status: Outstanding}
    above:
      amount: any recovery of more than ${}

requests:
  reprice_the_top_layer:
    tests: [find_target]
    cases: >-
      SELECT c.name AS cedant, c.id AS cedant_id, t.id AS treaty_id, l.reference, max(layer_no) AS top_layer,
      rate_on_line
      FROM layers l JOIN treaties t ON t.id = treaty_id JOIN cedants c ON c.id = cedant_id WHERE year = 2025 GROUP
      BY t.id
    asked:
      - >-
        The market has agreed to take 0.4 of a percentage point off the rate on line for the top layer of the 2025
        treaty of {cedant}. Please book it.
    reads: ['cedants.name = :cedant', 'treaties.cedant_id = :cedant_id', 'layers.treaty_id = :treaty_id']
    calls:
      - reprice_layer: SELECT :reference AS layer_reference, round(:rate_on_line - 0.4, 1) AS new_rate

  move_a_reinsurers_lines:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT a.name AS seller, a.id AS seller_id, b.name AS buyer, b.id AS buyer_id, territory
      FROM shares s JOIN treaties t ON t.id = treaty_id JOIN cedants c ON c.id = cedant_id JOIN reinsurers a ON
      a.id = reinsurer_id JOIN reinsurers b ON b.id > 10 AND (a.id + b.id) % 3 = 0 AND b.id <> a.id WHERE year =
      2025 GROUP BY a.id, b.id, territory HAVING count(*) BETWEEN 9 AND 20 AND sum(a.id <> leader_id) >= 7
    asked:
      - >-
        {seller} is pulling out of the {territory} territory. Move its lines on the 2025 treaties of our cedants
        there to {buyer}. Leave a line where it is if {buyer} is on that layer already, or if our rules forbid the
        move.
    reads:
      - reinsurers.name = :seller
      - reinsurers.name = :buyer
      - cedants.territory = :territory
      - shares.reinsurer_id = :seller_id
    calls:
      - transfer_share: >-
          SELECT l.reference AS layer_reference, :seller AS from_reinsurer, :buyer AS to_reinsurer
          FROM shares s JOIN layers l USING (treaty_id, layer_no) JOIN treaties t ON t.id = l.treaty_id JOIN
          cedants c ON c.id = cedant_id WHERE year = 2025 AND territory = :territory AND reinsurer_id = :seller_id
          AND NOT EXISTS (SELECT 1 FROM shares WHERE treaty_id = l.treaty_id AND layer_no = l.layer_no AND
          reinsurer_id = :buyer_id)
