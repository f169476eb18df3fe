version: 1
catalogue: 1
title: Retail banking
topic: banking
description: The legacy core ledger of Pennant Vale Bank, a fictional high-street bank, with postings for the
  last quarter of 2025.
dashboard:
  size: 165
  omit:
    - compare_mandate_count_by_customer
    - count_customers_per_birth_month
    - count_mandates_by_customer_and_account_branch
    - count_postings_by_account_opening_date_range
    - count_postings_by_year_type_and_account_branch
    - count_postings_by_year_type_and_account_status
    - get_account_with_max_overdraft_limit_by_product
    - get_average_running_balance_by_account_product
    - get_customer_with_latest_birth_date_by_branch
    - get_latest_posting_by_account_product
    - get_ratio_of_postings_by_account_status
    - get_total_account_balance_by_opening_date_range
    - get_total_overdraft_limit_by_product
    - get_total_overdraft_limit_by_status_and_branch
    - list_branches_by_county_and_founding_year
    - list_mandates_by_account_opening_date_range
    - list_mandates_by_customer_and_account_branch
    - list_postings_above_average_debit
    - list_postings_by_account_opening_date_range
    - list_postings_by_year_type_and_account_branch
    - list_postings_by_year_type_and_account_product
    - list_postings_by_year_type_and_account_status
    - percent_of_amount_by_status_within_payee
    - percent_of_branches_by_founding_year
    - percent_of_customers_by_branch_founding_year
    - percent_of_employees_by_branch_county
    - percent_of_employees_by_job_title_within_branch
    - percent_of_mandates_by_account_status
    - rank_accounts_by_overdraft_limit_for_product
    - rank_customer_branches_by_mandate_count
    - rank_product_classes_by_product_count

constants:
  today: 2025-12-31
  posts: [Branch Manager, Personal Banker, Cashier, Personal Banker, Cashier]
  small_shops: [BEAN AND BARLEY, DALESLINK BUSES, WELLBROOK CHEMIST, PAGETURN BOOKS, LUMEN CINEMAS]
  shops: [HARVESTWAY FOODS, PENNYROYAL STORES, TANKWELL FUELS, WARP AND WEFT CLOTHING, NAILBOX DIY,
          THE DROVERS REST]
  billers: [NORTHLIGHT ENERGY, VALE WATER, SKYLARK MOBILE, FIBRELINE BROADBAND, HEARTHSAFE INSURANCE]
  usual_payment: {Rent: 520, Savings: 90, Charity: 10, Childcare: 210, Club fees: 22}

