version: 1
catalogue: 1
title: Football league
topic: sport
description: The teams, players and matches of four fictional divisions, over three seasons.

constants:
  towns: [Aldermoor, Ashwick, Barrowmere, Belcastle, Brackenford, Brindlemouth, Caldergate, Carnwell,
          Cresthaven, Dunmarrow, Eastharrow, Elderbridge, Fallowmead, Fenwater, Glenrock, Greyhaven,
          Harrowdale, Highmere, Holloway Cross, Ironbeck, Kestrel Bay, Kingsmarsh, Larkfield Vale,
          Lowenport, Marlowe Heath, Millhaven, Northcliffe, Oakhollow, Pendlewick, Port Averly,
          Quarrendon, Ravensmoor, Redmarch, Rookhaven, Saltmarsh, Silverbeck, Stonecross, Tarnmouth,
          Thornwick, Ullesby, Valeport, Westerholt, Whitcombe Sands, Wickenby, Windlesea, Wolverdene,
          Yarrowby, Yewbridge]
  districts: [North, South, East, West, Bridge, Common, Green, Hill, Quay, Moor, Abbey, Market]
  club_words: [United, City, Rovers, Athletic, Wanderers, Town, Albion, Rangers]
  ground_words: [Park, Road, Stadium, Arena, Ground, Lane]
  nations:
    England: en_GB
    Ireland: en_IE
    Spain: es_ES
    France: fr_FR
    Germany: de_DE
    Netherlands: nl_BE
    Portugal: pt_PT
    Italy: it_IT
    Sweden: sv_SE
    Denmark: da_DK
  squad: [Goalkeeper, Defender, Defender, Defender, Defender, Midfielder, Midfielder, Midfielder,
          Midfielder, Forward, Forward, Goalkeeper, Defender, Defender, Midfielder, Midfielder,
          Forward, Forward, Defender, Midfielder]

