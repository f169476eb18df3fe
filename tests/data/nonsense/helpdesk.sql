-- A ticket is resolved before it is opened, in the future, or against its status.
SELECT number FROM tickets
WHERE resolved_at <= opened_at OR resolved_at > '2026' OR (status = 'Resolved') != (resolved_at IS NOT NULL);
-- A breach flag does not fit the policy.
SELECT number FROM tickets JOIN sla_policies p ON p.id = sla_policy_id
WHERE is_breached != (strftime('%s', resolved_at) - strftime('%s', opened_at) > resolution_target * 3600)
   OR p.name NOT LIKE '% ' || priority;
-- A ticket's assignee works in another queue.
SELECT number FROM tickets t JOIN agents a ON a.id = assignee_id WHERE a.queue_id != t.queue_id;
-- An escalation falls outside its ticket's life.
SELECT e.id FROM escalations e JOIN tickets t ON t.id = ticket_id
WHERE escalated_at < opened_at OR escalated_at > coalesce(resolved_at, '2026');
-- A ticket is not in the queue that it was last escalated to.
SELECT number FROM tickets t WHERE queue_id !=
  (SELECT target_queue_id FROM escalations WHERE ticket_id = t.id
   ORDER BY escalated_at DESC, id DESC LIMIT 1);
-- A ticket was solved with an article on another service, or one not yet published.
SELECT number FROM tickets t JOIN articles a ON a.id = article_id
WHERE a.service_id != t.service_id OR publish_date > opened_at;
-- More time was logged than the ticket was open for.
SELECT t.id FROM tickets t JOIN work_logs ON ticket_id = t.id
GROUP BY t.id HAVING sum(effort) > (strftime('%s', resolved_at) - strftime('%s', opened_at)) / 60 + 1;
