version: 1
catalogue: 1
title: Helpdesk
topic: support
description: The IT service desk of the University of Wendlemere, a fictional university, in 2025.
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
