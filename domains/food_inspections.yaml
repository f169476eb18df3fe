version: 1
catalogue: 1
title: Food inspections
topic: government
description: A mainframe export of food safety inspections in Port Tamsin, a fictional city, since 2023.
dashboard:
  size: 65
  omit: [
    get_total_seating_capacity_by_permit_date_range, get_ratio_of_violations_by_inspection_reason,
    get_violation_with_max_deduction, compare_violation_count_by_inspection]

constants:
  today: 2025-12-31
  first_words: [BLUE, COPPER, LUCKY, LITTLE, SALTY, VELVET, CROOKED, JOLLY, RUSTY, SLEEPY, PAINTED, HUMBLE,
                WANDERING, MIDNIGHT, AMBER, WHISTLING, TIPSY, BRASS, DAPPER, WINDY]
  second_words: [HERON, LADLE, ANCHOR, FIG, OTTER, KETTLE, LANTERN, RADISH, MAGPIE, THIMBLE, WALRUS, QUINCE,
                 COMPASS, BADGER, SKILLET, PLUM, FERRY, ACORN, PUFFIN, BARROW, CLOVE, MARLIN, TURNIP, WREN]
  trading_words:
    RESTAURANT: [BISTRO, GRILL, DINER, KITCHEN, STEAKHOUSE, TRATTORIA]
    TAKEAWAY: [PIZZA, NOODLES, FISH BAR, TACOS]
    CAFE: [CAFE, COFFEE, TEA ROOM]
    BAKERY: [BAKERY, BAKEHOUSE, BAGELS]
    GROCERY: [MARKET, GROCERS, DELI]
    BAR: [TAVERN, TAPROOM, LOUNGE]
  streets:
    WATERFRONT: [CAPSTAN ST, PIER RD, OYSTER LN]
    DOWNTOWN: [EXCHANGE ST, MINT AVE, ASSEMBLY SQ]
    NORTHGATE: [TOLLHOUSE RD, ALDER AVE, BEACON ST]
    COLLEGE HILL: [SCHOLARS WAY, LINDEN ST, CHAPEL AVE]
    EASTFIELD: [DEPOT RD, BARLEY ST, CANAL AVE]

