version: 1
catalogue: 1
title: Law firm
topic: law
description: The clients, matters, time and bills of Harrowgate Finch LLP, a fictional law firm, since 2024.
dashboard:
  size: 175
  omit:
    - compare_deadline_count_by_owner_practice
    - compare_invoice_count_by_matter
    - count_deadlines_by_owner_and_matter
    - count_disbursements_by_matter_and_invoice
    - count_disbursements_by_type_matter_and_invoice
    - count_matters_by_practice_client_and_partner
    - count_time_entries_by_lawyer_matter_and_invoice
    - get_average_hourly_rate_by_lawyer
    - get_ratio_of_disbursements_by_matter_status
    - list_conflict_checks_by_checker_and_matter
    - list_conflict_checks_by_checker_practice
    - list_deadlines_by_step_owner_and_matter
    - list_disbursements_by_matter_and_invoice
    - list_disbursements_by_type_matter_and_invoice
    - list_invoices_by_issue_year_status_and_matter
    - list_matters_by_practice_client_and_partner
    - list_rate_cards_above_average_hourly_rate
    - list_rate_cards_by_year_range
    - list_time_entries_by_lawyer_matter_and_invoice
    - percent_of_disbursements_by_type_within_matter
    - percent_of_matter_estimate_by_status
    - percent_of_rate_cards_by_year
    - rank_disbursements_by_amount_for_invoice
    - rank_invoices_by_expense_charge_for_matter
    - rank_invoices_by_time_charge_for_matter
    - rank_lawyer_practices_by_rate_card_count

constants:
  today: 2025-12-31
  base_rates: {Partner: 520, Senior associate: 380, Associate: 270, Trainee: 150}
  sectors:
    Manufacturing: [Castings, Plastics, Engineering]
    Retail: [Stores, Outfitters, Garden Centres]
    Technology: [Software, Analytics, Robotics]
    Construction: [Homes, Civils, Developments]
    Logistics: [Freight, Shipping, Couriers]
    Hospitality: [Hotels, Inns, Catering]
  # In the order of the practice groups.
  instructions:
    - [Share purchase, Sale of a subsidiary, Joint venture, Refinancing, Shareholders agreement]
    - [Supply contract claim, Warranty claim, Professional negligence claim, Debt recovery]
    - [Warehouse lease, Freehold purchase, Lease renewal, Option over land]
    - [Unfair dismissal defence, Equal pay claim, Restrictive covenant claim, Whistleblowing claim]
    - [Trade mark opposition, Patent infringement claim, Design right claim, Copyright claim]
  deal_tasks: {Drafting: 6, Document review: 4, Client meeting: 3, Negotiation: 3, Correspondence: 5}
  dispute_tasks: {Drafting: 5, Document review: 4, Client meeting: 2, Research: 3, Correspondence: 5,
                  Advocacy: 1}
  usual_hours: {Drafting: 3, Document review: 3.4, Client meeting: 1.3, Negotiation: 1.8, Correspondence: 0.6,
                Research: 2.4, Advocacy: 4}
  outlays: {Court fee: 620, Counsel: 2400, Expert report: 3100, Searches: 240, Registry fee: 130, Travel: 95,
            Courier: 28}
  deal_steps: [Heads of terms, Due diligence report, Signing, Registration]
  dispute_steps: [Statement of case, Disclosure, Witness statements, Hearing bundle]

