version: 1
catalogue: 1
title: Public library
topic: education
description: The catalogue and 2025 circulation of Harrowmere Libraries, a fictional public library service.
dashboard:
  size: 146
  omit:
    - percent_of_authors_by_birth_year
    - count_copies_by_work_and_branch
    - get_total_copy_cost_by_work_and_branch
    - get_ratio_of_copies_by_work_publication_year
    - list_copies_by_format_work_and_branch
    - get_loan_with_max_renewal_count
    - list_loans_by_status_copy_and_member
    - get_total_renewal_count_by_status_and_copy
    - list_loans_by_copy_purchase_date_range
    - rank_loans_by_renewal_count_for_copy
    - list_holds_by_work_member_and_pickup_branch
    - count_holds_by_work_member_and_pickup_branch
    - get_ratio_of_holds_by_work_publication_year
    - count_holds_by_work_and_member
    - rank_fines_by_amount_for_loan
    - get_total_fine_amount_by_loan
    - percent_of_fines_by_status_within_loan
    - rank_loans_by_fine_count
    - count_fines_by_loan
    - get_fine_with_max_amount_by_loan
    - count_fines_by_status_loan_and_member
    - list_fines_by_status_loan_and_member
    - percent_of_works_by_publication_year
    - percent_of_copies_by_status_within_work
    - get_total_renewal_count_by_copy
    - count_loans_by_status_and_copy

constants:
  today: 2025-12-31
  opening: 2025-01-02
  # How titles go in each subject. X stands for a place.
  shapes:
    Crime: [Murder at X, The X Poisonings, A Body in X, The X Alibi, Last Seen in X, Inquest at X]
    Romance: [A Summer in X, The X Wedding, Letters from X, Meet Me at X, Second Chances in X]
    Fantasy: [The Witch of X, The X Crown, Dragons over X, The Gates of X, The Last Mage of X]
    Historical Fiction: [The Siege of X, The Widow of X, The X Inheritance, A Spy at X, The X Weavers]
    Picture Books: [Goodnight X, The X Duckling, A Bear Comes to X, The Little Bus to X, Snow Day in X]
    Adventure Stories: [The X Treasure, Escape from X, The Secret of X, The X Gang, Smugglers at X]
    Local History: [X in Old Photographs, The Mills of X, A History of X, The X Railway, Victorian X]
    Military History: [X at War, The X Regiment, The Battle for X, Airfields of X, The X Garrison]
    Wildlife: [Birds of X, The X Otters, Moths of X, A Wild Year in X, Wildflowers of X]
    Geology: [The Rocks of X, Fossils of X, The X Caves, How Ice Shaped X, The X Fault]
    Cookery: [The X Kitchen, Baking in X, Suppers from X, The X Preserving Book, A Taste of X]
    Gardening: [A Garden at X, The X Allotment, Roses of X, The X Orchard, Growing Herbs at X]
  stems: [Amber, Black, Crow, Dun, Elder, Fox, Gull, Hart, Ivy, Kings, Lark, Marl, Nether, Otter, Pen, Raven,
          Salt, Thorn, Wether, Yarrow]
  endings: [combe, cliff, fell, haven, holt, marsh, mere, moor, ness, stead, water, wick]
  presses: [Press, Books, House, Editions, Publishing, and Daughters, and Finch, and Vale, Imprints, and Rowe]

