-- A visit falls outside its contract, or under another site's.
SELECT job_number FROM visits JOIN contracts c ON c.id = contract_id JOIN lifts l ON l.id = lift_id
WHERE visit_date NOT BETWEEN start_date AND end_date OR c.site_id != l.site_id;
-- A visit's status does not fit its date or its labour.
SELECT job_number FROM visits
WHERE (status = 'Scheduled') != (visit_date > '2025-12-31')
   OR (status = 'Completed') != (labour_time NOTNULL);
-- An engineer has two jobs in one slot.
SELECT engineer_id FROM visits GROUP BY engineer_id, visit_date, slot HAVING count(*) > 1;
-- A charge does not follow the contract's cover.
SELECT job_number FROM visits v JOIN contracts c ON c.id = contract_id
WHERE abs(charge - (cover != 'Comprehensive') * (SELECT total(value) FROM parts_used WHERE visit_id = v.id)
          - (cover = 'Basic' AND type != 'Planned service') * labour_time * 1.5) > 0.01;
-- A part was fitted on a visit that did not happen, or for another fault.
SELECT job_number FROM parts_used JOIN visits v ON v.id = visit_id JOIN parts p ON p.id = part_id
WHERE status != 'Completed' OR system != coalesce(fault, 'Consumables');
-- A hydraulic lift serves a tall building.
SELECT unit_number FROM lifts JOIN sites s ON s.id = site_id WHERE drive = 'Hydraulic' AND floors > 5;
-- A contract's status does not fit its end.
SELECT number FROM contracts WHERE (status = 'Live') != (end_date >= '2025-12-31');
