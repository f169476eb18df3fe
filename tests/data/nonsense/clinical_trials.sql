-- A participant in another trial's arm.
SELECT p.id FROM participants p JOIN arms a ON a.id = p.arm_id WHERE a.trial_id <> p.trial_id;
-- A participant enrolled at a site that was not yet open for the trial.
SELECT p.id FROM participants p LEFT JOIN activations a USING (trial_id, site_id)
WHERE p.enrolment_date NOT BETWEEN coalesce(a.activation_date, '9999') AND '2025-12-31';
-- A visit whose status does not fit its dates or readings.
SELECT participant_id FROM visits WHERE (status = 'Attended') <> (actual_date IS NOT NULL)
  OR (actual_date IS NULL) <> (symptom_score IS NULL) OR actual_date > '2025-12-31'
  OR status = 'Scheduled' AND planned_date <= '2025-12-31'
  OR abs(julianday(actual_date) - julianday(planned_date)) > 3;
-- A visit after its trial ended, or still to come for someone who is no longer active.
SELECT p.id FROM visits v JOIN participants p ON p.id = v.participant_id JOIN trials t ON t.id = p.trial_id
WHERE v.actual_date > t.end_date OR v.status = 'Scheduled' AND p.status <> 'Active';
-- An adverse event before enrolment, or resolved before its onset.
SELECT e.id FROM adverse_events e JOIN participants p ON p.id = e.participant_id
WHERE e.onset_date < p.enrolment_date OR e.resolution_date < e.onset_date;
-- A placebo with a dose, or a treatment without one.
SELECT id FROM arms WHERE (treatment = 'Placebo') <> (dose IS NULL);
-- A later phase that started before an earlier one ended.
SELECT a.id FROM trials a JOIN trials b ON b.compound_id = a.compound_id AND b.phase > a.phase
WHERE b.start_date < coalesce(a.end_date, '9999');
-- An independent assessor from the participant's own site.
SELECT e.id FROM adverse_events e JOIN participants p ON p.id = e.participant_id
JOIN investigators i ON i.id = e.assessor_id WHERE i.site_id = p.site_id;
