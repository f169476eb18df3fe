version: 1
catalogue: 1
title: Observatory
topic: science
description: The proposals, nights, exposures and papers of Cerro Almenar, a fictional southern observatory.
dashboard:
  size: 144
  omit:
    - compare_paper_count_by_proposal
    - count_exposures_by_night_proposal_and_target
    - count_nights_by_date_range
    - count_papers_by_proposal_and_first_author
    - count_papers_by_proposal_submission_date_range
    - count_proposals_by_semester_lead_and_instrument
    - count_telescopes_per_first_light_year
    - get_average_proposal_grade_by_semester_and_lead
    - get_paper_with_max_citation_count_by_proposal
    - get_ratio_of_proposals_by_lead_position
    - list_astronomers_by_proposal_instrument
    - list_papers_by_proposal_submission_date_range
    - percent_of_instruments_by_install_year
    - percent_of_instruments_by_kind_within_telescope
    - percent_of_proposals_by_semester_within_lead
    - percent_of_telescopes_by_first_light_year
    - rank_nights_by_seeing
    - rank_papers_by_citation_count_for_proposal

constants:
  today: 2025-12-31
  # The lit percentage of the Moon on each day after new moon.
  phases: [0, 1, 4, 10, 17, 26, 35, 46, 56, 67, 76, 85, 92, 97, 99, 100, 98, 94, 89, 81, 72, 62, 52, 41, 31,
           22, 14, 7, 3, 1]
  # For each field: its kind of target, that kind's catalogue and usual magnitude, and words for titles.
  fields:
    Exoplanets:
      - [Planet host, AXP, 11]
      - [Masses, Orbits, Atmospheres, Transit timings, Radii, Spin alignments]
      - [warm Neptunes, hot Jupiters, young giant planets, planets of red dwarfs, compact planetary systems]
    Stars:
      - [Variable star, AVS, 13]
      - [Pulsations, Rotation periods, Abundances, Magnetic cycles, Winds, Flare rates]
      - [metal-poor giants, white dwarfs, eclipsing binaries, young solar twins, hot subdwarfs]
    Milky Way:
      - [Star cluster, ACL, 12]
      - [Ages, Kinematics, Binary fractions, Distances, Tidal tails, Mass functions]
      - [open clusters, bulge globulars, embedded clusters, dissolving clusters, outer halo clusters]
    Galaxies:
      - [Galaxy, AGX, 16]
      - [Rotation curves, Gas flows, Stellar haloes, Dust lanes, Metallicities, Nuclei]
      - [dwarf galaxies, barred spirals, merging pairs, ring galaxies, starburst galaxies]
    Cosmology:
      - [Quasar, AQS, 18]
      - [Time delays, Redshifts, Absorption lines, Environments, Black hole masses, Light curves]
      - [lensed quasars, distant quasars, reddened quasars, quasar pairs, radio-loud quasars]
  surveys: [a pilot study, a southern census, a deeper look, a monitoring campaign, completing the sample,
            a test of the models, a second epoch, the faint end, a snapshot survey, a legacy sample,
            a search for outliers, the bright sample, a calibration set, a long baseline, a blind survey,
            a benchmark sample, the nearest cases, filling the gaps, a homogeneous set, a precision study,
            a follow-up campaign, an unbiased view, extreme cases, a first census]
  findings: [first results, the full sample, evidence for two populations, a revised calibration,
             no sign of evolution, an unexpected outlier, new upper limits, a public catalogue,
             tension with models, a tighter relation, methods and data, a reanalysis]
  locales: {United Kingdom: en_GB, Australia: en_GB, Chile: es_ES, Spain: es_ES, Germany: de_DE}