tables:
  SANMST:
    noun: inspector
    plural: inspectors
    wording: {called: [sanitarian], person: true}
    rows: 15
    key: SANID
    relations:
      specialism:
        table: VIOCOD
        columns: SPCVIO
        wording: {called: [specialist rule], asked: ["the rule that is the specialism of {}"]}
      training_site:
        table: ESTMST
        columns: TRNEST
        wording: {asked: ["the food business that was the training site of {}"]}
    columns:
      SANID: {phrase: id}
      SANNAM:
        role: name
        phrase: name
        unique: true
        make: "(fake('first_name') ~ ' ' ~ fake('last_name')) | upper"
      SANGRD:
        role: category
        phrase: rank
        make: "['SENIOR', 'FIELD', 'FIELD', 'ASSOCIATE'][(n - 1) % 4]"
        wording: {called: [staff rank], having: ["of {} rank"]}
      HIRDAT:
        role: date
        phrase: hire date
        make: "day('2002-01-07', '2012-12-01') if SANGRD == 'SENIOR' else day('2013-01-07', '2022-10-01')"
        wording: {called: [start date], having: ["recruited {}"], least: [longest-serving]}
      CALSGN:
        phrase: call sign
        withheld: true
        unique: true
        make: "pick(['Pepper', 'Sage', 'Nutmeg', 'Basil', 'Juniper', 'Sorrel']) ~ ' ' ~ integer(11, 99)"
        wording: {called: [radio call sign]}
      SPCVIO: {withheld: true, make: "pick(rows('VIOCOD'))"}
      TRNEST: {withheld: true, make: "pick(rows('ESTMST', is_old=true))"}

  VIOCOD:
    noun: violation code
    plural: violation codes
    wording: {called: [rule]}
    key: VIOID
    # The commonest come first.
    rows:
      - [F31, DIRTY FLOORS OR WALLS, FACILITIES, 1]
      - [E21, SOILED WIPING CLOTHS, EQUIPMENT, 2]
      - [T01, COLD FOOD ABOVE 41F, TEMPERATURE, 7]
      - [S41, NO DATE MARKING, STORAGE, 3]
      - [E22, UNCLEAN FOOD CONTACT SURFACE, EQUIPMENT, 5]
      - [H11, HAND SINK BLOCKED OR UNSTOCKED, HYGIENE, 5]
      - [S42, FOOD STORED ON FLOOR, STORAGE, 2]
      - [T02, HOT FOOD BELOW 135F, TEMPERATURE, 7]
      - [F32, LEAKING PLUMBING, FACILITIES, 2]
      - [H12, NO HAIR RESTRAINT, HYGIENE, 1]
      - [S43, RAW MEAT ABOVE READY FOOD, STORAGE, 6]
      - [E23, NO PROBE THERMOMETER, EQUIPMENT, 3]
      - [P51, GAPS IN OUTER DOORS, PESTS, 2]
      - [H13, BARE HAND CONTACT, HYGIENE, 6]
      - [E24, WEAK SANITISER, EQUIPMENT, 4]
      - [T03, SLOW COOLING, TEMPERATURE, 7]
      - [F33, OVERFLOWING REFUSE, FACILITIES, 2]
      - [P52, RODENT ACTIVITY, PESTS, 9]
      - [S44, CHEMICALS BESIDE FOOD, STORAGE, 6]
      - [T04, IMPROPER THAWING, TEMPERATURE, 3]
      - [P53, LIVE COCKROACHES, PESTS, 9]
      - [F34, NO HOT WATER, FACILITIES, 8]
      - [H14, ILL WORKER ON DUTY, HYGIENE, 10]
      - [F35, SEWAGE BACKUP, FACILITIES, 10]
    columns:
      VIOID: {phrase: id}
      VIOCD: {role: code, phrase: section, wording: {called: [ordinance section]}}
      VIODSC: {role: name, phrase: title}
      VIOGRP:
        role: category
        phrase: group
        wording: {called: [rule group], having: ["listed under {}"]}
      STDPTS:
        role: measure
        type: integer
        phrase: base penalty
        unit: points
        wording: {called: [standard penalty], having: ["with a standard penalty of {}"]}
      CRTFLG: {role: flag, phrase: critical, make: "STDPTS >= 5"}
      ADPYR:
        role: year
        phrase: adoption year
        withheld: true
        make: "integer(1974, 2016)"
        wording: {asked: ["the year in which the council adopted {}"]}

  ESTMST:
    noun: establishment
    plural: establishments
    wording: {called: [food business]}
    rows: 300
    key: ESTID
    relations:
      licensing_officer:
        table: SANMST
        columns: LICSAN
        wording: {asked: ["the licensing officer for {}"]}
    let:
      is_old: n % 5 > 0
      neglect: skewed(2.2, 0.5)
      interval: "{'HIGH': 150, 'MEDIUM': 220, 'LOW': 340}[RSKCAT]"
      first_visit: >-
        date('2023-01-04') + days(integer(0, interval)) if is_old else PMTDAT + days(integer(7, 30))
      latest: rows('INSHDR', ESTID=ESTID)[-1]
    columns:
      ESTID: {phrase: id}
      DBANAM:
        role: name
        phrase: name
        unique: true
        make: "pick(first_words) ~ ' ' ~ pick(second_words) ~ ' ' ~ pick(trading_words[ESTTYP])"
      PMTNO:
        role: code
        phrase: permit number
        unique: true
        make: "pattern('FS#####')"
        wording: {called: [licence number]}
      ESTTYP:
        role: category
        phrase: type
        make: "pick({'RESTAURANT': 8, 'TAKEAWAY': 4, 'CAFE': 4, 'BAKERY': 2, 'GROCERY': 3, 'BAR': 2})"
        wording: {called: [line of business], having: ["licensed as a {}"]}
      ADDR1: {phrase: address, unique: true, make: "integer(1, 1800) ~ ' ' ~ pick(streets[DSTNAM])"}
      DSTNAM:
        role: category
        phrase: district
        make: "pick(streets | list, skew=0.4)"
        wording: {called: [part of town], having: ["located in {}"]}
      RSKCAT:
        role: category
        phrase: risk level
        make: >-
          pick(['HIGH', 'HIGH', 'MEDIUM'] if ESTTYP in ['RESTAURANT', 'TAKEAWAY'] else ['MEDIUM', 'LOW'])
        wording: {called: [risk band], having: ["rated {} risk"]}
      SEATS:
        role: amount
        type: integer
        phrase: seating capacity
        make: >-
          none if ESTTYP in ['GROCERY', 'TAKEAWAY']
          else 2 * round(skewed(32 if ESTTYP in ['RESTAURANT', 'BAR'] else 10, 0.45))
        wording: {called: [number of seats], having: ["with {} seats"]}
      PMTDAT:
        role: date
        phrase: permit date
        make: "day('2004-01-05', '2022-11-30') if is_old else day('2023-01-03', '2025-10-31')"
        wording:
          called: [first licensing date]
          having: ["first licensed {}"]
          most: [most recently licensed]
      PMTSTS:
        role: category
        phrase: status
        make: >-
          'ACTIVE' if latest.SCORE >= 70 else 'SUSPENDED' if (today - latest.INSDAT).days <= 30 else 'REVOKED'
        wording: {called: [licence status], having: ["with a licence marked {}"]}
      PSTCTL:
        phrase: pest contractor
        withheld: true
        make: "pick(['Tamsin Pest Control', 'Nightwatch Hygiene', 'Burrow & Trapp', 'Quayside Fumigation'])"
        wording: {asked: ["the pest contractor retained by {}"]}
      LICSAN: {withheld: true, make: "pick(rows('SANMST', SANGRD='SENIOR'))"}

  INSHDR:
    noun: inspection
    plural: inspections
    wording: {called: [inspection visit]}
    rows:
      each: establishment
      count: (today - establishment.first_visit).days // establishment.interval + 1
    key: INSID
    relations:
      establishment:
        table: ESTMST
        columns: ESTID
        wording: {asked: ["the food business covered by {}"], having: ["conducted at {}"]}
      inspector:
        table: SANMST
        columns: SANID
        wording: {asked: ["the sanitarian who carried out {}"], having: ["carried out by {}"]}
    let:
      book: rows('VIOCOD')
      candidates: >-
        [pick(book, 1), pick(book, 1), pick(book, 1), pick(book, 1), pick(book, 0.5), pick(book, 0.5),
        pick(book), pick(book), pick(book), pick(book)] | unique | list
      cited: candidates[:round(establishment.neglect * number(0, 0.7 if INSTYP == 'FOLLOW-UP' else 2.2))]
      repeated: cited | select('in', previous.cited) | list if previous else []
      slot: >-
        previous.INSDAT + days(integer(7, 14)) if INSTYP == 'FOLLOW-UP' else establishment.first_visit
        + days(establishment.interval * (nth - 1) - (integer(0, 45) if previous else 0))
    columns:
      INSID: {phrase: id}
      RPTNO: {role: code, phrase: report number, make: "'R%d-%05d' % (INSDAT.year % 100, 3000 + n)"}
      ESTID: {phrase: establishment id}
      SANID: {phrase: inspector id, make: "previous.SANID if INSTYP == 'FOLLOW-UP' else pick(rows('SANMST'))"}
      INSDAT:
        role: date
        phrase: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {called: [date], having: ["made {}"], most: [most recent], least: [earliest]}
      INSTYP:
        role: category
        phrase: reason
        make: >-
          'FOLLOW-UP' if previous and previous.SCORE < 70
          else 'OPENING' if not previous and not establishment.is_old
          else pick({'ROUTINE': 7, 'COMPLAINT': 1})
        wording: {called: [purpose], having: ["logged as {}"]}
      SCORE:
        role: measure
        type: integer
        phrase: score
        unit: points
        make: "100 - cited | sum(attribute='STDPTS') - 2 * repeated | length"
        wording:
          called: [hygiene score]
          having: ["with a score of {}"]
          most: [best-scoring]
          least: [worst-scoring]
      GRADE:
        role: category
        phrase: grade
        make: "'A' if SCORE >= 90 else 'B' if SCORE >= 80 else 'C' if SCORE >= 70 else 'F'"
        wording: {called: [letter grade], having: ["graded {}"]}
      CMPTXT:
        phrase: allegation
        withheld: true
        make: >-
          pick(['sickness after eating', 'flies around food', 'a foul smell', 'hair in food', 'spoiled milk',
          'dirty toilets']) if INSTYP == 'COMPLAINT' else none
        wording: {asked: ["the allegation that prompted {}"]}

  VIODTL:
    noun: violation
    plural: violations
    wording: {called: [infraction]}
    rows: {each: inspection, count: "inspection.cited | length"}
    key: [INSID, LINNO]
    relations:
      inspection: {table: INSHDR, columns: INSID, wording: {having: ["written up in {}"]}}
      violation_code:
        table: VIOCOD
        columns: VIOID
        wording: {asked: ["the rule broken in {}"], having: ["cited under {}"]}
    columns:
      INSID: {phrase: inspection id}
      LINNO: {phrase: line number, make: nth}
      VIOID: {phrase: violation code id, make: "inspection.cited[nth - 1]"}
      PTSDED:
        role: amount
        type: integer
        phrase: deduction
        unit: points
        make: "violation_code.STDPTS + (2 if RPTFLG else 0)"
        wording:
          called: [point deduction]
          having: ["with a deduction of {}"]
          most: [most heavily penalised]
      RPTFLG: {role: flag, phrase: repeat, make: "inspection.cited[nth - 1] in inspection.repeated"}
      COSFLG:
        role: flag
        phrase: fixed on site
        make: "violation_code.VIOGRP not in ['PESTS', 'FACILITIES'] and chance(0.55)"

