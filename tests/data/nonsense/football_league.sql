-- A team hosts another only once in a season.
SELECT 1 FROM matches GROUP BY season, home_team_id, away_team_id HAVING count(*) > 1;
-- A team has eleven home matches in a season.
SELECT 1 FROM matches GROUP BY season, home_team_id HAVING count(*) <> 11;
-- Each side's score is the number of goals by its players.
SELECT m.id FROM matches m LEFT JOIN goals ON match_id = m.id LEFT JOIN players p ON p.id = scorer_id
GROUP BY m.id HAVING home_goals <> total(team_id = home_team_id) OR away_goals <> total(team_id = away_team_id);
-- The result and the margin follow from the score.
SELECT * FROM matches WHERE home_margin <> home_goals - away_goals
  OR result <> iif(home_goals > away_goals, 'Home win', iif(home_goals < away_goals, 'Away win', 'Draw'));
-- A match is between two teams of its division, and its crowd fits the ground.
SELECT m.id FROM matches m JOIN teams h ON h.id = home_team_id JOIN teams a ON a.id = away_team_id
WHERE h.id = a.id OR h.division_id <> m.division_id OR a.division_id <> m.division_id
  OR attendance > h.stadium_capacity;
-- No referee takes two matches on a day.
SELECT 1 FROM matches GROUP BY referee_id, match_date HAVING count(*) > 1;
-- A squad has at most 20 players, and at least two goalkeepers.
SELECT team_id FROM players GROUP BY team_id HAVING count(*) > 20 OR sum(position = 'Goalkeeper') < 2;
