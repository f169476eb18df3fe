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
