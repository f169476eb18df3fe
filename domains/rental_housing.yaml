version: 1
catalogue: 1
title: Rental housing
topic: property
description: The flats, leases, rent ledger and repairs of Larkfield Lettings, a fictional landlord.
dashboard:
  size: 178
  omit:
    - rank_buildings_by_storey_count_for_manager
    - count_buildings_per_build_year
    - percent_of_buildings_by_build_year
    - get_building_with_max_storey_count_by_manager
    - get_ratio_of_buildings_by_build_year
    - get_average_storey_count_by_manager
    - list_buildings_by_build_year_and_manager
    - rank_managers_by_average_storey_count
    - get_total_floor_area_by_layout_and_building
    - percent_of_leases_by_status_within_flat
    - compare_lease_count_by_flat
    - list_leases_by_start_year_status_and_flat
    - get_average_monthly_rent_by_status_and_flat
    - count_leases_by_start_year_status_and_flat
    - list_leases_by_end_year_status_and_flat_manager
    - count_leases_by_status_and_flat
    - percent_of_tenants_by_birth_year
    - count_signatories_by_tenant_and_lease_flat
    - rank_lease_flats_by_signatory_count
    - percent_of_signatories_by_lease_status
    - percent_of_rent_charges_by_method_within_lease
    - rank_leases_by_rent_charge_count
    - get_total_amount_paid_by_lease_start_date_range
    - list_rent_charges_above_average_amount_paid
    - count_rent_charges_by_method_and_lease_flat
    - compare_rent_charge_count_by_lease
    - list_rent_charges_by_due_year_method_and_lease
    - percent_of_rent_charges_by_lease_flat_layout
    - count_rent_charges_by_due_year_method_and_lease
    - list_rent_charges_by_method_and_lease
    - list_repairs_by_priority_contractor_and_flat
    - count_repairs_by_priority_contractor_and_flat
    - percent_of_repairs_by_priority_within_flat
    - list_repairs_by_priority_report_year_and_flat
    - get_average_storey_count
    - rank_leases_by_term_for_flat_manager
    - get_lease_with_max_term_by_flat_building
    - percent_of_signatories_by_tenant_employment
    - list_tenants_by_employment_and_birth_year
    - rank_leases_by_arrears_balance_for_flat
    - count_repairs_by_contractor_and_flat

constants:
  today: 2025-12-31
  rent_levels: {Canal Quarter: 1.2, Old Market: 1.3, Station Fields: 1.0, Brickhill: 0.8, Westmoor: 0.9}
  trade_styles:
    Plumbing: [Plumbing, Plumbing & Drainage]
    Heating: [Heating, Boiler Care]
    Electrical: [Electrical, Electrics]
    Joinery: [Joinery, Carpentry & Locks]
    Damp and mould: [Damp Proofing, Preservation]
  # The fault, its priority and its usual cost.
  faults:
    Plumbing:
      - [Dripping kitchen tap, Routine, 70]
      - [Blocked toilet, Urgent, 110]
      - [Burst pipe under bath, Emergency, 340]
      - [Shower draining slowly, Routine, 85]
    Heating:
      - [No heating or hot water, Emergency, 290]
      - [Boiler losing pressure, Urgent, 160]
      - [Cold bedroom radiator, Routine, 95]
    Electrical:
      - [Dead kitchen sockets, Urgent, 130]
      - [Total loss of power, Emergency, 220]
      - [Noisy extractor fan, Routine, 120]
    Joinery:
      - [Front door will not lock, Emergency, 150]
      - [Window will not close, Urgent, 115]
      - [Loose cupboard door, Routine, 55]
    Damp and mould:
      - [Mould on bedroom wall, Urgent, 380]
      - [Damp patch below window, Routine, 260]