tables:
  branches:
    wording: {called: [library]}
    rows: [[Harrowmere Central, 1904, 56], [Tanners Green, 1962, 40], [Old Quay, 1931, 34],
           [Birchfield, 1978, 28], [Northgate, 2009, 45]]
    relations:
      patron:
        table: authors
        wording: {called: [honorary patron], asked: ["the writer who is patron of {}"]}
    columns:
      id: {}
      name: {role: name}
      opening_year: {type: integer}
      weekly_hours:
        role: amount
        type: integer
        wording: {called: [number of weekly opening hours], having: ["open for {} hours a week"]}
      patron_id: {withheld: true, make: "pick(rows('authors'))"}

  subjects:
    wording: {called: [subject heading]}
    rows:
      - [Crime, F-CRI, 13]
      - [Picture Books, J-PIC, 14]
      - [Romance, F-ROM, 13]
      - [Adventure Stories, J-ADV, 14]
      - [Historical Fiction, F-HIS, 13]
      - [Fantasy, F-FAN, 13]
      - [Cookery, N-COO, 18]
      - [Local History, N-LOC, 16]
      - [Wildlife, N-WIL, 17]
      - [Gardening, N-GAR, 18]
      - [Military History, N-MIL, 16]
      - [Geology, N-GEO, 17]
      - [Adult Fiction, F, null]
      - [Junior Fiction, J, null]
      - [Non-fiction, N, null]
      - [History, N-HIS, 15]
      - [Natural World, N-NAT, 15]
      - [Home and Leisure, N-HOM, 15]
    relations:
      parent:
        table: subjects
        wording: {called: [broader heading], having: ["placed directly under {}"]}
      buying_branch:
        table: branches
        wording: {asked: ["the library that chooses new stock for {}"]}
    columns:
      id: {}
      name: {role: name}
      shelf_mark: {}
      parent_id: {}
      buying_branch_id: {withheld: true, make: "pick(rows('branches')) if n <= 12 else none"}

  publishers:
    write_tools: [update]
    wording: {called: [publishing house]}
    rows: 10
    columns:
      id: {}
      name: {role: name, unique: true, make: "pick(stems) ~ pick(endings) ~ ' ' ~ pick(presses)"}
      city:
        role: category
        make: "pick(['London', 'Edinburgh', 'Cardiff', 'Dublin', 'Norwich'], skew=0.6)"
        wording: {having: ["based in {}"]}
      founding_year:
        role: year
        withheld: true
        make: "integer(1880, 1974)"
        wording: {asked: ["the year in which {} was founded"]}

  authors:
    wording: {called: [writer], person: true}
    rows: 144
    relations:
      debut_publisher:
        table: publishers
        wording: {called: [first publisher], asked: ["the publishing house that first published {}"]}
    let:
      field: "(n - 1) % 12 + 1"
    columns:
      id: {}
      name:
        role: name
        unique: true
        make: >-
          fake('first_name', 'en_GB') ~ ' '
          ~ fake('last_name', 'en_IE' if nationality == 'Irish' else 'en_GB')
      nationality:
        role: category
        make: "pick({'British': 12, 'Irish': 3, 'Canadian': 2, 'Australian': 2})"
        wording: {having: ["of {} nationality"]}
      birth_year:
        role: year
        make: "integer(1942, 1990)"
        wording: {having: ["born {}"], most: [youngest], least: [oldest]}
      debut_publisher_id: {withheld: true}
      pen_name:
        withheld: true
        unique: true
        make: "pattern('?. ?. ') ~ pick(stems) ~ pick(endings) if chance(0.4) else none"
        wording: {called: [pseudonym]}

  works:
    wording: {called: [book]}
    rows: 380
    relations:
      subject: {table: subjects, wording: {having: ["catalogued under {}"]}}
      publisher:
        table: publishers
        wording: {asked: ["the publishing house that issued {}"], having: ["published by {}"]}
      launch_branch:
        table: branches
        wording: {called: [launch venue], asked: ["the library that hosted the launch of {}"]}
    let:
      is_junior: "subject.parent_id == 14"
      writers: >-
        ([pick(rows('authors', field=subject_id), skew=0.6), pick(rows('authors', field=subject_id))]
        | unique | list)[:2 if subject_id == 2 or chance(0.3 if subject_id > 6 else 0.05) else 1]
    columns:
      id: {}
      title:
        role: name
        unique: true
        make: "pick(shapes[subject.name]).replace('X', pick(stems) ~ pick(endings))"
      subject_id: {make: "pick(rows('subjects')[:12], skew=0.4)"}
      publisher_id: {make: "pick(rows('publishers'), skew=0.4)"}
      publication_year:
        role: year
        make: "max(writers | map(attribute='birth_year') | max + 24, 2024 - min(40, skewed(6, 0.9) | int))"
        wording: {called: [release year], having: ["published {}"], most: [newest], least: [oldest]}
      pages:
        role: measure
        type: integer
        phrase: page count
        make: "8 * (integer(3, 5) if subject_id == 2 else integer(14, 30) if is_junior else integer(22, 68))"
        wording: {called: [number of pages], having: ["with {} pages"], most: [longest], least: [shortest]}
      launch_branch_id:
        withheld: true
        make: "pick(rows('branches')) if publication_year > 2010 and chance(0.3) else none"

  authorships:
    wording: {called: [writing credit]}
    rows: {each: work, count: "work.writers | length"}
    key: [work_id, author_id]
    relations:
      work: {table: works, wording: {having: ["credited on {}"]}}
      author: {table: authors, wording: {having: ["credited to {}"]}}
    columns:
      work_id: {}
      author_id: {make: "work.writers[nth - 1]"}

  copies:
    wording: {called: [stock item]}
    rows: {each: work, count: "pick({1: 4, 2: 3, 3: 2, 5: 1 if work.subject_id <= 4 else 0})"}
    relations:
      work: works
      branch: {table: branches, wording: {asked: ["the library that owns {}"], having: ["owned by {}"]}}
    let:
      turns: "min(8, integer(0, 6) + (2 if work.subject_id <= 4 else 0))"
    columns:
      id: {}
      barcode: {role: code, unique: true, make: "pattern('HL#######')"}
      work_id: {}
      branch_id: {unique: [work_id], make: "pick(rows('branches'), skew=0.4)"}
      format:
        role: category
        make: "pick({'Paperback': 6, 'Hardback': 4, 'Large print': 0 if work.is_junior else 1})"
        wording: {called: [book format], having: ["in {} format"]}
      purchase_date:
        role: date
        make: "day(max(work.publication_year, 2012) ~ '-06-01', '2024-12-20')"
        wording: {called: [accession date], having: ["acquired {}"], most: [most recently acquired]}
      cost:
        role: amount
        unit: GBP
        make: "{'Paperback': 6, 'Hardback': 12, 'Large print': 19}[format] + work.pages // 90 + 0.5"
        wording: {called: [purchase price], having: ["bought for {}"], most: [dearest]}
      status:
        role: category
        make: >-
          'On loan' if turns and not rows('loans', copy_id=id)[-1].return_date
          else pick({'On shelf': 30, 'In repair': 1})
        wording: {called: [availability], having: ["marked {}"]}

  members:
    wording: {called: [cardholder], person: true}
    rows: 600
    relations:
      branch:
        table: branches
        wording: {called: [home library], having: ["registered at {}"]}
    let:
      is_junior: "category == 'Junior'"
      is_new: "n > 10 and chance(0.15)"
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      card_number: {role: code, unique: true, make: "pattern('R######')"}
      branch_id: {make: "(n - 1) % 5 + 1 if n <= 10 else pick(rows('branches'), skew=0.4)"}
      category:
        role: category
        make: >-
          'Junior' if n <= 5 else 'Adult' if n <= 10
          else pick({'Adult': 9, 'Senior': 5, 'Junior': 5, 'Student': 1})
        wording: {called: [ticket type], having: ["on the {} ticket"]}
      join_date:
        role: date
        make: >-
          day(opening, today) if is_new else day('2020-01-01' if is_junior else '2010-01-01', '2024-11-30')
        wording: {called: [sign-up date], having: ["signed up {}"], least: [longest-standing]}
      email: {make: "slug(name, '.') ~ '@example.net' if not is_junior and chance(0.85) else none"}

  loans:
    wording: {called: [checkout]}
    rows: {each: copy, count: copy.turns}
    relations:
      copy: {table: copies, wording: {asked: ["the copy lent in {}"], having: ["recorded against {}"]}}
      member:
        table: members
        wording: {asked: ["the member who took out {}"], having: ["taken out by {}"]}
    let:
      # Each of a copy's loans lies in its own part of the year, so none overlap.
      slot: "364 // copy.turns"
      kept: "min(slot - 2, 21 * (renewals + 1) + (integer(1, 20) if chance(0.13) else -integer(0, 16)))"
      place: "copy.branch_id if chance(0.85) else integer(1, 5)"
      hopeful: "pick(rows('members', branch_id=place, is_junior=copy.work.is_junior), skew=0.5)"
      days_late: "(return_date - due_date).days if return_date else 0"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('LN-######')"}
      copy_id: {}
      member_id:
        make: >-
          hopeful if hopeful.join_date <= loan_date
          else pick(rows('members', branch_id=place, is_junior=copy.work.is_junior, is_new=false))
      loan_date:
        role: date
        make: >-
          opening + days((nth - 1) * slot + integer(0, slot - 1 if nth == copy.turns else slot - kept - 1))
        wording: {called: [checkout date], having: ["issued {}"], most: [most recently issued]}
      due_date:
        role: date
        make: "loan_date + days(21 * (renewals + 1))"
        wording: {called: [return deadline], having: ["due back {}"]}
      return_date:
        role: date
        make: "loan_date + days(kept) if loan_date + days(kept) <= today else none"
        wording: {called: [check-in date], having: ["brought back {}"]}
      renewals:
        role: amount
        type: integer
        phrase: renewal count
        make: "pick({0: 14, 1: 4, 2: 1 if slot > 70 else 0})"
        wording: {called: [number of renewals], having: ["with {} renewals"]}
      status:
        role: category
        make: >-
          'Returned late' if days_late > 0 else 'Returned on time' if return_date
          else 'Overdue' if due_date < today else 'Current'
        wording: {having: ["marked {}"]}

  holds:
    wording: {called: [reservation]}
    # A closed hold led to its loan, or was given up; a waiting one is for a copy that is still out.
    rows: {each: loan, count: "1 if chance(0.1 if loan.return_date else 0.3) else 0"}
    relations:
      loan: loans
      work: {table: works, wording: {asked: ["the work requested in {}"], having: ["placed on {}"]}}
      member: {table: members, wording: {asked: ["the member who placed {}"], having: ["placed by {}"]}}
      pickup_branch:
        table: branches
        wording: {called: [collection point], having: ["set for collection at {}"]}
    let:
      others: "rows('members', is_junior=work.is_junior, is_new=false)"
      other: "integer(0, others | length - 1)"
    columns:
      id: {}
      reference: {role: code, unique: true, make: "pattern('RS-#####')"}
      loan_id: {hidden: true}
      work_id: {make: loan.copy.work_id}
      member_id:
        make: >-
          loan.member_id if status == 'Collected'
          else others[other - 1 if others[other].id == loan.member_id else other]
      pickup_branch_id: {make: member.branch_id}
      status:
        role: category
        make: "pick({'Collected': 8, 'Cancelled': 2}) if loan.return_date else 'Waiting'"
        wording: {having: ["marked {}"]}
      request_date:
        role: date
        make: >-
          max(member.join_date, opening, loan.loan_date - days(integer(2, 25))) if status == 'Collected'
          else day(loan.loan_date, loan.return_date or today)
        wording: {called: [date of request], having: ["requested {}"], most: [most recently placed]}
      close_date:
        role: date
        make: >-
          loan.loan_date if status == 'Collected'
          else day(request_date, loan.return_date) if status == 'Cancelled' else none
        wording: {called: [closing date], having: ["closed {}"]}

  fines:
    wording: {called: [late fee]}
    rows: {each: loan, count: "1 if loan.days_late > 0 and not loan.member.is_junior else 0"}
    relations:
      loan: {table: loans, wording: {asked: ["the loan that incurred {}"], having: ["raised on {}"]}}
      member:
        table: members
        wording: {asked: ["the member who was charged {}"], having: ["charged to {}"]}
    columns:
      id: {}
      notice_number: {role: code, unique: true, make: "pattern('FN-#####')"}
      loan_id: {}
      member_id: {make: loan.member_id}
      charge_date:
        role: date
        make: loan.return_date
        wording: {having: ["levied {}"], most: [most recent]}
      amount:
        role: amount
        unit: GBP
        make: "loan.days_late * 0.25"
        wording: {called: [amount charged], having: ["with a charge of {}"], most: [biggest]}
      status:
        role: category
        make: "pick({'Paid': 14, 'Unpaid': 9 if charge_date.month > 9 else 2, 'Waived': 2})"
        wording: {having: ["marked {}"]}
      waiver_reason:
        withheld: true
        make: >-
          pick(['a hospital stay', 'a bereavement', 'a bus strike', 'a jammed returns box', 'hardship'])
          if status == 'Waived' else none
        wording: {asked: ["the reason for waiving {}"]}

