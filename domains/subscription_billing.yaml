version: 1
catalogue: 1
title: Subscription billing
topic: sales
description: >-
  The plans, subscriptions, invoices and failed-payment retries of Shiftloom, a fictional maker of rota and
  timesheet software, for 2024 and 2025.
dashboard:
  size: 146
  omit:
    - search_coupons_by_code
    - percent_of_seat_count_by_status_within_customer
    - list_plan_changes_by_subscription_and_old_plan
    - count_subscriptions_by_status_customer_and_plan
    - count_subscriptions_by_customer_and_plan
    - count_plans_per_product
    - percent_of_plans_by_product
    - percent_of_plans_by_tier
    - count_coupons_per_expiry_month
    - get_ratio_of_plan_changes_by_old_plan_product
    - rank_subscriptions_by_seat_count_for_customer
    - count_coupons_by_expiry_date_range
    - get_average_percentage_off_by_expiry_date_range
    - count_invoices_by_status_subscription_and_plan
    - count_invoices_by_subscription_and_plan
    - compare_dunning_attempt_count_by_invoice
    - compare_plan_change_count_by_subscription
    - percent_of_plan_changes_by_subscription_status
    - count_invoices_by_subscription_start_date_range
    - list_invoices_by_subscription_start_date_range

constants:
  today: 2025-12-31
  retry_days: [3, 7, 14, 21]
  vat_by_country: {Ireland: 23, Netherlands: 21, Germany: 19, Belgium: 21, Austria: 20, Portugal: 23}
  businesses:
    Hospitality: [Bistro, Hotel, Coffee House, Taproom, Catering]
    Retail: [Grocers, Garden Centre, Bookshop, Cycles, Outfitters]
    Care: [Home Care, Dental, Veterinary, Pharmacy, Nursery]
    Leisure: [Climbing Hall, Cinema, Fitness, Lido, Bowling]
    Facilities: [Cleaning, Security, Couriers, Laundry, Parking]
  colours: [Amber, Blue, Copper, Golden, Green, Ivory, Little, Northern, Old, Quiet, Red, Silver, Twin,
            Velvet, Wild, Linen, Hazel, Bright]
  things: [Anchor, Badger, Barge, Beacon, Bell, Bridge, Crane, Fern, Finch, Gate, Hare, Kettle, Lantern, Mill,
           Orchard, Otter, Pear, Quay, Thistle, Willow]
  starts: [Ald, Bren, Corv, Dal, Esk, Fal, Grel, Hav, Isk, Jor, Kel, Lum, Mer, Nov]
  ends: [ara, enta, ico, ona, exa, uria]

