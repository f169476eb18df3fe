-- A story has no byline, or its positions do not run from 1.
SELECT s.id FROM stories s LEFT JOIN bylines b ON b.story_id = s.id GROUP BY s.id
HAVING count(b.story_id) = 0 OR max(position) <> count(DISTINCT position);
-- A writer is of another desk, or was not yet hired.
SELECT b.story_id FROM bylines b JOIN stories s ON s.id = b.story_id
JOIN journalists j ON j.id = b.journalist_id WHERE j.desk_id <> s.desk_id OR hire_date > publish_date;
-- A story was read before it was published, or in the future.
SELECT v.story_id FROM page_views v JOIN stories s ON s.id = v.story_id
WHERE date NOT BETWEEN publish_date AND '2025-12-31' OR shares > views;
-- A story is read more a week on than on its first day.
SELECT a.story_id FROM page_views a JOIN stories s ON s.id = a.story_id AND a.date = s.publish_date
JOIN page_views b ON b.story_id = a.story_id AND b.date = date(a.date, '+7 days') WHERE b.views > a.views;
-- A correction precedes its story, or was approved by someone who may not.
SELECT c.id FROM corrections c JOIN stories s ON s.id = c.story_id JOIN journalists j ON j.id = c.approver_id
WHERE issue_date < publish_date OR j.desk_id <> s.desk_id OR grade NOT IN ('Desk editor', 'Correspondent');
-- A writer checked the facts of their own story.
SELECT s.id FROM stories s JOIN bylines b ON b.story_id = s.id AND b.journalist_id = s.fact_checker_id;
-- A headline does not name the story's town.
SELECT s.id FROM stories s JOIN towns t ON t.id = s.town_id WHERE instr(headline, t.name) = 0;