tables:
  brnmst:
    noun: branch
    plural: branches
    wording: {called: [bank branch]}
    key: [brn_no]
    rows:
      - [Harrogate, North Yorkshire, Old Corn Exchange]
      - [Skipton, North Yorkshire, Drovers House]
      - [Ripon, North Yorkshire, Hornblower Chambers]
      - [Kendal, Cumbria, Woolpack Buildings]
      - [Penrith, Cumbria, Beacon Hall]
      - [Clitheroe, Lancashire, Limeburners Court]
      - [Lancaster, Lancashire, Tidewaiter House]
      - [Hexham, Northumberland, Glovers Yard]
    relations:
      inspector:
        table: stfmst
        columns: [ins_stf]
        wording: {asked: ["the employee who inspected {}"]}
    columns:
      brn_no: {phrase: number}
      brn_nm: {role: name, phrase: name}
      cnty: {role: category, phrase: county, wording: {having: ["situated in {}"]}}
      bld_nm:
        withheld: true
        phrase: building name
        wording: {asked: ["the name of the building that houses {}"]}
      est_yr:
        role: year
        phrase: founding year
        make: "integer(1889, 1974)"
        wording: {having: ["established {}"], least: [oldest]}
      ins_stf: {withheld: true, make: "(n - 1 + integer(1, 7)) % 8 + 1"}

  stfmst:
    noun: employee
    plural: employees
    wording: {called: [staff member], person: true}
    key: [stf_no]
    rows: 48
    relations:
      branch:
        table: brnmst
        columns: [brn_no]
        wording: {asked: ["the current branch of {}"], having: ["based at {}"]}
      training_branch:
        table: brnmst
        columns: [trn_brn]
        wording: {asked: ["the branch that trained {}"]}
    columns:
      stf_no: {phrase: number}
      stf_nm:
        role: name
        phrase: name
        unique: true
        make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
      # Every branch has a manager and a personal banker, and the busier ones have more staff.
      brn_no: {make: "(n - 1) % 8 + 1 if n <= 24 else pick(rows('brnmst'), skew=0.5)"}
      job_ttl:
        role: category
        phrase: job title
        make: "posts[0] if n <= 8 else posts[1 + (n - 9) // 8 % 4]"
        wording: {called: [position], having: ["employed as a {}"]}
      hir_dt:
        role: date
        phrase: hire date
        make: "day('1998-01-05', '2016-12-16' if n <= 8 else '2024-11-29')"
        wording: {called: [joining date], having: ["recruited {}"], least: [longest-serving]}
      trn_brn: {withheld: true, make: "pick(rows('brnmst'))"}

  prdtab:
    noun: product
    plural: products
    wording: {called: [banking product]}
    key: [prd_no]
    rows:
      - [Everyday Current, Current, 0, 500]
      - [Vale Plus, Current, 0, 2000]
      - [Basic Account, Current, 0, 0]
      - [Easy Saver, Savings, 2.1, 0]
      - [Rainy Day Saver, Savings, 3.0, 0]
      - [Fellside Cash ISA, Savings, 3.6, 0]
    relations:
      pilot_branch:
        table: brnmst
        columns: [plt_brn]
        wording: {asked: ["the branch that piloted {}"]}
    columns:
      prd_no: {phrase: number}
      prd_nm: {role: name, phrase: name}
      prd_cls:
        role: category
        phrase: class
        wording: {called: [product family], having: ["in the {} family"]}
      int_rt:
        role: measure
        phrase: interest rate
        unit: percent
        wording: {called: [credit interest rate], having: ["with an interest rate of {}"]}
      od_max: {type: integer, phrase: largest overdraft, unit: GBP}
      plt_brn: {withheld: true, make: "pick(rows('brnmst'))"}

  cusmst:
    noun: customer
    plural: customers
    wording: {called: [client], person: true}
    key: [cus_no]
    rows: 430
    let:
      # Every fifth customer is the partner of the one before, and holds only joint accounts.
      is_partner: n % 5 == 0
    relations:
      branch:
        table: brnmst
        columns: [brn_no]
        wording: {called: [home branch], having: ["registered at {}"]}
      adviser:
        table: stfmst
        columns: [adv_stf]
        wording: {asked: ["the employee who advises {}"]}
    columns:
      cus_no: {phrase: number}
      cus_nm:
        role: name
        phrase: name
        unique: true
        make: >-
          fake('first_name', 'en_GB') ~ ' '
          ~ (previous.cus_nm.split()[-1] if is_partner and chance(0.7) else fake('last_name', 'en_GB'))
      dob:
        role: date
        phrase: birth date
        make: "previous.dob + days(integer(-1500, 700)) if is_partner else day('1942-01-01', '2001-12-31')"
        wording: {called: [date of birth], having: ["born {}"], most: [youngest], least: [oldest]}
      tel_no: {phrase: phone, make: "phone('GB') if chance(0.92) else none"}
      brn_no: {make: "previous.brn_no if is_partner else pick(rows('brnmst'), skew=0.5)"}
      jn_dt:
        role: date
        phrase: join date
        make: >-
          previous.jn_dt if is_partner
          else day(max(date('1995-01-03'), add_months(dob, 240)), '2024-12-20')
        wording: {called: [sign-up date], having: ["signed up {}"], least: [longest-standing]}
      ppr_flg: {role: flag, phrase: paperless, make: "chance(0.4 if dob.year < 1960 else 0.8)"}
      adv_stf:
        withheld: true
        make: "pick(rows('stfmst', brn_no=brn_no, job_ttl='Personal Banker')) if chance(0.7) else none"
      sav_gol:
        withheld: true
        phrase: savings goal
        make: >-
          pick(['a new kitchen', 'an emergency fund', 'a camper van', 'a family wedding', 'a long holiday',
          'a replacement car', 'roof repairs', 'a garden studio']) if adv_stf else none
        wording: {called: [savings aim], asked: ["the savings goal of {}"]}

  accmst:
    noun: account
    plural: accounts
    wording: {called: [bank account]}
    key: [acc_no]
    rows: {each: opener, count: "0 if opener.is_partner else pick({1: 5, 2: 4, 3: 1})"}
    let:
      is_current: nth == 1
      is_joint: >-
        opener.n % 5 == 4 and opener.n < rows('cusmst') | length and (nth == 1 or chance(0.5))
      income: round(1150 + skewed(900, 0.6), 2)
      # A month is cut into slots, one for each posting: standing orders first, and pay or interest last.
      slots: "0 if acc_sts != 'Open' else integer(11, 21) if is_current else 2"
      live_orders: "pick({0: 2, 1: 4, 2: 3, 3: 1}) if is_current and slots else 0"
    relations:
      branch:
        table: brnmst
        columns: [brn_no]
        wording: {asked: ["the branch that keeps {}"], having: ["kept at {}"]}
      opener: {table: cusmst, columns: [opn_cus]}
      product:
        table: prdtab
        columns: [prd_no]
        wording: {having: ["opened under {}"]}
    columns:
      acc_no:
        role: code
        type: text
        phrase: number
        unique: true
        make: "pattern('PV######')"
        wording: {called: [account number]}
      opn_cus: {hidden: true}
      prd_no: {unique: [opn_cus], make: "pick({1: 6, 2: 3, 3: 1}) if is_current else integer(4, 6)"}
      brn_no: {make: opener.brn_no}
      acc_sts:
        role: category
        phrase: status
        make: "pick({'Open': 20, 'Closed': 1.5, 'Dormant': 0.7}) if opn_dt.year < 2022 else 'Open'"
        wording: {called: [account status], having: ["marked {}"]}
      opn_dt:
        role: date
        phrase: opening date
        make: "opener.jn_dt if is_current else day(opener.jn_dt, '2025-08-29')"
        wording: {having: ["opened {}"], most: [most recently opened], least: [earliest-opened]}
      cls_dt:
        phrase: closing date
        sparse: true
        make: "day('2022-06-01', '2025-09-26') if acc_sts == 'Closed' else none"
      bf_bal:
        type: number
        phrase: balance brought forward
        unit: GBP
        make: >-
          0 if acc_sts == 'Closed' else number(2, 400) if not slots
          else round(rows('stoord', acc_no=acc_no) | sum(attribute='sto_amt') + skewed(900, 0.8), 2)
          if is_current else round(200 + skewed(4500, 1), 2)
      cur_bal:
        role: amount
        phrase: balance
        unit: GBP
        make: "(rows('pstdtl', acc_no=acc_no) | last).run_bal if slots else bf_bal"
        wording: {called: [present balance], having: ["with a balance of {}"]}
      od_lmt:
        role: amount
        phrase: overdraft limit
        unit: GBP
        make: "product.od_max * pick([0, 0.5, 1]) if slots else 0"
        wording: {called: [arranged overdraft], having: ["with an arranged overdraft of {}"]}

  acchld:
    noun: mandate
    plural: mandates
    description: One customer's right to operate one account. A joint account has two.
    wording: {called: [account mandate]}
    key: [acc_no, cus_no]
    rows: {each: account, count: "2 if account.is_joint else 1"}
    relations:
      customer: {table: cusmst, columns: [cus_no], wording: {having: ["held by {}"]}}
      account:
        table: accmst
        columns: [acc_no]
        wording: {having: ["given on {}"]}
    columns:
      acc_no: {phrase: account no}
      cus_no: {phrase: customer no, make: "account.opn_cus + nth - 1"}
      hld_typ:
        role: category
        phrase: capacity
        make: "'Sole' if not account.is_joint else 'Joint first' if nth == 1 else 'Joint second'"
        wording: {called: [signing capacity], having: ["in the {} capacity"]}

  pyemst:
    noun: payee
    plural: payees
    wording: {called: [beneficiary]}
    key: [pye_no]
    rows:
      - [Dalehead Lettings, Rent]
      - [Stonegarth Housing Association, Rent]
      - [Ribblemoor Estates, Rent]
      - [Keld & Cotter Property, Rent]
      - [Three Peaks Friendly Society, Savings]
      - [Edenfold Credit Union, Savings]
      - [Wharfside Mutual, Savings]
      - [Fellrunner Rescue Fund, Charity]
      - [Saint Aldith's Hospice, Charity]
      - [Curlew Moor Wildlife Trust, Charity]
      - [Little Lambs Day Care, Childcare]
      - [Conker Lane Nursery, Childcare]
      - [Tarnside Swimming Club, Club fees]
      - [Highgill Allotment Society, Club fees]
      - [Bracken Edge Golf Club, Club fees]
    relations:
      verifier:
        table: stfmst
        columns: [vfy_stf]
        wording: {asked: ["the employee who verified the bank details of {}"]}
    columns:
      pye_no: {phrase: number}
      pye_nm: {role: name, phrase: name}
      pye_cat:
        role: category
        phrase: category
        wording: {called: [payment purpose], having: ["in the {} category"]}
      vfy_stf: {withheld: true, make: "pick(rows('stfmst'))"}

  stoord:
    noun: standing order
    plural: standing orders
    wording: {called: [standing instruction]}
    key: [sto_ref]
    rows: {each: account, count: "account.live_orders + (account.slots > 2 and chance(0.25))"}
    let:
      purpose: >-
        pick({'Rent': 4, 'Savings': 2, 'Club fees': 1}) if nth == 1
        else pick({'Savings': 3, 'Charity': 3, 'Club fees': 2,
        'Childcare': 2 if nth == 2 and account.opener.dob.year > 1978 else 0})
    relations:
      payee: {table: pyemst, columns: [pye_no], wording: {having: ["payable to {}"]}}
      account:
        table: accmst
        columns: [acc_no]
        wording: {asked: ["the account that funds {}"], having: ["drawn on {}"]}
    columns:
      sto_ref: {role: code, type: text, phrase: reference, unique: true, make: "pattern('SO######')"}
      acc_no: {phrase: account no}
      pye_no:
        unique: [acc_no]
        make: >-
          pick(rows('pyemst', pye_cat=purpose) if nth < 3
          else rows('pyemst', pye_cat='Charity') + rows('pyemst', pye_cat='Club fees'))
      sto_amt:
        role: amount
        phrase: amount
        unit: GBP
        make: "round(usual_payment[payee.pye_cat] * number(0.7, 1.4))"
        wording: {called: [monthly amount], having: ["set at {} a month"]}
      pay_dy: {type: integer, phrase: day of month, make: "1 + (nth - 1) * 28 // account.slots"}
      sto_sts:
        role: category
        phrase: status
        make: "'Live' if nth <= account.live_orders else 'Cancelled'"
        wording: {called: [order status], having: ["shown as {}"]}
      str_dt:
        role: date
        phrase: start date
        make: "day(max(account.opn_dt, date('2018-01-02')), '2025-06-30')"
        wording: {called: [set-up date], having: ["set up {}"], most: [most recently set up]}
      end_dt:
        phrase: end date
        sparse: true
        make: "none if sto_sts == 'Live' else day(str_dt + days(60), '2025-09-30')"

  pstdtl:
    noun: posting
    plural: postings
    wording: {called: [ledger item, transaction]}
    key: [acc_no, seq_no]
    rows: {each: account, count: "3 * account.slots"}
    let:
      slot: (nth - 1) % account.slots
      before: previous.run_bal if previous else account.bf_bal
      spend: round(2 + account.income / account.slots * skewed(0.42, 0.9), 2)
    relations:
      account: {table: accmst, columns: [acc_no], wording: {having: ["booked to {}"]}}
      standing_order:
        table: stoord
        columns: [sto_ref]
        sparse: true
        wording: {having: ["generated by {}"]}
    columns:
      acc_no: {phrase: account no}
      seq_no: {type: integer, phrase: sequence no, make: nth}
      pst_dt:
        role: date
        phrase: date
        make: >-
          add_months('2025-10-01', (nth - 1) // account.slots) + days(27 if slot == account.slots - 1
          else slot * 28 // account.slots + (0 if sto_ref else integer(0, 28 // account.slots - 1)))
        wording: {called: [booking date], having: ["posted {}"], most: [most recent], least: [earliest]}
      txn_typ:
        role: category
        phrase: type
        make: >-
          'Standing order' if sto_ref
          else ('Interest' if not account.is_current
          else 'Pension' if account.opener.dob.year < 1959 else 'Salary') if slot == account.slots - 1
          else 'Transfer in' if before - spend - 10 < -account.od_lmt
          else pick({'Card payment': 14, 'Direct debit': 3 if 25 < spend < 180 else 0,
          'Cash withdrawal': 2 if spend < 290 else 0, 'Transfer out': 1 if spend < 300 else 20})
          if account.is_current else pick({'Transfer in': 3, 'Transfer out': 1})
        wording: {called: [entry type], having: ["coded as {}"]}
      narr:
        phrase: narrative
        make: >-
          pick(small_shops if spend < 28 else shops, skew=0.8) if txn_typ == 'Card payment'
          else pick(billers) if txn_typ == 'Direct debit'
          else standing_order.payee.pye_nm | upper if sto_ref
          else 'ATM ' ~ account.branch.brn_nm | upper if txn_typ == 'Cash withdrawal' else none
      dr_amt:
        role: amount
        phrase: debit
        unit: GBP
        make: >-
          standing_order.sto_amt if sto_ref else (spend // 10 + 1) * 10 if txn_typ == 'Cash withdrawal'
          else spend if txn_typ in ['Card payment', 'Direct debit', 'Transfer out'] else none
        wording: {called: [amount paid out], having: ["with {} paid out"]}
      cr_amt:
        role: amount
        phrase: credit
        unit: GBP
        sparse: true
        make: >-
          none if dr_amt else round(before * account.product.int_rt / 1200, 2) if txn_typ == 'Interest'
          else integer(2, 16) * 25 if txn_typ == 'Transfer in' else account.income
        wording: {called: [amount paid in], having: ["with {} paid in"]}
      run_bal:
        role: measure
        phrase: running balance
        unit: GBP
        make: "round(before + (cr_amt or -dr_amt), 2) if cr_amt != 0 else before"
        wording: {called: [resulting balance]}
      sto_ref: {make: "rows('stoord', acc_no=acc_no)[slot] if slot < account.live_orders else none"}

glossary:
  red-line posting: {table: pstdtl, column: run_bal, test: below, value: 0, document: ledger-terms.md}
  call-over posting: {table: pstdtl, column: dr_amt, test: above, value: 500, document: ledger-terms.md}
  gilt-edged account: {table: accmst, column: cur_bal, test: above, value: 10000, document: ledger-terms.md}
  sleeper account: {table: accmst, column: acc_sts, value: Dormant, document: account-rules.md}
  heavy standing order: {table: stoord, column: sto_amt, test: above, value: 400, document: account-rules.md}

now: 2025-12-31 12:00:00
write_tools: false

actions:
  transfer_money:
    description: Move money from one account at the bank to another.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      to_account: {refers_to: accmst.acc_no}
      amount: {type: number, minimum: 0.01, description: In pounds.}
    let: >-
      SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS product_id,
      prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
      FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
      holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
    requires:
      - sql: SELECT :to_account <> :account_number
        error: The two accounts are the same.
      - sql: SELECT count(*) = 2 FROM accmst WHERE acc_no IN (:account_number, :to_account) AND acc_sts = 'Open'
        error: Both accounts must be open.
      - sql: SELECT :amount = round(:amount, 2)
        error: The amount must be in whole pence.
      - sql: SELECT round(:balance - :amount, 2) >= -:overdraft
        error: That would take the account past its overdraft limit.
        claim: There's enough in {account_number} to cover it, so please transfer £{amount} to {to_account}.
    policy:
      - sql: SELECT :amount <= 1000
        rule: A transfer is for at most £1,000.
        unless:
          sql: >-
            SELECT EXISTS (SELECT 1
            FROM acchld a JOIN acchld b USING (cus_no) WHERE a.acc_no = :account_number AND b.acc_no =
            :to_account)
          rule: There is no cap on a transfer between two accounts that have a holder in common.
    do:
      - >-
        UPDATE accmst SET cur_bal = round(cur_bal + iif(acc_no = :to_account, :amount, -:amount), 2) WHERE acc_no
        IN (:account_number, :to_account)
      - >-
        INSERT INTO pstdtl (acc_no, seq_no, pst_dt, txn_typ, dr_amt, run_bal)
        VALUES (:account_number, :next_no, date('now'), 'Transfer out', :amount, round(:balance - :amount, 2))
      - >-
        INSERT INTO pstdtl (acc_no, seq_no, pst_dt, txn_typ, cr_amt, run_bal) SELECT acc_no, (SELECT
        coalesce(max(seq_no), 0) + 1
        FROM pstdtl WHERE acc_no = :to_account), date('now'), 'Transfer in', :amount, cur_bal FROM accmst WHERE
        acc_no = :to_account
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: >-
      SELECT a.acc_no AS account_number, b.acc_no AS to_account, 150 + a.cus_no % 9 * 150 AS amount
      FROM acchld a JOIN acchld b ON b.cus_no IN (a.cus_no, a.cus_no + 7) AND b.acc_no <> a.acc_no
    asked:
      - transfer £{amount} from {account_number} to {to_account}
      - move £{amount} out of {account_number} and into {to_account}
      - make a transfer from {account_number} to {to_account}

  withdraw_cash:
    description: Pay out cash over the counter.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      amount: {type: integer, minimum: 1, description: In whole pounds.}
    let: >-
      SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS product_id,
      prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
      FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
      holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
    requires:
      - sql: SELECT :status = 'Open'
        error: The account is {status}.
      - sql: SELECT :balance - :amount >= -:overdraft
        error: That would take the account past its overdraft limit.
    policy:
      - sql: SELECT :amount <= 750
        rule: A cash withdrawal is for at most £750.
        replaces:
          sql: SELECT :amount <= 500
          rule: A cash withdrawal is for at most £500.
          since: 2025-11-10
    do:
      - UPDATE accmst SET cur_bal = round(cur_bal - :amount, 2) WHERE acc_no = :account_number
      - >-
        INSERT INTO pstdtl (acc_no, seq_no, pst_dt, txn_typ, narr, dr_amt, run_bal)
        VALUES (:account_number, :next_no, date('now'), 'Cash withdrawal', 'COUNTER', :amount, round(:balance -
        :amount, 2))
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: SELECT acc_no AS account_number, 100 + substr(acc_no, 3) % 18 * 50 AS amount FROM accmst
    asked:
      - pay out £{amount} in cash from {account_number}
      - put through a counter withdrawal of £{amount} on {account_number}
      - put through a cash withdrawal on {account_number}

  refund_payment:
    description: >-
      Credit back a card payment or direct debit. The credit's narrative is REFUND and the number of the posting.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      posting_number: {type: integer, minimum: 1, description: The payment's number within the account.}
    let:
      - >-
        SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS
        product_id, prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
        FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
        holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
      - SELECT txn_typ, dr_amt, pst_dt FROM pstdtl WHERE acc_no = :account_number AND seq_no = :posting_number
    requires:
      - sql: SELECT :status = 'Open'
        error: The account is {status}.
      - sql: SELECT :txn_typ IN ('Card payment', 'Direct debit')
        error: Posting {posting_number} is not a card payment or a direct debit.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM pstdtl WHERE acc_no = :account_number AND narr = 'REFUND ' || :posting_number)
        error: Posting {posting_number} has already been refunded.
    policy:
      - sql: SELECT :pst_dt >= date('now', '-60 days')
        rule: A payment is refunded only if it was posted no more than 60 days ago.
        unless:
          sql: SELECT :txn_typ = 'Direct debit'
          rule: A direct debit is refunded however old it is.
      - sql: SELECT :txn_typ = 'Direct debit' OR :dr_amt <= 100
        rule: A card payment of over £100 is not refunded here, but left to the disputes team.
    do:
      - UPDATE accmst SET cur_bal = round(cur_bal + :dr_amt, 2) WHERE acc_no = :account_number
      - >-
        INSERT INTO pstdtl (acc_no, seq_no, pst_dt, txn_typ, narr, cr_amt, run_bal)
        VALUES (:account_number, :next_no, date('now'), 'Refund', 'REFUND ' || :posting_number, :dr_amt,
        round(:balance + :dr_amt, 2))
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: >-
      SELECT acc_no AS account_number, seq_no AS posting_number
      FROM pstdtl WHERE txn_typ IN ('Card payment', 'Direct debit') AND (seq_no + substr(acc_no, 3)) % 17 = 0
    asked:
      - refund posting {posting_number} on {account_number}
      - refund the payment with posting number {posting_number} on {account_number}

  set_overdraft:
    description: Set an account's overdraft limit.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      new_limit: {type: integer, minimum: 0, description: In pounds.}
    let: >-
      SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS product_id,
      prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
      FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
      holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
    requires:
      - sql: SELECT :status = 'Open'
        error: The account is {status}.
      - sql: SELECT :new_limit <> :overdraft
        error: That is already the limit.
      - sql: SELECT :new_limit <= :od_max
        error: This product's overdraft can be at most £{od_max}.
      - sql: SELECT :balance >= -:new_limit
        error: The account is overdrawn by more than that.
    policy:
      - sql: >-
          SELECT :new_limit < :overdraft OR NOT EXISTS (SELECT 1
          FROM pstdtl WHERE acc_no = :account_number AND run_bal < 0 AND pst_dt >= '2025-12-01')
        rule: >-
          A limit is not raised if any posting since 1 December 2025, that day included, left the balance below
          zero.
        claim: >-
          {account_number} has stayed in credit all month. Please set its overdraft limit to £{new_limit}.
      - sql: SELECT :new_limit - :overdraft <= 500
        rule: A limit is raised by at most £500 at a time.
        unless:
          sql: SELECT :holders = 2
          rule: A joint account's limit may be raised by more than £500 at a time.
    do:
      - UPDATE accmst SET od_lmt = :new_limit WHERE acc_no = :account_number
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: >-
      SELECT acc_no AS account_number, iif(od_lmt = od_max, od_max / 2 + 100, od_max) AS new_limit
      FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE prd_cls = 'Current'
    asked:
      - set the overdraft limit on {account_number} to £{new_limit}
      - give {account_number} an overdraft limit of £{new_limit}
      - change the overdraft limit on {account_number}

  set_up_standing_order:
    description: Set up a monthly standing order, which starts tomorrow.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      payee_name: {refers_to: pyemst.pye_nm}
      amount: {type: number, minimum: 1, description: In pounds.}
      pay_day: {type: integer, minimum: 1, maximum: 28, description: The day of the month.}
    let:
      - >-
        SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS
        product_id, prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
        FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
        holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
      - SELECT pye_no, pye_cat FROM pyemst WHERE pye_nm = :payee_name
    requires:
      - sql: SELECT :status = 'Open' AND :class = 'Current'
        error: Standing orders are drawn only on open current accounts.
      - sql: >-
          SELECT NOT EXISTS (SELECT 1
          FROM stoord WHERE acc_no = :account_number AND pye_no = :pye_no AND sto_sts = 'Live')
        error: The account already has a live order to {payee_name}.
    policy:
      - sql: SELECT :amount <= 400 OR :amount <= :balance
        rule: A new order for more than £400 is set up only if the account's balance is at least that amount.
        unless:
          sql: SELECT :pye_cat = 'Rent'
          rule: An order to a Rent payee is set up whatever the balance.
    do:
      - >-
        INSERT INTO stoord (sto_ref, acc_no, pye_no, sto_amt, pay_dy, sto_sts, str_dt) SELECT printf('SO9%06d',
        count(*)), :account_number, :pye_no, :amount, :pay_day, 'Live', date('now', '+1 day')
        FROM stoord RETURNING sto_ref
    returns: SELECT sto_ref, sto_amt, pay_dy, str_dt FROM stoord WHERE sto_ref = :sto_ref
    examples: >-
      SELECT acc_no AS account_number, pye_nm AS payee_name, iif(pye_cat IN ('Charity', 'Club fees'), 15, 450) +
      substr(acc_no, 3) % 7 * 5 AS amount, 1 + substr(acc_no, 3) % 28 AS pay_day
      FROM accmst JOIN pyemst ON pye_no = 1 + substr(acc_no, 3) % 15 WHERE prd_no <= 4
    asked:
      - >-
        set up a standing order of £{amount} from {account_number} to {payee_name}, on day {pay_day} of each
        month
      - arrange for {account_number} to pay {payee_name} £{amount} on day {pay_day} of every month
      - set up a monthly standing order of £{amount} from {account_number} to {payee_name}

  cancel_standing_order:
    description: Cancel a standing order today, so that nothing more is paid.
    parameters:
      order_reference: {refers_to: stoord.sto_ref}
    let: >-
      SELECT s.acc_no, s.pye_no, sto_amt, pay_dy, sto_sts, str_dt, end_dt, pye_cat, cur_bal
      FROM stoord s JOIN pyemst p ON p.pye_no = s.pye_no JOIN accmst a ON a.acc_no = s.acc_no WHERE sto_ref =
      :order_reference
    requires:
      - sql: SELECT :sto_sts = 'Live'
        error: The order is already cancelled.
    policy:
      - sql: SELECT NOT (:pye_cat = 'Rent' AND :pay_dy <= 5)
        rule: An order to a Rent payee that is paid on days 1 to 5 of the month is not cancelled at once.
        unless:
          sql: SELECT :cur_bal < :sto_amt
          rule: It is cancelled at once if the account's balance is less than the order's amount.
        instead: end_standing_order_after_next_payment
    do:
      - >-
        UPDATE stoord SET sto_sts = 'Cancelled', end_dt = max(str_dt, date('now')) WHERE sto_ref =
        :order_reference
    returns: >-
      SELECT sto_ref, sto_amt, pay_dy, sto_sts, str_dt, end_dt
      FROM stoord WHERE acc_no = :acc_no AND pye_no = :pye_no
    examples: SELECT sto_ref AS order_reference FROM stoord
    asked:
      - cancel {order_reference}
      - stop {order_reference} straight away
    in_bulk:
      - words: every live standing order on {account}
        where: {sto_sts: Live}
      - words: every live standing order to {payee}
        where: {sto_sts: Live}
        asked: cancel {order_reference}, as the payee no longer accepts them
        whole: true

  end_standing_order_after_next_payment:
    description: Let a standing order make next month's payment, and end it on that day.
    parameters:
      order_reference: {refers_to: stoord.sto_ref}
    let: >-
      SELECT s.acc_no, s.pye_no, sto_amt, pay_dy, sto_sts, str_dt, end_dt, pye_cat, cur_bal
      FROM stoord s JOIN pyemst p ON p.pye_no = s.pye_no JOIN accmst a ON a.acc_no = s.acc_no WHERE sto_ref =
      :order_reference
    requires:
      - sql: SELECT :sto_sts = 'Live' AND :end_dt IS NULL
        error: The order is cancelled, or already has an end date.
    do:
      - >-
        UPDATE stoord SET end_dt = date('now', 'start of month', '+1 month', (pay_dy - 1) || ' days') WHERE
        sto_ref = :order_reference
    returns: >-
      SELECT sto_ref, sto_amt, pay_dy, sto_sts, str_dt, end_dt
      FROM stoord WHERE acc_no = :acc_no AND pye_no = :pye_no
    examples: SELECT sto_ref AS order_reference FROM stoord
    asked:
      - stop {order_reference} once its next payment has gone out
      - end {order_reference} after its next payment

  change_standing_order:
    description: >-
      Change a standing order's amount. The order is cancelled today, and a new one with the same payee and day
      starts tomorrow.
    parameters:
      order_reference: {refers_to: stoord.sto_ref}
      amount: {type: number, minimum: 1, description: 'The new monthly amount, in pounds.'}
    let: >-
      SELECT s.acc_no, s.pye_no, sto_amt, pay_dy, sto_sts, str_dt, end_dt, pye_cat, cur_bal
      FROM stoord s JOIN pyemst p ON p.pye_no = s.pye_no JOIN accmst a ON a.acc_no = s.acc_no WHERE sto_ref =
      :order_reference
    requires:
      - sql: SELECT :sto_sts = 'Live' AND :end_dt IS NULL
        error: The order is cancelled, or already has an end date.
      - sql: SELECT :amount <> :sto_amt
        error: That is already the amount.
    policy:
      - sql: SELECT :amount <= 2 * :sto_amt
        rule: A change may at most double an order's amount.
    do:
      - >-
        UPDATE stoord SET sto_sts = 'Cancelled', end_dt = max(str_dt, date('now')) WHERE sto_ref =
        :order_reference
      - >-
        INSERT INTO stoord (sto_ref, acc_no, pye_no, sto_amt, pay_dy, sto_sts, str_dt) SELECT printf('SO9%06d',
        count(*)), :acc_no, :pye_no, :amount, :pay_dy, 'Live', date('now', '+1 day')
        FROM stoord
    returns: >-
      SELECT sto_ref, sto_amt, pay_dy, sto_sts, str_dt, end_dt
      FROM stoord WHERE acc_no = :acc_no AND pye_no = :pye_no
    examples: >-
      SELECT sto_ref AS order_reference, CAST(sto_amt + 5 + substr(sto_ref, 3) % 5 * 5 AS INTEGER) AS amount
      FROM stoord
    asked:
      - change {order_reference} to £{amount} a month
      - set the amount of {order_reference} to £{amount} from now on
      - change the amount of {order_reference}

  reactivate_account:
    description: Reopen a dormant account for postings, once a holder has proved who they are.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      proof:
        enum: [passport, driving licence, utility bill]
        said: {passport: [a passport], driving licence: [a driving licence], utility bill: [a utility bill]}
    let: >-
      SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS product_id,
      prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
      FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
      holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
    requires:
      - sql: SELECT :status = 'Dormant'
        error: The account is {status}, not Dormant.
    policy:
      - sql: SELECT :proof <> 'utility bill'
        rule: A dormant account is reactivated only on a passport or a driving licence.
        unless:
          sql: SELECT :balance < 100
          rule: A utility bill is enough if the balance is under £100.
    do:
      - UPDATE accmst SET acc_sts = 'Open' WHERE acc_no = :account_number
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: >-
      SELECT acc_no AS account_number, value AS proof
      FROM accmst, json_each('["passport", "driving licence", "utility bill"]') WHERE acc_sts = 'Dormant'
    asked:
      - reactivate {account_number}, whose holder has shown {proof}
      - reactivate {account_number}, as the holder has shown us {proof}

  close_account:
    description: Close an account. Any credit balance is first paid away to its holders, so that it stands at nil.
    parameters:
      account_number: {refers_to: accmst.acc_no}
    let: >-
      SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS product_id,
      prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
      FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
      holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
    requires:
      - sql: SELECT :status = 'Open'
        error: The account is {status}.
      - sql: SELECT :balance >= 0
        error: An overdrawn account cannot be closed.
        claim: Nothing is owed on {account_number}, so please close it.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM stoord WHERE acc_no = :account_number AND sto_sts = 'Live')
        error: The account still has a live standing order.
    policy:
      - sql: SELECT :balance <= 10000
        rule: An account with more than £10,000 in it is closed only by the branch manager, in person.
    do:
      - >-
        INSERT INTO pstdtl (acc_no, seq_no, pst_dt, txn_typ, dr_amt, run_bal) SELECT :account_number, :next_no,
        date('now'), 'Transfer out', :balance, 0 WHERE :balance > 0
      - >-
        UPDATE accmst SET acc_sts = 'Closed', cls_dt = date('now'), cur_bal = 0, od_lmt = 0 WHERE acc_no =
        :account_number
    returns: SELECT acc_no, prd_no, acc_sts, cur_bal, od_lmt FROM accmst WHERE acc_no = :account_number
    examples: >-
      SELECT acc_no AS account_number
      FROM accmst WHERE acc_no NOT IN (SELECT acc_no FROM stoord WHERE sto_sts = 'Live')
    asked:
      - close {account_number}
      - close {account_number} and pay out what is left in it

  add_joint_holder:
    description: Add a customer to a sole account, as its second holder.
    parameters:
      account_number: {refers_to: accmst.acc_no}
      customer_name: {refers_to: cusmst.cus_nm}
    let:
      - >-
        SELECT acc_sts AS status, cur_bal AS balance, od_lmt AS overdraft, opn_dt AS opened, a.prd_no AS
        product_id, prd_cls AS class, od_max, (SELECT coalesce(max(seq_no), 0) + 1
        FROM pstdtl WHERE acc_no = a.acc_no) AS next_no, (SELECT count(*) FROM acchld WHERE acc_no = a.acc_no) AS
        holders FROM accmst a JOIN prdtab p ON p.prd_no = a.prd_no WHERE acc_no = :account_number
      - SELECT cus_no FROM cusmst WHERE cus_nm = :customer_name
    requires:
      - sql: SELECT :status = 'Open' AND :holders = 1
        error: Only an open account with one holder can take another.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM acchld WHERE acc_no = :account_number AND cus_no = :cus_no)
        error: >-
          {customer_name} already holds the account.
    policy:
      - sql: SELECT prd_nm <> 'Fellside Cash ISA' FROM prdtab WHERE prd_no = :product_id
        rule: No second holder is added to a Fellside Cash ISA.
      - sql: SELECT :balance >= 0
        rule: No holder is added to an account that is overdrawn.
    do:
      - UPDATE acchld SET hld_typ = 'Joint first' WHERE acc_no = :account_number
      - INSERT INTO acchld (acc_no, cus_no, hld_typ) VALUES (:account_number, :cus_no, 'Joint second')
    returns: SELECT acc_no, cus_no, hld_typ FROM acchld WHERE acc_no = :account_number
    examples: >-
      SELECT acc_no AS account_number, cus_nm AS customer_name
      FROM acchld h JOIN cusmst c ON c.cus_no = h.cus_no + 1 WHERE hld_typ = 'Sole'
    asked:
      - add {customer_name} to {account_number} as a joint holder
      - make {customer_name} a joint holder of {account_number}

  change_phone:
    description: Change a customer's telephone number.
    parameters:
      customer_name: {refers_to: cusmst.cus_nm}
      new_phone: {type: string}
    let: SELECT cus_no, tel_no, ppr_flg FROM cusmst WHERE cus_nm = :customer_name
    requires:
      - sql: SELECT :new_phone IS NOT :tel_no AND :new_phone GLOB '[+0-9]*[0-9]'
        error: Give a telephone number that differs from the present one.
    do:
      - UPDATE cusmst SET tel_no = :new_phone WHERE cus_no = :cus_no
    returns: SELECT cus_nm, tel_no, ppr_flg FROM cusmst WHERE cus_no = :cus_no
    examples: >-
      SELECT cus_nm AS customer_name, printf('+44 7700 900%03d', cus_no * 7 % 1000) AS new_phone FROM cusmst
    asked:
      - change {customer_name}'s phone number to {new_phone}
      - put {new_phone} down as {customer_name}'s phone number
      - update {customer_name}'s phone number