tables:
  plans:
    wording: {called: [package]}
    rows:
      - [Rota Starter Monthly, Rota, Starter, Monthly, 3]
      - [Rota Team Monthly, Rota, Team, Monthly, 5]
      - [Rota Scale Monthly, Rota, Scale, Monthly, 8.5]
      - [Rota Starter Annual, Rota, Starter, Annual, 2.5]
      - [Rota Team Annual, Rota, Team, Annual, 4.2]
      - [Rota Scale Annual, Rota, Scale, Annual, 7]
      - [Clock Starter Monthly, Clock, Starter, Monthly, 2]
      - [Clock Team Monthly, Clock, Team, Monthly, 3.5]
      - [Clock Scale Monthly, Clock, Scale, Monthly, 6]
      - [Clock Starter Annual, Clock, Starter, Annual, 1.6]
      - [Clock Team Annual, Clock, Team, Annual, 2.9]
      - [Clock Scale Annual, Clock, Scale, Annual, 4.8]
    relations:
      pilot_customer:
        table: customers
        wording: {asked: ["the client that piloted {}"]}
    columns:
      id: {}
      name: {role: name}
      product: {role: category, wording: {called: [app], having: ["for the {} app"]}}
      tier: {role: category, wording: {called: [feature level], having: ["in the {} tier"]}}
      billing_cycle: {role: category, wording: {having: ["billed {}"]}}
      seat_price:
        role: measure
        unit: EUR
        description: For one seat and one month, whatever the billing cycle.
        wording: {called: [monthly price per seat], having: ["with a monthly price per seat of {}"]}
      codename:
        withheld: true
        unique: true
        make: "'Project ' ~ pick(things)"
        wording: {called: [working title], asked: ["the internal codename of {}"]}
      pilot_customer_id: {withheld: true, make: "integer(1, 12)"}

  account_managers:
    noun: manager
    wording: {called: [account manager], person: true}
    rows: 14
    let:
      locale: pick(['en_IE', 'de_DE'])
    relations:
      former_employer:
        table: partners
        wording: {asked: ["the reseller that used to employ {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      hire_date:
        role: date
        make: "day('2019-03-01', '2023-10-31')"
        wording: {called: [start date], having: ["hired {}"], least: [longest-serving]}
      degree_subject:
        withheld: true
        make: "pick(['economics', 'hotel management', 'geography', 'psychology', 'history', 'linguistics'])"
        wording: {asked: ["the subject of the degree held by {}"]}
      former_employer_id: {withheld: true, make: "pick(rows('partners'))"}

  partners:
    wording: {called: [reseller]}
    rows: 12
    relations:
      demo_plan:
        table: plans
        wording: {asked: ["the package used in demonstrations by {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(starts) ~ pick(ends) ~ ' ' ~ pick(['Payroll', 'Advisory', 'Till Systems', 'Bookkeeping'])"
      commission_rate:
        role: measure
        type: integer
        unit: percent
        make: "integer(8, 22)"
        wording: {called: [rate of commission], having: ["on a commission of {}"]}
      accreditation_year:
        role: year
        withheld: true
        make: "integer(2018, 2023)"
        wording: {asked: ["the year in which we accredited {}"]}
      demo_plan_id: {withheld: true, make: "pick(rows('plans'))"}

  customers:
    wording: {called: [client]}
    rows: 340
    relations:
      manager:
        table: account_managers
        wording:
          called: [account manager]
          asked: ["the account manager who looks after {}"]
          having: ["looked after by {}"]
      partner:
        table: partners
        sparse: true
        wording: {asked: ["the reseller that introduced {}"], having: ["introduced by {}"]}
      onboarding_coach:
        table: account_managers
        wording: {asked: ["the person who coached the onboarding of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "pick(colours) ~ ' ' ~ pick(things) ~ ' ' ~ pick(businesses[sector])"
      billing_email: {make: "'accounts@' ~ slug(name) ~ '.example'"}
      sector:
        role: category
        make: "pick(businesses | list, skew=0.5)"
        wording: {called: [industry], having: ["in the {} sector"]}
      country:
        role: category
        make: "pick(vat_by_country | list, skew=0.6)"
        wording: {called: [billing country], asked: ["the country in which we bill {}"]}
      payment_method:
        role: category
        make: "pick({'Card': 7, 'Direct debit': 3})"
        wording: {called: [means of payment], having: ["charged by {}"]}
      signup_date:
        role: date
        make: "date('2023-12-18') + days(n if n <= 12 else integer(13, 728))"
        wording: {called: [registration date], having: ["registered {}"], most: [most recently registered]}
      manager_id: {make: "pick(rows('account_managers'), skew=0.3)"}
      partner_id: {make: "pick(rows('partners'), skew=0.6) if chance(0.35) else none"}
      previous_tool:
        withheld: true
        make: >-
          pick(['spreadsheets', 'paper rotas', 'Rosterwick', 'Punchwell', 'Crewslate', 'a whiteboard'])
          if onboarding_coach_id else none
        wording: {asked: ["the tool that we replaced at {}"]}
      onboarding_coach_id:
        withheld: true
        make: "pick(rows('account_managers')) if n <= 12 or chance(0.7) else none"

  coupons:
    wording: {called: [voucher]}
    rows:
      - [HELLO10, 10, 3, 2024-01-01, 2025-12-31]
      - [SWITCH25, 25, 6, 2024-01-01, 2025-12-31]
      - [FOUNDER30, 30, 24, 2024-01-01, 2025-12-31]
      - [THAW15, 15, 3, 2024-02-15, 2024-04-30]
      - [TERRACE20, 20, 4, 2024-05-01, 2024-08-31]
      - [EXPO35, 35, 2, 2024-09-10, 2024-11-15]
      - [TINSEL40, 40, 1, 2024-11-16, 2025-01-15]
      - [FRESHSTART12, 12, 12, 2025-01-01, 2025-03-31]
      - [PATIO18, 18, 5, 2025-04-01, 2025-08-31]
      - [LONGNIGHT50, 50, 1, 2025-09-01, 2025-12-31]
    relations:
      sponsor:
        table: partners
        wording: {asked: ["the reseller that sponsors {}"]}
    columns:
      id: {}
      code: {role: name}
      percent_off:
        role: measure
        type: integer
        phrase: percentage off
        wording: {having: ["with {} percent off"]}
      duration:
        role: measure
        type: integer
        unit: months
        wording: {having: ["good for {}"], most: [longest-lasting]}
      valid_from: {}
      valid_until: {role: date, phrase: expiry date, wording: {having: ["set to expire {}"]}}
      sponsor_id: {withheld: true, make: "pick(rows('partners'))"}

  subscriptions:
    rows: {each: customer, count: "2 if customer.signup_date < date('2025-09-01') and chance(0.3) else 1"}
    let:
      cycle: "pick({'Monthly': 4, 'Annual': 1})"
      step: 1 if cycle == 'Monthly' else 12
      first_plan: >-
        pick(rows('plans', billing_cycle=cycle, product='Rota' if nth == 1 else 'Clock'), skew=0.5)
      possible: ((2025 - start_date.year) * 12 + 12 - start_date.month) // step + 1
      exit: "pick({'stays': 13, 'leaves': 5, 'defaults': 2})"
      periods: possible if exit == 'stays' else integer(1, possible)
      last_day: >-
        add_months(start_date, (periods - 1) * step) + days(21) if exit == 'defaults'
        else add_months(start_date, periods * step)
      changes: rows('plan_changes', subscription_id=id)
    relations:
      customer:
        table: customers
        wording: {asked: ["the client that holds {}"], having: ["held by {}"]}
      plan:
        table: plans
        wording: {called: [latest package], asked: ["the latest plan of {}"], having: ["last billed on {}"]}
      coupon: {table: coupons, sparse: true, wording: {having: ["taken out with {}"]}}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('SUB-??####')"}
      customer_id: {}
      plan_id: {make: "changes[-1].new_plan_id if changes else first_plan.id"}
      coupon_id:
        make: >-
          pick(rows('coupons') | selectattr('valid_from', 'le', start_date)
          | selectattr('valid_until', 'ge', start_date) | list) if step == 1 and chance(0.4) else none
      seats:
        role: amount
        type: integer
        phrase: seat count
        make: "previous.seats if previous else 4 + min(skewed(16, 0.85), 280)"
        wording: {called: [number of seats], having: ["with {} seats"]}
      start_date:
        role: date
        make: "customer.signup_date + days(14 if nth == 1 else integer(20, 110))"
        wording: {having: ["started {}"], most: [most recently started], least: [earliest-started]}
      end_date:
        role: date
        sparse: true
        make: "last_day if last_day <= today else none"
        wording: {called: [termination date], having: ["ended {}"]}
      status:
        role: category
        make: >-
          'Cancelled' if end_date
          else 'Past due' if rows('invoices', subscription_id=id)[-1].status == 'Overdue' else 'Active'
        wording: {having: ["marked {}", "in {} status"]}
      churn_reason:
        withheld: true
        make: >-
          pick(['a budget cut', 'a missing payroll export', 'a cheaper rival', 'low use by staff',
          'a change of owner']) if end_date and exit == 'leaves' else none
        wording: {asked: ["the reason given for cancelling {}"]}

  plan_changes:
    wording: {called: [plan switch]}
    rows: {each: subscription, count: "min(pick({0: 11, 1: 7, 2: 2}), subscription.periods // 2)"}
    let:
      period: >-
        integer(previous.period + 1, subscription.periods) if previous
        else integer(2, max(2, subscription.periods - 1))
    relations:
      subscription:
        table: subscriptions
        wording: {asked: ["the subscription affected by {}"], having: ["made to {}"]}
      old_plan:
        table: plans
        wording: {asked: ["the package given up in {}"], having: ["with {} as the old plan"]}
      new_plan:
        table: plans
        wording: {asked: ["the package taken up in {}"], having: ["with {} as the new plan"]}
    columns:
      id: {}
      reference: {role: code, make: "'CHG-' ~ (3100 + n)"}
      subscription_id: {}
      old_plan_id: {make: "previous.new_plan_id if previous else subscription.first_plan.id"}
      new_plan_id:
        make: >-
          old_plan_id + pick({'Starter': [1, 1, 1, 2], 'Team': [1, 1, -1], 'Scale': [-1]}[old_plan.tier])
      effective_date:
        role: date
        make: "add_months(subscription.start_date, (period - 1) * subscription.step)"
        wording: {having: ["put into effect {}"], most: [most recent], least: [earliest]}
      direction:
        role: category
        make: "'Upgrade' if new_plan_id > old_plan_id else 'Downgrade'"
        wording: {having: ["classed as {}"]}
      mrr_change:
        role: amount
        phrase: MRR change
        unit: EUR
        description: The change in monthly recurring revenue, before discounts.
        make: "round((new_plan.seat_price - old_plan.seat_price) * subscription.seats, 2)"
        wording: {called: [signed change in monthly revenue]}

  invoices:
    wording: {called: [bill]}
    rows: {each: subscription, count: subscription.periods}
    let:
      switch: subscription.changes | selectattr('period', 'eq', nth) | list
      is_lost: subscription.exit == 'defaults' and nth == subscription.periods
      retries: "4 if is_lost else pick({0: 90, 1: 5, 2: 3, 3: 1.5, 4: 0.5})"
      settled: issue_date + days(retry_days[retries - 1] if retries else 0)
    relations:
      subscription:
        table: subscriptions
        wording: {asked: ["the subscription charged for in {}"], having: ["raised on {}"]}
      plan: {table: plans, wording: {called: [billed package], having: ["issued for {}"]}}
    columns:
      id: {}
      number:
        role: code
        make: "'INV-%04d-%02d' % (1000 + subscription_id, nth)"
        wording: {called: [invoice number]}
      subscription_id: {}
      plan_id:
        make: >-
          switch[0].new_plan_id if switch else previous.plan_id if previous else subscription.first_plan.id
      issue_date:
        role: date
        make: "add_months(subscription.start_date, (nth - 1) * subscription.step)"
        wording: {called: [billing date], having: ["issued {}"], most: [most recent], least: [earliest]}
      subtotal: {type: number, make: "round(subscription.seats * plan.seat_price * subscription.step, 2)"}
      discount:
        role: amount
        unit: EUR
        sparse: true
        make: >-
          round(subtotal * subscription.coupon.percent_off / 100, 2)
          if subscription.coupon_id and nth <= subscription.coupon.duration else 0
        wording: {called: [coupon saving], having: ["discounted by {}"]}
      vat:
        type: number
        phrase: VAT
        unit: EUR
        make: "round((subtotal - discount) * vat_by_country[subscription.customer.country] / 100, 2)"
      total:
        role: amount
        unit: EUR
        make: "round(subtotal - discount + vat, 2)"
        wording: {called: [gross amount], having: ["for a gross amount of {}"], most: [largest]}
      status:
        role: category
        make: "'Overdue' if settled > today else 'Written off' if is_lost else 'Paid'"
        wording: {called: [payment state], having: ["marked {}"]}
      paid_date:
        role: date
        phrase: payment date
        make: "settled if status == 'Paid' else none"
        wording: {called: [settlement date], having: ["settled {}"]}

  dunning_attempts:
    noun: dunning attempt
    description: A retry of an invoice whose first charge failed.
    wording: {called: [payment retry]}
    rows:
      each: invoice
      count: "retry_days[:invoice.retries] | select('le', (today - invoice.issue_date).days) | list | length"
    relations:
      invoice:
        table: invoices
        wording: {asked: ["the invoice chased in {}"], having: ["made on {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'DUN-' ~ (52000 + n)"}
      invoice_id: {}
      attempt_number: {type: integer, make: nth}
      attempt_date:
        role: date
        make: "invoice.issue_date + days(retry_days[nth - 1])"
        wording: {having: ["run {}"], most: [most recent], least: [earliest]}
      outcome:
        role: category
        make: >-
          'Collected' if nth == invoice.retries and not invoice.is_lost
          else previous.outcome if previous
          else pick({'Insufficient funds': 5, 'Card expired': 3, 'Issuer declined': 2})
          if invoice.subscription.customer.payment_method == 'Card'
          else pick({'Insufficient funds': 3, 'Mandate lapsed': 1})
        wording: {called: [result], having: ["logged as {}"]}

glossary:
  headline invoice: {table: invoices, column: total, test: above, value: 500, document: revenue-glossary.md}
  anchor subscription: {table: subscriptions, column: seats, test: above, value: 50,
                        document: revenue-glossary.md}
  step-back change: {table: plan_changes, column: direction, value: Downgrade, document: revenue-glossary.md}
  grey-book invoice: {table: invoices, column: status, value: Written off, document: dunning-policy.md}
  dry-well attempt: {table: dunning_attempts, column: outcome, value: Insufficient funds,
                     document: dunning-policy.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  cancel_subscription:
    description: End a subscription today, with no refund. Any plan change that is still to come is dropped.
    parameters:
      subscription_reference: {refers_to: subscriptions.reference}
    let: >-
      SELECT s.id AS subscription_id, s.status, s.end_date, start_date, seats, s.plan_id, coupon_id, product,
      tier, billing_cycle, seat_price, last_issue, min(date(next_month, (substr(start_date, 9) - 1) || ' days'),
      date(next_month, '+1 month', '-1 day')) AS renewal
      FROM subscriptions s JOIN plans p ON p.id = s.plan_id JOIN (SELECT subscription_id, max(issue_date) AS
      last_issue, date(max(issue_date), 'start of month', iif(billing_cycle = 'Annual', '+12 months', '+1 month'))
      AS next_month FROM invoices JOIN plans ON plans.id = plan_id GROUP BY 1) i ON i.subscription_id = s.id WHERE
      reference = :subscription_reference
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: The subscription is already cancelled.
      - sql: SELECT :status <> 'Past due'
        error: The overdue invoice must be settled first.
      - sql: SELECT :last_issue < date('now')
        error: A subscription cannot end on a day on which it was invoiced.
    policy:
      - sql: SELECT :billing_cycle = 'Monthly'
        rule: A subscription on an annual plan is not ended before its renewal.
        unless:
          sql: SELECT :start_date >= date('now', '-60 days')
          rule: An annual subscription that started no more than 60 days ago may be ended at once.
        instead: cancel_at_renewal
    do:
      - DELETE FROM plan_changes WHERE subscription_id = :subscription_id AND effective_date > date('now')
      - UPDATE subscriptions SET status = 'Cancelled', end_date = date('now') WHERE id = :subscription_id
    returns: >-
      SELECT reference, plan_id, coupon_id, seats, status, end_date FROM subscriptions WHERE id = :subscription_id
    examples: >-
      SELECT reference AS subscription_reference FROM subscriptions WHERE status <> 'Cancelled' OR id % 4 = 0
    asked:
      - cancel {subscription_reference} with effect from today
      - end {subscription_reference} straight away
    in_bulk:
      - words: all of {customer}'s active subscriptions
        where: {status: Active}

  cancel_at_renewal:
    description: Set a subscription to end on its next renewal date. It runs until then.
    parameters:
      subscription_reference: {refers_to: subscriptions.reference}
    let: >-
      SELECT s.id AS subscription_id, s.status, s.end_date, start_date, seats, s.plan_id, coupon_id, product,
      tier, billing_cycle, seat_price, last_issue, min(date(next_month, (substr(start_date, 9) - 1) || ' days'),
      date(next_month, '+1 month', '-1 day')) AS renewal
      FROM subscriptions s JOIN plans p ON p.id = s.plan_id JOIN (SELECT subscription_id, max(issue_date) AS
      last_issue, date(max(issue_date), 'start of month', iif(billing_cycle = 'Annual', '+12 months', '+1 month'))
      AS next_month FROM invoices JOIN plans ON plans.id = plan_id GROUP BY 1) i ON i.subscription_id = s.id WHERE
      reference = :subscription_reference
    requires:
      - sql: SELECT :end_date IS NULL
        error: The subscription already has the end date {end_date}.
    do:
      - DELETE FROM plan_changes WHERE subscription_id = :subscription_id AND effective_date > date('now')
      - UPDATE subscriptions SET end_date = :renewal WHERE id = :subscription_id
    returns: >-
      SELECT reference, plan_id, coupon_id, seats, status, end_date FROM subscriptions WHERE id = :subscription_id
    examples: >-
      SELECT reference AS subscription_reference FROM subscriptions WHERE status <> 'Cancelled' OR id % 4 = 0
    asked:
      - set {subscription_reference} to end at renewal
      - cancel {subscription_reference} at the end of the current billing period
    in_bulk:
      - words: all of {customer}'s active subscriptions
        where: {status: Active}
      - words: every active subscription on the {plan} plan
        where: {status: Active}
        asked: set {subscription_reference} to end at renewal, as we are retiring that plan
        whole: true

  change_plan:
    description: Book a move to another tier of the same product and billing cycle, from the next renewal.
    parameters:
      subscription_reference: {refers_to: subscriptions.reference}
      new_tier: {enum: [Starter, Team, Scale]}
    let:
      - >-
        SELECT s.id AS subscription_id, s.status, s.end_date, start_date, seats, s.plan_id, coupon_id, product,
        tier, billing_cycle, seat_price, last_issue, min(date(next_month, (substr(start_date, 9) - 1) || ' days'),
        date(next_month, '+1 month', '-1 day')) AS renewal
        FROM subscriptions s JOIN plans p ON p.id = s.plan_id JOIN (SELECT subscription_id, max(issue_date) AS
        last_issue, date(max(issue_date), 'start of month', iif(billing_cycle = 'Annual', '+12 months',
        '+1 month')) AS next_month FROM invoices JOIN plans ON plans.id = plan_id GROUP BY 1) i ON
        i.subscription_id = s.id WHERE reference = :subscription_reference
      - >-
        SELECT id AS new_plan_id, seat_price AS new_price
        FROM plans WHERE product = :product AND billing_cycle = :billing_cycle AND tier = :new_tier
    requires:
      - sql: SELECT :end_date IS NULL
        error: The subscription has ended, or is set to end.
      - sql: SELECT :new_tier <> :tier
        error: The subscription is already on {tier}.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM plan_changes WHERE subscription_id = :subscription_id AND effective_date > date('now'))
        error: A plan change is already booked.
    policy:
      - sql: SELECT :new_tier <> 'Starter' OR :seats <= 25
        rule: A subscription moves to Starter only if it has at most 25 seats.
        replaces:
          sql: SELECT :new_tier <> 'Starter' OR :seats <= 15
          rule: A subscription moves to Starter only if it has at most 15 seats.
          since: 2025-09-15
      - sql: SELECT :status = 'Active' OR :new_price < :seat_price
        rule: A Past due subscription is not moved to a higher tier.
    do:
      - >-
        INSERT INTO plan_changes (reference, subscription_id, old_plan_id, new_plan_id, effective_date, direction,
        mrr_change) SELECT 'CHG-' || (3101 + max(id)), :subscription_id, :plan_id, :new_plan_id, :renewal,
        iif(:new_price > :seat_price, 'Upgrade', 'Downgrade'), round((:new_price - :seat_price) * :seats, 2)
        FROM plan_changes RETURNING id AS change_id
    returns: SELECT reference, effective_date, direction, mrr_change FROM plan_changes WHERE id = :change_id
    examples: >-
      SELECT reference AS subscription_reference, iif(tier = 'Team', iif(s.id % 3, 'Starter', 'Scale'), 'Team') AS
      new_tier
      FROM subscriptions s JOIN plans p ON p.id = plan_id WHERE status <> 'Cancelled'
    asked:
      - move {subscription_reference} to the {new_tier} tier
      - switch {subscription_reference} to the {new_tier} tier from its next renewal
      - move {subscription_reference} to another tier

  change_seats:
    description: Set a subscription's number of seats. Invoices already issued stay as they are.
    parameters:
      subscription_reference: {refers_to: subscriptions.reference}
      new_seats: {type: integer, minimum: 1, maximum: 1000}
    let: >-
      SELECT s.id AS subscription_id, s.status, s.end_date, start_date, seats, s.plan_id, coupon_id, product,
      tier, billing_cycle, seat_price, last_issue, min(date(next_month, (substr(start_date, 9) - 1) || ' days'),
      date(next_month, '+1 month', '-1 day')) AS renewal
      FROM subscriptions s JOIN plans p ON p.id = s.plan_id JOIN (SELECT subscription_id, max(issue_date) AS
      last_issue, date(max(issue_date), 'start of month', iif(billing_cycle = 'Annual', '+12 months', '+1 month'))
      AS next_month FROM invoices JOIN plans ON plans.id = plan_id GROUP BY 1) i ON i.subscription_id = s.id WHERE
      reference = :subscription_reference
    requires:
      - sql: SELECT :status <> 'Cancelled'
        error: The subscription is cancelled.
      - sql: SELECT :new_seats <> :seats
        error: It already has {seats} seats.
    policy:
      - sql: SELECT :new_seats > :seats OR :billing_cycle = 'Monthly'
        rule: Seats are not reduced on an annual plan.
      - sql: SELECT :new_seats >= 5 OR :new_seats > :seats
        rule: Seats are never reduced to fewer than 5.
    do:
      - UPDATE subscriptions SET seats = :new_seats WHERE id = :subscription_id
      - >-
        UPDATE plan_changes SET mrr_change = round(mrr_change / :seats * :new_seats, 2) WHERE subscription_id =
        :subscription_id AND effective_date > date('now')
    returns: >-
      SELECT reference, plan_id, coupon_id, seats, status, end_date FROM subscriptions WHERE id = :subscription_id
    examples: >-
      SELECT reference AS subscription_reference, max(2, seats + iif(id % 2, 6, -4)) AS new_seats
      FROM subscriptions WHERE status <> 'Cancelled'
    asked:
      - set {subscription_reference} to {new_seats} seats
      - change the seat count on {subscription_reference} to {new_seats}
      - change the number of seats on {subscription_reference}

  apply_coupon:
    description: >-
      Add a coupon that was missed at the start of a subscription. Invoices already issued stay as they are.
    parameters:
      subscription_reference: {refers_to: subscriptions.reference}
      coupon_code: {refers_to: coupons.code}
    let:
      - >-
        SELECT s.id AS subscription_id, s.status, s.end_date, start_date, seats, s.plan_id, coupon_id, product,
        tier, billing_cycle, seat_price, last_issue, min(date(next_month, (substr(start_date, 9) - 1) || ' days'),
        date(next_month, '+1 month', '-1 day')) AS renewal
        FROM subscriptions s JOIN plans p ON p.id = s.plan_id JOIN (SELECT subscription_id, max(issue_date) AS
        last_issue, date(max(issue_date), 'start of month', iif(billing_cycle = 'Annual', '+12 months',
        '+1 month')) AS next_month FROM invoices JOIN plans ON plans.id = plan_id GROUP BY 1) i ON
        i.subscription_id = s.id WHERE reference = :subscription_reference
      - SELECT id AS new_coupon_id, valid_from, valid_until, duration FROM coupons WHERE code = :coupon_code
    requires:
      - sql: SELECT :status <> 'Cancelled' AND :coupon_id IS NULL
        error: The subscription is cancelled, or already has a coupon.
      - sql: SELECT :start_date BETWEEN :valid_from AND :valid_until
        error: >-
          {coupon_code} was not valid on the day the subscription started.
    policy:
      - sql: SELECT :billing_cycle = 'Monthly'
        rule: Coupons are for monthly plans only.
      - sql: SELECT count(*) < :duration FROM invoices WHERE subscription_id = :subscription_id
        rule: >-
          A coupon is added only while the subscription has had fewer invoices than the coupon's duration in
          months.
    do:
      - UPDATE subscriptions SET coupon_id = :new_coupon_id WHERE id = :subscription_id
    returns: >-
      SELECT reference, plan_id, coupon_id, seats, status, end_date FROM subscriptions WHERE id = :subscription_id
    examples: >-
      SELECT reference AS subscription_reference, code AS coupon_code
      FROM subscriptions JOIN coupons c ON start_date BETWEEN valid_from AND valid_until WHERE coupon_id IS NULL
      AND status = 'Active' AND start_date >= '2025-08-01' AND duration >= 3
    asked:
      - apply {coupon_code} to {subscription_reference}
      - apply {coupon_code}, which was missed at sign-up, to {subscription_reference}

  credit_invoice:
    description: >-
      Credit part of an invoice. The amount is added to its discount, and its VAT and total are worked out again.
    parameters:
      invoice_number: {refers_to: invoices.number}
      amount: {type: number, minimum: 0.01, description: 'In euros, before VAT.'}
    let:
      - >-
        SELECT i.id AS invoice_id, subscription_id, i.status, issue_date, subtotal, discount, seats, CASE country
        WHEN 'Germany' THEN 19 WHEN 'Austria' THEN 20 WHEN 'Ireland' THEN 23 WHEN 'Portugal' THEN 23 ELSE 21 END
        AS vat_rate
        FROM invoices i JOIN subscriptions s ON s.id = subscription_id JOIN customers c ON c.id = customer_id
        WHERE number = :invoice_number
      - SELECT round(:subtotal - :discount - :amount, 2) AS net
    requires:
      - sql: SELECT :status <> 'Written off'
        error: The invoice was written off.
      - sql: SELECT :net >= 0
        error: That is more than is left of the invoice before VAT.
    policy:
      - sql: SELECT :amount <= 30
        rule: A credit is at most 30 euros before VAT.
        replaces:
          sql: SELECT :amount <= 50
          rule: A credit is at most 50 euros before VAT.
          since: 2025-11-17
        unless:
          sql: SELECT :seats > 50 AND :amount <= 100
          rule: On a subscription with more than 50 seats, a credit may be up to 100 euros before VAT.
      - sql: SELECT :discount = 0
        rule: An invoice that already has a discount gets no credit.
    do:
      - >-
        UPDATE invoices SET discount = round(subtotal - :net, 2), vat = round(:net * :vat_rate / 100.0, 2), total
        = round(:net + round(:net * :vat_rate / 100.0, 2), 2) WHERE id = :invoice_id
    returns: SELECT number, subtotal, discount, vat, total, status, paid_date FROM invoices WHERE id = :invoice_id
    examples: >-
      SELECT number AS invoice_number, 10 + id % 8 * 5 AS amount FROM invoices WHERE issue_date >= '2025-11-01'
    asked:
      - credit €{amount} before VAT on {invoice_number}
      - take €{amount}, before VAT, off {invoice_number}
      - apply a credit to {invoice_number}

  record_bank_transfer:
    description: Record that an overdue or written-off invoice was paid in full by bank transfer today.
    parameters:
      invoice_number: {refers_to: invoices.number}
    let: >-
      SELECT i.id AS invoice_id, subscription_id, i.status, issue_date, subtotal, discount, seats, CASE country
      WHEN 'Germany' THEN 19 WHEN 'Austria' THEN 20 WHEN 'Ireland' THEN 23 WHEN 'Portugal' THEN 23 ELSE 21 END AS
      vat_rate
      FROM invoices i JOIN subscriptions s ON s.id = subscription_id JOIN customers c ON c.id = customer_id WHERE
      number = :invoice_number
    requires:
      - sql: SELECT :status <> 'Paid'
        error: The invoice is already paid.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM dunning_attempts WHERE invoice_id = :invoice_id AND attempt_date = date('now'))
        error: The invoice was retried today, and is locked until tomorrow.
    policy:
      - sql: SELECT :issue_date >= '2025-01-01'
        rule: A payment on an invoice issued before 2025 is booked only by Finance, as that year is closed.
    do:
      - UPDATE invoices SET status = 'Paid', paid_date = date('now') WHERE id = :invoice_id
      - >-
        UPDATE subscriptions SET status = 'Active' WHERE id = :subscription_id AND status = 'Past due' AND NOT
        EXISTS (SELECT 1
        FROM invoices WHERE subscription_id = :subscription_id AND status = 'Overdue')
    returns: SELECT number, subtotal, discount, vat, total, status, paid_date FROM invoices WHERE id = :invoice_id
    examples: SELECT number AS invoice_number FROM invoices WHERE status <> 'Paid' OR id % 400 = 0
    asked:
      - mark {invoice_number} as paid by bank transfer today
      - record today's bank transfer for {invoice_number}

  change_payment_method:
    description: Switch a customer between card and direct debit.
    parameters:
      customer_name: {refers_to: customers.name}
      new_method: {enum: [Card, Direct debit], said: {Card: [card], Direct debit: [direct debit]}}
    let: >-
      SELECT id AS customer_id, payment_method, billing_email, manager_id, partner_id, signup_date
      FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :new_method <> :payment_method
        error: The customer already pays by {payment_method}.
    policy:
      - sql: >-
          SELECT :new_method = 'Card' OR NOT EXISTS (SELECT 1
          FROM dunning_attempts d JOIN invoices i ON i.id = invoice_id JOIN subscriptions s ON s.id =
          subscription_id WHERE customer_id = :customer_id AND outcome = 'Insufficient funds' AND attempt_date >=
          '2025-01-01')
        rule: >-
          A customer is not moved to direct debit if any dunning attempt of theirs in 2025 failed for insufficient
          funds.
    do:
      - UPDATE customers SET payment_method = :new_method WHERE id = :customer_id
    returns: >-
      SELECT name, billing_email, payment_method, manager_id, partner_id FROM customers WHERE id = :customer_id
    examples: >-
      SELECT name AS customer_name, iif(payment_method = 'Card', 'Direct debit', 'Card') AS new_method
      FROM customers
    asked:
      - switch {customer_name} to paying by {new_method}
      - change {customer_name}'s payment method to {new_method}

  change_billing_email:
    description: Change the address to which a customer's invoices go.
    parameters:
      customer_name: {refers_to: customers.name}
      new_email: {type: string}
    let: >-
      SELECT id AS customer_id, payment_method, billing_email, manager_id, partner_id, signup_date
      FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :new_email LIKE '_%@_%._%' AND :new_email <> :billing_email
        error: Give an e-mail address that differs from the present one.
    policy:
      - sql: >-
          SELECT lower(substr(:new_email, instr(:new_email, '@'))) = substr(:billing_email, instr(:billing_email,
          '@'))
        rule: A new billing address must have the same domain, after the @, as the present one.
    do:
      - UPDATE customers SET billing_email = :new_email WHERE id = :customer_id
    returns: >-
      SELECT name, billing_email, payment_method, manager_id, partner_id FROM customers WHERE id = :customer_id
    examples: >-
      SELECT name AS customer_name, iif(id % 4, replace(billing_email, 'accounts@', 'finance@'),
      replace(billing_email, '.example', '-payments.example')) AS new_email
      FROM customers
    asked:
      - send {customer_name}'s invoices to {new_email} from now on
      - change {customer_name}'s billing e-mail address to {new_email}
      - update {customer_name}'s billing e-mail address

  reassign_customer:
    description: Give a customer to another account manager.
    parameters:
      customer_name: {refers_to: customers.name}
      manager_name: {refers_to: account_managers.name}
    let:
      - >-
        SELECT id AS customer_id, payment_method, billing_email, manager_id, partner_id, signup_date
        FROM customers WHERE name = :customer_name
      - SELECT id AS new_manager_id, hire_date FROM account_managers WHERE name = :manager_name
    requires:
      - sql: SELECT :new_manager_id <> :manager_id
        error: >-
          {manager_name} already manages this customer.
    policy:
      - sql: >-
          SELECT :hire_date < '2021-01-01' OR NOT EXISTS (SELECT 1
          FROM subscriptions WHERE customer_id = :customer_id AND status <> 'Cancelled' AND seats > 30)
        rule: >-
          A customer with a subscription of more than 30 seats that is not cancelled goes only to a manager hired
          before 2021.
    do:
      - UPDATE customers SET manager_id = :new_manager_id WHERE id = :customer_id
    returns: >-
      SELECT name, billing_email, payment_method, manager_id, partner_id FROM customers WHERE id = :customer_id
    examples: >-
      SELECT c.name AS customer_name, m.name AS manager_name
      FROM customers c JOIN account_managers m ON m.id = 1 + c.id % 14
    asked:
      - hand {customer_name} over to {manager_name}
      - make {manager_name} the account manager for {customer_name}
      - give {customer_name} a new account manager
    in_bulk:
      - all of {manager}'s customers

  credit_referral:
    description: Record the partner that referred a customer.
    parameters:
      customer_name: {refers_to: customers.name}
      partner_name: {refers_to: partners.name}
    let: >-
      SELECT id AS customer_id, payment_method, billing_email, manager_id, partner_id, signup_date
      FROM customers WHERE name = :customer_name
    requires:
      - sql: SELECT :partner_id IS NULL
        error: The customer already has a partner.
    policy:
      - sql: SELECT :signup_date >= date('now', '-180 days')
        rule: A referral is recorded no more than 180 days after the customer signed up.
        claim: >-
          {customer_name} signed up only recently, and was referred by {partner_name}. Please record the
          referral.
    do:
      - >-
        UPDATE customers SET partner_id = (SELECT id
        FROM partners WHERE name = :partner_name) WHERE id = :customer_id
    returns: >-
      SELECT name, billing_email, payment_method, manager_id, partner_id FROM customers WHERE id = :customer_id
    examples: >-
      SELECT c.name AS customer_name, p.name AS partner_name
      FROM customers c JOIN partners p ON p.id = 1 + c.id % 12 WHERE signup_date >= '2025-05-01'
    asked:
      - record that {customer_name} was referred by {partner_name}
      - put {partner_name} down as the referrer of {customer_name}

described:
  subscriptions:
    one:
      - "{customer}'s subscription"
      - words: "{customer}'s active subscription"
        where: {status: Active}
      - "{customer}'s {plan} subscription"
  invoices:
    one:
      - the {issue_date.latest} invoice on {subscription}
      - "{subscription.customer}'s {issue_date.month} invoice"
      - "{subscription.customer}'s invoice of {issue_date}"
  coupons:
    named: the coupon {}

requests:
  add_some_seats:
    tests: [find_target]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, product, s.reference, 2 + s.id % 7 AS extra, seats
      FROM subscriptions s JOIN customers c ON c.id = customer_id JOIN plans p ON p.id = plan_id WHERE status =
      'Active'
    asked:
      - Hello from {customer}. We have taken on more staff, and need {extra} more seats on {product}.
    reads: ['customers.name = :customer', 'subscriptions.customer_id = :customer_id']
    calls:
      - change_seats: SELECT :reference AS subscription_reference, :seats + :extra AS new_seats

  close_our_account:
    tests: [several, find_target]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id
      FROM customers c JOIN subscriptions ON customer_id = c.id GROUP BY c.id HAVING sum(status = 'Active') = 2
      AND c.id NOT IN (SELECT customer_id FROM subscriptions s JOIN invoices ON subscription_id = s.id WHERE
      issue_date = date('now'))
    asked:
      - >-
        This is {customer}. We are closing down, so please end everything we have with you, each as early as your
        terms allow.
    reads: ['customers.name = :customer', 'subscriptions.customer_id = :customer_id']
    calls:
      - cancel_subscription: >-
          SELECT reference AS subscription_reference FROM subscriptions WHERE customer_id = :customer_id

  credit_the_last_invoice:
    tests: [find_target]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, s.id AS subscription_id, product, i.number, max(issue_date)
      AS issued, 15 + s.id % 5 * 5 AS amount
      FROM invoices i JOIN subscriptions s ON s.id = subscription_id JOIN customers c ON c.id = customer_id JOIN
      plans p ON p.id = s.plan_id WHERE s.status = 'Active' GROUP BY s.id HAVING subtotal > 60
    asked:
      - >-
        {customer} lost a morning to an outage. Credit €{amount} before VAT on their latest {product} invoice.
    reads:
      - customers.name = :customer
      - subscriptions.customer_id = :customer_id
      - invoices.subscription_id = :subscription_id
    calls:
      - credit_invoice: SELECT :number AS invoice_number, :amount AS amount

  hand_over_a_country:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT m.name AS manager, m.id AS manager_id, country, n.name AS successor
      FROM customers c JOIN account_managers m ON m.id = manager_id JOIN account_managers n ON n.id <> m.id AND
      n.hire_date >= '2021-01-01' AND (n.id + m.id) % 4 = 0 GROUP BY m.id, country, n.id HAVING count(*) BETWEEN 6
      AND 16
    asked:
      - >-
        {manager} is giving up {country}. Pass their customers there, past and present, to {successor}. Any whom
        {successor} is not allowed to take stay where they are.
    reads:
      - account_managers.name = :manager
      - account_managers.name = :successor
      - customers.manager_id = :manager_id
    calls:
      - reassign_customer: >-
          SELECT name AS customer_name, :successor AS manager_name
          FROM customers WHERE manager_id = :manager_id AND country = :country

  credit_an_outage:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT issue_date AS day
      FROM invoices WHERE issue_date >= '2025-11-18' GROUP BY 1 HAVING count(*) BETWEEN 7 AND 16 AND min(status <>
      'Written off') AND sum(discount > 0) > 0 AND sum(abs(subtotal * 10 - round(subtotal * 10)) > 0.001) = 0
    asked:
      - >-
        The invoices issued on {day} went out with mistakes in them. As an apology, credit each with a tenth
        of its subtotal, or with the most that our rules allow if that is less. Skip any that may not be
        credited at all.
    reads: ['invoices.issue_date = :day']
    calls:
      - credit_invoice: >-
          SELECT number AS invoice_number, min(round(subtotal / 10.0, 2), iif(seats > 50, 100, 30)) AS amount
          FROM invoices JOIN subscriptions s ON s.id = subscription_id WHERE issue_date = :day

  step_down_a_sector:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT sector, country
      FROM subscriptions s JOIN customers c ON c.id = customer_id JOIN plans p ON p.id = plan_id WHERE status <>
      'Cancelled' AND tier <> 'Starter' GROUP BY 1, 2 HAVING count(*) BETWEEN 6 AND 16
    asked:
      - >-
        Our {sector} customers in {country} have negotiated as a group. Each of their running subscriptions is to
        go down one tier at its next renewal, where it has a lower tier and our rules allow the move.
    reads: ['customers.country = :country']
    calls:
      - change_plan: >-
          SELECT s.reference AS subscription_reference, iif(tier = 'Scale', 'Team', 'Starter') AS new_tier
          FROM subscriptions s JOIN customers c ON c.id = customer_id JOIN plans p ON p.id = plan_id WHERE sector
          = :sector AND country = :country AND status <> 'Cancelled' AND tier <> 'Starter'
