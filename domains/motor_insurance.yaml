version: 1
catalogue: 1
title: Motor insurance
topic: insurance
description: The private car policies, claims and repairer network of Wayfold Mutual, a fictional insurer,
  from 2023 to 2025.
dashboard:
  size: 280
  omit:
    - rank_trades_by_repairer_count
    - list_repairers_by_trade_region_and_claim_broker
    - get_ratio_of_models_by_body
    - rank_bodies_by_model_count
    - percent_of_drivers_by_licence_year
    - rank_licence_years_by_driver_count
    - rank_drivers_by_penalty_score_for_licence_year
    - percent_of_vehicles_by_build_year_within_model
    - get_total_insured_value_by_model_and_keeper
    - list_vehicles_by_build_year_model_and_keeper
    - rank_vehicles_by_yearly_mileage_for_keeper
    - count_vehicles_by_build_year_model_and_keeper
    - get_average_yearly_mileage_by_keeper
    - get_vehicle_with_max_yearly_mileage_by_keeper
    - list_vehicles_by_build_year_and_keeper
    - compare_vehicle_count_by_keeper
    - list_policies_by_level_broker_and_holder
    - rank_policies_by_excess_for_holder
    - count_policies_by_broker_and_holder
    - get_average_policy_excess_by_holder
    - list_policies_by_level_status_and_vehicle
    - get_total_policy_premium_by_broker_and_holder
    - get_policy_with_max_excess_by_holder
    - list_policies_by_holder_and_vehicle
    - percent_of_policies_by_status_within_holder
    - compare_policy_count_by_holder
    - count_policies_by_broker_holder_and_vehicle
    - percent_of_named_drivers_by_policy_level
    - count_named_drivers_by_relationship_and_policy
    - compare_named_driver_count_by_policy
    - percent_of_named_drivers_by_policy_status
    - count_named_drivers_per_policy_level
    - list_named_drivers_by_policy_start_date_range
    - list_cover_lines_by_policy_start_date_range
    - list_cover_lines_above_average_charge
    - rank_policies_by_cover_line_count
    - percent_of_cover_lines_by_policy_level
    - count_claims_by_peril_handler_and_repairer
    - list_claims_by_peril_status_and_policy
    - count_claims_by_status_fault_and_policy
    - percent_of_claims_by_fault_within_policy
    - count_claims_by_peril_and_policy
    - compare_payment_count_by_claim
    - get_ratio_of_payments_by_claim_peril
    - count_payments_by_claim_loss_date_range
    - percent_of_payments_by_cost_type_within_claim
    - get_payment_claim_broker
    - list_payments_by_cost_type_pay_year_and_claim
    - count_payments_by_cost_type_and_claim
    - list_models_above_average_risk_group
    - rank_drivers_by_named_driver_count
    - count_named_drivers_by_driver
    - rank_claim_handlers_by_payment_count
    - get_ratio_of_vehicles_by_model_body
    - rank_policies_by_excess_for_vehicle_model
    - list_claims_by_peril_and_policy
    - list_named_drivers_by_policy_broker
    - count_payments_by_claim_handler
    - get_total_insured_value_by_build_year_range

constants:
  today: 2025-12-31
  regions: [Scotland, North, Midlands, Wales, South West, South East]
  towns:
    Scotland: [Perth, Stirling, Dundee]
    North: [York, Preston, Durham]
    Midlands: [Derby, Lincoln, Worcester]
    Wales: [Swansea, Wrexham, Newport]
    South West: [Exeter, Taunton, Truro]
    South East: [Maidstone, Guildford, Chelmsford]
  # The usual cost of the damage to our own car, by peril.
  usual_damage: {Collision: 2100, Windscreen: 280, Theft: 5200, Vandalism: 850, Flood: 3600, Fire: 5000}
  core_lines: {Third party: 1, Fire and theft: 2, Comprehensive: 3}
  causes:
    Collision: [a rear-end shunt, a roundabout misjudgement, a reversing error, black ice, a swerving cyclist,
                a blind junction]
    Theft: [a relayed key signal, keys taken in a burglary, a forced door lock]
    Vandalism: [keyed paintwork, a thrown brick, sprayed paint]
    Flood: [a swollen ford, a blocked drain, a burst river bank]
    Fire: [an electrical short, an overheated brake, a neighbouring blaze]

