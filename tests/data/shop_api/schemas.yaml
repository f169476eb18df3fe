Customer:
  type: object
  properties:
    id: {type: string, readOnly: true, example: cus_9s6XKzkNRiz8i3}
    name: {type: string}
    country: {type: string, enum: [GB, NO, SE]}
    vip: {type: boolean, default: false}
    address: {$ref: "#/Address"}
    referrals: {type: array, items: {$ref: "#/Customer"}}
    created_at: {type: string, format: date-time, readOnly: true}
Address:
  properties: {city: {type: string}, postcode: {type: string}}
Order:
  required: [number, customer_id]
  properties:
    number: {type: integer, readOnly: true}
    customer_id: {type: string}
    status: {type: string, enum: [placed, shipped, cancelled]}
    total: {type: number}
    note: {type: string, nullable: true}
    address: {$ref: "#/Address"}
    lines:
      type: array
      items: {properties: {sku: {type: string}, quantity: {type: integer}}}
Product:
  required: [sku]
  properties: {sku: {type: string}, title: {type: string}, group: {type: string}}
