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
