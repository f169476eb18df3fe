version: 1
catalogue: 1
title: Paper mill maintenance
topic: manufacturing
description: >-
  The plant maintenance records of Koskenharju Mill, a fictional Finnish paper mill, for 2024 and 2025, as its
  old ERP system keeps them.
dashboard:
  size: 140
  omit:
    - count_orders_by_notification
    - rank_notifications_by_order_count
    - count_orders_by_asset_and_crew
    - compare_order_count_by_notification
    - percent_of_locations_by_level
    - rank_withdrawals_by_quantity
    - get_ratio_of_spares_by_equipment_class
    - rank_orders_by_withdrawal_count
    - count_assets_by_class_install_year_and_location
    - compare_confirmation_count_by_order
    - rank_orders_by_confirmation_count
    - list_notifications_by_year_asset_and_reporter
    - percent_of_spares_by_equipment_class
    - percent_of_confirmations_by_order_type
    - count_notifications_by_asset_and_reporter

constants:
  today: 2025-12-31
  # For each class: its tag letters, its crew, its usual price, the makers' ids, and what goes wrong with it.
  classes:
    Pump: [PU, 1, 18000, [1, 2], [Seal leak, Vibration, Cavitation, Blockage]]
    Motor: [MO, 3, 11000, [3, 4], [Overheating, Vibration, Insulation fault]]
    Gearbox: [GB, 2, 42000, [5, 6], [Oil leak, Vibration, Overheating]]
    Roll: [RO, 5, 160000, [7, 8], [Cover damage, Vibration, Overheating]]
    Fan: [FA, 2, 14000, [9, 6], [Vibration, Belt wear]]
    Valve: [VA, 1, 5200, [10, 2], [Sticking, Seal leak, Blockage]]
    Transmitter: [TX, 4, 2400, [11, 12], [Signal drift, Signal loss]]
    Conveyor: [CV, 2, 55000, [9, 5], [Belt wear, Blockage]]
  days_allowed: {Emergency: 0, Urgent: 3, Normal: 14, Low: 45}
  causes:
    Seal leak: [lost seal water, a scored sleeve]
    Vibration: [misalignment, a worn bearing, loose holding-down bolts]
    Cavitation: [a throttled suction line, a low chest level]
    Blockage: [dewatered stock, a foreign object]
    Overheating: [poor lubrication, fouled cooling surfaces]
    Insulation fault: [water ingress, an aged winding]
    Oil leak: [a hardened lip seal, a blocked breather]
    Cover damage: [a paper wad, uneven nip loading]
    Belt wear: [wrong tension, a worn pulley]
    Sticking: [pitch deposits, wet instrument air]
    Signal drift: [a coated diaphragm, a plugged impulse line]
    Signal loss: [a corroded terminal, a chafed cable]

