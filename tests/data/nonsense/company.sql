-- A billing customer, a ticket or a meeting matches nothing in the CRM.
SELECT number FROM billing_customers WHERE crm_reference NOT IN (SELECT reference FROM crm_accounts);
SELECT number FROM helpdesk_tickets t WHERE NOT EXISTS (
  SELECT 1 FROM crm_contacts k JOIN crm_accounts a ON a.id = k.account_id
  WHERE k.email = t.requester_email AND a.domain = t.domain);
SELECT reference FROM calendar_events
WHERE host_email NOT IN (SELECT email FROM crm_users) OR guest_email NOT IN (SELECT email FROM crm_contacts);
-- An invoice does not add up, or disagrees with its credit notes and payments.
SELECT number FROM billing_invoices i
WHERE total != seats * seat_price + training_fee OR balance != total - credited - paid OR credited > total
   OR credited != (SELECT total(amount) FROM billing_credit_notes WHERE invoice_id = i.id AND status = 'Issued')
   OR paid != (SELECT total(amount) FROM billing_payments WHERE invoice_id = i.id);
-- An invoice's status does not fit its balance and its due date.
SELECT number FROM billing_invoices
WHERE (status = 'Paid') != (balance = 0) OR (status = 'In credit') != (balance < 0)
   OR (status = 'Overdue') != (balance > 0 AND due_date < '2025-10-14');
-- A payment comes before its invoice, or in the future.
SELECT p.id FROM billing_payments p JOIN billing_invoices i ON i.id = invoice_id
WHERE date NOT BETWEEN issue_date AND '2025-10-14';
-- A ticket's or a deal's status does not fit its dates.
SELECT number FROM helpdesk_tickets
WHERE (status = 'Solved') = (solve_date IS NULL) OR solve_date NOT BETWEEN open_date AND '2025-10-14';
SELECT reference FROM crm_deals WHERE (stage IN ('Won', 'Lost')) = (close_date IS NULL);
-- A comment comes before its ticket, or in the future.
SELECT c.id FROM helpdesk_comments c JOIN helpdesk_tickets t ON t.id = ticket_id
WHERE date NOT BETWEEN open_date AND '2025-10-14';
-- A mail is from the future, has a gap left unfilled, or answers none before it.
SELECT reference FROM mail_messages m
WHERE sent_at > '2025-10-14 09:00:00' OR body LIKE '%{a.%' OR folder != 'Sent' AND subject LIKE 'Re: %' AND NOT EXISTS (
  SELECT 1 FROM mail_messages WHERE domain = m.domain AND 'Re: ' || subject = m.subject AND sent_at < m.sent_at);
-- A host is booked twice at once, or at a weekend.
SELECT host_email FROM calendar_events WHERE status = 'Booked' GROUP BY host_email, date, start_time
HAVING count(*) > 1 OR strftime('%w', date) IN ('0', '6');
-- Someone on leave has no cover, or one who is on leave too.
SELECT u.name FROM crm_users u LEFT JOIN crm_users c ON c.id = u.cover_id
WHERE u.status = 'On leave' AND c.status IS NOT 'Active';
