version: 1
catalogue: 1
title: Bicycle factory
topic: manufacturing
description: >-
  The bills of materials, routings and shop-floor records of Harrowgill Cycles, a fictional bicycle maker, in
  2024 and 2025.
dashboard:
  size: 262
  omit:
    - percent_of_stock_level_by_family
    - list_parts_by_family_and_bought_in_flag
    - get_total_extended_cost
    - list_bom_lines_by_parent_and_child
    - list_bom_lines_above_average_quantity
    - list_bom_lines_above_average_extended_cost
    - percent_of_bom_lines_by_parent_family
    - percent_of_steps_by_operation_within_part
    - list_steps_by_operation_part_and_work_centre
    - count_steps_by_operation_part_and_work_centre
    - get_average_setup_time_by_part_and_work_centre
    - percent_of_steps_by_part_family
    - get_total_good_output_by_priority_and_status
    - list_job_cards_by_work_order_and_step_part
    - list_job_cards_by_work_order_step_and_operator
    - count_job_cards_by_work_order_step_and_operator
    - count_job_cards_by_work_order_and_step_part
    - get_total_labour_time_by_work_order_and_step
    - percent_of_job_cards_by_work_order_status
    - rank_work_orders_by_job_card_count
    - compare_job_card_count_by_work_order
    - rank_job_cards_by_scrap_ticket_count
    - count_scrap_tickets_by_job_card
    - compare_scrap_ticket_count_by_job_card
    - rank_work_orders_by_inspection_count
    - count_inspections_by_work_order
    - percent_of_inspections_by_inspector_job
    - compare_inspection_count_by_work_order
    - percent_of_inspections_by_inspector_shift
    - get_total_blemish_count_by_result_and_inspector
    - rank_inspections_by_sample_size_for_inspector
    - percent_of_machines_by_install_year
    - rank_children_by_bom_line_count
    - get_average_bom_line_quantity_by_child
    - percent_of_bom_lines_by_child_family
    - count_steps_by_part_and_work_centre
    - get_job_card_with_max_good_quantity_by_step
    - rank_job_cards_by_good_quantity_for_step_part
    - get_ratio_of_machines_by_work_centre_department
    - get_ratio_of_parts_by_family
    - count_machines_by_install_year_and_work_centre
    - percent_of_job_cards_by_work_order_priority
    - get_average_standard_cost
    - get_average_good_quantity_by_work_order_part
    - percent_of_work_centres_by_department

constants:
  # Dates are counted in working days from this Monday, so that none falls at a weekend.
  first_monday: 2024-01-01
  last_working_day: 522
  # What goes into one of each made part.
  structure:
    WF-110: {TU-101: 1, FF-105: 1, FF-106: 2, FF-107: 8}
    WF-120: {TU-102: 1, FF-105: 1, FF-106: 2, FF-107: 12}
    WF-130: {TU-103: 1, FF-108: 1, FF-109: 2, FF-107: 6}
    WF-140: {TU-104: 1, FF-108: 1, FF-109: 2, FF-107: 4}
    FS-210: {WF-110: 1, FK-201: 1, BE-204: 1, DC-205: 1}
    FS-220: {WF-120: 1, FK-202: 1, BE-204: 1, DC-205: 1}
    FS-230: {WF-130: 1, FK-202: 1, BE-204: 1, DC-205: 1}
    FS-240: {WF-140: 1, FK-203: 1, BE-204: 1, DC-205: 2}
    WS-310: {RM-301: 2, HB-304: 1, HB-305: 1, SP-307: 56, TY-308: 2}
    WS-320: {RM-302: 2, HB-306: 1, HB-305: 1, SP-307: 72, TY-309: 2}
    WS-330: {RM-303: 2, HB-304: 1, HB-305: 1, SP-307: 64, TY-310: 2}
    CP-410: {HA-401: 1, HA-403: 1, BR-404: 2, HA-406: 1}
    CP-420: {HA-402: 1, HA-403: 1, BR-405: 2, HA-407: 2}
    BK-910: {FS-210: 1, WS-310: 1, CP-410: 1, DT-501: 1, SE-601: 1, SE-603: 1}
    BK-915: {FS-210: 1, WS-310: 1, CP-420: 1, DT-503: 1, SE-602: 1, SE-603: 1, AC-702: 2}
    BK-920: {FS-220: 1, WS-320: 1, CP-410: 1, DT-501: 1, SE-602: 1, SE-603: 1, AC-701: 1, AC-702: 2}
    BK-925:
      {FS-220: 1, WS-320: 1, CP-420: 1, DT-502: 1, DT-504: 1, DT-505: 1, SE-602: 1, SE-603: 1, AC-701: 1}
    BK-930: {FS-230: 1, WS-310: 1, CP-410: 1, DT-501: 1, SE-601: 1, SE-603: 1}
    BK-935: {FS-230: 1, WS-320: 1, CP-420: 1, DT-502: 1, SE-602: 1, SE-603: 1, AC-701: 1, AC-702: 2}
    BK-940: {FS-240: 1, WS-330: 1, CP-420: 1, DT-502: 1, SE-601: 1, SE-603: 1}
    BK-945: {FS-240: 1, WS-330: 1, CP-420: 1, DT-502: 1, DT-504: 1, DT-505: 1, SE-601: 1, SE-603: 1}
  # Each step is an operation, its work centre and the usual minutes for a unit.
  routings:
    Frame: [[Tube cutting, 1, 9], [Welding, 2, 38], [Reaming, 3, 8], [Alignment, 3, 6]]
    Frameset: [[Shot blasting, 4, 6], [Powder coating, 5, 14], [Headset fitting, 7, 7]]
    Wheelset: [[Lacing, 6, 16], [Truing, 6, 12], [Tyre fitting, 7, 5]]
    Cockpit: [[Lever fitting, 7, 8], [Brake bleeding, 7, 11]]
    Bicycle: [[Final assembly, 8, 34], [Gear indexing, 8, 9], [Boxing, 9, 7]]
  # Each is a kind of machine, its operation and its work centre.
  machine_kinds:
    - [Tube laser, Tube cutting, 1]
    - [TIG welder, Welding, 2]
    - [Reaming mill, Reaming, 3]
    - [Alignment table, Alignment, 3]
    - [Blast cabinet, Shot blasting, 4]
    - [Powder booth, Powder coating, 5]
    - [Lacing machine, Lacing, 6]
    - [Truing robot, Truing, 6]
    - [Bearing press, Headset fitting, 7]
    - [Tyre mounter, Tyre fitting, 7]
    - [Torque station, Lever fitting, 7]
    - [Vacuum bleeder, Brake bleeding, 7]
    - [Build carousel, Final assembly, 8]
    - [Shift tester, Gear indexing, 8]
    - [Carton sealer, Boxing, 9]
  defects_by_operation:
    Tube cutting: [Wrong length, Dent]
    Welding: [Porous weld, Burn-through, Distortion]
    Reaming: [Oversize bore, Stripped thread]
    Alignment: [Distortion, Crack]
    Shot blasting: [Dent]
    Powder coating: [Paint blister, Dent]
    Headset fitting: [Crack, Oversize bore]
    Lacing: [Stripped thread, Dent]
    Truing: [Distortion, Crack]
    Tyre fitting: [Dent]
    Lever fitting: [Stripped thread, Crack]
    Brake bleeding: [Fluid leak]
    Final assembly: [Stripped thread, Crack, Dent]
    Gear indexing: [Stripped thread]
    Boxing: [Dent]
  code_words: [Amber, Copper, Frosty, Hollow, Midnight, Paper, Rapid, Silent, Velvet, Wild]
  creatures: [Badger, Curlew, Ferret, Hare, Lapwing, Marten, Otter, Pipit, Stoat, Wagtail]