tables:
  FNCLOC:
    noun: location
    plural: locations
    wording: {called: [functional location]}
    key: [FLKEY]
    # The last value is the class of equipment that is commonest there.
    rows:
      - [KH, Koskenharju Mill, null, null]
      - [KH-10, Wood Yard, 1, null]
      - [KH-20, Pulp Plant, 1, null]
      - [KH-30, Paper Machine 1, 1, null]
      - [KH-40, Paper Machine 2, 1, null]
      - [KH-50, Finishing House, 1, null]
      - [KH-60, Utilities, 1, null]
      - [KH-10-DEB, Debarking Drum, 2, Gearbox]
      - [KH-10-CHP, Chipper Line, 2, Conveyor]
      - [KH-10-SIL, Chip Silos, 2, Conveyor]
      - [KH-20-REF, Refiner Floor, 3, Gearbox]
      - [KH-20-SCR, Screen Room, 3, Pump]
      - [KH-20-BLE, Bleach Tower, 3, Pump]
      - [KH-30-APP, PM1 Approach Flow, 4, Pump]
      - [KH-30-WIR, PM1 Wire Section, 4, Roll]
      - [KH-30-PRS, PM1 Press Section, 4, Roll]
      - [KH-30-DRY, PM1 Dryer Section, 4, Fan]
      - [KH-30-REL, PM1 Reel, 4, Gearbox]
      - [KH-40-APP, PM2 Approach Flow, 5, Pump]
      - [KH-40-WIR, PM2 Wire Section, 5, Roll]
      - [KH-40-PRS, PM2 Press Section, 5, Roll]
      - [KH-40-DRY, PM2 Dryer Section, 5, Fan]
      - [KH-40-CAL, PM2 Calender, 5, Roll]
      - [KH-50-WND, Winder Hall, 6, Gearbox]
      - [KH-50-WRP, Wrapping Line, 6, Conveyor]
      - [KH-60-BLR, Bark Boiler, 7, Fan]
      - [KH-60-RAW, Raw Water Intake, 7, Pump]
      - [KH-60-EFF, Effluent Plant, 7, Pump]
    relations:
      parent:
        table: FNCLOC
        columns: [SUPFL]
        wording:
          called: [parent location]
          asked: ["the location directly above {}"]
          having: ["placed directly under {}"]
      permit_issuer:
        table: PERMST
        columns: [PMTPER]
        wording: {asked: ["the person who issues work permits for {}"]}
    let:
      holds_equipment: "MAINCL is not none"
    columns:
      FLKEY: {phrase: id}
      FLCOD: {role: code, phrase: label, wording: {called: [location code]}}
      FLTXT: {role: name, phrase: name}
      SUPFL: {phrase: parent id}
      MAINCL: {hidden: true}
      FLLVL:
        role: category
        phrase: level
        make: "'Mill' if n == 1 else 'Area' if SUPFL == 1 else 'Section'"
        wording: {called: [tier], having: ["at {} level"]}
      PMTPER: {withheld: true, phrase: permit issuer id, make: "pick(rows('PERMST'))"}
      MUSTPT:
        withheld: true
        phrase: muster point
        make: >-
          pick(['the main gate', 'the rail dock', 'the canteen yard', 'the river jetty', 'the fire station'])
          if n > 1 else none
        wording: {called: [assembly point]}

  VNDMST:
    noun: maker
    plural: makers
    wording: {called: [manufacturer]}
    key: [VNKEY]
    rows:
      - [Virtakoski Pumput, Finland]
      - [Strandvall Flow, Sweden]
      - [Elmotek Pohja, Finland]
      - [Drehfeld Werke, Germany]
      - [Hammasvaara Gears, Finland]
      - [Zahnbruck Getriebe, Austria]
      - [Telaranta Rolls, Finland]
      - [Walzenried, Austria]
      - [Norrblaest Industri, Sweden]
      - [Sulkula Valves, Finland]
      - [Messlinger Sensorik, Germany]
      - [Givarby Instrument, Sweden]
    relations:
      liaison:
        table: PERMST
        columns: [LIAPER]
        wording: {asked: ["the person who handles our dealings with {}"]}
    columns:
      VNKEY: {phrase: id}
      VNNAM: {role: name, phrase: name}
      CTRY: {role: category, phrase: country, wording: {called: [home country], having: ["based in {}"]}}
      LIAPER: {withheld: true, phrase: liaison id, make: "pick(rows('PERMST', GRADE='Senior'))"}
      AGRNAM:
        withheld: true
        unique: true
        phrase: service plan
        make: >-
          pick(['Kuusi', 'Koivu', 'Haapa', 'Pihlaja', 'Kataja', 'Tammi', 'Paju']) ~ ' ' ~ pick(['Care',
          'Cover', 'Assist', 'Uptime'])
        wording: {called: [support agreement], asked: ["the name of our support agreement with {}"]}

  WRKCRW:
    noun: crew
    plural: crews
    wording: {called: [maintenance team]}
    key: [CRKEY]
    rows:
      - [Pumps and Piping, 54]
      - [Mechanical Drives, 56]
      - [Electrical, 61]
      - [Automation, 66]
      - [Roll Service, 59]
    relations:
      workshop:
        table: FNCLOC
        columns: [SHOPFL]
        wording: {called: [workshop site], asked: ["the location that houses the workshop of {}"]}
    columns:
      CRKEY: {phrase: id}
      CRTXT: {role: name, phrase: name}
      HRRATE:
        role: measure
        phrase: hourly rate
        unit: EUR
        wording: {called: [charge per hour], having: ["with a charge per hour of {}"]}
      SHOPFL: {withheld: true, phrase: workshop id, make: "pick(rows('FNCLOC', FLLVL='Area'))"}

  PERMST:
    noun: technician
    plural: technicians
    wording: {called: [maintainer], person: true}
    key: [PEKEY]
    rows: 55
    relations:
      crew:
        table: WRKCRW
        columns: [CRKEY]
        wording: {asked: ["the maintenance team that {} belongs to"], having: ["assigned to {}"]}
      training_site:
        table: FNCLOC
        columns: [TRNFL]
        wording: {asked: ["the location where {} was trained"], having: ["trained at {}"]}
    columns:
      PEKEY: {phrase: id}
      PENAM:
        role: name
        unique: true
        phrase: name
        make: "fake('first_name', 'fi_FI') ~ ' ' ~ fake('last_name', 'fi_FI')"
      CRKEY:
        phrase: crew id
        make: "(n - 1) % 5 + 1 if n <= 25 else pick(rows('WRKCRW'), skew=0.8)"
      HIRDAT:
        role: date
        phrase: hire date
        make: "day('1994-01-03', '2009-12-31' if n <= 5 else '2023-10-31')"
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      GRADE:
        role: category
        phrase: grade
        make: "'Senior' if HIRDAT.year < 2010 else 'Skilled' if HIRDAT.year < 2020 else 'Junior'"
        wording: {called: [pay band], having: ["in the {} pay band"]}
      TRNFL: {withheld: true, phrase: training site id, make: "pick(rows('FNCLOC', holds_equipment=true))"}
      SPCTKT:
        withheld: true
        phrase: special licence
        make: >-
          pick(['rope access', 'confined space rescue', 'overhead crane', 'mobile platform',
          'hot work supervision'])
        wording: {called: [extra qualification]}

  EQPMST:
    noun: asset
    plural: assets
    wording: {called: [equipment item]}
    key: [EQKEY]
    rows: 260
    relations:
      location:
        table: FNCLOC
        columns: [FLKEY]
        wording: {asked: ["the location where {} is installed"], having: ["installed at {}"]}
      maker:
        table: VNDMST
        columns: [VNKEY]
        wording: {asked: ["the firm that built {}"], having: ["built by {}"]}
      custodian:
        table: PERMST
        columns: [CUSPER]
        wording: {asked: ["the person who has custody of {}"], having: ["in the custody of {}"]}
    columns:
      EQKEY: {phrase: id}
      EQTAG:
        role: code
        phrase: tag
        make: "classes[EQCLS][0] ~ '-' ~ (1000 + n * 3)"
        wording: {called: [tag number]}
      FLKEY: {phrase: location id, make: "pick(rows('FNCLOC', holds_equipment=true))"}
      EQCLS:
        role: category
        phrase: class
        make: >-
          location.MAINCL if chance(0.5) else pick(['Motor', 'Transmitter'] + (['Valve'] if location.MAINCL in
          ['Pump', 'Fan'] else []), skew=0.3)
        wording: {called: [equipment type], having: ["of the {} type"]}
      VNKEY: {phrase: maker id, make: "pick(classes[EQCLS][3], skew=0.5)"}
      INSYR:
        role: year
        phrase: install year
        make: "integer(1992, 2023)"
        wording:
          called: [year of commissioning]
          having: ["commissioned {}"]
          most: [newest]
          least: [oldest]
      ABCIND:
        role: category
        phrase: criticality
        make: "pick({'High': 8 if EQCLS == 'Roll' else 2, 'Medium': 4, 'Low': 3})"
        wording: {having: ["of {} criticality"]}
      ACQVAL:
        role: amount
        type: integer
        phrase: purchase value
        unit: EUR
        make: "round(skewed(classes[EQCLS][2], 0.4) / 100) * 100"
        wording:
          called: [acquisition price]
          having: ["bought for {}"]
          most: [most expensive]
          least: [cheapest]
      CUSPER:
        withheld: true
        phrase: custodian id
        make: "pick(rows('PERMST', CRKEY=classes[EQCLS][1])) if ABCIND == 'High' else none"

  MNTNOT:
    noun: notification
    plural: notifications
    wording: {called: [fault report]}
    key: [NOKEY]
    rows: 1100
    relations:
      asset:
        table: EQPMST
        columns: [EQKEY]
        wording: {asked: ["the equipment item named in {}"], having: ["raised against {}"]}
      reporter:
        table: PERMST
        columns: [REPPER]
        wording: {called: [originator], asked: ["the person who raised {}"], having: ["raised by {}"]}
    let:
      approved: "PRIO == 'Emergency' or ((today - NOTDAT).days > 4 and chance(0.85))"
    columns:
      NOKEY: {phrase: id}
      NOTNR: {role: code, phrase: number, make: "'N' ~ (2040000 + n)"}
      EQKEY: {phrase: asset id, make: "pick(rows('EQPMST'), skew=0.6)"}
      REPPER: {phrase: reporter id, make: "pick(rows('PERMST'), skew=0.3)"}
      NOTDAT:
        role: date
        phrase: date
        make: "date('2024-01-01') + days(n * 730 // (rows('MNTNOT') | length))"
        wording: {called: [report date], having: ["raised {}"], most: [most recent], least: [earliest]}
      DMGCOD:
        role: category
        phrase: symptom
        make: "pick(classes[asset.EQCLS][4], skew=0.4)"
        wording: {called: [reported symptom], having: ["with {} as the symptom"]}
      PRIO:
        role: category
        phrase: priority
        make: "pick({'Emergency': 3 if asset.ABCIND == 'High' else 0.6, 'Urgent': 4, 'Normal': 9, 'Low': 3})"
        wording: {called: [urgency], having: ["given {} priority"]}
      NOTSTA:
        role: category
        phrase: decision
        make: "'Accepted' if approved else 'Rejected' if (today - NOTDAT).days > 4 else 'Outstanding'"
        wording: {called: [screening decision], having: ["screened as {}"]}
      DWNHRS:
        role: amount
        sparse: true
        phrase: downtime
        unit: hours
        make: "round(min(0.3 + skewed(3, 0.7), 20), 1) if PRIO == 'Emergency' else none"
        wording: {called: [lost production time], having: ["with {} of lost production"]}
      CAUTXT:
        withheld: true
        phrase: root cause
        make: "pick(causes[DMGCOD]) if PRIO == 'Emergency' else none"
        wording: {called: [underlying cause]}

  MNTORD:
    noun: order
    plural: orders
    wording: {called: [work order, maintenance order]}
    key: [ORKEY]
    rows: 1500
    relations:
      notification:
        table: MNTNOT
        columns: [NOKEY]
        sparse: true
        wording: {asked: ["the fault report behind {}"], having: ["created from {}"]}
      asset:
        table: EQPMST
        columns: [EQKEY]
        wording: {asked: ["the equipment item worked on under {}"], having: ["opened for {}"]}
      crew:
        table: WRKCRW
        columns: [CRKEY]
        wording: {asked: ["the maintenance team responsible for {}"], having: ["assigned to {}"]}
    let:
      # Each accepted notification gets an order, and the rest of the orders come from the maintenance plan.
      accepted: "rows('MNTNOT', approved=true)"
      visits: "pick({1: 5, 2: 4, 3: 2, 4: 1})"
      visits_made: "max(0, min(visits, (today - STRDAT).days + 1))"
    columns:
      ORKEY: {phrase: id}
      ORDNR: {role: code, phrase: number, make: "'W' ~ ((4100000 if NOKEY else 7100000) + n)"}
      NOKEY: {phrase: notification id, make: "accepted[n - 1] if n <= accepted | length else none"}
      EQKEY: {phrase: asset id, make: "notification.EQKEY if notification else pick(rows('EQPMST'))"}
      CRKEY: {phrase: crew id, make: "classes[asset.EQCLS][1]"}
      ORDTYP:
        role: category
        phrase: type
        make: >-
          ('Breakdown' if notification.PRIO == 'Emergency' else 'Corrective') if notification else
          'Calibration' if asset.EQCLS == 'Transmitter' else 'Preventive'
        wording: {called: [work type], having: ["of the {} type"]}
      STRDAT:
        role: date
        phrase: start date
        make: >-
          notification.NOTDAT + days(integer(0, days_allowed[notification.PRIO])) if notification else
          day('2024-01-02', '2026-01-31')
        wording: {called: [scheduled start date], having: ["set to start {}"]}
      FINDAT:
        role: date
        phrase: finish date
        make: "STRDAT + days(visits - 1) if visits_made == visits else none"
        wording: {called: [completion date], having: ["finished {}"], most: [most recently finished]}
      ORDSTA:
        role: category
        phrase: status
        make: "'Closed' if FINDAT else 'Started' if visits_made else 'Scheduled'"
        wording: {called: [order status], having: ["marked {}"]}
      PLNHRS:
        role: amount
        phrase: planned work
        unit: hours
        make: "visits * pick([3, 4, 4, 5, 6])"
        wording: {called: [estimated effort], having: ["with an estimated effort of {}"]}
      LABCST:
        role: amount
        phrase: labour cost
        unit: EUR
        make: "round(rows('ORDCNF', ORKEY=ORKEY) | sum(attribute='ACTHRS') * crew.HRRATE, 2)"
        wording: {called: [labour charge], having: ["with a labour charge of {}"]}
      MATCST:
        role: amount
        phrase: material cost
        unit: EUR
        make: "round(rows('ORDISS', ORKEY=ORKEY) | sum(attribute='ISSVAL'), 2)"
        wording: {called: [parts bill], having: ["with a parts bill of {}"]}

  ORDCNF:
    noun: confirmation
    plural: confirmations
    wording: {called: [time confirmation]}
    key: [CNKEY]
    rows: {each: order, count: "order.visits_made"}
    relations:
      order:
        table: MNTORD
        columns: [ORKEY]
        wording: {asked: ["the work order named in {}"], having: ["posted to {}"]}
      technician:
        table: PERMST
        columns: [PEKEY]
        wording: {asked: ["the person who entered {}"], having: ["entered by {}"]}
    columns:
      CNKEY: {phrase: id}
      CNFNR: {role: code, phrase: number, make: "'C' ~ (880000 + n)"}
      ORKEY: {phrase: order id}
      WRKDAT:
        role: date
        phrase: date
        make: "order.STRDAT + days(nth - 1)"
        wording: {called: [work date], having: ["dated {}"], most: [most recent]}
      PEKEY:
        unique: [WRKDAT]
        phrase: technician id
        make: "pick(rows('PERMST', CRKEY=order.CRKEY) if chance(0.95) else rows('PERMST'))"
      ACTHRS:
        role: amount
        phrase: actual work
        unit: hours
        make: "round(normal(order.PLNHRS / order.visits + 0.4, 1.6, 0.5, 12) * 2) / 2"
        wording: {called: [number of hours worked], having: ["with {} worked"]}
      FININD: {role: flag, phrase: final, make: "nth == order.visits"}

  SPRMST:
    noun: spare
    plural: spares
    wording: {called: [spare part]}
    key: [SPKEY]
    rows:
      - [Cartridge seal 60 mm, Pump, 840]
      - [Duplex impeller 315 mm, Pump, 2150]
      - [Shaft sleeve 60 mm, Pump, 190]
      - [Insulated motor bearing, Motor, 265]
      - [Motor cooling fan, Motor, 74]
      - [Terminal board, Motor, 48]
      - [Lip seal 120 mm, Gearbox, 36]
      - [Gear oil filter, Gearbox, 58]
      - [Coupling insert, Gearbox, 145]
      - [Spherical roller bearing, Roll, 3900]
      - [Composite doctor blade, Roll, 410]
      - [Wedge belt set, Fan, 92]
      - [Plummer block, Fan, 230]
      - [Valve seat kit, Valve, 175]
      - [Digital positioner, Valve, 1120]
      - [Pressure cell, Transmitter, 690]
      - [Shielded signal lead, Transmitter, 42]
      - [Troughing idler, Conveyor, 66]
      - [Belt splice kit, Conveyor, 310]
    columns:
      SPKEY: {phrase: id}
      SPTXT: {role: name, phrase: name}
      FITCLS:
        role: category
        phrase: equipment class
        wording: {having: ["meant for the {} class"]}
      UNTPRC:
        role: measure
        phrase: unit price
        unit: EUR
        wording:
          called: [stores price]
          having: ["with a stores price of {}"]
          most: [dearest]
          least: [cheapest]
      STKQTY:
        role: amount
        type: integer
        phrase: stock level
        make: "integer(1, 4 if UNTPRC > 800 else 30)"
        wording: {called: [quantity on hand], having: ["with {} on hand"]}

  ORDISS:
    noun: withdrawal
    plural: withdrawals
    wording: {called: [goods issue]}
    key: [ORKEY, SPKEY]
    rows: {each: order, count: "pick({0: 2 if order.NOKEY else 9, 1: 4, 2: 1}) if order.visits_made else 0"}
    relations:
      order: {table: MNTORD, columns: [ORKEY], wording: {having: ["charged to {}"]}}
      spare: {table: SPRMST, columns: [SPKEY], wording: {having: ["with {} as the part drawn"]}}
    columns:
      ORKEY: {phrase: order id}
      SPKEY: {unique: [ORKEY], phrase: spare id, make: "pick(rows('SPRMST', FITCLS=order.asset.EQCLS))"}
      ISSVAL:
        role: amount
        phrase: value
        unit: EUR
        make: "ISSQTY * spare.UNTPRC"
        wording: {having: ["worth {}"]}
      ISSQTY:
        role: amount
        type: integer
        phrase: quantity
        make: "1 if spare.UNTPRC > 300 else integer(1, 2)"
        wording: {called: [number of units drawn], having: ["with {} units drawn"]}

