version: 1
catalogue: 1
title: Online store
topic: retail
description: >-
  The catalogue, orders, returns and reviews of Foxglove & Tarn, a fictional web shop for outdoor gear,
  in 2025.
dashboard:
  size: 270
  omit:
    - compare_stock_level_count_by_variant
    - rank_variants_by_stock_level_count
    - percent_of_promotions_by_start_year
    - count_variants_by_colour_size_and_product
    - percent_of_returns_by_order_status
    - percent_of_returns_by_reason_within_order
    - count_returns_by_reason_order_and_product
    - get_total_value_by_order_and_variant
    - list_returns_by_year_reason_and_order_warehouse
    - count_promotions_per_start_month
    - get_total_return_refund_by_order_and_product
    - compare_return_count_by_order
    - rank_returns_by_refund_for_order
    - rank_orders_by_return_count
    - get_return_with_max_refund_by_order
    - count_order_lines_by_variant_and_order_customer
    - rank_order_lines_by_quantity_for_variant
    - percent_of_stock_levels_by_warehouse
    - get_ratio_of_stock_levels_by_warehouse
    - rank_warehouses_by_stock_level_count
    - count_stock_levels_by_variant
    - percent_of_carriers_by_order_warehouse
    - percent_of_stock_levels_by_variant_colour
    - list_reviews_by_year_product_and_customer
    - get_order_line_with_max_quantity_by_variant
    - count_orders_by_customer_warehouse_and_carrier
    - percent_of_products_by_launch_year
    - rank_parents_by_category_count
    - percent_of_order_lines_by_order_status
    - percent_of_reviews_by_product_brand_country
    - list_orders_by_status_customer_and_carrier
    - list_returns_by_reason_order_and_product
    - percent_of_variants_by_size
    - count_reviews_by_customer_and_product_category

constants:
  today: 2025-12-31
  # For each category: the kinds of product, each with its usual price and its weight in grams.
  goods:
    Jackets: [[Rain Jacket, 130, 420], [Down Jacket, 190, 520], [Windshell, 70, 140]]
    Midlayers: [[Fleece, 55, 340], [Merino Top, 60, 190], [Gilet, 65, 260]]
    Trousers: [[Walking Trousers, 60, 380], [Overtrousers, 50, 260], [Shorts, 38, 210]]
    Boots: [[Hiking Boots, 150, 1250], [Winter Boots, 220, 1700]]
    Shoes: [[Trail Shoes, 105, 610], [Approach Shoes, 115, 780]]
    Tents: [[Tunnel Tent, 290, 2900], [Dome Tent, 210, 2500], [Bivvy, 110, 640]]
    Sleeping Gear: [[Sleeping Bag, 140, 1100], [Sleeping Mat, 75, 520], [Camp Pillow, 20, 90]]
    Cookware: [[Stove, 48, 220], [Pan Set, 34, 430], [Flask, 24, 350]]
    Rucksacks: [[Daypack, 58, 680], [Trekking Pack, 145, 1750]]
    Lighting: [[Head Torch, 36, 85], [Lantern, 28, 240]]
  sizes_by_parent: {Clothing: [S, M, L, XL], Footwear: [UK 6, UK 7, UK 8, UK 9, UK 10, UK 11]}
  palette: [Black, Navy, Moss, Rust, Slate, Teal, Ochre]
  starts: [Ask, Bleak, Brack, Cairn, Crag, Eller, Fell, Gale, Glen, Hart, High, Ling, Moss, Raven, Scar, Skel,
           Storm, Thorn, Wind, Wolf]
  ends: [beck, dale, edge, fold, force, gill, holm, howe, mere, moor, pike, rigg, side, stone, wath]
  towns:
    England: [London, Manchester, Leeds, Sheffield, Bristol, Birmingham, Kendal, Norwich]
    Scotland: [Glasgow, Edinburgh, Aberdeen, Inverness]
    Wales: [Cardiff, Swansea, Bangor]
    Northern Ireland: [Belfast, Newry]
  openers:
    - [Very disappointing., Would not buy again., Avoid.]
    - [Not great., Expected more., Below par.]
    - [Does the job., Fine for the money., Mixed feelings.]
    - [Pleased with it., Good buy., Nearly perfect.]
    - [Superb., Could not be happier., Worth every penny.]
  praise:
    Clothing: [The fit is spot on., Washes well., Comfortable all day on the hill.]
    Footwear: [No blisters from the first walk., Grips well on wet rock., True to size.]
    Camping: [Packs down small., Coped with a wild weekend., Easy to use with cold hands.]
    Equipment: [Light and well made., Comes on every trip now., Thoughtfully designed.]
  gripes:
    Clothing: [The cut is odd., The stitching is coming loose., The fabric snags easily.]
    Footwear: [Rubs at the heel., Narrow across the toes., The sole is wearing fast.]
    Camping: [Bulkier than it looks., The bag it comes in is too small., Feels flimsy.]
    Equipment: [Heavier than I hoped., Fiddly to adjust., Scuffs very easily.]

