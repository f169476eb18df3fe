version: 1
catalogue: 1
title: Incident response
topic: IT operations
description: The services, alerts and incidents of Tessera Lane, a fictional ticket seller, in 2025.

constants:
  first_monday: 2025-01-06
  locales: [en_GB, pl_PL, pt_BR]
  # A signal, what users see when it goes wrong, and what may have caused that.
  signals:
    - [error rate, Failed requests, [an expired certificate, an unhandled null value, a revoked access key]]
    - [latency, Slow responses, [a missing index, a cache stampede, lock contention]]
    - [saturation, Capacity running short, [a memory leak, a full disk, a retry storm]]
    - [heartbeat, Loss of availability, [a failed host, a network partition, a stale DNS record]]
  sells_nothing: [gate-scanner, promoter-portal, sales-reports, refunds, promoter-payouts]
  change_work:
    Release: [Release the weekly build of, Release a hotfix for, Release a new feature in]
    Configuration: [Raise the timeouts of, Switch a feature flag in, Rotate the credentials of]
    Infrastructure: [Resize the hosts of, Patch the hosts of, Move the load balancer of]
    Migration: [Add an index for, Alter the schema of, Archive old records of]
  action_work:
    Prevent: [Add a pre-release check to, Remove a single point of failure from, Add load tests for]
    Detect: [Tighten the alert thresholds of, Add a synthetic probe for]
    Mitigate: [Add a circuit breaker to, Automate the failover of]
    Document: [Rewrite the runbook of, Redraw the dependency map of]

