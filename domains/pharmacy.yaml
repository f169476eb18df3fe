version: 1
catalogue: 1
title: Pharmacy
topic: health
description: The dispensing and stock records of Larkmead Chemists, a fictional chain of pharmacies, in 2025.
dashboard:
  size: 130
  # The records cover one year, a fill is of one pack or two, and a prescription draws on a lot once or
  # twice.
  omit:
    - get_total_fill_cost_by_pharmacist_and_lot
    - list_fills_by_pharmacist_prescription_and_lot
    - count_fills_by_year_pharmacist_and_prescription
    - rank_fills_by_packs
    - compare_total_quantity_returned_by_lot
    - get_total_fill_cost_by_lot_received_date_range
    - get_ratio_of_lots_by_status
    - list_recalls_by_reason_urgency_and_lot_medicine
    - count_recalls_by_reason_urgency_and_lot_status

constants:
  today: 2025-12-31
  # A class's name ending, its forms, the usual cost of a pack, and what an excess of it causes.
  classes:
    Antihypertensive: [pril, [Tablet, Capsule], 4, Low blood pressure]
    Antibiotic: [cillin, [Capsule, Oral suspension], 7, Stomach upset]
    Statin: [statin, [Tablet], 3, Muscle damage]
    Antidepressant: [xetine, [Tablet, Capsule], 6, Serotonin toxicity]
    Analgesic: [profen, [Tablet, Oral suspension], 4, Kidney strain]
    Antidiabetic: [gliptin, [Tablet], 26, Low blood sugar]
    Anticoagulant: [xaban, [Tablet], 44, Bleeding]
    Antihistamine: [tadine, [Tablet, Oral suspension], 3, Drowsiness]
    Bronchodilator: [terol, [Inhaler], 18, Palpitations]
    Sedative: [zepam, [Tablet], 5, Drowsiness]
  onsets: [Bral, Cev, Dorv, Elk, Fend, Galv, Hesp, Ilv, Jor, Kelm, Lurv, Mavr, Nurb, Olv, Pelv, Quen, Rusk,
           Selb, Torn, Ulm, Vask, Wend, Yarr, Zorb]
  links: [a, o, i, ani, eno, ira, olo, uva, emi, ado, ixa, ure]
  houses: [Aldervane, Brisco, Calloway, Dunmarrow, Everlode, Farrowby, Glenholt, Hartsmere, Isenby, Jessary,
           Kestrane, Lindqvar, Morvane, Norlake, Ostrell, Pellinore, Quillon, Ravelin, Solbeck, Tamsworth,
           Ulverne, Vantry, Wexcombe, Yelland, Zephrane, Arkwell, Belmara, Corvane, Dellow, Esker]
  trades: [Pharma, Laboratories, Generics, Therapeutics, Medicines, Healthcare, Remedies, Biopharm, Sciences]