tables:
  categories:
    wording: {called: [shop section]}
    rows:
      - [Wear, null]
      - [Gear, null]
      - [Clothing, 1]
      - [Footwear, 1]
      - [Camping, 2]
      - [Equipment, 2]
      - [Jackets, 3]
      - [Midlayers, 3]
      - [Trousers, 3]
      - [Boots, 4]
      - [Shoes, 4]
      - [Tents, 5]
      - [Sleeping Gear, 5]
      - [Cookware, 5]
      - [Rucksacks, 6]
      - [Lighting, 6]
    relations:
      parent:
        table: categories
        wording: {called: [parent category], having: ["directly under {}"]}
      anchor_brand:
        table: brands
        wording: {asked: ["the brand that anchors next year's range in {}"]}
    columns:
      id: {}
      name: {role: name}
      parent_id: {}
      anchor_brand_id:
        withheld: true
        make: "pick(rows('products', category_id=id)).brand_id if n > 6 else none"

  brands:
    wording: {called: [manufacturer]}
    rows:
      - [Norrvik, Sweden]
      - [Cragwright, United Kingdom]
      - [Altopasso, Italy]
      - [Tindra Fjell, Norway]
      - [Bothy & Burn, United Kingdom]
      - [Gratwerk, Germany]
      - [Sentavia, France]
      - [Kettleback, United States]
      - [Ravnholt, Norway]
      - [Dolomar, Italy]
      - [Pinemarten Supply, United States]
      - [Almsteig, Germany]
    relations:
      repair_warehouse:
        table: warehouses
        wording: {asked: ["the warehouse that handles warranty repairs for {}"]}
    columns:
      id: {}
      name: {role: name}
      country: {role: category, wording: {called: [home country], having: ["headquartered in {}"]}}
      founding_year:
        role: year
        withheld: true
        make: "integer(1936, 2014)"
        wording: {asked: ["the year in which {} was founded"]}
      slogan:
        withheld: true
        unique: true
        make: >-
          pick(['Made for', 'Built for', 'Born in', 'At home in']) ~ ' '
          ~ pick(['bad weather', 'high places', 'thin air', 'wild country', 'long winters', 'deep woods'])
        wording: {called: [tagline]}
      repair_warehouse_id: {withheld: true, make: "pick(rows('warehouses'))"}

  products:
    rows: 180
    let:
      kind: pick(goods[category.name])
      sizes: sizes_by_parent.get(category.parent.name, ['One size'])
      hue: integer(0, 6)
      merit: number(3.2, 4.9)
    relations:
      category: {table: categories, wording: {having: ["listed directly under {}"]}}
      brand: {table: brands, wording: {having: ["made by {}"]}}
      field_tester:
        table: customers
        wording: {asked: ["the shopper who field-tested {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(starts) ~ pick(ends) ~ ' ' ~ kind[0]"}
      category_id: {make: "6 + n if n <= 10 else integer(7, 16)"}
      brand_id: {make: "pick(rows('brands'), skew=0.4)"}
      price:
        role: measure
        unit: GBP
        make: "round(round(kind[1] * number(0.7, 1.45)) - 0.05, 2)"
        wording: {called: [list price], having: ["listed for {}"], most: [most expensive], least: [cheapest]}
      weight:
        role: measure
        type: integer
        unit: g
        make: "kind[2] * number(0.8, 1.25)"
        wording: {having: ["with a weight of {}"], most: [heaviest], least: [lightest]}
      launch_date:
        role: date
        make: "day('2021-02-01', '2024-11-30')"
        wording: {called: [release date], having: ["launched {}"], most: [newest], least: [oldest]}
      field_tester_id: {withheld: true, make: "integer(1, 60) if chance(0.8) else none"}

  variants:
    wording: {called: [product variant]}
    rows: {each: product, count: "(product.sizes | length) * integer(1, 2 if product.sizes[1:] else 3)"}
    relations:
      product:
        table: products
        wording: {asked: ["the parent product of {}"], having: ["listed under {}"]}
    columns:
      id: {}
      sku:
        role: code
        phrase: SKU
        make: >-
          (1000 + product_id) ~ '-' ~ colour[:3] | upper ~ '-' ~ ('OS' if size == 'One size' else slug(size)
          | upper)
      product_id: {}
      colour:
        role: category
        make: "palette[(product.hue + (nth - 1) // (product.sizes | length) * 2) % 7]"
        wording: {called: [colourway], having: ["coloured {}"]}
      size:
        role: category
        make: "product.sizes[(nth - 1) % (product.sizes | length)]"
        wording: {having: ["sized {}"]}

  warehouses:
    wording: {called: [fulfilment centre]}
    rows: [[Penrith North, Penrith], [Daventry Central, Daventry], [Chepstow West, Chepstow]]
    relations:
      backup_carrier:
        table: carriers
        wording: {asked: ["the courier on standby for {}"]}
    columns:
      id: {}
      name: {role: name}
      town: {}
      former_use:
        withheld: true
        unique: true
        make: "pick(['cattle mart', 'biscuit factory', 'bus garage', 'paper mill', 'grain store'])"
        wording: {asked: ["the former use of the building at {}"]}
      backup_carrier_id: {withheld: true, make: "pick(rows('carriers'))"}

  stock_levels:
    noun: stock level
    wording: {called: [inventory record]}
    key: [variant_id, warehouse_id]
    rows: {each: variant, count: "integer(1, 3)"}
    relations:
      variant: {table: variants, wording: {having: ["kept for {}"]}}
      warehouse: {table: warehouses, wording: {having: ["held at {}"]}}
    columns:
      variant_id: {}
      warehouse_id: {unique: [variant_id]}
      units:
        role: amount
        type: integer
        phrase: quantity on hand
        make: "0 if chance(0.08) else skewed(11, 0.8)"
        wording: {called: [number of units in stock], having: ["with {} units in stock"]}

  carriers:
    wording: {called: [courier]}
    rows: [[Parcelwick, 3], [Hare & Hound Express, 1], [Dray Post, 4], [Nightjar Freight, 2]]
    columns:
      id: {}
      name: {role: name}
      transit_time:
        role: measure
        type: integer
        unit: days
        wording: {called: [promised delivery time], having: ["with a transit time of {}"], least: [fastest]}
      hub_town:
        withheld: true
        unique: true
        make: "pick(['Tamworth', 'Warrington', 'Rugby', 'Nuneaton', 'Doncaster', 'Crewe'])"
        wording: {asked: ["the town that has the sorting hub of {}"]}

  customers:
    wording: {called: [shopper], person: true}
    rows: 2200
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name') ~ ' ' ~ fake('last_name', 'en_GB')"}
      email:
        role: code
        make: "slug(name | replace(\"'\", ''), '.') ~ n % 89 ~ '@example.com'"
        wording: {called: [e-mail address]}
      nation:
        role: category
        make: "pick({'England': 15, 'Scotland': 4, 'Wales': 2, 'Northern Ireland': 1})"
        wording: {called: [home nation], having: ["resident in {}"]}
      town: {make: "pick(towns[nation], skew=0.5)"}
      signup_date:
        role: date
        # In order, so that an order can pick among those who registered before it.
        make: "date('2023-01-01') + days((n - 1) * 1090 // (rows('customers') | length))"
        wording: {called: [registration date], having: ["registered {}"], most: [most recently registered]}
      is_subscribed: {role: flag, description: Takes the newsletter., make: "chance(0.45)"}

  promotions:
    wording: {called: [offer]}
    rows:
      - [New Year Miles, MILES15, 15, 2025-01-01, 2025-01-26]
      - [Half-Term Hills, HILLS10, 10, 2025-02-10, 2025-02-28]
      - [Spring Thaw, THAW12, 12, 2025-03-15, 2025-04-21]
      - [First Pitch, PITCH20, 20, 2025-05-01, 2025-05-26]
      - [Longest Day, SOLSTICE18, 18, 2025-06-14, 2025-06-30]
      - [Summer Clear-Out, CLEAR25, 25, 2025-07-21, 2025-08-17]
      - [Autumn Layers, LAYERS8, 8, 2025-09-20, 2025-10-19]
      - [Dark Nights, DARK30, 30, 2025-11-21, 2025-12-01]
      - [Wrap It Up, GIFT5, 5, 2025-12-05, 2025-12-19]
    relations:
      sponsor:
        table: brands
        wording: {asked: ["the brand that sponsored {}"]}
    columns:
      id: {}
      name: {role: name}
      code: {role: code, wording: {called: [voucher code]}}
      percent_off:
        role: measure
        type: integer
        phrase: percentage off
        wording: {having: ["with {} percent off"], most: [most generous]}
      start_date: {role: date, wording: {having: ["started {}"]}}
      end_date: {}
      sponsor_id: {withheld: true, make: "pick(rows('brands'))"}

  orders:
    wording: {called: [purchase]}
    rows: 6000
    let:
      # Trade grows through the year.
      year_day: (364.99 * (n / (rows('orders') | length)) ** 0.85) | int
      offers: >-
        rows('promotions') | selectattr('start_date', 'le', order_date)
        | selectattr('end_date', 'ge', order_date) | list
        if not previous or previous.year_day != year_day else previous.offers
      arrives: order_date + days(1 + carrier.transit_time + pick([0, 0, 0, 0, 1, 3]) if carrier_id else 0)
    relations:
      customer: {table: customers, wording: {asked: ["the shopper who placed {}"], having: ["placed by {}"]}}
      promotion: {table: promotions, sparse: true, wording: {having: ["discounted under {}"]}}
      warehouse: {table: warehouses, wording: {having: ["allocated to {}"]}}
      carrier: {table: carriers, wording: {asked: ["the courier that carried {}"], having: ["sent with {}"]}}
    columns:
      id: {}
      number: {role: code, make: "'FT' ~ (530000 + n)", wording: {called: [order number]}}
      customer_id: {make: "integer(1, min(731 + year_day, 1090) * (rows('customers') | length) // 1090)"}
      order_date:
        role: date
        make: "date('2025-01-01') + days(year_day)"
        wording: {having: ["placed {}"], most: [most recent], least: [earliest]}
      status:
        role: category
        make: >-
          'Processing' if year_day == 364 else 'Cancelled' if not carrier_id
          else 'Delivered' if arrives <= today else 'In transit'
        wording: {having: ["marked {}"]}
      channel:
        role: category
        make: "pick({'Mobile site': 5, 'Desktop site': 4, 'App': 2})"
        wording: {called: [storefront], having: ["made through the {}"]}
      promotion_id: {make: "offers[0] if offers and chance(0.55) else none"}
      warehouse_id: {make: "pick([1, 1, 2, 2, 2, 3])"}
      carrier_id: {make: "none if year_day == 364 or chance(0.03) else pick([1, 1, 1, 2, 3, 3, 4])"}
      delivery_date: {make: "arrives if status == 'Delivered' else none"}
      subtotal: {type: number, make: "rows('order_lines', order_id=id) | sum(attribute='value') | round(2)"}
      total:
        role: amount
        unit: GBP
        description: The subtotal, less the discount, with postage.
        make: "round(subtotal - discount + postage, 2)"
        wording: {called: [grand total], having: ["worth {} in all"], most: [most valuable]}
      discount:
        role: amount
        unit: GBP
        sparse: true
        make: "round(subtotal * promotion.percent_off / 100, 2) if promotion_id else 0"
        wording: {called: [promotional saving], having: ["reduced by {}"]}
      postage: {type: number, make: "0 if subtotal >= 75 else 4.95"}

  order_lines:
    noun: order line
    wording: {called: [basket line]}
    rows: {each: order, count: "pick([1, 1, 1, 1, 1, 2, 2, 2, 3, 4])"}
    let:
      # Days since delivery.
      held: (today - order.delivery_date).days if order.delivery_date else 0
    relations:
      order: {table: orders, wording: {having: ["included in {}"]}}
      variant: {table: variants, wording: {having: ["entered for {}"]}}
    columns:
      id: {}
      order_id: {}
      variant_id:
        unique: [order_id]
        make: "pick(rows('variants', product_id=pick(rows('products'), skew=0.8).id))"
      value:
        role: amount
        unit: GBP
        description: At list price, before the order's discount.
        make: "round(quantity * variant.product.price, 2)"
        wording: {called: [line value], having: ["worth {}"]}
      quantity:
        role: amount
        type: integer
        make: "1 if chance(0.9) else 2 if variant.product.price > 60 else integer(2, 4)"
        wording: {called: [number of units ordered], having: ["for {} units"]}

  returns:
    wording: {called: [return request]}
    rows:
      each: line
      count: "1 if line.held > 1 and chance(0.05 if line.variant.size == 'One size' else 0.13) else 0"
    relations:
      line: order_lines
      order:
        table: orders
        wording: {asked: ["the order that led to {}"], having: ["raised against {}"]}
      product:
        table: products
        wording: {asked: ["the product named in {}"], having: ["raised for {}"]}
    columns:
      id: {}
      rma_number: {role: code, phrase: RMA number, make: "'RMA-' ~ (8100 + n)"}
      line_id: {hidden: true}
      order_id: {make: line.order_id}
      product_id: {make: line.variant.product_id}
      return_date:
        role: date
        make: "order.delivery_date + days(integer(1, min(line.held, 30)))"
        wording: {having: ["opened {}"], most: [most recent], least: [earliest]}
      reason:
        role: category
        make: >-
          pick({'Changed mind': 4, 'Faulty': 2, 'Not as pictured': 1.5}
          if line.variant.size == 'One size'
          else {'Too small': 5, 'Too large': 4, 'Changed mind': 3, 'Faulty': 1})
        wording: {called: [stated reason], having: ["put down as {}"]}
      status:
        role: category
        make: >-
          'Awaited' if (today - return_date).days < 6
          else 'Rejected' if reason != 'Faulty' and chance(0.05) else 'Refunded'
        wording: {having: ["marked {}"]}
      refund:
        role: amount
        unit: GBP
        make: "round(line.value * (1 - order.discount / order.subtotal), 2) if status == 'Refunded' else none"
        wording: {called: [refunded amount], having: ["with a refund of {}"]}
      defect:
        withheld: true
        make: >-
          pick({'Clothing': ['a split seam', 'a hole in the fabric', 'uneven dye'],
          'Footwear': ['a peeling sole', 'a torn eyelet', 'a split toe cap'],
          'Camping': ['a missing component', 'a leak', 'a failed joint'],
          'Equipment': ['a cracked clip', 'a missing component']}[product.category.parent.name])
          if reason == 'Faulty' and status == 'Refunded' else none
        wording: {asked: ["the defect found on inspecting {}"]}

  reviews:
    rows: {each: line, count: "1 if line.held > 3 and chance(0.14) else 0"}
    relations:
      line: order_lines
      product:
        table: products
        wording: {asked: ["the product rated in {}"], having: ["written about {}"]}
      customer:
        table: customers
        wording: {called: [reviewer], asked: ["the shopper who wrote {}"], having: ["written by {}"]}
    columns:
      id: {}
      reference: {role: code, make: "'RV-' ~ (21000 + n)"}
      line_id: {hidden: true}
      product_id: {make: line.variant.product_id}
      customer_id: {make: line.order.customer_id}
      review_date:
        role: date
        make: "line.order.delivery_date + days(integer(3, min(line.held, 45)))"
        wording: {having: ["posted {}"], most: [most recent], least: [earliest]}
      rating:
        role: measure
        type: integer
        unit: stars
        make: "normal(product.merit - (1.8 if rows('returns', line_id=line_id) else 0), 1, 1, 5)"
        wording: {called: [star score], having: ["with {}"]}
      comment:
        make: >-
          none if chance(0.2) else pick(openers[rating - 1]) ~ ' '
          ~ pick((praise if rating > 3 else gripes)[product.category.parent.name])
      helpful_votes:
        role: amount
        type: integer
        phrase: vote count
        make: "min(skewed(1.5, 1.2), 80) | int"
        wording: {called: [number of helpful votes], having: ["with {} helpful votes"], most: [most helpful]}

glossary:
  summit order: {table: orders, column: total, test: above, value: 600, document: trading-terms.md}
  pocket order: {table: orders, column: channel, value: App, document: trading-terms.md}
  featherweight product: {table: products, column: weight, test: below, value: 200,
                          document: trading-terms.md}
  storm-cloud review: {table: reviews, column: rating, test: below, value: 3, document: trading-terms.md}
  bench return: {table: returns, column: reason, value: Faulty, document: delivery-and-returns.md}
