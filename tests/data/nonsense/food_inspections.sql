-- A score is 100 less the deductions for its violations.
SELECT INSID FROM INSHDR i WHERE SCORE != 100 - (SELECT total(PTSDED) FROM VIODTL WHERE INSID = i.INSID);
-- The grade follows the score.
SELECT INSID FROM INSHDR WHERE SCORE < 0
  OR GRADE != CASE WHEN SCORE >= 90 THEN 'A' WHEN SCORE >= 80 THEN 'B' WHEN SCORE >= 70 THEN 'C' ELSE 'F' END;
-- A deduction is the base penalty, and two more for a repeat.
SELECT INSID FROM VIODTL v JOIN VIOCOD c ON c.VIOID = v.VIOID WHERE PTSDED != STDPTS + 2 * RPTFLG;
-- A repeat is a violation that the inspection before also found.
SELECT v.INSID FROM VIODTL v JOIN INSHDR i ON i.INSID = v.INSID
WHERE RPTFLG != EXISTS (SELECT 1 FROM VIODTL w WHERE w.VIOID = v.VIOID
  AND w.INSID = (SELECT max(INSID) FROM INSHDR WHERE ESTID = i.ESTID AND INSID < i.INSID));
-- Inspections come in order, and a follow-up comes exactly after a failure.
SELECT b.INSID FROM INSHDR a
JOIN INSHDR b ON b.INSID = (SELECT min(INSID) FROM INSHDR WHERE ESTID = a.ESTID AND INSID > a.INSID)
WHERE b.INSDAT <= a.INSDAT OR (a.GRADE = 'F') != (b.INSTYP = 'FOLLOW-UP');
-- No inspection comes before the permit or the inspector, or in the future.
SELECT INSID FROM INSHDR i JOIN ESTMST e ON e.ESTID = i.ESTID JOIN SANMST s ON s.SANID = i.SANID
WHERE INSDAT < PMTDAT OR INSDAT < HIRDAT OR INSDAT > '2025-12-31';
-- A permit is active unless the latest inspection failed.
SELECT ESTID FROM ESTMST e WHERE (PMTSTS = 'ACTIVE')
  = ((SELECT GRADE FROM INSHDR WHERE ESTID = e.ESTID ORDER BY INSID DESC LIMIT 1) = 'F');
