version: 1
catalogue: 1
title: Card disputes
topic: banking
description: Chargebacks at Larkspur Card Services, a fictional issuer, with every disputed payment of 2025
  and a sample of the rest.
dashboard:
  size: 160
  omit:
    - percent_of_agents_by_hire_year
    - get_average_time_limit
    - rank_reasons_by_time_limit_for_family
    - list_payments_by_year_merchant_and_cardholder
    - get_total_payment_amount_by_year_and_merchant
    - count_payments_by_year_merchant_and_cardholder
    - count_chargebacks_by_reason_with_recovery_above
    - count_chargebacks_by_reason_merchant_and_agent
    - list_chargebacks_by_agent_and_merchant_acquirer
    - percent_of_stages_by_chargeback_reason_family
    - get_average_stage_duration_by_chargeback
    - list_stages_by_phase_and_start_year
    - list_stages_above_average_duration
    - list_stages_by_phase_start_year_and_chargeback
    - count_stages_by_phase_and_chargeback_acquirer
    - get_max_stage_duration_by_phase_and_chargeback
    - rank_chargebacks_by_exhibit_count
    - get_exhibit_chargeback_acquirer
    - percent_of_exhibits_by_kind_within_chargeback
    - list_exhibits_by_chargeback_claim_date_range
    - compare_exhibit_count_by_chargeback_reason
    - percent_of_reasons_by_family
    - get_average_time_limit_by_family
    - list_chargebacks_by_reason_merchant_and_agent
    - rank_chargeback_reasons_by_exhibit_count

constants:
  today: 2025-12-31
  steps: [Claim received, First chargeback, Representment, Pre-arbitration, Arbitration]
  windows: [10, 30, 20, 20, 45]
  heads: [Amber, Apple, Birch, Blue, Bright, Clover, Copper, Crow, Dapple, Drift, Elder, Ember, Fern, Fox,
          Gold, Hazel, Honey, Ivy, Juniper, Kite, Linden, Maple, Moss, Nettle, Otter, Pebble, Quince, Rook,
          Sable, Sorrel, Teasel, Wren]
  tails: [bank, bell, brook, cove, crest, field, gate, hill, lane, light, mill, point, side, vale, well, wood]
  # For each trade: the usual ticket, the share sold in person, the share disputed, and words for a name.
  trades:
    Groceries: [34, 0.85, 0.03, [Market, Grocers, Larder]]
    Clothing: [62, 0.4, 0.11, [Outfitters, Apparel, Shoes]]
    Electronics: [210, 0.25, 0.17, [Electricals, Gadgets, Audio]]
    Restaurants: [41, 0.9, 0.04, [Kitchen, Bistro, Grill]]
    Travel: [430, 0.05, 0.2, [Holidays, Travel, Tours]]
    Subscriptions: [13, 0, 0.16, [Streaming, Media, Plus]]
    Furniture: [380, 0.35, 0.15, [Interiors, Sofas, Beds]]
    Event tickets: [88, 0.05, 0.16, [Tickets, Live, Box Office]]
  proofs:
    Fraud: [Cardholder declaration, Authorisation log, Device record]
    Consumer: [Correspondence, Terms of sale, Fulfilment record]
    Processing: [Receipt, Authorisation log, Settlement report]

