-- An order ships before it is placed, or in the future.
SELECT * FROM ORDHDR WHERE SHPDAT < ORDDAT OR SHPDAT > '2025-12-31' OR ORDDAT > '2025-12-31';
-- A total is not the sum of its lines.
SELECT BRNNO, ORDNO FROM ORDHDR JOIN ORDDTL USING (BRNNO, ORDNO)
GROUP BY BRNNO, ORDNO HAVING abs(ORDTOT - sum(QTYORD * UNTPRC)) > 0.01;
-- A balance is not the total less the payments.
SELECT BRNNO, ORDNO FROM ORDHDR LEFT JOIN ARCASH USING (BRNNO, ORDNO) WHERE SHPDAT IS NOT NULL
GROUP BY BRNNO, ORDNO HAVING abs(ORDTOT - total(PAYAMT) - BALDUE) > 0.01;
-- A status does not fit the ship date or the balance.
SELECT * FROM ORDHDR
WHERE (ORDSTS IN ('Open', 'Cancelled')) != (SHPDAT IS NULL) OR (ORDSTS = 'Invoiced') != (BALDUE > 0);
-- A job site is billed, or goods go to another account's site.
SELECT ORDREF FROM ORDHDR JOIN CUSMST b ON b.CUSNO = BILLTO JOIN CUSMST s ON s.CUSNO = SHIPTO
WHERE b.CUSTYP != 'Trade account' OR coalesce(s.PARNO, s.CUSNO) != BILLTO;
-- A payment comes before the invoice, or in the future.
SELECT RCTNO FROM ARCASH JOIN ORDHDR USING (BRNNO, ORDNO)
WHERE SHPDAT IS NULL OR PAYDAT < SHPDAT OR PAYDAT > '2025-12-31';
-- An account owes more than its credit limit.
SELECT CUSNO FROM CUSMST JOIN ORDHDR ON BILLTO = CUSNO GROUP BY CUSNO HAVING sum(BALDUE) > coalesce(CRLIM, 0);
-- An item comes from a vendor of another product line.
SELECT ITMNO FROM ITMMST JOIN VNDMST USING (VNDNO) WHERE PRDLIN != ITMCLS OR ALTVND = VNDNO;
-- An address is on no ordinary kind of street.
SELECT CUSNO FROM CUSMST WHERE trim(substr(ADDR1, -3)) NOT IN ('St', 'Ave', 'Rd', 'Dr');
