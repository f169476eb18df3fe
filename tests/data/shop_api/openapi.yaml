# One API in many styles. Each collection pages in another way.
openapi: 3.0.3
info: {title: Shop, version: "1"}
servers: [{url: "https://{region}.shop.example/v2", variables: {region: {default: eu}}}]
paths:
  /customers:
    get:
      operationId: listCustomers
      parameters:
        - {name: country, in: query, schema: {type: string}}
        - {name: page, in: query, schema: {type: integer}}
        - {name: per_page, in: query, schema: {type: integer}}
        - {name: mood, in: query, schema: {type: string}}
        - {name: key, in: query, required: true, schema: {type: string}}
      responses:
        200:
          description: ""
          content:
            application/json:
              schema:
                type: object
                required: [customers, meta]
                properties:
                  customers: {type: array, items: {$ref: "schemas.yaml#/Customer"}}
                  meta:
                    type: object
                    properties: {total: {type: integer}, next: {type: string, nullable: true}}
    post:
      operationId: createCustomer
      requestBody: {$ref: "#/components/requestBodies/Customer"}
      responses:
        201: {$ref: "#/components/responses/Customer"}
        422: {$ref: "#/components/responses/Error"}
  /customers/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getCustomer
      responses:
        200: {$ref: "#/components/responses/Customer"}
        404: {$ref: "#/components/responses/Error"}
    patch:
      operationId: updateCustomer
      requestBody: {$ref: "#/components/requestBodies/Customer"}
      responses: {200: {$ref: "#/components/responses/Customer"}}
    delete:
      operationId: deleteCustomer
      responses: {204: {description: ""}}
  /customers/{id}/orders:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: listOrdersOfCustomer
      responses: {200: {$ref: "#/components/responses/Orders"}}
  /customers/{id}/files/{name}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}}
    put:
      operationId: uploadFile
      requestBody: {content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        200:
          description: ""
          content: {application/json: {schema: {properties: {name: {type: string}}}}}
    get:
      operationId: downloadFile
      responses: {200: {description: "", content: {application/octet-stream: {}}}}
  /orders:
    get:
      operationId: listOrders
      parameters:
        - {name: status, in: query, schema: {type: array, items: {type: string}}}
        - {name: min_total, in: query, schema: {type: number}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer}}
      responses: {200: {$ref: "#/components/responses/Orders"}}
    post:
      operationId: createOrder
      requestBody:
        content:
          application/x-www-form-urlencoded: {schema: {$ref: "schemas.yaml#/Order"}}
      responses:
        201: {$ref: "#/components/responses/Order"}
        422: {$ref: "#/components/responses/Error"}
  /orders/{order_number}:
    parameters: [{name: order_number, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getOrder
      responses: {200: {$ref: "#/components/responses/Order"}}
    patch:
      operationId: updateOrder
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                note: {type: string, nullable: true}
                address: {$ref: "schemas.yaml#/Address"}
      responses: {200: {$ref: "#/components/responses/Order"}}
    delete:
      operationId: deleteOrder
      responses: {200: {$ref: "#/components/responses/Order"}}
  /orders/{order_number}/cancel:
    post:
      operationId: cancelOrder
      responses: {204: {description: ""}}
  /orders/{order_number}/addWatchers:
    post:
      operationId: addWatchers
      responses: {200: {$ref: "#/components/responses/Order"}}
  /products:
    get:
      operationId: listProducts
      parameters:
        - {name: offset, in: query, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer}}
      responses:
        200:
          description: ""
          content:
            application/json: {schema: {type: array, items: {$ref: "schemas.yaml#/Product"}}}
    post:
      operationId: createProduct
      requestBody: {content: {application/json: {schema: {$ref: "schemas.yaml#/Product"}}}}
      responses:
        201: {description: "", headers: {Location: {schema: {type: string}}}}
        409: {$ref: "#/components/responses/Error"}
  /products/{sku}:
    get:
      operationId: getProduct
      responses:
        200:
          description: ""
          content: {application/json: {schema: {$ref: "schemas.yaml#/Product"}}}
  /login:
    post:
      operationId: logIn
      requestBody:
        content:
          application/json:
            schema: {properties: {user: {type: string}, password: {type: string}}}
      responses:
        200: {description: "", content: {application/json: {example: {expires: 2030-01-01}}}}
components:
  securitySchemes:
    key: {type: apiKey, in: query, name: key}
  requestBodies:
    Customer:
      content:
        application/json: {schema: {properties: {customer: {$ref: "schemas.yaml#/Customer"}}}}
  responses:
    Customer:
      description: ""
      content:
        application/json: {schema: {properties: {customer: {$ref: "schemas.yaml#/Customer"}}}}
    Order:
      description: ""
      content: {application/json: {schema: {$ref: "schemas.yaml#/Order"}}}
    Orders:
      description: ""
      content:
        application/json:
          schema:
            properties:
              data: {type: array, items: {$ref: "schemas.yaml#/Order"}}
              has_more: {type: boolean}
              next_cursor: {type: string}
    Error:
      description: ""
      content:
        application/json:
          schema:
            properties:
              error:
                required: [kind]
                properties: {kind: {type: string, enum: [api]}, message: {type: string}}