glossary:
  red-slip loan: {table: loans, column: status, value: Overdue, document: lending-rules.md}
  letter fine: {table: fines, column: amount, test: above, value: 4, document: lending-rules.md}
  open-queue hold: {table: holds, column: status, value: Waiting, document: lending-rules.md}
  doorstop book: {table: works, column: pages, test: above, value: 480, document: shelving-notes.md}
  green-dot copy: {table: copies, column: format, value: Large print, document: shelving-notes.md}

now: 2025-12-31T12:00:00
write_tools: false

actions:
  lend_copy:
    description: >-
      Lend a copy to a member for 21 days. Their waiting hold on the work, if any, is marked as collected.
    parameters:
      barcode: {refers_to: copies.barcode}
      member_name: {refers_to: members.name}
    let:
      - >-
        SELECT c.id AS copy_id, c.status, c.work_id
        FROM copies c JOIN works w ON w.id = c.work_id JOIN subjects s ON s.id = w.subject_id
        WHERE barcode = :barcode
      - SELECT id AS member_id, category FROM members WHERE name = :member_name
    requires:
      - sql: SELECT :status = 'On shelf'
        error: Copy {barcode} is not on the shelf. Its status is {status}.
      - sql: SELECT NOT EXISTS (SELECT 1 FROM loans WHERE copy_id = :copy_id AND return_date = date('now'))
        error: The copy came back today, and can go out again tomorrow.
    policy:
      - sql: SELECT NOT EXISTS (SELECT 1 FROM loans WHERE member_id = :member_id AND status = 'Overdue')
        rule: Nothing is lent to a member who has a loan whose status is Overdue.
        unless:
          sql: SELECT :category = 'Junior'
          rule: A Junior member may borrow even with an overdue loan.
    do:
      - >-
        INSERT INTO loans (reference, copy_id, member_id, loan_date, due_date, renewals, status)
        VALUES (printf('LN-9%06d', :copy_id), :copy_id, :member_id, date('now'), date('now', '+21 days'), 0,
        'Current') RETURNING id AS new_id
      - UPDATE copies SET status = 'On loan' WHERE id = :copy_id
      - >-
        UPDATE holds SET status = 'Collected', close_date = date('now')
        WHERE work_id = :work_id AND member_id = :member_id AND status = 'Waiting'
    returns: >-
      SELECT reference, copy_id, member_id, loan_date, due_date, renewals, status FROM loans
      WHERE id = :new_id
    examples: >-
      SELECT barcode, m.name AS member_name
      FROM copies c JOIN works w ON w.id = c.work_id JOIN loans l ON l.status = 'Overdue' AND l.id % 20 = c.id
      % 20 JOIN members m ON m.id = l.member_id + c.id % 2
      WHERE (m.category = 'Junior') = (w.subject_id IN (2, 4))
    asked:
      - lend {barcode} to {member_name}
      - check out {barcode} to {member_name}
      - issue {barcode} to {member_name}

  renew_loan:
    description: Renew a loan, which moves its due date on by 21 days.
    parameters:
      loan_reference: {refers_to: loans.reference}
    let: >-
      SELECT l.id AS loan_id, l.due_date, l.return_date, l.renewals, c.work_id, c.format
      FROM loans l JOIN copies c ON c.id = l.copy_id JOIN members m ON m.id = l.member_id
      WHERE l.reference = :loan_reference
    requires:
      - sql: SELECT :return_date IS NULL
        error: Loan {loan_reference} came back on {return_date}.
      - sql: SELECT :renewals < 2
        error: A loan can be renewed only twice.
    policy:
      - sql: SELECT NOT EXISTS (SELECT 1 FROM holds WHERE work_id = :work_id AND status = 'Waiting')
        rule: A loan is not renewed while any hold on the same work is Waiting.
        claim: Could you renew {loan_reference}? Nobody is waiting for the book.
        unless:
          sql: SELECT :format = 'Large print'
          rule: A loan of a Large print copy may be renewed even while a hold is waiting.
      - sql: SELECT :due_date >= date('now', '-7 days')
        rule: A loan is not renewed once it is more than 7 days past its due date.
        replaces:
          sql: SELECT :due_date >= date('now')
          rule: A loan is not renewed once its due date has passed.
          since: 2025-10-13
    do:
      - >-
        UPDATE loans SET renewals = renewals + 1, due_date = date(due_date, '+21 days'), status = iif(due_date
        < date('now', '-21 days'), 'Overdue', 'Current') WHERE id = :loan_id
    returns: SELECT reference, renewals, due_date, status FROM loans WHERE id = :loan_id
    examples: SELECT reference AS loan_reference FROM loans WHERE return_date IS NULL OR id % 90 = 0
    asked:
      - renew {loan_reference}
      - extend {loan_reference} by another three weeks
    otherwise: return_loan
    in_bulk:
      - words: everything that {member} has out
        where: {status: [Current, Overdue]}
        asked: renew {loan_reference}
      - words: every current loan that is due on {due_date}
        where: {status: Current}
        asked: renew {loan_reference}

  return_loan:
    description: Check a loan in today. If it is late, a member who is not a Junior is fined 25 pence a day.
    parameters:
      loan_reference: {refers_to: loans.reference}
    let: >-
      SELECT l.id AS loan_id, l.copy_id, l.member_id, l.due_date, l.return_date, m.category
      FROM loans l JOIN copies c ON c.id = l.copy_id JOIN members m ON m.id = l.member_id
      WHERE l.reference = :loan_reference
    requires:
      - sql: SELECT :return_date IS NULL
        error: Loan {loan_reference} came back on {return_date}.
    do:
      - >-
        UPDATE loans SET return_date = date('now'), status = iif(due_date < date('now'), 'Returned late',
        'Returned on time') WHERE id = :loan_id
      - UPDATE copies SET status = 'On shelf' WHERE id = :copy_id
      - >-
        INSERT INTO fines (notice_number, loan_id, member_id, charge_date, amount, status)
        SELECT printf('FN-9%05d', :loan_id), :loan_id, :member_id, date('now'), 0.25 * (julianday(date('now'))
        - julianday(:due_date)), 'Unpaid' WHERE :due_date < date('now') AND :category <> 'Junior'
    returns: SELECT reference, return_date, status FROM loans WHERE id = :loan_id
    examples: SELECT reference AS loan_reference FROM loans WHERE return_date IS NULL OR id % 90 = 0
    asked:
      - close {loan_reference}, as the book has come back
      - mark {loan_reference} as returned today
      - record the return of {loan_reference}

  cancel_hold:
    description: Cancel a hold that is still waiting.
    parameters:
      hold_reference: {refers_to: holds.reference}
    let: SELECT status FROM holds WHERE reference = :hold_reference
    requires:
      - sql: SELECT :status = 'Waiting'
        error: Hold {hold_reference} is already {status}.
    do:
      - UPDATE holds SET status = 'Cancelled', close_date = date('now') WHERE reference = :hold_reference
    returns: SELECT reference, status, close_date FROM holds WHERE reference = :hold_reference
    examples: SELECT reference AS hold_reference FROM holds WHERE status = 'Waiting' OR id % 12 = 0
    asked:
      - cancel {hold_reference}
      - remove {hold_reference}

  waive_fine:
    description: Waive an unpaid fine in full.
    parameters:
      notice_number: {refers_to: fines.notice_number}
    let: >-
      SELECT f.amount, f.status, m.category FROM fines f JOIN members m ON m.id = f.member_id
      WHERE notice_number = :notice_number
    requires:
      - sql: SELECT :status = 'Unpaid'
        error: Fine {notice_number} is already {status}.
    policy:
      - sql: SELECT :amount <= 3
        rule: >-
          The duty librarian lets the desk waive a fine of up to £3. A larger one is not waived at the desk.
        claim: "{notice_number} is no more than £3, so please waive it."
        unless:
          sql: SELECT :category = 'Senior'
          rule: A Senior member's fine may be waived at the desk whatever its amount.
    do:
      - UPDATE fines SET status = 'Waived' WHERE notice_number = :notice_number
    returns: SELECT notice_number, status FROM fines WHERE notice_number = :notice_number
    examples: SELECT notice_number FROM fines WHERE status = 'Unpaid' OR id % 15 = 0
    asked:
      - waive {notice_number}
      - write off {notice_number}
    in_bulk:
      - words: all of {member}'s unpaid fines
        where: {status: Unpaid}
      - words: every unpaid fine from {charge_date.month}
        where: {status: Unpaid}

  pay_fine:
    description: Record that a fine has been paid in full.
    parameters:
      notice_number: {refers_to: fines.notice_number}
    let: >-
      SELECT f.status FROM fines f JOIN members m ON m.id = f.member_id WHERE notice_number = :notice_number
    requires:
      - sql: SELECT :status = 'Unpaid'
        error: Fine {notice_number} is already {status}.
    do:
      - UPDATE fines SET status = 'Paid' WHERE notice_number = :notice_number
    returns: SELECT notice_number, status FROM fines WHERE notice_number = :notice_number
    examples: SELECT notice_number FROM fines WHERE status = 'Unpaid' OR id % 15 = 0
    asked:
      - mark {notice_number} as paid
      - record full payment of {notice_number}

