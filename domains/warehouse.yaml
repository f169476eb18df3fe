version: 1
catalogue: 1
title: Warehouse
topic: logistics
description: The bins, stock and movements of Ostrander Supply, a fictional hardware wholesaler, in late 2025.
dashboard:
  size: 146
  omit:
    - count_cycle_counts_by_item_bin_and_counter
    - count_movements_by_item_source_bin_and_wave
    - get_total_movement_quantity_by_date_range
    - get_total_movement_quantity_by_item
    - get_total_movement_quantity_by_item_and_wave
    - get_total_variance_by_item_and_bin_aisle
    - list_holdings_above_average_quantity
    - list_movements_by_item_source_bin_and_wave
    - list_waves_by_year_carrier_and_picker
    - percent_of_bins_by_level
    - percent_of_variance_by_result_within_bin_aisle
    - percent_of_waves_by_carrier_within_picker
    - rank_bins_by_load_limit_for_aisle

constants:
  first_day: "2025-09-29"
  brands: [Arkwell, Brunlow, Corvick, Dravon, Elstow, Ferrant, Grisdale, Holtby, Ivercroft, Jessup, Kelmore,
           Lunden, Morvath, Norrick, Orlen, Pexley]
  grades: [Trade, Pro, Site, Classic, Plus, Prime, Select, Value]
  # For each kind of item: its name, its weight in kg and its cost in GBP.
  kinds:
    Fixings: [[Wood Screws 200pk, 0.7, 3.4], [Wall Plugs 100pk, 0.15, 1.3], [Coach Bolts 50pk, 1.9, 8.2],
              [Panel Pins 500g, 0.5, 2.1], [Washers 200pk, 0.4, 2.6], [Frame Anchors 20pk, 0.6, 5.5]]
    Plumbing: [[Ball Valve, 0.25, 4.1], [Basin Trap, 0.2, 2.9], [Pipe Clips 50pk, 0.3, 3.2],
               [Flexible Tap Hose, 0.15, 2.4], [Radiator Valve, 0.4, 8.8]]
    Hand tools: [[Claw Hammer, 0.75, 7.5], [Tape Measure, 0.3, 3.9], [Panel Saw, 0.5, 6.2],
                 [Chisel Set, 0.9, 16], [Spirit Level, 0.6, 11]]
    Power tools: [[Combi Drill, 1.9, 58], [Angle Grinder, 2.2, 36], [Jigsaw, 2.4, 44],
                  [Orbital Sander, 1.4, 29]]
    Coatings: [[Gloss Paint 750ml, 1, 7.8], [Wood Stain 1L, 1.1, 9.4], [Metal Primer 500ml, 0.7, 6.1],
               [Yacht Varnish 750ml, 0.8, 10.5]]
    Adhesives: [[Contact Adhesive 500ml, 0.55, 5.2], [Expanding Foam 750ml, 0.85, 4.3],
                [Solvent Cement 250ml, 0.3, 3.6], [Epoxy Kit, 0.2, 4.9]]
  heads: [Alder, Brack, Cald, Dun, Elver, Fern, Gorse, Hazel, Kings, Lark, Marl, Nether, Oaken, Rush, Thorn]
  tails: [beck, combe, croft, garth, holme, mere, stead, wold]

