version: 1
catalogue: 1
title: Supermarket
topic: retail
description: Weekly sales, promotions and waste at Pennock & Vale, a fictional grocery chain, in 2025.
dashboard:
  size: 136
  omit:
    - compare_weekly_sale_count_by_promotion
    - count_stores_by_region_format_and_opening_year
    - count_weekly_sales_by_promotion
    - count_weekly_sales_by_store
    - count_weekly_sales_by_store_and_product
    - count_weekly_sales_per_store_region
    - get_average_offer_price_by_product_supplier
    - get_ratio_of_products_by_supplier_audit_grade
    - get_total_sales_area_by_opening_year_range
    - list_stores_by_region_format_and_opening_year
    - list_weekly_sales_above_average_volume
    - list_weekly_sales_by_product_supplier
    - percent_of_buyers_by_desk
    - percent_of_weekly_sales_by_store_format
    - percent_of_weekly_sales_by_store_region
    - rank_promotions_by_offer_price_for_product
    - rank_promotions_by_weekly_sale_count
    - rank_stores_by_weekly_sale_count
    - rank_suppliers_by_average_shelf_price

constants:
  region_of:
    {Harrogate: North, Kendal: North, Hexham: North, Beverley: North, Skipton: North, Morpeth: North,
     Ludlow: Midlands, Stamford: Midlands, Lichfield: Midlands, Buxton: Midlands, Warwick: Midlands,
     Newark: Midlands, Lewes: South, Farnham: South, Newbury: South, Romsey: South, Horsham: South,
     Frome: West, Totnes: West, Stroud: West, Truro: West, Devizes: West}
  sites: [High Street, Riverside, Station Road, Northgate, Westgate, Mill Lane, Castle Street, Corn Exchange,
          Bridge End, Park Parade, The Maltings, Old Brewery]
  trades:
    Produce: [Growers, Farms, Orchards]
    Dairy: [Creamery, Dairies, Pastures]
    Bakery: [Bakehouse, Bakeries, Ovens]
    Meat and fish: [Smokehouse, Meat & Fish, Provisions]
    Grocery: [Mills, Foods, Pantry]
    Frozen: [Frozen Foods, Icehouse, Coldstore]
    Drinks: [Springs, Beverages, Bottlers]
    Household: [Homecare, Hygiene, Home Products]
  heads: [Alder, Brack, Cald, Dun, Elver, Fern, Gorse, Hazel, Kings, Lark, Marl, Nether, Oaken, Rush, Thorn]
  tails: [beck, combe, croft, garth, holme, mere, stead, wold]

