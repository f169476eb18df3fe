-- A manager has a higher grade and is still employed, and only the chief executive has none.
SELECT * FROM employees e LEFT JOIN employees m ON m.id = e.manager_id
WHERE m.grade_id <= e.grade_id AND m.id <> 1 OR NOT m.is_current OR (m.id IS NULL) <> (e.id = 1);
-- A salary lies within its grade.
SELECT * FROM employees JOIN grades g ON g.id = grade_id WHERE salary NOT BETWEEN pay_floor AND pay_ceiling;
-- Leave falls within employment, and its length fits its dates.
SELECT * FROM leave_requests JOIN employees e ON e.id = employee_id
WHERE start_date < hire_date OR end_date > exit_date OR status = 'Taken' AND end_date > '2025-12-31'
  OR julianday(end_date) - julianday(start_date) + 1 <> length;
-- Nobody's requests overlap.
SELECT * FROM leave_requests a JOIN leave_requests b ON a.employee_id = b.employee_id AND a.id < b.id
WHERE a.start_date <= b.end_date AND b.start_date <= a.end_date AND 'Cancelled' NOT IN (a.status, b.status);
-- Nobody takes more holiday than their grade allows.
SELECT e.id FROM leave_requests JOIN employees e ON e.id = employee_id JOIN grades g ON g.id = grade_id
WHERE leave_type_id = 1 AND status = 'Taken' GROUP BY e.id HAVING sum(length) > max(holiday);
-- A review is by somebody else, within its cycle, while both are employed.
SELECT * FROM reviews JOIN review_cycles c ON c.id = cycle_id
JOIN employees a ON a.id = reviewer_id JOIN employees b ON b.id = reviewee_id
WHERE a.id = b.id OR review_date NOT BETWEEN open_date AND close_date
  OR review_date < max(a.hire_date, b.hire_date) OR review_date > b.exit_date;
-- No class is overbooked.
SELECT * FROM classes c WHERE seats < (SELECT count(*) FROM enrolments WHERE class_id = c.id);
-- Nobody is booked on a class while on leave.
SELECT * FROM enrolments JOIN classes c ON c.id = class_id JOIN leave_requests l USING (employee_id)
WHERE l.status = 'Taken' AND class_date BETWEEN start_date AND end_date;
-- Nobody is booked on two classes on one day.
SELECT employee_id, class_date FROM enrolments JOIN classes c ON c.id = class_id GROUP BY 1, 2 HAVING count(*) > 1;
