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

now: 2025-12-31 12:00:00
write_tools: false

actions:
  open_chargeback:
    description: Lodge a claim for the whole of a payment.
    parameters:
      payment_reference: {refers_to: payments.reference}
      reason_name: {refers_to: reasons.name}
      agent_name: {refers_to: agents.name}
    let: >-
      SELECT p.id AS payment_id, merchant_id, payment_date, amount, channel, r.id AS reason_id, code, family,
      time_limit, a.id AS agent_id, desk
      FROM payments p, reasons r, agents a WHERE reference = :payment_reference AND r.name = :reason_name AND
      a.name = :agent_name
    requires:
      - sql: SELECT NOT EXISTS (SELECT 1 FROM chargebacks WHERE payment_id = :payment_id)
        error: The payment has already been disputed.
      - sql: SELECT julianday(date('now')) - julianday(:payment_date) BETWEEN 1 AND :time_limit
        error: A claim for this reason is lodged from 1 to {time_limit} days after the payment.
      - sql: >-
          SELECT NOT (:code = 'F10' AND :channel IN ('Contactless', 'Chip and PIN')) AND (:code <> 'C40' OR
          :channel = 'Recurring')
        error: That reason does not apply to a payment whose channel is {channel}.
    policy:
      - sql: SELECT :desk = :family
        rule: A claim goes only to an agent on the desk for its reason's family.
      - sql: SELECT :amount >= 20
        rule: No claim is lodged for a payment of under £20.
        replaces:
          sql: SELECT :amount >= 10
          rule: No claim is lodged for a payment of under £10.
          since: 2025-10-13
        unless:
          sql: SELECT :family = 'Fraud'
          rule: A claim for a reason in the Fraud family is lodged whatever the amount.
    do:
      - >-
        INSERT INTO chargebacks (reference, payment_id, merchant_id, reason_id, agent_id, claim_date, status,
        claimed)
        VALUES (printf('CB-25-1%05d', :payment_id), :payment_id, :merchant_id, :reason_id, :agent_id, date('now'),
        'Open', :amount) RETURNING id AS chargeback_id
      - >-
        INSERT INTO stages (chargeback_id, position, phase, start_date, deadline)
        VALUES (:chargeback_id, 1, 'Claim received', date('now'), date('now', '+10 days'))
    returns: SELECT reference, status, claimed FROM chargebacks WHERE id = :chargeback_id
    examples: >-
      SELECT reference AS payment_reference, r.name AS reason_name, a.name AS agent_name
      FROM payments p JOIN reasons r ON r.id = iif(channel = 'Recurring', 6, 1 + p.id % 5) JOIN agents a ON (desk
      = family AND (a.id + p.id) % 9 = 0) OR a.id = p.id % 160 WHERE payment_date >= '2025-08-20'
    asked:
      - open a chargeback on {payment_reference} with the reason {reason_name}, and assign it to {agent_name}
      - raise a chargeback on {payment_reference} for {agent_name} to handle, with the reason {reason_name}
      - open a chargeback on {payment_reference} with the reason {reason_name}

  advance_chargeback:
    description: Move an open chargeback to its next stage today.
    parameters:
      chargeback_reference: {refers_to: chargebacks.reference}
    let: >-
      SELECT c.id AS chargeback_id, status, claimed, agent_id, family, position, phase, start_date
      FROM chargebacks c JOIN reasons r ON r.id = reason_id JOIN stages ON chargeback_id = c.id WHERE reference =
      :chargeback_reference ORDER BY position DESC LIMIT 1
    requires:
      - sql: SELECT :status = 'Open'
        error: The chargeback is {status}.
      - sql: SELECT :position < 5
        error: Arbitration is the last stage.
    policy:
      - sql: SELECT :phase NOT IN ('Representment', 'Pre-arbitration') OR :claimed >= 75
        rule: A claim for under £75 is not taken on from Representment or Pre-arbitration.
        claim: >-
          There's a good deal more than £75 at stake in {chargeback_reference}, so please take it to the next
          stage.
        unless:
          sql: SELECT :family = 'Fraud'
          rule: A claim for a reason in the Fraud family is taken on whatever its amount.
        instead: concede_chargeback
    do:
      - >-
        UPDATE stages SET duration = CAST(julianday(date('now')) - julianday(start_date) AS INTEGER) WHERE
        chargeback_id = :chargeback_id AND position = :position
      - >-
        INSERT INTO stages (chargeback_id, position, phase, start_date, deadline)
        VALUES (:chargeback_id, :position + 1, CASE :position WHEN 1 THEN 'First chargeback' WHEN 2 THEN
        'Representment' WHEN 3 THEN 'Pre-arbitration' ELSE 'Arbitration' END, date('now'), date('now', CASE
        :position WHEN 1 THEN '+30 days' WHEN 4 THEN '+45 days' ELSE '+20 days' END))
    returns: >-
      SELECT reference, agent_id, status, close_date, recovered, phase, deadline
      FROM chargebacks JOIN stages ON chargeback_id = id WHERE id = :chargeback_id ORDER BY position DESC LIMIT 1
    examples: >-
      SELECT reference AS chargeback_reference
      FROM chargebacks WHERE status = 'Open' OR close_date >= '2025-12-24'
    asked:
      - move {chargeback_reference} on to its next stage
      - take {chargeback_reference} to the next stage
    in_bulk:
      - words: each of {agent}'s open chargebacks
        where: {status: Open}
      - words: each open chargeback filed in {claim_date.month}
        where: {status: Open}
      - words: each open chargeback with the reason {reason}
        where: {status: Open}

  concede_chargeback:
    description: >-
      End an open chargeback with nothing recovered. It is Withdrawn at Claim received, and Lost from
      Representment on.
    parameters:
      chargeback_reference: {refers_to: chargebacks.reference}
    let: >-
      SELECT c.id AS chargeback_id, status, claimed, agent_id, family, position, phase, start_date
      FROM chargebacks c JOIN reasons r ON r.id = reason_id JOIN stages ON chargeback_id = c.id WHERE reference =
      :chargeback_reference ORDER BY position DESC LIMIT 1
    requires:
      - sql: SELECT :status = 'Open'
        error: The chargeback is {status}.
      - sql: SELECT :position <> 2
        error: A chargeback cannot be given up at First chargeback, before the merchant answers.
    policy:
      - sql: SELECT :position = 1 OR :claimed <= 250
        rule: Past Claim received, a claim for more than £250 is given up only by a team leader.
    do:
      - >-
        UPDATE stages SET duration = CAST(julianday(date('now')) - julianday(start_date) AS INTEGER) WHERE
        chargeback_id = :chargeback_id AND position = :position
      - >-
        UPDATE chargebacks SET status = iif(:position = 1, 'Withdrawn', 'Lost'), close_date = date('now'),
        recovered = 0 WHERE id = :chargeback_id
    returns: >-
      SELECT reference, agent_id, status, close_date, recovered, phase, deadline
      FROM chargebacks JOIN stages ON chargeback_id = id WHERE id = :chargeback_id ORDER BY position DESC LIMIT 1
    examples: SELECT reference AS chargeback_reference FROM chargebacks WHERE status = 'Open'
    asked:
      - concede {chargeback_reference}
      - close {chargeback_reference} with nothing recovered

  record_win:
    description: Close an open chargeback as Won, with the whole claim recovered.
    parameters:
      chargeback_reference: {refers_to: chargebacks.reference}
    let: >-
      SELECT c.id AS chargeback_id, status, claimed, agent_id, family, position, phase, start_date
      FROM chargebacks c JOIN reasons r ON r.id = reason_id JOIN stages ON chargeback_id = c.id WHERE reference =
      :chargeback_reference ORDER BY position DESC LIMIT 1
    requires:
      - sql: SELECT :status = 'Open'
        error: The chargeback is {status}.
      - sql: SELECT :position IN (2, 4, 5)
        error: A chargeback cannot be won at {phase}.
    do:
      - >-
        UPDATE stages SET duration = CAST(julianday(date('now')) - julianday(start_date) AS INTEGER) WHERE
        chargeback_id = :chargeback_id AND position = :position
      - >-
        UPDATE chargebacks SET status = 'Won', close_date = date('now'), recovered = claimed WHERE id =
        :chargeback_id
    returns: >-
      SELECT reference, agent_id, status, close_date, recovered, phase, deadline
      FROM chargebacks JOIN stages ON chargeback_id = id WHERE id = :chargeback_id ORDER BY position DESC LIMIT 1
    examples: SELECT reference AS chargeback_reference FROM chargebacks WHERE status = 'Open'
    asked:
      - close {chargeback_reference} as won
      - record that we have won {chargeback_reference}

  reassign_chargeback:
    description: Give an open chargeback to another agent.
    parameters:
      chargeback_reference: {refers_to: chargebacks.reference}
      agent_name: {refers_to: agents.name}
    let:
      - >-
        SELECT c.id AS chargeback_id, status, claimed, agent_id, family, position, phase, start_date
        FROM chargebacks c JOIN reasons r ON r.id = reason_id JOIN stages ON chargeback_id = c.id WHERE reference
        = :chargeback_reference ORDER BY position DESC LIMIT 1
      - SELECT id AS new_agent_id, desk, hire_date FROM agents WHERE name = :agent_name
    requires:
      - sql: SELECT :status = 'Open'
        error: The chargeback is {status}.
      - sql: SELECT :new_agent_id <> :agent_id
        error: >-
          {agent_name} already handles it.
    policy:
      - sql: SELECT :desk = :family
        rule: A chargeback goes only to an agent on the desk for its reason's family.
      - sql: SELECT :claimed <= 200 OR :hire_date < '2020-01-01'
        rule: A claim for more than £200 is passed only to an agent hired before 2020.
    do:
      - UPDATE chargebacks SET agent_id = :new_agent_id WHERE id = :chargeback_id
    returns: >-
      SELECT reference, agent_id, status, close_date, recovered, phase, deadline
      FROM chargebacks JOIN stages ON chargeback_id = id WHERE id = :chargeback_id ORDER BY position DESC LIMIT 1
    examples: >-
      SELECT c.reference AS chargeback_reference, a.name AS agent_name
      FROM chargebacks c JOIN reasons r ON r.id = reason_id JOIN agents a ON (desk = family AND (a.id + c.id) % 2
      = 0) OR a.id = c.id % 20 WHERE status = 'Open'
    asked:
      - pass {chargeback_reference} to {agent_name}
      - have {agent_name} take over {chargeback_reference}
      - reassign {chargeback_reference}
    in_bulk:
      - words: all of {agent}'s open chargebacks
        where: {status: Open}
      - words: all the open chargebacks filed in {claim_date.month}
        where: {status: Open}

  monitor_merchant:
    description: Put a merchant under monitoring.
    parameters:
      merchant_name: {refers_to: merchants.name}
    let: SELECT id AS merchant_id, is_monitored FROM merchants WHERE name = :merchant_name
    requires:
      - sql: SELECT NOT :is_monitored
        error: >-
          {merchant_name} is already monitored.
    policy:
      - sql: SELECT count(*) >= 3 FROM chargebacks WHERE merchant_id = :merchant_id AND status <> 'Withdrawn'
        rule: >-
          A merchant is monitored only once it has at least 3 chargebacks, not counting those that were Withdrawn.
        claim: "{merchant_name} has had a string of chargebacks. Please put it under monitoring."
    do:
      - UPDATE merchants SET is_monitored = 1 WHERE id = :merchant_id
    returns: SELECT name, is_monitored FROM merchants WHERE id = :merchant_id
    examples: SELECT name AS merchant_name FROM merchants WHERE id IN (SELECT merchant_id FROM chargebacks)
    asked:
      - put {merchant_name} under monitoring
      - start monitoring {merchant_name}
    in_bulk:
      - words: every unmonitored merchant whose acquirer is {acquirer}
        where: {is_monitored: 0}
      - words: every unmonitored merchant in the {trade} category
        where: {is_monitored: 0}

