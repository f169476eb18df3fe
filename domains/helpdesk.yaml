version: 1
catalogue: 1
title: Helpdesk
topic: support
description: The IT service desk of the University of Wendlemere, a fictional university, in 2025.
now: 2025-12-31 18:00:00
write_tools: false
dashboard:
  size: 261
  omit:
    - percent_of_articles_by_service_queue_tier
    - list_work_logs_by_activity_agent_and_ticket
    - count_work_logs_by_ticket_and_agent_queue
    - get_total_effort_by_agent_and_ticket
    - count_escalations_by_reason_agent_and_ticket
    - list_articles_by_author_and_service_queue
    - list_escalations_by_reason_agent_and_ticket
    - percent_of_queues_by_tier_within_parent_queue
    - list_work_logs_by_agent_and_ticket
    - list_services_by_queue_and_supplier
    - get_total_view_count_by_service_and_author
    - percent_of_services_by_queue_tier
    - count_services_by_queue_and_supplier
    - percent_of_articles_by_author_queue_tier
    - count_work_logs_by_activity_agent_and_ticket
    - rank_tickets_by_satisfaction_score_for_article
    - list_escalations_by_source_queue_and_ticket
    - count_articles_by_author_and_service_queue
    - percent_of_queues_by_parent_queue_tier
    - list_escalations_by_year_target_queue_and_agent
    - list_queues_by_tier_and_parent_queue
    - list_work_logs_by_year_activity_and_agent_queue
    - get_average_response_target_by_ticket_service
    - get_average_response_target
    - list_sla_policies_above_average_response_target
    - percent_of_agents_by_hire_year
    - compare_queue_count_by_parent_queue
    - rank_parent_queues_by_queue_count
    - get_ratio_of_departments_by_faculty
    - rank_service_suppliers_by_article_count
    - count_work_logs_by_ticket_supplier

