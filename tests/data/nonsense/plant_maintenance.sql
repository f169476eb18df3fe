-- A location's label extends its parent's.
SELECT c.FLKEY FROM FNCLOC c JOIN FNCLOC p ON p.FLKEY = c.SUPFL WHERE c.FLCOD NOT LIKE p.FLCOD || '-%';
-- Equipment is installed only in sections.
SELECT EQKEY FROM EQPMST JOIN FNCLOC USING (FLKEY) WHERE FLLVL <> 'Section';
-- An accepted notification has one order, and any other has none.
SELECT n.NOKEY FROM MNTNOT n WHERE (NOTSTA = 'Accepted') <> (SELECT count(*) FROM MNTORD o WHERE o.NOKEY = n.NOKEY);
-- An order follows its notification, on the same asset.
SELECT ORKEY FROM MNTORD o JOIN MNTNOT n USING (NOKEY) WHERE STRDAT < NOTDAT OR o.EQKEY <> n.EQKEY;
-- Labour cost is the confirmed hours at the crew's rate.
SELECT ORKEY FROM MNTORD o JOIN WRKCRW USING (CRKEY)
WHERE abs(LABCST - HRRATE * (SELECT total(ACTHRS) FROM ORDCNF c WHERE c.ORKEY = o.ORKEY)) > 0.01;
-- Material cost is the value of the spares issued.
SELECT ORKEY FROM MNTORD o WHERE abs(MATCST - (SELECT total(ISSVAL) FROM ORDISS i WHERE i.ORKEY = o.ORKEY)) > 0.01;
-- An order is closed exactly when it has a final confirmation.
SELECT ORKEY FROM MNTORD WHERE (ORDSTA = 'Closed') <> (ORKEY IN (SELECT ORKEY FROM ORDCNF WHERE FININD));
-- Work is confirmed within its order's dates, and not in the future.
SELECT CNKEY FROM ORDCNF JOIN MNTORD USING (ORKEY) WHERE WRKDAT NOT BETWEEN STRDAT AND coalesce(FINDAT, '2025-12-31');
