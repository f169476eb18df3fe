# What this database's tables and columns mean. These are guesses, yours to correct.
# Dashboard tools and their names follow from this file; see docs/domain-file.md.
version: 1
catalogue: 1
source: shop.db
tables:
  customers:
    noun: customer
    key: [id]
    named_by: [name]
    columns:
      id: {type: integer, role: id}
      name: {type: text, role: name}
      city: {type: text, role: category}
      credit_limit: {type: integer, role: measure}
  orders:
    noun: order
    key: [id]
    relations:
      customer:
        table: customers
        columns: [customer_id]
        references: [id]
    columns:
      id: {type: integer, role: id}
      customer_id: {type: integer, role: id}
      status: {type: text, role: category}
      quantity: {type: integer, role: amount}
      total: {type: number, role: amount}
      ordered_on: {type: text, role: date}
tools:
  get_total_order_total_by_status_and_quantity:
    description: Get the total order total where the order status is `order_status` and the order quantity is above `order_quantity_above`. Returns total_order_total.
    sql: WITH result("total_order_total") AS (SELECT sum(total) FROM orders WHERE status = :order_status AND quantity > :order_quantity_above) SELECT * FROM result
    parameters:
      order_status: {description: The order status to look for., example: returned}
      order_quantity_above: {type: integer, description: The order quantity must be above this., example: 4}
  get_highest_order_quantity_by_order_total:
    description: Get the highest order quantity where the order total is below `order_total_below`. Returns highest_order_quantity.
    sql: WITH result("highest_order_quantity") AS (SELECT max(quantity) FROM orders WHERE total < :order_total_below) SELECT * FROM result
    parameters:
      order_total_below: {type: number, description: The order total must be below this., example: 50}
