version: 1
catalogue: 1
title: Restaurant chain
topic: retail
description: The menu, bookings, bills and rota of Sorrel & Flint, a fictional bistro chain, in December 2025.
dashboard:
  size: 154
  omit:
    - compare_shift_count_by_employee
    - rank_employees_by_shift_count
    - compare_total_food_spend_by_reservation
    - rank_reservations_by_total_food_spend
    - count_bill_items_by_dish_and_bill_reservation
    - list_bills_by_year_payment_method_and_server
    - count_bills_by_year_payment_method_and_server
    - count_shifts_by_employee
    - percent_of_employees_by_job_within_restaurant
    - get_table_restaurant_opening_year
    - list_reservations_by_table_restaurant_and_guest
    - count_reservations_by_table_and_restaurant
    - get_total_party_size_by_table_and_restaurant
    - rank_reservations_by_party_size_for_table
    - get_reservation_with_max_party_size_by_table
    - get_ratio_of_ingredients_by_allergen
    - count_employees_by_restaurant
    - rank_restaurants_by_employee_count
    - count_shifts_per_month
    - percent_of_bill_items_by_bill_payment_method
    - get_bill_item_with_max_portion_count
    - rank_bill_items_by_portion_count
    - list_bill_items_above_average_portion_count
    - percent_of_recipe_lines_by_dish_course
    - percent_of_reservations_by_channel_within_table
    - count_reservations_by_channel_status_and_table
    - list_reservations_by_channel_status_and_table
    - list_recipe_lines_by_weight_range
    - count_bills_by_server_and_reservation_table
    - get_total_portion_count_by_bill_reservation

