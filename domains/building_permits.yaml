version: 1
catalogue: 1
title: Building permits
topic: government
description: The parcels, permits, plan reviews and inspections of Alder Quay, a fictional city, since 2023.
dashboard:
  size: 158
  omit:
    - compare_fee_count_by_permit
    - count_inspections_by_inspector_and_permit
    - count_inspections_by_stage_inspector_and_permit
    - count_permits_by_contractor_and_parcel
    - count_permits_by_work_type_status_and_parcel
    - count_plan_reviews_by_examiner_and_permit
    - get_average_turnaround_by_examiner_and_permit
    - get_permit_with_max_total_fees_by_parcel
    - get_ratio_of_inspections_by_inspector_position
    - get_total_inspection_duration_by_permit_parcel
    - list_fees_by_type_billing_year_and_permit
    - list_permits_by_work_type_contractor_and_parcel
    - percent_of_fees_by_permit_contractor_trade
    - percent_of_fees_by_type_within_permit_parcel
    - percent_of_inspections_by_stage_within_permit
    - percent_of_permits_by_work_type_within_parcel
    - rank_permits_by_fee_count
    - rank_permits_by_total_fees_for_parcel

constants:
  today: 2025-12-31
  streets: [Anvil Street, Bellwether Road, Cooperage Lane, Drovers Way, Eelgrass Avenue, Ferry Street,
            Gantry Road, Hawser Lane, Ironwood Drive, Juniper Terrace, Kiln Street, Larkspur Avenue,
            Millrace Road, Netmakers Row, Orchard Rise, Pilot Street, Quarry Road, Ropewalk Avenue,
            Sawyer Street, Tanbark Lane, Upland Drive, Vesper Street, Weir Road, Yarrow Avenue]
  wards: [Old Town, Bellwether, Harbourside, Millrace, Quarry Hill, Upland]
  trades: [General building, Roofing, Electrical, Plumbing, General building, Demolition]
  trading_styles:
    General building: [Builders, Construction, Contracting, Building Co.]
    Roofing: [Roofing, Roof Works, Roofing Co., Slate & Shingle]
    Electrical: [Electric, Electrical Services, Power & Light, Wiring Co.]
    Plumbing: [Plumbing, Plumbing & Drains, Pipeworks, Plumbing Co.]
    Demolition: [Demolition, Wrecking, Site Clearance, Salvage Co.]
  work:
    New build:
      trade: General building
      cost: 380000
      pace: 48
      checks: [Zoning, Structural, Fire safety, Energy]
      stages: [Footings, Foundation, Framing, Rough-in, Insulation, Final]
      Residential: [New two-storey dwelling, New dwelling with attached garage, New single-storey dwelling]
      other: [New steel-framed building, New single-storey unit with parking, New building shell and core]
    Extension:
      trade: General building
      cost: 85000
      pace: 32
      checks: [Zoning, Structural, Energy]
      stages: [Footings, Framing, Insulation, Final]
      Residential: [Rear kitchen extension, Bedroom over garage, Side extension with bathroom, Sunroom]
      other: [Loading bay extension, Office annexe, Rear storeroom]
    Alteration:
      trade: General building
      cost: 36000
      pace: 24
      checks: [Structural, Fire safety]
      stages: [Framing, Rough-in, Final]
      Residential: [Basement conversion, Attic conversion, Kitchen refit with wall removed]
      other: [Tenant fit-out, New mezzanine, Accessible washrooms]
    Re-roofing:
      trade: Roofing
      cost: 15000
      pace: 10
      checks: [Structural]
      stages: [Roof deck, Final]
      Residential: [Strip and replace shingles, Replace shingles with standing-seam metal]
      other: [Replace flat roof membrane, Replace roof sheeting and gutters]
    Electrical:
      trade: Electrical
      cost: 7500
      pace: 12
      checks: [Building services]
      stages: [Rough-in, Final]
      Residential: [Upgrade panel to 200 A, Rooftop solar array, Vehicle charger circuit, Partial rewiring]
      other: [Three-phase supply upgrade, Standby generator, New lighting circuits]
    Plumbing:
      trade: Plumbing
      cost: 5500
      pace: 10
      checks: [Building services]
      stages: [Rough-in, Final]
      Residential: [Replace sewer lateral, Repipe in copper, Additional bathroom]
      other: [Grease interceptor, Backflow preventer, Replace water service]
    Demolition:
      trade: Demolition
      cost: 14000
      pace: 14
      checks: [Zoning]
      stages: [Utility cap-off, Final]
      Residential: [Demolish detached garage, Remove pool and backfill]
      other: [Demolish storage shed, Remove disused canopy]
  defects:
    Footings: [loose soil in trenches, insufficient rebar cover]
    Foundation: [missing anchor bolts, incomplete damp-proofing]
    Framing: [over-notched joists, missing fire blocking, undersized headers]
    Rough-in: [unsealed penetrations, missing nail plates, inadequate supports]
    Insulation: [torn vapour barrier, gaps at the eaves]
    Roof deck: [rotten sheathing, wrong nail spacing]
    Utility cap-off: [an uncapped sewer, a live service cable]
    Final: [departures from approved plans, missing test certificates, debris left on site]