tables:
  divisions:
    wording: {called: [league]}
    rows: 4
    columns:
      id: {}
      name:
        role: name
        make: >-
          ['Premier Division', 'Championship Division', 'Northern Division', 'Southern Division'][n - 1]
          if n <= 4 else ['Northern', 'Southern', 'Eastern', 'Western'][(n - 1) % 4] ~ ' League ' ~ (n - 1) // 4

  teams:
    wording: {called: [club, side]}
    # Twelve in each division, which the fixture list below relies on.
    rows: {each: division, count: 12}
    relations:
      division:
        table: divisions
        wording: {asked: ["the league that {} competes in"], having: ["competing in {}"]}
      rival:
        table: teams
        wording: {called: [fiercest rival, arch-rival]}
      transfer_target:
        table: players
        wording: {asked: ["the footballer whom {} hopes to sign", "the signing most wanted by {}"]}
    let:
      clubs: rows('teams') | length
      # In a larger world, the towns' districts have clubs too.
      town: "towns[(n - 1) % 48] ~ ('' if n <= 48 else ' ' ~ districts[((n - 1) // 48 - 1) % 12])"
      strength: normal(74 - 5 * min(division.id, 3), 4)
    columns:
      id: {}
      team_name: {role: name, make: "town ~ ' ' ~ pick(club_words)"}
      division_id: {}
      stadium:
        make: "fake('last_name', 'en_GB') ~ ' ' ~ pick(ground_words)"
        wording: {called: [home ground]}
      stadium_capacity:
        role: measure
        type: integer
        make: "round(normal(strength * 900 - 38000, 3000, 3000), -2)"
        wording:
          called: [spectator capacity, number of seats]
          asked: ["the number of spectators that fit into the ground of {}"]
          having: ["with a ground for {} spectators"]
      formation:
        role: category
        make: "pick({'4-4-2': 3, '4-3-3': 4, '4-2-3-1': 4, '3-5-2': 2})"
        wording:
          called: [tactical shape]
          asked: ["the shape in which {} lines up"]
          having: ["set up in a {}"]
      build_up_play_speed:
        role: measure
        type: integer
        phrase: build-up speed
        description: From 20 (slow) to 80 (fast).
        make: integer(20, 80)
        wording: {called: [rating for speed of build-up]}
      build_up_play_dribbling:
        role: measure
        type: integer
        phrase: build-up dribbling
        description: From 20 (little) to 80 (a lot).
        make: integer(20, 80)
        wording: {called: [dribbling rating]}
      build_up_play_passing:
        role: measure
        type: integer
        phrase: build-up passing
        description: From 20 (short) to 80 (long).
        unique: [build_up_play_speed, build_up_play_dribbling]
        make: integer(20, 80)
        wording: {called: [passing rating]}
      defence_pressure:
        role: measure
        type: integer
        description: From 20 (deep) to 80 (high).
        make: integer(20, 80)
        wording: {called: [pressing rating]}
      founding_year:
        role: year
        withheld: true
        make: "integer(1872, 1931)"
        wording: {asked: ["the year in which {} was founded"]}
      nickname:
        withheld: true
        make: >-
          'the ' ~ pick(['Millers', 'Herons', 'Dockers', 'Foxes', 'Weavers', 'Ironsides', 'Otters',
          'Mariners', 'Stags', 'Larks', 'Quarrymen', 'Badgers'])
        wording: {asked: ["the name that supporters use for {}"]}
      head_coach:
        withheld: true
        make: "fake('first_name_male', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"
        wording: {asked: ["the name of the person who coaches {}"], having: ["coached by {}"]}
      rival_id: {withheld: true, make: "(n - 1 + integer(1, clubs - 1)) % clubs + 1"}
      transfer_target_id: {withheld: true, make: "pick(rows('players', team_id=(n - 1 + integer(1, clubs - 1)) % clubs + 1))"}

  players:
    wording: {called: [footballer], person: true}
    rows: {each: team, count: "integer(18, 20)"}
    relations:
      team:
        table: teams
        wording: {asked: ["the club that {} plays for"], having: ["playing for {}", "on the books of {}"]}
      former_team:
        table: teams
        wording: {called: [previous club], asked: ["the club that {} played for before his current one"]}
    columns:
      id: {}
      player_name:
        role: name
        unique: true
        make: "fake('first_name_male', nations[nationality]) ~ ' ' ~ fake('last_name', nations[nationality])"
      team_id: {}
      position:
        role: category
        make: "squad[nth - 1]"
        wording: {called: [role on the pitch], having: ["deployed as a {}"]}
      nationality:
        role: category
        make: "pick(nations | list, skew=1.2)"
        wording:
          called: [home country]
          asked: ["the country that {} comes from"]
          having: ["with {} as home country"]
      preferred_foot:
        role: category
        make: "pick({'Right': 3, 'Left': 1})"
        wording:
          called: [stronger foot]
          asked: ["the foot that {} favours"]
          having: ["stronger on the {} foot"]
      birth_date:
        role: date
        make: "day('1989-01-01', '2004-12-31')"
        wording:
          called: [date of birth]
          asked: ["the day on which {} was born"]
          having: ["born {}"]
          most: [youngest]
          least: [oldest]
      height_cm:
        role: measure
        type: integer
        make: "normal(190 if position == 'Goalkeeper' else 181, 5, 164, 204)"
        wording: {having: ["with a height of {}"], most: [tallest], least: [shortest]}
      rating:
        role: measure
        type: integer
        description: From 40 to 95.
        make: "normal(team.strength + (3 if nth <= 11 else -3), 4, 40, 95)"
        wording:
          called: [ability score]
          having: ["with an ability score of {}"]
          most: [best-rated]
          least: [worst-rated]
      market_value:
        role: amount
        type: integer
        unit: EUR
        make: "round((rating - 38) ** 3 * number(60, 140), -4) or 10000"
        wording:
          called: [transfer value, valuation]
          having: ["valued at {}"]
          most: [most valuable]
          least: [least valuable]
      youth_club:
        withheld: true
        make: "pick(towns) ~ ' Juniors'"
        wording: {called: [boyhood club], asked: ["the junior side where {} started out"]}
      former_team_id: {withheld: true, make: "(team_id - 1 + integer(1, team.clubs - 1)) % team.clubs + 1 if chance(0.8) else none"}

  referees:
    wording: {called: [official], person: true}
    rows: 30
    relations:
      assessor:
        table: referees
        wording: {asked: ["the colleague who assesses {}"]}
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      grade:
        role: category
        make: "pick({'International': 1, 'National': 2, 'Regional': 2})"
        wording: {called: [licence level], having: ["licensed at {} level"]}
      home_town:
        withheld: true
        make: "pick(towns)"
        wording: {asked: ["the town that {} comes from"]}
      assessor_id: {withheld: true, make: "integer(1, n - 1) if n > 1 else none"}

  matches:
    wording: {called: [game, fixture]}
    # Three seasons of 22 rounds of 6 matches.
    rows: {each: division, count: 396}
    relations:
      division:
        table: divisions
        wording: {having: ["played in {}"]}
      home_team:
        table: teams
        wording: {called: [host], asked: ["the club that hosted {}"], having: ["hosted by {}"]}
      away_team:
        table: teams
        wording:
          called: [visiting club]
          asked: ["the club that played away in {}"]
          having: ["in which the visitors were {}"]
      referee:
        table: referees
        wording: {asked: ["the official in charge of {}"], having: ["officiated by {}"]}
    let:
      year: 2022 + (nth - 1) // 132
      slot: (nth - 1) % 6
      turn: (matchday - 1) % 11
      # The circle method: one team stays put while the other eleven move round it.
      pair: "[11 if slot == 0 else (turn + slot) % 11, (turn - slot) % 11]"
      swapped: (turn + slot + (matchday - 1) // 11) % 2
      edge: (home_team.strength - away_team.strength) / 14
    columns:
      id: {}
      division_id: {}
      season:
        role: category
        make: "year ~ '/' ~ (year - 1999)"
        wording: {called: [campaign], having: ["in the {} campaign"]}
      matchday: {role: detail, type: integer, make: "(nth - 1) % 132 // 6 + 1"}
      match_date:
        role: date
        make: "date(['2022-08-06', '2023-08-05', '2024-08-10'][year - 2022]) + days((matchday - 1) * 7 + (matchday - 1) // 4 * 21)"
        wording:
          asked: ["the day on which {} was played"]
          having: ["played {}", "staged {}"]
          most: [most recent]
          least: [earliest]
      home_team_id: {make: "rows('teams', division_id=division_id)[pair[swapped]]"}
      away_team_id: {make: "rows('teams', division_id=division_id)[pair[1 - swapped]]"}
      referee_id: {unique: [match_date], make: "pick(rows('referees'))"}
      home_goals:
        role: amount
        type: integer
        make: "normal(1.5 + edge, 1.2, 0)"
        wording: {called: [number of goals for the hosts], having: ["in which the hosts scored {}"]}
      away_goals:
        role: amount
        type: integer
        make: "normal(1.1 - edge, 1.1, 0)"
        wording: {called: [number of goals for the visitors], having: ["in which the visitors scored {}"]}
      result:
        role: category
        make: "'Home win' if home_goals > away_goals else 'Away win' if away_goals > home_goals else 'Draw'"
        wording: {called: [outcome], having: ["with the outcome {}"]}
      attendance:
        role: amount
        type: integer
        make: "home_team.stadium_capacity * number(0.55, 0.99)"
        wording:
          called: [crowd size, turnout]
          having: ["watched by {} spectators"]
          most: [best-attended]
          least: [worst-attended]
      home_margin:
        role: measure
        type: integer
        description: Home goals less away goals.
        make: "home_goals - away_goals"
        wording: {called: [goal difference for the hosts]}

  goals:
    rows: {each: match, count: match.home_goals + match.away_goals}
    relations:
      match:
        table: matches
        wording: {having: ["scored in {}"]}
      scorer:
        table: players
        wording: {asked: ["the footballer who scored {}"], having: ["netted by {}", "put away by {}"]}
    let:
      side: match.home_team_id if nth <= match.home_goals else match.away_team_id
    columns:
      id: {}
      match_id: {}
      scorer_id:
        make: >-
          pick(rows('players', team_id=side,
          position=pick({'Forward': 11, 'Midfielder': 7, 'Defender': 2})), skew=0.7)
      minute:
        role: measure
        type: integer
        unique: [match_id]
        make: "integer(1, 90)"
        wording: {called: [minute of play]}
      goal_type:
        role: category
        make: "pick({'Open play': 14, 'Header': 3, 'Penalty': 2, 'Free kick': 1})"
        wording: {called: [manner of scoring], having: ["recorded as {}"]}

dashboard:
  omit:
    - compare_match_count_by_division
    - compare_match_count_by_home_team
    - compare_team_count_by_division
    - count_goals_by_home_team
    - count_goals_by_type_scorer_and_division
    - count_matches_by_away_team
    - count_matches_by_division
    - count_matches_by_division_and_home_team
    - count_matches_by_home_team
    - count_matches_per_division
    - count_matches_with_home_goals_above
    - count_teams_by_division
    - count_teams_per_division
    - get_average_player_height_by_birth_date_range
    - get_ratio_of_matches_by_division
    - get_ratio_of_players_by_team_division
    - get_ratio_of_teams_by_division
    - list_goals_by_away_team
    - list_goals_by_home_team
    - list_goals_by_scorer_and_division
    - list_goals_by_type_scorer_and_division
    - list_goals_by_type_scorer_and_home_team
    - list_matches_above_average_home_goals
    - list_matches_by_division_home_team_and_referee
    - list_matches_by_home_goals_range
    - list_matches_by_season_result_and_referee_grade
    - list_matches_with_home_goals_above
    - percent_of_goals_by_division_within_type
    - percent_of_matches_by_division
    - percent_of_matches_by_home_team_formation
    - percent_of_matches_by_season
    - percent_of_teams_by_division
    - percent_of_teams_by_division_within_formation
    - rank_divisions_by_match_count
    - rank_divisions_by_team_count
    - rank_home_teams_by_match_count

glossary:
  counter-attacking side: {table: teams, column: build_up_play_speed, test: above, value: 66, document: tactical-ratings.md}
  star player: {table: players, column: rating, test: above, value: 78, document: statistics-glossary.md}
  engine-room player: {table: players, column: position, value: Midfielder, document: statistics-glossary.md}
  big-crowd match: {table: matches, column: attendance, test: above, value: 20000, document: statistics-glossary.md}
  centenary match: {table: matches, column: season, value: 2023/24, document: statistics-glossary.md}
  code-four goal: {table: goals, column: goal_type, value: Header, document: statistics-glossary.md}

now: 2025-04-19 21:00:00
write_tools: false

actions:
  rerate_player:
    description: Give a player a new rating.
    parameters:
      player_name: {refers_to: players}
      rating: {type: integer, minimum: 40, maximum: 95}
    let:
      - &player_facts |
        SELECT id AS player_id, team_id, position AS old_position, rating AS old_rating, market_value AS old_value,
          birth_date FROM players WHERE player_name = :player_name
    requires:
      - sql: SELECT :rating <> :old_rating
        error: "{player_name} is already rated {rating}."
    policy:
      - sql: SELECT abs(:rating - :old_rating) <= 3
        rule: A rating moves by at most 3 points at a time, up or down.
        replaces:
          sql: SELECT abs(:rating - :old_rating) <= 5
          rule: A rating moves by at most 5 points at a time, up or down.
          since: 2025-02-01
      - sql: SELECT :rating < :old_rating OR :birth_date >= '1993-01-01'
        rule: The rating of a player born before 1993 is not raised.
        unless:
          sql: SELECT :old_position = 'Goalkeeper'
          rule: A goalkeeper's may be raised at any age.
    do:
      - UPDATE players SET rating = :rating WHERE id = :player_id
    returns: &player_now SELECT player_name, position, rating, market_value FROM players WHERE id = :player_id
    examples: |
      SELECT player_name, rating + iif(id % 3, 1, -1) * (1 + id % 5) AS rating FROM players WHERE rating BETWEEN 45
        AND 90
    asked:
      - change {player_name}'s rating to {rating}
      - give {player_name} a rating of {rating}
      - update {player_name}'s rating

  raise_market_value:
    description: Raise a player's market value by a percentage, to the nearest euro.
    parameters:
      player_name: {refers_to: players}
      percent: {type: integer, minimum: 1, maximum: 100}
    let:
      - *player_facts
    policy:
      - sql: SELECT :percent <= 15
        rule: A market value is raised by at most 15 percent at a time.
        unless:
          sql: SELECT :birth_date >= '2000-01-01'
          rule: There is no such limit for a player born in 2000 or later.
      - sql: SELECT :old_rating >= 58
        rule: The market value of a player rated below 58 is not raised.
    do:
      - UPDATE players SET market_value = round(market_value * (100 + :percent) / 100.0) WHERE id = :player_id
    returns: *player_now
    examples: SELECT player_name, 10 + id % 3 * 5 AS percent FROM players
    asked:
      - raise {player_name}'s market value by {percent} percent
      - add {percent} percent to the market value of {player_name}
      - raise {player_name}'s market value
    in_bulk:
      - words: every {team} player
        asked: raise the market value of {player_name} by {percent} percent
      - words: every {position.lower} at {team}
        asked: raise the market value of {player_name} by {percent} percent

  change_position:
    description: Register a player in another position.
    parameters:
      player_name: {refers_to: players}
      position:
        enum: [Goalkeeper, Defender, Midfielder, Forward]
        said:
          Goalkeeper: [a goalkeeper]
          Defender: [a defender]
          Midfielder: [a midfielder]
          Forward: [a forward]
    let:
      - *player_facts
    requires:
      - sql: SELECT :position <> :old_position
        error: "{player_name} is already registered in that position."
      - sql: |
          SELECT :old_position <> 'Goalkeeper' OR count(*) > 2 FROM players WHERE team_id = :team_id
            AND position = 'Goalkeeper'
        error: A squad must keep at least two goalkeepers.
    policy:
      - sql: |
          SELECT NOT (:old_position = 'Defender' AND :position = 'Forward' OR :old_position = 'Forward'
            AND :position = 'Defender')
        rule: A defender is not re-registered as a forward, nor a forward as a defender.
      - sql: SELECT :old_rating <= 78
        rule: A star player, rated above 78, keeps his registered position.
    do:
      - UPDATE players SET position = :position WHERE id = :player_id
    returns: *player_now
    examples: |
      SELECT player_name, iif(position = 'Midfielder', iif(id % 2, 'Forward', 'Defender'), iif(id % 3 OR position =
        'Goalkeeper', 'Midfielder', iif(position = 'Forward', 'Defender', 'Forward'))) AS position FROM players
    asked:
      - register {player_name} as {position}
      - list {player_name} as {position}
      - change {player_name}'s registered position

  set_formation:
    description: Record a team's usual formation.
    parameters:
      team_name: {refers_to: teams}
      formation: {enum: [4-4-2, 4-3-3, 4-2-3-1, 3-5-2]}
    let:
      - &team_facts |
        SELECT id AS team_id, formation AS old_formation, stadium_capacity AS old_capacity FROM teams
        WHERE team_name = :team_name
    requires:
      - sql: SELECT :formation <> :old_formation
        error: "{team_name} already plays {formation}."
    policy:
      - sql: |
          SELECT :formation <> '3-5-2' OR count(*) >= 7 FROM players WHERE team_id = :team_id
            AND position = 'Midfielder'
        rule: A team is listed as playing 3-5-2 only if its squad has at least seven midfielders.
    do:
      - UPDATE teams SET formation = :formation WHERE id = :team_id
    returns: &team_now SELECT team_name, formation, stadium_capacity FROM teams WHERE id = :team_id
    examples: |
      SELECT team_name, f.formation FROM teams t JOIN (SELECT DISTINCT formation
      FROM teams) f ON f.formation <> t.formation
    asked:
      - switch {team_name} to a {formation} formation
      - change {team_name}'s formation to {formation}
      - update {team_name}'s formation

  certify_capacity:
    description: Record the certified capacity of a team's ground.
    parameters:
      team_name: {refers_to: teams}
      capacity: {type: integer, minimum: 1000, maximum: 100000}
    let:
      - *team_facts
    requires:
      - sql: SELECT :capacity >= max(attendance) FROM matches WHERE home_team_id = :team_id
        error: The ground has held a larger crowd than {capacity}.
    policy:
      - sql: SELECT :capacity <= :old_capacity + 2000
        rule: A ground's capacity is raised by at most 2,000 places at a time.
    do:
      - UPDATE teams SET stadium_capacity = :capacity WHERE id = :team_id
    returns: *team_now
    examples: |
      SELECT team_name, stadium_capacity + value AS capacity
      FROM teams, json_each('[500, 1200, 2000, 2600, 3500, -1500]')
    asked:
      - certify a capacity of {capacity} for {team_name}'s ground
      - set {team_name}'s stadium capacity to {capacity}
      - update {team_name}'s stadium capacity

described:
  players:
    above:
      market_value: anyone who is valued at more than €{}

requests:
  raise_top_scorer:
    tests: [find_target, condition]
    cases: |
      SELECT team_name AS team, team_id, player_name AS player, player_id
      FROM (SELECT team_name, team_id, player_name, p.id AS player_id, rating, rank() OVER (PARTITION BY team_id
      ORDER BY count(*) DESC) AS place FROM goals g JOIN players p ON p.id = g.scorer_id
      JOIN teams t ON t.id = p.team_id GROUP BY p.id) WHERE place = 1 GROUP BY team_id HAVING count(*) = 1
        AND rating < 94
    asked:
      - >-
        Please add two points to the rating of whichever {team} player has scored the most goals across all
        the seasons on record.
    reads: [teams.team_name = :team, players.team_id = :team_id, players.id = :player_id]
    calls:
      - rerate_player: SELECT player_name, rating + 2 AS rating FROM players WHERE id = :player_id

  end_of_season_ratings:
    hard: true
    tests: [many_rows, condition]
    cases: |
      SELECT team_name AS team, id AS team_id FROM teams WHERE id NOT IN (SELECT team_id FROM players
      WHERE rating NOT BETWEEN 42 AND 93)
    asked:
      - >-
        Here are the end-of-season rating changes for {team}. Goalkeepers go up one point and midfielders go up two.
        Forwards born before 1997 go down two, and the other forwards go up one. Defenders stay as they are. Skip any
        change that the league's rules don't allow.
    reads: [teams.team_name = :team, players.team_id = :team_id]
    calls:
      - rerate_player: |
          SELECT player_name, rating + CASE WHEN position = 'Midfielder' THEN 2 WHEN position = 'Forward'
            AND birth_date < '1997' THEN -2 ELSE 1 END AS rating FROM players WHERE team_id = :team_id
            AND position <> 'Defender'