tables:
  teams:
    wording: {called: [squad]}
    rows:
      - [Storefront, Doors open on time]
      - [Orders, Every seat sold once]
      - [Payments, Count it twice]
      - [Venue Systems, Keep the queue moving]
      - [Data Platform, Nothing gets lost]
      - [Core Infrastructure, Boring is beautiful]
    relations:
      escalation_contact:
        table: engineers
        wording: {asked: ["the person who takes escalations from {}"]}
    columns:
      id: {}
      name: {role: name}
      motto:
        withheld: true
        unique: true
        wording: {called: [slogan]}
      channel: {role: code, phrase: chat channel, make: "'#ops-' ~ slug(name, '-')"}
      escalation_contact_id: {withheld: true, make: "pick(rows('engineers', seniority='Principal'))"}

  engineers:
    wording: {called: [staff member], person: true}
    rows: 60
    relations:
      team:
        table: teams
        wording: {asked: ["the squad that includes {}"], having: ["attached to {}"]}
      shadowed_service:
        table: services
        wording: {called: [training service], asked: ["the service used for the on-call training of {}"]}
    let:
      locale: pick(locales, skew=0.5)
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      email:
        role: code
        unique: true
        make: "slug(name, '.') ~ '@tessera.example'"
        wording: {called: [e-mail address]}
      pager_phone: {make: "phone('GB')"}
      team_id: {make: "(n - 1) % 6 + 1 if n <= 30 else pick(rows('teams'), skew=0.4)"}
      seniority:
        role: category
        make: "'Principal' if n <= 6 else 'Senior' if n <= 18 else pick({'Intermediate': 3, 'Junior': 2})"
        wording: {called: [career level], having: ["graded as {}"]}
      hire_date:
        role: date
        make: "date('2015-03-02') + days(7 * (integer(0, 197) if n <= 18 else integer(201, 500)))"
        wording:
          called: [joining date]
          having: ["hired {}"]
          most: [most recently hired]
          least: [longest-serving]
      shadowed_service_id: {withheld: true, make: "pick(rows('services'))"}
      contact_method:
        withheld: true
        make: "pick(['phone call', 'text message', 'push notification', 'hardware pager'])"
        wording: {called: [night contact method], asked: ["the best way to wake {}"]}

  vendors:
    wording: {called: [supplier]}
    rows:
      - [Stratolith Hosting, 15]
      - [Edgewater Relay, 30]
      - [Coinwright, 15]
      - [Pigeonhole Messaging, 60]
      - [Keelstone Data, 30]
      - [Gatepost Devices, 120]
    relations:
      contract_owner:
        table: engineers
        wording: {asked: ["the person who looks after our contract with {}"]}
    columns:
      id: {}
      name: {role: name}
      response_target:
        role: measure
        type: integer
        unit: minutes
        wording: {called: [promised response time], having: ["with a promised response time of {}"]}
      support_phone: {make: "phone('GB')"}
      contract_owner_id: {withheld: true, make: "integer(1, 18)"}
      support_plan:
        withheld: true
        make: "pick(['Round-the-Clock', 'Priority Desk', 'Named Engineer', 'Business Plus'])"
        wording: {asked: ["the support plan that we buy from {}"]}

  services:
    wording: {called: [system]}
    # Layer 1 faces customers. A service depends only on deeper layers, so the graph has no cycle.
    rows:
      - [web-shop, 1, 1, Critical, 2, Marquee]
      - [mobile-gateway, 1, 1, Critical, 2, Pocket Opera]
      - [waiting-room, 1, 1, Critical, 2, Velvet Rope]
      - [box-office, 4, 1, Important, 6, Brass Grille]
      - [gate-scanner, 4, 1, Critical, 6, Usherette]
      - [promoter-portal, 4, 1, Standard, null, Green Room]
      - [sales-reports, 5, 1, Standard, null, Curtain Call]
      - [checkout, 2, 2, Critical, null, Final Act]
      - [event-search, 1, 2, Important, null, Spotlight]
      - [recommendations, 5, 2, Standard, null, Prompter]
      - [resale-market, 2, 2, Important, null, Understudy]
      - [refunds, 3, 2, Important, 3, Rain Check]
      - [promoter-payouts, 3, 2, Standard, 3, House Share]
      - [seat-inventory, 2, 3, Critical, null, Dress Circle]
      - [card-payments, 3, 3, Critical, 3, Overture]
      - [fraud-screening, 3, 3, Important, null, Stage Door]
      - [ticket-issuer, 2, 3, Critical, null, Stub]
      - [event-catalogue, 4, 3, Important, null, Playbill]
      - [notifications, 1, 3, Standard, 4, Five Minute Bell]
      - [customer-login, 6, 3, Critical, null, Cloakroom]
      - [main-database, 5, 4, Critical, 5, Trapdoor]
      - [message-bus, 5, 4, Critical, 5, Fly Tower]
      - [shared-cache, 6, 4, Important, 1, Prop Table]
      - [file-store, 6, 4, Important, 1, Scene Dock]
      - [secrets-vault, 6, 4, Critical, 1, Safety Curtain]
    relations:
      team:
        table: teams
        wording: {called: [owning team], having: ["owned by {}"]}
      vendor:
        table: vendors
        wording: {asked: ["the supplier behind {}"], having: ["supported by {}"]}
      architect:
        table: engineers
        wording: {asked: ["the person who designed {}"]}
    let:
      deeper: rows('services') | selectattr('layer', 'gt', layer) | list
    columns:
      id: {}
      name: {role: name}
      team_id: {}
      layer: {type: integer, hidden: true}
      tier:
        role: category
        wording: {called: [criticality], having: ["tiered as {}"]}
      vendor_id: {}
      codename:
        withheld: true
        unique: true
        wording: {called: [project name], asked: ["the working name first given to {}"]}
      uptime_target:
        role: measure
        unit: percent
        make: "pick({'Critical': [99.95, 99.99], 'Important': [99.8, 99.9], 'Standard': [99, 99.5]}[tier])"
        wording: {called: [availability objective], having: ["with an availability objective of {}"]}
      launch_year:
        role: year
        make: "integer(2019, 2020) if layer > 2 else integer(2021, 2024)"
        wording: {having: ["launched {}"], most: [newest], least: [oldest]}
      architect_id: {withheld: true, make: "integer(1, 18)"}

  dependencies:
    key: [caller_id, provider_id]
    wording: {called: [dependency link]}
    rows: {each: caller, count: "integer(2, 5 if caller.layer < 3 else 3) if caller.deeper else 0"}
    relations:
      caller:
        table: services
        wording: {called: [calling service], having: ["with calls coming from {}"]}
      provider:
        table: services
        wording: {called: [providing service], having: ["with calls going to {}"]}
    columns:
      caller_id: {}
      provider_id: {unique: [caller_id], make: "pick(caller.deeper)"}
      # A service cannot be more reliable than one that it cannot do without.
      is_essential: {role: flag, make: "provider.uptime_target >= caller.uptime_target and chance(0.8)"}
      timeout_ms:
        role: measure
        type: integer
        make: "pick([100, 250, 500] if provider.layer == 4 else [500, 1000, 2000, 5000])"
        wording: {called: [time limit], having: ["with a timeout of {}"]}

  shifts:
    description: A week on call for a team, from the start of Monday to the end of Sunday.
    wording: {called: [on-call shift]}
    rows: {each: team, count: 52}
    relations:
      team:
        table: teams
        wording: {having: ["worked for {}"]}
      engineer:
        table: engineers
        wording: {asked: ["the person on call for {}"], having: ["covered by {}"]}
    let:
      rota: rows('engineers', team_id=team_id)
    columns:
      id: {}
      reference: {role: code, make: "'OC-%s-W%02d' % (team.name[:3] | upper, nth + 1)"}
      team_id: {}
      engineer_id: {make: "rota[(nth + (2 if chance(0.08) else 0)) % (rota | length)]"}
      start_date:
        role: date
        make: "first_monday + days(7 * nth - 7)"
        wording: {called: [first day], having: ["begun {}"]}
      end_date: {make: "start_date + days(6)"}
      allowance:
        role: amount
        unit: GBP
        make: "250 + 20 * (rows('alerts', shift_id=id) | selectattr('is_overnight') | list | length)"
        wording: {called: [standby pay], having: ["with standby pay of {}"], most: [best-paid]}

  monitors:
    wording: {called: [alert rule]}
    rows: {each: service, count: "4 if service.tier == 'Critical' else integer(2, 3)"}
    relations:
      service:
        table: services
        wording: {asked: ["the system watched by {}"], having: ["set on {}"]}
    columns:
      id: {}
      name: {role: name, make: "service.name ~ ' ' ~ signal"}
      service_id: {}
      signal:
        role: category
        make: "signals[nth - 1][0]"
        wording: {called: [watched signal], having: ["based on {}"]}
      window:
        role: measure
        type: integer
        unit: minutes
        make: "pick([1, 2, 5] if service.tier == 'Critical' else [5, 10, 15])"
        wording: {called: [evaluation window], having: ["with an evaluation window of {}"]}

  alerts:
    wording: {called: [pager alert]}
    rows: 2400
    relations:
      monitor:
        table: monitors
        wording: {asked: ["the alert rule that raised {}"], having: ["raised by {}"]}
      shift:
        table: shifts
        wording: {having: ["routed to {}"]}
      incident:
        table: incidents
        sparse: true
        wording: {asked: ["the incident opened from {}"], having: ["escalated into {}"]}
    let:
      minute: "((n - 1 + number(0, 0.99)) * 358 * 1440 / (rows('alerts') | length)) | int"
    columns:
      id: {}
      reference: {role: code, make: "'ALT-%05d' % (41000 + n)"}
      monitor_id: {make: "pick(rows('monitors'), skew=0.4)"}
      shift_id: {make: "(monitor.service.team_id - 1) * 52 + minute // 10080 + 1"}
      incident_id: {make: "(rows('incidents', alert_id=id) or [none])[0]"}
      fired_at:
        role: date
        phrase: firing time
        make: "midnight(first_monday) + minutes(minute)"
        wording: {having: ["fired {}"], most: [most recent], least: [earliest]}
      is_overnight: {role: flag, make: "fired_at.hour < 7"}
      disposition:
        role: category
        make: "pick({'Self-recovered': 40, 'Fixed by runbook': 28, 'False alarm': 23, 'Escalated': 9})"
        wording: {having: ["closed as {}"]}
      ack_time:
        role: measure
        type: integer
        unit: minutes
        description: Empty where the alert cleared before anyone acknowledged it.
        make: >-
          none if disposition == 'Self-recovered' and chance(0.4)
          else min(45, 1 + skewed(6 if is_overnight else 2.5, 0.8))
        wording: {called: [time to acknowledge], having: ["acknowledged in {}"]}

  changes:
    wording: {called: [change request]}
    rows: 800
    relations:
      service:
        table: services
        wording: {asked: ["the system altered by {}"], having: ["applied to {}"]}
      implementer:
        table: engineers
        wording: {asked: ["the person who carried out {}"], having: ["carried out by {}"]}
    let:
      # Changes and alerts are both in order of time. A change that fails does so shortly before its alert.
      moment: rows('alerts', id=n * 3)[0]
      is_culprit: moment.disposition == 'Escalated' and moment.minute > 120
    columns:
      id: {}
      reference: {role: code, make: "'CHG-%04d' % (5200 + n)"}
      summary: {make: "pick(change_work[kind]) ~ ' ' ~ service.name"}
      service_id: {make: "moment.monitor.service_id if is_culprit else pick(rows('services'), skew=0.3)"}
      implementer_id: {make: "pick(rows('engineers', team_id=service.team_id))"}
      kind:
        role: category
        make: "pick({'Release': 9, 'Configuration': 5, 'Infrastructure': 3, 'Migration': 2})"
        wording: {called: [change type], having: ["of the type {}"]}
      risk:
        role: category
        make: >-
          pick({'Low': 3 if is_culprit else 12, 'Medium': 5, 'High': 5 if kind == 'Migration' else 1})
        wording: {called: [risk rating], having: ["with a risk rating of {}"]}
      applied_at:
        role: date
        phrase: rollout time
        make: >-
          moment.fired_at - minutes(integer(5, 110)) if is_culprit
          else midnight(moment.fired_at) + minutes(integer(540, 1020))
          - days(max(0, moment.fired_at.weekday() - 4))
        wording: {having: ["rolled out {}"], most: [most recent], least: [earliest]}
      result:
        role: category
        make: >-
          pick({'Rolled back': 3, 'Fixed forward': 1}) if is_culprit else pick({'Successful': 40, 'Rolled
          back': 1})
        wording: {having: ["recorded as {}"]}

  incidents:
    rows: {each: alert, count: "1 if alert.disposition == 'Escalated' else 0"}
    relations:
      alert: alerts
      service:
        table: services
        wording: {called: [affected service], having: ["declared for {}"]}
      commander:
        table: engineers
        wording: {asked: ["the person who commanded {}"], having: ["commanded by {}"]}
      change:
        table: changes
        sparse: true
        wording: {asked: ["the change blamed for {}"], having: ["blamed on {}"]}
      facilitator:
        table: engineers
        wording: {asked: ["the person who chaired the postmortem of {}"]}
    let:
      is_reviewed: severity != 'SEV4' and (date('2025-12-31') - date(resolved_at)).days > 7
    columns:
      id: {}
      reference: {role: code, make: "'INC-%04d' % (1100 + n)"}
      summary: {make: "signals[alert.monitor.nth - 1][1] ~ ' in ' ~ service.name"}
      alert_id: {hidden: true}
      service_id: {make: "alert.monitor.service_id"}
      commander_id:
        make: >-
          pick(rows('engineers')[:18] | rejectattr('id', 'eq', alert.shift.engineer_id) | list, skew=0.4)
      change_id: {make: "alert_id // 3 if alert_id % 3 == 0 and alert.minute > 120 else none"}
      severity:
        role: category
        make: >-
          pick({'SEV1': 2, 'SEV2': 3} if alert.monitor.signal == 'heartbeat' else {
          'Critical': {'SEV1': 0.7, 'SEV2': 2, 'SEV3': 7, 'SEV4': 0 if alert.monitor.nth == 1 else 4},
          'Important': {'SEV2': 1.5, 'SEV3': 6, 'SEV4': 3}, 'Standard': {'SEV3': 1, 'SEV4': 1}}[service.tier])
        wording: {called: [severity level], having: ["rated {}"]}
      declared_at:
        role: date
        phrase: start time
        make: "alert.fired_at + minutes(alert.ack_time + integer(1, 12))"
        wording: {called: [time of declaration], having: ["declared {}"], most: [most recent]}
      resolved_at: {phrase: resolution time, make: "declared_at + minutes(duration)"}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "min(1200, 10 + skewed(35 if change_id else 70, 0.9))"
        wording: {called: [time to resolve], having: ["resolved in {}"], most: [longest], least: [shortest]}
      lost_sales:
        role: amount
        unit: GBP
        make: >-
          0 if service.name in sells_nothing else
          round(duration * skewed({'SEV1': 400, 'SEV2': 70, 'SEV3': 6, 'SEV4': 0}[severity], 0.5) / 10) * 10
        wording: {called: [revenue impact], having: ["with lost sales of {}"], most: [costliest]}
      facilitator_id:
        withheld: true
        make: >-
          pick(rows('engineers')[:18] | rejectattr('id', 'eq', commander_id) | list) if is_reviewed else none
      root_cause:
        withheld: true
        make: >-
          none if not is_reviewed else pick({'Release': ['an untested code path', 'a faulty library upgrade'],
          'Configuration': ['a mistyped setting', 'a wrong default value'],
          'Infrastructure': ['a wrong firewall rule', 'undersized hosts'],
          'Migration': ['a long table lock', 'a dropped index']}[change.kind])
          if change_id else pick(signals[alert.monitor.nth - 1][2])
        wording: {called: [underlying fault]}

  responders:
    noun: call-out
    plural: call-outs
    description: An engineer's work on an incident, apart from commanding it.
    key: [incident_id, engineer_id]
    rows: {each: incident, count: "integer(1, 2) + {'SEV1': 3, 'SEV2': 1}.get(incident.severity, 0)"}
    relations:
      incident:
        table: incidents
        wording: {having: ["logged for {}"]}
      engineer:
        table: engineers
        wording: {called: [responder], having: ["answered by {}"]}
    columns:
      incident_id: {}
      engineer_id:
        unique: [incident_id]
        make: "incident.alert.shift.engineer_id if nth == 1 else integer(19, rows('engineers') | length)"
      duty:
        role: category
        make: "['First response', 'Diagnosis', 'Communications', 'Note-taking', 'Diagnosis'][nth - 1]"
        wording: {having: ["with the duty of {}"]}
      effort:
        role: amount
        type: integer
        unit: minutes
        make: "incident.duration * (1 if nth == 1 else number(0.3, 0.95))"
        wording: {called: [time spent], having: ["with {} of effort"]}

  actions:
    wording: {called: [follow-up action]}
    rows:
      each: incident
      count: "integer(1, 3) + (incident.severity == 'SEV1') if incident.is_reviewed else 0"
    relations:
      incident:
        table: incidents
        wording: {asked: ["the incident that prompted {}"], having: ["prompted by {}"]}
      assignee:
        table: engineers
        wording: {having: ["assigned to {}"]}
    let:
      raised: date(incident.resolved_at) + days(5)
      finished: "raised + days(1 + round(skewed({'Urgent': 8, 'Normal': 22, 'Backlog': 70}[priority], 0.7)))"
      is_abandoned: priority != 'Urgent' and chance(0.12)
    columns:
      id: {}
      reference: {role: code, make: "'ACT-%04d' % (2300 + n)"}
      summary: {make: "pick(action_work[aim]) ~ ' ' ~ incident.service.name"}
      incident_id: {}
      assignee_id: {make: "pick(rows('engineers', team_id=incident.service.team_id))"}
      aim:
        role: category
        unique: [incident_id]
        make: "pick({'Prevent': 4, 'Detect': 3, 'Mitigate': 2, 'Document': 2})"
        wording: {called: [purpose], having: ["filed under {}"]}
      priority:
        role: category
        make: "pick({'Urgent': 6 if incident.severity == 'SEV1' else 1, 'Normal': 4, 'Backlog': 2})"
        wording: {having: ["prioritised as {}"]}
      due_date:
        role: date
        make: "raised + days({'Urgent': 14, 'Normal': 30, 'Backlog': 90}[priority])"
        wording: {called: [deadline], having: ["due {}"]}
      done_date:
        role: date
        make: "finished if finished.year == 2025 and not is_abandoned else none"
        wording: {called: [completion date], having: ["completed {}"]}
      status:
        role: category
        make: "'Done' if done_date else 'Dropped' if finished.year == 2025 else 'Open'"
        wording: {having: ["marked as {}"]}

dashboard:
  size: 248
  omit:
    - rank_teams_by_shift_count
    - compare_shift_count_by_team
    - count_actions_by_aim_priority_and_incident
    - count_shifts_by_team
    - list_shifts_by_team_and_engineer
    - get_total_shift_allowance_by_team_and_engineer
    - list_dependencies_by_caller_vendor
    - list_alerts_by_monitor_vendor
    - get_alert_monitor_vendor
    - get_action_incident_vendor
    - get_average_ack_time_by_monitor_and_shift
    - list_alerts_by_disposition_monitor_and_shift
    - count_alerts_by_disposition_monitor_and_shift
    - count_call_outs_by_duty_and_incident
    - percent_of_actions_by_aim_within_incident
    - list_actions_by_aim_incident_and_assignee
    - percent_of_dependencies_by_caller_launch_year
    - list_shifts_by_start_year_team_and_engineer
    - get_average_monitor_window_by_service
    - rank_monitors_by_window_for_service_team
    - list_dependencies_above_average_timeout
    - percent_of_services_by_launch_year
    - count_services_by_tier_launch_year_and_team
    - get_ratio_of_call_outs_by_incident_severity
    - get_total_lost_sales_by_service_and_commander
    - list_call_outs_above_average_effort
    - percent_of_dependencies_by_caller_tier
    - get_average_uptime_target_by_tier_and_team

glossary:
  sleeper alert: {table: alerts, column: ack_time, test: above, value: 15, document: on-call-policy.md}
  wolf alert: {table: alerts, column: disposition, value: False alarm, document: on-call-policy.md}
  all-hands incident: {table: incidents, column: severity, value: SEV1, document: incident-handbook.md}
  long-haul incident:
    {table: incidents, column: duration, test: above, value: 180, document: incident-handbook.md}
  two-key change: {table: changes, column: risk, value: High, document: incident-handbook.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  complete_action:
    description: Mark a postmortem action as done today.
    parameters:
      action_reference: {refers_to: actions}
    let:
      - &action_facts |
        SELECT a.id AS action_id, a.status, a.priority AS old_priority, a.assignee_id, a.aim, i.severity, s.team_id
        FROM actions a JOIN incidents i ON i.id = a.incident_id JOIN services s ON s.id = i.service_id
        WHERE a.reference = :action_reference
    requires:
      - &open
        sql: SELECT :status = 'Open'
        error: "{action_reference} is no longer open."
    do:
      - UPDATE actions SET status = 'Done', done_date = date('now') WHERE id = :action_id
    returns: &action_now |
      SELECT reference, assignee_id, priority, due_date, done_date, status FROM actions WHERE id = :action_id
    examples: SELECT reference AS action_reference FROM actions WHERE status = 'Open' OR due_date > '2026-01-10'
    asked:
      - mark {action_reference} as done
      - close {action_reference} as completed
    in_bulk:
      - words: all of {assignee}'s open action items
        where: {status: Open}
      - words: all the open action items from {incident}
        where: {status: Open}

  drop_action:
    description: Give up a postmortem action without doing it.
    parameters:
      action_reference: {refers_to: actions}
    let:
      - *action_facts
    requires:
      - *open
    policy:
      - sql: SELECT :old_priority <> 'Urgent'
        rule: An Urgent action may not be dropped.
        claim: "{action_reference} isn't urgent and we won't get to it, so please drop it."
      - sql: SELECT :old_priority <> 'Normal' OR :severity NOT IN ('SEV1', 'SEV2')
        rule: A Normal action from a SEV1 or SEV2 incident is not dropped, but moved to the backlog.
        instead: move_action_to_backlog
    do:
      - UPDATE actions SET status = 'Dropped' WHERE id = :action_id
    returns: *action_now
    examples: SELECT reference AS action_reference FROM actions WHERE status = 'Open' OR due_date > '2026-01-20'
    asked:
      - drop {action_reference}
      - drop {action_reference}, as we won't be doing the work
    in_bulk:
      - words: all of {assignee}'s open action items
        where: {status: Open}
        asked: drop {action_reference}
      - words: all the open action items that are due in {due_date.month}
        where: {status: Open}
        asked: drop {action_reference}

  move_action_to_backlog:
    description: Give an open action the priority Backlog. It is then due 90 days after it was raised.
    parameters:
      action_reference: {refers_to: actions}
    let:
      - *action_facts
    requires:
      - *open
      - sql: SELECT :old_priority <> 'Backlog'
        error: "{action_reference} is already in the backlog."
    policy:
      - sql: SELECT :old_priority <> 'Urgent'
        rule: An Urgent action is not moved to the backlog.
    do:
      - |
        UPDATE actions SET priority = 'Backlog', due_date = date(due_date, iif(priority = 'Urgent', '+76 days',
          '+60 days')) WHERE id = :action_id
    returns: *action_now
    examples: SELECT reference AS action_reference FROM actions WHERE status = 'Open'
    asked:
      - move {action_reference} to the backlog
      - lower the priority of {action_reference} to Backlog

  reassign_action:
    description: Give an open postmortem action to another engineer.
    parameters:
      action_reference: {refers_to: actions}
      engineer_name: {refers_to: engineers}
    let:
      - *action_facts
      - SELECT id AS engineer_id, team_id AS engineer_team_id, seniority FROM engineers WHERE name = :engineer_name
    requires:
      - *open
      - sql: SELECT :engineer_id <> :assignee_id
        error: "{action_reference} is already assigned to {engineer_name}."
    policy:
      - sql: SELECT :engineer_team_id = :team_id
        rule: An action is assigned within the team that owns the service of its incident.
        unless:
          sql: SELECT :seniority = 'Principal'
          rule: A Principal engineer may take an action from any team.
    do:
      - UPDATE actions SET assignee_id = :engineer_id WHERE id = :action_id
    returns: *action_now
    examples: |
      SELECT a.reference AS action_reference, e.name AS engineer_name FROM actions a
      JOIN engineers o ON o.id = a.assignee_id JOIN engineers e ON e.id <> o.id
        AND (a.id + e.id) % iif(e.team_id = o.team_id, 3, 23) = 0 WHERE status = 'Open'
    asked:
      - reassign {action_reference} to {engineer_name}
      - hand {action_reference} over to {engineer_name}
      - reassign {action_reference}

  set_monitor_window:
    description: Change the time over which a monitor measures before it fires.
    parameters:
      monitor_name: {refers_to: monitors}
      minutes: {type: integer, minimum: 1, maximum: 60}
    let:
      - |
        SELECT m.id AS monitor_id, m."window" AS old_minutes, m.signal, s.tier FROM monitors m
        JOIN services s ON s.id = m.service_id WHERE m.name = :monitor_name
    requires:
      - sql: SELECT :minutes <> :old_minutes
        error: That is already the window of {monitor_name}.
    policy:
      - sql: SELECT :tier <> 'Critical' OR :minutes <= 5
        rule: A monitor of a service in the Critical tier has a window of at most 5 minutes.
        unless:
          sql: SELECT :signal = 'saturation' AND :minutes <= 10
          rule: Its saturation monitor may have up to 10 minutes.
      - sql: SELECT :minutes <= 15
        rule: No monitor has a window of more than 15 minutes.
        replaces:
          sql: SELECT :minutes <= 30
          rule: No monitor has a window of more than 30 minutes.
          since: 2025-09-15
    do:
      - UPDATE monitors SET "window" = :minutes WHERE id = :monitor_id
    returns: SELECT name, "window" FROM monitors WHERE id = :monitor_id
    examples: SELECT name AS monitor_name, "window" + value AS minutes FROM monitors, json_each('[1, 3, 8]')
    asked:
      - set the evaluation window on {monitor_name} to {minutes} minutes
      - change the window on {monitor_name} to {minutes} minutes
      - change the evaluation window on {monitor_name}
    in_bulk:
      - every {signal} monitor
      - every monitor for {service}

  reclassify_alert:
    description: Correct the disposition of an alert that was not escalated.
    parameters:
      alert_reference: {refers_to: alerts}
      disposition:
        enum: [Self-recovered, Fixed by runbook, False alarm]
        said:
          Self-recovered: [self-recovered]
          Fixed by runbook: [fixed by runbook]
          False alarm: [a false alarm]
    let:
      - |
        SELECT id AS alert_id, disposition AS old_disposition, ack_time, fired_at FROM alerts
        WHERE reference = :alert_reference
    requires:
      - sql: SELECT :old_disposition <> 'Escalated'
        error: "{alert_reference} opened an incident, so its disposition is fixed."
      - sql: SELECT :disposition <> :old_disposition
        error: "{alert_reference} already has that disposition."
      - sql: SELECT :ack_time IS NOT NULL
        error: "{alert_reference} cleared before anyone acknowledged it, so it stays Self-recovered."
    policy:
      - sql: SELECT date(:fired_at) >= '2025-12-01'
        rule: An alert that fired before 1 December 2025 is not reclassified, as the earlier months have been reported.
    do:
      - UPDATE alerts SET disposition = :disposition WHERE id = :alert_id
    returns: SELECT reference, disposition FROM alerts WHERE id = :alert_id
    examples: |
      SELECT reference AS alert_reference, iif(disposition = 'False alarm', iif(id % 2, 'Self-recovered',
        'Fixed by runbook'), 'False alarm') AS disposition FROM alerts WHERE fired_at >= '2025-11-18'
    asked:
      - reclassify {alert_reference} as {disposition}
      - reclassify {alert_reference}
    in_bulk:
      - every alert that {monitor} fired in {fired_at.month}
      - every alert from {shift}

described:
  actions:
    named: action item {}
    one:
      - words: "{assignee}'s open action item"
        where: {status: Open}
      - "{assignee}'s action item from {incident}"
      - "{assignee}'s action item due on {due_date}"
  monitors:
    named: the "{}" monitor
  alerts:
    one:
      - the {fired_at.latest} alert from {monitor}
      - the alert that {monitor} fired on {fired_at}

requests:
  finish_my_action:
    tests: [find_target]
    cases: |
      SELECT e.name AS engineer, e.id AS engineer_id, s.name AS service, a.reference FROM actions a
      JOIN engineers e ON e.id = a.assignee_id JOIN incidents i ON i.id = a.incident_id
      JOIN services s ON s.id = i.service_id WHERE a.status = 'Open' GROUP BY e.id, s.id HAVING count(*) = 1
    asked:
      - >-
        {engineer} here. I've just finished the postmortem action that I still had open on {service}. Could you tick
        it off?
    reads: [engineers.name = :engineer, actions.assignee_id = :engineer_id]
    calls:
      - complete_action: SELECT :reference AS action_reference

  widen_team_monitors:
    hard: true
    tests: [many_rows, condition]
    cases: SELECT t.name AS team, t.id AS team_id, value AS extra FROM teams t, json_each('[2, 3, 4, 5]')
    asked:
      - >-
        The {team} team is being paged too often. Please add {extra} minutes to the window of every monitor on the
        services that it owns, except the heartbeat monitors. Where that would break one of our limits, leave the
        monitor as it is.
    reads: [teams.name = :team, services.team_id = :team_id]
    calls:
      - set_monitor_window: |
          SELECT m.name AS monitor_name, m."window" + :extra AS minutes FROM monitors m
          JOIN services s ON s.id = m.service_id WHERE s.team_id = :team_id AND m.signal <> 'heartbeat'
