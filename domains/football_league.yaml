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
    rows: [[Premier Division], [Championship Division], [Northern Division], [Southern Division]]
    columns:
      id: {}
      name: {role: name}

  teams:
    # Twelve in each division, which the fixture list below relies on.
    rows: {each: division, count: 12}
    relations:
      division: divisions
    let:
      town: towns[n - 1]
      strength: normal(74 - 5 * min(division.id, 3), 4)
    columns:
      id: {}
      team_name: {role: name, make: "town ~ ' ' ~ pick(club_words)"}
      division_id: {}
      stadium: {make: "fake('last_name', 'en_GB') ~ ' ' ~ pick(ground_words)"}
      stadium_capacity: {role: measure, type: integer, make: "round(normal(strength * 900 - 38000, 3000, 3000), -2)"}
      formation: {role: category, make: "pick({'4-4-2': 3, '4-3-3': 4, '4-2-3-1': 4, '3-5-2': 2})"}
      build_up_play_speed:
        role: measure
        type: integer
        phrase: build-up speed
        description: From 20 (slow) to 80 (fast).
        make: integer(20, 80)
      build_up_play_dribbling:
        role: measure
        type: integer
        phrase: build-up dribbling
        description: From 20 (little) to 80 (a lot).
        make: integer(20, 80)
      build_up_play_passing:
        role: measure
        type: integer
        phrase: build-up passing
        description: From 20 (short) to 80 (long).
        unique: [build_up_play_speed, build_up_play_dribbling]
        make: integer(20, 80)
      defence_pressure:
        role: measure
        type: integer
        description: From 20 (deep) to 80 (high).
        make: integer(20, 80)
      founding_year: {role: year, withheld: true, make: "integer(1872, 1931)"}
      nickname:
        withheld: true
        make: >-
          'the ' ~ pick(['Millers', 'Herons', 'Dockers', 'Foxes', 'Weavers', 'Ironsides', 'Otters',
          'Mariners', 'Stags', 'Larks', 'Quarrymen', 'Badgers'])
      head_coach: {withheld: true, make: "fake('first_name_male', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}

  players:
    rows: {each: team, count: "integer(18, 20)"}
    relations:
      team: teams
    columns:
      id: {}
      player_name:
        role: name
        unique: true
        make: "fake('first_name_male', nations[nationality]) ~ ' ' ~ fake('last_name', nations[nationality])"
      team_id: {}
      position: {role: category, make: "squad[nth - 1]"}
      nationality: {role: category, make: "pick(nations | list, skew=1.2)"}
      preferred_foot: {role: category, make: "pick({'Right': 3, 'Left': 1})"}
      birth_date: {role: date, make: "day('1989-01-01', '2004-12-31')"}
      height_cm:
        role: measure
        type: integer
        make: "normal(190 if position == 'Goalkeeper' else 181, 5, 164, 204)"
      rating:
        role: measure
        type: integer
        description: From 40 to 95.
        make: "normal(team.strength + (3 if nth <= 11 else -3), 4, 40, 95)"
      market_value: {role: amount, type: integer, unit: EUR, make: "round((rating - 38) ** 3 * number(60, 140), -4) or 10000"}
      youth_club: {withheld: true, make: "pick(towns) ~ ' Juniors'"}

  referees:
    rows: 30
    columns:
      id: {}
      name: {role: name, unique: true, make: "fake('first_name', 'en_GB') ~ ' ' ~ fake('last_name', 'en_GB')"}
      grade: {role: category, make: "pick({'International': 1, 'National': 2, 'Regional': 2})"}
      home_town: {withheld: true, make: "pick(towns)"}

  matches:
    # Three seasons of 22 rounds of 6 matches.
    rows: {each: division, count: 396}
    relations:
      division: divisions
      home_team: teams
      away_team: teams
      referee: referees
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
      season: {role: category, make: "year ~ '/' ~ (year - 1999)"}
      matchday: {role: detail, type: integer, make: "(nth - 1) % 132 // 6 + 1"}
      match_date:
        role: date
        make: "date(['2022-08-06', '2023-08-05', '2024-08-10'][year - 2022]) + days((matchday - 1) * 7 + (matchday - 1) // 4 * 21)"
      home_team_id: {make: "rows('teams', division_id=division_id)[pair[swapped]]"}
      away_team_id: {make: "rows('teams', division_id=division_id)[pair[1 - swapped]]"}
      referee_id: {unique: [match_date], make: "pick(rows('referees'))"}
      home_goals: {role: amount, type: integer, make: "normal(1.5 + edge, 1.2, 0)"}
      away_goals: {role: amount, type: integer, make: "normal(1.1 - edge, 1.1, 0)"}
      result:
        role: category
        make: "'Home win' if home_goals > away_goals else 'Away win' if away_goals > home_goals else 'Draw'"
      attendance: {role: amount, type: integer, make: "home_team.stadium_capacity * number(0.55, 0.99)"}

  goals:
    rows: {each: match, count: match.home_goals + match.away_goals}
    relations:
      match: matches
      scorer: players
    let:
      side: match.home_team_id if nth <= match.home_goals else match.away_team_id
    columns:
      id: {}
      match_id: {}
      scorer_id:
        make: >-
          pick(rows('players', team_id=side,
          position=pick({'Forward': 11, 'Midfielder': 7, 'Defender': 2})), skew=0.7)
      minute: {role: measure, type: integer, unique: [match_id], make: "integer(1, 90)"}
      goal_type: {role: category, make: "pick({'Open play': 14, 'Header': 3, 'Penalty': 2, 'Free kick': 1})"}
