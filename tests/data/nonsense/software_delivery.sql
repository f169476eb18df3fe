-- A pull request has a closing time just when it is not open, and that follows its opening.
SELECT * FROM pull_requests WHERE (state = 'Open') <> (closed_at IS NULL) OR closed_at <= opened_at;
-- Nobody reviews their own work.
SELECT * FROM reviews JOIN pull_requests ON id = pull_request_id WHERE reviewer_id = author_id;
-- A merge has a maintainer's approval, and its last run passed.
SELECT * FROM pull_requests p WHERE state = 'Merged' AND (
  NOT EXISTS (SELECT 1 FROM reviews JOIN developers d ON d.id = reviewer_id
              WHERE pull_request_id = p.id AND verdict = 'Approved' AND is_maintainer)
  OR 'Passed' <> (SELECT result FROM pipeline_runs WHERE pull_request_id = p.id ORDER BY started_at DESC LIMIT 1));
-- A run happens while its pull request is open.
SELECT * FROM pipeline_runs JOIN pull_requests p ON p.id = pull_request_id
WHERE started_at NOT BETWEEN opened_at AND coalesce(closed_at, '2026');
-- A deployment follows the merge, and a success in the environment before.
SELECT * FROM deployments d JOIN pull_requests p ON p.id = d.pull_request_id
LEFT JOIN deployments b ON b.pull_request_id = p.id AND b.environment_id = d.environment_id - 1
WHERE state <> 'Merged' OR d.deployed_at <= coalesce(b.deployed_at, closed_at)
  OR d.environment_id > 1 AND b.outcome IS NOT 'Succeeded';
-- A repository uses packages of its own language.
SELECT * FROM dependencies JOIN repositories r ON r.id = repository_id JOIN packages p ON p.id = package_id
WHERE language <> ecosystem;
-- A fix has a version and a date, which is not before the disclosure.
SELECT * FROM exposures JOIN vulnerabilities ON id = vulnerability_id
WHERE (fixed_version IS NULL) <> (fix_date IS NULL) OR fix_date < disclosed_date;
-- Nobody starts work at a weekend.
SELECT * FROM developers WHERE strftime('%w', join_date) IN ('0', '6');