tables:
  acquirers:
    wording: {called: [acquiring bank]}
    rows:
      - [Tillbridge Payments, United Kingdom]
      - [Northquay Merchant Services, United Kingdom]
      - [Veldra Acquiring, Netherlands]
      - [Corrib Pay, Ireland]
      - [Sabline Processing, Luxembourg]
      - [Oxhollow Bank, United Kingdom]
    relations:
      liaison: {table: agents, wording: {asked: ["the agent who is our liaison with {}"]}}
    columns:
      id: {}
      name: {role: name}
      country:
        role: category
        wording: {called: [licensing country]}
      liaison_id: {withheld: true, make: "pick(rows('agents'))"}

  merchants:
    wording: {called: [retailer, seller]}
    rows: 140
    let:
      trouble: min(3, skewed(0.85, 0.6))
    relations:
      acquirer: {table: acquirers, wording: {having: ["signed with {}"]}}
      former_acquirer:
        table: acquirers
        wording: {called: [previous acquirer], asked: ["the acquirer that used to serve {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[trade][3])"
      trade:
        role: category
        make: "(trades | list)[n - 1] if n <= 8 else pick(trades | list, skew=0.4)"
        wording: {called: [line of business], having: ["in the {} trade"]}
      acquirer_id: {make: "pick(rows('acquirers'), skew=0.6)"}
      is_monitored: {role: flag, make: "trouble * trades[trade][2] > 0.24"}
      legal_name:
        withheld: true
        unique: true
        make: "fake('last_name', 'en_GB') ~ ' & ' ~ fake('last_name', 'en_GB') ~ ' Ltd'"
        wording: {called: [registered company name], asked: ["the legal name of the company behind {}"]}
      former_acquirer_id: {withheld: true, make: "(acquirer_id + integer(0, 4)) % 6 + 1"}

  cardholders:
    wording: {called: [customer], person: true}
    rows: 600
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      email: {role: code, make: "slug(name, '.') ~ n ~ '@example.net'", wording: {called: [e-mail address]}}
      card_tier:
        role: category
        make: "pick({'Classic': 6, 'Rewards': 3, 'Platinum': 1})"
        wording: {called: [card product], having: ["with the {} card"]}
      join_date:
        role: date
        make: "day('2012-01-03', '2024-12-20')"
        wording: {called: [sign-up date], having: ["signed up {}"], least: [longest-standing]}

  agents:
    wording: {called: [case handler], person: true}
    rows: 20
    relations:
      speciality:
        table: reasons
        wording:
          called: [specialist dispute reason]
          asked: ["the dispute reason that is the speciality of {}"]
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      desk:
        role: category
        make: "['Fraud', 'Consumer', 'Processing', 'Consumer', 'Fraud'][(n - 1) % 5]"
        wording: {called: [team], having: ["on the {} desk"]}
      hire_date:
        role: date
        make: "day('2015-02-02', '2024-10-31')"
        wording: {called: [start date], having: ["recruited {}"], least: [longest-serving]}
      speciality_id: {withheld: true, make: "pick(rows('reasons', family=desk))"}

  reasons:
    wording: {called: [dispute reason]}
    rows:
      - [Remote fraud, F10, Fraud, 120]
      - [Lost or stolen card, F20, Fraud, 120]
      - [Goods or services not received, C10, Consumer, 120]
      - [Not as described, C20, Consumer, 120]
      - [Refund not processed, C30, Consumer, 120]
      - [Cancelled subscription, C40, Consumer, 90]
      - [Paid by other means, P10, Processing, 60]
      - [Incorrect amount, P20, Processing, 60]
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [scheme code]}}
      family: {role: category, wording: {called: [dispute family], having: ["in the {} family"]}}
      time_limit:
        role: measure
        type: integer
        unit: days
        wording: {called: [claim window], having: ["with a claim window of {}"]}

  payments:
    wording: {called: [card transaction, purchase]}
    rows: 4400
    let:
      profile: trades[merchant.trade]
      complaint: >-
        pick({2: 3, 7: 2, 8: 2, 4: 0 if merchant.trade in ['Groceries', 'Restaurants'] else 2})
        if channel in ['Chip and PIN', 'Contactless']
        else pick({6: 6, 1: 2, 5: 1}) if channel == 'Recurring'
        else pick({1: 5, 3: 4, 4: 2, 5: 2, 8: 0.4})
      noticed: payment_date + days(round(min(2 + skewed(12, 0.7), 58)))
      disputed: noticed <= today and chance(profile[2] * merchant.trouble)
    relations:
      merchant:
        table: merchants
        wording: {asked: ["the merchant that took {}"], having: ["made at {}", "taken by {}"]}
      cardholder:
        table: cardholders
        wording: {asked: ["the cardholder who was charged for {}"], having: ["charged to {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('TX-??#####')"}
      cardholder_id: {make: "pick(rows('cardholders'), skew=0.4)"}
      merchant_id: {make: "pick(rows('merchants'), skew=0.7)"}
      payment_date:
        role: date
        make: "day('2025-01-01', today)"
        wording: {called: [purchase date], having: ["made {}"], most: [most recent], least: [earliest]}
      amount:
        role: amount
        unit: GBP
        make: >-
          round(profile[0] - 7.01 + merchant_id % 7 * 3 if merchant.trade == 'Subscriptions'
          else 3 + skewed(profile[0], 0.6), 2)
        wording:
          called: [transaction value]
          having: ["worth {}"]
          most: [largest]
          least: [smallest]
      channel:
        role: category
        make: >-
          'Recurring' if merchant.trade == 'Subscriptions'
          else ('Contactless' if amount <= 100 and chance(0.75) else 'Chip and PIN') if chance(profile[1])
          else pick({'Online': 12, 'Telephone': 1})
        wording: {called: [entry mode], having: ["made through the {} channel"]}

  chargebacks:
    wording: {called: [dispute]}
    rows: {each: payment, count: "payment.disputed"}
    let:
      depth: "pick({1: 1, 2: 9, 3: 6, 4: 2.5, 5: 1})"
      spans: "[integer(1, 9), integer(8, 30), integer(4, 20), integer(6, 20), integer(20, 45)]"
      # Days from the claim to the start of each stage, and to the end of the last.
      marks: "[0, spans[0], spans[:2] | sum, spans[:3] | sum, spans[:4] | sum, spans | sum]"
      ends: claim_date + days(marks[depth])
      reached: "marks[:depth] | select('le', (today - claim_date).days) | list | length"
    relations:
      reason:
        table: reasons
        wording: {asked: ["the dispute reason cited in {}"], having: ["filed under {}"]}
      merchant:
        table: merchants
        wording: {asked: ["the merchant involved in {}"], having: ["brought against {}"]}
      agent:
        table: agents
        wording: {asked: ["the agent in charge of {}"], having: ["handled by {}"]}
      # A payment has at most one chargeback, so combining it with other conditions would be idle.
      payment:
        table: payments
        sparse: true
        wording:
          called: [disputed payment]
          asked: ["the payment disputed in {}"]
          having: ["raised over {}"]
      checker:
        table: agents
        wording: {called: [quality checker], asked: ["the agent who did the quality check on {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('CB-25-#####')"}
      payment_id: {}
      merchant_id: {make: payment.merchant_id}
      reason_id: {make: payment.complaint}
      agent_id: {make: "pick(rows('agents', desk=reason.family), skew=0.4)"}
      claim_date:
        role: date
        make: payment.noticed
        wording: {called: [lodgement date], having: ["lodged {}"], most: [most recently lodged]}
      close_date:
        role: date
        make: "ends if ends <= today else none"
        wording: {called: [resolution date], having: ["resolved {}"], most: [most recently resolved]}
      status:
        role: category
        make: >-
          'Open' if not close_date else 'Withdrawn' if depth == 1 else 'Won' if depth == 2
          else 'Lost' if depth == 3 else pick({'Won': 3, 'Lost': 2})
        wording: {called: [case status], having: ["marked {}"]}
      claimed:
        role: amount
        phrase: claim amount
        unit: GBP
        make: >-
          round(payment.amount * number(0.15, 0.6), 2) if reason_id == 8 or (reason_id == 4 and chance(0.3))
          else payment.amount
        wording: {called: [disputed sum], having: ["with {} in dispute"]}
      recovered:
        role: amount
        phrase: recovery
        unit: GBP
        make: "none if status == 'Open' else claimed if status == 'Won' else 0"
        wording: {called: [recovered sum], having: ["with {} recovered"]}
      checker_id:
        withheld: true
        make: "pick(rows('agents') | rejectattr('id', 'eq', agent_id) | list) if chance(0.6) else none"
      trigger:
        withheld: true
        make: >-
          pick(['a text alert', 'the monthly statement', 'an app notification', 'a budgeting tool',
          "a relative's warning"]) if reason_id in [1, 2, 6, 7, 8] else none
        wording: {called: [first warning sign], asked: ["the trigger that alerted the cardholder in {}"]}

  stages:
    wording: {called: [dispute stage]}
    rows: {each: chargeback, count: "chargeback.reached"}
    key: [chargeback_id, position]
    let:
      finish: chargeback.claim_date + days(chargeback.marks[nth])
    relations:
      chargeback: {table: chargebacks, wording: {having: ["recorded on {}"]}}
    columns:
      chargeback_id: {}
      position: {type: integer, make: nth}
      phase:
        role: category
        make: "steps[nth - 1]"
        wording: {called: [lifecycle phase], having: ["in the {} phase"]}
      start_date:
        role: date
        make: "chargeback.claim_date + days(chargeback.marks[nth - 1])"
        wording: {called: [starting date], having: ["begun {}"], most: [most recently begun]}
      deadline: {make: "start_date + days(windows[nth - 1])"}
      duration:
        role: measure
        type: integer
        unit: days
        make: "(finish - start_date).days if finish <= today else none"
        wording: {called: [elapsed time], having: ["completed in {}"], most: [slowest], least: [quickest]}

  evidence:
    noun: exhibit
    plural: exhibits
    wording: {called: [evidence item]}
    # The cardholder's comes with the claim, and the merchant's with a representment.
    rows: {each: chargeback, count: "1 if chargeback.reached < 3 else integer(2, 3)"}
    relations:
      chargeback:
        table: chargebacks
        wording: {asked: ["the dispute whose file holds {}"], having: ["submitted for {}"]}
    columns:
      id: {}
      reference: {role: code, make: "chargeback.reference | replace('CB', 'EV') ~ '-' ~ nth"}
      chargeback_id: {}
      kind:
        role: category
        make: "proofs[chargeback.reason.family][nth - 1]"
        wording: {called: [document type], having: ["of the {} type"]}
      party: {make: "'Cardholder' if nth == 1 else 'Merchant'"}
      receipt_date:
        role: date
        make: "chargeback.claim_date + days(0 if nth == 1 else chargeback.marks[2])"
        wording: {called: [date of receipt], having: ["received {}"], most: [most recently received]}
      page_count:
        type: integer
        make: "integer(1, 14 if kind in ['Terms of sale', 'Correspondence'] else 2)"

glossary:
  big-ticket dispute:
    {table: chargebacks, column: claimed, test: above, value: 500, document: dispute-rules.md}
  walk-away dispute: {table: chargebacks, column: status, value: Withdrawn, document: floor-talk.md}
  tap payment: {table: payments, column: channel, value: Contactless, document: floor-talk.md}
  pocket-change payment: {table: payments, column: amount, test: below, value: 15, document: floor-talk.md}
  fight-back stage: {table: stages, column: phase, value: Representment, document: floor-talk.md}