tables:
  depots:
    write_tools: [update]
    wording: {called: [distribution centre]}
    rows:
      - [Calder Junction, Wakefield, 31000]
      - [Trent Meadows, Burton upon Trent, 42500]
      - [Kennet Park, Reading, 27500]
      - [Severn Reach, Bridgwater, 19000]
      - [Fenland Cross, Peterborough, 23500]
    columns:
      id: {}
      name: {role: name}
      town: {}
      pallet_spaces: {role: measure, type: integer, phrase: pallet capacity}
      commissioning_year:
        role: year
        withheld: true
        make: "integer(1984, 1997)"
        wording: {asked: ["the year in which {} was commissioned"]}
      haulier:
        withheld: true
        unique: true
        make: "pick(heads) ~ pick(tails) ~ ' Transport'"
        wording: {called: [haulage contractor], asked: ["the firm that runs the lorries from {}"]}

  stores:
    wording: {called: [branch, shop]}
    rows: 10
    relations:
      serving_depot:
        table: depots
        wording: {asked: ["the depot that replenishes {}"], having: ["replenished from {}"]}
    let:
      assortment: "rows('products', is_core_range=1) if format == 'Local' else rows('products')"
      perishables: "assortment | selectattr('is_perishable') | list"
      footfall: "(sales_area / 1000) ** 0.8 * number(0.85, 1.15)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "town ~ ' ' ~ pick(sites)"}
      town: {make: "(region_of | list)[(n * 7) % 22]"}
      region:
        role: category
        make: "region_of[town]"
        wording: {called: [trading region], having: ["located in the {} region"]}
      format:
        role: category
        make: "['Market', 'Superstore', 'Local', 'Market', 'Local'][n % 5]"
        wording: {called: [trading format], having: ["run in the {} format"]}
      sales_area:
        role: amount
        type: integer
        unit: square metres
        make: "{'Local': 24, 'Market': 120, 'Superstore': 340}[format] * number(8, 11.5)"
        wording: {called: [selling space], having: ["with {} of selling space"], most: [largest]}
      opening_year:
        role: year
        make: "integer(1998, 2016)"
        wording: {having: ["opened {}"], most: [newest], least: [oldest]}
      serving_depot_id:
        withheld: true
        make: "pick({'North': [1, 1, 2], 'Midlands': [2, 5], 'South': [3, 5], 'West': [4, 4, 3]}[region])"
      former_use:
        withheld: true
        make: >-
          pick(['cinema', 'bus garage', 'cattle market', 'timber yard', 'dairy', 'printworks', 'tannery'])
        wording: {asked: ["the former use of the site of {}"]}

  buyers:
    wording: {called: [category manager], person: true}
    rows: 16
    relations:
      training_store:
        table: stores
        wording: {asked: ["the store at which {} trained"], having: ["trained at {}"]}
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      email: {make: "slug(name, '.') ~ '@pennockvale.example'"}
      desk:
        role: category
        make: "(trades | list)[(n - 1) % 8]"
        wording: {called: [buying desk], having: ["on the {} desk"]}
      hire_date:
        role: date
        make: "day('2017-01-09', '2024-06-28')"
        wording: {having: ["recruited {}"], most: [most recently recruited], least: [longest-serving]}
      training_store_id: {withheld: true}

  suppliers:
    wording: {called: [vendor]}
    rows: 24
    relations:
      intake_depot:
        table: depots
        wording: {asked: ["the depot that takes in goods from {}"]}
      negotiator:
        table: buyers
        wording: {asked: ["the buyer who negotiated our terms with {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(heads) ~ pick(tails) ~ ' ' ~ pick(trades[trade])"}
      trade: {make: "(trades | list)[(n - 1) % 8]"}
      audit_grade:
        role: category
        make: "['AA', 'A', 'B'][n - 1] if n <= 3 else pick({'AA': 4, 'A': 5, 'B': 2})"
        wording: {called: [audit result], having: ["graded {} at audit"]}
      payment_term:
        role: measure
        type: integer
        unit: days
        make: "pick([14, 21, 30]) if (n - 1) % 8 < 4 else pick([30, 45, 60])"
        wording: {called: [credit period], having: ["with a credit period of {}"]}
      lead_time:
        role: measure
        type: integer
        unit: days
        make: "integer(1, 2) if (n - 1) % 8 < 4 else integer(3, 10)"
        wording: {called: [order-to-delivery time], having: ["with an order-to-delivery time of {}"]}
      intake_depot_id: {withheld: true}
      negotiator_id: {withheld: true, make: "pick(rows('buyers', desk=trade))"}

  products:
    wording: {called: [product line]}
    # After the shelf life come the weekly units of a mid-sized store, and the month in which they peak.
    rows:
      - [Bananas 5 pack, Produce, 0.85, 5, 1, 620, 0]
      - [Strawberries 400g, Produce, 2.6, 3, 1, 210, 6]
      - [White Potatoes 2kg, Produce, 1.65, 9, 1, 280, 12]
      - [Carrots 1kg, Produce, 0.69, 8, 1, 330, 12]
      - [Iceberg Lettuce, Produce, 0.89, 5, 1, 190, 7]
      - [Dessert Apples 6 pack, Produce, 1.8, 12, 1, 240, 0]
      - [Vine Tomatoes 450g, Produce, 1.75, 6, 1, 200, 7]
      - [Asparagus 250g, Produce, 2.4, 4, 0, 45, 5]
      - [Brussels Sprouts 500g, Produce, 1.1, 6, 0, 60, 12]
      - [Clementines 600g, Produce, 1.5, 8, 0, 170, 12]
      - [Chestnut Mushrooms 250g, Produce, 1.25, 5, 0, 130, 0]
      - [Baby Spinach 240g, Produce, 1.6, 4, 0, 110, 0]
      - [Semi-Skimmed Milk 2L, Dairy, 1.6, 9, 1, 840, 0]
      - [Whole Milk 1L, Dairy, 1.15, 9, 1, 360, 0]
      - [Mature Cheddar 400g, Dairy, 3.25, 60, 1, 230, 0]
      - [Salted Butter 250g, Dairy, 2.1, 56, 1, 260, 0]
      - [Free-Range Eggs 12 pack, Dairy, 3.15, 21, 1, 340, 0]
      - [Natural Yoghurt 500g, Dairy, 1.2, 14, 1, 170, 0]
      - [Double Cream 300ml, Dairy, 1.55, 10, 0, 120, 12]
      - [Halloumi 225g, Dairy, 2.35, 90, 0, 70, 7]
      - [Blue Cheese Wedge 200g, Dairy, 2.9, 28, 0, 35, 12]
      - [Sliced White Loaf 800g, Bakery, 0.95, 5, 1, 480, 0]
      - [Wholemeal Loaf 800g, Bakery, 1.25, 5, 1, 310, 0]
      - [Butter Croissants 4 pack, Bakery, 1.9, 3, 1, 120, 0]
      - [Crumpets 6 pack, Bakery, 0.8, 6, 1, 150, 1]
      - [Sourdough Boule 500g, Bakery, 2.5, 2, 0, 85, 0]
      - [Hot Cross Buns 4 pack, Bakery, 1.4, 5, 0, 75, 4]
      - [Brioche Burger Buns 4 pack, Bakery, 1.45, 7, 0, 90, 7]
      - [Lemon Drizzle Cake, Bakery, 2.95, 12, 0, 40, 0]
      - [Chicken Breasts 600g, Meat and fish, 4.9, 6, 1, 250, 0]
      - [Beef Mince 500g, Meat and fish, 4.35, 6, 1, 220, 0]
      - [Smoked Back Bacon 300g, Meat and fish, 2.45, 21, 1, 200, 0]
      - [Pork Sausages 8 pack, Meat and fish, 2.75, 8, 1, 180, 0]
      - [Salmon Fillets 240g, Meat and fish, 4.75, 4, 1, 120, 0]
      - [Sirloin Steak 225g, Meat and fish, 6.5, 7, 0, 50, 0]
      - [Half Leg of Lamb 1kg, Meat and fish, 13.5, 7, 0, 22, 4]
      - [King Prawns 165g, Meat and fish, 3.6, 4, 0, 55, 0]
      - [Baked Beans 415g, Grocery, 0.55, 720, 1, 430, 0]
      - [Penne 500g, Grocery, 0.79, 720, 1, 240, 0]
      - [Basmati Rice 1kg, Grocery, 1.95, 540, 1, 110, 0]
      - [Porridge Oats 1kg, Grocery, 1.35, 300, 1, 95, 1]
      - [Tomato Soup 400g, Grocery, 0.75, 720, 1, 160, 1]
      - [Digestive Biscuits 400g, Grocery, 0.85, 210, 1, 190, 0]
      - [Salted Crisps 6 pack, Grocery, 1.3, 100, 1, 260, 0]
      - [Olive Oil 500ml, Grocery, 5.75, 540, 0, 55, 0]
      - [Plain Flour 1.5kg, Grocery, 0.89, 270, 0, 90, 0]
      - [Seville Marmalade 340g, Grocery, 1.7, 720, 0, 30, 0]
      - [Garden Peas 900g, Frozen, 1.45, 540, 1, 140, 0]
      - [Oven Chips 1.5kg, Frozen, 2.2, 540, 1, 170, 0]
      - [Vanilla Ice Cream 900ml, Frozen, 2.65, 540, 1, 100, 7]
      - [Margherita Pizza 320g, Frozen, 1.99, 360, 1, 130, 0]
      - [Cod Fish Fingers 10 pack, Frozen, 2.55, 450, 0, 85, 0]
      - [Fruit Ice Lollies 6 pack, Frozen, 1.85, 540, 0, 70, 7]
      - [Yorkshire Puddings 12 pack, Frozen, 1.05, 360, 0, 80, 12]
      - [Still Water 2L, Drinks, 0.65, 360, 1, 380, 7]
      - [Breakfast Tea 80 bags, Drinks, 1.5, 540, 1, 140, 0]
      - [Instant Coffee 200g, Drinks, 3.95, 720, 1, 90, 0]
      - [Cloudy Lemonade 2L, Drinks, 0.99, 180, 1, 160, 7]
      - [Pale Ale 4 pack, Drinks, 5.5, 270, 1, 105, 7]
      - [Sparkling Wine 75cl, Drinks, 8.75, 720, 0, 65, 12]
      - [Elderflower Cordial 500ml, Drinks, 2.85, 360, 0, 25, 6]
      - [Drinking Chocolate 400g, Drinks, 2.7, 540, 0, 35, 1]
      - [Toilet Tissue 9 rolls, Household, 4.5, null, 1, 210, 0]
      - [Washing-Up Liquid 500ml, Household, 0.9, null, 1, 120, 0]
      - [Bin Liners 20 pack, Household, 1.95, null, 1, 65, 0]
      - [Laundry Capsules 30 pack, Household, 5.25, null, 0, 60, 0]
      - [Kitchen Foil 20m, Household, 2.3, null, 0, 55, 12]
      - [Lumpwood Charcoal 4kg, Household, 6.95, null, 0, 18, 7]
    relations:
      supplier:
        table: suppliers
        wording: {asked: ["the firm that supplies {}"], having: ["supplied by {}", "bought from {}"]}
      trial_store:
        table: stores
        wording: {asked: ["the store that ran the trial of {}"], having: ["first trialled at {}"]}
    let:
      is_perishable: "shelf_life is not none and shelf_life <= 28"
    columns:
      id: {}
      name: {role: name}
      sku: {role: code, unique: true, make: "pattern('PV-######')", wording: {called: [stock code]}}
      department:
        role: category
        wording: {called: [section], having: ["in the {} section"]}
      shelf_price:
        role: measure
        unit: GBP
        wording: {called: [regular price], having: ["normally sold for {}"]}
      shelf_life:
        role: measure
        type: integer
        unit: days
        wording: {called: [product life], having: ["with a shelf life of {}"], most: [longest-keeping]}
      is_core_range: {role: flag}
      base_units: {type: integer, hidden: true}
      peak_month: {type: integer, hidden: true}
      cost_price:
        role: measure
        unit: GBP
        make: "round(shelf_price * number(0.52, 0.72), 2)"
        wording: {called: [unit cost], having: ["bought in for {}"]}
      supplier_id: {make: "pick(rows('suppliers', trade=department))"}
      trial_store_id:
        withheld: true
        make: "pick(rows('stores', format='Market') + rows('stores', format='Superstore'))"

  weeks:
    description: The trading calendar. A week runs from Monday to Sunday.
    wording: {called: [trading week]}
    rows: [[New Year], [~], [~], [~], [~], [~], [Valentine's Day], [~], [~], [Pancake Day], [~], [~],
           [Mothering Sunday], [~], [~], [Easter], [~], [~], [~], [~], [~], [Spring bank holiday], [~], [~],
           [~], [~], [~], [~], [~], [~], [~], [~], [~], [~], [Summer bank holiday], [Back to school], [~],
           [~], [~], [~], [~], [~], [~], [Halloween], [Bonfire Night], [~], [~], [~], [~], [~],
           [Christmas run-up], [Christmas]]
    let:
      period: (n - 1) // 4
      uplift: "1.3 if n >= 51 else 1.1 if occasion else 1"
      # Demand in this week for a product that peaks in no month, then in each month from January.
      demand: >-
        [uplift, uplift + 0.45 * season(start_date, 1), 0, 0, uplift + 0.6 * season(start_date, 4),
        uplift + 0.7 * season(start_date, 5), uplift + 0.6 * season(start_date, 6),
        uplift + 0.55 * season(start_date, 7), 0, 0, 0, 0, uplift ** 2 + 0.35 * season(start_date, 12)]
    columns:
      id: {}
      label: {role: code, make: "'2025-W%02d' % n", phrase: code}
      start_date: {unique: true, make: "date('2024-12-30') + days(7 * (n - 1))"}
      quarter:
        role: category
        make: "'Q' ~ ((n - 1) // 13 + 1)"
        wording: {called: [trading quarter], having: ["in {}"]}
      occasion: {sparse: true}

  promotions:
    description: Price cuts. Each runs in every store that stocks the product, for four weeks.
    wording: {called: [offer, price cut]}
    rows: {each: product, count: "integer(1, 4)"}
    relations:
      product:
        table: products
        wording: {asked: ["the product discounted in {}"], having: ["run on {}"]}
      approver:
        table: buyers
        wording: {asked: ["the buyer who signed off {}"], having: ["signed off by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'PR-25-%02d%03d' % (period + 1, n)"}
      product_id: {}
      period: {type: integer, hidden: true, unique: [product_id], make: "integer(0, 12)"}
      start_date:
        role: date
        make: "date('2024-12-30') + days(28 * period)"
        wording: {called: [launch date], having: ["launched {}"], most: [most recently launched]}
      end_date: {make: "start_date + days(27)"}
      placement:
        role: category
        make: "pick({'Shelf edge': 5, 'Aisle end': 3, 'Front of store': 1})"
        wording: {called: [display position], having: ["given the {} position"]}
      discount:
        role: measure
        type: integer
        unit: percent
        make: "pick({10: 3, 15: 3, 20: 4, 25: 3, 33: 2})"
        wording: {called: [percentage reduction], having: ["with {} off"], most: [deepest]}
      offer_price:
        role: measure
        unit: GBP
        make: "round(product.shelf_price * (100 - discount) / 100, 2)"
        wording: {called: [promotional price], having: ["with a promotional price of {}"]}
      approver_id: {withheld: true, make: "pick(rows('buyers', desk=product.department))"}
      codename:
        withheld: true
        unique: true
        make: >-
          pick(['Amber', 'Brisk', 'Copper', 'Dapple', 'Early', 'Flint', 'Golden', 'Hollow', 'Indigo', 'Jolly',
          'Keen', 'Lucky', 'Misty', 'Nimble', 'Plum', 'Quiet', 'Russet', 'Silver', 'Tawny', 'Velvet']) ~ ' ' ~
          pick(['Acorn', 'Badger', 'Compass', 'Drum', 'Ember', 'Falcon', 'Garland', 'Harbour', 'Kite',
          'Otter', 'Lantern', 'Magpie', 'Pebble', 'Quill', 'Ribbon', 'Sparrow', 'Thimble', 'Willow', 'Wren',
          'Yarrow'])
        wording: {called: [planning codename], having: ["codenamed {}"]}

  weekly_sales:
    noun: weekly sale
    description: What one store sold of one product in one week.
    wording: {called: [weekly sales record]}
    rows: {each: store, count: "52 * (store.assortment | length)"}
    key: [store_id, product_id, week_start]
    relations:
      # A listed sale names only its last three relations, and must name its store.
      promotion: {table: promotions, sparse: true, wording: {having: ["made under {}"]}}
      store: {table: stores, wording: {having: ["rung up at {}"]}}
      product: {table: products, wording: {having: ["recorded for {}"]}}
      week: {table: weeks, columns: [week_start], references: [start_date], wording: {having: ["from {}"]}}
    columns:
      store_id: {}
      product_id: {make: "store.assortment[(nth - 1) // 52]"}
      week_start:
        role: date
        make: "rows('weeks')[(nth - 1) % 52]"
        wording: {called: [week-commencing date], having: ["with a week-commencing date {}"]}
      promotion_id:
        make: "(rows('promotions', product_id=product_id, period=(nth - 1) % 52 // 4) or [none])[0]"
      units_sold:
        role: amount
        type: integer
        phrase: sales volume
        make: >-
          1 + product.base_units * store.footfall * week.demand[product.peak_month] * number(0.8, 1.2)
          * (1 + promotion.discount / 30 if promotion else 1)
        wording: {called: [number of units sold], having: ["with {} units sold"]}
      revenue:
        role: amount
        unit: GBP
        make: "round(units_sold * (promotion.offer_price if promotion else product.shelf_price), 2)"
        wording: {called: [turnover], having: ["worth {} at the till"], most: [highest-grossing]}

  write_offs:
    noun: write-off
    description: Food that was taken off sale as waste, valued at cost price.
    wording: {called: [waste record]}
    rows: {each: store, count: "integer(50, 80) if store.format == 'Local' else integer(110, 170)"}
    relations:
      store: {table: stores, wording: {having: ["logged at {}"]}}
      product:
        table: products
        wording: {asked: ["the product thrown out in {}"], having: ["raised for {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'WS-%02d-%04d' % (store_id, nth)"}
      store_id: {}
      product_id: {make: "pick(store.perishables, skew=0.4)"}
      waste_date:
        role: date
        make: "day('2025-01-02', '2025-12-24')"
        wording: {called: [write-off date], having: ["logged {}"], most: [most recent], least: [earliest]}
      reason:
        role: category
        make: >-
          pick({'Out of date': 12, 'Damaged': 4, 'Poor quality': 3,
          'Chiller failure': 1 if product.department in ['Dairy', 'Meat and fish'] else 0})
        wording: {called: [waste reason], having: ["put down as {}"]}
      disposal:
        role: category
        make: >-
          pick({'Anaerobic digestion': 3, 'Animal feed': 2 if product.department == 'Bakery' else 0,
          'Charity donation': 0 if reason == 'Chiller failure' or product.department not in ['Produce',
          'Bakery'] else 3})
        wording: {called: [disposal route], having: ["sent for {}"]}
      units_wasted:
        role: amount
        type: integer
        phrase: wasted quantity
        make: >-
          1 + product.base_units * store.footfall * number(0.01, 0.05)
          * (3 if reason == 'Chiller failure' else 1)
        wording: {called: [number of units wasted], having: ["with {} units thrown out"]}
      loss:
        role: amount
        unit: GBP
        make: "round(units_wasted * product.cost_price, 2)"
        wording: {called: [written-off value], having: ["with a loss of {}"], most: [costliest]}

glossary:
  deep-cut promotion:
    {table: promotions, column: discount, test: above, value: 20, document: promotions-policy.md}
  gondola promotion: {table: promotions, column: placement, value: Aisle end, document: promotions-policy.md}
  short-code product:
    {table: products, column: shelf_life, test: below, value: 6, document: waste-procedure.md}
  red-sheet write-off: {table: write_offs, column: loss, test: above, value: 40, document: waste-procedure.md}
  green-crate write-off:
    {table: write_offs, column: disposal, value: Charity donation, document: waste-procedure.md}

now: 2025-12-28T12:00:00
write_tools: false

actions:
  record_write_off:
    description: Write off stock at a store today, at cost price.
    parameters:
      product_name: {refers_to: products.name}
      store_name: {refers_to: stores.name}
      units: {type: integer, minimum: 1}
      reason:
        enum: [Out of date, Damaged, Poor quality, Chiller failure]
        said:
          Out of date: [out of date]
          Damaged: [damaged]
          Poor quality: [poor quality]
          Chiller failure: [spoiled by a chiller failure]
      disposal:
        enum: [Anaerobic digestion, Animal feed, Charity donation]
        said:
          Anaerobic digestion: send them for anaerobic digestion
          Animal feed: send them for animal feed
          Charity donation: donate them to charity
    let:
      - >-
        SELECT id AS product_id, department, cost_price, is_core_range FROM products
        WHERE name = :product_name
      - SELECT id AS store_id, format FROM stores WHERE name = :store_name
    requires:
      - sql: SELECT :is_core_range OR :format <> 'Local'
        error: "{store_name} does not stock {product_name}."
      - sql: >-
          SELECT NOT EXISTS (SELECT 1 FROM write_offs WHERE store_id = :store_id AND product_id = :product_id
          AND waste_date = date('now'))
        error: The store already has a write-off of that product today. Correct that one.
    policy:
      - sql: >-
          SELECT :disposal = 'Anaerobic digestion' OR :reason <> 'Chiller failure' AND (:department = 'Bakery'
          OR :department = 'Produce' AND :disposal = 'Charity donation')
        rule: >-
          Only Produce and Bakery goods go to charity, only Bakery goods go for animal feed, and stock from a
          failed chiller goes to neither.
      - sql: SELECT round(:units * :cost_price, 2) <= 40
        rule: A write-off with a loss above £40, at cost price, is recorded only by the duty manager.
    do:
      - >-
        INSERT INTO write_offs (reference, store_id, product_id, waste_date, reason, disposal, units_wasted,
        loss)
        VALUES (printf('WS-%02d-9%03d', :store_id, :product_id), :store_id, :product_id, date('now'), :reason,
        :disposal, :units, round(:units * :cost_price, 2)) RETURNING id AS new_id
    returns: >-
      SELECT reference, store_id, product_id, waste_date, reason, disposal, units_wasted, loss FROM write_offs
      WHERE id = :new_id
    examples: >-
      SELECT p.name AS product_name, s.name AS store_name, units_wasted + 2 AS units, reason, iif(w.id % 7 =
      0, 'Charity donation', disposal) AS disposal
      FROM write_offs w JOIN products p ON p.id = w.product_id JOIN stores s ON s.id = w.store_id
    asked:
      - write off {units} units of {product_name} at our {store_name.bare} store as {reason}, and {disposal}
      - log {units} units of {product_name} at our {store_name.bare} store as {reason}, and {disposal}
      - write off a few units of {product_name} at our {store_name.bare} store as {reason}, and {disposal}

  correct_write_off:
    description: Correct the number of units on a write-off. The loss is worked out again.
    parameters:
      write_off_reference: {refers_to: write_offs.reference}
      units: {type: integer, minimum: 1}
    let: >-
      SELECT w.waste_date, w.units_wasted, p.cost_price
      FROM write_offs w JOIN products p ON p.id = w.product_id WHERE reference = :write_off_reference
    requires:
      - sql: SELECT :units <> :units_wasted
        error: The write-off is already for {units} units.
    policy:
      - sql: SELECT :waste_date >= date('now', '-90 days')
        rule: A write-off is corrected only if it is dated no more than 90 days before today.
        replaces:
          sql: SELECT :waste_date >= date('now', '-30 days')
          rule: A write-off is corrected only if it is dated no more than 30 days before today.
          since: 2025-11-03
    do:
      - >-
        UPDATE write_offs SET units_wasted = :units, loss = round(:units * :cost_price, 2)
        WHERE reference = :write_off_reference
    returns: SELECT reference, units_wasted, loss FROM write_offs WHERE reference = :write_off_reference
    examples: >-
      SELECT reference AS write_off_reference, max(2, units_wasted + CASE id % 3 WHEN 0 THEN -2 WHEN 1 THEN 1
      ELSE 3 END) AS units FROM write_offs WHERE waste_date >= '2025-08-20'
    asked:
      - correct the quantity to {units} on {write_off_reference}
      - change the number of units to {units} on {write_off_reference}
      - correct the number of units on {write_off_reference}

  void_write_off:
    description: Remove a write-off that was logged in error.
    parameters:
      write_off_reference: {refers_to: write_offs.reference}
    let: >-
      SELECT w.reason, w.loss FROM write_offs w JOIN products p ON p.id = w.product_id
      WHERE reference = :write_off_reference
    policy:
      - sql: SELECT :loss <= 15
        rule: A write-off with a loss above £15 is voided only by the stock auditor.
        unless:
          sql: SELECT :reason = 'Damaged' AND :loss <= 40
          rule: A write-off of Damaged stock may be voided if its loss is at most £40.
    do:
      - DELETE FROM write_offs WHERE reference = :write_off_reference
    examples: SELECT reference AS write_off_reference FROM write_offs WHERE waste_date >= '2025-08-20'
    asked:
      - void {write_off_reference}
      - remove {write_off_reference} from the waste log
    in_bulk:
      - words: every write-off at {store} in {waste_date.month}
        asked: void {write_off_reference}, as they were logged in error
        whole: true
      - words: every write-off of {product} in {waste_date.month}
        asked: void {write_off_reference}, as they were logged in error
        whole: true

  schedule_promotion:
    description: >-
      Schedule a four-week promotion for a period of the 2026 trading year, which starts on 29 December 2025.
    parameters:
      product_name: {refers_to: products.name}
      start_date: {type: date, description: The Monday on which the period starts.}
      discount: {type: integer, description: "In percent: 10, 15, 20, 25 or 33."}
      placement:
        enum: [Shelf edge, Aisle end, Front of store]
        said:
          Shelf edge: [at the shelf edge]
          Aisle end: [on an aisle end]
          Front of store: [at the front of the store]
    let:
      - SELECT id AS product_id, shelf_price, is_core_range FROM products WHERE name = :product_name
      - >-
        SELECT CAST(julianday(:start_date) - julianday('2025-12-29') AS INTEGER) AS days, round(:shelf_price *
        (100 - :discount) / 100, 2) AS offer_price
    requires:
      - sql: SELECT :days BETWEEN 0 AND 336 AND :days % 28 = 0
        error: A period starts on 29 December 2025, or a multiple of 28 days later in that trading year.
      - sql: SELECT :discount IN (10, 15, 20, 25, 33)
        error: The discount must be 10, 15, 20, 25 or 33 percent.
      - sql: >-
          SELECT count(*) < 4 AND total(start_date = :start_date) = 0 FROM promotions
          WHERE product_id = :product_id AND start_date >= '2025-12-29'
        error: The product already has a promotion in that period, or four in the year.
    policy:
      - sql: SELECT :discount <= 20
        rule: A promotion with a discount above 20 percent is scheduled only by finance.
        unless:
          sql: SELECT :discount = 25 AND :is_core_range
          rule: >-
            Finance has already cleared 25 percent off any product in the core range, so that may be
            scheduled.
    do:
      - >-
        INSERT INTO promotions (reference, product_id, start_date, end_date, placement, discount, offer_price)
        VALUES (printf('PR-26-%02d%03d', :days / 28 + 1, :product_id), :product_id, :start_date,
        date(:start_date, '+27 days'), :placement, :discount, :offer_price) RETURNING id AS new_id
    returns: >-
      SELECT reference, product_id, start_date, end_date, placement, discount, offer_price FROM promotions
      WHERE id = :new_id
    examples: >-
      SELECT p.name AS product_name, date('2026-01-26', (o.id % 4 * 28) || ' days') AS start_date, discount,
      placement FROM promotions o JOIN products p ON p.id = o.product_id
    asked:
      - put {product_name} on promotion at {discount} percent off from {start_date}, displayed {placement}
      - >-
        schedule a promotion of {discount} percent off {product_name} from {start_date}, with a display
        {placement}
      - put {product_name} on promotion from {start_date}, with a display {placement}

  change_supplier:
    description: Move a product to another supplier in its trade, at the same cost price.
    parameters:
      product_name: {refers_to: products.name}
      supplier_name: {refers_to: suppliers.name}
    let:
      - >-
        SELECT id AS product_id, department, shelf_life, supplier_id AS old_supplier_id FROM products
        WHERE name = :product_name
      - SELECT id AS new_supplier_id, trade, audit_grade FROM suppliers WHERE name = :supplier_name
    requires:
      - sql: SELECT :trade = :department
        error: "{supplier_name} does not trade in {department}."
      - sql: SELECT :new_supplier_id <> :old_supplier_id
        error: "{supplier_name} already supplies it."
    policy:
      - sql: SELECT :audit_grade = 'AA' OR coalesce(:shelf_life, 6) >= 6
        rule: A product whose shelf life is below 6 days is moved only to a supplier with audit grade AA.
    do:
      - UPDATE products SET supplier_id = :new_supplier_id WHERE id = :product_id
    returns: SELECT name, supplier_id FROM products WHERE id = :product_id
    examples: >-
      SELECT p.name AS product_name, s.name AS supplier_name
      FROM products p JOIN suppliers s ON s.trade = p.department WHERE s.id <> p.supplier_id
    asked:
      - change the supplier of {product_name} to {supplier_name.bare}
      - make {supplier_name.bare} the supplier of {product_name}
    in_bulk:
      - words: every product that we now get from {supplier}
        asked: move {product_name} over to {supplier_name.bare}
      - words: every product in the {department} department
        asked: make {supplier_name.bare} the supplier of {product_name}

described:
  products:
    named: '"{}"'
  stores:
    named: the {} store
  write_offs:
    one:
      - the write-off of {product} at {store} on {waste_date}
      - the {waste_date.latest} write-off of {product} at {store}
    above:
      loss: any write-off with a loss of more than £{}

requests:
  recount_waste:
    tests: [find_target]
    cases: >-
      SELECT s.name AS store, s.id AS store_id, p.name AS product, waste_date AS day, reference, units_wasted
      + 2 AS units FROM write_offs w JOIN stores s ON s.id = w.store_id JOIN products p ON p.id = w.product_id
      WHERE waste_date >= '2025-09-10' GROUP BY s.id, p.id, waste_date HAVING count(*) = 1
    asked:
      - >-
        This is the {store} store. When we wrote off {product} on {day}, we logged two units too few. Can you
        put that right?
    reads: ["stores.name = :store", "products.name = :product", "write_offs.waste_date = :day"]
    calls:
      - correct_write_off: SELECT :reference AS write_off_reference, :units AS units

  void_training_entries:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT s.name AS store, s.id AS store_id, date(waste_date, 'start of month') AS first_day,
      date(waste_date, 'start of month', '+1 month', '-1 day') AS last_day
      FROM write_offs w JOIN stores s ON s.id = w.store_id
      WHERE reason <> 'Poor quality' AND waste_date BETWEEN '2025-06-01' AND '2025-11-30'
      GROUP BY 2, 3 HAVING sum(loss <= 15) BETWEEN 5 AND 16 AND max(loss) > 15
    asked:
      - >-
        An audit at {store} found that its waste entries from {first_day} to {last_day} were all logged in
        error, apart from those put down to poor quality. Void the wrong ones, leaving any that only the stock
        auditor may void.
    reads: ["stores.name = :store", "write_offs.store_id = :store_id"]
    calls:
      - void_write_off: >-
          SELECT reference AS write_off_reference FROM write_offs
          WHERE store_id = :store_id AND reason <> 'Poor quality' AND waste_date BETWEEN :first_day AND
          :last_day