tables:
  telescopes:
    rows:
      - [Ferrada Telescope, 4.2, 1998]
      - [Lindqvist Reflector, 2.5, 1984]
      - [Condor Survey Telescope, 1.8, 2011]
    columns:
      id: {}
      name: {role: name}
      aperture:
        role: measure
        unit: m
        wording: {called: [mirror diameter], having: ["with a mirror diameter of {}"], most: [largest]}
      first_light:
        role: year
        phrase: first light year
        wording: {having: ["with first light {}"], most: [newest], least: [oldest]}

  instruments:
    rows:
      - [CORVUS, 1, Spectrograph, 2009]
      - [PUMA, 1, Imager, 2013]
      - [VISCACHA, 1, Infrared camera, 2015]
      - [TAMARUGO, 2, Spectrograph, 2004]
      - [CHINCOL, 2, Imager, 2007]
      - [QUISCO, 2, Infrared camera, 2012]
      - [LLARETA, 3, Imager, 2011]
    relations:
      telescope:
        table: telescopes
        wording: {asked: ["the telescope that carries {}"], having: ["mounted on {}"]}
      builder:
        table: institutes
        wording: {asked: ["the institution that built {}"]}
    let:
      bands: >-
        {'Spectrograph': ['Blue grating', 'Red grating', 'Echelle'], 'Imager': ['g', 'r', 'i', 'z'],
        'Infrared camera': ['J', 'H', 'Ks']}[kind]
    columns:
      id: {}
      name: {role: name}
      telescope_id: {}
      kind: {role: category, wording: {having: ["of the {} kind"]}}
      install_year: {role: year, wording: {called: [year of installation], having: ["installed {}"]}}
      cryostat_name:
        withheld: true
        unique: true
        make: "pick(['Old', 'Big', 'Little']) ~ ' ' ~ pick(['Penguin', 'Thermos', 'Walrus', 'Igloo', 'Yeti'])"
        wording: {asked: ["the name given to the cryostat of {}"]}
      builder_id: {withheld: true, make: "pick(rows('institutes'))"}

  institutes:
    wording: {called: [institution]}
    rows:
      - [University of Harrowmere, United Kingdom]
      - [Instituto Valdelirio, Chile]
      - [Sternwarte Eichenfels, Germany]
      - [Universidad de Montecalvo, Spain]
      - [Warrandell University, Australia]
      - [Kelderby Institute, United Kingdom]
      - [Universidad de Puerto Alerce, Chile]
      - [Institut Falkenried, Germany]
      - [Centro Sierra Albar, Chile]
      - [Corrabin Institute, United Kingdom]
    relations:
      liaison:
        table: astronomers
        wording: {asked: ["the researcher who acts as liaison for {}"]}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {having: ["located in {}"]}}
      annual_dues:
        role: amount
        unit: USD
        make: "integer(8, 60) * 10000"
        wording: {called: [yearly subscription], having: ["with a yearly subscription of {}"]}
      liaison_id: {withheld: true, make: "pick(rows('astronomers', institute_id=id))"}

  astronomers:
    wording: {called: [researcher], person: true}
    rows: 130
    relations:
      institute:
        table: institutes
        wording: {called: [affiliation], having: ["affiliated with {}"]}
      first_instrument:
        table: instruments
        wording: {asked: ["the first instrument used by {}"]}
    let:
      locale: locales[institute.country]
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      institute_id: {make: "n if n <= 10 else pick(rows('institutes'), skew=0.4)"}
      position:
        role: category
        make: "pick({'Professor': 3, 'Staff scientist': 2, 'Postdoc': 4, 'Student': 3})"
        wording: {called: [career stage], having: ["at the {} career stage"]}
      field:
        role: category
        make: "(fields | list)[n % 5]"
        wording: {called: [research area], having: ["with {} as the field of research"]}
      h_index:
        role: measure
        phrase: h-index
        type: integer
        make: >-
          {'Professor': 42, 'Staff scientist': 27, 'Postdoc': 11, 'Student': 2}[position] * number(0.5, 1.5)
        wording: {having: ["with an h-index of {}"]}
      night_lunch:
        withheld: true
        make: "pick(['cheese empanadas', 'lentil soup', 'avocado sandwiches', 'corn pie', 'fruit and nuts'])"
        wording: {called: [midnight meal], asked: ["the midnight meal ordered by {}"]}
      first_instrument_id: {withheld: true}

  proposals:
    wording: {called: [observing proposal]}
    rows: 200
    relations:
      lead:
        table: astronomers
        wording: {called: [principal investigator], having: ["led by {}"]}
      instrument:
        table: instruments
        wording: {asked: ["the instrument requested in {}"], having: ["written for {}"]}
      referee:
        table: astronomers
        wording: {asked: ["the researcher who assessed {}"]}
    let:
      # The half-years that the nights span are dealt out in turn, the latest first.
      half: 4051 - (n - 1) % (4052 - rows('nights')[0].half)
      opens: add_months('2000-01-01', (half - 4000) * 6)
      subject: pick(fields[lead.field][1]) ~ ' of ' ~ pick(fields[lead.field][2])
      used: rows('exposures', proposal_id=id) | sum(attribute='duration') / 3600
    columns:
      id: {}
      code: {role: code, make: "'%s-%04d' % (semester, n)"}
      title:
        unique: true
        make: "subject ~ pick(['', '', '', ' in the far south', ' at high precision']) ~ ': ' ~ pick(surveys)"
      lead_id: {make: "pick(rows('astronomers'), skew=0.3)"}
      instrument_id: {make: "pick(rows('instruments'), skew=0.3)"}
      semester:
        role: category
        make: "half // 2 ~ 'AB'[half % 2]"
        wording: {having: ["with {} as the semester"]}
      submission_date:
        role: date
        make: "add_months(opens, -3) - days(1 + pick([0, 0, 0, 1, 1, 2, 4, 9]))"
        wording: {having: ["submitted {}"]}
      # The first proposal of each semester passes, so that no night's queue is empty.
      grade:
        role: measure
        make: "number(6, 9.8, 1) if n <= 4052 - rows('nights')[0].half else number(3.5, 9.6, 1)"
        wording: {called: [panel score], having: ["with a panel score of {}"], most: [top-scoring]}
      decision:
        role: category
        make: "'Priority' if grade >= 8 else 'Standard' if grade >= 6 else 'Rejected'"
        wording: {called: [panel verdict], having: ["with a verdict of {}"]}
      requested:
        role: amount
        type: integer
        phrase: requested time
        unit: hours
        make: "allocated + pick([0, 0, 2, 5, 8]) if allocated else integer(6, 32)"
        wording: {having: ["with a request for {}"]}
      allocated:
        role: amount
        type: integer
        phrase: allocated time
        unit: hours
        make: "0 if decision == 'Rejected' else used * number(1.1, 1.4) + 2"
        wording: {called: [time allocation], having: ["with an allocated time of {}"]}
      referee_id:
        withheld: true
        make: "pick(rows('astronomers', field=(fields | list)[(lead_id + integer(1, 4)) % 5]))"

  co_investigators:
    noun: co-investigator
    rows: {each: proposal, count: "pick({1: 2, 2: 4, 3: 4, 4: 2, 6: 1})"}
    key: [proposal_id, astronomer_id]
    relations:
      proposal: {table: proposals, wording: {having: ["named as co-investigator on {}"]}}
      astronomer: {table: astronomers, wording: {having: ["co-signed by {}"]}}
    let:
      peers: rows('astronomers', field=proposal.lead.field)
    columns:
      proposal_id: {}
      astronomer_id:
        unique: [proposal_id]
        make: "peers[((proposal.lead_id - 1) // 5 + integer(1, peers | length - 1)) % peers | length]"

  targets:
    wording: {called: [celestial object]}
    rows: 300
    let:
      field: "(fields | list)[n % 5] if n <= 120 else pick(fields | list, skew=0.6)"
      sector: n // 5 % 6
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          '%s J%02d%02d-%02d'
          % (fields[field][0][1], sector * 4 + integer(0, 3), integer(0, 59), integer(1, 71))
      kind:
        role: category
        make: "fields[field][0][0]"
        wording: {called: [object class], having: ["classed as {}"]}
      ra:
        type: number
        phrase: right ascension
        unit: degrees
        make: "round(name[5:7] | int * 15 + name[7:9] | int / 4 + number(0, 0.249, 4), 4)"
      declination: {type: number, unit: degrees, make: "round(name[9:] | int - number(0, 0.99, 4), 4)"}
      magnitude:
        role: measure
        make: "round(normal(fields[field][0][2], 1.2), 1)"
        wording: {having: ["with a magnitude of {}"], most: [faintest], least: [brightest]}
      discovery_survey:
        withheld: true
        make: >-
          pick(['Almenar Sky Patrol', 'Southern Plate Survey', 'Condor Deep Scan', 'Meridian Strip Survey'])
          if chance(0.4) else none
        wording: {asked: ["the sky survey that first found {}"]}

  nights:
    wording: {called: [observing night]}
    rows: 729
    let:
      half: date.year * 2 + (date.month > 6)
      dark_hours: 9.3 + 1.3 * season(date, 6)
      dusk: midnight(date) + minutes(round(60 * (24.5 - dark_hours / 2)))
      # The sixth of the sky that is overhead at midnight.
      sector: ((date - date('2000-09-21')).days % 365.25 / 60.875) | int
      queue: rows('proposals', half=half) | rejectattr('decision', 'eq', 'Rejected') | list
    columns:
      id: {}
      log: {role: code, phrase: log number, make: "'N' ~ date.isoformat() | replace('-', '')"}
      date:
        role: date
        description: The date on which the night began.
        make: "today - days(rows('nights') | length + 1 - n)"
        wording: {having: ["begun {}"], most: [most recent]}
      sky:
        role: category
        phrase: sky condition
        make: >-
          pick({'Photometric': 9, 'Clear': 6, 'Thin cloud': 3, 'Overcast': 2 + season(date, 7),
          'Storm': 0.6 + 0.5 * season(date, 7)})
        wording: {called: [type of weather], having: ["logged as {}"]}
      seeing:
        role: measure
        unit: arcsec
        make: "none if sky in ['Overcast', 'Storm'] else round(0.35 + skewed(0.45, 0.45), 2)"
        wording: {having: ["with seeing of {}"]}
      wind:
        role: measure
        phrase: wind speed
        unit: m/s
        make: "number(18, 29, 1) if sky == 'Storm' else round(min(skewed(5, 0.5), 15), 1)"
        wording: {having: ["with a wind speed of {}"], most: [windiest], least: [calmest]}
      humidity:
        role: measure
        type: integer
        unit: percent
        make: "integer(5, 45) if seeing else integer(60, 98)"
        wording: {having: ["with humidity of {}"], most: [most humid], least: [driest]}
      moon:
        role: measure
        type: integer
        phrase: moon illumination
        unit: percent
        make: "phases[(((date - date('2024-01-11')).days + 0.7) % 29.5306) | int]"
        wording: {having: ["with the Moon {} lit"]}

  exposures:
    wording: {called: [frame]}
    rows:
      each: night
      count: "0 if not night.seeing else integer(3, 6) if night.sky == 'Thin cloud' else integer(6, 11)"
    relations:
      night: {table: nights, wording: {having: ["taken on {}"]}}
      proposal: {table: proposals, wording: {having: ["charged to {}"]}}
      target: {table: targets, wording: {asked: ["the object seen in {}"], having: ["pointed at {}"]}}
    columns:
      id: {}
      frame: {role: code, phrase: archive number, make: "'CA%s.%02d' % (night.log[3:], nth)"}
      night_id: {}
      proposal_id: {make: "previous.proposal_id if nth % 3 != 1 else pick(night.queue)"}
      target_id:
        make: >-
          previous.target_id if nth % 3 != 1
          else pick(rows('targets', field=proposal.lead.field, sector=night.sector), skew=0.6)
      start_time:
        make: >-
          previous.start_time + minutes(previous.duration // 60 + integer(2, 12)) if previous
          else night.dusk + minutes(integer(0, 30))
      duration:
        role: amount
        type: integer
        unit: seconds
        make: >-
          previous.duration if nth % 3 != 1
          else 60 * round(min(30, max(2, (target.magnitude - 8) * number(1.5, 3.5))))
        wording: {called: [integration time], having: ["integrated for {}"], most: [longest]}
      band:
        role: category
        make: "pick(proposal.instrument.bands)"
        wording: {called: [optical setup], having: ["taken with the {} setup"]}
      airmass:
        role: measure
        make: >-
          round(1 + ((target.declination + 30) / 75) ** 2 + ((nth - 7) / 9) ** 2 + number(0, 0.15), 2)
        wording: {having: ["with an airmass of {}"]}
      quality:
        role: category
        make: "pick({'Good': 12 if night.seeing < 1.1 else 2, 'Marginal': 2, 'Unusable': 0.6})"
        wording: {having: ["rated {}"]}

  papers:
    wording: {called: [publication]}
    rows:
      each: proposal
      count: "pick({0: 2, 1: 5, 2: 3}) if proposal.used and proposal.half < 4050 else 0"
    relations:
      proposal: {table: proposals, wording: {asked: ["the proposal behind {}"], having: ["based on {}"]}}
      first_author: {table: astronomers, wording: {having: ["first-authored by {}"]}}
    columns:
      id: {}
      title:
        role: name
        unique: true
        make: "proposal.subject ~ pick(['', '', ' from Cerro Almenar', ' revisited']) ~ ': ' ~ pick(findings)"
      proposal_id: {}
      first_author_id:
        make: >-
          proposal.lead_id if chance(0.5)
          else pick(rows('co_investigators', proposal_id=proposal_id)).astronomer_id
      journal:
        role: category
        make: "pick(['Southern Sky Journal', 'Annals of Observation', 'Meridian Letters'], skew=0.4)"
        wording: {called: [periodical], having: ["printed in {}"]}
      publish_date:
        role: date
        phrase: publication date
        make: "day(add_months(proposal.opens, 10), min(today, add_months(proposal.opens, 30)))"
        wording: {having: ["published {}"], most: [most recently published]}
      citations:
        role: amount
        type: integer
        phrase: citation count
        make: "skewed(9, 0.8) * (today - publish_date).days / 365"
        wording: {called: [number of citations], having: ["cited {} times"], most: [most cited]}

glossary:
  dark night: {table: nights, column: moon, test: below, value: 25, document: observers-handbook.md}
  diamond night: {table: nights, column: seeing, test: below, value: 0.6, document: observers-handbook.md}
  deep frame: {table: exposures, column: duration, test: above, value: 1200, document: observers-handbook.md}
  amber frame: {table: exposures, column: quality, value: Marginal, document: observers-handbook.md}
  large programme: {table: proposals, column: allocated, test: above, value: 18, document: time-allocation.md}

now: 2025-12-31 15:00:00
write_tools: false

actions:
  set_allocation:
    description: Change the time that a proposal is allocated.
    parameters:
      proposal_code: {refers_to: proposals}
      hours: {type: integer, minimum: 1}
    let:
      - &proposal_facts |
        SELECT id AS proposal_id, lead_id, semester, decision, requested, allocated AS old_allocated FROM proposals
        WHERE code = :proposal_code
    requires:
      - &accepted
        sql: SELECT :decision <> 'Rejected'
        error: Proposal {proposal_code} was rejected.
      - sql: SELECT :hours <> :old_allocated
        error: "{proposal_code} already has {hours} hours."
      - sql: SELECT :hours <= :requested
        error: "{proposal_code} did not request as much as {hours} hours."
      - sql: SELECT total(duration) <= :hours * 3600 FROM exposures WHERE proposal_id = :proposal_id
        error: "{proposal_code} has already used more than {hours} hours."
    policy:
      - sql: SELECT :semester = '2025B'
        rule: Only an allocation of the current semester, 2025B, is changed.
      - sql: SELECT :hours <= :old_allocated + 2
        rule: An allocation is raised by at most 2 hours at a time.
        unless:
          sql: SELECT :decision = 'Priority'
          rule: A Priority proposal may be raised to all that it requested.
    do:
      - UPDATE proposals SET allocated = :hours WHERE id = :proposal_id
    returns: &proposal_now SELECT code, lead_id, requested, allocated FROM proposals WHERE id = :proposal_id
    examples: |
      SELECT code AS proposal_code, allocated + value AS hours FROM proposals, json_each('[-1, 1, 2, 5]')
      WHERE allocated AND allocated + value <= requested + 1 AND (semester = '2025B' OR proposals.id % 9 = 0)
    asked:
      - set the allocation of {proposal_code} to {hours} hours
      - change the time allocated to {proposal_code} to {hours} hours in total
      - change the time allocated to {proposal_code}

  add_co_investigator:
    description: Add an astronomer to a proposal's team.
    parameters:
      proposal_code: {refers_to: proposals}
      astronomer_name: {refers_to: astronomers}
    let:
      - *proposal_facts
      - &astronomer_facts |
        SELECT id AS astronomer_id, position, field, h_index, institute_id AS old_institute_id FROM astronomers
        WHERE name = :astronomer_name
    requires:
      - sql: SELECT field = :field FROM astronomers WHERE id = :lead_id
        error: "{astronomer_name} does not work in the field of the proposal's lead."
      - sql: |
          SELECT :astronomer_id <> :lead_id AND count(*) = 0 FROM co_investigators WHERE proposal_id = :proposal_id
            AND astronomer_id = :astronomer_id
        error: "{astronomer_name} is already on the team."
      - *accepted
    policy:
      - sql: SELECT count(*) < 4 FROM co_investigators WHERE proposal_id = :proposal_id
        rule: Nobody is added to a proposal that already has four or more co-investigators.
        unless:
          sql: SELECT :position = 'Student'
          rule: A student may join a team of any size.
        replaces:
          sql: SELECT count(*) < 6 FROM co_investigators WHERE proposal_id = :proposal_id
          rule: Nobody is added to a proposal that already has six or more co-investigators.
          since: 2025-07-01
    do:
      - INSERT INTO co_investigators (proposal_id, astronomer_id) VALUES (:proposal_id, :astronomer_id)
    returns: |
      SELECT a.name FROM co_investigators c JOIN astronomers a ON a.id = c.astronomer_id
      WHERE c.proposal_id = :proposal_id
    examples: |
      SELECT p.code AS proposal_code, a.name AS astronomer_name FROM proposals p
      JOIN astronomers l ON l.id = p.lead_id JOIN astronomers a ON a.field = l.field AND (a.id + p.id) % 11 = 0
      WHERE p.decision <> 'Rejected' OR p.id % 4 = 0
    asked:
      - add {astronomer_name} to {proposal_code} as a co-investigator
      - make {astronomer_name} a co-investigator on {proposal_code}
      - add a new co-investigator to {proposal_code}
    in_bulk:
      - words: all of {lead}'s accepted proposals
        where: {decision: [Standard, Priority]}
      - words: every accepted {semester} proposal for {instrument}
        where: {decision: [Standard, Priority]}

  remove_co_investigator:
    description: Take a co-investigator off a proposal's team.
    parameters:
      proposal_code: {refers_to: proposals}
      astronomer_name: {refers_to: astronomers}
    let:
      - *proposal_facts
      - *astronomer_facts
    requires:
      - &on_the_team
        sql: SELECT count(*) FROM co_investigators WHERE proposal_id = :proposal_id AND astronomer_id = :astronomer_id
        error: "{astronomer_name} is not a co-investigator of {proposal_code}."
      - sql: SELECT count(*) > 1 FROM co_investigators WHERE proposal_id = :proposal_id
        error: A proposal keeps at least one co-investigator.
    policy:
      - sql: SELECT count(*) = 0 FROM papers WHERE proposal_id = :proposal_id
        rule: Nobody is taken off a proposal once a paper has been published from it.
    do:
      - DELETE FROM co_investigators WHERE proposal_id = :proposal_id AND astronomer_id = :astronomer_id
    returns: *proposal_now
    examples: |
      SELECT p.code AS proposal_code, a.name AS astronomer_name FROM co_investigators c
      JOIN proposals p ON p.id = c.proposal_id JOIN astronomers a ON a.id = c.astronomer_id
    asked:
      - take {astronomer_name} off the team for {proposal_code}
      - remove {astronomer_name} as a co-investigator on {proposal_code}
      - take one of the co-investigators off {proposal_code}

  hand_over_proposal:
    description: Make a co-investigator the lead of a proposal. The former lead becomes a co-investigator.
    parameters:
      proposal_code: {refers_to: proposals}
      astronomer_name: {refers_to: astronomers}
    let:
      - *proposal_facts
      - *astronomer_facts
    requires:
      - *accepted
      - *on_the_team
    policy:
      - sql: SELECT :position <> 'Student'
        rule: A proposal is not handed over to a student.
      - sql: SELECT :old_allocated <= 18 OR :position <> 'Postdoc'
        rule: A large programme, with more than 18 hours allocated, is not handed over to a postdoc.
    do:
      - DELETE FROM co_investigators WHERE proposal_id = :proposal_id AND astronomer_id = :astronomer_id
      - INSERT INTO co_investigators (proposal_id, astronomer_id) VALUES (:proposal_id, :lead_id)
      - UPDATE proposals SET lead_id = :astronomer_id WHERE id = :proposal_id
    returns: *proposal_now
    examples: |
      SELECT p.code AS proposal_code, a.name AS astronomer_name FROM co_investigators c
      JOIN proposals p ON p.id = c.proposal_id JOIN astronomers a ON a.id = c.astronomer_id WHERE p.semester >= '2025'
        AND p.decision <> 'Rejected'
    asked:
      - make {astronomer_name} the lead on {proposal_code}
      - hand {proposal_code} over to {astronomer_name}
      - hand {proposal_code} over to a new lead

  regrade_exposure:
    description: Change the quality grade of an exposure.
    parameters:
      frame: {refers_to: exposures.frame}
      quality: {enum: [Good, Marginal, Unusable]}
    let:
      - |
        SELECT e.id AS exposure_id, e.quality AS old_quality, e.airmass, n.seeing FROM exposures e
        JOIN nights n ON n.id = e.night_id WHERE e.frame = :frame
    requires:
      - sql: SELECT :quality <> :old_quality
        error: "{frame} is already graded {quality}."
    policy:
      - sql: SELECT :quality <> 'Good' OR :seeing < 1.1
        rule: An exposure is regraded as Good only if its night's seeing was below 1.1 arcsec.
        claim: The seeing was fine when {frame} was taken. Please regrade it as {quality}.
      - sql: SELECT :quality <> 'Good' OR :old_quality <> 'Unusable'
        rule: An Unusable exposure is not regraded as Good.
      - sql: SELECT :quality <> 'Unusable' OR :airmass > 1.3
        rule: An exposure is regraded as Unusable only if its airmass was above 1.3.
        unless:
          sql: SELECT :old_quality = 'Marginal'
          rule: A Marginal exposure may be regraded as Unusable at any airmass.
    do:
      - UPDATE exposures SET quality = :quality WHERE id = :exposure_id
    returns: SELECT frame, quality FROM exposures WHERE id = :exposure_id
    examples: |
      SELECT frame, iif(quality = 'Good', iif(id % 2, 'Marginal', 'Unusable'), iif(quality = 'Marginal' OR id % 2,
        'Good', 'Marginal')) AS quality FROM exposures WHERE start_time >= '2025-10-01'
    asked:
      - regrade {frame} as {quality}
      - set the quality of {frame} to {quality}
      - change the quality grade of {frame}
    in_bulk:
      - every exposure from {night}

described:
  proposals:
    one:
      - "{lead}'s {semester} proposal"
      - "{lead}'s {submission_date.latest} proposal"
      - "{lead}'s proposal"

requests:
  top_up_my_time:
    tests: [find_target, condition]
    cases: |
      SELECT a.name AS lead, a.id AS lead_id, p.code, p.requested, i.name AS instrument FROM proposals p
      JOIN astronomers a ON a.id = p.lead_id JOIN instruments i ON i.id = p.instrument_id WHERE p.semester = '2025B'
      GROUP BY a.id, i.id HAVING count(*) = 1 AND p.allocated BETWEEN 1 AND p.requested - 1
    asked:
      - >-
        This is {lead}. The 2025B proposal that I lead on {instrument} got less time than I asked for. Can you bring
        it up to the full request?
    reads: [astronomers.name = :lead, proposals.lead_id = :lead_id]
    calls:
      - set_allocation: SELECT :code AS proposal_code, :requested AS hours

  downgrade_night:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT n.date, n.id AS night_id FROM nights n JOIN exposures e ON e.night_id = n.id WHERE n.date >= '2025-06-01'
      GROUP BY n.id HAVING count(*) >= 8 AND sum(e.quality = 'Marginal') > 0 AND sum(e.quality = 'Good'
        AND e.airmass > 1.3 AND e.duration > 900) > 0
    asked:
      - >-
        The guider was drifting all through the night that began on {date}, so please regrade that night's
        exposures. Mark any of more than 15 minutes as Unusable where our rules allow that. All the rest go
        down one quality grade, unless they are already at the bottom.
    reads: [nights.date = :date, exposures.night_id = :night_id]
    calls:
      - regrade_exposure: |
          SELECT frame, iif(quality = 'Marginal' OR duration > 900
            AND airmass > 1.3, 'Unusable', 'Marginal') AS quality FROM exposures WHERE night_id = :night_id
            AND quality <> 'Unusable'
