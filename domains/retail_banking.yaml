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