glossary:
  red-phone notification: {table: MNTNOT, column: PRIO, value: Emergency, document: maintenance-policy.md}
  long stop: {table: MNTNOT, column: DWNHRS, test: above, value: 6, document: maintenance-policy.md}
  watch-list asset: {table: EQPMST, column: ABCIND, value: High, document: maintenance-policy.md}
  whiteboard job: {table: MNTORD, column: PLNHRS, test: above, value: 12, document: posting-guide.md}
  green-card order: {table: MNTORD, column: ORDTYP, value: Preventive, document: posting-guide.md}

now: 2025-12-31 16:00:00
write_tools: false

actions:
  raise_notification:
    description: >-
      Report a fault on an asset today, for screening. An emergency goes by the red phone, and not through this form.
    parameters:
      asset_tag: {refers_to: EQPMST.EQTAG}
      technician_name: {refers_to: PERMST.PENAM}
      damage: {enum: [Belt wear, Blockage, Cavitation, Cover damage, Insulation fault, Oil leak, Overheating, Seal leak, Signal drift, Signal loss, Sticking, Vibration]}
      priority: {enum: [Urgent, Normal, Low]}
    let:
      - &asset_facts |
        SELECT EQKEY AS asset_id, EQCLS AS asset_class, ABCIND AS old_criticality FROM EQPMST WHERE EQTAG = :asset_tag
      - &technician_facts |
        SELECT PEKEY AS technician_id, CRKEY AS technician_crew_id, GRADE AS grade FROM PERMST
        WHERE PENAM = :technician_name
    policy:
      - sql: SELECT :old_criticality <> 'High' OR :priority <> 'Low'
        rule: A fault on an asset whose criticality is High is not given the priority Low.
      - sql: |
          SELECT count(*) = 0 FROM MNTNOT WHERE EQKEY = :asset_id AND DMGCOD = :damage
            AND NOTDAT >= date('now', '-30 days')
        rule: No notification is raised if the asset had one with the same damage code 30 days ago or since.
    do:
      - |
        INSERT INTO MNTNOT (NOTNR, EQKEY, REPPER, NOTDAT, DMGCOD, PRIO, NOTSTA)
        SELECT 'N' || (2040001 + max(NOKEY)), :asset_id, :technician_id, date('now'), :damage, :priority,
          'Outstanding' FROM MNTNOT RETURNING NOKEY AS notification_id
    returns: SELECT NOTNR, NOTSTA FROM MNTNOT WHERE NOKEY = :notification_id
    examples: |
      SELECT EQTAG AS asset_tag, PENAM AS technician_name, DMGCOD AS damage, iif(PRIO = 'Emergency', 'Low', PRIO) AS
        priority FROM MNTNOT JOIN EQPMST USING (EQKEY) JOIN PERMST ON PEKEY = NOKEY % 55 + 1
      WHERE NOTDAT >= '2025-09-15'
    asked:
      - >-
        raise a notification on {asset_tag}, reported by {technician_name}, with the damage code "{damage}"
        and {priority} priority
      - >-
        log the fault that {technician_name} found on {asset_tag} under the damage code "{damage}", at
        {priority} priority
      - log the fault that {technician_name} found on {asset_tag} under the damage code "{damage}"

  confirm_work:
    description: >-
      Post today's hours on an order, at the rate of its crew. A scheduled order starts today, and a final
      confirmation closes the order.
    parameters:
      order_number: {refers_to: MNTORD.ORDNR}
      technician_name: {refers_to: PERMST.PENAM}
      hours: {type: number, minimum: 0.5, maximum: 12, description: To the half hour.}
      confirmation:
        enum: [Partial, Final]
        said:
          Partial: [with more work to come]
          Final: [as the final confirmation]
    let:
      - &order_facts |
        SELECT ORKEY AS order_id, ORDSTA AS status, ORDTYP AS order_type, STRDAT AS old_start, NOKEY AS
          notification_id, o.CRKEY AS crew_id, HRRATE AS hourly_rate, EQCLS AS asset_class, ABCIND AS criticality
        FROM MNTORD o JOIN WRKCRW c ON c.CRKEY = o.CRKEY JOIN EQPMST e ON e.EQKEY = o.EQKEY
        WHERE ORDNR = :order_number
      - *technician_facts
    requires:
      - &not_closed
        sql: SELECT :status <> 'Closed'
        error: Order {order_number} is closed.
      - sql: SELECT :hours * 2 = round(:hours * 2)
        error: Hours are posted to the half hour.
      - sql: SELECT count(*) = 0 FROM ORDCNF WHERE ORKEY = :order_id AND WRKDAT = date('now')
        error: Order {order_number} already has a confirmation for today.
    policy:
      - sql: SELECT :technician_crew_id = :crew_id
        rule: Hours are posted by a technician of the order's crew.
        unless:
          sql: SELECT :grade = 'Senior'
          rule: A Senior technician may be borrowed from another crew.
      - sql: SELECT :confirmation = 'Partial' OR :criticality <> 'High' OR :grade <> 'Junior'
        rule: A Junior technician does not post the final confirmation on an asset whose criticality is High.
    do:
      - |
        INSERT INTO ORDCNF (CNFNR, ORKEY, WRKDAT, PEKEY, ACTHRS, FININD)
        SELECT 'C' || (880001 + max(CNKEY)), :order_id, date('now'), :technician_id, :hours, :confirmation = 'Final'
        FROM ORDCNF
      - |
        UPDATE MNTORD SET LABCST = round(LABCST + :hours * :hourly_rate, 2), STRDAT = min(STRDAT, date('now')), ORDSTA
          = iif(:confirmation = 'Final', 'Closed', 'Started'), FINDAT = iif(:confirmation = 'Final', date('now'),
          NULL) WHERE ORKEY = :order_id
    returns: &order_now SELECT ORDNR, ORDSTA, STRDAT, FINDAT, LABCST, MATCST FROM MNTORD WHERE ORKEY = :order_id
    examples: |
      SELECT ORDNR AS order_number, PENAM AS technician_name, 1.5 + (ORKEY + PEKEY) % 11 / 2.0 AS hours, iif(PEKEY %
        2, 'Final', 'Partial') AS confirmation FROM MNTORD o
      JOIN PERMST p ON (ORKEY + PEKEY) % iif(p.CRKEY = o.CRKEY, 3, 13) = 0 WHERE ORDSTA <> 'Closed'
    asked:
      - book {hours} hours of work by {technician_name} today to {order_number}, {confirmation}
      - post the {hours} hours that {technician_name} worked today on {order_number}, {confirmation}
      - post the hours that {technician_name} worked today on {order_number}, {confirmation}

  issue_spare:
    description: Issue a spare from stock to an order, at its unit price.
    parameters:
      order_number: {refers_to: MNTORD.ORDNR}
      spare_name: {refers_to: SPRMST.SPTXT}
      quantity: {type: integer, minimum: 1}
    let:
      - *order_facts
      - |
        SELECT SPKEY AS spare_id, FITCLS AS fits, UNTPRC AS unit_price, STKQTY AS stock FROM SPRMST
        WHERE SPTXT = :spare_name
    requires:
      - *not_closed
      - sql: SELECT :quantity <= :stock
        error: There is not enough of {spare_name} in stock.
      - sql: SELECT :fits = :asset_class
        error: "{spare_name} does not fit the order's asset."
    policy:
      - sql: SELECT :quantity * :unit_price <= 500
        rule: One issue is worth at most 500 euros.
        unless:
          sql: SELECT :criticality = 'High'
          rule: There is no limit for an asset whose criticality is High.
        replaces:
          sql: SELECT :quantity * :unit_price <= 1000
          rule: One issue is worth at most 1,000 euros.
          since: 2025-08-18
    do:
      - |
        INSERT INTO ORDISS (ORKEY, SPKEY, ISSVAL, ISSQTY)
        VALUES (:order_id, :spare_id, :quantity * :unit_price, :quantity) ON CONFLICT DO UPDATE SET ISSVAL = ISSVAL +
          excluded.ISSVAL, ISSQTY = ISSQTY + excluded.ISSQTY
      - UPDATE SPRMST SET STKQTY = STKQTY - :quantity WHERE SPKEY = :spare_id
      - UPDATE MNTORD SET MATCST = round(MATCST + :quantity * :unit_price, 2) WHERE ORKEY = :order_id
    returns: *order_now
    examples: |
      SELECT ORDNR AS order_number, SPTXT AS spare_name, 1 + (ORKEY + SPKEY) % 3 AS quantity FROM MNTORD
      JOIN EQPMST USING (EQKEY) JOIN SPRMST ON FITCLS = EQCLS WHERE ORDSTA <> 'Closed' OR FINDAT >= '2025-12-30'
    asked:
      - issue {quantity} x {spare_name.bare} to {order_number}
      - draw {quantity} x {spare_name.bare} from stores for {order_number}

  reschedule_order:
    description: Move the start of a scheduled order to another day after today.
    parameters:
      order_number: {refers_to: MNTORD.ORDNR}
      start_date: date
    let:
      - *order_facts
    requires:
      - sql: SELECT :status = 'Scheduled'
        error: Work on {order_number} has already started.
        claim: Please reschedule {order_number} for {start_date}, as work hasn't started on it yet.
      - sql: SELECT :start_date > date('now') AND :start_date <> :old_start
        error: The start must move to another day after today.
    policy:
      - sql: |
          SELECT :notification_id IS NULL OR (SELECT julianday(:start_date) - julianday(NOTDAT) <= CASE PRIO WHEN
            'Low' THEN 45 WHEN 'Normal' THEN 14 ELSE 3 END FROM MNTNOT WHERE NOKEY = :notification_id)
        rule: >-
          An order that has a notification starts within 3 days of that notification's date if it is Urgent, 14 if
          Normal, and 45 if Low.
      - sql: SELECT :criticality <> 'High' OR :start_date < :old_start
        rule: An order on an asset whose criticality is High is not put back.
    do:
      - UPDATE MNTORD SET STRDAT = :start_date WHERE ORKEY = :order_id
    returns: *order_now
    examples: |
      SELECT ORDNR AS order_number, date(STRDAT, value || ' days') AS start_date FROM MNTORD, json_each('[-2, 3, 7]')
      WHERE STRDAT >= '2025-12-30'
    asked:
      - move the start of {order_number} to {start_date}
      - reschedule {order_number} for {start_date}
      - give {order_number} a new start date
    in_bulk:
      - words: all of the {crew} crew's upcoming work orders
        where: {ORDSTA: Scheduled}

  set_criticality:
    description: Change an asset's criticality.
    parameters:
      asset_tag: {refers_to: EQPMST.EQTAG}
      criticality: {enum: [High, Medium, Low]}
    let:
      - *asset_facts
    requires:
      - sql: SELECT :criticality <> :old_criticality
        error: The criticality of {asset_tag} is already {criticality}.
    policy:
      - sql: |
          SELECT :criticality = 'High' OR :old_criticality = 'Low' OR count(*) = 0 FROM MNTNOT WHERE EQKEY = :asset_id
            AND PRIO = 'Emergency' AND NOTDAT >= '2025-01-01'
        rule: Criticality is not lowered for an asset that had an Emergency notification in 2025.
      - sql: SELECT :criticality <> 'Low' OR :asset_class NOT IN ('Roll', 'Gearbox')
        rule: A roll or a gearbox is not given the criticality Low.
    do:
      - UPDATE EQPMST SET ABCIND = :criticality WHERE EQKEY = :asset_id
    returns: SELECT EQTAG, ABCIND FROM EQPMST WHERE EQKEY = :asset_id
    examples: |
      SELECT EQTAG AS asset_tag, iif(ABCIND = 'Medium', iif(EQKEY % 4, 'Low', 'High'), 'Medium') AS criticality
      FROM EQPMST
    asked:
      - set the criticality of {asset_tag} to {criticality}
      - change the criticality of {asset_tag}
    in_bulk:
      - every asset in the {location} area
      - every asset made by {maker}

