version: 1
catalogue: 1
title: Newsroom
topic: media
description: The stories, bylines, readership and corrections of the Aldershire Courier, a fictional paper.
dashboard:
  size: 146
  omit: [
    count_towns_per_edition, percent_of_towns_by_edition, rank_editions_by_town_count,
    rank_desks_by_journalist_count, count_journalists_by_desk,
    count_journalists_by_grade_desk_and_story, list_journalists_by_grade_desk_and_story,
    compare_journalist_count_by_desk, list_stories_by_publication_year_desk_and_town,
    percent_of_traffic_days_by_story_town_edition, rank_story_desks_by_traffic_day_count,
    count_traffic_days_by_story, compare_traffic_day_count_by_story,
    count_traffic_days_by_date_range, count_traffic_days_per_month,
    rank_stories_by_traffic_day_count, percent_of_traffic_days_by_story_form,
    count_traffic_days_by_story_desk, count_traffic_days_by_story_desk_and_story_town,
    percent_of_traffic_days_by_year, list_corrections_by_approver_and_story_desk,
    count_corrections_by_approver_and_story_desk, compare_correction_count_by_story,
    list_corrections_by_story_and_approver_desk, get_ratio_of_corrections_by_story_form,
    get_average_shorthand_speed_by_grade_and_desk, rank_desks_by_average_shorthand_speed,
    get_average_shorthand_speed_by_desk, percent_of_corrections_by_story_town_edition,
    get_average_read_time_by_story_town, get_correction_with_latest_issue_date_by_story]

constants:
  today: 2025-12-31
  town_starts: [Ash, Bram, Cald, Dray, Eller, Fen, Gar, Hather, Kel, Lyd, Mar, Nether, Oke, Pen, Rush, Stan,
                Thorn, Ulver, Wen, Yar]
  town_ends: [combe, mere, stead, holt, minster, wick, thorpe, haven, leigh, bourne, gate, cliffe, worth,
              brook, field, stow, hithe, marsh, well, hurst, dale, cote, ham, bridge, moor]
  # For each desk: who the story is about, what they did, and how the headline may end.
  headlines:
    - - [councillors, planners, council leaders, opposition members, town hall chiefs, finance officers]
      - [back parking charge rise, delay vote on bypass, clash over library cuts, reject housing plan,
         call for bin collection review, defend council tax rise, shelve leisure centre sale,
         order audit of road repairs, split over bus lane, seek more cash for flood defences]
      - [after late-night meeting, despite petition, as deadline nears, amid budget row]
    - - [man, woman, builder, landlord, van driver, bookkeeper, teenager, shopkeeper]
      - [denies fraud, admits handling stolen tools, fined for fly-tipping, cleared of assault,
         charged with arson, jailed for burglary, banned from driving, to stand trial for theft]
      - [after police inquiry, in long-running case, after tip-off, as court backlog grows]
    - - [brewery, bakery chain, software firm, boatyard, haulier, furniture maker, dairy, printworks]
      - [to create 40 jobs, warns of redundancies, wins export order, posts record profit, is put up for sale,
         opens second site, trials four-day week, names new chief executive]
      - [as costs climb, after turbulent year, despite slow market, following takeover talks]
    - - [nurses, GPs, dentists, midwives, pharmacists, paramedics, hospital doctors]
      - [warn of staff shortages, trial evening clinics, vote on strike action, win national award,
         urge patients to get jabs, call for new health centre, report rise in missed appointments]
      - [as demand soars, after inspection, amid funding squeeze, as waiting lists grow]
    - - [teachers, parents, head teachers, sixth-formers, governors, college lecturers]
      - [fight school merger, back classroom phone ban, demand roof repairs, welcome new science block,
         question exam changes, launch reading scheme, oppose school bus cuts]
      - [after consultation, ahead of review, as budgets tighten, in open letter]
    - - [Rovers, Athletic, Wanderers, Swifts, Albion, Rangers]
      - [snatch late winner, part ways with coach, sign teenage winger, lose captain to injury,
         unveil ground plans, climb to third, crash out of cup, appeal against points penalty]
      - [as fans rally round, in eventful week, before crucial run, as pressure builds]
    - - [theatre, gallery, museum, arts centre, choir, orchestra, film club]
      - [unveils new season, wins lottery grant, marks centenary, appoints artistic director,
         launches youth programme, appeals for volunteers, draws record crowds]
      - [after two-year wait, despite funding cut, in bid for new audiences, after revamp]
  desk_appeal: [1, 2.2, 0.7, 1.1, 0.8, 1.5, 0.5]
  form_words: {News: 480, Brief: 160, Analysis: 950, Feature: 1500}
  slips:
    Name: [We misspelt the surname of a person quoted., We gave the wrong first name for a spokesperson.]
    Figure: [We gave a monthly figure as an annual one., A percentage was wrongly calculated.]
    Date: [We gave the wrong day for the events described., An earlier episode was put in the wrong year.]
    Quotation: [A remark was attributed to the wrong speaker., A quotation was cut so as to change its sense.]
    Caption: [The photograph was wrongly credited., A caption named the wrong street.]

