-- A stay whose dates, length, outcome and discharging doctor disagree.
SELECT id FROM admissions WHERE discharge_date > '2025-12-31' OR admission_date > '2025-12-31'
  OR stay_length IS NOT julianday(discharge_date) - julianday(admission_date)
  OR (discharge_date IS NULL) <> (outcome = 'Still in hospital')
  OR (discharge_date IS NULL) <> (discharging_doctor_id IS NULL);
-- A patient admitted again while still in hospital, or after dying.
SELECT a.id FROM admissions a JOIN admissions b ON b.patient_id = a.patient_id AND b.id > a.id
WHERE a.outcome = 'Died' OR b.admission_date <= coalesce(a.discharge_date, '9999');
-- A child on an adult ward, or an adult on the children's ward.
SELECT a.id FROM admissions a JOIN patients p ON p.id = a.patient_id JOIN wards w ON w.id = a.ward_id
WHERE (a.admission_date < date(p.birth_date, '+16 years')) <> (w.name = 'Puffin Ward');
-- A diagnosis that does not fit the patient's sex or age.
SELECT a.id FROM diagnoses d JOIN conditions c ON c.id = d.condition_id
JOIN admissions a ON a.id = d.admission_id JOIN patients p ON p.id = a.patient_id
WHERE c.name = 'Enlarged prostate' AND p.sex = 'Female'
  OR c.name IN ('Uterine fibroids', 'Ovarian cyst') AND p.sex = 'Male'
  OR c.name IN ('Hip fracture', 'Heart failure') AND p.birth_date > '1970';
-- An admission without exactly one primary diagnosis.
SELECT a.id FROM admissions a LEFT JOIN diagnoses d ON d.admission_id = a.id
GROUP BY a.id HAVING total(d.is_primary) <> 1;
-- An operation, sample or transfer outside its stay.
SELECT a.id FROM (SELECT admission_id, operation_date AS day FROM operations
  UNION ALL SELECT admission_id, sample_date FROM lab_results
  UNION ALL SELECT admission_id, transfer_date FROM transfers) e JOIN admissions a ON a.id = e.admission_id
WHERE e.day NOT BETWEEN a.admission_date AND coalesce(a.discharge_date, '2025-12-31');
-- A transfer that goes nowhere.
SELECT id FROM transfers WHERE origin_id = destination_id;
-- A surgeon from the wrong department, or too junior.
SELECT o.id FROM operations o JOIN doctors d ON d.id = o.surgeon_id JOIN procedures p ON p.id = o.procedure_id
WHERE d.department_id <> p.department_id OR d.grade NOT IN ('Consultant', 'Registrar');