described:
  works:
    named: '"{}"'
  branches:
    named: the {} branch
  loans:
    one:
      - "{member}'s {loan_date.latest} loan"
      - "{member}'s loan of {copy.work}"
      - "{member}'s loan due on {due_date}"
  holds:
    one:
      - "{member}'s hold on {work}"
      - "{member}'s hold"
  fines:
    one:
      - "{member}'s fine"
      - words: "{member}'s unpaid fine"
        where: {status: Unpaid}
      - "{member}'s {charge_date.latest} fine"
      - "{member}'s fine of {charge_date}"
    above:
      amount: any fine over £{}

requests:
  renew_my_book:
    tests: [find_target]
    cases: >-
      SELECT m.name AS member, m.id AS member_id, w.title, w.id AS work_id, l.reference
      FROM loans l JOIN members m ON m.id = l.member_id JOIN copies c ON c.id = l.copy_id JOIN works w ON w.id
      = c.work_id WHERE l.return_date IS NULL GROUP BY m.id, w.id HAVING count(*) = 1
    asked:
      - This is {member}. I haven't finished "{title}" yet. Could you renew it for me?
      - Hello, {member} here. Can you renew my loan of "{title}"?
    reads:
      - members.name = :member
      - works.title = :title
      - copies.work_id = :work_id
      - loans.member_id = :member_id
      - holds.work_id = :work_id
    calls:
      - renew_loan: SELECT :reference AS loan_reference

  renew_over_a_closure:
    tests: [many_rows, condition]
    hard: true
    cases: >-
      SELECT b.name AS branch, b.id AS branch_id, date(l.due_date, 'weekday 0', '-6 days') AS first_day,
      date(l.due_date, 'weekday 0') AS last_day, 'Current' AS current_status, 'Overdue' AS overdue_status,
      'Waiting' AS waiting_status
      FROM loans l JOIN copies c ON c.id = l.copy_id JOIN branches b ON b.id = c.branch_id
      WHERE l.return_date IS NULL AND l.due_date >= '2025-12-29'
      GROUP BY 2, 3 HAVING count(*) BETWEEN 5 AND 18
    asked:
      - >-
        The {branch} library is shut from {first_day} to {last_day}. Where one of its copies is still out and
        due back on any of those days, renew the loan once, unless our rules don't allow it.
    reads:
      - branches.name = :branch
      - copies.branch_id = :branch_id
      - loans.status = :current_status
      - loans.status = :overdue_status
      - holds.status = :waiting_status
    calls:
      - renew_loan: >-
          SELECT l.reference AS loan_reference FROM loans l JOIN copies c ON c.id = l.copy_id
          WHERE c.branch_id = :branch_id AND l.return_date IS NULL AND l.due_date BETWEEN :first_day AND
          :last_day
