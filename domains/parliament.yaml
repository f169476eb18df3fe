version: 1
catalogue: 1
title: Parliament
topic: government
description: The members, committees, bills and votes of the Assembly of Veskarra, a fictional republic.
dashboard:
  size: 154
  omit:
    - count_bills_by_type_sponsor_and_committee
    - count_committee_seats_by_position_and_committee
    - count_divisions_by_motion_result_and_bill
    - count_ministries_by_minister
    - get_average_ayes_tally_by_bill
    - get_average_ayes_tally_by_date_range
    - get_average_ayes_tally_by_motion_and_bill
    - get_average_member_majority_by_birth_year_range
    - get_bill_sponsor_region
    - get_ministry_with_max_budget_by_minister
    - get_ratio_of_bills_by_sponsor_birth_year
    - get_ratio_of_committee_seats_by_position
    - get_total_clause_count_by_sponsor
    - get_total_clause_count_by_sponsor_and_committee
    - list_committees_by_ministry_minister
    - list_divisions_above_average_ayes_tally
    - list_members_by_party_and_constituency
    - percent_of_bills_by_type_within_sponsor
    - percent_of_committee_seats_by_position
    - percent_of_committees_by_meeting_day
    - percent_of_divisions_by_result_within_bill
    - percent_of_members_by_birth_year_within_party
    - percent_of_ministries_by_minister_birth_year
    - percent_of_votes_by_division_motion
    - rank_divisions_by_ayes_tally_for_bill_party
    - rank_ministries_by_budget_for_minister
    - rank_ministries_by_committee_count

constants:
  today: 2025-12-31
  # The seats that the parties before each one hold, of 96. The coalition has 56.
  seats_before: [0, 7, 31, 36, 76, 92]
  place_starts: [Ald, Bram, Cor, Dun, Esk, Fal, Grim, Hal, Isk, Jor, Kel, Lun, Mor, Nev, Orm, Pel, Rask, Sel,
                 Tor, Ulv, Var, Wend]
  place_ends: [avik, enby, erholt, ingmoor, istad, markt, ovar, sund, dalen, brek, essa, warde]
  subjects:
    - [Stamp Duty, Public Procurement, Savings Banks, Customs Tariffs, National Debt, Insurance Levy,
       Audit Office, Small Business Rates]
    - [Community Pharmacies, Mental Health, Organ Donation, Ambulance Services, Care Homes, Tobacco Control,
       Dental Services, Patient Records]
    - [School Meals, Apprenticeships, Student Grants, Rural Schools, Teacher Training, Public Libraries,
       Early Years, University Governance]
    - [Island Ferries, Road Tolls, Railway Safety, Pilotage, Cycle Routes, Taxi Licensing, Civil Aviation,
       Rural Buses]
    - [Legal Aid, Jury Service, Probation, Coroners, Witness Protection, Small Claims, Prison Standards,
       Bail]
    - [Peatland Protection, Offshore Wind, Water Quality, Packaging Waste, Flood Defences, National Parks,
       Clean Air, District Heating]
    - [Inshore Fisheries, Animal Welfare, Farm Tenancies, Seed Standards, Forestry, Dairy Marketing,
       Salmon Farming, Common Grazings]
    - [Private Rents, Empty Homes, Building Safety, Holiday Lets, Social Housing, Land Registration,
       Homelessness, Town Planning]
  qualifiers: ['', ' (Amendment)', ' (Reform)', ' (Consolidation)', ' (Temporary Provisions)', ' (Review)',
               ' (Miscellaneous Provisions)', ' (Reporting)', ' (Enforcement)', ' (Regional Powers)']
  opposite: {Aye: 'No', 'No': Aye, Abstain: 'No'}

