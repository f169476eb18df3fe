-- An interval's figures are not those of its calls.
SELECT i.queue_id, start_time FROM intervals i
LEFT JOIN calls c ON c.queue_id = i.queue_id AND interval_start = start_time
GROUP BY i.queue_id, start_time
HAVING count(reference) != offered_calls OR total(outcome = 'Abandoned') != abandoned_calls
    OR abs(100 * total(agent_id IS NOT NULL AND wait_time <= 20) / offered_calls - service_level) > 0.06;
-- A call arrives outside its interval.
SELECT reference FROM calls
WHERE arrival_time < interval_start OR arrival_time >= datetime(interval_start, '+30 minutes');
-- An abandoned call has an agent or a conversation, or an answered one has none.
SELECT reference FROM calls
WHERE (outcome = 'Abandoned') != (agent_id IS NULL) OR (agent_id IS NULL) != (talk_time IS NULL);
-- An agent is on two calls at once.
SELECT * FROM (
  SELECT strftime('%s', arrival_time) + wait_time AS answered,
         lag(strftime('%s', arrival_time) + wait_time + talk_time)
           OVER (PARTITION BY agent_id ORDER BY arrival_time) AS free
  FROM calls WHERE agent_id IS NOT NULL)
WHERE answered < free;
-- An agent answers a queue without its skill.
SELECT reference FROM calls c JOIN skills q USING (queue_id) WHERE agent_id IS NOT NULL
AND NOT EXISTS (SELECT 1 FROM agent_skills s WHERE s.agent_id = c.agent_id AND s.skill_id = q.id);
-- An evaluation comes before its call, or scores another agent.
SELECT e.id FROM evaluations e JOIN calls c ON c.reference = call_reference
WHERE review_date < arrival_time OR e.agent_id IS NOT c.agent_id;