tables:
  brokers:
    wording: {called: [intermediary]}
    rows:
      - [Quotewren, Price comparison, 9]
      - [Covercompass, Price comparison, 8.5]
      - [Haldane & Pike, High street, 14]
      - [Marlow Tasker Insurance, High street, 15]
      - [Brightmile Direct, Call centre, 11]
      - [Ferris Oakden, High street, 13.5]
      - [Ringway Cover, Call centre, 12]
      - [Teachers' Motoring Circle, Affinity scheme, 7.5]
    relations:
      contact:
        table: handlers
        wording: {called: [claims contact], asked: ["the handler who is the named contact for {}"]}
    columns:
      id: {}
      name: {role: name}
      channel: {role: category, wording: {called: [sales route], having: ["in the {} channel"]}}
      commission:
        role: measure
        unit: percent
        wording: {called: [commission rate], having: ["on a commission of {}"]}
      contact_id: {withheld: true, make: "pick(rows('handlers'))"}

  handlers:
    wording: {called: [case handler], person: true}
    rows: 24
    relations:
      placement_garage:
        table: repairers
        columns: [placement_id]
        wording: {asked: ["the repairer that hosted the training placement of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      team:
        role: category
        make: "['Fast track', 'Accident', 'Complex loss', 'Accident', 'Fast track'][(n - 1) % 5]"
        wording: {called: [claims team], having: ["in the {} team"]}
      hire_date:
        role: date
        make: "day('2009-03-02', '2022-11-30')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      placement_id: {withheld: true, make: "pick(rows('repairers', trade='Bodyshop'))"}

  repairers:
    wording: {called: [garage]}
    rows: 36
    relations:
      auditor: {table: handlers, wording: {asked: ["the handler who audited {}"]}}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('last_name', 'en_GB') ~ ' ' ~ pick(['Coachworks', 'Accident Repair', 'Bodyworks', 'Panelcraft']
          if trade == 'Bodyshop' else ['Windscreens', 'Auto Glazing'])
      trade:
        role: category
        make: "'Glass' if (n - 1) // 6 % 3 == 1 else 'Bodyshop'"
        wording: {called: [speciality], having: ["on the {} panel"]}
      region:
        role: category
        make: "regions[(n - 1) % 6] if n <= 18 else pick(regions + ['South East', 'North'] * 2)"
        wording: {called: [service area], having: ["in the {} service area"]}
      town: {make: "pick(towns[region])"}
      labour_rate:
        role: measure
        unit: GBP per hour
        make: "integer(84, 124) / 2 + (6 if region == 'South East' else 0)"
        wording: {called: [workshop rate], having: ["with a labour rate of {}"], least: [cheapest]}
      proprietor:
        withheld: true
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
        phrase: proprietor name
        wording: {asked: ["the name of the proprietor of {}"]}
      auditor_id: {withheld: true, make: "pick(rows('handlers'))"}

  models:
    wording: {called: [car model]}
    rows:
      - [Corvell Pip, Hatchback, Petrol, 4, 15500]
      - [Corvell Sprig, Hatchback, Petrol, 11, 21000]
      - [Norvik Fjell, SUV, Diesel, 22, 34000]
      - [Tamura Hoshi, Hatchback, Hybrid, 9, 20500]
      - [Aldous Wayfarer, Estate, Diesel, 19, 29500]
      - [Tamura Yama, SUV, Hybrid, 18, 31000]
      - [Brenta Lido, Hatchback, Petrol, 7, 17500]
      - [Aldous Regent, Saloon, Petrol, 27, 38000]
      - [Elvane Glint, Hatchback, Electric, 20, 28500]
      - [Norvik Vidde, Estate, Hybrid, 26, 41000]
      - [Corvell Kinsman, MPV, Diesel, 14, 26000]
      - [Elvane Arc, Saloon, Electric, 38, 47000]
      - [Elvane Ridge, SUV, Electric, 35, 52000]
      - [Brenta Saetta, Coupe, Petrol, 44, 58000]
    columns:
      id: {}
      name: {role: name}
      body: {role: category, wording: {called: [body style], having: ["in the {} body style"]}}
      fuel: {role: category, wording: {called: [power source], having: ["with {} power"]}}
      risk_group:
        role: measure
        type: integer
        wording: {called: [insurance group], having: ["with an insurance group of {}"]}
      list_price:
        role: measure
        unit: GBP
        wording: {called: [showroom price], having: ["listed at {}"], most: [dearest], least: [cheapest]}
      weak_point:
        withheld: true
        make: >-
          pick(['bumper sensors', 'headlamp brackets', 'door mirrors', 'alloy wheels', 'radiator mounts',
          'bonnet hinges', 'sill panels'])
        wording: {called: [most vulnerable part], asked: ["the weak point of {}"]}

  drivers:
    wording: {called: [motorist], person: true}
    rows: 720
    let:
      # Rows come in households of three: two people who keep a car, and one who only borrows.
      place: (n - 1) % 3
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name', 'en_GB') ~ ' '
          ~ (previous.name.split()[-1] if place and chance(0.7) else fake('last_name', 'en_GB'))
      birth_date:
        role: date
        make: >-
          previous.birth_date + days(integer(-1400, 1400)) if place == 1
          else day('1990-01-01', '2004-12-31') if place else day('1950-01-01', '1997-12-31')
        wording: {called: [date of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      licence_year:
        role: year
        make: "min(2022, birth_date.year + 18 + round(skewed(1, 1)))"
        wording:
          called: [year of first licence]
          having: ["licensed {}"]
          most: [most recently licensed]
      region:
        role: category
        make: >-
          previous.region if place else pick({'South East': 28, 'North': 25, 'Midlands': 20,
          'South West': 11, 'Scotland': 10, 'Wales': 6})
        wording: {called: [home region], having: ["resident in the {} region"]}
      town: {make: "previous.town if place else pick(towns[region])"}
      penalty_points:
        role: measure
        type: integer
        phrase: penalty score
        description: Points on the licence.
        make: "pick({0: 40, 3: 7, 6: 2, 9: 0.6})"
        wording: {called: [number of penalty points], having: ["with {} penalty points"]}

  vehicles:
    wording: {called: [car]}
    rows: {each: keeper, count: "0 if keeper.place == 2 else pick({1: 9, 2: 1})"}
    let:
      first_day: day('2023-01-01', '2023-12-31' if chance(0.6) else '2025-11-30')
      terms: min(2026 - first_day.year, pick([1, 2, 3, 3, 3]))
      bonus: min(integer(0, 9), 2022 - keeper.licence_year)
      placed_by: pick(rows('brokers'), skew=0.7).id if chance(0.75) else none
      level: >-
        'Comprehensive' if build_year > 2017 else pick({'Comprehensive': 5, 'Fire and theft': 2,
        'Third party': 1})
    relations:
      model: {table: models, wording: {having: ["registered as {}"]}}
      keeper: {table: drivers, wording: {called: [registered keeper], having: ["kept by {}"]}}
    columns:
      id: {}
      registration:
        role: code
        unique: true
        # Current British plates never begin with Q.
        make: "pattern('Q?') ~ build_year % 100 ~ pattern(' ???')"
        wording: {called: [number plate]}
      keeper_id: {}
      model_id: {make: "pick(rows('models'), skew=0.6)"}
      build_year:
        role: year
        make: "integer(2019 if model.fuel == 'Electric' else 2012, first_day.year - 1)"
        wording: {called: [year of manufacture], having: ["made {}"], most: [newest], least: [oldest]}
      insured_value:
        role: amount
        unit: GBP
        make: "round(model.list_price * 0.86 ** (first_day.year - build_year) * number(0.9, 1.05), -2)"
        wording: {called: [declared value], having: ["valued at {}"], most: [most valuable]}
      yearly_mileage:
        role: measure
        type: integer
        unit: miles
        make: "round(normal(8000, 3000, 2000, 25000), -3)"
        wording: {called: [annual mileage], having: ["driven {} a year"]}
      is_tracked: {role: flag, make: "chance(0.7 if insured_value > 25000 else 0.08)"}

  policies:
    wording: {called: [insurance contract]}
    rows: {each: vehicle, count: "vehicle.terms"}
    let:
      is_last: nth == vehicle.terms
      stop: start_date + days(integer(40, 330))
      last_day: min(cancel_date or end_date, today)
      claim_count: >-
        pick({0: 17, 1: 5 + (holder.birth_date.year > 1994) * 3, 2: 0.8})
        if (last_day - start_date).days > 60 else 0
    relations:
      broker: {table: brokers, wording: {asked: ["the broker that sold {}"], having: ["sold through {}"]}}
      holder: {table: drivers, wording: {called: [policyholder], having: ["held by {}"]}}
      vehicle: {table: vehicles, wording: {called: [insured car], having: ["written on {}"]}}
    columns:
      id: {}
      number:
        role: code
        unique: true
        make: "'WM' ~ start_date.year % 100 ~ pattern('-######')"
        wording: {called: [policy number]}
      vehicle_id: {}
      holder_id: {make: vehicle.keeper_id}
      broker_id: {make: vehicle.placed_by}
      premium:
        role: amount
        unit: GBP
        make: "round(rows('covers', policy_id=id) | sum(attribute='charge'), 2)"
        wording:
          called: [annual premium]
          having: ["priced at {}"]
          most: [dearest]
          least: [cheapest]
      level:
        role: category
        make: vehicle.level
        wording: {called: [cover level], having: ["with {} cover"]}
      status:
        role: category
        make: >-
          'Cancelled' if cancel_date else 'In force' if end_date >= today
          else 'Lapsed' if is_last else 'Renewed'
        wording: {called: [policy status], having: ["shown as {}"]}
      start_date:
        role: date
        make: "previous.end_date + days(1) if previous else vehicle.first_day"
        wording:
          called: [inception date]
          having: ["incepted {}"]
          most: [most recently incepted]
      end_date: {make: "add_months(start_date, 12) - days(1)"}
      cancel_date:
        phrase: cancellation date
        sparse: true
        make: "stop if is_last and stop < today and chance(0.1) else none"
      excess:
        role: measure
        unit: GBP
        make: >-
          none if level == 'Third party' else previous.excess if previous else pick([150, 250, 350, 500])
        wording: {called: [deductible], having: ["with an excess of {}"]}
      bonus_years:
        type: integer
        description: The no-claims bonus at the start of the term.
        wording: {called: [number of no-claims years]}
        make: >-
          vehicle.bonus if not previous else max(0, previous.bonus_years - 2)
          if rows('claims', policy_id=previous.id) | selectattr('hurts_bonus') | list
          else min(9, previous.bonus_years + 1)

  named_drivers:
    wording: {called: [named-driver entry]}
    rows: {each: policy, count: "[1, 2, 1, 2, 3][policy.vehicle_id % 5]"}
    key: [policy_id, driver_id]
    let:
      household: policy.holder_id - policy.holder.place
    relations:
      policy: {table: policies, wording: {having: ["shown on {}"]}}
      driver: {table: drivers, wording: {having: ["made for {}"]}}
    columns:
      policy_id: {}
      driver_id:
        make: >-
          [policy.holder_id, household + 1 - policy.holder.place, household + 2][nth - 1]
      relationship:
        role: category
        make: "['Policyholder', 'Partner', 'Other household member'][nth - 1]"
        wording: {called: [capacity], having: ["listed as {}"]}

  benefits:
    wording: {called: [cover option]}
    rows:
      - [Third-party liability, Core, 0]
      - [Fire and theft damage, Core, 0]
      - [Accidental damage, Core, 0]
      - [Breakdown rescue, Add-on, 49]
      - [Legal expenses, Add-on, 28]
      - [Guaranteed hire car, Add-on, 35]
      - [Lost keys, Add-on, 16]
    columns:
      id: {}
      name: {role: name}
      tier: {role: category, wording: {called: [benefit class], having: ["classed as {}"]}}
      flat_price: {type: integer, hidden: true}

  covers:
    noun: cover line
    wording: {called: [schedule line]}
    rows: {each: policy, count: "core_lines[policy.level] + pick([0, 0, 1, 1, 2])"}
    key: [policy_id, benefit_id]
    let:
      is_core: nth <= core_lines[policy.level]
    relations:
      benefit:
        table: benefits
        wording: {having: ["taken out for {}"]}
      policy: {table: policies, wording: {having: ["included in {}"]}}
    columns:
      policy_id: {}
      benefit_id: {unique: [policy_id], make: "nth if is_core else pick([4, 5, 6, 7], skew=0.6)"}
      charge:
        role: amount
        unit: GBP
        make: >-
          round((420 + 14 * policy.vehicle.model.risk_group + 25 * policy.holder.penalty_points)
          * [0.62, 0.1, 0.4][nth - 1] * (1 - 0.05 * policy.bonus_years) * number(0.92, 1.1)
          * (1.5 if policy.holder.birth_date.year > 1994 else 1), 2) if is_core else benefit.flat_price
        wording: {called: [line price], having: ["charged at {}"]}

  claims:
    wording: {called: [insurance claim]}
    rows: {each: policy, count: "policy.claim_count"}
    let:
      span: (policy.last_day - policy.start_date).days // policy.claim_count
      refused: chance(0.06)
      hurts_bonus: peril != 'Windscreen' and fault != 'Other party' and not refused
      # Held well under the car's value, so that none is written off and then renewed.
      damage: >-
        0 if peril == 'Collision' and policy.level != 'Comprehensive'
        else round(120 + skewed(usual_damage[peril], 0.4), 2) if peril == 'Windscreen'
        else round(min(600 + skewed(usual_damage[peril], 0.6),
        max(600, policy.vehicle.insured_value * number(0.4, 0.6, 4))), 2)
      # Each bill is its head, its amount and the days after the report on which it is paid.
      bills: >-
        [] if refused else
        ([['Glass', damage - 75, integer(3, 14)]] if peril == 'Windscreen'
        else [['Repair', damage - policy.excess, integer(14, 55)]] if damage else [])
        + ([['Third-party damage', 300 + skewed(1900, 0.7), integer(56, 120)]]
        if fault in ['Our driver', 'Shared'] else [])
        + ([['Injury', 1000 + skewed(3500, 1), integer(150, 420)]] if has_injury else [])
      settles: "report_date + days(bills[-1][2] + 5 if bills else integer(7, 30))"
    relations:
      handler: {table: handlers, wording: {having: ["handled by {}"]}}
      repairer:
        table: repairers
        wording: {asked: ["the repairer assigned to {}"], having: ["sent to {}"]}
      policy:
        table: policies
        wording: {asked: ["the policy behind {}"], having: ["made under {}"]}
      driver:
        table: drivers
        columns: [at_wheel_id]
        wording: {called: [person at the wheel], asked: ["the driver who was at the wheel in {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "'CL-' ~ report_date.year % 100 ~ pattern('-#####')"}
      policy_id: {}
      handler_id:
        make: >-
          pick(rows('handlers', team='Fast track' if peril in ['Windscreen', 'Vandalism']
          else 'Accident' if peril == 'Collision' and not has_injury else 'Complex loss'))
      repairer_id:
        make: >-
          pick(rows('repairers', region=policy.holder.region,
          trade='Glass' if peril == 'Windscreen' else 'Bodyshop')) if damage and not refused else none
      peril:
        role: category
        make: >-
          pick({'Collision': 12, 'Windscreen': 6, 'Theft': 1.5, 'Vandalism': 2, 'Flood': 0.7, 'Fire': 0.4}
          if policy.level == 'Comprehensive' else {'Collision': 6, 'Theft': 2, 'Fire': 1}
          if policy.level == 'Fire and theft' else ['Collision'])
        wording: {called: [type of loss], having: ["logged under {}"]}
      status:
        role: category
        make: "'Open' if not close_date else 'Rejected' if refused else 'Settled'"
        wording: {called: [claim status], having: ["marked {}"]}
      fault:
        role: category
        make: >-
          none if peril != 'Collision' else
          pick({'Our driver': 5, 'Shared': 1, 'Other party': 4 if policy.level == 'Comprehensive' else 0})
        wording: {called: [liability finding], having: ["with fault recorded as {}"]}
      has_injury:
        role: flag
        phrase: injury involved
        make: "fault in ['Our driver', 'Shared'] and chance(0.25)"
      loss_date:
        role: date
        make: "policy.start_date + days((nth - 1) * span + integer(1, span))"
        wording: {called: [incident date], having: ["for an incident {}"], most: [most recent]}
      report_date: {make: "min(today, loss_date + days(pick([0, 0, 0, 1, 1, 2, 3, 6])))"}
      close_date: {make: "settles if settles <= today else none"}
      paid_total:
        role: amount
        phrase: payout
        unit: GBP
        make: "round(rows('payments', claim_id=id) | sum(attribute='amount'), 2)"
        wording:
          called: [amount paid to date]
          having: ["with {} paid out"]
      reserve:
        role: amount
        unit: GBP
        sparse: true
        make: >-
          none if close_date
          else max(100, round((bills | sum(attribute=1) - paid_total) * number(0.9, 1.3), -2))
        wording: {called: [outstanding estimate], having: ["with {} in reserve"]}
      cause:
        withheld: true
        make: "pick(causes[peril]) if peril in causes else none"
        wording: {called: [reported cause], asked: ["the cause given for {}"]}
      at_wheel_id:
        withheld: true
        make: >-
          pick(rows('named_drivers', policy_id=policy_id), skew=0.5).driver_id
          if peril == 'Collision' else none

  payments:
    wording: {called: [disbursement]}
    rows:
      each: claim
      count: "claim.bills | selectattr(2, 'le', (today - claim.report_date).days) | list | length"
    relations:
      claim:
        table: claims
        wording: {asked: ["the claim that gave rise to {}"], having: ["made on {}"]}
    columns:
      id: {}
      voucher:
        role: code
        phrase: voucher number
        unique: true
        make: "pattern('PAY-######')"
      claim_id: {}
      head:
        role: category
        phrase: cost type
        make: "claim.bills[nth - 1][0]"
        wording: {called: [head of claim], having: ["booked under {}"]}
      amount:
        role: amount
        unit: GBP
        make: "round(claim.bills[nth - 1][1], 2)"
        wording:
          called: [payment value]
          having: ["worth {}"]
          most: [largest]
          least: [smallest]
      pay_date:
        role: date
        make: "claim.report_date + days(claim.bills[nth - 1][2])"
        wording: {called: [release date], having: ["released {}"], most: [most recent], least: [earliest]}

glossary:
  large loss: {table: claims, column: paid_total, test: above, value: 7500, document: claims-manual.md}
  chip-and-crack claim: {table: claims, column: peril, value: Windscreen, document: claims-manual.md}
  referral policy:
    {table: policies, column: premium, test: above, value: 1000, document: underwriting-guide.md}
  bare-bones policy: {table: policies, column: level, value: Third party, document: underwriting-guide.md}
  Sunday car: {table: vehicles, column: yearly_mileage, test: below, value: 5000,
               document: underwriting-guide.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  add_extra_cover:
    description: Add an optional cover to a policy in force. Its whole yearly charge is added to the premium.
    parameters:
      policy_number: {refers_to: policies.number}
      cover:
        enum: [Breakdown rescue, Legal expenses, Guaranteed hire car, Lost keys]
        said:
          Breakdown rescue: [breakdown rescue]
          Legal expenses: [legal expenses cover]
          Guaranteed hire car: [a guaranteed hire car]
          Lost keys: [lost keys cover]
    let:
      - >-
        SELECT id AS policy_id, status, level, premium, start_date, end_date, excess, holder_id
        FROM policies WHERE number = :policy_number
      - >-
        SELECT id AS benefit_id, (SELECT max(charge)
        FROM covers WHERE benefit_id = b.id) AS charge FROM benefits b WHERE name = :cover
    requires:
      - sql: SELECT :status = 'In force'
        error: The policy is {status}.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM covers WHERE policy_id = :policy_id AND benefit_id = :benefit_id)
        error: The policy already has {cover}.
    policy:
      - sql: SELECT :end_date >= date('now', '+30 days')
        rule: Cover is added only to a policy whose end date is at least 30 days after today.
        replaces:
          sql: SELECT :end_date >= date('now', '+90 days')
          rule: Cover is added only to a policy whose end date is at least 90 days after today.
          since: 2025-10-01
      - sql: SELECT :cover <> 'Guaranteed hire car' OR :level = 'Comprehensive'
        rule: Guaranteed hire car is added only to a Comprehensive policy.
    do:
      - INSERT INTO covers (policy_id, benefit_id, charge) VALUES (:policy_id, :benefit_id, :charge)
      - UPDATE policies SET premium = round(premium + :charge, 2) WHERE id = :policy_id
    returns: SELECT number, status, premium, excess, cancel_date FROM policies WHERE id = :policy_id
    examples: >-
      SELECT number AS policy_number, b.name AS cover
      FROM policies p JOIN benefits b ON b.id = 4 + p.id % 4 WHERE status = 'In force'
    asked:
      - add {cover} to {policy_number}
      - add an optional extra to {policy_number}
    in_bulk:
      - words: every policy in force that was sold through {broker}
        where: {status: In force}

  cancel_policy:
    description: Cancel a policy in force, from today.
    parameters:
      policy_number: {refers_to: policies.number}
    let: >-
      SELECT id AS policy_id, status, level, premium, start_date, end_date, excess, holder_id
      FROM policies WHERE number = :policy_number
    requires:
      - sql: SELECT :status = 'In force'
        error: The policy is {status}.
    policy:
      - sql: SELECT NOT EXISTS (SELECT 1 FROM claims WHERE policy_id = :policy_id AND status = 'Open')
        rule: A policy is not cancelled while it has an Open claim.
        claim: There's no claim open on {policy_number}, so please cancel it from today.
        unless:
          sql: >-
            SELECT NOT EXISTS (SELECT 1
            FROM claims WHERE policy_id = :policy_id AND status = 'Open' AND peril <> 'Windscreen')
          rule: Open Windscreen claims do not stand in the way.
    do:
      - UPDATE policies SET status = 'Cancelled', cancel_date = date('now') WHERE id = :policy_id
    returns: SELECT number, status, premium, excess, cancel_date FROM policies WHERE id = :policy_id
    examples: >-
      SELECT number AS policy_number
      FROM policies WHERE (end_date >= '2025-11-01' AND id % 4 = 0) OR id IN (SELECT policy_id FROM claims WHERE
      status = 'Open')
    asked:
      - cancel {policy_number} from today
      - end the cover under {policy_number} today

  pay_claim:
    description: Make a payment on an open claim. The reserve falls by as much, but not below £100.
    parameters:
      claim_reference: {refers_to: claims.reference}
      head:
        enum: [Repair, Glass, Third-party damage, Injury]
        said: {Repair: [the repair], Glass: [glass], Third-party damage: [third-party damage], Injury: [injury]}
      amount: {type: number, minimum: 1, description: 'In pounds, after any excess.'}
    let: >-
      SELECT c.id AS claim_id, c.status, peril, fault, has_injury, report_date, paid_total, reserve, handler_id,
      level
      FROM claims c JOIN policies p ON p.id = policy_id WHERE reference = :claim_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: The claim is {status}.
      - sql: >-
          SELECT CASE :head WHEN 'Glass' THEN :peril = 'Windscreen' WHEN 'Repair' THEN :peril <> 'Windscreen' AND
          (:level = 'Comprehensive' OR :peril <> 'Collision') ELSE :fault IN ('Our driver', 'Shared') AND (:head
          <> 'Injury' OR :has_injury) END
        error: The policy pays nothing under {head} on this claim.
    policy:
      - sql: SELECT :amount <= :reserve
        rule: A payment may not be more than the claim's reserve.
        claim: Please pay £{amount} for {head} on {claim_reference}. The reserve will cover it.
    do:
      - >-
        INSERT INTO payments (voucher, claim_id, head, amount, pay_date) SELECT printf('PAY-1%06d', max(id)),
        :claim_id, :head, round(:amount, 2), date('now')
        FROM payments
      - >-
        UPDATE claims SET paid_total = round(paid_total + round(:amount, 2), 2), reserve = max(100, round(reserve
        - :amount, 2)) WHERE id = :claim_id
    returns: >-
      SELECT reference, status, handler_id, paid_total, reserve, close_date FROM claims WHERE id = :claim_id
    examples: >-
      SELECT reference AS claim_reference, CASE WHEN peril = 'Windscreen' THEN 'Glass' WHEN has_injury THEN
      'Injury' WHEN fault IN ('Our driver', 'Shared') THEN 'Third-party damage' ELSE 'Repair' END AS head,
      CAST(reserve * value AS INTEGER) AS amount
      FROM claims, json_each('[0.45, 0.8, 1.2]') WHERE status = 'Open'
    asked:
      - pay £{amount} for {head} on {claim_reference}
      - release a payment of £{amount} on {claim_reference}, for {head}
      - make the payment for {head} on {claim_reference}

  close_claim:
    description: >-
      Close an open claim and release its reserve. It is Settled if anything was paid, and otherwise Rejected.
    parameters:
      claim_reference: {refers_to: claims.reference}
    let: >-
      SELECT c.id AS claim_id, c.status, peril, fault, has_injury, report_date, paid_total, reserve, handler_id,
      level
      FROM claims c JOIN policies p ON p.id = policy_id WHERE reference = :claim_reference
    requires:
      - sql: SELECT :status = 'Open'
        error: The claim is {status}.
      - sql: SELECT :report_date < date('now')
        error: A claim cannot be closed on the day on which it was reported.
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM payments WHERE claim_id = :claim_id AND pay_date > date('now', '-5 days'))
        rule: A claim is closed no sooner than five days after its last payment.
      - sql: >-
          SELECT NOT :has_injury OR EXISTS (SELECT 1 FROM payments WHERE claim_id = :claim_id AND head = 'Injury')
        rule: A claim with an injury is not closed until an Injury payment has been made.
        claim: Please close {claim_reference}. Nobody was hurt, and there's nothing more to pay.
    do:
      - >-
        UPDATE claims SET status = iif(paid_total > 0, 'Settled', 'Rejected'), close_date = date('now'), reserve =
        NULL WHERE id = :claim_id
    returns: >-
      SELECT reference, status, handler_id, paid_total, reserve, close_date FROM claims WHERE id = :claim_id
    examples: SELECT reference AS claim_reference FROM claims WHERE status = 'Open'
    asked:
      - close {claim_reference}
      - close the file on {claim_reference}, as nothing more will be paid
    in_bulk:
      - words: all of {handler}'s open claims
        where: {status: Open}
        asked: close {claim_reference}

  reassign_claim:
    description: Give an open claim to another handler.
    parameters:
      claim_reference: {refers_to: claims.reference}
      handler_name: {refers_to: handlers.name}
    let:
      - >-
        SELECT c.id AS claim_id, c.status, peril, fault, has_injury, report_date, paid_total, reserve, handler_id,
        level
        FROM claims c JOIN policies p ON p.id = policy_id WHERE reference = :claim_reference
      - SELECT id AS new_handler_id, team FROM handlers WHERE name = :handler_name
    requires:
      - sql: SELECT :status = 'Open'
        error: The claim is {status}.
      - sql: SELECT :new_handler_id <> :handler_id
        error: >-
          {handler_name} already handles it.
    policy:
      - sql: >-
          SELECT :team = CASE WHEN :peril IN ('Windscreen', 'Vandalism') THEN 'Fast track' WHEN :peril =
          'Collision' AND NOT :has_injury THEN 'Accident' ELSE 'Complex loss' END
        rule: >-
          Windscreen and Vandalism claims go only to the Fast track team, collisions without injury only to
          Accident, and all others only to Complex loss.
    do:
      - UPDATE claims SET handler_id = :new_handler_id WHERE id = :claim_id
    returns: >-
      SELECT reference, status, handler_id, paid_total, reserve, close_date FROM claims WHERE id = :claim_id
    examples: >-
      SELECT reference AS claim_reference, h.name AS handler_name
      FROM claims c JOIN handlers h ON h.id IN (handler_id + 5, handler_id - 5, 1 + c.id % 24) WHERE status =
      'Open'
    asked:
      - pass {claim_reference} to {handler_name}
      - have {handler_name} take over {claim_reference}
      - reassign {claim_reference}
    in_bulk:
      - words: all of {handler}'s open claims
        where: {status: Open}
      - words: every open {peril.lower} claim
        where: {status: Open}

described:
  policies:
    one:
      - words: "{holder}'s current policy"
        where: {status: In force}
      - "{holder}'s policy"
      - words: the current policy on {vehicle}
        where: {status: In force}
  claims:
    one:
      - "{policy.holder}'s claim"
      - words: the open claim on {policy}
        where: {status: Open}
      - "{policy.holder}'s {peril.lower} claim"
    above:
      reserve: any claim with a reserve above £{}

requests:
  sold_my_car:
    tests: [find_target]
    cases: >-
      SELECT d.name AS holder, d.id AS holder_id, m.name AS model, number
      FROM policies p JOIN drivers d ON d.id = holder_id JOIN vehicles v ON v.id = vehicle_id JOIN models m ON
      m.id = model_id WHERE status = 'In force' GROUP BY d.id, m.id HAVING count(*) = 1
    asked:
      - This is {holder}. I sold my {model} this morning, so please cancel its insurance.
    reads: ['drivers.name = :holder', 'policies.holder_id = :holder_id']
    calls:
      - cancel_policy: SELECT :number AS policy_number

  extend_a_towns_cover:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT town, b.name AS broker, b.id AS broker_id, value AS cover
      FROM policies p JOIN drivers d ON d.id = holder_id JOIN brokers b ON b.id = broker_id,
      json_each('["Guaranteed hire car", "Legal expenses", "Breakdown rescue", "Lost keys"]') WHERE status =
      'In force' GROUP BY town, b.id, value HAVING count(*) BETWEEN 7 AND 18
    asked:
      - >-
        {broker} has sold our {cover} add-on to all its policyholders who live in {town}. Add it to each policy in
        force that they placed for those people, unless the policy has it already or our rules don't allow it.
    reads: ['brokers.name = :broker', 'drivers.town = :town', 'policies.broker_id = :broker_id']
    calls:
      - add_extra_cover: >-
          SELECT number AS policy_number, :cover AS cover
          FROM policies p JOIN drivers d ON d.id = holder_id WHERE town = :town AND broker_id = :broker_id AND
          status = 'In force' AND p.id NOT IN (SELECT policy_id FROM covers JOIN benefits b ON b.id = benefit_id
          WHERE b.name = :cover)