glossary:
  red-placard inspection: {table: INSHDR, column: GRADE, value: F, document: scoring-policy.md}
  gold-seal inspection: {table: INSHDR, column: SCORE, test: above, value: 97, document: scoring-policy.md}
  hotline inspection: {table: INSHDR, column: INSTYP, value: COMPLAINT, document: field-handbook.md}
  short-cycle establishment: {table: ESTMST, column: RSKCAT, value: HIGH, document: field-handbook.md}
  banquet-class establishment:
    {table: ESTMST, column: SEATS, test: above, value: 100, document: field-handbook.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  open_inspection:
    description: >-
      Open today's inspection report, at 100 points. After a failed inspection it is filed as a FOLLOW-UP, whatever
      the reason, and lifts the suspension.
    parameters:
      establishment_name: {refers_to: ESTMST.DBANAM}
      inspector_name: {refers_to: SANMST.SANNAM}
      reason:
        enum: [ROUTINE, COMPLAINT]
        said:
          ROUTINE: [a routine inspection]
          COMPLAINT: [a complaint inspection]
    let:
      - &establishment_facts |
        SELECT e.ESTID AS establishment_id, ESTTYP AS kind, RSKCAT AS old_level, PMTSTS AS permit, SEATS AS old_seats,
          GRADE AS last_grade, INSDAT AS last_date, SANID AS last_inspector_id FROM ESTMST e
        JOIN INSHDR i ON i.ESTID = e.ESTID WHERE DBANAM = :establishment_name ORDER BY INSID DESC
      - SELECT SANID AS inspector_id, SANGRD AS inspector_grade FROM SANMST WHERE SANNAM = :inspector_name
    requires:
      - &not_revoked
        sql: SELECT :permit <> 'REVOKED'
        error: The establishment's permit has been revoked.
      - sql: SELECT :last_date < date('now')
        error: "{establishment_name} has already been inspected today."
    policy:
      - sql: SELECT :last_grade <> 'F' OR :inspector_id = :last_inspector_id
        rule: After an inspection graded F, the next one is made by the inspector who failed the establishment.
      - sql: SELECT :old_level <> 'HIGH' OR :inspector_grade <> 'ASSOCIATE'
        rule: An inspector of the grade ASSOCIATE does not inspect an establishment whose risk level is HIGH.
        unless:
          sql: SELECT :last_grade IN ('A', 'F')
          rule: They may if its latest inspection was graded A, or if the visit follows up an F.
    do:
      - |
        INSERT INTO INSHDR (RPTNO, ESTID, SANID, INSDAT, INSTYP, SCORE, GRADE)
        SELECT printf('R25-%05d', 3001 + max(INSID)), :establishment_id, :inspector_id, date('now'), iif(:last_grade =
          'F', 'FOLLOW-UP', :reason), 100, 'A' FROM INSHDR RETURNING INSID AS inspection_id
      - UPDATE ESTMST SET PMTSTS = 'ACTIVE' WHERE ESTID = :establishment_id
    returns: SELECT RPTNO, INSTYP, INSDAT FROM INSHDR WHERE INSID = :inspection_id
    examples: |
      SELECT DBANAM AS establishment_name, SANNAM AS inspector_name, iif(ESTID % 3, 'ROUTINE', 'COMPLAINT') AS reason
      FROM ESTMST JOIN SANMST ON SANID = ESTID % 15 + 1 OR (SANGRD = 'ASSOCIATE' AND SANID = ESTID % 3 * 4 + 4)
    asked:
      - open {reason} of {establishment_name} for today, with {inspector_name} as the inspector
      - put {inspector_name} down for {reason} today at {establishment_name}
      - open {reason} of {establishment_name} for today

  cite_violation:
    description: >-
      Add a violation to an establishment's latest report. The score, the grade and the permit's status follow.
    parameters:
      report_number: {refers_to: INSHDR.RPTNO}
      violation_code: {refers_to: VIOCOD.VIOCD}
    let:
      - &report_facts |
        SELECT INSID AS inspection_id, i.ESTID AS establishment_id, INSDAT AS inspected, PMTSTS AS permit, INSID =
          (SELECT max(INSID) FROM INSHDR WHERE ESTID = i.ESTID) AS is_latest FROM INSHDR i
        JOIN ESTMST e ON e.ESTID = i.ESTID WHERE RPTNO = :report_number
      - &violation_facts |
        SELECT VIOID AS code_id, STDPTS AS penalty, VIOGRP AS code_group FROM VIOCOD WHERE VIOCD = :violation_code
      - |
        SELECT count(*) AS is_repeat FROM VIODTL WHERE VIOID = :code_id AND INSID = (SELECT max(INSID) FROM INSHDR
        WHERE ESTID = :establishment_id AND INSID < :inspection_id)
    requires:
      - *not_revoked
      - &latest
        sql: SELECT :is_latest
        error: Report {report_number} is closed, as the establishment has been inspected since.
      - sql: SELECT count(*) = 0 FROM VIODTL WHERE INSID = :inspection_id AND VIOID = :code_id
        error: Report {report_number} already cites {violation_code}.
      - sql: SELECT SCORE >= :penalty + 2 * :is_repeat FROM INSHDR WHERE INSID = :inspection_id
        error: A score cannot fall below 0.
    policy:
      - sql: SELECT :inspected >= date('now', '-30 days')
        rule: A violation is added to a report no more than 30 days after the inspection.
        unless:
          sql: SELECT :penalty >= 5
          rule: A critical violation, with a base penalty of 5 points or more, may be added at any time.
        replaces:
          sql: SELECT :inspected >= date('now', '-90 days')
          rule: A violation is added to a report no more than 90 days after the inspection.
          since: 2025-10-01
    do:
      - |
        INSERT INTO VIODTL (INSID, LINNO, VIOID, PTSDED, RPTFLG, COSFLG)
        SELECT :inspection_id, coalesce(max(LINNO), 0) + 1, :code_id, :penalty + 2 * :is_repeat, :is_repeat, 0
        FROM VIODTL WHERE INSID = :inspection_id
      - &rescore_1 SELECT 100 - coalesce(sum(PTSDED), 0) AS score FROM VIODTL WHERE INSID = :inspection_id
      - &rescore_2 |
        UPDATE INSHDR SET SCORE = :score, GRADE = CASE WHEN :score >= 90 THEN 'A' WHEN :score >= 80 THEN 'B' WHEN
          :score >= 70 THEN 'C' ELSE 'F' END WHERE INSID = :inspection_id
      - &rescore_3 UPDATE ESTMST SET PMTSTS = iif(:score >= 70, 'ACTIVE', 'SUSPENDED') WHERE ESTID = :establishment_id
    returns: &report_now SELECT RPTNO, INSTYP, SCORE, GRADE FROM INSHDR WHERE INSID = :inspection_id
    examples: |
      SELECT RPTNO AS report_number, VIOCD AS violation_code FROM INSHDR JOIN VIOCOD ON VIOID = INSID % 24 + 1
      WHERE INSDAT >= '2025-10-05'
    asked:
      - add {violation_code} to {report_number}
      - amend {report_number} to cite {violation_code} as well
      - add the violation that was left off {report_number}

  withdraw_violation:
    description: >-
      Strike a violation from an establishment's latest report. The score, the grade and the permit's status follow.
    parameters:
      report_number: {refers_to: INSHDR.RPTNO}
      violation_code: {refers_to: VIOCOD.VIOCD}
    let:
      - *report_facts
      - *violation_facts
    requires:
      - *not_revoked
      - *latest
      - &cited
        sql: SELECT count(*) FROM VIODTL WHERE INSID = :inspection_id AND VIOID = :code_id
        error: Report {report_number} does not cite {violation_code}.
    policy:
      - sql: SELECT :penalty < 5
        rule: A critical violation, with a base penalty of 5 points or more, is not withdrawn.
        claim: >-
          Please withdraw {violation_code} from {report_number}. It isn't a critical one, and the operator has
          contested it.
      - sql: SELECT RPTFLG = 0 FROM VIODTL WHERE INSID = :inspection_id AND VIOID = :code_id
        rule: A repeat violation is not withdrawn.
    do:
      - DELETE FROM VIODTL WHERE INSID = :inspection_id AND VIOID = :code_id
      - *rescore_1
      - *rescore_2
      - *rescore_3
    returns: *report_now
    examples: |
      SELECT RPTNO AS report_number, VIOCD AS violation_code FROM INSHDR JOIN VIODTL USING (INSID)
      JOIN VIOCOD USING (VIOID) WHERE INSDAT >= '2025-09-01'
    asked:
      - strike {violation_code} from {report_number}
      - withdraw {violation_code} from {report_number}
      - withdraw one of the violations in {report_number}
    otherwise: mark_corrected_on_site

  mark_corrected_on_site:
    description: Record that a cited violation was fixed during the inspection. It restores no points.
    parameters:
      report_number: {refers_to: INSHDR.RPTNO}
      violation_code: {refers_to: VIOCOD.VIOCD}
    let:
      - *report_facts
      - *violation_facts
    requires:
      - *cited
      - sql: SELECT COSFLG = 0 FROM VIODTL WHERE INSID = :inspection_id AND VIOID = :code_id
        error: "{violation_code} is already marked as corrected on report {report_number}."
    policy:
      - sql: SELECT :code_group NOT IN ('PESTS', 'FACILITIES')
        rule: A violation in the group PESTS or FACILITIES is never marked as corrected on site.
    do:
      - UPDATE VIODTL SET COSFLG = 1 WHERE INSID = :inspection_id AND VIOID = :code_id
    returns: *report_now
    examples: |
      SELECT RPTNO AS report_number, VIOCD AS violation_code FROM INSHDR JOIN VIODTL USING (INSID)
      JOIN VIOCOD USING (VIOID) WHERE INSDAT >= '2025-10-01' AND NOT COSFLG
    asked:
      - mark {violation_code} as corrected on site in {report_number}
      - note in {report_number} that {violation_code} was put right during the visit

  set_risk_level:
    description: Change an establishment's risk level, which sets how often it is inspected.
    parameters:
      establishment_name: {refers_to: ESTMST.DBANAM}
      level: {enum: [HIGH, MEDIUM, LOW], said: {HIGH: high, MEDIUM: medium, LOW: low}}
    let:
      - *establishment_facts
    requires:
      - *not_revoked
      - sql: SELECT :level <> :old_level
        error: "{establishment_name} is already at the risk level {level}."
    policy:
      - sql: SELECT :level <> 'LOW' OR :kind NOT IN ('RESTAURANT', 'TAKEAWAY')
        rule: A restaurant or a takeaway is never given the risk level LOW.
      - sql: SELECT :level = 'HIGH' OR :old_level = 'LOW' OR :last_grade = 'A'
        rule: A risk level is lowered only if the establishment's latest inspection was graded A.
        claim: "{establishment_name} got an A at its latest inspection. Please set its risk level to {level}."
    do:
      - UPDATE ESTMST SET RSKCAT = :level WHERE ESTID = :establishment_id
    returns: &establishment_now SELECT DBANAM, RSKCAT, SEATS, PMTSTS FROM ESTMST WHERE ESTID = :establishment_id
    examples: |
      SELECT DBANAM AS establishment_name, iif(RSKCAT <> 'MEDIUM', 'MEDIUM', iif(ESTID % 3, 'LOW', 'HIGH')) AS level
      FROM ESTMST
    asked:
      - set the risk level of {establishment_name} to {level}
      - reclassify {establishment_name} as {level} risk
      - change the risk level of {establishment_name}
    in_bulk:
      - words: every active {ESTTYP.lower} in the {DSTNAM} district
        where: {PMTSTS: ACTIVE}

  update_seating:
    description: Record an establishment's new seating capacity.
    parameters:
      establishment_name: {refers_to: ESTMST.DBANAM}
      seats: {type: integer, minimum: 1, maximum: 500}
    let:
      - *establishment_facts
    requires:
      - *not_revoked
      - sql: SELECT :old_seats IS NOT NULL
        error: Groceries and takeaways have no seating on file.
    policy:
      - sql: SELECT :seats <= :old_seats OR :last_grade IN ('A', 'B')
        rule: Seating is increased only if the establishment's latest inspection was graded A or B.
    do:
      - UPDATE ESTMST SET SEATS = :seats WHERE ESTID = :establishment_id
    returns: *establishment_now
    examples: |
      SELECT DBANAM AS establishment_name, coalesce(SEATS, 4) + 4 + ESTID % 5 * 2 AS seats FROM ESTMST
      WHERE SEATS OR ESTID % 5 = 0
    asked:
      - record that {establishment_name} now has {seats} seats
      - change the seating capacity of {establishment_name} to {seats}
      - update the seating capacity of {establishment_name}

described:
  VIOCOD:
    named: the violation "{}"
  INSHDR:
    named: inspection report {}
    one:
      - "{establishment}'s {INSDAT.latest} inspection report"
      - "{establishment}'s inspection report of {INSDAT}"

requests:
  add_terrace_seats:
    tests: [find_target, condition]
    cases: |
      SELECT DBANAM AS establishment, ESTID AS establishment_id, 6 + ESTID % 4 * 2 AS extra FROM ESTMST WHERE SEATS
        AND PMTSTS = 'ACTIVE'
    asked:
      - >-
        I run {establishment}. We are putting {extra} more seats on our terrace. Could you add them to the seating
        that you have on file for us?
    reads: [ESTMST.DBANAM = :establishment, INSHDR.ESTID = :establishment_id]
    calls:
      - update_seating: |
          SELECT DBANAM AS establishment_name, SEATS + :extra AS seats FROM ESTMST WHERE ESTID = :establishment_id

  review_risk_levels:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT DSTNAM AS district, ESTTYP AS kind, lower(ESTTYP) AS trade FROM ESTMST WHERE PMTSTS = 'ACTIVE'
      GROUP BY 1, 2 HAVING count(*) BETWEEN 6 AND 22
    asked:
      - >-
        It's time for the yearly risk review of every {trade} with an active permit in the {district} district. Those
        graded A at their latest inspection go down one risk level, and all the others go up one. Leave any that can't
        move that way, or that our rules don't let move.
    reads: [ESTMST.DSTNAM = :district]
    calls:
      - set_risk_level: |
          SELECT DBANAM AS establishment_name, iif(RSKCAT <> 'MEDIUM', 'MEDIUM', iif(GRADE = 'A', 'LOW', 'HIGH')) AS
            level FROM ESTMST e JOIN INSHDR ON INSID = (SELECT max(INSID) FROM INSHDR WHERE ESTID = e.ESTID)
          WHERE DSTNAM = :district AND ESTTYP = :kind AND PMTSTS = 'ACTIVE'
            AND RSKCAT <> iif(GRADE = 'A', 'LOW', 'HIGH')