tables:
  practice_groups:
    noun: practice
    wording: {called: [department]}
    rows: [[Corporate, 0], [Commercial Disputes, 1], [Real Estate, 0], [Employment, 1],
           [Intellectual Property, 1]]
    relations:
      training_lead:
        table: lawyers
        wording: {asked: ["the fee earner who is the training lead of {}"]}
    columns:
      id: {}
      name: {role: name}
      is_contentious: {role: flag}
      newsletter:
        withheld: true
        unique: true
        make: >-
          pick(['Margin', 'Red Tape', 'Small Print', 'Fair Copy', 'Quill']) ~ pick([' Notes', ' Digest'])
        wording: {asked: ["the title of the newsletter of {}"]}
      training_lead_id: {withheld: true, make: "pick(rows('lawyers', practice_id=id, grade='Partner'))"}

  lawyers:
    wording: {called: [fee earner], person: true}
    rows: 40
    relations:
      practice:
        table: practice_groups
        wording: {asked: ["the department of {}"], having: ["attached to {}"]}
      secondment_host:
        table: clients
        wording: {asked: ["the client that hosted the secondment of {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', pick(['en_GB', 'en_IE']))"
      email:
        role: code
        make: "slug(name, '.') ~ '@harrowgatefinch.example'"
        wording: {called: [work e-mail]}
      # The first twenty give every practice one lawyer of each grade.
      practice_id:
        make: "(n - 1) % 5 + 1 if n <= 20 else pick(rows('practice_groups'), skew=0.6)"
      grade:
        role: category
        make: >-
          (base_rates | list)[(n - 1) // 5] if n <= 20
          else pick({'Partner': 3, 'Senior associate': 4, 'Associate': 8, 'Trainee': 1})
        wording: {called: [seniority level], having: ["at {} level"]}
      hire_date:
        role: date
        make: >-
          day({'Partner': '2001-01-08', 'Senior associate': '2013-01-07', 'Associate': '2019-01-07',
          'Trainee': '2023-09-04'}[grade], '2023-12-04')
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      second_language:
        withheld: true
        make: "pick(['French', 'German', 'Spanish', 'Welsh', 'Mandarin', 'Polish', 'Portuguese'])"
        wording: {asked: ["the second language spoken by {}"]}
      secondment_host_id:
        withheld: true
        make: "pick(rows('clients', is_old=true)) if grade != 'Trainee' else none"

  rates:
    noun: rate card
    wording: {called: [annual rate card]}
    rows: {each: lawyer, count: 2}
    key: [lawyer_id, year]
    relations:
      lawyer: {table: lawyers, wording: {having: ["set for {}"]}}
    columns:
      lawyer_id: {}
      year: {role: year, make: "2023 + nth", wording: {having: ["in force {}"]}}
      hourly_rate:
        role: measure
        type: integer
        unit: GBP
        make: >-
          5 * round((previous.hourly_rate * number(1.03, 1.08) if previous
          else base_rates[lawyer.grade] * number(0.9, 1.12)) / 5)
        wording: {called: [charge-out rate], having: ["with a charge-out rate of {}"]}

  clients:
    wording: {called: [client company]}
    rows: 85
    relations:
      introducer:
        table: lawyers
        wording: {asked: ["the fee earner who introduced {}"]}
    let:
      is_old: n % 4 > 0
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('last_name', 'en_GB') ~ ' ' ~ pick(sectors[sector]) ~ pick([' Ltd', ' Ltd', ' plc'])"
      number: {role: code, make: "'C' ~ (1000 + n)", wording: {called: [account code]}}
      sector:
        role: category
        make: "pick(sectors | list, skew=0.3)"
        wording: {called: [industry], having: ["active in {}"]}
      risk_rating:
        role: category
        make: "pick({'Low': 6, 'Standard': 9, 'High': 2})"
        wording: {called: [risk band], having: ["rated {} risk"]}
      intake_date:
        role: date
        make: "day('2008-01-07', '2023-11-30') if is_old else day('2024-01-08', '2025-09-30')"
        wording: {called: [onboarding date], having: ["taken on {}"], least: [longest-standing]}
      auditor:
        withheld: true
        make: "pick(['Tallis Crewe', 'Ormerod Audit', 'Penhallow & Birch', 'Garside Lumley'])"
        wording: {asked: ["the auditor of {}"]}
      introducer_id: {withheld: true, make: "pick(rows('lawyers', grade='Partner'))"}

  matters:
    wording: {called: [engagement]}
    rows: 210
    relations:
      practice:
        table: practice_groups
        wording: {asked: ["the department that runs {}"], having: ["run by {}"]}
      client:
        table: clients
        wording: {asked: ["the client in {}"], having: ["opened for {}"]}
      partner:
        table: lawyers
        wording: {called: [supervising partner], having: ["supervised by {}"]}
      peer_reviewer:
        table: lawyers
        wording: {asked: ["the peer reviewer of {}"]}
    let:
      is_declined: chance(0.05)
      span: 7 * integer(9, 60)
      approach: day(max(client.intake_date, date('2024-01-08')), '2025-12-15')
      elapsed: min(span, (today - open_date).days)
      entries: 0 if is_declined else 2 + round(elapsed * number(0.05, 0.2))
      colleagues: rows('lawyers', practice_id=practice_id)
      team: "[pick(colleagues), pick(colleagues), partner, pick(colleagues)]"
      work: rows('time_entries', matter_id=id)
      bill_days: work | map(attribute='bill_day') | unique | select('le', today) | list
    columns:
      id: {}
      number:
        role: code
        make: "'M%d-%04d' % (open_date.year % 100, n)"
        wording: {called: [matter number]}
      description: {make: "pick(instructions[practice_id - 1])"}
      client_id: {make: "pick(rows('clients'), skew=0.7)"}
      practice_id: {make: "pick(rows('practice_groups'), skew=0.3)"}
      partner_id: {make: "pick(rows('lawyers', practice_id=practice_id, grade='Partner'))"}
      open_date:
        role: date
        make: "approach + days(2 if approach.weekday() > 4 else 0)"
        wording: {called: [opening date], having: ["opened {}"], most: [most recently opened]}
      close_date:
        role: date
        make: "open_date if is_declined else open_date + days(span) if elapsed == span else none"
        wording: {called: [closing date], having: ["closed {}"]}
      status:
        role: category
        make: "'Declined' if is_declined else 'Concluded' if close_date else 'Live'"
        wording: {called: [matter status], having: ["shown as {}"]}
      estimate:
        role: amount
        type: integer
        unit: GBP
        make: "none if is_declined else 500 * round(span * number(85, 170) / 500)"
        wording: {called: [quoted budget], having: ["with a quoted budget of {}"]}
      codename:
        withheld: true
        unique: true
        make: >-
          'Project ' ~ pick(['Amber', 'Silent', 'Winter', 'Copper', 'Swift', 'Hidden', 'Ivory', 'Northern',
          'Velvet', 'Golden', 'Iron', 'Misty', 'Scarlet', 'Early', 'Distant', 'Bright', 'Sable', 'Wild',
          'Cobalt', 'Quiet', 'Autumn', 'Jade', 'Lunar', 'Silver', 'Tidal', 'High', 'Painted', 'Frosted'])
          ~ ' ' ~ pick(['Heron', 'Larch', 'Otter', 'Comet', 'Harbour', 'Falcon', 'Meadow', 'Anvil', 'Orchid',
          'Summit', 'Badger', 'Willow', 'Compass', 'Lynx', 'Beacon', 'Thistle', 'Marten', 'Canyon', 'Kite',
          'Juniper', 'Sparrow', 'Glacier', 'Acorn', 'Pike', 'Lantern', 'Fern', 'Osprey', 'Brook', 'Cedar'])
          if practice_id == 1 and not is_declined and chance(0.6) else none
        wording: {asked: ["the codename of {}"]}
      peer_reviewer_id:
        withheld: true
        make: >-
          none if is_declined
          else pick(rows('lawyers', grade='Partner', practice_id=(practice_id + integer(0, 3)) % 5 + 1))

  conflict_checks:
    wording: {called: [conflict search]}
    rows: {each: matter, count: "pick([1, 1, 2, 3])"}
    relations:
      checker:
        table: lawyers
        wording: {asked: ["the fee earner who signed off {}"], having: ["signed off by {}"]}
      matter:
        table: matters
        wording: {asked: ["the matter that prompted {}"], having: ["run for {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'CC-' ~ (7000 + n)"}
      matter_id: {}
      checker_id:
        make: "previous.checker_id if previous else pick(rows('lawyers', grade='Senior associate'))"
      searched_name:
        make: >-
          fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB') if matter.practice_id == 4 or nth > 2
          else fake('last_name', 'en_IE') ~ pick([' Holdings Ltd', ' Group Ltd', ' Trading Ltd'])
      check_date:
        role: date
        phrase: date
        make: "previous.check_date if previous else matter.open_date - days(integer(0, 5))"
        wording: {called: [search date], having: ["carried out {}"]}
      result:
        role: category
        make: "'Conflict' if matter.is_declined and nth == 1 else pick({'Clear': 9, 'Waived': 1})"
        wording: {called: [finding], having: ["returned as {}"]}
      connection:
        withheld: true
        make: >-
          none if result == 'Clear'
          else pick(['a former retainer', 'a shared director', 'a family tie', 'a personal shareholding'])
        wording: {asked: ["the connection uncovered by {}"]}

  time_entries:
    noun: time entry
    wording: {called: [timesheet line]}
    rows: {each: matter, count: matter.entries}
    relations:
      lawyer:
        table: lawyers
        wording: {asked: ["the fee earner who recorded {}"], having: ["recorded by {}"]}
      matter:
        table: matters
        wording: {asked: ["the matter that was charged for {}"], having: ["recorded on {}"]}
      invoice:
        table: invoices
        wording: {asked: ["the invoice that includes {}"], having: ["charged on {}"]}
    let:
      slot: matter.open_date + days(2 + (matter.elapsed - 2) * (nth - 1) // (matter.entries - 1))
      bill_day: add_months(work_date.replace(day=5), 3 - (work_date.month - 1) % 3)
    columns:
      id: {}
      matter_id: {}
      lawyer_id:
        make: "matter.partner if nth == 1 or activity == 'Advocacy' else pick(matter.team, skew=0.3)"
      invoice_id: {make: "(rows('invoices', matter_id=matter_id, issue_date=bill_day) or [none])[0]"}
      work_date:
        role: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {called: [date of work], having: ["dated {}"]}
      activity:
        role: category
        make: >-
          'Client meeting' if nth == 1
          else pick(dispute_tasks if matter.practice.is_contentious else deal_tasks)
        wording: {called: [kind of work], having: ["coded as {}"]}
      duration:
        role: amount
        unit: hours
        make: "round(min(0.1 + skewed(usual_hours[activity], 0.45), 7), 1)"
        wording: {called: [recorded time], having: ["with a recorded time of {}"], most: [longest], least: [shortest]}
      value:
        role: amount
        unit: GBP
        make: "round(duration * rows('rates', lawyer_id=lawyer_id, year=work_date.year)[0].hourly_rate, 2)"
        wording: {called: [chargeable value], having: ["worth {}"], most: [most valuable]}

  disbursements:
    wording: {called: [outlay]}
    rows: {each: matter, count: "integer(0, (matter.entries + 2) // 5)"}
    relations:
      matter:
        table: matters
        wording: {asked: ["the matter that incurred {}"], having: ["incurred on {}"]}
      invoice:
        table: invoices
        wording: {asked: ["the invoice that includes {}"], having: ["recharged on {}"]}
    let:
      occasion: pick(matter.work)
    columns:
      id: {}
      voucher: {role: code, make: "'DV' ~ (30000 + n)", phrase: voucher number}
      matter_id: {}
      invoice_id: {make: occasion.invoice_id}
      expense_date:
        role: date
        phrase: date
        make: occasion.work_date
        wording: {called: [expense date], having: ["incurred {}"]}
      expense_type:
        role: category
        phrase: type
        make: >-
          pick(['Travel', 'Courier'] + (['Court fee', 'Court fee', 'Counsel', 'Expert report']
          if matter.practice.is_contentious else ['Searches', 'Searches', 'Registry fee']))
        wording: {called: [cost heading], having: ["posted under {}"]}
      amount:
        role: amount
        unit: GBP
        make: "round(skewed(outlays[expense_type], 0.45), 2 if expense_type in ['Travel', 'Courier'] else -1)"
        wording: {called: [cost], having: ["with a cost of {}"], most: [dearest], least: [cheapest]}

  invoices:
    wording: {called: [bill]}
    rows: {each: matter, count: "matter.bill_days | length"}
    relations:
      matter: {table: matters, wording: {asked: ["the engagement that is the subject of {}"], having: ["raised on {}"]}}
    let:
      payday: issue_date + days(round(skewed(34, 0.7) if chance(0.94) else 900))
    columns:
      id: {}
      number:
        role: code
        make: "'HF%d-%04d' % (issue_date.year % 100, n)"
        wording: {called: [invoice number]}
      matter_id: {}
      issue_date:
        role: date
        make: "matter.bill_days[nth - 1]"
        wording: {called: [billing date], having: ["issued {}"], most: [most recently issued]}
      total:
        role: amount
        unit: GBP
        phrase: gross amount
        make: "round(fees + expenses + vat, 2)"
        wording: {called: [sum payable], having: ["with {} payable"], most: [largest], least: [smallest]}
      fees:
        role: amount
        unit: GBP
        phrase: time charge
        make: "rows('time_entries', invoice_id=id) | sum(attribute='value') | round(2)"
        wording: {called: [sum billed for time], having: ["with {} billed for time"]}
      expenses:
        role: amount
        unit: GBP
        phrase: expense charge
        make: "rows('disbursements', invoice_id=id) | sum(attribute='amount') | round(2)"
        wording: {called: [sum billed for expenses], having: ["with {} billed for expenses"]}
      vat: {type: number, unit: GBP, make: "round(fees * 0.2, 2)"}
      paid_date:
        role: date
        phrase: payment date
        make: "payday if payday <= today else none"
        wording: {called: [settlement date], having: ["settled {}"]}
      status:
        role: category
        make: "'Paid' if paid_date else 'Overdue'"
        wording: {called: [payment status], having: ["marked {}"]}

  deadlines:
    wording: {called: [diary deadline]}
    rows: {each: matter, count: "0 if matter.is_declined else integer(2, 4)"}
    relations:
      owner:
        table: lawyers
        wording: {asked: ["the fee earner responsible for {}"], having: ["entrusted to {}"]}
      matter:
        table: matters
        wording: {asked: ["the matter that is subject to {}"], having: ["diarised on {}"]}
    let:
      slot: matter.open_date + days(matter.span * nth * 22 // 100)
      finish: due_date + days(integer(1, 4) if chance(0.06) else -integer(0, 5))
    columns:
      id: {}
      reference: {role: code, make: "matter.number ~ '/D' ~ nth"}
      matter_id: {}
      owner_id: {make: "pick(matter.team)"}
      step:
        role: category
        make: "(dispute_steps if matter.practice.is_contentious else deal_steps)[nth - 1]"
        wording: {called: [milestone], having: ["set for the {} step"]}
      due_date:
        role: date
        make: "slot - days(max(0, slot.weekday() - 4))"
        wording: {having: ["due {}"]}
      done_date:
        role: date
        make: "finish if finish <= today else none"
        wording: {called: [completion date], having: ["dealt with {}"]}
      status:
        role: category
        make: "'Missed' if (done_date or today) > due_date else 'Met' if done_date else 'Upcoming'"
        wording: {called: [diary status], having: ["shown as {}"]}

glossary:
  marathon entry: {table: time_entries, column: duration, test: above, value: 6, document: billing-policy.md}
  two-signature bill: {table: invoices, column: total, test: above, value: 15000, document: billing-policy.md}
  flagship matter: {table: matters, column: estimate, test: above, value: 45000, document: risk-manual.md}
  barrier check: {table: conflict_checks, column: result, value: Waived, document: risk-manual.md}
  notifiable deadline: {table: deadlines, column: status, value: Missed, document: risk-manual.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  record_time:
    description: Record today's time on a live matter, valued at the lawyer's rate for this year.
    parameters:
      matter_number: {refers_to: matters}
      lawyer_name: {refers_to: lawyers}
      hours: {type: number, minimum: 0.1, maximum: 12, description: In tenths of an hour.}
      activity:
        enum: [Drafting, Document review, Client meeting, Correspondence, Research, Negotiation, Advocacy]
        said:
          Drafting: [drafting]
          Document review: [document review]
          Client meeting: [client meetings]
          Correspondence: [correspondence]
          Research: [research]
          Negotiation: [negotiation]
          Advocacy: [advocacy]
    let:
      - &matter_facts |
        SELECT id AS matter_id, status, practice_id, partner_id, estimate AS old_estimate, client_id FROM matters
        WHERE number = :matter_number
      - &lawyer_facts |
        SELECT id AS lawyer_id, grade, practice_id AS lawyer_practice_id FROM lawyers WHERE name = :lawyer_name
    requires:
      - &live
        sql: SELECT :status = 'Live'
        error: Matter {matter_number} is not live.
      - sql: SELECT abs(:hours * 10 - round(:hours * 10)) < 0.0001
        error: Time is recorded in tenths of an hour.
      - sql: |
          SELECT total(duration) + :hours <= 24 FROM time_entries WHERE lawyer_id = :lawyer_id
            AND work_date = date('now')
        error: "{lawyer_name} would have more than 24 hours today."
    policy:
      - sql: SELECT :lawyer_practice_id = :practice_id
        rule: A lawyer records time only on the matters of their own practice.
        unless:
          sql: SELECT :activity = 'Research'
          rule: Research may be recorded on any practice's matter.
      - sql: SELECT :activity <> 'Advocacy' OR :lawyer_id = :partner_id
        rule: Only the matter's supervising partner records advocacy.
    do:
      - |
        INSERT INTO time_entries (matter_id, lawyer_id, work_date, activity, duration, value)
        SELECT :matter_id, :lawyer_id, date('now'), :activity, :hours, round(:hours * hourly_rate, 2) FROM rates
        WHERE lawyer_id = :lawyer_id AND year = 2025 RETURNING id AS entry_id
    returns: SELECT work_date, activity, duration, value FROM time_entries WHERE id = :entry_id
    examples: |
      SELECT m.number AS matter_number, l.name AS lawyer_name, (12 + (m.id + l.id) % 30) / 10.0 AS hours,
        iif(m.practice_id = 2
        AND m.id % 3 = 0, 'Advocacy', json_extract('["Drafting", "Research", "Document review", "Correspondence"]',
        '$[' || ((m.id + l.id / 3) % 4) || ']')) AS activity FROM matters m
      JOIN lawyers l ON (m.id + l.id) % iif(l.practice_id = m.practice_id, 3, 19) = 0
      WHERE m.status = 'Live' OR m.close_date >= '2025-12-10'
    asked:
      - record {hours} hours of {activity} by {lawyer_name} today on {matter_number}
      - put {lawyer_name} down for {hours} hours of {activity} today on {matter_number}
      - record today's {activity} by {lawyer_name} on {matter_number}

  revise_estimate:
    description: Change the fee estimate of a live matter.
    parameters:
      matter_number: {refers_to: matters}
      estimate: {type: integer, minimum: 500, description: In pounds.}
    let:
      - *matter_facts
    requires:
      - *live
      - sql: SELECT :estimate <> :old_estimate
        error: That is already the estimate of {matter_number}.
    policy:
      - sql: SELECT :estimate * 5 <= :old_estimate * 6
        rule: An estimate is raised by at most 20 percent at a time.
        replaces:
          sql: SELECT :estimate * 2 <= :old_estimate * 3
          rule: An estimate is raised by at most 50 percent at a time.
          since: 2025-07-01
      - sql: SELECT :estimate <= 45000 OR :old_estimate > 45000
        rule: >-
          A revision may not take an estimate from 45,000 pounds or less to above 45,000, which makes a flagship
          matter.
        unless:
          sql: SELECT risk_rating = 'Low' FROM clients WHERE id = :client_id
          rule: It may for a client whose risk rating is Low.
    do:
      - UPDATE matters SET estimate = :estimate WHERE id = :matter_id
    returns: SELECT number, status, estimate, partner_id FROM matters WHERE id = :matter_id
    examples: |
      SELECT number AS matter_number, estimate + value AS estimate FROM matters, json_each('[1500, 4000, 9000]')
      WHERE status = 'Live' OR status = 'Concluded' AND close_date >= '2025-12-01'
    asked:
      - revise the estimate on {matter_number} to £{estimate}
      - set the estimate for {matter_number} to £{estimate}
      - enter the revised estimate for {matter_number}

  complete_deadline:
    description: Record that a deadline's step was taken today. It is Met unless it was already past due.
    parameters:
      deadline_reference: {refers_to: deadlines}
    let:
      - &deadline_facts |
        SELECT d.id AS deadline_id, d.owner_id, d.done_date, d.due_date, d.step, m.practice_id FROM deadlines d
        JOIN matters m ON m.id = d.matter_id WHERE d.reference = :deadline_reference
    requires:
      - &outstanding
        sql: SELECT :done_date IS NULL
        error: The step for {deadline_reference} has already been taken.
    do:
      - |
        UPDATE deadlines SET done_date = date('now'), status = iif(due_date >= date('now'), 'Met', 'Missed')
        WHERE id = :deadline_id
    returns: &deadline_now |
      SELECT reference, owner_id, due_date, done_date, status FROM deadlines WHERE id = :deadline_id
    examples: SELECT reference AS deadline_reference FROM deadlines WHERE due_date >= '2025-12-15'
    asked:
      - mark {deadline_reference} as met today
      - record that we met {deadline_reference} today

  reassign_deadline:
    description: Make another lawyer the owner of an outstanding deadline.
    parameters:
      deadline_reference: {refers_to: deadlines}
      lawyer_name: {refers_to: lawyers}
    let:
      - *deadline_facts
      - *lawyer_facts
    requires:
      - *outstanding
      - sql: SELECT :lawyer_id <> :owner_id
        error: "{lawyer_name} already owns {deadline_reference}."
    policy:
      - sql: SELECT :lawyer_practice_id = :practice_id
        rule: A deadline is handed only to a lawyer of the matter's practice.
      - sql: SELECT :grade <> 'Trainee' OR :due_date > date('now', '+30 days')
        rule: A deadline is handed to a trainee only if it is due more than 30 days from today.
    do:
      - UPDATE deadlines SET owner_id = :lawyer_id WHERE id = :deadline_id
    returns: *deadline_now
    examples: |
      SELECT d.reference AS deadline_reference, l.name AS lawyer_name FROM deadlines d
      JOIN matters m ON m.id = d.matter_id JOIN lawyers l ON l.id <> d.owner_id
        AND (d.id + l.id) % iif(l.practice_id = m.practice_id, 2, 23) = 0 WHERE d.done_date IS NULL
    asked:
      - hand {deadline_reference} over to {lawyer_name}
      - make {lawyer_name} responsible for {deadline_reference}
      - reassign {deadline_reference}
    in_bulk:
      - words: all of {owner}'s upcoming deadlines
        where: {status: Upcoming}

  record_payment:
    description: Record that an invoice was paid in full today.
    parameters:
      invoice_number: {refers_to: invoices}
    let:
      - |
        SELECT i.id AS invoice_id, i.status, i.total, c.risk_rating FROM invoices i
        JOIN matters m ON m.id = i.matter_id JOIN clients c ON c.id = m.client_id WHERE i.number = :invoice_number
    requires:
      - sql: SELECT :status <> 'Paid'
        error: Invoice {invoice_number} is already paid.
    policy:
      - sql: SELECT :risk_rating <> 'High' OR :total <= 5000
        rule: >-
          A payment of more than 5,000 pounds, VAT included, from a client whose risk rating is High is recorded only
          by the compliance team.
    do:
      - UPDATE invoices SET status = 'Paid', paid_date = date('now') WHERE id = :invoice_id
    returns: SELECT number, total, status, paid_date FROM invoices WHERE id = :invoice_id
    examples: SELECT number AS invoice_number FROM invoices WHERE status = 'Overdue' OR paid_date >= '2025-12-01'
    asked:
      - record {invoice_number} as paid today
      - mark {invoice_number} as settled in full
    in_bulk:
      - words: all of {matter.client}'s overdue invoices
        where: {status: Overdue}

  set_client_risk:
    description: Change a client's risk rating.
    parameters:
      client_name: {refers_to: clients}
      rating: {enum: [Low, Standard, High], said: {Low: low, Standard: standard, High: high}}
    let:
      - SELECT id AS client_id, risk_rating AS old_rating FROM clients WHERE name = :client_name
    requires:
      - sql: SELECT :rating <> :old_rating
        error: "{client_name} is already rated {rating}."
    policy:
      - sql: |
          SELECT :rating = 'High' OR :old_rating = 'Low' OR count(*) = 0 FROM invoices i
          JOIN matters m ON m.id = i.matter_id WHERE m.client_id = :client_id AND i.status = 'Overdue'
        rule: A client's risk rating is not lowered while it has an overdue invoice.
    do:
      - UPDATE clients SET risk_rating = :rating WHERE id = :client_id
    returns: SELECT name, risk_rating FROM clients WHERE id = :client_id
    examples: |
      SELECT name AS client_name, iif(risk_rating = 'Standard', iif(id % 4, 'Low', 'High'), 'Standard') AS rating
      FROM clients
    asked:
      - set {client_name}'s risk rating to {rating}
      - rate {client_name} as {rating} risk
      - change {client_name}'s risk rating
    in_bulk:
      - every client in the {sector} sector

described:
  matters:
    one:
      - words: "{client}'s live matter"
        where: {status: Live}
      - "{client}'s {open_date.latest} matter"
  deadlines:
    one:
      - words: the upcoming deadline on {matter}
        where: {status: Upcoming}
      - the "{step}" deadline on {matter}
  invoices:
    one:
      - the {issue_date.latest} invoice on {matter}
      - words: the overdue invoice on {matter}
        where: {status: Overdue}
      - the {issue_date.month} invoice on {matter}
    above:
      total: any invoice for more than £{}

requests:
  payment_by_amount:
    tests: [find_target]
    cases: |
      SELECT c.name AS client, c.id AS client_id, round(i.total, 2) AS amount, i.number, i.matter_id
      FROM invoices i JOIN matters m ON m.id = i.matter_id JOIN clients c ON c.id = m.client_id
      WHERE i.status = 'Overdue' AND c.risk_rating <> 'High' GROUP BY c.id, i.total HAVING count(*) = 1
    asked:
      - £{amount} came in from {client} today, with no reference. Please record it against the invoice that it settles.
    reads: [clients.name = :client, matters.client_id = :client_id, invoices.matter_id = :matter_id]
    calls:
      - record_payment: SELECT :number AS invoice_number

  raise_practice_estimates:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT g.name AS practice, g.id AS practice_id, value AS rise
      FROM practice_groups g, json_each('[2500, 3000, 3500, 4000, 4500, 5000]')
    asked:
      - >-
        The {practice} practice has agreed with its clients that the estimate on each of its live matters goes up by
        {rise} pounds. Please put that through wherever the firm's rules allow the full rise, and leave the other
        matters alone.
    reads: [practice_groups.name = :practice, matters.practice_id = :practice_id]
    calls:
      - revise_estimate: |
          SELECT number AS matter_number, estimate + :rise AS estimate FROM matters WHERE practice_id = :practice_id
            AND status = 'Live'
