openapi: 3.1.0
info: {title: Library, version: "1"}
servers: [{url: "https://api.library.example/v1"}]
paths:
  /members:
    get:
      operationId: listMembers
      summary: List members
      parameters:
        - {name: email, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 10, maximum: 100}}
        - {name: cursor, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page of members
          content:
            application/json:
              schema:
                type: object
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Member"}}
                  next_cursor: {type: [string, "null"]}
    post:
      operationId: createMember
      summary: Add a member
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}
      responses:
        "201": {$ref: "#/components/responses/Member"}
        "400": {$ref: "#/components/responses/Problem"}
  /members/{member_id}:
    parameters: [{name: member_id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getMember
      summary: Get a member
      responses:
        "200": {$ref: "#/components/responses/Member"}
        "404": {$ref: "#/components/responses/Problem"}
  /loans:
    get:
      operationId: listLoans
      summary: List loans
      parameters:
        - {name: member_id, in: query, schema: {type: integer}}
        - {name: status, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 10, maximum: 100}}
        - {name: cursor, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page of loans
          content:
            application/json:
              schema:
                type: object
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Loan"}}
                  next_cursor: {type: [string, "null"]}
  /loans/{loan_id}/return:
    post:
      operationId: returnLoan
      summary: Take a book back
      parameters: [{name: loan_id, in: path, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: The loan
          content: {application/json: {schema: {$ref: "#/components/schemas/Loan"}}}
        "404": {$ref: "#/components/responses/Problem"}
  /opening-hours:
    get:
      operationId: getOpeningHours
      summary: Get today's opening hours
      responses:
        "200":
          description: The hours
          content: {application/json: {example: {opens: "09:00", closes: "17:30"}}}
components:
  responses:
    Member:
      description: The member
      content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}
    Problem:
      description: What went wrong
      content:
        application/json:
          schema:
            type: object
            properties: {status: {type: integer}, detail: {type: string}}
  schemas:
    Member:
      type: object
      required: [full_name]
      properties:
        id: {type: integer, readOnly: true}
        full_name: {type: string}
        email: {type: string, format: email}
    Loan:
      type: object
      properties:
        id: {type: integer}
        member_id: {type: integer}
        title: {type: string}
        status: {type: string, enum: [out, returned]}
        due: {type: string, format: date}