described:
  MNTORD:
    named: work order {}
    one:
      - words: the upcoming work order for {asset}
        where: {ORDSTA: Scheduled}

requests:
  put_back_a_week:
    tests: [find_target, condition]
    cases: |
      SELECT EQTAG AS tag, EQKEY AS asset_id, ORDNR AS number, date(STRDAT, '+7 days') AS new_start FROM MNTORD
      JOIN EQPMST USING (EQKEY) WHERE ORDSTA = 'Scheduled' GROUP BY EQKEY HAVING count(*) = 1
    asked:
      - Production can't release {tag} for the job that's coming up on it. Can you put that job back by a week?
    reads: [EQPMST.EQTAG = :tag, MNTORD.EQKEY = :asset_id]
    calls:
      - reschedule_order: SELECT :number AS order_number, :new_start AS start_date

  lower_section_criticality:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT FLTXT AS section, FLKEY AS location_id FROM FNCLOC JOIN EQPMST USING (FLKEY) GROUP BY FLKEY
      HAVING sum(ABCIND <> 'Low') >= 5
    asked:
      - >-
        Now that the standby equipment for {section} is in, every asset installed there can come down one level of
        criticality. Please make the changes, leaving any asset that is already at the bottom or that our rules
        protect.
    reads: [FNCLOC.FLTXT = :section, EQPMST.FLKEY = :location_id]
    calls:
      - set_criticality: |
          SELECT EQTAG AS asset_tag, iif(ABCIND = 'High', 'Medium', 'Low') AS criticality FROM EQPMST
          WHERE FLKEY = :location_id AND ABCIND <> 'Low'