tables:
  regions:
    wording: {called: [province]}
    rows:
      - [Capital District, 20, -1.0]
      - [Amber Coast, 16, -0.2]
      - [Northern Fells, 10, 0.9]
      - [Lakeland March, 14, 0.5]
      - [Iron Valleys, 15, -0.7]
      - [Southern Plain, 15, 0.8]
      - [Outer Skerries, 6, 0.1]
    columns:
      id: {}
      name: {role: name}
      seats:
        role: amount
        type: integer
        phrase: seat allocation
        wording: {called: [number of seats allotted]}
      leaning: {type: number, hidden: true}

  constituencies:
    wording: {called: [electoral district]}
    rows: {each: region, count: region.seats}
    relations:
      region:
        table: regions
        wording: {asked: ["the province that contains {}"], having: ["located in {}"]}
    let:
      mood: region.leaning + normal(0, 0.9)
      place: rows('constituencies') | selectattr('mood', 'lt', mood) | list | length
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(place_starts) ~ pick(place_ends)"}
      region_id: {}
      electorate:
        role: amount
        type: integer
        make: "normal(24000 if region_id == 7 else 41000, 3500)"
        wording: {called: [number of registered voters], having: ["with {} registered voters"]}
      turnout:
        role: measure
        unit: percent
        make: "round(normal(71, 5, 55, 88), 1)"
        wording: {called: [election turnout], having: ["with an election turnout of {}"]}
      main_industry:
        withheld: true
        make: >-
          pick(['banking', 'publishing', 'software', 'tourism'] if region_id == 1
          else ['fishing', 'boatbuilding', 'tourism'] if region_id in [2, 7]
          else ['forestry', 'dairy farming', 'quarrying', 'papermaking', 'steelmaking', 'textiles'])
        wording: {asked: ["the main industry of {}"]}

  parties:
    wording: {called: [political group]}
    rows:
      - [Tidewater Greens, TG, Opposition, 1987]
      - [Commonweal Party, CP, Opposition, 1908]
      - [Free Harbour Liberals, FHL, Opposition, 1921]
      - [Civic Concord, CC, Government, 1946]
      - [Crofters League, CL, Government, 1919]
      - [Old Charter Party, OCP, Opposition, 2004]
    relations:
      whip:
        table: members
        wording: {asked: ["the legislator who is chief whip of {}"]}
    columns:
      id: {}
      name: {role: name}
      abbreviation: {role: code, wording: {called: [abbreviated name]}}
      side:
        role: category
        wording: {called: [side of the chamber], having: ["seated on the {} benches"]}
      founding_year:
        role: year
        wording: {asked: ["the year in which {} was founded"], having: ["founded {}"], least: [oldest]}
      motto:
        withheld: true
        unique: true
        make: >-
          pick(['Steady', 'Open', 'Honest', 'Many', 'Willing']) ~ ' Hands, '
          ~ pick(['Common Ground', 'Fair Harvest', 'Safe Harbour', 'Clear Course'])
        wording: {called: [slogan]}
      whip_id: {withheld: true, make: "rows('members', party_id=id)[-1]"}

  members:
    wording: {called: [legislator, parliamentarian], person: true}
    rows: {each: constituency, count: 1}
    relations:
      party:
        table: parties
        wording: {asked: ["the political group of {}"], having: ["affiliated to {}"]}
      constituency:
        table: constituencies
        wording: {asked: ["the electoral district represented by {}"], having: ["elected for {}"]}
      birthplace:
        table: constituencies
        wording: {asked: ["the electoral district that is the birthplace of {}"]}
    let:
      locale: pick(['sv_SE', 'en_GB', 'nl_BE'])
      is_backbencher: not rows('ministries', minister_id=id)
      in_government: party.side == 'Government'
      restlessness: min(skewed(0.015, 1), 0.2) if is_backbencher and party.whip_id != id else 0
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      party_id: {make: "seats_before | select('le', constituency.place) | list | length"}
      constituency_id: {}
      birth_year:
        role: year
        make: "integer(1952, 1993)"
        wording: {called: [year of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      entry_year:
        role: year
        make: "2022 - 4 * min(pick([0, 0, 1, 1, 2, 3, 4, 5]), (1997 - birth_year) // 4)"
        wording: {called: [year of first election], having: ["first elected {}"], least: [longest-serving]}
      majority:
        role: measure
        type: integer
        unit: votes
        make: "constituency.electorate * constituency.turnout / 100 * min(skewed(0.09, 0.8), 0.45)"
        wording: {called: [winning margin], having: ["returned by a margin of {}"]}
      former_profession:
        withheld: true
        make: >-
          pick(['teacher', 'solicitor', 'nurse', 'journalist', 'farmer', 'harbour pilot', 'civil engineer',
          'shopkeeper', 'trade union organiser', 'veterinary surgeon'])
        wording: {asked: ["the former profession of {}"]}
      birthplace_id: {withheld: true, make: "pick(rows('constituencies'))"}

  ministries:
    wording: {called: [government department]}
    # In the order of `subjects`, as are the committees.
    rows:
      - [Ministry of Finance, 2140]
      - [Ministry of Health, 9860]
      - [Ministry of Education, 6420]
      - [Ministry of Transport, 2890]
      - [Ministry of Justice, 1730]
      - [Ministry of the Environment, 1180]
      - [Ministry of Farms and Fisheries, 940]
      - [Ministry of Housing, 1560]
    relations:
      minister:
        table: members
        wording: {asked: ["the legislator who heads {}"], having: ["headed by {}"]}
      critic:
        table: members
        wording: {asked: ["the opposition critic who shadows {}"]}
    columns:
      id: {}
      name: {role: name}
      budget:
        role: amount
        type: integer
        unit: million crowns
        wording: {called: [annual budget], most: [best-funded]}
      minister_id: {make: "rows('members', party_id=5 if n in [4, 7] else 4)[n]"}
      critic_id: {withheld: true, make: "rows('members', party_id=2)[2 * n]"}

  committees:
    wording: {called: [select committee]}
    rows:
      - [Public Finance Committee, Tuesday]
      - [Health and Care Committee, Wednesday]
      - [Schools and Skills Committee, Tuesday]
      - [Roads and Ferries Committee, Thursday]
      - [Legal Affairs Committee, Wednesday]
      - [Climate and Nature Committee, Thursday]
      - [Rural Affairs Committee, Tuesday]
      - [Homes and Planning Committee, Wednesday]
    relations:
      ministry:
        table: ministries
        wording: {asked: ["the government department overseen by {}"], having: ["charged with overseeing {}"]}
    columns:
      id: {}
      name: {role: name}
      meeting_day:
        role: category
        wording: {called: [regular meeting day], having: ["convened every {}"]}
      ministry_id: {make: n}
      room:
        withheld: true
        unique: true
        make: >-
          pick(['Birch', 'Lantern', 'Charter', 'Compass', 'Tapestry', 'Granite', 'Herring'])
          ~ pick([' Room', ' Gallery', ' Hall'])
        wording: {asked: ["the room that is used by {}"]}

  committee_seats:
    wording: {called: [committee membership]}
    rows: {each: committee, count: "pick([11, 13, 15])"}
    key: [committee_id, member_id]
    relations:
      committee: {table: committees, wording: {having: ["held on {}"]}}
      member: {table: members, wording: {having: ["held by {}"]}}
    columns:
      committee_id: {}
      member_id:
        unique: [committee_id]
        make: "pick(rows('members', is_backbencher=true, in_government=nth % 2 == 1))"
      position:
        role: category
        make: "'Chair' if nth == 1 else 'Deputy chair' if nth == 2 else 'Ordinary member'"
        wording: {called: [committee role], having: ["with the role of {}"]}

  bills:
    wording: {called: [parliamentary bill]}
    rows: 85
    relations:
      sponsor:
        table: members
        wording: {asked: ["the legislator who introduced {}"], having: ["sponsored by {}"]}
      committee:
        table: committees
        wording: {asked: ["the committee responsible for {}"], having: ["referred to {}"]}
      rapporteur:
        table: members
        wording: {asked: ["the legislator who was rapporteur for {}"]}
    let:
      drafted: date('2022-05-03') + days(7 * ((n - 1) * 187 // (rows('bills') | length)))
      has_backing: sponsor.in_government or chance(0.12)
      motions: >-
        [] if chance(0.05) else ['Second reading'] if not has_backing
        else ['Second reading'] + ['Amendment'] * pick([0, 0, 0, 1, 1, 2, 3]) + ['Third reading']
      gap: 7 * integer(3, 8)
      last: (rows('divisions', bill_id=id) or [none])[-1]
      signing: last.division_date + days(14) if last and last.motion == 'Third reading' else none
    columns:
      id: {}
      title:
        role: name
        unique: true
        make: "pick(subjects[committee_id - 1]) ~ pick(qualifiers, skew=1) ~ ' Bill ' ~ drafted.year"
      number: {role: code, make: "'B' ~ (100 + n)", wording: {called: [print number]}}
      bill_type:
        role: category
        make: "pick({'Government': 7, 'Backbench': 3})"
        wording: {called: [bill category], having: ["brought as {} business"]}
      sponsor_id:
        make: >-
          committee.ministry.minister if bill_type == 'Government'
          else pick(rows('members', is_backbencher=true, in_government=chance(0.25)), skew=0.4)
      committee_id: {make: "n if n <= 8 else pick(rows('committees'), skew=0.3)"}
      introduction_date:
        role: date
        make: "drafted + days(integer(0, 2))"
        wording: {called: [first reading date], having: ["introduced {}"], most: [most recently introduced]}
      clause_count:
        role: amount
        type: integer
        make: "2 + skewed(28 if bill_type == 'Government' else 5, 0.7)"
        wording: {called: [number of clauses], having: ["with {} clauses"], most: [longest]}
      status:
        role: category
        make: >-
          'Withdrawn' if not motions else 'Enacted' if assent_date
          else 'Defeated' if last and last.motion != 'Amendment' and last.result == 'Lost' else 'In progress'
        wording: {called: [current status], having: ["listed as {}"]}
      assent_date:
        role: date
        make: "signing if signing and signing <= today and last.result == 'Carried' else none"
        wording: {called: [date of assent], having: ["signed into law {}"]}
      rapporteur_id:
        withheld: true
        make: >-
          pick(rows('committee_seats', committee_id=committee_id)).member
          if has_backing and last else none

  divisions:
    wording: {called: [roll call]}
    rows:
      each: bill
      count: "min(bill.motions | length, (today - bill.introduction_date).days // bill.gap)"
    relations:
      bill: {table: bills, wording: {asked: ["the bill at issue in {}"], having: ["held on {}"]}}
    let:
      # With 84 present the coalition has the numbers, and on a second reading it has no rebels.
      present: integer(84, 94)
      first_seat: integer(0, 95)
      stride: pick([5, 7, 11, 13, 17, 19, 23, 29, 31, 37])
      whipped: "'Aye' if (chance(0.25) if motion == 'Amendment' else bill.has_backing) else 'No'"
      odds: "{whipped: 3 if whipped == 'Aye' else 0.5, opposite[whipped]: 6, 'Abstain': 0.7}"
      drawn: "[pick(odds), pick(odds), pick(odds), whipped, whipped, pick(odds)]"
      lines: >-
        drawn if bill.sponsor.in_government or motion == 'Amendment'
        else drawn[:bill.sponsor.party_id - 1] + ['Aye'] + drawn[bill.sponsor.party_id:]
      unrest: 0 if motion == 'Second reading' else pick([1, 1, 1, 2, 6])
      sponsor_id: bill.sponsor_id
    columns:
      id: {}
      reference: {role: code, make: "bill.number ~ '/D' ~ nth"}
      bill_id: {}
      motion:
        role: category
        make: "bill.motions[nth - 1]"
        wording: {called: [kind of motion], having: ["taken at the {} stage"]}
      division_date:
        role: date
        make: "bill.introduction_date + days(bill.gap * nth)"
        wording: {called: [sitting date], having: ["taken {}"], most: [most recent], least: [earliest]}
      ayes:
        role: measure
        type: integer
        phrase: ayes tally
        make: "rows('votes', division_id=id, choice='Aye') | length"
        wording: {called: [number of votes in favour], having: ["with {} votes in favour"]}
      noes:
        role: measure
        type: integer
        phrase: noes tally
        make: "rows('votes', division_id=id, choice='No') | length"
        wording: {called: [number of votes against], having: ["with {} votes against"]}
      abstentions:
        role: measure
        type: integer
        phrase: abstention tally
        make: "rows('votes', division_id=id, choice='Abstain') | length"
        wording: {called: [number of abstentions], having: ["with {} abstentions"]}
      result:
        role: category
        make: "'Carried' if ayes > noes else 'Lost'"
        wording: {called: [outcome], having: ["declared {}"]}

  votes:
    wording: {called: [individual vote]}
    rows: {each: division, count: division.present}
    key: [division_id, member_id]
    relations:
      division: {table: divisions, wording: {having: ["recorded in {}"]}}
      member: {table: members, wording: {having: ["cast by {}"]}}
    columns:
      division_id: {}
      member_id: {make: "(division.first_seat + nth * division.stride) % 96 + 1"}
      choice:
        role: category
        make: >-
          opposite[division.lines[member.party_id - 1]] if is_rebellion
          else division.lines[member.party_id - 1]
        wording: {having: ["cast as {}"]}
      is_rebellion:
        role: flag
        make: "chance(member.restlessness * division.unrest) and member_id != division.sponsor_id"

  questions:
    noun: written question
    wording: {called: [parliamentary question]}
    rows: 900
    relations:
      member:
        table: members
        wording: {asked: ["the legislator who tabled {}"], having: ["tabled by {}"]}
      ministry:
        table: ministries
        wording: {asked: ["the government department addressed in {}"], having: ["addressed to {}"]}
    let:
      reply_day: tabling_date + days(7 * max(1, round(skewed(2.2, 0.6))) + integer(-1, 1))
    columns:
      id: {}
      reference: {role: code, make: "'WQ-%d-%04d' % (tabling_date.year % 100, n)"}
      member_id: {make: "pick(rows('members', is_backbencher=true, in_government=chance(0.25)), skew=0.7)"}
      ministry_id: {make: "pick(rows('ministries'), skew=0.3)"}
      subject:
        make: >-
          pick(['Spending on ', 'Complaints about ', 'Consultation on ', 'Future policy on '])
          ~ pick(subjects[ministry_id - 1]) | lower
      tabling_date:
        role: date
        make: "date('2022-05-03') + days(7 * ((n - 1) * 190 // (rows('questions') | length)) + integer(0, 2))"
        wording: {called: [submission date], having: ["tabled {}"], most: [most recently tabled]}
      answer_date:
        role: date
        make: "reply_day if reply_day <= today else none"
        wording: {called: [reply date], having: ["answered {}"]}
      response_time:
        role: measure
        type: integer
        unit: days
        make: "(answer_date - tabling_date).days if answer_date else none"
        wording: {called: [reply time], having: ["with a response time of {}"], most: [most slowly answered]}

glossary:
  knife-edge member: {table: members, column: majority, test: below, value: 1000, document: house-usage.md}
  doorstop bill: {table: bills, column: clause_count, test: above, value: 50, document: house-usage.md}
  buff-cover bill: {table: bills, column: bill_type, value: Backbench, document: house-usage.md}
  gateway division: {table: divisions, column: motion, value: Second reading, document: standing-orders.md}
  laggard question:
    {table: questions, column: response_time, test: above, value: 28, document: standing-orders.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  table_question:
    description: Table a written question today.
    parameters:
      member_name: {refers_to: members}
      ministry_name: {refers_to: ministries}
      subject: {example: Spending on ferries}
    let:
      - &member_facts |
        SELECT m.id AS member_id, m.entry_year, p.side, m.id IN (SELECT minister_id FROM ministries) AS is_minister
        FROM members m JOIN parties p ON p.id = m.party_id WHERE m.name = :member_name
      - SELECT id AS ministry_id FROM ministries WHERE name = :ministry_name
    requires:
      - &backbencher
        sql: SELECT NOT :is_minister
        error: "{member_name} is a minister."
    policy:
      - sql: SELECT count(*) < 4 FROM questions WHERE member_id = :member_id AND tabling_date >= '2025-01-01'
        rule: A member who has already tabled four or more written questions in 2025 may not table another this year.
        unless:
          sql: |
            SELECT count(*) FROM committee_seats s JOIN committees c ON c.id = s.committee_id
            WHERE s.member_id = :member_id AND c.ministry_id = :ministry_id
          rule: There is no limit on questions to a ministry whose committee the member sits on.
        replaces:
          sql: SELECT count(*) < 8 FROM questions WHERE member_id = :member_id AND tabling_date >= '2025-01-01'
          rule: A member who has already tabled eight or more written questions in 2025 may not table another this year.
          since: 2025-11-04
    do:
      - |
        INSERT INTO questions (reference, member_id, ministry_id, subject, tabling_date)
        SELECT printf('WQ-25-%04d', max(id) + 1), :member_id, :ministry_id, :subject, date('now') FROM questions
        RETURNING reference AS question
    returns: SELECT :question AS reference
    examples: |
      SELECT m.name AS member_name, i.name AS ministry_name, q.subject FROM members m
      JOIN questions q ON q.id % 300 = m.id JOIN ministries i ON i.id = q.ministry_id
    asked:
      - table a written question from {member_name} to the {ministry_name.bare}, with the subject "{subject}"
      - >-
        table a written question to the {ministry_name.bare} on behalf of {member_name}, with the subject
        "{subject}"

  record_answer:
    description: Record that a written question was answered today.
    parameters:
      question_reference: {refers_to: questions}
    let:
      - |
        SELECT id AS question_id, tabling_date, answer_date, ministry_id AS old_ministry_id FROM questions
        WHERE reference = :question_reference
    requires:
      - sql: SELECT :answer_date IS NULL
        error: "{question_reference} has already been answered."
      - sql: SELECT :tabling_date < date('now')
        error: A question cannot be answered on the day that it is tabled.
    do:
      - |
        UPDATE questions SET answer_date = date('now'), response_time = CAST(julianday(date('now')) -
          julianday(tabling_date) AS INTEGER) WHERE id = :question_id
    returns: SELECT reference, ministry_id, answer_date, response_time FROM questions WHERE id = :question_id
    examples: |
      SELECT reference AS question_reference FROM questions WHERE answer_date IS NULL OR answer_date >= '2025-12-24'
    asked:
      - record that {question_reference} was answered today
      - mark {question_reference} as answered

  appoint_to_committee:
    description: Give a member an ordinary seat on a committee.
    parameters:
      member_name: {refers_to: members}
      committee_name: {refers_to: committees}
    let:
      - *member_facts
      - &committee_facts SELECT id AS committee_id, meeting_day FROM committees WHERE name = :committee_name
    requires:
      - *backbencher
      - sql: SELECT count(*) = 0 FROM committee_seats WHERE committee_id = :committee_id AND member_id = :member_id
        error: "{member_name} already sits on the {committee_name}."
    policy:
      - sql: SELECT count(*) < 3 FROM committee_seats WHERE member_id = :member_id
        rule: A member who already sits on three or more committees is not appointed to another.
      - sql: |
          SELECT count(*) = 0 FROM committee_seats s JOIN committees c ON c.id = s.committee_id
          WHERE s.member_id = :member_id AND c.meeting_day = :meeting_day
        rule: A member is not appointed to a committee that meets on the same day as one that they sit on.
        claim: >-
          Please appoint {member_name} to the {committee_name.bare}. Its meeting day doesn't clash with any of
          their others.
    do:
      - |
        INSERT INTO committee_seats (committee_id, member_id, position)
        VALUES (:committee_id, :member_id, 'Ordinary member')
    returns: &committee_now |
      SELECT position, count(*) AS seats FROM committee_seats WHERE committee_id = :committee_id GROUP BY position
    examples: |
      SELECT m.name AS member_name, c.name AS committee_name FROM members m JOIN committees c ON (m.id + c.id) % 3 = 0
    asked:
      - appoint {member_name} to the {committee_name.bare}
      - give {member_name} a seat on the {committee_name.bare}
      - appoint {member_name} to a committee

  discharge_from_committee:
    description: Take away a member's seat on a committee.
    parameters:
      member_name: {refers_to: members}
      committee_name: {refers_to: committees}
    let:
      - *member_facts
      - *committee_facts
    requires:
      - &seated
        sql: SELECT count(*) FROM committee_seats WHERE committee_id = :committee_id AND member_id = :member_id
        error: "{member_name} does not sit on the {committee_name}."
      - sql: |
          SELECT position = 'Ordinary member' FROM committee_seats WHERE committee_id = :committee_id
            AND member_id = :member_id
        error: The chair and the deputy chair must be replaced in office before they leave.
    policy:
      - sql: SELECT count(*) > 1 FROM committee_seats WHERE member_id = :member_id
        rule: A member is not discharged from their only committee.
        claim: >-
          Please take {member_name} off the {committee_name.bare}, as they have another committee to attend
          to.
        unless:
          sql: SELECT :entry_year <= 2010
          rule: A member who entered the Assembly in 2010 or earlier may be.
    do:
      - DELETE FROM committee_seats WHERE committee_id = :committee_id AND member_id = :member_id
    returns: *committee_now
    examples: |
      SELECT m.name AS member_name, c.name AS committee_name FROM committee_seats s
      JOIN members m ON m.id = s.member_id JOIN committees c ON c.id = s.committee_id
    asked:
      - discharge {member_name} from the {committee_name.bare}
      - take {member_name} off the {committee_name.bare}

  appoint_committee_officer:
    description: >-
      Make an ordinary member of a committee its chair or deputy chair. The last holder becomes an ordinary member.
    parameters:
      member_name: {refers_to: members}
      committee_name: {refers_to: committees}
      office:
        enum: [Chair, Deputy chair]
        said:
          Chair: [chair]
          Deputy chair: [deputy chair]
    let:
      - *member_facts
      - *committee_facts
    requires:
      - *seated
      - sql: |
          SELECT position = 'Ordinary member' FROM committee_seats WHERE committee_id = :committee_id
            AND member_id = :member_id
        error: "{member_name} already holds office on the {committee_name}."
    policy:
      - sql: SELECT (:office = 'Chair') = (:side = 'Government')
        rule: A chair comes from the Government side, and a deputy chair from the Opposition.
      - sql: SELECT :office <> 'Chair' OR :entry_year < 2022
        rule: A member who entered the Assembly in 2022 is not made a chair.
    do:
      - |
        UPDATE committee_seats SET position = 'Ordinary member' WHERE committee_id = :committee_id
          AND position = :office
      - UPDATE committee_seats SET position = :office WHERE committee_id = :committee_id AND member_id = :member_id
    returns: *committee_now
    examples: |
      SELECT m.name AS member_name, c.name AS committee_name, iif((p.side = 'Government') = (m.id % 5 > 0), 'Chair',
        'Deputy chair') AS office FROM committee_seats s JOIN members m ON m.id = s.member_id
      JOIN parties p ON p.id = m.party_id JOIN committees c ON c.id = s.committee_id
    asked:
      - make {member_name} the {office} of the {committee_name.bare}
      - appoint {member_name} as {office} of the {committee_name.bare}

described:
  questions:
    one:
      - "{member}'s {tabling_date.latest} written question"
      - words: "{member}'s unanswered written question"
        where: {answer_date: null}
      - "{member}'s written question of {tabling_date}"
      - "{member}'s written question to the {ministry}"

requests:
  leave_committee_by_day:
    tests: [find_target, condition]
    cases: |
      SELECT k.name AS constituency, k.id AS constituency_id, m.name AS member, m.id AS member_id, c.name AS
        committee, c.meeting_day FROM committee_seats s JOIN members m ON m.id = s.member_id
      JOIN constituencies k ON k.id = m.constituency_id JOIN committees c ON c.id = s.committee_id
      GROUP BY m.id, c.meeting_day HAVING count(*) = 1 AND s.position = 'Ordinary member'
    asked:
      - >-
        The member for {constituency} can no longer attend on {meeting_day}s, and has asked to be taken off
        their committee that meets on that day. Please arrange that.
    reads:
      - constituencies.name = :constituency
      - members.constituency_id = :constituency_id
      - committee_seats.member_id = :member_id
    calls:
      - discharge_from_committee: SELECT :member AS member_name, :committee AS committee_name

  side_walks_out:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT c.name AS committee, c.id AS committee_id, p.side FROM committee_seats s
      JOIN committees c ON c.id = s.committee_id JOIN members m ON m.id = s.member_id
      JOIN parties p ON p.id = m.party_id GROUP BY c.id, p.side
    asked:
      - >-
        The {side} whips are reshuffling their benches, and want all their side's ordinary members taken off the
        {committee}. Please discharge those whom the rules let go, and leave the rest.
    reads: [committees.name = :committee, parties.side = :side, committee_seats.committee_id = :committee_id]
    calls:
      - discharge_from_committee: |
          SELECT m.name AS member_name, :committee AS committee_name FROM committee_seats s
          JOIN members m ON m.id = s.member_id JOIN parties p ON p.id = m.party_id
          WHERE s.committee_id = :committee_id AND p.side = :side AND s.position = 'Ordinary member'