tables:
  managers:
    wording: {called: [housing officer], person: true}
    rows: 8
    relations:
      office:
        table: buildings
        wording: {asked: ["the block that houses the office of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email: {role: code, make: "slug(name, '.') ~ '@larkfield.example'", wording: {called: [work e-mail]}}
      hire_date:
        role: date
        make: "day('2009-01-05', '2022-10-31')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      surgery_day:
        withheld: true
        make: "pick(['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'])"
        wording: {asked: ["the weekday of the surgery held by {}"]}
      office_id: {withheld: true, make: "pick(rows('buildings'))"}

  buildings:
    wording: {called: [block]}
    rows: 22
    relations:
      manager:
        table: managers
        wording: {asked: ["the housing officer in charge of {}"], having: ["managed by {}"]}
      keyholder:
        table: contractors
        wording: {asked: ["the firm that is the keyholder for {}"]}
    let:
      per_floor: integer(2, 4)
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('last_name', 'en_GB') ~ pick([' House', ' Court', ' Mansions', ' Lodge', ' Place'])"
      district:
        role: category
        make: "pick(rent_levels | list)"
        wording: {called: [part of town], having: ["situated in {}"]}
      build_year:
        role: year
        make: "integer(1905, 2020)"
        wording: {called: [year of construction], having: ["built {}"], most: [newest], least: [oldest]}
      storeys:
        role: measure
        type: integer
        phrase: storey count
        make: "pick([2, 3, 3, 4, 4, 5, 6])"
        wording: {called: [number of storeys], having: ["with {} storeys"], most: [tallest]}
      is_lift_served: {role: flag, make: "storeys > 4 or storeys > 2 and build_year > 1990"}
      manager_id: {make: "n if n <= rows('managers') | length else pick(rows('managers'))"}
      former_site:
        withheld: true
        unique: true
        make: >-
          fake('last_name', 'en_GB')
          ~ pick([' Brewery', ' Tannery', ' Dairy', ' Ropeworks', ' Timber Yard', ' Laundry'])
        wording:
          called: [former site occupier]
          asked: ["the business that once stood on the site of {}"]
      keyholder_id: {withheld: true, make: "pick(rows('contractors'))"}

  flats:
    wording: {called: [apartment]}
    rows: {each: building, count: building.storeys * building.per_floor}
    relations:
      building:
        table: buildings
        wording: {asked: ["the block that contains {}"], having: ["located in {}"]}
    let:
      # Lettings in whole months from January 2023: the term of each, and the void after it.
      terms: "[pick([12, 12, 18, 24]), pick([6, 12, 12, 24]), pick([6, 12, 12]), 12, 12]"
      voids: "[pick([0, 0, 1, 2]), pick([0, 0, 1, 3]), pick([0, 0, 1, 2]), pick([0, 1])]"
      first: integer(1, 12)
      starts: >-
        [first, first + terms[0] + voids[0], first + terms[:2] | sum + voids[:2] | sum,
        first + terms[:3] | sum + voids[:3] | sum, first + terms[:4] | sum + voids | sum]
      base_rent: (420 + floor_area * 8.5) * rent_levels[building.district] * number(0.95, 1.05)
    columns:
      id: {}
      name: {role: name, make: "nth ~ ' ' ~ building.name"}
      building_id: {}
      floor: {type: integer, make: "(nth - 1) // building.per_floor"}
      layout:
        role: category
        make: "pick({'Studio': 1, 'One-bed': 4, 'Two-bed': 5, 'Three-bed': 1.5})"
        wording: {called: [bedroom layout], having: ["with a {} layout"]}
      floor_area:
        role: amount
        type: integer
        unit: sq m
        make: "{'Studio': 32, 'One-bed': 47, 'Two-bed': 66, 'Three-bed': 86}[layout] * number(0.88, 1.15)"
        wording:
          called: [internal area]
          having: ["with {} of living space"]
          most: [most spacious]
      energy_rating:
        role: category
        make: "pick(['B', 'B', 'C'] if building.build_year > 1995 else ['C', 'D', 'D', 'E'])"
        wording: {called: [EPC band], having: ["with an EPC rating of {}"]}
      is_vacant: {role: flag, make: "rows('leases', flat_id=id)[-1].end_date < today"}
      stopcock_location:
        withheld: true
        make: >-
          pick(['under the kitchen sink', 'behind the bath panel', 'in the hall cupboard',
          'beside the boiler'])
        wording: {asked: ["the location of the stopcock in {}"]}

  leases:
    wording: {called: [tenancy, rental agreement]}
    rows: {each: flat, count: "flat.starts | select('lt', 36) | list | length"}
    relations:
      flat:
        table: flats
        wording: {asked: ["the apartment let under {}"], having: ["granted on {}"]}
    let:
      newcomers: >-
        0 if is_renewal else
        pick({'Studio': [1], 'One-bed': [1, 1, 2], 'Two-bed': [1, 2, 2], 'Three-bed': [2, 3]}[flat.layout])
      household: previous.household if is_renewal else rows('tenants', first_lease_id=id)
      strain: pick([0.005, 0.005, 0.005, 0.03, 0.2])
      first_month: max(flat.starts[nth - 1], 12)
      months: min(flat.starts[nth - 1] + term, 36) - first_month
      method: previous.method if is_renewal else pick(['Direct debit', 'Standing order', 'Card'], skew=0.8)
    columns:
      id: {}
      reference: {role: code, make: "'L%d-%04d' % (start_date.year % 100, n)"}
      flat_id: {}
      start_date:
        role: date
        make: "add_months('2023-01-01', flat.starts[nth - 1])"
        wording: {called: [commencement date], having: ["begun {}"], most: [most recently begun]}
      end_date:
        role: date
        make: "add_months(start_date, term) - days(1)"
        wording: {called: [expiry date], having: ["with an expiry date {}"]}
      monthly_rent:
        role: measure
        type: integer
        unit: GBP
        make: "5 * round(flat.base_rent * (1 + 0.004 * flat.starts[nth - 1]) / 5)"
        wording: {called: [agreed rent], having: ["let for {} a month"], most: [dearest], least: [cheapest]}
      arrears:
        role: amount
        unit: GBP
        phrase: arrears balance
        make: "rows('rent_ledger', lease_id=id)[-1].balance"
        wording: {called: [amount of unpaid rent], having: ["in arrears by {}"]}
      term:
        role: measure
        type: integer
        unit: months
        make: "flat.terms[nth - 1]"
        wording: {called: [fixed term], having: ["with a fixed term of {}"]}
      deposit:
        role: amount
        type: integer
        unit: GBP
        make: "previous.deposit if is_renewal else monthly_rent * 60 // 52"
        wording: {called: [tenancy deposit], having: ["with a deposit of {}"]}
      status:
        role: category
        make: "'Current' if end_date >= today else 'Ended'"
        wording: {called: [tenancy status], having: ["marked {}"]}
      is_renewal: {role: flag, make: "nth > 1 and flat.voids[nth - 2] == 0 and chance(0.85)"}

  tenants:
    wording: {called: [renter], person: true}
    rows: {each: first_lease, count: first_lease.newcomers}
    relations:
      first_lease: leases
      interviewer:
        table: managers
        wording: {asked: ["the housing officer who interviewed {}"]}
    let:
      locale: pick(['en_GB', 'en_GB', 'en_IE'])
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email: {role: code, make: "slug(name, '.') ~ n ~ '@example.net'", wording: {called: [contact e-mail]}}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      first_lease_id: {hidden: true}
      employment:
        role: category
        make: "pick({'Employed': 13, 'Self-employed': 3, 'Student': 2, 'Retired': 2})"
        wording: {called: [employment status], having: ["registered as {}"]}
      birth_year:
        role: year
        make: >-
          integer(1941, 1957) if employment == 'Retired' else integer(1999, 2004) if employment == 'Student'
          else integer(1964, 2001)
        wording: {called: [year of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      interviewer_id: {withheld: true, make: "pick(rows('managers')) if nth == 1 else none"}

  lease_tenants:
    noun: signatory
    plural: signatories
    wording: {called: [signatory record]}
    rows: {each: lease, count: "lease.household | length"}
    key: [lease_id, tenant_id]
    relations:
      lease: {table: leases, wording: {having: ["named on {}"]}}
      tenant:
        table: tenants
        wording: {having: ["recorded for {}"]}
    columns:
      lease_id: {}
      tenant_id: {make: "lease.household[nth - 1]"}
      is_lead: {role: flag, make: "nth == 1"}

  rent_ledger:
    noun: rent charge
    plural: rent charges
    description: One month of a lease's rent account. The ledger opens in January 2024.
    wording: {called: [ledger line]}
    rows: {each: lease, count: lease.months}
    key: [lease_id, due_date]
    relations:
      lease: {table: leases, wording: {having: ["raised under {}"]}}
    let:
      brought_forward: previous.balance if previous else 0
    columns:
      lease_id: {}
      due_date:
        role: date
        make: "add_months('2023-01-01', lease.first_month + nth - 1)"
        wording: {called: [rent due date], having: ["due {}"]}
      amount_paid:
        role: amount
        unit: GBP
        make: >-
          round(amount_due * pick([0, 0.5, 0.75])) if chance(lease.strain)
          else amount_due + min(brought_forward, pick([0, 100, 250, 5000]))
        wording: {called: [sum received], having: ["with {} received"]}
      amount_due:
        role: amount
        unit: GBP
        make: lease.monthly_rent
        wording: {called: [rent charged], having: ["with {} charged"]}
      balance:
        role: measure
        unit: GBP
        make: "brought_forward + amount_due - amount_paid"
        wording: {called: [sum carried forward], having: ["with {} carried forward"]}
      method:
        role: category
        make: "lease.method if amount_paid else none"
        wording: {called: [payment method], having: ["paid by {}"]}

  contractors:
    wording: {called: [maintenance firm]}
    rows: 15
    relations:
      sponsor:
        table: managers
        wording: {asked: ["the housing officer who sponsored {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('last_name', 'en_GB') ~ ' ' ~ pick(trade_styles[trade])"}
      trade:
        role: category
        make: "(faults | list)[n - 1] if n <= 5 else pick(faults | list, skew=0.5)"
        wording: {called: [speciality], having: ["approved for {} work"]}
      hourly_rate:
        role: measure
        type: integer
        unit: GBP
        make: "integer(34, 62)"
        wording: {called: [labour rate], having: ["paid {} an hour"]}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      sponsor_id: {withheld: true, make: "pick(rows('managers'))"}

  repairs:
    wording: {called: [maintenance job]}
    rows: 850
    relations:
      contractor:
        table: contractors
        wording: {asked: ["the firm that was given {}"], having: ["assigned to {}"]}
      flat:
        table: flats
        wording: {asked: ["the apartment that needed {}"], having: ["raised for {}"]}
    let:
      kind: >-
        pick({'Plumbing': 6, 'Heating': 4 + 3 * season(report_date, 1), 'Electrical': 3, 'Joinery': 3,
        'Damp and mould': 1.5 + season(report_date, 1)})
      problem: pick(faults[kind])
      finish: >-
        report_date + days(round(skewed({'Emergency': 0.6, 'Urgent': 4, 'Routine': 17}[priority], 0.6)))
    columns:
      id: {}
      job_number: {role: code, make: "'RJ-%d-%04d' % (report_date.year % 100, n)"}
      flat_id: {make: "pick(rows('flats'), skew=0.2)"}
      contractor_id: {make: "pick(rows('contractors', trade=kind), skew=0.5)"}
      fault: {make: "problem[0]"}
      priority:
        role: category
        make: "problem[1]"
        wording: {called: [urgency], having: ["classed as {}"]}
      report_date:
        role: date
        make: "date('2024-01-02') + days(n * 729 // (rows('repairs') | length))"
        wording:
          called: [notification date]
          having: ["reported {}"]
          most: [most recently reported]
      finish_date:
        role: date
        make: "finish if finish <= today else none"
        wording: {called: [completion date], having: ["completed {}"]}
      cost:
        role: amount
        unit: GBP
        make: "round(problem[2] * number(0.75, 1.5, 4), 2) if finish_date else none"
        wording: {called: [invoiced amount], having: ["invoiced for {}"], most: [costliest]}
      is_open: {role: flag, make: "finish_date is none"}

glossary:
  stage-two lease: {table: leases, column: arrears, test: above, value: 1000, document: rent-policy.md}
  premium let: {table: leases, column: monthly_rent, test: above, value: 1400, document: rent-policy.md}
  red-card repair: {table: repairs, column: priority, value: Emergency, document: repairs-handbook.md}
  sign-off job: {table: repairs, column: cost, test: above, value: 300, document: repairs-handbook.md}
  retrofit flat: {table: flats, column: energy_rating, value: E, document: repairs-handbook.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  record_rent_payment:
    description: >-
      Record a card payment towards a lease's arrears. It is added to the latest line of the ledger.
    parameters:
      lease_reference: {refers_to: leases.reference}
      amount: {type: integer, minimum: 1, description: In whole pounds.}
    let: SELECT id AS lease_id, arrears FROM leases WHERE reference = :lease_reference
    requires:
      - sql: SELECT :amount <= :arrears
        error: The lease is only £{arrears} in arrears.
    policy:
      - sql: SELECT :amount >= 100
        rule: A payment towards arrears is accepted only if it is at least £100.
        unless:
          sql: SELECT :amount = :arrears
          rule: A payment that clears the lease's arrears is accepted whatever its size.
    do:
      - UPDATE leases SET arrears = arrears - :amount WHERE id = :lease_id
      - >-
        UPDATE rent_ledger SET amount_paid = amount_paid + :amount, balance = balance - :amount, method =
        coalesce(method, 'Card')
        WHERE lease_id = :lease_id AND due_date = (SELECT max(due_date) FROM rent_ledger WHERE lease_id =
        :lease_id)
    returns: SELECT reference, arrears FROM leases WHERE id = :lease_id
    examples: >-
      SELECT reference AS lease_reference, CASE id % 4 WHEN 0 THEN 60 WHEN 1 THEN 150 WHEN 2 THEN 200 ELSE 250
      END AS amount FROM leases WHERE arrears > 0
    asked:
      - record a card payment of £{amount} towards the arrears on {lease_reference}
      - put £{amount}, paid by card today, against the arrears on {lease_reference}
      - record today's card payment towards the arrears on {lease_reference}

  renew_lease:
    description: >-
      Renew a current lease for the same tenants, from the day after it ends. The new lease is marked Signed.
    parameters:
      lease_reference: {refers_to: leases.reference}
      term: {type: integer, description: "In months: 6, 12, 18 or 24."}
      rent_increase:
        type: integer
        minimum: 0
        description: In pounds a month, on top of the present rent.
    let: >-
      SELECT id AS lease_id, flat_id, status, end_date, monthly_rent, arrears, deposit, is_renewal FROM leases
      WHERE reference = :lease_reference
    requires:
      - sql: SELECT :status = 'Current'
        error: Lease {lease_reference} is {status}, and only a current lease can be renewed.
      - sql: SELECT :term IN (6, 12, 18, 24)
        error: A lease runs for 6, 12, 18 or 24 months.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM leases WHERE flat_id = :flat_id AND start_date > :end_date)
        error: The flat already has a later lease.
    policy:
      - sql: SELECT :arrears = 0
        rule: A lease with any arrears of its own is not renewed.
        claim: >-
          The rent on {lease_reference} is fully paid up. Please renew it for {term} months, at
          £{rent_increase} a month more.
        unless:
          sql: SELECT :is_renewal AND :arrears <= 500
          rule: A lease that is itself a renewal may be renewed with arrears of up to £500.
      - sql: SELECT :rent_increase * 100 <= :monthly_rent * 4
        rule: On a renewal, the monthly rent rises by at most 4 percent.
        replaces:
          sql: SELECT :rent_increase * 100 <= :monthly_rent * 6
          rule: On a renewal, the monthly rent rises by at most 6 percent.
          since: 2025-09-15
    do:
      - >-
        INSERT INTO leases (reference, flat_id, start_date, end_date, monthly_rent, arrears, term, deposit,
        status, is_renewal)
        VALUES (printf('L%s-9%03d', substr(date(:end_date, '+1 day'), 3, 2), :lease_id), :flat_id,
        date(:end_date, '+1 day'), date(:end_date, '+1 day', :term || ' months', '-1 day'), :monthly_rent +
        :rent_increase, 0, :term, :deposit, 'Signed', 1) RETURNING id AS new_id
      - >-
        INSERT INTO lease_tenants (lease_id, tenant_id, is_lead) SELECT :new_id, tenant_id, is_lead
        FROM lease_tenants WHERE lease_id = :lease_id
    returns: >-
      SELECT reference, flat_id, start_date, end_date, monthly_rent, arrears, term, deposit, status,
      is_renewal FROM leases WHERE id = :new_id
    examples: >-
      SELECT reference AS lease_reference, CASE id % 5 WHEN 0 THEN 6 WHEN 1 THEN 12 WHEN 2 THEN 12 WHEN 3 THEN
      18 ELSE 24 END AS term, CASE id % 3 WHEN 0 THEN 20 WHEN 1 THEN 30 ELSE 45 END AS rent_increase
      FROM leases WHERE status = 'Current' OR id % 25 = 0
    asked:
      - renew {lease_reference} for {term} months, with the monthly rent up by £{rent_increase}
      - renew {lease_reference} for {term} months at £{rent_increase} a month more
      - renew {lease_reference} at £{rent_increase} a month more
    in_bulk:
      - words: every current lease that ends in {end_date.month}
        where: {status: Current}

  report_repair:
    description: Raise a repair today, and give it to a contractor. The fault decides its priority.
    parameters:
      flat_name: {refers_to: flats.name}
      fault:
        enum:
          - Dripping kitchen tap
          - Blocked toilet
          - No heating or hot water
          - Dead kitchen sockets
          - Loose cupboard door
          - Mould on bedroom wall
        said:
          Dripping kitchen tap: [a dripping kitchen tap]
          Blocked toilet: [a blocked toilet]
          No heating or hot water: [a loss of heating and hot water]
          Dead kitchen sockets: [dead kitchen sockets]
          Loose cupboard door: [a loose cupboard door]
          Mould on bedroom wall: [mould on the bedroom wall]
      contractor_name: {refers_to: contractors.name}
    let:
      - SELECT id AS flat_id FROM flats WHERE name = :flat_name
      - SELECT id AS contractor_id, trade, hourly_rate FROM contractors WHERE name = :contractor_name
      - >-
        SELECT r.priority, c.trade AS needed FROM repairs r JOIN contractors c ON c.id = r.contractor_id
        WHERE fault = :fault LIMIT 1
    requires:
      - sql: SELECT :trade = :needed
        error: That fault needs a contractor approved for {needed}.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM repairs WHERE flat_id = :flat_id AND fault = :fault AND is_open)
        error: The flat already has an open repair for that fault.
    policy:
      - sql: SELECT :priority <> 'Routine' OR :hourly_rate <= 50
        rule: >-
          A repair of a fault that is classed as Routine is raised only with a contractor who charges at most
          £50 an hour.
    do:
      - >-
        INSERT INTO repairs (job_number, flat_id, contractor_id, fault, priority, report_date, is_open)
        VALUES (printf('RJ-25-9%03d%02d', :flat_id, (SELECT count(*) FROM repairs WHERE flat_id = :flat_id)),
        :flat_id, :contractor_id, :fault, :priority, date('now'), 1) RETURNING id AS new_id
    returns: >-
      SELECT job_number, flat_id, contractor_id, fault, priority, report_date, is_open FROM repairs
      WHERE id = :new_id
    examples: >-
      SELECT f.name AS flat_name, fault, c.name AS contractor_name
      FROM repairs r JOIN flats f ON f.id = r.flat_id JOIN contractors c ON c.id = r.contractor_id
      WHERE fault IN ('Dripping kitchen tap', 'Blocked toilet', 'No heating or hot water',
      'Dead kitchen sockets', 'Loose cupboard door', 'Mould on bedroom wall')
    asked:
      - raise a repair job with {contractor_name.bare} for {fault} at {flat_name}
      - send {contractor_name.bare} to {flat_name} to deal with {fault}
      - send {contractor_name.bare} to do a repair at {flat_name}

  complete_repair:
    description: Record that an open repair was finished today, with its cost.
    parameters:
      job_number: {refers_to: repairs.job_number}
      cost: {type: number, minimum: 1, description: In pounds.}
    let: >-
      SELECT r.is_open, r.priority FROM repairs r JOIN contractors c ON c.id = r.contractor_id
      WHERE job_number = :job_number
    requires:
      - sql: SELECT :is_open
        error: Repair {job_number} is already finished.
    policy:
      - sql: SELECT :cost <= 300
        rule: A repair that cost more than £300 is closed only by a manager who has seen photographs.
        unless:
          sql: SELECT :priority = 'Emergency'
          rule: An Emergency repair may be closed at any cost, and its photographs follow.
    do:
      - >-
        UPDATE repairs SET finish_date = date('now'), cost = round(:cost, 2), is_open = 0
        WHERE job_number = :job_number
    returns: SELECT job_number, finish_date, cost, is_open FROM repairs WHERE job_number = :job_number
    examples: >-
      SELECT job_number, n + id % 9 * 5 AS cost
      FROM repairs, (SELECT 85 AS n UNION SELECT 190 UNION SELECT 320) WHERE is_open OR id % 300 = 0
    asked:
      - close {job_number} at a cost of £{cost}
      - mark {job_number} as finished today, at a cost of £{cost}
      - mark {job_number} as finished today

  reassign_repair:
    description: Give an open repair to another contractor in the same trade.
    parameters:
      job_number: {refers_to: repairs.job_number}
      contractor_name: {refers_to: contractors.name}
    let:
      - >-
        SELECT r.is_open, r.priority, r.contractor_id AS old_id, c.trade AS old_trade, c.hourly_rate AS
        old_rate FROM repairs r JOIN contractors c ON c.id = r.contractor_id WHERE job_number = :job_number
      - SELECT id AS new_contractor_id, trade, hourly_rate FROM contractors WHERE name = :contractor_name
    requires:
      - sql: SELECT :is_open
        error: Repair {job_number} is already finished.
      - sql: SELECT :trade = :old_trade AND :new_contractor_id <> :old_id
        error: The job needs a different contractor approved for {old_trade}.
    policy:
      - sql: SELECT :priority <> 'Routine' OR :hourly_rate <= :old_rate
        rule: A Routine repair is not moved to a contractor with a higher hourly rate.
        claim: >-
          Please hand {job_number} over to {contractor_name.bare}, who charge no more than the present firm.
    do:
      - UPDATE repairs SET contractor_id = :new_contractor_id WHERE job_number = :job_number
    returns: SELECT job_number, contractor_id FROM repairs WHERE job_number = :job_number
    examples: >-
      SELECT job_number, n.name AS contractor_name
      FROM repairs r JOIN contractors o ON o.id = r.contractor_id JOIN contractors n ON n.trade = o.trade AND
      n.id <> o.id WHERE is_open OR r.id % 300 = 0
    asked:
      - reassign {job_number} to {contractor_name.bare}
      - hand {job_number} over to {contractor_name.bare}

described:
  repairs:
    named: repair job {}
    one:
      - words: the open repair at {flat}
        where: {is_open: 1}
      - the {report_date.latest} repair at {flat}
      - the repair reported at {flat} on {report_date}
  leases:
    one:
      - words: the current lease for {flat}
        where: {status: Current}
    above:
      monthly_rent: any lease with a rent above £{} a month

requests:
  stay_on:
    tests: [find_target]
    cases: >-
      SELECT t.name AS tenant, t.id AS tenant_id, l.reference, CASE l.id % 3 WHEN 0 THEN 6 WHEN 1 THEN 12 ELSE
      24 END AS term, 20 + l.id % 4 * 5 AS rise
      FROM tenants t JOIN lease_tenants s ON s.tenant_id = t.id JOIN leases l ON l.id = s.lease_id
      WHERE s.is_lead AND l.status = 'Current' AND l.end_date < '2026-06-01'
    asked:
      - >-
        This is {tenant}. I'd like to stay on for another {term} months when my lease runs out, and I accept
        the extra £{rise} a month. Please renew it.
    reads: ["tenants.name = :tenant", "lease_tenants.tenant_id = :tenant_id", "leases.reference = :reference"]
    calls:
      - renew_lease: SELECT :reference AS lease_reference, :term AS term, :rise AS rent_increase

  renew_a_building:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT b.name AS building, b.id AS building_id, last_day, 5 * CAST(avg(monthly_rent) * 0.007 AS INTEGER)
      AS rise, 'Current' AS current_status
      FROM leases l JOIN flats f ON f.id = l.flat_id JOIN buildings b ON b.id = f.building_id JOIN (SELECT
      '2026-06-30' AS last_day UNION SELECT '2026-10-31') ON end_date <= last_day WHERE l.status = 'Current'
      GROUP BY b.id, last_day HAVING count(*) BETWEEN 6 AND 16
    asked:
      - >-
        Everyone at {building} whose current lease ends on or before {last_day} has agreed to another year at
        £{rise} a month more. Draw up the renewals that our rules allow, and leave the rest.
    reads:
      - buildings.name = :building
      - flats.building_id = :building_id
      - leases.status = :current_status
    calls:
      - renew_lease: >-
          SELECT reference AS lease_reference, 12 AS term, :rise AS rent_increase
          FROM leases l JOIN flats f ON f.id = l.flat_id
          WHERE building_id = :building_id AND status = 'Current' AND end_date <= :last_day
