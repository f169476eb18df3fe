-- A running balance that does not follow from the one before.
SELECT 1 FROM pstdtl p JOIN accmst a USING (acc_no)
  LEFT JOIN pstdtl q ON q.acc_no = p.acc_no AND q.seq_no = p.seq_no - 1
  WHERE abs(coalesce(q.run_bal, bf_bal) + coalesce(p.cr_amt, -p.dr_amt) - p.run_bal) > 0.005
  OR p.pst_dt < q.pst_dt OR (p.cr_amt IS NULL) = (p.dr_amt IS NULL);
-- An account balance that is not the sum of its postings.
SELECT 1 FROM accmst a WHERE abs(cur_bal - bf_bal
  - (SELECT total(cr_amt) - total(dr_amt) FROM pstdtl WHERE acc_no = a.acc_no)) > 0.005;
-- A posting past the product's overdraft, a balance past the limit, or a posting while the account is not open.
SELECT 1 FROM pstdtl JOIN accmst USING (acc_no)
  JOIN prdtab USING (prd_no)
  WHERE run_bal < -od_max OR cur_bal < -od_lmt OR acc_sts = 'Dormant' OR pst_dt > cls_dt OR pst_dt < opn_dt;
-- A standing order that was not paid as instructed.
SELECT 1 FROM stoord s WHERE iif(str_dt < '2025-10-01' AND coalesce(end_dt, '9999') >= '2025-12-31', 3, 0)
  <> (SELECT count(*) FROM pstdtl
  WHERE sto_ref = s.sto_ref AND dr_amt = sto_amt AND CAST(substr(pst_dt, 9) AS INTEGER) = pay_dy);
-- A sole holder who is not alone, or a joint holder who is.
SELECT 1 FROM acchld GROUP BY acc_no HAVING (count(*) = 1) <> max(hld_typ = 'Sole');
-- A first holder who was under 18, or not yet a customer, when the account was opened.
SELECT 1 FROM acchld JOIN accmst USING (acc_no) JOIN cusmst USING (cus_no)
  WHERE hld_typ <> 'Joint second' AND (opn_dt < jn_dt OR opn_dt < date(dob, '+18 years'));
-- A closed account with money in it, or with no closing date.
SELECT 1 FROM accmst WHERE (acc_sts = 'Closed') <> (cls_dt IS NOT NULL) OR cls_dt <= opn_dt
  OR (acc_sts = 'Closed' AND cur_bal <> 0);