constants:
  towns: [Bristol, Leeds, Norwich, York, Cardiff, Exeter, Chester, Durham, Oxford, Glasgow, Bath, Sheffield]
  quarters: [Quayside, Old Town, Market Place, Arcade, Cornhill, Wharf, Minster Yard, Foundry, Ropewalk,
             Courtyard, Exchange, Bridge Street]
  brigade: [Manager, Head chef, Cook, Cook, Kitchen porter, Server, Server, Server, Server]
  pay: {Manager: 19, Head chef: 20.5, Cook: 14.5, Kitchen porter: 12.25, Server: 12.5}
  courses: [Main, Main, Starter, Dessert, Side]
  # Grams in one portion.
  recipes:
    Leek and Potato Soup: {Leeks: 120, Potatoes: 100, Celery: 30, Double cream: 30, Sourdough: 60}
    Chilli and Garlic Prawns: {King prawns: 130, Garlic: 10, Chillies: 5, Olive oil: 20, Sourdough: 50}
    Beetroot and Walnut Salad: {Beetroot: 140, Walnuts: 25, Goat's cheese: 50, Watercress: 25}
    Crispy Squid: {Squid: 150, Plain flour: 35, Lemons: 25, Chillies: 4}
    Ham Hock Terrine: {Ham hock: 130, Dijon mustard: 10, Watercress: 15, Sourdough: 50}
    Hummus and Flatbread: {Chickpeas: 110, Tahini: 25, Plain flour: 70, Lemons: 15, Olive oil: 15}
    Roast Chicken with Leeks: {Chicken: 280, Leeks: 110, Double cream: 50, Dijon mustard: 8, White wine: 40}
    Ribeye and Chips: {Ribeye: 250, Potatoes: 280, Butter: 25, Watercress: 20}
    Beer-Battered Haddock: {Haddock: 200, Plain flour: 60, Pale ale: 80, Potatoes: 280, Peas: 80}
    Wild Mushroom Risotto: {Risotto rice: 95, Wild mushrooms: 100, Butter: 25, White wine: 40, Onions: 40}
    Braised Lamb Shoulder: {Lamb shoulder: 260, Carrots: 90, Celery: 40, Red wine: 80, Potatoes: 180}
    Mussels in Cider: {Mussels: 500, Cider: 100, Double cream: 50, Onions: 40, Sourdough: 70}
    Pork Belly with Apple: {Pork belly: 250, Apples: 90, Cider: 60, Cabbage: 100}
    Squash and Chickpea Stew: {Squash: 200, Chickpeas: 120, Onions: 60, Chillies: 5, Almonds: 15}
    Sesame Tofu Bowl: {Tofu: 170, Tahini: 25, Broccoli: 110, Carrots: 60, Garlic: 6}
    Sea Bream with Fennel: {Sea bream: 210, Fennel: 130, Lemons: 30, Olive oil: 20}
    Twice-Cooked Chips: {Potatoes: 280, Rapeseed oil: 30}
    Charred Broccoli: {Broccoli: 160, Almonds: 12, Olive oil: 10}
    Buttered Cabbage: {Cabbage: 170, Butter: 20}
    Glazed Carrots: {Carrots: 180, Butter: 15, Sugar: 8}
    Sticky Toffee Pudding: {Dates: 50, Plain flour: 45, Eggs: 30, Sugar: 55, Double cream: 60}
    Dark Chocolate Pot: {Dark chocolate: 60, Double cream: 70, Eggs: 40}
    Apple and Almond Crumble: {Apples: 170, Almonds: 20, Plain flour: 40, Butter: 30, Sugar: 30}
    Lemon Posset: {Double cream: 120, Lemons: 45, Sugar: 35}

tables:
  restaurants:
    wording: {called: [branch, bistro]}
    rows: 6
    relations:
      signature_dish:
        table: dishes
        wording: {asked: ["the house speciality of {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "city ~ ' ' ~ pick(quarters)"}
      city: {make: "towns[(n - 1) % 12]"}
      opening_year:
        role: year
        make: "integer(2009, 2018)"
        wording: {having: ["opened {}"], most: [newest], least: [oldest]}
      signature_dish_id: {withheld: true, make: "pick(rows('dishes', course='Main'))"}
      private_room:
        withheld: true
        unique: true
        make: >-
          pick(['Bramble', 'Chervil', 'Damson', 'Juniper', 'Lovage', 'Medlar', 'Quince', 'Rosehip',
          'Samphire', 'Sloe', 'Tansy', 'Woodruff', 'Borage', 'Cobnut']) ~ ' ' ~ pick(['Room', 'Loft',
          'Cellar', 'Parlour', 'Snug', 'Gallery', 'Pantry', 'Vault', 'Study'])
        wording: {called: [private dining room], asked: ["the name of the private dining room at {}"]}

  dining_tables:
    noun: table
    wording: {called: [dining table]}
    rows: {each: restaurant, count: "integer(9, 12)"}
    relations:
      restaurant: {table: restaurants, wording: {having: ["located at {}"]}}
    columns:
      id: {}
      code: {role: code, make: "'R%d-T%02d' % (restaurant_id, nth)"}
      restaurant_id: {}
      area:
        role: category
        make: "pick({'Main room': 5, 'Window': 3, 'Mezzanine': 2})"
        wording: {called: [seating area], having: ["in the {} area"]}
      seats:
        role: amount
        type: integer
        phrase: seat count
        make: "[2, 4, 2, 4, 6, 4, 2, 8, 4, 6, 2, 4][nth - 1]"
        wording: {called: [number of seats], having: ["with {} seats"]}

  employees:
    wording: {called: [staff member], person: true}
    rows: {each: restaurant, count: "9"}
    relations:
      restaurant:
        table: restaurants
        wording: {asked: ["the restaurant that employs {}"], having: ["employed at {}"]}
      induction_site:
        table: restaurants
        wording: {asked: ["the restaurant that hosted the induction of {}"], having: ["inducted at {}"]}
    let:
      locale: "pick({'en_GB': 5, 'it_IT': 1})"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', locale) ~ ' ' ~ fake('last_name', locale)"}
      restaurant_id: {}
      job:
        role: category
        make: "brigade[nth - 1]"
        wording: {called: [job title], having: ["in the {} role"]}
      hire_date:
        role: date
        make: "day('2019-01-07', '2022-12-12' if nth <= 3 else '2025-10-20')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      hourly_rate:
        role: measure
        unit: GBP
        make: "pay[job] + integer(0, 6) * 0.25"
        wording: {called: [hourly pay], having: ["paid {} an hour"], most: [best-paid]}
      induction_site_id: {withheld: true}
      previous_employer:
        withheld: true
        make: >-
          pick(['Hotel Marchbank', 'Brasserie Odile', 'Tolland Catering', 'Quillon Grill', 'Harkaway Inns',
          'Trattoria Velluto', 'Lindenshaw Hall'])
        wording: {asked: ["the previous employer of {}"]}

  shifts:
    description: The restaurants serve dinner only, and close on 25 and 26 December.
    wording: {called: [rota entry]}
    rows: {each: employee, count: "22"}
    relations:
      employee:
        table: employees
        wording: {asked: ["the person who worked {}"], having: ["worked by {}"]}
    let:
      # Three days on and one off, staggered so that every evening has cooks and servers.
      stagger: employee.nth % 3
      open_day: (nth - 1 + stagger) // 3 * 4 + (nth - 1 + stagger) % 3 - stagger
      site: employee.restaurant_id
      serves: employee.job == 'Server'
      start_hour: "integer(16, 17) if serves else integer(14, 16)"
    columns:
      id: {}
      employee_id: {}
      shift_date:
        role: date
        make: "date('2025-12-01') + days(open_day + (2 if open_day >= 24 else 0))"
        wording: {called: [rota date], having: ["worked {}"]}
      start_time: {make: "start_hour ~ ':00'"}
      hours:
        role: amount
        phrase: paid time
        unit: hours
        make: "23 - start_hour + pick([0, 0.25, 0.5, 0.75])"
        wording:
          called: [clocked time]
          having: ["with a clocked time of {}"]
          most: [longest]
          least: [shortest]
      wage:
        role: amount
        unit: GBP
        make: "round(hours * employee.hourly_rate, 2)"
        wording: {called: [labour cost], having: ["with a labour cost of {}"]}

  allergens:
    rows: [[Gluten], [Milk], [Egg], [Fish], [Crustaceans], [Molluscs], [Tree nuts], [Sesame], [Soya],
           [Mustard],
           [Celery], [Sulphites]]
    columns:
      id: {}
      name: {role: name}

  ingredients:
    wording: {called: [foodstuff]}
    rows:
      [[Potatoes, Produce, 0.9, ~], [Leeks, Produce, 2.6, ~], [Celery, Produce, 2.1, 11],
       [Garlic, Produce, 6.5, ~], [Chillies, Produce, 8.4, ~], [Beetroot, Produce, 1.8, ~],
       [Watercress, Produce, 14, ~], [Lemons, Produce, 2.7, ~], [Wild mushrooms, Produce, 26, ~],
       [Onions, Produce, 0.95, ~], [Carrots, Produce, 0.85, ~], [Apples, Produce, 2.2, ~],
       [Cabbage, Produce, 1.5, ~], [Squash, Produce, 1.7, ~], [Broccoli, Produce, 3.4, ~],
       [Fennel, Produce, 3.9, ~], [Peas, Produce, 2.3, ~], [Tofu, Produce, 6.8, 9],
       [Double cream, Dairy and eggs, 5.2, 2], [Butter, Dairy and eggs, 8.6, 2],
       [Goat's cheese, Dairy and eggs, 16.5, 2], [Eggs, Dairy and eggs, 4.8, 3],
       [Chicken, Meat, 9.5, ~], [Ribeye, Meat, 32, ~], [Lamb shoulder, Meat, 15.5, ~],
       [Pork belly, Meat, 10.4, ~], [Ham hock, Meat, 7.9, ~], [King prawns, Seafood, 19, 5],
       [Squid, Seafood, 14.5, 6], [Mussels, Seafood, 6.2, 6], [Haddock, Seafood, 18.5, 4],
       [Sea bream, Seafood, 23, 4], [Sourdough, Larder, 4.4, 1], [Plain flour, Larder, 1.05, 1],
       [Olive oil, Larder, 9.8, ~], [Rapeseed oil, Larder, 2.4, ~], [Walnuts, Larder, 12, 7],
       [Almonds, Larder, 11, 7], [Dijon mustard, Larder, 5.6, 10], [Chickpeas, Larder, 2.5, ~],
       [Tahini, Larder, 8.9, 8], [Risotto rice, Larder, 3.6, ~], [Sugar, Larder, 1.2, ~],
       [Dates, Larder, 5.4, ~], [Dark chocolate, Larder, 17, 9], [White wine, Cellar, 6.4, 12],
       [Red wine, Cellar, 6.9, 12], [Cider, Cellar, 3.1, 12], [Pale ale, Cellar, 3.3, 1]]
    relations:
      allergen:
        table: allergens
        sparse: true
        wording: {asked: ["the allergen declared for {}"], having: ["declared as a source of {}"]}
    columns:
      id: {}
      name: {role: name}
      food_group:
        role: category
        wording: {called: [stock group], having: ["in the {} group"]}
      kilo_price:
        role: measure
        unit: GBP
        wording: {called: [price per kilo], having: ["bought for {} a kilo"]}
      allergen_id: {}
      purveyor:
        withheld: true
        make: >-
          pick(['Ashgarth', 'Millbeck', 'Corrow', 'Pendry']) ~ ' ' ~ {'Produce': 'Greengrocers',
          'Dairy and eggs': 'Dairy', 'Meat': 'Butchers', 'Seafood': 'Fishmongers', 'Larder': 'Provisions',
          'Cellar': 'Vintners'}[food_group]
        wording: {called: [supplier], asked: ["the firm that supplies {}"]}

  dishes:
    wording: {called: [menu item]}
    rows:
      [[Leek and Potato Soup, Starter, 7], [Chilli and Garlic Prawns, Starter, 11.5],
       [Beetroot and Walnut Salad, Starter, 8.75], [Crispy Squid, Starter, 10],
       [Ham Hock Terrine, Starter, 9.25], [Hummus and Flatbread, Starter, 7.25],
       [Roast Chicken with Leeks, Main, 19.5], [Ribeye and Chips, Main, 31],
       [Beer-Battered Haddock, Main, 18.5], [Wild Mushroom Risotto, Main, 17.5],
       [Braised Lamb Shoulder, Main, 24.5], [Mussels in Cider, Main, 18], [Pork Belly with Apple, Main, 21],
       [Squash and Chickpea Stew, Main, 15.5], [Sesame Tofu Bowl, Main, 16],
       [Sea Bream with Fennel, Main, 23],
       [Twice-Cooked Chips, Side, 4.75], [Charred Broccoli, Side, 5.25], [Buttered Cabbage, Side, 4.25],
       [Glazed Carrots, Side, 4.5], [Sticky Toffee Pudding, Dessert, 8.5], [Dark Chocolate Pot, Dessert, 8],
       [Apple and Almond Crumble, Dessert, 7.75], [Lemon Posset, Dessert, 7.5]]
    relations:
      creator:
        table: employees
        wording: {asked: ["the chef who devised {}"], having: ["devised by {}"]}
    let:
      groups: "rows('recipe_lines', dish_id=id) | map(attribute='ingredient.food_group') | list"
    columns:
      id: {}
      name: {role: name}
      course:
        role: category
        wording: {called: [menu section], having: ["in the {} section"]}
      price:
        role: measure
        unit: GBP
        wording: {called: [menu price], having: ["on the menu for {}"], most: [highest-priced]}
      food_cost:
        role: measure
        unit: GBP
        make: "rows('recipe_lines', dish_id=id) | sum(attribute='cost') | round(2)"
        wording: {called: [plate cost], having: ["with a plate cost of {}"]}
      is_vegetarian: {role: flag, make: "'Meat' not in groups and 'Seafood' not in groups"}
      creator_id:
        withheld: true
        make: "pick(rows('employees', job='Head chef') + rows('employees', job='Cook'))"

  recipe_lines:
    description: How much of an ingredient goes into one portion of a dish.
    rows: {each: dish, count: "recipes[dish.name] | length"}
    key: [dish_id, ingredient_id]
    relations:
      dish: {table: dishes, wording: {having: ["listed for {}"]}}
      ingredient: {table: ingredients, wording: {having: ["with {} as the ingredient"]}}
    let:
      cost: quantity * ingredient.kilo_price / 1000
    columns:
      dish_id: {}
      ingredient_id: {make: "rows('ingredients', name=(recipes[dish.name] | list)[nth - 1])[0]"}
      quantity:
        role: amount
        type: integer
        phrase: weight
        unit: grams
        make: "recipes[dish.name][ingredient.name]"
        wording: {called: [weight], having: ["with a weight of {}"], most: [heaviest]}

  guests:
    wording: {called: [diner, customer], person: true}
    rows: 560
    relations:
      favourite_dish:
        table: dishes
        wording: {asked: ["the dish best liked by {}"]}
    let:
      local: "(n - 1) % (rows('restaurants') | length) + 1"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email: {role: code, make: "slug(name, '.') ~ n ~ '@example.com'", wording: {called: [e-mail address]}}
      is_club_member: {role: flag, make: "chance(0.35)"}
      favourite_dish_id: {withheld: true, make: "pick(rows('dishes')) if is_club_member else none"}
      usual_aperitif:
        withheld: true
        make: >-
          pick(['dry sherry', 'gin and tonic', 'sparkling water', 'white port', 'vermouth on ice',
          'ginger beer', 'kir']) if is_club_member else none
        wording: {asked: ["the aperitif usually ordered by {}"]}

  reservations:
    wording: {called: [booking]}
    rows: {each: table, count: "integer(14, 26)"}
    relations:
      table:
        table: dining_tables
        wording: {asked: ["the table held for {}"], having: ["assigned to {}"]}
      restaurant: {table: restaurants, wording: {having: ["taken for {}"]}}
      guest:
        table: guests
        wording: {asked: ["the guest who made {}"], having: ["made by {}"]}
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('SF-??###')"}
      table_id: {}
      restaurant_id: {make: "table.restaurant_id"}
      guest_id: {unique: [dining_date], make: "pick(rows('guests', local=restaurant_id), skew=0.4)"}
      # Two sittings on each of the 29 open days of December, and on the first few of January.
      slot: {type: integer, hidden: true, unique: [table_id], make: "integer(0, 57 if chance(0.3) else 69)"}
      dining_date:
        role: date
        make: "date('2025-12-01') + days(slot // 2 + (2 if slot >= 48 else 0))"
        wording: {called: [visit date], having: ["dated {}"]}
      arrival_time:
        make: >-
          pick(['20:15', '20:30', '20:45', '21:00'] if slot % 2 else ['17:30', '17:45', '18:00', '18:15'])
      party_size:
        role: amount
        type: integer
        make: "max(2, table.seats - pick([0, 0, 1]))"
        wording: {called: [number of covers], having: ["for {} people"]}
      channel:
        role: category
        make: "pick({'Website': 6, 'Telephone': 3, 'App': 2})"
        wording: {called: [booking method], having: ["made through the {} channel"]}
      status:
        role: category
        make: >-
          pick({'Confirmed': 12, 'Cancelled': 1} if slot > 57 else {'Completed': 22, 'Cancelled': 2,
          'No-show': 1})
        wording: {called: [booking status], having: ["marked as {}"]}

  bills:
    rows: {each: reservation, count: "1 if reservation.status == 'Completed' else 0"}
    relations:
      reservation:
        table: reservations
        wording: {asked: ["the booking behind {}"], having: ["raised for {}"]}
      server:
        table: employees
        wording: {asked: ["the server who handled {}"], having: ["handled by {}"]}
    columns:
      id: {}
      number:
        role: code
        make: "'B%d-%05d' % (reservation.restaurant_id, 20400 + n)"
        wording: {called: [bill number]}
      reservation_id: {unique: true}
      server_id:
        make: >-
          pick(rows('shifts', site=reservation.restaurant_id, shift_date=bill_date, serves=true)).employee_id
      bill_date:
        role: date
        make: "reservation.dining_date"
        wording: {called: [settlement date], having: ["settled {}"]}
      payment_method:
        role: category
        make: "pick({'Card': 14, 'Cash': 2, 'Gift voucher': 1})"
        wording: {called: [tender type], having: ["paid by {}"]}
      food_spend:
        role: amount
        unit: GBP
        make: "rows('bill_items', bill_id=id) | sum(attribute='charge') | round(2)"
        wording: {called: [food subtotal], having: ["with {} spent on food"]}
      drink_spend:
        role: amount
        unit: GBP
        make: "reservation.party_size * integer(8, 44) / 2"
        wording: {called: [drinks subtotal], having: ["with {} spent on drinks"]}
      service_charge:
        role: amount
        unit: GBP
        sparse: true
        make: "round((food_spend + drink_spend) * 0.125, 2) if reservation.party_size >= 6 else none"
        wording: {having: ["with {} added for service"]}
      total:
        role: amount
        phrase: amount
        unit: GBP
        make: "round(food_spend + drink_spend + (service_charge or 0), 2)"
        wording: {called: [final amount], having: ["with a final amount of {}"], most: [biggest]}

  bill_items:
    wording: {called: [bill line]}
    rows: {each: bill, count: "pick({2: 1, 3: 3, 4: 4, 5: 3})"}
    key: [bill_id, dish_id]
    relations:
      bill: {table: bills, wording: {having: ["entered on {}"]}}
      dish: {table: dishes, wording: {having: ["rung up for {}"]}}
    let:
      party: bill.reservation.party_size
    columns:
      bill_id: {}
      dish_id: {unique: [bill_id], make: "pick(rows('dishes', course=courses[nth - 1]), skew=0.4)"}
      portions:
        role: amount
        type: integer
        phrase: portion count
        # The first two lines give everybody a main course.
        make: "(party + 2 - nth) // 2 if nth <= 2 else integer(1, party)"
        wording: {called: [number of portions], having: ["for {} portions"]}
      charge:
        role: amount
        phrase: line value
        unit: GBP
        make: "round(portions * dish.price, 2)"
        wording: {having: ["with a line value of {}"]}

tools:
  list_allergens_in_dish:
    description: List the allergens in a dish, each with the ingredient that brings it.
    sql: >-
      SELECT a.name AS allergen, i.name AS ingredient FROM dishes d JOIN recipe_lines l ON l.dish_id = d.id
      JOIN ingredients i ON i.id = l.ingredient_id JOIN allergens a ON a.id = i.allergen_id
      WHERE d.name = :dish_name ORDER BY a.name, i.name
    parameters:
      dish_name: {type: string, description: The name of the dish., example: Mussels in Cider}

glossary:
  banquet reservation:
    {table: reservations, column: party_size, test: above, value: 5, document: booking-policy.md}
  ghost reservation: {table: reservations, column: status, value: No-show, document: booking-policy.md}
  gold-clip bill: {table: bills, column: total, test: above, value: 300, document: booking-policy.md}
  premium dish: {table: dishes, column: price, test: above, value: 20, document: kitchen-handbook.md}
  lock-up ingredient:
    {table: ingredients, column: kilo_price, test: above, value: 15, document: kitchen-handbook.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  cancel_reservation:
    description: Cancel a confirmed reservation.
    parameters:
      reservation_reference: {refers_to: reservations.reference}
    let: >-
      SELECT r.id AS reservation_id, r.status, r.dining_date, r.party_size AS old_size, g.is_club_member
      FROM reservations r JOIN dining_tables t ON t.id = r.table_id JOIN guests g ON g.id = r.guest_id
      WHERE reference = :reservation_reference
    requires:
      - sql: SELECT :status = 'Confirmed'
        error: The reservation is marked {status}, and only a confirmed one can be cancelled.
    policy:
      - sql: SELECT :old_size <= 5 OR :dining_date >= date('now', '+4 days')
        rule: >-
          A reservation for more than 5 people is cancelled only if its date is at least 4 days after today.
        unless:
          sql: SELECT :is_club_member
          rule: A club member's reservation may be cancelled at any notice.
    do:
      - UPDATE reservations SET status = 'Cancelled' WHERE id = :reservation_id
    returns: SELECT reference, status FROM reservations WHERE id = :reservation_id
    examples: >-
      SELECT reference AS reservation_reference FROM reservations WHERE status = 'Confirmed' OR id % 60 = 0
    asked:
      - cancel {reservation_reference}
    in_bulk:
      - words: every confirmed reservation at {restaurant} on {dining_date}
        where: {status: Confirmed}
        asked: cancel {reservation_reference}, as we will be closed that day
        whole: true
      - words: every confirmed reservation at {restaurant}
        where: {status: Confirmed}
        asked: cancel {reservation_reference}, as it has to close for repairs
        whole: true

  change_party_size:
    description: Change the number of people on a confirmed reservation, at the same table.
    parameters:
      reservation_reference: {refers_to: reservations.reference}
      party_size: {type: integer, minimum: 1}
    let: >-
      SELECT r.id AS reservation_id, r.status, r.party_size AS old_size, t.seats
      FROM reservations r JOIN dining_tables t ON t.id = r.table_id JOIN guests g ON g.id = r.guest_id
      WHERE reference = :reservation_reference
    requires:
      - sql: SELECT :status = 'Confirmed'
        error: The reservation is marked {status}, and only a confirmed one can be changed.
      - sql: SELECT :party_size <> :old_size
        error: The reservation is already for {old_size}.
      - sql: SELECT :party_size <= :seats
        error: The table seats only {seats}.
    policy:
      - sql: SELECT :seats - :party_size <= 2
        rule: A party is not changed to a size that leaves more than 2 seats at its table empty.
    do:
      - UPDATE reservations SET party_size = :party_size WHERE id = :reservation_id
    returns: SELECT reference, party_size FROM reservations WHERE id = :reservation_id
    examples: >-
      SELECT reference AS reservation_reference, max(2, party_size + CASE id % 4 WHEN 0 THEN 1 WHEN 1 THEN -1
      WHEN 2 THEN -2 ELSE -3 END) AS party_size FROM reservations WHERE status = 'Confirmed'
    asked:
      - change the party size on {reservation_reference} to {party_size}
      - change {reservation_reference} to a table for {party_size}
      - change the number of people on {reservation_reference}

  move_reservation:
    description: Move a confirmed reservation to another day, at the same table and time.
    parameters:
      reservation_reference: {refers_to: reservations.reference}
      new_date: {type: date}
    let: >-
      SELECT r.id AS reservation_id, r.status, r.dining_date
      FROM reservations r JOIN dining_tables t ON t.id = r.table_id JOIN guests g ON g.id = r.guest_id
      WHERE reference = :reservation_reference
    requires:
      - sql: SELECT :status = 'Confirmed'
        error: The reservation is marked {status}, and only a confirmed one can be moved.
      - sql: SELECT :new_date > date('now') AND substr(:new_date, 6) NOT IN ('12-25', '12-26')
        error: The new date must be after today, and a day on which we open.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM reservations a JOIN reservations b ON b.table_id = a.table_id AND
          (b.arrival_time > '19:00') = (a.arrival_time > '19:00') WHERE a.id = :reservation_id AND
          b.dining_date = :new_date AND b.status <> 'Cancelled')
        error: The table is already booked for that sitting.
    policy:
      - sql: SELECT :new_date <= date(:dining_date, '+14 days')
        rule: A reservation is put back by at most 14 days at a time.
        replaces:
          sql: SELECT :new_date <= date(:dining_date, '+7 days')
          rule: A reservation is put back by at most 7 days at a time.
          since: 2025-12-08
    do:
      - UPDATE reservations SET dining_date = :new_date WHERE id = :reservation_id
    returns: SELECT reference, dining_date FROM reservations WHERE id = :reservation_id
    examples: >-
      SELECT reference AS reservation_reference, date(dining_date, CASE id % 5 WHEN 0 THEN 1 WHEN 1 THEN 7
      WHEN 2 THEN 10 WHEN 3 THEN 14 ELSE 21 END || ' days') AS new_date FROM reservations
      WHERE status = 'Confirmed'
    asked:
      - move {reservation_reference} to {new_date}
      - rebook {reservation_reference} for the same time on {new_date}
      - move {reservation_reference} to a different evening
    otherwise: cancel_reservation

  enrol_in_club:
    description: Make a guest a member of the dining club.
    parameters:
      guest_name: {refers_to: guests.name}
    let: SELECT id AS guest_id, is_club_member FROM guests WHERE name = :guest_name
    requires:
      - sql: SELECT NOT :is_club_member
        error: "{guest_name} is already a club member."
    policy:
      - sql: >-
          SELECT (SELECT count(*) FROM reservations WHERE guest_id = :guest_id AND status = 'Completed') >= 2
        rule: A guest joins the club only with at least 2 reservations marked Completed.
        claim: >-
          {guest_name} has dined with us at least twice and would like to join the dining club. Can you sign
          them up?
    do:
      - UPDATE guests SET is_club_member = 1 WHERE id = :guest_id
    returns: SELECT name, is_club_member FROM guests WHERE id = :guest_id
    examples: SELECT name AS guest_name FROM guests WHERE NOT is_club_member OR id % 5 = 0
    asked:
      - enrol {guest_name} in the dining club
      - sign {guest_name} up for the dining club

  raise_pay:
    description: Raise an employee's hourly rate. Shifts already worked keep their wage.
    parameters:
      employee_name: {refers_to: employees.name}
      increase: {type: number, minimum: 0.01, description: In pounds an hour.}
    let: SELECT job, hire_date FROM employees WHERE name = :employee_name
    policy:
      - sql: SELECT :hire_date <= date('now', '-12 months')
        rule: Pay is raised only for an employee hired at least 12 months ago.
        claim: >-
          {employee_name} has been with us for over a year, so please raise their hourly rate by £{increase}.
      - sql: SELECT :increase <= 1
        rule: An hourly rate is raised by at most £1 at a time.
        unless:
          sql: SELECT :job IN ('Manager', 'Head chef') AND :increase <= 2
          rule: The rate of a Manager or Head chef may be raised by up to £2 at a time.
    do:
      - UPDATE employees SET hourly_rate = round(hourly_rate + :increase, 2) WHERE name = :employee_name
    returns: SELECT name, hourly_rate FROM employees WHERE name = :employee_name
    examples: >-
      SELECT name AS employee_name, CASE id % 5 WHEN 0 THEN 0.25 WHEN 1 THEN 0.75 WHEN 2 THEN 1 WHEN 3 THEN
      1.25 ELSE 2 END AS increase FROM employees
    asked:
      - raise {employee_name}'s hourly rate by £{increase}
      - give {employee_name} an extra £{increase} an hour
      - give {employee_name} a pay rise
    in_bulk:
      - words: everyone who works at {restaurant}
        asked: give {employee_name} an extra £{increase} an hour
      - words: every {job.lower}
        asked: give {employee_name} an extra £{increase} an hour

described:
  reservations:
    one:
      - "{guest}'s reservation for {dining_date}"
      - words: "{guest}'s upcoming reservation"
        where: {status: Confirmed}
      - "{guest}'s reservation at {restaurant}"
  employees:
    above:
      hourly_rate: anyone who earns more than £{} an hour

requests:
  cancel_my_table:
    tests: [find_target]
    cases: >-
      SELECT g.name AS guest, g.id AS guest_id, dining_date AS day, reference
      FROM reservations r JOIN guests g ON g.id = r.guest_id
      GROUP BY g.id, dining_date HAVING count(*) = 1 AND status = 'Confirmed'
    asked:
      - This is {guest}. We can't make dinner on {day} after all, so please cancel our table.
      - Hello, I booked for {day} under the name {guest}. Could you cancel it?
    reads: ["guests.name = :guest", "reservations.guest_id = :guest_id"]
    calls:
      - cancel_reservation: SELECT :reference AS reservation_reference

  close_an_area:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT s.name AS restaurant, s.id AS restaurant_id, t.area
      FROM reservations r JOIN dining_tables t ON t.id = r.table_id JOIN restaurants s ON s.id =
      r.restaurant_id WHERE status = 'Confirmed' AND dining_date <= '2026-01-05'
      GROUP BY 2, 3 HAVING count(*) BETWEEN 5 AND 20
    asked:
      - >-
        The {area} area at {restaurant} is being redecorated from 1 to 5 January, both days included. The
        guests with confirmed bookings there have all agreed to come exactly a week later, at the same table
        and time. Please move them.
    reads:
      - restaurants.name = :restaurant
      - dining_tables.restaurant_id = :restaurant_id
      - reservations.restaurant_id = :restaurant_id
    calls:
      - move_reservation: >-
          SELECT reference AS reservation_reference, date(dining_date, '+7 days') AS new_date
          FROM reservations r JOIN dining_tables t ON t.id = r.table_id
          WHERE r.restaurant_id = :restaurant_id AND area = :area AND status = 'Confirmed' AND dining_date <=
          '2026-01-05'