tables:
  desks:
    wording: {called: [editorial desk]}
    rows:
      - [Politics, "09:30", 48000]
      - [Courts, "08:45", 36000]
      - [Business, "10:00", 22000]
      - [Health, "10:15", 18000]
      - [Education, "10:30", 15000]
      - [Sport, "11:00", 54000]
      - [Culture, "11:30", 27000]
    relations:
      standards_lead:
        table: journalists
        wording: {asked: ["the journalist who handles complaints about {}"]}
    columns:
      id: {}
      name: {role: name}
      meeting_time: {}
      freelance_budget:
        role: amount
        unit: GBP
        wording: {called: [allowance for freelancers], having: ["allowed {} for freelancers"]}
      newsletter:
        withheld: true
        unique: true
        make: >-
          ['Order Paper', 'All Rise', 'Shop Floor', 'Ward Round', 'Chalk Dust', 'Extra Time',
          'Front Stalls'][n - 1]
        wording: {called: [e-mail bulletin], asked: ["the title of the e-mail bulletin sent out by {}"]}
      standards_lead_id: {withheld: true, make: "pick(rows('journalists', desk_id=id)[:3])"}

  towns:
    rows: 24
    relations:
      contact:
        table: journalists
        wording: {called: [patch contact], asked: ["the journalist who takes tip-offs from {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(town_starts) ~ pick(town_ends)"}
      edition:
        role: category
        make: "['North', 'Coast', 'Vale', 'City'][(n - 1) % 4]"
        wording: {called: [print edition], having: ["served by the {} edition"]}
      population:
        role: amount
        type: integer
        make: "round(skewed(90000 / n ** 0.7, 0.2), -2)"
        wording: {called: [number of residents], having: ["with {} residents"], most: [most populous]}
      surgery_venue:
        withheld: true
        make: "pick(['public library', 'market hall', 'station cafe', 'community centre', 'corn exchange'])"
        wording: {asked: ["the venue of the readers' surgery in {}"]}
      contact_id: {withheld: true}

  journalists:
    wording: {called: [staff journalist], person: true}
    rows: 49
    relations:
      desk: {table: desks, wording: {asked: ["the desk that employs {}"], having: ["attached to {}"]}}
      home_town:
        table: towns
        wording: {called: [birthplace], asked: ["the birthplace of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email:
        role: code
        unique: true
        make: "slug(name, '.') ~ '@courier.example'"
        wording: {called: [e-mail address]}
      desk_id: {make: "(n - 1) % 7 + 1"}
      grade:
        role: category
        make: >-
          'Desk editor' if n <= 7 else 'Correspondent' if n <= 14
          else pick({'Senior reporter': 3, 'Reporter': 5, 'Trainee': 2})
        wording: {called: [job title], having: ["graded as {}"]}
      hire_date:
        role: date
        make: >-
          day('2024-01-08', '2024-12-16') if grade == 'Trainee'
          else day('2004-01-05', '2018-12-17' if n <= 14 else '2023-12-18')
        wording:
          called: [joining date]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      shorthand_speed:
        role: measure
        type: integer
        unit: words a minute
        make: "none if chance(0.15) else 10 * (integer(6, 9) if grade == 'Trainee' else integer(10, 13))"
        wording: {having: ["certified for shorthand of {}"]}
      college:
        withheld: true
        make: "pick(['Harcott College', 'Westmarch Press School', 'Linthorne Institute', 'Calder Academy'])"
        wording: {called: [alma mater], asked: ["the college attended by {}"]}
      home_town_id: {withheld: true}

  stories:
    noun: story
    wording: {called: [article]}
    rows: 720
    relations:
      desk:
        table: desks
        wording: {asked: ["the desk that commissioned {}"], having: ["commissioned by {}"]}
      town: {table: towns, wording: {asked: ["the town covered in {}"], having: ["filed from {}"]}}
      fact_checker:
        table: journalists
        wording: {asked: ["the journalist who checked the facts in {}"]}
    let:
      parts: headlines[desk_id - 1]
      first_day: skewed(2200, 0.9) * desk_appeal[desk_id - 1] * (0.4 if is_paywalled else 1)
      fade: number(0.3, 0.5) if form in ['News', 'Brief'] else number(0.55, 0.75)
    columns:
      id: {}
      headline:
        role: name
        unique: true
        make: >-
          town.name ~ ' ' ~ pick(parts[0]) ~ ' ' ~ pick(parts[1])
          ~ (' ' ~ pick(parts[2]) if chance(0.3) else '')
      reference: {role: code, unique: true, make: "desk.name[:3] | upper ~ pattern('-25-####')"}
      desk_id: {make: "pick([1, 6, 2, 3, 4, 7, 5], skew=0.3)"}
      town_id: {make: "pick(rows('towns'), skew=0.6)"}
      form:
        role: category
        make: "pick({'News': 12, 'Brief': 3, 'Analysis': 0 if desk_id == 2 else 2, 'Feature': 2})"
        wording: {called: [story type], having: ["classed as {}"]}
      publish_date:
        role: date
        phrase: publication date
        make: "day('2025-01-02', today)"
        wording: {having: ["published {}"], most: [most recently published], least: [earliest-published]}
      word_count:
        role: amount
        type: integer
        make: "form_words[form] * number(0.7, 1.4)"
        wording: {called: [number of words], having: ["with {} words"], most: [longest], least: [shortest]}
      is_paywalled: {role: flag, make: "chance(0.7 if form in ['Analysis', 'Feature'] else 0.1)"}
      tip_source:
        withheld: true
        make: >-
          pick(['a letter from a reader', 'a phone call', 'a public notice', 'a press release',
          'a chance conversation']) if chance(0.35) else none
        wording: {asked: ["the source of the tip behind {}"]}
      fact_checker_id:
        withheld: true
        make: "pick(rows('journalists', desk_id=desk_id % 7 + 1)) if tip_source else none"

  bylines:
    rows: {each: story, count: "1 if story.form == 'Brief' else pick({1: 14, 2: 5, 3: 1})"}
    key: [story_id, journalist_id]
    relations:
      story: {table: stories, wording: {having: ["credited on {}"]}}
      journalist: {table: journalists, wording: {having: ["credited to {}"]}}
    columns:
      story_id: {}
      journalist_id:
        unique: [story_id]
        make: "pick(rows('journalists', desk_id=story.desk_id) | reverse | list, skew=0.4)"
      position: {type: integer, description: "1 for the lead writer.", make: "nth"}

  page_views:
    noun: traffic day
    description: A story's readership on one day. Each story is followed for its first ten days.
    wording: {called: [daily traffic record]}
    rows: {each: story, count: "min(10, (today - story.publish_date).days + 1)"}
    key: [story_id, date]
    relations:
      story: {table: stories, wording: {having: ["logged for {}"]}}
    columns:
      story_id: {}
      date:
        role: date
        make: "story.publish_date + days(nth - 1)"
      views:
        role: amount
        type: integer
        make: "1 + story.first_day * (story.fade ** (nth - 1) + 0.03 / nth) * number(0.85, 1.15)"
        wording: {called: [number of page views], having: ["with {} page views"], most: [highest-traffic]}
      shares:
        role: amount
        type: integer
        make: "views * number(0.002, 0.03, 3)"
        wording: {called: [number of shares], having: ["with {} shares"]}
      read_time:
        role: measure
        type: integer
        unit: seconds
        make: "12 + story.word_count * number(0.07, 0.13)"
        wording: {called: [time on page], having: ["with a time on page of {}"]}

  corrections:
    rows: {each: story, count: "pick({0: 84, 1: 14, 2: 2})"}
    relations:
      story:
        table: stories
        wording: {asked: ["the article put right by {}"], having: ["appended to {}"]}
      approver:
        table: journalists
        wording: {asked: ["the journalist who signed off {}"], having: ["signed off by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'FIX-25-%03d' % n"}
      story_id: {}
      approver_id: {make: "story.desk_id + pick({0: 3, 7: 1})"}
      issue_date:
        role: date
        make: "min(today, story.publish_date + days(pick([0, 1, 1, 2, 3, 5, 9, 14])))"
        wording: {having: ["issued {}"], most: [most recently issued]}
      error_type:
        role: category
        unique: [story_id]
        make: "pick(slips | list, skew=0.5)"
        wording: {called: [kind of mistake], having: ["filed under the {} error type"]}
      raised_by:
        role: category
        phrase: complainant
        make: "pick({'Reader': 5, 'Subject': 3, 'Staff': 3, 'Lawyer': 0.7})"
        wording: {having: ["prompted by a {} complaint"]}
      text: {make: "pick(slips[error_type])"}

glossary:
  long read: {table: stories, column: word_count, test: above, value: 1200, document: newsroom-terms.md}
  nib: {table: stories, column: form, value: Brief, document: newsroom-terms.md}
  spike day: {table: page_views, column: views, test: above, value: 10000, document: newsroom-terms.md}
  red-ink correction: {table: corrections, column: error_type, value: Quotation, document: corrections.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  issue_correction:
    description: Append a correction to a story today.
    parameters:
      story_reference: {refers_to: stories}
      approver_name: {refers_to: journalists}
      error_type:
        enum: [Name, Figure, Date, Caption, Quotation]
        said:
          Name: [a wrong name]
          Figure: [a wrong figure]
          Date: [a wrong date]
          Caption: [a wrong caption]
          Quotation: [a misquotation]
      raised_by:
        enum: [Reader, Subject, Staff, Lawyer]
        said:
          Reader: a reader
          Subject: the subject of the story
          Staff: our own staff
          Lawyer: a lawyer
      text: {type: text, description: What readers are told., example: We have corrected an error in this story.}
    let:
      - &story_facts |
        SELECT id AS story_id, desk_id, form, publish_date, word_count, is_paywalled, (SELECT count(*) FROM bylines
        WHERE story_id = stories.id) AS writers FROM stories WHERE reference = :story_reference
      - SELECT id AS approver_id, desk_id AS approver_desk_id, grade FROM journalists WHERE name = :approver_name
    requires:
      - sql: SELECT :approver_desk_id = :desk_id AND :grade IN ('Desk editor', 'Correspondent')
        error: "{approver_name} is not the desk editor or the correspondent of the story's desk."
      - sql: SELECT count(*) = 0 FROM corrections WHERE story_id = :story_id AND error_type = :error_type
        error: "{story_reference} already has a correction of that kind."
    policy:
      - sql: SELECT :publish_date >= date('now', '-14 days')
        rule: The desk appends a correction within 14 days of publication. Older stories are for the editor alone.
      - sql: SELECT :raised_by <> 'Lawyer' OR :grade = 'Desk editor'
        rule: A correction that a lawyer raised is signed off by the desk editor.
    do:
      - |
        INSERT INTO corrections (reference, story_id, approver_id, issue_date, error_type, raised_by, text)
        SELECT printf('FIX-25-%03d', max(id) + 1), :story_id, :approver_id, date('now'), :error_type, :raised_by,
          :text FROM corrections RETURNING reference AS correction
    returns: SELECT :correction AS reference
    examples: |
      SELECT s.reference AS story_reference, j.name AS approver_name, c.error_type, iif(s.id % 5, c.raised_by,
        'Lawyer') AS raised_by, c.text FROM stories s JOIN journalists j ON j.desk_id = s.desk_id
        AND j.grade IN ('Desk editor', 'Correspondent') JOIN corrections c ON c.id = (s.id + j.id) % 60 + 1
      WHERE s.publish_date >= '2025-12-11'
    asked:
      - >-
        add a correction to {story_reference} for {error_type}, pointed out by {raised_by} and approved by
        {approver_name}
      - add a correction to {story_reference} for {error_type}, pointed out by {raised_by}

  add_byline:
    description: Credit another writer, at the end of a story's byline.
    parameters:
      story_reference: {refers_to: stories}
      journalist_name: {refers_to: journalists}
    let:
      - *story_facts
      - &journalist_facts |
        SELECT id AS journalist_id, desk_id AS journalist_desk_id, grade, hire_date, shorthand_speed FROM journalists
        WHERE name = :journalist_name
    requires:
      - sql: SELECT :journalist_desk_id = :desk_id AND :hire_date <= :publish_date
        error: "{journalist_name} is not on the story's desk."
      - sql: SELECT count(*) = 0 FROM bylines WHERE story_id = :story_id AND journalist_id = :journalist_id
        error: "{journalist_name} is already in the byline."
      - sql: SELECT :writers < 3
        error: A byline names at most three writers.
    policy:
      - sql: SELECT :form <> 'Brief'
        rule: A Brief carries a single byline.
      - sql: SELECT :publish_date >= date('now', '-60 days')
        rule: A writer is added no more than 60 days after publication.
        unless:
          sql: SELECT :form = 'Feature'
          rule: A writer may be added to a Feature at any time.
    do:
      - INSERT INTO bylines (story_id, journalist_id, position) VALUES (:story_id, :journalist_id, :writers + 1)
    returns: &story_now SELECT reference, is_paywalled FROM stories WHERE id = :story_id
    examples: |
      SELECT s.reference AS story_reference, j.name AS journalist_name FROM stories s
      JOIN journalists j ON j.desk_id = s.desk_id AND (s.id + j.id) % 3 = 0 WHERE s.publish_date >= '2025-10-10'
    asked:
      - add {journalist_name} to the byline of {story_reference}
      - credit {journalist_name} as a co-writer of {story_reference}
      - add the missing writer to the byline of {story_reference}

  remove_byline:
    description: Take a writer out of a story's byline. Later writers move up.
    parameters:
      story_reference: {refers_to: stories}
      journalist_name: {refers_to: journalists}
    let:
      - *story_facts
      - *journalist_facts
    requires:
      - sql: SELECT count(*) FROM bylines WHERE story_id = :story_id AND journalist_id = :journalist_id
        error: "{journalist_name} is not in the byline of {story_reference}."
      - sql: SELECT :writers > 1
        error: A story keeps at least one writer.
    policy:
      - sql: SELECT position > 1 FROM bylines WHERE story_id = :story_id AND journalist_id = :journalist_id
        rule: The lead writer, who is first in the byline, is not removed.
    do:
      - DELETE FROM bylines WHERE story_id = :story_id AND journalist_id = :journalist_id RETURNING position AS vacated
      - UPDATE bylines SET position = position - 1 WHERE story_id = :story_id AND position > :vacated
    returns: *story_now
    examples: |
      SELECT s.reference AS story_reference, j.name AS journalist_name FROM bylines b
      JOIN stories s ON s.id = b.story_id JOIN journalists j ON j.id = b.journalist_id
      WHERE b.position > 1 OR s.id % 6 = 0
    asked:
      - take {journalist_name} off the byline of {story_reference}
      - remove {journalist_name}'s credit from {story_reference}

  paywall_story:
    description: Put a story behind the paywall.
    parameters:
      story_reference: {refers_to: stories}
    let:
      - *story_facts
    requires:
      - sql: SELECT NOT :is_paywalled
        error: "{story_reference} is already behind the paywall."
    policy:
      - sql: SELECT :word_count >= 500
        rule: A story of fewer than 500 words is not put behind the paywall.
        replaces:
          sql: SELECT :word_count >= 400
          rule: A story of fewer than 400 words is not put behind the paywall.
          since: 2025-09-01
      - sql: SELECT count(*) = 0 FROM corrections WHERE story_id = :story_id
        rule: A story that carries a correction is not put behind the paywall.
    do:
      - UPDATE stories SET is_paywalled = 1 WHERE id = :story_id
    returns: *story_now
    examples: SELECT reference AS story_reference FROM stories WHERE word_count > 430
    asked:
      - put {story_reference} behind the paywall
      - make {story_reference} subscriber-only
    in_bulk:
      - words: every free story that the {desk} desk published in {publish_date.month}
        where: {is_paywalled: 0}
        asked: paywall {story_reference}
      - words: every free story from {town}
        where: {is_paywalled: 0}
        asked: paywall {story_reference}

  free_story:
    description: Take a story out from behind the paywall.
    parameters:
      story_reference: {refers_to: stories}
    let:
      - *story_facts
    requires:
      - sql: SELECT :is_paywalled
        error: "{story_reference} is already free to read."
    policy:
      - sql: SELECT :form NOT IN ('Analysis', 'Feature') OR :publish_date < date('now', '-90 days')
        rule: An Analysis or a Feature is made free only when more than 90 days have passed since publication.
        unless:
          sql: SELECT name = 'Health' FROM desks WHERE id = :desk_id
          rule: A story of the Health desk may be made free at any time.
    do:
      - UPDATE stories SET is_paywalled = 0 WHERE id = :story_id
    returns: *story_now
    examples: SELECT reference AS story_reference FROM stories WHERE is_paywalled OR id % 30 = 0
    asked:
      - make {story_reference} free to read
      - lift the paywall on {story_reference}
    in_bulk:
      - words: every subscriber-only story that the {desk} desk published in {publish_date.month}
        where: {is_paywalled: 1}
        asked: lift the paywall on {story_reference}
      - words: every subscriber-only story from {town}
        where: {is_paywalled: 1}
        asked: lift the paywall on {story_reference}

  record_shorthand_pass:
    description: Record the speed at which a journalist passed a shorthand test.
    parameters:
      journalist_name: {refers_to: journalists}
      speed: {type: integer, minimum: 60, maximum: 160, description: In words a minute.}
    let:
      - *journalist_facts
    requires:
      - sql: SELECT :speed > coalesce(:shorthand_speed, 0)
        error: "{journalist_name} has already passed at that speed or above."
    policy:
      - sql: SELECT :speed <= coalesce(:shorthand_speed, 60) + 20
        rule: >-
          A pass is recorded at no more than 20 words a minute above the speed on file, or at up to 80 if there is
          none.
    do:
      - UPDATE journalists SET shorthand_speed = :speed WHERE id = :journalist_id
    returns: SELECT name, shorthand_speed FROM journalists WHERE id = :journalist_id
    examples: |
      SELECT name AS journalist_name, coalesce(shorthand_speed, 60) + value AS speed
      FROM journalists, json_each('[10, 20, 30]')
    asked:
      - record that {journalist_name} passed shorthand at {speed} words a minute
      - update {journalist_name}'s shorthand speed to {speed} words a minute
      - record {journalist_name}'s new shorthand speed

described:
  stories:
    named: the story "{}"

requests:
  free_my_latest_story:
    tests: [find_target, condition]
    cases: |
      SELECT j.name AS writer, j.id AS journalist_id, s.reference, s.id AS story_id FROM bylines b
      JOIN stories s ON s.id = b.story_id JOIN journalists j ON j.id = b.journalist_id WHERE s.is_paywalled
        AND NOT EXISTS (SELECT 1 FROM bylines o JOIN stories t ON t.id = o.story_id WHERE o.journalist_id = j.id
        AND t.is_paywalled AND t.id <> s.id AND t.publish_date >= s.publish_date)
    asked:
      - >-
        {writer} here. Of the paywalled stories with my name in the byline, could you make the most recent one free to
        read? I'd like to share it.
    reads: [journalists.name = :writer, bylines.journalist_id = :journalist_id, stories.id = :story_id]
    calls:
      - free_story: SELECT :reference AS story_reference

  paywall_desk_month:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT d.name AS desk, d.id AS desk_id, min(s.publish_date) AS first, max(s.publish_date) AS last FROM stories s
      JOIN desks d ON d.id = s.desk_id GROUP BY d.id, (strftime('%m', s.publish_date) - 1) / 2
      HAVING sum(NOT s.is_paywalled AND s.word_count >= 500) BETWEEN 4 AND 14
    asked:
      - >-
        We're moving part of the archive to subscribers only. Every story that the {desk} desk published from {first}
        to {last}, both days included, should go behind the paywall if our rules allow it.
    reads: [desks.name = :desk, stories.desk_id = :desk_id]
    calls:
      - paywall_story: |
          SELECT reference AS story_reference FROM stories WHERE desk_id = :desk_id AND publish_date BETWEEN :first
            AND :last AND NOT is_paywalled
