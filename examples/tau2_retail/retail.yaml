# The seven write tools of tau2-bench's retail shop (sierra-research/tau2-bench, MIT), as a domain
# file. Add that shop's data as the domain `retail`, with the tables that the SQL below names, and
# copy this file over domains/retail.yaml in the home.
version: 2
title: Retail shop
topic: retail

actions:
  cancel_pending_order:
    description: Cancel a pending order, and refund each of its payments.
    parameters:
      order_id: &order {refers_to: orders}
      reason: {enum: [no longer needed, ordered by mistake]}
    requires:
      - &is_pending
        sql: SELECT status = 'pending' FROM orders WHERE order_id = :order_id
        error: The order is not pending.
    do:
      - UPDATE orders SET status = 'cancelled', cancel_reason = :reason WHERE order_id = :order_id
      - each: |
          SELECT amount, payment_method_id FROM payments WHERE order_id = :order_id ORDER BY position
        do:
          - |
            INSERT INTO payments (order_id, position, transaction_type, amount, payment_method_id)
            SELECT :order_id, count(*), 'refund', :amount, :payment_method_id
            FROM payments WHERE order_id = :order_id
          - |
            UPDATE payment_methods SET balance = round(balance + :amount, 2)
            WHERE payment_method_id = :payment_method_id AND source = 'gift_card'
              AND user_id = (SELECT user_id FROM orders WHERE order_id = :order_id)
    returns: &the_order SELECT * FROM orders WHERE order_id = :order_id
    examples: &pending_orders SELECT order_id FROM orders WHERE status = 'pending'

  modify_pending_order_address:
    description: Change the address that a pending order is sent to.
    parameters:
      order_id: *order
      <<: &address
        address1: {example: 12 Elm Street}
        address2: {example: Suite 4}
        city: {example: Denver}
        state: {example: CO}
        country: {example: USA}
        zip: {example: "80202"}
    requires:
      - &is_still_open
        sql: SELECT instr(status, 'pending') FROM orders WHERE order_id = :order_id
        error: The order is not pending.
    do:
      - |
        UPDATE orders SET address1 = :address1, address2 = :address2, city = :city, state = :state,
          country = :country, zip = :zip
        WHERE order_id = :order_id
    returns: *the_order
    examples: *pending_orders

  modify_user_address:
    description: Change a user's default address.
    parameters:
      user_id: {refers_to: users}
      <<: *address
    do:
      - |
        UPDATE users SET address1 = :address1, address2 = :address2, city = :city, state = :state,
          country = :country, zip = :zip
        WHERE user_id = :user_id
    returns: SELECT * FROM users WHERE user_id = :user_id

  modify_pending_order_payment:
    description: Pay for a pending order by another method, and refund the first.
    parameters:
      order_id: *order
      payment_method_id: &method {description: One of the user's payment methods.}
    let:
      - &the_method |
        SELECT m.user_id, m.source, m.balance
        FROM orders o JOIN payment_methods m ON m.user_id = o.user_id
        WHERE o.order_id = :order_id AND m.payment_method_id = :payment_method_id
      - |
        SELECT amount, payment_method_id AS old_method FROM payments
        WHERE order_id = :order_id AND position = 0
    requires:
      - *is_still_open
      - &is_the_users
        sql: SELECT :source IS NOT NULL
        error: The order's user has no payment method {payment_method_id}.
      - sql: |
          SELECT count(*) = 1 AND min(transaction_type) = 'payment' FROM payments
          WHERE order_id = :order_id
        error: The order must have exactly one payment.
      - sql: SELECT :old_method <> :payment_method_id
        error: The order is paid by that method already.
      - sql: SELECT :source <> 'gift_card' OR :balance >= :amount
        error: The gift card does not cover the order.
    do:
      - |
        INSERT INTO payments (order_id, position, transaction_type, amount, payment_method_id)
        VALUES (:order_id, 1, 'payment', :amount, :payment_method_id),
          (:order_id, 2, 'refund', :amount, :old_method)
      - |
        UPDATE payment_methods
        SET balance = round(balance + iif(payment_method_id = :old_method, :amount, -:amount), 2)
        WHERE user_id = :user_id AND source = 'gift_card'
          AND payment_method_id IN (:old_method, :payment_method_id)
    returns: *the_order
    examples: |
      SELECT o.order_id, m.payment_method_id
      FROM orders o JOIN payment_methods m ON m.user_id = o.user_id WHERE o.status = 'pending'

  modify_pending_order_items:
    description: >-
      Swap items of a pending order for other variants of the same products, and settle the
      difference in price. This can be done once.
    parameters: &swap
      order_id: *order
      item_ids: &items {items: string, description: The order's items. One may be repeated.}
      new_item_ids: {items: string, description: "For each of item_ids, the item to take its place."}
      payment_method_id: *method
    let: &swap_values
      - *the_method
      - |
        SELECT total(
          (SELECT price FROM variants WHERE item_id = :new_item_ids ->> old.key)
          - (SELECT price FROM order_items WHERE order_id = :order_id AND item_id = old.value
             ORDER BY position)
        ) AS difference
        FROM json_each(:item_ids) old
    requires:
      - *is_pending
      - &are_in_the_order
        each: item_ids
        do:
          - sql: |
              SELECT count(*) >= (SELECT count(*) FROM json_each(:item_ids) WHERE value = :item)
              FROM order_items WHERE order_id = :order_id AND item_id = :item
            error: The order does not hold the item {item} that often.
      - &are_pairs
        sql: SELECT json_array_length(:item_ids) = json_array_length(:new_item_ids)
        error: item_ids and new_item_ids must be of one length.
      - &are_variants
        each: new_item_ids
        do:
          - sql: |
              SELECT v.available FROM variants v JOIN order_items i ON i.product_id = v.product_id
              WHERE v.item_id = :item AND i.order_id = :order_id
                AND i.item_id = :item_ids ->> :item_index
            error: "{item} is not an available variant of the same product."
      - each: new_item_ids
        do:
          - sql: SELECT :item <> :item_ids ->> :item_index
            error: The new item {item} is the same as the old one.
      - *is_the_users
      - sql: SELECT :source <> 'gift_card' OR :balance >= :difference
        error: The gift card does not cover the difference in price.
    do:
      - |
        INSERT INTO payments (order_id, position, transaction_type, amount, payment_method_id)
        SELECT :order_id, count(*), iif(:difference > 0, 'payment', 'refund'),
          round(abs(:difference), 2), :payment_method_id
        FROM payments WHERE order_id = :order_id
      - |
        UPDATE payment_methods SET balance = round(balance - :difference, 2)
        WHERE user_id = :user_id AND payment_method_id = :payment_method_id AND source = 'gift_card'
      - each: new_item_ids
        do:
          - |
            UPDATE order_items
            SET (item_id, price, options) = (
              SELECT item_id, price, options FROM variants WHERE item_id = :item
            )
            WHERE order_id = :order_id AND position = (
              SELECT min(position) FROM order_items
              WHERE order_id = :order_id AND item_id = :item_ids ->> :item_index
            )
      - UPDATE orders SET status = 'pending (item modified)' WHERE order_id = :order_id
    returns: *the_order
    examples: |
      SELECT o.order_id, json_array(i.item_id) AS item_ids, json_array(v.item_id) AS new_item_ids,
        p.payment_method_id
      FROM orders o
      JOIN order_items i ON i.order_id = o.order_id
      JOIN variants v ON v.product_id = i.product_id AND v.item_id <> i.item_id AND v.available
      JOIN payments p ON p.order_id = o.order_id
      WHERE o.status = 'pending'

  exchange_delivered_order_items:
    description: Request the exchange of delivered items for variants of the same products.
    parameters: *swap
    let: *swap_values
    requires:
      - &is_delivered
        sql: SELECT status = 'delivered' FROM orders WHERE order_id = :order_id
        error: The order has not been delivered.
      - *are_in_the_order
      - *are_pairs
      - *are_variants
      - *is_the_users
      - sql: SELECT :source <> 'gift_card' OR :balance >= round(:difference, 2)
        error: The gift card does not cover the difference in price.
    do:
      - |
        UPDATE orders SET status = 'exchange requested',
          exchange_items = (
            SELECT json_group_array(value) FROM (SELECT value FROM json_each(:item_ids) ORDER BY 1)
          ),
          exchange_new_items = (
            SELECT json_group_array(value)
            FROM (SELECT value FROM json_each(:new_item_ids) ORDER BY 1)
          ),
          exchange_payment_method_id = :payment_method_id,
          exchange_price_difference = round(:difference, 2)
        WHERE order_id = :order_id
    returns: *the_order
    examples: |
      SELECT o.order_id, json_array(i.item_id) AS item_ids, json_array(v.item_id) AS new_item_ids,
        p.payment_method_id
      FROM orders o
      JOIN order_items i ON i.order_id = o.order_id
      JOIN variants v ON v.product_id = i.product_id AND v.available
      JOIN payments p ON p.order_id = o.order_id
      WHERE o.status = 'delivered'

  return_delivered_order_items:
    description: Request the return of delivered items.
    parameters:
      order_id: *order
      item_ids: *items
      payment_method_id: {description: "The method of the first payment, or a gift card."}
    let: *the_method
    requires:
      - *is_delivered
      - *is_the_users
      - sql: |
          SELECT :source = 'gift_card' OR payment_method_id = :payment_method_id FROM payments
          WHERE order_id = :order_id AND position = 0
        error: A refund goes to the method of the first payment, or to a gift card.
      - *are_in_the_order
    do:
      - |
        UPDATE orders SET status = 'return requested',
          return_items = (
            SELECT json_group_array(value) FROM (SELECT value FROM json_each(:item_ids) ORDER BY 1)
          ),
          return_payment_method_id = :payment_method_id
        WHERE order_id = :order_id
    returns: *the_order
    examples: |
      SELECT o.order_id, json_array(i.item_id) AS item_ids, p.payment_method_id
      FROM orders o
      JOIN order_items i ON i.order_id = o.order_id
      JOIN payments p ON p.order_id = o.order_id
      WHERE o.status = 'delivered'

# The shop has these seven tools, and no others that write.
write_tools: false
