-- Gross pay is basic pay and overtime pay, and net pay is what the stoppage leaves of it.
SELECT * FROM PAYSLP
WHERE abs(BASPAY + OTPAY - GRSPAY) > 0.005 OR abs(GRSPAY - TOTDED - NETPAY) > 0.005 OR NETPAY <= 0;
-- A payslip's stoppage is the sum of its deductions.
SELECT * FROM PAYSLP p WHERE abs(TOTDED - (
  SELECT total(DEDAMT) FROM DEDTRN d WHERE d.RUNREF = p.RUNREF AND d.EMPNO = p.EMPNO)) > 0.005;
-- A run's control total is the net pay of its payslips.
SELECT * FROM PAYRUN r
WHERE abs(CTLTOT - (SELECT total(NETPAY) FROM PAYSLP p WHERE p.RUNREF = r.RUNREF)) > 0.005;
-- An employee is paid in every run of their group that overlaps their employment, and in no other.
SELECT e.EMPNO, r.RUNREF FROM EMPMST e CROSS JOIN PAYRUN r
LEFT JOIN PAYSLP p ON p.RUNREF = r.RUNREF AND p.EMPNO = e.EMPNO
WHERE (p.EMPNO IS NOT NULL)
  <> (e.GRPCD = r.GRPCD AND e.STRDAT <= r.PEREND AND coalesce(e.LVDAT, '9999') >= r.PERBEG);
-- Only pension members pay into the pension.
SELECT * FROM DEDTRN JOIN EMPMST USING (EMPNO) WHERE DEDCD = 'PEN' AND NOT PENFLG;
-- Salaried staff earn no overtime, and nobody works over 40 hours of it.
SELECT * FROM PAYSLP JOIN PAYRUN USING (RUNREF) WHERE OTHRS > iif(GRPCD = 'ST', 0, 40);
-- Pay dates are weekdays that have come.
SELECT * FROM PAYRUN WHERE PAYDAT > '2025-12-31' OR strftime('%w', PAYDAT) IN ('0', '6');
-- Nobody leaves before starting, or is set up by a clerk who had no access yet.
SELECT * FROM EMPMST LEFT JOIN CLKMST ON CLKID = SUCLK WHERE LVDAT < STRDAT OR AUTDAT > STRDAT;
-- Employment starts and ends on a weekday.
SELECT * FROM EMPMST WHERE strftime('%w', STRDAT) IN ('0', '6') OR strftime('%w', LVDAT) IN ('0', '6');