tables:
  suppliers:
    wording: {called: [vendor]}
    rows:
      - [Aldermoor Tube Mills, Sheffield, United Kingdom]
      - [Fonderia Valtrezza, Brescia, Italy]
      - [Chengfeld Forks, Taichung, Taiwan]
      - [Kugelwerk Ostheim, Schweinfurt, Germany]
      - [Inkwell Transfers, Leicester, United Kingdom]
      - [Aros do Vouga, Aveiro, Portugal]
      - [Tenryo Precision, Sakai, Japan]
      - [Gomma Lariana, Como, Italy]
      - [Hsinmark Components, Changhua, Taiwan]
      - [Bremstal Hydraulik, Stuttgart, Germany]
      - [Voltenau Antriebe, Reutlingen, Germany]
      - [Pellam Saddlery, Walsall, United Kingdom]
    relations:
      auditor: {table: employees, wording: {asked: ["the person who audited {}"], having: ["audited by {}"]}}
    columns:
      id: {}
      name: {role: name}
      city: {role: detail}
      country:
        role: category
        wording:
          called: [home country]
          asked: ["the country in which {} is based"]
          having: ["based in {}"]
      lead_time:
        role: measure
        type: integer
        unit: days
        make: "integer(9, 16) * 7 if country in ['Taiwan', 'Japan'] else integer(2, 7) * 7"
        wording:
          called: [delivery time]
          having: ["with a delivery time of {}"]
          most: [slowest-delivering]
          least: [fastest-delivering]
      auditor_id: {withheld: true, make: "pick(rows('employees', job='Inspector'))"}
      payment_terms:
        withheld: true
        make: "pick(['30 days net', '45 days net', '60 days net', '30 days end of month'])"
        wording: {asked: ["the terms on which we pay {}"]}

  work_centres:
    wording: {called: [production cell]}
    rows:
      - [Tube Shop, Fabrication, 46]
      - [Weld Bay, Fabrication, 58]
      - [Machine Shop, Fabrication, 54]
      - [Blast Room, Finishing, 41]
      - [Paint Line, Finishing, 62]
      - [Wheel Room, Assembly, 39]
      - [Bench Row, Assembly, 34]
      - [Main Track, Assembly, 37]
      - [Packing Dock, Assembly, 28]
    relations:
      safety_rep:
        table: employees
        wording: {called: [safety representative], asked: ["the person who speaks on safety for {}"]}
    columns:
      id: {}
      name: {role: name}
      department: {role: category, wording: {called: [division], having: ["in the {} division"]}}
      hourly_rate:
        role: measure
        unit: GBP
        wording: {called: [charge per hour], having: ["with a charge per hour of {}"]}
      safety_rep_id: {withheld: true, make: "pick(rows('employees', home_centre_id=id))"}

  machines:
    wording: {called: [production machine]}
    rows: 36
    relations:
      work_centre:
        table: work_centres
        wording: {asked: ["the production cell that houses {}"], having: ["housed in {}"]}
      keeper:
        table: employees
        wording: {asked: ["the person who looks after {}"], having: ["looked after by {}"]}
    let:
      kind: "machine_kinds[(n - 1) % 15]"
      performs: "kind[1]"
    columns:
      id: {}
      name: {role: name, make: "kind[0] ~ ' ' ~ ((n - 1) // 15 + 1)"}
      work_centre_id: {make: "kind[2]"}
      install_year:
        role: year
        make: "integer(2006, 2023)"
        wording: {called: [year of installation], having: ["installed {}"], most: [newest], least: [oldest]}
      purchase_price:
        role: amount
        type: integer
        unit: GBP
        make: "round(work_centre.hourly_rate ** 3 * number(0.1, 0.6) / 500) * 500"
        wording:
          called: [purchase cost]
          having: ["bought for {}"]
          most: [most expensive]
          least: [cheapest]
      keeper_id: {withheld: true, make: "pick(rows('employees', home_centre_id=work_centre_id))"}
      builder:
        withheld: true
        make: "pick(['Rothwald Maschinenbau', 'Kestner and Pike', 'Officine Brenzano', 'Maasdijk Machines'])"
        wording: {called: [manufacturer], asked: ["the firm that built {}"]}

  employees:
    wording: {called: [staff member, worker], person: true}
    rows: 84
    relations:
      home_centre:
        table: work_centres
        sparse: true
        wording:
          called: [home production cell]
          asked: ["the production cell where {} is based"]
          having: ["based in {}"]
      training_centre:
        table: work_centres
        wording: {asked: ["the production cell where {} was first trained"], having: ["first trained in {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      job:
        role: category
        make: "['Planner', 'Inspector', 'Designer'][n % 3] if n > 27 and n % 4 == 0 else 'Operator'"
        wording: {called: [job title], having: ["employed as {}"]}
      home_centre_id: {make: "(n - 1) % 9 + 1 if job == 'Operator' else none"}
      shift:
        role: category
        make: "pick({'Early': 3, 'Late': 2}) if job == 'Operator' else 'Day'"
        wording: {called: [shift pattern], having: ["on the {} shift"]}
      hire_date:
        role: date
        make: "day('2003-01-06', '2018-12-14' if job == 'Designer' else '2023-11-30')"
        wording:
          called: [joining date]
          asked: ["the day on which {} joined us"]
          having: ["recruited {}"]
          most: [most recently recruited]
          least: [longest-serving]
      training_centre_id: {withheld: true, make: "pick(rows('work_centres'))"}
      college:
        withheld: true
        make: >-
          pick(['Wharfeside College', 'Calder Vale Technical Institute', 'Northmoor Skills Academy',
          'Aire Valley Polytechnic'])
        wording: {asked: ["the college that {} attended"]}

  parts:
    wording: {called: [stock item]}
    # A part comes after all that go into it, so that its cost can be rolled up from theirs.
    rows:
      - [TU-101, Steel road tube set, Frame stock, 1, 64]
      - [TU-102, Steel touring tube set, Frame stock, 1, 58]
      - [TU-103, Alloy road tube set, Frame stock, 1, 41]
      - [TU-104, Alloy trail tube set, Frame stock, 1, 49]
      - [FF-105, Steel crank shell, Frame stock, 2, 6.8]
      - [FF-106, Cast steel dropout, Frame stock, 2, 5.4]
      - [FF-107, Threaded frame boss, Frame stock, 2, 0.35]
      - [FF-108, Alloy crank shell, Frame stock, 2, 5.1]
      - [FF-109, Forged alloy dropout, Frame stock, 2, 4.6]
      - [FK-201, Carbon road fork, Steering, 3, 82]
      - [FK-202, Rigid chromoly fork, Steering, 3, 31]
      - [FK-203, Air suspension fork, Steering, 3, 168]
      - [BE-204, Sealed headset, Steering, 4, 12.5]
      - [DC-205, Decal sheet, Accessory, 5, 2.9]
      - [RM-301, Narrow road rim, Wheel stock, 6, 17.4]
      - [RM-302, Eyeleted touring rim, Wheel stock, 6, 14.2]
      - [RM-303, Wide trail rim, Wheel stock, 6, 21]
      - [HB-304, Front disc hub, Wheel stock, 4, 13.6]
      - [HB-305, Rear cassette hub, Wheel stock, 4, 27.5]
      - [HB-306, Dynamo hub, Wheel stock, 4, 44]
      - [SP-307, Butted spoke, Wheel stock, 6, 0.28]
      - [TY-308, Slick road tyre, Wheel stock, 8, 13.9]
      - [TY-309, Belted touring tyre, Wheel stock, 8, 15.2]
      - [TY-310, Knobbly trail tyre, Wheel stock, 8, 19.8]
      - [HA-401, Drop handlebar, Steering, 9, 14.5]
      - [HA-402, Riser handlebar, Steering, 9, 9.7]
      - [HA-403, Four-bolt stem, Steering, 9, 8.3]
      - [BR-404, Road disc brake, Brake, 10, 47]
      - [BR-405, Flat-bar disc brake, Brake, 10, 29]
      - [HA-406, Cork bar tape, Accessory, 12, 3.8]
      - [HA-407, Lock-on grip, Accessory, 9, 2.1]
      - [DT-501, Double-ring groupset, Drivetrain, 7, 186]
      - [DT-502, Single-ring groupset, Drivetrain, 7, 124]
      - [DT-503, Eight-speed groupset, Drivetrain, 7, 63]
      - [DT-504, Mid-drive motor, Drivetrain, 11, 392]
      - [DT-505, Down-tube battery, Drivetrain, 11, 284]
      - [SE-601, Racing saddle, Seating, 12, 18.6]
      - [SE-602, Leather saddle, Seating, 12, 39]
      - [SE-603, Alloy seatpost, Seating, 9, 7.9]
      - [AC-701, Rear carrier, Accessory, 9, 16.4]
      - [AC-702, Full-length mudguard, Accessory, 9, 5.6]
      - [WF-110, Steel road frame, Frame, null, null]
      - [WF-120, Steel touring frame, Frame, null, null]
      - [WF-130, Alloy road frame, Frame, null, null]
      - [WF-140, Alloy trail frame, Frame, null, null]
      - [FS-210, Swaledale frameset, Frameset, null, null]
      - [FS-220, Drover frameset, Frameset, null, null]
      - [FS-230, Ginnel frameset, Frameset, null, null]
      - [FS-240, Gritstone frameset, Frameset, null, null]
      - [WS-310, Road wheelset, Wheelset, null, null]
      - [WS-320, Touring wheelset, Wheelset, null, null]
      - [WS-330, Trail wheelset, Wheelset, null, null]
      - [CP-410, Drop-bar cockpit, Cockpit, null, null]
      - [CP-420, Flat-bar cockpit, Cockpit, null, null]
      - [BK-910, Swaledale Audax, Bicycle, null, null]
      - [BK-915, Swaledale Town, Bicycle, null, null]
      - [BK-920, Drover Expedition, Bicycle, null, null]
      - [BK-925, Drover Electric, Bicycle, null, null]
      - [BK-930, Ginnel Sport, Bicycle, null, null]
      - [BK-935, Ginnel Commuter, Bicycle, null, null]
      - [BK-940, Gritstone Hardtail, Bicycle, null, null]
      - [BK-945, Gritstone Electric, Bicycle, null, null]
    relations:
      supplier:
        table: suppliers
        sparse: true
        wording:
          called: [regular vendor]
          asked: ["the vendor that regularly supplies {}"]
          having: ["regularly supplied by {}"]
      second_source:
        table: suppliers
        wording: {called: [fallback vendor], asked: ["the vendor held in reserve for {}"]}
      designer:
        table: employees
        wording: {asked: ["the person who designed {}"], having: ["designed by {}"]}
    columns:
      id: {}
      part_number: {role: code, wording: {called: [catalogue number]}}
      name: {role: name}
      family: {role: category, wording: {called: [product group], having: ["in the {} product group"]}}
      supplier_id: {}
      bought_price: {type: number, hidden: true}
      is_bought_in: {role: flag, make: "supplier_id is not none"}
      standard_cost:
        role: measure
        unit: GBP
        make: >-
          bought_price or round(rows('bom_lines', parent_id=id) | sum(attribute='extended_cost') +
          rows('routing_steps', part_id=id) | sum(attribute='labour'), 2)
        wording:
          called: [unit cost]
          having: ["with a unit cost of {}"]
          most: [costliest]
          least: [cheapest]
      stock:
        role: amount
        type: integer
        phrase: stock level
        unit: units
        make: "integer(20, 120) * (round(30 / standard_cost) + 2 if is_bought_in else 1)"
        wording: {called: [quantity on hand], having: ["with {} on hand"], most: [best-stocked]}
      second_source_id:
        withheld: true
        make: "{3: 9, 4: 7, 6: 9, 7: 9, 9: 3, 10: 7, 11: 7, 12: 9}.get(supplier_id)"
      designer_id: {withheld: true, make: "none if is_bought_in else pick(rows('employees', job='Designer'))"}
      codename:
        withheld: true
        unique: true
        make: "none if is_bought_in else pick(code_words) ~ ' ' ~ pick(creatures)"
        wording: {called: [development name], asked: ["the name used during the development of {}"]}

  bom_lines:
    noun: BOM line
    wording: {called: [bill-of-materials line]}
    rows: {each: parent, count: "structure.get(parent.part_number, {}) | length"}
    key: [parent_id, child_id]
    relations:
      parent: {table: parts, wording: {called: [parent part], having: ["on the bill for {}"]}}
      child: {table: parts, wording: {called: [child part], having: ["with {} as the component"]}}
    let:
      entry: "(structure[parent.part_number].items() | list)[nth - 1]"
    columns:
      parent_id: {}
      child_id: {make: "rows('parts', part_number=entry[0])[0]"}
      position: {role: detail, type: integer, make: "nth * 10"}
      extended_cost:
        role: amount
        unit: GBP
        make: "round(quantity * child.standard_cost, 2)"
        wording: {called: [line value], having: ["worth {}"]}
      quantity: {role: measure, type: integer, make: "entry[1]", wording: {called: [quantity per assembly]}}

  routing_steps:
    noun: step
    wording: {called: [routing step, process step]}
    rows: {each: part, count: "routings.get(part.family, []) | length"}
    relations:
      part:
        table: parts
        wording:
          asked: ["the stock item whose routing includes {}"]
          having: ["on the routing of {}"]
      work_centre:
        table: work_centres
        wording: {asked: ["the production cell that performs {}"], having: ["performed in {}"]}
    let:
      plan: "routings[part.family][nth - 1]"
      labour: "run_time * work_centre.hourly_rate / 60"
    columns:
      id: {}
      code: {role: code, make: "part.part_number ~ '/' ~ nth * 10"}
      part_id: {}
      sequence: {role: detail, type: integer, phrase: sequence number, make: "nth * 10"}
      operation:
        role: category
        make: "plan[0]"
        wording: {called: [process], having: ["with {} as the operation"]}
      work_centre_id: {make: "plan[1]"}
      setup_time:
        role: measure
        type: integer
        unit: minutes
        make: "integer(2, 9) * 5"
        wording: {called: [changeover time], having: ["with a changeover of {}"]}
      run_time:
        role: measure
        unit: minutes
        make: "round(plan[2] * number(0.8, 1.25), 1)"
        wording: {called: [cycle time], having: ["with a cycle time of {}"]}

  work_orders:
    wording: {called: [production order, shop order]}
    rows: 900
    relations:
      part: {table: parts, wording: {asked: ["the stock item made on {}"], having: ["raised for {}"]}}
      planner:
        table: employees
        wording: {called: [scheduler], asked: ["the person who planned {}"], having: ["planned by {}"]}
    let:
      released: "1 + (n * (last_working_day - 1)) // (rows('work_orders') | length)"
      pace: "pick({1: 3, 2: 5, 3: 2, 5: 1})"
      step_count: "routings[part.family] | length"
      steps_done: "min(step_count, (last_working_day - released) // pace)"
      due: "released + step_count * 2 + integer(1, 4)"
    columns:
      id: {}
      number:
        role: code
        make: "'WO-%d-%05d' % (release_date.year % 100, 1000 + n)"
        wording: {called: [order number]}
      part_id: {make: "pick(rows('parts', family=pick(routings | list)), skew=0.5)"}
      planner_id: {make: "pick(rows('employees', job='Planner'), skew=0.4)"}
      quantity:
        role: amount
        type: integer
        unit: units
        make: "pick([20, 30, 40, 50, 60, 80], skew=0.4) + 10 * (season(release_date, 4) > 0.5)"
        wording: {called: [lot size], having: ["with a lot size of {}"]}
      priority:
        role: category
        make: "pick({'Normal': 14, 'High': 4, 'Rush': 1})"
        wording: {called: [urgency], having: ["given {} priority"]}
      release_date:
        role: date
        make: "first_monday + days(released // 5 * 7 + released % 5)"
        wording:
          called: [date of release]
          having: ["released {}"]
          most: [most recently released]
          least: [earliest-released]
      due_date:
        role: date
        make: "first_monday + days(due // 5 * 7 + due % 5)"
        wording: {called: [deadline], having: ["due {}"]}
      finish_date:
        role: date
        make: "rows('job_cards', work_order_id=id)[-1].work_date if steps_done == step_count else none"
        wording: {called: [completion date], having: ["finished {}"]}
      status:
        role: category
        make: "'Complete' if finish_date else 'In progress' if steps_done else 'Released'"
        wording: {called: [order status], having: ["marked {}"]}
      good_output:
        role: amount
        type: integer
        unit: units
        make: "rows('job_cards', work_order_id=id)[-1].good_units if finish_date else none"
        wording: {called: [finished quantity], having: ["with a finished quantity of {}"]}

  job_cards:
    wording: {called: [operation card]}
    rows: {each: work_order, count: "work_order.steps_done"}
    relations:
      work_order: {table: work_orders, wording: {having: ["booked to {}"]}}
      step: {table: routing_steps, wording: {having: ["completed for {}"]}}
      operator:
        table: employees
        wording: {asked: ["the person who signed {}"], having: ["signed by {}"]}
      machine: {table: machines, wording: {asked: ["the machine used for {}"], having: ["run on {}"]}}
    let:
      worked: "work_order.released + nth * work_order.pace"
      units_in: "previous.good_units if previous else work_order.quantity"
      lost: >-
        pick({1: 6, 2: 3, 3: 1, 4: 1}) if chance(0.3 if step.operation == 'Welding' else 0.01 if
        step.part.family == 'Bicycle' else 0.12) else 0
    columns:
      id: {}
      number: {role: code, make: "'JC-%06d' % (40000 + n)", wording: {called: [card number]}}
      work_order_id: {}
      step_id: {make: "rows('routing_steps', part_id=work_order.part_id)[nth - 1]"}
      operator_id: {make: "pick(rows('employees', home_centre_id=step.work_centre_id))"}
      machine_id: {make: "pick(rows('machines', performs=step.operation))"}
      work_date:
        role: date
        phrase: sign-off date
        make: "first_monday + days(worked // 5 * 7 + worked % 5)"
        wording: {having: ["signed off {}"], most: [most recently signed-off]}
      labour_time:
        role: amount
        unit: hours
        make: "round((step.setup_time + units_in * step.run_time * normal(1.04, 0.1, 0.8, 1.4)) / 60, 1)"
        wording: {called: [booked time], having: ["with {} booked"]}
      good_units:
        role: measure
        type: integer
        phrase: good quantity
        make: "units_in - lost"
        wording: {called: [number of good units], having: ["with {} good units"]}

  scrap_tickets:
    wording: {called: [write-off]}
    rows: {each: job_card, count: "1 if job_card.lost else 0"}
    relations:
      job_card: {table: job_cards, sparse: true, wording: {having: ["raised on {}"]}}
      part: {table: parts, wording: {asked: ["the stock item scrapped on {}"], having: ["recorded for {}"]}}
      investigator:
        table: employees
        wording: {asked: ["the person who investigated {}"], having: ["investigated by {}"]}
    columns:
      id: {}
      number: {role: code, make: "'SCR-%05d' % (2000 + n)", wording: {called: [ticket number]}}
      job_card_id: {}
      part_id: {make: "job_card.work_order.part_id"}
      scrap_date:
        role: date
        make: "job_card.work_date"
        wording: {called: [write-off date], having: ["raised {}"], most: [most recent]}
      defect:
        role: category
        make: "pick(defects_by_operation[job_card.step.operation], skew=0.5)"
        wording: {called: [flaw], having: ["with {} as the defect"]}
      quantity:
        role: amount
        type: integer
        unit: units
        make: "job_card.lost"
        wording: {called: [scrapped quantity], having: ["with {} scrapped"]}
      loss:
        role: amount
        unit: GBP
        make: "round(quantity * part.standard_cost, 2)"
        wording: {called: [value written off], having: ["worth {}"], most: [costliest]}
      investigator_id:
        withheld: true
        make: "pick(rows('employees', job='Inspector')) if loss > 300 else none"
      root_cause:
        withheld: true
        make: >-
          pick(['a worn fixture', 'an outdated drawing', 'faulty incoming material',
          'a skipped first-off check', 'a wrong machine setting']) if investigator_id else none
        wording: {called: [underlying cause]}

  inspections:
    wording: {called: [quality check]}
    rows: {each: work_order, count: "1 if work_order.finish_date else 0"}
    relations:
      work_order:
        table: work_orders
        sparse: true
        wording: {asked: ["the production order covered by {}"], having: ["recorded against {}"]}
      inspector:
        table: employees
        wording: {called: [examiner], asked: ["the person who carried out {}"], having: ["carried out by {}"]}
    columns:
      id: {}
      report_number: {role: code, make: "'QC-%05d' % (7000 + n)"}
      work_order_id: {}
      inspector_id: {make: "pick(rows('employees', job='Inspector'), skew=0.4)"}
      date:
        role: date
        make: "work_order.finish_date"
        wording: {called: [check date], having: ["carried out {}"], most: [most recent]}
      findings:
        role: amount
        type: integer
        phrase: blemish count
        make: "pick({0: 30, 1: 7, 2: 3, 3: 2, 4: 1})"
        wording: {called: [number of blemishes], having: ["with {} blemishes"]}
      sample_size:
        role: amount
        type: integer
        unit: units
        make: >-
          min(work_order.good_output, 13 if work_order.quantity > 50 else 8 if work_order.quantity > 25 else
          5)
        wording: {called: [number of units sampled], having: ["with {} sampled"]}
      result:
        role: category
        make: "'Pass' if findings == 0 else 'Concession' if findings < 3 else 'Rework'"
        wording: {called: [verdict], having: ["with a verdict of {}"]}

glossary:
  long run: {table: work_orders, column: quantity, test: above, value: 50, document: planning-handbook.md}
  red-folder order: {table: work_orders, column: priority, value: Rush, document: planning-handbook.md}
  cage part: {table: parts, column: standard_cost, test: above, value: 150, document: planning-handbook.md}
  board ticket: {table: scrap_tickets, column: loss, test: above, value: 500, document: quality-policy.md}
  yellow-tag inspection: {table: inspections, column: result, value: Concession, document: quality-policy.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  release_work_order:
    description: Release a work order today, at Normal priority, for a part that we make.
    parameters:
      part_number: {refers_to: parts.part_number}
      quantity: {type: integer, minimum: 1, maximum: 500, description: The number of units to make.}
      due_date: {type: date}
      planner_name: {refers_to: employees.name, description: The name of the planner.}
    let:
      - >-
        SELECT p.id AS part_id, p.is_bought_in, p.stock
        FROM parts p LEFT JOIN suppliers s ON s.id = p.supplier_id WHERE p.part_number = :part_number
      - SELECT id AS planner_id, job FROM employees WHERE name = :planner_name
    requires:
      - sql: SELECT NOT :is_bought_in
        error: "{part_number} is bought in, not made."
      - sql: SELECT :job = 'Planner'
        error: "{planner_name} is not a planner."
      - sql: SELECT :due_date > date('now')
        error: The due date must be after today.
    policy:
      - sql: SELECT :quantity <= 50 OR :due_date >= date('now', '+14 days')
        rule: A long run, one of more than 50 units, is due at least 14 days after the day of its release.
        replaces:
          sql: SELECT :quantity <= 50 OR :due_date >= date('now', '+21 days')
          rule: A long run, one of more than 50 units, is due at least 21 days after the day of its release.
          since: 2025-09-01
      - sql: SELECT :stock < 100
        rule: No work order is released for a part with 100 or more units in stock.
        claim: >-
          We're down to fewer than 100 of {part_number}. Please release a work order for {quantity} more, due
          on {due_date}, with {planner_name.bare} as planner.
    do:
      - >-
        INSERT INTO work_orders (number, part_id, planner_id, quantity, priority, release_date, due_date,
        status)
        VALUES ((SELECT printf('WO-25-%05d', 1001 + max(id)) FROM work_orders), :part_id, :planner_id,
        :quantity, 'Normal', date('now'), :due_date, 'Released') RETURNING id AS new_id
    returns: >-
      SELECT number, part_id, planner_id, quantity, priority, release_date, due_date, status FROM work_orders
      WHERE id = :new_id
    examples: >-
      SELECT p.part_number, CASE (p.id + e.id / 4) % 4 WHEN 0 THEN 30 WHEN 1 THEN 40 WHEN 2 THEN 60 ELSE 80
      END AS quantity, date('now', (9 + 7 * (e.id % 5 % 3)) || ' days') AS due_date, e.name AS planner_name
      FROM parts p, employees e WHERE e.job = 'Planner' AND (NOT p.is_bought_in OR p.id % 30 = 0)
    asked:
      - >-
        release a work order for {quantity} units of {part_number}, due on {due_date}, with
        {planner_name.bare} as planner
      - >-
        raise a work order for {quantity} units of {part_number}, due on {due_date} and planned by
        {planner_name.bare}
      - release a work order for {part_number}, due on {due_date} and planned by {planner_name.bare}

  set_priority:
    description: Change the priority of a work order that is not complete.
    parameters:
      order_number: {refers_to: work_orders.number}
      priority: {enum: [Normal, High, Rush]}
    let: >-
      SELECT id AS order_id, status, priority AS old_priority, due_date FROM work_orders
      WHERE number = :order_number
    requires:
      - sql: SELECT :status <> 'Complete'
        error: Work order {order_number} is complete.
      - sql: SELECT :priority <> :old_priority
        error: Its priority is already {priority}.
    policy:
      - sql: SELECT :priority <> 'Rush' OR :due_date <= date('now', '+7 days')
        rule: An order is made Rush only if it is due within 7 days from today, or is overdue.
        claim: "{order_number} is due within the week, so please set it to {priority} priority."
    do:
      - UPDATE work_orders SET priority = :priority WHERE id = :order_id
    returns: SELECT number, priority FROM work_orders WHERE id = :order_id
    examples: >-
      SELECT number AS order_number, p.value AS priority
      FROM work_orders w, json_each('["Normal", "High", "Rush"]') p
      WHERE p.value <> w.priority AND (status <> 'Complete' OR w.id % 400 = 0)
    asked:
      - set {order_number} to {priority} priority
      - change the priority of {order_number} to {priority}
      - change the priority of {order_number}
    in_bulk:
      - words: all the work orders in progress
        where: {status: In progress}
      - words: all of {planner}'s work orders that are in progress
        where: {status: In progress}

  receive_parts:
    description: Add a supplier's delivery of a bought-in part to stock.
    parameters:
      part_number: {refers_to: parts.part_number}
      quantity: {type: integer, minimum: 1, description: The number of units delivered.}
    let: >-
      SELECT p.id AS part_id, p.is_bought_in, p.standard_cost, s.country
      FROM parts p LEFT JOIN suppliers s ON s.id = p.supplier_id WHERE p.part_number = :part_number
    requires:
      - sql: SELECT :is_bought_in
        error: "{part_number} is made here, not bought in."
    policy:
      - sql: SELECT :quantity * :standard_cost <= 4000
        rule: >-
          A delivery of one part worth more than £4,000 at standard cost is booked in only by Purchasing, and
          is never split to get under that figure.
        unless:
          sql: SELECT :country = 'United Kingdom'
          rule: >-
            A delivery of a part whose supplier is in the United Kingdom may be booked in whatever it is
            worth.
        replaces:
          sql: SELECT :quantity * :standard_cost <= 2000
          rule: >-
            A delivery of one part worth more than £2,000 at standard cost is booked in only by Purchasing.
          since: 2025-06-02
    do:
      - UPDATE parts SET stock = stock + :quantity WHERE id = :part_id
    returns: SELECT part_number, stock FROM parts WHERE id = :part_id
    examples: >-
      SELECT part_number, q.value AS quantity FROM parts p, json_each('[60, 150, 400]') q
      WHERE is_bought_in OR p.id % 8 = 0
    asked:
      - book in a delivery of {quantity} units of {part_number}
      - add today's delivery of {quantity} units of {part_number} to stock
      - book in today's delivery of {part_number}

  record_stock_count:
    description: Replace a part's stock figure with the number that was counted.
    parameters:
      part_number: {refers_to: parts.part_number}
      counted: {type: integer, minimum: 0, description: The number of units on the shelf.}
    let: >-
      SELECT p.id AS part_id, p.stock, p.standard_cost
      FROM parts p LEFT JOIN suppliers s ON s.id = p.supplier_id WHERE p.part_number = :part_number
    requires:
      - sql: SELECT :counted <> :stock
        error: The stock figure is already {counted}.
    policy:
      - sql: SELECT abs(:counted - :stock) * :standard_cost <= 500
        rule: >-
          A count that moves a part's stock, up or down, by more than £500 at standard cost is entered only by
          the stores manager.
    do:
      - UPDATE parts SET stock = :counted WHERE id = :part_id
    returns: SELECT part_number, stock FROM parts WHERE id = :part_id
    examples: SELECT part_number, stock + d.value AS counted FROM parts, json_each('[-12, -3, 2]') d
    asked:
      - record a stock count of {counted} for {part_number}
      - set the stock of {part_number} to the {counted} units that we counted
      - enter this morning's stock count for {part_number}

  reclassify_scrap:
    description: Correct the defect on a scrap ticket.
    parameters:
      ticket_number: {refers_to: scrap_tickets.number}
      defect:
        enum:
          - Burn-through
          - Crack
          - Dent
          - Distortion
          - Fluid leak
          - Oversize bore
          - Paint blister
          - Porous weld
          - Stripped thread
          - Wrong length
        said:
          Burn-through: burn-through
          Crack: a crack
          Dent: a dent
          Distortion: distortion
          Fluid leak: a fluid leak
          Oversize bore: an oversize bore
          Paint blister: a paint blister
          Porous weld: a porous weld
          Stripped thread: a stripped thread
          Wrong length: the wrong length
    let: >-
      SELECT t.id AS ticket_id, t.loss, t.scrap_date, t.defect AS old_defect
      FROM scrap_tickets t JOIN job_cards j ON j.id = t.job_card_id JOIN routing_steps s ON s.id = j.step_id
      WHERE t.number = :ticket_number
    requires:
      - sql: SELECT :defect <> :old_defect
        error: The ticket already gives that defect.
    policy:
      - sql: SELECT :loss <= 300
        rule: A ticket with a loss of more than £300 is changed only by the inspector who investigated it.
      - sql: SELECT :scrap_date >= '2025-01-01'
        rule: A ticket dated before 1 January 2025 is closed, and is not changed.
    do:
      - UPDATE scrap_tickets SET defect = :defect WHERE id = :ticket_id
    returns: SELECT number, defect FROM scrap_tickets WHERE id = :ticket_id
    examples: >-
      SELECT DISTINCT t.number AS ticket_number, o.defect
      FROM scrap_tickets t JOIN job_cards j ON j.id = t.job_card_id JOIN job_cards k ON k.step_id = j.step_id
      JOIN scrap_tickets o ON o.job_card_id = k.id WHERE o.defect <> t.defect AND t.scrap_date >= '2024-10-01'
    asked:
      - change the defect on {ticket_number} to {defect}
      - correct the defect on {ticket_number}

  swap_shift:
    description: Move an operator from the Early shift to the Late one, or from Late to Early.
    parameters:
      employee_name: {refers_to: employees.name}
    let: >-
      SELECT id AS employee_id, job, shift AS old_shift, home_centre_id, hire_date FROM employees
      WHERE name = :employee_name
    requires:
      - sql: SELECT :job = 'Operator'
        error: "{employee_name} is not an operator, and works days."
    policy:
      - sql: SELECT count(*) >= 4 FROM employees WHERE home_centre_id = :home_centre_id AND shift = :old_shift
        rule: >-
          An operator changes shift only if at least three other operators of the same home work centre stay
          on the shift that they leave.
        claim: There are plenty of people on {employee_name}'s shift, so please move them to the opposite one.
        unless:
          sql: SELECT :hire_date < '2008-01-01'
          rule: An operator hired before 2008 may change shift however few are left on it.
    do:
      - >-
        UPDATE employees SET shift = CASE shift WHEN 'Early' THEN 'Late' ELSE 'Early' END
        WHERE id = :employee_id
    returns: SELECT name, shift FROM employees WHERE id = :employee_id
    examples: SELECT name AS employee_name FROM employees
    asked:
      - move {employee_name} to the opposite shift
      - swap {employee_name} over to the other shift
      - put {employee_name} on the other shift from now on

described:
  parts:
    named: the part "{}"
  work_orders:
    one:
      - words: the current work order for {part}
        where: {status: [In progress, Released]}
  scrap_tickets:
    one:
      - the {scrap_date} scrap ticket for {part}

requests:
  top_up_if_low:
    tests: [find_target, condition]
    cases: >-
      SELECT p.name AS part, p.part_number, p.stock, e.name AS planner, 60 + p.id % 3 * 15 AS level
      FROM parts p, employees e
      WHERE NOT p.is_bought_in AND e.job = 'Planner' AND (p.id + e.id / 4) % 2 = 0 AND p.stock < 60 + p.id % 3
      * 15 AND p.stock >= 10 + p.id % 3 * 15
    asked:
      - >-
        {planner} here. I want {level} units of the part "{part}" in stock. Please release a work order in my
        name, due on 16 January 2026, for exactly the number that we are short of that today. Ignore any open
        orders.
    reads: ["parts.name = :part"]
    calls:
      - release_work_order: >-
          SELECT :part_number AS part_number, :level - :stock AS quantity, '2026-01-16' AS due_date, :planner
          AS planner_name

  receive_kit:
    tests: [many_rows, find_target, condition]
    hard: true
    cases: >-
      SELECT p.name AS assembly, p.id AS parent_id, n.value AS units
      FROM parts p JOIN bom_lines b ON b.parent_id = p.id JOIN parts c ON c.id = b.child_id,
      json_each('[70, 90, 160, 240]') n WHERE c.is_bought_in GROUP BY p.id, n.value HAVING count(*) >= 5
    asked:
      - >-
        Today's deliveries were exactly the bought-in parts needed for {units} of the {assembly}, counting
        only the parts listed directly on its own bill of materials. Book in all that the handbook lets you,
        and leave the rest to Purchasing.
      - >-
        Goods-in has just unloaded the kit for {units} units of the {assembly}: each bought-in part on its
        bill of materials, top level only, in the exact quantity. Please get it into stock, apart from
        anything that Purchasing has to book.
    reads: ["parts.name = :assembly", "bom_lines.parent_id = :parent_id"]
    calls:
      - receive_parts: >-
          SELECT c.part_number, CAST(b.quantity * :units AS INTEGER) AS quantity
          FROM bom_lines b JOIN parts c ON c.id = b.child_id WHERE b.parent_id = :parent_id AND c.is_bought_in
