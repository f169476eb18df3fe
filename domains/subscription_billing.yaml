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