tables:
  zones:
    wording: {called: [storage area]}
    rows:
      - [Small Parts Pick, Picking]
      - [Tool Cage Pick, Picking]
      - [Flammables Pick, Picking]
      - [High Bay, Reserve]
      - [Secure Store, Reserve]
      - [Bunded Store, Reserve]
    relations:
      fire_warden:
        table: operators
        wording: {asked: ["the operator who is fire warden for {}"]}
    columns:
      id: {}
      name: {role: name}
      purpose: {role: category, wording: {having: ["used for {}"]}}
      fire_warden_id: {withheld: true, unique: true, make: "pick(rows('operators'))"}
      radio_call_sign:
        withheld: true
        unique: true
        make: >-
          pick(['Badger', 'Curlew', 'Falcon', 'Heron', 'Marten', 'Otter', 'Raven', 'Stoat']) ~ ' ' ~
          pick(['One', 'Two', 'Five'])
        wording: {called: [call sign], asked: ["the radio call sign of {}"]}

  aisles:
    rows: 18
    relations:
      zone: {table: zones, wording: {asked: ["the zone that contains {}"], having: ["in {}"]}}
      rack_inspector:
        table: operators
        wording: {asked: ["the operator who inspects the racking of {}"]}
    columns:
      id: {}
      code:
        role: code
        make: >-
          'ABCDEF'[zone_id - 1] ~
          '%02d' % (rows('aisles', zone_id=zone_id) | selectattr('id', 'le', id) | list | length)
      zone_id: {make: "[1, 2, 3, 4, 5, 6, 1, 4, 2, 5, 4, 1, 3, 6, 4, 2, 1, 4][(n - 1) % 18]"}
      width:
        role: measure
        unit: metres
        make: "number(1.2, 1.8, 1) if zone_id <= 3 else number(2.7, 3.4, 1)"
        wording: {called: [clear width], having: ["with a width of {}"], most: [widest], least: [narrowest]}
      rack_inspector_id: {withheld: true}
      rack_maker:
        withheld: true
        make: "pick(['Stannard Racking', 'Beamlock Systems', 'Torvik Storage', 'Uprite Steel'])"
        wording: {asked: ["the firm that made the racking of {}"]}

  bins:
    wording: {called: [storage location]}
    rows: {each: aisle, count: "3 * integer(6, 10)"}
    relations:
      aisle: {table: aisles, wording: {asked: ["the aisle that contains {}"], having: ["in {}"]}}
    let:
      area: aisle.zone_id
    columns:
      id: {}
      code: {role: code, make: "'%s-%02d-%d' % (aisle.code, (nth - 1) // 3 + 1, (nth - 1) % 3 + 1)"}
      aisle_id: {}
      level:
        role: category
        make: "['Floor', 'Middle', 'Top'][(nth - 1) % 3]"
        wording: {called: [rack level], having: ["on the {} level"]}
      load_limit:
        role: measure
        type: integer
        unit: kg
        make: "([500, 400, 350] if area <= 3 else [1500, 1250, 1000])[(nth - 1) % 3]"
        wording: {called: [safe working load], having: ["rated for {}"]}

  operators:
    wording: {called: [warehouse worker], person: true}
    rows: 36
    relations:
      training_zone:
        table: zones
        wording: {asked: ["the training zone of {}"], having: ["trained in {}"]}
    let:
      locale: "pick({'en_GB': 4, 'ro_RO': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      job:
        role: category
        make: >-
          ['Picker', 'Forklift driver', 'Picker', 'Stock controller', 'Picker', 'Forklift driver'][n % 6]
        wording: {called: [job title], having: ["with the job title {}"]}
      hire_date:
        role: date
        make: "day('2015-03-02', '2025-08-01')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      training_zone_id: {withheld: true}
      recruiting_agency:
        withheld: true
        make: "pick(['Brightshift Staffing', 'Keyline People', 'Marlow Temps', 'Northgate Crew'])"
        wording: {asked: ["the agency that recruited {}"]}

  suppliers:
    wording: {called: [vendor]}
    rows: 24
    relations:
      liaison:
        table: operators
        wording: {asked: ["the operator who is our liaison with {}"]}
    let:
      line: "(kinds | list)[(n - 1) % 6]"
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          pick(heads) ~ pick(tails) ~ pick([' Industrial', ' Wholesale', ' Imports', ' Trading', ' Works'])
      lead_time:
        role: measure
        type: integer
        unit: days
        make: "integer(2, 21)"
        wording: {called: [delivery time], having: ["with a lead time of {}"]}
      liaison_id: {withheld: true, make: "pick(rows('operators', job='Stock controller'))"}

  items:
    wording: {called: [product, article]}
    rows: 200
    relations:
      supplier:
        table: suppliers
        wording: {asked: ["the firm that supplies {}"], having: ["supplied by {}"]}
      backup_source:
        table: suppliers
        wording: {called: [fallback supplier], asked: ["the supplier kept as the backup source for {}"]}
    let:
      kind: pick(kinds[category])
      area: "(n - 1) % 6 // 2 + 1"
      face: "pick(rows('bins', area=area)).id"
      reserve: "pick(rows('bins', area=area + 3)).id"
      # What one replenishment brings to the pick face.
      batch: "max(12, min(120, round(25 / unit_weight / 6) * 6))"
      steps: "round(normal(20, 6, 8, 32))"
      ledger: "rows('movements', item_id=id)"
      counted: "ledger | selectattr('is_counted') | list"
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(brands) ~ ' ' ~ pick(grades) ~ ' ' ~ kind[0]"}
      sku:
        role: code
        unique: true
        make: "category[:2] | upper ~ pattern('-#####')"
        wording: {called: [stock code]}
      category:
        role: category
        make: "(kinds | list)[(n - 1) % 6]"
        wording: {called: [product group], having: ["in the {} group"]}
      supplier_id: {make: "pick(rows('suppliers', line=category), skew=0.5)"}
      unit_cost:
        role: measure
        unit: GBP
        make: "round(kind[2] * number(0.8, 1.3), 2)"
        wording: {called: [cost price], having: ["bought for {} each"], most: [dearest], least: [cheapest]}
      unit_weight:
        role: measure
        unit: kg
        make: "round(kind[1] * number(0.9, 1.1), 2)"
        wording: {having: ["with a unit weight of {}"], most: [heaviest], least: [lightest]}
      backup_source_id:
        withheld: true
        make: >-
          pick(rows('suppliers', line=category) | rejectattr('id', 'eq', supplier_id) | list) if chance(0.7)
          else none
      packing_material:
        withheld: true
        make: "pick(['kraft paper', 'air pillows', 'moulded pulp', 'corrugated wrap', 'foam sheet'])"
        wording: {asked: ["the material used to pack {}"]}

  stock:
    noun: holding
    description: What one bin now holds of one item.
    wording: {called: [stock holding]}
    rows: {each: item, count: "2 if item.ledger[-1].in_reserve else 1"}
    key: [bin_id, item_id]
    relations:
      bin: {table: bins, wording: {having: ["kept in {}"]}}
      item: {table: items, wording: {having: ["recorded for {}"]}}
    columns:
      bin_id: {make: "item.face if nth == 1 else item.reserve"}
      item_id: {}
      on_hand:
        role: amount
        type: integer
        phrase: quantity
        unit: units
        make: "item.ledger[-1].on_face if nth == 1 else item.ledger[-1].in_reserve"
        wording: {called: [on-hand quantity], having: ["with {} on hand"]}
      value:
        role: amount
        unit: GBP
        make: "round(on_hand * item.unit_cost, 2)"
        wording: {called: [stock value], having: ["worth {}"], most: [most valuable]}

  waves:
    noun: wave
    plural: waves
    description: A batch of picks that one picker walks for one carrier's collection.
    wording: {called: [pick wave]}
    rows: 120
    relations:
      picker: {table: operators, wording: {asked: ["the picker who walked {}"], having: ["picked by {}"]}}
    let:
      # Working days are counted from the first day, five to a week.
      workday: (n - 1) * 60 // (rows('waves') | length)
      picks: "rows('movements', wave_id=id)"
    columns:
      id: {}
      code: {role: code, make: "'WV-25-%04d' % (800 + n)"}
      wave_date:
        role: date
        phrase: date
        make: "date(first_day) + days(workday // 5 * 7 + workday % 5)"
        wording: {called: [release date], having: ["released {}"], most: [most recent]}
      picker_id: {make: "pick(rows('operators', job='Picker'))"}
      carrier:
        role: category
        make: "pick({'Redwick Parcels': 5, 'Tarrow Freight': 3, 'Bluefinch Express': 2})"
        wording: {called: [carrier firm], having: ["dispatched with {}"]}
      duration:
        role: amount
        type: integer
        unit: minutes
        make: "8 + (picks | length) * number(1.6, 3)"
        wording: {called: [picking time], having: ["finished in {}"], most: [longest], least: [shortest]}

  movements:
    description: Stock that comes in has no source bin, and stock that goes out has no target bin.
    wording: {called: [stock move]}
    rows: {each: item, count: "item.steps"}
    relations:
      item: {table: items, wording: {asked: ["the item moved in {}"], having: ["recorded for {}"]}}
      source_bin:
        table: bins
        columns: [from_bin_id]
        wording: {asked: ["the source bin of {}"], having: ["taken from {}"]}
      target_bin:
        table: bins
        columns: [to_bin_id]
        sparse: true
        wording: {asked: ["the target bin of {}"], having: ["put into {}"]}
      wave: {table: waves, wording: {having: ["part of {}"]}}
      operator: {table: operators, wording: {asked: ["the operator who made {}"], having: ["made by {}"]}}
    let:
      # An item's first two movements stock it, and the rest are spread over sixty working days.
      workday: >-
        integer(-5, -1) - 5 * (2 - nth) if nth <= 2
        else integer((nth - 3) * 60 // (item.steps - 2), (nth - 2) * 60 // (item.steps - 2) - 1)
      face_before: "previous.on_face if previous else 0"
      reserve_before: "previous.in_reserve if previous else 0"
      on_face: >-
        face_before + (0 if kind == 'Receipt' else -quantity if kind in ['Pick', 'Count loss'] else quantity)
      in_reserve: >-
        reserve_before + (quantity if kind == 'Receipt' else -quantity if kind == 'Replenishment' else 0)
      is_counted: "kind[:5] == 'Count' or (nth > 2 and chance(0.13))"
    columns:
      id: {}
      reference: {role: code, make: "'MV-%03d%05d' % (workday + 210, n)"}
      item_id: {}
      kind:
        role: category
        phrase: type
        make: >-
          pick({'Pick': 60, 'Count loss': 2, 'Count gain': 1}) if face_before * 3 > item.batch
          else 'Replenishment' if reserve_before else 'Receipt'
        wording: {called: [transaction type], having: ["of the {} type"]}
      move_date:
        role: date
        phrase: date
        make: "date(first_day) + days(workday // 5 * 7 + workday % 5)"
        wording: {called: [posting date], having: ["posted {}"], most: [most recent], least: [earliest]}
      from_bin_id:
        make: >-
          item.face if kind in ['Pick', 'Count loss'] else item.reserve if kind == 'Replenishment' else none
      to_bin_id:
        make: "none if kind in ['Pick', 'Count loss'] else item.reserve if kind == 'Receipt' else item.face"
      quantity:
        role: amount
        type: integer
        unit: units
        make: >-
          integer(1, item.batch // 3) if kind == 'Pick' else item.batch if kind == 'Replenishment'
          else item.batch * integer(2, 4) if kind == 'Receipt' else integer(1, 4)
        wording: {called: [quantity moved], having: ["for {}"], most: [biggest]}
      wave_id: {make: "pick(rows('waves', workday=workday)) if kind == 'Pick' else none"}
      operator_id:
        make: >-
          wave.picker_id if wave
          else pick(rows('operators', job='Stock controller' if kind[:5] == 'Count' else 'Forklift driver'))

  cycle_counts:
    description: A count of one item in one bin, taken before the day's movements.
    wording: {called: [stock check]}
    rows: {each: item, count: "item.counted | length"}
    relations:
      item: {table: items, wording: {asked: ["the item counted in {}"], having: ["carried out on {}"]}}
      bin: {table: bins, wording: {asked: ["the bin checked in {}"], having: ["taken at {}"]}}
      counter: {table: operators, wording: {asked: ["the operator who took {}"], having: ["taken by {}"]}}
    let:
      move: item.counted[nth - 1]
      is_of_reserve: "result == 'Match' and move.reserve_before > 0 and chance(0.4)"
    columns:
      id: {}
      reference: {role: code, make: "'CC-%03d%04d' % (move.workday + 210, n)"}
      item_id: {}
      bin_id: {make: "item.reserve if is_of_reserve else item.face"}
      counter_id:
        make: "move.operator_id if result != 'Match' else pick(rows('operators', job='Stock controller'))"
      count_date:
        role: date
        phrase: date
        make: "move.move_date"
        wording: {called: [check date], having: ["taken {}"], most: [most recent]}
      expected:
        type: integer
        phrase: expected quantity
        make: "move.reserve_before if is_of_reserve else move.face_before"
      found:
        type: integer
        phrase: counted quantity
        make: "expected if result == 'Match' else move.on_face"
      result:
        role: category
        make: "{'Count loss': 'Short', 'Count gain': 'Over'}.get(move.kind, 'Match')"
        wording: {called: [outcome], having: ["closed as {}"]}
      variance:
        role: amount
        type: integer
        unit: units
        description: What was found, less what was expected.
        make: "found - expected"
        wording: {having: ["with a variance of {}"]}
      root_cause:
        withheld: true
        make: >-
          none if result == 'Match' else pick(['an over-pick', 'unrecorded damage', 'a short carton']
          if result == 'Short' else ['an under-pick', 'an unbooked return', 'an overfilled carton'])
        wording: {asked: ["the root cause found for {}"]}

glossary:
  trolley movement: {table: movements, column: quantity, test: above, value: 50, document: floor-guide.md}
  let-down movement: {table: movements, column: kind, value: Replenishment, document: floor-guide.md}
  marathon wave: {table: waves, column: duration, test: above, value: 70, document: floor-guide.md}
  red-tag item: {table: items, column: unit_cost, test: above, value: 25, document: stock-control-policy.md}
  thin holding: {table: stock, column: on_hand, test: below, value: 10, document: stock-control-policy.md}

now: 2025-12-22T12:00:00
write_tools: false

actions:
  receive_stock:
    description: Book a delivery into an item's reserve bin today.
    parameters:
      item_name: {refers_to: items.name}
      quantity: {type: integer, minimum: 1}
      operator_name: {refers_to: operators.name}
    let:
      - >-
        SELECT id AS item_id, unit_cost, unit_weight, (SELECT min(to_bin_id) FROM movements WHERE item_id =
        i.id AND kind = 'Receipt') AS reserve_bin_id, (SELECT count(*) FROM movements WHERE item_id = i.id) AS
        moves FROM items i WHERE name = :item_name
      - SELECT id AS operator_id, job FROM operators WHERE name = :operator_name
    requires:
      - sql: >-
          SELECT (SELECT total(on_hand * unit_weight) FROM stock JOIN items ON id = item_id WHERE bin_id =
          :reserve_bin_id) + :quantity * :unit_weight <= load_limit FROM bins WHERE id = :reserve_bin_id
        error: That would overload the reserve bin.
    policy:
      - sql: SELECT :job = 'Forklift driver'
        rule: A receipt is booked only in the name of a Forklift driver.
        unless:
          sql: SELECT :job = 'Stock controller' AND :quantity <= 50
          rule: A receipt of up to 50 units may be booked in the name of a Stock controller.
    do:
      - >-
        INSERT INTO movements (reference, item_id, kind, move_date, to_bin_id, quantity, operator_id)
        VALUES (printf('MV-270%03d%02d', :item_id, :moves), :item_id, 'Receipt', date('now'), :reserve_bin_id,
        :quantity, :operator_id) RETURNING id AS new_id
      - >-
        INSERT INTO stock (bin_id, item_id, on_hand, value) SELECT :reserve_bin_id, :item_id, 0, 0
        WHERE NOT EXISTS (SELECT 1 FROM stock WHERE bin_id = :reserve_bin_id AND item_id = :item_id)
      - >-
        UPDATE stock SET on_hand = on_hand + :quantity, value = round((on_hand + :quantity) * :unit_cost, 2)
        WHERE bin_id = :reserve_bin_id AND item_id = :item_id
    returns: >-
      SELECT reference, item_id, kind, move_date, to_bin_id, quantity, operator_id FROM movements
      WHERE id = :new_id
    examples: >-
      SELECT i.name AS item_name, 24 + i.id % 5 * 12 AS quantity, o.name AS operator_name
      FROM items i JOIN operators o ON o.id % 12 = i.id % 12 + 1 WHERE job <> 'Picker' OR o.id < 9
    asked:
      - book in {quantity} units of {item_name}, which {operator_name} has put away
      - record that {operator_name} has put away a delivery of {quantity} units of {item_name}
      - book in today's delivery of {item_name}, which {operator_name} has put away

  replenish_pick_bin:
    description: Move stock of an item from its reserve bin to its pick bin today.
    parameters:
      item_name: {refers_to: items.name}
      quantity: {type: integer, minimum: 1}
      operator_name: {refers_to: operators.name}
    let:
      - >-
        SELECT id AS item_id, unit_cost, unit_weight, (SELECT min(to_bin_id) FROM movements WHERE item_id =
        i.id AND kind = 'Receipt') AS reserve_bin_id, (SELECT min(to_bin_id) FROM movements WHERE item_id =
        i.id AND kind = 'Replenishment') AS pick_bin_id, (SELECT count(*) FROM movements WHERE item_id = i.id)
        AS moves FROM items i WHERE name = :item_name
      - >-
        SELECT total(on_hand * (bin_id = :reserve_bin_id)) AS in_reserve, total(on_hand * (bin_id =
        :pick_bin_id)) AS in_pick_bin FROM stock WHERE item_id = :item_id
    requires:
      - sql: SELECT :quantity <= :in_reserve
        error: The reserve bin does not hold that many.
      - sql: >-
          SELECT (SELECT total(on_hand * unit_weight) FROM stock JOIN items ON id = item_id WHERE bin_id =
          :pick_bin_id) + :quantity * :unit_weight <= load_limit FROM bins WHERE id = :pick_bin_id
        error: That would overload the pick bin.
    policy:
      - sql: >-
          SELECT :in_pick_bin * 3 <= (SELECT max(quantity) FROM movements WHERE item_id = :item_id AND kind =
          'Replenishment')
        rule: >-
          A pick bin is replenished only when it holds at most a third of a batch of the item. A batch is the
          quantity of the item's largest Replenishment so far.
        claim: >-
          The pick bin for {item_name} is nearly empty. Please have {operator_name} bring {quantity} units
          from reserve.
      - sql: SELECT job = 'Forklift driver' FROM operators WHERE name = :operator_name
        rule: A replenishment is made only by a Forklift driver.
    do:
      - >-
        INSERT INTO movements (reference, item_id, kind, move_date, from_bin_id, to_bin_id, quantity,
        operator_id)
        VALUES (printf('MV-270%03d%02d', :item_id, :moves), :item_id, 'Replenishment', date('now'),
        :reserve_bin_id, :pick_bin_id, :quantity, (SELECT id FROM operators WHERE name = :operator_name))
        RETURNING id AS new_id
      - >-
        UPDATE stock SET on_hand = on_hand + iif(bin_id = :pick_bin_id, :quantity, -:quantity)
        WHERE item_id = :item_id
      - UPDATE stock SET value = round(on_hand * :unit_cost, 2) WHERE item_id = :item_id
    returns: >-
      SELECT reference, item_id, kind, move_date, from_bin_id, to_bin_id, quantity, operator_id FROM movements
      WHERE id = :new_id
    examples: >-
      SELECT i.name AS item_name, max(m.quantity) AS quantity, o.name AS operator_name
      FROM items i JOIN movements m ON m.item_id = i.id AND kind = 'Replenishment' JOIN stock s ON s.item_id =
      i.id AND s.bin_id = m.to_bin_id JOIN operators o ON o.id = m.operator_id + (i.id % 7 = 0)
      WHERE s.on_hand * 3 <= m.quantity OR i.id % 5 = 0 GROUP BY i.id, o.id
    asked:
      - have {operator_name} bring {quantity} units of {item_name} from reserve to the pick bin
      - >-
        record that {operator_name} has topped up the pick bin for {item_name} with {quantity} units from
        reserve
      - have {operator_name} replenish the pick bin for {item_name}

  record_count:
    description: >-
      Record today's count of an item in its pick bin. Any difference is posted as a count loss or gain.
    parameters:
      item_name: {refers_to: items.name}
      found: {type: integer, minimum: 0, description: The units counted.}
      counter_name: {refers_to: operators.name}
    let:
      - >-
        SELECT id AS item_id, unit_cost, (SELECT min(to_bin_id) FROM movements WHERE item_id = i.id AND kind =
        'Replenishment') AS pick_bin_id, (SELECT count(*) FROM movements WHERE item_id = i.id) AS moves
        FROM items i WHERE name = :item_name
      - >-
        SELECT id AS counter_id, job, (SELECT on_hand FROM stock WHERE item_id = :item_id AND bin_id =
        :pick_bin_id) AS expected FROM operators WHERE name = :counter_name
    requires:
      - sql: SELECT :job = 'Stock controller'
        error: Only a stock controller takes a count.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM movements WHERE item_id = :item_id AND move_date = date('now')) AND
          NOT EXISTS (SELECT 1 FROM cycle_counts WHERE item_id = :item_id AND count_date = date('now'))
        error: The item has already been moved or counted today.
    policy:
      - sql: SELECT abs(:found - :expected) <= 4
        rule: >-
          A count that differs from the record by more than 4 units is not entered, but goes to the stock
          manager.
        replaces:
          sql: SELECT abs(:found - :expected) <= 8
          rule: >-
            A count that differs from the record by more than 8 units is not entered, but goes to the stock
            manager.
          since: 2025-11-17
    do:
      - >-
        INSERT INTO cycle_counts (reference, item_id, bin_id, counter_id, count_date, expected, found, result,
        variance)
        VALUES (printf('CC-270%04d', :item_id), :item_id, :pick_bin_id, :counter_id, date('now'), :expected,
        :found, CASE WHEN :found < :expected THEN 'Short' WHEN :found > :expected THEN 'Over' ELSE 'Match'
        END, :found - :expected) RETURNING id AS new_id
      - >-
        INSERT INTO movements (reference, item_id, kind, move_date, from_bin_id, to_bin_id, quantity,
        operator_id)
        SELECT printf('MV-270%03d%02d', :item_id, :moves), :item_id, iif(:found < :expected, 'Count loss',
        'Count gain'), date('now'), iif(:found < :expected, :pick_bin_id, NULL), iif(:found > :expected,
        :pick_bin_id, NULL), abs(:found - :expected), :counter_id WHERE :found <> :expected
      - >-
        UPDATE stock SET on_hand = :found, value = round(:found * :unit_cost, 2)
        WHERE item_id = :item_id AND bin_id = :pick_bin_id
    returns: >-
      SELECT reference, item_id, bin_id, counter_id, count_date, expected, found, result, variance
      FROM cycle_counts WHERE id = :new_id
    examples: >-
      SELECT i.name AS item_name, max(2, s.on_hand + CASE i.id % 5 WHEN 0 THEN 0 WHEN 1 THEN -1 WHEN 2 THEN 2
      WHEN 3 THEN -3 ELSE -6 END) AS found, o.name AS counter_name
      FROM items i JOIN stock s ON s.item_id = i.id JOIN bins b ON b.id = s.bin_id JOIN operators o ON o.id =
      i.id % 6 * 6 + 3 + (i.id % 17 = 0) WHERE b.load_limit <= 500
    asked:
      - record that {counter_name} counted {found} units of {item_name} in the pick bin today
      - enter today's pick bin count for {item_name}, in which {counter_name} found {found} units
      - enter the pick bin count that {counter_name} did today for {item_name}

  raise_unit_cost:
    description: Raise an item's unit cost by a percentage, to the nearest penny, and revalue its stock.
    parameters:
      item_name: {refers_to: items.name}
      percent: {type: integer, minimum: 1, maximum: 100}
    let: SELECT id AS item_id, unit_cost FROM items i WHERE name = :item_name
    policy:
      - sql: SELECT :percent <= 5
        rule: A unit cost is raised by at most 5 percent at a time.
        unless:
          sql: SELECT :unit_cost < 5 AND :percent <= 12
          rule: An item whose unit cost is below £5 may be raised by up to 12 percent at a time.
      - sql: SELECT :unit_cost <= 25
        rule: The cost of an item whose unit cost is above £25 is changed only by finance.
    do:
      - UPDATE items SET unit_cost = round(unit_cost * (100 + :percent) / 100, 2) WHERE id = :item_id
      - >-
        UPDATE stock SET value = round(on_hand * round(:unit_cost * (100 + :percent) / 100, 2), 2)
        WHERE item_id = :item_id
    returns: SELECT name, unit_cost FROM items WHERE id = :item_id
    examples: >-
      SELECT name AS item_name, CASE id % 5 WHEN 0 THEN 3 WHEN 1 THEN 4 WHEN 2 THEN 5 WHEN 3 THEN 7 ELSE 10
      END AS percent FROM items
    asked:
      - raise the unit cost of {item_name} by {percent} percent
      - increase the cost price of {item_name} by {percent} percent
      - raise the unit cost of {item_name}
    in_bulk:
      - every item from {supplier}
      - every item in the {category} category

  change_supplier:
    description: Buy an item from another supplier from now on.
    parameters:
      item_name: {refers_to: items.name}
      supplier_name: {refers_to: suppliers.name}
    let:
      - SELECT id AS item_id, supplier_id AS old_supplier_id FROM items i WHERE name = :item_name
      - SELECT id AS new_supplier_id, lead_time FROM suppliers WHERE name = :supplier_name
    requires:
      - sql: SELECT :new_supplier_id <> :old_supplier_id
        error: "{supplier_name} already supplies it."
    policy:
      - sql: SELECT :lead_time <= 10 OR (SELECT total(on_hand) FROM stock WHERE item_id = :item_id) >= 100
        rule: >-
          An item is moved to a supplier with a lead time above 10 days only if we hold at least 100 units of
          it, over all bins.
        claim: >-
          We have enough stock of {item_name} to cover the changeover, so please switch its supplier to
          {supplier_name.bare}.
    do:
      - UPDATE items SET supplier_id = :new_supplier_id WHERE id = :item_id
    returns: SELECT name, supplier_id FROM items WHERE id = :item_id
    examples: >-
      SELECT i.name AS item_name, s.name AS supplier_name
      FROM items i JOIN suppliers s ON s.id % 6 = i.supplier_id % 6 WHERE s.id <> i.supplier_id
    asked:
      - change the supplier of {item_name} to {supplier_name.bare}
      - make {supplier_name.bare} the supplier of {item_name}
    in_bulk:
      - words: every item that we now get from {supplier}
        asked: move {item_name} over to {supplier_name.bare}

described:
  items:
    above:
      unit_cost: anything that costs more than £{} a unit

requests:
  short_on_the_shelf:
    tests: [find_target]
    cases: >-
      SELECT o.name AS counter, b.code AS bin, b.id AS bin_id, i.name AS item, on_hand - 2 - i.id % 5 AS
      found, 2 + i.id % 5 AS short
      FROM stock s JOIN bins b ON b.id = s.bin_id JOIN items i ON i.id = s.item_id JOIN operators o ON o.id =
      i.id % 6 * 6 + 3 WHERE b.load_limit <= 500 GROUP BY b.id HAVING count(*) = 1 AND found > 0
    asked:
      - >-
        This is {counter}. I've just counted bin {bin}, and it holds {short} units fewer than the record says.
        Please enter my count.
    reads: ["bins.code = :bin", "items.name = :item", "stock.bin_id = :bin_id"]
    calls:
      - record_count: SELECT :item AS item_name, :found AS found, :counter AS counter_name

  new_price_list:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT s.name AS supplier, s.id AS supplier_id, low, high
      FROM items i JOIN suppliers s ON s.id = i.supplier_id JOIN (SELECT 3 AS low, 5 AS high UNION SELECT 4,
      9) WHERE unit_cost <= 25 GROUP BY s.id, low HAVING count(*) BETWEEN 6 AND 18
    asked:
      - >-
        {supplier} has put its prices up, by {high} percent on anything that weighs more than half a kilo a
        unit and by {low} percent on the rest. Update our costs, but leave alone any item on which we may not
        apply the full rise.
    reads: ["suppliers.name = :supplier", "items.supplier_id = :supplier_id"]
    calls:
      - raise_unit_cost: >-
          SELECT name AS item_name, iif(unit_weight > 0.5, :high, :low) AS percent FROM items
          WHERE supplier_id = :supplier_id