tables:
  zones:
    wording: {called: [zoning district]}
    rows:
      - [Garden Residential, R-1, Residential, 30, 35]
      - [Village Residential, R-2, Residential, 35, 45]
      - [Terrace Residential, R-3, Residential, 45, 60]
      - [Hillside Residential, R-H, Residential, 28, 25]
      - [Corner Shops, C-1, Commercial, 40, 70]
      - [Downtown Core, C-2, Commercial, 140, 95]
      - [Highway Trade, C-3, Commercial, 50, 55]
      - [Light Manufacturing, M-1, Industrial, 55, 65]
      - [Heavy Manufacturing, M-2, Industrial, 90, 75]
    relations:
      steward:
        table: officers
        wording: {asked: ["the official who acts as steward of {}"]}
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [map symbol]}}
      land_use:
        role: category
        wording: {called: [use class], having: ["set aside for {} use"]}
      height_limit:
        role: measure
        type: integer
        unit: ft
        wording: {called: [cap on building height], having: ["with a height cap of {}"]}
      coverage_limit:
        role: measure
        type: integer
        unit: percent
        wording: {called: [cap on lot coverage]}
      design_guide:
        withheld: true
        unique: true
        make: >-
          pick(['Amber', 'Slate', 'Russet', 'Indigo', 'Olive', 'Saffron', 'Pewter', 'Coral'])
          ~ pick([' Handbook', ' Pattern Book', ' Manual'])
        wording: {asked: ["the design guide that applies in {}"]}
      steward_id: {withheld: true, make: "pick(rows('officers', position='Plan examiner'))"}

  officers:
    wording: {called: [official], person: true}
    rows: 27
    relations:
      training_zone:
        table: zones
        wording: {asked: ["the zoning district that served as the training zone of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name')"}
      position:
        role: category
        make: "'Plan examiner' if n % 3 == 1 else 'Inspector'"
        wording: {called: [job title], having: ["employed in the post of {}"]}
      hire_date:
        role: date
        make: "day('2001-01-08', '2022-11-30')"
        wording:
          called: [date of hire]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      phone: {unique: true, make: "phone()"}
      former_trade:
        withheld: true
        make: "pick(['carpentry', 'masonry', 'surveying', 'drafting', 'steel erection', 'firefighting'])"
        wording: {asked: ["the former trade of {}"]}
      training_zone_id: {withheld: true, make: "pick(rows('zones'))"}

  parcels:
    wording: {called: [lot, plot]}
    rows: 620
    relations:
      zone:
        table: zones
        wording: {asked: ["the zoning district that covers {}"], having: ["zoned under {}"]}
    let:
      street: integer(0, 23)
    columns:
      id: {}
      address: {role: name, unique: true, make: "integer(1, 1400) ~ ' ' ~ streets[street]"}
      parcel_number:
        role: code
        unique: true
        make: "(101 + street) ~ pattern('-##-###')"
        wording: {called: [assessor's parcel number]}
      zone_id: {make: "n if n <= 9 else pick({1: 26, 2: 24, 3: 14, 4: 8, 5: 7, 6: 7, 7: 5, 8: 6, 9: 3})"}
      ward:
        role: category
        make: "wards[street // 4]"
        wording: {called: [council ward], having: ["situated in {}"]}
      lot_area:
        role: amount
        type: integer
        unit: sq ft
        make: "round(skewed([9000, 6000, 3200, 14000, 5000, 8000, 30000, 42000, 90000][zone_id - 1], 0.3))"
        wording: {called: [land area], having: ["with an area of {}"], most: [most extensive]}
      assessed_value:
        role: amount
        type: integer
        unit: USD
        make: "round(lot_area * [48, 60, 105, 42, 110, 290, 45, 32, 24][zone_id - 1] * number(0.8, 1.3), -3)"
        wording: {called: [assessed valuation], having: ["assessed as worth {}"], most: [most highly assessed]}
      is_flood_prone: {role: flag, make: "chance(0.45 if ward in ['Harbourside', 'Millrace'] else 0.02)"}
      subsoil:
        withheld: true
        make: >-
          pick(['stiff clay', 'dense gravel', 'river silt', 'made ground', 'weathered shale'])
          if n <= 9 or chance(0.25) else none
        wording: {asked: ["the subsoil found beneath {}"]}

  contractors:
    wording: {called: [contracting firm]}
    rows: 72
    relations:
      liaison:
        table: officers
        wording: {asked: ["the official who is the liaison for {}"]}
      yard:
        table: parcels
        wording: {asked: ["the lot that serves as the yard of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('last_name') ~ ' ' ~ pick(trading_styles[trade])"}
      licence_number:
        role: code
        unique: true
        make: "pattern('CL-#####')"
        wording: {called: [contractor licence number]}
      trade:
        role: category
        make: "trades[(n - 1) % 6]"
        wording: {called: [licence class], having: ["licensed for {} work"]}
      licence_date:
        role: date
        make: "day('1996-01-01', '2022-12-01')"
        wording:
          called: [date of first licensing]
          having: ["first licensed {}"]
          most: [most recently licensed]
          least: [longest-licensed]
      bond:
        role: amount
        type: integer
        unit: USD
        make: "pick([50000, 75000, 100000, 250000] if trade == trades[0] else [10000, 15000, 25000, 40000])"
        wording: {called: [bond amount], having: ["bonded for {}"]}
      insurer:
        withheld: true
        make: "pick(['Plumbline Mutual', 'Corbel Casualty', 'Lintel Assurance', 'Tidewall Indemnity'])"
        wording: {asked: ["the company that insures {}"]}
      liaison_id: {withheld: true, make: "pick(rows('officers', position='Inspector'))"}
      yard_id: {withheld: true, make: "pick(rows('parcels', zone_id=pick([7, 8, 8, 9])))"}

  permits:
    wording: {called: [permit application]}
    rows: 760
    relations:
      contractor:
        table: contractors
        wording: {asked: ["the contractor named on {}"], having: ["entrusted to {}"]}
      parcel:
        table: parcels
        wording: {asked: ["the lot covered by {}"], having: ["filed for {}"]}
    let:
      job: work[work_type]
      is_home: parcel.zone.land_use == 'Residential'
      refused: job.checks[0] == 'Zoning' and chance(0.09)
      # A review or a stage that fails comes twice in these lists.
      resubmitted: integer(0, job.checks | length - 1)
      rounds: >-
        ['Zoning'] if refused
        else job.checks[:resubmitted + 1] + job.checks[resubmitted:] if chance(0.35) else job.checks
      retaken: integer(0, job.stages | length - 1)
      visits: job.stages[:retaken + 1] + job.stages[retaken:] if chance(0.33) else job.stages
      # Whole weeks, so that each round begins on a working day, as the application does.
      round_days: pick([7, 14, 14, 21])
      drawn_day: day('2023-01-03', today)
      pace: round(job.pace * number(0.7, 1.4))
      decision_day: application_date + days(round_days * (rounds | length))
      wanted_visits: integer(0, visits | length - 1) if chance(0.07) else visits | length
      made_visits: min(wanted_visits, (today - issue_date).days // pace) if issue_date else 0
      last_activity: (rows('inspections', permit_id=id) | map(attribute='visit_date') | list or [issue_date])
    columns:
      id: {}
      permit_number: {role: code, make: "'BP-%d-%05d' % (application_date.year % 100, n + 1200)"}
      parcel_id: {unique: [work_type], make: "pick(rows('parcels'), skew=0.3)"}
      contractor_id:
        make: >-
          none if is_home and work_type in ['Alteration', 'Extension'] and chance(0.2)
          else pick(rows('contractors', trade=job.trade), skew=0.7)
      work_type:
        role: category
        make: >-
          pick({'New build': 8, 'Extension': 14, 'Alteration': 22, 'Re-roofing': 17, 'Electrical': 21,
          'Plumbing': 13, 'Demolition': 5})
        wording: {called: [kind of job], having: ["classed as {} work"]}
      description: {make: "pick(job.Residential if is_home else job.other)"}
      job_value:
        role: amount
        type: integer
        unit: USD
        make: "round(skewed(job.cost * (1 if is_home else 2.6), 0.35), -2)"
        wording: {called: [declared construction cost], having: ["with a declared cost of {}"]}
      application_date:
        role: date
        make: "drawn_day - days(max(0, drawn_day.weekday() - 4))"
        wording: {called: [filing date], having: ["lodged {}"], most: [most recently lodged]}
      issue_date:
        role: date
        make: "decision_day if decision_day <= today and not refused else none"
        wording: {called: [date of issue], having: ["granted {}"], most: [most recently granted]}
      completion_date:
        role: date
        make: "last_activity[-1] if made_visits == visits | length else none"
        wording: {called: [sign-off date], having: ["signed off {}"]}
      status:
        role: category
        make: >-
          'Refused' if refused and rows('plan_reviews', permit_id=id)[0].decision_date
          else 'In review' if not issue_date else 'Completed' if completion_date
          else 'Expired' if (today - last_activity[-1]).days > 180 else 'Active'
        wording: {having: ["currently marked {}"]}
      total_fees:
        role: amount
        unit: USD
        make: "rows('fees', permit_id=id) | sum(attribute='amount') | round(2)"
        wording: {called: [total of fees], having: ["charged {} in all"]}
      neighbour_concern:
        withheld: true
        make: >-
          pick(['construction noise', 'blocked street parking', 'damage to trees', 'dust', 'site drainage'])
          if job.checks[0] == 'Zoning' and chance(0.6) else none
        wording: {asked: ["the concern that a neighbour raised about {}"]}

  plan_reviews:
    wording: {called: [plan check]}
    rows:
      each: permit
      count: "min(permit.rounds | length, (today - permit.application_date).days // permit.round_days + 1)"
    relations:
      examiner:
        table: officers
        wording: {asked: ["the official who examined the plans in {}"], having: ["assigned to {}"]}
      permit: {table: permits, wording: {having: ["opened for {}"]}}
    let:
      is_repeat: previous and previous.discipline == discipline
      slot: received_date + days(integer(3, permit.round_days))
      finish: slot - days(max(0, slot.weekday() - 4))
    columns:
      id: {}
      reference: {role: code, make: "permit.permit_number ~ '/R' ~ nth"}
      permit_id: {}
      discipline:
        role: category
        make: "permit.rounds[nth - 1]"
        wording: {called: [review discipline], having: ["in the {} discipline"]}
      examiner_id:
        make: "previous.examiner_id if is_repeat else pick(rows('officers', position='Plan examiner'))"
      received_date:
        role: date
        make: "permit.application_date + days(permit.round_days * (nth - 1))"
        wording: {called: [date of receipt], having: ["taken in {}"]}
      decision_date:
        role: date
        make: "finish if finish <= today else none"
        wording: {called: [date of decision], having: ["decided {}"]}
      outcome:
        role: category
        make: >-
          'Pending' if not decision_date else 'Rejected' if permit.refused
          else 'Corrections required' if permit.rounds[nth:nth + 1] == [discipline] else 'Approved'
        wording: {called: [review outcome], having: ["with the outcome {}"]}
      turnaround:
        role: measure
        type: integer
        unit: days
        make: "(decision_date - received_date).days if decision_date else none"
        wording: {called: [turnaround time], having: ["decided in {}"], most: [slowest], least: [quickest]}

  inspections:
    wording: {called: [site visit]}
    rows: {each: permit, count: permit.made_visits}
    relations:
      inspector:
        table: officers
        wording: {asked: ["the official who carried out {}"], having: ["carried out by {}"]}
      permit: {table: permits, wording: {having: ["made under {}"]}}
    let:
      slot: permit.issue_date + days(permit.pace * nth - integer(0, 3))
    columns:
      id: {}
      reference: {role: code, make: "permit.permit_number ~ '/V' ~ nth"}
      permit_id: {}
      stage:
        role: category
        make: "permit.visits[nth - 1]"
        wording: {called: [construction phase], having: ["made at the {} stage"]}
      inspector_id:
        make: >-
          previous.inspector_id if previous and chance(0.7) else pick(rows('officers', position='Inspector'))
      visit_date:
        role: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {called: [date of visit], having: ["carried out {}"], most: [most recent], least: [earliest]}
      result:
        role: category
        make: "'Failed' if permit.visits[nth:nth + 1] == [stage] else 'Passed'"
        wording: {called: [verdict], having: ["recorded as {}"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "5 * round(normal(10 if stage in ['Framing', 'Final'] else 6, 2, 2))"
        wording:
          called: [time on site]
          having: ["with a time on site of {}"]
          most: [longest]
          least: [shortest]
      defect:
        withheld: true
        make: "pick(defects[stage]) if result == 'Failed' else none"
        wording: {asked: ["the defect cited at {}"]}

  fees:
    wording: {called: [fee item]}
    rows:
      each: permit
      count: "1 + (1 if permit.issue_date else 0) + rows('inspections', permit_id=permit.id, result='Failed')
        | length"
    relations:
      permit: {table: permits, wording: {having: ["levied on {}"]}}
    let:
      payday: billing_date + days(integer(1, 30))
    columns:
      id: {}
      bill_number: {role: code, make: "'F' ~ (40000 + n)"}
      permit_id: {}
      fee_type:
        role: category
        make: "['Plan review', 'Issuance', 'Reinspection'][nth - 1]"
        wording: {called: [kind of charge], having: ["levied for {}"]}
      amount:
        role: amount
        unit: USD
        make: "[40 + permit.job_value * 0.004, 75 + permit.job_value * 0.009, 110][nth - 1] | round(2)"
        wording: {called: [sum billed], having: ["for a sum of {}"], most: [dearest], least: [cheapest]}
      billing_date:
        role: date
        make: >-
          permit.application_date if nth == 1 else permit.issue_date if nth == 2
          else rows('inspections', permit_id=permit_id, result='Failed')[0].visit_date
        wording: {called: [date of billing], having: ["billed {}"]}
      payment_date:
        role: date
        make: >-
          billing_date if nth < 3 else min(payday, permit.completion_date) if permit.completion_date
          else payday if payday <= today and permit.status != 'Expired' else none
        wording: {called: [date of payment], having: ["paid {}"]}

glossary:
  major project:
    {table: permits, column: job_value, test: above, value: 250000, document: permit-procedures.md}
  red-tag visit: {table: inspections, column: result, value: Failed, document: permit-procedures.md}
  slow-lane review:
    {table: plan_reviews, column: turnaround, test: above, value: 14, document: permit-procedures.md}
  dormant file: {table: permits, column: status, value: Expired, document: permit-procedures.md}
  schedule-C charge: {table: fees, column: fee_type, value: Reinspection, document: fee-schedule.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  lodge_application:
    description: >-
      Lodge a permit application today, with its plan review fee paid. Its description is the type of work.
    parameters:
      parcel_address: {refers_to: parcels.address}
      work_type:
        enum: [New build, Extension, Alteration, Re-roofing, Electrical, Plumbing, Demolition]
        said:
          New build: [a new build]
          Extension: [an extension]
          Alteration: [an alteration]
          Re-roofing: [re-roofing]
          Electrical: [electrical work]
          Plumbing: [plumbing work]
          Demolition: [demolition]
      contractor_name: {refers_to: contractors.name}
      job_value: {type: integer, minimum: 100, description: In dollars.}
    let:
      - SELECT id AS parcel_id, is_flood_prone FROM parcels WHERE address = :parcel_address
      - >-
        SELECT id AS contractor_id, trade, CASE :work_type WHEN 'Re-roofing' THEN 'Roofing' WHEN 'New build'
        THEN 'General building' WHEN 'Extension' THEN 'General building' WHEN 'Alteration' THEN
        'General building' ELSE :work_type END AS needed_trade FROM contractors WHERE name = :contractor_name
    requires:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM permits WHERE parcel_id = :parcel_id AND work_type = :work_type AND
          status IN ('In review', 'Active'))
        error: This parcel already has an open permit for that type of work.
    policy:
      - sql: SELECT :trade = :needed_trade
        rule: >-
          The contractor must be licensed in the trade of the work. That is General building for a new build,
          an extension or an alteration, Roofing for re-roofing, and otherwise the trade of the same name.
      - sql: SELECT NOT :is_flood_prone OR :job_value <= 50000
        rule: >-
          On a flood-prone parcel, an application with a job value above $50,000 is lodged only by the
          floodplain manager.
    do:
      - >-
        INSERT INTO permits (permit_number, parcel_id, contractor_id, work_type, description, job_value,
        application_date, status, total_fees)
        VALUES ((SELECT printf('BP-25-%05d', 1201 + max(id)) FROM permits), :parcel_id, :contractor_id,
        :work_type, :work_type, :job_value, date('now'), 'In review', round(40 + :job_value * 0.004, 2))
        RETURNING id AS new_id
      - >-
        INSERT INTO fees (bill_number, permit_id, fee_type, amount, billing_date, payment_date)
        SELECT 'F' || (40001 + max(id)), :new_id, 'Plan review', round(40 + :job_value * 0.004, 2),
        date('now'), date('now') FROM fees
    returns: >-
      SELECT permit_number, parcel_id, contractor_id, work_type, description, job_value, application_date,
      status, total_fees FROM permits WHERE id = :new_id
    examples: >-
      SELECT p.address AS parcel_address, CASE WHEN p.id % 4 = 0 OR c.trade = 'General building' THEN
      'Extension' WHEN c.trade = 'Roofing' THEN 'Re-roofing' ELSE c.trade END AS work_type, c.name AS
      contractor_name, (12 + p.id % 50) * CASE WHEN p.id % 4 = 0 OR c.trade = 'General building' THEN 2000
      ELSE 400 END AS job_value FROM parcels p JOIN contractors c ON c.id = 1 + p.id * 5 % 71
    asked:
      - >-
        lodge an application for {work_type} worth ${job_value} at {parcel_address}, with
        {contractor_name.bare} as contractor
      - >-
        enter a permit application for {work_type} at {parcel_address}, with {contractor_name.bare} as
        contractor and a job value of ${job_value}
      - lodge an application for {work_type} at {parcel_address}, with {contractor_name.bare} as contractor

  record_inspection:
    description: >-
      Record today's inspection of a permit's next stage. A failure bills the reinspection fee, and a passed
      Final completes the permit.
    parameters:
      permit_number: {refers_to: permits.permit_number}
      result: {enum: [Passed, Failed], said: {Passed: [passed], Failed: [failed]}}
      inspector_name: {refers_to: officers.name}
      duration: {type: integer, minimum: 5, description: In minutes.}
    let:
      - >-
        SELECT id AS permit_id, status, work_type, issue_date FROM permits
        WHERE permit_number = :permit_number
      - SELECT id AS inspector_id, position FROM officers WHERE name = :inspector_name
      - >-
        SELECT stage FROM inspections
        WHERE permit_id = (SELECT min(id) FROM permits WHERE work_type = :work_type AND status = 'Completed')
        AND stage NOT IN (SELECT stage FROM inspections WHERE permit_id = :permit_id AND result = 'Passed')
        ORDER BY visit_date LIMIT 1
    requires:
      - sql: SELECT :status = 'Active'
        error: Permit {permit_number} is {status}, and only an active permit is inspected.
      - sql: SELECT :position = 'Inspector'
        error: "{inspector_name} is not an inspector."
      - sql: >-
          SELECT :issue_date < date('now') AND NOT EXISTS (SELECT 1 FROM inspections WHERE permit_id =
          :permit_id AND visit_date = date('now'))
        error: This permit was issued or inspected today, so its next inspection is tomorrow at the earliest.
    policy:
      - sql: >-
          SELECT :result = 'Failed' OR NOT EXISTS (SELECT 1 FROM fees WHERE permit_id = :permit_id AND
          payment_date IS NULL)
        rule: A pass is not recorded on a permit that has an unpaid fee.
    do:
      - >-
        INSERT INTO inspections (reference, permit_id, stage, inspector_id, visit_date, result, duration)
        VALUES (:permit_number || '/V' || (SELECT 1 + count(*) FROM inspections WHERE permit_id = :permit_id),
        :permit_id, :stage, :inspector_id, date('now'), :result, :duration) RETURNING id AS new_id
      - >-
        INSERT INTO fees (bill_number, permit_id, fee_type, amount, billing_date)
        SELECT (SELECT 'F' || (40001 + max(id)) FROM fees), :permit_id, 'Reinspection', 110, date('now')
        WHERE :result = 'Failed'
      - >-
        UPDATE permits SET total_fees = round(total_fees + 110, 2)
        WHERE id = :permit_id AND :result = 'Failed'
      - >-
        UPDATE permits SET status = 'Completed', completion_date = date('now')
        WHERE id = :permit_id AND :stage = 'Final' AND :result = 'Passed'
    returns: >-
      SELECT reference, permit_id, stage, inspector_id, visit_date, result, duration FROM inspections
      WHERE id = :new_id
    examples: >-
      SELECT p.permit_number, CASE p.id % 4 WHEN 0 THEN 'Passed' WHEN 1 THEN 'Passed' WHEN 2 THEN 'Passed'
      ELSE 'Failed' END AS result, o.name AS inspector_name, 20 + p.id % 7 * 5 AS duration
      FROM permits p JOIN officers o ON o.id = 2 + p.id % 9 * 3
      WHERE p.status = 'Active' OR p.status = 'Expired' AND p.id % 3 = 0
    asked:
      - >-
        record a {result} inspection on {permit_number}, which {inspector_name.bare} carried out today in
        {duration} minutes
      - log today's inspection on {permit_number} as {result} ({inspector_name.bare}, {duration} minutes)
      - log today's inspection by {inspector_name.bare} on {permit_number} as {result}

  change_contractor:
    description: Name another contractor on a permit that is in review or active.
    parameters:
      permit_number: {refers_to: permits.permit_number}
      contractor_name: {refers_to: contractors.name}
    let:
      - >-
        SELECT id AS permit_id, status, work_type, job_value AS old_value, contractor_id AS old_contractor_id
        FROM permits WHERE permit_number = :permit_number
      - >-
        SELECT id AS contractor_id, trade, bond, CASE :work_type WHEN 'Re-roofing' THEN 'Roofing' WHEN
        'New build' THEN 'General building' WHEN 'Extension' THEN 'General building' WHEN 'Alteration' THEN
        'General building' ELSE :work_type END AS needed_trade FROM contractors WHERE name = :contractor_name
    requires:
      - sql: SELECT :status IN ('In review', 'Active')
        error: Permit {permit_number} is {status}, so its contractor cannot change.
      - sql: SELECT :contractor_id IS NOT :old_contractor_id
        error: "{contractor_name} is already its contractor."
    policy:
      - sql: SELECT :trade = :needed_trade
        rule: >-
          The new contractor must be licensed in the trade of the work. That is General building for a new
          build, an extension or an alteration, Roofing for re-roofing, and otherwise the trade of the same
          name.
      - sql: SELECT :bond >= :old_value
        rule: A contractor takes over a permit only if their bond is at least its job value.
        unless:
          sql: SELECT :status = 'In review'
          rule: The bond does not matter while the permit is still in review.
        replaces:
          sql: SELECT :bond * 2 >= :old_value
          rule: A contractor takes over a permit only if their bond is at least half of its job value.
          since: 2025-09-15
    do:
      - UPDATE permits SET contractor_id = :contractor_id WHERE id = :permit_id
    returns: SELECT permit_number, contractor_id FROM permits WHERE id = :permit_id
    examples: >-
      SELECT p.permit_number, c.name AS contractor_name
      FROM permits p JOIN contractors o ON o.id = p.contractor_id JOIN contractors c ON c.id <> o.id AND
      (c.trade = o.trade AND (c.id / 6 + p.id) % 4 = 0 OR c.id = p.id % 150)
      WHERE p.status IN ('In review', 'Active') OR p.id % 70 = 0
    asked:
      - name {contractor_name.bare} as the contractor on {permit_number}
      - transfer {permit_number} to {contractor_name}
      - change the contractor on {permit_number}
    in_bulk:
      - words: all of {contractor}'s active permits
        where: {status: Active}

  decide_review:
    description: Record today's decision on a pending plan review.
    parameters:
      review_reference: {refers_to: plan_reviews.reference}
      outcome:
        enum: [Approved, Corrections required]
        said:
          Approved: [approved]
          Corrections required: [needing corrections]
    let: SELECT id AS review_id, outcome AS old_outcome FROM plan_reviews WHERE reference = :review_reference
    requires:
      - sql: SELECT :old_outcome = 'Pending'
        error: Review {review_reference} has already been decided.
    do:
      - >-
        UPDATE plan_reviews SET outcome = :outcome, decision_date = date('now'), turnaround =
        julianday(date('now')) - julianday(received_date) WHERE id = :review_id
    returns: SELECT reference, outcome, decision_date, turnaround FROM plan_reviews WHERE id = :review_id
    examples: >-
      SELECT reference AS review_reference, o.value AS outcome
      FROM plan_reviews r, json_each('["Approved", "Corrections required"]') o
      WHERE r.outcome = 'Pending' OR r.id % 600 = 0
    asked:
      - mark {review_reference} as {outcome}
      - record the examiner's decision on {review_reference}

  record_fee_payment:
    description: Record that a fee was paid today.
    parameters:
      bill_number: {refers_to: fees.bill_number}
    let: SELECT id AS fee_id, billing_date, payment_date AS paid_on FROM fees WHERE bill_number = :bill_number
    requires:
      - sql: SELECT :paid_on IS NULL
        error: Bill {bill_number} was paid on {paid_on}.
    policy:
      - sql: SELECT :billing_date >= date('now', '-30 days')
        rule: >-
          A fee billed more than 30 days ago has gone to Collections, and its payment is not recorded here.
    do:
      - UPDATE fees SET payment_date = date('now') WHERE id = :fee_id
    returns: SELECT bill_number, payment_date FROM fees WHERE id = :fee_id
    examples: SELECT bill_number FROM fees WHERE payment_date IS NULL OR id % 500 = 0
    asked:
      - record today's payment of {bill_number}
      - mark {bill_number} as paid today

described:
  permits:
    one:
      - the permit for {parcel}
      - words: the active permit for {parcel}
        where: {status: Active}
      - the {work_type.lower} permit for {parcel}
  plan_reviews:
    one:
      - the {discipline.lower} review on {permit}
      - words: the pending plan review on {permit}
        where: {outcome: Pending}
  fees:
    named: bill {}
    one:
      - the {fee_type.lower} fee on {permit}
      - words: the unpaid fee on {permit}
        where: {payment_date: null}

requests:
  replace_builder:
    tests: [find_target]
    cases: >-
      SELECT a.address, a.id AS parcel_id, p.permit_number, o.name AS old_firm, c.name AS new_firm
      FROM permits p JOIN parcels a ON a.id = p.parcel_id JOIN contractors o ON o.id = p.contractor_id JOIN
      contractors c ON c.trade = o.trade AND c.id <> o.id AND (c.id / 6 + p.id) % 12 = 0
      WHERE p.status IN ('In review', 'Active') AND (SELECT count(*) FROM permits WHERE parcel_id = a.id AND
      contractor_id = o.id) = 1
    asked:
      - >-
        I own {address}, and I've parted ways with {old_firm}. Please put {new_firm} on the permit in their
        place.
    reads: ["parcels.address = :address", "permits.parcel_id = :parcel_id"]
    calls:
      - change_contractor: SELECT :permit_number AS permit_number, :new_firm AS contractor_name

  enter_inspection_round:
    tests: [several, find_target, many_rows]
    hard: true
    cases: >-
      WITH stops AS (SELECT p.id, a.address FROM permits p JOIN parcels a ON a.id = p.parcel_id WHERE p.status
      = 'Active' AND p.issue_date < date('now') AND p.id NOT IN (SELECT permit_id FROM inspections WHERE
      visit_date = date('now')) GROUP BY a.id HAVING count(*) = 1), rounds AS (SELECT id, address AS first,
      lead(address, 3) OVER w AS second, lead(address, 7) OVER w AS third, lead(address, 12) OVER w AS fourth,
      lead(address, 18) OVER w AS fifth FROM stops WINDOW w AS (ORDER BY id))
      SELECT first, second, third, fourth, fifth, o.name AS inspector, 'Active' AS active
      FROM rounds r JOIN officers o ON o.id = 2 + r.id % 9 * 3
      WHERE fifth IS NOT NULL AND o.position = 'Inspector'
    asked:
      - >-
        {inspector} here, back from today's round of active permits: {first}, {second}, {third}, {fourth} and
        {fifth}. Everything passed except {third}. Each stop took 30 minutes, apart from the last, which took
        45. Please enter whatever the handbook allows.
    reads:
      - parcels.address = :first
      - parcels.address = :second
      - parcels.address = :third
      - parcels.address = :fourth
      - parcels.address = :fifth
      - permits.status = :active
    calls:
      - record_inspection: >-
          SELECT p.permit_number, iif(a.address = :third, 'Failed', 'Passed') AS result, :inspector AS
          inspector_name, iif(a.address = :fifth, 45, 30) AS duration
          FROM permits p JOIN parcels a ON a.id = p.parcel_id
          WHERE p.status = 'Active' AND a.address IN (:first, :second, :third, :fourth, :fifth)