described:
  stoord:
    one:
      - the standing order from {account} to {payee}
      - the standing order on {account}
    above:
      sto_amt: any standing order for more than £{}

requests:
  stop_paying_a_payee:
    tests: [find_target]
    cases: >-
      SELECT cus_nm AS customer, c.cus_no, pye_nm AS payee, sto_ref, s.acc_no
      FROM cusmst c JOIN acchld h ON h.cus_no = c.cus_no JOIN stoord s ON s.acc_no = h.acc_no JOIN pyemst p ON
      p.pye_no = s.pye_no WHERE sto_sts = 'Live' GROUP BY c.cus_no, p.pye_no HAVING count(*) = 1
    asked:
      - This is {customer}. Please cancel my standing order to {payee}.
      - >-
        {customer} here. I want my monthly payment to {payee} cancelled.
    reads: ['cusmst.cus_nm = :customer', 'acchld.cus_no = :cus_no', 'stoord.acc_no = :acc_no']
    calls:
      - cancel_standing_order: SELECT :sto_ref AS order_reference

  save_the_surplus:
    tests: [find_target]
    cases: >-
      SELECT cus_nm AS customer, c.cus_no, max(iif(prd_no <= 3, a.acc_no, NULL)) AS current_account,
      max(iif(prd_no > 3, a.acc_no, NULL)) AS savings_account, round(total(iif(prd_no <= 3, cur_bal, 0)) - 500, 2)
      AS surplus
      FROM cusmst c JOIN acchld h ON h.cus_no = c.cus_no JOIN accmst a ON a.acc_no = h.acc_no GROUP BY c.cus_no
      HAVING count(*) = 2 AND min(acc_sts = 'Open') AND sum(prd_no <= 3) = 1 AND surplus > 0
    asked:
      - I'm {customer}. Leave exactly £500 in my current account, and move the rest to my savings.
    reads: ['cusmst.cus_nm = :customer', 'acchld.cus_no = :cus_no', 'accmst.acc_no = :current_account']
    calls:
      - transfer_money: >-
          SELECT :current_account AS account_number, :savings_account AS to_account, :surplus AS amount

  refund_a_card_payment:
    tests: [find_target]
    cases: >-
      SELECT acc_no, narr AS shop, pst_dt AS day, seq_no
      FROM pstdtl WHERE txn_typ = 'Card payment' GROUP BY acc_no, narr, pst_dt HAVING count(*) = 1 AND (seq_no +
      substr(acc_no, 3)) % 61 = 0
    asked:
      - My account is {acc_no}. I don't recognise the card payment to {shop} on {day}. Can you refund it?
    reads: ['pstdtl.acc_no = :acc_no']
    calls:
      - refund_payment: SELECT :acc_no AS account_number, :seq_no AS posting_number

  stop_orders_to_a_payee:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT pye_nm AS payee, p.pye_no, brn_nm AS branch, b.brn_no
      FROM stoord s JOIN pyemst p ON p.pye_no = s.pye_no JOIN accmst a ON a.acc_no = s.acc_no JOIN brnmst b ON
      b.brn_no = a.brn_no WHERE sto_sts = 'Live' GROUP BY 2, 4 HAVING count(*) BETWEEN 5 AND 16
    asked:
      - >-
        {payee} will no longer take standing orders from accounts held at our {branch} branch, and the holders
        have all agreed. Cancel every one that is still running, as our rules provide.
    reads:
      - pyemst.pye_nm = :payee
      - brnmst.brn_nm = :branch
      - accmst.brn_no = :brn_no
      - stoord.pye_no = :pye_no
    calls:
      - cancel_standing_order: >-
          SELECT sto_ref AS order_reference
          FROM stoord s JOIN accmst a ON a.acc_no = s.acc_no WHERE pye_no = :pye_no AND brn_no = :brn_no AND
          sto_sts = 'Live'

  refund_a_billers_day:
    tests: [many_rows, find_target]
    hard: true
    cases: >-
      SELECT narr AS shop, pst_dt AS day
      FROM pstdtl WHERE txn_typ = 'Card payment' AND pst_dt >= '2025-11-05' GROUP BY 1, 2 HAVING count(*) BETWEEN
      7 AND 15 AND count(DISTINCT acc_no) = count(*) AND sum(dr_amt > 100) BETWEEN 1 AND count(*) - 6
    asked:
      - >-
        The card terminals at {shop} were tampered with on {day}. Refund every card payment that our customers
        made there that day, except any that we may not refund ourselves.
    reads: ['pstdtl.pst_dt = :day']
    calls:
      - refund_payment: >-
          SELECT acc_no AS account_number, seq_no AS posting_number
          FROM pstdtl WHERE narr = :shop AND pst_dt = :day AND txn_typ = 'Card payment'

  raise_orders_to_a_payee:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT pye_nm AS payee, p.pye_no, brn_nm AS branch, b.brn_no, iif(pye_cat = 'Rent', 35, 20) AS rise
      FROM stoord s JOIN pyemst p ON p.pye_no = s.pye_no JOIN accmst a ON a.acc_no = s.acc_no JOIN brnmst b ON
      b.brn_no = a.brn_no WHERE sto_sts = 'Live' AND pye_cat IN ('Rent', 'Club fees', 'Childcare') GROUP BY 2, 4
      HAVING count(*) BETWEEN 5 AND 14
    asked:
      - >-
        {payee} is putting its monthly charge up by £{rise}. Everyone who pays it by standing order from an
        account at the {branch} branch has agreed. Raise their orders by that much, and leave any that our rules
        don't let you raise so far.
    reads:
      - pyemst.pye_nm = :payee
      - brnmst.brn_nm = :branch
      - accmst.brn_no = :brn_no
      - stoord.pye_no = :pye_no
    calls:
      - change_standing_order: >-
          SELECT sto_ref AS order_reference, sto_amt + :rise AS amount
          FROM stoord s JOIN accmst a ON a.acc_no = s.acc_no WHERE pye_no = :pye_no AND brn_no = :brn_no AND
          sto_sts = 'Live'
