version: 1
catalogue: 1
title: Car dealership
topic: sales
description: >-
  The stock, test drives and sales of Harbrook Motor Group, a fictional dealer in new and used cars of
  invented makes, for 2024 and 2025.
dashboard:
  size: 146
  omit:
    - percent_of_options_by_vehicle_showroom
    - get_average_distance_by_vehicle_and_customer
    - rank_vehicles_by_total_sale_price
    - compare_total_sale_price_by_vehicle
    - get_test_drive_with_max_distance_by_vehicle
    - rank_option_categories_by_option_count
    - list_options_by_category_and_vehicle_showroom
    - rank_test_drives_by_distance_for_vehicle_make
    - get_average_distance_by_vehicle_model
    - count_test_drives_by_customer_and_vehicle_model
    - count_sales_by_customer_and_salesperson
    - rank_sales_by_gross_profit_for_customer
    - list_sales_by_year_funding_method_and_customer

constants:
  today: 2025-12-31
  paints: {Grey: 6, Black: 5, White: 4, Blue: 4, Silver: 2, Red: 2, Green: 1}

tables:
  makes:
    wording: {called: [marque, manufacturer]}
    rows:
      - [Averlo, Italy]
      - [Brandvik, Sweden]
      - [Kestren, Germany]
      - [Morisato, Japan]
      - [Hanbeol, South Korea]
      - [Rothmar, Germany]
    relations:
      launch_showroom:
        table: showrooms
        wording: {asked: ["the branch that hosted our launch of {}"]}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {called: [home country], having: ["headquartered in {}"]}}
      franchise_year:
        role: year
        withheld: true
        make: "integer(2004, 2016)"
        wording: {asked: ["the year in which we won the franchise for {}"]}
      launch_showroom_id: {withheld: true, make: "pick(rows('showrooms'))"}

  models:
    rows:
      - [Averlo Picco, 1, Hatchback, Petrol, 16400, 72]
      - [Hanbeol Dari, 5, Hatchback, Petrol, 17900, 84]
      - [Morisato Kumo, 4, Hatchback, Hybrid, 22300, 114]
      - [Kestren Lauf, 3, Hatchback, Petrol, 25600, 128]
      - [Hanbeol Sanmaru, 5, SUV, Petrol, 26900, 138]
      - [Averlo Lampo, 1, Hatchback, Electric, 27800, 154]
      - [Morisato Tabiji, 4, Estate, Hybrid, 30400, 140]
      - [Kestren Weite, 3, Estate, Diesel, 32700, 150]
      - [Morisato Takane, 4, SUV, Hybrid, 35900, 196]
      - [Averlo Sferza, 1, Coupe, Petrol, 37500, 242]
      - [Hanbeol Byeol, 5, SUV, Electric, 38800, 215]
      - [Brandvik Lugn, 2, Saloon, Hybrid, 41200, 208]
      - [Kestren Grat, 3, SUV, Diesel, 43600, 190]
      - [Brandvik Vidde, 2, Estate, Diesel, 45300, 200]
      - [Rothmar Sturmer, 6, Saloon, Petrol, 49900, 286]
      - [Brandvik Norrsken, 2, SUV, Electric, 54700, 322]
      - [Rothmar Zenit, 6, Saloon, Electric, 63500, 380]
      - [Rothmar Falkor, 6, Coupe, Petrol, 71800, 435]
    relations:
      make: {table: makes, wording: {having: ["built by {}"]}}
      product_champion:
        table: salespeople
        wording: {asked: ["the person who is our product champion for {}"]}
    columns:
      id: {}
      name: {role: name}
      make_id: {}
      body_style: {role: category, wording: {called: [body shape], having: ["with the {} body style"]}}
      fuel: {role: category, wording: {called: [powertrain], having: ["with the {} powertrain"]}}
      list_price:
        role: measure
        type: integer
        unit: GBP
        wording: {called: [recommended price], having: ["with a list price of {}"]}
      power:
        role: measure
        type: integer
        unit: bhp
        wording: {called: [power output], having: ["with {}"], most: [most powerful], least: [least powerful]}
      codename:
        withheld: true
        unique: true
        make: >-
          pick(['Cobalt', 'Flint', 'Garnet', 'Jasper', 'Onyx', 'Quartz', 'Slate', 'Topaz']) ~ ' '
          ~ pick(['Hare', 'Ibex', 'Lynx', 'Marten', 'Shrike', 'Stoat', 'Swift'])
        wording: {called: [factory codename], asked: ["the development codename of {}"]}
      product_champion_id: {withheld: true, make: "pick(rows('salespeople'))"}

  showrooms:
    wording: {called: [branch]}
    rows:
      - [Harbrook Leeds, Leeds]
      - [Harbrook York, York]
      - [Harbrook Sheffield, Sheffield]
      - [Harbrook Hull, Hull]
    relations:
      stocking_lender:
        table: lenders
        wording: {asked: ["the finance house that funds the stock at {}"]}
    columns:
      id: {}
      name: {role: name}
      city: {}
      phone:
        unique: true
        make: "pattern('+44 114 496 0###' if city == 'Sheffield' else '+44 113 496 0###')"
      former_use:
        withheld: true
        unique: true
        make: "pick(['tram depot', 'wool warehouse', 'roller rink', 'dairy', 'printworks', 'timber yard'])"
        wording: {asked: ["the former use of the site of {}"]}
      stocking_lender_id: {withheld: true, make: "pick(rows('lenders'))"}

  lenders:
    wording: {called: [finance house]}
    rows:
      - [Ousebank Motor Finance, 8.9]
      - [Caldergate Credit, 10.4]
      - [Wharfmoor Capital, 7.9]
      - [Nidd & Swale Finance, 11.9]
      - [Ryeholt Asset Lending, 9.6]
    columns:
      id: {}
      name: {role: name}
      apr:
        role: measure
        phrase: APR
        unit: percent
        wording: {called: [interest rate], having: ["with an interest rate of {}"]}
      portal_name:
        withheld: true
        unique: true
        make: "pick(['Deal', 'Quote', 'Key', 'Drive']) ~ pick(['Harbour', 'Ladder', 'Lantern', 'Spindle'])"
        wording: {called: [proposal portal], asked: ["the portal through which we send proposals to {}"]}

  salespeople:
    noun: salesperson
    plural: salespeople
    wording: {called: [sales executive], person: true}
    rows: 16
    relations:
      showroom: {table: showrooms, wording: {asked: ["the branch that employs {}"], having: ["based at {}"]}}
      training_make:
        table: makes
        wording: {asked: ["the manufacturer whose academy trained {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      showroom_id: {make: "(n - 1) % 4 + 1 if n <= 12 else pick(rows('showrooms')[:3], skew=1)"}
      hire_date:
        role: date
        make: "day('2012-01-09', '2023-10-31')"
        wording:
          called: [start date]
          having: ["hired {}"]
          most: [most recently hired]
          least: [longest-serving]
      training_make_id: {withheld: true, make: "pick(rows('makes'))"}

  customers:
    wording: {called: [client], person: true}
    rows: 1100
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email:
        role: code
        make: "slug(name, '.') ~ n % 97 ~ '@example.net'"
        wording: {called: [e-mail address]}
      phone: {make: "phone('GB')", wording: {called: [phone number]}}
      lead_source:
        role: category
        make: "pick({'Website': 8, 'Walk-in': 5, 'Classified advert': 4, 'Referral': 2})"
        wording: {called: [enquiry channel], having: ["with {} as the enquiry channel"]}

  vehicles:
    wording: {called: [car]}
    rows: 1200
    let:
      # A trade-in comes in against the vehicle in the row before, on the day that one is sold.
      is_trade_in: n % 3 == 0 and previous.sold_on and previous.asking_price > 11000
      age: 0 if source == 'Factory' else integer(5, 9) if is_trade_in else integer(1, 5)
      leaves: arrival_date + days(4 + round(min(skewed(36, 0.8), 220)))
      sold_on: leaves if leaves <= today else none
      buyer: (n * 7 + integer(0, 6)) % (rows('customers') | length) + 1
      seller: pick(rows('salespeople', showroom_id=showroom_id), skew=0.4).id
      extras: rows('vehicle_options', vehicle_id=id) | sum(attribute='option.price')
    relations:
      model: {table: models, wording: {having: ["badged as {}"]}}
      showroom:
        table: showrooms
        wording: {asked: ["the branch that took in {}"], having: ["with {} as the receiving branch"]}
    columns:
      id: {}
      stock_number: {role: code, unique: true, make: "('N' if age == 0 else 'U') ~ pattern('#####')"}
      model_id:
        make: >-
          pick(rows('models') | selectattr('list_price', 'le', previous.asking_price * 1.7) | list)
          if is_trade_in else pick(rows('models'), skew=0.5)
      showroom_id: {make: "previous.showroom_id if is_trade_in else pick(rows('showrooms'), skew=0.3)"}
      source:
        role: category
        make: "'Trade-in' if is_trade_in else pick({'Factory': 11, 'Auction': 5, 'Lease return': 4})"
        wording: {called: [stock source], having: ["with {} as the stock source"]}
      colour: {role: category, make: "pick(paints)", wording: {called: [paint colour], having: ["painted {}"]}}
      build_year:
        role: year
        make: "arrival_date.year - age"
        wording: {called: [year of manufacture], having: ["built {}"], least: [oldest]}
      mileage:
        role: measure
        type: integer
        unit: miles
        make: "age * normal(8200, 2200, 2500, 15000) if age else integer(4, 25)"
        wording: {called: [odometer reading], having: ["with {} on the clock"], most: [highest-mileage]}
      arrival_date:
        role: date
        make: "previous.sold_on if is_trade_in else day('2024-01-02', '2025-12-23')"
        wording: {called: [stock-in date], having: ["taken into stock {}"], most: [most recently acquired]}
      cost:
        role: amount
        type: integer
        unit: GBP
        make: "round(asking_price * (number(0.8, 0.88) if age else number(0.88, 0.92)) / 25) * 25"
        wording: {called: [buying-in cost], having: ["bought in for {}"]}
      asking_price:
        role: measure
        type: integer
        unit: GBP
        make: >-
          round((model.list_price + extras) * 0.86 ** age * (1 - mileage / 500000) / 100) * 100 - 5
          if age else model.list_price + extras
        wording: {called: [windscreen price], having: ["advertised for {}"]}
      status:
        role: category
        make: "'Sold' if sold_on else 'In stock'"
        wording: {having: ["marked {}"]}
      blemish:
        withheld: true
        make: >-
          pick(['a kerbed wheel', 'a chipped windscreen', 'a scuffed bumper', 'a dented door',
          'a torn seat bolster', 'a cracked mirror']) if is_trade_in or age and chance(0.3) else none
        wording: {asked: ["the blemish found at the appraisal of {}"]}

  options:
    wording: {called: [optional extra]}
    rows:
      - [Metallic Paint, Styling, 650]
      - [Heated Seats, Comfort, 395]
      - [Reversing Camera, Safety, 425]
      - [Privacy Glass, Styling, 290]
      - [Adaptive Cruise Control, Safety, 780]
      - [Wireless Phone Charger, Technology, 180]
      - [Panoramic Roof, Comfort, 1150]
      - [Premium Audio, Technology, 840]
      - [Diamond-Cut Wheels, Styling, 720]
      - [Blind Spot Monitor, Safety, 510]
      - [Leather Upholstery, Comfort, 1380]
      - [Head-Up Display, Technology, 960]
    columns:
      id: {}
      name: {role: name}
      category: {role: category, wording: {called: [brochure section], having: ["listed under {}"]}}
      price:
        role: measure
        type: integer
        unit: GBP
        wording: {having: ["offered for {}"], most: [most expensive], least: [cheapest]}

  vehicle_options:
    noun: fitment
    key: [vehicle_id, option_id]
    rows: {each: vehicle, count: "pick({0: 2, 1: 3, 2: 3, 3: 2, 4: 1})"}
    relations:
      vehicle: {table: vehicles, wording: {having: ["fitted to {}"]}}
      option: {table: options, wording: {having: ["equipped with {}"]}}
    columns:
      vehicle_id: {}
      option_id: {unique: [vehicle_id], make: "pick(rows('options'), skew=0.7)"}

  test_drives:
    noun: test drive
    wording: {called: [demonstration drive]}
    rows:
      each: vehicle
      count: "pick([0, 1, 1, 1, 2, 2, 3]) if (today - vehicle.arrival_date).days > 2 else 0"
    let:
      is_buyer: >-
        vehicle.sold_on and nth == rows('test_drives', vehicle_id=vehicle_id) | length and chance(0.85)
    relations:
      vehicle: {table: vehicles, wording: {asked: ["the car used for {}"], having: ["taken in {}"]}}
      customer: {table: customers, wording: {called: [driver], having: ["driven by {}"]}}
      salesperson:
        table: salespeople
        wording: {asked: ["the sales executive who accompanied {}"], having: ["accompanied by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'TD-' ~ (20400 + n)"}
      vehicle_id: {}
      customer_id:
        make: >-
          vehicle.buyer if is_buyer
          else (vehicle.buyer + integer(10, rows('customers') | length - 10))
          % (rows('customers') | length) + 1
      salesperson_id:
        make: "vehicle.seller if is_buyer else pick(rows('salespeople', showroom_id=vehicle.showroom_id))"
      drive_date:
        role: date
        make: >-
          day(previous.drive_date if previous else vehicle.arrival_date + days(3), vehicle.sold_on or today)
        wording: {having: ["held {}"], most: [most recent], least: [earliest]}
      distance:
        role: measure
        unit: miles
        make: "number(4, 18, 1)"
        wording: {called: [route length], having: ["with a route of {}"]}
      outcome:
        role: category
        make: "'Bought' if is_buyer else pick({'Not interested': 4, 'Undecided': 3, 'Offer refused': 2})"
        wording: {called: [result], having: ["logged as {}"]}

  sales:
    wording: {called: [deal]}
    rows: {each: vehicle, count: "1 if vehicle.sold_on else 0"}
    let:
      following: rows('vehicles', id=vehicle_id + 1)
    relations:
      vehicle:
        table: vehicles
        wording:
          called: [sold car]
          asked: ["the car that we sold in {}"]
          having: ["struck for {}"]
      trade_in:
        table: vehicles
        sparse: true
        wording:
          called: [part-exchange car]
          asked: ["the car taken in part exchange in {}"]
          having: ["part-paid by trading in {}"]
      customer: {table: customers, wording: {called: [buyer], having: ["agreed with {}"]}}
      salesperson:
        table: salespeople
        wording: {asked: ["the sales executive who closed {}"], having: ["closed by {}"]}
      lender: {table: lenders, wording: {having: ["financed by {}"]}}
    columns:
      id: {}
      deal_number: {role: code, unique: true, make: "'D' ~ sale_date.year % 100 ~ pattern('-#####')"}
      vehicle_id: {unique: true}
      trade_in_id: {unique: true, make: "following[0] if following and following[0].is_trade_in else none"}
      customer_id: {make: vehicle.buyer}
      salesperson_id: {make: vehicle.seller}
      sale_date:
        role: date
        make: vehicle.sold_on
        wording: {called: [signing date], having: ["signed {}"], most: [most recent], least: [earliest]}
      price:
        role: amount
        type: integer
        unit: GBP
        make: "vehicle.asking_price - (vehicle.asking_price * pick([0, 0.01, 0.02, 0.03, 0.05])) // 50 * 50"
        wording: {called: [agreed price], having: ["with an agreed price of {}"], most: [highest-priced]}
      allowance:
        role: amount
        type: integer
        unit: GBP
        sparse: true
        description: What was allowed for the trade-in.
        make: "trade_in.cost if trade_in else none"
        wording: {called: [trade-in allowance], having: ["with {} allowed for a trade-in"]}
      balance: {type: integer, unit: GBP, phrase: cost to change, make: "price - (allowance or 0)"}
      gross_profit:
        role: amount
        type: integer
        unit: GBP
        make: "price - vehicle.cost"
        wording: {called: [gross margin], having: ["with a gross profit of {}"], most: [most profitable]}
      funding:
        role: category
        phrase: funding method
        make: "pick({'Cash': 3, 'Hire purchase': 3, 'Personal contract': 6 if vehicle.age < 5 else 0})"
        wording: {called: [payment method], having: ["on {} terms"]}
      lender_id: {make: "none if funding == 'Cash' else pick(rows('lenders'), skew=0.5)"}

glossary:
  back-row car: {table: vehicles, column: mileage, test: above, value: 60000, document: forecourt-talk.md}
  hammer car: {table: vehicles, column: source, value: Auction, document: forecourt-talk.md}
  be-back drive: {table: test_drives, column: outcome, value: Undecided, document: forecourt-talk.md}
  bell-ringer sale: {table: sales, column: gross_profit, test: above, value: 4000, document: deal-policy.md}
  balloon sale: {table: sales, column: funding, value: Personal contract, document: deal-policy.md}

now: 2025-12-31T18:00:00
write_tools: false

actions:
  reprice_vehicle:
    description: Change the asking price of a car in stock.
    parameters:
      stock_number: {refers_to: vehicles.stock_number}
      asking_price: {type: integer, minimum: 1, description: In pounds.}
    let: >-
      SELECT id AS vehicle_id, status, cost, asking_price AS asking, arrival_date FROM vehicles
      WHERE stock_number = :stock_number
    requires:
      - sql: SELECT :status = 'In stock'
        error: "{stock_number} has been sold."
      - sql: SELECT :asking_price <> :asking
        error: That is already its asking price.
    policy:
      - sql: SELECT :asking_price >= :cost
        rule: An asking price is never set below the car's cost.
      - sql: SELECT :asking - :asking_price <= 750
        rule: An asking price is cut by at most £750 at a time.
        unless:
          sql: SELECT :arrival_date < date('now', '-45 days')
          rule: A car that arrived more than 45 days ago may be cut by more than £750.
        replaces:
          sql: SELECT :asking - :asking_price <= 400
          rule: An asking price is cut by at most £400 at a time.
          since: 2025-11-03
    do:
      - UPDATE vehicles SET asking_price = :asking_price WHERE id = :vehicle_id
    returns: SELECT stock_number, asking_price FROM vehicles WHERE id = :vehicle_id
    examples: >-
      SELECT stock_number, asking_price - c.value AS asking_price
      FROM vehicles v, json_each('[300, 600, 1000]') c WHERE status = 'In stock' OR v.id % 120 = 0
    asked:
      - reprice {stock_number} at £{asking_price}
      - change the asking price of {stock_number} to £{asking_price}
      - change the asking price of {stock_number}

  transfer_vehicle:
    description: Move a car in stock to another showroom.
    parameters:
      stock_number: {refers_to: vehicles.stock_number}
      showroom_name: {refers_to: showrooms.name}
    let: >-
      SELECT id AS vehicle_id, status, showroom_id AS home_id FROM vehicles WHERE stock_number = :stock_number
    requires:
      - sql: SELECT :status = 'In stock'
        error: "{stock_number} has been sold."
      - sql: SELECT :home_id <> (SELECT id FROM showrooms WHERE name = :showroom_name)
        error: "{stock_number} is already at {showroom_name}."
    policy:
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM test_drives WHERE vehicle_id = :vehicle_id AND outcome =
          'Undecided' AND drive_date >= date('now', '-21 days'))
        rule: A car stays where it is if it had a test drive with the outcome Undecided at most 21 days ago.
    do:
      - >-
        UPDATE vehicles SET showroom_id = (SELECT id FROM showrooms WHERE name = :showroom_name)
        WHERE id = :vehicle_id
    returns: SELECT stock_number, showroom_id FROM vehicles WHERE id = :vehicle_id
    examples: >-
      SELECT stock_number, s.name AS showroom_name FROM vehicles v JOIN showrooms s ON s.id <> v.showroom_id
      WHERE status = 'In stock' OR v.id % 120 = 1
    asked:
      - move {stock_number} to {showroom_name.bare}
      - transfer {stock_number} to {showroom_name.bare}
      - send {stock_number} to another showroom
    in_bulk:
      - words: every car in stock at {showroom}
        where: {status: In stock}
        asked: move {stock_number} to {showroom_name.bare}, to make way for a refit
        whole: true
      - words: every {colour.lower} car in stock at {showroom}
        where: {status: In stock}

  log_test_drive:
    description: Record a test drive made today that did not end in a sale.
    parameters:
      stock_number: {refers_to: vehicles.stock_number}
      customer_name: {refers_to: customers.name}
      salesperson_name: {refers_to: salespeople.name}
      distance: {type: number, minimum: 0.1, description: In miles.}
      outcome:
        enum: [Undecided, Not interested, Offer refused]
        said:
          Undecided: [is undecided, wants to think it over]
          Not interested: [is not interested]
          Offer refused: [made an offer that we refused]
    let:
      - >-
        SELECT id AS vehicle_id, status, showroom_id AS home_id, arrival_date FROM vehicles
        WHERE stock_number = :stock_number
      - >-
        SELECT id AS salesperson_id, showroom_id AS desk_id, (SELECT id FROM customers WHERE name =
        :customer_name) AS customer_id FROM salespeople WHERE name = :salesperson_name
    requires:
      - sql: SELECT :status = 'In stock'
        error: "{stock_number} has been sold."
    policy:
      - sql: SELECT :desk_id = :home_id
        rule: The salesperson on a test drive is from the car's own showroom.
      - sql: SELECT :arrival_date <= date('now', '-3 days')
        rule: A car is not driven until the third day after its arrival.
    do:
      - >-
        INSERT INTO test_drives (reference, vehicle_id, customer_id, salesperson_id, drive_date, distance,
        outcome)
        VALUES ((SELECT 'TD-' || (20401 + max(id)) FROM test_drives), :vehicle_id, :customer_id,
        :salesperson_id, date('now'), :distance, :outcome) RETURNING id AS new_id
    returns: >-
      SELECT reference, vehicle_id, customer_id, salesperson_id, drive_date, distance, outcome
      FROM test_drives WHERE id = :new_id
    examples: >-
      SELECT stock_number, c.name AS customer_name, s.name AS salesperson_name, 5 + v.id % 12 AS distance,
      CASE (v.id + s.id) % 3 WHEN 0 THEN 'Undecided' WHEN 1 THEN 'Not interested' ELSE 'Offer refused' END AS
      outcome
      FROM vehicles v JOIN salespeople s ON s.showroom_id = v.showroom_id OR s.id = 1 + v.id % 16 JOIN
      customers c ON c.id = 1 + v.id * s.id % 1000 WHERE status = 'In stock'
    asked:
      - >-
        log that {customer_name} took {stock_number} for a test drive of {distance} miles with
        {salesperson_name} today, and {outcome}
      - >-
        record that {customer_name} test-drove {stock_number} for {distance} miles with {salesperson_name}
        today, and {outcome}
      - record that {customer_name} test-drove {stock_number} today with {salesperson_name}, and {outcome}

  sell_for_cash:
    description: Sell a car today for cash, with no trade-in. The buyer's test drives of it are marked Bought.
    parameters:
      stock_number: {refers_to: vehicles.stock_number}
      customer_name: {refers_to: customers.name}
      salesperson_name: {refers_to: salespeople.name}
      price: {type: integer, minimum: 1, description: In pounds.}
    let:
      - >-
        SELECT id AS vehicle_id, status, cost, asking_price AS asking, source FROM vehicles
        WHERE stock_number = :stock_number
      - >-
        SELECT id AS salesperson_id, (SELECT id FROM customers WHERE name = :customer_name) AS customer_id
        FROM salespeople WHERE name = :salesperson_name
    requires:
      - sql: SELECT :status = 'In stock'
        error: "{stock_number} has been sold."
      - sql: SELECT :price BETWEEN :asking * 0.95 AND :asking
        error: The price must be from 95 to 100 percent of the asking price, which is £{asking}.
      - sql: SELECT :price >= :cost
        error: No car is sold at a loss.
    policy:
      - sql: SELECT :price * 100 >= :asking * 97 OR :source <> 'Factory'
        rule: >-
          A new car, one whose source is Factory, is discounted by more than 3 percent of its asking price
          only by the sales manager.
        claim: >-
          {salesperson_name.bare} has sold {stock_number} to {customer_name} for £{price} in cash, which is
          less than 3 percent off. Please put the sale through.
    do:
      - >-
        INSERT INTO sales (deal_number, vehicle_id, customer_id, salesperson_id, sale_date, price, balance,
        gross_profit, funding)
        VALUES (printf('D25-%06d', 100000 + :vehicle_id), :vehicle_id, :customer_id, :salesperson_id,
        date('now'), :price, :price, :price - :cost, 'Cash') RETURNING id AS new_id
      - UPDATE vehicles SET status = 'Sold' WHERE id = :vehicle_id
      - >-
        UPDATE test_drives SET outcome = 'Bought'
        WHERE vehicle_id = :vehicle_id AND customer_id = :customer_id
    returns: >-
      SELECT deal_number, vehicle_id, customer_id, salesperson_id, sale_date, price, balance, gross_profit,
      funding FROM sales WHERE id = :new_id
    examples: >-
      SELECT stock_number, c.name AS customer_name, s.name AS salesperson_name, asking_price * CASE (v.id +
      s.id / 4) % 6 WHEN 0 THEN 99 WHEN 1 THEN 98 WHEN 2 THEN 96 WHEN 3 THEN 96 WHEN 4 THEN 96 ELSE 93 END /
      5000 * 50 AS price
      FROM vehicles v JOIN salespeople s ON s.showroom_id = v.showroom_id JOIN customers c ON c.id = 1 + v.id
      * s.id % 1000 WHERE status = 'In stock'
    asked:
      - record that {salesperson_name.bare} has sold {stock_number} to {customer_name} for £{price} in cash
      - put through {salesperson_name.bare}'s cash sale of {stock_number} to {customer_name} at £{price}
      - >-
        put through {salesperson_name.bare}'s cash sale of {stock_number} to {customer_name} at the price that
        they agreed

  arrange_finance:
    description: Put a sale on finance, or change its type of finance or its lender.
    parameters:
      deal_number: {refers_to: sales.deal_number}
      funding:
        enum: [Hire purchase, Personal contract]
        said: {Hire purchase: hire purchase, Personal contract: a personal contract plan}
      lender_name: {refers_to: lenders.name}
    let: >-
      SELECT s.id AS sale_id, s.sale_date, s.lender_id AS old_lender_id, s.funding AS old_funding,
      strftime('%Y', v.arrival_date) - v.build_year AS age FROM sales s JOIN vehicles v ON v.id = s.vehicle_id
      WHERE s.deal_number = :deal_number
    requires:
      - sql: >-
          SELECT :funding <> :old_funding OR :old_lender_id <> (SELECT id FROM lenders WHERE name =
          :lender_name)
        error: The sale is already financed in that way.
    policy:
      - sql: SELECT :sale_date >= date('now', '-30 days')
        rule: A sale's finance is changed at most 30 days after the sale date.
      - sql: SELECT :funding <> 'Personal contract' OR :age < 5
        rule: >-
          A personal contract is not offered on a car that was five or more years old when it came into stock,
          counting from its build year to the year of its arrival.
    do:
      - >-
        UPDATE sales SET funding = :funding, lender_id = (SELECT id FROM lenders WHERE name = :lender_name)
        WHERE id = :sale_id
    returns: SELECT deal_number, funding, lender_id FROM sales WHERE id = :sale_id
    examples: >-
      SELECT deal_number, CASE s.id % 2 WHEN 0 THEN 'Hire purchase' ELSE 'Personal contract' END AS funding,
      l.name AS lender_name FROM sales s JOIN lenders l ON l.id = 1 + s.id % 5
      WHERE sale_date >= date('now', '-42 days') AND l.id IS NOT s.lender_id
    asked:
      - switch {deal_number} to {funding} with {lender_name.bare}
      - arrange {funding} with {lender_name.bare} for {deal_number}
      - switch {deal_number} to {funding} with the lender that the customer has chosen

described:
  sales:
    one:
      - "{customer}'s purchase"
      - "{customer}'s {sale_date.latest} purchase"
      - the sale of {vehicle}
  vehicles:
    above:
      asking_price: any car with an asking price above £{}

requests:
  buy_the_car_driven:
    tests: [find_target]
    cases: >-
      SELECT c.name AS customer, c.id AS customer_id, v.id AS vehicle_id, v.stock_number, d.drive_date, s.name
      AS salesperson, v.asking_price, 200 + d.id % 5 * 150 AS discount
      FROM test_drives d JOIN customers c ON c.id = d.customer_id JOIN vehicles v ON v.id = d.vehicle_id JOIN
      salespeople s ON s.id = d.salesperson_id
      WHERE v.status = 'In stock' AND discount <= v.asking_price * 0.05 AND (SELECT count(*) FROM test_drives
      WHERE customer_id = c.id AND drive_date = d.drive_date) = 1
    asked:
      - >-
        {customer} has rung to buy the car that they test-drove on {drive_date}, for cash, at £{discount}
        below the asking price. Put the sale through, and credit it to whoever went on that drive.
    reads:
      - customers.name = :customer
      - test_drives.customer_id = :customer_id
      - vehicles.id = :vehicle_id
    calls:
      - sell_for_cash: >-
          SELECT :stock_number AS stock_number, :customer AS customer_name, :salesperson AS salesperson_name,
          :asking_price - :discount AS price

  new_year_prices:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT s.name AS showroom, s.id AS showroom_id, m.value AS miles, c.value AS percent
      FROM showrooms s JOIN vehicles v ON v.showroom_id = s.id AND v.status = 'In stock',
      json_each('[1000, 15000, 30000]') m, json_each('[4, 5, 6]') c WHERE v.mileage > m.value
      GROUP BY s.id, m.value, c.value HAVING count(*) BETWEEN 5 AND 18
    asked:
      - >-
        For the New Year sale at {showroom}, take {percent} percent off the asking price of every car in stock
        there with more than {miles} miles on it, rounding the new price down to a whole pound. Where our
        rules don't allow the full cut, leave the price alone.
    reads: ["showrooms.name = :showroom", "vehicles.showroom_id = :showroom_id"]
    calls:
      - reprice_vehicle: >-
          SELECT stock_number, CAST(asking_price * (100 - :percent) / 100 AS INTEGER) AS asking_price
          FROM vehicles WHERE showroom_id = :showroom_id AND status = 'In stock' AND mileage > :miles