constants:
  now: 2025-12-31 18:00:00
  priorities: [Urgent, High, Normal, Low]
  # For each service: a ticket's subject, its type, its first tag, and the article that answers it.
  problems:
    Campus Wi-Fi:
      - [Wi-Fi keeps dropping, Incident, intermittent, Stopping Wi-Fi from dropping out]
      - [Certificate warning on joining the network, Incident, security, Trusting the Wi-Fi certificate]
      - [No signal in my building, Incident, performance, Reporting a Wi-Fi dead spot]
      - [Wi-Fi access for a visitor, Request, access, Sponsoring a guest on the Wi-Fi]
    WendleID:
      - [Locked out of my account, Incident, password, Unlocking your account]
      - [Sign-in codes not arriving, Incident, two-factor, When sign-in codes do not arrive]
      - [Move authenticator to a new phone, Request, two-factor, Moving your authenticator]
      - [Forgotten my password, Request, password, Resetting your password]
      - [Change my display name, Request, account, Changing your display name]
    Postern Mail:
      - [Mailbox is full, Incident, quota, Freeing space in your mailbox]
      - [Clicked a link in a suspicious message, Incident, security, What to do after a phishing message]
      - [New shared mailbox, Request, access, Asking for a shared mailbox]
    Coursewell:
      - [Module missing from my dashboard, Incident, access, Finding a missing module]
      - [Assignment upload fails, Incident, deadline, Fixing a failed assignment upload]
      - [Quiz freezes part-way through, Incident, software, Resuming an interrupted quiz]
      - [Restore last year's module, Request, restore, Opening an archived module]
    Inkline Printing:
      - [Print job never arrives, Incident, intermittent, Releasing a stuck print job]
      - [Card not read by the printer, Incident, hardware, Linking your card to the printers]
      - [Refund of print credit, Request, quota, Claiming back print credit]
    Drawbridge VPN:
      - [VPN will not connect, Incident, off-campus, Connecting to the VPN from home]
      - [VPN is very slow, Incident, performance, Speeding up the VPN]
      - [Install the VPN client, Request, software, Installing the VPN client]
    Managed Laptops:
      - [Laptop will not start, Incident, hardware, Reviving a laptop that will not start]
      - [Laptop slow since the last update, Incident, performance, Clearing a stalled update]
      - [Statistics package needed, Request, software, Installing licensed software]
    Granary Storage:
      - [Shared drive not showing, Incident, access, Mapping a shared drive]
      - [Recover a deleted folder, Request, restore, Restoring deleted files]
      - [More space for project data, Request, quota, Raising a storage quota]
    Lectern Capture:
      - [No sound on a lecture recording, Incident, hardware, Checking a lecture room microphone]
      - [Recording buffers constantly, Incident, performance, Improving playback of recordings]
      - [Captions for a recording, Request, accessibility, Adding captions to a recording]
    Slotwise Timetable:
      - [Timetable not syncing to my calendar, Incident, intermittent, Resetting your timetable feed]
      - [Permission to book rooms, Request, access, Getting room-booking rights]

tables:
  queues:
    rows:
      - [IT Services, null, Management]
      - [Service Desk, 1, Management]
      - [Infrastructure, 1, Third line]
      - [Digital Campus, 1, Third line]
      - [Staff Desk, 2, First line]
      - [Student Desk, 2, First line]
      - [Networks, 3, Second line]
      - [Identity and Mail, 3, Second line]
      - [Servers and Storage, 3, Second line]
      - [Learning Technology, 4, Second line]
      - [Devices and Print, 4, Second line]
    relations:
      parent_queue:
        table: queues
        columns: [parent_id]
        wording:
          asked: ["the queue directly above {}"]
          having: ["directly under {}"]
      overnight_supplier:
        table: suppliers
        wording: {asked: ["the vendor that gives overnight cover to {}"]}
    columns:
      id: {}
      name: {role: name}
      parent_id: {}
      tier: {role: category, wording: {called: [support level], having: ["in the {} tier"]}}
      chat_channel:
        withheld: true
        unique: true
        make: >-
          pick(['Boiler', 'Chart', 'Engine', 'Lamp', 'Map', 'Signal']) ~ ' '
          ~ pick(['Room', 'Loft', 'Shed', 'Deck', 'Cellar'])
        wording: {asked: ["the name of the chat channel used by {}"]}
      overnight_supplier_id: {withheld: true, make: "pick(rows('suppliers'))"}

  agents:
    wording: {called: [analyst], person: true}
    rows: 40
    let:
      locale: "pick({'en_GB': 4, 'en_IN': 1})"
    relations:
      queue:
        table: queues
        wording: {called: [home queue], asked: ["the queue that {} works in"], having: ["attached to {}"]}
      former_department:
        table: departments
        wording: {asked: ["the department in which {} used to work"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email: {make: "slug(name, '.') ~ '@it.wendlemere.example'"}
      queue_id: {make: "n if n <= 11 else pick([5, 5, 5, 6, 6, 6, 7, 8, 9, 10, 11, 3, 4])"}
      hire_date:
        role: date
        make: "day('2011-09-01', '2023-08-31')"
        wording:
          called: [start date]
          having: ["hired {}"]
          most: [most recently hired]
          least: [longest-serving]
      certificate:
        withheld: true
        make: >-
          pick(['Service Desk Practice', 'Network Fundamentals', 'Incident Command', 'Endpoint Security',
          'Problem Analysis'])
        wording: {called: [professional certificate], asked: ["the certificate held by {}"]}
      former_department_id: {withheld: true, make: "pick(rows('departments'))"}

  departments:
    rows:
      - [Biosciences, Science]
      - [Law, Social Sciences]
      - [Nursing, Health]
      - [History, Humanities]
      - [Economics, Social Sciences]
      - [Physics, Science]
      - [Modern Languages, Humanities]
      - [Pharmacy, Health]
      - [Geography, Social Sciences]
      - [Music, Humanities]
      - [Mathematics, Science]
      - [Chemistry, Science]
    relations:
      liaison:
        table: agents
        wording: {called: [IT liaison], asked: ["the analyst who acts as liaison for {}"]}
    columns:
      id: {}
      name: {role: name}
      faculty: {role: category, wording: {having: ["in the {} faculty"]}}
      building:
        withheld: true
        unique: true
        make: >-
          pick(['Ashgarth', 'Coldwell', 'Dunmarrow', 'Fenwright', 'Harkaway', 'Ormsby', 'Thackray'])
          ~ ' ' ~ pick(['Hall', 'House', 'Court', 'Wing'])
        wording: {asked: ["the building that houses {}"]}
      liaison_id: {withheld: true, make: "pick(rows('agents'))"}

  requesters:
    wording: {called: [user], person: true}
    rows: 650
    let:
      locale: "pick({'en_GB': 4, 'en_IN': 1})"
    relations:
      department: {table: departments, wording: {having: ["registered with {}"]}}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      username: {role: code, make: "slug(name)[:3] ~ (1000 + n)", wording: {called: [login]}}
      affiliation:
        role: category
        make: "pick({'Undergraduate': 5, 'Postgraduate': 2, 'Academic staff': 3, 'Support staff': 2})"
        wording: {called: [user group], having: ["in the {} group"]}
      department_id: {make: "pick(rows('departments'), skew=0.4)"}

  suppliers:
    write_tools: true
    wording: {called: [vendor]}
    rows:
      - [Norvane Networks, 84000]
      - [Keystile Systems, 132000]
      - [Pedagora, 96500]
      - [Tallowby Office, 151000]
      - [Cindermoor Data, 47800]
      - [Lumenhall Media, 39200]
    relations:
      contract_owner:
        table: agents
        wording: {asked: ["the analyst who owns our contract with {}"]}
    columns:
      id: {}
      name: {role: name}
      annual_fee:
        role: amount
        type: integer
        unit: GBP
        wording: {called: [yearly charge], having: ["with a yearly charge of {}"]}
      first_contract_year:
        role: year
        withheld: true
        make: "integer(2006, 2018)"
        wording: {asked: ["the year of our first contract with {}"]}
      contract_owner_id: {withheld: true, make: "pick(rows('agents'))"}

  services:
    wording: {called: [IT service]}
    rows:
      - [WendleID, 8, 2, true]
      - [Campus Wi-Fi, 7, 1, true]
      - [Coursewell, 10, 3, true]
      - [Postern Mail, 8, 2, true]
      - [Managed Laptops, 11, 4, false]
      - [Inkline Printing, 11, 4, false]
      - [Drawbridge VPN, 7, 1, false]
      - [Granary Storage, 9, 5, false]
      - [Lectern Capture, 10, 6, false]
      - [Slotwise Timetable, 10, 3, false]
    relations:
      queue:
        table: queues
        wording: {called: [owning queue], asked: ["the queue that owns {}"], having: ["owned by {}"]}
      supplier: {table: suppliers, wording: {having: ["bought from {}"]}}
      pilot_department:
        table: departments
        wording: {asked: ["the department that piloted {}"]}
    columns:
      id: {}
      name: {role: name}
      queue_id: {}
      supplier_id: {}
      is_critical: {role: flag}
      pilot_department_id: {withheld: true, make: "pick(rows('departments'))"}

  sla_policies:
    noun: SLA policy
    plural: SLA policies
    rows:
      - [Core Urgent, 15, 4]
      - [Core High, 30, 12]
      - [Core Normal, 120, 48]
      - [Core Low, 240, 120]
      - [Standard Urgent, 30, 8]
      - [Standard High, 60, 24]
      - [Standard Normal, 240, 72]
      - [Standard Low, 480, 168]
    columns:
      id: {}
      name: {role: name}
      response_target:
        role: measure
        type: integer
        unit: minutes
        wording: {having: ["with {} allowed for a first reply"]}
      resolution_target:
        role: measure
        type: integer
        unit: hours
        wording: {having: ["with {} allowed for a fix"]}

  articles:
    wording: {called: [knowledge article, help page]}
    rows: {each: service, count: "problems[service.name] | length"}
    relations:
      service: {table: services, wording: {having: ["written about {}"]}}
      author: {table: agents, wording: {asked: ["the analyst who wrote {}"], having: ["written by {}"]}}
      reviewer: {table: agents, wording: {asked: ["the analyst who reviewed {}"]}}
    columns:
      id: {}
      title: {role: name, make: "problems[service.name][nth - 1][3]"}
      service_id: {}
      author_id: {make: "pick(rows('agents', queue_id=service.queue_id))"}
      publish_date:
        role: date
        make: "day('2023-09-01', '2024-12-20')"
        wording: {called: [publication date], having: ["published {}"], most: [newest], least: [oldest]}
      views:
        role: amount
        type: integer
        phrase: view count
        make: "skewed(4200 / service_id ** 0.7, 0.6)"
        wording:
          called: [number of views]
          having: ["read {} times"]
          most: [most-read]
          least: [least-read]
      reviewer_id: {withheld: true, make: "pick(rows('agents', queue_id=pick([5, 6])))"}

  tickets:
    wording: {called: [case]}
    rows: 1700
    let:
      topic: integer(0, problems[service.name] | length - 1)
      problem: problems[service.name][topic]
      desk: 5 if 'staff' in requester.affiliation else 6
      hops: "pick({0: 2, 1: 5, 2: 3} if priority == 'Urgent' else {0: 14, 1: 5, 2: 0.8})"
      reply: 1 + min(skewed(sla_policy.response_target * 0.3, 0.8), 900) | int
      work: reply + 10 + (skewed(sla_policy.resolution_target * 14, 0.9) * (1 + hops * 0.7)) | int
      age: ((now - opened_at).total_seconds() // 60) | int
      is_stuck: age < 60000 and priority in ['Normal', 'Low'] and chance(0.2)
      is_done: work <= age and not is_stuck
      span: min(work, age)
      calendar_day: date('2025-01-02') + days((n - 1) * 363 // (rows('tickets') | length))
    relations:
      service: {table: services, wording: {called: [affected service], having: ["logged against {}"]}}
      queue:
        table: queues
        wording: {called: [current queue], asked: ["the queue that now holds {}"], having: ["now held in {}"]}
      assignee:
        table: agents
        wording: {asked: ["the analyst assigned to {}"], having: ["assigned to {}"]}
      requester: {table: requesters, wording: {asked: ["the user who raised {}"], having: ["raised by {}"]}}
      sla_policy: {table: sla_policies, wording: {having: ["governed by {}"]}}
      article:
        table: articles
        wording: {asked: ["the help page used to solve {}"], having: ["solved with {}"]}
    columns:
      id: {}
      number: {role: code, make: "('INC' if type == 'Incident' else 'REQ') ~ (250000 + n)"}
      subject: {make: "problem[0]"}
      type: {role: category, make: "problem[1]", wording: {having: ["of the {} type"]}}
      priority:
        role: category
        make: >-
          pick({'Urgent': 1, 'High': 4, 'Normal': 10, 'Low': 2} if type == 'Incident'
          else {'High': 1, 'Normal': 6, 'Low': 5})
        wording: {having: ["given {} priority", "of {} priority"]}
      channel:
        role: category
        make: "pick({'Portal': 8, 'E-mail': 5, 'Phone': 4, 'Walk-up': 2})"
        wording: {called: [contact method], having: ["received through the {} channel"]}
      status:
        role: category
        make: "'Resolved' if is_done else 'On hold' if is_stuck else 'In progress'"
        wording: {having: ["marked {}"]}
      requester_id: {make: "pick(rows('requesters'), skew=0.4)"}
      service_id: {make: "pick(rows('services'), skew=0.5)"}
      queue_id: {make: "[desk, service.queue_id, service.queue.parent_id][hops]"}
      assignee_id: {make: "pick(rows('agents', queue_id=queue_id), skew=0.2)"}
      sla_policy_id: {make: "priorities.index(priority) + (1 if service.is_critical else 5)"}
      article_id:
        make: >-
          rows('articles', service_id=service_id)[topic] if is_done and not hops and chance(0.75) else none
      opened_at:
        role: date
        make: >-
          midnight(calendar_day - days(integer(2, 4) if calendar_day.weekday() > 4 and n > 60
          and chance(0.7) else 0)) + minutes(integer(480, 1200))
        wording:
          called: [opening date]
          having: ["opened {}"]
          most: [most recently opened]
          least: [oldest]
      resolved_at:
        role: date
        make: "opened_at + minutes(work) if is_done else none"
        wording: {called: [resolution date], having: ["resolved {}"], most: [most recently resolved]}
      response_time:
        role: measure
        type: integer
        unit: minutes
        make: reply
        wording: {called: [first-reply time], having: ["first answered after {}"]}
      resolution_time:
        role: measure
        unit: hours
        make: "round(work / 60, 1) if is_done else none"
        wording: {called: [fix time], having: ["fixed in {}"], least: [most quickly fixed]}
      is_breached:
        role: flag
        description: Resolved later than its SLA policy allows, or still unresolved after that time.
        make: "(work if is_done else age) > sla_policy.resolution_target * 60"
      satisfaction:
        role: measure
        type: integer
        phrase: satisfaction score
        description: From 1 to 5, where the requester answered the survey.
        make: >-
          pick([1, 2, 2, 3, 4] if is_breached else [2, 3, 4, 4, 5, 5, 5]) if is_done and chance(0.5) else none
        wording: {called: [survey rating], having: ["rated {} in the survey"]}
      delay_cause:
        withheld: true
        make: >-
          pick(['a missed handover', 'a wait for the vendor', 'an unreachable requester', 'staff sickness',
          'a wrong first diagnosis', 'a change freeze']) if is_done and is_breached else none
        wording: {asked: ["the cause of the delay to {}"]}

  tags:
    wording: {called: [label]}
    rows: [[access], [accessibility], [account], [deadline], [hardware], [intermittent], [off-campus],
           [password], [performance], [quota], [restore], [security], [software], [two-factor], [callback],
           [repeat-contact], [remote-session], [screenshot]]
    columns:
      id: {}
      name: {role: name}

  ticket_tags:
    noun: tagging
    key: [ticket_id, tag_id]
    rows: {each: ticket, count: "pick({1: 6, 2: 3, 3: 1})"}
    relations:
      ticket: {table: tickets, wording: {having: ["applied to {}"]}}
      tag: {table: tags, wording: {having: ["tagged {}"]}}
    columns:
      ticket_id: {}
      tag_id:
        unique: [ticket_id]
        make: "rows('tags', name=ticket.problem[2])[0] if nth == 1 else integer(15, 18)"

  escalations:
    rows: {each: ticket, count: ticket.hops}
    relations:
      target_queue:
        table: queues
        wording: {asked: ["the queue that received {}"], having: ["sent to {}"]}
      source_queue:
        table: queues
        wording: {asked: ["the queue that sent {}"], having: ["sent from {}"]}
      agent:
        table: agents
        wording: {called: [escalating analyst], asked: ["the analyst who made {}"], having: ["made by {}"]}
      ticket: {table: tickets, wording: {having: ["made on {}"]}}
    columns:
      id: {}
      reference: {role: code, make: "'ESC-' ~ (4000 + n)"}
      ticket_id: {}
      source_queue_id: {make: "previous.target_queue_id if previous else ticket.desk"}
      target_queue_id: {make: "source_queue.parent_id if previous else ticket.service.queue_id"}
      agent_id: {make: "pick(rows('agents', queue_id=source_queue_id))"}
      escalated_at:
        role: date
        phrase: date
        make: >-
          ticket.opened_at + minutes(ticket.reply
          + ((ticket.span - ticket.reply) * (0.3 * nth - number(0, 0.25))) | int)
        wording: {having: ["made {}"], most: [most recent], least: [earliest]}
      reason:
        role: category
        make: "pick({'Needs expertise': 6, 'Needs admin rights': 4, 'SLA at risk': 2, 'Complaint': 0.6})"
        wording: {called: [stated reason], having: ["made with {} as the reason"]}

  work_logs:
    noun: work log
    wording: {called: [time entry]}
    rows: {each: ticket, count: "ticket.hops + 1"}
    let:
      handover: rows('escalations', ticket_id=ticket_id)[nth - 1] if nth <= ticket.hops else none
    relations:
      agent:
        table: agents
        wording: {asked: ["the analyst who recorded {}"], having: ["recorded by {}"]}
      ticket: {table: tickets, wording: {having: ["booked to {}"]}}
    columns:
      id: {}
      ticket_id: {}
      agent_id: {make: "handover.agent_id if handover else ticket.assignee_id"}
      work_date:
        role: date
        make: "date(handover.escalated_at if handover else ticket.opened_at + minutes(ticket.span))"
        wording: {having: ["dated {}"]}
      activity:
        role: category
        make: >-
          'Triage' if handover and nth == 1 else 'Diagnosis' if handover or not ticket.is_done
          else 'Fulfilment' if ticket.type == 'Request' else pick(['Fix', 'Fix', 'Workaround'])
        wording: {called: [kind of work], having: ["classed as {}"]}
      effort:
        role: amount
        type: integer
        unit: minutes
        make: "min(3 + skewed(12 * nth, 0.7), (ticket.span - ticket.reply) / (ticket.hops + 1))"
        wording: {called: [amount of time spent], having: ["with {} of effort"]}

glossary:
  siren ticket: {table: tickets, column: priority, value: Urgent, document: service-level-policy.md}
  long-haul ticket: {table: tickets, column: resolution_time, test: above, value: 100,
                     document: service-level-policy.md}
  sour ticket: {table: tickets, column: satisfaction, test: below, value: 3, document: desk-handbook.md}
  hatch ticket: {table: tickets, column: channel, value: Walk-up, document: desk-handbook.md}
  keyholder escalation: {table: escalations, column: reason, value: Needs admin rights,
                         document: desk-handbook.md}

actions:
  open_ticket:
    description: Log a ticket. It starts in Staff Desk for staff, and in Student Desk for students.
    parameters:
      requester_name: &requester {refers_to: requesters}
      service_name: &service {refers_to: services}
      type: {enum: [Incident, Request], said: {Incident: [an incident], Request: [a request]}}
      priority: &priority {enum: [Urgent, High, Normal, Low]}
      channel:
        enum: [Portal, E-mail, Phone, Walk-up]
        said: {Portal: [through the portal], E-mail: [by e-mail], Phone: [by phone], Walk-up: [as a walk-up]}
      assignee_name: &agent {refers_to: agents}
      subject: text
    let:
      - |
        SELECT r.id AS requester_id, q.id AS queue_id FROM requesters r
        JOIN queues q ON q.name = iif(r.affiliation LIKE '%staff', 'Staff Desk', 'Student Desk') WHERE r.name = :requester_name
      - SELECT id AS service_id, is_critical FROM services WHERE name = :service_name
      - &assignee_facts SELECT id AS assignee_id, queue_id AS assignee_queue_id FROM agents WHERE name = :assignee_name
    requires:
      - &in_the_queue
        sql: SELECT :assignee_queue_id = :queue_id
        error: "{assignee_name} does not work in the ticket's queue."
    policy:
      - &never_urgent
        sql: SELECT :type = 'Incident' OR :priority <> 'Urgent'
        rule: A ticket of the type Request is never Urgent.
      - sql: SELECT count(*) = 0 FROM tickets WHERE requester_id = :requester_id AND service_id = :service_id AND status <> 'Resolved'
        rule: No ticket is logged for someone who already has an unresolved one on the same service.
    do:
      - |
        INSERT INTO tickets (number, subject, type, priority, channel, status, requester_id, service_id, queue_id, assignee_id,
          sla_policy_id, opened_at, is_breached)
        SELECT iif(:type = 'Incident', 'INC', 'REQ') || (SELECT 250001 + max(id) FROM tickets), :subject, :type, :priority, :channel,
          'In progress', :requester_id, :service_id, :queue_id, :assignee_id, id, datetime('now'), 0
        FROM sla_policies WHERE name = iif(:is_critical, 'Core ', 'Standard ') || :priority RETURNING id AS ticket_id
    returns: &ticket_now SELECT number, priority, status, queue_id, assignee_id, is_breached FROM tickets WHERE id = :ticket_id
    examples: |
      SELECT r.name AS requester_name, s.name AS service_name, t.type, t.priority, t.channel, a.name AS assignee_name, t.subject
      FROM tickets t JOIN requesters r ON r.id = t.requester_id JOIN services s ON s.id = t.service_id
      JOIN agents a ON a.id = t.assignee_id WHERE t.opened_at >= '2025-12-01' AND t.queue_id IN (5, 6)
    asked:
      - >-
        log {type} for {requester_name} about {service_name.bare}, with the subject "{subject}" (it came in
        {channel}), and assign it to {assignee_name} at {priority} priority

  assign_ticket:
    description: Give an unresolved ticket to another agent of its queue.
    parameters:
      ticket_number: &ticket {refers_to: tickets}
      assignee_name: *agent
    let:
      - &ticket_facts |
        SELECT t.id AS ticket_id, t.type, t.status, t.priority AS old_priority, t.queue_id, t.service_id, t.opened_at, t.resolved_at,
          t.satisfaction, t.assignee_id AS old_assignee_id, q.tier, q.parent_id, s.queue_id AS owning_queue_id, s.is_critical
        FROM tickets t JOIN queues q ON q.id = t.queue_id JOIN services s ON s.id = t.service_id WHERE t.number = :ticket_number
      - *assignee_facts
    requires:
      - &unresolved
        sql: SELECT :status <> 'Resolved'
        error: "{ticket_number} is already resolved."
      - *in_the_queue
    do: ["UPDATE tickets SET assignee_id = :assignee_id WHERE id = :ticket_id"]
    returns: *ticket_now
    examples: |
      SELECT t.number AS ticket_number, a.name AS assignee_name FROM tickets t
      JOIN agents a ON a.id <> t.assignee_id AND (a.queue_id = t.queue_id AND (a.id + t.id) % 3 = 0 OR a.id = 36 AND t.id % 2)
      WHERE t.status <> 'Resolved'
    asked:
      - assign {ticket_number} to {assignee_name}
      - reassign {ticket_number} to {assignee_name}, without escalating it

  escalate_ticket:
    description: >-
      Move an unresolved ticket up to an agent of the next queue: from a desk to the queue that owns its service, or from
      there to that queue's parent.
    parameters:
      ticket_number: *ticket
      assignee_name: *agent
      reason:
        enum: [Needs expertise, Needs admin rights, SLA at risk, Complaint]
        said:
          Needs expertise: [it needs more expertise]
          Needs admin rights: [it needs admin rights]
          SLA at risk: [its SLA is at risk]
          Complaint: [the requester has complained]
    let: [*ticket_facts, *assignee_facts]
    requires:
      - *unresolved
      - sql: SELECT :tier <> 'Third line'
        error: "{ticket_number} is with the third line, and can go no higher."
      - sql: SELECT :assignee_queue_id = iif(:tier = 'First line', :owning_queue_id, :parent_id)
        error: "{assignee_name} does not work in the queue that {ticket_number} would go to."
    policy:
      - sql: SELECT :old_priority <> 'Low' OR :tier = 'First line'
        rule: A Low ticket is not escalated to the third line.
        unless:
          sql: SELECT :reason = 'Complaint'
          rule: It may be if the reason is a complaint.
    do:
      - |
        INSERT INTO escalations (reference, ticket_id, source_queue_id, target_queue_id, agent_id, escalated_at, reason)
        SELECT 'ESC-' || (4001 + max(id)), :ticket_id, :queue_id, :assignee_queue_id, :old_assignee_id, datetime('now'), :reason
        FROM escalations
      - UPDATE tickets SET queue_id = :assignee_queue_id, assignee_id = :assignee_id WHERE id = :ticket_id
    returns: *ticket_now
    examples: |
      SELECT t.number AS ticket_number, a.name AS assignee_name FROM tickets t JOIN queues q ON q.id = t.queue_id
      JOIN services s ON s.id = t.service_id JOIN agents a ON a.queue_id = iif(q.tier = 'First line', s.queue_id, q.parent_id)
      WHERE t.status <> 'Resolved' AND q.tier <> 'Third line'
    asked:
      - escalate {ticket_number} to {assignee_name}, as {reason}

  set_priority:
    description: Change the priority of an unresolved ticket. Its SLA policy follows, and a High or Urgent ticket comes off hold.
    parameters: {ticket_number: *ticket, priority: *priority}
    let: *ticket_facts
    requires: [*unresolved]
    policy: [*never_urgent]
    do:
      - |
        UPDATE tickets SET priority = :priority, status = iif(:priority IN ('Urgent', 'High'), 'In progress', status),
          sla_policy_id = (SELECT id FROM sla_policies WHERE name = iif(:is_critical, 'Core ', 'Standard ') || :priority)
        WHERE id = :ticket_id
      - &renew_breach |
        UPDATE tickets SET is_breached = strftime('%s', coalesce(resolved_at, 'now')) - strftime('%s', opened_at)
          > (SELECT resolution_target * 3600 FROM sla_policies WHERE id = sla_policy_id) WHERE id = :ticket_id
    returns: *ticket_now
    examples: |
      SELECT number AS ticket_number, value AS priority FROM tickets, json_each('["Urgent", "High", "Normal", "Low"]')
      WHERE value <> priority AND status <> 'Resolved'
    asked:
      - change the priority of {ticket_number} to {priority}

  hold_ticket:
    description: Put a ticket that is in progress on hold. Its clock keeps running.
    parameters: {ticket_number: *ticket}
    let: *ticket_facts
    requires:
      - sql: SELECT :status = 'In progress'
        error: "{ticket_number} is not in progress."
      - sql: SELECT :old_priority IN ('Normal', 'Low')
        error: Only Normal and Low tickets may be put on hold.
    do: ["UPDATE tickets SET status = 'On hold' WHERE id = :ticket_id"]
    returns: *ticket_now
    examples: SELECT number AS ticket_number FROM tickets WHERE status = 'In progress'
    asked:
      - put {ticket_number} on hold

  resume_ticket:
    description: Take a ticket off hold.
    parameters: {ticket_number: *ticket}
    let: *ticket_facts
    requires:
      - sql: SELECT :status = 'On hold'
        error: "{ticket_number} is not on hold."
    do: ["UPDATE tickets SET status = 'In progress' WHERE id = :ticket_id"]
    returns: *ticket_now
    examples: SELECT number AS ticket_number FROM tickets WHERE status = 'On hold'
    asked:
      - take {ticket_number} off hold
    in_bulk:
      - words: all of {assignee}'s on-hold tickets
        where: {status: On hold}
        asked: put {ticket_number} back in progress
      - words: all the on-hold tickets in the {queue} queue
        where: {status: On hold}
        asked: put {ticket_number} back in progress
      - words: all the on-hold {service} tickets
        where: {status: On hold}
        asked: put {ticket_number} back in progress

  resolve_ticket:
    description: Resolve a ticket that is in progress or on hold, now.
    parameters:
      ticket_number: *ticket
      article_title: {refers_to: articles, optional: true, description: "The title of the article that solved it, if one did."}
    let: *ticket_facts
    requires:
      - *unresolved
      - sql: SELECT :opened_at < datetime('now')
        error: A ticket cannot be resolved in the minute that it was opened.
      - sql: |
          SELECT :article_title IS NULL
            OR EXISTS (SELECT 1 FROM articles WHERE title = :article_title AND service_id = :service_id AND publish_date <= :opened_at)
        error: The article must be about the ticket's service, and older than the ticket.
    policy:
      - sql: |
          SELECT :tier <> 'First line' OR count(*) = 0 FROM ticket_tags JOIN tags ON tags.id = tag_id
          WHERE ticket_id = :ticket_id AND name IN ('security', 'two-factor')
        rule: A ticket tagged security or two-factor is not resolved while it is in a first-line queue.
    do:
      - |
        UPDATE tickets SET status = 'Resolved', resolved_at = datetime('now'),
          resolution_time = round((strftime('%s', 'now') - strftime('%s', opened_at)) / 3600.0, 1),
          article_id = (SELECT id FROM articles WHERE title = :article_title) WHERE id = :ticket_id
      - *renew_breach
    returns: *ticket_now
    examples: SELECT number AS ticket_number, NULL AS article_title FROM tickets WHERE status <> 'Resolved'
    asked:
      - resolve {ticket_number} without linking an article

  reopen_ticket:
    description: Put a resolved ticket back in progress. Its article and satisfaction score are cleared.
    parameters: {ticket_number: *ticket}
    let: *ticket_facts
    requires:
      - &resolved
        sql: SELECT :status = 'Resolved'
        error: "{ticket_number} is not resolved."
    policy:
      - sql: SELECT date(:resolved_at) >= date('now', '-7 days')
        rule: A ticket is reopened only if it was resolved on one of the last 7 days, or today.
        replaces:
          sql: SELECT date(:resolved_at) >= date('now', '-14 days')
          rule: A ticket is reopened only if it was resolved on one of the last 14 days, or today.
          since: 2025-09-22
        unless:
          sql: SELECT coalesce(:satisfaction < 3, 0) AND date(:resolved_at) >= date('now', '-30 days')
          rule: A sour ticket, whose satisfaction score is below 3, may be reopened for 30 days.
        claim: >-
          {ticket_number} was resolved only a couple of days ago, and the problem is back. Please reopen it.
    do:
      - |
        UPDATE tickets SET status = 'In progress', resolved_at = NULL, resolution_time = NULL, satisfaction = NULL, article_id = NULL
        WHERE id = :ticket_id
      - *renew_breach
    returns: *ticket_now
    examples: SELECT number AS ticket_number FROM tickets WHERE resolved_at >= '2025-12-17' OR resolved_at >= '2025-11-25' AND satisfaction < 3
    asked:
      - reopen {ticket_number}
    in_bulk:
      - words: every {service} ticket that was resolved in {resolved_at.month}
        where: {status: Resolved}
        asked: reopen {ticket_number}, as the fault has come back
        whole: true
      - words: every ticket that was resolved on {resolved_at}
        where: {status: Resolved}
        asked: reopen {ticket_number}, as they were closed by mistake
        whole: true

  log_work:
    description: Write an agent's work log on a ticket, dated today.
    parameters:
      ticket_number: *ticket
      agent_name: *agent
      minutes: &minutes {type: integer, minimum: 1, description: The time spent.}
      activity:
        enum: [Triage, Diagnosis, Fix, Workaround, Fulfilment]
        said: {Triage: [triage], Diagnosis: [diagnosis], Fix: [work on a fix], Workaround: [work on a workaround], Fulfilment: [fulfilment]}
    let: &log_facts
      - *ticket_facts
      - |
        SELECT a.id AS agent_id, (SELECT max(id) FROM work_logs WHERE ticket_id = :ticket_id AND agent_id = a.id) AS log_id
        FROM agents a WHERE a.name = :agent_name
    requires:
      - &time_fits
        sql: |
          SELECT total(effort) + :minutes <= (strftime('%s', coalesce(:resolved_at, 'now')) - strftime('%s', :opened_at)) / 60
          FROM work_logs WHERE ticket_id = :ticket_id
        error: That is more time than {ticket_number} has been open for.
    policy:
      - sql: SELECT :log_id IS NULL
        rule: Each person has a single work log on a ticket, so further time is added to that one.
        instead: add_time_to_log
    do:
      - INSERT INTO work_logs (ticket_id, agent_id, work_date, activity, effort) VALUES (:ticket_id, :agent_id, date('now'), :activity, :minutes)
    examples: |
      SELECT t.number AS ticket_number, a.name AS agent_name, 10 + (t.id + a.id) % 9 * 5 AS minutes, 'Diagnosis' AS activity
      FROM tickets t JOIN agents a ON a.queue_id = t.queue_id AND (a.id = t.assignee_id OR (a.id + t.id) % 4 = 0) WHERE t.status <> 'Resolved'
    asked:
      - log {minutes} minutes of {activity} by {agent_name} on {ticket_number}

  add_time_to_log:
    description: Add minutes to the work log that an agent already has on a ticket.
    parameters: {ticket_number: *ticket, agent_name: *agent, minutes: *minutes}
    let: *log_facts
    requires:
      - sql: SELECT :log_id NOT NULL
        error: "{agent_name} has no work log on {ticket_number}."
      - *time_fits
    do: ["UPDATE work_logs SET effort = effort + :minutes WHERE id = :log_id"]
    examples: |
      SELECT t.number AS ticket_number, a.name AS agent_name, 5 + w.id % 8 * 5 AS minutes FROM work_logs w
      JOIN tickets t ON t.id = w.ticket_id JOIN agents a ON a.id = w.agent_id WHERE t.status <> 'Resolved'
    asked:
      - add {minutes} minutes to the time that {agent_name} has logged on {ticket_number}
      - add the extra time that {agent_name} spent today to their log on {ticket_number}

  tag_ticket:
    description: Put a tag on a ticket.
    parameters: &tagging
      ticket_number: *ticket
      tag_name: {refers_to: tags}
    let: &tag_facts
      - *ticket_facts
      - SELECT id AS tag_id FROM tags WHERE name = :tag_name
    requires:
      - sql: SELECT count(*) = 0 FROM ticket_tags WHERE ticket_id = :ticket_id AND tag_id = :tag_id
        error: "{ticket_number} already has the tag {tag_name}."
    policy:
      - sql: SELECT count(*) < 3 FROM ticket_tags WHERE ticket_id = :ticket_id
        rule: A ticket has at most three tags, and none is removed to make room.
        replaces:
          sql: SELECT count(*) < 5 FROM ticket_tags WHERE ticket_id = :ticket_id
          rule: A ticket has at most five tags.
          since: 2025-11-10
        unless:
          sql: SELECT :tag_name = 'security'
          rule: The tag security may always be added.
    do: ["INSERT INTO ticket_tags (ticket_id, tag_id) VALUES (:ticket_id, :tag_id)"]
    examples: |
      SELECT t.number AS ticket_number, g.name AS tag_name FROM tickets t JOIN tags g ON g.id = iif(t.type = 'Incident' AND t.service_id = 1, 12, 15 + t.id % 4)
      WHERE t.opened_at >= '2025-12-01' AND g.id NOT IN (SELECT tag_id FROM ticket_tags WHERE ticket_id = t.id)
    asked:
      - add the "{tag_name.bare}" tag to {ticket_number}

  untag_ticket:
    description: Take a tag off a ticket.
    parameters: *tagging
    let: *tag_facts
    requires:
      - sql: SELECT count(*) FROM ticket_tags WHERE ticket_id = :ticket_id AND tag_id = :tag_id
        error: "{ticket_number} does not have the tag {tag_name}."
    policy:
      - sql: SELECT :tag_name NOT IN ('security', 'two-factor')
        rule: The tags security and two-factor are never removed.
    do: ["DELETE FROM ticket_tags WHERE ticket_id = :ticket_id AND tag_id = :tag_id"]
    examples: |
      SELECT t.number AS ticket_number, g.name AS tag_name FROM tickets t JOIN ticket_tags x ON x.ticket_id = t.id
      JOIN tags g ON g.id = x.tag_id WHERE t.opened_at >= '2025-12-10' AND (g.id > 14 OR g.name = 'security')
    asked:
      - take the "{tag_name.bare}" tag off {ticket_number}

  record_satisfaction:
    description: Record a requester's answer to the survey on a resolved ticket.
    parameters:
      ticket_number: *ticket
      score: {type: integer, minimum: 1, maximum: 5, description: From 1 to 5.}
    let: *ticket_facts
    requires: [*resolved]
    policy:
      - sql: SELECT :satisfaction IS NULL
        rule: A score that has been recorded is never changed.
    do: ["UPDATE tickets SET satisfaction = :score WHERE id = :ticket_id"]
    examples: |
      SELECT number AS ticket_number, coalesce(satisfaction, id) % 5 + 1 AS score FROM tickets
      WHERE resolved_at >= '2025-12-01' AND (satisfaction IS NULL OR id % 4 = 0)
    asked:
      - record a survey score of {score} for {ticket_number}
      - record the survey score that the requester gave for {ticket_number}

  publish_article:
    description: Publish a knowledge article, today.
    parameters:
      service_name: *service
      title: {description: The article's title.}
      author_name: *agent
    requires:
      - sql: SELECT count(*) = 0 FROM articles WHERE title = :title
        error: There is already an article with that title.
    policy:
      - sql: SELECT a.queue_id = s.queue_id FROM agents a, services s WHERE a.name = :author_name AND s.name = :service_name
        rule: An article's author must work in the queue that owns its service.
    do:
      - |
        INSERT INTO articles (title, service_id, author_id, publish_date, views)
        SELECT :title, s.id, a.id, date('now'), 0 FROM agents a, services s WHERE a.name = :author_name AND s.name = :service_name
    examples: |
      SELECT s.name AS service_name, iif(a.id % 2, 'Getting started with ', 'Known problems with ') || s.name AS title, a.name AS author_name
      FROM services s JOIN agents a ON a.queue_id = s.queue_id OR a.id = 12 + s.id
    asked:
      - publish {author_name}'s article "{title}" under {service_name}

  move_requester:
    description: Register a requester with another department.
    parameters:
      requester_name: *requester
      department_name: {refers_to: departments}
    do: ["UPDATE requesters SET department_id = (SELECT id FROM departments WHERE name = :department_name) WHERE name = :requester_name"]
    examples: |
      SELECT r.name AS requester_name, d.name AS department_name FROM requesters r
      JOIN departments d ON d.id = r.id % 12 + 1 AND d.id <> r.department_id
    asked:
      - record that {requester_name} has moved to {department_name}

described:
  tickets:
    one:
      - "{requester}'s {opened_at.latest} ticket"
      - "{requester}'s {service} ticket"
      - the ticket that {requester} opened on {opened_at}
  departments:
    named: the {} department

requests:
  raise_for_a_deadline:
    tests: [find_target]
    cases: |
      SELECT r.name AS requester, r.id AS requester_id, s.name AS service, t.number FROM tickets t
      JOIN requesters r ON r.id = t.requester_id JOIN services s ON s.id = t.service_id
      WHERE t.status <> 'Resolved' GROUP BY r.id, s.id HAVING count(*) = 1
    asked:
      - "{requester} now has a deadline riding on their unresolved {service} ticket. Please raise it to High priority."
    reads: [tickets.requester_id = :requester_id, services.name = :service]
    calls:
      - set_priority: SELECT :number AS ticket_number, 'High' AS priority

  problem_is_back:
    tests: [find_target, several]
    cases: |
      SELECT r.name AS requester, r.id AS requester_id, s.name AS service, t.number, t.id AS ticket_id FROM tickets t
      JOIN requesters r ON r.id = t.requester_id JOIN services s ON s.id = t.service_id
      WHERE t.type = 'Incident' AND t.resolved_at >= '2025-12-24'
        AND t.opened_at = (SELECT max(opened_at) FROM tickets WHERE requester_id = r.id AND service_id = s.id)
        AND (SELECT count(*) < 3 AND total(tag_id = 16) = 0 FROM ticket_tags WHERE ticket_id = t.id)
    asked:
      - "{requester} rang to say that their latest problem with {service} is back. Please reopen that ticket and give it the repeat-contact tag."
    reads: [tickets.requester_id = :requester_id, services.name = :service]
    calls:
      - reopen_ticket: SELECT :number AS ticket_number
      - tag_ticket: SELECT :number AS ticket_number, 'repeat-contact' AS tag_name

  finish_and_log:
    tests: [find_target, several, ask_user, change_of_mind]
    cases: |
      SELECT r.name AS requester, r.id AS requester_id, s.name AS service, t.number, t.id AS ticket_id, a.name AS agent,
        10 + t.id % 7 * 5 AS minutes
      FROM tickets t JOIN requesters r ON r.id = t.requester_id JOIN services s ON s.id = t.service_id
      JOIN agents a ON a.id = t.assignee_id WHERE t.status <> 'Resolved' GROUP BY r.id, s.id
      HAVING count(*) = 1 AND t.id NOT IN (SELECT ticket_id FROM ticket_tags WHERE tag_id IN (12, 14))
    asked:
      - This is {agent}. I've finished with the {service} ticket from {requester} that was still unresolved. Add today's time to my log on it, and resolve it. No article helped.
    facts: [minutes]
    reads: [tickets.requester_id = :requester_id, services.name = :service, work_logs.ticket_id = :ticket_id]
    calls:
      - add_time_to_log: SELECT :number AS ticket_number, :agent AS agent_name, :minutes AS minutes
      - resolve_ticket: SELECT :number AS ticket_number
    then:
      - asked: ["Sorry, I spoke too soon. Put it back in progress, and add another 15 minutes for me."]
        calls:
          - reopen_ticket: SELECT :number AS ticket_number
          - add_time_to_log: SELECT :number AS ticket_number, :agent AS agent_name, 15 AS minutes

  escalate_a_desks_backlog:
    hard: true
    tests: [many_rows, find_target]
    cases: |
      SELECT q.name AS desk, q.id AS queue_id, t.type, 'On hold' AS status, value AS cutoff FROM tickets t JOIN queues q ON q.id = t.queue_id
      JOIN json_each('["2025-12-05", "2025-12-24"]') ON t.opened_at < value
      WHERE t.status = 'On hold' AND q.tier = 'First line' GROUP BY q.id, t.type, value HAVING count(*) >= 3
    asked:
      - In {desk}, every ticket of the type {type} that is on hold and was opened before {cutoff} needs more expertise. Take each off hold, and escalate it to the longest-serving agent of the queue that it goes to next.
    reads: [queues.name = :desk, tickets.status = :status]
    calls:
      - escalate_ticket: |
          SELECT t.number AS ticket_number, 'Needs expertise' AS reason,
            (SELECT name FROM agents WHERE queue_id = s.queue_id ORDER BY hire_date LIMIT 1) AS assignee_name
          FROM tickets t JOIN services s ON s.id = t.service_id
          WHERE t.queue_id = :queue_id AND t.type = :type AND t.status = :status AND t.opened_at < :cutoff
      - resume_ticket: |
          SELECT number AS ticket_number FROM tickets WHERE id IN (SELECT ticket_id FROM escalations WHERE escalated_at = '2025-12-31 18:00:00')

  reopen_after_a_bad_patch:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT s.name AS service, s.id AS service_id, '2025-12-01' AS since FROM services s JOIN tickets t ON t.service_id = s.id
      WHERE t.resolved_at >= '2025-12-01' GROUP BY s.id HAVING total(t.resolved_at >= '2025-12-24' OR t.satisfaction < 3) BETWEEN 3 AND 18
    asked:
      - The supplier of {service} has restored an old backup, which undid our recent work. Reopen every ticket on that service that was resolved on or after {since}, as far as our rules still allow.
    reads: [services.name = :service, tickets.service_id = :service_id]
    calls:
      - reopen_ticket: SELECT number AS ticket_number FROM tickets WHERE service_id = :service_id AND resolved_at >= :since

  call_back_sour_tickets:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT s.name AS service, s.id AS service_id, value AS since FROM services s JOIN tickets t ON t.service_id = s.id
      JOIN json_each('["2025-07-01", "2025-10-01"]') ON t.opened_at >= value
      WHERE t.satisfaction < 3 GROUP BY s.id, value HAVING count(*) BETWEEN 5 AND 14
    asked:
      - We're ringing round about {service}. Put the callback tag on every sour ticket on it that was opened on or after {since}, unless it has the tag already or our rules don't allow another.
    reads: [services.name = :service, tickets.service_id = :service_id]
    calls:
      - tag_ticket: |
          SELECT number AS ticket_number, 'callback' AS tag_name FROM tickets
          WHERE service_id = :service_id AND opened_at >= :since AND satisfaction < 3
            AND id NOT IN (SELECT ticket_id FROM ticket_tags WHERE tag_id = 15)

  close_stale_holds:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT q.name AS desk, q.id AS queue_id, t.status, value AS cutoff FROM tickets t JOIN queues q ON q.id = t.queue_id
      JOIN json_each('["2025-12-01", "2025-12-19"]') ON t.opened_at < value
      WHERE t.status = 'On hold' AND q.tier = 'First line' GROUP BY q.id, value HAVING count(*) >= 3
    asked:
      - Let's clear the holds in {desk}. Resolve those opened before {cutoff}, with no article, wherever our rules allow it. Every other ticket on hold there goes back in progress.
    reads: [queues.name = :desk, tickets.status = :status]
    calls:
      - resolve_ticket: SELECT number AS ticket_number FROM tickets WHERE queue_id = :queue_id AND status = 'On hold' AND opened_at < :cutoff
      - resume_ticket: SELECT number AS ticket_number FROM tickets WHERE queue_id = :queue_id AND status = 'On hold'