tables:
  manufacturers:
    wording: {called: [drug maker]}
    rows: 12
    relations:
      quality_contact:
        table: pharmacists
        wording: {asked: ["the pharmacist who handles quality queries with {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(houses) ~ ' ' ~ pick(trades)"}
      country:
        role: category
        make: "pick(['United Kingdom', 'India', 'Ireland', 'Germany', 'Slovenia', 'Portugal'], skew=0.5)"
        wording: {called: [home country], having: ["based in {}"]}
      quality_contact_id: {withheld: true}
      licence_year:
        role: year
        withheld: true
        make: "integer(1971, 2008)"
        wording: {asked: ["the year in which a manufacturing licence was first granted to {}"]}

  medicines:
    wording: {called: [drug]}
    rows: 90
    relations:
      manufacturer:
        table: manufacturers
        wording: {called: [maker], asked: ["the company that makes {}"], having: ["made by {}"]}
      reviewer:
        table: pharmacists
        wording: {called: [formulary reviewer], asked: ["the pharmacist who wrote the review of {}"]}
    let:
      traits: "classes[drug_class]"
      is_acute: "drug_class in ['Antibiotic', 'Sedative']"
      # The medicines in most demand come first, and are bought most often.
      lot_months: "2 if n <= 12 else pick({3: 4, 4: 3, 6: 2})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(onsets) ~ pick(links) ~ traits[0]"}
      drug_class:
        role: category
        make: "(classes | list)[(n - 1) % 10] if n <= 50 else pick(classes | list, skew=0.7)"
        wording: {called: [therapeutic group], having: ["in the {} group"]}
      form:
        role: category
        make: "pick(traits[1], skew=0.6)"
        wording: {called: [formulation], having: ["supplied in {} form"]}
      strength:
        make: >-
          pick([50, 100, 200]) ~ ' micrograms a dose' if form == 'Inhaler'
          else pick([125, 250, 500] if drug_class in ['Antibiotic', 'Analgesic'] else [2.5, 5, 10, 20, 40])
          ~ (' mg in 5 ml' if form == 'Oral suspension' else ' mg')
      pack_price:
        role: measure
        unit: GBP
        make: "round(skewed(traits[2], 0.4), 2)"
        wording:
          called: [price per pack]
          having: ["with a price of {}"]
          most: [dearest]
          least: [cheapest]
      is_controlled: {role: flag, make: "drug_class == 'Sedative'"}
      manufacturer_id: {make: "n if n <= 6 else pick(rows('manufacturers'), skew=0.3)"}
      reviewer_id: {withheld: true}
      brand_name:
        withheld: true
        unique: true
        make: "pick(onsets) ~ pick(links) ~ pick(['dex', 'lor', 'vix', 'ren', 'sol', 'tiv', 'max', 'quil'])"
        wording: {called: [trade name], asked: ["the brand under which we stock {}"]}

  interactions:
    wording: {called: [interaction warning]}
    rows: {each: affected_medicine, count: "integer(0, 4) if affected_medicine.id > 8 else 0"}
    key: [affected_id, trigger_id]
    relations:
      affected_medicine:
        table: medicines
        columns: [affected_id]
        wording: {called: [affected drug], having: ["with an effect on {}"]}
      trigger_medicine:
        table: medicines
        columns: [trigger_id]
        wording: {called: [triggering drug], having: ["triggered by {}"]}
    columns:
      affected_id: {}
      trigger_id: {unique: [affected_id], make: "integer(1, affected_id - 1)"}
      severity:
        role: category
        make: "pick({'Mild': 0 if effect == 'Bleeding' else 4, 'Moderate': 4, 'Severe': 2})"
        wording: {called: [risk level], having: ["rated {}"]}
      effect:
        role: category
        make: "affected_medicine.traits[3] if chance(0.7) else 'Reduced efficacy'"
        wording: {called: [consequence], having: ["with the consequence {}"]}

  branches:
    wording: {called: [shop]}
    rows: [[Abbey Parade, Larkmead, 1], [Corn Exchange, Larkmead, 0], [Ferry Road, Saltby Quay, 1],
           [Glebe Square, Netherfold, 0], [Mill Precinct, Netherfold, 0], [Station Approach, Oxlode, 1]]
    relations:
      accountable_officer:
        table: pharmacists
        wording: {asked: ["the pharmacist accountable for controlled drugs at {}"]}
    columns:
      id: {}
      name: {role: name}
      town: {role: category, wording: {having: ["located in {}"]}}
      is_open_late: {role: flag}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      accountable_officer_id: {withheld: true, make: "pick(rows('pharmacists', branch_id=id))"}

  pharmacists:
    wording: {called: [chemist], person: true}
    rows: 24
    relations:
      branch:
        table: branches
        wording: {asked: ["the shop that employs {}"], having: ["employed at {}"]}
      training_branch:
        table: branches
        wording: {asked: ["the shop that hosted the training year of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', pick(['en_GB', 'en_IN']))"
      branch_id: {make: "(n - 1) % 6 + 1 if n <= 18 else pick(rows('branches'), skew=0.8)"}
      hire_date:
        role: date
        make: "day('2006-01-01', '2024-10-31')"
        wording: {called: [start date], having: ["recruited {}"], least: [longest-serving]}
      training_branch_id: {withheld: true}
      special_interest:
        withheld: true
        make: "pick(['travel health', 'smoking cessation', 'palliative care', 'skin care', 'sleep'])"
        wording: {asked: ["the clinical interest of {}"]}

  prescribers:
    wording: {person: true}
    rows: 36
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', pick({'en_GB': 3, 'en_IN': 1}))
      profession:
        role: category
        make: "pick({'GP': 7, 'Nurse practitioner': 2, 'Hospital doctor': 2})"
        wording: {called: [occupation], having: ["employed as a {}"]}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}

  patients:
    wording: {called: [customer], person: true}
    rows: 520
    relations:
      branch:
        table: branches
        wording: {called: [nominated shop], asked: ["the shop nominated by {}"], having: ["signed up at {}"]}
    let:
      usual_prescriber: "pick(rows('prescribers'), skew=0.5)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      birth_date:
        role: date
        make: "day('1936-01-01', '1965-12-31') if chance(0.5) else day('1966-01-01', '2005-12-31')"
        wording: {called: [birthdate], having: ["born {}"], most: [youngest], least: [oldest]}
      is_charge_exempt: {role: flag, make: "birth_date.year < 1965 or chance(0.25)"}
      phone: {make: "phone('GB') if chance(0.9) else none", wording: {called: [phone number]}}
      branch_id: {make: "pick(rows('branches'), skew=0.3)"}
      allergy:
        withheld: true
        make: "pick(['latex', 'peanut oil', 'tartrazine', 'lanolin', 'soya']) if chance(0.25) else none"
        wording: {called: [allergen], asked: ["the substance that causes an allergy in {}"]}

  prescriptions:
    wording: {called: [script]}
    rows: {each: patient, count: "pick({1: 4, 2: 3, 3: 2, 4: 1, 6: 0.5})"}
    relations:
      medicine:
        table: medicines
        wording: {asked: ["the drug ordered on {}"], having: ["made out for a supply of {}"]}
      prescriber:
        table: prescribers
        wording: {asked: ["the prescriber who signed {}"], having: ["signed by {}"]}
      patient:
        table: patients
        wording: {asked: ["the patient named on {}"], having: ["written for {}"]}
    let:
      interval: "28 * packs_per_fill"
      # A refill falls due when the last supply runs out, and is collected within six days of that.
      due: "min(refills_allowed + 1, ((today - issue_date).days + interval - 6) // interval)"
      collected: "integer(1, due - 1) if due > 1 and chance(0.15) else due"
    columns:
      id: {}
      rx_number: {role: code, unique: true, make: "pattern('RX-######')", wording: {called: [script number]}}
      patient_id: {}
      prescriber_id: {make: "patient.usual_prescriber if chance(0.8) else pick(rows('prescribers'))"}
      medicine_id: {unique: [patient_id], make: "pick(rows('medicines'), skew=0.7)"}
      issue_date:
        role: date
        make: "day('2025-01-02', today)"
        wording: {called: [signing date], having: ["issued {}"], most: [most recent], least: [earliest]}
      packs_per_fill: {type: integer, make: "1 if medicine.is_acute else pick({1: 4, 2: 1})"}
      refills_allowed:
        role: measure
        phrase: refill limit
        type: integer
        make: "0 if medicine.is_acute else pick({0: 1, 2: 3, 5: 4, 11: 2 - packs_per_fill})"
        wording: {called: [number of authorised repeats], having: ["with {} authorised repeats"]}
      status:
        role: category
        make: >-
          'Uncollected' if collected == 0 else 'Completed' if collected > refills_allowed
          else 'Lapsed' if collected < due else 'Active'
        wording: {having: ["marked {}"]}

  fills:
    description: Fill number 0 is the first supply on a prescription, and the others are its refills.
    wording: {called: [dispensing event]}
    rows: {each: prescription, count: prescription.collected}
    key: [prescription_id, fill_number]
    relations:
      pharmacist:
        table: pharmacists
        wording: {asked: ["the chemist who checked {}"], having: ["checked by {}"]}
      prescription: {table: prescriptions, wording: {having: ["made against {}"]}}
      lot: {table: lots, wording: {asked: ["the lot used for {}"], having: ["drawn from {}"]}}
    columns:
      prescription_id: {}
      fill_number: {make: "nth - 1"}
      fill_date:
        role: date
        make: "prescription.issue_date + days(fill_number * prescription.interval + integer(0, 6))"
        wording: {called: [collection date], having: ["collected {}"], most: [most recent], least: [earliest]}
      lot_id:
        make: >-
          rows('lots', medicine_id=prescription.medicine_id)
          [(fill_date.month - 1) // prescription.medicine.lot_months]
      pharmacist_id: {make: "pick(rows('pharmacists', branch_id=prescription.patient.branch_id))"}
      cost:
        role: amount
        unit: GBP
        make: "round(packs * prescription.medicine.pack_price, 2)"
        wording: {called: [ingredient cost], having: ["with a cost of {}"], most: [costliest]}
      packs:
        role: amount
        type: integer
        make: prescription.packs_per_fill
        wording: {called: [number of packs supplied], having: ["with {} packs supplied"]}

  lots:
    wording: {called: [stock lot, consignment]}
    rows: {each: medicine, count: "12 // medicine.lot_months"}
    relations:
      medicine:
        table: medicines
        wording: {asked: ["the drug contained in {}"], having: ["made up of {}"]}
    let:
      starts: "add_months('2025-01-01', medicine.lot_months * (nth - 1))"
      used: "rows('fills', lot_id=id) | sum(attribute='packs')"
      spare: "packs_received - used"
      is_faulty: "nth * medicine.lot_months <= 9 and chance(0.1)"
    columns:
      id: {}
      batch_code: {role: code, unique: true, make: "pattern('??####?')"}
      medicine_id: {}
      received_date:
        role: date
        make: "starts - days(integer(2, 25))"
        wording: {called: [delivery date], having: ["delivered {}"], most: [most recently delivered]}
      expiry_date:
        role: date
        make: >-
          add_months(starts, integer(medicine.lot_months + 4,
          12 if medicine.form == 'Oral suspension' else 30)) - days(1)
        wording: {called: [use-by date], having: ["dated to expire {}"]}
      packs_received:
        role: amount
        phrase: quantity received
        type: integer
        make: "(used // 6 + integer(1, 2)) * 6"
        wording: {called: [number of packs delivered], having: ["with {} packs delivered"]}
      packs_on_hand:
        role: amount
        phrase: quantity on hand
        type: integer
        make: "spare if status == 'In date' else 0"
        wording: {called: [number of packs left], having: ["with {} packs left"]}
      status:
        role: category
        make: "'Recalled' if is_faulty else 'Expired' if expiry_date < today else 'In date'"
        wording: {having: ["marked {}"]}

  recalls:
    wording: {called: [withdrawal notice]}
    rows: {each: lot, count: "1 if lot.is_faulty else 0"}
    relations:
      lot: {table: lots, wording: {asked: ["the lot withdrawn under {}"], having: ["raised against {}"]}}
      coordinator:
        table: pharmacists
        wording: {asked: ["the pharmacist who coordinated {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('RC-25-####')"}
      lot_id: {unique: true}
      recall_date:
        role: date
        make: "add_months(lot.starts, lot.medicine.lot_months) + days(integer(0, 85))"
        wording: {called: [announcement date], having: ["announced {}"], most: [most recent]}
      reason:
        role: category
        make: "pick(['Labelling error', 'Impurity', 'Low potency', 'Missing leaflet', 'Faulty seal'])"
        wording: {called: [defect], having: ["put down to {}"]}
      urgency:
        role: category
        make: "'Class ' ~ (integer(1, 2) if reason in ['Impurity', 'Low potency'] else integer(2, 3))"
        wording: {having: ["graded {}"]}
      packs_returned:
        role: amount
        phrase: quantity returned
        type: integer
        make: lot.spare
        wording: {called: [number of packs sent back], having: ["with {} packs sent back"]}
      coordinator_id: {withheld: true}

glossary:
  stop-and-call interaction: {table: interactions, column: severity, value: Severe, document: dispensing.md}
  chase-up prescription: {table: prescriptions, column: status, value: Lapsed, document: dispensing.md}
  double-check fill: {table: fills, column: cost, test: above, value: 60, document: dispensing.md}
  top-shelf medicine: {table: medicines, column: pack_price, test: above, value: 30,
                       document: stock-control.md}
  bulk lot: {table: lots, column: packs_received, test: above, value: 24, document: stock-control.md}

now: 2025-12-31 15:00:00
write_tools: false

actions:
  dispense:
    description: Make a prescription's next fill today, from the newest lot of its medicine.
    parameters:
      rx_number: {refers_to: prescriptions}
      pharmacist_name: {refers_to: pharmacists}
    let:
      - &rx_facts |
        SELECT p.id AS prescription_id, p.status, p.medicine_id, p.issue_date, p.packs_per_fill, p.refills_allowed,
          t.branch_id, m.is_controlled, m.drug_class, m.pack_price, (SELECT count(*) FROM fills
        WHERE prescription_id = p.id) AS fills_made, (SELECT max(fill_date) FROM fills
        WHERE prescription_id = p.id) AS last_fill FROM prescriptions p JOIN patients t ON t.id = p.patient_id
        JOIN medicines m ON m.id = p.medicine_id WHERE p.rx_number = :rx_number
      - SELECT id AS pharmacist_id, branch_id AS pharmacist_branch_id FROM pharmacists WHERE name = :pharmacist_name
      - |
        SELECT id AS lot_id, packs_on_hand FROM lots WHERE medicine_id = :medicine_id AND received_date <= date('now')
        ORDER BY received_date DESC
    requires:
      - sql: SELECT :status <> 'Completed'
        error: Prescription {rx_number} has no fill left.
      - sql: SELECT :packs_on_hand >= :packs_per_fill
        error: The current lot has too few packs.
    policy:
      - sql: SELECT :pharmacist_branch_id = :branch_id
        rule: A fill is checked by a pharmacist of the branch that the patient has nominated.
      - sql: SELECT :last_fill IS NULL OR julianday(date('now')) - julianday(:last_fill) >= 21 * :packs_per_fill
        rule: A refill waits at least 21 days after the last fill, or 42 days if each fill is of two packs.
        claim: >-
          The next fill of {rx_number} is due by now. Please dispense it, with {pharmacist_name} as the
          checking pharmacist.
        replaces:
          sql: SELECT :last_fill IS NULL OR julianday(date('now')) - julianday(:last_fill) >= 14 * :packs_per_fill
          rule: A refill waits at least 14 days after the last fill, or 28 days if each fill is of two packs.
          since: 2025-10-13
    do:
      - |
        INSERT INTO fills (prescription_id, fill_number, fill_date, lot_id, pharmacist_id, cost, packs)
        VALUES (:prescription_id, :fills_made, date('now'), :lot_id, :pharmacist_id, round(:packs_per_fill *
          :pack_price, 2), :packs_per_fill)
      - UPDATE lots SET packs_on_hand = packs_on_hand - :packs_per_fill WHERE id = :lot_id
      - |
        UPDATE prescriptions SET status = iif(:fills_made = :refills_allowed, 'Completed', 'Active')
        WHERE id = :prescription_id
    returns: &rx_now SELECT rx_number, refills_allowed, status FROM prescriptions WHERE id = :prescription_id
    examples: |
      SELECT p.rx_number, h.name AS pharmacist_name FROM prescriptions p JOIN patients t ON t.id = p.patient_id
      JOIN pharmacists h ON h.id = (t.branch_id - (p.id % 9 > 0)) % 6 + 1 + p.id % 3 * 6
      WHERE p.status IN ('Uncollected', 'Lapsed') OR p.id % iif(p.status = 'Active', 2, 30) = 0
    asked:
      - dispense the next fill of {rx_number}, with {pharmacist_name} as the checking pharmacist
      - record today's fill of {rx_number}, checked by {pharmacist_name}
      - dispense the next fill of {rx_number}

  add_refills:
    description: Record a prescriber's authority for more refills of a prescription.
    parameters:
      rx_number: {refers_to: prescriptions}
      extra_refills: {type: integer, minimum: 1, maximum: 11}
    let:
      - *rx_facts
    requires:
      - sql: SELECT NOT :is_controlled AND :drug_class <> 'Antibiotic'
        error: Antibiotics and controlled medicines are never given refills.
    policy:
      - sql: SELECT (:refills_allowed + :extra_refills + 1) * :packs_per_fill <= 12
        rule: A prescription covers at most 12 packs in all, counting its first fill and every refill.
      - sql: SELECT :status <> 'Lapsed'
        rule: No refills are added to a Lapsed prescription.
    do:
      - |
        UPDATE prescriptions SET refills_allowed = refills_allowed + :extra_refills, status = iif(status =
          'Completed', 'Active', status) WHERE id = :prescription_id
    returns: *rx_now
    examples: SELECT rx_number, 2 + id % 3 AS extra_refills FROM prescriptions WHERE issue_date >= '2025-05-01'
    asked:
      - add {extra_refills} refills to {rx_number}
      - allow {extra_refills} more refills on {rx_number}
      - add the refills that the prescriber has authorised to {rx_number}
    in_bulk:
      - words: all of {patient}'s active prescriptions
        where: {status: Active}

  cancel_prescription:
    description: Delete a prescription that has never been collected.
    parameters:
      rx_number: {refers_to: prescriptions}
    let:
      - *rx_facts
    requires:
      - sql: SELECT :status = 'Uncollected'
        error: Prescription {rx_number} has already been filled.
        claim: "{rx_number} has never been collected, so please cancel it."
    policy:
      - sql: SELECT NOT :is_controlled
        rule: A prescription for a controlled medicine is cancelled only by the accountable officer.
    do:
      - DELETE FROM prescriptions WHERE id = :prescription_id
    returns: SELECT :rx_number AS cancelled
    examples: SELECT rx_number FROM prescriptions WHERE status = 'Uncollected' OR issue_date >= '2025-12-24'
    asked:
      - cancel {rx_number}

  nominate_branch:
    description: Change the branch from which a patient collects.
    parameters:
      patient_name: {refers_to: patients}
      branch_name: {refers_to: branches}
    let:
      - SELECT id AS patient_id, branch_id AS old_branch_id FROM patients WHERE name = :patient_name
      - SELECT id AS branch_id FROM branches WHERE name = :branch_name
    requires:
      - sql: SELECT :branch_id <> :old_branch_id
        error: "{patient_name} already collects from {branch_name}."
    policy:
      - sql: |
          SELECT count(*) = 0 FROM prescriptions WHERE patient_id = :patient_id
            AND status IN ('Uncollected', 'Lapsed')
        rule: A patient does not change branch while they have an Uncollected or a Lapsed prescription.
        unless:
          sql: SELECT count(DISTINCT town) = 1 FROM branches WHERE id IN (:branch_id, :old_branch_id)
          rule: They may move to another branch in the same town.
    do:
      - UPDATE patients SET branch_id = :branch_id WHERE id = :patient_id
    returns: SELECT name, branch_id FROM patients WHERE id = :patient_id
    examples: |
      SELECT p.name AS patient_name, b.name AS branch_name FROM patients p
      JOIN branches b ON b.id = (p.branch_id + p.id % 3) % 6 + 1 WHERE p.id % 3 = 0 OR p.id IN (SELECT patient_id
      FROM prescriptions WHERE status IN ('Uncollected', 'Lapsed'))
    asked:
      - move {patient_name} to {branch_name}
      - make {branch_name} the nominated pharmacy for {patient_name}
      - change the branch that {patient_name} collects from

  recall_lot:
    description: Recall a lot today. Every pack on hand goes back to the manufacturer.
    parameters:
      batch_code: {refers_to: lots}
      reason:
        enum: [Labelling error, Impurity, Low potency, Missing leaflet, Faulty seal]
        said:
          Labelling error: [a labelling error]
          Impurity: [an impurity]
          Low potency: [low potency]
          Missing leaflet: [a missing leaflet]
          Faulty seal: [a faulty seal]
      urgency: {enum: [Class 1, Class 2, Class 3]}
    let:
      - SELECT id AS lot_id, status, packs_on_hand FROM lots WHERE batch_code = :batch_code
    requires:
      - sql: SELECT :status = 'In date'
        error: Lot {batch_code} has expired or has already been recalled.
    policy:
      - sql: SELECT :urgency <> iif(:reason IN ('Impurity', 'Low potency'), 'Class 3', 'Class 1')
        rule: A recall for an impurity or for low potency is Class 1 or Class 2. Any other is Class 2 or Class 3.
    do:
      - |
        INSERT INTO recalls (reference, lot_id, recall_date, reason, urgency, packs_returned)
        VALUES (printf('RC-25-%05d', :lot_id), :lot_id, date('now'), :reason, :urgency, :packs_on_hand)
      - UPDATE lots SET status = 'Recalled', packs_on_hand = 0 WHERE id = :lot_id
    returns: SELECT reference, packs_returned FROM recalls WHERE lot_id = :lot_id
    examples: |
      SELECT batch_code,
        json_extract('["Labelling error", "Impurity", "Low potency", "Missing leaflet", "Faulty seal"]', '$[' || (id %
        5) || ']') AS reason, 'Class ' || (1 + id % 3) AS urgency FROM lots
    asked:
      - issue a {urgency} recall of {batch_code} because of {reason}
      - raise a {urgency} recall of {batch_code} because of {reason}
      - recall {batch_code} because of {reason}
    in_bulk:
      - words: every in-date lot of {medicine}
        where: {status: In date}

described:
  branches:
    named: the {} branch
  prescriptions:
    one:
      - "{patient}'s {medicine} prescription"
      - "{patient}'s {issue_date.latest} prescription"
      - "{patient}'s prescription"
  lots:
    one:
      - the lot of {medicine} that we received on {received_date}
      - the {received_date.latest} lot of {medicine}

requests:
  refills_by_medicine:
    tests: [find_target, condition]
    cases: |
      SELECT t.name AS patient, t.id AS patient_id, m.name AS medicine, p.rx_number, 2 + p.id % 3 AS extra
      FROM prescriptions p JOIN patients t ON t.id = p.patient_id JOIN medicines m ON m.id = p.medicine_id
      WHERE p.status IN ('Active', 'Lapsed')
    asked:
      - >-
        The surgery rang about {patient}. The prescriber is happy for them to have {extra} more refills of their
        {medicine}. Can you update it?
    reads: [patients.name = :patient, medicines.name = :medicine, prescriptions.patient_id = :patient_id]
    calls:
      - add_refills: SELECT :rx_number AS rx_number, :extra AS extra_refills

  recall_by_manufacturer:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT f.name AS maker, f.id AS maker_id, w.value ->> 0 AS first, w.value ->> 1 AS last FROM manufacturers f
      JOIN medicines m ON m.manufacturer_id = f.id
      JOIN lots l ON l.medicine_id = m.id,
        json_each('[["2025-01-01", "2025-04-30"], ["2025-03-01", "2025-06-30"], ["2025-05-01", "2025-09-30"], ["2025-07-01", "2025-11-30"]]')
        w WHERE l.status = 'In date' AND l.received_date BETWEEN first AND last GROUP BY f.id, first
      HAVING count(*) BETWEEN 5 AND 14
    asked:
      - >-
        {maker} has found an impurity. Every in-date lot of its medicines that we received from {first} to {last},
        both days included, must be recalled. Make it Class 1 if any of the lot has been dispensed, and Class 2 if
        none has.
    reads: [manufacturers.name = :maker, medicines.manufacturer_id = :maker_id]
    calls:
      - recall_lot: |
          SELECT batch_code, 'Impurity' AS reason, iif(packs_on_hand < packs_received, 'Class 1', 'Class 2') AS
            urgency FROM lots l JOIN medicines m ON m.id = l.medicine_id WHERE m.manufacturer_id = :maker_id
            AND l.status = 'In date' AND l.received_date BETWEEN :first AND :last
