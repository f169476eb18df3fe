SELECT 1 FROM matches GROUP BY season, home_team_id, away_team_id HAVING count(*) > 1;
SELECT 1 FROM matches GROUP BY season, home_team_id HAVING count(*) <> 11;
SELECT 1 FROM matches m WHERE home_goals <> (SELECT count(*) FROM goals JOIN players p ON p.id = scorer_id WHERE match_id = m.id AND team_id = home_team_id);
