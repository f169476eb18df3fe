version: 1
catalogue: 1
title: Payroll
topic: human resources
description: The mainframe payroll of Askerby Preserves, a fictional British food maker, for 2025.

constants:
  today: 2025-12-31
  # For each function, the posts below its head: title, lowest salary, highest salary.
  posts:
    Production: [[Line Operative, 24000, 27500], [Machine Setter, 28000, 33000], [Shift Leader, 33000, 39000]]
    Technical: [[Technician, 29000, 37000], [Engineer, 40000, 54000]]
    Logistics: [[Warehouse Operative, 24000, 27000], [Driver, 30000, 38000], [Shift Leader, 33000, 39000]]
    Commercial: [[Administrator, 24500, 29000], [Account Executive, 34000, 52000], [Analyst, 33000, 46000]]
    Support: [[Administrator, 24500, 29000], [Analyst, 33000, 46000]]
  employers: [Corve Valley Dairies, Pellow Haulage, Hartsop Bakeries, Ninefields Packaging, Tarn Cold Stores,
              Ludwell Engineering, Marram Drinks, Oxcombe Wholesale]

tables:
  PAYGRP:
    noun: pay group
    plural: pay groups
    key: GRPCD
    rows:
      - [ST, Staff Payroll, 12]
      - [WK, Works Payroll, 13]
      - [DP, Depot Payroll, 13]
    columns:
      GRPCD: {role: id, type: text, phrase: pay group code}
      GRPNAM: {role: name, phrase: name}
      NUMPER: {type: integer, phrase: yearly number of pay periods}

  CSTCTR:
    noun: cost centre
    plural: cost centres
    key: CCNO
    wording: {called: [budget unit]}
    rows:
      - [Jam Boiling, Production, Wisbech, The Coppers]
      - [Filling and Capping, Production, Wisbech, Jar Hall]
      - [Fruit Preparation, Production, Evesham, The Stoning Shed]
      - [Pickles and Chutneys, Production, Evesham, Vinegar Yard]
      - [Dispatch Warehouse, Logistics, Corby, Number Four Bay]
      - [Transport, Logistics, Corby, The Wagon Office]
      - [Maintenance, Technical, Wisbech, Millwrights Row]
      - [Quality Laboratory, Technical, Evesham, The Tasting Room]
      - [Grocery Sales, Commercial, Peterborough, Town Trade]
      - [Export Sales, Commercial, Peterborough, The Shipping Desk]
      - [Finance, Support, Peterborough, The Counting House]
      - [Purchasing, Support, Wisbech, Growers Liaison]
    relations:
      budget_holder:
        table: EMPMST
        columns: BHEMP
        wording: {asked: ["the person who holds the budget of {}"]}
      timesheet_clerk:
        table: CLKMST
        columns: TSCLK
        wording: {asked: ["the clerk who keys the timesheets of {}"]}
    columns:
      CCNO: {role: code, phrase: ledger code, make: "'CC' ~ (400 + n * 10)"}
      CCNAM: {role: name, phrase: name}
      FUNCTN:
        role: category
        phrase: function
        wording: {called: [business area], having: ["grouped under {}"]}
      SITE:
        role: category
        phrase: site
        wording: {called: [location], asked: ["the town that is home to {}"], having: ["located in {}"]}
      OLDNAM:
        phrase: former name
        withheld: true
        unique: true
        wording: {called: [old name], asked: ["the name once used for {}"], having: ["once known as {}"]}
      BHEMP: {withheld: true, make: "pick(rows('EMPMST', CCNO=CCNO, is_senior=true))"}
      TSCLK: {withheld: true, make: "pick(rows('CLKMST'))"}

  CLKMST:
    noun: clerk
    plural: clerks
    description: Staff of the bureau that runs the payroll. They are not paid through it.
    key: CLKID
    wording: {called: [bureau clerk], person: true}
    rows: 8
    columns:
      CLKID: {role: code, phrase: operator code, make: "'OP%02d' % n"}
      CLKNAM:
        role: name
        phrase: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      TELNO: {phrase: phone, unique: true, make: "phone('GB')"}
      AUTDAT:
        role: date
        phrase: access date
        make: "date('2012-01-09') + days(7 * integer(0, 663) + integer(0, 4))"
        wording:
          asked: ["the day on which system access was granted to {}"]
          having: ["granted system access {}"]
      QUALIF:
        phrase: qualification
        withheld: true
        make: >-
          pick(['Payroll Technician Certificate', 'Diploma in Payroll Management',
          'Certificate in Pensions Administration', 'Advanced Bookkeeping Award'])
        wording: {asked: ["the professional qualification held by {}"]}

  EMPMST:
    noun: employee
    plural: employees
    key: EMPNO
    wording: {called: [staff member, worker], person: true}
    rows: 150
    relations:
      cost_centre:
        table: CSTCTR
        columns: CCNO
        wording: {asked: ["the cost centre that bears the pay of {}"], having: ["charged to {}"]}
      pay_group:
        table: PAYGRP
        columns: GRPCD
        wording: {having: ["paid through {}"]}
      setup_clerk:
        table: CLKMST
        columns: SUCLK
        wording: {asked: ["the clerk who set up the pay record of {}"]}
    let:
      # Each cost centre has a head and a deputy, who stay all year.
      is_senior: n <= 24
      post: >-
        ['Department Head', 56000, 84000] if n <= 12 else ['Deputy Head', 42000, 55000] if n <= 24
        else pick(posts[cost_centre.FUNCTN], skew=0.6)
      pay_runs: >-
        rows('PAYRUN', GRPCD=GRPCD) | selectattr('PEREND', 'ge', STRDAT)
        | selectattr('PERBEG', 'le', LVDAT or today) | list
      pension_rate: "pick({0: 1, 0.05: 6, 0.08: 2})"
      has_student_loan: chance(0.15)
      standing_orders: >-
        [['UNI', 14.5 if GRPCD != 'ST' and chance(0.5) else 0], ['SOC', 3 if chance(0.2) else 0],
        ['CYC', integer(30, 85) if chance(0.09) else 0], ['GIV', pick([5, 10, 20]) if chance(0.1) else 0],
        ['HCP', 18.75 if chance(0.14) else 0], ['SAV', pick([25, 50, 100]) if chance(0.12) else 0]]
        | selectattr(1) | list
    columns:
      EMPNO: {role: code, phrase: staff number, make: "'E' ~ (10000 + n * 7 + integer(0, 6))"}
      EMPNAM:
        role: name
        phrase: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      CCNO:
        phrase: ledger code
        make: "rows('CSTCTR')[(n - 1) % 12] if n <= 40 else pick(rows('CSTCTR'), skew=0.7)"
      GRPCD:
        phrase: pay group code
        make: >-
          'ST' if is_senior else {'Production': 'WK', 'Logistics': 'DP'}.get(cost_centre.FUNCTN, 'ST')
      JOBTTL:
        role: category
        phrase: job title
        make: "post[0]"
        wording: {called: [post], having: ["in the post of {}"]}
      STRDAT:
        role: date
        phrase: start date
        make: >-
          date('2025-01-06') + days(7 * integer(0, 45)) if n > 40 and chance(0.14)
          else date('2024-11-25') - days(7 * round(min(skewed(270, 0.9), 1570)))
        wording:
          called: [joining date]
          asked: ["the first day of employment of {}"]
          having: ["recruited {}", "hired {}"]
          most: [most recently hired]
          least: [earliest-hired]
      LVDAT:
        role: date
        phrase: leaving date
        sparse: true
        make: >-
          date('2025-12-19') - days(7 * integer(0, min(47, (date('2025-12-19') - STRDAT).days // 7 - 4)))
          if n > 40 and chance(0.13) else none
        wording: {called: [last day of service]}
      ANNSAL:
        role: amount
        phrase: salary
        unit: GBP
        make: "round(integer(post[1], post[2]) / 50) * 50"
        wording:
          called: [annual salary]
          having: ["on a salary of {}"]
          most: [highest-salaried]
          least: [lowest-salaried]
      PENFLG: {role: flag, phrase: pension member, make: "pension_rate > 0"}
      SUCLK:
        withheld: true
        make: >-
          pick(rows('CLKMST') | selectattr('AUTDAT', 'le', STRDAT) | list or [none])
      PRVEMP:
        phrase: previous employer
        withheld: true
        make: "pick(employers) if chance(0.8) else none"
        wording: {called: [former employer], asked: ["the firm that last employed {}"]}

  PAYRUN:
    noun: pay run
    plural: pay runs
    key: RUNREF
    wording: {called: [payroll run]}
    rows: {each: pay_group, count: "pay_group.NUMPER"}
    relations:
      pay_group:
        table: PAYGRP
        columns: GRPCD
        wording: {having: ["prepared for {}"]}
      operator:
        table: CLKMST
        columns: CLKID
        wording: {asked: ["the clerk who processed {}"], having: ["processed by {}"]}
      authoriser:
        table: EMPMST
        columns: AUTEMP
        wording: {asked: ["the manager who authorised {}"]}
    columns:
      RUNREF: {role: code, phrase: run reference, make: "'%s-25-%02d' % (GRPCD, nth)"}
      GRPCD: {phrase: pay group code}
      PERBEG:
        phrase: period start
        make: >-
          add_months('2025-01-01', nth - 1) if GRPCD == 'ST' else date('2024-12-30') + days(28 * nth - 28)
      PEREND:
        phrase: period end
        make: "add_months(PERBEG, 1) - days(1) if GRPCD == 'ST' else PERBEG + days(27)"
      PAYDAT:
        role: date
        phrase: pay date
        make: "PEREND - days(max(0, PEREND.weekday() - 4)) if GRPCD == 'ST' else PEREND + days(2)"
        wording: {called: [payday], having: ["paid out {}"], most: [most recent], least: [earliest]}
      CLKID: {phrase: operator code, make: "pick(rows('CLKMST'), skew=0.4)"}
      CTLTOT:
        role: amount
        phrase: control total
        unit: GBP
        description: The net pay of all the payslips in the run.
        make: "rows('PAYSLP', RUNREF=RUNREF) | sum(attribute='NETPAY') | round(2)"
        wording: {called: [bank file total], having: ["with a bank file total of {}"]}
      AUTEMP: {withheld: true, make: "pick(rows('EMPMST', JOBTTL='Department Head'))"}
      EXCPTN:
        phrase: exception
        withheld: true
        make: >-
          pick(['a duplicate timesheet', 'a wrong sort code', 'an outdated tax code', 'a miskeyed rate',
          'an unsigned absence form']) if chance(0.7) else none
        wording: {asked: ["the exception found while checking {}"]}

  PAYSLP:
    noun: payslip
    plural: payslips
    key: [RUNREF, EMPNO]
    wording: {called: [wage slip]}
    rows: {each: employee, count: "employee.pay_runs | length"}
    relations:
      pay_run:
        table: PAYRUN
        columns: RUNREF
        wording: {having: ["produced in {}"]}
      employee:
        table: EMPMST
        columns: EMPNO
        wording: {having: ["issued to {}"]}
    let:
      period: employee.pay_runs[nth - 1]
      periods: 12 if employee.GRPCD == 'ST' else 13
      # Starters and leavers are paid for the calendar days on which they were employed.
      fraction: >-
        ((min(period.PEREND, employee.LVDAT or today) - max(period.PERBEG, employee.STRDAT)).days + 1)
        / ((period.PEREND - period.PERBEG).days + 1)
      pension: round(BASPAY * employee.pension_rate, 2)
      yearly: GRSPAY * periods
      taxable: yearly - pension * periods
      taken: >-
        [['TAX', round((0.2 * max(0, taxable - 12570) + 0.2 * max(0, taxable - 50270)) / periods, 2)],
        ['NIC', round((0.08 * max(0, yearly - 12570) - 0.06 * max(0, yearly - 50270)) / periods, 2)],
        ['PEN', pension], ['STL', 0.09 * max(0, yearly - 28470) // periods * employee.has_student_loan]]
        | selectattr(1) | list + (employee.standing_orders if fraction == 1 else [])
    columns:
      RUNREF: {phrase: run reference, make: period}
      EMPNO: {phrase: staff number}
      BASPAY:
        role: amount
        phrase: basic pay
        unit: GBP
        make: "round(employee.ANNSAL / periods * fraction, 2)"
        wording: {called: [base pay], having: ["with basic pay of {}"]}
      OTHRS:
        role: amount
        phrase: overtime
        unit: hours
        make: >-
          0 if periods == 12 or chance(0.3)
          else round(min(40, skewed(9, 0.6) * (1 + 0.5 * season(period.PEREND, 8))) * fraction * 2) / 2
        wording: {called: [overtime worked], having: ["with {} of overtime"]}
      OTPAY:
        role: amount
        phrase: overtime pay
        unit: GBP
        make: "round(OTHRS * employee.ANNSAL / 1950 * 1.5, 2)"
        wording: {called: [overtime payment], having: ["with overtime pay of {}"]}
      GRSPAY:
        role: amount
        phrase: gross pay
        unit: GBP
        make: "round(BASPAY + OTPAY, 2)"
        wording: {called: [gross wage], having: ["with gross pay of {}"]}
      TOTDED:
        role: amount
        phrase: stoppage
        unit: GBP
        description: All the deductions on the payslip together.
        make: "taken | sum(attribute=1) | round(2)"
        wording: {called: [combined stoppage], having: ["with stoppages totalling {}"]}
      NETPAY:
        role: amount
        phrase: net pay
        unit: GBP
        make: "round(GRSPAY - TOTDED, 2)"
        wording: {called: [take-home pay], having: ["with take-home pay of {}"]}

  PYEMST:
    noun: payee
    plural: payees
    description: The outside bodies to which deductions are paid over.
    key: PYENO
    wording: {called: [remittance recipient]}
    rows:
      - [Revenue Collection Office, 22]
      - [Fenland Master Trust, 19]
      - [Preserving Trades Union, 10]
      - [Askerby Social Club, 5]
      - [Spokewise Cycle Hire, 14]
      - [Lantern Giving Agency, 14]
      - [Welland Provident Society, 7]
    relations:
      liaison_clerk:
        table: CLKMST
        columns: LICLK
        wording: {asked: ["the clerk who handles queries from {}"]}
    columns:
      PYENO: {role: code, phrase: creditor number, make: "'CR' ~ (7100 + n * 3)"}
      PYENAM: {role: name, phrase: name}
      DUEDAY:
        type: integer
        phrase: monthly due day
        wording: {asked: ["the day of the month on which payment is due to {}"]}
      LICLK: {withheld: true, make: "pick(rows('CLKMST'))"}
      SCHMTH:
        phrase: schedule format
        withheld: true
        make: "pick(['encrypted spreadsheet', 'fixed-width file', 'portal upload', 'printed listing'])"
        wording: {asked: ["the format in which schedules are sent to {}"]}

  DEDCOD:
    noun: deduction code
    plural: deduction codes
    key: DEDCD
    rows:
      - [TAX, Income Tax, Statutory, CR7103]
      - [NIC, National Insurance, Statutory, CR7103]
      - [STL, Student Loan, Statutory, CR7103]
      - [PEN, Workplace Pension, Benefit, CR7106]
      - [UNI, Union Dues, Voluntary, CR7109]
      - [SOC, Social Club, Voluntary, CR7112]
      - [CYC, Cycle Hire, Benefit, CR7115]
      - [GIV, Charity Giving, Voluntary, CR7118]
      - [HCP, Health Cash Plan, Benefit, CR7121]
      - [SAV, Christmas Savings, Voluntary, CR7121]
    relations:
      payee:
        table: PYEMST
        columns: PYENO
        wording: {asked: ["the body that receives the money taken under {}"], having: ["paid over to {}"]}
    columns:
      DEDCD: {role: code, phrase: mnemonic}
      DEDNAM: {role: name, phrase: name}
      DEDCLS:
        role: category
        phrase: class
        wording: {having: ["classed as {}"]}
      PYENO: {phrase: creditor number}

  DEDTRN:
    noun: deduction
    plural: deductions
    key: [RUNREF, EMPNO, DEDCD]
    wording: {called: [deduction line]}
    rows: {each: payslip, count: "payslip.taken | length"}
    relations:
      payslip: {table: PAYSLP, columns: [RUNREF, EMPNO]}
      deduction_code:
        table: DEDCOD
        columns: DEDCD
        wording: {having: ["taken under {}"]}
    columns:
      RUNREF: {phrase: run}
      EMPNO: {phrase: staff number}
      DEDCD: {phrase: code, make: "payslip.taken[nth - 1][0]"}
      DEDAMT:
        role: amount
        phrase: amount
        unit: GBP
        make: "payslip.taken[nth - 1][1]"
        wording: {called: [amount taken], having: ["worth {}"], most: [largest], least: [smallest]}

dashboard:
  size: 132
  omit:
    - count_clerks_per_access_month
    - list_pay_runs_by_year_pay_group_and_operator
    - count_pay_runs_by_year_pay_group_and_operator
    - get_sum_of_control_total_by_year_and_pay_group
    - rank_pay_groups_by_pay_run_count
    - percent_of_pay_runs_by_pay_group
    - count_payslips_by_employee_and_pay_run_operator
    - get_total_overtime_pay_by_pay_run_operator
    - rank_employees_by_deduction_count
    - rank_pay_run_pay_groups_by_payslip_count
    - get_total_net_pay_by_pay_run_year_and_employee
    - get_ratio_of_pay_runs_by_pay_group
    - get_total_employee_salary_by_start_date_range
    - rank_employees_by_payslip_count
    - percent_of_deductions_by_pay_run_pay_group
    - percent_of_deductions_by_employee_pay_group
    - compare_payslip_count_by_pay_run_pay_group

tools:
  get_total_net_pay_by_employee:
    description: Get the total net pay, in GBP, of a given employee. Returns total_net_pay.
    sql: >-
      SELECT round(sum(NETPAY), 2) AS total_net_pay FROM PAYSLP
      JOIN EMPMST ON EMPMST.EMPNO = PAYSLP.EMPNO WHERE EMPNAM = :employee_name
    parameters:
      employee_name: {type: string, description: The name of the employee., example: Clare Humphries}

glossary:
  starred payslip: {table: PAYSLP, column: GRSPAY, test: above, value: 5000, document: checking-a-run.md}
  long-hours payslip: {table: PAYSLP, column: OTHRS, test: above, value: 20, document: pay-policy.md}
  thin payslip: {table: PAYSLP, column: NETPAY, test: below, value: 1500, document: checking-a-run.md}
  green-folder employee:
    {table: EMPMST, column: ANNSAL, test: above, value: 45000, document: checking-a-run.md}
  tacho employee: {table: EMPMST, column: JOBTTL, value: Driver, document: pay-policy.md}

now: 2025-12-31 17:00:00
write_tools: false

actions:
  set_salary:
    description: Change an employee's annual salary, from the next pay run.
    parameters:
      employee_name: {refers_to: EMPMST.EMPNAM}
      salary: {type: integer, minimum: 20000, maximum: 150000, description: In pounds.}
    let:
      - &employee_facts |
        SELECT EMPNO AS employee_number, GRPCD AS pay_group, CCNO AS old_centre, JOBTTL AS job, STRDAT AS started,
          LVDAT AS left_on, ANNSAL AS old_salary FROM EMPMST WHERE EMPNAM = :employee_name
    requires:
      - &employed
        sql: SELECT :left_on IS NULL
        error: "{employee_name} has a leaving date."
      - sql: SELECT :salary <> :old_salary
        error: That is already the salary of {employee_name}.
    policy:
      - sql: SELECT :salary > :old_salary
        rule: Payroll never lowers a salary.
      - sql: SELECT :salary * 100 <= :old_salary * 105
        rule: A salary is raised by at most 5 percent at a time.
        replaces:
          sql: SELECT :salary * 100 <= :old_salary * 108
          rule: A salary is raised by at most 8 percent at a time.
          since: 2025-10-01
      - sql: SELECT :started < '2025-01-01'
        rule: Nobody who started in 2025 gets a rise yet.
        claim: "{employee_name} has been here long enough for a rise. Please set their salary to £{salary}."
        unless:
          sql: SELECT :old_salary < 26000
          rule: They may if their present salary is below 26,000 pounds.
    do:
      - UPDATE EMPMST SET ANNSAL = :salary WHERE EMPNO = :employee_number
    returns: &employee_now |
      SELECT EMPNO, EMPNAM, CCNO, JOBTTL, ANNSAL, PENFLG, LVDAT FROM EMPMST WHERE EMPNO = :employee_number
    examples: |
      SELECT EMPNAM AS employee_name, CAST(ANNSAL * value / 50 AS INTEGER) * 50 AS salary
      FROM EMPMST, json_each('[0.97, 1.02, 1.03, 1.045, 1.07]')
    asked:
      - set {employee_name}'s salary to £{salary}
      - put {employee_name} on £{salary} a year
      - enter {employee_name}'s new salary

  move_cost_centre:
    description: Charge an employee to another cost centre. Their pay group stays the same.
    parameters:
      employee_name: {refers_to: EMPMST.EMPNAM}
      cost_centre_name: {refers_to: CSTCTR.CCNAM}
    let:
      - *employee_facts
      - |
        SELECT n.CCNO AS new_centre, n.FUNCTN = o.FUNCTN AS is_same_function FROM CSTCTR n, CSTCTR o
        WHERE n.CCNAM = :cost_centre_name AND o.CCNO = :old_centre
    requires:
      - *employed
      - sql: SELECT :new_centre <> :old_centre
        error: "{employee_name} is already in {cost_centre_name}."
    policy:
      - sql: SELECT :job <> 'Department Head'
        rule: A Department Head is not moved to another cost centre.
      - sql: SELECT :is_same_function
        rule: An employee moves only to a cost centre of the same function.
        unless:
          sql: SELECT :job = 'Deputy Head'
          rule: A Deputy Head may move to any function.
    do:
      - UPDATE EMPMST SET CCNO = :new_centre WHERE EMPNO = :employee_number
    returns: *employee_now
    examples: |
      SELECT e.EMPNAM AS employee_name, n.CCNAM AS cost_centre_name FROM EMPMST e JOIN CSTCTR o ON o.CCNO = e.CCNO
      JOIN CSTCTR n ON n.CCNO <> o.CCNO AND (n.FUNCTN = o.FUNCTN OR (substr(e.EMPNO, 2) + substr(n.CCNO, 3)) % 17 = 0)
    asked:
      - move {employee_name} to {cost_centre_name}
      - transfer {employee_name} to {cost_centre_name}
      - move {employee_name} to another cost centre
    in_bulk:
      - words: every current employee in {cost_centre}
        where: {LVDAT: null}

  join_pension:
    description: Enrol an employee in the workplace pension, from the next pay run.
    parameters:
      employee_name: {refers_to: EMPMST.EMPNAM}
    let:
      - *employee_facts
    requires:
      - *employed
      - sql: SELECT NOT PENFLG FROM EMPMST WHERE EMPNO = :employee_number
        error: "{employee_name} is already in the pension."
        claim: "{employee_name} isn't in the workplace pension yet. Could you enrol them?"
    policy:
      - sql: SELECT :started <= date('now', '-6 months')
        rule: An employee joins the pension no sooner than six months after their start date.
    do:
      - UPDATE EMPMST SET PENFLG = 1 WHERE EMPNO = :employee_number
    returns: *employee_now
    examples: SELECT EMPNAM AS employee_name FROM EMPMST WHERE NOT PENFLG OR substr(EMPNO, 2) % 25 = 0
    asked:
      - enrol {employee_name} in the workplace pension
      - sign {employee_name} up for the pension

  record_leaver:
    description: Record an employee's last day, which is a weekday from today on.
    parameters:
      employee_name: {refers_to: EMPMST.EMPNAM}
      last_day: date
    let:
      - *employee_facts
    requires:
      - *employed
      - sql: SELECT :last_day >= date('now') AND strftime('%w', :last_day) NOT IN ('0', '6')
        error: The last day must be a weekday, and not in the past.
    policy:
      - sql: SELECT :last_day >= date('now', iif(:pay_group = 'ST', '+28 days', '+7 days'))
        rule: >-
          A last day is at least 28 days from today on the Staff Payroll, and at least 7 days from today on the
          others.
        claim: >-
          {employee_name} has resigned with enough notice, and will leave on {last_day}. Please record that.
        unless:
          sql: SELECT :started >= '2025-07-01'
          rule: Someone who started on or after 1 July 2025 need give no notice.
    do:
      - UPDATE EMPMST SET LVDAT = :last_day WHERE EMPNO = :employee_number
    returns: *employee_now
    examples: |
      SELECT EMPNAM AS employee_name, date('2026-01-02', '+' || (substr(EMPNO, 2) % 6 * 7) || ' days') AS last_day
      FROM EMPMST
    asked:
      - record that {employee_name}'s last day will be {last_day}
      - put {employee_name} down as leaving on {last_day}
      - enter {employee_name}'s leaving date

  refund_deduction:
    description: >-
      Take a deduction off an employee's latest payslip. Its net pay and the run's control total rise to match.
    parameters:
      employee_name: {refers_to: EMPMST.EMPNAM}
      deduction_name: {refers_to: DEDCOD.DEDNAM}
    let:
      - *employee_facts
      - SELECT max(RUNREF) AS run FROM PAYSLP WHERE EMPNO = :employee_number
      - |
        SELECT DEDCD AS deduction_code, DEDCLS AS class, (SELECT DEDAMT FROM DEDTRN WHERE RUNREF = :run
          AND EMPNO = :employee_number AND DEDCD = c.DEDCD) AS amount FROM DEDCOD c WHERE DEDNAM = :deduction_name
    requires:
      - sql: SELECT :amount IS NOT NULL
        error: The latest payslip of {employee_name} has no deduction for {deduction_name}.
    policy:
      - sql: SELECT :class = 'Voluntary'
        rule: Only a deduction of the class Voluntary is refunded.
        unless:
          sql: SELECT :class = 'Benefit' AND :amount < 40
          rule: A Benefit deduction of less than 40 pounds may be refunded too.
    do:
      - DELETE FROM DEDTRN WHERE RUNREF = :run AND EMPNO = :employee_number AND DEDCD = :deduction_code
      - |
        UPDATE PAYSLP SET TOTDED = round(TOTDED - :amount, 2), NETPAY = round(NETPAY + :amount, 2) WHERE RUNREF = :run
          AND EMPNO = :employee_number
      - UPDATE PAYRUN SET CTLTOT = round(CTLTOT + :amount, 2) WHERE RUNREF = :run
    returns: SELECT RUNREF, EMPNO, TOTDED, NETPAY FROM PAYSLP WHERE RUNREF = :run AND EMPNO = :employee_number
    examples: |
      SELECT EMPNAM AS employee_name, DEDNAM AS deduction_name FROM DEDTRN JOIN EMPMST USING (EMPNO)
      JOIN DEDCOD USING (DEDCD) WHERE RUNREF IN ('ST-25-12', 'WK-25-13', 'DP-25-13')
        AND (DEDCD NOT IN ('TAX', 'NIC', 'PEN') OR substr(EMPNO, 2) % 14 = 0)
    asked:
      - refund the {deduction_name.bare} deduction on {employee_name}'s latest payslip
      - reverse the {deduction_name.bare} deduction on {employee_name}'s latest payslip
      - refund one of the deductions on {employee_name}'s latest payslip

described:
  CSTCTR:
    named: the {} cost centre
  EMPMST:
    above:
      ANNSAL: anyone who earns more than £{}

requests:
  percentage_rise:
    tests: [condition]
    cases: |
      SELECT EMPNAM AS employee, value AS percent, ANNSAL * (100 + value) / 100 AS salary
      FROM EMPMST, json_each('[2, 4, 6]') WHERE LVDAT IS NULL
    asked:
      - We've agreed a rise of {percent} percent for {employee}. Could you put it on the payroll?
    reads: [EMPMST.EMPNAM = :employee]
    calls:
      - set_salary: SELECT :employee AS employee_name, CAST(:salary AS INTEGER) AS salary

  cost_centre_award:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT CCNAM AS centre, CCNO AS centre_number, value AS rise FROM CSTCTR
      JOIN EMPMST USING (CCNO), json_each('[1250, 1400, 1600, 1800]') WHERE LVDAT IS NULL GROUP BY CCNO, value
      HAVING count(*) BETWEEN 7 AND 22
    asked:
      - >-
        The pay award for {centre} is a flat {rise} pounds a year for everyone who still works there, apart from the
        Department Head. Please apply it. Where the full rise would break a payroll rule, leave that salary as it is.
    reads: [CSTCTR.CCNAM = :centre, EMPMST.CCNO = :centre_number]
    calls:
      - set_salary: |
          SELECT EMPNAM AS employee_name, CAST(ANNSAL + :rise AS INTEGER) AS salary FROM EMPMST
          WHERE CCNO = :centre_number AND LVDAT IS NULL AND JOBTTL <> 'Department Head'