described:
  reasons:
    named: '"{}"'
  payments:
    one:
      - "{cardholder}'s payment to {merchant}"
      - "{cardholder}'s payment of {payment_date}"
      - "{cardholder}'s {payment_date.latest} payment"
  chargebacks:
    one:
      - words: the open chargeback against {merchant}
        where: {status: Open}
      - the {claim_date.latest} chargeback against {merchant}
      - "{payment.cardholder}'s chargeback against {merchant}"
    above:
      claimed: any claim for more than £{}

requests:
  merchant_gave_way:
    tests: [find_target]
    cases: >-
      SELECT h.name AS cardholder, h.id AS cardholder_id, m.name AS merchant, p.id AS payment_id, c.reference
      FROM chargebacks c JOIN payments p ON p.id = payment_id JOIN cardholders h ON h.id = cardholder_id JOIN
      merchants m ON m.id = c.merchant_id WHERE status = 'Open' GROUP BY h.id, m.id HAVING count(*) = 1 AND c.id
      IN (SELECT chargeback_id FROM stages WHERE duration IS NULL AND position IN (2, 4, 5))
    asked:
      - >-
        The acquirer says that {merchant} accepts the open claim from {cardholder} in full. Please close it
        accordingly.
    reads:
      - cardholders.name = :cardholder
      - payments.cardholder_id = :cardholder_id
      - chargebacks.payment_id = :payment_id
    calls:
      - record_win: SELECT :reference AS chargeback_reference

  push_on_before_deadlines:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT first_day, last_day
      FROM (SELECT DISTINCT deadline AS first_day, date(deadline, '+6 days') AS last_day FROM stages WHERE
      duration IS NULL) WHERE (SELECT count(*) FROM stages WHERE duration IS NULL AND position < 5 AND deadline
      BETWEEN first_day AND last_day) BETWEEN 6 AND 18
    asked:
      - >-
        Take the open chargebacks whose present stage has a deadline from {first_day} to {last_day}, both days
        included. Move each on by one stage today, or do what our rules say for those that we don't take further.
        Leave any that is already at Arbitration.
    reads: ['stages.deadline = :first_day']
    calls:
      - advance_chargeback: >-
          SELECT reference AS chargeback_reference
          FROM chargebacks JOIN stages ON chargeback_id = id WHERE duration IS NULL AND position < 5 AND deadline
          BETWEEN :first_day AND :last_day
